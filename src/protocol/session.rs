//! Answers commands in order. A command that fails leaves the game as it was.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::clock::GameClock;
use super::command::Command;
use super::database::Shelf;
use super::database::request::Request;
use super::game::Game;
use super::inbox::Inbox;
use super::info::Info;
use super::options::Options;
use super::output::{self, cells, complain, say};
use super::settings::program_folder;
use super::{COMMAND_HELP, Settings, signals, system};
use crate::memory::{MAX_HASH_KIB_LOG2, MAX_THREADS, Resources, Wishes};
use crate::proof::Trail;
use crate::{Engine, Point, Size, suggested_threads};

const MAX_NOTICES: usize = 8;
const NO_GAME: &str = "there is no game: send START first";
const DEFAULT_DATABASE: &str = "amoba.db";
/// The node limit that Yixin-Board sends along with a clock, for want of none.
const YIXIN_NO_NODE_LIMIT: u64 = 1_000_000_000;

pub(super) struct Session {
    pub(super) inbox: Inbox,
    pub(super) engine: Engine,
    pub(super) options: Options,
    pub(super) clock: GameClock,
    pub(super) game: Option<Game>,
    pub(super) shelf: Shelf,
    pub(super) trail: Trail,
    /// When the last search was answered: a request that queued behind it is timed from then.
    pub(super) answered: Instant,
    /// We have moved, and have not yet been stopped or run out of things to ponder.
    pub(super) may_ponder: bool,
    pub(super) default_threads: usize,
    /// From the flags and the settings file. An `INFO` value of 0 goes back to these.
    launch_wishes: Wishes,
    /// Messages that wait for a command whose reply they may precede.
    notices: Vec<String>,
}

impl Session {
    pub(super) fn new(settings: &Settings, engine: Engine, notices: Vec<String>) -> Self {
        let wishes = Wishes {
            threads: settings.threads,
            hash_bytes: settings.hash_bytes,
            max_memory: None,
            system_memory: system::cgroup_memory_limit(),
            file_bytes: 0,
        };
        let database = program_folder().unwrap_or_default().join(DEFAULT_DATABASE);
        Self {
            inbox: Inbox::from_stdin(),
            engine,
            options: Options {
                wishes,
                level: settings.level.unwrap_or_default(),
                pondering: settings.pondering.unwrap_or_default(),
                ..Options::default()
            },
            clock: GameClock::default(),
            game: None,
            shelf: Shelf::new(database, settings.book.clone()),
            trail: Trail::default(),
            answered: Instant::now(),
            may_ponder: false,
            default_threads: suggested_threads(),
            launch_wishes: wishes,
            notices,
        }
    }

    pub(super) fn serve(mut self, launched: Instant) -> ! {
        let mut start_up = launched.elapsed();
        while let Some((command, received)) = self.inbox.next() {
            let began = Instant::now();
            let starts = matches!(command, Command::Start(..) | Command::Restart);
            if let Err(cause) = self.execute(command, received) {
                say(format_args!("ERROR {cause:#}"));
            }
            if starts {
                self.clock
                    .charge(began.elapsed() + std::mem::take(&mut start_up));
            }
            if self.shelf.is_open() && !output::ends_in_order() {
                output::end_in_order(self.inbox.ender());
                if self.inbox.has_thread() {
                    signals::on_request_to_end(output::leave);
                }
            }
            self.shelf.save_by_hand();
            self.ponder_while_idle();
        }
        self.end()
    }

    fn end(&mut self) -> ! {
        if let Err(cause) = self.shelf.close() {
            complain(&cause);
            std::process::exit(1)
        }
        output::exit()
    }

