//! What befalls the runner or the machine is never held against an engine.

use std::{
    fs,
    process::{Child, ExitStatus, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};
use serde_json::Value;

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

/// A run that an engine stopped, and that was continued each time.
struct Paused {
    status: ExitStatus,
    pauses: usize,
    /// The most that the engines can be charged. It grows with the machine's load, as their times do.
    awake_ms: u64,
}

fn run_with_pauses(folder: &Folder, line: &str, length_ms: u64, resumed: impl Fn()) -> Paused {
    let started = Instant::now();
    let mut run = start(folder, line);
    let (mut pauses, mut asleep) = (0, Duration::ZERO);
    let stopped = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG;
    while run.try_wait().unwrap().is_none() {
        // This tells of a stop only once it holds every thread.
        if let Ok(Some(_)) = waitid(WaitId::Pid(Pid::from_child(&run)), stopped) {
            let since = Instant::now();
            pauses += 1;
            folder.write("seen", "x".repeat(pauses));
            sleep(Duration::from_millis(length_ms));
            asleep += since.elapsed();
            signal(&run, Signal::CONT);
            resumed();
        }
        sleep(Duration::from_millis(1));
    }
    Paused {
        status: run.wait().unwrap(),
        pauses,
        // The runner charges 1 ms for a pause.
        awake_ms: (started.elapsed() - asleep).as_millis() as u64 + pauses as u64,
    }
}

/// Engine b, which has this game clock, stops the runner before each of its first moves, and then answers at once.
fn assert_pauses_are_free(pauses: usize, length_ms: u64, clock_ms: u64) -> Folder {
    let folder = Folder::new();
    let line = format!(
        "run --games 2 --size 20 --draw-after 60 --openings fixed.txt --tolerance-ms 0 --turn-ms 60000 \
         --engine ./mock name=a --engine ./mock name=b arg=seed=2 arg=log=log arg=stops-in-moves={pauses} match-ms={clock_ms}"
    );
    let run = run_with_pauses(&folder, &line, length_ms, || ());
    assert!(run.status.success());
    let charge = |game: &Value| -> u64 {
        if game["reason"] == "time" {
            return clock_ms;
        }
        assert_eq!(game["reason"], "move-limit");
        assert_eq!(run.pauses, pauses);
        let times = game["times_ms"].as_array().unwrap();
        times.iter().map(|ms| ms.as_u64().unwrap()).sum()
    };
    let charged: u64 = folder.games("results").iter().map(charge).sum();
    assert!(charged <= run.awake_ms, "{charged} of {} ms", run.awake_ms);
    folder
}

#[test]
fn a_pause_that_is_longer_than_the_clock_costs_no_time() {
    assert_pauses_are_free(1, 1000, 800);
}

#[test]
fn pauses_too_short_to_seem_late_do_not_add_up() {
    assert_pauses_are_free(28, 40, 1000);
}

#[test]
fn after_a_long_pause_the_game_is_played_again() {
    let folder = assert_pauses_are_free(1, 2100, 60_000);
    // The check, the two games, and the first of them again.
    assert_eq!(count(&folder, "log", "START"), 4);
}

#[test]
fn a_pause_does_not_fail_the_first_check() {
    for length_ms in [1200, 2100] {
        let folder = Folder::new();
        folder.write("gate", "");
        let line = format!(
            "{MATCH} arg=stops-in-starts=1 arg=slow-start=1 arg=gate=gate --games 2 --draw-after 1 --startup-ms 1000"
        );
        let run = run_with_pauses(&folder, &line, length_ms, || {
            sleep(Duration::from_millis(100));
            fs::remove_file(folder.path("gate")).unwrap();
        });
        assert!((run.status.success() && run.pauses == 1) || run.awake_ms >= 1000);
    }
}

#[test]
fn pages_that_a_forked_child_shares_count_once() {
    let folder = Folder::new();
    // The games last for several censuses of its processes.
    folder.ok(&format!(
        "{MATCH} arg=fork arg=sleep=200 memory-mb=80 --games 2 --openings fixed.txt --draw-after 10"
    ));
    assert_eq!(folder.column("results", "reason"), ["move-limit"; 2]);
}

#[test]
fn pages_that_a_forked_child_has_copied_count_twice() {
    let folder = Folder::new();
    folder.ok(&format!(
        "{MATCH} arg=fault=forked-memory arg=fault-after=2 memory-mb=80 --games 2"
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
    let engine = "--engine ./mock arg=cpus=cpus arg=stall-in=2 arg=gate=gate";
    let run = format!("run {engine} {engine} --games 8 --draw-after 12 --pin");
    // The gate keeps one board from playing all the games.
    folder.write("gate", "");
    let mut running = start(&folder, &format!("{run} --concurrency {boards}"));
    eventually("every board has its engines", || {
        count(&folder, "cpus", "\n") == 2 + 2 * boards
    });
    fs::remove_file(folder.path("gate")).unwrap();
    assert!(running.wait().unwrap().success());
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
