//! Takes either seat under an opening rule, and decides each step by search, or from a grown book.

mod lookahead;
mod swap2;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};

use self::lookahead::Lookahead;
pub use self::lookahead::{RANKED_FIFTHS, kept_offer, level_score};
pub use self::swap2::random_stone;
use super::sift::{Rounds, Verdict, sift};
use super::{Judge, is_behind_block, is_near, seed_for};
use crate::database::Database;
use crate::database::label::{self, Standing};
use crate::game::opening::{ALL_STONES, Action, FIRST_STONES, Opening, OpeningRule, Refusal, Step};
use crate::game::{Symmetry, images_of_offer};
use crate::rng::Rng;
use crate::{Control, Engine, Limits, Point, Position, Report};

const ROUNDS: Rounds = Rounds {
    first_nodes: 50,
    first_share: 0.4,
    thin_from: 0.08,
};
/// The most winning chance that is given away so that openings vary.
const VARIETY: f64 = 0.03;
/// So many of the best moves are weighed first, in case the budget does not reach the rest.
const FAVOURITES: usize = 8;
const FAVOURITES_NODES: u64 = 100;
/// Stones from the book that keep this winning chance are laid without a look at any others.
const GOOD_ENOUGH: f64 = 0.45;
/// The winning chance that is given away to stay in the book.
const PREPARED: f64 = 0.03;
/// The part of the budget that looking through the book may take.
const BOOK_SHARE: f64 = 0.5;

/// Decides the step that is due, for the seat [to act](Opening::to_act).
///
/// The actions are legal in their order, and there is at least one. What belongs together comes
/// together: an opening's stones, a stone and its number, or all the offers. After a `Stay` the
/// same seat may have to decide again.
///
/// The node limit and the clock are for the whole decision, and the seed varies it. With no
/// limit it ends after five million nodes. The only error is an opening that is over.
pub fn decide(
    engine: &mut Engine,
    opening: &Opening,
    limits: &Limits,
    control: &Control,
    seed: u64,
) -> Result<Vec<Action>> {
    let mut quiet = |_: &Report| {};
    let mut judge = Judge::new(engine, opening.position(), limits, control, &mut quiet);
    decide_step(&mut judge, opening, seed)
}

/// As [`decide`], but what a grown book knows is not searched again.
pub fn decide_from_book(
    engine: &mut Engine,
    opening: &Opening,
    limits: &Limits,
    control: &Control,
    seed: u64,
    book: &Database,
) -> Result<Vec<Action>> {
    let mut quiet = |_: &Report| {};
    let judge = Judge::new(engine, opening.position(), limits, control, &mut quiet);
    decide_step(&mut judge.with_book(Some(book)), opening, seed)
}

pub(crate) fn decide_step(judge: &mut Judge, opening: &Opening, seed: u64) -> Result<Vec<Action>> {
    let step = opening.step().ok_or(Refusal::Finished)?;
    judge.limit_to_one_step();
    if opening.rule() == OpeningRule::Swap2 {
        return swap2::decide(judge, opening, step, seed);
    }
    let mut rng = Rng::new(seed_for(opening.position(), seed));
    let actions = match step {
        Step::Place { .. } => place(judge, opening, &mut rng)?,
        // The colours are alike so far, so a toss decides who lays the opening.
        Step::Swap { .. } if opening.position().stones().len() < FIRST_STONES => {
            Some(vec![[Action::Swap, Action::Stay][rng.below(2)]])
        }
        Step::Swap { .. } | Step::Name { .. } => {
            sift(judge, &ROUNDS, &[()], |judge, (), nodes| {
                let (word, chance) = Lookahead::new(judge, nodes).best_word(opening)?;
                Ok(verdict(vec![word], chance))
            })?
        }
        Step::Offer { left, .. } => offer(judge, opening, left.into())?,
        Step::Keep => {
            let keep = |&point| (vec![Action::Stone(point)], 0.0);
            best_of(judge, opening, opening.offers().iter().map(keep).collect())?
        }
    };
    actions.context("the board has no room for the step")
}

/// The stones up to the next step of another kind. The lookahead makes them level before a
/// swap, and else as strong as can be.
fn place(judge: &mut Judge, opening: &Opening, rng: &mut Rng) -> Result<Option<Vec<Action>>> {
    let mut field = layouts(opening, rng)?;
    rng.shuffle(&mut field);
    let next = opening.after(&field[0])?;
    let faces_swap = matches!(next.step(), Some(Step::Swap { .. } | Step::Name { .. }));
    let variety = if faces_swap { VARIETY } else { 0.0 };
    let known = take_known(judge, opening, &mut field);
    let known = (known.into_iter()).map(|stones| (stones, PREPARED + variety * rng.unit()));
    let known: Vec<_> = known.collect();
    if let Some(actions) = best_known(judge, opening, &known)? {
        return Ok(Some(actions));
    }
    if opening.position().stones().len() >= FIRST_STONES {
        let best = Lookahead::new(judge, FAVOURITES_NODES).best_stones(opening, FAVOURITES)?;
        let (position, mirrors) = (opening.position(), Symmetry::of(opening.position()));
        field.sort_by_cached_key(|stones| {
            let is_image = |point, mirror: &Symmetry| {
                stones[0] == Action::Stone(mirror.apply(point, position.size()))
            };
            let mut moves = best.lines.iter().map(|line| line.moves[0]);
            !moves.any(|point| mirrors.iter().any(|mirror| is_image(point, mirror)))
        });
    }
    let others = (field.into_iter()).map(|stones| (stones, variety * rng.unit()));
    best_of(judge, opening, known.into_iter().chain(others).collect())
}

