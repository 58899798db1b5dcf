//! The trainer as its users run it.

mod data;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use amoba::Model;
use amoba::internal::net::architecture::Architecture;
use amoba::internal::net_file::Shape;
use tempfile::tempdir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
const NETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../nets");

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_amoba-trainer"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

#[derive(Debug)]
struct Printed {
    results: String,
    progress: String,
}

/// What the trainer prints, or its error.
fn run(folder: &Path, arguments: &str) -> Result<Printed, String> {
    let output = command(folder, arguments).output().unwrap();
    let [results, progress] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() {
        Ok(Printed { results, progress })
    } else {
        Err(progress)
    }
}

#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let error = run(folder, arguments).unwrap_err();
    assert!(error.contains(cause), "{error:?} lacks {cause:?}");
}

#[test]
fn a_generation_leaves_a_net_that_plays_and_a_plot_of_a_falling_loss() {
    let folder = tempdir().unwrap();
    let generation = "generation --games 300 --nodes 50 --linear --epochs 6 --rate 0.1 --out next";
    let Printed {
        results,
        progress: output,
    } = run(folder.path(), generation).unwrap();
    assert_eq!(results.lines().count(), 2, "{results}");
    let policy_losses: Vec<f64> = (output.lines())
        .filter_map(|line| {
            line.split("policy ")
                .nth(2)?
                .split(',')
                .next()?
                .parse()
                .ok()
        })
        .collect();
    assert!(
        policy_losses.last().unwrap() < &(policy_losses[0] - 0.2),
        "{output}"
    );
    let plot = fs::read_to_string(folder.path().join("next/loss.svg")).unwrap();
    assert_eq!(plot.matches("<polyline").count(), 4);
    run(
        folder.path(),
        "play --net next/amoba.net --games 2 --nodes 50 --out more",
    )
    .unwrap();

    // The checkpoint alone brings the net back, and belongs to this run only.
    let net = folder.path().join("next/amoba.net");
    let first = fs::read(&net).unwrap();
    fs::remove_file(&net).unwrap();
    assert!(
        !run(folder.path(), generation)
            .unwrap()
            .progress
            .contains("epoch")
    );
    assert_eq!(fs::read(&net).unwrap(), first);
    assert_refused(
        folder.path(),
        "train --linear --data next --out next",
        "another run",
    );

    assert_refused(
        folder.path(),
        "generation --games 301 --nodes 50 --out next",
        "another --seed, and give this one as --data",
    );

    run(folder.path(), "play --games 20 --nodes 50 --out again").unwrap();
    let network = "train --data next again/seed-1.games --epochs 1 --out network";
    let learned = |output: &str| {
        output
            .lines()
            .find(|line| line.starts_with("learning"))
            .unwrap()
            .to_owned()
    };
    let second = run(folder.path(), network).unwrap().progress;
    assert!(second.contains("dropped 20 repeated games"), "{second}");
    assert_eq!(learned(&second), learned(&output));
    Model::load(folder.path().join("network/amoba.net")).unwrap();
}

#[test]
fn a_net_has_the_shipped_architecture_and_changes_its_width_when_asked() {
    let folder = tempdir().unwrap();
    run(
        folder.path(),
        "play --games 300 --nodes 1 --variants freestyle:6 --out games",
    )
    .unwrap();
    let Shape::Network(shipped) = Model::default().weights().0 else {
        panic!("the built-in net is linear");
    };
    for (flags, out, planes) in [
        ("--rate 0.004", "a", 1),
        ("--from a/amoba.net --channels 64", "b", 2),
        ("--from b/amoba.net --channels 32", "c", 1),
    ] {
        let train = format!("train --data games --epochs 1 {flags} --out {out}");
        run(folder.path(), &train).unwrap();
        let net = Model::load(folder.path().join(out).join("amoba.net")).unwrap();
        assert_eq!(
            net.weights().0,
            Shape::Network(Architecture { planes, ..shipped }),
            "{flags}"
        );
    }
    fs::copy(format!("{NETS}/linear.net"), folder.path().join("l.net")).unwrap();
    let train = "train --data games --from l.net --channels 64 --out d";
    assert_refused(folder.path(), train, "--channels needs a network");
}

