//! Files that the first release saved. They must open for ever, with the same names of cells.

use std::fs;
use std::path::{Path, PathBuf};

use amoba_records::{Size, openings, pos, sgf};

/// As that release's `game.json` and `games.jsonl` had them.
const GAMES: [(&str, &[&str], &str); 3] = [
    ("game-12x9", &["sgf", "psq", "txt"], "b2e5l9g5a7h6"),
    ("game-20", &["sgf", "psq", "txt"], "b2f6t20e7a7g9"),
    (
        "runner",
        &["sgf", "psq"],
        "e11d10c14f13e9e10f10g9d8g11c7b6g8g12e8f8d7h11i10i11h10j11f11k11",
    ),
];

fn fixture(name: &str, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/v1/{name}.{extension}"))
}

#[test]
fn every_saved_file_has_the_same_moves() {
    for (name, extensions, moves) in GAMES {
        for extension in extensions {
            let record = amoba_records::read(&fixture(name, extension))
                .unwrap()
                .remove(0);
            assert_eq!(
                pos::write(&record.points().unwrap()),
                moves,
                "{name}.{extension}"
            );
        }
    }
}

#[test]
fn a_saved_sgf_is_written_back_byte_for_byte() {
    for (name, ..) in GAMES {
        let text = fs::read_to_string(fixture(name, "sgf")).unwrap();
        assert_eq!(sgf::write(&sgf::parse(&text).unwrap()[0]), text);
    }
}

#[test]
fn openings_in_any_sgf_keep_the_cells_that_a_stored_tournament_has() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("openings.sgf");
    fs::write(&path, "(;SZ[15];B[ba];W[hi])(;AB[cc][aa]AW[bb])").unwrap();
    let found = openings::read(&path, Size::square(15), drop).unwrap();
    let found: Vec<_> = found.iter().map(|opening| pos::write(opening)).collect();
    assert_eq!(found, ["b1h9", "c3b2a1"]);
}
