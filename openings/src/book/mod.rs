//! Opening books, kept in the engine's database of positions.
//!
//! A [`Grower`] picks what to search by `dropout`, or by an opening rule's `fifths` or `swap2`. A
//! [`Job`] searches it, and the `graph` files the result and backs it up.

#[cfg(test)]
mod decisions;
mod dropout;
mod fifths;
mod graph;
mod grow;
mod job;
mod swap2;
#[cfg(test)]
mod tests;
mod tree;
mod value;
mod view;

use std::collections::HashSet;

pub use amoba::internal::Database;
use amoba::internal::{ALL_STONES, FIRST_STONES, Note, STORED_RULES, Verdict};
use amoba::opening::OpeningRule;
use amoba::{Position, Size};
use anyhow::{Result, ensure};

pub use fifths::ruled_openings;
pub use grow::{Grower, Next, Plan};
pub use job::{Finished, Job};
pub use tree::{Purpose, Tree, add_tree, to_tree};
pub use view::{
    BookMove, Fourth, fourths, level_openings, main_line, moves, ranked_fifths, ruled_moves,
    score_text,
};

use crate::after;
use crate::symmetry::Key;
use graph::Graph;

pub fn ensure_storable(position: &Position) -> Result<()> {
    let rule = position.rule();
    ensure!(
        STORED_RULES.contains(&rule),
        "a .db holds {}, but not {rule}",
        STORED_RULES.map(|it| it.to_string()).join(", ")
    );
    Ok(())
}

/// What an opening rule asks of a book in a position.
#[derive(Clone, Copy)]
pub enum Stage {
    /// Swap2's three stones.
    Levelling,
    /// Renju's first five.
    Ruled(OpeningRule, Due),
    Free,
}

/// What is to be laid next under one of renju's opening rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    FirstThree,
    Fourth,
    Fifths,
}

impl Stage {
    pub fn of(opening: Option<OpeningRule>, position: &Position) -> Stage {
        match (opening, position.stones().len()) {
            (Some(OpeningRule::Swap2), ..FIRST_STONES) => Stage::Levelling,
            (None | Some(OpeningRule::Swap2), _) | (_, ALL_STONES..) => Stage::Free,
            (Some(rule), ..FIRST_STONES) => Stage::Ruled(rule, Due::FirstThree),
            (Some(rule), FIRST_STONES) => Stage::Ruled(rule, Due::Fourth),
            (Some(rule), _) => Stage::Ruled(rule, Due::Fifths),
        }
    }
}

/// The empty boards from which a database has a first move.
pub fn boards(database: &Database) -> Vec<Position> {
    let sides = || Size::MIN_SIDE..=Size::MAX_SIDE;
    let sizes = || sides().flat_map(|width| sides().flat_map(move |it| Size::new(width, it)));
    let all =
        (STORED_RULES.into_iter()).flat_map(|rule| sizes().map(move |it| Position::new(rule, it)));
    let has_move = |empty: &Position| {
        // The other first moves are mirror images of those in this quarter.
        let (size, center) = (empty.size(), empty.size().center());
        let mut quarter = size
            .points()
            .filter(|it| it.x <= center.x && it.y <= center.y);
        quarter.any(|point| database.get(&after(empty, point)).is_some())
    };
    all.filter(has_move).collect()
}

/// Adds a part that was grown elsewhere, and backs up the values that it changes.
pub fn merge(mut database: Database, part: &Database) -> Result<Database> {
    database.merge(part)?;
    for empty in boards(part) {
        let mut graph = Graph::new(database);
        let (mut seen, mut pending) = (HashSet::new(), vec![empty]);
        while let Some(position) = pending.pop() {
            graph.node(&position);
            let children = part.legal_children(&position).into_iter();
            let children = children.map(|(point, _)| after(&position, point));
            pending.extend(children.filter(|child| seen.insert(Key::of(child))));
        }
        graph.settle()?;
        database = graph.database;
    }
    Ok(database)
}

/// Whether the position has had a search of its own in the book's growth.
pub fn is_searched(database: &Database, position: &Position) -> bool {
    (database.get(position)).is_some_and(|record| record.note().is_some())
}

/// Replaces a position's value, and keeps the user's label.
fn set_verdict(database: &mut Database, position: &Position, verdict: Verdict) -> Result<()> {
    database.edit(position, |record| {
        // A new value at the old depth would pass for one that the user typed, which the engine
        // trusts on any clock. So the depth is taken away first.
        (record.findings).edit(|old| (old.value, old.depth, old.bound) = (0, -1, 0));
        record.findings.edit(|old| *old = old.updated(verdict));
    })
}
