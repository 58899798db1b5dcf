//! The positions that threads are inside of at this moment.
//!
//! A claim is only a hint. One that is lost costs some repeated work, and never a wrong value.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 1 << 12;
const FREE: u64 = 0;

pub struct Claims(Box<[AtomicU64]>);

impl Default for Claims {
    fn default() -> Claims {
        Claims((0..SLOTS).map(|_| AtomicU64::new(FREE)).collect())
    }
}

impl Claims {
    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[hash as usize % SLOTS]
    }

    #[inline]
    pub fn is_taken(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    /// Claims a position until the result is dropped, unless its slot is in use.
    #[inline]
    pub fn take(&self, hash: u64) -> Option<Claim<'_>> {
        let slot = self.slot(hash);
        (slot.load(Relaxed) == FREE).then(|| {
            slot.store(hash, Relaxed);
            Claim(slot)
        })
    }
}

pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(FREE, Relaxed);
    }
}
