//! However a run ends, the same command gives the games of a run that was never disturbed.

use std::{
    fs,
    process::{Child, Command, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Folder, assert_has, eventually, text};

const RUN: &str = "run --games 12 --size 9 --engine ./mock name=a arg=pids=pids \
                   --engine ./mock name=b arg=seed=2 arg=pids=pids arg=stall-in=6 arg=gate=gate";

/// Starts a run and waits until it is stuck in its sixth game.
fn stalled(folder: &Folder, mut command: Command) -> Child {
    folder.write("gate", "");
    let run = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("five games are saved", || {
        let journal = fs::read_to_string(folder.path("results/games.jsonl"));
        journal.is_ok_and(|journal| journal.matches('\n').count() == 5)
    });
    run
}

fn open_gate(folder: &Folder) {
    fs::remove_file(folder.path("gate")).unwrap();
}

fn assert_resumes(folder: &Folder) {
    assert_has(&folder.ok(RUN), "in 12 games");
    folder.ok(&format!("{RUN} --out calm"));
    for field in ["game", "black", "moves", "result", "reason"] {
        assert_eq!(
            folder.column("results", field),
            folder.column("calm", field)
        );
    }
    assert_has(&folder.ok("verify results/games.sgf"), "12 agree, 0 differ");
    assert_eq!(
        fs::read_dir(folder.path("results/psq")).unwrap().count(),
        12
    );
}

#[test]
fn after_any_signal() {
    for (signal, code) in [
        (Signal::INT, Some(130)),
        (Signal::TERM, Some(130)),
        (Signal::KILL, None),
    ] {
        let folder = Folder::new();
        let run = stalled(&folder, folder.command(RUN));
        kill_process(Pid::from_child(&run), signal).unwrap();
        let output = run.wait_with_output().unwrap();
        assert_eq!(output.status.code(), code);
        if code.is_some() {
            assert_has(&text(&output), "stopped after 5 of 12 games");
        }
        assert_eq!(folder.await_engines(), 4);
        assert_eq!(folder.games("results").len(), 5);
        open_gate(&folder);
        assert_resumes(&folder);
    }
}

#[test]
fn a_signal_during_the_first_check_is_no_error() {
    for command in ["openings", "run --engine ./mock"] {
        let folder = Folder::new();
        let line = format!("{command} --engine ./mock arg=fault=mute arg=pids=pids");
        let mut run = folder.command(&line).spawn().unwrap();
        eventually("the engine starts", || folder.path("pids").exists());
        kill_process(Pid::from_child(&run), Signal::INT).unwrap();
        assert_eq!(run.wait().unwrap().code(), Some(130));
        assert!(!folder.path("results").exists());
    }
}

#[test]
fn a_rebuilt_engine_is_not_promised_a_resumption() {
    let folder = Folder::new();
    let run = stalled(&folder, folder.command(RUN));
    fs::remove_file(folder.mock()).unwrap();
    fs::write(folder.mock(), "a new build").unwrap();
    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    let output = run.wait_with_output().unwrap();
    assert_has(&text(&output), "restore the changed engine to resume");
}

#[test]
fn a_run_under_nohup_outlives_its_terminal_and_keeps_others_out() {
    let folder = Folder::new();
    let run = stalled(&folder, folder.after_shell("trap '' HUP", RUN));
    kill_process(Pid::from_child(&run), Signal::HUP).unwrap();
    folder.refuses(RUN, "another run is using results");
    open_gate(&folder);
    assert!(run.wait_with_output().unwrap().status.success());
    assert_eq!(folder.games("results").len(), 12);
}

/// A limit on file size fails a write part of the way through, just as a full disk does.
#[test]
fn after_a_full_disk() {
    let folder = Folder::new();
    let output = folder
        .after_shell("trap '' XFSZ; ulimit -f 4", RUN)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&text(&output), "the same command resumes: cannot write");
    folder.await_engines();
    assert_resumes(&folder);
}

#[test]
fn after_a_line_was_cut_off() {
    let folder = Folder::new();
    folder.ok(RUN);
    for missing in [1, 2, 100] {
        let journal = folder.read("results/games.jsonl");
        folder.write("results/games.jsonl", &journal[..journal.len() - missing]);
        assert_resumes(&folder);
    }
}

#[test]
fn a_damaged_journal_is_refused_and_nothing_is_touched() {
    let folder = Folder::new();
    folder.ok(RUN);
    let (journal, sgf) = (
        folder.read("results/games.jsonl"),
        folder.read("results/games.sgf"),
    );
    let first = journal.split_inclusive('\n').next().unwrap();
    for (damaged, cause) in [
        (format!("{first}oops\n{journal}"), "games.jsonl, line 2"),
        (format!("{first}{journal}"), "game 1 is there twice"),
        (journal.replace('\n', "\r"), "not CR"),
        (
            journal.replace("\"version\":1", "\"version\":2"),
            "format version 2",
        ),
        (
            journal.replace("\"b\"", "\"c\""),
            "not in this folder's schedule",
        ),
    ] {
        folder.write("results/games.jsonl", &damaged);
        folder.refuses(RUN, cause);
        assert_eq!(folder.read("results/games.jsonl"), damaged);
        assert_eq!(folder.read("results/games.sgf"), sgf);
    }
}
