//! The ways in and out of the training data: more labels, `relabel`, and arrays.

use std::fs;
use std::path::Path;

use amoba::internal::{Board, Evaluator};
use amoba::{Model, Position, Rule, Size};
use npyz::{NpyFile, WriteOptions, WriterBuilder};
use tempfile::tempdir;

use super::{FIXTURES, NETS, assert_refused, run};

fn load<T: npyz::Deserialize>(path: &Path) -> (Vec<u64>, Vec<T>) {
    let array = NpyFile::new(fs::File::open(path).unwrap()).unwrap();
    (array.shape().to_vec(), array.into_vec().unwrap())
}

fn save<T: npyz::AutoSerialize>(path: &Path, shape: &[u64], numbers: impl IntoIterator<Item = T>) {
    let mut bytes = Vec::new();
    let options = WriteOptions::new().default_dtype().shape(shape);
    let mut array = options.writer(&mut bytes).begin_nd().unwrap();
    array.extend(numbers).unwrap();
    array.finish().unwrap();
    fs::write(path, bytes).unwrap();
}

/// The boards, values and policies of one variant's games.
fn export(folder: &Path, data: &str) -> (Vec<i8>, Vec<f32>, Vec<f32>) {
    run(folder, &format!("export --data {data} --out {data}-arrays")).unwrap();
    let arrays = folder.join(format!("{data}-arrays/renju-9x9"));
    (
        load(&arrays.join("boards.npy")).1,
        load(&arrays.join("values.npy")).1,
        load(&arrays.join("policies.npy")).1,
    )
}

#[test]
fn more_labels_give_more_positions_and_soft_policies() {
    let folder = tempdir().unwrap();
    let play = "play --games 6 --nodes 300 --variants renju:9";
    for flags in [
        "--out plain",
        "--tree 2 --out tree",
        "--lines 3 --out lines",
    ] {
        run(folder.path(), &format!("{play} {flags}")).unwrap();
    }
    assert_refused(
        folder.path(),
        &format!("{play} --tree 3 --out tree"),
        "other settings",
    );
    let [plain, tree, lines] = ["plain", "tree", "lines"].map(|data| export(folder.path(), data));

    // Sampling the tree leaves the games as they were, though other ones may be held out and come last.
    assert!(tree.1.len() > 2 * plain.1.len());
    let boards: Vec<&[i8]> = tree.0.chunks(81).collect();
    assert!(plain.0.chunks(81).all(|board| boards.contains(&board)));

    let most_moves = |policies: &[f32]| {
        let count = |policy: &[f32]| {
            let total: f32 = policy.iter().sum();
            assert!(total == 0.0 || (total - 1.0).abs() < 1e-5);
            policy.iter().filter(|&&chance| chance > 0.0).count()
        };
        policies.chunks(81).map(count).max()
    };
    assert_eq!(
        (most_moves(&plain.2), most_moves(&lines.2)),
        (Some(1), Some(3))
    );
}

#[test]
fn relabelling_keeps_the_positions_and_the_source_and_changes_the_scores() {
    let folder = tempdir().unwrap();
    run(
        folder.path(),
        "play --games 1 --nodes 200 --tree 2 --variants renju:9 --out old",
    )
    .unwrap();
    fs::copy(format!("{NETS}/linear.net"), folder.path().join("l.net")).unwrap();
    let source = || fs::read(folder.path().join("old/seed-1.games")).unwrap();
    let (before, relabel) = (source(), "relabel --data old --net l.net --out new --nodes");
    for _ in 0..2 {
        let results = run(folder.path(), &format!("{relabel} 50"))
            .unwrap()
            .results;
        assert!(results.ends_with("holds 1 games\n"), "{results}");
    }
    assert_refused(folder.path(), &format!("{relabel} 60"), "other settings");
    assert_eq!(source(), before);
    let [old, new] = ["old", "new"].map(|data| export(folder.path(), data));
    assert_eq!(new.0, old.0);
    let changed = new.1.iter().zip(&old.1).filter(|(new, old)| new != old);
    assert!(2 * changed.count() > old.1.len());
}

