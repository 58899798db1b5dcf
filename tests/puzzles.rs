//! The solvers and the engine on public puzzles, which are read from `../shared/data`.
//!
//! `docs/solver.md` describes the benchmarks among them.

use std::time::Duration;

use amoba::internal::Rng;
use amoba::solve::{Verdict, by_fours, by_threats, by_threats_within};
use amoba::{Clock, Control, Engine, Limits, Point, Position, Report, Rule, Score, Size};
use cpu_time::ThreadTime;

struct Puzzle {
    row: usize,
    position: Position,
    /// One solution.
    line: Vec<Point>,
    is_shortest: bool,
}

fn points(moves: &str) -> Vec<Point> {
    amoba::parse_moves(moves).unwrap()
}

fn position(rule: Rule, moves: &str) -> Position {
    Position::parse(rule, Size::default(), moves).unwrap()
}

/// The fields of each row.
fn rows(file: &str, count: usize) -> Vec<Vec<String>> {
    let path = format!("{}/../shared/data/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).expect(&path);
    assert_eq!(text.lines().count(), count);
    let fields = |row: &str| row.split('\t').map(String::from).collect();
    text.lines().map(fields).collect()
}

fn puzzles(file: &str, count: usize) -> impl Iterator<Item = Puzzle> {
    (1..).zip(rows(file, count)).map(|(row, fields)| Puzzle {
        row,
        position: position(fields[0].parse().unwrap(), &fields[2]),
        line: points(&fields[3]),
        is_shortest: fields[4].contains(" shortest"),
    })
}

fn fours_puzzles() -> impl Iterator<Item = Puzzle> {
    puzzles("vcf.tsv", 388)
}

/// The easiest come first.
fn threats_puzzles() -> impl Iterator<Item = Puzzle> {
    puzzles("vct.tsv", 100)
}

fn within(turn: Duration) -> Control {
    Control::new(Clock::per_move(turn))
}

fn search(engine: &mut Engine, position: &Position, nodes: u64) -> Report {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    let report = engine.search(position, &limits, &Control::default(), |_| {});
    sound(report.unwrap())
}

fn sound(report: Report) -> Report {
    assert_eq!(report.internal_error, None);
    report
}

fn engine_move(engine: &mut Engine, position: &Position, nodes: u64) -> Point {
    search(engine, position, nodes).best_move()
}

fn winning_line(verdict: Verdict, row: usize) -> Vec<Point> {
    match verdict {
        Verdict::Win { line, .. } => line,
        other => panic!("row {row}: {other:?}"),
    }
}

/// Plays a legal move, and answers whether it made five.
fn play(position: &mut Position, point: Point) -> bool {
    assert!(!position.is_foul(point), "{point} in {position:?}");
    position.play(point).unwrap();
    position.winning_line(point).is_some()
}

/// Where the side that has just moved would make five.
fn fives(position: &Position) -> Vec<Point> {
    let mut trial = position.clone();
    let mut wins = |point| {
        trial.place(point, !position.to_move()).is_ok() && {
            let line = trial.winning_line(point);
            trial.remove(point).unwrap();
            line.is_some()
        }
    };
    let &(last, _) = position.stones().last().unwrap();
    let in_line = |point: &Point| {
        let (across, down) = (point.x.abs_diff(last.x), point.y.abs_diff(last.y));
        across == 0 || down == 0 || across == down
    };
    let points = position.size().points().filter(in_line);
    points.filter(|&point| wins(point)).collect()
}

/// Replays a line, and counts the winner's moves before the five.
fn replay(position: &Position, line: &[Point]) -> usize {
    let mut game = position.clone();
    let five = line.iter().position(|&point| play(&mut game, point));
    assert_ne!(game.to_move(), position.to_move(), "{line:?}");
    if five.is_some() {
        assert_eq!(five, Some(line.len() - 1), "{line:?}");
        return line.len() / 2;
    }
    let fives = fives(&game);
    assert!(!fives.is_empty() && fives.iter().all(|&block| game.is_foul(block)));
    line.len() / 2 + 1
}

fn check_fewest_fours(puzzle: &Puzzle) {
    let (position, row) = (&puzzle.position, puzzle.row);
    let line = winning_line(by_fours(position, &Control::default()), row);
    let (found, known) = (replay(position, &line), replay(position, &puzzle.line));
    assert!(
        found == known || (found < known && !puzzle.is_shortest),
        "row {row}: {found} fours against {known}"
    );
}

/// The engine must play fours until it announces a win, and then make five no later than it says.
fn check_engine_wins(puzzle: &Puzzle, mut attack: impl FnMut(&Position) -> Report) {
    let (mut game, mut defender, mut plies_left) =
        (puzzle.position.clone(), Engine::new(), u32::MAX);
    loop {
        let report = attack(&game);
        match report.score() {
            Score::Win(plies) if plies <= plies_left => plies_left = plies.saturating_sub(2),
            Score::Eval(_) if plies_left == u32::MAX => {}
            score => panic!("row {}: {score} with {plies_left} plies left", puzzle.row),
        }
        if play(&mut game, report.best_move()) {
            return;
        }
        let is_announced = plies_left < u32::MAX;
        assert!(
            is_announced || !fives(&game).is_empty(),
            "row {}: no four",
            puzzle.row
        );
        let reply = engine_move(&mut defender, &game, 300);
        // One puzzle fills the board, and the block on its last cell is a foul.
        if game.is_foul(reply) && game.size().area() == game.stones().len() + 1 {
            return assert_eq!(fives(&game), [reply], "row {}", puzzle.row);
        }
        assert!(!play(&mut game, reply), "row {}: lost", puzzle.row);
    }
}

/// The solver attacks, and proves the win anew after each of the engine's replies.
fn check_proof_against_engine(puzzle: &Puzzle, engine: &mut Engine, nodes: u64) {
    let mut game = puzzle.position.clone();
    loop {
        let line = winning_line(by_threats(&game, &Control::default()), puzzle.row);
        replay(&game, &line);
        if play(&mut game, line[0]) {
            return;
        }
        let reply = engine_move(engine, &game, nodes);
        assert!(!play(&mut game, reply), "row {}: lost", puzzle.row);
    }
}

#[test]
fn no_win_is_told_apart_from_no_time() {
    let (quiet, hard) = ("h8a1i8", "f8g8h8f7g7h7g5h6");
    let [quiet, hard] = [quiet, hard].map(|moves| position(Rule::Renju, moves));
    assert_eq!(by_threats(&quiet, &Control::default()), Verdict::NoWin);
    assert_eq!(by_fours(&hard, &Control::default()), Verdict::NoWin);
    assert_eq!(by_threats(&hard, &within(Duration::ZERO)), Verdict::Unknown);
    let stopped = Control::default();
    assert_eq!(by_threats_within(&hard, 10, &stopped), Verdict::Unknown);
    stopped.stop();
    assert_eq!(by_threats(&hard, &stopped), Verdict::Unknown);
}

#[test]
fn a_line_ends_in_the_five_or_where_the_block_is_a_foul() {
    let solve = |rule, moves| by_fours(&position(rule, moves), &Control::default());
    let four = "h8g8i8a1j8a3k8a5";
    assert_eq!(winning_line(solve(Rule::Freestyle, four), 0), points("l8"));
    // Black's block on g7 would make two threes.
    let trap = "h8g6f6g5f7g4h7a1g2a3g8";
    assert_eq!(winning_line(solve(Rule::Renju, trap), 0), points("g3"));
    assert_eq!(solve(Rule::Standard, trap), Verdict::NoWin);
}

#[test]
fn only_a_finished_search_by_fours_claims_the_shortest_win() {
    let claims = |verdict| match verdict {
        Verdict::Win { is_shortest, .. } => Some(is_shortest),
        _ => None,
    };
    let three = position(Rule::Freestyle, "h8a1i8a3j8a5");
    assert_eq!(claims(by_fours(&three, &Control::default())), Some(true));
    assert_eq!(claims(by_threats(&three, &Control::default())), Some(false));

    // With no time, a solver still gets as far as its first look at the clock.
    let hurried = |seed| {
        let mut points: Vec<Point> = Size::default().points().collect();
        Rng::new(seed).shuffle(&mut points);
        let stones = points.into_iter().take(70);
        let crowded = Position::from_moves(Rule::Standard, Size::default(), stones).unwrap();
        claims(by_fours(&crowded, &within(Duration::ZERO)))
    };
    assert!((0..2_000).any(|seed| hurried(seed) == Some(false)));
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_solver_finds_the_fewest_fours() {
    fours_puzzles().for_each(|puzzle| check_fewest_fours(&puzzle));
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_engine_wins_every_puzzle_of_fours() {
    let mut engine = Engine::new();
    for puzzle in fours_puzzles() {
        check_engine_wins(&puzzle, |game| search(&mut engine, game, 100_000));
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_engine_plays_no_foul() {
    let mut engine = Engine::new();
    for fields in rows("renju-fouls.tsv", 600) {
        let (game, fouls) = (position(Rule::Renju, &fields[0]), points(&fields[1]));
        let point = engine_move(&mut engine, &game, 300);
        assert!(!fouls.contains(&point), "{point} after {}", fields[0]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn short_proofs_hold_against_the_engine() {
    let mut engine = Engine::new();
    for puzzle in threats_puzzles().take(30) {
        check_proof_against_engine(&puzzle, &mut engine, 2_000);
    }
}

/// The processor time of each job.
#[derive(Default)]
struct Times(Vec<Duration>);

impl Times {
    fn measure<T>(&mut self, job: impl FnOnce() -> T) -> T {
        let start = ThreadTime::now();
        let result = job();
        self.0.push(start.elapsed());
        result
    }

    fn print(mut self, what: &str) {
        self.0.sort();
        if let Some(slowest) = self.0.last() {
            let (count, total) = (self.0.len(), self.0.iter().sum::<Duration>());
            let median = self.0[count / 2];
            println!("{count} {what}: {total:.2?}, median {median:.2?}, slowest {slowest:.2?}");
        }
    }
}

#[test]
#[ignore = "a benchmark"]
fn bench_fours() {
    let (mut proofs, mut moves, mut engine) = (Times::default(), Times::default(), Engine::new());
    for puzzle in fours_puzzles() {
        proofs.measure(|| by_fours(&puzzle.position, &Control::default()));
        check_fewest_fours(&puzzle);
        check_engine_wins(&puzzle, |game| {
            let (limits, control) = (Limits::default(), within(Duration::from_secs(1)));
            let report = moves.measure(|| engine.search(game, &limits, &control, |_| {}));
            sound(report.unwrap())
        });
    }
    proofs.print("shortest wins by fours");
    moves.print("engine moves");
}

#[test]
#[ignore = "a benchmark"]
fn bench_threats() {
    let mut proofs = Times::default();
    for Puzzle { row, position, .. } in threats_puzzles() {
        let verdict = proofs.measure(|| by_threats(&position, &Control::default()));
        let moves = replay(&position, &winning_line(verdict, row));
        let seconds = proofs.0[row - 1].as_secs_f64();
        println!("row {row}: {moves} threats, {seconds:.4} s");
    }
    proofs.print("wins by threats");
}

#[test]
#[ignore = "takes minutes"]
fn all_proofs_hold_against_the_engine() {
    let mut engine = Engine::new();
    for puzzle in threats_puzzles() {
        check_proof_against_engine(&puzzle, &mut engine, 50_000);
    }
}
