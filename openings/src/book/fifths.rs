//! Renju's opening rules, where Black offers several fifths and White keeps the worst.
//!
//! A book holds only values of free play, so one book serves every rule. What a fourth is worth
//! under a rule follows from its *ladder*: Black's values for the ten best fifths, in order.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use amoba::internal::label::{self, Standing};
use amoba::internal::{
    FIRST_STONES, RANKED_FIFTHS, images_of_offer, is_behind_block, kept_offer, level_score,
};
use amoba::opening::{Action, Opening, OpeningRule, Refusal, Step};
use amoba::{Point, Position, Score};
use anyhow::{Context, Result};

use super::Note;
use super::dropout::{self, PLY, Pick, REST_MARGIN};
use super::graph::{Edge, Graph, Id};
use super::value::{Value, bounded};
use crate::names::Name;
use crate::symmetry::{Key, Twins};
use crate::{after, free_points};

pub const RANKED: usize = RANKED_FIFTHS as usize;
/// Until its fifths are ranked, each is hoped to be this much worse for Black than the one before.
const HOPED_STEP: i32 = 50;
/// A fourth that loses to the best fifth may still hold against the second. So it is ranked anyway,
/// at a cost of this much for each fourth that looks better.
const FOURTH: i32 = 6;

pub type Ladder = [i32; RANKED];

/// What an opening rule asks of the fourth and the fifth.
pub struct Terms {
    offers: RangeInclusive<usize>,
    /// Whether a swap follows the fourth. Then a good fourth is a level one, and else a strong one.
    is_levelled: bool,
    /// Black's value in a level game.
    level: i32,
    /// The side of the central square that the fourth must lie in.
    within: Option<u8>,
}

impl Terms {
    /// Read off the rule's own steps.
    pub fn of(rule: OpeningRule, position: &Position) -> Result<Terms> {
        let mut opening = Opening::new(rule, position.rule(), position.size())?;
        let mut terms = Terms {
            offers: 1..=RANKED,
            is_levelled: false,
            level: Value::new(Score::Eval(level_score(position.rule())), 1).bounded(),
            within: None,
        };
        let mut is_named = false;
        while let Some(step) = opening.step() {
            match (step, opening.position().stones().len()) {
                (Step::Place { within, .. }, FIRST_STONES) => terms.within = within,
                (Step::Swap { .. }, 4) => terms.is_levelled = true,
                (Step::Name { most }, _) => {
                    (terms.offers, is_named) = (1..=RANKED.min(most.into()), true);
                }
                (Step::Offer { count, .. }, _) if !is_named => {
                    terms.offers = count.into()..=count.into();
                }
                _ => {}
            }
            opening.play(opening.legal_actions()[0])?;
        }
        Ok(terms)
    }

    pub fn allows_fourth(&self, position: &Position, point: Point) -> bool {
        (self.within).is_none_or(|side| position.size().is_central(point, side))
    }

    /// Where the number of offers comes before the fourth: the one that leaves White's best fourth
    /// most level.
    fn number(&self, fourths: &[Ladder]) -> usize {
        let strongest = |number: usize| fourths.iter().map(|ladder| ladder[number - 1]).min();
        let numbers = self.offers.clone();
        let number =
            numbers.min_by_key(|&number| strongest(number).map(|it| (it - self.level).abs()));
        number.expect("a rule allows some number")
    }

    /// Among the fourths that may be played: the number of offers, and how bad the best one is.
    pub fn best(&self, fourths: &[Ladder]) -> (usize, Option<i32>) {
        let number = self.number(fourths);
        (
            number,
            fourths.iter().map(|it| self.weigh(it, number).1).min(),
        )
    }

    /// The rank of the fifth that would be played after a fourth, and how bad that fourth is for
    /// whoever lays it.
    pub fn weigh(&self, ladder: &Ladder, number: usize) -> (usize, i32) {
        if !self.is_levelled {
            return (number, ladder[number - 1]);
        }
        let number = self.number(&[*ladder]);
        (number, (ladder[number - 1] - self.level).abs())
    }
}

/// `values` are those of different offers, in order. Moves that are not listed may be worth `rest`.
pub fn ladder(values: &[i32], rest: i16) -> Ladder {
    let offers = || values.iter().copied().chain([bounded(rest); RANKED]);
    std::array::from_fn(|rank| kept_offer(offers(), rank + 1).expect("the rest fills it up"))
}

