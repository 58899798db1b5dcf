//! What input does to a puzzle, and moving between puzzles.

mod view;

use amoba::{Point, Rule, Size};
use amoba_records::write_atomically;
use amoba_study::hint::Hinting;
use amoba_study::puzzles::{Answer, Grade, Kind, Progress, Puzzle, RULES, Sitting, Stage};
use anyhow::{Context, Result};
use ratatui::Frame;

use crate::store::Store;
use crate::task::{Task, now};
use crate::ui::{Areas, Command, Cursor, Flow, Input, Message, Screen, Theme};

const PROGRESS_FILE: &str = "progress.json";

const COMMANDS: [Command; 8] = [
    Command::new('u', "Undo", "take back your move"),
    Command::new(
        't',
        "Hint",
        "idea, stones, then the move; this go does not count",
    ),
    Command::new('s', "Solution", "show it all; nor does it count after this"),
    Command::new('p', "Prev", "the puzzle before"),
    Command::new('n', "Next", "the puzzle after"),
    Command::new('g', "Grade", "on to the next grade"),
    Command::new('k', "Kind", "fours, threats or defence"),
    Command::new('r', "Rule", "on to the next rule"),
];

const HELP: &str = "\
Fours: play four after four, until one cannot be stopped. A four
is a row that one more stone would make five.
Threats: the same with threes too, as fours alone will not do.
Any move that keeps such a win counts.
Defence: play the only move that does not lose by force.

To move, click a point, or reach it with the arrow keys or by
typing its name (h8), and then press Enter.";

pub struct PuzzleScreen {
    pub(super) sitting: Sitting,
    cursor: Cursor,
    message: Option<Message>,
    judging: Option<Task<Answer>>,
    store: Store,
}

impl PuzzleScreen {
    /// Starts at the first that is unsolved under `rule`, if there is one.
    pub fn new(puzzles: Vec<Puzzle>, rule: Rule, store: Store) -> Result<PuzzleScreen> {
        let mut sitting = Sitting::new(puzzles)?;
        let mut message = (!RULES.contains(&rule))
            .then(|| Message::Plain(format!("There are no puzzles for {rule}.")));
        match load_progress(&store) {
            Ok(progress) => sitting.progress = progress,
            Err(error) => message = Some(error.into()),
        }
        sitting.open_first(rule);
        Ok(PuzzleScreen {
            sitting,
            cursor: Cursor::new(Size::default()),
            message,
            judging: None,
            store,
        })
    }

    fn play(&mut self, point: Point) -> Result<()> {
        self.sitting.play(point, now())?;
        let Some(question) = self.sitting.attempt.question() else {
            return self.save_progress();
        };
        let judge = move |control: &_| question.answer(control);
        self.judging = Some(Task::spawn(amoba::Control::default(), judge));
        Ok(())
    }

    /// Saves it along with whatever has been solved in another window meanwhile.
    fn save_progress(&mut self) -> Result<()> {
        let progress = &mut self.sitting.progress;
        let mut save = || {
            progress.merge(load_progress(&self.store)?);
            write_atomically(&self.store.prepare(PROGRESS_FILE)?, progress.write()?)
        };
        save().context("Your progress will not be kept")
    }

    fn obey(&mut self, key: char) -> Result<()> {
        self.judging = None;
        let sitting = &mut self.sitting;
        match key {
            'u' => sitting.undo(),
            't' => {
                sitting.hint(now());
                if let Some(point) = sitting.hinting().and_then(Hinting::point) {
                    self.cursor.move_to(point);
                }
                self.save_progress()?;
            }
            's' => sitting.reveal(now()).and_then(|()| self.save_progress())?,
            'p' => sitting.open_previous(),
            'n' => sitting.open_next(),
            'g' => sitting.cycle(Grade::ALL, Puzzle::grade),
            'k' => sitting.cycle(&Kind::ALL, |puzzle| puzzle.kind),
            'r' => sitting.cycle(&RULES, Puzzle::rule),
            _ => {}
        }
        Ok(())
    }

    fn try_handle(&mut self, input: Input, areas: &Areas) -> Result<()> {
        let is_typed = self.cursor.prompt().is_some();
        let has_line = self.sitting.attempt.has_line();
        let point = self.cursor.handle(input, areas)?;
        match (point, self.sitting.attempt.stage()) {
            (Some(point), Stage::Open) => self.play(point)?,
            (Some(point), Stage::Refuted(_)) if is_typed => {
                self.sitting.undo();
                self.play(point)?;
            }
            (Some(_), Stage::Refuted(_)) => self.sitting.undo(),
            (Some(_), Stage::Solved | Stage::Revealed) => self.sitting.go_on(),
            (None, _) if has_line && input == Input::Left => self.sitting.attempt.step(-1),
            (None, _) if has_line && input == Input::Right => self.sitting.attempt.step(1),
            (Some(_), Stage::Judging) | (None, _) => {}
        }
        match input {
            Input::Command(key) => self.obey(key),
            _ => Ok(()),
        }
    }
}

fn load_progress(store: &Store) -> Result<Progress> {
    Ok(store
        .load(PROGRESS_FILE, Progress::parse)?
        .unwrap_or_default())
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
        if let Some(answer) = Task::collect(&mut self.judging) {
            let mut tell = |error: anyhow::Error| self.message = Some(error.into());
            let answer = answer.map_err(&mut tell).ok();
            self.sitting.answer(answer).unwrap_or_else(tell);
        }
        self.judging.is_some()
    }

    fn draw(&self, frame: &mut Frame, areas: &Areas, theme: Theme) {
        view::draw(self, frame, areas, theme);
    }
}
