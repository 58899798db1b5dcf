//! Reviews decided Gomocup games, and checks the reviews with a longer search.
//!
//!     cargo run --release -p amoba-study --example check_review -- ../shared/data/gomocup
//!
//! The check knows nothing of the review. It goes back through the loser's moves to the last one
//! that had a rival with a 25% chance. That is the losing move if it is 25 points worse than the
//! rival. Each remark is checked by searching the positions after the move and after the better one.

mod referee;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use amoba::{Color, Engine, Rule, Score, Size, parse_moves};
use amoba_study::review::{LEAST_COST, Remark, Review};
use amoba_study::{Effort, Game, Turn};
use anyhow::{Context, Result, ensure};
use clap::Parser;

use referee::Referee;

const FILES: [(&str, Rule, u8); 3] = [
    ("freestyle20.tsv", Rule::Freestyle, 20),
    ("standard15.tsv", Rule::Standard, 15),
    ("renju15.tsv", Rule::Renju, 15),
];
/// A prime, so that any number of games is spread over all of a file.
const STRIDE: usize = 7_919;
/// A remark stands if the check still finds half of the usual cost of a losing move.
const STANDING_COST: f64 = LEAST_COST / 2.0;
const LEAST_SHARE_NAMED: f64 = 0.85;
const LEAST_SHARE_STANDING: f64 = 0.95;

#[derive(Parser)]
struct Options {
    /// The folder with freestyle20.tsv, standard15.tsv and renju15.tsv
    folder: PathBuf,
    /// Stop after so many games in which the check finds a losing move
    #[arg(long, default_value_t = 100)]
    games: usize,
    /// Pass over so many lines of each file's sample, to go on from an earlier run
    #[arg(long, default_value_t = 0)]
    skip: usize,
    /// Start no game after so many minutes
    #[arg(long)]
    minutes: Option<f64>,
    /// Take other games, to tune the review on
    #[arg(long)]
    tuning: bool,
    /// The review's effort for a move
    #[arg(long, default_value_t = 40_000)]
    nodes: u64,
    /// How many times as long each search of the check is
    #[arg(long, default_value_t = 50.0)]
    times: f64,
    /// Keep the long searches' scores in this file, and take those that it has, whichever net made them
    #[arg(long)]
    cache: Option<PathBuf>,
    /// Review nothing, and only find the losing moves for the cache
    #[arg(long, requires = "cache")]
    fill: bool,
    /// Take only these games, such as renju15.tsv:250
    #[arg(long, num_args = 1..)]
    only: Vec<String>,
}

#[derive(Default)]
struct Tally {
    games: usize,
    reviewing: Duration,
    found: usize,
    named: usize,
    named_with_proof: usize,
    remarks: usize,
    standing: usize,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let (effort, start) = (Effort::Nodes(options.nodes), Instant::now());
    let mut referee = Referee::new(effort.scaled(options.times), options.cache.as_deref())?;
    let mut tally = Tally::default();
    for (place, row, rule, side) in rows(&options)? {
        let minutes = start.elapsed().as_secs_f64() / 60.0;
        if tally.found >= options.games || options.minutes.is_some_and(|most| minutes >= most) {
            break;
        }
        let mut review = of_row(&row, rule, side).context(place.clone())?;
        let Some(winner) = review.game().winner() else {
            continue;
        };
        let losing = losing_move(&review, !winner, &mut referee)?;
        tally.found += usize::from(losing.is_some());
        if options.fill {
            println!("{place}\t{} found", tally.found);
            continue;
        }
        let begun = Instant::now();
        for judgement in review.analysis(Engine::new(), effort) {
            review.add(judgement?);
        }
        (tally.games, tally.reviewing) = (tally.games + 1, tally.reviewing + begun.elapsed());
        let remarks = review.remarks();
        if let Some((turn, scores)) = losing {
            let named = (remarks.iter()).find(|it| it.is_turning_point && it.ply == turn.ply);
            tally.named += usize::from(named.is_some());
            tally.named_with_proof += usize::from(named.is_some_and(Remark::is_losing_move));
            let verdict = named.map_or("MISSED", |_| "named");
            let (number, scores) = (turn.number, compared(scores));
            println!("{place}\tThe check blames move {number}\t{scores}\t{verdict}");
            if named.is_none() {
                print_scores(&place, &review, !winner);
            }
        }
        for remark in remarks {
            let scores = check(&review, &remark, &mut referee)?;
            let stands = stands(&remark, scores);
            tally.remarks += 1;
            tally.standing += usize::from(stands);
            let verdict = if stands { "stands" } else { "FALLS" };
            let (text, scores) = (remark.describe(), compared(scores));
            println!("{place}\t{text}\t{scores}\t{verdict}");
        }
    }
    if options.fill { Ok(()) } else { tally.report() }
}

