//! What every format is read into and written from: a tree of moves with notes.
//!
//! Nodes lie in one arena and nothing here recurses, so neither size nor depth is a danger.

mod info;
mod line;
mod notes;
pub(crate) mod properties;
mod rule;

use std::iter::successors;

pub(crate) use info::IMPOSED;
pub use info::{Info, Outcome, is_named};
pub(crate) use info::{SCORES, parse_outcome};
pub use line::Line;
pub use notes::Mark;
pub(crate) use notes::split_time;
pub(crate) use notes::stored_comment;
pub(crate) use rule::{RENJU, STANDARD, rule_number};

use crate::{Color, Error, Point, Size, board};

/// A node of one [`Record`] and of its clones. No edit changes what it names. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    /// The node before the first move.
    pub const ROOT: Self = Self(0);

    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub side: Color,
    /// `None` is a pass.
    pub point: Option<Point>,
}

/// The corner that SGF's `aa` stands for. It matters only in the file: a [`Point`] is always as named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// As the standard says: `aa` is a15 on 15x15.
    #[default]
    TopLeft,
    /// As tournament managers write it: `aa` is a1.
    BottomLeft,
}

/// Twelve bytes, as a library has millions.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// The root, which is nobody's child, stands for none.
    first_child: NodeId,
    /// The next sibling, or the parent if this is the last.
    next: NodeId,
    is_last: bool,
    /// `None` if the node has no move.
    side: Option<Color>,
    point: Point,
}

const PASS: Point = Point { x: 255, y: 255 };

impl Node {
    fn leaf(parent: NodeId, step: Option<Move>) -> Self {
        Self {
            first_child: NodeId::ROOT,
            next: parent,
            is_last: true,
            side: step.map(|step| step.side),
            point: step.and_then(|step| step.point).unwrap_or(PASS),
        }
    }
}

/// One game, problem or library, with its variations. The main line takes the first child at every fork.
///
/// The root has no move. Another node may have none too, and hold only notes or set-up stones.
#[derive(Clone, Debug)]
pub struct Record {
    /// The board, if the file states it.
    pub size: Option<Size>,
    pub origin: Origin,
    nodes: Vec<Node>,
    /// Where each node's properties lie in `text`. It ends at the last node that has any.
    spans: Vec<[u32; 2]>,
    text: String,
    /// Whether moves have times, so that a comment may start with one.
    pub(crate) is_timed: bool,
    pub(crate) damage: Option<Box<Damage>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Damage {
    error: Error,
    /// SGF that could not be parsed. It is written back as it is.
    pub sgf: String,
}

impl Default for Record {
    fn default() -> Self {
        Self {
            size: None,
            origin: Origin::default(),
            nodes: vec![Node::leaf(NodeId::ROOT, None)],
            spans: Vec::new(),
            text: String::new(),
            is_timed: false,
            damage: None,
        }
    }
}

impl Record {
    pub fn new(size: Size) -> Self {
        Self {
            size: Some(size),
            ..Self::default()
        }
    }

    /// Moves in turn, Black first.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Self {
        let mut record = Self::default();
        record.play_in_turn(NodeId::ROOT, Color::Black, points.into_iter().map(Some));
        record
    }

    /// Why the moves could not be read, for a game of a collection that is sound otherwise.
    pub fn damage(&self) -> Option<&Error> {
        self.damage.as_ref().map(|damage| &damage.error)
    }

    pub fn ensure_sound(&self) -> Result<(), Error> {
        self.damage().cloned().map_or(Ok(()), Err)
    }

    pub(crate) fn set_damage(&mut self, error: Error, sgf: &str) {
        let sgf = sgf.into();
        self.damage = Some(Box::new(Damage { error, sgf }));
    }

    pub(crate) fn damaged(error: Error) -> Self {
        let mut record = Self::default();
        record.set_damage(error, "");
        record
    }

