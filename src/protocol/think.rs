//! The commands that take a search to answer, and pondering between them.

use std::iter;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::command::Request;
use super::game::Game;
use super::inbox::Inbox;
use super::info::Info;
use super::output::{cells, internal_error_line, say};
use super::progress::Progress;
use super::session::Session;
use super::swap2;
use super::task::{Task, random_seed};
use crate::database::Analysis;
use crate::opening::{Action, Opening};
use crate::strategy::{self, Choice, Judge};
use crate::{
    Control, Engine, Level, Limits, Player, Point, Position, Report, Score, Variation, Variety,
};

/// A move waits for the book to be read for one part in this many of its time.
const BOOK_PARTS: u32 = 4;

impl Session {
    pub(super) fn answer(&mut self, request: Request, received: Instant) -> Result<()> {
        let mut game = self.game()?.clone();
        set_up(&mut game, &request)?;
        let asked = received.max(self.answered);
        self.show_notices();
        let is_move = matches!(
            request,
            Request::Begin | Request::Turn(_) | Request::Board(_)
        );
        let is_opening = matches!(
            request,
            Request::Swap2(_) | Request::Swap2Step { .. } | Request::Soosorv(..)
        );
        let (reply, task) = loop {
            let task = Task::new(&self.options, &self.clock, asked, self.shelf.may_work());
            if is_move || is_opening {
                let time = task.move_time(game.position());
                (self.shelf).fetch_book(self.options.wishes.memory_limit(), time / BOOK_PARTS);
            }
            let (given, mut played) = (self.equip_engine(), game.clone());
            let reply = self.decide(&request, &mut played, &task)?;
            // A lower memory limit cuts a search short, and then it starts over within the limit.
            if self.equip_engine().bytes() >= given.bytes() || self.inbox.holds_stop() {
                self.game = Some(played);
                break (reply, task);
            }
        };
        self.answered = Instant::now();
        self.clock.charge_move(task.time_taken());
        self.may_ponder = is_move;
        reply.iter().for_each(say);
        self.shelf.file_finding();
        Ok(())
    }

    /// Searches, plays the result in `game`, and returns the lines that announce it.
    fn decide(&mut self, request: &Request, game: &mut Game, task: &Task) -> Result<Vec<String>> {
        let position = &game.position().clone();
        let moves = match *request {
            Request::Begin | Request::Turn(_) | Request::Board(_) => {
                vec![self.choose_move(position, task)?]
            }
            Request::Analyse { lines } => vec![self.analyse(position, lines, task)?],
            Request::Balance { stones, target } => self.judge(position, true, task, |judge| {
                strategy::balance(judge, position, stones, target, task.seed)
            })?,
            Request::Swap2(_) | Request::Swap2Step { .. } => {
                let opening = swap2::opening(position)?;
                let (actions, searched) = self.decide_step(&opening, true, task)?;
                let choice = swap2::Choice::new(&opening, &actions)?;
                // A colour from the book leaves the time for a move like any other.
                let white_move = || searched.map_or_else(|| self.choose_move(position, task), Ok);
                return match request {
                    Request::Swap2(_) => choice.play(game, white_move),
                    _ => choice.play_step(game),
                };
            }
            Request::Soosorv(step, ref cells) => {
                let opening = step.opening(position, cells)?;
                let (actions, _) = self.decide_step(&opening, false, task)?;
                return Ok(step.reply(&opening, &actions));
            }
        };
        match *moves {
            [point] => game.play_own(point)?,
            _ => moves.iter().try_for_each(|&point| game.play(point))?,
        }
        Ok(vec![cells(&moves)])
    }

    fn choose_move(&mut self, position: &Position, task: &Task) -> Result<Point> {
        if let Some(point) = self.proven_move(position, task) {
            return Ok(point);
        }
        let options = &self.options;
        let variety = if !task.is_timed_play() && options.seed.is_none() {
            Variety::Off
        } else if options.human_opponent || options.yixin {
            Variety::Opening
        } else {
            Variety::FirstMove
        };
        let player = Player {
            level: options.level,
            variety,
            seed: task.seed,
            repeatable: options.seed.is_some(),
        };
        let mut progress = self.progress(position);
        let page = self.shelf.page(position, task, self.engine.threads());
        // A lower level believes things that are not so.
        let (is_sound, file) = (player.level == Level::FULL, self.shelf.filer(position));
        let choice = self.run(task, |engine| {
            let show = |report: &Report, analysis: &Analysis| {
                if is_sound {
                    file(analysis);
                }
                progress.show(report);
            };
            player.choose_with(page, engine, position, &task.limits, &task.control, show)
        });
        Ok(match choice? {
            Choice::Book(point, verdict) => {
                say(format_args!(
                    "MESSAGE book move {} {verdict}",
                    progress.name(point)
                ));
                self.shelf.note_finding(position, None);
                point
            }
            Choice::Search(point, analysis) => {
                if is_sound {
                    self.shelf.note_finding(position, Some(analysis));
                }
                point
            }
        })
    }

    /// The move of a proof that is the book, announced as a search would announce its win.
    fn proven_move(&mut self, position: &Position, task: &Task) -> Option<Point> {
        let proof = (self.shelf.book.proof()).filter(|_| self.options.level == Level::FULL)?;
        let time = task.move_time(position) / 2;
        let (point, plies) =
            proof.follow(position, &mut self.trail, &|| task.control.elapsed() < time)?;
        let is_slower = self.engine.promised(position).is_some_and(|it| it < plies);
        if is_slower || task.limits.barred.contains(&point) {
            return None;
        }
        let mut progress = self.progress(position);
        say(format_args!("MESSAGE proof move {}", progress.name(point)));
        let lines = vec![Variation::new(Score::Win(plies), vec![point])];
        progress.show(&Report::unsearched(lines, task.control.elapsed()));
        Some(point)
    }

