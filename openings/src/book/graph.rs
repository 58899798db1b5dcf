//! The part of a database that is being grown, with its values backed up by negamax.
//!
//! A position is a *leaf* until it has been searched itself, and then has a [`Note`] and moves. Each
//! change goes to the database at once, so that is a whole book whenever it is saved.

use std::collections::{BTreeSet, HashMap, HashSet};

use amoba::internal::{Database, Symmetry, Verdict, label};
use amoba::{Point, Position};
use anyhow::Result;

use super::Note;
use super::dropout::{self, Costs};
use super::value::Value;
use super::{fifths, is_searched};
use crate::after;
use crate::symmetry::Key;

pub type Id = usize;

#[derive(Clone, Copy)]
pub struct Edge {
    pub child: Id,
    /// On the parent's own `position`.
    pub point: Point,
    /// The same for all fifths that count as one offer.
    pub offer: Point,
}

pub struct Node {
    pub key: Key,
    /// In the image in which it was first met. Its stones may be in any order.
    pub position: Position,
    pub value: Option<Value>,
    pub note: Option<Note>,
    /// The user's, such as `x` on a move that is not to be played.
    pub label: u8,
    /// The moves that have a value, and those labelled `!` even if they have none.
    pub edges: Vec<Edge>,
    parents: Vec<Id>,
    /// It is being searched, or a search could tell nothing more.
    pub is_taken: bool,
    pub costs: Costs,
    /// Since it was last backed up.
    was_searched: bool,
}

impl Node {
    pub fn is_decided(&self) -> bool {
        let (label, verdict) = (self.label, self.value.map(Value::verdict));
        verdict.is_some_and(|it| Verdict { label, ..it }.is_proof()) || self.position.is_full()
    }
}

pub struct Graph {
    pub database: Database,
    pub nodes: Vec<Node>,
    index: HashMap<Key, Id>,
    /// Nodes whose neighbours have yet to be looked up.
    unlinked: Vec<Id>,
    /// Nodes to be backed up, with their numbers of stones.
    stale: BTreeSet<(usize, Id)>,
}

impl Graph {
    pub fn new(database: Database) -> Graph {
        Graph {
            database,
            nodes: Vec::new(),
            index: HashMap::new(),
            unlinked: Vec::new(),
            stale: BTreeSet::new(),
        }
    }

    /// The position's node. All that its value bears on, or rests on, comes with the next `settle`.
    pub fn node(&mut self, position: &Position) -> Id {
        let key = Key::of(position);
        if let Some(&id) = self.index.get(&key) {
            return id;
        }
        let (id, record) = (self.nodes.len(), self.database.get(position));
        let record = record.unwrap_or_default();
        self.nodes.push(Node {
            key,
            position: position.clone(),
            value: Value::of(record.verdict()),
            note: record.note(),
            label: record.verdict().label,
            edges: Vec::new(),
            parents: Vec::new(),
            is_taken: false,
            costs: Costs::default(),
            was_searched: false,
        });
        self.index.insert(key, id);
        self.relink(id);
        id
    }

    /// The moves of a searched position, each with its value for the mover.
    pub fn moves(&self, id: Id) -> impl Iterator<Item = (Edge, Value)> {
        let edges = self.nodes[id].edges.iter();
        edges.filter_map(|&edge| Some((edge, self.nodes[edge.child].value?.of_move())))
    }

    /// Those that are not labelled `x`.
    pub fn open_moves(&self, id: Id) -> impl Iterator<Item = (Edge, Value)> {
        (self.moves(id)).filter(|it| self.standing(it.0) != label::Standing::Blocked)
    }

    pub fn standing(&self, edge: Edge) -> label::Standing {
        label::standing(self.nodes[edge.child].label)
    }

    /// The points that lead from a position to a child of its node: more than one, if it is symmetric.
    pub fn points(&self, id: Id, position: &Position, edge: Edge) -> Vec<Point> {
        let symmetries = Symmetry::between(&self.nodes[id].position, position);
        let image = |symmetry: Symmetry| symmetry.apply(edge.point, position.size());
        symmetries.into_iter().map(image).collect()
    }

    /// How many positions have been searched, of these and all below them.
    pub fn searched_below(&self, roots: Vec<Id>) -> usize {
        let (mut seen, mut pending) = (HashSet::new(), roots);
        while let Some(id) = pending.pop() {
            if self.nodes[id].note.is_some() && seen.insert(id) {
                pending.extend(self.nodes[id].edges.iter().map(|edge| edge.child));
            }
        }
        seen.len()
    }

    pub fn set_taken(&mut self, id: Id, is_taken: bool) {
        self.nodes[id].is_taken = is_taken;
        self.touch(id);
    }

    /// Files what a search says of a position. A proof stands, and an estimate only replaces a
    /// shallower one of a leaf. It rests on so many `nodes`, and a loss also on the `lost` moves that
    /// its search left out.
    pub fn offer(&mut self, at: &Position, value: Value, nodes: u64, lost: &[Point]) -> Result<Id> {
        let id = self.node(at);
        let node = &self.nodes[id];
        let is_deeper = node.note.is_none() && node.value.is_none_or(|old| old.depth < value.depth);
        if node.value.is_none() || (!node.is_decided() && (value.is_proof() || is_deeper)) {
            self.set_value(id, value);
            (self.database).replace_value(at, value.verdict(), nodes, lost)?;
            self.relink(id);
        }
        Ok(id)
    }

