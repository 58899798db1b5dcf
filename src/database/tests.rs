use std::collections::BTreeSet;

use tempfile::TempDir;

use super::*;
use crate::game::Symmetry;
use crate::game::reference::position;
use crate::rng::Rng;
use crate::{Color, Rule, Score, Size};

const RAPFI_FILE: &str = "../shared/data/records/small-renju";

fn renju(moves: &str) -> Position {
    position(Rule::Renju, moves)
}

fn scratch() -> (TempDir, Database) {
    let folder = TempDir::new().unwrap();
    let database = Database::new(&folder.path().join("a.db"));
    (folder, database)
}

fn reread(database: &Database) -> Database {
    Database::read(database.path(), MAX_BYTES).unwrap()
}

fn note(database: &mut Database, moves: &str, text: &str) {
    (database.edit(&renju(moves), |record| record.comment = text.into())).unwrap();
}

fn judge(database: &mut Database, moves: &str, score: Score, depth: u32) {
    let verdict = Verdict::new(score, depth);
    (database.edit(&renju(moves), |record| record.verdict = verdict)).unwrap();
}

/// A record as `shown depth comment`.
fn show(database: &Database, moves: &str) -> Option<String> {
    let Record {
        verdict, comment, ..
    } = database.get(&renju(moves))?;
    let comment = String::from_utf8_lossy(&comment);
    Some(
        format!("{verdict} {} {comment}", verdict.depth)
            .trim()
            .into(),
    )
}

/// The format's words, one by one.
fn plain_key(position: &Position) -> Vec<u8> {
    let size = position.size();
    let image = |symmetry: Symmetry| {
        let mut bytes = vec![2, size.width(), size.height()];
        for color in Color::BOTH {
            let stones = position.stones().iter().filter(|stone| stone.1 == color);
            let points = stones.map(|stone| symmetry.apply(stone.0, size));
            let sorted: BTreeSet<_> = points.map(|point| [point.x, point.y]).collect();
            bytes.extend(sorted.into_iter().flatten());
        }
        bytes
    };
    Symmetry::all(size).map(image).min().unwrap()
}

#[test]
fn a_childs_quick_key_is_its_plain_one() {
    let mut rng = Rng::new(1);
    for (width, height) in [(5, 5), (6, 9), (15, 15)].repeat(10) {
        let mut position = Position::new(Rule::Renju, Size::new(width, height).unwrap());
        let mut points: Vec<_> = position.size().points().collect();
        rng.shuffle(&mut points);
        for &point in &points[..20] {
            let quick = Images::of(&position).unwrap().key_after(point).unwrap();
            position.play(point).unwrap();
            assert_eq!(*quick.0, plain_key(&position));
            assert_eq!(Some(quick), Key::of(&position));
        }
    }
}

#[test]
fn a_pass_gives_the_move_to_the_other_side() {
    let mut passed = renju("a1b3");
    passed.set_to_move(Color::White);
    assert_eq!(
        *Key::of(&passed).unwrap().0,
        [2, 15, 15, 0, 0, 255, 255, 1, 2]
    );
}

#[test]
fn no_verdict_replaces_a_stronger_one() {
    let upper_bound = Verdict {
        bound: 1,
        ..Verdict::new(Score::Eval(9), 12)
    };
    let weakest_first = [
        Verdict::UNDECIDED,
        Verdict::new(Score::Eval(900), 0),
        upper_bound,
        Verdict::new(Score::Eval(-5), 12),
        Verdict::new(Score::Eval(50), 40),
        Verdict::new(Score::Loss(UNKNOWN_PLIES), 30),
        Verdict::new(Score::Loss(20), 30),
        Verdict::new(Score::Loss(4), 1),
    ];
    for (index, &weak) in weakest_first.iter().enumerate() {
        for &strong in &weakest_first[index..] {
            assert_eq!([weak.updated(strong), strong.updated(weak)], [strong; 2]);
        }
    }
    let forced = |verdict| Verdict {
        label: label::FORCED,
        ..verdict
    };
    assert_eq!(
        forced(upper_bound).updated(weakest_first[7]),
        forced(weakest_first[7])
    );
}

