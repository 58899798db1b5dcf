//! The table's memory, and hints to the system and the processor about it.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use bytemuck::allocation::{try_zeroed_slice_box, zeroed_slice_box};

use crate::memory::{MIN_HASH, has_room};

const WORDS_PER_LINE: usize = 8;
const MIN_WORDS: usize = 2 * WORDS_PER_LINE;

pub type CacheLine = [AtomicU64; WORDS_PER_LINE];

/// Zeroed cache lines. The system hands them over page by page, so making them takes no time.
pub struct Lines {
    words: Box<[AtomicU64]>,
    first: usize,
}

impl Lines {
    /// About `bytes` of lines, or as many as the system will give with `spare_bytes` left over.
    pub fn new(mut bytes: usize, spare_bytes: usize) -> Lines {
        // Asking the allocator for the alignment would make it clear every page at once.
        let words: Box<[AtomicU64]> = loop {
            let count = (bytes / size_of::<AtomicU64>()).max(MIN_WORDS);
            if bytes <= MIN_HASH {
                break zeroed_slice_box(count);
            }
            if has_room(bytes.saturating_add(spare_bytes))
                && let Ok(words) = try_zeroed_slice_box(count)
            {
                break words;
            }
            bytes /= 2;
        };
        #[cfg(target_os = "linux")]
        prefer_huge_pages(&words);
        let first = words.as_ptr().align_offset(size_of::<CacheLine>()) % WORDS_PER_LINE;
        Lines { words, first }
    }

    /// The line that a hash's high bits pick.
    #[inline]
    pub fn pick(&self, hash: u64) -> &CacheLine {
        let count = self.words.len() / WORDS_PER_LINE - 1;
        let index = ((u128::from(hash) * count as u128) >> 64) as usize;
        &self.words[self.first..].as_chunks().0[index]
    }
}

/// Random reads over many megabytes miss the TLB on nearly every probe otherwise.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(words: &[AtomicU64]) {
    const HUGE_PAGE: usize = 2 << 20;
    if let Some(aligned) = words.get(words.as_ptr().align_offset(HUGE_PAGE)..) {
        let length = size_of_val(aligned) / HUGE_PAGE * HUGE_PAGE;
        let start = aligned.as_ptr().cast_mut().cast();
        // SAFETY: the range lies inside `words`, and this advice changes no contents.
        unsafe { libc::madvise(start, length, libc::MADV_HUGEPAGE) };
    }
}

#[inline]
pub fn prefetch(line: &CacheLine) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = line;
}
