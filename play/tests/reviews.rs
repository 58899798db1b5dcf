//! `amoba review` of many games, through the real binary.

mod common;

use std::fs;

use common::amoba;
use serde_json::Value;
use tempfile::TempDir;

/// Proofs decide every move after the imposed ones. Ann leaves a five, and then Bob a four.
const FIVE_LEFT: &str = "(;RU[0]PB[Ann]PW[Bob]IMPOSED[10];B[eh];W[dh];B[fh];W[ao];B[gh];W[an];B[hh];W[am]\
     ;B[oa];W[al];B[ob];W[ak])";
const FOUR_LEFT: &str = "(;RU[0]PB[Cy]PW[Bob]IMPOSED[9];B[ah];W[ao];B[bh];W[co];B[ch];W[oa];B[oo];W[oc];B[dh]\
     ;W[oe];B[eh])";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("club/old")).unwrap();
    for (name, text) in [
        ("club/a.sgf", FIVE_LEFT),
        ("club/old/b.SGF", FOUR_LEFT),
        ("club/photo.png", "no game"),
        (
            "both.sgf",
            &format!("{FIVE_LEFT}(;RU[0];B[aa];W[aa]){FOUR_LEFT}"),
        ),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn review(folder: &TempDir, args: &str) -> Result<String, String> {
    amoba(folder, &format!("review --seconds 0.005 {args}"))
}

#[test]
fn a_folder_files_and_a_collection_sum_up_alike() {
    let folder = folder();
    let summary = |args| {
        let text = review(&folder, args).unwrap();
        text.split_once("\n2 games.").expect(&text).1.to_owned()
    };
    let text = summary("club");
    for row in [
        "Black   2      +1 =0 -1",
        "Left a four   1",
        "Missed a win  1",
    ] {
        assert!(text.contains(row), "{text}");
    }
    assert_eq!(summary("club/a.sgf club/old/b.SGF club"), text);
    assert_eq!(summary("both.sgf --game all --out notes.sgf"), text);
    let notes = fs::read_to_string(folder.path().join("notes.sgf")).unwrap();
    assert_eq!(notes.matches("Amoba: Move").count(), 2);
}

#[test]
fn a_player_gets_only_their_own_mistakes_and_puzzles_of_them() {
    let folder = folder();
    let text = review(&folder, "club --player ann --puzzles ann.json").unwrap();
    assert!(text.contains("\n1 game.") && text.contains("Move 11, Black o14"));
    let puzzles = fs::read_to_string(folder.path().join("ann.json")).unwrap();
    assert!(puzzles.contains("\"solution\": \"i8\""), "{puzzles}");
    // Only a file of sound puzzles gets as far as asking for a terminal.
    let asked = amoba(&folder, "puzzles --file ann.json").unwrap_err();
    assert!(asked.contains("needs a terminal"), "{asked}");
    let text = review(&folder, "club --player bob").unwrap();
    assert!(text.contains("leaves Black's four") && !text.contains("Move 11"));

    for (args, cause) in [
        ("club --player dee", "no game has a player named \"dee\""),
        ("club --puzzles ann.json", "exists already"),
        ("club missing.sgf", "missing.sgf"),
        ("both.sgf --game 2 --json", "both.sgf"),
        ("both.sgf --game some", "a number, or all"),
    ] {
        let error = review(&folder, args).unwrap_err();
        assert!(error.contains(cause), "{args}: {error}");
    }
}

#[test]
fn json_has_all_the_fields_of_version_1() {
    fn assert_covers(new: &Value, old: &Value) {
        match (new, old) {
            (Value::Object(new), Value::Object(old)) => {
                (old.iter()).for_each(|(key, old)| assert_covers(&new[key], old));
            }
            (Value::Array(new), Value::Array(old)) => {
                assert_eq!(new.len(), old.len());
                (new.iter().zip(old)).for_each(|(new, old)| assert_covers(new, old));
            }
            _ => assert_eq!(new, old),
        }
    }
    let json = review(&folder(), "club/a.sgf --json").unwrap();
    let [new, old] = [&json, include_str!("fixtures/review-v1.json")].map(serde_json::from_str);
    assert_covers(&new.unwrap(), &old.unwrap());
    let json = review(&folder(), "both.sgf --json").unwrap();
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["games"][1]["game"], 3);
    assert!(json["skipped"][0].as_str().unwrap().contains("game 2"));
}

#[test]
fn an_openings_name_is_read_whatever_the_form_of_the_review() {
    let [named, typed] = ["Kagetsu", "h8h9i9 --rule renju"].map(|game| {
        let json = review(&folder(), &format!("{game} --json")).unwrap();
        serde_json::from_str::<Value>(&json).unwrap()["games"][0]["opening"].clone()
    });
    assert!(named.is_string() && named == typed, "{named} {typed}");
}
