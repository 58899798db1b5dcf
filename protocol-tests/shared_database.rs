//! A database file under what no single transcript can do to it.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::Result;
use tempfile::TempDir;

use crate::engine::{self, Engine};

fn folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// The engine's output is closed once it has sent its name.
fn open(path: &Path) -> Result<Engine> {
    let mut command = engine::command(engine::program());
    let mut engine = Engine::launch(&mut command, |line| line.starts_with("name="))?;
    engine.ask(&format!("yxsetdatabase / {} / START 15", path.display()))?;
    Ok(engine)
}

fn write(engine: &mut Engine, cell: &str, comment: &str) -> Result<()> {
    let edit = format!("yxedittextdatabase \"{comment}\"{cell} / done / RESTART");
    engine.ask(&edit).map(drop)
}

fn comment(path: &Path, cell: &str) -> Result<String> {
    let mut engine = open(path)?;
    engine.send(&format!("yxquerydatabasetext / {cell} / done"))?;
    let line = engine.line(|line| line.contains("TEXT"))?;
    Ok(line.split('"').nth(1).unwrap_or_default().into())
}

#[test]
fn two_engines_keep_each_others_work() -> Result<()> {
    let folder = folder();
    let path = folder.path().join("a.db");
    let mut engines = [open(&path)?, open(&path)?];
    write(&mut engines[0], "7,7", "first")?;
    write(&mut engines[1], "0,0", "second")?;
    engines.iter_mut().try_for_each(|one| one.send("END"))?;
    engines.iter_mut().try_for_each(Engine::expect_exit)?;
    assert_eq!(
        [comment(&path, "7,7")?, comment(&path, "0,0")?],
        ["first", "second"]
    );
    Ok(())
}

#[test]
fn a_gui_that_vanishes_loses_no_work() -> Result<()> {
    let folder = folder();
    let path = folder.path().join("a.db");
    let mut engine = open(&path)?;
    write(&mut engine, "7,7", "kept")?;
    engine.ask("ABOUT / INFO timeout_turn 2147483647 / BOARD / 0,0,1 / 9,9,2 / DONE")?;
    engine.expect_exit()?;
    assert_eq!(comment(&path, "7,7")?, "kept");
    Ok(())
}

#[test]
fn work_goes_to_a_new_file_if_its_own_was_damaged_meanwhile() -> Result<()> {
    let folder = folder();
    let path = folder.path().join("a.db");
    let mut engine = open(&path)?;
    write(&mut engine, "7,7", "rescued")?;
    fs::write(&path, "damaged")?;
    engine.send("END")?;
    engine.expect_exit()?;
    assert_eq!(fs::read_to_string(&path)?, "damaged");
    let mut paths = fs::read_dir(folder.path())?.map(|entry| entry.unwrap().path());
    let copy = paths.find(|path| path.to_string_lossy().contains("a.rescued-"));
    assert_eq!(comment(&copy.unwrap(), "7,7")?, "rescued");
    Ok(())
}

/// Waits until the file has this comment, while the engine that is to save it still runs.
fn expect_saved(path: &Path, cell: &str, text: &str) -> Result<()> {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !(path.exists() && comment(path, cell)? == text) {
        assert!(Instant::now() < deadline, "'{text}' was not saved");
        thread::sleep(Duration::from_millis(200));
    }
    Ok(())
}

#[test]
fn an_idle_engine_saves_unasked() -> Result<()> {
    let folder = folder();
    let path = folder.path().join("a.db");
    let mut engine = open(&path)?;
    write(&mut engine, "7,7", "saved")?;
    expect_saved(&path, "7,7", "saved")
}

#[test]
fn a_thinking_engine_saves_unasked() -> Result<()> {
    let analysis =
        "INFO thread_num 1 / INFO timeout_turn 2147483647 / BOARD / 0,0,1 / 9,9,2 / DONE";
    let pondering = "INFO thread_num 1 / INFO pondering 1 / INFO max_depth 1 / TURN 0,0";
    let edit = "yxedittextdatabase \"saved\"7,7 / done";
    let folder = folder();
    for (number, commands) in [[edit, analysis], [edit, pondering], [analysis, edit]]
        .iter()
        .enumerate()
    {
        let path = folder.path().join(format!("{number}.db"));
        let mut engine = open(&path)?;
        engine.send(&commands.join(" / "))?;
        expect_saved(&path, "7,7", "saved")?;
    }
    Ok(())
}

