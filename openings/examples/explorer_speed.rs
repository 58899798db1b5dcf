//! Times the explorer on 15,000 and 150,000 made-up games, beside a plain pass over the same records.

use std::time::Instant;

use amoba::internal::Rng;
use amoba::{Color, Point, Position, Rule, Size};
use amoba_openings::explorer::{Explorer, Matcher, Scope};
use amoba_records::{Outcome, Record};
use anyhow::Result;

const MOVES: usize = 50;
const PLAYERS: usize = 8_000;

/// Each move is likelier the nearer it is to the centre, so games share their openings as real ones do.
fn game(rng: &mut Rng, points: &[Point]) -> Record {
    let mut free = points.to_vec();
    let moves = (0..MOVES).map(|ply| {
        let choices = 1 + rng.below(4 * ply + 1);
        free.remove(rng.below(choices).min(free.len() - 1))
    });
    let mut game = Record::from_points(moves);
    for side in Color::BOTH {
        game.set_player(side, &format!("Jõgi Player{}", rng.below(PLAYERS)));
    }
    game.set_outcome(Some([Outcome::BlackWins, Outcome::WhiteWins][rng.below(2)]));
    game
}

fn millis<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

fn main() -> Result<()> {
    let (mut rng, mut points) = (Rng::new(1), Vec::from_iter(Size::default().points()));
    points.sort_by_key(|it| it.x.abs_diff(7).pow(2) + it.y.abs_diff(7).pow(2));
    let all: Vec<_> = (0..150_000).map(|_| game(&mut rng, &points)).collect();
    let line = all[0].points()?;
    for games in [&all[..15_000], &all] {
        let mut explorer = Explorer::default();
        let ((), time) = millis(|| games.iter().for_each(|game| explorer.add(game)));
        let (count, bytes) = (games.len(), explorer.bytes_held());
        println!(
            "{count} games: indexed in {time:.0} ms, {} bytes a game",
            bytes / count
        );
        for (stones, player) in [
            (0, None),
            (3, None),
            (6, None),
            (30, None),
            (1, Some("player77")),
        ] {
            let position =
                Position::from_moves(Rule::Renju, Size::default(), line[..stones].to_vec())?;
            let scope = Scope {
                player: player.map(String::from),
                ..Scope::default()
            };
            let (survey, time) = millis(|| explorer.survey(&position, &scope, None));
            let matcher = Matcher::new(&position);
            let is_found = |game: &&Record| {
                player.is_none_or(|it| game.has_player(it)) && matcher.matches(game)
            };
            let (found, plain) = millis(|| games.iter().filter(is_found).count());
            assert_eq!(found, survey.reached.games.len());
            println!(
                "  {stones:>2} stones, {:<8}: {found:>6} games in {time:>5.1} ms, {:.0} times as fast as from the records",
                player.unwrap_or("everyone"),
                plain / time
            );
        }
    }
    Ok(())
}