    /// The move that leads to a node.
    pub fn move_at(&self, node: NodeId) -> Option<Move> {
        let Node { side, point, .. } = self.nodes[node.index()];
        let point = Some(point).filter(|&point| point != PASS);
        side.map(|side| Move { side, point })
    }

    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[node.index()].first_child).filter(|&child| child != NodeId::ROOT)
    }

    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let node = self.nodes[node.index()];
        (!node.is_last).then_some(node.next)
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    /// It costs a step for each later sibling.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        let last = successors(Some(node), |&node| self.next_sibling(node)).last()?;
        (node != NodeId::ROOT).then(|| self.nodes[last.index()].next)
    }

    /// The nodes from the root to `node`, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(node), |&node| self.parent(node)).collect();
        path.reverse();
        path
    }

    /// `node` and then the first child of each. From the root, that is the main line.
    pub fn continuation(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.first_child(node))
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        let last = self.continuation(NodeId::ROOT).last();
        last.unwrap_or(NodeId::ROOT)
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = (NodeId, Move)> {
        self.continuation(NodeId::ROOT)
            .filter_map(|node| Some((node, self.move_at(node)?)))
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&node| {
            let onward = || {
                successors(Some(node), |&node| self.parent_of_last(node))
                    .find_map(|node| self.next_sibling(node))
            };
            self.first_child(node).or_else(onward)
        })
    }

    fn parent_of_last(&self, node: NodeId) -> Option<NodeId> {
        let Node { next, is_last, .. } = self.nodes[node.index()];
        (is_last && node != NodeId::ROOT).then_some(next)
    }

    /// If so, the main line is only one of many, and a fault in it is no more than a variation's.
    pub fn has_variations(&self) -> bool {
        self.continuation(NodeId::ROOT)
            .any(|node| self.next_sibling(node).is_some())
    }

    /// The child that has this move. If there is none, it is added as the last variation.
    pub fn play(&mut self, parent: NodeId, step: Move) -> NodeId {
        let mut last = None;
        for child in self.children(parent) {
            if self.move_at(child) == Some(step) {
                return child;
            }
            last = Some(child);
        }
        self.attach(parent, last, Some(step))
    }

    /// Plays moves in turn from `node`, the first for `side`, and gives the last node.
    pub fn play_in_turn(
        &mut self,
        mut node: NodeId,
        mut side: Color,
        points: impl Iterator<Item = Option<Point>>,
    ) -> NodeId {
        for point in points {
            node = self.play(node, Move { side, point });
            side = !side;
        }
        node
    }

    /// Adds a last child with no move, for notes or set-up stones.
    pub fn add_node(&mut self, parent: NodeId) -> NodeId {
        self.attach(parent, self.children(parent).last(), None)
    }

    /// Adds a child after `last`, which is the parent's last so far.
    pub(crate) fn attach(
        &mut self,
        parent: NodeId,
        last: Option<NodeId>,
        step: Option<Move>,
    ) -> NodeId {
        let node = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node::leaf(parent, step));
        match last.map(|last| &mut self.nodes[last.index()]) {
            Some(last) => (last.next, last.is_last) = (node, false),
            None => self.nodes[parent.index()].first_child = node,
        }
        node
    }

    pub(crate) fn set_move(&mut self, node: NodeId, step: Move) {
        let node = &mut self.nodes[node.index()];
        (node.side, node.point) = (Some(step.side), step.point.unwrap_or(PASS));
    }

    /// Changes the cell of every move. A pass stays one, and `None` makes one.
    pub(crate) fn map_moves(&mut self, change: impl Fn(Point) -> Option<Point>) {
        for node in self.nodes.iter_mut().filter(|node| node.point != PASS) {
            node.point = change(node.point).unwrap_or(PASS);
        }
    }

    /// Takes a node and all that follows it out of the tree. The root stays.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            let others = self.children(parent).filter(|&child| child != node);
            self.link(parent, others.collect());
            let removed = &mut self.nodes[node.index()];
            (removed.next, removed.is_last) = (parent, true);
        }
    }

    /// Makes the main line go through a node. The other variations keep their order.
    pub fn promote(&mut self, node: NodeId) {
        for pair in self.path(node).windows(2) {
            let mut children: Vec<_> = self.children(pair[0]).collect();
            children.sort_by_key(|&child| child != pair[1]);
            self.link(pair[0], children);
        }
    }

    fn link(&mut self, parent: NodeId, children: Vec<NodeId>) {
        self.nodes[parent.index()].first_child = *children.first().unwrap_or(&NodeId::ROOT);
        for (index, child) in children.iter().enumerate() {
            let next = children.get(index + 1);
            let child = &mut self.nodes[child.index()];
            (child.next, child.is_last) = (*next.unwrap_or(&parent), next.is_none());
        }
    }

    /// The stated size, or else 15x15, 20x20 or larger: the first that holds every stone.
    pub fn size_or_guess(&self) -> Size {
        self.size.unwrap_or_else(|| Size::guess(self.reach()))
    }

    /// The side of the smallest square board that holds every stone.
    pub(crate) fn reach(&self) -> u8 {
        let cells = self.nodes().flat_map(|node| {
            let corners = self.setup_areas(node).flatten().map(|(_, area)| area.far);
            corners.chain(self.move_at(node).and_then(|step| step.point))
        });
        cells.map(board::reach).max().unwrap_or(0)
    }

    /// Gives back spare room, which adds up over a collection.
    pub(crate) fn shrink(&mut self) {
        self.nodes.shrink_to_fit();
        self.spans.shrink_to_fit();
        self.text.shrink_to_fit();
    }
}

/// Records are equal if they say the same, whatever edits led there.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        fn contents(record: &Record) -> impl Iterator<Item = (Option<Move>, &str, [bool; 2])> {
            record.nodes().map(|node| {
                let links = [record.first_child(node), record.next_sibling(node)];
                let shape = links.map(|link| link.is_some());
                (record.move_at(node), record.raw(node), shape)
            })
        }
        (self.size_or_guess(), self.origin) == (other.size_or_guess(), other.origin)
            && contents(self).eq(contents(other))
    }
}

impl Eq for Record {}