#[test]
fn a_loss_is_carried_back_only_when_every_move_loses() {
    let (_folder, mut database) = scratch();
    let position = Position::parse(Rule::Freestyle, Size::square(5).unwrap(), "a1b3").unwrap();
    for (plies, point) in (1..).zip(free_points(&position)) {
        assert_eq!(
            database
                .get(&position)
                .and_then(|record| record.verdict.score()),
            None
        );
        let verdict = Verdict::new(Score::Win(plies), 1);
        (database.edit(&after(&position, point), |record| record.verdict = verdict)).unwrap();
        database.carry_back(&position).unwrap();
    }
    let positions = [position.clone()]
        .into_iter()
        .chain(ancestors(&position).take(1));
    let scores = positions.map(|position| database.get(&position).unwrap().verdict.score());
    assert!(scores.eq([Some(Score::Loss(24)), Some(Score::Win(25))]));
}

#[test]
fn a_save_keeps_what_another_engine_changed() {
    let (_folder, mut ours) = scratch();
    for moves in ["h8h9", "h8i9", "h8a1", "h8a2"] {
        note(&mut ours, moves, "old");
    }
    ours.save().unwrap();
    let mut theirs = reread(&ours);
    for (database, name, depth) in [(&mut theirs, "theirs", 20), (&mut ours, "ours", 10)] {
        note(database, "h8h9", name);
        judge(database, "h8h9", Score::Eval(0), depth);
    }
    judge(&mut theirs, "h8i9", Score::Win(3), 1);
    note(&mut ours, "h8i9", "new");
    note(&mut theirs, "h8a1", "edited");
    ours.remove(&renju("h8a1"));
    theirs.remove(&renju("h8a2"));
    theirs.save().unwrap();
    ours.save().unwrap();
    let saved = reread(&ours);
    assert_eq!(show(&saved, "h8h9").unwrap(), "50% 20 ours\ntheirs");
    assert_eq!(show(&saved, "h8i9").unwrap(), "l4 1 new");
    assert_eq!(show(&saved, "h8a1").unwrap(), "0 edited");
    assert_eq!((show(&saved, "h8a2"), saved.positions()), (None, 4));
}

#[test]
fn records_that_we_cannot_use_are_saved_as_they_came() {
    let (_folder, mut database) = scratch();
    let foreign: [table::Entry; 3] = [
        (&[0, 26, 26, 25, 25], b"Q\x01"),
        (&[1, 15, 15, 255, 255], b""),
        (
            &[2, 15, 15, 14, 14],
            b"\0\x01\x02\x03\x04@BTXT@?\x08\xb5\xc0\0",
        ),
    ];
    let mut table = Table::new();
    foreign.iter().for_each(|&entry| table.push(entry).unwrap());
    table.write(database.path()).unwrap();
    note(&mut database, "h8", "ours");
    database.save().unwrap();
    let saved = reread(&database);
    assert!(
        foreign
            .iter()
            .all(|&(key, body)| saved.table.get(key) == Some(body))
    );
    assert!(!saved.is_utf8() && saved.positions() == 4);
}

