//! No command replaces what a user wrote, and no fault passes in silence.

use serde_json::{Value, json};

use crate::support::{Folder, MATCH, assert_has, page_data, text};

#[test]
fn a_report_replaces_only_a_report() {
    let folder = Folder::new();
    folder.ok(&format!("{MATCH} --games 2 --out r"));
    folder.write("mine.html", "<!doctype html>my page");
    for name in [
        "r/games.jsonl",
        "r/../r/settings.json",
        "r/games.sgf",
        "r/lock",
        "r/psq/000001.psq",
        "mine.html",
    ] {
        let before = folder.read(name);
        folder.refuses(&format!("report r --out {name}"), "is not a report");
        assert_eq!(folder.read(name), before);
    }
    folder.write("empty.html", "");
    for line in ["report r", "report r", "report r --out empty.html"] {
        assert_has(&folder.ok(line), "wrote ");
    }
}

#[test]
fn notes_in_a_runs_files_outlive_a_rerun() {
    let folder = Folder::new();
    let run = format!("{MATCH} --games 2 --out r");
    folder.ok(&run);
    let clean = folder.read("r/games.sgf");
    folder.write("r/games.sgf", &clean[..clean.len() - 9]);
    assert!(!folder.ok(&run).contains(".bak"));
    for (number, noted) in (1..).zip([
        clean.replace("game 2", "a gem!"),
        format!("{clean}So long."),
    ]) {
        folder.write("r/games.sgf", &noted);
        let spare = format!("games.sgf.{number}.bak");
        assert_has(&folder.ok(&run), &spare);
        assert_eq!(
            [
                folder.read(&format!("r/{spare}")),
                folder.read("r/games.sgf")
            ],
            [&*noted, &clean]
        );
    }
    let noted = folder.read("r/games.jsonl") + "my note";
    folder.write("r/games.jsonl", &noted);
    folder.refuses(&run, "games.jsonl, line 3");
    assert_eq!(folder.read("r/games.jsonl"), noted);
}

#[test]
fn a_new_run_replaces_no_strangers_games() {
    let folder = Folder::new();
    folder.write("r/psq/000002.psq", "mine");
    folder.refuses(
        &format!("{MATCH} --games 2 --out r"),
        "000002.psq but no settings.json",
    );
    folder.write("s/logs/slurm-1.log", "mine");
    folder.ok(&format!("{MATCH} --games 2 --out s"));
}

#[test]
fn what_an_openings_file_does_not_give_is_named() {
    let folder = Folder::new();
    folder.write(
        "book/a.sgf",
        "(;B[hh];W[ii])(;B[hh](;W[ig])(;W[hg]))\nh8i9j10\n",
    );
    folder.write("book/more/b.txt", "h8h7");
    let output = folder.ok(&format!("{MATCH} --games 2 --openings book"));
    for part in [
        "a.sgf: left out the variations of game 2",
        "such as \"h8i9j10\"",
        "more, which is no file",
    ] {
        assert_has(&output, part);
    }
    for (contents, cause) in [
        ("h8i9\nresign\n", "line 2: expected stones"),
        ("h8i9\nh8 pass\n", "line 2: expected stones"),
        ("(;B[hh])(;B[hh];W[hh])", "game 2: "),
        ("http://a.example/#g:H8\nh8i9x\n", "game 2: line 2"),
    ] {
        folder.write("odd.txt", contents);
        folder.refuses(
            &format!("{MATCH} --games 2 --openings odd.txt --out odd"),
            cause,
        );
    }
}

#[test]
fn verify_goes_on_past_a_damaged_game() {
    let folder = Folder::new();
    folder.write("a.sgf", "(;SZ[99])(;RU[0];B[hh])");
    folder.refuses("verify a.sgf", "0 agree, 1 differ, 1 not decided");
}

#[test]
fn an_internal_error_fails_the_run_and_its_report() {
    let folder = Folder::new();
    let engines = "--engine ./mock name=a --engine ./mock name=b arg=fault=panic";
    let run = format!("run --games 4 --size 9 --openings fixed.txt {engines} arg=fault-in=2");
    let failure =
        r#"FAILED: b had an internal error in 1 game (#2). The first: "value 7 at <b>\u{1b}""#;
    // The second run only finds the games in the journal.
    for line in [&run, &run, "report results", "report results --json"] {
        let output = folder.command(line).output().unwrap();
        assert_has(&text(&output), failure);
        assert_eq!(output.status.code(), Some(5), "{line}");
    }
    let games = folder.games("results");
    assert_eq!(
        games[1]["internal_errors"],
        json!([{"engine": "b", "cause": "value 7 at <b>\u{1b}"}])
    );
    assert!(
        games[1]["scores"]
            .as_array()
            .unwrap()
            .iter()
            .all(Value::is_null)
    );
    assert!(games[0].get("internal_errors").is_none());
    assert_has(
        &folder.read("results/logs/000002.log"),
        "MESSAGE internal error",
    );
    assert_eq!(
        page_data(&folder.read("results/report.html"))["warnings"][0],
        failure
    );
    let json = folder
        .command("report results --json")
        .output()
        .unwrap()
        .stdout;
    let report: Value = serde_json::from_slice(&json).unwrap();
    for standing in report["standings"].as_array().unwrap() {
        assert_eq!(
            standing["internal_errors"],
            u64::from(standing["name"] == "b")
        );
    }

    folder.refuses(
        &format!("run --out trial {engines}"),
        "internal error in its trial move",
    );
    folder.refuses(
        "openings --engine ./mock arg=fault=panic arg=fault-after=2",
        "had an internal error after",
    );
}
