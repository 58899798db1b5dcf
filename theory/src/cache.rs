//! A map of bounded size, which forgets what has not been asked for lately.

use std::collections::HashMap;
use std::hash::Hash;

pub struct Cache<K, V> {
    recent: HashMap<K, V>,
    older: HashMap<K, V>,
    most_recent: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn new(most_bytes: usize) -> Cache<K, V> {
        // There are two maps, and one that has just grown is less than half full.
        let most_recent = most_bytes / (5 * size_of::<(K, V)>());
        Cache {
            recent: HashMap::new(),
            older: HashMap::new(),
            most_recent,
        }
    }

    pub fn get(&mut self, key: &K) -> Option<V> {
        if let Some(value) = self.recent.get(key) {
            return Some(value.clone());
        }
        let (key, value) = self.older.remove_entry(key)?;
        self.insert(key, value.clone());
        Some(value)
    }

    pub fn insert(&mut self, key: K, value: V) {
        if self.recent.len() >= self.most_recent {
            std::mem::swap(&mut self.recent, &mut self.older);
            self.recent.clear();
        }
        self.recent.insert(key, value);
    }
}
