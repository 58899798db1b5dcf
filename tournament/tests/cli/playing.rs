//! Formats, the dialogue with engines, shards and the SPRT.

use crate::support::{Folder, MATCH, assert_has};

const THREE: &str = "run --size 9 --openings fixed.txt --engine ./mock name=a arg=from=0 \
                     --engine ./mock name=b arg=seed=2 --engine ./mock name=c arg=seed=3";

#[test]
fn each_opening_is_played_with_both_colours_under_every_rule() {
    let folder = Folder::new();
    for rule in ["freestyle", "1", "Renju", "8", "caro-exact"] {
        folder.ok(&format!("{MATCH} --games 4 --rule {rule} --out {rule}"));
        assert_eq!(folder.column(rule, "black"), ["a", "b", "a", "b"]);
        let opening = |game: &serde_json::Value| {
            let moves = amoba_records::pos::parse(game["moves"].as_str().unwrap()).unwrap();
            moves[..game["opening_stones"].as_u64().unwrap() as usize].to_vec()
        };
        let openings: Vec<_> = folder.games(rule).iter().map(opening).collect();
        assert!(openings[0] == openings[1] && openings[2] == openings[3]);
        assert_ne!(openings[0], openings[2]);
    }
}

#[test]
fn the_seed_decides_the_games_and_concurrency_does_not() {
    let folder = Folder::new();
    let moves = |out: &str, flags: &str| {
        folder.ok(&format!("{THREE} --games 4 --out {out} {flags}"));
        folder.column(out, "moves")
    };
    let plain = moves("plain", "");
    assert_eq!(plain, moves("parallel", "--concurrency 3"));
    assert_ne!(plain, moves("seeded", "--seed 1"));
}

#[test]
fn a_round_robin_has_every_pairing_and_a_gauntlet_the_first_engines() {
    let folder = Folder::new();
    let output = folder.ok(&format!("{THREE} --games 2 --out all"));
    assert_eq!(folder.column("all", "black").concat(), "abacbc");
    assert_eq!(folder.column("all", "white").concat(), "bacacb");
    assert_has(&output, "\n6/6 games, 0s left: a 4/4, ");
    assert_has(&output, "100.0%  +4 =0 -0  +2 =0 -0  +2 =0 -0");
    folder.ok(&format!("{THREE} --games 2 --gauntlet --out one"));
    assert_eq!(folder.column("one", "black").concat(), "abac");
}

#[test]
fn games_end_by_a_full_board_a_move_limit_or_a_foul() {
    let folder = Folder::new();
    for (opening, flags, reason, result) in [
        (
            "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5",
            "--size 5",
            "full-board",
            "draw",
        ),
        ("h8", "--draw-after 4", "move-limit", "draw"),
        ("f8a1g8c1h6e1h7g1", "--rule renju", "foul", "white"),
    ] {
        folder.write("opening.txt", opening);
        folder.ok(&format!(
            "run --engine ./mock arg=from=112 --engine ./mock arg=from=112 \
             --games 2 --openings opening.txt --out {reason} {flags}"
        ));
        assert_eq!(folder.column(reason, "reason"), [reason; 2]);
        assert_eq!(folder.column(reason, "result"), [result; 2]);
    }
}

#[test]
fn each_engine_hears_its_own_limits_in_its_own_folder() {
    let folder = Folder::new();
    folder.write("opening.txt", "h8i9");
    folder.write("my home/data", "");
    folder.ok_to_the_end(
        "run --games 2 --openings opening.txt --rule renju --turn-ms 5000 --draw-after 5 \
               --engine ./mock arg=log=log arg=from=0 \
               --engine ./mock arg=log=log arg=from=0 folder=my~home match-ms=9000 increment-ms=50 \
                        nodes=77 depth=3 threads=2 memory-mb=64 info.folder=C:\\My~AI",
        "my home/log",
    );
    assert_has(
        &folder.read("log"),
        "START 15\nINFO rule 4\nINFO timeout_turn 5000\nINFO timeout_match 0\n\
         INFO max_memory 367001600\nINFO game_type 1\nINFO thread_num 1\n\
         INFO time_left 2147483647\nBOARD\n7,7,1 8,8,2\nINFO time_left 2147483647\nTURN 1,0\n",
    );
    let other = folder.read("my home/log");
    assert_has(
        &other,
        "INFO timeout_match 9000\nINFO time_increment 50\nINFO max_memory 67108864\n\
         INFO game_type 1\nINFO thread_num 2\nINFO max_node 77\nINFO max_depth 3\n\
         INFO folder C:\\My AI\nINFO time_left 9000\nBOARD\n7,7,2 8,8,1 0,0,2\n",
    );
    assert_eq!(folder.column("results", "black"), ["mock", "mock#2"]);
}

