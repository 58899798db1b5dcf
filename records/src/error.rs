//! Why something cannot be read or written, as values that a front end can word in any language.
//!
//! They display in English, and serialise as objects whose `kind` names the variant.

use std::fmt;

use amoba::internal::renlib::Flaw;
use serde::Serialize;

use crate::{Color, Point, Size};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns with a [`Cause`] unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $cause:expr $(,)?) => {
        if !$holds {
            return Err($cause.into());
        }
    };
}
pub(crate) use ensure;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Error {
    pub place: Option<Place>,
    pub cause: Cause,
}

/// Where in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", content = "at", rename_all = "camelCase")]
pub enum Place {
    #[error("line {0}")]
    Line(usize),
    #[error("the game that starts on line {0}")]
    GameOnLine(usize),
    #[error("byte {0}")]
    Byte(usize),
}

/// `number` counts moves from 1. `found` is the file's own text, cut short, quoted and escaped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Cause {
    // The file as a whole.
    #[error("the file is empty: it holds no game")]
    Empty,
    #[error("the file holds no game")]
    NoGame,
    #[error("it is larger than {mib} MiB")]
    TooLarge { mib: u64 },
    #[error("it holds more than {limit} games")]
    TooManyGames { limit: usize },
    #[error("cannot unpack it: it is damaged or cut short")]
    CannotUnpack,
    #[error("Amoba cannot read {what}")]
    Foreign { what: Foreign },
    #[error("the file is cut short")]
    CutShort,
    #[error("expected {what}, found {found}")]
    Expected { what: Expected, found: String },
    #[error("the board's sides must be numbers from 1 to {most}")]
    BadSize { most: u8 },
    #[error(
        "{name} is no encoding known here. Some are utf-8, gbk, big5, shift_jis and windows-1250"
    )]
    UnknownEncoding { name: String },
    #[error("it is a record of go or another game, whose moves five in a row does not allow")]
    OtherGame,

    // Moves and stones.
    #[error("move {number} is off the board")]
    OffAnyBoard { number: usize },
    #[error("move {number} ({point}) is off the {size} board")]
    OffBoard {
        number: usize,
        point: Point,
        size: Size,
    },
    #[error("move {number} ({point}) is on the stone of move {earlier}")]
    OnStone {
        number: usize,
        point: Point,
        earlier: usize,
    },
    #[error("move {number} ({point}) is on a set-up stone")]
    OnSetupStone { number: usize, point: Point },
    #[error("move {number} is {side}'s, but it is {}'s turn", !*.side)]
    OutOfTurn { number: usize, side: Color },
    #[error("a set-up stone is off the {size} board")]
    SetupOffBoard { size: Size },
    #[error("{point} is set up as both black and white")]
    BothColours { point: Point },

    // Move lists, links and drawn boards.
    #[error("move {number}: expected a letter and a number such as h8, found {found}")]
    NotAMove { number: usize, found: String },
    #[error(
        "move {number}: expected a letter and a number such as h8, or the move's own number, found {found}"
    )]
    WrongNumber { number: usize, found: String },
    #[error(
        "the list is cut short: move {number}: expected a letter and a number such as h8, found {found}"
    )]
    ListCutShort { number: usize, found: String },
    #[error("{found} follows the result")]
    FollowsResult { found: String },
    #[error(
        "move {number}: {found} is in brackets, so it may be a variation or an offer. \
             Put it in {{braces}} to make it a comment, or drop the brackets to play it"
    )]
    InBrackets { number: usize, found: String },
    #[error("move {number}: \"--\" may be a pass or nothing. Write \"pass\", or leave it out")]
    DoubtfulDash { number: usize },
    #[error("the link is damaged")]
    DamagedLink,
    #[error("the link is cut short")]
    LinkCutShort,
    #[error("unknown rule {found}")]
    UnknownRule { found: String },
    #[error("the turn must be black or white")]
    BadTurn,
    #[error(
        "the link does not carry its moves, and Amoba downloads nothing: \
             open it in a browser, then save or copy the record"
    )]
    LinkWithoutMoves,
    #[error("this row of the board has {cells} cells, and the first has {width}")]
    UnevenRow { cells: usize, width: usize },
    #[error("a row of the board is missing, misnumbered or has a sign that is no cell")]
    RowMissing,

    // SGF.
    #[error("the file holds no SGF game, which starts with \"(;\"")]
    NoSgfGame,
    #[error("a property stands outside any game")]
    OutsideGame,
    #[error("the file ends, or another game starts, before the game's closing bracket")]
    UnclosedGame,
    #[error("the value {found} has no closing ]")]
    UnclosedValue { found: String },
    #[error("{property} has two values")]
    TwoValues { property: String },

    // RenLib, RenjuNet and Yixin-Board.
    #[error("{}", Flaw::NoHeader)]
    NoLibrary,
    #[error("{}", Flaw::NewerVersion([*.major, *.minor]))]
    NewerLibrary { major: u8, minor: u8 },
    #[error("{}", Flaw::NoCell(*.byte))]
    NoCell { byte: u8 },
    #[error("{}", Flaw::MoreFollows)]
    MoreFollows,
    #[error("it is XML or a web page, and holds no RenjuNet game")]
    NoRenjuNetGame,
    /// The detail is the XML reader's, in English.
    #[error("the XML is damaged: {detail}")]
    DamagedXml { detail: String },
    #[error("a name is longer than {bytes} bytes")]
    LongName { bytes: usize },
    #[error("{announced} moves are announced, but {numbers} numbers follow")]
    WrongCount { announced: i64, numbers: usize },
    #[error("{announced} moves are announced, but the file ends after move {number}")]
    EndsAfter { announced: u8, number: usize },

    // Writing.
    #[error("{name}: the name must end in {}", crate::Format::EXTENSIONS)]
    UnknownFormat { name: String },
    #[error("a .psq holds one game, not {count}")]
    OneGameOnly { count: usize },
    #[error(
        "{black} black and {white} white stones with {to_move} to move cannot come from moves in turn"
    )]
    #[serde(rename_all = "camelCase")]
    NotInTurn {
        black: usize,
        white: usize,
        to_move: Color,
    },
    #[error("move {number} is a pass")]
    Pass { number: usize },
    #[error("a .lib is for 15x15, not {size}")]
    LibrarySize { size: Size },
    #[error("{point} is off the 15x15 board")]
    OffLibrary { point: Point },
    #[error("a .lib cannot hold stones that are set up or taken off in mid-game")]
    LibrarySetup,
}