#[test]
fn no_command_replaces_a_net_that_it_did_not_make() {
    let folder = tempdir().unwrap();
    run(
        folder.path(),
        "play --games 300 --nodes 1 --variants freestyle:6 --out games",
    )
    .unwrap();
    let train = "train --linear --data games --epochs 1 --out";
    run(folder.path(), &format!("{train} finished")).unwrap();
    run(folder.path(), "loop --minutes 0 --out begun").unwrap();
    let mine = fs::read(format!("{NETS}/linear.net")).unwrap();
    for (command, file) in [
        (train, "a/amoba.net"),
        (train, "b/loss.svg"),
        (train, "finished/amoba.net"),
        ("generation --games 9 --nodes 1 --out", "c/amoba.net"),
        ("loop --minutes 0 --out", "d/best.net"),
        ("loop --minutes 0 --out", "e/0/amoba.net"),
        ("loop --minutes 0 --out", "begun/1/amoba.net"),
        ("loop --minutes 0 --out", "begun/best.net"),
    ] {
        let (path, (out, _)) = (folder.path().join(file), file.split_once('/').unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &mine).unwrap();
        assert_refused(
            folder.path(),
            &format!("{command} {out}"),
            "is not from this run",
        );
        assert!(fs::read(path).unwrap() == mine, "{file}");
    }
    let resume = "loop --minutes 0 --net d/best.net --out begun";
    assert_refused(folder.path(), resume, "began with another net");
}

