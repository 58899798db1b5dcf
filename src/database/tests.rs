use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::game::Symmetry;
use crate::game::reference::position;
use crate::rng::Rng;
use crate::strategy::Page;
use crate::{Color, Report, Rule, Score, Size, Variation};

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
    (database.edit(&renju(moves), |record| {
        record.findings.edit(|own| *own = verdict)
    }))
    .unwrap();
}

/// A record as `shown depth comment`.
fn show(database: &Database, moves: &str) -> Option<String> {
    let record = database.get(&renju(moves))?;
    let (verdict, comment) = (record.verdict(), String::from_utf8_lossy(&record.comment));
    Some(
        format!("{verdict} {} {comment}", verdict.depth)
            .trim()
            .into(),
    )
}

fn entries(table: &Table) -> Vec<(Key, Vec<u8>)> {
    table.entries().map(Result::unwrap).collect()
}

/// Files a search whose best move is the last of `moves`.
fn search(database: &mut Database, moves: &str, score: Score, work: [u64; 3]) {
    let (position, analysis) = analysis(database, moves, score, work);
    database.store(&position, &analysis).unwrap();
}

fn analysis(
    database: &Database,
    moves: &str,
    score: Score,
    [depth, nodes, millis]: [u64; 3],
) -> (Position, Analysis) {
    let mut position = renju(moves);
    let best = position.undo().unwrap();
    let known_losses = Page::new(database, &position, &[], None, 0)
        .losses()
        .collect();
    let report = Report {
        depth: depth as u32,
        max_ply: 30,
        nodes,
        elapsed: Duration::from_millis(millis),
        lines: vec![Variation::new(score, vec![best])],
        internal_error: None,
    };
    let analysis = Analysis {
        report,
        threads: 1,
        is_whole: true,
        known_losses,
    };
    (position, analysis)
}

/// A file as another program writes it, unpacked and in the order given.
fn write_plain(path: &Path, records: &[(Key, Vec<u8>)]) {
    let mut bytes = (records.len() as u32).to_le_bytes().to_vec();
    for field in records.iter().flat_map(|(key, body)| [&key.0[..], body]) {
        bytes.extend((field.len() as u16).to_le_bytes());
        bytes.extend(field);
    }
    fs::write(path, bytes).unwrap();
}

/// A library of one line, and of some texts on moves at its end.
fn library(moves: &str, ends: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = renlib::header();
    let line = crate::parse_moves(moves)
        .unwrap()
        .into_iter()
        .map(|point| (point, None));
    let last = ends.iter().enumerate().map(|(index, (name, text))| {
        (name.parse().unwrap(), Some((*text, index + 1 < ends.len())))
    });
    for (point, end) in line.chain(last) {
        let node = renlib::Node {
            cell: Some(point),
            is_move: true,
            is_leaf: end.is_some(),
            has_sibling: end.is_some_and(|end| end.1),
            text: end.map_or("", |end| end.0),
            ..renlib::Node::default()
        };
        node.write(&mut bytes);
    }
    bytes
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
                .and_then(|record| record.verdict().score()),
            None
        );
        let verdict = Verdict::new(Score::Win(plies), 1);
        (database.edit(&after(&position, point), |record| {
            record.findings.edit(|own| *own = verdict)
        }))
        .unwrap();
        database.carry_back(&position).unwrap();
    }
    let positions = [position.clone()]
        .into_iter()
        .chain(ancestors(&position).take(1));
    let scores = positions.map(|position| database.get(&position).unwrap().verdict().score());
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
    let mut table = Table::new(Path::new("."));
    foreign.iter().for_each(|&entry| table.push(entry).unwrap());
    format::write(&table, database.path()).unwrap();
    note(&mut database, "h8", "ours");
    database.save().unwrap();
    let saved = reread(&database);
    assert!(
        foreign
            .iter()
            .all(|&(key, body)| saved.table.get(&Key(key.into())).as_deref() == Some(body))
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
                Ok(read) => assert_eq!(entries(&read.table), entries(&database.table)),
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
    let exported = database.export(&renju("")).unwrap();
    let bytes = exported.bytes;
    let (_folder, mut copy) = scratch();
    assert!(copy.import(&bytes[..bytes.len() - 1], Rule::Renju).is_err() && !copy.has_changes());
    copy.import(&bytes, Rule::Renju).unwrap();
    assert_eq!(
        [exported.positions, exported.rounded, copy.positions()],
        [4, 1, 4]
    );
    assert_eq!(show(&copy, "h8h9j10").unwrap(), "w9 9");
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
        assert_eq!(
            (record.verdict().value, record.verdict().depth),
            (value, depth)
        );
        assert_eq!([record.comment, copy.comment], [comment.as_bytes(); 2]);
    }
    assert_eq!(
        [&database, &imported].map(|one| show(one, "h8i9j6").unwrap()),
        ["w26 20", "w* 0"]
    );
    assert_eq!([database.positions(), imported.positions()], [7, 7]);
}