    fn execute(&mut self, command: Command, received: Instant) -> Result<()> {
        match command {
            // Yixin-Board gives the width first, but in a cell the row.
            Command::Start(width, height) if self.options.yixin => {
                self.start(Size::new(height, width)?);
            }
            Command::Start(width, height) => self.start(Size::new(width, height)?),
            Command::Restart => self.start(self.game()?.position().size()),
            Command::Takeback(point) => {
                self.edit(|game| game.take_back(point))?;
                say("OK");
            }
            Command::Play(point) => {
                self.edit(|game| game.play_own(point))?;
                say(cells(&[point]));
            }
            Command::SetBoard(stones) => self.edit(|game| game.set_board(&stones))?,
            Command::Think(request) => self.answer(request, received)?,
            Command::Stop => self.may_ponder = false,
            Command::Info(info) => self.set(info),
            Command::About => say(concat!(
                r#"name="amoba", version=""#,
                env!("CARGO_PKG_VERSION"),
                r#"", author="the Amoba project""#
            )),
            Command::Help => COMMAND_HELP
                .lines()
                .for_each(|line| say(format!("MESSAGE {line}"))),
            Command::End => self.end(),
            Command::ShowInfo => {
                self.options.yixin = true;
                self.set(Info::Rule(self.options.rule));
                self.set(Info::MaxNodes(self.options.max_nodes));
                say(format_args!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}"));
                say(format_args!(
                    "MESSAGE INFO MAX_HASH_SIZE {MAX_HASH_KIB_LOG2}"
                ));
            }
            Command::ShowForbid => {
                let fouls = self.game()?.position().fouls();
                let digits = |foul: &Point| format!("{:02}{:02}", foul.x, foul.y);
                say(format_args!(
                    "FORBID {}.",
                    fouls.iter().map(digits).collect::<String>()
                ));
            }
            Command::ShowHashUsage => {
                let Resources {
                    threads,
                    hash_bytes,
                } = self.options.wishes.fit(self.default_threads);
                say(format_args!(
                    "MESSAGE hash {} KB, threads {threads}",
                    hash_bytes >> 10
                ));
            }
            Command::ClearHash => self.engine.clear(),
            Command::Block(points) => self.options.blocked.extend(points),
            Command::Unblock(points) => self.options.blocked.retain(|at| !points.contains(at)),
            Command::UnblockAll => self.options.blocked.clear(),
            Command::Database(request) => {
                if matches!(request, Request::File(..)) {
                    self.make_room();
                }
                let game = self.game.as_ref().map(Game::position).context(NO_GAME);
                let memory_limit = self.options.wishes.memory_limit();
                (self.shelf.answer(request, game, memory_limit))
                    .unwrap_or_else(|cause| complain(&cause));
            }
            Command::Notice(notice) => {
                if self.notices.len() < MAX_NOTICES {
                    self.notices.push(notice);
                }
            }
            Command::Reply(line) => say(line),
        }
        Ok(())
    }

    fn start(&mut self, size: Size) {
        self.game = Some(Game::new(self.options.rule, size));
        self.clock.new_game();
        self.shelf.book.read_small_proof();
        // Yixin-Board starts over before every position, and an analyst wants the table kept.
        if !self.options.yixin {
            self.engine.clear();
        }
        self.show_notices();
        say("OK");
    }

    fn set(&mut self, info: Info) {
        let (options, launch) = (&mut self.options, self.launch_wishes);
        match info {
            Info::Time(time) => self.clock.set(time, Duration::ZERO),
            Info::MaxMemory(bytes) => options.wishes.max_memory = bytes,
            Info::HashBytes(bytes) => options.wishes.hash_bytes = bytes.or(launch.hash_bytes),
            Info::Threads(threads) => options.wishes.threads = threads.or(launch.threads),
            Info::MaxDepth(depth) => options.max_depth = depth,
            Info::MaxNodes(nodes) => {
                let means_none = options.yixin && nodes >= Some(YIXIN_NO_NODE_LIMIT);
                options.max_nodes = nodes.filter(|_| !means_none);
            }
            Info::HumanOpponent(human) => options.human_opponent = human,
            Info::Pondering(pondering) => options.pondering = pondering,
            Info::Strength(level) => options.level = level,
            Info::Seed(seed) => options.seed = Some(seed),
            Info::Detail(detail) => options.detail = detail,
            Info::UseDatabase(is_used) => {
                if is_used && !self.shelf.is_open() {
                    self.make_room();
                }
                (self.shelf.set_used(is_used)).unwrap_or_else(|cause| complain(&cause));
            }
            Info::ReadOnlyDatabase(is_read_only) => self.shelf.is_read_only = is_read_only,
            Info::Rule(rule) => {
                options.rule = if options.yixin {
                    rule.as_yixin_board_means()
                } else {
                    rule
                };
                if let Some(game) = &mut self.game {
                    game.set_rule(options.rule);
                }
            }
        }
        // A lower limit has to free the table now, not at the next move.
        if matches!(info, Info::MaxMemory(_)) {
            self.equip_engine();
        }
    }

    pub(super) fn game(&self) -> Result<&Game> {
        self.game.as_ref().context(NO_GAME)
    }

    fn edit(&mut self, change: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
        let mut game = self.game()?.clone();
        change(&mut game)?;
        self.game = Some(game);
        Ok(())
    }

    /// Left until a search needs it, as the limits come in any order and a new size empties the table.
    pub(super) fn equip_engine(&mut self) -> Resources {
        self.options.wishes.file_bytes = self.shelf.bytes();
        let resources = self.options.wishes.fit(self.default_threads);
        self.engine.set_hash_bytes(resources.hash_bytes);
        self.engine.set_threads(resources.threads);
        resources
    }

    /// The hash table may fill a memory limit, and work on a file needs some of that.
    fn make_room(&mut self) {
        if self.options.wishes.memory_limit().is_some() {
            self.engine.free_table();
        }
    }

    pub(super) fn show_notices(&mut self) {
        for notice in self.notices.drain(..) {
            say(format_args!(
                "MESSAGE {}",
                notice.replace(char::is_control, " ")
            ));
        }
    }
}