#[test]
fn any_cut_or_flipped_byte_is_refused_or_harmless() {
    let (_folder, mut database) = scratch();
    note(&mut database, "h8h9j10", "a comment");
    database.save().unwrap();
    let (whole, mut refused) = (fs::read(database.path()).unwrap(), 0);
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 0x10;
        for damaged in [&whole[..at], &flipped] {
            fs::write(database.path(), damaged).unwrap();
            match Database::read(database.path(), MAX_BYTES) {
                Ok(read) => assert!(read.table.entries().eq(database.table.entries())),
                Err(_) => {
                    assert!(database.save().is_err());
                    assert_eq!(fs::read(database.path()).unwrap(), damaged);
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > whole.len());
}

#[test]
fn texts_stay_text() {
    let (_folder, mut database) = scratch();
    note(&mut database, "h8", "@BTXT@00x");
    assert_eq!(show(&database, "h8").unwrap(), "0 @BTXT@00x");
    (database.set_cell_text(&renju("h8"), Point::new(14, 0), b"a\n\x08b")).unwrap();
    assert_eq!(show(&database, "h8").unwrap(), "0 @BTXT@00x");
    let texts = database.cell_texts(&renju("h8"));
    assert!(texts.len() == 4 && texts.iter().all(|(_, text)| text == b"ab"));
    assert!(
        database
            .edit(&renju("h8"), |record| record.comment = vec![b'a'; 65_530])
            .is_err()
    );
    assert_eq!(database.cell_texts(&renju("h8")), texts);
}

#[test]
fn deleting_spares_what_another_line_leads_to() {
    let (_folder, mut database) = scratch();
    for moves in ["a2h8c1d9", "c1h8a2", "a2h8g1"] {
        note(&mut database, moves, "");
    }
    let all = Selection {
        test: |_| true,
        is_recursive: false,
    };
    assert_eq!(database.delete_below(&renju("a2"), all), 2);
    let left = ["a2", "a2h8", "a2h8g1", "a2h8c1d9"].map(|moves| show(&database, moves).is_some());
    assert_eq!(left, [true, false, false, true]);
}

#[test]
fn a_library_holds_results_rates_and_texts() {
    let (_folder, mut database) = scratch();
    judge(&mut database, "h8h9j10", Score::Loss(8), 9);
    judge(&mut database, "h8i9", Score::Eval(300), 9);
    note(&mut database, "h8i9", "két\nsor\nitt");
    (database.set_cell_text(&renju("h8h9"), Point::new(0, 3), b"Weak")).unwrap();
    let (bytes, exported) = database.export(&renju("")).unwrap();
    let (_folder, mut copy) = scratch();
    assert!(copy.import(&bytes[..bytes.len() - 1], Rule::Renju).is_err() && !copy.has_changes());
    copy.import(&bytes, Rule::Renju).unwrap();
    assert_eq!([exported, copy.positions()], [4, 4]);
    assert_eq!(show(&copy, "h8h9j10").unwrap(), "w* 0");
    assert_eq!(show(&copy, "h8i9").unwrap(), "23% 0 két\nsor\nitt");
    assert_eq!(
        copy.cell_texts(&renju("h8h9")),
        database.cell_texts(&renju("h8h9"))
    );
}

#[test]
fn a_saved_file_opens_whole() {
    let database = Database::read(Path::new("tests/fixtures/saved.db"), MAX_BYTES).unwrap();
    assert_eq!(
        ["h8", "h8i9", "h8i9j6"].map(|moves| show(&database, moves).unwrap()),
        ["0", "73% 12 két\nsor", "w7 0"]
    );
    let texts = database.cell_texts(&renju("h8i9j6"));
    assert_eq!(texts, [(Point::new(0, 1), b"A".to_vec())]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn rapfis_database_and_its_library_are_read_whole() {
    let database = Database::read(&Path::new(RAPFI_FILE).with_extension("db"), MAX_BYTES).unwrap();
    let (_folder, mut imported) = scratch();
    let library = fs::read(Path::new(RAPFI_FILE).with_extension("lib")).unwrap();
    imported.import(&library, Rule::Renju).unwrap();
    // Rapfi saved no body for a record with neither label nor text, whatever its value.
    for (moves, value, depth, comment) in [
        ("h8", 0, 0, ""),
        ("h8h9", 280, 12, "Direct opening"),
        ("h8h9h6", 0, 0, ""),
        ("h8h9j10", -150, 14, "Könnyű: két jó válasz"),
        ("h8h9j10i9", 0, 0, ""),
        ("h8i9j6", -29975, 20, ""),
    ] {
        let [record, copy] = [&database, &imported].map(|one| one.get(&renju(moves)).unwrap());
        assert_eq!((record.verdict.value, record.verdict.depth), (value, depth));
        assert_eq!([record.comment, copy.comment], [comment.as_bytes(); 2]);
    }
    assert_eq!(
        [&database, &imported].map(|one| show(one, "h8i9j6").unwrap()),
        ["w26 20", "w* 0"]
    );
    assert_eq!([database.positions(), imported.positions()], [7, 7]);
}