    /// Makes a position a searched one, once its moves have been offered.
    pub fn set_note(&mut self, id: Id, note: Note) -> Result<()> {
        self.nodes[id].note = Some(Note { moves: 0, ..note });
        self.link_children(id);
        let moves = self.moves(id).count();
        self.nodes[id].was_searched = true;
        self.touch(id);
        self.file_note(id, Note { moves, ..note })
    }

    /// Links the new nodes, and backs up what has changed, the latest positions first.
    pub fn settle(&mut self) -> Result<()> {
        while let Some(id) = self.unlinked.pop() {
            self.link_children(id);
            self.link_parents(id);
        }
        while let Some((_, id)) = self.stale.pop_last() {
            let before = (self.nodes[id].value, self.nodes[id].costs);
            self.back_up(id)?;
            self.nodes[id].costs = dropout::costs(self, id);
            if before != (self.nodes[id].value, self.nodes[id].costs) {
                self.touch_parents(id);
            }
        }
        Ok(())
    }

    fn back_up(&mut self, id: Id) -> Result<()> {
        let was_searched = std::mem::take(&mut self.nodes[id].was_searched);
        let node = &self.nodes[id];
        let Some(mut note) = node.note.filter(|_| !node.is_decided()) else {
            return Ok(());
        };
        // The other moves count too, so no number of lost moves can add up to a proof.
        let rest = Value {
            points: note.rest,
            depth: note.depth,
        };
        let best = self.moves(id).map(|(_, value)| value).max();
        let best = (best.filter(|best| best.points >= rest.points)).unwrap_or(rest);
        if note.keeps_value {
            if !best.is_win() && node.value.is_some_and(|own| own.depth > best.depth) {
                return Ok(());
            }
            note.keeps_value = false;
            self.file_note(id, note)?;
        }
        if best.is_win() {
            // The database notes which move the win rests on, and takes it back if that goes.
            self.nodes[id].value = Some(best);
            return self.database.carry_back(&self.nodes[id].position);
        }
        // A value that its own search only confirms has more work behind it now.
        if self.nodes[id].value == Some(best) && !was_searched {
            return Ok(());
        }
        self.set_value(id, best);
        (self.database).replace_value(&self.nodes[id].position, best.verdict(), note.nodes, &[])
    }

    fn set_value(&mut self, id: Id, value: Value) {
        self.nodes[id].value = Some(value);
        self.touch_parents(id);
    }

    fn file_note(&mut self, id: Id, note: Note) -> Result<()> {
        self.nodes[id].note = Some(note);
        self.database.edit(&self.nodes[id].position, |record| {
            record.comment = note.added_to(&record.comment_lines());
        })
    }

    fn link_children(&mut self, id: Id) {
        let Some(note) = self.nodes[id].note else {
            return;
        };
        let position = self.nodes[id].position.clone();
        let counts = |it: Verdict| it.score().is_some() || it.has_label(label::FORCED);
        let children = self.database.legal_children(&position).into_iter();
        for (point, _) in children.filter(|it| counts(it.1.verdict())) {
            let child = self.node(&after(&position, point));
            self.link(id, child, point);
        }
        // `rest` says nothing of a move that has been deleted since, so this is a leaf again.
        if self.moves(id).count() < note.moves {
            self.nodes[id].note = None;
            self.nodes[id].edges.clear();
        }
    }

    /// By any order of the moves.
    fn link_parents(&mut self, id: Id) {
        let position = self.nodes[id].position.clone();
        let mover = !position.to_move();
        for &(point, _) in position.stones().iter().filter(|stone| stone.1 == mover) {
            let before = without(&position, point);
            if !is_searched(&self.database, &before) || before.is_foul(point) {
                continue;
            }
            let parent = self.node(&before);
            if self.nodes[parent].note.is_some() && self.nodes[id].value.is_some() {
                let symmetry = Symmetry::between(&before, &self.nodes[parent].position)[0];
                self.link(parent, id, symmetry.apply(point, position.size()));
            }
        }
    }

    fn link(&mut self, parent: Id, child: Id, point: Point) {
        let node = &mut self.nodes[parent];
        if node.edges.iter().any(|edge| edge.child == child) {
            return;
        }
        let offer = fifths::offer_of(&node.position, point);
        node.edges.push(Edge {
            child,
            point,
            offer,
        });
        self.nodes[child].parents.push(parent);
        self.touch(parent);
    }

    fn relink(&mut self, id: Id) {
        if self.unlinked.last() != Some(&id) {
            self.unlinked.push(id);
        }
        self.touch(id);
    }

    fn touch(&mut self, id: Id) {
        let stones = self.nodes[id].position.stones().len();
        self.stale.insert((stones, id));
    }

    fn touch_parents(&mut self, id: Id) {
        for parent in self.nodes[id].parents.clone() {
            self.touch(parent);
        }
    }
}

/// The position before a move. The database files the way to each position that it is given, so the
/// mover's stones come last here, which shows no way.
fn without(position: &Position, point: Point) -> Position {
    let (mover, mut stones) = (!position.to_move(), position.stones().to_vec());
    stones.sort_by_key(|&(_, color)| color == mover);
    let mut before = Position::new(position.rule(), position.size());
    for (point, color) in stones.into_iter().filter(|stone| stone.0 != point) {
        before.place(point, color).expect("it stood there");
    }
    before.set_to_move(mover);
    before
}
