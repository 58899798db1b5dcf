//! Filling a repertoire from a tree, a book or one's own games. Each gives how many moves are new.

use std::collections::{HashMap, HashSet};

use amoba::internal::{Database, label};
use amoba::opening::OpeningRule;
use amoba::{Color, Point, Position, Score};
use amoba_records::{Mark, NodeId, Record};
use anyhow::{Result, ensure};

use super::Repertoire;
use crate::book::{self, BookMove, Stage};
use crate::explorer::{Explorer, Scope};
use crate::symmetry::Key;
use crate::{after, moves_of, walk};

/// Whose moves to take, from where, and up to which move of the game.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub color: Color,
    pub from: &'a Position,
    /// By default all of a tree, and [`USUAL_DEPTH`] past `from` of a book or of games.
    pub depth: Option<usize>,
}

/// Books and games go on for longer than anyone learns by heart.
pub const USUAL_DEPTH: usize = 12;

impl Repertoire {
    /// One colour's moves on the way to a position.
    pub fn add_line(&mut self, end: &Position, color: Color) -> Result<usize> {
        self.ensure_in_turn(end)?;
        let (mut position, mut added) = (self.empty.clone(), 0);
        for point in moves_of(end) {
            if position.to_move() == color {
                added += usize::from(self.mark(&position, point)?);
            }
            position.play(point)?;
        }
        Ok(added)
    }

    /// All of one colour's moves. Where some of a position's moves are marked, only those.
    pub fn add_tree(&mut self, tree: &Record, reach: Reach) -> Result<usize> {
        let rule = self.empty.rule();
        ensure!(
            self.suits(tree),
            "a game states another rule than the repertoire's, {rule}"
        );
        let depth = reach.depth.unwrap_or(usize::MAX);
        let (start, start_stones) = (Key::of(reach.from), reach.from.stones().len());
        // The nodes to go on to, with whether they lie at the start or below it.
        let (mut wanted, mut added) = (HashMap::from([(NodeId::ROOT, false)]), 0);
        walk::each_position(tree, &self.empty.clone(), |node, position| {
            let stones = position.stones().len();
            let Some(is_below) = wanted.remove(&node).filter(|_| stones < depth) else {
                return Ok(false);
            };
            let is_below = is_below
                || start_stones == 0
                || (stones == start_stones && Key::of(position) == start);
            let mut children: Vec<_> = tree.children(node).collect();
            if is_below && position.to_move() == reach.color && position.outcome().is_none() {
                let marks = tree.marks(node);
                if children.iter().any(|&child| is_marked(tree, child, &marks)) {
                    children.retain(|&child| is_marked(tree, child, &marks));
                }
                let steps = children.iter().filter_map(|&child| tree.move_at(child));
                let own = steps.filter(|step| step.side == reach.color);
                for point in own.filter_map(|step| step.point) {
                    if position.is_legal(point) {
                        added += usize::from(self.mark(position, point)?);
                    }
                }
            }
            wanted.extend(children.into_iter().map(|child| (child, is_below)));
            Ok(is_below || stones < start_stones)
        })?;
        Ok(added)
    }

    /// The book's best move, or those labelled `!`, against each reply that it knows. A move that is
    /// labelled `x` or proven to lose is never taken. Under an opening rule, the best are
    /// [that rule's](book::ruled_moves).
    pub fn add_book(
        &mut self,
        database: &Database,
        opening: Option<OpeningRule>,
        reach: Reach,
    ) -> Result<usize> {
        if let Stage::Ruled(rule, _) = Stage::of(opening, reach.from) {
            book::ruled_openings(rule, reach.from)?;
        }
        self.add_lines(reach, |position| {
            let (mut moves, count) = match opening {
                Some(rule) => book::ruled_moves(database, rule, position)?,
                None => (book::moves(database, position), 1),
            };
            let is_forced = |it: &BookMove| it.standing() == label::Standing::Forced;
            // The stones on the way to where a book starts have no values, and are nobody's choice.
            let is_own = position.to_move() == reach.color
                && count > 0
                && moves.iter().any(|it| it.score.is_some() || is_forced(it));
            if is_own {
                moves.retain(|it| !it.is_blocked());
                moves.retain(|it| {
                    is_forced(it) || matches!(it.score, Some(Score::Eval(_) | Score::Win(_)))
                });
                moves.sort_by_key(BookMove::standing);
                moves.truncate(count.max(moves.iter().filter(|it| is_forced(it)).count()));
            }
            Ok((is_own, moves.iter().map(|it| it.point).collect()))
        })
    }

    /// The move that a player has played most often, against each reply that they have met.
    pub fn add_games(&mut self, games: &Explorer, player: &str, reach: Reach) -> Result<usize> {
        let scope = Scope {
            player: Some(player.into()),
            color: Some(reach.color),
            keeps_to_rule: true,
            gives_board: true,
        };
        self.add_lines(reach, |position| {
            let mut choices = games.survey(position, &scope, None).choices;
            let is_own = position.to_move() == reach.color;
            let least = match is_own {
                true => choices.first().map_or(1, |it| it.played.games.len().max(1)),
                false => 1,
            };
            choices.retain(|it| it.played.games.len() >= least && !position.is_foul(it.point));
            Ok((is_own, choices.iter().map(|it| it.point).collect()))
        })
    }

    /// `moves` gives those to follow from a position, after whether they are to be marked.
    fn add_lines(
        &mut self,
        reach: Reach,
        moves: impl Fn(&Position) -> Result<(bool, Vec<Point>)>,
    ) -> Result<usize> {
        let depth = (reach.depth).unwrap_or(reach.from.stones().len() + USUAL_DEPTH);
        let (mut pending, mut seen, mut added) = (vec![reach.from.clone()], HashSet::new(), 0);
        while let Some(position) = pending.pop() {
            let goes_on = position.stones().len() < depth && position.outcome().is_none();
            if !goes_on || !seen.insert(Key::of(&position)) {
                continue;
            }
            let (is_own, points) = moves(&position)?;
            for point in points.into_iter().rev() {
                if is_own {
                    added += usize::from(self.mark(&position, point)?);
                }
                pending.push(after(&position, point));
            }
        }
        Ok(added)
    }
}

/// By SGF's sign for a good move, by `!` as its comment or on its cell, or by any shape there.
fn is_marked(tree: &Record, node: NodeId, marks: &[(Point, Mark)]) -> bool {
    let cell = tree.move_at(node).and_then(|step| step.point);
    let is_on_it = |(at, mark): &(_, Mark)| {
        Some(*at) == cell && !matches!(mark, Mark::Label(text) if !text.starts_with('!'))
    };
    tree.property(node, "TE").next().is_some()
        || tree.comment(node).starts_with('!')
        || marks.iter().any(is_on_it)
}
