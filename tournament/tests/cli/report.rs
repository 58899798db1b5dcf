//! The report's JSON, exit codes and page.

use serde_json::{Value, json};

use crate::support::{Folder, MATCH, assert_has, fixture, page_data, page_games, with_version_1};

fn report_json(folder: &Folder, words: &str) -> Value {
    let output = folder.command(&format!("report {words} --json")).output();
    serde_json::from_slice(&output.unwrap().stdout).unwrap()
}

/// `ours` may have more fields, and the last digits of a logarithm depend on the system.
#[track_caller]
fn assert_holds(ours: &Value, promised: &Value) {
    match promised {
        Value::Object(fields) if !fields.is_empty() => {
            for (key, value) in fields {
                assert_holds(ours.get(key).expect(key), value);
            }
        }
        Value::Array(items) => {
            assert_eq!(ours.as_array().unwrap().len(), items.len());
            (0..items.len()).for_each(|index| assert_holds(&ours[index], &items[index]));
        }
        Value::Number(number) => {
            let gap = ours.as_f64().unwrap() - number.as_f64().unwrap();
            assert!(gap.abs() < 1e-6, "{ours} for {number}");
        }
        _ => assert_eq!(ours, promised),
    }
}

#[test]
fn json_version_1_keeps_every_field() {
    let folder = with_version_1();
    let journal = folder.read("old/games.jsonl");
    let with_a_loss = journal.replacen(r#""result":"white""#, r#""result":"black""#, 1);
    folder.write("old/games.jsonl", with_a_loss);
    let promised = serde_json::from_str(&fixture("v1/report.json")).unwrap();
    assert_holds(&report_json(&folder, "old"), &promised);
    assert!(!folder.path("old/report.html").exists());
    assert_holds(&report_json(&folder, "old --out page.html"), &promised);
    assert!(folder.path("page.html").exists());
}

#[test]
fn the_exit_code_tells_the_verdict_on_request() {
    let folder = Folder::new();
    let code = |line: &str| folder.command(line).output().unwrap().status.code();
    for (first, second, games, verdict, expected) in [
        ("from=0", "seed=1", 200, json!("H1"), 0),
        ("seed=1", "from=0", 200, json!("H0"), 3),
        ("from=0", "seed=1", 2, Value::Null, 4),
    ] {
        let run = format!(
            "run --sprt -90,90 --nelo --games {games} --out {expected} --engine ./mock arg={first} --engine ./mock arg={second}"
        );
        for command in [run, format!("report {expected}")] {
            assert_eq!(code(&format!("{command} --sprt-exit-code")), Some(expected));
            assert_has(&folder.ok(&command), "SPRT [-90, 90] nElo: LLR");
        }
        let sprt = &report_json(&folder, &expected.to_string())["sprt"];
        assert_holds(sprt, &json!({"verdict": verdict, "model": "normalized"}));
        let page = page_data(&folder.read(&format!("{expected}/report.html")));
        let last = page["llrs"].as_array().unwrap().last().unwrap();
        assert_eq!(last[1], sprt["llr"]);
    }
    folder.ok(&format!("{MATCH} --games 2"));
    folder.refuses("report results --sprt-exit-code", "the same --sprt");
}

#[test]
fn the_page_tells_all_that_bears_on_an_engines_strength() {
    let folder = Folder::new();
    let announced = folder.ok(&format!(
        "{MATCH} info.strength=50 memory-mb=64 --games 2 --managers-draw --resign 800,2"
    ));
    folder.ok("report results");
    let expected = [
        "a: 1000 ms a move, 1 thread, arg=seed=1",
        "b: 1000 ms a move, 1 thread, memory-mb=64, info.strength=50, arg=seed=2",
        "drawn at 200 stones",
        "adjudicated by --resign 800,2",
    ];
    let page = page_data(&folder.read("results/report.html"));
    assert_eq!(page["conditions"], json!(expected));
    expected
        .iter()
        .for_each(|line| assert_has(&announced, line));
}

/// A folder whose match of a and b has these games, each given by what differs from a plain one.
fn made_up(flags: &str, games: impl IntoIterator<Item = Value>) -> (Folder, String) {
    let folder = Folder::new();
    folder.ok(&format!("{MATCH} {flags} --games 2"));
    let mut settings: Value = serde_json::from_str(&folder.read("results/settings.json")).unwrap();
    let mut journal = String::new();
    for (number, fields) in (1..).zip(games) {
        let (black, white) = [("b", "a"), ("a", "b")][number % 2];
        let mut game = json!({
            "version": 1, "game": number, "black": black, "white": white, "result": "draw",
            "reason": "move-limit", "rule": "freestyle", "size": 15, "moves": "h8", "opening_stones": 1,
            "times_ms": [0], "scores": [null], "finished_at": 0,
        });
        game.as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
        journal += &format!("{game}\n");
        settings["games"] = json!(number.next_multiple_of(2));
    }
    folder.write("results/settings.json", settings.to_string());
    folder.write("results/games.jsonl", journal);
    folder.ok("report results");
    let page = folder.read("results/report.html");
    (folder, page)
}

#[test]
fn an_opening_is_lopsided_once_one_colour_wins_beyond_chance() {
    let game = |moves: &str, result: &str, reason: &str| json!({"moves": moves, "result": result, "reason": reason, "scores": [null, 300]});
    let level = ["black", "white", "black", "black"].map(|result| game("h8a1", result, "five"));
    // Mirror images of one opening.
    let lopsided =
        ["b1h8", "b1h8", "n1h8", "n1h8", "a2h8", "a2h8"].map(|moves| game(moves, "white", "five"));
    let forfeits = ["b1h8"; 2].map(|moves| game(moves, "black", "crash"));
    let (_, page) = made_up("", level.into_iter().chain(lopsided).chain(forfeits));
    let expected = json!({
        "tested": 1, "pairs": 5, "colour_sweeps": 4, "engine_sweeps": 1,
        "rows": [
            {"id": 1, "moves": "b1", "draws": 0, "black": 0, "white": 6, "is_lopsided": true, "score": -300},
            {"moves": "h8", "black": 3, "white": 1, "is_lopsided": false},
        ],
    });
    assert_holds(&page_data(&page)["openings"], &expected);

    // The limits that the page states.
    for (black, white, is_lopsided) in [(200, 100, true), (199, 101, false), (5, 0, false)] {
        let games = (0..black + white)
            .map(|it| game("h8a1", ["white", "black"][usize::from(it < black)], "five"));
        let (_, page) = made_up("", games);
        let rows = json!([{"black": black, "is_lopsided": is_lopsided}]);
        let expected = json!({"tested": u64::from(black + white >= 6), "rows": rows});
        assert_holds(&page_data(&page)["openings"], &expected);
        assert!(page.contains("two thirds or more") && page.contains("at least six games"));
    }
}

#[test]
fn speed_and_use_of_time_are_told_for_each_engine() {
    let game = json!({
        "moves": "h8a1b1c1d1", "times_ms": [0, 300, 100, 500, 400], "scores": [null, 1, 2, 3, {"win": 9}],
        "depths": [null, 4, 7, 5, 99], "nodes": [null, 6000, 1000, null, 2000],
    });
    let (_, page) = made_up("match-ms=900 increment-ms=50", [game]);
    let data = page_data(&page);
    let expected = json!([
        ["a", "7.0", "1,500", "5,988", "25%", "-", "-"],
        ["b", "4.5", "6,000", "19,967", "-", "80%", "150 ms"],
    ]);
    let rows = data["summary"]["tables"][3]["rows"].as_array().unwrap();
    assert_eq!(json!(rows[1..]), expected);
    assert_holds(&data["ms_by_move"], &json!([[100, 400], [300, 500]]));
}

#[test]
fn the_page_holds_all_that_its_scripts_read() {
    let false_claim = json!({
        "result": "white", "reason": "five", "moves": "h8a1b1", "times_ms": [0, 0, 0],
        "scores": [null, 0, {"win": 9}],
    });
    let (_, page) = made_up("", [false_claim]);
    let data = page_data(&page);
    assert_eq!(data["index"][0][6], json!(["black"]));
    let read = page.split("data.").skip(1).filter_map(|rest| {
        let mut words = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.next()
    });
    // The scripts make `games` themselves.
    let read: Vec<_> = read.filter(|&name| name != "games").collect();
    assert!(read.contains(&"block_games") && data["summary"]["lines"].is_array());
    for name in read {
        assert!(data.get(name).is_some(), "{name}");
    }
    assert!(data["summary"]["tables"][0]["title"].is_string());
    let quoted_after = |start| {
        page.split(start)
            .skip(1)
            .filter_map(|it| it.split('"').next())
    };
    for id in quoted_after("$(\"") {
        assert!(page.contains(&format!(" id=\"{id}\"")), "{id}");
    }
    // No tool checks page.js, so none sees it part from the names that it shares with the others.
    let listed = |start| {
        let lists = page
            .split(start)
            .skip(1)
            .filter_map(|it| it.split(" */").next());
        lists.flat_map(|it| it.split(", "))
    };
    let script = include_str!("../../src/report/page.js");
    for name in listed("/* global ") {
        let forms = [format!("function {name}("), format!("const {name} =")];
        assert!(forms.iter().any(|it| script.contains(it)), "{name}");
    }
    for name in listed("/* exported ") {
        let is_defined = page.contains(&format!("function {name}("));
        let uses = [
            format!("{name}("),
            format!(": {name},"),
            format!("({name})"),
        ];
        assert!(
            is_defined && uses.iter().any(|it| script.contains(it)),
            "{name}"
        );
    }
    for kind in quoted_after("<option value=\"").filter(|it| !it.is_empty()) {
        assert!(page.contains(&format!("\n  {kind}: ")), "{kind}");
    }
}

#[test]
fn a_long_page_holds_every_game_in_order() {
    let (folder, page) = made_up("", (0..600).map(|ms| json!({"times_ms": [ms]})));
    assert_eq!(page_games(&page), folder.games("results"));
    let data = page_data(&page);
    assert_eq!(
        data["index"][599],
        json!([600, 1, 0, "draw", "move-limit", 0, []])
    );
    assert_has(&data["warnings"].to_string(), "598 games repeat another");
}
