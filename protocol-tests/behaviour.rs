//! What a transcript cannot say: repetition, comparison between runs, and use of the machine.

use std::collections::HashSet;

use anyhow::{Result, bail};

use crate::engine::{self, Engine};
use crate::transcript::expand;

const MIDDLE_GAME: &str = "POS h8h7i9k7i8f9g7f6";

fn started(set_up: &str) -> Result<Engine> {
    let mut engine = Engine::start()?;
    assert_eq!(engine.ask(&format!("{set_up} / START 15"))?, "OK");
    Ok(engine)
}

fn board(position: &str) -> String {
    expand(position).join(" / ")
}

/// The different replies to one request in as many fresh games as there are set-ups.
fn replies(set_ups: impl IntoIterator<Item = String>, request: &str) -> Result<HashSet<String>> {
    let mut engine = Engine::start()?;
    let reply = |set_up| {
        assert_eq!(engine.ask(&format!("{set_up} / START 15"))?, "OK");
        engine.ask(request)
    };
    set_ups.into_iter().map(reply).collect()
}

#[test]
fn no_command_is_dropped_right_after_a_move() -> Result<()> {
    let mut engine = started("INFO timeout_turn 0")?;
    for _ in 0..2000 {
        assert_eq!(engine.ask("START 15 / BEGIN")?, "OK");
        assert!(engine.reply()?.contains(','));
    }
    Ok(())
}

#[test]
fn a_script_longer_than_the_queue_is_answered_in_full() -> Result<()> {
    let mut engine = started("INFO max_node 20000")?;
    engine.send(&format!("TURN 7,7{}", " / RESTART".repeat(10_000)))?;
    engine.close_input();
    assert!(engine.reply()?.contains(','));
    for _ in 0..10_000 {
        assert_eq!(engine.reply()?, "OK");
    }
    engine.expect_exit()
}

#[test]
fn a_closed_output_ends_a_search() -> Result<()> {
    let command = &mut engine::command(engine::program());
    let mut engine = Engine::launch(command, |line| line == "OK")?;
    engine.send(&format!(
        "START 15 / INFO timeout_turn 600000 / {}",
        board(MIDDLE_GAME)
    ))?;
    assert_eq!(engine.reply()?, "OK");
    engine.expect_exit()
}

#[test]
fn one_thread_with_a_node_limit_repeats_its_search() -> Result<()> {
    let last_line = || -> Result<String> {
        let mut engine = started("INFO thread_num 1 / INFO max_node 9000")?;
        engine.send(&board(MIDDLE_GAME))?;
        let mut lines = Vec::new();
        while lines
            .last()
            .is_none_or(|line: &String| engine::is_remark(line))
        {
            lines.push(engine.line(|_| true)?);
        }
        let (counts, rest) = lines[lines.len() - 2].split_once("n/ms").unwrap();
        Ok(format!("{counts}{}", rest.split_once("pv").unwrap().1))
    };
    assert_eq!(last_line()?, last_line()?);
    Ok(())
}

#[test]
fn timed_play_varies_from_the_same_start() -> Result<()> {
    let set_ups = vec!["INFO timeout_turn 10".to_string(); 20];
    assert!(replies(set_ups, "TURN 7,7")?.len() > 1);
    Ok(())
}

#[test]
fn a_seed_fixes_the_choice() -> Result<()> {
    let set_up = |seed| format!("INFO timeout_turn 600000 / INFO seed {seed}");
    assert_eq!(replies([7, 7, 7].map(set_up), "TURN 6,5")?.len(), 1);
    assert!(replies([1, 2, 3, 4, 5, 6].map(set_up), "TURN 7,7")?.len() > 1);
    Ok(())
}

#[test]
fn swap2_openings_vary() -> Result<()> {
    let set_ups = vec!["INFO rule 1 / INFO max_node 5000".to_string(); 5];
    assert!(replies(set_ups, "SWAP2BOARD / DONE")?.len() > 3);
    Ok(())
}

/// Has the engine offer swap2 openings until `is_even` accepts the stones of one.
fn offer_until(is_even: impl Fn(&mut Engine, &[&str]) -> Result<bool>) -> Result<()> {
    let mut engine = started("INFO rule 1 / INFO thread_num 1 / INFO max_node 50000")?;
    for seed in 0..20 {
        let offer = engine.ask(&format!("INFO seed {seed} / SWAP2BOARD / DONE"))?;
        if is_even(&mut engine, &offer.split(' ').collect::<Vec<_>>())? {
            return Ok(());
        }
    }
    bail!("the engine took a colour in every opening that it offered")
}