/// Takes out of `field` the layouts that the book has. The user's labels narrow the field first.
fn take_known(judge: &Judge, opening: &Opening, field: &mut Vec<Vec<Action>>) -> Vec<Vec<Action>> {
    let Some(book) = judge.book() else {
        return Vec::new();
    };
    let reached = |stones: &[Action]| opening.after(stones).map(|it| it.position().clone());
    let is_open = |at: &Position| !is_behind_block(book.records, opening.position(), at);
    let standing = |it: &Vec<Action>| {
        (reached(it).ok().filter(is_open)).map_or(Standing::Blocked, |at| book.standing(&at))
    };
    // Some stone must be laid, even if all are blocked.
    if field.iter().any(|it| standing(it) != Standing::Blocked) {
        label::narrow(field, standing);
    }
    // Free play follows the fifth stone, so there a value is all that it takes.
    let is_known = |position: &Position| match position.stones().len() {
        ALL_STONES => book.value(position).is_some(),
        _ => book.is_searched(position),
    };
    (field.extract_if(.., |stones| reached(stones).is_ok_and(|at| is_known(&at)))).collect()
}

/// The best of the book's layouts, if the book alone shows that it is good enough.
fn best_known(
    judge: &mut Judge,
    opening: &Opening,
    known: &[(Vec<Action>, f64)],
) -> Result<Option<Vec<Action>>> {
    let mut good = Vec::new();
    for (stones, bonus) in known {
        let (actions, chance) = weigh(judge, opening, stones, ROUNDS.first_nodes)?;
        if !judge.take_could_deepen() && chance >= GOOD_ENOUGH {
            good.push((actions, chance + bonus));
        }
        if judge.spent() >= BOOK_SHARE {
            break;
        }
    }
    let best = good.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    Ok(best.map(|(actions, _)| actions))
}

/// Every way to lay the stones that are due, each in one of its mirror images.
fn layouts(opening: &Opening, rng: &mut Rng) -> Result<Vec<Vec<Action>>> {
    if !matches!(opening.step(), Some(Step::Place { .. })) {
        return Ok(vec![Vec::new()]);
    }
    let position = opening.position();
    let is_wanted = |&point: &Point| position.stones().is_empty() || is_near(position, point);
    let mut points: Vec<_> = position.size().points().filter(is_wanted).collect();
    rng.shuffle(&mut points);
    let mut all = Vec::new();
    for stone in distinct_stones(opening, points)
        .into_iter()
        .map(Action::Stone)
    {
        let rests = layouts(&opening.after(&[stone])?, rng)?;
        all.extend(rests.iter().map(|rest| [&[stone], &rest[..]].concat()));
    }
    Ok(all)
}

/// The candidate with the best chance plus bonus, and its number if one has to follow.
fn best_of(
    judge: &mut Judge,
    opening: &Opening,
    field: Vec<(Vec<Action>, f64)>,
) -> Result<Option<Vec<Action>>> {
    if let [(only, _)] = &field[..]
        && !needs_number(&opening.after(only)?)
    {
        return Ok(Some(only.clone()));
    }
    sift(judge, &ROUNDS, &field, |judge, (stones, bonus), nodes| {
        let (actions, chance) = weigh(judge, opening, stones, nodes)?;
        Ok(verdict(actions, chance + bonus))
    })
}

/// The stones with their number, if one has to follow, and the chance that they give.
fn weigh(
    judge: &mut Judge,
    opening: &Opening,
    stones: &[Action],
    nodes: u64,
) -> Result<(Vec<Action>, f64)> {
    let (next, mut lookahead) = (opening.after(stones)?, Lookahead::new(judge, nodes));
    if needs_number(&next) {
        let (number, chance) = lookahead.best_word(&next)?;
        return Ok(([stones, &[number]].concat(), chance));
    }
    Ok((stones.into(), lookahead.chance(&next, opening.to_act())?))
}

fn needs_number(opening: &Opening) -> bool {
    matches!(opening.step(), Some(Step::Name { .. }))
}

/// The best fifth stones, and then the nearest if the search has too few.
fn offer(judge: &mut Judge, opening: &Opening, count: usize) -> Result<Option<Vec<Action>>> {
    let size = opening.position().size();
    let mut nearest: Vec<_> = size.points().collect();
    nearest.sort_by_key(|point| point.distance(size.center()));
    sift(judge, &ROUNDS, &[()], |judge, (), nodes| {
        let report = Lookahead::new(judge, nodes).best_stones(opening, count)?;
        let best = report.lines.iter().map(|line| line.moves[0]);
        let offers = distinct_stones(opening, best.chain(nearest.iter().copied()));
        Ok(Verdict {
            choice: offers.into_iter().take(count).map(Action::Stone).collect(),
            cost: 0.0,
            report: Some(report),
        })
    })
}

fn verdict(choice: Vec<Action>, chance: f64) -> Verdict<Vec<Action>> {
    Verdict {
        choice,
        cost: -chance,
        report: None,
    }
}

/// Those of `points` that the step allows, leaving out each mirror image of an earlier one.
fn distinct_stones(opening: &Opening, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let (size, mirrors) = (opening.position().size(), Symmetry::of(opening.position()));
    let is_offer = matches!(opening.step(), Some(Step::Offer { .. }));
    let mut kept = Vec::new();
    for point in points {
        let is_image = match is_offer {
            true => images_of_offer(opening.position(), point).any(|image| kept.contains(&image)),
            false => (mirrors.iter()).any(|mirror| kept.contains(&mirror.apply(point, size))),
        };
        if !is_image && opening.check(Action::Stone(point)).is_ok() {
            kept.push(point);
        }
    }
    kept
}