#[test]
fn a_derived_result_goes_with_its_ground_and_what_lay_beneath_comes_back() {
    let (_folder, mut database) = scratch();
    search(&mut database, "h8a2b5", Score::Eval(0), [9, 900, 9]);
    judge(&mut database, "h8a2c9", Score::Loss(6), 0);
    database.carry_back(&renju("h8a2")).unwrap();
    database.save().unwrap();
    assert_eq!(show(&database, "h8a2").unwrap(), "l8 0");
    let changes: [fn(&mut Database); 3] = [
        // By another order of the moves, and in a mirror.
        |database| database.remove(&renju("m9o2h8")),
        |database| judge(database, "h8a2c9", Score::Eval(0), 0),
        |database| judge(database, "h8a2c9", Score::Win(6), 0),
    ];
    for change in changes {
        let mut database = reread(&database);
        change(&mut database);
        assert_eq!(show(&database, "h8a2").unwrap(), "50% 9");
    }
}

#[test]
fn a_derived_result_goes_when_another_program_has_taken_its_ground() {
    let (_folder, mut database) = scratch();
    judge(&mut database, "h8a2c9", Score::Win(UNKNOWN_PLIES), 0);
    search(&mut database, "h8a2b5", Score::Loss(6), [9, 900, 9]);
    database.save().unwrap();
    assert_eq!(show(&reread(&database), "h8").unwrap(), "l* 0");
    let ground = Key::of(&renju("h8a2c9")).unwrap();
    for body in [None, Some(Verdict::new(Score::Eval(0), 30).to_bytes())] {
        let mut records = entries(&database.table);
        records.retain(|record| record.0 != ground);
        records.extend(body.map(|body| (ground.clone(), body.into())));
        write_plain(database.path(), &records);
        let mut database = reread(&database);
        let shown = ["h8", "h8a2"].map(|moves| show(&database, moves).unwrap());
        assert_eq!(shown, ["0", "0"]);
        assert!(!database.has_changes());
        note(&mut database, "h8", "mine");
        database.save().unwrap();
        assert_eq!(show(&reread(&database), "h8").unwrap(), "0 mine");
    }
}

#[test]
fn a_search_under_way_is_on_file_and_leaves_only_its_last_result() {
    let (_folder, mut database) = scratch();
    note(&mut database, "h8a2c9", "mine");
    for (moves, depth) in [("h8a2c9", 5), ("h8a2b5", 6)] {
        let (position, so_far) = analysis(&database, moves, Score::Eval(0), [depth, 900, 9]);
        database.store_so_far(&position, &so_far).unwrap();
        database.save().unwrap();
    }
    let shown = |database: &Database| {
        ["h8a2", "h8a2c9", "h8a2b5", "h8a2d4"].map(|it| show(database, it).unwrap_or_default())
    };
    assert_eq!(shown(&reread(&database)), ["50% 6", "0 mine", "50% 5", ""]);
    search(&mut database, "h8a2d4", Score::Eval(0), [7, 900, 9]);
    assert_eq!(shown(&database), ["50% 7", "0 mine", "", "50% 6"]);
}

