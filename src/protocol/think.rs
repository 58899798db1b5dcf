//! The commands that take a search to answer, and pondering between them.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::command::{Command, Request};
use super::game::Game;
use super::output::{cells, say};
use super::progress::Progress;
use super::session::Session;
use crate::strategy::{self, Judge, Swap2, Variety};
use crate::{Clock, Color, Control, Engine, Level, Limits, Point, Position, Report};

/// The move time when the manager has set no limit of any kind.
const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// What a search without limit still gets when input ends, so a script's move is a sound one.
const LAST_CALL: Duration = Duration::from_millis(100);
/// The node limit that Yixin-Board sends along with a clock, for want of none.
const YIXIN_NO_NODE_LIMIT: u64 = 1_000_000_000;

/// One request's search: its limits, and the control that already counts its time.
struct Task {
    limits: Limits,
    control: Control,
    began: Instant,
    /// How long the request had waited when its control was made.
    late: Duration,
    seed: u64,
}

impl Task {
    fn is_counted(&self) -> bool {
        self.limits.depth.is_some() || self.limits.nodes.is_some_and(|n| n < YIXIN_NO_NODE_LIMIT)
    }

    fn clock(&self, asked: Option<Clock>) -> Clock {
        let turn = (!self.is_counted()).then_some(DEFAULT_TURN);
        asked.unwrap_or(Clock {
            turn,
            ..Clock::default()
        })
    }
}

fn is_timed(clock: Clock) -> bool {
    clock.turn.is_some() || clock.left.is_some()
}

impl Session {
    pub(super) fn answer(&mut self, request: Request, received: Instant) -> Result<()> {
        let mut game = self.game()?.clone();
        set_up(&mut game, &request)?;
        let task = self.task(received);
        self.show_notices();
        self.equip_engine();
        let reply = self.decide(&request, &mut game, &task)?;
        self.game = Some(game);
        self.answered = Instant::now();
        self.clock.charge_move(task.late + task.began.elapsed());
        self.may_ponder = matches!(
            request,
            Request::Begin | Request::Turn(_) | Request::Board(_)
        );
        reply.iter().for_each(say);
        Ok(())
    }

    fn task(&self, received: Instant) -> Task {
        let mut task = Task {
            limits: Limits {
                depth: self.options.max_depth,
                nodes: self.options.max_nodes,
                barred: self.options.blocked.iter().copied().collect(),
                ..Limits::default()
            },
            control: Control::default(),
            began: Instant::now(),
            late: received.max(self.answered).elapsed(),
            seed: self.options.seed.unwrap_or_default(),
        };
        // A search limited by depth or nodes has to be repeatable.
        if self.options.seed.is_none() && !task.is_counted() {
            task.seed = RandomState::new().hash_one(task.began);
        }
        task.control
            .set_clock(task.clock(self.clock.for_search(task.late)));
        task
    }

    /// Searches, plays the result in `game`, and returns the lines that announce it.
    fn decide(&mut self, request: &Request, game: &mut Game, task: &Task) -> Result<Vec<String>> {
        let position = &game.position().clone();
        let moves = match *request {
            Request::Begin | Request::Turn(_) | Request::Board(_) => {
                vec![self.choose_move(position, task)?]
            }
            Request::Analyse { lines } => vec![self.analyse(position, lines, task)?],
            Request::Balance { stones, target } => self.judge(task, |judge| {
                strategy::balance(judge, position, stones, target, task.seed)
            })?,
            Request::Swap2(_) | Request::Swap2Step { .. } => {
                let seed = self
                    .options
                    .seed
                    .unwrap_or_else(|| RandomState::new().hash_one(0));
                let choice = self.judge(task, |judge| strategy::swap2(judge, position, seed))?;
                return match request {
                    Request::Swap2(_) => play_swap2(game, choice),
                    _ => play_swap2_step(game, choice),
                };
            }
        };
        match *moves {
            [point] => game.play_own(point)?,
            _ => moves.iter().try_for_each(|&point| game.play(point))?,
        }
        Ok(vec![cells(&moves)])
    }

