//! Reviews Gomocup games, and checks every remark with a longer search.
//!
//!     cargo run --release -p amoba-study --example check_review -- ../shared/data/gomocup
//!
//! The check knows nothing of the review: a new engine searches the position after the move
//! played, and another the position after the better move.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use amoba::solve::Verdict;
use amoba::{Engine, Position, Rule, Score, Size, parse_moves};
use amoba_study::review::{LEAST_COST, Remark, Review, one_move_earlier};
use amoba_study::{Effort, Game};
use anyhow::{Context, Result, ensure};
use clap::Parser;

const FILES: [(&str, Rule, u8); 3] = [
    ("freestyle20.tsv", Rule::Freestyle, 20),
    ("standard15.tsv", Rule::Standard, 15),
    ("renju15.tsv", Rule::Renju, 15),
];
/// A remark stands if the check still finds half of the usual cost of a losing move.
const STANDING_COST: f64 = LEAST_COST / 2.0;
const LEAST_SHARE_STANDING: f64 = 0.9;
const MISSED_WIN: &str = "missed win";

#[derive(Parser)]
struct Options {
    /// The folder with freestyle20.tsv, standard15.tsv and renju15.tsv
    folder: PathBuf,
    /// Game files to review as well, such as for caro, which the folder lacks
    more: Vec<PathBuf>,
    /// How many games, taken from the files in turn and evenly spread over each
    #[arg(long, default_value_t = 100)]
    games: usize,
    /// Take games this many rows further down, for another sample
    #[arg(long, default_value_t = 0)]
    offset: usize,
    /// The review's effort for a move
    #[arg(long, default_value_t = 40_000)]
    nodes: u64,
    /// How many times as long each search of the check is
    #[arg(long, default_value_t = 20.0)]
    times: f64,
}

#[derive(Default)]
struct Tally {
    remarks: usize,
    standing: usize,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let effort = Effort::Nodes(options.nodes);
    let reviews = reviews(&options)?;
    let (mut tallies, games, mut moves) = (BTreeMap::<_, Tally>::new(), reviews.len(), 0);
    for (place, mut review) in reviews {
        for judgement in review.analysis(Engine::new(), effort) {
            review.add(judgement?);
        }
        moves += review.turns().len();
        for remark in review.remarks() {
            let scores = check(&review, &remark, effort.scaled(options.times))?;
            let stands = stands(&remark, scores);
            let kind = match remark.is_missed_win() {
                true => MISSED_WIN,
                false => remark.label(),
            };
            let tally = tallies.entry(kind).or_default();
            tally.remarks += 1;
            tally.standing += usize::from(stands);
            let [better, played] = scores.map(|score| score.win_rate() * 100.0);
            let verdict = if stands { "stands" } else { "FALLS" };
            let text = remark.describe();
            println!("{place}\t{text}\t{better:.0}% against {played:.0}%\t{verdict}");
        }
    }

    println!("\n{games} games, {moves} moves judged");
    for (kind, Tally { remarks, standing }) in &tallies {
        println!("{kind}: {standing} of {remarks} stand");
    }
    let missed = tallies.remove(MISSED_WIN).unwrap_or_default();
    let [remarks, standing] = (tallies.values()).fold([0, 0], |[remarks, standing], tally| {
        [remarks + tally.remarks, standing + tally.standing]
    });
    ensure!(remarks > 0, "there was nothing to check");
    ensure!(missed.standing == missed.remarks, "a missed win is refuted");
    let share = standing as f64 / remarks as f64;
    ensure!(share >= LEAST_SHARE_STANDING, "too few other remarks stand");
    Ok(())
}

/// The reviews to make, each with the place of its game.
fn reviews(options: &Options) -> Result<Vec<(String, Review)>> {
    let mut reviews = Vec::new();
    for (index, (name, rule, side)) in FILES.into_iter().enumerate() {
        let path = options.folder.join(name);
        let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let rows: Vec<_> = text.lines().collect();
        let count = (index..options.games).step_by(FILES.len()).count();
        for game in 0..count {
            let row = (game * rows.len() / count + options.offset) % rows.len();
            let place = format!("{name}:{}", row + 1);
            let review = of_row(rows[row], rule, side).context(place.clone())?;
            reviews.push((place, review));
        }
    }
    for path in &options.more {
        for (number, record) in (1..).zip(amoba_records::read(path)?) {
            let game = Game::open(record, None, Rule::default())?;
            let place = format!("{}:{number}", path.display());
            reviews.push((place, Review::new(&game, None)?));
        }
    }
    Ok(reviews)
}

/// A row ends with the number of opening stones and the moves.
fn of_row(row: &str, rule: Rule, side: u8) -> Result<Review> {
    let mut fields = row.rsplit('\t');
    let moves = parse_moves(fields.next().context("no moves")?)?;
    let opening: usize = fields.next().context("no opening")?.parse()?;
    let game = Game::from_moves(rule, Size::square(side)?, &moves)?;
    Review::new(&game, Some(moves.len().min(opening + 1)))
}

/// The scores of the better move and of the one played.
fn check(review: &Review, remark: &Remark, effort: Effort) -> Result<[Score; 2]> {
    let turn = (review.turns().iter()).find(|turn| turn.ply == remark.ply);
    let turn = turn.context("the remark is on no move")?;
    let mut better = turn.before.clone();
    better.play(remark.better.moves[0])?;
    Ok([worth(&better, effort)?, worth(&turn.after, effort)?])
}

/// To the side that has just moved.
fn worth(position: &Position, effort: Effort) -> Result<Score> {
    Ok(match position.outcome().map(|ending| ending.winner()) {
        Some(None) => Score::Eval(0),
        Some(Some(winner)) if winner == position.to_move() => Score::Loss(1),
        Some(Some(_)) => Score::Win(1),
        None => match effort.scaled(0.25).solve(position) {
            Verdict::Win { line, .. } => Score::Loss(line.len() as u32 + 1),
            _ => one_move_earlier(effort.search(&mut Engine::new(), position, None)?.score),
        },
    })
}

fn stands(remark: &Remark, [better, played]: [Score; 2]) -> bool {
    if remark.is_missed_win() {
        return !matches!(played, Score::Win(_)) && !matches!(better, Score::Loss(_));
    }
    let [better, played] = [better, played].map(Score::win_rate);
    better - played >= STANDING_COST && !(remark.is_losing_move && played >= 0.5)
}
