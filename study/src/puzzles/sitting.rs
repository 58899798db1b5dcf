//! One puzzle after another: which comes next, hints, and which count as solved.

use std::collections::BTreeMap;

use amoba::{Point, Rule};
use anyhow::{Context, Result};

use super::{Answer, Attempt, Grade, Kind, Progress, Puzzle, Refutation, Stage};
use crate::Game;
use crate::hint::{Hint, Hinting};

/// A grade, how many of its puzzles are solved, and how many it has.
pub type Tally = (Grade, usize, usize);

/// A puzzle counts only if it is solved without help, and with none shortly before. Each `now` is in
/// seconds since 1970.
pub struct Sitting {
    puzzles: Vec<Puzzle>,
    index: usize,
    is_helped: bool,
    was_known: bool,
    has_verdict: bool,
    /// By id, how often a puzzle was passed over with no verdict.
    skips: BTreeMap<String, usize>,
    hinting: Option<Hinting>,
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
            was_known: false,
            has_verdict: false,
            skips: BTreeMap::new(),
            hinting: None,
            progress: Progress::default(),
        })
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzles[self.index]
    }

    /// Whether the puzzle in hand has counted, now or earlier.
    pub fn is_solved(&self) -> bool {
        self.progress.has(self.puzzle())
    }

    /// Whether a puzzle has the rule and the kind of the one in hand.
    fn is_alike(&self, puzzle: &Puzzle) -> bool {
        (puzzle.rule(), puzzle.kind) == (self.puzzle().rule(), self.puzzle().kind)
    }

    /// The puzzles of a grade that are like the one in hand.
    pub fn group(&self, grade: Grade) -> impl Iterator<Item = &Puzzle> {
        (self.puzzles.iter()).filter(move |it| it.grade() == grade && self.is_alike(it))
    }

    /// One for each [group](Sitting::group) that has puzzles.
    pub fn tallies(&self) -> impl Iterator<Item = Tally> {
        let solved = move |grade| self.progress.count(self.group(grade));
        let tally = move |grade| (grade, solved(grade), self.group(grade).count());
        Grade::ALL.iter().copied().map(tally).filter(|it| it.2 > 0)
    }

    /// Past the last puzzle, it takes that one.
    pub fn open(&mut self, index: usize) {
        (self.index, self.hinting) = (index.min(self.puzzles.len() - 1), None);
        (self.attempt, self.is_helped) = (Attempt::new(self.puzzle()), false);
        (self.was_known, self.has_verdict) = (self.progress.knows(self.puzzle()), false);
    }

    /// A later release may have dropped the puzzle. Then it opens the first that is unsolved.
    pub fn open_id(&mut self, id: &str) {
        match self.puzzles.iter().position(|it| it.id() == id) {
            Some(index) => self.open(index),
            None => self.open_first(Rule::default()),
        }
    }

    /// Whether the puzzle in hand had been solved, or help given with it, when it was opened.
    pub(crate) fn was_known(&self) -> bool {
        self.was_known
    }

    /// Whether this try was solved with no help and no wrong move. It is told once, as soon as it is
    /// clear, so ask after every step. A move that could not be refuted is not a wrong one.
    pub(crate) fn take_verdict(&mut self) -> Option<bool> {
        let is_solved = match self.attempt.stage() {
            _ if self.has_verdict => return None,
            _ if self.is_helped => false,
            Stage::Open | Stage::Judging | Stage::Refuted(Refutation::Unproved) => return None,
            Stage::Refuted(_) | Stage::Revealed => false,
            Stage::Solved => true,
        };
        self.has_verdict = true;
        Some(is_solved)
    }

    /// Opens the first of `indices` that has the least rank. `None` rules a puzzle out.
    fn open_best<R: Ord>(
        &mut self,
        indices: impl Iterator<Item = usize>,
        rank: impl Fn(&Self, &Puzzle) -> Option<R>,
    ) {
        let ranked = indices.filter_map(|index| Some((rank(self, &self.puzzles[index])?, index)));
        let best = ranked.min_by(|(a, _), (b, _)| a.cmp(b));
        self.open(best.map_or(self.index, |(_, index)| index));
    }

    /// The first that is unsolved, under the rule that is nearest to this one.
    pub fn open_first(&mut self, rule: Rule) {
        let nearest = match rule {
            Rule::Caro => Rule::Freestyle,
            Rule::CaroExact => Rule::Standard,
            _ => rule,
        };
        self.open_best(0..self.puzzles.len(), |sitting, it| {
            Some((sitting.progress.has(it), it.rule() != nearest))
        });
    }

    /// The first of a group that is unsolved. A kind may lack a grade under some rule.
    pub fn open_group(&mut self, kind: Kind, rule: Rule, grade: Grade) {
        self.open_best(0..self.puzzles.len(), |sitting, it| {
            ((it.kind, it.rule()) == (kind, rule))
                .then(|| (it.grade() != grade, sitting.progress.has(it)))
        });
    }

    /// The first unsolved puzzle that has the next value, and is otherwise most like this one.
    pub fn cycle<T: Copy + PartialEq>(&mut self, values: &[T], of: fn(&Puzzle) -> T) {
        let place = |puzzle: &Puzzle| values.iter().position(|&value| value == of(puzzle));
        self.open_best(0..self.puzzles.len(), |sitting, puzzle| {
            let own = sitting.puzzle();
            let steps = (place(puzzle)? + values.len() - place(own)?) % values.len();
            let unlike = u8::from(puzzle.rule() != own.rule()) + u8::from(puzzle.kind != own.kind);
            (steps > 0).then(|| (unlike, steps, sitting.progress.has(puzzle)))
        });
    }

    /// The other puzzles, from the next one round to the one before.
    fn onwards(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (self.index + 1..self.puzzles.len()).chain(0..self.index)
    }

    pub fn open_next(&mut self) {
        self.open_best(self.onwards(), |sitting, it| Some(!sitting.is_alike(it)));
    }

    pub fn open_previous(&mut self) {
        self.open_best(self.onwards().rev(), |sitting, it| {
            Some(!sitting.is_alike(it))
        });
    }

    /// The next that is unsolved, of this rule and kind for as long as there are any.
    pub fn go_on(&mut self) {
        self.open_best(self.onwards(), |sitting, it| {
            let is_other_rule = it.rule() != sitting.puzzle().rule();
            Some((
                sitting.progress.has(it),
                is_other_rule,
                !sitting.is_alike(it),
            ))
        });
    }

    /// The next of those that have the least rank.
    pub(crate) fn go_on_by<R: Ord>(&mut self, rank: impl Fn(&Self, &Puzzle) -> R) {
        if !self.has_verdict {
            *self.skips.entry(self.puzzle().id()).or_default() += 1;
        }
        self.open_best(self.onwards(), |sitting, it| Some(rank(sitting, it)));
    }

    pub(crate) fn times_skipped(&self, puzzle: &Puzzle) -> usize {
        self.skips.get(&puzzle.id()).copied().unwrap_or_default()
    }

    fn note_help(&mut self, now: u64) {
        self.is_helped = true;
        self.progress.note_help(&self.puzzles[self.index], now);
    }

    /// Goes back to where the user last had the move, and gives more of the right one away.
    pub fn hint(&mut self, now: u64) {
        if !self.attempt.allows_help() {
            return;
        }
        self.note_help(now);
        self.attempt.reopen();
        match &mut self.hinting {
            Some(hinting) => hinting.go_on(),
            None => self.hinting = Some(Hinting::new(self.explain())),
        }
    }

    /// It starts over in each position.
    pub fn hinting(&self) -> Option<&Hinting> {
        self.hinting.as_ref()
    }

    pub(super) fn explain(&self) -> Hint {
        let (point, kind) = (self.attempt.solution()[0], self.puzzle().kind);
        Hint::new(self.attempt.game().position(), point, kind == Kind::Defence)
    }

    /// Shows the solution's next move, with the rest ready for [`Attempt::step`].
    pub fn reveal(&mut self, now: u64) -> Result<()> {
        if !self.attempt.allows_help() {
            return Ok(());
        }
        self.note_help(now);
        self.hinting = None;
        self.attempt.reveal()
    }

    /// The engine will give the solution away there, so this is help too.
    pub fn for_analysis(&mut self, now: u64) -> Game {
        self.note_help(now);
        self.attempt.game().clone()
    }

    /// Takes back the user's last move, and what followed it.
    pub fn undo(&mut self) {
        self.attempt.undo();
        self.hinting = None;
    }

    /// Hears the judge. A move that could not be judged is taken back.
    pub fn answer(&mut self, answer: Option<Answer>) -> Result<()> {
        match answer {
            _ if *self.attempt.stage() != Stage::Judging => {}
            Some(answer) => self.attempt.answer(answer).inspect_err(|_| self.undo())?,
            None => self.undo(),
        }
        Ok(())
    }

    pub fn play(&mut self, point: Point, now: u64) -> Result<()> {
        self.attempt.play(point)?;
        self.hinting = None;
        let puzzle = &self.puzzles[self.index];
        let is_unaided = !self.is_helped && !self.progress.is_help_fresh(puzzle, now);
        if *self.attempt.stage() == Stage::Solved && is_unaided {
            self.progress.add(puzzle);
        }
        Ok(())
    }
}