/// Files that people take for game files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum Foreign {
    #[error(
        "a Yixin or Rapfi database of positions: export it as a .lib, with amoba convert or with yxdbtolib in Rapfi"
    )]
    Database,
    #[error("a ZIP archive: unpack it first")]
    Zip,
    #[error("a RAR archive: unpack it first")]
    Rar,
    #[error("a 7-Zip archive: unpack it first")]
    SevenZip,
    #[error("a PDF document")]
    Pdf,
    #[error("rich text: save it as plain text")]
    RichText,
    #[error("a picture")]
    Picture,
    #[error("a binary file of this kind")]
    Binary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum Expected {
    #[error("a property such as B[hh]")]
    Property,
    #[error("two letters such as hh")]
    TwoLetters,
    #[error("a header such as \"Piskvorky 15x15\"")]
    PsqHeader,
    #[error("a move as x,y,ms")]
    PsqMove,
    #[error("two names and then moves")]
    Names,
    #[error("numbers")]
    Numbers,
    #[error("the board's height and width, then the number of moves")]
    SavHeader,
}

impl Expected {
    pub(crate) fn found(self, text: &str) -> Cause {
        let found = crate::text::excerpt(text);
        Cause::Expected { what: self, found }
    }
}

impl Cause {
    pub(crate) fn at(self, place: Place) -> Error {
        Error::from(self).at(place)
    }
}

impl Error {
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.place.get_or_insert(place);
        self
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { place: None, cause }
    }
}

impl From<Flaw> for Cause {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::NoHeader => Self::NoLibrary,
            Flaw::NewerVersion([major, minor]) => Self::NewerLibrary { major, minor },
            Flaw::NoCell(byte) => Self::NoCell { byte },
            Flaw::CutShort | Flaw::OpenEnd => Self::CutShort,
            Flaw::MoreFollows => Self::MoreFollows,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "{place}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

/// For `map_err`.
pub(crate) fn on_line(number: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(Place::Line(number))
}
