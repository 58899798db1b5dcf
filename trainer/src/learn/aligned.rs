//! Numbers that start on a cache line, so that no row of them straddles one more than it must.

use std::ops::{Deref, DerefMut};

const LINE_BYTES: usize = 64;

pub struct Aligned {
    numbers: Vec<f32>,
    start: usize,
}

impl Aligned {
    pub fn zeros(count: usize) -> Aligned {
        let slack = LINE_BYTES / size_of::<f32>();
        let mut numbers = vec![0.0_f32; count + slack];
        let start = numbers.as_ptr().align_offset(LINE_BYTES) % slack;
        numbers.truncate(start + count);
        Aligned { numbers, start }
    }
}

impl Deref for Aligned {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.numbers[self.start..]
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.numbers[self.start..]
    }
}