    fn choose_move(&mut self, position: &Position, task: &Task) -> Result<Point> {
        let options = &self.options;
        let (level, progress) = (options.level, self.progress(position));
        let is_timed_play = is_timed(task.control.clock()) && !task.is_counted();
        let variety = (is_timed_play || options.seed.is_some()).then_some(Variety {
            seed: task.seed,
            repeatable: options.seed.is_some(),
            against_human: options.human_opponent || options.yixin,
        });
        let report = self.run(task, |engine| {
            let (limits, control) = (&task.limits, &task.control);
            let show = &mut |report: &Report| progress.show(report);
            match variety {
                _ if level != Level::FULL => level
                    .search(engine, position, limits, control, task.seed)
                    .inspect(show),
                Some(variety) => variety.search(engine, position, limits, control, show),
                None => engine.search(position, limits, control, show),
            }
        })?;
        Ok(report.best_move())
    }

    fn analyse(&mut self, position: &Position, lines: usize, task: &Task) -> Result<Point> {
        let progress = self.progress(position);
        let limits = Limits {
            lines: lines.min(position.size().area()),
            ..task.limits.clone()
        };
        let report = self.run(task, |engine| {
            engine.search(position, &limits, &task.control, &mut |report| {
                progress.show(report)
            })
        })?;
        Ok(report.best_move())
    }

    fn judge<T: Send>(
        &mut self,
        task: &Task,
        work: impl FnOnce(&mut Judge) -> Result<T> + Send,
    ) -> Result<T> {
        self.run(task, |engine| {
            work(&mut Judge::new(engine, &task.limits, &task.control))
        })
    }

    /// Does `work` while passing on to it what the manager says meanwhile.
    fn run<T: Send>(
        &mut self,
        task: &Task,
        work: impl FnOnce(&mut Engine) -> Result<T> + Send,
    ) -> Result<T> {
        let Self {
            inbox,
            engine,
            clock,
            ..
        } = self;
        inbox.during(
            || work(engine),
            |inbox| {
                while let Some(time) = inbox.take_time() {
                    clock.set(time, task.late + task.began.elapsed());
                    task.control
                        .set_clock(task.clock(clock.for_search(task.late)));
                }
                if inbox.holds(&Command::Stop) {
                    task.control.stop();
                }
                let is_limited =
                    task.is_counted() || clock.for_search(task.late).is_some_and(is_timed);
                if inbox.is_deaf() && !is_limited {
                    task.control.set_clock(Clock {
                        turn: Some(LAST_CALL),
                        ..Clock::default()
                    });
                }
            },
        )
    }

    fn progress(&self, position: &Position) -> Progress {
        let yixin_size = self.options.yixin.then_some(position.size());
        Progress {
            detail: self.options.detail,
            yixin_size,
        }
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
            || engine.search(game.position(), &Limits::default(), &control, &mut |_| {}),
            |inbox| {
                if !inbox.is_idle() {
                    control.stop();
                }
            },
        );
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
        Request::Swap2Step { stones: 0 } => game.clear(),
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

fn play_swap2(game: &mut Game, choice: Swap2) -> Result<Vec<String>> {
    let reply = match choice {
        Swap2::Place(points) => {
            points.iter().try_for_each(|&point| game.play(point))?;
            cells(&points)
        }
        Swap2::TakeBlack => {
            game.set_own_color(Color::Black);
            "SWAP".into()
        }
        Swap2::TakeWhite(point) => {
            game.play_own(point)?;
            cells(&[point])
        }
    };
    Ok(vec![reply])
}

/// Yixin-Board takes the choice in messages, and asks for white's move afterwards.
fn play_swap2_step(game: &mut Game, choice: Swap2) -> Result<Vec<String>> {
    let round = game.stone_count() / 2;
    let (color, swaps) = match choice {
        Swap2::Place(points) => {
            let announce = |point: Point| {
                game.play(point)?;
                Ok(format!(
                    "MESSAGE SWAP2 MOVE{} {} {}",
                    game.stone_count(),
                    point.x,
                    point.y
                ))
            };
            return points.into_iter().map(announce).collect();
        }
        Swap2::TakeBlack => (Color::Black, "YES"),
        Swap2::TakeWhite(_) => (Color::White, "NO"),
    };
    game.set_own_color(color);
    Ok(vec![format!("MESSAGE SWAP2 SWAP{round} {swaps}")])
}
