//! Turns the input's lines into commands.

use std::collections::VecDeque;
use std::io::BufRead;

use anyhow::{Result, anyhow};

use super::command::{self, Command, List, Owner, Parsed};
use super::database::request::{FileOperation, Operation, Request};
use super::lines::{self, Line, Lines};
use super::output::complaint;
use super::words::{excerpt, first_word};
use super::yixin::{self, Payload};
use crate::Point;
use crate::database::MAX_TEXT_BYTES;

const MAX_LIST_LINES: usize = 1024;

enum Expecting {
    Command,
    /// The cells so far, or the first mistake: a list gets one reply, at its end.
    Cells(List, Result<Vec<(Point, Owner)>>),
    Path(FileOperation),
    Unwanted(Payload),
}

/// The commands of an input, to its end.
pub(super) struct Reader<R> {
    lines: Lines<R>,
    expecting: Expecting,
    /// One line can make two commands: the error for a list that it cuts short, and its own.
    ready: VecDeque<Command>,
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        while self.ready.is_empty() {
            let Some(line) = self.lines.next() else {
                self.abandon_list();
                break;
            };
            let text = String::from_utf8_lossy(&line.bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() {
                log::info!("> {text}");
            }
            if let Expecting::Path(operation) = self.expecting {
                self.take_path(operation, text, &line);
            } else if !self.skips(text) {
                self.take(text, &line);
            }
        }
        self.ready.pop_front()
    }
}

impl<R: BufRead> Reader<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            expecting: Expecting::Command,
            ready: VecDeque::new(),
        }
    }

    /// Whether the line is blank, or belongs to a command that we lack.
    fn skips(&mut self, text: &str) -> bool {
        let Expecting::Unwanted(payload) = self.expecting else {
            return text.is_empty();
        };
        let is_done = text.eq_ignore_ascii_case("done");
        let (belongs, is_last) = match payload {
            Payload::Nothing => (text.is_empty(), true),
            Payload::Path => (true, true),
            Payload::Label => (true, is_done || text.ends_with("done")),
            // A word ends the list too, so that no missed `done` can leave us deaf.
            Payload::Cells if text.starts_with(char::is_alphabetic) => (is_done, true),
            Payload::Cells => (true, false),
        };
        if is_last {
            self.expecting = Expecting::Command;
        }
        belongs
    }

    fn take_path(&mut self, operation: FileOperation, text: &str, line: &Line) {
        self.expecting = Expecting::Command;
        // Windows puts quotes around a path that it copies.
        let path = text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        self.ready.push_back(match lines::check(&line.bytes) {
            Err(cause) => Command::Reply(complaint(&cause.context("cannot use the path"))),
            Ok(()) if text.is_empty() => Command::Reply(complaint(&anyhow!("the path is empty"))),
            Ok(()) => Command::Database(Request::File(operation, path.unwrap_or(text).into())),
        });
    }

    fn take(&mut self, text: &str, line: &Line) {
        let (word, rest) = first_word(text);
        let parsed = match lines::check(&line.bytes) {
            Ok(()) => match &line.comment {
                Some(bytes) if bytes.len() > MAX_TEXT_BYTES => {
                    let cause = anyhow!("a comment may have {MAX_TEXT_BYTES} bytes at most");
                    Ok(Parsed::Opens(List::Database(Err(cause))))
                }
                Some(bytes) => {
                    let edit = Operation::EditComment(String::from_utf8_lossy(bytes).into());
                    Ok(Parsed::Opens(List::Database(Ok(edit))))
                }
                None => command::parse(text),
            },
            // A folder name, most likely, in the system's own encoding.
            Err(_) if word == "info" => Ok(Parsed::Ignored),
            // Likewise a label, which its list of cells must follow in any case.
            Err(_) if word.starts_with("yxedit") => match lines::check_length(&line.bytes) {
                Ok(()) => command::parse(text),
                Err(cause) => Ok(Parsed::Opens(List::Database(Err(cause)))),
            },
            Err(cause) => Err(cause),
        };
        match (parsed, &mut self.expecting) {
            (Ok(Parsed::Ignored), _) => {}
            (Ok(Parsed::Unknown), Expecting::Cells(list, cells)) => append(cells, list.entry(text)),
            (Err(cause), Expecting::Cells(_, cells)) => append(cells, Err(cause)),
            (Ok(Parsed::Unknown), _) => {
                let name = excerpt(&word);
                self.reply(format!("UNKNOWN command '{name}'; HELP lists the commands"));
            }
            (Err(cause), _) => self.ready.push_back(Command::error(&cause)),
            (Ok(Parsed::Done), _) => self.close_list(),
            (Ok(Parsed::Whole(command)), _) => {
                use Command::{End, Info, Notice, Stop};
                if !matches!(command, End | Info(_) | Notice(_) | Stop) {
                    self.abandon_list();
                }
                self.ready.push_back(command);
            }
            (Ok(Parsed::Opens(list)), _) => {
                self.abandon_list();
                self.expecting = Expecting::Cells(list, Ok(Vec::new()));
            }
            (Ok(Parsed::NamesFile(operation)), _) => {
                self.abandon_list();
                self.expecting = Expecting::Path(operation);
                // Yixin-Board sends the path on the next line, and a person types it on this one.
                if !rest.is_empty() {
                    self.take_path(operation, rest, line);
                }
            }
            (Ok(Parsed::Unsupported(payload)), _) => {
                self.abandon_list();
                if !yixin::is_routine(&word) {
                    self.reply(format!("MESSAGE Amoba does not support {}", excerpt(&word)));
                }
                self.expecting = Expecting::Unwanted(payload);
            }
        }
    }

    fn close_list(&mut self) {
        let command = match std::mem::replace(&mut self.expecting, Expecting::Command) {
            Expecting::Cells(list, cells) => list.command(cells),
            _ => Command::error(&anyhow!("DONE without a list of cells to end")),
        };
        self.ready.push_back(command);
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
        self.ready.push_back(Command::Reply(line));
    }
}

