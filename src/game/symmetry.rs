use super::{Color, Point, Position, Size};

/// A way to turn or flip the board.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    flip_x: bool,
    flip_y: bool,
    transpose: bool,
}

impl Symmetry {
    /// Those that leave the board's shape as it is.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Symmetry> {
        (0..if size.width() == size.height() { 8 } else { 4 }).map(|bits| Symmetry {
            flip_x: bits & 1 != 0,
            flip_y: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Those that leave the position as it is.
    pub(crate) fn of(position: &Position) -> Vec<Symmetry> {
        let size = position.size();
        let keeps_stones = |symmetry: &Symmetry| {
            let stays =
                |&(point, color)| position.color_at(symmetry.apply(point, size)) == Some(color);
            let dead = position.dead();
            position.stones().iter().all(stays)
                && (dead.iter()).all(|&point| dead.contains(&symmetry.apply(point, size)))
        };
        Symmetry::all(size).filter(keeps_stones).collect()
    }

    /// Turns or flips about the middle of the stones, and not of the board, so the image may be off it.
    pub(crate) fn apply_around(
        self,
        point: Point,
        stones: &[(Point, Color)],
        size: Size,
    ) -> Option<Point> {
        // Coordinates are doubled, as the middle may lie between two points.
        let axis = |of: fn(Point) -> u8, flips: bool| {
            let all = || stones.iter().map(|stone| i32::from(of(stone.0)));
            let middle = all().min()? + all().max()?;
            let offset = 2 * i32::from(of(point)) - middle;
            Some((middle, if flips { -offset } else { offset }))
        };
        let ((x, dx), (y, dy)) = (axis(|it| it.x, self.flip_x)?, axis(|it| it.y, self.flip_y)?);
        let doubled = if self.transpose {
            [x + dy, y + dx]
        } else {
            [x + dx, y + dy]
        };
        let [x, y] = doubled.map(|it| u8::try_from(it / 2).ok().filter(|_| it % 2 == 0));
        Some(Point::new(x?, y?)).filter(|&image| size.contains(image))
    }

    pub(crate) fn apply(self, Point { x, y }: Point, size: Size) -> Point {
        let x = if self.flip_x { size.width() - 1 - x } else { x };
        let y = if self.flip_y {
            size.height() - 1 - y
        } else {
            y
        };
        if self.transpose {
            Point::new(y, x)
        } else {
            Point::new(x, y)
        }
    }
}
