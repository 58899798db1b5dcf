//! Turns the input's bytes into commands.

use std::io::BufRead;

use anyhow::{Result, anyhow, bail, ensure};

use super::command::{self, Command, List, Owner, Parsed};
use super::words::{excerpt, first_word};
use super::yixin::{self, Payload};
use crate::Point;

const MAX_LINE_BYTES: usize = 4096;
const MAX_LIST_LINES: usize = 1024;

/// Passes each command of `input` to `deliver`, to the end of the input.
pub(super) fn read(input: impl BufRead, deliver: impl FnMut(Command)) {
    let mut reader = Reader {
        expecting: Expecting::Command,
        deliver,
    };
    let mut previous = 0;
    // CR ends a line too, so the LF after one must not end another.
    let mut bytes = input
        .bytes()
        .map_while(Result::ok)
        .filter(|&byte| (std::mem::replace(&mut previous, byte), byte) != (b'\r', b'\n'));
    while let Some(line) = next_line(&mut bytes) {
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() || reader.expecting.is_path() {
            log::info!("> {text}");
            reader.take(text, check_bytes(&line));
        }
    }
    reader.abandon_list();
}

/// A line that is too long is cut one byte past the limit, so it takes no more memory than that.
fn next_line(bytes: impl Iterator<Item = u8>) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    for byte in bytes {
        if byte == b'\n' || byte == b'\r' {
            return Some(line);
        }
        if line.len() <= MAX_LINE_BYTES {
            line.push(byte);
        }
    }
    (!line.is_empty()).then_some(line)
}

fn check_bytes(line: &[u8]) -> Result<()> {
    ensure!(
        line.len() <= MAX_LINE_BYTES,
        "the line is longer than {MAX_LINE_BYTES} bytes"
    );
    ensure!(str::from_utf8(line).is_ok(), "the line is not UTF-8");
    Ok(())
}

enum Expecting {
    Command,
    /// The cells so far, or the first mistake: a list gets one reply, at its end.
    Cells(List, Result<Vec<(Point, Owner)>>),
    Unwanted(Payload),
}

impl Expecting {
    fn is_path(&self) -> bool {
        matches!(self, Self::Unwanted(Payload::Path))
    }
}

struct Reader<F> {
    expecting: Expecting,
    deliver: F,
}

impl<F: FnMut(Command)> Reader<F> {
    fn take(&mut self, text: &str, readable: Result<()>) {
        let (word, _) = first_word(text);
        if let Expecting::Unwanted(payload) = self.expecting
            && !text.eq_ignore_ascii_case("end")
        {
            if payload == Payload::Path || text.eq_ignore_ascii_case("done") {
                self.expecting = Expecting::Command;
            }
            return;
        }
        let line = match readable {
            Ok(()) => command::parse(text),
            // A folder name, most likely, in the system's own encoding.
            Err(_) if word == "info" => Ok(Parsed::Ignored),
            Err(cause) => Err(cause),
        };
        match (line, &mut self.expecting) {
            (Ok(Parsed::Ignored), _) => {}
            (Ok(Parsed::Unknown), Expecting::Cells(list, cells)) => append(cells, list.entry(text)),
            (Err(cause), Expecting::Cells(_, cells)) => append(cells, Err(cause)),
            (Ok(Parsed::Unknown), _) => {
                let name = excerpt(&word);
                self.reply(format!("UNKNOWN command '{name}'; HELP lists the commands"));
            }
            (Err(cause), _) => (self.deliver)(Command::error(&cause)),
            (Ok(Parsed::Done), _) => self.close_list(),
            (Ok(Parsed::Whole(command)), _) => {
                use Command::{End, Info, Notice, Stop};
                if !matches!(command, End | Info(_) | Notice(_) | Stop) {
                    self.abandon_list();
                }
                (self.deliver)(command);
            }
            (Ok(Parsed::Opens(list)), _) => {
                self.abandon_list();
                self.expecting = Expecting::Cells(list, Ok(Vec::new()));
            }
            (Ok(Parsed::Unsupported(payload)), _) => {
                self.abandon_list();
                if !yixin::is_routine(&word) {
                    self.reply(format!("MESSAGE Amoba does not support {}", excerpt(&word)));
                }
                if payload != Payload::Nothing {
                    self.expecting = Expecting::Unwanted(payload);
                }
            }
        }
    }

    fn close_list(&mut self) {
        let command = match std::mem::replace(&mut self.expecting, Expecting::Command) {
            Expecting::Cells(list, cells) => cells.map(|cells| list.command(cells)),
            _ => Err(anyhow!("DONE without a list of cells to end")),
        };
        (self.deliver)(command.unwrap_or_else(|cause| Command::error(&cause)));
    }

    fn abandon_list(&mut self) {
        if let Expecting::Cells(_, cells) = &mut self.expecting {
            append(
                cells,
                Err(anyhow!("the list of cells did not end with DONE")),
            );
            self.close_list();
        }
    }

    fn reply(&mut self, line: String) {
        (self.deliver)(Command::Reply(line));
    }
}

fn append<T>(list: &mut Result<Vec<T>>, entry: Result<T>) {
    let Ok(entries) = list else { return };
    let added = entry.and_then(|entry| {
        if entries.len() == MAX_LIST_LINES {
            bail!("the list is longer than {MAX_LIST_LINES} lines");
        }
        entries.push(entry);
        Ok(())
    });
    if let Err(cause) = added {
        *list = Err(cause);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn commands(input: &[u8]) -> Vec<Command> {
        let mut commands = Vec::new();
        read(input, |command| commands.push(command));
        commands
    }

    #[test]
    fn a_last_line_needs_no_ending() {
        assert_eq!(commands(b"about\nEnd"), [Command::About, Command::End]);
    }

    #[test]
    fn every_line_ending_reads_alike() {
        let script = "yxhashdump\nabout\nhelp\n";
        for ending in ["\r", "\r\n"] {
            assert_eq!(
                commands(script.replace('\n', ending).as_bytes())[1..],
                [Command::Help]
            );
        }
    }

    #[test]
    fn a_list_past_the_limit_gets_one_error() {
        let input = format!("yxblock\n{}done\n", "1,1\n".repeat(2 * MAX_LIST_LINES));
        let error = Command::Reply("ERROR the list is longer than 1024 lines".into());
        assert_eq!(commands(input.as_bytes()), [error]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_bytes_get_a_printable_reply_and_spare_the_next_command(
            word in prop::sample::select(vec!["", "START ", "TURN ", "INFO rule ", "BOARD\n"]),
            noise in prop::collection::vec(any::<u8>(), 0..40),
        ) {
            let commands = commands(&[word.as_bytes(), &noise, b"\nABOUT\n"].concat());
            prop_assert_eq!(commands.last(), Some(&Command::About));
            for command in commands {
                if let Command::Reply(text) | Command::Notice(text) = command {
                    prop_assert!(text.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
                }
            }
        }
    }
}
