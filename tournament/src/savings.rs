//! The `savings` command: what adjudication would have done to games that were played out.

use amoba_progress::print;
use amoba_records::Outcome;
use anyhow::{Result, ensure};

use crate::{
    cli::SavingsArgs,
    record::{Reason, Record},
    settings::Conditions,
    store,
};

pub fn savings(args: &SavingsArgs) -> Result<()> {
    ensure!(
        args.adjudication.is_on(),
        "give the rules to try: --end-proved, --resign or --draw"
    );
    let mut totals = Totals::default();
    for folder in &args.folders {
        let settings = store::require_settings(folder)?;
        ensure!(
            !settings.conditions.adjudication.is_on(),
            "the games in {} were adjudicated, so how they would have ended is not known",
            folder.display()
        );
        let conditions = Conditions {
            adjudication: args.adjudication,
            ..settings.conditions
        };
        store::read_games(folder, &settings, |record| {
            totals.add(&record, &conditions);
            Ok(())
        })?;
    }
    let share = |part: u64, whole: u64| 100.0 * part as f64 / whole.max(1) as f64;
    let Totals { games, .. } = totals;
    Ok(print(format_args!(
        "Ended early: {} of {games} games\n\
         Results changed: {} ({:.1}%)\n\
         Moves saved: {:.1}%\n\
         Thinking time saved: {:.1}%\n",
        totals.ended,
        totals.changed,
        share(totals.changed, games),
        share(totals.saved_moves, totals.moves),
        share(totals.saved_ms, totals.ms),
    ))?)
}

#[derive(Default)]
struct Totals {
    games: u64,
    ended: u64,
    changed: u64,
    moves: u64,
    saved_moves: u64,
    ms: u64,
    saved_ms: u64,
}

impl Totals {
    fn add(&mut self, record: &Record, conditions: &Conditions) {
        let stones = record.scores.len();
        let ms_from = |first: usize| {
            let times = record.times_ms.iter().skip(first);
            times.fold(0, |sum: u64, &ms| sum.saturating_add(ms))
        };
        self.games += 1;
        self.moves += stones.saturating_sub(record.opening_stones) as u64;
        self.ms = self.ms.saturating_add(ms_from(0));
        // The board and the move limit have the last word on the last stone.
        let is_cut_short = record.reason.is_forfeit() && record.reason != Reason::Memory;
        let verdict = (0..stones + usize::from(is_cut_short)).find_map(|count| {
            let verdict = conditions.adjudicate(&record.scores[..count], record.opening_stones);
            verdict.map(|(winner, _)| (count, winner))
        });
        if let Some((count, winner)) = verdict {
            self.ended += 1;
            self.changed += u64::from(Outcome::won_by(winner) != record.result);
            self.saved_moves += (stones - count) as u64;
            self.saved_ms = self.saved_ms.saturating_add(ms_from(count));
        }
    }
}
