//! The value of every legal move, each from a search of its own, so that workers can share them out.

use std::cmp::Reverse;
use std::time::Duration;

use amoba::internal::Symmetry;
use amoba::{Engine, Limits, Point, Position, Score};
use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::review::final_score;
use crate::symmetry::precedence;
use crate::{Effort, Line};

/// For each move in the first round. Each later round has `GROWTH` times as many.
const FIRST_NODES: u64 = 500;
const GROWTH: u64 = 3;
/// A move that is this much winning chance further from the aim than another gets only `1 / SLIGHT` of the nodes.
const FAR: f64 = 0.15;
const SLIGHT: u64 = 9;
/// A step ends after so many nodes, for its values to be shown.
const STEP_NODES: u64 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    Best,
    /// Nearest 50%.
    Level,
}

impl Aim {
    /// Whether the score of the first move settles the position. The most level move tells nothing
    /// of that, and nor does a loss while some moves are blocked.
    pub fn settles(self, first: Score, has_blocked: bool) -> bool {
        match (self, first) {
            (Aim::Best, Score::Win(_)) => true,
            (Aim::Best, Score::Loss(_)) => !has_blocked,
            _ => false,
        }
    }

    /// It sorts the moves that meet the aim best to the front.
    pub fn rank(self, score: Score) -> impl Ord {
        let imbalance = match (self, score) {
            (Aim::Best, _) => 0,
            (Aim::Level, Score::Eval(points)) => points.unsigned_abs(),
            (Aim::Level, _) => u32::MAX,
        };
        (imbalance, Reverse(score))
    }

