//! What input does to a game, and the engine's turns.

mod view;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use amoba::opening::Action;
use amoba::{Point, Size};
use amoba_study::review::Review;
use amoba_study::table::{Engines, ShippedBook, ShippedProof, THREATS_BELOW, Table, Thought};
use amoba_study::{Effort, puzzles};
use anyhow::{Context, Result, ensure};
use ratatui::Frame;

use super::new_game::NewGameDialog;
use super::opening;
use crate::autosave::{self, Autosave};
use crate::puzzles::PuzzleScreen;
use crate::record::{self, Reading, Source};
use crate::review::ReviewScreen;
use crate::store::Store;
use crate::task::{Task, full_engine};
use crate::ui::{
    Areas, Command, CommentPage, Cursor, FileDialog, Flow, Input, Message, Purpose, Reply, Screen,
    Theme, USUAL_GAME_FILE,
};

const TOO_LARGE: &str = "Save before you leave: of so large a record, only this line is kept.";

const COMMANDS: [Command; 15] = [
    Command::new('u', "Undo", "take back your move and Amoba's reply"),
    Command::new('r', "Redo", "play them again"),
    Command::new(
        't',
        "Hint",
        "Master's idea; again for its stones, then its move",
    ),
    Command::new('n', "New", "choose colour, level and rules, or two players"),
    Command::new('s', "Save", "write the game to a file"),
    Command::new('o', "Open", "go on with a game from a file"),
    Command::new('v', "Review", "see where the game was won and lost"),
    Command::new(
        'p',
        "Puzzles",
        "train wins and defences under this game's rule",
    ),
    Command::new(
        ',',
        "Back",
        "one move; also Page Up, and Home for the start",
    )
    .off_bar(),
    Command::new('.', "Forward", "one move; also Page Down, and End").off_bar(),
    Command::new(
        '/',
        "Variation",
        "the next one at the latest fork, marked +",
    )
    .off_bar(),
    Command::new('!', "Threats", "point out Amoba's, at the lowest levels").off_bar(),
    Command::new('w', "Comment", "read the whole of it").off_bar(),
    Command::new('x', "Hand over", "let Amoba play the side to move").off_bar(),
    Command::new('g', "Resign", "give the game up; Undo takes that back").off_bar(),
];

const HELP: &str = "\
Take turns placing stones. Five in a row wins: across, down or
diagonally. To move, click a point, or reach it with the arrow
keys or by typing its name (h8), and then press Enter.
[ ] is the cursor, ( ) the last move, * * the winning line,
? a hint, and × or ! a point forbidden to Black in renju.
If you leave, the game will be here when you come back.";

enum Dialog {
    NewGame(NewGameDialog),
    File(FileDialog),
    Comment(CommentPage),
}

pub struct PlayScreen {
    table: Table,
    source: Option<Source>,
    cursor: Cursor,
    dialog: Option<Dialog>,
    message: Option<Message>,
    shows_threats: bool,
    /// The search for Amoba's move on its turn, and for a hint on yours.
    thinking: Option<Task<Thought>>,
    engines: Arc<Mutex<Engines>>,
    store: Store,
    autosave: Autosave,
}

impl PlayScreen {
    pub fn new(table: Table, store: Store) -> PlayScreen {
        let mut screen = PlayScreen {
            cursor: Cursor::new(table.setup().size),
            engines: Arc::new(Mutex::new(Engines::new(amoba::suggested_threads()))),
            table,
            source: None,
            dialog: None,
            message: None,
            shows_threats: false,
            thinking: None,
            autosave: Autosave::new(store.clone()),
            store,
        };
        screen.think_at_the_end();
        screen
    }

    /// Starts `table` in place of `old`, which is set aside if it is unfinished.
    pub fn replacing(
        old: Option<&Table>,
        table: Table,
        source: Option<Source>,
        store: Store,
    ) -> Result<PlayScreen> {
        let unfinished = old.filter(|old| old.is_unfinished());
        let kept = unfinished.map(|old| autosave::set_aside(&store, old));
        let kept = kept
            .transpose()
            .context("the unfinished game would be lost")?;
        let mut screen = PlayScreen::new(table, store);
        let kept = kept.map(|path| format!("The unfinished game is kept in {}.", path.display()));
        let notice = source.as_ref().and_then(Source::notice);
        let news: Vec<_> = notice.into_iter().chain(kept).collect();
        screen.message = (!news.is_empty()).then(|| Message::Plain(news.join(" ")));
        screen.source = source;
        screen.autosave();
        Ok(screen)
    }

    pub fn say(&mut self, message: Message) {
        self.message = Some(message);
    }

    fn replace_table(&mut self, mut table: Table, source: Option<Source>) {
        // This deals with a game that another window has left in the file.
        self.autosave();
        table.seed = self.table.seed + 1;
        match PlayScreen::replacing(Some(&self.table), table, source, self.store.clone()) {
            Ok(screen) => {
                *self = PlayScreen {
                    shows_threats: self.shows_threats,
                    ..screen
                }
            }
            Err(error) => self.say(error.into()),
        }
    }

