//! Builds a record from a format that lists moves in turn, checking each as it comes.

use std::time::Duration;

use crate::error::{Cause, Result};
use crate::{Color, Move, NodeId, Point, Record, Size, board};

#[derive(Default)]
pub(crate) struct Sequence {
    record: Record,
    last: NodeId,
    count: usize,
    /// Each stone, with the number of its move.
    stones: Vec<(Point, usize)>,
}

impl Sequence {
    pub fn new(size: Option<Size>) -> Self {
        let mut sequence = Self::default();
        sequence.record.size = size;
        sequence
    }

    /// The moves so far, passes included.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Adds a pass, or a move that is on the board and on an empty cell. [`Record::line`] would refuse
    /// the others too, but no longer knows where in the file they stood.
    pub fn push(&mut self, point: Option<Point>) -> Result<()> {
        let number = self.count + 1;
        if let Some(point) = point {
            if let Some(size) = self.record.size {
                size.check_move(number, point)?;
            }
            if let Some(&(_, earlier)) = self.stones.iter().find(|(stone, _)| *stone == point) {
                return Err(Cause::OnStone {
                    number,
                    point,
                    earlier,
                }
                .into());
            }
            self.stones.push((point, number));
        }
        let side = Color::BOTH[self.count % 2];
        self.last = self.record.play(self.last, Move { side, point });
        self.count = number;
        Ok(())
    }

    /// Adds a move at coordinates that a file gave, counted from 0.
    pub fn push_at(&mut self, x: i64, y: i64) -> Result<()> {
        let number = self.count + 1;
        self.push(Some(
            board::checked_point(x, y).ok_or(Cause::OffAnyBoard { number })?,
        ))
    }

    /// Says how long the last move took.
    pub fn set_time(&mut self, time: Option<Duration>) {
        self.record.set_time(self.last, time);
    }

    /// Comments on the last move.
    pub fn set_comment(&mut self, comment: &str) {
        self.record.set_comment(self.last, comment);
    }

    pub fn finish(mut self) -> Record {
        self.record.shrink();
        self.record
    }
}
