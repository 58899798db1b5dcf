//! Reads the public game and opening files in `../shared/data`.

use std::fs;
use std::path::{Path, PathBuf};

use amoba_records::{Format, Mark, NodeId, Record, Size, openings, pos, sgf};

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
        let found = openings::read(&path, Size::square(side), |what| panic!("{what}")).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
        assert_eq!(found.len(), lines, "{}", path.display());
    }
}

fn sample(folder: &str, name: &str) -> Record {
    let path = files(folder).into_iter().find(|path| path.ends_with(name));
    amoba_records::read(&path.unwrap()).unwrap().remove(0)
}

/// Every value of an SGF with the name before it, found without the reader.
fn values(text: &str) -> Vec<String> {
    let pairs = text.split(']').filter_map(|part| part.split_once('['));
    let mut values: Vec<_> = pairs
        .map(|(before, value)| (before.trim_matches(|c: char| !c.is_alphanumeric()), value))
        .filter(|pair| !matches!(pair, ("FF" | "CA", _) | ("GM", "4") | ("AP", "Amoba")))
        .map(|(name, value)| format!("{name}[{value}]"))
        .collect();
    values.sort();
    values
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_public_record_survives_sgf() {
    let mut sgf_files = 0;
    for path in [files("games"), files("records")].concat() {
        let name = path.display().to_string();
        if name.ends_with(".db") {
            let error = amoba_records::read(&path).unwrap_err();
            assert!(format!("{error:#}").contains("Rapfi database"));
            continue;
        }
        let records = amoba_records::read(&path).unwrap();
        let written: String = records.iter().map(sgf::write).collect();
        assert_eq!(sgf::parse(&written).unwrap(), records, "{name}");
        if name.ends_with(".sgf") {
            let bytes = fs::read(&path).unwrap();
            let original = amoba_records::decode(&bytes, None);
            assert_eq!(values(&written), values(&original), "{name}");
            sgf_files += 1;
        }
    }
    assert_eq!(sgf_files, 11);
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_samples_of_other_programs_say_what_they_should() {
    for name in ["playok.txt", "quest.sgf", "renjunet.rif"] {
        let moves = pos::write(&sample("records", name).points().unwrap());
        assert_eq!(moves, "e8d8f8a1g8c1h9m1h10o1", "{name}");
    }
    assert_eq!(sample("records", "imposed-opening.sgf").imposed(), 4);
    assert_eq!(
        sample("games", "gomocup-2022-renju15-0_0_1_1.psq").imposed(),
        5
    );
    let labels = sample("games", "renlib-export-gbk-labels.sgf").marks(NodeId::ROOT);
    assert_eq!(labels[0].1, Mark::Label("天元".into()));

    for (name, moves) in [
        ("saved-position.lib", "h8h9j10i9g9"),
        ("playok-swapped-result.txt", "h8c3i8c4j8c5k8m2l8"),
    ] {
        assert_eq!(
            pos::write(&sample("records", name).points().unwrap()),
            moves
        );
    }
    for name in ["katagomo.sgf", "server-rif.sgf"] {
        assert_eq!(sample("records", name).rule(), Some(4), "{name}");
    }
    let drawn = sample("records", "text-board.txt")
        .line(NodeId::ROOT)
        .unwrap();
    assert_eq!(
        drawn.setup.map(|stones| pos::write(&stones)),
        ["h10h9e8f8g8", "d8a1c1m1o1"]
    );

    let library = sample("records", "small-renju.lib");
    assert_eq!(library.nodes().count(), 1 + 37);
    let has = |comment| library.nodes().any(|node| library.comment(node) == comment);
    assert!(has("Könnyű: két jó válasz"));
    let bytes = Format::Lib.write(std::slice::from_ref(&library)).unwrap();
    assert_eq!(
        amoba_records::parse(&bytes, Path::new("")).unwrap(),
        [library]
    );
}