    /// Follows every change to the game.
    fn changed(&mut self) {
        self.thinking = None;
        if self.table.is_engines_turn() {
            self.think();
        }
        self.autosave();
    }

    /// Follows a step through the record.
    fn stepped(&mut self) {
        self.thinking = None;
        self.think_at_the_end();
        self.autosave();
    }

    fn go_to(&mut self, ply: usize) {
        let before = self.table.game().ply();
        self.table.go_to(ply);
        if self.table.game().ply() != before {
            self.stepped();
        }
    }

    fn think_at_the_end(&mut self) {
        if self.table.goes_on_unasked() {
            self.think();
        }
    }

    fn is_paused(&self) -> bool {
        self.table.is_engines_turn() && self.thinking.is_none()
    }

    fn autosave(&mut self) {
        let saved = self.autosave.save(&self.table);
        if let Err(error) = saved.context("This game will not be kept") {
            self.say(error.into());
        } else if self.message.is_none() && self.table.outgrows_autosave() {
            self.say(Message::Bad(TOO_LARGE.into()));
        }
    }

    fn think(&mut self) {
        let (table, engines) = (self.table.clone(), self.engines.clone());
        self.thinking = Some(Task::spawn(table.control(), move |control| {
            let mut engines = engines.lock().unwrap_or_else(PoisonError::into_inner);
            table.think(&mut engines, file_for(&table), control)
        }));
    }

    fn use_thought(&mut self, thought: Thought) -> Result<()> {
        if let Some(error) = thought.internal_error {
            self.say(error.into());
        }
        if self.table.is_engines_turn() {
            self.table
                .play_engine(&thought.actions, thought.proven_plies)?;
            self.changed();
        } else {
            self.table.take_hint(thought.actions.first().copied());
            self.follow_hint();
        }
        Ok(())
    }

    fn follow_hint(&mut self) {
        if let Some(point) = self.table.hinted_point() {
            self.cursor.move_to(point);
        }
    }

    /// The action that an input completes.
    fn action(&mut self, input: Input, areas: &Areas) -> Result<Option<Action>> {
        let takes_number = !self.table.choices().is_empty() && input == Input::Enter;
        match takes_number {
            true => opening::choice(&self.table, &self.cursor.take_typed()).map(Some),
            false => Ok(self.cursor.handle(input, areas)?.map(Action::Stone)),
        }
    }

