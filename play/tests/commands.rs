//! The real binary, as scripts use it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

const FOUR_THREE: &str = "e8d8f8a1g8c1h9m1h10o1";

fn amoba(args: &[&str]) -> Output {
    amoba_in(tempfile::tempdir().unwrap().path(), args)
}

fn amoba_in(home: &Path, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_amoba"));
    command.args(args).env("AMOBA_HOME", home).output().unwrap()
}

fn stdout(args: &[&str]) -> String {
    let output = amoba(args);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{args:?}");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn fails_with(status: i32, args: &[&str], cause: &str) {
    let output = amoba(args);
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(error.contains(cause), "{error}");
    assert_eq!(output.status.code(), Some(status), "{error}");
    assert!(output.stdout.is_empty());
}

#[track_caller]
fn refuses(args: &[&str], cause: &str) {
    fails_with(1, args, cause);
}

fn solve(args: &[&str]) -> Value {
    serde_json::from_str(&stdout(&[&["solve", "--json"], args].concat())).unwrap()
}

fn file(folder: &tempfile::TempDir, name: &str, contents: &str) -> String {
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn solve_prints_its_first_json_format() {
    let fixture = include_str!("fixtures/solve-v1.json").replace("\r\n", "\n");
    assert_eq!(stdout(&["solve", "--json", "e8d8f8a1g8a3h8a5"]), fixture);
}

#[test]
fn solve_draws_the_win() {
    let text = stdout(&["solve", FOUR_THREE]);
    assert!(
        text.contains(" 8  .  .  .  O  X  X  X  1  2  .  ."),
        "{text}"
    );
    assert!(
        text.contains("Black wins by fours in 3 moves: h8 i8"),
        "{text}"
    );
}

#[test]
fn solve_falls_back_on_threes() {
    let answer = solve(&["f8a1g8c1h9m1h10o1"]);
    assert_eq!(
        (&answer["result"], &answer["by"]),
        (&"win".into(), &"threats".into())
    );
}

#[test]
fn solve_tells_none_from_not_found() {
    assert_eq!(solve(&["h8a1", "--seconds", "2"])["result"], "none");
    let text = stdout(&["solve", "h8a1"]);
    assert!(
        text.contains("There is no win by threes and fours"),
        "{text}"
    );
    let hurried = [
        "--seconds",
        "0.000001",
        "e5g11i8k10j8i10j10j9h11i12j11g9h8g8g7f6h9g10g12h10e10k8",
    ];
    assert_eq!(solve(&hurried)["result"], "unknown");
    assert!(stdout(&[&["solve"], &hurried[..]].concat()).contains("there may be one"));
}

#[test]
fn solve_heeds_the_rule_and_the_size() {
    let six = "h8h9i8h10g8h11j13h12g14h14i15";
    assert_eq!(solve(&[six])["line"], "h13");
    assert_ne!(
        solve(&[six, "--rule", "1", "--seconds", "0.2"])["line"],
        "h13"
    );
    assert_eq!(solve(&["q1a1r1a3s1a5t1a7", "--size", "20"])["line"], "p1");
    let foul = stdout(&["solve", "--rule", "renju", "h8g6f6g5f7g4h7a1g2c1g8"]);
    assert!(
        foul.contains("in 1 move: g3\nBlack may not block"),
        "{foul}"
    );
}

#[test]
fn solve_reads_game_files() {
    let folder = tempfile::tempdir().unwrap();
    let games =
        "(;SZ[15];B[aa])(;SZ[9]RU[4];B[ba];W[aa];B[ca];W[ac];B[da];W[ae];B[ea];W[ag];B[fa])";
    let path = file(&folder, "two.sgf", games);
    let answer = solve(&[&path, "--game", "2", "--after", "8"]);
    assert_eq!(
        [&answer["line"], &answer["rule"], &answer["size"]],
        ["f9", "renju", "9x9"]
    );
    refuses(
        &["solve", &path, "--game", "2"],
        "move 9 (f9) has already won",
    );
    refuses(&["solve", &path, "--game", "3"], "the file holds 2");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    refuses(&["solve", "h8i9h8"], "move 3");
    refuses(&["solve", "h8p1"], "move 2 (p1) is off the 15x15 board");
    refuses(&["solve", "nowhere.sgf"], "cannot read nowhere.sgf");
    refuses(&["puzzles", "--number", "0"], "numbered from 1");
    refuses(&["--no-color", "puzzles"], "needs a terminal");
    refuses(&[], "needs a terminal");
    let damaged = file(&folder, "a.psq", "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,x,0\n");
    refuses(&["review", &damaged], "line 3");
    let overrun = file(&folder, "b.pos", "h8a1i8a2j8a3k8a4l8a5");
    refuses(&[&overrun], "move 10: a5 comes after the end");
}

#[test]
fn a_bad_flag_exits_with_2() {
    fails_with(2, &["solve", "h8", "--size", "23"], "5 to 22");
    fails_with(2, &["solve", "h8", "--rule", "go"], "unknown rule");
    fails_with(2, &["solve", "h8", "--seconds", "nan"], "above 0");
    fails_with(2, &["puzzles", "--rule", "caro"], "standard, renju");
    fails_with(2, &["--level", "club", "puzzles"], "after its name");
    fails_with(2, &["--rule", "renju", "solve", "h8"], "after its name");
    fails_with(2, &["--game", "2", "review", "a.sgf"], "after its name");
    fails_with(2, &["--game", "2"], "<FILE>");
    fails_with(2, &["solve", "h8", "--game", "2"], "no file h8");
}

#[test]
fn a_rule_number_that_amoba_does_not_play_needs_the_flag() {
    let folder = tempfile::tempdir().unwrap();
    let path = file(&folder, "a.sgf", "(;RU[2];B[hh];W[aa])");
    refuses(&["solve", &path], "needs --rule: unknown rule \"2\"");
    assert_eq!(solve(&[&path, "--rule", "0"])["rule"], "freestyle");
}

#[test]
fn without_a_terminal_the_kept_games_stay_as_they_are() {
    let home = tempfile::tempdir().unwrap();
    let kept = [
        ("previous.sgf", "(;B[aa])"),
        ("game.json", include_str!("fixtures/game-v1.json")),
    ];
    let [previous, _] = kept.map(|(name, text)| file(&home, name, text));
    let output = amoba_in(home.path(), &[&previous]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs a terminal"));
    for (name, text) in kept {
        assert_eq!(fs::read_to_string(home.path().join(name)).unwrap(), text);
    }
}

#[test]
fn review_prints_a_graph_and_the_losing_move() {
    let folder = tempfile::tempdir().unwrap();
    let path = file(&folder, "game.pos", "a1h8a2i9a3k8a4o15a5");
    let text = stdout(&["review", &path, "--seconds", "0.3"]);
    assert!(
        text.contains("9 moves. Black wins.") && text.contains("100% |"),
        "{text}"
    );
    assert!(
        text.contains("Move 8, White o15: missed win, losing move. a5 wins"),
        "{text}"
    );
}

#[test]
fn solve_gives_the_best_move_where_there_is_no_win() {
    let answer = solve(&["e8d8f8d9g8e9h8"]);
    assert_eq!([&answer["result"], &answer["best"]], ["none", "i8"]);
    assert!(stdout(&["solve", "h8"]).contains("The best move found is"));
    assert!(stdout(&["solve", "e8a1f8a3g8o1h8"]).contains("White loses by force"));
}

#[test]
#[ignore = "slow: the search takes seconds of a release build"]
fn solve_finds_a_win_that_only_the_full_search_proves() {
    let moves = "h8h9h6i10i6i9g9g8j11i7i8k8j9h7j7j8h10f8f7l10g6f6k10l8l11m12j12i11j13j10k9l9m8m13\
                 h5i4k6j6i5j5k11i13i12k14l6n11j15j14g4f3m10o10l13h12g11g2";
    let answer = solve(&[moves, "--rule", "renju", "--seconds", "300"]);
    assert_eq!(answer["result"], "win", "{answer}");
}

#[test]
fn solve_takes_composed_positions_passes_and_pasted_lists() {
    for (text, side) in [
        ("(;GM[4]SZ[15]AB[eh][fh][gh][hi][hj]AW[dh]PL[B])", "black"),
        ("(;GM[4]SZ[15]AW[eh][fh][gh][hi][hj]AB[dh]PL[W])", "white"),
        (
            "(;SZ[15];B[eh];W[dh];B[fh];W[];B[gh];W[];B[hi];W[tt];B[hj];W[])",
            "black",
        ),
        ("1. e8 d8 2. f8 a1 3. g8 c1 4. h9 m1 5. h10 o1", "black"),
    ] {
        let answer = solve(&[text]);
        assert_eq!(answer["to_move"], side, "{text}");
        assert!(
            answer["line"].as_str().unwrap().starts_with("h8i8"),
            "{text}"
        );
    }
    refuses(&["solve", "(;SZ[15]AB[aa:ae])"], "already hold a five");
}

#[test]
fn a_file_of_several_games_says_which_one_was_taken() {
    let folder = tempfile::tempdir().unwrap();
    let path = file(&folder, "two.sgf", "(;AB[aa:ad]PL[B];B[hh];W[oo])(;B[hh])");
    assert!(stdout(&["solve", &path]).starts_with("Game 1 of 2."));
    let review = stdout(&["review", &path, "--game", "2", "--seconds", "0.01"]);
    assert!(review.starts_with("Game 2 of 2."));
    let json = amoba(&["solve", "--json", &path]);
    assert!(json.stdout.starts_with(b"{") && json.stderr.starts_with(b"Game 1 of 2."));
}

#[test]
fn a_rule_that_was_only_assumed_is_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    let bare = file(&folder, "bare.txt", FOUR_THREE);
    let stated = file(&folder, "stated.sgf", "(;RU[renju];B[hh])");
    for command in ["solve", "review"] {
        let doubts = |args: &[&str]| {
            stdout(&[&[command, "--seconds", "0.01"], args].concat()).contains("states no rule")
        };
        assert!(doubts(&[&bare]));
        assert!(!doubts(&[&bare, "--rule", "renju"]) && !doubts(&[&stated]));
    }
}

#[test]
fn review_takes_pasted_moves_and_writes_them_annotated() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.sgf").to_str().unwrap().to_owned();
    let moves = "e8d8f8a1g8a2h8a3o15a4o14a5";
    let text = stdout(&["review", moves, "--from", "11", "--out", &out]);
    assert!(text.contains("Remarks start at move 11"), "{text}");
    assert!(text.contains("Move 11, Black o14: missed win"), "{text}");
    assert!(fs::read_to_string(&out).unwrap().contains("Amoba: Move 11"));
    refuses(&["review", moves, "--out", &out], "exists already");
    refuses(&["review", moves, "--from", "13"], "only 12 moves");
}

