//! Shares memory out between the hash table, the threads and the rest: under a limit that was stated,
//! and then under what the system will give.

const MIB: usize = 1 << 20;

/// The most threads that an engine takes.
pub const MAX_THREADS: usize = 256;
pub const MAX_HASH_KIB_LOG2: u32 = 24;
/// The table of a new `Engine`, and the program's.
pub(crate) const LIBRARY_HASH: usize = 32 * MIB;
pub(crate) const DEFAULT_HASH: usize = 64 * MIB;
/// A manager's memory limit raises the default as far as this.
const MOST_DEFAULT_HASH: usize = 1024 * MIB;
/// A table this small is taken for granted, like any other small allocation.
pub(crate) const MIN_HASH: usize = 64 << 10;

/// The process without its table and search threads: code, rule tables, weights and buffers.
const FIXED_BYTES: usize = 8 * MIB;
/// The least of that to play at all: rule tables, one thread's state, the forced-four check and the
/// smallest hash table.
pub const MIN_PLAYING_BYTES: usize = 4 * MIB;
/// A search thread's state at the longest line, and the part of its stack that it touches.
const THREAD_BYTES: usize = 2 * MIB;
/// The whole of that stack, which counts only against a cap on the address space.
pub const STACK_BYTES: usize = 2 * MIB;
/// Threads without a table to share gain nothing, so they get one part in this many of the room at most.
const THREAD_PARTS: usize = 2;

/// Whether the system would give this much more. A small allocation that fails aborts the
/// process, so whoever takes much must first see that enough is left.
pub fn has_room(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let has_room = probe.try_reserve_exact(bytes).is_ok();
    // The compiler would drop an allocation that nobody uses, and assume that it succeeded.
    std::hint::black_box(probe);
    has_room
}

/// As many of the `wanted` threads as the system has room for, and no fewer than are `running`.
pub fn threads_with_room(wanted: usize, running: usize) -> usize {
    let least = running.clamp(1, wanted);
    let fits = |&threads: &usize| has_room(bytes_beside_table(THREAD_PARTS * threads));
    (least + 1..=wanted).rev().find(fits).unwrap_or(least)
}

/// What the table has to leave of the address space.
pub fn bytes_beside_table(threads: usize) -> usize {
    FIXED_BYTES + threads * (THREAD_BYTES + STACK_BYTES)
}

/// What a file may keep of a memory limit: the book, or the changes of a merge or an import.
pub fn file_share(limit: usize) -> usize {
    limit / 4
}

/// What a file may take of it while it is read.
pub fn reading_share(limit: usize) -> usize {
    2 * file_share(limit)
}

/// What the user and the manager asked for. `None` leaves the choice to us.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wishes {
    pub threads: Option<usize>,
    pub hash_bytes: Option<usize>,
    pub max_memory: Option<usize>,
    /// The system's limit, which holds beside the manager's.
    pub system_memory: Option<usize>,
    /// What the book and the database take of it.
    pub file_bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resources {
    pub threads: usize,
    pub hash_bytes: usize,
}

impl Resources {
    /// The most memory that the table and the threads may come to.
    pub fn bytes(self) -> usize {
        self.hash_bytes.saturating_add(self.threads * THREAD_BYTES)
    }
}

impl Wishes {
    pub fn memory_limit(self) -> Option<usize> {
        self.max_memory.into_iter().chain(self.system_memory).min()
    }

    pub fn fit(self, default_threads: usize) -> Resources {
        let limit = self.memory_limit().unwrap_or(usize::MAX);
        // A sixteenth is kept back for what the system and the allocator add.
        let room = (limit - limit / 16).saturating_sub(FIXED_BYTES + self.file_bytes);
        let threads = self.threads.unwrap_or(default_threads);
        let threads = threads
            .min(room / THREAD_PARTS / THREAD_BYTES)
            .clamp(1, MAX_THREADS);
        // A manager's limit is also an offer. A share is left for a book that is still loading.
        let offered = self.max_memory.map_or(0, |_| room - file_share(room));
        let default_hash = offered.clamp(DEFAULT_HASH, MOST_DEFAULT_HASH);
        let hash_bytes = (self.hash_bytes.unwrap_or(default_hash))
            .min(room.saturating_sub(threads * THREAD_BYTES))
            .clamp(MIN_HASH, 1024usize.saturating_mul(1 << MAX_HASH_KIB_LOG2));
        Resources {
            threads,
            hash_bytes,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wish_for_threads_outranks_the_default() {
        let threads = |threads| {
            let wishes = Wishes {
                threads,
                ..Wishes::default()
            };
            wishes.fit(6).threads
        };
        assert_eq!([threads(None), threads(Some(9))], [6, 9]);
    }

    #[test]
    fn the_table_grows_into_a_managers_limit_unless_its_size_is_set() {
        let hash_mib =
            |max_memory: Option<usize>, system_memory: Option<usize>, hash: Option<usize>| {
                let [max_memory, system_memory, hash_bytes] =
                    [max_memory, system_memory, hash].map(|mib| mib.map(|mib| mib * MIB));
                let wishes = Wishes {
                    max_memory,
                    system_memory,
                    hash_bytes,
                    ..Wishes::default()
                };
                wishes.fit(1).hash_bytes / MIB
            };
        assert_eq!(hash_mib(Some(350), None, None), 240);
        assert_eq!(hash_mib(Some(3_500), None, None), 1_024);
        assert_eq!(hash_mib(Some(3_500), Some(350), None), 240);
        assert_eq!(hash_mib(Some(350), None, Some(8)), 8);
        assert_eq!(hash_mib(None, Some(350), None), 64);
    }

    #[test]
    fn the_memory_limit_outranks_every_wish() {
        let most = Some(usize::MAX);
        for mib in 16..2000 {
            let limit = mib * MIB;
            let limits = [Some(limit), most];
            let fit = Wishes {
                threads: most,
                hash_bytes: most,
                max_memory: limits[mib % 2],
                system_memory: limits[1 - mib % 2],
                file_bytes: limit / 8,
            }
            .fit(4);
            assert!(FIXED_BYTES + limit / 8 + fit.bytes() < limit);
            assert!(fit.hash_bytes >= 2 * MIB);
        }
    }

    #[test]
    fn an_impossible_limit_gets_the_least_we_can_play_with() {
        let fit = Wishes {
            max_memory: Some(1),
            ..Wishes::default()
        }
        .fit(4);
        assert_eq!(
            fit,
            Resources {
                threads: 1,
                hash_bytes: MIN_HASH
            }
        );
    }
}
