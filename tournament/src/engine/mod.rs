//! The manager's side of the Gomocup protocol.

mod check;
mod clock;
mod connection;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod os;
mod reply;
mod stopwatch;
mod transcript;

use std::{fmt::Write, time::Duration};

use crate::{
    record::Reason,
    referee::mover_of,
    settings::{Conditions, Entrant},
    stop,
};
use amoba::Point;
pub use clock::Clock;
use connection::Connection;
pub use os::{processors, watch_for_pauses};
pub use reply::Analysis;
use stopwatch::Stopwatch;
pub use transcript::Transcript;

/// Why an engine gave no usable reply.
#[derive(Debug)]
pub enum Failure {
    /// The engine is to blame, and loses the game.
    Forfeit(Reason, String),
    /// We were stopped or suspended, so the game does not count.
    Void,
    /// The tournament cannot go on.
    Fatal(anyhow::Error),
}

impl Failure {
    pub fn forfeit(reason: Reason, detail: impl Into<String>) -> Self {
        Self::Forfeit(reason, detail.into())
    }

    fn junk(line: &str, expected: &str) -> Self {
        Self::forfeit(
            Reason::Junk,
            format!("answered {} in place of {expected}", reply::excerpt(line)),
        )
    }
}

pub struct Reply {
    /// Empty for `SWAP`.
    pub stones: Vec<Point>,
    pub analysis: Analysis,
    pub elapsed: Duration,
}

/// One entrant at one board. Its process starts when first needed, and again after a fault.
pub struct Engine<'a> {
    pub entrant: &'a Entrant,
    conditions: &'a Conditions,
    /// Empty unless it is pinned.
    processors: &'a [usize],
    connection: Option<Connection<'a>>,
    clock: Clock,
    /// Whether it knows every stone but the last, so that `TURN` will do.
    is_following: bool,
}

impl<'a> Engine<'a> {
    pub fn new(entrant: &'a Entrant, conditions: &'a Conditions, processors: &'a [usize]) -> Self {
        Self {
            entrant,
            conditions,
            processors,
            connection: None,
            clock: Clock::new(&entrant.limits),
            is_following: false,
        }
    }

    pub fn new_game(&mut self, log: &mut Transcript) -> Result<(), Failure> {
        self.clock = Clock::new(&self.entrant.limits);
        self.is_following = false;
        if self.entrant.restart {
            self.close();
        }
        // Some engines play one game a process. That is no fault, so a used one gets a second chance.
        if self.connection.is_some() {
            match self.start(log) {
                Err(Failure::Forfeit(..)) => self.kill(log),
                outcome => outcome?,
            }
        }
        if self.connection.is_none() {
            if stop::is_requested() {
                return Err(Failure::Void);
            }
            self.connection = Some(
                Connection::open(self.entrant, self.conditions.tolerance_mb, self.processors)
                    .map_err(Failure::Fatal)?,
            );
            self.start(log)?;
        }
        let info = self.info();
        self.connection().send(&info, log)
    }

    fn start(&mut self, log: &mut Transcript) -> Result<(), Failure> {
        let Conditions {
            size, startup_ms, ..
        } = *self.conditions;
        self.connection().pause();
        let stopwatch = &mut Stopwatch::start(Duration::from_millis(startup_ms));
        self.connection().send(&format!("START {size}\n"), log)?;
        // Other lines are let through, because many engines print a banner.
        while let Some(line) = self.connection().receive(stopwatch, log)? {
            if line.eq_ignore_ascii_case("OK") {
                return Ok(());
            }
            if reply::after_keyword(&line, "ERROR").is_some() {
                return Err(Failure::junk(&line, "OK"));
            }
        }
        Err(Failure::forfeit(
            Reason::Time,
            format!("did not answer START with OK in {startup_ms} ms"),
        ))
    }

    fn info(&self) -> String {
        let limits = &self.entrant.limits;
        let standard = [
            ("rule", Some(self.conditions.rule.number().into())),
            // Left unsaid, the engine would fall back on a turn limit of its own.
            (
                "timeout_turn",
                Some(limits.turn_ms.unwrap_or(limits.match_ms)),
            ),
            ("timeout_match", Some(limits.match_ms)),
            (
                "time_increment",
                Some(limits.increment_ms).filter(|&ms| ms > 0),
            ),
            ("max_memory", Some(limits.memory_mb << 20)),
            ("game_type", Some(1)),
            ("thread_num", Some(limits.threads)),
            ("max_node", limits.nodes),
            ("max_depth", limits.depth),
        ];
        let standard = standard
            .into_iter()
            .filter_map(|(key, value)| Some(format!("INFO {key} {}\n", value?)));
        standard
            .chain(
                self.entrant
                    .info
                    .iter()
                    .map(|(key, value)| format!("INFO {key} {value}\n")),
            )
            .collect()
    }

