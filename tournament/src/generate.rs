//! The `openings` command: random clusters of stones, kept when an engine finds them level.

use std::{collections::HashSet, process::ExitCode};

use amoba::{Point, Score};
use amoba_progress::{Progress, print};
use amoba_records::pos;
use amoba_stats::Draws;
use anyhow::{Result, bail, ensure};

use crate::{
    cli::{EngineWords, OpeningsArgs},
    engine::{Engine, Failure, Transcript},
    openings::{self, Opening},
    record::Reason,
    referee::Board,
    settings::{Conditions, Entrant},
    stop,
};

/// Most candidates are lopsided, which a search this many times shorter already shows.
const GLANCE_DIVISOR: u64 = 16;
/// Candidates in a row that may fail before we give up.
const PATIENCE: u32 = 2000;
/// The same, while the engine has yet to report any score.
const PATIENCE_WITHOUT_SCORES: u32 = 10;
/// The side of the largest square that the stones are scattered in.
const MAX_SPREAD: u8 = 7;

pub fn generate(args: &OpeningsArgs, engines: &[EngineWords]) -> Result<ExitCode> {
    ensure!(
        engines.len() == 1,
        "give one --engine, not {}",
        engines.len()
    );
    ensure!(
        args.min_stones <= args.max_stones,
        "--min-stones is above --max-stones"
    );
    let conditions = Conditions::from(&args.table);
    let Conditions { rule, size, .. } = conditions;
    let no_clock = "single positions have no game clock: give turn-ms, nodes or depth";
    ensure!(args.table.limits.increment_ms.is_none(), no_clock);
    let entrant = Entrant::parse_all(engines, &args.table.limits)?.remove(0);
    ensure!(entrant.limits.match_ms == 0, no_clock);
    let hasty = hasty(&entrant);
    let mut judge = Judge {
        glance: Engine::new(&hasty, &conditions, &[]),
        study: Engine::new(&entrant, &conditions, &[]),
        max_score: args.max_score,
        has_scored: false,
    };
    let checked = judge.study.check();
    if stop::is_requested() {
        return Ok(ExitCode::from(stop::EXIT_CODE));
    }
    checked?;

    print(format_args!(
        "# {rule} {size}x{size}, within {} of level for {} at {}\n",
        args.max_score,
        entrant.name,
        entrant.description()
    ))?;
    let mut progress = Progress::new("openings", 0, args.count as u64);
    let (mut rng, mut seen) = (Draws::new(args.seed), HashSet::new());
    for found in 1..=args.count {
        // Each length takes its turn, or the one that is most often level would crowd out the others.
        let stones =
            args.min_stones + (found % usize::from(args.max_stones - args.min_stones + 1)) as u8;
        for attempt in 1.. {
            let opening = scatter(&mut rng, stones, size);
            let is_new = seen.insert(openings::shape(&opening, size));
            let verdict = match Board::after(rule, size, &opening) {
                Ok(board) if is_new => judge.is_level(board),
                _ => Ok(false),
            };
            if stop::is_requested() {
                return Ok(ExitCode::from(stop::EXIT_CODE));
            } else if verdict? {
                print(pos::write(&opening) + "\n")?;
                break;
            } else if !judge.has_scored && attempt == PATIENCE_WITHOUT_SCORES {
                bail!(
                    "{} reports no scores; expected lines such as \"MESSAGE depth 9 ev 35\"",
                    entrant.name
                );
            } else if attempt == PATIENCE {
                bail!(
                    "{PATIENCE} tries gave no new level opening of {stones} stones: raise --max-score or --min-stones"
                );
            }
        }
        progress.advance(found as u64, || format!("{} tried", seen.len()));
    }
    Ok(ExitCode::SUCCESS)
}

fn hasty(entrant: &Entrant) -> Entrant {
    let mut hasty = entrant.clone();
    let limits = &mut hasty.limits;
    match (limits.nodes, limits.depth) {
        (None, None) => limits.turn_ms = limits.turn_ms.map(|ms| ms.div_ceil(GLANCE_DIVISOR)),
        (nodes, depth) => {
            limits.nodes = nodes.map(|nodes| nodes.div_ceil(GLANCE_DIVISOR));
            limits.depth = depth.map(|depth| depth.div_ceil(2));
        }
    }
    hasty
}

/// Stones at random in a small square, which may lie anywhere on the board.
fn scatter(rng: &mut Draws, stones: u8, size: u8) -> Opening {
    let mut between = |low: u8, high: u8| low + rng.below(usize::from(high - low) + 1) as u8;
    let spread = between(stones.isqrt() + 2, MAX_SPREAD).min(size);
    let (left, top) = (between(0, size - spread), between(0, size - spread));
    let mut cells: Opening = (0..spread * spread)
        .map(|cell| Point {
            x: left + cell % spread,
            y: top + cell / spread,
        })
        .collect();
    rng.shuffle(&mut cells);
    cells.truncate(stones.into());
    cells
}

struct Judge<'a> {
    glance: Engine<'a>,
    study: Engine<'a>,
    max_score: u32,
    has_scored: bool,
}

impl Judge<'_> {
    /// The position must be level, and still be so after the engine's move: a score that only one
    /// side believes is an error of the search.
    fn is_level(&mut self, mut board: Board) -> Result<bool> {
        let is_within = |score, limit: u32| matches!(score, Some(Score::Eval(value)) if value.unsigned_abs() <= limit);
        let (_, hint) = search(&mut self.glance, &board)?;
        self.has_scored |= hint.is_some();
        if hint.is_some() && !is_within(hint, self.max_score.saturating_mul(2)) {
            return Ok(false);
        }
        for _ in 0..2 {
            let (best, score) = search(&mut self.study, &board)?;
            self.has_scored |= score.is_some();
            if !is_within(score, self.max_score) || !matches!(board.play(best), Ok(None)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// A fresh search of one position. A rare fault is forgiven, since a long job should survive it.
fn search(engine: &mut Engine, board: &Board) -> Result<(Point, Option<Score>)> {
    let mut retries = 2;
    loop {
        let log = &mut Transcript::new();
        match engine
            .new_game(log)
            .and_then(|()| engine.think(board.moves(), log))
        {
            _ if !log.internal_errors.is_empty() => bail!(
                "{} had an internal error after {}: {:?}",
                engine.entrant.name,
                pos::write(board.moves()),
                log.internal_errors[0].cause
            ),
            Ok(reply) => return Ok((reply.stones[0], reply.analysis.score)),
            Err(Failure::Void) if !stop::is_requested() => {}
            Err(Failure::Forfeit(Reason::Time | Reason::Crash, _)) if retries > 0 => retries -= 1,
            Err(failure) => return Err(engine.explain(failure)),
        }
        engine.kill(log);
    }
}
