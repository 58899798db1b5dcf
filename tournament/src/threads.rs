//! Starting threads so that a lack of memory is an error, and no abort.

use std::{io, thread::Builder};

use amoba::internal::has_room;

/// Several stacks' worth.
const HEADROOM_BYTES: usize = 16 << 20;

/// A thread whose stack only just fits aborts the program at its first allocation, so this refuses sooner.
pub fn builder() -> io::Result<Builder> {
    (has_room(HEADROOM_BYTES).then(Builder::new)).ok_or(io::ErrorKind::OutOfMemory.into())
}
