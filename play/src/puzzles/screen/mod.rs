//! What input does to a puzzle, and moving between puzzles.

mod view;

use amoba::{Point, Rule, Size};
use amoba_study::puzzles::{Answer, Attempt, Grade, Kind, Progress, Puzzle, RULES, Stage, file};
use anyhow::{Context, Result};
use ratatui::Frame;

use crate::store::Store;
use crate::task::Task;
use crate::ui::{Areas, Command, Cursor, Flow, Input, Message, Screen, Theme};

const PROGRESS_FILE: &str = "progress.json";

const NO_CARO: &str = "There are no puzzles for caro.";

const COMMANDS: [Command; 8] = [
    Command::new('u', "Undo", "take back your move"),
    Command::new('t', "Hint", "mark the next move"),
    Command::new('s', "Solution", "show it all; this go then does not count"),
    Command::new('p', "Prev", "the puzzle before"),
    Command::new('n', "Next", "the puzzle after"),
    Command::new('g', "Grade", "on to the next grade"),
    Command::new('k', "Kind", "fours, threats or defence"),
    Command::new('r', "Rule", "five or more, exactly five or renju"),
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
    /// Never empty.
    puzzles: Vec<Puzzle>,
    index: usize,
    attempt: Attempt,
    progress: Progress,
    cursor: Cursor,
    hint: Option<Point>,
    message: Option<Message>,
    has_seen_solution: bool,
    judging: Option<Task<Answer>>,
    store: Store,
}

impl PuzzleScreen {
    /// The built-in puzzles.
    pub fn for_rule(rule: Rule, store: Store) -> Result<PuzzleScreen> {
        Ok(PuzzleScreen::new(file::built_in()?, rule, store))
    }

    /// Starts at the first that is unsolved under `rule`, if there is one.
    pub fn new(puzzles: Vec<Puzzle>, rule: Rule, store: Store) -> PuzzleScreen {
        let (nearest, news) = match rule {
            Rule::Caro => (Rule::Freestyle, Some(NO_CARO)),
            Rule::CaroExact => (Rule::Standard, Some(NO_CARO)),
            _ => (rule, None),
        };
        let (progress, message) = match load_progress(&store) {
            Ok(progress) => (progress, news.map(|news| Message::Plain(news.into()))),
            Err(error) => (Progress::default(), Some(error.into())),
        };
        let rank = |puzzle: &Puzzle| (progress.has(puzzle), puzzle.rule() != nearest);
        let index = (0..puzzles.len()).min_by_key(|&index| rank(&puzzles[index]));
        let index = index.unwrap_or(0);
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

    /// Whether a puzzle has the rule and the kind of the one in hand.
    fn is_alike(&self, puzzle: &Puzzle) -> bool {
        (puzzle.rule(), puzzle.kind) == (self.puzzle().rule(), self.puzzle().kind)
    }

    pub fn go_to(&mut self, index: usize) {
        self.index = index;
        self.attempt = Attempt::new(self.puzzle());
        self.has_seen_solution = false;
    }

    /// The other puzzles, from the next one round to the one before.
    fn onwards(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (self.index + 1..self.puzzles.len()).chain(0..self.index)
    }

    /// Goes to the first of `indices` that has the least rank. `None` rules a puzzle out.
    fn go_to_best<R: Ord>(
        &mut self,
        indices: impl Iterator<Item = usize>,
        rank: impl Fn(&Self, &Puzzle) -> Option<R>,
    ) {
        let ranked = indices.filter_map(|index| Some((rank(self, &self.puzzles[index])?, index)));
        let best = ranked.min_by(|(a, _), (b, _)| a.cmp(b));
        self.go_to(best.map_or(self.index, |(_, index)| index));
    }

    /// Goes to the first unsolved puzzle that has the next value, and is otherwise most like this one.
    fn cycle<T: Copy + PartialEq>(&mut self, values: &[T], of: fn(&Puzzle) -> T) {
        let place = |puzzle: &Puzzle| values.iter().position(|&value| value == of(puzzle));
        self.go_to_best(0..self.puzzles.len(), |screen, puzzle| {
            let own = screen.puzzle();
            let steps = (place(puzzle)? + values.len() - place(own)?) % values.len();
            let unlike = u8::from(puzzle.rule() != own.rule()) + u8::from(puzzle.kind != own.kind);
            (steps > 0).then(|| (unlike, steps, screen.progress.has(puzzle)))
        });
    }

    /// Goes on to the next that is unsolved, of this rule and kind for as long as there are any.
    fn go_on(&mut self) {
        self.go_to_best(self.onwards(), |screen, puzzle| {
            let is_other_rule = puzzle.rule() != screen.puzzle().rule();
            Some((
                screen.progress.has(puzzle),
                is_other_rule,
                !screen.is_alike(puzzle),
            ))
        });
    }

    fn play(&mut self, point: Point) -> Result<()> {
        self.attempt.play(point)?;
        self.hint = None;
        if let Some(question) = self.attempt.question() {
            let judge = move |control: &_| question.answer(control);
            self.judging = Some(Task::spawn(amoba::Control::default(), judge));
        } else if !self.has_seen_solution {
            self.save_solved()
                .context("Your progress will not be kept")?;
        }
        Ok(())
    }

    /// Saves it along with whatever has been solved in another window meanwhile.
    fn save_solved(&mut self) -> Result<()> {
        self.progress.add(&self.puzzles[self.index]);
        self.progress.merge(load_progress(&self.store)?);
        self.store.save(PROGRESS_FILE, self.progress.write()?)
    }

    fn obey(&mut self, key: char) -> Result<()> {
        (self.judging, self.hint) = (None, None);
        let alike_first = |screen: &Self, puzzle: &Puzzle| Some(!screen.is_alike(puzzle));
        match key {
            'u' => self.attempt.undo(),
            't' => {
                self.attempt.reopen();
                self.hint = Some(self.attempt.solution()[0]);
                self.cursor.move_to(self.attempt.solution()[0]);
            }
            's' => {
                self.has_seen_solution = true;
                self.attempt.reveal()?;
            }
            'p' => self.go_to_best(self.onwards().rev(), alike_first),
            'n' => self.go_to_best(self.onwards(), alike_first),
            'g' => self.cycle(&Grade::ALL, Puzzle::grade),
            'k' => self.cycle(&Kind::ALL, |puzzle| puzzle.kind),
            'r' => self.cycle(&RULES, Puzzle::rule),
            _ => {}
        }
        if *self.attempt.stage() == Stage::Judging {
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
            (Some(_), Stage::Solved | Stage::Revealed) => self.go_on(),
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
        if let Some(answer) = Task::collect(&mut self.judging)
            && let Err(error) = answer.and_then(|answer| self.attempt.answer(answer))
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
