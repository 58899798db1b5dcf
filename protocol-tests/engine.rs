//! An engine process at the far end of its pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};

/// Long enough for a loaded machine, and far shorter than the limits that tests cut short.
const PATIENCE: Duration = Duration::from_secs(30);

/// The engine plays on after a panic in its search, and says this. No test may pass then.
const INTERNAL_ERROR: &str = "MESSAGE internal error";

/// The engine under test: `AMOBA_ENGINE`, or else the one that Cargo has just built.
pub fn program() -> PathBuf {
    env::var_os("AMOBA_ENGINE")
        .unwrap_or(env!("CARGO_BIN_EXE_pbrain-amoba").into())
        .into()
}

/// A command that starts `program`, through `AMOBA_RUNNER` if that is set.
pub fn command(program: PathBuf) -> Command {
    let runner = env::var("AMOBA_RUNNER").unwrap_or_default();
    let mut words = runner
        .split_whitespace()
        .map(PathBuf::from)
        .chain([program]);
    let mut command = Command::new(words.next().unwrap());
    piped(command.args(words));
    command
}

pub fn piped(command: &mut Command) -> &mut Command {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
}

/// Whether a line is for the user's eyes and answers nothing.
pub fn is_remark(line: &str) -> bool {
    ["MESSAGE ", "DEBUG ", "INFO "]
        .iter()
        .any(|word| line.starts_with(word))
}

pub struct Engine {
    pub process: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start() -> Result<Self> {
        Self::launch(&mut command(program()), |_| false)
    }

    /// Closes our end of the engine's output after the first line that `is_last` accepts.
    pub fn launch(command: &mut Command, is_last: fn(&str) -> bool) -> Result<Self> {
        let mut process = command
            .spawn()
            .with_context(|| format!("cannot run {command:?}"))?;
        let (input, output) = (process.stdin.take(), process.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                let last = is_last(&line);
                if sender.send(line).is_err() || last {
                    break;
                }
            }
        });
        Ok(Self {
            process,
            input,
            lines,
        })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self
            .input
            .as_mut()
            .context("input is closed")?
            .write_all(bytes)?)
    }

    /// Sends lines that are separated by ` / `.
    pub fn send(&mut self, lines: &str) -> Result<()> {
        self.write(format!("{}\n", lines.replace(" / ", "\n")).as_bytes())
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The first line that is `wanted` or is no remark. `None` if none comes within `wait`.
    pub fn line_within(
        &self,
        wait: Duration,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Option<String>> {
        let deadline = Instant::now() + wait;
        loop {
            match self
                .lines
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(line) if line.starts_with(INTERNAL_ERROR) => bail!("{line}"),
                Ok(line) if is_remark(&line) && !wanted(&line) => {}
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => bail!("the engine closed its output"),
            }
        }
    }

    pub fn line(&self, wanted: impl Fn(&str) -> bool) -> Result<String> {
        self.line_within(PATIENCE, wanted)?
            .context("the engine did not answer")
    }

    pub fn reply(&self) -> Result<String> {
        self.line(|_| false)
    }

    pub fn ask(&mut self, lines: &str) -> Result<String> {
        self.send(lines)?;
        self.reply()
    }

    /// Waits for a clean exit with no reply left over and nothing on stderr.
    pub fn expect_exit(&mut self) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        let status = loop {
            if let Some(status) = self.process.try_wait()? {
                break status;
            }
            ensure!(Instant::now() < deadline, "the engine did not exit");
            thread::sleep(Duration::from_millis(5));
        };
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            ensure!(is_remark(&line), "nothing asked for '{line}'");
            ensure!(!line.starts_with(INTERNAL_ERROR), "{line}");
        }
        let mut errors = String::new();
        if let Some(mut stderr) = self.process.stderr.take() {
            stderr.read_to_string(&mut errors)?;
        }
        ensure!(errors.is_empty(), "the engine wrote to stderr: {errors}");
        ensure!(status.success(), "the engine ended with {status}");
        Ok(())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // It has usually exited already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[cfg(unix)]
#[test]
fn an_internal_error_fails_any_test() {
    let say =
        |lines: &str| Engine::launch(piped(Command::new("printf").arg(lines)), |_| false).unwrap();
    let error = amoba::internal::internal_error_line("x");
    assert_eq!(say("MESSAGE depth 1\n7,7\n").reply().unwrap(), "7,7");
    assert!(say(&format!("{error}\n7,7\n")).reply().is_err());
    assert!(say("MESSAGE depth 1\n").expect_exit().is_ok());
    assert!(say(&format!("{error}\n")).expect_exit().is_err());
}