#[test]
fn swap2_adds_two_stones_to_an_even_opening() -> Result<()> {
    offer_until(|engine, stones| {
        let reply = engine.ask(&format!("SWAP2BOARD / {} / DONE", stones.join(" / ")))?;
        let cells: HashSet<_> = reply.split(' ').chain(stones.iter().copied()).collect();
        Ok(cells.len() == 5 && cells.iter().all(|cell| cell.contains(',')))
    })
}

#[test]
fn yixin_boards_second_step_adds_two_stones_to_an_even_opening() -> Result<()> {
    offer_until(|engine, stones| {
        let (first, second, third) = (stones[0], stones[1], stones[2]);
        engine.send(&format!(
            "yxboard / {first},2 / {second},1 / {third},2 / done / yxswap2step2"
        ))?;
        let step = || engine.line(|line| line.starts_with("MESSAGE SWAP2 "));
        Ok(step()?.contains(" MOVE4 ") && step()?.contains(" MOVE5 "))
    })
}

/// `packaging/pgo` and the site's benchmark read them.
#[test]
fn bench_names_its_vector_path_and_its_speed() -> Result<()> {
    let flags = ["bench", "--depth", "1", "--simd", "portable"];
    let output = engine::command(engine::program()).args(flags).output()?;
    let text = String::from_utf8(output.stdout)?;
    assert!(text.lines().any(|line| line == "simd portable"), "{text}");
    assert!(text.contains("nodes per second "), "{text}");
    Ok(())
}

#[test]
fn help_and_version_are_printed() -> Result<()> {
    for (flag, text) in [
        ("--help", "--threads N"),
        ("--version", env!("CARGO_PKG_VERSION")),
    ] {
        let output = engine::command(engine::program()).arg(flag).output()?;
        assert!(output.status.success() && String::from_utf8(output.stdout)?.contains(text));
    }
    Ok(())
}

#[test]
fn a_bad_flag_is_refused_with_the_cause() -> Result<()> {
    for (flags, cause) in [
        ("--depth 5 bench", "bench must come first"),
        ("bench --log file", "bench does not take --log"),
        ("bench --threads 257", "from 1 to 256"),
    ] {
        let mut command = engine::command(engine::program());
        let output = command.args(flags.split(' ')).output()?;
        assert_eq!(output.status.code(), Some(2), "{flags}");
        assert!(String::from_utf8(output.stderr)?.contains(cause), "{flags}");
    }
    Ok(())
}

/// These read `/proc`, which under a runner describes the runner.
#[cfg(target_os = "linux")]
mod process {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    use std::time::Duration;
    use std::{env, fs, thread};

    use super::*;

    fn is_native() -> bool {
        let native = env::var_os("AMOBA_RUNNER").is_none();
        if !native {
            eprintln!("skipped: the engine runs under AMOBA_RUNNER");
        }
        native
    }

    fn proc_file(engine: &Engine, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", engine.process.id())).unwrap()
    }

    fn peak_bytes(engine: &Engine) -> Result<u64> {
        let status = proc_file(engine, "status");
        let mut words = status.split_once("VmHWM:").unwrap().1.split_whitespace();
        Ok(words.next().unwrap().parse::<u64>()? << 10)
    }

    /// The clock ticks of CPU that the engine uses in the next 300 ms.
    fn ticks_used(engine: &Engine) -> u64 {
        let ticks = || -> u64 {
            let stat = proc_file(engine, "stat");
            let after_name = stat.rsplit_once(')').unwrap().1.split_whitespace();
            after_name
                .skip(11)
                .take(2)
                .map(|ticks| ticks.parse::<u64>().unwrap())
                .sum()
        };
        let before = ticks();
        thread::sleep(Duration::from_millis(300));
        ticks() - before
    }

    #[test]
    fn only_pondering_uses_the_cpu_between_moves() -> Result<()> {
        if is_native() {
            let mut engine = started("INFO thread_num 2 / INFO timeout_turn 20")?;
            let goes_idle = |engine: &Engine| (0..10).any(|_| ticks_used(engine) == 0);
            engine.ask("TURN 7,7")?;
            assert!(goes_idle(&engine));
            engine.send("INFO pondering 1")?;
            assert!((0..50).any(|_| ticks_used(&engine) > 2));
            engine.send("INFO pondering 0")?;
            assert!(goes_idle(&engine));
        }
        Ok(())
    }

    #[test]
    fn the_memory_limit_holds_under_every_rule() -> Result<()> {
        if is_native() {
            let wishes = "INFO thread_num 8 / INFO hash_size 1048576 / INFO max_node 100000";
            let mut engine = started(&format!("{wishes} / INFO max_memory 16000000"))?;
            for rule in [0, 1, 4, 8, 9] {
                engine.ask(&format!("INFO rule {rule} / {}", board(MIDDLE_GAME)))?;
            }
            engine.ask(&format!("INFO seed 1 / {}", board("POS h8")))?;
            let peak = peak_bytes(&engine)?;
            assert!(peak < 16_000_000, "{peak}");
        }
        Ok(())
    }

