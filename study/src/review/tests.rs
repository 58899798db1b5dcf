//! Remarks from given scores, and whole reviews of games that proofs decide.

use amoba::{Point, Rule, Score};
use amoba_records::sgf;

use super::*;
use crate::Line;
use crate::game::tests::{FOUR_THREE, at, game, open, panic_in};

const EFFORT: Effort = Effort::Nodes(5_000);
/// Black leaves a five at move 9, and White makes one.
const FIVE_LEFT: &str = "e8d8f8a1g8a2h8a3o15a4o14a5";

/// Each pair is the score of a move, and that of the best other move.
fn given(points: &[(i32, i32)], result: &str) -> Review {
    given_from(points, result, Some(1))
}

fn given_from(points: &[(i32, i32)], result: &str, from: Option<usize>) -> Review {
    let moves = ('a'..).zip(points).zip(["B", "W"].iter().cycle());
    let moves: String = moves
        .map(|((row, _), side)| format!(";{side}[a{row}]"))
        .collect();
    let mut review = Review::new(&open(&format!("(;RE[{result}]{moves})")), from).unwrap();
    for &(played, other) in points.iter().rev() {
        let (score, moves) = (Score::Eval(other), vec![Point::new(7, 7)]);
        let mut judgement = Judgement {
            played: Score::Eval(played),
            rival: Some(Line { score, moves }),
            fault: None,
        };
        judgement.fault = (judgement.cost() >= LEAST_COST).then_some(Fault::Mistake);
        review.add(judgement);
    }
    review
}

fn reviewed(game: &Game, from: Option<usize>) -> Review {
    let mut review = Review::new(game, from).unwrap();
    for judgement in review.analysis(Engine::new(), EFFORT) {
        review.add(judgement.unwrap());
    }
    review
}

fn labels(review: &Review) -> Vec<(usize, &'static str)> {
    let remarks = review.remarks();
    remarks
        .iter()
        .map(|r| (r.number, &*r.label().leak()))
        .collect()
}

fn missed_wins(review: &Review) -> Vec<usize> {
    let remarks = review.remarks().into_iter().filter(Remark::is_missed_win);
    remarks.map(|remark| remark.number).collect()
}

#[test]
fn the_turning_point_is_the_last_mistake_that_was_not_given_back() {
    // Black blunders, White returns the favour, and then Black slides.
    let points = [
        (-900, 0),
        (-10, 900),
        (-50, 10),
        (50, 0),
        (-400, -50),
        (400, 0),
        (-999, -400),
    ];
    let expected = [(1, "mistake"), (2, "mistake"), (5, "likely turning point")];
    assert_eq!(labels(&given(&points, "")), expected);
}

#[test]
fn a_first_stone_is_not_blamed_once_the_chances_have_come_back() {
    // As in swap2: Black's stone on the edge, White's bad one, and a slide from 48% or from 35%.
    for back in [-20, -160] {
        let points = [
            (-500, 900),
            (-back, 500),
            (back, back),
            (200, 0),
            (-400, -300),
            (900, 400),
        ];
        let remarks = given(&points, "W+R").remarks();
        assert!(remarks[0].number == 1 && remarks.iter().all(|it| !it.is_turning_point));
    }
}

#[test]
fn a_last_poor_chance_does_not_take_the_blame_from_a_large_mistake() {
    // Black falls from 50% to 3%, gets 17% or 22% back, and loses that too.
    for back in [-400, -320] {
        let points = [(-900, 0), (-back, 900), (-2_000, back), (2_000, 0)];
        let mut review = given(&points, "W+R");
        review.judgements[1].fault = Some(Fault::Mistake);
        assert_eq!(review.losing_ply(), Some(1));
    }
}