#[test]
fn mining_repeats_by_seed_and_its_puzzles_load() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a", "b"].map(|name| {
        let path = folder.path().join(name).to_str().unwrap().to_owned();
        stdout(&["puzzles", "mine", "--games", "60", "--out", &path]);
        refuses(&["puzzles", "mine", "--out", &path], "exists already");
        // Only a file of sound puzzles gets as far as asking for a terminal.
        refuses(&["puzzles", "--file", &path], "needs a terminal");
        fs::read_to_string(path).unwrap()
    });
    assert_eq!(first, second);
    let false_one = include_str!("fixtures/puzzles-v1.json").replace("h8i8", "h8a2");
    refuses(
        &["puzzles", "--file", &file(&folder, "c", &false_one)],
        "puzzle 1",
    );
}

fn public(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared/data")
        .join(name)
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_public_game_is_refereed_and_opens() {
    let entries = ["games", "records"].map(|folder| fs::read_dir(public(folder)).unwrap());
    let paths = entries
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let games: Vec<_> = paths
        .filter(|path| !path.ends_with("small-renju.db"))
        .collect();
    assert!(games.len() >= 30);
    for path in games {
        refuses(&[path.to_str().unwrap()], "needs a terminal");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_review_of_a_public_game_starts_after_its_imposed_stones() {
    for (name, first) in [
        ("records/imposed-opening.sgf", 5),
        ("games/gomocup-2022-renju15-0_0_1_1.psq", 6),
        ("records/playok.txt", 4),
    ] {
        let text = stdout(&[
            "review",
            public(name).to_str().unwrap(),
            "--seconds",
            "0.01",
        ]);
        assert!(
            text.contains(&format!("Remarks start at move {first},")),
            "{text}"
        );
    }
}