    #[test]
    fn the_memory_limit_holds_while_the_table_grows_game_after_game() -> Result<()> {
        if is_native() {
            let limits = "INFO thread_num 1 / INFO max_depth 8 / INFO max_memory 48000000";
            let mut engine = started(limits)?;
            for _ in 0..3 {
                for thousands in [50, 100, 200, 400, 800, 1600, 99_000] {
                    let position = board("POS c3d5e4f3");
                    engine.ask(&format!("INFO max_node {thousands}000 / {position}"))?;
                }
                assert_eq!(engine.ask("RESTART")?, "OK");
            }
            let peak = peak_bytes(&engine)?;
            assert!(peak < 48_000_000, "{peak}");
        }
        Ok(())
    }

    /// Starts the engine, and has it answer every kind of request.
    /// Gives false if it does not get as far as its first reply.
    fn plays_under(mut command: Command, threads: usize) -> Result<bool> {
        let mut engine = Engine::launch(engine::piped(&mut command), |_| false)?;
        let wishes = format!("INFO thread_num {threads} / INFO hash_size 1048576");
        if engine.ask(&format!("{wishes} / START 22")).is_err() {
            return Ok(false);
        }
        let position = board(MIDDLE_GAME);
        for request in [
            format!("INFO max_depth 4 / INFO pondering 1 / {position}"),
            format!("INFO rule 1 / INFO seed 1 / {}", board("POS h8")),
            format!("INFO rule 4 / INFO max_depth 2 / {position}"),
            "INFO rule 8 / yxsearchdefend".into(),
            "INFO rule 9 / INFO max_node 2000 / yxbalancetwo".into(),
            format!("INFO max_node 0 / INFO max_depth 0 / INFO timeout_turn 20 / {position}"),
            format!("INFO timeout_turn 2147483647 / {position} / STOP"),
        ] {
            let reply = engine.ask(&request);
            let is_move = reply
                .as_ref()
                .is_ok_and(|reply| reply.starts_with(char::is_numeric));
            assert!(is_move, "{reply:?} to {request} from {command:?}");
        }
        engine.close_input();
        engine.expect_exit().map(|()| true)
    }

    #[test]
    fn under_any_cap_on_memory_that_lets_it_start_it_plays() -> Result<()> {
        if is_native() {
            let plays = |kind, mib: u64, threads| {
                let mut command = Command::new("prlimit");
                command.arg(format!("--{kind}={}", mib << 20));
                command.arg(engine::program());
                plays_under(command, threads)
            };
            for kind in ["as", "data"] {
                let mut least = 1;
                while !plays(kind, least, 4)? {
                    least += 1;
                    assert!(least < 64, "it does not start");
                }
                for (more, threads) in [(1, 1), (3, 256), (9, 4), (30, 4), (70, 256), (130, 1)] {
                    assert!(plays(kind, least + more, threads)?);
                }
            }
        }
        Ok(())
    }

    #[test]
    fn under_any_cap_on_threads_it_plays() -> Result<()> {
        if is_native() {
            // The cap counts all of a user's threads, and does not bind root. So root runs a copy
            // as a user who has no others. For anyone else each of these caps allows no thread.
            let is_root = fs::metadata("/proc/self")?.uid() == 0;
            let folder = tempfile::tempdir()?;
            fs::set_permissions(&folder, fs::Permissions::from_mode(0o755))?;
            let program = folder.path().join("pbrain-amoba");
            let mut copy = Command::new("install");
            assert!(
                copy.arg(engine::program())
                    .arg(&program)
                    .status()?
                    .success()
            );
            for cap in 1..=7 {
                let mut command = Command::new("prlimit");
                command.arg(format!("--nproc={cap}")).arg(&program);
                if is_root {
                    command.uid(1_000_000 + std::process::id());
                }
                assert!(plays_under(command, 8)?);
            }
        }
        Ok(())
    }

    #[test]
    fn the_default_thread_count_follows_the_affinity_mask() -> Result<()> {
        let status = fs::read_to_string("/proc/self/status")?;
        let cores = status
            .split_once("Cpus_allowed_list:")
            .unwrap()
            .1
            .trim_start();
        let core = cores.split(|c: char| !c.is_ascii_digit()).next().unwrap();
        let plain = engine::command(engine::program());
        let mut pinned = Command::new("taskset");
        pinned
            .args(["-c", core])
            .arg(plain.get_program())
            .args(plain.get_args());
        let mut engine = Engine::launch(engine::piped(&mut pinned), |_| false)?;
        engine.send("yxshowhashusage")?;
        assert!(engine.line(|_| true)?.ends_with("threads 1"));
        Ok(())
    }
}
