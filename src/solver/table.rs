//! A table of positions that costs nothing until it is used, and grows up to a bound.

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 32;

#[derive(Clone, Copy, Default)]
struct Slot<T> {
    /// Zero if the slot is free.
    hash: u64,
    /// The logarithm of the positions that it took to find the value.
    effort: u8,
    value: T,
}

pub struct Table<T> {
    buckets: Vec<[Slot<T>; WAYS]>,
    most_buckets: usize,
    used: usize,
}

impl<T: Copy + Default> Table<T> {
    pub fn new(most_bytes: usize) -> Table<T> {
        let most_buckets = (most_bytes / size_of::<[Slot<T>; WAYS]>()).max(1);
        Table {
            buckets: Vec::new(),
            most_buckets: 1 << most_buckets.ilog2(),
            used: 0,
        }
    }

    #[inline]
    fn index(&self, hash: u64) -> usize {
        hash as usize & self.buckets.len().wrapping_sub(1)
    }

    #[inline]
    fn slot(&self, hash: u64) -> Option<&Slot<T>> {
        let bucket = self.buckets.get(self.index(hash))?;
        bucket.iter().find(|slot| slot.hash == hash)
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<T> {
        self.slot(hash).map(|slot| slot.value)
    }

    /// A rank for how hard the position's value was to find, or 0 if it is not here.
    pub fn effort(&self, hash: u64) -> u8 {
        self.slot(hash).map_or(0, |slot| slot.effort)
    }

    /// Stores a value that took this many positions to find, if need be in place of a cheap one.
    pub fn put(&mut self, hash: u64, value: T, positions: u64) {
        if self.used * 2 >= self.buckets.len() * WAYS && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        self.insert(Slot {
            hash,
            effort: positions.max(1).ilog2() as u8 + 1,
            value,
        });
    }

    fn insert(&mut self, mut new: Slot<T>) {
        let index = self.index(new.hash);
        let slot = self.buckets[index]
            .iter_mut()
            .min_by_key(|slot| (slot.hash != new.hash, slot.effort))
            .expect("a bucket has slots");
        if slot.hash == new.hash {
            new.effort = new.effort.max(slot.effort);
        }
        self.used += usize::from(slot.hash == 0);
        *slot = new;
    }

    fn grow(&mut self) {
        let count = (self.buckets.len() * 2).max(FIRST_BUCKETS);
        let (count, mut empty) = (count.min(self.most_buckets), Vec::new());
        // Short of memory, it stays as it is and forgets more.
        if !self.buckets.is_empty() && empty.try_reserve_exact(count).is_err() {
            self.most_buckets = self.buckets.len();
            return;
        }
        empty.resize(count, [Slot::default(); WAYS]);
        let old = std::mem::replace(&mut self.buckets, empty);
        self.used = 0;
        let slots = old.into_iter().flatten().filter(|slot| slot.hash != 0);
        slots.for_each(|slot| self.insert(slot));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::mix;

    #[test]
    fn a_full_table_stays_within_its_bound_and_keeps_what_was_costly() {
        let mut table = Table::new(1 << 14);
        assert_eq!((table.get(mix(0)), table.buckets.capacity()), (None, 0));
        table.put(mix(0), 7, 1_000);
        (1..100_000).for_each(|n| table.put(mix(n), n as u32, 1));
        assert_eq!(size_of_val(&table.buckets[..]), 1 << 14);
        assert_eq!(table.get(mix(0)), Some(7));
        assert_eq!(table.get(mix(99_999)), Some(99_999));
    }
}