#[test]
fn a_search_that_left_out_a_known_loss_rests_on_it() {
    let (_folder, mut database) = scratch();
    judge(&mut database, "h8a2c9", Score::Win(UNKNOWN_PLIES), 0);
    search(&mut database, "h8a2b5", Score::Loss(6), [9, 900, 9]);
    assert_eq!(show(&database, "h8a2").unwrap(), "w* 9");
    assert_eq!(show(&database, "h8").unwrap(), "l* 0");
    database.remove(&renju("h8a2c9"));
    let shown = ["h8", "h8a2", "h8a2b5"].map(|moves| show(&database, moves).unwrap());
    assert_eq!(shown, ["0", "0", "l6 8"]);
}

#[test]
fn what_version_1_derived_goes_with_its_ground_too() {
    let (_folder, database) = scratch();
    let record = |moves, score| {
        (
            Key::of(&renju(moves)).unwrap(),
            Verdict::new(score, 0).to_bytes().into(),
        )
    };
    let records = [
        record("h8", Score::Win(UNKNOWN_PLIES)),
        record("h8a1", Score::Loss(UNKNOWN_PLIES)),
        // Shorter than its move's, so somebody must have stated it.
        record("g8", Score::Win(3)),
        record("g8a1", Score::Loss(8)),
    ];
    write_plain(database.path(), &records);
    let mut database = reread(&database);
    ["h8a1", "g8a1"]
        .iter()
        .for_each(|moves| database.remove(&renju(moves)));
    assert_eq!(
        ["h8", "g8"].map(|moves| show(&database, moves).unwrap()),
        ["0", "l4 0"]
    );
}

#[test]
fn a_note_is_void_once_another_program_has_changed_the_verdict() {
    let (_folder, mut database) = scratch();
    search(&mut database, "h8", Score::Eval(0), [9, 900, 9]);
    let key = Key::of(&renju("h8")).unwrap();
    let mut body = database.body(&key).unwrap();
    assert!(!Record::parse(&key, &body).findings.needs_no_note());
    body[1] += 1;
    assert!(Record::parse(&key, &body).findings.needs_no_note());
}

#[test]
fn a_value_stands_in_only_for_a_search_of_no_more_work() {
    let plays = |database: &Database, depth, nodes, millis: Option<u64>| {
        let time = millis.map(Duration::from_millis);
        let allowance = Some(Allowance { depth, nodes, time });
        (Page::new(database, &renju("h8"), &[], allowance, 0).best_move()).is_some()
    };
    let (_folder, mut database) = scratch();
    search(&mut database, "h8h9", Score::Eval(0), [10, 50_000, 100]);
    database.save().unwrap();
    let saved = reread(&database);
    assert_eq!(
        [10, 11].map(|it| plays(&saved, Some(it), None, None)),
        [true, false]
    );
    assert_eq!(
        [50_000, 50_001].map(|it| plays(&saved, None, Some(it), None)),
        [true, false]
    );
    assert_eq!(
        [100, 120].map(|it| plays(&saved, None, None, Some(it))),
        [true, false]
    );
    assert!(plays(&saved, Some(10), None, Some(30_000)));

    // A process that was held up has done no work.
    let (_folder, mut held_up) = scratch();
    search(&mut held_up, "h8h9", Score::Eval(0), [1, 3, 60_000]);
    assert!(!plays(&held_up, None, None, Some(1_000)));

    // Another program's value has only its depth to go by.
    for (depth, expected) in [(0, false), (12, false), (40, true)] {
        let body = Verdict::new(Score::Eval(0), depth).to_bytes();
        write_plain(
            database.path(),
            &[(Key::of(&renju("h8h9")).unwrap(), body.into())],
        );
        assert_eq!(
            plays(&reread(&database), None, None, Some(30_000)),
            expected
        );
    }

    // The best of the moves that were left is no book move once the others are back.
    let (_folder, mut partial) = scratch();
    judge(&mut partial, "h8i9", Score::Win(9), 0);
    search(&mut partial, "h8h9", Score::Eval(0), [10, 50_000, 100]);
    assert!(plays(&partial, Some(10), None, None));
    partial.remove(&renju("h8i9"));
    assert!(!plays(&partial, Some(10), None, None));
}

