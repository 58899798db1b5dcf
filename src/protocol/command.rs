//! What a manager can ask, and the syntax of one line of it.

use anyhow::{Context, Result, bail, ensure};

use super::database::request::{self as database, FileOperation, Operation};
use super::info::Info;
use super::output::complaint;
use super::soosorv;
use super::words::{excerpt, fields, first_word, number, point};
use super::yixin::{self, Payload};
use crate::game::{ALL_STONES, FIRST_STONES};
use crate::{Point, Size};

/// Whose stone a line of `BOARD` describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Own,
    Opponent,
    /// Part of a finished line in the continuous game.
    Nobody,
}

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Start(u8, u8),
    Restart,
    Takeback(Point),
    Play(Point),
    SetBoard(Vec<(Point, Owner)>),
    Think(Request),
    Stop,
    Info(Info),
    About,
    Help,
    End,
    ShowInfo,
    ShowForbid,
    ShowHashUsage,
    ClearHash,
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    Database(database::Request),
    /// Tells the user something before the next move, as `INFO` may not be answered.
    Notice(String),
    /// A line that needs no game to answer: an error, say.
    Reply(String),
}

/// A command that is answered by searching.
#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Begin,
    Turn(Point),
    Board(Vec<(Point, Owner)>),
    Analyse {
        lines: usize,
    },
    Balance {
        stones: usize,
        target: i32,
    },
    Swap2(Vec<Point>),
    /// One of Yixin-Board's steps, with the number of stones it starts from.
    Swap2Step {
        stones: usize,
    },
    Soosorv(soosorv::Step, Vec<Point>),
}

/// A command whose cells follow, one a line, up to `DONE`.
#[derive(Debug)]
pub(super) enum List {
    Board,
    SetBoard,
    Swap2,
    Block,
    Unblock,
    Soosorv(soosorv::Step),
    Database(Result<Operation>),
}

/// What a line means when it starts a command.
#[derive(Debug)]
pub(super) enum Parsed {
    Whole(Command),
    Opens(List),
    /// A path follows, on the next line.
    NamesFile(FileOperation),
    Done,
    /// A command of Yixin-Board's that we lack, and what follows it.
    Unsupported(Payload),
    Ignored,
    Unknown,
}

impl Command {
    pub(super) fn error(cause: &anyhow::Error) -> Self {
        Self::Reply(format!("ERROR {cause:#}"))
    }
}

pub(super) fn parse(text: &str) -> Result<Parsed> {
    let (word, rest) = first_word(text);
    let swap2_step = |stones| Command::Think(Request::Swap2Step { stones });
    let balance = |stones| -> Result<Command> {
        let target = if rest.is_empty() { 0 } else { number(rest)? };
        // An error would leave the GUI waiting for a move.
        let target = target.clamp(i16::MIN.into(), i16::MAX.into()) as i32;
        Ok(Command::Think(Request::Balance { stones, target }))
    };
    if let Some(operation) = Operation::parse(&word, rest) {
        return Ok(Parsed::Opens(List::Database(operation)));
    }
    if let Some(operation) = FileOperation::parse(&word) {
        return Ok(Parsed::NamesFile(operation));
    }
    if let Some(&[digit @ b'1'..=b'6']) = word.as_bytes().strip_prefix(b"yxsoosorvstep") {
        let step = soosorv::Step {
            number: digit - b'0',
            // The rule refuses 0, once the list has been read.
            offers: rest.parse().unwrap_or(0),
        };
        return Ok(match step.number {
            1 => Parsed::Whole(Command::Think(Request::Soosorv(step, Vec::new()))),
            _ => Parsed::Opens(List::Soosorv(step)),
        });
    }
    Ok(Parsed::Whole(match word.as_str() {
        "start" | "rectstart" => match *fields(rest) {
            [both] if word == "start" => Command::Start(side(both)?, side(both)?),
            [width, height] => Command::Start(side(width)?, side(height)?),
            _ => bail!("expected a board size, as in START 15 or RECTSTART 20,15"),
        },
        "restart" => Command::Restart,
        "begin" => Command::Think(Request::Begin),
        "turn" => Command::Think(Request::Turn(cell(rest)?)),
        "takeback" => Command::Takeback(cell(rest)?),
        "play" => Command::Play(cell(rest)?),
        "board" => return Ok(Parsed::Opens(List::Board)),
        "yxboard" => return Ok(Parsed::Opens(List::SetBoard)),
        "swap2board" => return Ok(Parsed::Opens(List::Swap2)),
        "yxblock" => return Ok(Parsed::Opens(List::Block)),
        "yxblockundo" => return Ok(Parsed::Opens(List::Unblock)),
        "done" => return Ok(Parsed::Done),
        "info" => match Info::parse(rest) {
            Ok(Some(info)) => Command::Info(info),
            Ok(None) => return Ok(Parsed::Ignored),
            Err(cause) => Command::Notice(format!("ignored INFO {}: {cause}", excerpt(rest))),
        },
        "stop" | "yxstop" => Command::Stop,
        "about" => Command::About,
        "help" => Command::Help,
        "end" => Command::End,
        "yxshowinfo" => Command::ShowInfo,
        "yxshowforbid" => Command::ShowForbid,
        "yxshowhashusage" => Command::ShowHashUsage,
        "yxhashclear" => Command::ClearHash,
        "yxblockreset" => Command::UnblockAll,
        "yxnbest" => {
            let lines = number(rest)?;
            ensure!(lines > 0, "the number of lines must be at least 1");
            Command::Think(Request::Analyse {
                lines: lines.try_into().unwrap_or(usize::MAX),
            })
        }
        "yxsearchdefend" => Command::Think(Request::Analyse { lines: usize::MAX }),
        "yxbalanceone" => balance(1)?,
        "yxbalancetwo" => balance(2)?,
        "yxswap2step1" => swap2_step(0),
        "yxswap2step2" => swap2_step(FIRST_STONES),
        "yxswap2step3" => swap2_step(ALL_STONES),
        "yxsavedatabase" => Command::Database(database::Request::Save),
        _ if word.starts_with("yx") => return Ok(Parsed::Unsupported(yixin::payload(&word, rest))),
        _ => return Ok(Parsed::Unknown),
    }))
}

