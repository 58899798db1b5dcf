//! Weaker play that errs as people do: it looks less far ahead, and overlooks stones.

use anyhow::Result;

use super::seed_for;
use crate::game::{Board, Threat};
use crate::rng::Rng;
use crate::{Color, Control, Engine, Limits, Position, Report, Score};

const WEAKEST_NODES: f64 = 100.0;
/// The search doubles with this many points of strength.
const STRENGTH_PER_DOUBLING: f64 = 8.0;
/// The share of the stones far from the last move that strength 0 overlooks.
const WEAKEST_OVERSIGHT: f64 = 0.4;
/// Attention fades over this distance from the last move.
const FOCUS_RADIUS: u8 = 3;
/// The newest stones, which nobody overlooks.
const FRESH_STONES: usize = 2;
/// What a win is reported as when overlooked stones may make it false, or make the level miss it.
const SEEMING_WIN: i32 = 1000;
/// A win this short starts with a four, and with a four on the board nothing is overlooked.
const SURE_WIN_PLIES: u32 = 3;

/// How well to play, from strength 0, a beginner, to 100, which is the default.
///
/// Below 100 the search is shorter, and on each move some of the older stones go unnoticed:
/// the engine knows that their points are taken, but not the lines they make. It always
/// completes a five and always blocks a four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Strength 100: the engine's best.
    pub const FULL: Level = Level(100);

    /// A strength above 100 counts as 100.
    pub const fn new(strength: u8) -> Level {
        if strength < Level::FULL.0 {
            Level(strength)
        } else {
            Level::FULL
        }
    }

    /// From 0 to 100.
    pub const fn strength(self) -> u8 {
        self.0
    }

    /// Like [`Engine::search`], at this level. `seed` decides what is overlooked, and the
    /// report tells what the level believes; a win or loss in it is still a proven one.
    pub fn search(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        control: &Control,
        seed: u64,
        mut on_report: impl FnMut(&Report),
    ) -> Result<Report> {
        if self == Level::FULL {
            return engine.search(position, limits, control, on_report);
        }
        let mut limits = limits.clone();
        limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(self.nodes()));
        let seen = self.perceive(position, seed)?;
        let sees_all = seen == *position;
        if !sees_all {
            limits.barred.extend(position.fouls());
        }
        let show = |report: &Report| on_report(&without_false_claims(report.clone(), sees_all));
        let report = engine.search(&seen, &limits, control, show)?;
        Ok(without_false_claims(report, sees_all))
    }

    fn nodes(self) -> u64 {
        (WEAKEST_NODES * (f64::from(self.0) / STRENGTH_PER_DOUBLING).exp2()) as u64
    }

    /// The position with the overlooked stones belonging to nobody.
    fn perceive(self, position: &Position, seed: u64) -> Result<Position> {
        let mut seen = position.clone();
        let stones = position.stones();
        let Some(&(focus, _)) = stones.last().filter(|_| !has_four(position)) else {
            return Ok(seen);
        };
        let weakness = 1.0 - f64::from(self.0) / f64::from(Level::FULL.0);
        let oversight = WEAKEST_OVERSIGHT * weakness * weakness;
        let mut rng = Rng::new(seed_for(position, seed));
        for &(point, _) in &stones[..stones.len().saturating_sub(FRESH_STONES)] {
            let remoteness = point.distance(focus).min(FOCUS_RADIUS);
            if rng.unit() < oversight * f64::from(remoteness) / f64::from(FOCUS_RADIUS) {
                seen.remove(point)?;
                seen.place_dead(point)?;
            }
        }
        // An overlooked stone may have been what spoilt a four, by capping or overlining it.
        Ok(if has_four(&seen) {
            position.clone()
        } else {
            seen
        })
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::FULL
    }
}

fn without_false_claims(mut report: Report, sees_all: bool) -> Report {
    for line in &mut report.lines {
        line.score = match line.score {
            Score::Win(plies) if !sees_all || plies > SURE_WIN_PLIES => Score::Eval(SEEMING_WIN),
            Score::Loss(_) if !sees_all => Score::Eval(-SEEMING_WIN),
            score => score,
        };
    }
    report
}

/// Whether either side can make a five with one stone.
fn has_four(position: &Position) -> bool {
    let board = Board::new(position);
    Color::BOTH
        .into_iter()
        .any(|color| board.count(color, Threat::Five) > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::parse_moves;
    use crate::{Point, Rule, Size};

    /// The moves that a level plays with 60 different seeds.
    fn choices(strength: u8, rule: Rule, moves: &str) -> Vec<String> {
        let moves = parse_moves(moves).unwrap();
        let position = Position::from_moves(rule, Size::default(), moves).unwrap();
        let limits = Limits {
            nodes: Some(1000),
            ..Limits::default()
        };
        let (mut engine, level) = (Engine::new(), Level::new(strength));
        let mut choose = |seed| -> Point {
            let control = Control::default();
            level
                .search(&mut engine, &position, &limits, &control, seed, |_| {})
                .unwrap()
                .best_move()
        };
        (0..60).map(|seed| choose(seed).to_string()).collect()
    }

    #[test]
    fn lower_levels_overlook_a_three_more_often() {
        let misses = |strength| {
            let choices = choices(strength, Rule::Freestyle, "f8c3g8d3i8");
            choices
                .iter()
                .filter(|choice| !["e8", "h8", "j8"].contains(&choice.as_str()))
                .count()
        };
        let [beginner, middling, full] = [0, 50, 100].map(misses);
        assert!(
            beginner > middling && middling > full,
            "{beginner} {middling} {full}"
        );
        assert_eq!(full, 0);
    }

    #[test]
    fn a_beginner_still_blocks_a_four() {
        let choices = choices(0, Rule::Freestyle, "f8e8g8c3h8m3i8");
        assert!(choices.iter().all(|choice| choice == "j8"), "{choices:?}");
    }

    #[test]
    fn a_beginner_never_overlooks_a_foul() {
        let choices = choices(0, Rule::Renju, "f8a1g8c1h6e1h7g1");
        assert!(choices.iter().all(|choice| choice != "h8"), "{choices:?}");
    }
}
