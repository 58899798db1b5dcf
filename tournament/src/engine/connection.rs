//! Lines to and from one running engine, within limits on time, output and memory.

use std::{
    io::{ErrorKind, Read},
    process::{ChildStderr, ExitStatus, Stdio},
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::Context;

use super::{Failure, Stopwatch, os::Process, reply, transcript::Transcript};
use crate::{record::Reason, settings::Entrant, stop, threads};

/// How often a wait looks up to see to memory, a dead engine and Ctrl-C.
const TICK: Duration = Duration::from_millis(50);
/// How long an engine has to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);
/// How long a dying engine's exit status and last words are waited for. Both come at once, unless
/// the machine is very busy, or the engine lives on with its output closed.
const LAST_WORDS: Duration = Duration::from_secs(2);
/// How long after its reply an engine may stay busy before we take it to be pondering.
const SETTLING: Duration = Duration::from_millis(50);
/// The most output that may answer one command.
const FLOOD_BYTES: usize = 4 << 20;
const KEPT_STDERR_BYTES: usize = 64 << 10;

pub struct Connection<'a> {
    entrant: &'a Entrant,
    tolerance_mb: u64,
    process: Process,
    unread: Vec<u8>,
    /// `unread` is known to hold no line end before this index.
    searched: usize,
    received_since_send: usize,
    last_received: Instant,
    next_memory_check: Instant,
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
}

impl<'a> Connection<'a> {
    pub fn open(
        entrant: &'a Entrant,
        tolerance_mb: u64,
        processors: &[usize],
    ) -> anyhow::Result<Self> {
        let mut command = entrant.command()?;
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut process = Process::spawn(&mut command, processors)
            .with_context(|| format!("cannot start {}", entrant.program.path.display()))?;
        let stderr = Arc::default();
        let (pipe, tail) = (
            process.child.stderr.take().expect("it is piped"),
            Arc::clone(&stderr),
        );
        let stderr_reader = threads::builder()
            .and_then(|builder| builder.spawn(move || keep_tail(pipe, &tail)))
            .with_context(|| {
                format!(
                    "cannot start a thread for {}; lower --concurrency",
                    entrant.name
                )
            })?;
        Ok(Self {
            entrant,
            tolerance_mb,
            process,
            unread: Vec::new(),
            searched: 0,
            received_since_send: 0,
            last_received: Instant::now(),
            next_memory_check: Instant::now() + TICK,
            stderr,
            stderr_reader,
        })
    }

    /// Lets the engine come to rest. This is apart from `send`, as it is not on the clock.
    ///
    /// Rapfi drops commands until the thread that printed its move has run on a little, which on a
    /// busy machine takes longer than the opponent's forced reply.
    pub fn pause(&self) {
        while self.last_received.elapsed() < SETTLING && self.process.has_busy_thread() {
            thread::sleep(Duration::from_micros(100));
        }
        thread::sleep(
            Duration::from_millis(self.entrant.pause_ms)
                .saturating_sub(self.last_received.elapsed()),
        );
    }