    /// Asks for the move after `moves`. The reply holds exactly one stone.
    pub fn think(&mut self, moves: &[Point], log: &mut Transcript) -> Result<Reply, Failure> {
        let mut command = String::new();
        match moves.last() {
            None => command += "BEGIN\n",
            Some(last) if self.is_following => command += &format!("TURN {},{}\n", last.x, last.y),
            Some(_) => {
                command += "BOARD\n";
                for (index, stone) in moves.iter().enumerate() {
                    let owner = if mover_of(index) == mover_of(moves.len()) {
                        1
                    } else {
                        2
                    };
                    let _ = writeln!(command, "{},{},{owner}", stone.x, stone.y);
                }
                command += "DONE\n";
            }
        }
        self.is_following = true;
        self.ask(&command, &[1], "a move", self.allowance(), log)
    }

    /// Asks for the step of swap2 that follows 0, 3 or 5 stones.
    pub fn swap2(&mut self, moves: &[Point], log: &mut Transcript) -> Result<Reply, Failure> {
        let (counts, expected): (&[usize], _) = match moves.len() {
            0 => (&[3], "three stones"),
            3 => (&[0, 1, 2], "SWAP, one stone or two"),
            _ => (&[0, 1], "SWAP or one stone"),
        };
        let stones: String = moves
            .iter()
            .map(|stone| format!("{},{}\n", stone.x, stone.y))
            .collect();
        self.ask(
            &format!("SWAP2BOARD\n{stones}DONE\n"),
            counts,
            expected,
            self.allowance(),
            log,
        )
    }

    fn allowance(&self) -> Duration {
        self.clock
            .allowance(Duration::from_millis(self.conditions.tolerance_ms))
    }

    /// Runs the clock until the engine replies with one of the `counts` of stones.
    fn ask(
        &mut self,
        command: &str,
        counts: &[usize],
        expected: &str,
        allowance: Duration,
        log: &mut Transcript,
    ) -> Result<Reply, Failure> {
        let request = format!("INFO time_left {}\n{command}", self.clock.left_ms());
        let connection = self.connection();
        connection.pause();
        let stopwatch = &mut Stopwatch::start(allowance);
        connection.send(&request, log)?;

        let (mut analysis, mut has_remarked, mut has_suggested) =
            (Analysis::default(), false, false);
        // A line after a remark may be the rest of it: PentaZen's hold raw line ends.
        let mut stray: Option<String> = None;
        let line = loop {
            let Some(line) = connection.receive(stopwatch, log)? else {
                let mut detail = format!("gave no move in {} ms", allowance.as_millis());
                detail.extend(stray.map(|line| format!(", after {}", reply::excerpt(&line))));
                return Err(Failure::forfeit(Reason::Time, detail));
            };
            if line.is_empty() {
                continue;
            } else if reply::is_remark(&line) {
                analysis.update(&line);
                (has_remarked, stray) = (true, None);
            } else if has_remarked && !reply::is_answer(&line) {
                analysis.update(&line);
                stray = Some(line);
            } else if let Some(suggestion) =
                reply::after_keyword(&line, "SUGGEST").filter(|_| !has_suggested)
            {
                has_suggested = true;
                connection.send(&format!("PLAY {suggestion}\n"), log)?;
            } else {
                break line;
            }
        };
        let elapsed = stopwatch.elapsed();
        self.clock.charge(elapsed);

        let pairs = if line.eq_ignore_ascii_case("SWAP") {
            Some(Vec::new())
        } else {
            reply::coordinates(&line)
        };
        let pairs = pairs
            .filter(|pairs| counts.contains(&pairs.len()))
            .ok_or_else(|| Failure::junk(&line, expected))?;
        let on_board = |(x, y)| {
            reply::point((x, y)).ok_or_else(|| {
                Failure::forfeit(Reason::IllegalMove, format!("{x},{y} is off the board"))
            })
        };
        Ok(Reply {
            stones: pairs.into_iter().map(on_board).collect::<Result<_, _>>()?,
            analysis,
            elapsed,
        })
    }

    pub fn check_memory(&mut self) -> Result<(), Failure> {
        self.connection().check_memory()
    }

    /// Gives the last of its standard error.
    fn end_process(&mut self) -> String {
        (self.connection.take()).map_or(String::new(), Connection::kill)
    }

    /// Ends the process at once, and logs the last of its standard error.
    pub fn kill(&mut self, log: &mut Transcript) {
        let stderr = self.end_process();
        log.add_lines(&self.entrant.name, '!', &stderr);
    }

    /// Logs the last of what it has written to standard error so far.
    pub fn log_stderr(&self, log: &mut Transcript) {
        if let Some(connection) = &self.connection {
            log.add_lines(&self.entrant.name, '!', &connection.take_stderr());
        }
    }

    fn close(&mut self) {
        if let Some(connection) = self.connection.take() {
            connection.close();
        }
    }

    fn connection(&mut self) -> &mut Connection<'a> {
        self.connection
            .as_mut()
            .expect("new_game has started the engine")
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        self.close();
    }
}
