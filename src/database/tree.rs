//! The records as a tree: a position's children, and all that lies below it.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::key::{Images, Key, Place};
use super::{Database, Record, Verdict, after, ancestors, free_points};
use crate::{Point, Position};

/// Which children to delete, each with all that lies below it.
pub struct Selection<Test> {
    pub test: Test,
    /// Whether to look below the children that stay, too.
    pub is_recursive: bool,
}

impl Database {
    /// The moves that lead to a record.
    pub fn children(&self, position: &Position) -> Vec<(Point, Record)> {
        let record = |(point, key)| Some((point, self.record(&key)?));
        moves(position).filter_map(record).collect()
    }

    /// Without the fouls, which may lead to stones that are on file by another order of moves.
    pub fn legal_children(&self, position: &Position) -> Vec<(Point, Record)> {
        let (mut children, fouls) = (self.children(position), LazyCell::new(|| position.fouls()));
        children.retain(|(point, _)| !fouls.contains(point));
        children
    }

    /// Deletes one record, and the text on the cell of each move that leads to it.
    pub fn remove(&mut self, position: &Position) {
        if let Some(key) = Key::of(position) {
            self.erase(key, position);
            self.settle();
        }
    }

    /// A position that another record still leads to stays. Gives how many were deleted.
    pub fn delete_below(
        &mut self,
        root: &Position,
        selection: Selection<impl Fn(Verdict) -> bool>,
    ) -> usize {
        let (mut level, mut deleted) = (Vec::from_iter(Key::of(root).zip(Some(root.clone()))), 0);
        // Ply by ply, so that the fate of all a position's parents is known before its own.
        let mut kept: BTreeSet<Key> = Key::of(root).into_iter().collect();
        while !level.is_empty() {
            let (searched, mut next) = (std::mem::take(&mut kept), BTreeMap::new());
            for (parent_key, parent) in &level {
                for (point, key) in self.child_keys(parent) {
                    let (Some(record), child) = (self.record(&key), after(parent, point)) else {
                        continue;
                    };
                    let is_searched = searched.contains(parent_key);
                    let is_selected = is_searched && (selection.test)(record.verdict());
                    let holds_it = |key: &Key| {
                        self.body(key).is_some() && !(is_selected && searched.contains(key))
                    };
                    if (is_selected || !is_searched)
                        && !parents(&child).any(|(key, _)| holds_it(&key))
                    {
                        self.erase(key.clone(), &child);
                        kept.remove(&key);
                        deleted += 1;
                    } else if is_searched && selection.is_recursive {
                        kept.insert(key.clone());
                    } else {
                        continue;
                    }
                    next.insert(key, child);
                }
            }
            level = next.into_iter().collect();
        }
        self.settle();
        deleted
    }

    /// Adds to `other` this position, those before it and all below it. Gives how many those are.
    pub fn copy_branch(&self, root: &Position, other: &mut Database) -> Result<usize> {
        let mut keys: BTreeSet<_> = ancestors(root).filter_map(|one| Key::of(&one)).collect();
        keys.extend(Key::of(root));
        let mut pending = vec![root.clone()];
        while let Some(position) = pending.pop() {
            for (point, key) in self.child_keys(&position) {
                pending.extend(keys.insert(key).then(|| after(&position, point)));
            }
        }
        let mut copied = 0;
        other.add_many(|add| {
            for key in keys {
                let (Some(body), Some(record)) = (self.body(&key), self.record_with_ground(&key))
                else {
                    continue;
                };
                copied += 1;
                let is_derived = record.findings.derived.is_some();
                add(key, if is_derived { record.to_bytes()? } else { body })?;
            }
            Ok(())
        })?;
        Ok(copied)
    }

    fn erase(&mut self, key: Key, position: &Position) {
        self.write(key, None);
        for (parent, place) in parents(position) {
            if let Some(mut record) = self.record(&parent)
                && record.cells.remove(&place).is_some()
            {
                self.rewrite(parent, &record);
            }
        }
    }

    pub(super) fn child_keys(&self, position: &Position) -> Vec<(Point, Key)> {
        (moves(position).filter(|(_, key)| self.body(key).is_some())).collect()
    }
}

fn moves(position: &Position) -> impl Iterator<Item = (Point, Key)> {
    let images = Images::of(position);
    free_points(position).filter_map(move |point| Some((point, images.as_ref()?.key_after(point)?)))
}

/// Each position that this one can have come from, and the move from there.
pub(super) fn parents(position: &Position) -> impl Iterator<Item = (Key, Place)> {
    let mover = !position.to_move();
    let stones = position.stones().iter();
    stones
        .filter(move |stone| stone.1 == mover)
        .filter_map(move |&(point, _)| {
            let mut parent = position.clone();
            parent.remove(point).ok()?;
            parent.set_to_move(mover);
            Images::of(&parent).map(|images| (images.key(), images.place(point)))
        })
}
