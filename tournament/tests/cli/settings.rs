//! Settings as flags and as TOML, wrong ones, and changed ones.

use std::fs;

use crate::support::{Folder, MATCH, assert_has};

#[test]
fn a_wrong_setting_is_named_before_anything_is_written() {
    let folder = Folder::new();
    folder.write("bad.txt", "h8i9\nh8h8\n");
    folder.write("won.txt", "a1a2b1b2c1c2d1d2e1\n");
    for (flags, cause) in [
        (
            "--engine ./absent",
            "engine ./absent: there is no such file",
        ),
        ("--engine ./mock~--fast", "arguments go after the path"),
        ("--engine ./bad.txt", "cannot start"),
        ("--engine ./mock name=a", "two engines are named \"a\""),
        ("--engine ./mock name=\u{1b}[2J", "one line of text"),
        ("--engine ./mock trun-ms=5", "'trun-ms'"),
        ("--engine ./mock folder=absent", "there is no folder"),
        ("--engine ./mock arg=fault=die", "my last words"),
        (
            "--engine ./mock arg=fault=error",
            "ERROR not under this rule",
        ),
        (
            "--engine ./mock arg=refuse=rule~4 --rule 4",
            "ERROR unsupported rule 4",
        ),
        ("--swap2", "UNKNOWN SWAP2BOARD"),
        ("--games 3", "must be even"),
        ("--rule chess", "the rules are freestyle (0)"),
        ("--size 27", "5..=26"),
        ("--shard 0/2", "K from 1 to N"),
        ("--sprt 5,0", "the lower first"),
        ("--resign 500", "such as 800,3"),
        ("--resign -500,3", "both above 0"),
        ("--draw 10,0", "such as 20,5,60"),
        ("--sprt 0,300 --nelo", "within 100 of zero"),
        ("--sprt-exit-code", "give --sprt too"),
        (
            "--sprt 0,5 --shard 1/2 --sprt-exit-code",
            "a shard reaches no verdict",
        ),
        ("--alpha 0.1", "give --sprt too"),
        ("--beta 0.1", "give --sprt too"),
        ("--increment-ms 5", "give match-ms too"),
        ("--openings absent.txt", "cannot read absent.txt"),
        ("--openings bad.txt", "bad.txt: line 2"),
        ("--openings won.txt", "e1 ends the game"),
    ] {
        folder.refuses(&format!("{MATCH} {flags}"), cause);
        assert!(!folder.path("results").exists(), "{flags}");
    }
    for (answer, tolerance_ms, cause) in [
        ("", 0, "gave no move in 1000 ms"),
        ("MESSAGE~what?", 0, "gave no move in 1000 ms"),
        ("7,7", 60_000, "in place of three stones"),
        ("what?", 60_000, "in place of three stones"),
        ("exit", 60_000, "my last words"),
    ] {
        let engine = format!("--engine ./mock arg=swap0={answer}");
        let line =
            format!("run --swap2 --turn-ms 0 --tolerance-ms {tolerance_ms} {engine} {engine}");
        folder.refuses(&line, cause);
        assert!(!folder.path("results").exists(), "{answer}");
    }
    folder.refuses("run --engine ./mock", "give from 2");
    folder.refuses(
        "run --engine ./mock arg=fault=mute --engine ./mock --startup-ms 50",
        "did not answer START",
    );
}