    fn miss(self, score: Score) -> f64 {
        match self {
            Aim::Best => 1.0 - score.win_rate(),
            Aim::Level => (score.win_rate() - 0.5).abs(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Valued {
    pub line: Line,
    /// The move's mirror images, which are as good.
    pub twins: Vec<Point>,
    pub depth: u32,
    /// The nodes that its latest search was allowed, or `u64::MAX` once more could change nothing.
    allowed: u64,
}

pub struct Sweep {
    position: Position,
    aim: Aim,
    /// Each move with its mirror images. The first `values.len()` have a value.
    moves: Vec<Vec<Point>>,
    values: Vec<Valued>,
    next: usize,
    nodes: u64,
}

impl Sweep {
    /// Of the moves that are not `barred`, it takes the share `part` of `parts`, counted from 0.
    pub fn new(
        position: &Position,
        barred: &[Point],
        aim: Aim,
        part: usize,
        parts: usize,
    ) -> Sweep {
        let (size, symmetries) = (position.size(), Symmetry::of(position));
        let is_open = |&it: &Point| position.is_free(it) && !barred.contains(&it);
        let images = |point: Point| {
            let mut images = Symmetry::images(&symmetries, point, size);
            images.retain(is_open);
            images.sort_by_key(|it| Reverse(precedence(it)));
            (images.first() == Some(&point) && !position.is_foul(point)).then_some(images)
        };
        let mut moves: Vec<_> = size.points().filter_map(images).collect();
        // The nearest come first, which also gives each share its part of those that take long.
        let stones = || position.stones().iter().map(|stone| stone.0);
        moves.sort_by_cached_key(|images| {
            let distance = |it: Point| it.distance(images[0]);
            (stones().map(distance).min(), distance(size.center()))
        });
        Sweep {
            position: position.clone(),
            aim,
            moves: moves.into_iter().skip(part).step_by(parts.max(1)).collect(),
            values: Vec::new(),
            next: 0,
            nodes: FIRST_NODES,
        }
    }

    pub fn values(&self) -> &[Valued] {
        &self.values
    }

    /// Whether every move has a value.
    pub fn is_whole(&self) -> bool {
        self.values.len() == self.moves.len()
    }

    /// Whether no further search could change a value.
    pub fn is_settled(&self) -> bool {
        self.is_whole() && self.values.iter().all(|it| it.allowed == u64::MAX)
    }

    /// Whether to stop after so long. Each move gets a value, however long that takes.
    pub fn is_over(&self, elapsed: Duration, is_endless: bool) -> bool {
        self.is_settled() || (self.is_whole() && !is_endless && elapsed >= Effort::ANALYSIS_TIME)
    }

    /// Searches some moves, or searches them deeper.
    pub fn step(&mut self, engine: &mut Engine) -> Result<()> {
        let mut spent = 0;
        while spent < STEP_NODES && !self.is_settled() {
            let (index, old) = (self.next, self.values.get(self.next));
            let misses = self.values.iter().map(|it| self.aim.miss(it.line.score));
            let least = misses.fold(1.0, f64::min);
            let is_far = old.is_some_and(|it| self.aim.miss(it.line.score) > least + FAR);
            let nodes = self.nodes / if is_far { SLIGHT } else { 1 };
            if old.is_none_or(|it| it.allowed < nodes) {
                let value = self.value(engine, &self.moves[index], nodes)?;
                match self.values.get_mut(index) {
                    Some(old) => *old = value,
                    None => self.values.push(value),
                }
                spent += nodes;
            }
            self.next = (index + 1) % self.moves.len();
            if self.next == 0 {
                self.nodes = self.nodes.saturating_mul(GROWTH);
            }
        }
        Ok(())
    }

    fn value(&self, engine: &mut Engine, images: &[Point], nodes: u64) -> Result<Valued> {
        let (after, mut moves) = (self.position.after(&images[..1])?, vec![images[0]]);
        let (score, depth, allowed) = match final_score(self.position.to_move(), &after) {
            Some(score) => (score, 1, u64::MAX),
            None => {
                let report =
                    Effort::Nodes(nodes).report(engine, &after, Limits::default(), |_| {})?;
                // Near a full board, the search reaches the end of every line.
                let is_last = !matches!(report.score(), Score::Eval(_))
                    || (report.depth as usize >= after.count_free() && report.nodes < nodes / 2);
                moves.extend(&report.lines[0].moves);
                let allowed = if is_last { u64::MAX } else { nodes };
                (report.score().one_move_earlier(), report.depth + 1, allowed)
            }
        };
        Ok(Valued {
            line: Line { score, moves },
            twins: images[1..].to_vec(),
            depth,
            allowed,
        })
    }
}

#[cfg(test)]
mod tests {
    use amoba::{Rule, Size, parse_moves};

    use super::*;

    fn position(rule: Rule, side: u8, moves: &str) -> Position {
        Position::parse(rule, Size::square(side).unwrap(), moves).unwrap()
    }

    fn swept(position: &Position) -> Sweep {
        let (mut sweep, mut engine) = (Sweep::new(position, &[], Aim::Best, 0, 1), Engine::new());
        while !sweep.is_whole() {
            sweep.step(&mut engine).unwrap();
        }
        sweep
    }

    #[test]
    fn only_a_best_move_that_wins_or_a_loss_among_all_moves_settles_a_position() {
        let scores = [Score::Win(3), Score::Eval(900), Score::Loss(4)];
        let settled = |aim: Aim, has_blocked| scores.map(|it| aim.settles(it, has_blocked));
        assert_eq!(settled(Aim::Best, false), [true, false, true]);
        assert_eq!(settled(Aim::Best, true), [true, false, false]);
        assert_eq!(settled(Aim::Level, false), [false; 3]);
    }

    #[test]
    fn the_shares_hold_each_legal_move_once() {
        let barred = parse_moves("a1h9").unwrap();
        for moves in ["", "h8", "g8a15f8c15h7e15h6g15"] {
            let position = position(Rule::Renju, 15, moves);
            let share = |part| Sweep::new(&position, &barred, Aim::Best, part, 3).moves;
            let mut all = (0..3).flat_map(share).flatten().collect::<Vec<_>>();
            let is_legal = |it: &Point| position.is_legal(*it);
            let mut legal: Vec<_> = position.size().points().filter(is_legal).collect();
            legal.retain(|it| !barred.contains(it));
            all.sort();
            legal.sort();
            assert_eq!(all, legal, "{moves}");
        }
    }

    #[test]
    fn only_the_block_holds_against_a_four() {
        let sweep = swept(&position(Rule::Freestyle, 9, "a1e5b1e6c1i9d1"));
        let holds = |it: &&Valued| !matches!(it.line.score, Score::Loss(_));
        let held = sweep.values().iter().filter(holds);
        assert!(held.map(|it| it.line.moves[0].to_string()).eq(["e1"]));
    }

    #[test]
    fn it_ends_once_every_move_is_decided() {
        let sweep = swept(&position(Rule::Freestyle, 9, "c5a1d5a3e5a9f5"));
        assert!(sweep.is_settled());
    }

    #[test]
    fn a_decided_game_is_the_least_level() {
        use Score::*;
        let mut scores = [Loss(2), Eval(90), Win(3), Eval(-20)];
        scores.sort_by_key(|&it| Aim::Level.rank(it));
        assert_eq!(scores, [Eval(-20), Eval(90), Win(3), Loss(2)]);
        scores.sort_by_key(|&it| Aim::Best.rank(it));
        assert_eq!(scores, [Win(3), Eval(90), Eval(-20), Loss(2)]);
    }
}