#[test]
fn an_endless_analysis_saves_its_result_so_far_and_a_deletion_made_meanwhile() -> Result<()> {
    let folder = folder();
    let path = folder.path().join("a.db");
    let mut engine = open(&path)?;
    write(&mut engine, "7,7", "wrong")?;
    engine.ask("yxsavedatabase / INFO thread_num 1 / INFO timeout_turn 2147483647 / RESTART")?;
    engine.send("BOARD / 0,0,1 / 9,9,2 / DONE / yxdeletedatabaseone / 7,7 / done")?;
    expect_saved(&path, "7,7", "")?;
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        let mut reader = open(&path)?;
        reader.send("yxquerydatabaseone / 0,0 / 9,9 / done")?;
        if reader.line(|line| line.contains("ONE"))?.ends_with('%') {
            return Ok(());
        }
        assert!(Instant::now() < deadline, "the result was not saved");
        thread::sleep(Duration::from_millis(200));
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    fn is_native() -> bool {
        std::env::var_os("AMOBA_RUNNER").is_none()
    }

    #[test]
    fn a_signal_to_end_loses_no_work() -> Result<()> {
        let folder = folder();
        let analysis = "INFO timeout_turn 2147483647 / BOARD / 0,0,1 / 9,9,2 / DONE";
        for (name, signal) in [
            ("term", libc::SIGTERM),
            ("int", libc::SIGINT),
            ("hup", libc::SIGHUP),
        ] {
            for is_thinking in [false, true].into_iter().filter(|_| is_native()) {
                let path = folder.path().join(format!("{name}-{is_thinking}.db"));
                // A shell starts its background jobs with SIGINT ignored, and `nohup` does so with SIGHUP.
                let mut command = engine::command(engine::program());
                #[allow(unsafe_code)]
                // SAFETY: `signal` may be called between a fork and an exec.
                unsafe {
                    command.pre_exec(move || {
                        libc::signal(signal, libc::SIG_DFL);
                        Ok(())
                    })
                };
                let mut engine = Engine::launch(&mut command, |_| false)?;
                engine.ask(&format!("yxsetdatabase {} / START 15", path.display()))?;
                write(&mut engine, "7,7", "kept")?;
                if is_thinking {
                    engine.send(analysis)?;
                    engine.line(|line| line.contains("depth"))?;
                }
                let kill = format!("kill -{signal} {}", engine.process.id());
                assert!(Command::new("sh").args(["-c", &kill]).status()?.success());
                if is_thinking {
                    engine.reply()?;
                }
                engine.expect_exit()?;
                assert_eq!(comment(&path, "7,7")?, "kept");
            }
        }
        Ok(())
    }

    /// A folder `shut` that the engine cannot write to and a folder `open` that it can, and an engine that
    /// has `home` for its home and temporary folder. Root may write anywhere, so it runs it as nobody.
    fn without_rights(home: &str) -> Result<(TempDir, Command)> {
        let folder = tempfile::tempdir()?;
        let program = folder.path().join("pbrain-amoba");
        assert!(
            Command::new("install")
                .arg(engine::program())
                .arg(&program)
                .status()?
                .success()
        );
        for (name, mode) in [("", 0o755), ("shut", 0o555), ("open", 0o777)] {
            fs::create_dir_all(folder.path().join(name))?;
            fs::set_permissions(folder.path().join(name), Permissions::from_mode(mode))?;
        }
        let mut command = engine::command(program);
        let home = folder.path().join(home);
        command
            .current_dir(&folder)
            .env("HOME", &home)
            .env("TMPDIR", &home);
        if folder.path().metadata()?.uid() == 0 {
            command.uid(65_534);
        }
        Ok((folder, command))
    }

    fn edits_in_a_shut_folder(command: &mut Command) -> Result<Engine> {
        let mut engine = Engine::launch(command, |_| false)?;
        engine.send("yxsetdatabase shut/a.db")?;
        let warning = engine.line(|_| true)?;
        assert!(warning.contains("shut/a.db cannot be saved"), "{warning}");
        engine.ask("START 15")?;
        write(&mut engine, "7,7", "kept")?;
        Ok(engine)
    }

    #[test]
    fn the_work_on_a_file_that_cannot_be_saved_goes_to_another() -> Result<()> {
        if !is_native() {
            return Ok(());
        }
        let (folder, mut command) = without_rights("open")?;
        let mut engine = edits_in_a_shut_folder(&mut command)?;
        engine.send("END")?;
        engine.expect_exit()?;
        let copy = format!("open/a.rescued-{}.db", engine.process.id());
        assert_eq!(comment(&folder.path().join(copy), "7,7")?, "kept");

        let (folder, mut command) = without_rights("shut")?;
        let mut engine = edits_in_a_shut_folder(&mut command)?;
        engine.send("yxsetdatabase open/b.db / END")?;
        engine.expect_exit()?;
        assert_eq!(comment(&folder.path().join("open/b.db"), "7,7")?, "kept");

        let mut engine = edits_in_a_shut_folder(&mut command)?;
        engine.send("END")?;
        engine.line(|line| line.contains("the changes are not saved"))?;
        assert_eq!(engine.process.wait()?.code(), Some(1));
        Ok(())
    }

    #[test]
    fn another_users_lock_file_is_no_hindrance() -> Result<()> {
        if !is_native() {
            return Ok(());
        }
        let (folder, mut command) = without_rights("shut")?;
        let lock = folder.path().join("open/a.db.lock");
        fs::write(&lock, "")?;
        fs::set_permissions(&lock, Permissions::from_mode(0o444))?;
        let mut engine = Engine::launch(&mut command, |_| false)?;
        engine.ask("yxsetdatabase open/a.db / START 15")?;
        write(&mut engine, "7,7", "kept")?;
        engine.send("END")?;
        engine.expect_exit()?;
        assert_eq!(comment(&folder.path().join("open/a.db"), "7,7")?, "kept");
        Ok(())
    }
}