#[test]
fn nothing_is_filed_past_a_games_end() {
    let (five, foul) = ("h8a1i8a2j8a3k8a4l8", "e8d8f8a1g8a3h5h4h6a5h7a7h8");
    for (ended, moves) in [(five, 9), (foul, 13)] {
        let (_folder, mut database) = scratch();
        for more in ["o1", "o1o3", "o1o3o5"] {
            search(
                &mut database,
                &format!("{ended}{more}"),
                Score::Win(1),
                [1, 1, 0],
            );
        }
        assert!(!database.has_changes());
        let found = database
            .import(&library(ended, &[("o1", "W")]), Rule::Renju)
            .unwrap();
        assert_eq!(
            [found.moves, found.past_end, database.positions()],
            [moves, 1, moves]
        );
    }
}

#[test]
fn a_move_on_a_stone_spoils_only_its_own_line() {
    let (_folder, mut database) = scratch();
    let library = library("h8h9", &[("h8", "W"), ("j10", "L")]);
    let found = database.import(&library, Rule::Renju).unwrap();
    assert_eq!([found.moves, found.occupied], [3, 1]);
    assert_eq!(show(&database, "h8h9j10").unwrap(), "l* 0");
}

#[test]
fn a_library_gives_back_labels_and_results_and_invents_none() {
    let (_folder, mut database) = scratch();
    for (moves, label) in [("h8a1", b'!'), ("h8a2", b'x'), ("h8a3", b'd')] {
        (database.edit(&renju(moves), |record| {
            record.findings.edit(|own| own.label = label)
        }))
        .unwrap();
    }
    judge(&mut database, "h8a4", Score::Eval(-25), 0);
    judge(&mut database, "h8a5", Score::Loss(6), 0);
    for (cell, text) in [("a4", "L"), ("a5", "good"), ("a6", "W")] {
        note(&mut database, &format!("h8{cell}"), "why");
        (database.set_cell_text(&renju("h8"), cell.parse().unwrap(), text.as_bytes())).unwrap();
    }
    let (_folder, mut copy) = scratch();
    copy.import(&database.export(&renju("")).unwrap().bytes, Rule::Renju)
        .unwrap();
    let shown = [1, 2, 3, 4, 5, 6].map(|row| show(&copy, &format!("h8a{row}")).unwrap());
    assert_eq!(
        shown,
        ["! 0", "x 0", "d 0", "52% 0 why", "w7 0 why", "0 why"]
    );
    assert_eq!(
        copy.cell_texts(&renju("h8")),
        database.cell_texts(&renju("h8"))
    );
}

#[test]
fn a_solved_librarys_numbered_letters_keep_their_results_through_an_export() {
    let (_folder, mut database) = scratch();
    let library = library("h8h9", &[("j10", "a"), ("j11", "a12"), ("j12", "c3")]);
    database.import(&library, Rule::Renju).unwrap();
    let (_folder, mut copy) = scratch();
    (copy.import(&database.export(&renju("")).unwrap().bytes, Rule::Renju)).unwrap();
    let shown = [10, 11, 12].map(|row| show(&copy, &format!("h8h9j{row}")).unwrap());
    assert_eq!(shown, ["w* 0", "w* 0", "l* 0"]);
}