    fn analyse(&mut self, position: &Position, lines: usize, task: &Task) -> Result<Point> {
        let mut progress = self.progress(position);
        let limits = Limits {
            lines: lines.min(position.size().area()),
            ..task.limits.clone()
        };
        let (threads, file) = (self.engine.threads(), self.shelf.filer(position));
        let analysis = |report| Analysis {
            report,
            threads,
            is_whole: limits.barred.is_empty(),
            known_losses: Vec::new(),
        };
        let report = self.run(task, |engine| {
            engine.search(position, &limits, &task.control, |report| {
                file(&analysis(report.clone()));
                progress.show(report);
            })
        })?;
        let best = report.best_move();
        self.shelf.note_finding(position, Some(analysis(report)));
        Ok(best)
    }

    /// An opening rule's step, and the best move that was shown on the way.
    fn decide_step(
        &mut self,
        opening: &Opening,
        is_shown: bool,
        task: &Task,
    ) -> Result<(Vec<Action>, Option<Point>)> {
        let seed = self.options.seed.unwrap_or_else(random_seed);
        self.judge(opening.position(), is_shown, task, |judge| {
            Ok((
                strategy::decide_step(judge, opening, seed)?,
                judge.best_shown(),
            ))
        })
    }

    fn judge<T: Send>(
        &mut self,
        position: &Position,
        is_shown: bool,
        task: &Task,
        work: impl FnOnce(&mut Judge) -> Result<T> + Send,
    ) -> Result<T> {
        let mut progress = is_shown.then(|| self.progress(position));
        let book = (self.shelf.opening_book()).filter(|_| self.options.level == Level::FULL);
        self.run(task, |engine| {
            let show = &mut |report: &Report| progress.iter_mut().for_each(|it| it.show(report));
            let judge = Judge::new(engine, position, &task.limits, &task.control, show);
            work(&mut judge.with_book(book.as_deref()))
        })
    }

    /// Does `work` while passing on to it what the manager says meanwhile.
    fn run<T: Send>(
        &mut self,
        task: &Task,
        work: impl FnOnce(&mut Engine) -> Result<T> + Send,
    ) -> Result<T> {
        let wishes = &mut self.options.wishes;
        let given = wishes.fit(self.default_threads);
        let mut edited = 0;
        let watch = |inbox: &mut Inbox| {
            task.heed(inbox, &mut self.clock);
            if let Some(game) = self.game.as_ref().filter(|_| self.shelf.is_open()) {
                for (operation, moves) in inbox.overdue_operations().skip(edited) {
                    self.shelf.edit_ahead(operation, moves, game.position());
                    edited += 1;
                }
            }
            if let Some(limit) = iter::from_fn(|| inbox.take_info(Info::max_memory)).last() {
                wishes.max_memory = limit;
                if wishes.fit(self.default_threads).bytes() < given.bytes() {
                    task.control.stop();
                }
            }
        };
        let result = self.inbox.during(|| work(&mut self.engine), watch);
        self.own_up();
        result
    }

    /// Play goes on after a panic in the search, but never in silence.
    fn own_up(&mut self) {
        if let Some(cause) = self.engine.take_internal_error() {
            say(internal_error_line(&cause));
        }
    }

    fn progress(&self, position: &Position) -> Progress {
        Progress::new(
            self.options.detail,
            self.options.yixin.then_some(position.size()),
        )
    }

    /// Searches the opponent's move, to fill the table, until any command comes.
    pub(super) fn ponder_while_idle(&mut self) {
        let wanted = self.may_ponder && self.options.pondering && self.options.level == Level::FULL;
        let Some(game) = self.game.as_ref().filter(|game| wanted && game.is_open()) else {
            return;
        };
        if !self.inbox.is_idle() {
            return;
        }
        let (engine, control) = (&mut self.engine, Control::default());
        let pondered = self.inbox.during(
            || engine.search(game.position(), &Limits::default(), &control, |_| {}),
            |inbox| {
                if !inbox.is_idle() || inbox.is_deaf() {
                    control.stop();
                }
            },
        );
        self.own_up();
        self.may_ponder = pondered.is_ok() && !self.inbox.is_idle();
    }
}

/// Brings `game` to the position that `request` is about.
fn set_up(game: &mut Game, request: &Request) -> Result<()> {
    match *request {
        Request::Begin => ensure!(game.stone_count() == 0, "BEGIN needs an empty board"),
        Request::Turn(point) => game.play_opponent(point)?,
        Request::Board(ref stones) => game.set_board(stones)?,
        Request::Analyse { .. } | Request::Balance { .. } => {
            game.set_own_color(game.position().to_move());
        }
        Request::Swap2(ref moves) => {
            game.clear();
            moves.iter().try_for_each(|&point| game.play(point))?;
        }
        Request::Swap2Step { stones: 0 } | Request::Soosorv(..) => game.clear(),
        Request::Swap2Step { stones } => {
            ensure!(
                game.stone_count() == stones,
                "this step needs {stones} stones on the board"
            );
        }
    }
    ensure!(!game.position().is_full(), "the board is full");
    Ok(())
}
