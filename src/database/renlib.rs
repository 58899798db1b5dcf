//! The bytes of RenLib's `.lib`: a header, then a tree of moves on 15x15 in pre-order.
//!
//! The database and the game records both read and write it through this.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use anyhow::{Context, Result, ensure};

use crate::Point;

pub const SIDE: u8 = 15;
pub const MAGIC: &[u8] = b"\xffRenLib\xff";
/// Parts a comment's first line from the rest.
pub const AFTER_TITLE: u8 = 0x08;

const HEADER_BYTES: usize = 20;
/// The newest that there is.
const VERSION: [u8; 2] = [3, 4];
/// The oldest files have no header, and start with this, the centre.
const CENTRE: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow.
const IS_EXTENDED: u8 = 0x01;
/// In the second of those.
const HAS_TEXT: u8 = 0x01;

/// Why a library cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoHeader,
    NewerVersion([u8; 2]),
    NoCell(u8),
    CutShort,
    /// Every node is whole, but the last ones promise more.
    OpenEnd,
    MoreFollows,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoHeader => write!(f, "it does not start as a RenLib library does"),
            Self::NewerVersion([major, minor]) => write!(
                f,
                "it has RenLib's version {major}.{minor}, and this program reads up to {}.{}",
                VERSION[0], VERSION[1]
            ),
            Self::NoCell(cell) => write!(f, "the library is damaged: {cell:#04x} is no cell"),
            Self::CutShort | Self::OpenEnd => write!(f, "the library is cut short"),
            Self::MoreFollows => write!(f, "the library is damaged: more follows its last move"),
        }
    }
}

impl std::error::Error for Flaw {}

/// RenLib draws a node's text and mark on its cell while the parent's position is shown.
#[derive(Default)]
pub struct Node<Text> {
    /// The root and a pass have none.
    pub cell: Option<Point>,
    /// Otherwise it is the root, or only marks its cell.
    pub is_move: bool,
    pub has_sibling: bool,
    pub is_leaf: bool,
    pub is_marked: bool,
    pub is_start: bool,
    pub comment: Text,
    pub text: Text,
}

pub fn header() -> Vec<u8> {
    let mut bytes = [MAGIC, &VERSION].concat();
    bytes.resize(HEADER_BYTES, 0xff);
    bytes
}

/// The nodes below one that is being written. A move has what its writer knows it by.
pub struct Children<Text, Move>(Vec<(Node<Text>, Option<Move>)>);

impl<Text: Default, Move> Children<Text, Move> {
    /// With no cell it is a pass. With no move it only marks its cell.
    pub fn add(&mut self, cell: Option<Point>, played: Option<Move>) -> usize {
        let node = Node {
            cell,
            is_move: played.is_some(),
            ..Node::default()
        };
        self.0.push((node, played));
        self.0.len() - 1
    }

    /// The node that bears a cell's text and mark: the move there, or else one that is no move.
    pub fn on(&mut self, point: Point) -> &mut Node<Text> {
        let found = (self.0.iter()).position(|it| it.0.cell == Some(point));
        let index = found.unwrap_or_else(|| self.add(Some(point), None));
        &mut self.0[index].0
    }
}

/// A whole library. For the root and each move in turn, `visit` fills in the node and names its children.
pub fn write_tree<Text: AsRef<[u8]> + Default, Move>(
    root: Move,
    mut visit: impl FnMut(Move, &mut Node<Text>, &mut Children<Text, Move>),
) -> Vec<u8> {
    // RenLib skips the first node that has no cell, so without a root it would skip a pass.
    let (mut bytes, mut pending) = (header(), vec![(Node::default(), Some(root))]);
    while let Some((mut node, played)) = pending.pop() {
        let mut children = Children(Vec::new());
        if let Some(played) = played {
            visit(played, &mut node, &mut children);
        }
        node.is_leaf = children.0.is_empty();
        node.write(&mut bytes);
        for (later, (mut child, played)) in children.0.into_iter().rev().enumerate() {
            child.has_sibling = later > 0;
            pending.push((child, played));
        }
    }
    bytes
}

impl<Text: AsRef<[u8]>> Node<Text> {
    /// Its lines end in LF alone.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        let (comment, text) = (self.comment.as_ref(), self.text.as_ref());
        let flags = [
            (HAS_SIBLING, self.has_sibling),
            (IS_LEAF, self.is_leaf),
            (IS_MARKED, self.is_marked),
            (HAS_COMMENT, !comment.is_empty()),
            (IS_START, self.is_start),
            (IS_NO_MOVE, !self.is_move && self.cell.is_some()),
            (IS_EXTENDED, !text.is_empty()),
        ];
        bytes.push(self.cell.map_or(0, |it| 16 * (SIDE - 1 - it.y) + it.x + 1));
        bytes.push(flags.iter().map(|&(bit, on)| bit * u8::from(on)).sum());
        if !text.is_empty() {
            bytes.extend([0, HAS_TEXT]);
        }
        for (text, mut in_title) in [(comment, true), (text, false)] {
            for &byte in text {
                match byte {
                    b'\n' if std::mem::take(&mut in_title) => bytes.push(AFTER_TITLE),
                    b'\n' => bytes.extend(b"\r\n"),
                    0 => bytes.push(b' '),
                    _ => bytes.push(byte),
                }
            }
            if !text.is_empty() {
                bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
            }
        }
    }
}

