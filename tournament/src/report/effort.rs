//! How fast each engine searched, and how it used its time.

use std::time::Duration;

use amoba::{Color, Score};
use indicatif::HumanCount;

use super::pool::Pool;
use crate::{engine::Clock, record::Record, settings::Limits, summary::Table};

#[derive(Clone, Copy, Default)]
struct Ratio {
    above: f64,
    below: f64,
}

impl Ratio {
    fn add(&mut self, above: f64, below: f64) {
        self.above += above;
        self.below += below;
    }

    fn value(self) -> Option<f64> {
        (self.below > 0.0).then(|| self.above / self.below)
    }
}

#[derive(Clone, Default)]
pub struct Effort {
    /// Over moves with no forced result, at which some engines give any depth.
    depth: Ratio,
    nodes_a_move: Ratio,
    nodes_a_second: Ratio,
    /// Of the time that a move may take, where that is the only clock.
    turn_share: Ratio,
    /// Of the game clock, increments included.
    clock_share: Ratio,
    least_clock_ms: Option<f64>,
    /// Indexed by the engine's own moves since the opening.
    ms_by_move: Vec<Ratio>,
}

pub fn of_each(names: &[String], pool: &Pool) -> Vec<Effort> {
    let mut efforts = vec![Effort::default(); names.len()];
    for game in &pool.games {
        for color in Color::BOTH {
            let name = game.record.name(color);
            let mut entrants = pool.settings_of(game).engines.iter();
            let entrant = entrants.find(|entrant| entrant.name == name);
            let index = names.iter().position(|other| other == name);
            let (entrant, index) = entrant.zip(index).expect("it was scheduled");
            efforts[index].add(&game.record, color, &entrant.limits);
        }
    }
    efforts
}

impl Effort {
    fn add(&mut self, record: &Record, color: Color, limits: &Limits) {
        // Swap2's steps are on the clock, but the record lacks the time of a swap.
        let has_whole_clock = record.swap2.is_none();
        let mut clock = Clock::new(limits);
        for (number, index) in record.moves_by(color).enumerate() {
            let ms = record.times_ms[index] as f64;
            if number == self.ms_by_move.len() {
                self.ms_by_move.push(Ratio::default());
            }
            self.ms_by_move[number].add(ms, 1.0);

            let score = record.scores.get(index);
            let is_forced = matches!(score, Some(Some(Score::Win(_) | Score::Loss(_))));
            if let Some(&Some(depth)) = record.depths.get(index).filter(|_| !is_forced) {
                self.depth.add(depth.into(), 1.0);
            }
            if let Some(&Some(nodes)) = record.nodes.get(index) {
                self.nodes_a_move.add(nodes as f64, 1.0);
                // Times are rounded down, which would flatter an engine that moves in a few ms.
                self.nodes_a_second.add(nodes as f64, (ms + 0.5) / 1000.0);
            }
            if let Some(before) = clock.balance_ms().filter(|_| has_whole_clock) {
                let left = before as f64 - ms;
                self.least_clock_ms = Some(self.least_clock_ms.map_or(left, |ms| ms.min(left)));
            } else if limits.match_ms == 0 {
                self.turn_share.add(ms, limits.turn_ms.unwrap_or(0) as f64);
            }
            clock.charge(Duration::from_millis(record.times_ms[index]));
        }
        if let Some(granted) = clock.granted.filter(|_| has_whole_clock) {
            (self.clock_share).add(clock.used.as_millis() as f64, granted.as_millis() as f64);
        }
    }

    pub fn mean_depth(&self) -> Option<f64> {
        self.depth.value()
    }

    pub fn nodes_a_second(&self) -> Option<f64> {
        self.nodes_a_second.value()
    }

    /// The mean time of its first move, its second and so on, for as long as a twentieth of its games last.
    pub fn ms_by_move(&self) -> Vec<f64> {
        let games = self.ms_by_move.first().map_or(0.0, |first| first.below);
        let common = self
            .ms_by_move
            .iter()
            .take_while(|ms| ms.below * 20.0 >= games);
        common.filter_map(|ms| ms.value()).collect()
    }
}

pub fn table<'a>(efforts: impl Iterator<Item = (&'a String, &'a Effort)>) -> Table {
    let count = |count: f64| HumanCount(count.round() as u64).to_string();
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let rows = efforts.map(|(name, effort)| {
        let cells = [
            Some(name.clone()),
            effort.mean_depth().map(|depth| format!("{depth:.1}")),
            effort.nodes_a_move.value().map(count),
            effort.nodes_a_second().map(count),
            effort.turn_share.value().map(percent),
            effort.clock_share.value().map(percent),
            effort.least_clock_ms.map(|ms| format!("{ms} ms")),
        ];
        cells.map(|cell| cell.unwrap_or("-".into())).into()
    });
    let heading = [
        "Engine",
        "Mean depth",
        "Nodes a move",
        "Nodes a second",
        "Move time used",
        "Game clock used",
        "Least clock left",
    ];
    Table::new("Speed and use of time", heading, rows)
}

#[test]
fn under_swap2_the_record_cannot_tell_how_the_game_clock_stood() {
    let line = r#"{"version":1,"game":1,"black":"a","white":"b","result":"draw","reason":"move-limit",
        "rule":"freestyle","size":15,"moves":"h8h9h10i9i8","opening_stones":3,
        "times_ms":[700,0,0,20,100],"scores":[],"finished_at":0}"#;
    let limits = Limits {
        turn_ms: None,
        match_ms: 1000,
        increment_ms: 0,
        nodes: None,
        depth: None,
        threads: 1,
        memory_mb: 0,
    };
    let clock = |record: &Record| {
        let mut effort = Effort::default();
        effort.add(record, Color::Black, &limits);
        (effort.least_clock_ms, effort.clock_share.value())
    };
    let mut record: Record = serde_json::from_str(line).unwrap();
    assert_eq!(clock(&record), (Some(900.0), Some(0.1)));
    record.swap2 = serde_json::from_str(r#"{"opener":"a","choices":["white"]}"#).unwrap();
    assert_eq!(clock(&record), (None, None));
}
