use super::{Color, Point, Position, Size};

/// A way to turn or flip the board. Bit 0 flips left and right, bit 1 flips top and bottom, and then
/// bit 2 swaps the axes. Proofs are stored with these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(pub u8);

impl Symmetry {
    pub const NONE: Symmetry = Symmetry(0);

    /// Those that leave the board's shape as it is, [`Symmetry::NONE`] first.
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> {
        (0..if size.width() == size.height() { 8 } else { 4 }).map(Symmetry)
    }

    fn parts(self) -> [bool; 3] {
        [1, 2, 4].map(|bit| self.0 & bit != 0)
    }

    /// Those that leave the position as it is.
    pub fn of(position: &Position) -> Vec<Symmetry> {
        Symmetry::between(position, position)
    }

    /// Those that turn one position's stones into the other's.
    pub fn between(from: &Position, to: &Position) -> Vec<Symmetry> {
        let fits = |symmetry: &Symmetry| {
            let image = |point| symmetry.apply(point, to.size());
            from.stones().len() == to.stones().len()
                && (from.stones().iter())
                    .all(|&(point, color)| to.color_at(image(point)) == Some(color))
                && (from.dead().iter()).all(|&point| to.dead().contains(&image(point)))
        };
        Symmetry::all(to.size()).filter(fits).collect()
    }

    /// Turns or flips about the middle of the stones, and not of the board, so the image may be off it.
    pub(crate) fn apply_around(
        self,
        point: Point,
        stones: &[(Point, Color)],
        size: Size,
    ) -> Option<Point> {
        let [flip_x, flip_y, transpose] = self.parts();
        // Coordinates are doubled, as the middle may lie between two points.
        let axis = |of: fn(Point) -> u8, flips: bool| {
            let all = || stones.iter().map(|stone| i32::from(of(stone.0)));
            let middle = all().min()? + all().max()?;
            let offset = 2 * i32::from(of(point)) - middle;
            Some((middle, if flips { -offset } else { offset }))
        };
        let ((x, dx), (y, dy)) = (axis(|it| it.x, flip_x)?, axis(|it| it.y, flip_y)?);
        let doubled = if transpose {
            [x + dy, y + dx]
        } else {
            [x + dx, y + dy]
        };
        let [x, y] = doubled.map(|it| u8::try_from(it / 2).ok().filter(|_| it % 2 == 0));
        Some(Point::new(x?, y?)).filter(|&image| size.contains(image))
    }

    pub fn apply(self, point: Point, size: Size) -> Point {
        self.apply_on(point, size.width(), size.height())
    }

    /// The same on a board that may be larger than the engine's.
    pub fn apply_on(self, Point { x, y }: Point, width: u8, height: u8) -> Point {
        let [flip_x, flip_y, transpose] = self.parts();
        let x = if flip_x { width - 1 - x } else { x };
        let y = if flip_y { height - 1 - y } else { y };
        let (x, y) = if transpose { (y, x) } else { (x, y) };
        Point::new(x, y)
    }

    /// A number for a stone's image, to seed its hash. Proofs are filed under such hashes.
    pub fn seed(self, point: Point, color: Color, size: Size) -> u64 {
        let Point { x, y } = self.apply(point, size);
        u32::from_le_bytes([x, y, u8::from(color == Color::White), 1]).into()
    }

    /// The different points that `mirrors` turn one into, in order.
    pub fn images(mirrors: &[Symmetry], point: Point, size: Size) -> Vec<Point> {
        let mut images = Vec::from_iter(mirrors.iter().map(|it| it.apply(point, size)));
        images.sort_unstable();
        images.dedup();
        images
    }

    pub fn inverse(self) -> Symmetry {
        // Only the quarter turns do not undo themselves.
        match self.0 {
            5 => Symmetry(6),
            6 => Symmetry(5),
            _ => self,
        }
    }

    pub fn then(self, next: Symmetry) -> Symmetry {
        // This point has eight different images.
        let (point, size) = (Point::new(0, 1), Size::default());
        let image = next.apply(self.apply(point, size), size);
        let both = Symmetry::all(size).find(|both| both.apply(point, size) == image);
        both.expect("two symmetries make a third")
    }
}
