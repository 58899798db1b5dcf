//! Starting threads so that a lack of memory is an error, and no abort.

use std::{hint::black_box, io, thread::Builder};

/// Several stacks' worth.
const HEADROOM_BYTES: usize = 16 << 20;

/// A thread whose stack only just fits aborts the program at its first allocation, so this refuses sooner.
pub fn builder() -> io::Result<Builder> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(HEADROOM_BYTES)?;
    black_box(&probe);
    Ok(Builder::new())
}