pub struct Reader<'a> {
    /// What the nodes' ranges point into. Copied only if an old comment has to be cleaned.
    pub bytes: Cow<'a, [u8]>,
    /// How far it has read.
    pub at: usize,
    has_root: bool,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Flaw> {
        let at = header_length(bytes)?;
        let bytes = bytes.into();
        Ok(Reader {
            bytes,
            at,
            has_root: false,
        })
    }

    /// Visits each node with what `visit` made of its parent, and the bytes so far.
    ///
    /// An error that is not `visit`'s own is a [`Flaw`].
    pub fn walk<Parent: Copy>(
        &mut self,
        root: Parent,
        mut visit: impl FnMut(Parent, Node<Range<usize>>, &[u8]) -> Result<Parent>,
    ) -> Result<()> {
        // The nodes that wait for another child.
        let mut forks = Vec::new();
        let (mut next, mut has_branched) = (Some(root), false);
        let mut walk = || {
            while let Some(parent) = next {
                if self.at == self.bytes.len() {
                    // RenLib saves a position as one line, with the flags that it had in its library.
                    ensure!(!has_branched, Flaw::OpenEnd);
                    break;
                }
                let node = self.node()?;
                forks.extend(node.has_sibling.then_some(parent));
                let is_leaf = node.is_leaf;
                has_branched |= is_leaf && node.is_move && self.at < self.bytes.len();
                let here = visit(parent, node, &self.bytes)?;
                next = if is_leaf { forks.pop() } else { Some(here) };
            }
            // An editor or a transfer may have added a line end, or DOS's Ctrl-Z.
            ensure!(
                self.bytes[self.at..]
                    .iter()
                    .all(|byte| b"\0\r\n\x1a".contains(byte)),
                Flaw::MoreFollows
            );
            Ok(())
        };
        walk().with_context(|| format!("byte {}", self.at))
    }

    fn node(&mut self) -> Result<Node<Range<usize>>, Flaw> {
        let [cell, flags] = self.pair()?;
        let has = |flag| flags & flag != 0;
        let has_text = has(IS_EXTENDED) && self.pair()?[1] & HAS_TEXT != 0;
        let cell = parse_cell(cell)?;
        // As in RenLib, the first node with no cell is the root wherever it comes.
        let is_root = cell.is_none() && !std::mem::replace(&mut self.has_root, true);
        let comment = if has(HAS_OLD_COMMENT) {
            self.old_text()?
        } else if has(HAS_COMMENT) {
            self.text()?
        } else {
            0..0
        };
        let text = if has_text { self.text()? } else { 0..0 };
        Ok(Node {
            cell,
            is_move: !(is_root || (has(IS_NO_MOVE) && has(IS_LEAF))),
            has_sibling: has(HAS_SIBLING),
            is_leaf: has(IS_LEAF),
            is_marked: has(IS_MARKED),
            is_start: has(IS_START),
            comment,
            text,
        })
    }

    fn pair(&mut self) -> Result<[u8; 2], Flaw> {
        let pair = self.bytes[self.at..].first_chunk();
        let pair = *pair.ok_or(Flaw::CutShort)?;
        self.at += 2;
        Ok(pair)
    }

    /// It ends with a zero, and is padded to an even length.
    fn text(&mut self) -> Result<Range<usize>, Flaw> {
        let start = self.at;
        loop {
            if let Some(zero) = self.pair()?.iter().position(|&byte| byte == 0) {
                return Ok(start..self.at - 2 + zero);
            }
        }
    }

    /// It is ASCII, and its last byte has the top bit set.
    fn old_text(&mut self) -> Result<Range<usize>, Flaw> {
        let start = self.at;
        while self.pair()?.is_ascii() {}
        let last = self.at - 2 + usize::from(self.bytes[self.at - 2].is_ascii());
        let byte = &mut self.bytes.to_mut()[last];
        *byte &= 0x7f;
        Ok(start..last + usize::from(*byte != 0))
    }
}

fn header_length(bytes: &[u8]) -> Result<usize, Flaw> {
    if bytes.first() == Some(&CENTRE) {
        return Ok(0);
    }
    let header = bytes.get(..HEADER_BYTES);
    let rest = header.and_then(|header| header.strip_prefix(MAGIC));
    let rest = rest.ok_or(Flaw::NoHeader)?;
    match [rest[0], rest[1]] {
        version if version > VERSION => Err(Flaw::NewerVersion(version)),
        _ => Ok(HEADER_BYTES),
    }
}

/// 16 * row + column + 1, with row 0 at the top. 0 is a pass.
fn parse_cell(cell: u8) -> Result<Option<Point>, Flaw> {
    match (cell / 16, cell % 16) {
        (0, 0) => Ok(None),
        (row @ ..SIDE, column @ 1..) => Ok(Some(Point::new(column - 1, SIDE - 1 - row))),
        _ => Err(Flaw::NoCell(cell)),
    }
}
