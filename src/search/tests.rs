use super::*;
use crate::game::reference::{PlainBoard, Tally, position, samples};
use crate::game::{Color, Point, Position, Rule, Size};

const MIDDLE_GAME: &str = "h8h7i9k7i8f9g7f6i10i11g10f10";

fn nodes(count: u64) -> Limits {
    Limits {
        nodes: Some(count),
        ..Limits::default()
    }
}

fn search_with(engine: &mut Engine, position: &Position, limits: &Limits) -> Report {
    engine
        .search(position, limits, &Control::default(), |_| {})
        .unwrap()
}

fn search(position: &Position, limits: &Limits) -> Report {
    let mut engine = Engine::new();
    engine.set_hash_bytes(1 << 18);
    search_with(&mut engine, position, limits)
}

#[test]
fn a_five_and_a_forced_block_need_no_limit() {
    let five = search(
        &position(Rule::Freestyle, "h8h9i8i9j8j9k8k9"),
        &Limits::default(),
    );
    assert_eq!(five.score(), Score::Win(1));
    let block = search(
        &position(Rule::Freestyle, "h8g8i8a1j8a3k8"),
        &Limits::default(),
    );
    assert_eq!(
        (block.best_move().to_string(), block.depth),
        ("l8".to_string(), 1)
    );
}

#[test]
fn analysis_looks_beyond_a_forced_block() {
    let position = position(Rule::Freestyle, "h8g8i8a1j8a3k8");
    let analysis = Limits {
        analysis: true,
        ..nodes(5_000)
    };
    assert!(search(&position, &analysis).depth > 3);
}

#[test]
fn a_winning_double_three_is_announced_on_a_clock_too() {
    let control = Control::new(Clock::per_move(std::time::Duration::from_secs(60)));
    let position = position(Rule::Freestyle, "h8a1i8a15j9o1j10o15");
    let report = Engine::new().search(&position, &Limits::default(), &control, |_| {});
    assert_eq!(report.unwrap().score(), Score::Win(5));
}

#[test]
fn a_quick_win_by_fours_gets_a_look_for_a_shorter_win() {
    let moves = "e4a5c3b3f4e5g4d4g6f6h5g7h8h4h7i8g5d2";
    let position = Position::parse(Rule::Caro, Size::square(12).unwrap(), moves).unwrap();
    assert_eq!(search(&position, &nodes(300_000)).score(), Score::Win(7));
}

#[test]
fn a_block_that_is_a_foul_is_not_played() {
    let position = position(Rule::Renju, "h8g6f6g5f7g4h7g3g2a1");
    let report = search(&position, &Limits::default());
    assert!(!position.is_foul(report.best_move()));
    assert_eq!(report.score(), Score::Loss(2));
}

#[test]
fn white_leaves_black_only_a_foul_but_claims_no_win() {
    let mut position = Position::new(Rule::Renju, Size::new(7, 5).unwrap());
    let rows = ["XXX.XXO", "OOXOOXX", "XXOOXOO", "OOXXOXO", "XOXO.XO"];
    for (point, spot) in position.size().points().zip(rows.concat().chars()) {
        if spot != '.' {
            position
                .place(point, Color::BOTH[usize::from(spot == 'O')])
                .unwrap();
        }
    }
    position.set_to_move(Color::White);
    let report = search(&position, &nodes(1_000));
    assert_eq!(report.best_move(), Point::new(4, 4));
    assert!(matches!(report.score(), Score::Eval(1_000..)), "{report:?}");
}

#[test]
fn an_open_four_is_made_at_whichever_end_is_not_barred() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        let position = position(rule, "f8a1g8c1h8o1");
        let ends = [Point::new(4, 7), Point::new(8, 7)];
        for (barred, free) in [(ends[0], ends[1]), (ends[1], ends[0])] {
            let limits = Limits {
                depth: Some(1),
                barred: vec![barred],
                ..Limits::default()
            };
            let report = search(&position, &limits);
            assert_eq!((report.best_move(), report.score()), (free, Score::Win(3)));
        }
    }
}

#[test]
fn a_lost_game_is_dragged_out() {
    // Black has two open threes. White's one four delays the five by two plies.
    let report = search(
        &position(Rule::Freestyle, "h8a1i8a2j8a3h3o15i3o13j3"),
        &nodes(20_000),
    );
    assert_eq!(report.score(), Score::Loss(6));
}

#[test]
fn one_thread_repeats_itself() {
    let position = position(Rule::Standard, MIDDLE_GAME);
    let [first, second] = [(); 2].map(|()| search(&position, &nodes(20_000)));
    assert_eq!((first.lines, first.nodes), (second.lines, second.nodes));
}

#[test]
fn several_threads_report_every_depth_up_to_the_limit() {
    let position = position(Rule::Freestyle, "h8h7i9k7");
    let mut engine = Engine::new();
    engine.set_threads(4);
    for lines in [1, 3] {
        let depth = Some(7);
        let limits = Limits {
            depth,
            lines,
            ..Limits::default()
        };
        let mut depths = Vec::new();
        let note = |report: &Report| depths.push(report.depth);
        let report = engine
            .search(&position, &limits, &Control::default(), note)
            .unwrap();
        assert_eq!(depths, [1, 2, 3, 4, 5, 6, 7, 7]);
        assert!(
            report.lines.len() == lines && report.lines.is_sorted_by(|a, b| a.score >= b.score)
        );
    }
}