    /// Sends whole lines in one write, each ending in the protocol's CRLF.
    pub fn send(&mut self, lines: &str, log: &mut Transcript) -> Result<(), Failure> {
        log.add_lines(&self.entrant.name, '<', lines);
        self.received_since_send = 0;
        match self.process.write(lines.replace('\n', "\r\n").as_bytes()) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                Err(Failure::forfeit(Reason::Time, "stopped reading its input"))
            }
            // If the engine is gone, the next read tells, after its last words.
            _ => Ok(()),
        }
    }

    /// The next line without the space around it, or `None` once the time has run out.
    pub fn receive(
        &mut self,
        stopwatch: &mut Stopwatch,
        log: &mut Transcript,
    ) -> Result<Option<String>, Failure> {
        let mut has_exited = false;
        loop {
            if let Some(line) = self.take_line() {
                log.add(&self.entrant.name, '>', &line);
                if let Some(cause) = reply::internal_error(&line) {
                    log.add_internal_error(&self.entrant.name, cause);
                }
                self.last_received = Instant::now();
                return Ok(Some(line));
            }
            if stop::is_requested() {
                return Err(Failure::Void);
            }
            if stopwatch.left().is_zero() {
                return Ok(None);
            }
            if Instant::now() >= self.next_memory_check {
                self.check_memory()?;
            }
            let wait = TICK.min(stopwatch.left());
            let received = self.process.read(&mut self.unread, wait);
            stopwatch.lap(wait)?;
            match received {
                Some(0) => return Err(self.crash()),
                Some(count) => self.received_since_send += count,
                // A child of the engine can keep the pipe open after the engine has died.
                None if has_exited => return Err(self.crash()),
                None => has_exited = matches!(self.process.child.try_wait(), Ok(Some(_))),
            }
            if self.received_since_send > FLOOD_BYTES {
                return Err(Failure::forfeit(
                    Reason::Flood,
                    format!("printed over {} MiB and no reply", FLOOD_BYTES >> 20),
                ));
            }
        }
    }

    fn take_line(&mut self) -> Option<String> {
        let Some(offset) = self.unread[self.searched..]
            .iter()
            .position(|byte| matches!(byte, b'\n' | b'\r'))
        else {
            self.searched = self.unread.len();
            return None;
        };
        let end = std::mem::take(&mut self.searched) + offset;
        let line = String::from_utf8_lossy(&self.unread[..end])
            .trim_start_matches('\u{feff}')
            .trim()
            .to_owned();
        let ending = if self.unread[end..].starts_with(b"\r\n") {
            2
        } else {
            1
        };
        self.unread.drain(..end + ending);
        Some(line)
    }

    pub fn check_memory(&mut self) -> Result<(), Failure> {
        self.next_memory_check = Instant::now() + TICK;
        let limit = self.entrant.limits.memory_mb;
        let used = if limit == 0 {
            0
        } else {
            self.process.memory().div_ceil(1 << 20)
        };
        if used > limit + self.tolerance_mb {
            return Err(Failure::forfeit(
                Reason::Memory,
                format!("used {used} MiB of {limit}"),
            ));
        }
        Ok(())
    }

    fn crash(&mut self) -> Failure {
        let status = self.await_exit(LAST_WORDS);
        // A scheduler that ends a job signals the engines too, and perhaps before us.
        if status.is_some_and(|status| status.code().is_none()) {
            thread::sleep(4 * TICK);
        }
        if stop::is_requested() {
            return Failure::Void;
        }
        Failure::forfeit(
            Reason::Crash,
            status.map_or("closed its output".into(), |status| {
                format!("ended with {status}")
            }),
        )
    }

    fn await_exit(&mut self, patience: Duration) -> Option<ExitStatus> {
        wait_for(patience, || self.process.child.try_wait().ok().flatten())
    }

    /// Asks the engine to exit, and kills it if it does not.
    pub fn close(mut self) {
        if self.process.write(b"END\r\n").is_ok() {
            self.await_exit(EXIT_GRACE);
        }
    }

    /// The last of its standard error since this was last called.
    pub fn take_stderr(&self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut *self.stderr.lock().unwrap())).into_owned()
    }

    /// Kills the engine, and gives the last of its standard error.
    pub fn kill(self) -> String {
        drop(self.process);
        wait_for(LAST_WORDS, || {
            self.stderr_reader.is_finished().then_some(())
        });
        String::from_utf8_lossy(&self.stderr.lock().unwrap()).into_owned()
    }
}

fn wait_for<T>(patience: Duration, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match attempt() {
            None if started.elapsed() < patience => thread::sleep(Duration::from_millis(1)),
            outcome => return outcome,
        }
    }
}

/// Drains the pipe, since a full one would stall the engine.
fn keep_tail(mut pipe: ChildStderr, tail: &Mutex<Vec<u8>>) {
    let mut chunk = [0; 8192];
    while let Ok(count @ 1..) = pipe.read(&mut chunk) {
        let mut tail = tail.lock().unwrap();
        tail.extend_from_slice(&chunk[..count]);
        let excess = tail.len().saturating_sub(KEPT_STDERR_BYTES);
        tail.drain(..excess);
    }
}
