//! Random openings of the kinds that tournaments start from.

use std::ops::RangeInclusive;

use amoba::internal::{Board, Rng};
use amoba::{Point, Position};
use anyhow::Result;

use crate::variant::Variant;

const FEW_STONES: RangeInclusive<usize> = 2..=10;
const MANY_STONES: RangeInclusive<usize> = 11..=25;
/// One opening in this many has [`MANY_STONES`].
const CROWDED: usize = 6;
/// The side of the square that the stones fall in, from a tight cluster to a scatter.
const SIDES: RangeInclusive<usize> = 4..=12;
/// The square may be drawn this far over an edge. It is then pushed back, and hugs the edge.
const OVERHANG: usize = 1;

fn pick(range: RangeInclusive<usize>, rng: &mut Rng) -> usize {
    *range.start() + rng.below(range.count())
}

/// How many stones an opening has. It is drawn once for all tries at a level opening, since
/// crowded ones are refused more often.
pub fn random_stones(variant: Variant, rng: &mut Rng) -> usize {
    let is_crowded = rng.below(CROWDED) == 0;
    let stones = pick(if is_crowded { MANY_STONES } else { FEW_STONES }, rng);
    stones.min(variant.size.area() / 3)
}

/// Stones in a square anywhere on the board, with no threat that has to be answered.
pub fn random(variant: Variant, stones: usize, rng: &mut Rng) -> Result<Position> {
    loop {
        let position = scatter(variant, stones, rng)?;
        let (board, mut points) = (Board::new(&position), position.stones().iter());
        if !board.is_decided() && points.all(|&(point, _)| position.winning_line(point).is_none()) {
            return Ok(position);
        }
    }
}

fn scatter(Variant { rule, size }: Variant, stones: usize, rng: &mut Rng) -> Result<Position> {
    let side = pick(SIDES, rng).max((2 * stones).isqrt() + 1);
    let [(left, width), (top, height)] = [size.width(), size.height()].map(|room| {
        let span = side.min(room.into());
        let slack = usize::from(room) - span;
        let start = pick(0..=slack + 2 * OVERHANG, rng).saturating_sub(OVERHANG);
        (start.min(slack), span)
    });
    let mut position = Position::new(rule, size);
    while position.stones().len() < stones {
        let (x, y) = (left + rng.below(width), top + rng.below(height));
        let point = Point::new(x as u8, y as u8);
        if position.is_free(point) {
            position.play(point)?;
        }
    }
    Ok(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn openings_reach_the_corners_and_25_stones_and_fit_the_smallest_board() {
        let mut rng = Rng::new(1);
        let mut draw = |variant: &str| {
            let variant = variant.parse().unwrap();
            random(variant, random_stones(variant, &mut rng), &mut rng).unwrap()
        };
        let openings: Vec<Position> = (0..3_000).map(|_| draw("renju")).collect();
        let counts = || openings.iter().map(|opening| opening.stones().len());
        assert_eq!((counts().min(), counts().max()), (Some(2), Some(25)));
        for (x, y) in [(0, 0), (0, 14), (14, 0), (14, 14)] {
            let corner = Point::new(x, y);
            assert!(openings.iter().any(|opening| !opening.is_free(corner)));
        }
        assert!((0..50).all(|_| draw("freestyle:5").stones().len() <= 8));
    }
}
