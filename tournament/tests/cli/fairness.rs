//! What befalls the runner or the machine is never held against an engine.

use std::{
    fs,
    process::{Child, Stdio},
    thread::sleep,
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Folder, MATCH, assert_has, eventually, text};

fn start(folder: &Folder, line: &str) -> Child {
    let mut command = folder.command(line);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command.spawn().unwrap()
}

fn signal(run: &Child, signal: Signal) {
    kill_process(Pid::from_child(run), signal).unwrap();
}

fn count(folder: &Folder, file: &str, word: &str) -> usize {
    fs::read_to_string(folder.path(file)).map_or(0, |text| text.matches(word).count())
}

/// Engine b, which has this clock, stops the runner before each of its first moves, and then answers at once.
fn assert_pauses_are_free(pauses: usize, length_ms: u64, clock: &str) {
    let folder = Folder::new();
    let line = format!(
        "run --games 2 --size 20 --draw-after 60 --openings fixed.txt --tolerance-ms 0 --turn-ms 60000 \
         --engine ./mock name=a --engine ./mock name=b arg=seed=2 arg=stops={pauses} arg=stop-log=stops {clock}"
    );
    let mut run = start(&folder, &line);
    let mut resumed = 0;
    eventually("the run ends", || {
        if count(&folder, "stops", "\n") > resumed {
            resumed += 1;
            sleep(Duration::from_millis(length_ms));
            signal(&run, Signal::CONT);
        }
        run.try_wait().unwrap().is_some()
    });
    assert_eq!(resumed, pauses);
    assert_eq!(folder.column("results", "reason"), ["move-limit"; 2]);
}

#[test]
fn a_pause_that_is_longer_than_the_clock_costs_no_time() {
    assert_pauses_are_free(1, 1000, "match-ms=500");
}

#[test]
fn pauses_too_short_to_seem_late_do_not_add_up() {
    assert_pauses_are_free(28, 25, "match-ms=600");
}

#[test]
fn after_a_long_pause_the_game_is_played_again() {
    assert_pauses_are_free(1, 2100, "match-ms=500");
}

#[test]
fn a_pause_does_not_fail_the_first_check() {
    for length_ms in [1200, 2100] {
        let folder = Folder::new();
        folder.write("gate", "");
        let line = format!(
            "{MATCH} arg=slow-start=1 arg=gate=gate arg=log=log --games 2 --startup-ms 1000"
        );
        let mut run = start(&folder, &line);
        eventually("START is sent", || count(&folder, "log", "START") == 1);
        signal(&run, Signal::STOP);
        sleep(Duration::from_millis(length_ms));
        signal(&run, Signal::CONT);
        sleep(Duration::from_millis(100));
        fs::remove_file(folder.path("gate")).unwrap();
        assert!(run.wait().unwrap().success());
    }
}

#[test]
fn pages_that_a_forked_child_shares_count_once() {
    let folder = Folder::new();
    // The games last for several censuses of its processes.
    folder.ok(&format!(
        "{MATCH} arg=fork=idle arg=sleep=200 memory-mb=80 --games 2 --openings fixed.txt --draw-after 10 --turn-ms 60000"
    ));
    assert_eq!(folder.column("results", "reason"), ["move-limit"; 2]);
}

#[test]
fn pages_that_a_forked_child_has_copied_count_twice() {
    let folder = Folder::new();
    folder.ok(&format!(
        "{MATCH} arg=fork=writing arg=fault=hang arg=fault-after=2 memory-mb=80 --games 2 --turn-ms 60000"
    ));
    assert_eq!(folder.column("results", "reason"), ["memory"; 2]);
}

#[test]
fn no_engine_is_launched_after_a_stop() {
    let folder = Folder::new();
    folder.write("gate", "");
    let line =
        format!("{MATCH} arg=slow-start=2 arg=gate=gate arg=log=log arg=pids=pids --games 2");
    let mut run = start(&folder, &line);
    // The check, the first game, and the second game of the same process.
    eventually("it is reused", || count(&folder, "log", "START") == 3);
    signal(&run, Signal::INT);
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_eq!(folder.await_engines(), 2);
}

#[test]
fn too_many_boards_for_the_memory_are_an_error_and_cost_no_game() {
    let folder = Folder::new();
    let line = format!("{MATCH} --games 200 --draw-after 8");
    let output = folder
        .after_shell("ulimit -v 300000", &format!("{line} --concurrency 200"))
        .output()
        .unwrap();
    assert_has(&text(&output), "of 200; lower --concurrency");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(folder.games("results").len(), 0);
    assert_has(&folder.ok(&line), "in 200 games");
}

#[test]
fn pinned_boards_have_processors_of_their_own() {
    let folder = Folder::new();
    let allowed = rustix::thread::sched_getaffinity(None).unwrap().count() as usize;
    let boards = allowed.min(2);
    let engine = "--engine ./mock arg=cpus=cpus arg=sleep=20";
    let run = format!("run {engine} {engine} --games 8 --draw-after 12 --pin");
    folder.ok(&format!("{run} --concurrency {boards}"));
    let lists = folder.read("cpus");
    // The first two are the checks before any game.
    let mut pinned: Vec<usize> = lists
        .lines()
        .skip(2)
        .map(|list| list.parse().unwrap())
        .collect();
    pinned.sort();
    let sharing: Vec<_> = pinned.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert_eq!(sharing, vec![2; boards]);
    folder.refuses(
        &format!("{run} --threads {} --out more", allowed + 1),
        "cannot --pin",
    );
    assert!(!folder.path("more").exists());
}
