//! Reading and generating openings.

use std::{collections::HashSet, fs, path::Path};

use crate::support::{Folder, MATCH, assert_has};

#[test]
fn an_opening_reads_alike_in_every_format() {
    let folder = Folder::new();
    for (name, text) in [
        ("offset.txt", "0,0, 1,1, 2,-1"),
        ("pos.txt", "\u{feff}# a comment\r\n\r\nH8I9J7\r\n"),
        (
            "games/one.psq",
            "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,0\r\n10,7,0\r\n-1\r\n",
        ),
    ] {
        folder.write(name, text);
    }
    for source in ["offset.txt", "pos.txt", "games/one.psq", "games"] {
        // The folder would refuse other openings.
        folder.ok(&format!("{MATCH} --games 2 --openings {source}"));
    }
    assert!(folder.column("results", "moves")[0].starts_with("h8i9j7"));
    assert_eq!(folder.column("results", "opening_stones"), ["3", "3"]);
    let longer = folder.ok(&format!("{MATCH} --games 4 --extend --openings pos.txt"));
    assert_has(&longer, "openings repeat after 2 games");
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_openings_are_playable() {
    let public = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/openings");
    let files = fs::read_dir(public).expect("the public data is in ../shared/data");
    let files: Vec<_> = files.map(Result::unwrap).collect();
    assert!(files.len() >= 20, "only {} files", files.len());
    let folder = Folder::new();
    for file in files {
        let name = file.file_name().into_string().unwrap();
        let size = if name.ends_with("15.txt") { 15 } else { 20 };
        let rule = if name.contains("renju") { 4 } else { 0 };
        folder.write(&name, fs::read(file.path()).unwrap());
        let output = folder.ok(&format!(
            "{MATCH} --games 2 --draw-after 1 --size {size} --rule {rule} --openings {name} --out out-{name}"
        ));
        assert_has(&output, "in 2 games");
    }
}

#[test]
fn generated_openings_are_level_distinct_and_repeatable() {
    let folder = Folder::new();
    let generate = || {
        let line = "openings --engine ./mock arg=score=varied --count 8 --max-score 60 --seed 5";
        let output = folder.command(line).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    };
    let text = generate();
    assert_eq!(text, generate());
    let stones = |line: &str| line.matches(char::is_alphabetic).count();
    let lengths: HashSet<_> = text.lines().skip(1).map(stones).collect();
    assert_eq!(lengths, (4..=7).collect());

    folder.write("new.txt", text);
    let output = folder.ok("run --games 16 --openings new.txt \
                            --engine ./mock arg=score=varied --engine ./mock arg=score=varied");
    assert_has(&output, "from 8 openings");
    for game in folder.games("results") {
        let first = &game["scores"][game["opening_stones"].as_u64().unwrap() as usize];
        assert!(first.as_i64().unwrap().abs() <= 60, "{game}");
    }
}

#[test]
fn generating_needs_an_engine_that_finds_something_level() {
    let folder = Folder::new();
    folder.refuses("openings --engine ./mock", "mock reports no scores");
    folder.refuses("openings --engine ./mock --match-ms 5000", "no game clock");
    assert!(!folder.ok("openings --help").contains("--increment-ms"));
    folder.refuses(
        "openings --engine ./mock arg=score=999",
        "raise --max-score",
    );
}
