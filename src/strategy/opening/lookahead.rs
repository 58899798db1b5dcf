//! What an unfinished opening is worth: minimax over the rule's steps, with searches or a book's values as leaves.
//!
//! A search alone would misjudge it. Black does not get the best fifth stone but the worst of
//! the N best, and whoever faces a swap gains nothing from a good move.

use anyhow::{Context, Result};

use super::distinct_stones;
use crate::database::label::{self, Standing};
use crate::game::after;
use crate::game::opening::{Action, FIRST_STONES, Opening, Seat, Step};
use crate::strategy::Judge;
use crate::strategy::prepared::Listing;
use crate::{Color, Point, Position, Report, Rule, Score, Variation};

/// The winning chance of whoever picks a colour after the opponent has levelled the game: no
/// levelling is exact, and the error is the chooser's gain.
const CHOOSERS_CHANCE: f64 = 0.53;
/// The most offers that the engine asks for where the rule sets no limit.
const MOST_NAMED: u8 = 12;
/// The same with a book, which ranks as many as Taraguchi-10 offers.
pub const RANKED_FIFTHS: u8 = 10;
/// How many fourth stones are tried: one more for each doubling of the nodes, within these bounds.
const FOURTHS: (u32, u32) = (2, 8);
const NODES_FOR_ONE_FOURTH: u64 = 25;
const MOST_KNOWN_FOURTHS: usize = 16;

pub(super) struct Lookahead<'a, 'b> {
    judge: &'a mut Judge<'b>,
    /// For each line of each search.
    nodes: u64,
    /// Swaps and numbers lead to the same stones many times over.
    searched: Vec<(Position, Report)>,
    /// Whether a stone on the way here stands for all that are as good or worse. Its player
    /// would have picked a worse one rather than be swapped out of an advantage.
    can_level: bool,
}

impl<'a, 'b> Lookahead<'a, 'b> {
    pub fn new(judge: &'a mut Judge<'b>, nodes: u64) -> Self {
        Lookahead {
            judge,
            nodes,
            searched: Vec::new(),
            can_level: false,
        }
    }

    /// The expected result for `seat`, from 0 to 1.
    pub fn chance(&mut self, opening: &Opening, seat: Seat) -> Result<f64> {
        let position = opening.position();
        let chance = match opening.step() {
            None | Some(Step::Keep) => match self.judge.book().and_then(|it| it.value(position)) {
                Some(score) => chance_in(position, score),
                None => self.nth_best(opening, 1)?,
            },
            Some(Step::Offer { left, .. }) => self.nth_best(opening, left.into())?,
            Some(Step::Swap { .. } | Step::Name { .. }) => self.best_word(opening)?.1,
            Some(Step::Place { .. }) => match position.stones().len() {
                // So much choice is left that either side can still level the game.
                ..FIRST_STONES => 0.5,
                FIRST_STONES => self.best_fourth(opening)?,
                // A fifth stone that is placed, not offered, faces the last swap.
                _ => self.nth_best(opening, 1)?.min(1.0 - CHOOSERS_CHANCE),
            },
        };
        let is_own = seat == opening.to_act();
        Ok(if is_own { chance } else { 1.0 - chance })
    }

    /// The best answer to a swap or to the call for a number, and the chance that it gives.
    pub fn best_word(&mut self, opening: &Opening) -> Result<(Action, f64)> {
        // Most offers first, so that one search has the lines for all.
        let words = match opening.step() {
            Some(Step::Name { most }) => (1..=most.min(self.most_named()))
                .rev()
                .map(Action::Number)
                .collect(),
            Some(Step::Swap { alternative: None }) => vec![Action::Swap, Action::Stay],
            _ => vec![Action::Other, Action::Swap, Action::Stay],
        };
        let mut best = (words[0], 0.0);
        for word in words {
            let chance = if word == Action::Swap && self.can_level {
                CHOOSERS_CHANCE
            } else {
                self.chance(&opening.after(&[word])?, opening.to_act())?
            };
            if chance >= best.1 {
                best = (word, chance);
            }
        }
        Ok(best)
    }

    /// A search for the `count` best stones that the step allows, no two of them symmetric.
    /// It has fewer lines if fewer moves lie near the stones.
    pub fn best_stones(&mut self, opening: &Opening, count: usize) -> Result<Report> {
        let position = opening.position();
        let known = (self.searched.iter())
            .find(|(searched, report)| searched == position && report.lines.len() >= count);
        if let Some((_, report)) = known {
            return Ok(report.clone());
        }
        let listing = (self.judge.book()).filter(|_| opening.step().is_some());
        let report = match listing.and_then(|book| book.listing(position)) {
            Some(listing) => self.fill_up(opening, &listing, count)?,
            None => self.search(opening, count, &[], &[])?,
        };
        self.searched.push((position.clone(), report.clone()));
        Ok(report)
    }

