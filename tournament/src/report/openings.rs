//! Which openings decide their games whoever plays them. Those shrink every Elo gap.

use std::collections::HashMap;

use amoba::Score;
use amoba_records::{Outcome, pos};
use amoba_stats::Z_95;
use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::pool::Entry;
use crate::{openings, record::Record, referee::mover_of};

/// The fewest games in which the sign test can find a lean.
const LEAST_GAMES: u64 = 6;

#[derive(Default, Serialize)]
pub struct Openings {
    /// The most lopsided first.
    rows: Vec<Row>,
    /// How many have enough games that they could be called lopsided.
    tested: u64,
    /// Pairs in which one colour won both games.
    colour_sweeps: u64,
    /// Pairs in which one engine did.
    engine_sweeps: u64,
    pairs: u64,
}

/// An opening with its mirror images and rotations.
#[derive(Default, Serialize)]
struct Row {
    id: usize,
    moves: String,
    black: u64,
    draws: u64,
    white: u64,
    is_lopsided: bool,
    /// The mean of the first score in each game, from black's side.
    score: Option<i64>,
    #[serde(skip)]
    scores: Vec<i64>,
}

/// The table, and the `id` of each game's row.
pub fn tabulate(games: &[Entry]) -> Result<(Openings, Vec<usize>)> {
    let mut table = Openings::default();
    let (mut by_shape, mut halves) = (HashMap::new(), HashMap::new());
    let mut ids = Vec::new();
    for Entry { run, record, .. } in games {
        let stones = stones(record).with_context(|| format!("game {}", record.game))?;
        let shape = openings::shape(&stones, record.size);
        let id = *by_shape.entry(shape).or_insert(table.rows.len());
        if id == table.rows.len() {
            table.rows.push(Row {
                id,
                moves: pos::write(&stones),
                ..Row::default()
            });
        }
        table.rows[id].add(record);
        ids.push(id);

        let pair = (run, crate::schedule::pair_of(record.game), id);
        match halves.remove(&pair) {
            None => drop(halves.insert(pair, record)),
            Some(other) => table.add_pair(record, other),
        }
    }
    for row in &mut table.rows {
        let games = row.black + row.draws + row.white;
        table.tested += u64::from(games >= LEAST_GAMES);
        // In a long match even a slight lean is beyond chance, so it must be large as well.
        let is_large = 3 * row.black.abs_diff(row.white) >= games;
        row.is_lopsided = is_large && row.lean() >= Z_95;
        let sum: i64 = row.scores.iter().sum();
        row.score = sum.checked_div(row.scores.len() as i64);
    }
    table.rows.sort_by(|a, b| {
        let size = |row: &Row| row.score.map(i64::abs);
        b.is_lopsided
            .cmp(&a.is_lopsided)
            .then(b.lean().total_cmp(&a.lean()))
            .then(size(b).cmp(&size(a)))
    });
    Ok((table, ids))
}

fn stones(record: &Record) -> Result<openings::Opening> {
    let mut stones = pos::parse(&record.moves)?;
    stones.truncate(record.opening_stones);
    let is_inside = stones
        .iter()
        .all(|stone| stone.x.max(stone.y) < record.size);
    ensure!(is_inside, "its opening is off the board");
    Ok(stones)
}

impl Openings {
    fn add_pair(&mut self, one: &Record, other: &Record) {
        if one.reason.is_forfeit() || other.reason.is_forfeit() {
            return;
        }
        self.pairs += 1;
        if let Some((first, second)) = one.result.winner().zip(other.result.winner()) {
            self.colour_sweeps += u64::from(first == second);
            self.engine_sweeps += u64::from(one.name(first) == other.name(second));
        }
    }
}

impl Row {
    /// A forfeit says nothing of the opening.
    fn add(&mut self, record: &Record) {
        if record.reason.is_forfeit() {
            return;
        }
        *match record.result {
            Outcome::BlackWins => &mut self.black,
            Outcome::WhiteWins => &mut self.white,
            Outcome::Draw => &mut self.draws,
        } += 1;
        if let Some(&Some(Score::Eval(score))) = record.scores.get(record.opening_stones) {
            let sign = [1, -1][mover_of(record.opening_stones) as usize];
            self.scores.push(sign * i64::from(score));
        }
    }

    /// The sign test, with a continuity correction: by how many standard deviations one colour leads.
    fn lean(&self) -> f64 {
        let lead = self.black.abs_diff(self.white).saturating_sub(1);
        lead as f64 / ((self.black + self.white).max(1) as f64).sqrt()
    }
}
