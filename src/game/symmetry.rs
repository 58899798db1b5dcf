use super::{Point, Position, Size};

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