#[test]
fn stones_that_look_laid_as_in_swap2_get_no_remark() {
    // Black's chance after each move. The best move would have kept the chance before it.
    for (points, blamed, excused) in [
        // Three stones that leave an even game, or a poor one, and a real mistake.
        (&[-500, 600, 0, 0, 0, 0, -900][..], &[7][..], Some(5)),
        (&[900, 900, 0, 700, 700, 700, -900], &[4, 7], Some(3)),
        (&[-900, -900, -900, -900, -900], &[], Some(3)),
        (&[900, 900, -700, -700, -700, 0, -900], &[6, 7], Some(3)),
        // Two more stones make it even.
        (&[900, 900, 0, 700, 0, 0, -900], &[7], Some(5)),
        (&[900, 900, 900, 900, 0, 0, -900], &[7], Some(5)),
        // Free play, thrown away by the third stone or the fifth.
        (&[900, 900, -900, -900, -900], &[3], None),
        (&[900, 900, 900, 900, -900], &[5], None),
    ] {
        let befores = [900].iter().chain(points);
        let scores = (points.iter().zip(befores).zip([1, -1].iter().cycle()))
            .map(|((after, before), sign)| (after * sign, before * sign));
        let scores = Vec::from_iter(scores);
        let review = given_from(&scores, "W+R", None);
        let numbers = Vec::from_iter(review.remarks().iter().map(|it| it.number));
        assert_eq!(
            (&numbers[..], review.excused()),
            (blamed, excused),
            "{points:?}"
        );
        assert_eq!(given(&scores, "W+R").excused(), None);
        for names in ["PW[Amoba Club", "PB[Player]PW[Player"] {
            let played_here = given_from(&scores, &format!("W+R]{names}"), None);
            assert_eq!(played_here.excused(), None);
        }
    }
}

#[test]
fn the_losing_move_of_a_quiet_game_is_found_at_the_sites_effort() {
    let moves = "i8i7h5h7g6f7g7g8h9j7j5g5l7f6i4h3k4i3h4j4j3k2k5f9k6m8k7k3k8";
    let mut review = Review::new(&game(Rule::Standard, moves), Some(11)).unwrap();
    for judgement in review.analysis(Engine::new(), Effort::REVIEW) {
        review.add(judgement.unwrap());
    }
    let losing = review.remarks().into_iter().find(|it| it.is_turning_point);
    assert_eq!(losing.map(|it| it.number), Some(14));
}

fn last_remark(rule: Rule, moves: &str) -> Option<Remark> {
    let game = game(rule, moves);
    reviewed(&game, Some(game.ply())).remarks().pop()
}

#[test]
fn a_four_or_an_open_three_that_is_left_is_named_even_in_a_lost_position() {
    for (moves, text) in [
        (
            "g8a1h8o1i8a15",
            "This leaves Black's open three, g8 h8 i8. ",
        ),
        (
            "f8a1h8o1i8a15",
            "This leaves Black's open three, f8 h8 i8. ",
        ),
        (
            "g8f8h8o1i8a1k8a15",
            "This leaves Black's four, g8 h8 i8 k8. ",
        ),
        // An open four, and two open threes.
        ("g8a1h8o1i8o15j8a15", "blocks it, but loses too."),
        ("g8a1h8o1i9o15i10a4i8a15", "blocks it, but loses too."),
    ] {
        for rule in [Rule::Freestyle, Rule::Standard, Rule::Caro] {
            let remark = last_remark(rule, moves).unwrap_or_else(|| panic!("{rule} {moves}"));
            assert!(remark.describe().contains(text), "{}", remark.describe());
            assert!(!(remark.was_lost() && remark.is_turning_point));
        }
    }
}

#[test]
fn a_block_with_a_gap_stops_an_open_three_only_in_caro() {
    let cause = |rule| Some(last_remark(rule, "g8a1h8o1i8k8")?.reason?.cause);
    assert_eq!(cause(Rule::Freestyle), Some(Cause::OpenThree));
    assert_ne!(cause(Rule::Caro), Some(Cause::OpenThree));
}

#[test]
fn a_block_that_cannot_stop_all_is_no_neglect_and_nor_is_a_four_against_a_three() {
    for moves in [
        "g8a1h8o1i8o15j8k8",
        "g8a1h8o1i9o15i10a4i8j8",
        "o15a1o13a2g8a3h8o1i8a4",
    ] {
        let reason = last_remark(Rule::Freestyle, moves).and_then(|it| it.reason);
        assert!(reason.is_none_or(|it| it.stones.is_empty()), "{moves}");
    }
}

