//! Swap2: finding three stones that leave the game level, and the play after them.

use std::collections::HashSet;

use amoba::Position;
use amoba::internal::{Database, FIRST_STONES, LEVEL, Rng, is_behind_block, random_stone};
use anyhow::Result;

use super::dropout::{self, Pick};
use super::graph::{Graph, Id, Node};
use super::grow::Plan;
use super::job::SCOUTING;
use super::value::Value;
use crate::symmetry::{Key, Twins};
use crate::{after, moves_of};

/// If so many random openings are all in the book, there are taken to be no others.
const MOST_DRAWS: usize = 2_000;

/// The positions of three stones that the book reaches from `from` by no blocked move, with their values.
pub fn openings(database: &Database, from: &Position) -> Vec<(Position, Value)> {
    let (mut level, mut seen) = (vec![from.clone()], HashSet::new());
    for _ in from.stones().len()..FIRST_STONES {
        let children = |position: &Position| -> Vec<_> {
            let children = super::moves(database, position).into_iter();
            children.map(|it| after(position, it.point)).collect()
        };
        level = level.iter().flat_map(children).collect();
        level.retain(|position| {
            !is_behind_block(database, from, position) && seen.insert(Key::of(position))
        });
    }
    let valued = |it: Position| Some((it.clone(), Value::of(database.get(&it)?.verdict())?));
    level.into_iter().filter_map(valued).collect()
}

pub struct Swap2 {
    starts: Vec<(Position, Id)>,
    scouts_out: usize,
    is_exhausted: bool,
}

impl Swap2 {
    pub fn new(graph: &mut Graph, plan: &Plan) -> Swap2 {
        let known = openings(&graph.database, &plan.from).into_iter();
        Swap2 {
            starts: known.map(|(it, _)| (it.clone(), graph.node(&it))).collect(),
            scouts_out: 0,
            is_exhausted: false,
        }
    }

    pub fn starts(&self) -> impl Iterator<Item = Id> {
        self.starts.iter().map(|start| start.1)
    }

    /// New openings to try, while too few are level. Those found so far get their answers first.
    pub fn scout(&mut self, graph: &Graph, plan: &Plan) -> Option<Vec<Position>> {
        let nodes = self.starts().map(|id| &graph.nodes[id]);
        let level: Vec<_> = nodes
            .filter(|it| it.value.is_some_and(|it| it.verdict().is_level()))
            .collect();
        let has_enough = level.len() + self.scouts_out >= plan.level_openings;
        let is_due = |it: &&Node| it.note.is_none() && it.costs != [None; 2];
        if has_enough || self.is_exhausted || level.iter().any(is_due) {
            return None;
        }
        let mut seen: HashSet<_> = self.starts().map(|id| graph.nodes[id].key).collect();
        let round = (self.starts.len() as u64) << 16 | self.scouts_out as u64;
        let mut rng = Rng::new(Rng::new(plan.seed).next_u64() ^ round);
        let field: Vec<_> = (0..MOST_DRAWS)
            .filter_map(|_| random_opening(&graph.database, &plan.from, &mut rng))
            .filter(|position| seen.insert(Key::of(position)))
            .take(SCOUTING[0].0)
            .collect();
        self.is_exhausted = field.is_empty();
        self.scouts_out += usize::from(!self.is_exhausted);
        (!self.is_exhausted).then_some(field)
    }

    /// The best is kept even if it is not level, so that the next scout looks at others.
    pub fn take(&mut self, graph: &mut Graph, found: Vec<(Position, Value)>) -> Result<()> {
        self.scouts_out -= 1;
        for (rank, (position, value)) in found.into_iter().enumerate() {
            if rank == 0 || value.verdict().is_level() {
                let id = graph.offer(&position, value, 0, &[])?;
                if self.starts().all(|known| known != id) {
                    self.starts.push((position, id));
                }
            }
        }
        Ok(())
    }

    /// An opening that has turned out uneven is left, unless it is only just so.
    pub fn pick(&self, graph: &Graph) -> Option<Pick> {
        let priced = self.starts.iter().filter_map(|start| {
            let (node, (below, owner)) =
                (&graph.nodes[start.1], dropout::either_side(graph, start.1)?);
            let cost = below + 2 * (node.value?.bounded().abs() - LEVEL).max(0);
            Some((cost, node.key, start, owner))
        });
        let (.., start, owner) = priced.min_by_key(|&(cost, key, ..)| (cost, key))?;
        Some(Pick::below(start.clone(), owner))
    }
}

fn random_opening(database: &Database, from: &Position, rng: &mut Rng) -> Option<Position> {
    let mut position = from.clone();
    while position.stones().len() < FIRST_STONES {
        let point = random_stone(from.size(), &moves_of(&position), rng);
        position = after(&position, Twins::of(&position).usual(point));
        if is_behind_block(database, from, &position) {
            return None;
        }
    }
    Some(position)
}