/// The opening after a position's stones, with no swap, at its next stone.
fn laid(rule: OpeningRule, position: &Position) -> Result<Opening, Refusal> {
    let mut opening = Opening::new(rule, position.rule(), position.size())?;
    let mut stones = position.stones().iter();
    loop {
        opening.play(match opening.step() {
            Some(Step::Swap { .. }) => Action::Stay,
            Some(Step::Name { .. }) => Action::Number(2),
            _ => match stones.next() {
                Some(&(point, _)) => Action::Stone(point),
                None => return Ok(opening),
            },
        })?;
    }
}

/// The same point for all fifths that a symmetry of the four stones makes one offer.
pub fn offer_of(position: &Position, point: Point) -> Point {
    let images = (position.stones().len() == 4).then(|| images_of_offer(position, point));
    images.and_then(Iterator::min).unwrap_or(point)
}

/// By the user's labels, then best first, and each offer once. Equals keep their order.
pub fn rank<T, Worth: Ord>(
    mut moves: Vec<T>,
    worth: impl Fn(&T) -> (Standing, Worth),
    offer: impl Fn(&T) -> Point,
) -> Vec<T> {
    let mut seen = HashSet::new();
    label::rank(&mut moves, worth);
    moves.retain(|it| seen.insert(offer(it)));
    moves
}

/// The openings of three stones that can follow a position, in the order of their names. With three
/// stones or four, that is the position itself.
pub fn ruled_openings(rule: OpeningRule, from: &Position) -> Result<Vec<Position>> {
    let opening = laid(rule, from);
    let opening = opening.with_context(|| format!("{rule} does not allow these stones"))?;
    if from.stones().is_empty() {
        let position = |name: Name| name.position(from.rule(), from.size());
        return Name::all().map(position).collect();
    }
    if from.stones().len() >= FIRST_STONES {
        return Ok(vec![from.clone()]);
    }
    let (twins, mut all) = (Twins::of(from), Vec::new());
    for point in free_points(from).filter(|&it| opening.check(Action::Stone(it)).is_ok()) {
        if twins.usual(point) == point {
            all.extend(ruled_openings(rule, &after(from, point))?);
        }
    }
    all.sort_by_cached_key(Name::of);
    Ok(all)
}

/// The moves that may be played, best first. After four stones, those that make one offer count once.
fn ranked(graph: &Graph, id: Id) -> Vec<(Edge, Value)> {
    let mut fifths = Vec::from_iter(graph.open_moves(id));
    fifths.sort_by_key(|it| graph.nodes[it.0.child].key);
    let worth = |it: &(Edge, Value)| (graph.standing(it.0), it.1.points);
    rank(fifths, worth, |it| it.0.offer)
}

pub fn moves_missing(graph: &Graph, id: Id) -> usize {
    RANKED.saturating_sub(ranked(graph, id).len())
}

/// Grows every opening alike: its fourths, their fifths, and then the play after the fifths that
/// decide what a fourth is worth.
pub struct Fifths {
    terms: Terms,
    pub starts: Vec<(Position, Id)>,
}

/// The cheapest search so far.
struct Cheapest<'a> {
    start: &'a (Position, Id),
    best: &'a mut Option<((i32, Key), Pick)>,
    graph: &'a Graph,
}

impl Cheapest<'_> {
    fn consider(&mut self, cost: i32, path: &[Edge], owner: Option<amoba::Color>) {
        let end = &self.graph.nodes[path.last().map_or(self.start.1, |edge| edge.child)];
        let is_free = owner.is_some() || !end.is_taken;
        let rank = (cost, end.key);
        if is_free && self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let (start, path) = (self.start.clone(), path.into());
            *self.best = Some((rank, Pick { start, path, owner }));
        }
    }
}

impl Fifths {
    pub fn new(graph: &mut Graph, rule: OpeningRule, from: &Position) -> Result<Fifths> {
        let mut starts = ruled_openings(rule, from)?;
        starts.retain(|it| !is_behind_block(&graph.database, from, it));
        Ok(Fifths {
            terms: Terms::of(rule, from)?,
            starts: Vec::from_iter(starts.iter().map(|it| (it.clone(), graph.node(it)))),
        })
    }