#[test]
fn a_loss_to_fours_comes_with_its_line_and_makes_a_puzzle() {
    let game = game(Rule::Freestyle, "e8d8f8a1g8c1h9m1h10o1");
    let review = reviewed(&game, Some(10));
    let reason = Reason::of(&review.turns()[0], Score::Loss(6)).unwrap();
    assert_eq!((reason.cause, reason.line.len()), (Cause::Fours, 5));
    assert_eq!(Reason::of(&review.turns()[0], Score::Eval(-900)), None);

    let review = reviewed(
        &self::game(Rule::Freestyle, &format!("{FOUR_THREE}o15")),
        Some(11),
    );
    let puzzle = review.puzzle(&review.remarks()[0]).unwrap();
    assert_eq!(
        (&puzzle.start, puzzle.solution[0]),
        (game.position(), at("h8"))
    );
}

#[test]
fn a_win_in_three_that_is_passed_over_is_always_named() {
    // A four-three, two threes and an open four. Black may well win anyway.
    for moves in [
        "e8d8f8a1g8c1h9m1h10o1a15",
        "g8a1h8o1i9o15i10a4a15",
        "g8a1h8o1i8o15a15",
    ] {
        let remark = last_remark(Rule::Freestyle, moves).unwrap_or_else(|| panic!("{moves}"));
        assert!(remark.is_missed_win() && remark.better.score >= Score::Win(5));
    }
}

#[test]
fn many_reviews_add_up() {
    let review = reviewed(&game(Rule::Freestyle, FIVE_LEFT), Some(11));
    let mut digest = Digest::default();
    let brief = Brief::of(&review, None::<&str>, &Color::BOTH);
    let brief = serde_json::from_str(&serde_json::to_string(&brief).unwrap()).unwrap();
    digest.add(&brief, &Color::BOTH);
    assert_eq!(digest.distinct_openings().len(), 1);
    digest.add(&brief, &[Color::Black]);
    assert_eq!(digest.distinct_openings().len(), 2);
    assert_eq!(
        digest.puzzles(),
        [review.puzzle(&review.remarks()[0]).unwrap()]
    );
    let [(_, black), (_, white)] = digest.colors()[..] else {
        panic!("both have played");
    };
    assert_eq!(
        (black.games, black.results.losses, black.accuracy()),
        (2, 2, Some(0.0))
    );
    assert_eq!(
        (white.games, white.results.wins, white.accuracy()),
        (1, 1, Some(1.0))
    );
    assert_eq!(digest.mistakes(), [(Mistake::MissedWin, 2)]);
    let mirrored = Review::new(&game(Rule::Freestyle, "h11h12h10"), None).unwrap();
    assert_eq!(digest.openings()[0].0, mirrored.first_stones());
}

#[test]
fn a_slow_slide_or_a_loss_on_time_has_no_losing_move() {
    let slide = given(&[(-150, 0), (150, 0), (-300, -150)], "W+R");
    assert_eq!(labels(&slide), []);
    assert!(slide.summary().unwrap().contains("lost Black the game"));
    let on_time = given(&[(50, 100), (-50, -90)], "W+T");
    assert!(on_time.summary().unwrap().starts_with("No missed win"));
}

#[test]
fn a_winning_move_is_no_missed_win_though_the_game_stops_at_a_forced_move() {
    let review = reviewed(&game(Rule::Freestyle, "h8i9i7g9j7k7j8i8h6g5j9j6"), Some(9));
    assert_eq!(labels(&review), []);
    assert_eq!(review.black_chance(9), Some(1.0));
    assert!(matches!(review.black_score(9), Some(Score::Win(_))));
}

#[test]
fn a_slower_win_is_no_missed_win() {
    // The four at d15 comes first, and h8 still wins after it.
    let spare_four = format!("{FOUR_THREE}a15d13b15f13c15h13d15e15");
    assert_eq!(
        labels(&reviewed(&game(Rule::Freestyle, &spare_four), Some(17))),
        []
    );
    let five_put_off = game(Rule::Freestyle, "e8a1f8a3g8a5h8a7o15");
    assert_eq!(labels(&reviewed(&five_put_off, Some(9))), []);
}

