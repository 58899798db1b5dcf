//! What input does to a puzzle, and moving between puzzles.

mod view;

use std::time::Duration;

use amoba::{Point, Size};
use anyhow::{Context, Result};
use ratatui::Frame;

use super::Puzzle;
use super::attempt::{Attempt, Stage};
use super::defence::{Defence, defend};
use super::progress::Progress;
use crate::store::Store;
use crate::task::{Task, within};
use crate::ui::{Areas, Command, Cursor, Flow, Input, Message, Screen, Theme};

const JUDGING_TIME: Duration = Duration::from_secs(20);

const COMMANDS: [Command; 6] = [
    Command::new('u', "Undo", "take back your move"),
    Command::new('t', "Hint", "mark the next move"),
    Command::new('s', "Solution", "show it all; this go then does not count"),
    Command::new('p', "Previous", "the puzzle before"),
    Command::new('n', "Next", "the puzzle after"),
    Command::new('g', "Grade", "on to the next grade"),
];

const HELP: &str = "\
A four is a row that one more stone would make five, so it must
be blocked at once. Play four after four, until you have one that
cannot be stopped. Any move that keeps such a win counts.

To move, click a point, or reach it with the arrow keys or by
typing its name (h8), and then press Enter.";

pub struct PuzzleScreen {
    /// Never empty.
    puzzles: Vec<Puzzle>,
    index: usize,
    attempt: Attempt,
    progress: Progress,
    cursor: Cursor,
    hint: Option<Point>,
    message: Option<Message>,
    has_seen_solution: bool,
    judging: Option<Task<Defence>>,
    store: Store,
}

impl PuzzleScreen {
    /// Starts at the puzzle with index `start`, or else at the first that is unsolved.
    pub fn new(puzzles: Vec<Puzzle>, start: Option<usize>, store: Store) -> PuzzleScreen {
        let (progress, message) = match Progress::load(&store) {
            Ok(progress) => (progress, None),
            Err(error) => (Progress::default(), Some(error.into())),
        };
        let unsolved = || puzzles.iter().position(|puzzle| !progress.has(puzzle));
        let index = start.or_else(unsolved).unwrap_or(0);
        PuzzleScreen {
            attempt: Attempt::new(&puzzles[index]),
            puzzles,
            index,
            progress,
            cursor: Cursor::new(Size::default()),
            hint: None,
            message,
            has_seen_solution: false,
            judging: None,
            store,
        }
    }

    fn puzzle(&self) -> &Puzzle {
        &self.puzzles[self.index]
    }

    fn go_to(&mut self, index: usize) {
        self.index = index % self.puzzles.len();
        self.attempt = Attempt::new(self.puzzle());
        self.has_seen_solution = false;
    }

    /// Goes on to the next unsolved puzzle that `is_wanted`, or failing that to any such.
    fn go_on(&mut self, is_wanted: impl Fn(&Puzzle) -> bool) {
        let onwards = (self.index + 1..self.puzzles.len()).chain(0..=self.index);
        let wanted = onwards.filter(|&index| is_wanted(&self.puzzles[index]));
        if let Some(index) = wanted.min_by_key(|&index| self.progress.has(&self.puzzles[index])) {
            self.go_to(index);
        }
    }

    fn play(&mut self, point: Point) -> Result<()> {
        self.attempt.play(point)?;
        self.hint = None;
        if self.attempt.stage() == Stage::Judging {
            let position = self.attempt.game().position().clone();
            let judge = move |control: &_| defend(&position, control);
            self.judging = Some(Task::spawn(within(JUDGING_TIME), judge));
        } else if !self.has_seen_solution {
            let saved = self.progress.add(&self.puzzles[self.index], &self.store);
            saved.context("Your progress will not be kept")?;
        }
        Ok(())
    }

    fn obey(&mut self, key: char) -> Result<()> {
        (self.judging, self.hint) = (None, None);
        let grade = self.puzzle().grade();
        match key {
            'u' => self.attempt.undo(),
            't' => {
                self.attempt.reopen();
                self.hint = Some(self.attempt.win()[0]);
                self.cursor.move_to(self.attempt.win()[0]);
            }
            's' => {
                self.has_seen_solution = true;
                self.attempt.reveal()?;
            }
            'p' => self.go_to(self.index + self.puzzles.len() - 1),
            'n' => self.go_to(self.index + 1),
            'g' => self.go_on(|puzzle| puzzle.grade() != grade),
            _ => {}
        }
        if self.attempt.stage() == Stage::Judging {
            self.attempt.reopen();
        }
        Ok(())
    }

    fn try_handle(&mut self, input: Input, areas: &Areas) -> Result<()> {
        let is_typed = self.cursor.prompt().is_some();
        match (self.cursor.handle(input, areas)?, self.attempt.stage()) {
            (Some(point), Stage::Open) => self.play(point)?,
            (Some(point), Stage::Refuted(_)) if is_typed => {
                self.attempt.reopen();
                self.play(point)?;
            }
            (Some(_), Stage::Refuted(_)) => self.attempt.reopen(),
            (Some(_), Stage::Solved | Stage::Revealed) => self.go_on(|_| true),
            (None, Stage::Revealed) if input == Input::Left => self.attempt.step(-1),
            (None, Stage::Revealed) if input == Input::Right => self.attempt.step(1),
            (Some(_), Stage::Judging) | (None, _) => {}
        }
        match input {
            Input::Command(key) => self.obey(key),
            _ => Ok(()),
        }
    }
}

impl Screen for PuzzleScreen {
    fn board_size(&self) -> Size {
        Size::default()
    }

    fn commands(&self) -> &'static [Command] {
        &COMMANDS
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn handle(&mut self, input: Input, areas: &Areas) -> Flow {
        let error = self.try_handle(input, areas).err();
        if !matches!(input, Input::Hover(_)) {
            self.message = error.map(Message::from);
        }
        Flow::Stay
    }

    fn poll(&mut self) -> bool {
        if let Some(defence) = Task::collect(&mut self.judging)
            && let Err(error) = defence.and_then(|defence| self.attempt.answer(defence))
        {
            self.attempt.reopen();
            self.message = Some(error.into());
        }
        self.judging.is_some()
    }

    fn draw(&self, frame: &mut Frame, areas: &Areas, theme: Theme) {
        view::draw(self, frame, areas, theme);
    }
}
