//! Turning and mirroring the board as it is seen.

use amoba::internal::Symmetry;
use amoba::{Point, Size};

/// Of moves that are mirror images, the greatest by this stands for all: furthest up, then furthest right.
pub fn precedence(point: &Point) -> (u8, u8) {
    (point.y, point.x)
}

/// A view of the board, with left for right as it is seen.
pub fn mirrored(view: Symmetry) -> Symmetry {
    view.then(Symmetry(1))
}

/// A view of the board, a quarter further clockwise, or a half if the board is not square.
pub fn turned(view: Symmetry, size: Size) -> Symmetry {
    let is_square = size.width() == size.height();
    view.then(Symmetry(if is_square { 5 } else { 3 }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_is_turned_and_mirrored_as_it_is_seen() {
        let (square, oblong) = (Size::default(), Size::new(15, 20).unwrap());
        let seen = |view: Symmetry, size| view.apply(Point::new(0, 1), size).to_string();
        let quarter = turned(Symmetry::NONE, square);
        assert_eq!(seen(quarter, square), "b15");
        assert_eq!(seen(mirrored(quarter), square), "n15");
        assert_eq!(seen(turned(mirrored(quarter), square), square), "o2");
        assert_eq!(seen(turned(Symmetry::NONE, oblong), oblong), "o19");
    }
}
