//! One game between two engines, from START to the record.

use std::time::SystemTime;

use amoba::{Color, Point, Score};
use amoba_records::{Outcome, pos};

use crate::{
    engine::{Engine, Failure, Reply, Transcript},
    record::{FORMAT_VERSION, Reason, Record, Swap2, Swap2Choice},
    referee::{Board, Ending},
    settings::Conditions,
};

pub struct Played {
    pub record: Record,
    /// The protocol log, if the game had a forfeit or an internal error, or all are wanted.
    pub log: Option<String>,
}

/// Plays game `number`. The first engine is black, or opens in swap2. Gives `None` for a void game.
pub fn play(
    number: u64,
    engines: &mut [Engine; 2],
    opening: &[Point],
    conditions: &Conditions,
    log_all: bool,
) -> anyhow::Result<Option<Played>> {
    let mut game = Game {
        engines,
        conditions,
        board: Board::after(conditions.rule, conditions.size, opening)?,
        black_seat: 0,
        opening_stones: opening.len(),
        times_ms: vec![0; opening.len()],
        scores: vec![None; opening.len()],
        depths: vec![None; opening.len()],
        nodes: vec![None; opening.len()],
        choices: Vec::new(),
        log: Transcript::new(),
    };
    let (winner, reason, detail) = match game.run() {
        Ok(verdict) => verdict,
        Err((seat, Failure::Forfeit(reason, detail))) => {
            let engine = &mut game.engines[seat];
            engine.kill(&mut game.log);
            game.log.add(
                &engine.entrant.name,
                '=',
                &format!("forfeits ({reason}: {detail})"),
            );
            let loser = Color::BOTH[usize::from(seat != game.black_seat)];
            (Some(!loser), reason, Some(detail))
        }
        Err((seat, Failure::Void)) => {
            game.engines[seat].kill(&mut game.log);
            return Ok(None);
        }
        Err((_, Failure::Fatal(error))) => return Err(error),
    };

    let name = |seat: usize| game.engines[seat].entrant.name.clone();
    let record = Record {
        version: FORMAT_VERSION,
        game: number,
        black: name(game.black_seat),
        white: name(1 - game.black_seat),
        result: Outcome::won_by(winner),
        reason,
        detail,
        rule: conditions.rule,
        size: conditions.size,
        moves: pos::write(game.board.moves()),
        opening_stones: game.opening_stones,
        swap2: conditions.swap2.then(|| Swap2 {
            opener: name(0),
            choices: game.choices,
        }),
        times_ms: game.times_ms,
        scores: game.scores,
        depths: unless_blank(game.depths),
        nodes: unless_blank(game.nodes),
        internal_errors: std::mem::take(&mut game.log.internal_errors),
        finished_at: SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| time.as_secs()),
    };
    let is_logged = log_all || !record.internal_errors.is_empty();
    if is_logged {
        for engine in game.engines.iter() {
            engine.log_stderr(&mut game.log);
        }
        if !reason.is_forfeit() {
            let (name, verb) = match winner {
                Some(color) => (record.name(color), "wins"),
                None => (record.name(Color::Black), "draws"),
            };
            game.log
                .add(name, '=', &format!("{verb} ({})", record.explanation()));
        }
    }
    Ok(Some(Played {
        log: (is_logged || reason.is_forfeit()).then(|| game.log.into_text()),
        record,
    }))
}

fn unless_blank<T>(mut column: Vec<Option<T>>) -> Vec<Option<T>> {
    if column.iter().all(Option::is_none) {
        column.clear();
    }
    column
}

/// The winner, the reason and its detail.
type Verdict = (Option<Color>, Reason, Option<String>);

/// A failure comes with the seat of the engine that it befell.
type Step<T> = Result<T, (usize, Failure)>;

struct Game<'a, 'e> {
    engines: &'a mut [Engine<'e>; 2],
    conditions: &'a Conditions,
    board: Board,
    black_seat: usize,
    opening_stones: usize,
    times_ms: Vec<u64>,
    scores: Vec<Option<Score>>,
    depths: Vec<Option<u32>>,
    nodes: Vec<Option<u64>>,
    choices: Vec<Swap2Choice>,
    log: Transcript,
}

impl Game<'_, '_> {
    fn run(&mut self) -> Step<Verdict> {
        for seat in 0..2 {
            self.engines[seat]
                .new_game(&mut self.log)
                .map_err(|failure| (seat, failure))?;
        }
        if self.conditions.swap2 {
            self.swap2()?;
        }
        let verdict = loop {
            let stones = self.board.moves().len();
            if self
                .conditions
                .draw_after
                .is_some_and(|limit| stones >= limit)
            {
                break (None, Reason::MoveLimit, None);
            }
            if let Some((winner, reason)) = self
                .conditions
                .adjudicate(&self.scores, self.opening_stones)
            {
                break (winner, reason, None);
            }
            let seat = (self.black_seat + stones) % 2;
            let reply = self.engines[seat]
                .think(self.board.moves(), &mut self.log)
                .map_err(|failure| (seat, failure))?;
            if let Some(ending) = self.place(seat, &reply)? {
                break match ending {
                    Ending::Five(_) => (ending.winner(), Reason::Five, None),
                    Ending::Foul(foul) => (ending.winner(), Reason::Foul, Some(foul.to_string())),
                    Ending::FullBoard => (None, Reason::FullBoard, None),
                };
            }
        };
        // Memory is sampled, and a quick game can end between two samples.
        for seat in 0..2 {
            self.engines[seat]
                .check_memory()
                .map_err(|failure| (seat, failure))?;
        }
        Ok(verdict)
    }

    /// Settles the colours. Six stones are too few to end a game.
    fn swap2(&mut self) -> Step<()> {
        for seat in [0, 1, 0] {
            let reply = self.engines[seat]
                .swap2(self.board.moves(), &mut self.log)
                .map_err(|failure| (seat, failure))?;
            let placed = self.place(seat, &reply);
            self.opening_stones = self.board.moves().len();
            placed?;
            let (choice, black_seat) = match reply.stones.len() {
                0 => (Swap2Choice::Black, seat),
                1 => (Swap2Choice::White, 1 - seat),
                2 => (Swap2Choice::AddTwo, self.black_seat),
                _ => continue,
            };
            self.choices.push(choice);
            self.black_seat = black_seat;
            if choice != Swap2Choice::AddTwo {
                break;
            }
        }
        Ok(())
    }

    fn place(&mut self, seat: usize, reply: &Reply) -> Step<Option<Ending>> {
        let mut ending = None;
        let mut thought = Some((reply.elapsed.as_millis() as u64, reply.analysis));
        for &stone in &reply.stones {
            let illegal = |error: anyhow::Error| {
                (
                    seat,
                    Failure::forfeit(Reason::IllegalMove, error.to_string()),
                )
            };
            ending = self.board.play(stone).map_err(illegal)?;
            // Of several stones, the first bears the time and the analysis.
            let (time_ms, analysis) = thought.take().unwrap_or_default();
            self.times_ms.push(time_ms);
            self.scores.push(analysis.score);
            self.depths.push(analysis.depth);
            self.nodes.push(analysis.nodes);
        }
        Ok(ending)
    }
}
