//! Reads the public game and opening files in `../shared/data`.

use std::fs;
use std::path::{Path, PathBuf};

use amoba_records::{Size, openings};

fn files(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared/data")
        .join(folder);
    let entries = fs::read_dir(folder).expect("../shared/data is there");
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_public_game_is_read_in_full() {
    for path in files("games") {
        let games = amoba_records::read(&path).unwrap();
        let name = path.file_name().unwrap().to_string_lossy();
        let bytes = fs::read(&path).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let counts: Vec<_> = games.iter().map(|game| game.moves().count()).collect();
        let expected = match path.extension().unwrap().to_str().unwrap() {
            "pos" => bytes.len() - 1,
            "psq" | "rec" => text
                .lines()
                .skip(1)
                .filter(|line| line.matches(',').count() == 2)
                .count(),
            _ if name.starts_with("two-games") => 16 + 11,
            _ if name.starts_with("gowrite") => 2,
            _ => text
                .split(['B', 'W'])
                .filter(|rest| rest.starts_with('[') && rest.find(']') == Some(3))
                .count(),
        };
        assert_eq!(counts.iter().sum::<usize>(), expected, "{name}");
        if name.contains("renju15") {
            assert_eq!(games[0].rule(), Some(4), "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_public_opening_is_read() {
    for path in files("openings") {
        let side = if path.to_string_lossy().ends_with("15.txt") {
            15
        } else {
            20
        };
        let found = openings::read(&path, Size::square(side)).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
        assert_eq!(found.len(), lines, "{}", path.display());
    }
}