impl Tally {
    fn report(&self) -> Result<()> {
        ensure!(
            self.found > 0 && self.remarks > 0,
            "there was nothing to check"
        );
        let each = self.reviewing / self.games as u32;
        println!(
            "\n{} decided games, reviewed in {each:.1?} each",
            self.games
        );
        println!(
            "{} of {} losing moves named, {} with a proof",
            self.named, self.found, self.named_with_proof
        );
        println!("{} of {} remarks stand", self.standing, self.remarks);
        let share = |part: usize, all: usize| part as f64 / all as f64;
        ensure!(
            share(self.named, self.found) >= LEAST_SHARE_NAMED,
            "too few are named"
        );
        ensure!(
            share(self.standing, self.remarks) >= LEAST_SHARE_STANDING,
            "too few stand"
        );
        Ok(())
    }
}

fn print_scores(place: &str, review: &Review, side: Color) {
    for (turn, judged) in review.turns().iter().zip(review.judgements().iter().rev()) {
        if turn.before.to_move() == side && !matches!(judged.best(), Score::Loss(_)) {
            let rival = judged.rival.as_ref().map_or(judged.played, |it| it.score);
            let (number, scores) = (turn.number, compared([rival, judged.played]));
            println!("{place}\t  The review has for move {number}\t{scores}");
        }
    }
}

fn compared(scores: [Score; 2]) -> String {
    let [better, played] = scores.map(|score| score.win_rate() * 100.0);
    format!("{better:.0}% against {played:.0}%")
}

/// Rows of the files in turn, each with its place. The odd lines are for tuning, and the even for scoring.
fn rows(options: &Options) -> Result<Vec<(String, String, Rule, u8)>> {
    let mut all = Vec::new();
    for (name, rule, side) in FILES {
        let path = options.folder.join(name);
        let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let lines = (1..).zip(text.lines());
        let rows: Vec<_> = lines
            .skip(usize::from(!options.tuning))
            .step_by(2)
            .collect();
        for index in options.skip..rows.len() {
            let (line, row) = rows[(index + 1) * STRIDE % rows.len()];
            all.push((index, (format!("{name}:{line}"), row.into(), rule, side)));
        }
    }
    all.retain(|(_, row): &(_, (String, _, _, _))| {
        options.only.is_empty() || options.only.contains(&row.0)
    });
    all.sort_by_key(|&(index, _)| index);
    Ok(all.into_iter().map(|(_, row)| row).collect())
}

/// A row ends with the number of opening stones and the moves.
fn of_row(row: &str, rule: Rule, side: u8) -> Result<Review> {
    let mut fields = row.rsplit('\t');
    let moves = parse_moves(fields.next().context("no moves")?)?;
    let opening: usize = fields.next().context("no opening")?.parse()?;
    let game = Game::from_moves(rule, Size::square(side)?, &moves)?;
    Review::new(&game, Some(moves.len().min(opening + 1)))
}

/// With the scores of its rival and its own.
fn losing_move(
    review: &Review,
    loser: Color,
    referee: &mut Referee,
) -> Result<Option<(Turn, [Score; 2])>> {
    // A move is worth no more than the best that its player had after the reply.
    let mut played = Score::Loss(0);
    for turn in (review.turns().iter().rev()).filter(|turn| turn.before.to_move() == loser) {
        let rival = referee.rival(turn)?;
        if rival.win_rate() >= LEAST_COST {
            let is_losing = |played: Score| rival.win_rate() - played.win_rate() >= LEAST_COST;
            if !is_losing(played) {
                played = played.min(referee.worth(&turn.after)?);
            }
            return Ok(is_losing(played).then(|| (turn.clone(), [rival, played])));
        }
        played = played.max(rival);
    }
    Ok(None)
}

/// The scores of the better move and of the one played.
fn check(review: &Review, remark: &Remark, referee: &mut Referee) -> Result<[Score; 2]> {
    let turn = (review.turns().iter()).find(|turn| turn.ply == remark.ply);
    let turn = turn.context("the remark is on no move")?;
    let mut better = turn.before.clone();
    better.play(remark.better.moves[0])?;
    Ok([referee.worth(&better)?, referee.worth(&turn.after)?])
}

fn stands(remark: &Remark, [better, played]: [Score; 2]) -> bool {
    if remark.is_missed_win() {
        let is_gone = !matches!(played, Score::Win(_));
        return (is_gone || remark.is_detour) && !matches!(better, Score::Loss(_));
    }
    // Of a four or an open three that was left, the remark claims no more than that it loses.
    if (remark.reason.as_ref()).is_some_and(|reason| !reason.stones.is_empty())
        && !remark.is_turning_point
    {
        return matches!(played, Score::Loss(..=4));
    }
    let [better, played] = [better, played].map(Score::win_rate);
    better - played >= STANDING_COST && !(remark.is_turning_point && played >= 0.5)
}