fn append<T>(list: &mut Result<Vec<T>>, entry: Result<T>) {
    let Ok(entries) = list else { return };
    match entry {
        Err(cause) => *list = Err(cause),
        Ok(entry) if entries.len() < MAX_LIST_LINES => entries.push(entry),
        Ok(_) => *list = Err(anyhow!("the list is longer than {MAX_LIST_LINES} lines")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn commands(input: &[u8]) -> Vec<Command> {
        Reader::new(input).collect()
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
    fn a_text_past_its_limit_gets_one_refusal_and_none_of_it_runs() {
        let refusal = |cause| {
            [
                Command::Reply(format!("MESSAGE error: {cause}")),
                Command::About,
            ]
        };
        let text = "yxdeletedatabaseall\ndone\nend\n".repeat(10_000);
        for start in [
            "yxedittextdatabase ",
            " YXEDITTEXTDATABASE\t ",
            "yxedittextdatabase",
        ] {
            let input = format!("{start}\"{text}\"7,7\ndone\nabout\n");
            assert_eq!(
                commands(input.as_bytes()),
                refusal("a comment may have 65530 bytes at most")
            );
        }
        let input = format!(
            "yxeditlabeldatabase 7,7 {}\n8,8\ndone\nabout\n",
            "a".repeat(5000)
        );
        assert_eq!(
            commands(input.as_bytes()),
            refusal("the line is longer than 4096 bytes")
        );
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
        fn no_comment_is_taken_for_commands(
            pieces in prop::collection::vec(prop::sample::select(
                vec![&b"\""[..], b"\\", b"\n", b"\r", b"\r\n", b"end", b"done", b"7,7", b" ", b"\xb5", &[b'a'; 5000]]
            ), 0..12),
            cells in 0..3usize,
        ) {
            let mut input = b"yxedittextdatabase \"".to_vec();
            for byte in pieces.concat() {
                input.extend(b"\"\\".contains(&byte).then_some(b'\\'));
                input.push(byte);
            }
            input.extend(format!("\"{}done\nabout\n", "7,7\n".repeat(cells)).bytes());
            let text = String::from_utf8_lossy(&pieces.concat()).replace("\r\n", "\n").replace('\r', "\n");
            let edit = Request::At(Operation::EditComment(text), vec![Point::new(7, 7); cells]);
            prop_assert_eq!(commands(&input), [Command::Database(edit), Command::About]);
        }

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
