//! Proves a puzzle apart from the solver.
//!
//! The solver only suggests the winner's moves. Every legal reply is tried, and every branch ends
//! in fours that are checked by counting stones.

use std::collections::HashSet;

use amoba::solve::{Verdict, by_threats_within};
use amoba::{Color, Control, Point, Position};
use anyhow::{Context, Result, bail, ensure};

use super::counting::{after, blocks, check_fours, has_five, legal_moves};
use super::{Kind, Puzzle};

/// Far more than the miner allows itself, so that its puzzles outlast changes to the solver.
const MOST_REPLIES: usize = 200_000;
pub(super) const SOLVER_NODES: u64 = 5_000_000;
/// How many wins by fours are tried again before the solver is asked.
const REMEMBERED_WINS: usize = 4;

pub fn check(puzzle: &Puzzle) -> Result<()> {
    check_within(puzzle, MOST_REPLIES)
}

/// As [`check`], but a proof that takes more replies than this fails.
pub(super) fn check_within(puzzle: &Puzzle, replies: usize) -> Result<()> {
    ensure!(puzzle.start.outcome().is_none(), "the game is over");
    let mut prover = Prover {
        replies_left: replies,
        recent: Vec::new(),
        won: HashSet::new(),
    };
    match puzzle.kind {
        Kind::Fours => check_fours(&puzzle.start, &puzzle.solution),
        Kind::Threats => prover.follow(&puzzle.start, &puzzle.solution),
        Kind::Defence => prover.check_defence(puzzle),
    }
}

struct Prover {
    replies_left: usize,
    /// Wins by fours, the latest first. Most replies fall to the same few.
    recent: Vec<Vec<Point>>,
    /// The sorted stones of positions proved, which the defender's fours reach in many orders.
    won: HashSet<Vec<(Point, Color)>>,
}

impl Prover {
    /// That the defence holds is the solver's word: no counting can show that there is no win.
    fn check_defence(&mut self, puzzle: &Puzzle) -> Result<()> {
        let start = &puzzle.start;
        let (&[defence], [wrong, win @ ..]) = (&puzzle.solution[..], &puzzle.trap[..]) else {
            bail!("a defence needs one move as its solution, and a trap");
        };
        ensure!(!has_five(start), "the defender has a five");
        let verdict = by_threats_within(&after(start, defence)?, SOLVER_NODES, &Control::default());
        ensure!(verdict == Verdict::NoWin, "{defence} is not shown to hold");
        (self.follow(&after(start, *wrong)?, win)).context("the trap")?;
        let mut others = legal_moves(start).into_iter().filter(|&at| at != defence);
        others.try_for_each(|other| self.refute(start, other))
    }

    /// Proves that the side to move wins by the first move of `line`, one branch of that win.
    fn follow(&mut self, position: &Position, line: &[Point]) -> Result<()> {
        if check_fours(position, line).is_ok() {
            self.recent.insert(0, line.to_vec());
            self.recent.truncate(REMEMBERED_WINS);
            return Ok(());
        }
        let &[attack, reply, ref rest @ ..] = line else {
            bail!("the solution does not end in a five");
        };
        let next = after(position, attack)?;
        ensure!(next.outcome().is_none(), "the game ends at {attack}");
        ensure!(!has_five(&next), "{attack} leaves the defender a five");
        self.follow(&after(&next, reply)?, rest)?;
        let replies = blocks(&next).unwrap_or_else(|| legal_moves(&next));
        let mut others = replies.into_iter().filter(|&other| other != reply);
        others.try_for_each(|other| self.refute(&next, other))
    }

    /// Proves that `reply` loses.
    fn refute(&mut self, position: &Position, reply: Point) -> Result<()> {
        self.replies_left = (self.replies_left.checked_sub(1)).context("the proof is too long")?;
        let next = after(position, reply)?;
        let still_wins = |line: &Vec<Point>| check_fours(&next, line).is_ok();
        if self.recent.iter().any(still_wins) {
            return Ok(());
        }
        let mut key = next.stones().to_vec();
        key.sort_by_key(|&(point, _)| point);
        if self.won.contains(&key) {
            return Ok(());
        }
        let Verdict::Win { line, .. } = by_threats_within(&next, SOLVER_NODES, &Control::default())
        else {
            bail!("no win was found against {reply}");
        };
        self.follow(&next, &line)?;
        self.won.insert(key);
        Ok(())
    }
}