    fn handle_board(&mut self, input: Input, areas: &Areas) -> Result<Flow> {
        if let Some(action) = self.action(input, areas)? {
            ensure!(!self.is_paused(), "It is Amoba's turn here");
            self.table.play(action)?;
            self.changed();
        }
        let ply = self.table.game().ply();
        match input {
            Input::Command(',') | Input::PageUp => self.go_to(ply.saturating_sub(1)),
            Input::Command('.') | Input::PageDown => self.go_to(ply + 1),
            Input::Home => self.go_to(0),
            Input::End => self.go_to(usize::MAX),
            Input::Command(key) => return self.obey(key, areas),
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn obey(&mut self, key: char, areas: &Areas) -> Result<Flow> {
        let setup = self.table.first_setup();
        match key {
            'u' => self.table.undo().map(|()| self.changed())?,
            'r' => self.table.redo().map(|()| self.changed())?,
            't' => {
                self.table.ask_for_hint()?;
                if self.table.wants_hint() {
                    self.think();
                }
                self.follow_hint();
            }
            '!' => {
                ensure!(
                    self.table.may_show_threats(),
                    "Threats are pointed out only against the levels below {}",
                    THREATS_BELOW.name()
                );
                self.shows_threats = !self.shows_threats;
                let news = ["no longer", "now"][usize::from(self.shows_threats)];
                self.say(Message::Plain(format!(
                    "Amoba's threats are {news} pointed out."
                )));
            }
            'n' => self.dialog = Some(Dialog::NewGame(NewGameDialog::new(setup))),
            's' => {
                self.dialog = Some(Dialog::File(FileDialog::new(Purpose::Save(
                    USUAL_GAME_FILE,
                ))))
            }
            'o' => self.dialog = Some(Dialog::File(FileDialog::new(Purpose::Open))),
            'v' => {
                let review = Review::new(&self.table.with_result()?, None);
                let review = review.context("There is nothing to review yet")?;
                let screen = ReviewScreen::new(
                    review,
                    full_engine(),
                    Effort::REVIEW_TIME,
                    self.source.clone(),
                );
                return Ok(Flow::Open(Box::new(screen)));
            }
            'p' => {
                let screen =
                    PuzzleScreen::new(puzzles::file::shipped()?, setup.rule, self.store.clone())?;
                return Ok(Flow::Open(Box::new(screen)));
            }
            '/' => {
                let result = self.table.next_variation();
                self.stepped();
                result?;
            }
            'w' => {
                let page = CommentPage::new(self.table.game(), areas);
                self.dialog = Some(Dialog::Comment(page.context("There is no comment here")?));
            }
            'g' => self.table.resign().map(|()| self.changed())?,
            'x' => self.table.hand_over().map(|()| self.changed())?,
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn handle_dialog(&mut self, mut dialog: Dialog, input: Input, areas: &Areas) {
        let stays_open = match &mut dialog {
            Dialog::NewGame(form) => match form.handle(input, areas) {
                Reply::Done(setup) => match Table::new(setup) {
                    Ok(table) => return self.replace_table(table, None),
                    // The dialog says why.
                    Err(_) => true,
                },
                reply => reply == Reply::Pending,
            },
            Dialog::File(form) => match form.handle(input) {
                Reply::Done(path) => {
                    let stays_open = match form.purpose {
                        Purpose::Save(_) => self.save(form),
                        Purpose::Open => self.open(&path).map(|()| false),
                    };
                    stays_open
                        .map_err(|error| form.complain(error))
                        .unwrap_or(true)
                }
                reply => reply == Reply::Pending,
            },
            Dialog::Comment(page) => page.handle(input, areas),
        };
        self.dialog = stays_open.then_some(dialog);
    }

    /// Tells whether the dialog has a warning to show first.
    fn save(&mut self, form: &mut FileDialog) -> Result<bool> {
        let Some(news) = form.save(self.table.with_result()?.record(), &mut self.source)? else {
            return Ok(true);
        };
        self.say(news);
        if form.is_lossless() {
            self.table.mark_saved();
            self.autosave();
        }
        Ok(false)
    }

    fn open(&mut self, path: &Path) -> Result<()> {
        let setup = self.table.setup();
        let (game, source) = record::load(path, Reading::default(), setup.rule)?;
        self.replace_table(Table::resume(setup.for_game(&game), game), Some(source));
        Ok(())
    }
}

/// They are built in, so that an install is one file.
fn file_for(table: &Table) -> &'static [u8] {
    use ShippedProof::{Freestyle15, Standard15};
    match (table.wanted_proof(), table.wanted_book()) {
        (Some(Freestyle15), _) => include_bytes!("../../../../books/freestyle15.proof"),
        (Some(Standard15), _) => include_bytes!("../../../../books/standard15.proof"),
        (_, Some(ShippedBook::Swap2)) => include_bytes!("../../../../books/swap2-standard15.db"),
        (_, Some(ShippedBook::Renju)) => include_bytes!("../../../../books/renju15.db"),
        (None, None) => &[],
    }
}

impl Screen for PlayScreen {
    fn board_size(&self) -> Size {
        self.table.setup().size
    }

    fn commands(&self) -> &'static [Command] {
        &COMMANDS
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    fn handle(&mut self, input: Input, areas: &Areas) -> Flow {
        if !matches!(input, Input::Hover(_)) {
            self.message = None;
        }
        if let Some(dialog) = self.dialog.take() {
            self.handle_dialog(dialog, input, areas);
            return Flow::Stay;
        }
        self.handle_board(input, areas).unwrap_or_else(|error| {
            self.say(error.into());
            Flow::Stay
        })
    }

    /// More than one move is a game to open, once the user confirms.
    fn paste(&mut self, text: &str) -> bool {
        if self.dialog.is_none() && text.trim().parse::<Point>().is_err() {
            self.dialog = Some(Dialog::File(FileDialog::new(Purpose::Open)));
        }
        if let Some(Dialog::File(form)) = &mut self.dialog {
            form.paste(text);
        }
        self.dialog.is_some()
    }

    fn poll(&mut self) -> bool {
        if let Some(thought) = Task::collect(&mut self.thinking)
            && let Err(error) = thought.and_then(|thought| self.use_thought(thought))
        {
            self.say(error.into());
        }
        self.thinking.is_some()
    }

    fn draw(&self, frame: &mut Frame, areas: &Areas, theme: Theme) {
        view::draw(self, frame, areas, theme);
    }
}

#[cfg(test)]
mod tests {
    use amoba::internal::Database;
    use amoba::opening::OpeningRule;
    use amoba_study::table::Setup;

    use super::*;

    #[test]
    fn an_opening_gets_the_book_of_its_game() {
        for opening in [OpeningRule::Swap2, OpeningRule::Rif] {
            let rule = opening.usual_game();
            let setup = Setup {
                rule,
                opening: Some(opening),
                ..Setup::default()
            };
            let table = Table::new(setup).unwrap();
            let book = Database::from_bytes("book".as_ref(), file_for(&table), u64::MAX).unwrap();
            let boards = amoba_openings::book::boards(&book);
            assert_eq!(boards, [table.game().position().clone()]);
        }
    }
}