#[test]
fn a_missed_win_comes_with_both_proofs() {
    let review = reviewed(&game(Rule::Freestyle, "e8d8f8c7g8d7h8e6o15i8"), Some(9));
    let text = review.remarks()[0].describe();
    assert!(text.starts_with("Move 9, Black o15: missed win"), "{text}");
    assert!(text.contains("i8 wins by force: i8. Now "), "{text}");
    let review = reviewed(&game(Rule::Freestyle, FIVE_LEFT), Some(11));
    assert_eq!(labels(&review), [(11, "missed win, losing move")]);
    assert!(
        review.remarks()[0]
            .describe()
            .ends_with("Now White wins by force.")
    );
}

#[test]
fn the_surer_a_loss_the_less_it_need_cost() {
    let is_fault = |played, best| analysis::is_costly(played, Score::Eval(best));
    // Chances of 15%, 30% and 40%.
    let [poor, worse, fair] = [-444, -217, -104];
    assert!(is_fault(Score::Loss(2), poor) && is_fault(Score::Loss(4), poor));
    assert!(!is_fault(Score::Loss(6), poor) && is_fault(Score::Loss(6), worse));
    assert!(!is_fault(Score::Eval(-2_000), worse) && is_fault(Score::Eval(-2_000), fair));
}

#[test]
fn a_foul_or_a_pass_can_miss_a_win() {
    let foul = game(Rule::Renju, "a1o1a2o3a3o5a4o7f8o9g8o11h6o13h7o15h8");
    assert_eq!(missed_wins(&reviewed(&foul, Some(17))), [17]);
    let pass = open("(;SZ[15]AW[aa][ab][ac][ad]AB[oa][ob][oc][od]PL[W];W[];B[oe])");
    let text = reviewed(&pass, None).remarks()[0].describe();
    assert!(text.starts_with("Move 1, White pass: missed win"), "{text}");
}

#[test]
fn imposed_stones_get_no_remark() {
    let moves = amoba::parse_moves(FIVE_LEFT).unwrap();
    let psq = |imposed| {
        let line = |(index, at): (usize, &Point)| {
            format!(
                "{},{},{}\n",
                at.x + 1,
                at.y + 1,
                if index < imposed { 0 } else { 50 }
            )
        };
        let lines: String = moves.iter().enumerate().map(line).collect();
        open(&format!("Piskvorky 15x15, 11:11, 0\n{lines}"))
    };
    assert!(missed_wins(&reviewed(&psq(10), None)).contains(&11));
    let review = reviewed(&psq(11), None);
    assert_eq!((review.opening(), labels(&review)), (11, vec![]));
    assert_eq!(review.black_chance(10), None);
    assert_eq!(missed_wins(&reviewed(&psq(11), Some(11))), [11]);
    let error = Review::new(&psq(11), Some(13)).err().unwrap();
    assert_eq!(error.to_string(), "the game has only 12 moves");
}

#[test]
fn an_annotated_record_keeps_all_it_had_and_a_second_review_replaces_the_first() {
    let text = "(;SZ[15]PB[Ann]XX[kept]AB[aa][ab][ac][ad]AW[oa][ob][oc][od](;B[hh]C[my note];W[oe])(;B[oe]))";
    let annotated = reviewed(&open(text), None).annotated();
    let mut game = open(&sgf::write(&annotated));
    game.go_to(1);
    let comment = game.comment();
    assert_eq!(comment[0], "my note");
    assert!(comment[1].starts_with("Amoba: Move 1, Black h8: missed win"));
    assert_eq!(game.variations(), ["h8", "o11", "a11"]);
    assert!(
        ["XX[kept]", "PB[Ann]", "BM[1]"]
            .iter()
            .all(|part| sgf::write(&annotated).contains(part))
    );
    assert_eq!(reviewed(&game, None).annotated(), annotated);
    game.choose(1, 2).unwrap();
    assert_eq!(
        (game.last_move(), game.winner()),
        (Some(at("a11")), Some(Color::Black))
    );
}