impl List {
    /// Reads one line of the list.
    pub(super) fn entry(&self, text: &str) -> Result<(Point, Owner)> {
        let needs_owner = matches!(self, Self::Board | Self::SetBoard);
        match *fields(text) {
            [x, y, "1"] => Ok((point(x, y)?, Owner::Own)),
            [x, y, "2"] => Ok((point(x, y)?, Owner::Opponent)),
            [x, y, "3"] => Ok((point(x, y)?, Owner::Nobody)),
            _ if needs_owner => bail!("expected x,y,f with f 1, 2 or 3, not '{}'", excerpt(text)),
            _ => Ok((cell(text)?, Owner::Own)),
        }
    }

    pub(super) fn command(self, entries: Result<Vec<(Point, Owner)>>) -> Command {
        let cells = |entries: Vec<(Point, Owner)>| entries.iter().map(|entry| entry.0).collect();
        match (self, entries) {
            // Nobody waits for a database command, so an `ERROR` would be taken for another's reply.
            (Self::Database(Err(cause)), _) | (Self::Database(_), Err(cause)) => {
                Command::Reply(complaint(&cause))
            }
            (_, Err(cause)) => Command::error(&cause),
            (Self::Database(Ok(operation)), Ok(entries)) => {
                Command::Database(database::Request::At(operation, cells(entries)))
            }
            (Self::Board, Ok(entries)) => Command::Think(Request::Board(entries)),
            (Self::SetBoard, Ok(entries)) => Command::SetBoard(entries),
            (Self::Swap2, Ok(entries)) => Command::Think(Request::Swap2(cells(entries))),
            (Self::Soosorv(step), Ok(entries)) => {
                Command::Think(Request::Soosorv(step, cells(entries)))
            }
            (Self::Block, Ok(entries)) => Command::Block(cells(entries)),
            (Self::Unblock, Ok(entries)) => Command::Unblock(cells(entries)),
        }
    }
}

fn side(text: &str) -> Result<u8> {
    let (least, most) = (Size::MIN_SIDE, Size::MAX_SIDE);
    (u8::try_from(number(text)?).ok())
        .filter(|side| (least..=most).contains(side))
        .with_context(|| {
            format!(
                "a side must be from {least} to {most}, not {}",
                excerpt(text)
            )
        })
}

fn cell(text: &str) -> Result<Point> {
    match *fields(text) {
        [x, y] => point(x, y),
        _ => bail!("expected a cell as x,y, not '{}'", excerpt(text)),
    }
}
