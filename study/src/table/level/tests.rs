use amoba::internal::Rng;
use amoba::{Color, Rule, Size};

use super::*;
use crate::Game;
use crate::game::tests::game;
use crate::table::{Setup, Table};

/// Someone who has just learnt the rules: they lengthen their longest row, block a four and
/// most unbroken threes, overlook rows with gaps, and never plan a double threat.
fn newcomer(position: &Position, rng: &mut Rng) -> Point {
    let (us, size) = (position.to_move(), position.size());
    let longest_row = |point: Point, side| {
        let run = |dx: i8, dy: i8| {
            let at = |n: i8| {
                let x = point.x.checked_add_signed(dx * n)?;
                Some(Point::new(x, point.y.checked_add_signed(dy * n)?))
            };
            let count = (1..5)
                .take_while(|&n| at(n).and_then(|p| position.color_at(p)) == Some(side))
                .count();
            (
                count,
                at(count as i8 + 1).is_some_and(|end| position.is_free(end)),
            )
        };
        let worth = |(dx, dy)| match (run(dx, dy), run(-dx, -dy)) {
            ((a, _), (b, _)) if a + b >= 4 => 100,
            ((a, true), (b, true)) if a + b == 3 && (side == us || a * b == 0) => 50,
            ((a, true), (b, true)) if a + b < 3 => 4 * (a + b),
            ((_, false), (_, false)) => 0,
            ((a, _), (b, _)) => 2 * (a + b),
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)]
            .map(worth)
            .into_iter()
            .max()
            .unwrap()
    };
    let is_watchful = rng.below(10) < 8;
    let mut points: Vec<_> = size.points().filter(|&p| position.is_free(p)).collect();
    rng.shuffle(&mut points);
    let worth = |&point: &Point| {
        let danger = match longest_row(point, !us) {
            100 => 90,
            50 if is_watchful => 40,
            _ => 0,
        };
        let centre = size.center();
        let is_central = point.x.abs_diff(centre.x).max(point.y.abs_diff(centre.y)) < 3;
        (longest_row(point, us).max(danger), is_central)
    };
    points.into_iter().max_by_key(worth).unwrap()
}

/// How many games the newcomer wins, with each colour in turn.
fn newcomer_wins(level: Level, games: u64) -> usize {
    let mut engine = Engine::new();
    engine.set_hash_bytes(1 << 20);
    let mut wins = |seed: u64| {
        let (side, mut rng) = (Color::BOTH[seed as usize % 2], Rng::new(!seed));
        let mut game = Game::new(Rule::Freestyle, Size::default());
        engine.clear();
        while !game.is_over() {
            let position = game.position();
            let point = match position.to_move() == side {
                true => newcomer(position, &mut rng),
                false => level
                    .choose(&mut engine, position, &Control::default(), seed)
                    .unwrap(),
            };
            game.play(point).unwrap();
        }
        game.ending().unwrap().winner() == Some(side)
    };
    (0..games).filter(|&seed| wins(seed)).count()
}

#[test]
fn a_newcomer_can_beat_beginner() {
    let wins = newcomer_wins(Level::Beginner, 40);
    assert!(wins >= 10, "{wins} of 40");
}

#[test]
#[ignore = "slow: it plays the 400 games behind the figures in the docs"]
fn measure_the_newcomer() {
    // Each range is the documented figure, give or take three standard deviations.
    for (level, expected) in [(Level::Beginner, 125..=163), (Level::Casual, 65..=107)] {
        let wins = newcomer_wins(level, 200);
        println!("{level:?}: {wins} of 200");
        assert!(expected.contains(&wins), "expected {expected:?}");
    }
}

/// With no clock, only a search that ends by itself can answer.
fn master_without_a_clock(moves: &str) -> String {
    let game = game(Rule::Freestyle, moves);
    let control = Control::default();
    let choice = Level::Master.choose(&mut Engine::new(), game.position(), &control, 0);
    choice.unwrap().to_string()
}

#[test]
fn master_answers_a_four_and_plays_a_win_by_fours_at_once() {
    assert_eq!(master_without_a_clock("f8e8g8c3h8m3i8"), "j8");
    assert_eq!(master_without_a_clock("e8d8f8a1g8c1h9m1h10o1"), "h8");
}

#[test]
fn the_levels_rise_in_small_steps_and_keep_their_names_in_a_file() {
    let gaps = Level::ALL
        .windows(2)
        .map(|it| it[1].rating() - it[0].rating());
    assert!(gaps.max() <= Some(150));
    for level in Level::ALL {
        let setup = Setup {
            level,
            ..Setup::default()
        };
        let table = Table::new(setup).unwrap();
        let text = table.write().unwrap();
        assert!(text.contains(&format!(r#""level": "{}""#, level.id())));
        assert_eq!(text.contains(r#""version": 5"#), level.is_step());
        assert_eq!(Table::parse(text.as_bytes()).unwrap().setup(), setup);
        assert_eq!(Setup::default().for_game(table.game()), setup);
    }
}
