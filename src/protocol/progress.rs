//! The lines that show a search at work.

use super::output::{cells, say};
use super::yixin;
use crate::{Point, Report, Score, Size, Variation};

/// Some managers copy a line into a small buffer.
const MAX_MOVES_SHOWN: usize = 60;

const REALTIME_DETAIL: u8 = 1;
const INFO_DETAIL: u8 = 2;

pub(super) struct Progress {
    /// The bits of `INFO show_detail`.
    detail: u8,
    /// Set under Yixin-Board, which sends rows first and numbers them from the bottom.
    yixin_size: Option<Size>,
    /// The nodes and lines last shown. A search's result often repeats its last depth.
    shown: (u64, Vec<Variation>),
}

impl Progress {
    pub(super) fn new(detail: u8, yixin_size: Option<Size>) -> Self {
        Self {
            detail,
            yixin_size,
            shown: (0, Vec::new()),
        }
    }

    pub(super) fn show(&mut self, report: &Report) {
        let news = (report.nodes, report.lines.clone());
        if news == self.shown {
            return;
        }
        self.shown = news;
        let millis = report.elapsed.as_millis();
        let speed = u128::from(report.nodes) * 1000 / report.elapsed.as_micros().max(1);
        for (index, line) in report.lines.iter().enumerate() {
            let rank = match report.lines.len() {
                1 => String::new(),
                _ => format!("multipv {} ", index + 1),
            };
            say(format_args!(
                "MESSAGE depth {}-{} {rank}ev {} n {} n/ms {speed} tm {millis} pv {}",
                report.depth,
                report.max_ply,
                line.score,
                abbreviate(report.nodes),
                self.names(first_moves(line)),
            ));
            if !line.twins.is_empty() {
                let all = line.moves[..1].iter().chain(&line.twins).copied();
                let names = self.names(&all.collect::<Vec<_>>());
                say(format_args!("MESSAGE twins {names}"));
            }
            if self.detail & INFO_DETAIL != 0 {
                // The GUI writes a rate on a line's first cell, so each twin comes under its rank.
                for moves in line.twins.chunks(1).chain([first_moves(line)]) {
                    say(format_args!("INFO PV {index}"));
                    say(format_args!("INFO NUMPV {}", report.lines.len()));
                    say(format_args!("INFO DEPTH {}", report.depth));
                    say(format_args!("INFO EVAL {}", line.score));
                    say(format_args!("INFO WINRATE {:.4}", line.score.win_rate()));
                    say(format_args!("INFO BESTLINE {}", cells(moves)));
                    say("INFO PV DONE");
                }
            }
        }
        if self.detail & REALTIME_DETAIL != 0 {
            self.mark_board(report);
        }
    }

    fn mark_board(&self, report: &Report) {
        for line in report
            .lines
            .iter()
            .filter(|line| matches!(line.score, Score::Loss(_)))
        {
            for &point in line.moves[..1].iter().chain(&line.twins) {
                say(format_args!("MESSAGE REALTIME LOSE {}", cells(&[point])));
            }
        }
        say(format_args!(
            "MESSAGE REALTIME BEST {}",
            cells(&[report.best_move()])
        ));
        say(format_args!(
            "MESSAGE REALTIME VAL {}",
            report.score().to_value()
        ));
        say(format_args!(
            "MESSAGE REALTIME PV {}",
            self.names(first_moves(&report.lines[0]))
        ));
    }

    /// A cell by the label that the user sees.
    pub(super) fn name(&self, point: Point) -> String {
        let labelled = self.yixin_size.map(|size| yixin::labelled(point, size));
        labelled.unwrap_or(point).to_string()
    }

    fn names(&self, points: &[Point]) -> String {
        let names = points.iter().map(|&point| self.name(point));
        names.collect::<Vec<_>>().join(" ")
    }
}

fn first_moves(line: &Variation) -> &[Point] {
    &line.moves[..line.moves.len().min(MAX_MOVES_SHOWN)]
}

pub fn abbreviate(nodes: u64) -> String {
    match nodes {
        ..10_000 => nodes.to_string(),
        10_000..10_000_000 => format!("{}K", nodes / 1_000),
        10_000_000..10_000_000_000 => format!("{}M", nodes / 1_000_000),
        _ => format!("{}G", nodes / 1_000_000_000),
    }
}
