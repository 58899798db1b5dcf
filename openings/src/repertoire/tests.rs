use amoba::Color::{Black, White};
use amoba_study::notation::{pos_string, spaced};

use super::*;
use crate::explorer::Explorer;

const DAY: u64 = 86_400;

fn position(moves: &str) -> Position {
    Position::parse(Rule::Renju, Size::default(), moves).unwrap()
}

fn game(text: &str) -> Record {
    amoba_records::parse_text(text).unwrap().remove(0)
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn of_trees(color: Color, trees: &[&str]) -> Repertoire {
    let mut repertoire = Repertoire::new(Rule::Renju, Size::default());
    let (from, depth) = (&position(""), None);
    for tree in trees {
        repertoire
            .add_tree(&game(tree), Reach { color, from, depth })
            .unwrap();
    }
    repertoire
}

fn listed(repertoire: &Repertoire) -> Vec<String> {
    let line = |it: &Card| {
        format!(
            "{}: {}",
            pos_string(&moves_of(&it.position)),
            spaced(&it.moves)
        )
    };
    repertoire.cards().into_iter().map(line).collect()
}

#[test]
fn a_file_of_version_1_opens_whole_and_a_bad_card_is_named() {
    let text = include_str!("../../tests/fixtures/repertoire-v1.json");
    let repertoire = Repertoire::parse(text.as_bytes()).unwrap();
    let card = repertoire.card(&position("h8g8")).unwrap();
    assert_eq!((card.streak, card.misses, card.due), (2, 1, 1_800_000_000));
    assert_eq!(card.moves_on(&position("h8g8")).len(), 3);
    assert_eq!(repertoire.write().unwrap(), text);
    for (old, new, cause) in [
        ("\"i7\"", "\"h8\"", "card 2: h8 is occupied"),
        ("\"version\": 1", "\"version\": 2", "version 2"),
    ] {
        let error = Repertoire::parse(text.replace(old, new).as_bytes()).unwrap_err();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
}

#[test]
fn a_tree_gives_its_marked_moves_or_else_all() {
    let tree =
        "(;B[hh](;W[hg]MA[hj](;B[ig];W[gi];B[ii])(;B[hj];W[gg];B[gh]))(;W[ig](;B[ii])(;B[jf])))";
    assert_eq!(
        listed(&of_trees(Black, &[tree])),
        [": h8", "h8h9: h6", "h8h9h6g9: g8", "h8i9: i7 j10"]
    );
    let mut repertoire = of_trees(White, &[]);
    let (color, from, depth) = (White, &position("h8g8j8"), Some(4));
    assert_eq!(
        repertoire
            .add_tree(&game(tree), Reach { color, from, depth })
            .unwrap(),
        1
    );
    assert_eq!(listed(&repertoire), ["h8h9h6: g9"]);
}

#[test]
fn ones_games_give_the_move_that_one_plays_most() {
    let mut games = Explorer::default();
    for (black, moves) in [
        ("Me", "h8h9i9"),
        ("Me", "h8g8g7"),
        ("Me", "h8h9h6"),
        ("Me", "h8i9j10g7g9"),
        ("Bo", "h8h10h9"),
    ] {
        let mut played = game(moves);
        played.set_player(Color::Black, black);
        games.add(&played);
    }
    let mut repertoire = of_trees(Black, &[]);
    let (color, from, depth) = (Black, &position(""), Some(4));
    repertoire
        .add_games(&games, "me", Reach { color, from, depth })
        .unwrap();
    assert_eq!(listed(&repertoire), [": h8", "h8h9: i9", "h8i9: j10"]);
}

#[test]
fn a_players_game_that_states_no_size_counts_on_any_board_as_far_as_it_fits() {
    let (mut games, sizeless) = (Explorer::default(), "(;PB[Me];B[hh];W[hg];B[ig])");
    for sgf in [sizeless, "(;PB[Me]SZ[13];B[aa])"] {
        games.add(&game(sgf));
    }
    for (side, moves) in [(20, 2), (15, 2), (8, 1)] {
        let from = &Position::new(Rule::Freestyle, Size::square(side).unwrap());
        let (color, depth) = (Black, None);
        let added = Repertoire::new(from.rule(), from.size()).add_games(
            &games,
            "me",
            Reach { color, from, depth },
        );
        assert_eq!(added.unwrap(), moves, "{side}");
        let added = Repertoire::new(from.rule(), from.size())
            .add_tree(&game(sizeless), Reach { color, from, depth });
        assert_eq!(added.unwrap(), moves, "{side}");
    }
}

#[test]
fn a_move_that_is_taken_out_takes_only_its_own_lines_along() {
    let mut repertoire = of_trees(Black, &["h8h9i9g7j9k9k10", "h8h9i9i8g10", "h8g7i9h9j9"]);
    assert_eq!(repertoire.unmark(&position("h8h9"), point("h6")), 0);
    assert_eq!(repertoire.unmark(&position("h8h9"), point("g9")), 2);
    assert_eq!(
        listed(&repertoire),
        [": h8", "h8g7: i9", "h8h9i9g7: j9", "h8h9i9g7j9k9: k10"]
    );
}

#[test]
fn it_says_who_left_it_and_where_in_any_image() {
    let repertoire = of_trees(Black, &["h8i9j10g9i7"]);
    let left = |moves| repertoire.departure(&game(moves), Black).unwrap();
    let (number, played, expected) = (5, point("a1"), vec![point("g9")]);
    assert_eq!(
        left("h8g7f6i7a1b2"),
        Departure::Own {
            number,
            played,
            expected
        }
    );
    assert_eq!(
        left("h8i9j10a1b2"),
        Departure::Opponent { number: 4, played }
    );
    assert_eq!(left("h8i9j10g9i7a1b2"), Departure::Followed { number: 5 });
    assert_eq!(left("j10g9h8i9i7"), Departure::Followed { number: 5 });
    assert_eq!(
        repertoire.departure(&game("h8i9j10"), White).unwrap(),
        Departure::NeverIn
    );
}

#[test]
fn a_foul_in_a_drill_is_refused_and_is_no_miss() {
    let (mut repertoire, asked) = (of_trees(Black, &[]), position("f8a1g8a3h6a5h7a7"));
    repertoire.mark(&asked, point("e8")).unwrap();
    let mut drill = Drill::new(&repertoire, None, DAY, 20);
    let refusal = drill.answer(&mut repertoire, Some(point("h8")), DAY);
    assert_eq!(refusal.err().unwrap().to_string(), "h8 is forbidden");
    assert_eq!(drill.question(), Some(&asked));
    assert_eq!(repertoire.cards()[0].misses, 0);
}

#[test]
fn a_missed_move_comes_back_in_the_drill_and_sooner_after_it() {
    let mut repertoire = of_trees(Black, &["h8h9i9g7j9k9k10l11j10"]);
    let (now, mut asked) = (100 * DAY, Vec::new());
    let mut drill = Drill::new(&repertoire, None, now, 20);
    assert!(
        drill
            .answer(&mut repertoire, Some(point("z9")), now)
            .is_err()
    );
    for answer in ["a1", "g9", "j9", "k10", "h8", "j10"] {
        asked.push(drill.question().unwrap().stones().len());
        let verdict = drill
            .answer(&mut repertoire, Some(point(answer)), now)
            .unwrap();
        assert_eq!(verdict == Answer::Right, answer != "a1");
    }
    assert_eq!(
        (asked, drill.left(), drill.missed()),
        (vec![0, 2, 4, 6, 0, 8], 0, 1)
    );
    let due = |repertoire: &Repertoire, time| Drill::new(repertoire, None, time, 20).left();
    assert_eq!(
        [60, DAY / 4, DAY].map(|wait| due(&repertoire, now + wait)),
        [0, 1, 5]
    );
    let first = Drill::new(&repertoire, None, now + DAY, 1);
    assert_eq!(first.question(), Some(&position("")));

    // Practice ahead of time earns no longer wait.
    for (time, due_next_day) in [(now + 60, 5), (now + DAY, 1)] {
        let mut drill = Drill::new(&repertoire, None, u64::MAX, 20);
        while let Some(position) = drill.question() {
            let right = repertoire.card(position).unwrap().moves[0];
            drill.answer(&mut repertoire, Some(right), time).unwrap();
        }
        assert_eq!(due(&repertoire, time + DAY), due_next_day);
    }
}

#[test]
fn copies_merge_to_all_their_moves_and_the_later_drill() {
    let of = |moves: &str| {
        let end = Position::parse(Rule::Renju, Size::default(), moves).unwrap();
        let mut repertoire = Repertoire::new(Rule::Renju, Size::default());
        repertoire.add_line(&end, Color::White).unwrap();
        repertoire
    };
    let (mut drilled, mirrored) = (of("h8h9"), of("h8h7i7g9"));
    let answer = Some("h9".parse().unwrap());
    (Drill::new(&drilled, None, 5, 1).answer(&mut drilled, answer, 5)).unwrap();
    for (mut ours, theirs) in [(drilled.clone(), &mirrored), (mirrored.clone(), &drilled)] {
        ours.merge(theirs).unwrap();
        let cards = ours.cards().into_iter();
        assert!(
            cards
                .map(|it| (it.moves.len(), it.streak))
                .eq([(1, 1), (1, 0)])
        );
    }
    assert!(
        drilled
            .merge(&Repertoire::new(Rule::Standard, Size::default()))
            .is_err()
    );
}

#[test]
fn a_drill_asks_what_is_due_and_only_then_what_is_not() {
    let mut repertoire = of_trees(Black, &["h8h9i9"]);
    for (due, answer) in [(2, "h8"), (1, "i9")] {
        let mut drill = Drill::due_or_next(&repertoire, None, DAY);
        assert_eq!(drill.left(), due);
        let answer = drill.answer(&mut repertoire, Some(point(answer)), DAY);
        assert_eq!(answer.unwrap(), Answer::Right);
    }
    assert_eq!(Drill::new(&repertoire, None, DAY, 20).left(), 0);
    assert_eq!(Drill::due_or_next(&repertoire, None, DAY).left(), 2);
}

#[test]
fn a_game_under_another_rule_is_neither_taken_nor_followed() {
    let [freestyle, unstated] =
        ["RU[0]", ""].map(|rule| format!("(;GM[4]SZ[15]{rule};B[hh];W[aa];B[bb])"));
    let mut repertoire = of_trees(Black, &[&unstated]);
    let departures =
        [&freestyle, &unstated].map(|it| repertoire.departure(&game(it), Black).unwrap());
    assert_eq!(
        departures,
        [Departure::NeverIn, Departure::Followed { number: 3 }]
    );
    let reach = Reach {
        color: White,
        from: &position(""),
        depth: None,
    };
    let error = repertoire.add_tree(&game(&freestyle), reach).unwrap_err();
    assert!(error.to_string().contains("another rule"), "{error}");
}