#[test]
fn self_play_that_is_killed_or_torn_resumes_to_the_same_file() {
    let folder = tempdir().unwrap();
    let play = |out| format!("play --games 150 --nodes 50 --seed 7 --out {out}");
    let read = |out: &str| fs::read(folder.path().join(out).join("seed-7.games"));
    run(folder.path(), &(play("whole") + " --threads 2")).unwrap();
    let whole = read("whole").unwrap();

    let mut killed = command(folder.path(), &(play("killed") + " --threads 1"));
    let mut child = killed.stdout(Stdio::null()).spawn().unwrap();
    while !read("killed").is_ok_and(|bytes| bytes.len() > 1_000)
        && child.try_wait().unwrap().is_none()
    {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    run(folder.path(), &play("killed")).unwrap();
    assert_eq!(read("killed").unwrap(), whole);

    // A power cut can leave half a record, and zeros after it.
    let torn = [&whole[..whole.len() - 9], &[0; 500]].concat();
    fs::write(folder.path().join("killed/seed-7.games"), torn).unwrap();
    run(folder.path(), &play("killed")).unwrap();
    assert_eq!(read("killed").unwrap(), whole);
}

#[test]
fn games_are_added_only_with_the_settings_and_the_net_that_began_the_file() {
    let folder = tempdir().unwrap();
    let place = |net, name| fs::copy(format!("{NETS}/{net}"), folder.path().join(name)).unwrap();
    let play = |flags| format!("play --out . --games {flags}");
    place("linear.net", "a.net");
    run(folder.path(), &play("1 --nodes 50 --net a.net")).unwrap();
    place("linear.net", "b.net");
    place("amoba.net", "a.net");
    for flags in [
        "1 --nodes 60 --net b.net",
        "2 --nodes 50 --net b.net --variants renju",
        "2 --nodes 50 --net a.net",
    ] {
        assert_refused(folder.path(), &play(flags), "played with other settings");
    }
    run(folder.path(), &play("2 --nodes 50 --net b.net")).unwrap();
}

#[test]
fn a_damaged_or_foreign_file_is_named_and_left_alone() {
    let folder = tempdir().unwrap();
    let sound = fs::read(format!("{FIXTURES}/v1.games")).unwrap();
    let flipped = |place: usize| {
        let mut bytes = sound.clone();
        bytes[place] ^= 3;
        bytes
    };
    for (bytes, cause) in [
        (flipped(20), "its header is damaged"),
        (flipped(100), "game 1 is damaged"),
        ([&sound[..], &[7; 5_000]].concat(), "game 3 is damaged"),
        (
            [&sound[..8], &[3], &sound[9..]].concat(),
            "format version 3",
        ),
        (
            b"h8i9j10 is no game file".to_vec(),
            "not a file of self-play games",
        ),
    ] {
        let path = folder.path().join("seed-1.games");
        fs::write(&path, &bytes).unwrap();
        assert_refused(folder.path(), "play --games 9 --out .", cause);
        assert_refused(folder.path(), "train --data . --out net", cause);
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_wrong_setting_is_refused_before_any_game() {
    let folder = tempdir().unwrap();
    for (arguments, cause) in [
        ("--channels 48", "32 or 64 channels"),
        ("--net missing.net", "missing.net"),
        ("--from missing.net", "missing.net"),
        ("--data missing.games", "missing.games"),
        ("--data .", ". holds no games"),
        ("--variants chess", "unknown rule"),
        ("--variants renju:40", "5 to 22"),
        ("--lines 9", "9 is not in 1..=8"),
        ("--lambda 2", "from 0 to 1"),
    ] {
        assert_refused(
            folder.path(),
            &format!("generation --out next {arguments}"),
            cause,
        );
        assert!(!folder.path().join("next").exists());
    }
}

#[test]
fn tuning_resumes_from_a_version_1_state_of_the_same_run_and_net() {
    let folder = tempdir().unwrap();
    let (path, net) = (
        folder.path().join("tuning.json"),
        folder.path().join("a.net"),
    );
    let tune = "tune --pairs 24 --nodes 100 --variants renju --net a.net --out .";
    let linear = fs::read(format!("{NETS}/linear.net")).unwrap();
    let fixture = fs::read_to_string(format!("{FIXTURES}/tuning-v1.json")).unwrap();
    let fixture = fixture.replace("0123abcd", &format!("{:08x}", crc32fast::hash(&linear)));
    fs::copy(format!("{NETS}/amoba.net"), &net).unwrap();

    let state = fixture.replace("\"aspiration\"", "\"retired\": 7, \"aspiration\"");
    fs::write(&path, format!("\u{feff}{state}").replace('\n', "\r\n")).unwrap();
    assert_refused(folder.path(), tune, "another run");
    fs::write(&net, linear).unwrap();
    assert_refused(folder.path(), &tune.replace("renju", "caro"), "another run");

    // The games are safe by the time that the state is saved.
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    assert_refused(folder.path(), tune, "cannot write");
    assert!(
        fs::read(folder.path().join("tuning-1.games"))
            .unwrap()
            .len()
            > 200
    );
    fs::set_permissions(&path, writable).unwrap();

    let output = run(folder.path(), tune).unwrap().results;
    let aspiration = output
        .lines()
        .find_map(|line| line.strip_prefix("aspiration_delta = "));
    assert!(
        (750..805).contains(&aspiration.unwrap().parse().unwrap()),
        "{output}"
    );
    assert!(output.contains("\nretired = 7\n"), "{output}");
    assert!(fs::read_to_string(path).unwrap().contains("\"pairs\": 24"));
}

#[test]
fn a_tuning_is_played_and_tuned_on_by_its_mean() {
    let folder = tempdir().unwrap();
    fs::copy(
        format!("{FIXTURES}/tuning-v2.json"),
        folder.path().join("a.json"),
    )
    .unwrap();
    let tune = "tune --from a.json --only lmr_four --pairs 16 --nodes 50 --out next";
    let output = run(folder.path(), tune).unwrap().results;
    assert!(output.contains("\nlmp_per_ply = 0\n"), "{output}");
    assert_refused(
        folder.path(),
        &tune.replace("four", "five"),
        "no constant \"lmr_five\"",
    );

    // The mean leaves a node one move to search.
    let duel = "match --tuning a.json --pairs 24 --nodes 600 --variants freestyle --out duel";
    let output = run(folder.path(), duel).unwrap().results;
    let elo: f64 = output.split(' ').next().unwrap().parse().unwrap();
    assert!(elo < -100.0, "{output}");
}

#[test]
fn a_match_favours_the_side_with_more_nodes_whichever_it_is() {
    let folder = tempdir().unwrap();
    let elo = |flags| {
        let printed = run(folder.path(), &format!("match --pairs 12 {flags}")).unwrap();
        assert!(printed.results.ends_with(" in 24 games\n"), "{printed:?}");
        let elo = printed.results.split(' ').next().unwrap();
        elo.parse::<f64>().unwrap()
    };
    assert!(elo("--nodes 1000 --against-nodes 20 --out more") > 100.0);
    assert!(elo("--nodes 20 --against-nodes 1000 --out fewer") < -100.0);
    assert_eq!(elo("--nodes 20 --out equal"), 0.0);
}

#[test]
fn a_loop_resumes_takes_games_from_elsewhere_and_promotes_only_a_winner() {
    let folder = tempdir().unwrap();
    let read = |name: &str| fs::read(folder.path().join("run").join(name)).unwrap();
    fs::copy(format!("{NETS}/linear.net"), folder.path().join("a.net")).unwrap();
    let go = |flags| {
        let fixed = "--net a.net --games 250 --nodes 30 --pairs 150 --threads 2 --out run";
        run(folder.path(), &format!("loop {fixed} {flags}")).unwrap()
    };
    let first = fs::read(folder.path().join("a.net")).unwrap();
    assert!(go("--minutes 0").results.ends_with("generation 0\n"));
    assert_eq!(read("best.net"), first);

    // So high a rate wrecks the net.
    let wrecked = go("--minutes 60 --generations 1 --rate 1 --epochs 20");
    assert!(wrecked.results.contains("not promoted"), "{wrecked:?}");
    assert_eq!(read("best.net"), first);
    let from_the_loser = "loop --minutes 0 --net run/1/amoba.net --out run";
    assert_refused(folder.path(), from_the_loser, "began with another net");

    // Any training beats a net that has learned nothing, so put one in the lead.
    let blank = "train --linear --rate 0 --epochs 1 --data run/1 --out blank";
    run(folder.path(), blank).unwrap();
    fs::rename(
        folder.path().join("blank/amoba.net"),
        folder.path().join("run/1/amoba.net"),
    )
    .unwrap();
    let history = folder.path().join("run/loop.json");
    let text = fs::read_to_string(&history).unwrap();
    fs::write(history, text.replace("false", "true")).unwrap();
    let play = "play --net run/best.net --games 300 --nodes 30 --seed 9 --out run/games";
    run(folder.path(), play).unwrap();
    let second = go("--minutes 60 --generations 2 --window 1 --rate 0.02 --epochs 8");
    assert!(!second.results.contains("generation 1:"), "{second:?}");
    let learned = second.progress.split("learning ").nth(1).unwrap();
    let learned: u32 = learned.split(' ').next().unwrap().parse().unwrap();
    assert!((500..550).contains(&learned), "{second:?}");
    assert!(second.results.ends_with("generation 2\n"), "{second:?}");
    assert_eq!(read("best.net"), read("2/amoba.net"));
}

#[test]
fn an_import_takes_the_teachers_new_games_and_names_a_wrong_line() {
    let folder = tempdir().unwrap();
    let table = "2020\t1\tWISE2\tNOVICE\t1\tfive\t2\th8h9i8a1j8\r\n\
        2020\t1\tWISE2\tOTHER\t1\tfive\t2\th8h9i8a1j8\r\n\
        2020\t1\tOTHER\tNOVICE\t1\tfive\t2\tc3d4e5\r\n";
    let import = "import games.tsv --variant renju --teachers wise --nodes 50 --out .";
    fs::write(folder.path().join("games.tsv"), table).unwrap();
    let done = run(folder.path(), import).unwrap();
    assert!(done.results.ends_with("holds 1 games\n"), "{done:?}");
    assert!(done.progress.contains("1 games that repeat"), "{done:?}");

    let quoted = format!("\"{}\"", table.trim_end().replace('\t', "\"\t\""));
    fs::write(folder.path().join("games.tsv"), quoted).unwrap();
    let results = run(folder.path(), import).unwrap().results;
    assert!(results.ends_with("holds 1 games\n"), "{results}");
    fs::write(folder.path().join("games.tsv"), table.replace('\t', ",")).unwrap();
    assert_refused(folder.path(), import, "parted by tabs");

    let wrong = format!("{table}2020\t1\tWISE\tNOVICE\t1\tfive\t2\th8h8\n");
    fs::write(folder.path().join("games.tsv"), wrong).unwrap();
    assert_refused(folder.path(), import, "line 4");
}

#[test]
fn keep_blends_the_first_net_back_in_and_focus_changes_what_is_learned() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::copy(format!("{NETS}/amoba.net"), folder.join("first.net")).unwrap();
    run(
        folder,
        "play --games 200 --nodes 30 --variants freestyle:9 --out games",
    )
    .unwrap();
    let train = |out: &str, flags: &str| {
        let train = "train --threads 1 --data games --from first.net --epochs 1 --rate 0.1";
        run(folder, &format!("{train} --out {out}{flags}")).unwrap();
        let net = Model::load(folder.join(out).join("amoba.net")).unwrap();
        net.weights().1
    };
    let (first, whole) = (Model::default().weights().1, train("whole", ""));
    assert!((first.iter().zip(whole)).any(|(first, &whole)| first.abs_diff(whole) > 10));
    for ((&first, &whole), &half) in first.iter().zip(whole).zip(train("half", " --keep 0.5")) {
        let [first, whole, half] = [first, whole, half].map(i32::from);
        assert!(
            (first + whole - 2 * half).abs() <= 2,
            "{first}, {half}, {whole}"
        );
    }
    assert!(train("focused", " --focus 0.7") != whole);
    assert_refused(
        folder,
        "train --data games --linear --focus 0.7 --out linear",
        "needs a network",
    );
}
