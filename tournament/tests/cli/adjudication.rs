//! Games that end before the board decides them.

use crate::support::{Folder, MATCH, assert_has};

/// Engine a makes five within a few moves, whatever the two say.
fn run(a: &str, b: &str, flags: &str) -> String {
    format!(
        "run --games 2 --openings fixed.txt --engine ./mock name=a arg=from=0 arg=score={a} \
         --engine ./mock name=b arg=score={b} {flags}"
    )
}

fn stones(folder: &Folder, out: &str) -> Vec<usize> {
    let games = folder.games(out);
    let stones = games.iter().map(|game| &game["times_ms"]);
    stones.map(|ms| ms.as_array().unwrap().len()).collect()
}

#[test]
fn a_game_ends_once_both_engines_agree() {
    for (a, b, flags, reason, results, length) in [
        (
            "-M4",
            "+M5",
            "--end-proved",
            "proved-win",
            ["white", "black"],
            4,
        ),
        (
            "600",
            "-600",
            "--resign 500,2",
            "resignation",
            ["black", "white"],
            6,
        ),
        (
            "5",
            "-5",
            "--draw 5,1,7",
            "agreed-draw",
            ["draw", "draw"],
            7,
        ),
    ] {
        let folder = Folder::new();
        let output = folder.ok(&run(a, b, flags));
        assert_eq!(folder.column("results", "reason"), [reason; 2]);
        assert_eq!(folder.column("results", "result"), results);
        assert_eq!(stones(&folder, "results"), [length; 2]);
        assert!(!output.contains("forfeits"), "{output}");
        assert_has(&folder.ok(&run(a, b, flags)), "resuming after 2");
        folder.refuses(&run(a, b, ""), "other settings");

        folder.ok(&run(a, "77", &format!("{flags} --out alone")));
        assert_eq!(folder.column("alone", "reason"), ["five"; 2]);
    }
}

#[test]
fn the_rules_can_be_tried_on_games_that_were_played_out() {
    let folder = Folder::new();
    folder.ok(&run("-600", "600", ""));
    assert_eq!(stones(&folder, "results"), [11, 12]);
    let output = folder.ok("savings results --resign 500,2");
    assert_has(
        &output,
        "Ended early: 2 of 2 games\nResults changed: 2 (100.0%)",
    );
    // Each game would have had 4 moves, and the two had 19.
    assert_has(&output, "Moves saved: 57.9%");
    assert_has(&folder.ok("savings results --end-proved"), "0 of 2 games");

    folder.refuses("savings results", "give the rules to try");
    folder.ok(&run("-600", "600", "--resign 500,2 --out cut"));
    folder.refuses("savings cut --end-proved", "were adjudicated");
}

#[test]
fn savings_and_a_run_agree_that_the_move_limit_comes_first() {
    // The engines agree at the sixth stone.
    for (limit, reason, ended) in [(6, "move-limit", 0), (7, "resignation", 2)] {
        let folder = Folder::new();
        let run = run("600", "-600", &format!("--draw-after {limit}"));
        folder.ok(&format!("{run} --resign 500,2 --out cut"));
        assert_eq!(folder.column("cut", "reason"), [reason; 2]);
        assert_eq!(stones(&folder, "cut"), [6; 2]);
        folder.ok(&run);
        let output = folder.ok("savings results --resign 500,2");
        assert_has(&output, &format!("Ended early: {ended} of 2 games"));
    }
}

#[test]
fn the_managers_draw_comes_when_25_cells_remain() {
    let folder = Folder::new();
    folder.write("one.txt", "c3");
    let run = format!("{MATCH} --games 2 --openings one.txt --managers-draw");
    folder.ok(&format!("{run} --size 6"));
    assert_eq!(folder.column("results", "reason"), ["move-limit"; 2]);
    assert_eq!(stones(&folder, "results"), [11; 2]);
    folder.ok(&format!("{run} --size 6 --draw-after 4 --out sooner"));
    assert_eq!(stones(&folder, "sooner"), [4; 2]);
    folder.refuses(&format!("{run} --size 5"), "a board larger than 5x5");
}