#[test]
fn a_move_that_came_with_set_up_stones_cannot_be_tried_again() {
    let stones = "AB[aa][ab][ac][ad]AW[oa][ob][oc][od]";
    for (joint, can_retry) in [(";", true), ("", false)] {
        let text = format!("(;SZ[15];B[hh];W[ii];{stones}{joint}B[jj];W[oe])");
        let review = reviewed(&open(&text), None);
        let mut remarks = review.remarks().into_iter();
        let remark = remarks.find(|it| it.played == Some(at("j6"))).unwrap();
        assert_eq!(review.can_retry(&remark), can_retry);
        let mut game = open(&text);
        let started = review.start_retry(&mut game, remark.ply).ok();
        assert_eq!(started, can_retry.then_some(Retry::Open));
        assert_eq!(game.ply() == remark.ply - 1, can_retry);
        let next = review.next_retry(Retry::Shown, remark.ply - 1);
        assert_eq!(review.next_retry(Retry::Open, remark.ply - 1), None);
        assert_eq!(next == Some(remark.ply), can_retry);
        assert_ne!(
            review.next_retry(Retry::Shown, remark.ply),
            Some(remark.ply)
        );
    }
}

#[test]
fn a_second_try_is_refused_if_it_is_a_foul_or_the_last_is_still_being_judged() {
    let game = game(Rule::Renju, "f8a1g8c1h6e1h7g1");
    let refusal = |retry: Retry, name| retry.play(&game, at(name)).unwrap_err().to_string();
    let tried = at("o15");
    let judging = Retry::Judging { tried };
    assert_eq!(refusal(judging, "o15"), "It is not your move");
    for (retry, expected, is_done) in [
        (judging.judged(None), Retry::Open, false),
        (judging.judged(Some(false)), Retry::Failed { tried }, false),
        (judging.judged(Some(true)), Retry::Solved { tried }, true),
        (Retry::Shown.judged(Some(false)), Retry::Shown, true),
    ] {
        assert_eq!((retry, retry.is_done()), (expected, is_done));
        assert!(refusal(retry, "h8").starts_with("h8 is forbidden"));
        assert_eq!(retry.play(&game, tried).unwrap(), judging);
    }
}

#[test]
fn a_second_try_holds_only_if_it_is_about_as_good() {
    let game = game(Rule::Freestyle, "e8a1f8a2g8a3h8a4");
    let (score, moves) = (Score::Win(1), vec![at("i8")]);
    let better = Line { score, moves };
    let tried = |name| retry(&mut Engine::new(), game.position(), at(name), &better).unwrap();
    assert_eq!(["i8", "d8"].map(tried), [(score, true); 2]);
    assert_eq!(tried("o15"), (Score::Loss(2), false));
}

#[test]
fn a_panic_in_a_search_fails_the_review() {
    let review = Review::new(&game(Rule::Freestyle, "h8i9"), None).unwrap();
    let mut engine = Engine::new();
    panic_in(&mut engine);
    let error = review.analysis(engine, EFFORT).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("search short: \"staged\""));
}

#[test]
fn a_review_follows_its_line_until_the_rule_changes() {
    let mut game = game(Rule::Freestyle, "h8i9j10");
    let review = Review::new(&game, None).unwrap();
    game.go_to(1);
    game.play(at("a1")).unwrap();
    game.promote();
    assert_eq!(review.route_in(&game), Some(vec![0, 1, 0]));
    assert_eq!(review.shared_with(&game), 1);
    game.set_rule(Rule::Renju).unwrap();
    assert_eq!(review.route_in(&game), None);
}

#[test]
fn a_detour_keeps_its_name_at_the_turning_point() {
    let remark = Remark {
        is_replaceable: true,
        ply: 9,
        number: 9,
        side: Color::Black,
        played: None,
        score: Score::Eval(-300),
        fault: Fault::MissedWin { reply: None },
        is_detour: true,
        is_turning_point: true,
        reason: None,
        better: crate::Line {
            score: Score::Win(3),
            moves: Vec::new(),
        },
    };
    assert_eq!(remark.label(), "missed quick win, likely turning point");
}
