//! What a search says of a position, and the searches that say it.

use std::fmt;
use std::sync::Arc;

use amoba::internal::{Rng, Sampler};
use amoba::{Model, Point, Position, Report, Score};
use anyhow::Result;
use clap::{Args, value_parser};

use crate::player::Player;

const USUAL_TREE_NODES: u64 = 250;
// With these limits any game fits in a record of a `.games` file.
pub const MOST_MOVES: u8 = 8;
pub const MOST_BRANCH_PLIES: usize = 40;
pub const MOST_BRANCHES_A_GAME: usize = 384;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub best: Point,
    /// For the side to move.
    pub score: Score,
    /// The next best moves.
    pub others: Vec<(Point, Score)>,
}

impl Label {
    pub fn of(report: &Report) -> Label {
        let moves = report.lines.iter().flat_map(|line| {
            let images = line.moves[..1].iter().chain(&line.twins);
            images.map(|&point| (point, line.score))
        });
        Label {
            best: report.best_move(),
            score: report.score(),
            others: moves.take(MOST_MOVES.into()).skip(1).collect(),
        }
    }

    /// The best first.
    pub fn moves(&self) -> impl Iterator<Item = (Point, Score)> {
        std::iter::once((self.best, self.score)).chain(self.others.iter().copied())
    }
}

/// A position from inside a search's tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The moves that lead there from the root. Never empty.
    pub path: Vec<Point>,
    pub label: Label,
}

/// What is kept of each search, besides its best move and its score.
// Neither more lines nor positions from the tree have made a net stronger than the shipped one.
#[derive(Args, Clone, Copy)]
pub struct Labelling {
    /// How many of the best moves get a score. They share the nodes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MOST_MOVES.into()))]
    pub lines: u8,
    /// How many positions are taken from inside each search's tree, and scored too
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(..=32))]
    pub tree: u8,
    /// Nodes searched for each of those
    #[arg(long, value_name = "NODES", default_value_t = USUAL_TREE_NODES, value_parser = value_parser!(u64).range(1..))]
    pub tree_nodes: u64,
}

impl Labelling {
    pub fn branch_player(self, model: &Model) -> Player {
        let mut player = Player::new(model, self.tree_nodes);
        player.limits.lines = self.lines.into();
        player
    }
}

/// Its part of a file's origin, which is empty for the defaults.
impl fmt::Display for Labelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.lines > 1 {
            write!(f, ", {} lines", self.lines)?;
        }
        if self.tree > 0 || self.tree_nodes != USUAL_TREE_NODES {
            write!(
                f,
                ", {} of the tree at {} nodes",
                self.tree, self.tree_nodes
            )?;
        }
        Ok(())
    }
}

/// Labels the positions of one game.
pub struct Labeller {
    pub player: Player,
    tree: Option<Tree>,
}

struct Tree {
    sampler: Arc<Sampler>,
    player: Player,
    room: usize,
}

impl From<Player> for Labeller {
    fn from(player: Player) -> Labeller {
        Labeller { player, tree: None }
    }
}

impl Labeller {
    /// `seed` picks the positions from the tree.
    pub fn new(mut player: Player, model: &Model, labelling: Labelling, seed: u64) -> Labeller {
        player.limits.lines = labelling.lines.into();
        let tree = (labelling.tree > 0).then(|| {
            let sampler = Arc::new(Sampler::new(labelling.tree.into(), Rng::new(seed)));
            player.limits.sampler = Some(sampler.clone());
            Tree {
                sampler,
                player: labelling.branch_player(model),
                room: MOST_BRANCHES_A_GAME,
            }
        });
        Labeller { player, tree }
    }

    /// A position that is proven gives no branches: most of its tree is as decided as it is.
    pub fn label(&mut self, position: &Position) -> Result<(Label, Vec<Branch>)> {
        let (label, mut branches) = (Label::of(&self.player.search(position)?), Vec::new());
        if let Some(tree) = &mut self.tree {
            let mut paths = tree.sampler.take();
            paths.retain(|path| path.len() <= MOST_BRANCH_PLIES);
            paths.truncate(tree.room * usize::from(matches!(label.score, Score::Eval(_))));
            tree.room -= paths.len();
            for path in paths {
                let label = Label::of(&tree.player.search(&position.after(&path)?)?);
                branches.push(Branch { path, label });
            }
        }
        Ok((label, branches))
    }
}
