//! An engine that misbehaves loses that game only, and nothing of it stays behind.

use crate::support::{Folder, assert_has};

/// The fault strikes in the second game of each process, so game 3 shows the restart.
fn forfeits(fault: &str, flags: &str, reason: &str, detail: &str) -> Folder {
    let folder = Folder::new();
    let output = folder.ok(&format!(
        "run --games 4 --size 9 --engine ./mock name=good arg=pids=pids \
         --engine ./mock name=bad arg=pids=pids arg=fault={fault} arg=fault-in=2 {flags}"
    ));
    for (game, is_faulty) in folder
        .games("results")
        .iter()
        .zip([false, true, false, true])
    {
        let log = format!("results/logs/00000{}.log", game["game"]);
        assert_eq!(game["reason"] == reason, is_faulty, "{game}");
        assert_eq!(folder.path(&log).exists(), is_faulty);
        if is_faulty {
            assert_eq!([&game["black"], &game["result"]], ["bad", "white"]);
            assert_has(game["detail"].as_str().unwrap(), detail);
            assert_has(&folder.read(&log), "bad < START 9");
            assert_has(&folder.read(&log), &format!("bad = forfeits ({reason}: "));
        }
    }
    assert_has(&output, &format!("game 4: bad forfeits ({reason}: "));
    assert_has(&output, &format!("2 ({reason} 2)"));
    assert!(!output.contains('\u{1b}'), "{output:?}");
    assert!(folder.await_engines() >= 5);
    folder
}

#[test]
fn a_crash_is_logged_with_its_last_words() {
    let folder = forfeits("crash", "", "crash", "exit status: 3");
    assert_has(
        &folder.read("results/logs/000002.log"),
        "bad ! my last words",
    );
}

#[test]
fn a_crash_is_seen_though_a_child_holds_the_pipe() {
    forfeits("orphan", "", "crash", "exit status: 3");
}

#[test]
fn a_hang_loses_on_time() {
    let folder = Folder::new();
    // It hangs at every move, so that no sound one has to be in time.
    folder.ok(
        "run --games 2 --openings fixed.txt --tolerance-ms 100 --turn-ms 60000 --engine ./mock arg=pids=pids \
         --engine ./mock arg=pids=pids arg=fault=hang turn-ms=200",
    );
    assert_eq!(folder.column("results", "reason"), ["time"; 2]);
    assert_eq!(folder.column("results", "result"), ["black", "white"]);
    assert_eq!(
        folder.column("results", "detail"),
        ["gave no move in 300 ms"; 2]
    );
    // Two checks, the sound engine, and the other anew for each game.
    assert!(folder.await_engines() >= 5);
}

#[test]
fn floods_are_cut_off() {
    forfeits("flood", "", "flood", "4 MiB");
    forfeits("endless-line", "", "flood", "4 MiB");
}

#[test]
fn junk_and_errors_are_quoted() {
    forfeits("junk", "", "junk", r#""</script><b>]\u{1b}[2J""#);
    forfeits("error", "", "junk", "ERROR not under this rule");
}

#[test]
fn illegal_moves_lose() {
    forfeits("taken", "", "illegal-move", "is taken");
    forfeits("outside", "", "illegal-move", "9,0 is off the board");
    forfeits("negative", "", "illegal-move", "-1,-1 is off the board");
}

#[test]
fn memory_counts_with_that_of_children() {
    for fault in ["memory", "child-memory"] {
        forfeits(fault, "memory-mb=16", "memory", "MiB of 16");
    }
}

#[test]
fn moves_that_are_each_in_time_can_overrun_the_game_clock() {
    let folder = Folder::new();
    folder.ok(
        "run --games 2 --openings fixed.txt --tolerance-ms 0 --turn-ms 60000 --engine ./mock name=good \
               --engine ./mock name=slow arg=sleep=60 match-ms=100",
    );
    assert_eq!(folder.column("results", "reason"), ["time", "time"]);
    assert_eq!(folder.column("results", "result"), ["black", "white"]);
}

#[test]
fn forfeits_can_be_left_out_of_the_elo() {
    let folder = Folder::new();
    let all = folder.ok(
        "run --games 8 --openings fixed.txt --engine ./mock name=a arg=from=0 \
                         --engine ./mock name=b arg=fault=crash arg=fault-in=3",
    );
    let fair = folder.ok("report results --exclude-forfeits");
    assert_has(&all, "[0, 0, 0, 0, 4]");
    assert_has(&fair, "[0, 0, 0, 0, 2]");
    assert_has(&fair, "left out of the Elo for a forfeit: 2");
}

#[test]
fn quirks_are_no_faults() {
    let folder = Folder::new();
    for quirk in ["chatty", "one-game"] {
        folder.ok(&format!(
            "run --games 4 --openings fixed.txt --out {quirk} --engine ./mock arg=from=0 --engine ./mock arg={quirk}"
        ));
        assert_eq!(folder.column(quirk, "reason"), ["five"; 4]);
    }
    assert_eq!(
        folder.column("chatty", "moves"),
        folder.column("one-game", "moves")
    );
}

#[test]
fn an_engine_that_drops_quick_commands_gets_time_to_settle() {
    let folder = Folder::new();
    for (out, words) in [
        ("seen", "arg=linger=running"),
        ("told", "arg=linger=asleep pause-ms=10"),
    ] {
        folder.ok(&format!(
            "run --games 4 --openings fixed.txt --out {out} --engine ./mock arg=from=0 --engine ./mock {words}"
        ));
        assert_eq!(folder.column(out, "reason"), ["five"; 4]);
    }
}

#[test]
fn a_win_claim_is_false_only_if_play_refutes_it() {
    let folder = Folder::new();
    let output = folder.ok("run --games 4 --openings fixed.txt --engine ./mock arg=from=0 \
                            --engine ./mock arg=score=+M5 arg=fault=crash arg=fault-in=3 arg=fault-after=9");
    assert_has(&output, "3 (#1, #2, #4)");
    let boaster = "--engine ./mock arg=score=+M5";
    let cut_short = folder.ok(&format!(
        "run --games 2 --draw-after 9 --out short {boaster} {boaster}"
    ));
    assert!(!cut_short.contains("(#"), "{cut_short}");
}