    pub fn pick(&self, graph: &Graph) -> Option<Pick> {
        let mut best = None;
        for start in &self.starts {
            let best = &mut best;
            let mut cheapest = Cheapest { start, best, graph };
            match (graph.nodes[start.1].note, start.0.stones().len()) {
                (None, _) => cheapest.consider(-1, &[], None),
                (Some(note), FIRST_STONES) => self.pick_fourth(&mut cheapest, note),
                (Some(_), _) => {
                    let ladder = ladder_of(graph, start.1).unwrap_or_default();
                    let (rank, _) = self.terms.weigh(&ladder, self.terms.number(&[ladder]));
                    pick_fifth(&mut cheapest, None, 0, ladder[rank - 1]);
                }
            }
        }
        best.map(|(_, pick)| pick)
    }

    fn pick_fourth(&self, cheapest: &mut Cheapest, note: Note) {
        let (graph, (position, id), terms) = (cheapest.graph, cheapest.start, &self.terms);
        let edges = graph.nodes[*id].edges.iter();
        let unvalued = edges.filter(|edge| graph.nodes[edge.child].value.is_none());
        let mut fourths: Vec<_> = (unvalued.map(|&edge| (edge, 0)))
            .chain(ranked(graph, *id).iter().map(|it| (it.0, it.1.bounded())))
            .filter(|(edge, _)| terms.allows_fourth(position, edge.point))
            .map(|(edge, points)| (edge, points, ladder_of(graph, edge.child)))
            .collect();
        let is_forced = label::narrow(&mut fourths, |it| graph.standing(it.0));
        let known: Vec<_> = fourths.iter().filter_map(|fourth| fourth.2).collect();
        let (number, least) = terms.best(&known);
        let price = |ladder: &Ladder| {
            let (rank, badness) = terms.weigh(ladder, number);
            let cost = least.map_or(0, |least| (badness - least).max(0));
            (cost, ladder[rank - 1])
        };
        let hoped = |points: i32| std::array::from_fn(|rank| -points - HOPED_STEP * rank as i32);
        let unranked =
            |points: i32, place: usize| price(&hoped(points)).0.min(FOURTH * place as i32);
        for (place, &(edge, points, ladder)) in fourths.iter().enumerate() {
            let (cost, pivot) = ladder
                .as_ref()
                .map_or_else(|| (unranked(points, place), 0), price);
            pick_fifth(cheapest, Some(edge), cost, pivot);
        }
        if note.rest != Note::NO_REST && !is_forced {
            let cost = unranked(bounded(note.rest), graph.nodes[*id].edges.len()) + REST_MARGIN;
            cheapest.consider(cost, &[], None);
        }
    }
}

fn ladder_of(graph: &Graph, id: Id) -> Option<Ladder> {
    let values = Vec::from_iter(ranked(graph, id).iter().map(|it| it.1.bounded()));
    Some(ladder(&values, graph.nodes[id].note?.rest))
}

/// A fifth matters the more, the nearer it is to `pivot`, the value of the one that would be played.
fn pick_fifth(cheapest: &mut Cheapest, fourth: Option<Edge>, cost: i32, pivot: i32) {
    let (graph, here) = (cheapest.graph, fourth.as_slice());
    let id = fourth.map_or(cheapest.start.1, |edge| edge.child);
    let Some(note) = graph.nodes[id].note else {
        return cheapest.consider(cost, here, None);
    };
    let fifths = ranked(graph, id);
    // The order of the ten counts too, so they go at half the price.
    let price = |points: i32, is_ranked: bool| {
        cost + PLY + (points - pivot).abs() / if is_ranked { 2 } else { 1 }
    };
    if note.rest != Note::NO_REST {
        let rest = bounded(note.rest) - REST_MARGIN;
        let widen = match fifths.get(RANKED - 1) {
            Some((_, last)) => price(rest, rest > last.bounded()) + PLY,
            None => cost,
        };
        cheapest.consider(widen, here, None);
    }
    for (rank, &(edge, value)) in fifths.iter().enumerate() {
        if let Some((below, owner)) = dropout::either_side(graph, edge.child) {
            let cost = price(value.bounded(), rank < RANKED) + below;
            cheapest.consider(cost, &[here, &[edge]].concat(), Some(owner));
        }
    }
}