#[test]
fn an_export_goes_on_from_the_legal_order_of_moves_and_not_from_the_foul() {
    let start = "f8a1g8a3h6a5";
    // After h7, h8 is a double three. The other way round, both are legal.
    for [legal, foul] in [["h8a7h7", "h7a7"], ["h8o7h7", "h7o7"]] {
        let (_folder, mut database) = scratch();
        assert!(renju(&format!("{start}{foul}")).is_foul("h8".parse().unwrap()));
        note(&mut database, &format!("{start}{foul}"), "careful");
        judge(&mut database, &format!("{start}{legal}"), Score::Loss(6), 0);
        note(&mut database, &format!("{start}{legal}c3"), "kept");
        let (_folder, mut copy) = scratch();
        let found = copy.import(&database.export(&renju("")).unwrap().bytes, Rule::Renju);
        assert_eq!(found.unwrap().past_end, 0);
        assert_eq!(show(&copy, &format!("{start}{legal}")).unwrap(), "w7 0");
        assert_eq!(show(&copy, &format!("{start}{legal}c3")).unwrap(), "0 kept");
    }
}

#[test]
fn a_library_that_ends_between_two_moves_is_imported_as_far_as_it_goes() {
    let (_folder, mut database) = scratch();
    let library = library("h8h9", &[("j10", "W"), ("j11", "L"), ("j12", "")]);
    let found = (database.import(&library[..library.len() - 2], Rule::Renju)).unwrap();
    assert_eq!((found.moves, found.ends_early), (4, true));
    assert_eq!(show(&database, "h8h9j11").unwrap(), "l* 0");
}

#[test]
fn a_text_that_was_changed_in_renlib_outranks_our_note() {
    let (_folder, mut database) = scratch();
    judge(&mut database, "h8", Score::Loss(6), 0);
    let mut bytes = database.export(&renju("")).unwrap().bytes;
    let text = bytes.windows(2).rposition(|pair| pair == b"W7").unwrap();
    bytes[text] = b'L';
    let (_folder, mut copy) = scratch();
    copy.import(&bytes, Rule::Renju).unwrap();
    assert_eq!(show(&copy, "h8").unwrap(), "l* 0");
}

#[test]
fn a_and_c_are_results_unless_they_letter_variations() {
    let shown = |texts: [&str; 3]| {
        let (_folder, mut database) = scratch();
        let ends: Vec<_> = ["k8", "l8", "g9"].into_iter().zip(texts).collect();
        database
            .import(&library("h8a1i8a3j8a5", &ends), Rule::Renju)
            .unwrap();
        let shown =
            |(cell, _): &(&str, &str)| show(&database, &format!("h8a1i8a3j8a5{cell}")).unwrap();
        let texts = database.cell_texts(&renju("h8a1i8a3j8a5"));
        format!(
            "{} / {}",
            ends.iter().map(shown).collect::<Vec<_>>().join(" "),
            texts.len()
        )
    };
    assert_eq!(shown(["a", "c", "c1"]), "w* 0 l* 0 l* 0 / 1");
    assert_eq!(shown(["a", "b", "c"]), "0 0 0 / 3");
    assert_eq!(shown(["v200", "m200", "m8"]), "73% 0 26% 0 0 / 1");
}

#[test]
fn a_cells_text_lies_where_rapfi_looks_and_goes_with_its_move() {
    let (_folder, database) = scratch();
    let key = Key::of(&renju("h8")).unwrap();
    // Version 1 took the least x, where Rapfi takes the least y.
    write_plain(
        database.path(),
        &[(key.clone(), b"\xff\0\0\0\0@BTXT@57old".into())],
    );
    let mut database = reread(&database);
    for (cell, text) in [("h9", "A"), ("j9", "B"), ("i9", "C")] {
        (database.set_cell_text(&renju("h8"), cell.parse().unwrap(), text.as_bytes())).unwrap();
    }
    assert_eq!(
        database.body(&key).unwrap()[5..],
        *b"@BTXT@65B\n66C\n75old\n76A"
    );
    note(&mut database, "h8g7", "");
    database.remove(&renju("h8g8"));
    let all = Selection {
        test: |_| true,
        is_recursive: false,
    };
    assert_eq!(database.delete_below(&renju("h8"), all), 1);
    assert_eq!(database.body(&key).unwrap()[5..], *b"@BTXT@65B\n75old");
}

