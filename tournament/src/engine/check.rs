//! Trying an engine before the first game, and telling the user why it cannot play.

use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::{Connection, Engine, Failure, Transcript, reply};
use crate::settings::Conditions;

/// How long the check before the first game waits for an objection.
const REHEARSAL: Duration = Duration::from_secs(1);

impl Engine<'_> {
    /// Makes sure that the engine starts and accepts its settings.
    pub fn check(&mut self) -> anyhow::Result<()> {
        let log = &mut Transcript::new();
        self.new_game(log)
            .and_then(|()| self.rehearse(log))
            .map_err(|failure| self.explain(failure))
    }

    /// Asks for a quick move. INFO has no reply, so only now can an engine object to a setting.
    /// Any other fault is left for the games to find.
    fn rehearse(&mut self, log: &mut Transcript) -> Result<(), Failure> {
        let request = if self.conditions.swap2 {
            "SWAP2BOARD\nDONE"
        } else {
            "BOARD\n2,2,2\nDONE"
        };
        let clock = format!(
            "INFO timeout_turn 20\nINFO time_left {}",
            self.clock.left_ms()
        );
        let connection = self.connection();
        connection.pause();
        connection.send(&format!("{clock}\n{request}\n"), log)?;
        let deadline = Instant::now() + REHEARSAL;
        while let Ok(Some(line)) = connection.receive(deadline, log) {
            if reply::is_refusal(&line) {
                return Err(Failure::junk(&line, "a move"));
            } else if !line.is_empty() && reply::is_answer(&line) {
                return Ok(());
            }
        }
        self.kill(log);
        Ok(())
    }

    /// Turns a failure outside any game into an error for the user.
    pub fn explain(&mut self, failure: Failure) -> anyhow::Error {
        let stderr = self
            .connection
            .take()
            .map(Connection::kill)
            .unwrap_or_default();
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
