//! Drop-out expansion: which position to search next.
//!
//! A line's *cost* adds up what each of its moves gives away against the best, and a price for each
//! ply. The cheapest line is grown. So good lines get long, and a side that wants to drop out of the
//! book early has to pay for it with a bad move. Costs are in the points of a [`Value`](super::value::Value).

use amoba::internal::label::Standing;
use amoba::{Color, Position};
use amoba_study::symmetry::precedence;

use super::Note;
use super::graph::{Edge, Graph, Id};
use super::value::bounded;
use crate::after;

/// A ply deeper weighs as much as a move that is 2.5% worse.
pub const PLY: i32 = 20;
/// A ply costs one point more for so many that a side is ahead: such lines need less preparation.
const LEAD_PER_POINT: i32 = 12;
/// The book's owner chooses their own moves, and so needs fewer of them than of the opponent's.
const OWN_MOVE_WEIGHT: i32 = 3;
/// The moves that are not listed yet are worse than their bound, by about this much.
pub const REST_MARGIN: i32 = 8;

/// The cheapest line from a position, for a book of Black's and of White's. `None` if nothing is left.
pub type Costs = [Option<i32>; 2];

/// A position to search, and the way to it.
pub struct Pick {
    pub start: (Position, Id),
    pub path: Vec<Edge>,
    /// Whose book to follow on from there. With `None`, the path's end is to have its moves ranked.
    pub owner: Option<Color>,
}

impl Pick {
    /// The end of the cheapest line of one side's book.
    pub fn below(start: (Position, Id), owner: Color) -> Pick {
        let (path, owner) = (Vec::new(), Some(owner));
        Pick { start, path, owner }
    }

    pub fn resolve(self, graph: &Graph) -> (Position, Id) {
        let ((mut position, mut id), mut path) = (self.start, self.path.into_iter());
        while let Some(edge) = (path.next()).or_else(|| cheapest(graph, id, self.owner?)?.1) {
            let points = graph.points(id, &position, edge).into_iter();
            let point = points.max_by_key(precedence);
            position = after(&position, point.expect("the position is the node's"));
            id = edge.child;
        }
        (position, id)
    }
}

pub fn costs(graph: &Graph, id: Id) -> Costs {
    Color::BOTH.map(|owner| Some(cheapest(graph, id, owner)?.0))
}

/// The cheaper of the two sides' books below a node.
pub fn either_side(graph: &Graph, id: Id) -> Option<(i32, Color)> {
    let costs = graph.nodes[id].costs.into_iter().zip(Color::BOTH);
    let open = costs.filter_map(|(cost, owner)| Some((cost?, owner)));
    open.min_by_key(|&(cost, _)| cost)
}

/// The cost, and the move to follow. With none, the position itself is to be searched.
fn cheapest(graph: &Graph, id: Id, owner: Color) -> Option<(i32, Option<Edge>)> {
    let node = Some(&graph.nodes[id]).filter(|node| !node.is_decided())?;
    let Some(note) = node.note else {
        return (!node.is_taken).then_some((0, None));
    };
    let values = graph.open_moves(id).map(|(_, value)| value.bounded());
    let best = values.fold(bounded(note.rest), i32::max);
    let weight = match node.position.to_move() == owner {
        true => OWN_MOVE_WEIGHT,
        false => 1,
    };
    let price = |points: i32| PLY + best.abs() / LEAD_PER_POINT + weight * (best - points);
    let through = |&edge: &Edge| {
        let child = &graph.nodes[edge.child];
        let step = price(match graph.standing(edge) {
            Standing::Forced => best,
            Standing::Open => child.value?.of_move().bounded(),
            Standing::Blocked => return None,
        });
        Some((step + child.costs[owner as usize]?, Some(edge)))
    };
    // If every listed move loses, one more search finds a move that holds or proves the loss.
    let is_lost = graph.moves(id).all(|(_, value)| value.is_loss());
    let widen = match note.rest {
        _ if node.is_taken => None,
        _ if is_lost => Some(0),
        Note::NO_REST => None,
        rest => Some(price(bounded(rest) - REST_MARGIN)),
    };
    let choices = (node.edges.iter().filter_map(through)).chain(widen.map(|cost| (cost, None)));
    choices.min_by_key(|&(cost, edge)| (cost, edge.map(|edge| graph.nodes[edge.child].key)))
}