#[test]
fn a_large_file_in_any_order_reads_as_a_sorted_map_does_and_stays_out_of_memory() {
    let ((_folder, database), mut rng) = (scratch(), Rng::new(1));
    let mut any_record = || {
        let stones: Vec<_> = (0..2 * rng.below(6)).map(|_| rng.below(15) as u8).collect();
        (
            Key([&[2, 15, 15], &stones[..]].concat().into()),
            vec![b'a'; rng.below(400)],
        )
    };
    let mut plain: BTreeMap<_, _> = (0..60_000).map(|_| any_record()).collect();
    let strangers: Vec<_> = (0..1_000).map(|_| any_record()).collect();
    let mut records: Vec<_> = plain.clone().into_iter().collect();
    rng.shuffle(&mut records);
    write_plain(database.path(), &records);
    let mut database = reread(&database);
    assert!(3 * database.bytes_held() < database.table.unpacked_bytes() as usize);
    for (index, (key, body)) in strangers.into_iter().chain(records).step_by(7).enumerate() {
        assert_eq!(database.body(&key).as_ref(), plain.get(&key));
        let body = (index % 2 == 0).then(|| [&body[..], b"!"].concat());
        database.write(key.clone(), body.clone());
        _ = match body {
            Some(body) => plain.insert(key, body),
            None => plain.remove(&key),
        };
    }
    database.save().unwrap();
    assert!(entries(&reread(&database).table).into_iter().eq(plain));
}

#[test]
fn a_saved_file_of_version_2_opens_whole() {
    let mut database = Database::read(Path::new("tests/fixtures/saved-v2.db"), MAX_BYTES).unwrap();
    let shown =
        |database: &Database| ["h8i9", "h8i9j6"].map(|moves| show(database, moves).unwrap());
    assert_eq!(shown(&database), ["l8 0 két\nsor", "w7 0"]);
    database.remove(&renju("h8i9j6"));
    assert_eq!(show(&database, "h8i9").unwrap(), "26% 12 két\nsor");
    let stands_in = |nodes| {
        let allowance = Allowance {
            nodes: Some(nodes),
            ..Allowance::default()
        };
        database
            .get(&renju("h8i9"))
            .unwrap()
            .findings
            .stands_in_for(allowance, 0)
    };
    assert_eq!([50_000, 50_001].map(stands_in), [true, false]);
}

#[test]
fn a_saved_library_with_notes_opens_whole() {
    let (_folder, mut database) = scratch();
    database
        .import(
            &fs::read("tests/fixtures/saved-v2.lib").unwrap(),
            Rule::Renju,
        )
        .unwrap();
    assert_eq!(show(&database, "h8i9").unwrap(), "l8 0 két\nsor");
    database.remove(&renju("h8i9j6"));
    assert_eq!(show(&database, "h8i9").unwrap(), "26% 12 két\nsor");
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_solved_library_gives_its_results() {
    let (_folder, mut database) = scratch();
    let library = fs::read("../shared/data/records/solved-marks.lib").unwrap();
    database.import(&library, Rule::Renju).unwrap();
    assert_eq!(show(&database, "h8a1i8a3j8a5k8").unwrap(), "w* 0");
}

#[test]
fn the_refusal_of_a_position_names_the_rules_that_are_stored() {
    for &rule in Rule::ALL {
        assert_eq!(NO_KEY.contains(&rule.to_string()), RULES.contains(&rule));
    }
}

#[test]
fn a_depth_past_the_stored_range_stays_at_its_end() {
    for (depth, stored) in [(-8_193, -8_192), (8_191, 8_191), (8_192, 8_191)] {
        let verdict = Verdict {
            depth,
            ..Verdict::UNDECIDED
        };
        assert_eq!(Verdict::parse(&verdict.to_bytes()).depth, stored);
    }
}
