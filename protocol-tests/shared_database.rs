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

#[test]
fn an_idle_engine_saves_unasked() -> Result<()> {
    let folder = folder();
    let path = folder.path().join("a.db");
    let mut engine = open(&path)?;
    write(&mut engine, "7,7", "saved")?;
    let deadline = Instant::now() + Duration::from_secs(60);
    while !path.exists() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(comment(&path, "7,7")?, "saved");
    Ok(())
}
