//! The transposition table (TT) that all threads share without locks.
//!
//! An entry is two words: the data, and the hash XOR the data. A torn write reads as a miss.

use std::sync::atomic::Ordering::Relaxed;

use super::memory::{Lines, prefetch};
use super::value::{PLY, is_loss, is_proven, is_win};
use crate::eval::{Eval, MOST_POINTS};
use crate::game::Cell;

const GENERATIONS: u64 = 32;
const MAX_STORED_DEPTH: i32 = (1 << 12) - 1;

/// What a stored value says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Cell,
    pub value: i32,
    pub eval: Eval,
    pub depth: i32,
    pub bound: Bound,
    pub was_pv: bool,
}

impl Entry {
    /// Whether the true value lies on the same side of `beta` as the stored one.
    #[inline]
    pub fn cuts_off(&self, beta: i32) -> bool {
        self.bound
            != if self.value >= beta {
                Bound::Upper
            } else {
                Bound::Lower
            }
    }

    /// A proof holds at any depth.
    #[inline]
    pub fn is_proof(&self) -> bool {
        is_proven(self.value) && self.cuts_off(0)
    }

    #[inline]
    fn pack(self, generation: u64) -> u64 {
        const { assert!(MOST_POINTS < 1 << 13 && Eval::LEAST_DOUBT >= -8 && Eval::MOST_DOUBT < 8) };
        u64::from(self.value as u16)
            | u64::from((self.eval.points << 2) as u16) << 14
            | (self.eval.doubt as u64 & 15) << 30
            | (self.best.index() as u64) << 34
            | (self.depth.clamp(0, MAX_STORED_DEPTH) as u64) << 44
            | (self.bound as u64) << 56
            | u64::from(self.was_pv) << 58
            | generation << 59
    }

    #[inline]
    fn unpack(data: u64) -> Entry {
        Entry {
            value: (data as i16).into(),
            eval: Eval {
                points: ((data >> 14) as i16 >> 2).into(),
                doubt: ((data >> 26) as i8 >> 4).into(),
            },
            best: Cell::from_index((data >> 34) as usize % Cell::COUNT),
            depth: (data >> 44) as i32 & MAX_STORED_DEPTH,
            bound: match data >> 56 & 3 {
                2 => Bound::Lower,
                3 => Bound::Exact,
                _ => Bound::Upper,
            },
            was_pv: data >> 58 & 1 != 0,
        }
    }
}

/// Brings a proven result `plies` nearer. The table counts from the node, the search from the root.
#[inline]
fn nearer(value: i32, plies: i32) -> i32 {
    value + plies * (i32::from(is_win(value)) - i32::from(is_loss(value)))
}

pub struct Table {
    lines: Lines,
    bytes: usize,
    generation: u64,
}

impl Table {
    /// It is smaller than `bytes` if the system would otherwise not have `spare_bytes` left.
    pub fn new(bytes: usize, spare_bytes: usize) -> Table {
        Table {
            lines: Lines::new(bytes, spare_bytes),
            bytes,
            generation: 0,
        }
    }

    /// The size that was asked for.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Marks all entries as left over from an earlier search.
    pub fn new_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.lines.pick(hash));
    }

    #[inline]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        self.lines
            .pick(hash)
            .as_chunks()
            .0
            .iter()
            .find_map(|[check, data]| {
                let data = data.load(Relaxed);
                (check.load(Relaxed) ^ data == hash).then(|| {
                    let entry = Entry::unpack(data);
                    Entry {
                        value: nearer(entry.value, -(ply as i32)),
                        ..entry
                    }
                })
            })
    }

    /// Replaces the position's own entry, or else the bucket's shallowest and oldest.
    #[inline]
    pub fn store(&self, hash: u64, ply: usize, mut entry: Entry) {
        entry.value = nearer(entry.value, ply as i32);
        let slots = self.lines.pick(hash).as_chunks::<2>().0;
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let data = slot[1].load(Relaxed);
            let (old, searches_ago) = (
                Entry::unpack(data),
                (self.generation + GENERATIONS - (data >> 59)) % GENERATIONS,
            );
            if slot[0].load(Relaxed) ^ data == hash {
                let is_much_deeper = old.depth > entry.depth + 3 * PLY
                    && searches_ago == 0
                    && (entry.bound != Bound::Exact || entry.depth <= 0);
                // A proof gives way only to one that is as short.
                let keeps_old = match (old.is_proof(), entry.is_proof()) {
                    (true, true) => old.value.abs() > entry.value.abs(),
                    (old_is_proof, is_proof) => (old_is_proof || is_much_deeper) && !is_proof,
                };
                if keeps_old {
                    return;
                }
                if entry.best == Cell::NONE {
                    entry.best = old.best;
                }
                victim = slot;
                break;
            }
            let worth = if data == 0 {
                i32::MIN
            } else {
                old.depth + 4 * PLY * (i32::from(old.is_proof()) - searches_ago as i32)
            };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data = entry.pack(self.generation);
        victim[0].store(hash ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::super::value::win_in;
    use super::*;

    #[test]
    fn a_win_keeps_its_distance_from_the_node_and_outlasts_estimates_and_longer_wins() {
        let table = Table::new(0, 0);
        let best = Cell::from_index(500);
        let win = Entry {
            best,
            value: win_in(9),
            eval: Eval {
                points: -6_000,
                doubt: Eval::LEAST_DOUBT,
            },
            depth: PLY,
            bound: Bound::Lower,
            was_pv: true,
        };
        table.store(77, 4, win);
        table.store(
            77,
            4,
            Entry {
                value: 12,
                depth: 20 * PLY,
                ..win
            },
        );
        let value = win_in(11);
        table.store(77, 4, Entry { value, ..win });
        assert_eq!(
            table.probe(77, 2),
            Some(Entry {
                value: win_in(7),
                ..win
            })
        );
        assert_eq!(table.probe(78, 2), None);
    }
}
