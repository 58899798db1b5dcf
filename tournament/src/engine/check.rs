//! Trying an engine before the first game, and telling the user why it cannot play.

use std::time::Duration;

use anyhow::{anyhow, bail};

use super::{Engine, Failure, Stopwatch, Transcript, reply};
use crate::{settings::Conditions, stop};

/// The least time that the check before the first game waits for an answer.
const REHEARSAL: Duration = Duration::from_secs(1);
const HURRY: &str = "INFO timeout_turn 20\n";

impl Engine<'_> {
    /// Makes sure that the engine starts and accepts its settings.
    pub fn check(&mut self) -> anyhow::Result<()> {
        let log = &mut Transcript::new();
        loop {
            let outcome = self.new_game(log).and_then(|()| {
                if self.conditions.swap2 {
                    self.rehearse_swap2(log)
                } else {
                    self.rehearse(log)
                }
            });
            if let Some(error) = log.internal_errors.first() {
                bail!(
                    "engine {} had an internal error in its trial move: {:?}",
                    error.engine,
                    error.cause
                );
            }
            match outcome {
                Err(Failure::Void) if !stop::is_requested() => self.kill(log),
                outcome => return outcome.map_err(|failure| self.explain(failure)),
            }
        }
    }

    /// As long as a move may take, since a busy machine or a first search can delay an objection.
    fn patience(&self) -> Duration {
        let longest = Duration::from_millis(self.conditions.startup_ms);
        self.allowance().min(longest).max(REHEARSAL)
    }

    /// Asks for a quick move. INFO has no reply, so only now can an engine object to a setting.
    /// Any other fault is left for the games to find.
    fn rehearse(&mut self, log: &mut Transcript) -> Result<(), Failure> {
        let (left_ms, patience) = (self.clock.left_ms(), self.patience());
        let request = format!("{HURRY}INFO time_left {left_ms}\nBOARD\n2,2,2\nDONE\n");
        let connection = self.connection();
        connection.pause();
        connection.send(&request, log)?;
        let stopwatch = &mut Stopwatch::start(patience);
        loop {
            match connection.receive(stopwatch, log) {
                Ok(Some(line)) if reply::is_refusal(&line) => {
                    return Err(Failure::junk(&line, "a move"));
                }
                Ok(Some(line)) if !line.is_empty() && reply::is_answer(&line) => return Ok(()),
                Ok(Some(_)) => {}
                Err(Failure::Void) => return Err(Failure::Void),
                _ => break,
            }
        }
        self.kill(log);
        Ok(())
    }

    /// Swap2 is an extension, and an engine that lacks it may stay silent, exit or say anything.
    /// So here nothing but three stones will do.
    fn rehearse_swap2(&mut self, log: &mut Transcript) -> Result<(), Failure> {
        let request = format!("{HURRY}SWAP2BOARD\nDONE\n");
        match self.ask(&request, &[3], "three stones", self.patience(), log) {
            Err(Failure::Forfeit(reason, detail)) => Err(Failure::forfeit(
                reason,
                format!("{detail}, when sent the SWAP2BOARD that --swap2 needs"),
            )),
            outcome => outcome.map(drop),
        }
    }

    /// Turns a failure outside any game into an error for the user.
    pub fn explain(&mut self, failure: Failure) -> anyhow::Error {
        let stderr = self.end_process();
        let Conditions { rule, size, .. } = self.conditions;
        match failure {
            Failure::Fatal(error) => error,
            Failure::Void => anyhow!("interrupted"),
            Failure::Forfeit(_, detail) => {
                let last_words: Vec<_> = stderr.lines().rev().take(5).collect();
                let quoted: String = last_words
                    .iter()
                    .rev()
                    .map(|line| format!("\n  it said: {line:?}"))
                    .collect();
                anyhow!(
                    "engine {} cannot play {rule} on {size}x{size}: it {detail}{quoted}",
                    self.entrant.name
                )
            }
        }
    }
}
