//! A tally in words and tables, for the terminal and the page alike.

use std::{fmt, process::ExitCode};

use amoba_stats::{Estimate, Hypothesis, Model};
use indicatif::HumanCount;
use serde::Serialize;

use crate::cli;
use crate::tally::{Meeting, Tally};

#[derive(Serialize)]
pub struct Summary {
    /// The result of a match, and notes on what was counted.
    lines: Vec<String>,
    tables: Vec<Table>,
}

#[derive(Serialize)]
pub struct Table {
    title: &'static str,
    /// The first row is the heading.
    rows: Vec<Vec<String>>,
}

impl Summary {
    /// Normalised Elo is given `with_nelo`, and for an SPRT that is bounded in it.
    pub fn of(tally: &Tally, with_nelo: bool) -> Self {
        let mut lines = if tally.names.len() == 2 {
            match_lines(tally, with_nelo)
        } else {
            Vec::new()
        };
        if tally.exclude_forfeits {
            lines.push(format!(
                "Pairs left out of the Elo for a forfeit: {}",
                tally.excluded_pairs
            ));
        }
        lines.extend(failures(tally));
        let standings = tally.standings();
        let order: Vec<usize> = standings.iter().map(|&(engine, _)| engine).collect();
        let tables = vec![
            standings_table(tally, &standings),
            cross_table(tally, &order),
            conduct_table(tally, &order),
        ];
        Self { lines, tables }
    }

    pub fn add(&mut self, table: Table) {
        self.tables.push(table);
    }
}

/// A sentence for each engine that had an internal error.
pub fn failures(tally: &Tally) -> impl Iterator<Item = String> {
    (tally.names.iter().zip(&tally.conduct)).filter_map(|(name, conduct)| {
        let (_, cause) = conduct.internal_error_examples.first()?;
        let games = conduct.internal_error_examples.iter().map(|&(game, _)| game);
        let count = conduct.internal_errors;
        let examples = examples(games, count).join(", ");
        let plural = if count == 1 { "" } else { "s" };
        Some(format!("FAILED: {name} had an internal error in {count} game{plural} ({examples}). The first: {cause:?}"))
    })
}

/// Some of `count` games, by number.
fn examples(games: impl Iterator<Item = u64>, count: u64) -> Vec<String> {
    let mut examples: Vec<_> = games.map(|game| format!("#{game}")).collect();
    examples.extend((count > examples.len() as u64).then(|| "...".into()));
    examples
}

/// The code for a command that has done its work. 1 and 2 are for errors.
pub fn exit_code(tally: &Tally, tells_verdict: bool) -> ExitCode {
    match tally.verdict {
        _ if failures(tally).next().is_some() => ExitCode::from(5),
        Some((Hypothesis::H0, _)) if tells_verdict => ExitCode::from(cli::EXIT_H0),
        None if tells_verdict => ExitCode::from(cli::EXIT_UNDECIDED),
        _ => ExitCode::SUCCESS,
    }
}

/// The state of play in one short line.
pub fn score_line(tally: &Tally) -> String {
    if tally.names.len() > 2 {
        let mut points: Vec<_> = (0..tally.names.len())
            .map(|engine| (engine, tally.total(engine, Meeting::total)))
            .collect();
        points.sort_by(|(_, a), (_, b)| b.points().total_cmp(&a.points()));
        let leaders = points.iter().take(4).map(|(engine, wdl)| {
            format!("{} {}/{}", tally.names[*engine], wdl.points(), wdl.games())
        });
        return leaders.collect::<Vec<_>>().join(", ");
    }
    let meeting = &tally.meetings[0][1];
    let mut line = format!("{} {}", tally.names[0], meeting.total());
    if let Some(estimate) = meeting.pairs.estimate() {
        line += &format!(", Elo {:+.1} {}", estimate.elo, interval(&estimate));
    }
    if let Some(sprt) = tally.sprt {
        line += &format!(", LLR {:.2}", sprt.llr(&meeting.pairs));
    }
    line
}

