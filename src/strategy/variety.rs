//! Varied openings, so that nobody can replay one win.

use anyhow::Result;

use super::{seed_for, seed_with};
use crate::game::{Board, Symmetry};
use crate::rng::Rng;
use crate::{Control, Engine, Limits, Point, Position, Report, Score};

/// Moves vary while there are fewer stones than this. Matches between engines start from
/// three stones or more, so there it costs no strength.
const VARIED_STONES: usize = 3;
const VARIED_STONES_AGAINST_HUMAN: usize = 10;
const RIVAL_MOVES: usize = 4;
/// How much winning chance a move may give away and still count as equal.
const NEAR_EQUAL: f64 = 0.03;
const REPEATABLE_NODES: u64 = 60_000;
const REPEATABLE_HASH_BYTES: usize = 256 << 10;

#[derive(Clone, Copy)]
pub(super) struct VariedSearch {
    pub seed: u64,
    /// The seed alone must decide, so neither the clock nor racing threads may.
    pub repeatable: bool,
    pub against_human: bool,
}

impl VariedSearch {
    /// Like [`Engine::search`], but early in a game the move is any of the near-equal ones.
    pub fn search(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report> {
        let varied = if self.against_human {
            VARIED_STONES_AGAINST_HUMAN
        } else {
            VARIED_STONES
        };
        let is_opening =
            (1..varied).contains(&position.stones().len()) && position.dead().is_empty();
        if !is_opening || !limits.barred.is_empty() || !is_quiet(position) {
            return engine.search(position, limits, control, progress);
        }
        let (size, seed) = (position.size(), seed_for(position, self.seed));
        let symmetries = Symmetry::of(position);
        let mirror = symmetries[Rng::new(seed).below(symmetries.len())];
        let has_twin = |&point: &Point| symmetries.iter().any(|s| s.apply(point, size) < point);
        let mut limits = Limits {
            lines: RIVAL_MOVES,
            barred: size.points().filter(has_twin).collect(),
            ..limits.clone()
        };
        let mut fresh_engine = self.repeatable.then(|| {
            limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(REPEATABLE_NODES));
            let mut fresh = Engine::new();
            fresh.set_model(engine.model().clone());
            fresh.set_hash_bytes(REPEATABLE_HASH_BYTES);
            fresh
        });
        let choose = |report: &Report| {
            let mut report = keep_one_near_equal(report, seed);
            for point in &mut report.lines[0].moves {
                *point = mirror.apply(*point, size);
            }
            report
        };
        let searcher = fresh_engine.as_mut().unwrap_or(engine);
        let show = |report: &Report| progress(&choose(report));
        let report = searcher.search(position, &limits, control, show)?;
        engine.note_internal_error(&report);
        Ok(choose(&report))
    }
}

/// With a threat on the board, the plain search is both quicker and safer.
fn is_quiet(position: &Position) -> bool {
    let board = Board::new(position);
    !board.is_decided() && board.defences().is_none()
}

/// Each move draws its own lot, so the choice holds steady as the search deepens.
fn keep_one_near_equal(report: &Report, seed: u64) -> Report {
    let is_near_equal = |score: Score| match (report.score(), score) {
        (Score::Eval(_), Score::Eval(_)) => {
            report.score().win_rate() - score.win_rate() <= NEAR_EQUAL
        }
        (best, _) => best == score,
    };
    let searched = if report.depth == 0 {
        &report.lines[..1]
    } else {
        &report.lines
    };
    let near_equals = searched.iter().filter(|line| is_near_equal(line.score));
    let chosen = near_equals.max_by_key(|line| seed_with(line.moves[0], seed));
    Report {
        lines: chosen.into_iter().cloned().collect(),
        ..report.clone()
    }
}
