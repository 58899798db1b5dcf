//! Whole proofs of public puzzles. `PROOF_ROWS=100` takes every row, and `--nocapture` shows the figures.

use amoba::{Control, Position, Rule, Size};
use amoba_theory::{Draft, Ending, Search};
use cpu_time::ThreadTime;

const BYTES: usize = 256 << 20;

fn prove(name: &str, moves: &str) {
    let position = Position::parse(Rule::Renju, Size::default(), moves).unwrap();
    let started = ThreadTime::now();
    let search = Search::new(Draft::new(&position), BYTES, 1, None);
    assert_eq!(search.work(&Control::default()), Ending::Proved, "{name}");
    let (level, making) = (search.progress().0, started.elapsed());
    let proof = search
        .into_draft()
        .finish(BYTES, &Control::default())
        .expect(name);
    println!(
        "{name}\tlevel {level}\tmade in {:.3} s\tchecked in {:.3} s\t{} plies\t{} steps\t{} bytes",
        making.as_secs_f64(),
        (started.elapsed() - making).as_secs_f64(),
        proof.plies,
        proof.steps(),
        proof.to_bytes().len()
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn proves_wins_by_threats() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/vct.tsv");
    let text = std::fs::read_to_string(path).expect(path);
    assert_eq!(text.lines().count(), 100);
    // The easiest come first.
    let rows = std::env::var("PROOF_ROWS").map_or(78, |rows| rows.parse().unwrap());
    for (row, line) in (1..=rows).zip(text.lines()) {
        prove(&format!("row {row}"), line.split('\t').nth(2).unwrap());
    }
}

#[test]
fn proves_a_win_that_the_engine_overlooks() {
    prove("quiet", "g9e10g8h9h8f8i8f7g7j7i7k7e6g6f6h6k6i6h5j6k5e5");
}