fn match_lines(tally: &Tally, with_nelo: bool) -> Vec<String> {
    let meeting = &tally.meetings[0][1];
    let (total, pairs) = (meeting.total(), meeting.pairs);
    let mut lines = vec![
        format!(
            "{} against {}: {total} in {} games",
            tally.names[0],
            tally.names[1],
            HumanCount(total.games())
        ),
        format!("Pairs by points (0, 0.5, 1, 1.5, 2): {:?}", pairs.0),
    ];
    if let Some((estimate, los)) = pairs.estimate().zip(pairs.los()) {
        lines.push(format!(
            "Elo {:+.1}, 95% interval {}, LOS {:.1}%",
            estimate.elo,
            interval(&estimate),
            100.0 * los
        ));
    }
    let is_normalized = tally
        .sprt
        .is_some_and(|sprt| sprt.model == Model::Normalized);
    if with_nelo || is_normalized {
        lines.push(match pairs.normalized() {
            Some(estimate) => format!(
                "nElo {:+.1}, 95% interval {}",
                estimate.elo,
                interval(&estimate)
            ),
            None => "nElo needs pairs that differ".into(),
        });
    }
    if let Some(sprt) = tally.sprt {
        let unit = if is_normalized { " nElo" } else { "" };
        let verdict = match tally.verdict {
            Some((Hypothesis::H0, pairs)) => format!("H0 accepted after {pairs} pairs"),
            Some((Hypothesis::H1, pairs)) => format!("H1 accepted after {pairs} pairs"),
            None => "undecided".into(),
        };
        let (llr, (lower, upper)) = (sprt.llr(&pairs), sprt.bounds());
        lines.push(format!(
            "SPRT [{}, {}]{unit}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}",
            sprt.elo0, sprt.elo1
        ));
    }
    lines
}

fn interval(estimate: &Estimate) -> String {
    format!("[{:+.1}, {:+.1}]", estimate.low, estimate.high)
}

fn standings_table(tally: &Tally, standings: &[(usize, Option<Estimate>)]) -> Table {
    let rows = standings.iter().map(|&(engine, rating)| {
        let total = tally.total(engine, Meeting::total);
        vec![
            tally.names[engine].clone(),
            rating.map_or("-".into(), |rating| format!("{:+.1}", rating.elo)),
            rating.as_ref().map_or("-".into(), interval),
            total.games().to_string(),
            format!("{:.1}%", 100.0 * total.score().unwrap_or_default()),
            total.to_string(),
            tally.total(engine, |meeting| meeting.as_black).to_string(),
            tally.total(engine, |meeting| meeting.as_white).to_string(),
        ]
    });
    Table::new(
        "Standings",
        [
            "Engine",
            "Elo",
            "95% interval",
            "Games",
            "Score",
            "In all",
            "As black",
            "As white",
        ],
        rows,
    )
}

fn cross_table(tally: &Tally, order: &[usize]) -> Table {
    let rows = order.iter().map(|&engine| {
        let results = order
            .iter()
            .map(|&opponent| tally.meetings[engine][opponent].total());
        let cells = results.map(|wdl| {
            if wdl.games() == 0 {
                "-".into()
            } else {
                wdl.to_string()
            }
        });
        [tally.names[engine].clone()]
            .into_iter()
            .chain(cells)
            .collect()
    });
    let opponents = order.iter().map(|&engine| tally.names[engine].as_str());
    Table::new("Cross table", ["Engine"].into_iter().chain(opponents), rows)
}

fn conduct_table(tally: &Tally, order: &[usize]) -> Table {
    let with_notes = |count: u64, notes: Vec<String>| match count {
        0 => "0".into(),
        _ => format!("{count} ({})", notes.join(", ")),
    };
    let rows = order.iter().map(|&engine| {
        let conduct = &tally.conduct[engine];
        let forfeits = (conduct.forfeits.iter()).map(|(reason, count)| format!("{reason} {count}"));
        let games = conduct.false_claim_examples.iter().copied();
        vec![
            tally.names[engine].clone(),
            with_notes(conduct.forfeits.values().sum(), forfeits.collect()),
            conduct.fouls.to_string(),
            with_notes(conduct.false_claims, examples(games, conduct.false_claims)),
            format!("{} ms", conduct.total_ms / conduct.moves.max(1)),
            format!("{} ms", conduct.slowest_ms),
        ]
    });
    Table::new(
        "Conduct",
        [
            "Engine",
            "Forfeits",
            "Fouls",
            "False win claims",
            "Mean move",
            "Slowest move",
        ],
        rows,
    )
}

impl Table {
    pub fn new<'a>(
        title: &'static str,
        heading: impl IntoIterator<Item = &'a str>,
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Self {
        Self {
            title,
            rows: [heading.into_iter().map(String::from).collect()]
                .into_iter()
                .chain(rows)
                .collect(),
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| {
            self.rows
                .iter()
                .map(|row| row[column].chars().count())
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.rows[0].len()).map(width).collect();
        writeln!(f, "{}", self.title)?;
        for row in &self.rows {
            write!(f, "  {:<1$}", row[0], widths[0])?;
            row.iter()
                .zip(&widths)
                .skip(1)
                .try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.tables
            .iter()
            .try_for_each(|table| writeln!(f, "{table}"))?;
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
