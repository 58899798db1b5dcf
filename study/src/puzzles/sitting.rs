//! One puzzle after another, and which of them count as solved.

use amoba::Point;
use anyhow::{Context, Result};

use super::{Attempt, Progress, Puzzle, Stage};

/// A puzzle counts only if it is solved without help, and with none shortly before. Each `now` is in
/// seconds since 1970.
pub struct Sitting {
    puzzles: Vec<Puzzle>,
    index: usize,
    is_helped: bool,
    pub attempt: Attempt,
    pub progress: Progress,
}

impl Sitting {
    pub fn new(puzzles: Vec<Puzzle>) -> Result<Sitting> {
        Ok(Sitting {
            attempt: Attempt::new(puzzles.first().context("there is no such puzzle")?),
            puzzles,
            index: 0,
            is_helped: false,
            progress: Progress::default(),
        })
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub fn open(&mut self, index: usize) -> Result<()> {
        let puzzle = self.puzzles.get(index).context("there is no such puzzle")?;
        (self.attempt, self.index, self.is_helped) = (Attempt::new(puzzle), index, false);
        Ok(())
    }

    /// Notes that the user has been shown a hint, the solution or the engine's opinion.
    pub fn note_help(&mut self, now: u64) {
        self.is_helped = true;
        self.progress.note_help(&self.puzzles[self.index], now);
    }

    pub fn play(&mut self, point: Point, now: u64) -> Result<()> {
        self.attempt.play(point)?;
        let puzzle = &self.puzzles[self.index];
        let is_unaided = !self.is_helped && !self.progress.is_help_fresh(puzzle, now);
        if *self.attempt.stage() == Stage::Solved && is_unaided {
            self.progress.add(puzzle);
        }
        Ok(())
    }
}