#[test]
fn every_line_to_an_engine_ends_in_crlf() {
    let folder = Folder::new();
    let engine =
        "--engine ./mock arg=crlf-only arg=chatty arg=log=log arg=swap0=7,7~8,7~9,9 arg=swap3=SWAP";
    let run = format!("run --swap2 --games 2 --draw-after 8 {engine} {engine}");
    folder.ok_to_the_end(&run, "log");
    assert_eq!(folder.column("results", "reason"), ["move-limit"; 2]);
    for command in ["\nSWAP2BOARD", "\nBOARD", "\nTURN", "\nPLAY"] {
        assert_has(&folder.read("log"), command);
    }
}

#[test]
fn swap2_is_refereed_in_every_branch() {
    let folder = Folder::new();
    let cases = [
        ("SWAP", "-", r#"["black"]"#, "b", "h8i8j10", "five"),
        ("8,8", "-", r#"["white"]"#, "a", "h8i8j10i9", "five"),
        (
            "8,8~8,6",
            "SWAP",
            r#"["add-two","black"]"#,
            "a",
            "h8i8j10i9i7",
            "five",
        ),
        (
            "8,8~8,6",
            "6,8",
            r#"["add-two","white"]"#,
            "b",
            "h8i8j10i9i7g9",
            "five",
        ),
        ("7,7", "-", "[]", "a", "h8i8j10", "illegal-move"),
        (
            "8,8~8,6",
            "1,1~2,2",
            r#"["add-two"]"#,
            "a",
            "h8i8j10i9i7",
            "junk",
        ),
    ];
    for (number, (second, third, choices, black, opening, reason)) in cases.into_iter().enumerate()
    {
        let script = format!("arg=swap0=7,7~8,7~9,9 arg=swap3={second} arg=swap5={third}");
        folder.ok(&format!(
            "run --swap2 --games 2 --out {number} --engine ./mock name=a arg=from=0 {script} --engine ./mock name=b {script}"
        ));
        let games = folder.games(&number.to_string());
        let game = &games[0];
        assert_eq!(games[1]["swap2"]["opener"], "b");
        assert_eq!(game["swap2"]["choices"].to_string(), choices);
        assert_eq!([&game["black"], &game["reason"]], [black, reason]);
        assert!(game["moves"].as_str().unwrap().starts_with(opening));
        assert_eq!(
            game["opening_stones"],
            opening.matches(char::is_alphabetic).count()
        );
        // Engine a is the stronger, and loses only by its own fault.
        let winner = &game[game["result"].as_str().unwrap()];
        assert_eq!(winner, if reason == "junk" { "b" } else { "a" });
    }
}

#[test]
fn the_sprt_stops_early_either_way_and_stays_stopped() {
    let folder = Folder::new();
    for (first, second, verdict) in [("from=0", "seed=1", "H1"), ("seed=1", "from=0", "H0")] {
        let run = format!(
            "run --sprt -50,50 --out {verdict} --engine ./mock arg={first} --engine ./mock arg={second}"
        );
        let output = folder.ok(&run);
        assert_has(&output, &format!("{verdict} accepted"));
        // The cap on the games says nothing of when the test will end.
        assert_has(&output, "\n1/20000 games: ");
        let games = folder.games(verdict);
        assert!((10..100).contains(&games.len()), "{}", games.len());
        assert_has(&folder.ok(&run), &format!("{verdict} accepted"));
        assert_eq!(folder.games(verdict), games);
    }
}

#[test]
fn shards_add_up_to_the_whole_tournament() {
    let folder = Folder::new();
    folder.ok(&format!("{THREE} --games 6 --out whole"));
    for part in 1..=4 {
        folder.ok(&format!("{THREE} --games 6 --shard {part}/4 --out {part}"));
    }
    let results = |folders: &str| {
        let output = folder.ok(&format!("report {folders}"));
        output[output.find("Standings").unwrap()..output.find("Conduct").unwrap()].to_owned()
    };
    assert_eq!(results("3 1 4 2"), results("whole"));
    assert_eq!(results("1 2 3 4 2"), results("whole"));
    assert_has(
        &folder.ok("report 1 2 3"),
        "only 14 of the 18 scheduled games",
    );
    folder.ok(&format!("{MATCH} --games 2 --rule renju --out renju"));
    folder.refuses("report 1 renju", "its games are renju");
}

#[cfg(unix)]
#[test]
fn the_slurm_script_plays_its_tasks_shard() {
    let folder = Folder::new();
    let task = |count: &str| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/slurm.sh");
        let line = MATCH.replace("run", "out --games 12");
        let mut command = folder.launch(std::process::Command::new(script), &line);
        command.env("AMOBA_TOURNAMENT", crate::support::PROGRAM);
        for (name, value) in [("ID", "2"), ("MIN", "1"), ("MAX", "3"), ("COUNT", count)] {
            command.env(format!("SLURM_ARRAY_TASK_{name}"), value);
        }
        command.output().unwrap().status.code()
    };
    assert_eq!([task("2"), task("3")], [Some(2), Some(0)]);
    assert_eq!(folder.column("out/2", "game"), ["3", "4", "9", "10"]);
}
