//! What input does to a game, and the engine's turns.

mod view;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use amoba::{Engine, Point, Size};
use amoba_records::Format;
use anyhow::{Context, Result, ensure};
use ratatui::Frame;

use super::file_dialog::{FileDialog, Purpose};
use super::level::THINKING_TIME;
use super::new_game::NewGameDialog;
use super::{Level, Session, autosave};
use crate::record::{self, Reading};
use crate::review::ReviewScreen;
use crate::store::Store;
use crate::task::{Task, within};
use crate::ui::{Areas, Command, Cursor, Flow, Input, Message, Reply, Screen, Theme};

const HINT_TIME: Duration = Duration::from_secs(1);

const COMMANDS: [Command; 7] = [
    Command::new('u', "Undo", "take back your move and Amoba's reply"),
    Command::new('r', "Redo", "play them again"),
    Command::new('t', "Hint", "ask Master for a move"),
    Command::new('n', "New", "choose colour, level and rule, or two players"),
    Command::new('s', "Save", "write the game to a file"),
    Command::new('o', "Open", "go on with a game from a file"),
    Command::new('v', "Review", "see where the game was won and lost"),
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
}

pub struct PlayScreen {
    session: Session,
    cursor: Cursor,
    dialog: Option<Dialog>,
    message: Option<Message>,
    hint: Option<Point>,
    /// The search for Amoba's move on its turn, and for a hint on yours.
    thinking: Option<Task<Point>>,
    engine: Arc<Mutex<Engine>>,
    store: Store,
    seed: u64,
}

impl PlayScreen {
    pub fn new(session: Session, store: Store, seed: u64) -> PlayScreen {
        let mut screen = PlayScreen {
            cursor: Cursor::new(session.setup().size),
            engine: Arc::new(Mutex::new(session.setup().level.engine())),
            session,
            dialog: None,
            message: None,
            hint: None,
            thinking: None,
            store,
            seed,
        };
        screen.let_engine_think();
        screen
    }

    /// Starts `session` in place of `old`, which is set aside if it is unfinished.
    pub fn replacing(
        old: Option<&Session>,
        session: Session,
        store: Store,
        seed: u64,
    ) -> Result<PlayScreen> {
        let unfinished = old.filter(|old| old.is_unfinished());
        let kept = unfinished.map(|old| autosave::set_aside(&store, old));
        let kept = kept
            .transpose()
            .context("the unfinished game would be lost")?;
        let mut screen = PlayScreen::new(session, store, seed);
        if let Some(path) = kept {
            let news = format!("The unfinished game is kept in {}.", path.display());
            screen.say(Message::Plain(news));
        }
        screen.autosave();
        Ok(screen)
    }

    pub fn say(&mut self, message: Message) {
        self.message = Some(message);
    }

    fn replace_session(&mut self, session: Session) {
        let (store, seed) = (self.store.clone(), self.seed + 1);
        match PlayScreen::replacing(Some(&self.session), session, store, seed) {
            Ok(screen) => *self = screen,
            Err(error) => self.say(error.into()),
        }
    }

    /// Follows every change to the game.
    fn changed(&mut self) {
        (self.thinking, self.hint) = (None, None);
        self.let_engine_think();
        self.autosave();
    }

    fn autosave(&mut self) {
        let saved = autosave::save(&self.store, &self.session);
        if let Err(error) = saved.context("This game will not be kept") {
            self.say(error.into());
        }
    }

    fn let_engine_think(&mut self) {
        if self.session.is_engines_turn() {
            self.think(
                self.session.setup().level,
                self.engine.clone(),
                THINKING_TIME,
            );
        }
    }

    fn think(&mut self, level: Level, engine: Arc<Mutex<Engine>>, time: Duration) {
        let (position, seed) = (self.session.game().position().clone(), self.seed);
        self.thinking = Some(Task::spawn(within(time), move |control| {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            level.choose(&mut engine, &position, control, seed)
        }));
    }

    fn use_thought(&mut self, point: Point) -> Result<()> {
        if self.session.is_engines_turn() {
            self.session.play_engine(point)?;
            self.changed();
        } else {
            self.hint = Some(point);
            self.cursor.move_to(point);
        }
        Ok(())
    }

    fn handle_board(&mut self, input: Input, areas: &Areas) -> Result<Flow> {
        if let Some(point) = self.cursor.handle(input, areas)? {
            self.session.play_human(point)?;
            self.changed();
        }
        match input {
            Input::Command(key) => self.obey(key),
            _ => Ok(Flow::Stay),
        }
    }

    fn obey(&mut self, key: char) -> Result<Flow> {
        let setup = self.session.setup();
        match key {
            'u' => self.session.undo().map(|()| self.changed())?,
            'r' => self.session.redo().map(|()| self.changed())?,
            't' => {
                self.session.check_humans_turn()?;
                // An engine of its own, so that a weak level learns nothing from the search.
                let engine = Arc::new(Mutex::new(Level::Master.engine()));
                self.think(Level::Master, engine, HINT_TIME);
            }
            'n' => self.dialog = Some(Dialog::NewGame(NewGameDialog::new(setup))),
            's' => self.dialog = Some(Dialog::File(FileDialog::new(Purpose::Save))),
            'o' => self.dialog = Some(Dialog::File(FileDialog::new(Purpose::Open))),
            'v' => {
                let game = self.session.game();
                ensure!(game.ply() > 0, "There is nothing to review yet");
                return Ok(Flow::Open(Box::new(ReviewScreen::of_game(
                    game,
                    setup.names(),
                ))));
            }
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn handle_dialog(&mut self, mut dialog: Dialog, input: Input, areas: &Areas) {
        let stays_open = match &mut dialog {
            Dialog::NewGame(form) => match form.handle(input, areas) {
                Reply::Done(setup) => return self.replace_session(Session::new(setup)),
                reply => reply == Reply::Pending,
            },
            Dialog::File(form) => match form.handle(input) {
                Reply::Done(path) => {
                    let result = match form.purpose() {
                        Purpose::Save => self.save(&path),
                        Purpose::Open => self.open(&path),
                    };
                    result.map_err(|error| form.complain(error)).is_err()
                }
                reply => reply == Reply::Pending,
            },
        };
        self.dialog = stays_open.then_some(dialog);
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let setup = self.session.setup();
        record::save(path, self.session.game(), setup.names())?;
        // A missing rule is read as the one last played, so even the default can be lost.
        let caveat = match Format::of(path)? {
            Format::Sgf => "",
            Format::Psq => " Unlike .sgf, it does not keep the rule.",
            _ => " Unlike .sgf, it keeps neither the rule nor the board's size.",
        };
        self.say(Message::Good(format!("Saved {}.{caveat}", path.display())));
        Ok(())
    }

    fn open(&mut self, path: &Path) -> Result<()> {
        let setup = self.session.setup();
        let (record, game) = record::load(path, Reading::default(), setup.rule)?;
        self.replace_session(Session::resume(setup.for_record(&record, &game), game));
        Ok(())
    }
}

impl Screen for PlayScreen {
    fn board_size(&self) -> Size {
        self.session.setup().size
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

    fn poll(&mut self) -> bool {
        if let Some(thought) = Task::collect(&mut self.thinking)
            && let Err(error) = thought.and_then(|point| self.use_thought(point))
        {
            self.say(error.into());
        }
        self.thinking.is_some()
    }

    fn draw(&self, frame: &mut Frame, areas: &Areas, theme: Theme) {
        view::draw(self, frame, areas, theme);
    }
}