#[test]
fn other_settings_on_the_same_folder_are_refused_by_name() {
    let folder = Folder::new();
    let run = format!("{MATCH} --games 2");
    folder.ok(&run);
    let journal = folder.read("results/games.jsonl");
    folder.write("other.txt", "h8");
    for (flags, difference) in [
        ("--turn-ms 200", "engine 2 turn-ms: was 1000, now 200"),
        ("--rule 1", "rule: was \"freestyle\", now \"standard\""),
        ("--seed 7", "seed: was 0, now 7"),
        ("--shard 1/2", "shard: was not set, now \"1/2\""),
        ("--openings other.txt", "openings count: was 150, now 1"),
        ("--engine ./mock", "engines: was 2, now 3"),
        ("--games 4", "Add --extend"),
    ] {
        folder.refuses(&format!("{run} {flags}"), difference);
    }
    assert_has(
        &folder.ok(&format!("{run} --concurrency 2")),
        "resuming after 2",
    );
    assert_eq!(folder.read("results/games.jsonl"), journal);
    folder.ok(&format!("{run} --games 4 --extend"));
    assert_eq!(folder.column("results", "game"), ["1", "2", "3", "4"]);

    fs::remove_file(folder.mock()).unwrap();
    fs::write(folder.mock(), "a new build").unwrap();
    folder.refuses(
        &format!("{run} --games 4"),
        "engine 1 program-checksum: was",
    );
}

const TOML: &str = r#"# Paths start from this file's folder.
out = "from-file"
games = 2
rule = 1
Turn-MS = 5000
sprt = [0, 7.5]
exclude-forfeits = true
end-proved = true
resign = [800, 3]
managers-draw = false

[[engine]]
path = "../mock"
name = "é"
arg = ["seed=1"]
nodes = 99
info = { hash_size = 1024 }

[[engine]]
path = "../mock"
"#;

#[test]
fn a_toml_file_means_the_same_as_flags_however_it_was_saved() {
    let folder = Folder::new();
    folder.ok(
        "run --games 2 --rule standard --turn-ms 5000 --sprt 0,7.5 --exclude-forfeits \
               --end-proved --resign 800,3 \
               --engine ./mock name=é arg=seed=1 nodes=99 info.hash_size=1024 --engine ./mock",
    );
    let windows = format!("\u{feff}{}", TOML.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [Vec::from(TOML), windows.into(), utf16] {
        folder.write("sub/match.toml", bytes);
        folder.ok("run sub/match.toml");
        assert_eq!(
            folder.read("sub/from-file/settings.json"),
            folder.read("results/settings.json")
        );
    }
    assert_has(
        &folder.ok("run sub/match.toml --games 4 --alpha 0.1 --out longer"),
        "in 4 games",
    );
    folder.write("sub/match.toml", b"out = 'gy\xf5ztes'");
    folder.refuses("run sub/match.toml", "neither UTF-8");
}

#[test]
fn a_mistake_in_a_toml_file_is_named() {
    let folder = Folder::new();
    for (right, wrong, cause) in [
        ("games = 2", "games = ", "line 3"),
        ("games = 2", "gmaes = 2", "'gmaes'"),
        ("games = 2", "games = \"many\"", "'many' for 'games"),
        ("games = 2", "version = 2\nbook = [1]", "format version 2"),
        ("games = 2", "version = \"1\"", "must be a whole number"),
        ("Turn-MS", "turn_ms", "'turn_ms'"),
        ("arg =", "args =", "'args'"),
        ("[\"seed=1\"]", "\"seed=1\"", "arg must be a list"),
        ("[0, 7.5]", "\"0,7.5\"", "sprt must be a list"),
        ("{ hash_size = 1024 }", "\"a=1\"", "info must be a table"),
        ("nodes = 99", "nodes = -1", "'-1' for 'nodes"),
        (
            "path = \"../mock\"\nname",
            "name",
            "engine 1: it has no path",
        ),
    ] {
        folder.write("sub/match.toml", TOML.replace(right, wrong));
        folder.refuses("run sub/match.toml", cause);
    }
}

#[test]
fn a_path_in_a_toml_file_never_starts_from_the_current_folder() {
    let folder = Folder::new();
    for path in ["./mock", "mock"] {
        folder.write("sub/match.toml", TOML.replace("../mock", path));
        folder.refuses("run sub/match.toml", "engine sub");
    }
    let beside = folder.path("sub").join(folder.mock().file_name().unwrap());
    fs::rename(folder.mock(), beside).unwrap();
    folder.ok("run sub/match.toml");
}