/// NumPy wrote the fixture: its values have 64 bits and its policies 16, flattened.
#[test]
fn version_1_arrays_open_whole() {
    let folder = tempdir().unwrap();
    let arrays = format!("{FIXTURES}/arrays-v1");
    let printed = super::command(folder.path(), "export --out . --data")
        .arg(arrays)
        .output();
    assert!(printed.unwrap().status.success());
    let file = |name| folder.path().join("renju-7x6").join(name);
    let (shape, boards) = load::<i8>(&file("boards.npy"));
    assert_eq!(shape, [2, 6, 7]);
    let stones: Vec<_> = (0..).zip(boards).filter(|&(_, stone)| stone != 0).collect();
    assert_eq!(stones, [(17, -1), (59, 1), (60, 1), (66, -1), (67, -1)]);
    assert_eq!(load::<i16>(&file("last_moves.npy")).1, [17, -1, 24, 18]);
    assert_eq!(load::<f32>(&file("values.npy")).1, [0.25, 0.625]);
    let chances = (0..).zip(load::<f32>(&file("policies.npy")).1);
    let chances: Vec<_> = chances.filter(|&(_, chance)| chance > 0.0).collect();
    assert_eq!(chances, [(16, 0.5), (24, 0.5), (58, 0.25), (61, 0.75)]);
}

#[test]
fn a_net_learns_a_teachers_arrays_and_a_wrong_array_is_named() {
    let folder = tempdir().unwrap();
    run(
        folder.path(),
        "play --games 60 --nodes 20 --variants renju:9 --out games",
    )
    .unwrap();
    let (_, values, _) = export(folder.path(), "games");
    assert_refused(
        folder.path(),
        "export --data games --out games-arrays",
        "is not empty",
    );
    let (path, rows) = (
        folder.path().join("games-arrays/renju-9x9/values.npy"),
        values.len(),
    );
    let train = "train --linear --epochs 60 --rate 0.05 --data games-arrays --out net";

    // This teacher thinks that the side to move always wins.
    save(&path, &[rows as u64, 1], vec![0.95f64; rows]);
    run(folder.path(), train).unwrap();
    let model = Model::load(folder.path().join("net/amoba.net")).unwrap();
    let position = Position::parse(Rule::Renju, Size::square(9).unwrap(), "e5f6d4c3");
    let (mut evaluator, board) = (Evaluator::new(&model), Board::new(&position.unwrap()));
    evaluator.start(&board);
    assert!(evaluator.value(&board).points > 400);

    for (length, value, cause) in [
        (rows, 0.5, "another run"),
        (rows, -1.0, "values.npy has -1, not a result from 0 to 1"),
        (rows, f32::NAN, "cannot read row 0 of"),
        (rows - 1, 0.5, "boards.npy calls for"),
    ] {
        save(&path, &[length as u64], vec![value; length]);
        assert_refused(folder.path(), train, cause);
    }
}

#[test]
fn an_import_takes_any_game_file_and_names_what_it_leaves_out() {
    let folder = tempdir().unwrap();
    let import = |name: &str, text: &str, flags: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        run(
            folder.path(),
            &format!("import {name} --nodes 50 --out {flags}"),
        )
    };
    let collection = "(;GM[4]SZ[9]RU[4]PB[Wise];B[ee];W[ef];B[fe];W[aa])\
        (;GM[4]SZ[9]RU[4];B[ee];W[ee])(;GM[4]SZ[9]RU[4];B[dd];W[de];B[ed])";
    let printed = import("games.sgf", collection, "all").unwrap();
    assert!(printed.results.ends_with("holds 2 games\n"), "{printed:?}");
    assert!(
        printed.progress.contains("leaving out game 2"),
        "{printed:?}"
    );

    // White's move in the corner is no teacher's.
    import("games.sgf", collection, "wise --teachers wise").unwrap();
    let (_, values, policies) = export(folder.path(), "wise");
    assert_eq!(values.len(), 4);
    assert_eq!(
        (policies[2 * 81 + 4 * 9 + 5], policies[3 * 81 + 8 * 9]),
        (1.0, 0.0)
    );

    // Nobody chose the stones of an imposed opening.
    let opened = "(;GM[4]SZ[9]RU[4]IMPOSED[3];B[ee];W[ef];B[fe];W[ff];B[dd])";
    import("opened.sgf", opened, "opened").unwrap();
    assert_eq!(export(folder.path(), "opened").1.len(), 2);

    let error = import("list.txt", "1. e5 e6 2. f5 f6", "list").unwrap_err();
    assert!(error.contains("needs --variant"), "{error}");
    import("list.txt", "1. e5 e6 2. f5 f6", "list --variant renju:9").unwrap();
    assert_eq!(export(folder.path(), "list").1.len(), 4);
}
