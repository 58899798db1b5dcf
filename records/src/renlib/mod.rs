//! RenLib's `.lib` as a record. The engine's crate has its bytes, since its database needs them too.
//!
//! RenLib draws a node's text and mark on its cell while the parent's position is shown, so here
//! they are the parent's marks.

mod draft;
mod read;
mod write;

pub(crate) use amoba::internal::renlib::MAGIC;
pub(crate) use read::parse;
pub(crate) use write::write;

use crate::Size;

const SIZE: Size = Size::square(amoba::internal::renlib::SIDE);
