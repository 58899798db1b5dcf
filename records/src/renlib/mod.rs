//! RenLib's `.lib`: a header, then a tree of moves on 15x15 in pre-order.
//!
//! A node is a cell and flags, then its comment and its board text. RenLib draws a node's text and
//! mark on its cell while the parent's position is shown, so here they are the parent's marks.

mod draft;
mod read;
mod write;

pub(crate) use read::parse;
pub(crate) use write::write;

use crate::Size;

const SIZE: Size = Size::square(15);
pub(crate) const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
/// The newest that there is.
const VERSION: [u8; 2] = [3, 4];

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

/// Parts a comment's first line from the rest.
const AFTER_TITLE: &str = "\x08";