#[test]
fn lines_are_distinct_ordered_and_not_barred() {
    let position = position(Rule::Freestyle, "h8h7i9k7");
    let best = search(&position, &nodes(5_000)).best_move();
    let limits = Limits {
        lines: 4,
        barred: vec![best, Point::new(200, 200)],
        ..nodes(20_000)
    };
    let lines = search(&position, &limits).lines;
    let firsts: std::collections::HashSet<Point> = lines.iter().map(|line| line.moves[0]).collect();
    assert!(firsts.len() == 4 && !firsts.contains(&best), "{lines:?}");
    assert!(lines.is_sorted_by(|a, b| a.score >= b.score), "{lines:?}");
}

#[test]
fn several_lines_come_from_a_completed_iteration() {
    let position = position(Rule::Freestyle, "h8h7i9k7");
    for count in (2_000..6_000).step_by(500) {
        let limits = Limits {
            lines: 4,
            ..nodes(count)
        };
        let stopped = search(&position, &limits);
        let to_its_depth = Limits {
            nodes: None,
            depth: Some(stopped.depth),
            ..limits
        };
        assert_eq!(stopped.lines, search(&position, &to_its_depth).lines);
    }
}

#[test]
fn several_lines_keep_a_win_from_an_unfinished_iteration() {
    let finds_the_win_midway = |moves, count| {
        let position = position(Rule::Freestyle, moves);
        let limits = Limits {
            lines: 4,
            ..nodes(count)
        };
        let mut wins = Vec::new();
        let note = |report: &Report| wins.push(matches!(report.score(), Score::Win(_)));
        let result = Engine::new().search(&position, &limits, &Control::default(), note);
        result.is_ok() && wins.ends_with(&[false, true])
    };
    // In which iteration a win shows depends on the net, so one position would not do.
    let shows_it = |moves| (1..100).any(|polls| finds_the_win_midway(moves, 128 * polls));
    let won = [
        "h8a1i8a15j9o1",
        "h8a1i9a15j8o1",
        "h8a1i9a15k8o1",
        "h8a1j8a15i11o1",
    ];
    assert!(won.into_iter().any(shows_it));
}

#[test]
fn a_panic_still_yields_a_move_and_a_working_engine() {
    let position = position(Rule::Freestyle, "h8h7i9k7");
    let mut engine = Engine::new();
    engine.set_threads(2);
    let mut fail = |report: &Report| assert!(report.depth < 3, "a deliberate panic");
    let report = engine
        .search(
            &position,
            &Limits::default(),
            &Control::default(),
            &mut fail,
        )
        .unwrap();
    assert!(report.depth == 3 && position.is_free(report.best_move()));
    assert_eq!(report.internal_error.as_deref(), Some("a deliberate panic"));
    let next = search_with(&mut engine, &position, &nodes(5_000));
    assert!(next.nodes >= 5_000 && next.internal_error.is_none());
    assert_eq!(engine.take_internal_error(), report.internal_error);
    assert_eq!(engine.take_internal_error(), None);
}

#[test]
#[should_panic(expected = "the search panicked: out of bounds")]
fn any_other_panic_fails_the_test_that_meets_it() {
    let (position, control) = (position(Rule::Freestyle, "h8h7"), Control::default());
    let _ = Engine::new().search(&position, &nodes(100), &control, |_| {
        panic!("out of bounds")
    });
}

#[test]
fn a_full_board_is_an_error() {
    let size = Size::square(5).unwrap();
    let position = Position::from_moves(Rule::Freestyle, size, size.points()).unwrap();
    let result = Engine::new().search(&position, &Limits::default(), &Control::default(), |_| {});
    assert_eq!(result.unwrap_err().to_string(), "the board is full");
}

#[test]
fn short_proofs_hold_against_an_unpruned_search() {
    let (mut wins, mut losses) = (Tally::default(), Tally::default());
    for (i, position) in samples(300, 6..=7, 1).enumerate() {
        let (plain, us) = (PlainBoard::new(&position), position.to_move());
        let mut engine = Engine::new();
        engine.set_threads(1 + i % 3);
        let report = search_with(&mut engine, &position, &nodes(3_000));
        let best = report.best_move();
        assert!(position.is_legal(best));
        let holds = match report.score() {
            Score::Win(1) => plain.wins(best, us),
            Score::Win(plies @ ..=5) => {
                wins.add(&position);
                plain.with(best, us).must_lose(!us, plies - 1)
            }
            Score::Loss(plies @ ..=6) => {
                losses.add(&position);
                plain.must_lose(us, plies)
            }
            _ => !plain.can_win(us, 3),
        };
        assert!(holds, "{} in {position:?}", report.score());
    }
    wins.expect_for_each_rule(2, "short wins");
    assert!(losses.total() >= 5, "too few short losses");
}

#[test]
fn an_announced_win_is_won_in_time_against_a_stronger_defender() {
    let mut wins = Tally::default();
    for (i, start) in samples(300, 9..=12, 0).enumerate() {
        let (mut position, us) = (start.clone(), start.to_move());
        let (mut attacker, mut defender) = (Engine::new(), Engine::new());
        attacker.set_threads(1 + i % 3);
        let mut report = search_with(&mut attacker, &position, &nodes(2_000));
        let Score::Win(announced) = report.score() else {
            continue;
        };
        for _ in 0..announced / 2 {
            position.play(report.best_move()).unwrap();
            if position.outcome().is_some() {
                break;
            }
            let reply = search_with(&mut defender, &position, &nodes(10_000)).best_move();
            position.play(reply).unwrap();
            if position.outcome().is_some() {
                break;
            }
            report = search_with(&mut attacker, &position, &nodes(2_000));
        }
        if position.outcome().is_none() {
            position.play(report.best_move()).unwrap();
        }
        let winner = position.outcome().and_then(|outcome| outcome.winner());
        assert_eq!(winner, Some(us), "+M{announced} in {start:?}");
        if announced > 5 {
            wins.add(&start);
        }
    }
    wins.expect_for_each_rule(2, "wins of over five plies");
}
