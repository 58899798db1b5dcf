//! Times the network's update, value and policy on each vector path, against the portable one.

use std::hint::black_box;
use std::time::{Duration, Instant};

use amoba::Model;
use amoba::internal::{Board, Cell, Detail, Evaluator, Rng, Simd, bench_positions};

const ROUNDS: usize = 20;
const STONES: usize = 30;
const SIBLINGS: usize = 8;
const REPEATS: usize = 8;

/// Walks a random game and judges some moves at each step, as a search would.
/// The clock runs only while the evaluator works, for several moves at a time.
fn time_game(evaluator: &mut Evaluator, mut board: Board) -> Duration {
    let (mut rng, mut moves, mut spent) = (Rng::new(1), Vec::new(), Duration::ZERO);
    evaluator.start(&board);
    for _ in 0..STONES {
        let mut cells: Vec<Cell> = board.candidates().iter().collect();
        rng.shuffle(&mut cells);
        for &cell in &cells[..SIBLINGS] {
            board.make(cell);
            let (candidates, start) = (board.candidates(), Instant::now());
            for repeat in 0..REPEATS {
                black_box(evaluator.value(&board));
                // A search wants the policy at about every other node, and mostly the quick one.
                if repeat % 2 == 0 {
                    let detail = if repeat == 0 {
                        Detail::Full
                    } else {
                        Detail::Quick
                    };
                    black_box(evaluator.policy(&board, &candidates, detail, &mut moves));
                }
                evaluator.retreat(board.ply() - 1);
            }
            spent += start.elapsed();
            board.undo();
        }
        board.make(cells[0]);
        black_box(evaluator.value(&board));
    }
    spent
}

fn main() -> anyhow::Result<()> {
    let boards: Vec<Board> = bench_positions()?.iter().map(Board::new).collect();
    let mut paths: Vec<_> = Simd::available()
        .map(|simd| (simd, Duration::MAX))
        .collect();
    for _ in 0..ROUNDS {
        for (simd, best) in &mut paths {
            let mut evaluator = Evaluator::new(&Model::default().with_simd(*simd));
            let times = boards
                .iter()
                .map(|board| time_game(&mut evaluator, board.clone()));
            *best = times.sum::<Duration>().min(*best);
        }
    }
    let evaluations = (boards.len() * STONES * SIBLINGS * REPEATS) as u32;
    for &(simd, time) in &paths {
        let (each, ratio) = (
            (time / evaluations).as_nanos(),
            paths[0].1.div_duration_f64(time),
        );
        println!(
            "{:8} {each:5} ns a position, {ratio:.1} times the portable speed",
            simd.name()
        );
    }
    Ok(())
}