    /// The book's best stones, and a search's for as many as it lacks.
    fn fill_up(&mut self, opening: &Opening, listing: &Listing, count: usize) -> Result<Report> {
        let first = |line: &Variation| line.moves[0];
        let listed = distinct_stones(opening, listing.lines.iter().map(first));
        let mut lines = listing.lines.clone();
        lines.retain(|line| listed.contains(&first(line)));
        let standing = |line: &Variation| listing.standing(first(line));
        let is_sure =
            |it: &&Variation| standing(it) == Standing::Forced || it.score >= listing.floor;
        let sure = lines.iter().filter(is_sure).count();
        if sure < count {
            let found = self.search(opening, count - sure, &listed, &listing.blocked)?;
            // With every stone barred, the search gives a barred one.
            let is_new = |line: &Variation| listed.is_empty() || !listed.contains(&first(line));
            lines.extend(found.lines.into_iter().filter(is_new));
            label::rank(&mut lines, |line| (standing(line), line.score));
        }
        lines.truncate(count);
        Ok(listing.report(lines))
    }

    /// Leaves out the stones that are `listed` or `blocked`, and their images.
    fn search(
        &mut self,
        opening: &Opening,
        count: usize,
        listed: &[Point],
        blocked: &[Point],
    ) -> Result<Report> {
        let (position, left_out) = (opening.position(), [listed, blocked].concat());
        let mut barred = Vec::new();
        if opening.step().is_some() {
            // Of symmetric offers, the one nearest the centre has the most room.
            let mut points: Vec<_> = position.size().points().collect();
            points.sort_by_key(|it| {
                (
                    !left_out.contains(it),
                    it.distance(position.size().center()),
                )
            });
            let allowed = distinct_stones(opening, points);
            let points = position.size().points();
            barred.extend(points.filter(|it| !allowed.contains(it) || left_out.contains(it)));
        }
        let nodes = self.nodes.saturating_mul(count as u64);
        self.judge.search_lines(position, nodes, count, barred)
    }

    fn most_named(&self) -> u8 {
        (self.judge.book()).map_or(MOST_NAMED, |_| RANKED_FIFTHS)
    }

    fn nth_best(&mut self, opening: &Opening, rank: usize) -> Result<f64> {
        let lines = self.best_stones(opening, rank)?.lines;
        let kept = kept_offer(lines.iter().map(|line| line.score), rank);
        let score = kept.context("the board has no room for the step")?;
        Ok(chance_in(opening.position(), score))
    }

    fn best_fourth(&mut self, opening: &Opening) -> Result<f64> {
        let mut fourths = self.known_fourths(opening);
        if fourths.is_empty() {
            let doublings = (self.nodes / NODES_FOR_ONE_FOURTH).max(1).ilog2();
            let count = (1 + doublings).clamp(FOURTHS.0, FOURTHS.1);
            let lines = self.best_stones(opening, count as usize)?.lines;
            fourths.extend(lines.iter().map(|line| line.moves[0]));
        }
        let mut best = 0.0_f64;
        self.can_level = true;
        for fourth in fourths {
            let next = opening.after(&[Action::Stone(fourth)])?;
            best = best.max(self.chance(&next, opening.to_act())?);
        }
        self.can_level = false;
        Ok(best)
    }

    /// Those that the user has forced, or else the best of those that the book has searched.
    fn known_fourths(&self, opening: &Opening) -> Vec<Point> {
        let Some(book) = self.judge.book() else {
            return Vec::new();
        };
        let Some(listing) = book.listing(opening.position()) else {
            return Vec::new();
        };
        let mut fourths = distinct_stones(opening, listing.moves.iter().map(|it| it.0));
        if !label::narrow(&mut fourths, |&it| listing.standing(it)) {
            fourths.retain(|&it| book.is_searched(&after(opening.position(), it)));
            fourths.truncate(MOST_KNOWN_FOURTHS);
        }
        fourths
    }
}

/// White keeps the worst of the first `count` offers. That need not be the last, as the user may force one.
pub fn kept_offer<Worth: Ord>(ranked: impl Iterator<Item = Worth>, count: usize) -> Option<Worth> {
    ranked.take(count).min()
}

/// Black's score in an opening that both sides win equally often. In renju the estimates flatter
/// Black, by about so much in self-play. Allowing for 150 gained nothing. It was measured under a rule
/// with offers, and only those rules use it.
pub fn level_score(rule: Rule) -> i32 {
    if rule == Rule::Renju { 100 } else { 0 }
}

/// The expected result for the side to move.
fn chance_in(position: &Position, score: Score) -> f64 {
    let level = level_score(position.rule());
    match (score, position.to_move()) {
        (Score::Eval(points), Color::Black) => Score::Eval(points - level).win_rate(),
        (Score::Eval(points), Color::White) => Score::Eval(points + level).win_rate(),
        _ => score.win_rate(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn an_even_estimate_favours_white_in_renju_alone() {
        let chance = |rule, moves| {
            let position = Position::parse(rule, Size::default(), moves).unwrap();
            chance_in(&position, Score::Eval(0))
        };
        let (black, white) = (chance(Rule::Renju, "h8h9"), chance(Rule::Renju, "h8"));
        assert!(black < 0.45 && (black + white - 1.0).abs() < 1e-9);
        assert_eq!(chance(Rule::Standard, "h8"), 0.5);
    }
}
