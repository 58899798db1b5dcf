//! A go at a puzzle in English, for both front ends.

use super::{FORGETTING_MINUTES, Grade, Kind, Puzzle, Refutation, Sitting, Stage};
use crate::notation::{TRAPPED, abridged, color_name, counted, move_name};

impl Puzzle {
    pub fn task(&self) -> String {
        let side = color_name(self.start.to_move());
        match self.kind {
            Kind::Fours => format!("{side} wins in {}", counted(self.length(), "move")),
            Kind::Threats => format!("{side} wins by threats"),
            Kind::Defence => format!("{side} has one defence"),
        }
    }

    fn advice(&self) -> &'static str {
        match (self.kind, self.grade()) {
            (_, Grade::Starter) if self.length() == 1 => "Find the point that makes five in a row.",
            (_, Grade::Starter) => "Make a four that cannot be stopped, then five.",
            (Kind::Fours, _) => "Make four after four, until one cannot be stopped.",
            (Kind::Threats, _) => "Use threes and fours. Fours alone will not do.",
            (Kind::Defence, _) => {
                "Your opponent threatens to win by fours. Find the only move that holds."
            }
        }
    }
}

impl Sitting {
    /// What to do, or what the last move has come to. It is empty where the board says it all.
    pub fn comment(&self) -> String {
        let (attempt, kind) = (&self.attempt, self.puzzle().kind);
        let opponent = color_name(!attempt.side());
        let last = move_name(attempt.game().last_move());
        let answer = format!("{opponent} answers {last}");
        let gone = match kind {
            Kind::Fours => " Your win by fours is gone.",
            Kind::Threats => " Your win by threes and fours is gone.",
            Kind::Defence => "",
        };
        match attempt.stage() {
            Stage::Open if attempt.game().ply() == 0 => self.puzzle().advice().into(),
            Stage::Open => answer + ".",
            Stage::Refuted(refutation) => match refutation {
                Refutation::Five => format!("{opponent} makes five at {last}.{gone}"),
                Refutation::FreeMove if kind == Kind::Fours => {
                    format!("That is no four, so {opponent} has time for {last}.{gone}")
                }
                Refutation::FreeMove => format!("{answer}.{gone}"),
                Refutation::Block => format!("{opponent} blocks at {last}.{gone}"),
                Refutation::BlockWithFour => {
                    format!("{opponent} blocks at {last} with a four.{gone}")
                }
                Refutation::Unproved => answer + ", and Amoba finds no forced win after that.",
                Refutation::Win(line) => format!("{opponent} wins by force: {}", abridged(line)),
            },
            Stage::Solved if !self.is_solved() => format!(
                "You had help. Come back later, in {FORGETTING_MINUTES} minutes or more, and solve it alone to have it count."
            ),
            Stage::Solved if kind == Kind::Defence => "Every other move loses by force.".into(),
            Stage::Solved if attempt.has_trapped() => TRAPPED.into(),
            Stage::Solved | Stage::Judging | Stage::Revealed => String::new(),
        }
    }
}
