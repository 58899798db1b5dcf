//! What is written about games, and reading it again.

use std::fs;

use amoba::Color;
use amoba_records::pos;
use serde_json::Value;

use crate::support::{Folder, MATCH, assert_has, fixture, page_data, page_games, with_version_1};

#[test]
fn every_file_holds_the_same_game_and_names_stay_text() {
    let names = ["</script><img src=x>/*data*/", r#"1,2,3 ]\"五;$(x)"#];
    let folder = Folder::new();
    let [first, second] = names.map(|name| name.replace(' ', "~"));
    folder.ok(&format!(
        "run --games 2 --engine ./mock name={first} arg=score=-35 --engine ./mock name={second} arg=score=+M3"
    ));
    folder.ok("report results");
    let page = folder.read("results/report.html");
    assert!(!page.contains("<img") && !page.contains("://"));
    assert_eq!(page_data(&page)["names"], Value::from(names));

    let games = folder.games("results");
    assert_eq!(page_games(&page), games);
    let read = |name| amoba_records::read(&folder.path(name)).unwrap().remove(0);
    let (sgf, psq) = (read("results/games.sgf"), read("results/psq/000001.psq"));
    assert_eq!(Color::BOTH.map(|side| sgf.player(side)), names);
    assert!(psq.player(Color::Black).ends_with(names[0]));
    for game in [&sgf, &psq] {
        assert_eq!(games[0]["moves"], pos::write(&game.points().unwrap()));
    }
    assert_eq!(
        games[0]["times_ms"].as_array().unwrap().len(),
        sgf.moves().count()
    );
    assert_has(&games[0]["scores"].to_string(), r#"-35,{"win":3},-35"#);
}

#[test]
fn piskvork_takes_no_name_for_an_engines_path() {
    let folder = Folder::new();
    let long = "\u{20000}".repeat(100);
    folder.ok(&format!(
        "run --games 2 --engine ./mock name=pbrain-a.exe --engine ./mock name={long}"
    ));
    let psq = folder.read("results/psq/000001.psq");
    let [_, white, black] = psq.lines().rev().take(3).collect::<Vec<_>>()[..] else {
        panic!("{psq}");
    };
    assert_eq!(black, "homo-pbrain-a.exe");
    assert!(
        white.starts_with("homo-\u{20000}") && white.len() < 258,
        "{white}"
    );
}

#[test]
fn depth_and_nodes_are_kept_where_an_engine_tells_them() {
    let folder = Folder::new();
    let flags = "--games 2 --openings fixed.txt --draw-after 6";
    folder.ok(&format!("{MATCH} arg=score=7 {flags}"));
    assert_eq!(
        folder.column("results", "depths")[0],
        "[null,null,null,1,null,2]"
    );
    assert_eq!(
        folder.column("results", "nodes")[0],
        "[null,null,null,12000,null,12000]"
    );
    folder.ok(&format!("{MATCH} {flags} --out silent"));
    assert!(!folder.read("silent/games.jsonl").contains("depths"));
}

#[test]
fn every_games_log_is_kept_on_request() {
    let folder = Folder::new();
    let run = "run --openings fixed.txt --engine ./mock name=a arg=from=0 --engine ./mock name=b arg=chatty";
    folder.ok(&format!("{run} --games 2"));
    folder.ok(&format!("{run} --games 4 --extend --log-all"));
    assert_eq!(
        fs::read_dir(folder.path("results/logs")).unwrap().count(),
        2
    );
    let log = folder.read("results/logs/000004.log");
    for line in [
        "a < START 15\n",
        "b > SUGGEST ",
        "noise noise",
        "a = wins (five)\n",
    ] {
        assert_has(&log, line);
    }
}

#[test]
fn format_version_1_resumes_from_its_toml_file() {
    let folder = with_version_1();
    // The mock's checksum depends on the compiler.
    folder.ok(&format!("{MATCH} --games 2"));
    let settings = |out: &str| -> Value {
        serde_json::from_str(&folder.read(&format!("{out}/settings.json"))).unwrap()
    };
    let (mut old, new) = (settings("old"), settings("results"));
    for engine in old["engines"].as_array_mut().unwrap() {
        engine["program_checksum"] = new["engines"][0]["program_checksum"].clone();
    }
    folder.write("old/settings.json", old.to_string());

    let defaults = "--tolerance-ms 1000 --startup-ms 10000";
    let output = folder.ok(&format!(
        "run old/match.toml --games 12 --extend {defaults}"
    ));
    assert_has(&output, "resuming after 4 games");
    assert_eq!(
        folder.column("old", "game"),
        ["1", "2", "5", "6", "9", "10"]
    );
}

#[test]
fn a_second_run_of_a_match_counts_and_a_copy_does_not() {
    let folder = with_version_1();
    folder.write("again/settings.json", folder.read("old/settings.json"));
    let journal = folder.read("old/games.jsonl");
    folder.write(
        "again/games.jsonl",
        journal.replace("1798170192", "1798170999"),
    );
    let output = folder.ok("report old again old again");
    assert_has(&output, "+8 =0 -0 in 8 games");
    assert_has(&output, "[0, 0, 0, 0, 4]");
    assert_has(&output, "8 games are in more than one folder");
}

#[test]
fn two_engines_split_their_difference_in_the_standings() {
    let folder = with_version_1();
    let journal = folder.read("old/games.jsonl");
    folder.write(
        "old/games.jsonl",
        journal.replacen(r#""result":"white""#, r#""result":"black""#, 1),
    );
    let output = folder.ok("report old");
    for part in ["Elo +190.8,", "new     +95.4", "old     -95.4"] {
        assert_has(&output, part);
    }
    let history = &page_data(&folder.read("old/report.html"))["history"];
    assert_eq!(history[1][1][0]["elo"].as_f64().unwrap().round(), 191.0);
}

#[test]
fn format_version_1_opens() {
    let folder = with_version_1();
    let output = folder.ok("report old");
    // Scripts may read the summary, so it is still the first release's, to the letter.
    assert_has(&output, &fixture("v1/summary.txt"));
    assert_has(&output, "2 games repeat another move for move");
    assert_eq!(
        page_games(&folder.read("old/report.html")),
        folder.games("old")
    );
}

#[test]
fn verify_disputes_a_wrong_result() {
    let folder = Folder::new();
    let moves = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db]";
    let game =
        |result: &str, rest: &str| format!("(;FF[4]GM[4]RU[0]SZ[15]RE[{result}]{moves}{rest})");
    folder.write("sound.sgf", game("B+1", ";B[ea]") + &game("W+1", ""));
    assert_has(
        &folder.ok("verify sound.sgf"),
        "1 agree, 0 differ, 1 not decided",
    );
    folder.write("wrong.sgf", game("W+1", ";B[ea]"));
    folder.refuses(
        "verify wrong.sgf",
        "move 9 (e15) wins for black, but the record",
    );
    folder.write("long.sgf", game("B+1", ";B[ea];W[eb]"));
    folder.refuses("verify long.sgf", "but play goes on");

    folder.write("blank.sgf", game("?", ";B[ea]"));
    assert_has(
        &folder.ok("verify blank.sgf"),
        "0 agree, 0 differ, 0 not decided on the board, 1 with no recorded result",
    );
    let because = |reason: &str| game(&format!("B+1]TE[{reason}"), "");
    for reason in ["five", "Black win by five connection"] {
        folder.write("claim.sgf", because(reason));
        folder.refuses("verify claim.sgf", "claims a five, but the board has none");
    }
    folder.write(
        "junk.sgf",
        because("junk: answered high five in place of a move"),
    );
    assert_has(&folder.ok("verify junk.sgf"), "1 not decided");
}

#[test]
fn a_report_needs_a_tournament_but_no_games() {
    let folder = Folder::new();
    folder.refuses("report absent", "absent holds no tournament");
    folder.ok(&format!("{MATCH} --games 2 --shard 2/2"));
    assert_has(&folder.ok("report results"), "in 0 games");
}
