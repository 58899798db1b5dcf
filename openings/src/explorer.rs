//! What was played in a position, in the user's own collections, beside what a book says of it.
//!
//! The index is just every game's stones in a row, two bytes each. A question reads the start of each
//! game, and drops it at the first stones that fit no mirror image of the position, which for most
//! games is within four. So it is exact, finds any order of the moves, and needs no sorting.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use amoba::internal::{Database, Symmetry};
use amoba::{Color, Point, Position, Size};
use amoba_records::{Outcome, Record, Wdl, is_named};
use amoba_study::record;

use crate::book::{self, BookMove};
use crate::symmetry::Twins;

const SIDE: usize = Size::MAX_SIDE as usize;

/// A point and a colour, as an index.
#[derive(Clone, Copy)]
struct Stone(u16);

impl Stone {
    const COUNT: usize = 2 * SIDE * SIDE;

    fn new(point: Point, color: Color) -> Stone {
        Stone((u16::from(point.y) * SIDE as u16 + u16::from(point.x)) * 2 + color as u16)
    }

    fn point(self) -> Point {
        let cell = usize::from(self.0 / 2);
        Point::new((cell % SIDE) as u8, (cell / SIDE) as u8)
    }

    fn color(self) -> Color {
        Color::BOTH[usize::from(self.0 % 2)]
    }
}

/// What is needed of a game's main line beside its stones, which end at its first pass.
#[derive(Clone, Copy)]
struct Start {
    size: Size,
    /// So many of the stones were set up, and then this side moved.
    setup: u16,
    first: Color,
}

/// `None` for a game that is damaged, or on a board that Amoba has not.
fn main_line(game: &Record, stones: &mut Vec<Stone>) -> Option<Start> {
    let (line, size) = (game.line(game.end()).ok()?, record::size(game).ok()?);
    let (first, before) = (line.first, stones.len());
    for (cells, color) in line.setup.iter().zip(Color::BOTH) {
        stones.extend(cells.iter().map(|&it| Stone::new(it, color)));
    }
    let setup = (stones.len() - before) as u16;
    let moves = line.moves.iter().map_while(|&(_, cell)| cell);
    let moves = moves.zip([first, !first].into_iter().cycle());
    stones.extend(moves.map(|(cell, color)| Stone::new(cell, color)));
    Some(Start { size, setup, first })
}

/// Tells whether a game goes through a position.
pub struct Matcher {
    size: Size,
    stones: usize,
    to_move: Color,
    /// For each stone of a game, a bit for each symmetry that lays it on one of the position's.
    fits: Vec<u8>,
    any: u8,
}

impl Matcher {
    pub fn new(position: &Position) -> Matcher {
        let (size, mut fits, mut any) = (position.size(), vec![0; Stone::COUNT], 0);
        // Two that differ by one of the position's own tell the same, so only the first is tried.
        let own = Symmetry::of(position);
        let is_first = |it: &Symmetry| own.iter().all(|&own| it.then(own).0 >= it.0);
        for symmetry in Symmetry::all(size).filter(is_first) {
            any |= 1 << symmetry.0;
            for &(point, color) in position.stones() {
                let source = Stone::new(symmetry.inverse().apply(point, size), color);
                fits[usize::from(source.0)] |= 1 << symmetry.0;
            }
        }
        Matcher {
            size,
            stones: position.stones().len(),
            to_move: position.to_move(),
            fits,
            any,
        }
    }

    /// By its main line, in any mirror image and any order of the moves.
    pub fn matches(&self, game: &Record) -> bool {
        let mut stones = Vec::new();
        main_line(game, &mut stones).is_some_and(|start| self.compare(start, &stones).0 != 0)
    }

    fn fit(&self, stone: Stone) -> u8 {
        self.fits[usize::from(stone.0)]
    }

    /// The symmetries under which the game reaches the position, and those under which it reaches
    /// one of the position's children.
    fn compare(&self, start: Start, stones: &[Stone]) -> (u8, u8) {
        let turn = |moves: usize| [start.first, !start.first][moves % 2];
        let moves = self.stones.checked_sub(start.setup.into());
        if start.size != self.size
            || stones.len() < self.stones
            || moves.map(turn) != Some(self.to_move)
        {
            return (0, 0);
        }
        let step = |(all, all_but_one): (u8, u8), &stone: &Stone| {
            let fit = self.fit(stone);
            let is_the_move = if stone.color() == self.to_move {
                !fit
            } else {
                0
            };
            Some((all & fit, all_but_one & fit | all & is_the_move)).filter(|&it| it != (0, 0))
        };
        let Some(here) = stones[..self.stones].iter().try_fold((self.any, 0), step) else {
            return (0, 0);
        };
        let next = stones.get(self.stones).and_then(|stone| step(here, stone));
        (here.0, next.map_or(0, |next| next.1))
    }

    /// The game's stone that is not in the position, as a move there.
    fn odd_stone(&self, stones: &[Stone], symmetry: Symmetry) -> Option<Point> {
        let odd = stones
            .iter()
            .find(|&&it| self.fit(it) >> symmetry.0 & 1 == 0)?;
        Some(symmetry.apply(odd.point(), self.size))
    }
}

struct Entry {
    /// Where its stones end.
    end: usize,
    start: Option<Start>,
    rule: Option<u32>,
    states_size: bool,
    players: [u32; 2],
    outcome: Option<Outcome>,
}

/// Any number of collections. Games are numbered from 0 as they are added, damaged ones too.
#[derive(Default)]
pub struct Explorer {
    stones: Vec<Stone>,
    games: Vec<Entry>,
    names: Vec<String>,
    name_numbers: HashMap<String, u32>,
}

/// Which games count.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// Words of a name.
    pub player: Option<String>,
    /// The colour that this player had.
    pub color: Option<Color>,
    /// Whether to leave out the games that state another rule than the position's.
    pub keeps_to_rule: bool,
    /// Whether a game that states no size is read for the position's board, and not for a guessed one.
    pub gives_board: bool,
}

/// Some games, and how they ended for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: Vec<usize>,
    pub results: Wdl,
}

impl Tally {
    fn add(&mut self, game: usize, outcome: Option<Outcome>, color: Color) {
        self.games.push(game);
        self.results = self.results + Wdl::of(outcome, color);
    }
}

/// A move, which stands for its mirror images too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<'a> {
    pub point: Point,
    pub book: Option<BookMove>,
    /// The games in which it was played here.
    pub played: Tally,
    /// Who played it and how often, the most often first.
    pub players: Vec<(&'a str, usize)>,
    /// The games that came to the position after it by another way.
    pub transposed: Vec<usize>,
}

pub struct Survey<'a> {
    /// All that reach the position, with those that end there.
    pub reached: Tally,
    /// The most played first, and then in the book's order.
    pub choices: Vec<Choice<'a>>,
}

impl Explorer {
    pub fn add(&mut self, game: &Record) {
        let start = main_line(game, &mut self.stones);
        let players = Color::BOTH.map(|side| {
            let number = self.name_numbers.entry(game.player(side));
            *number.or_insert_with_key(|name| {
                self.names.push(name.clone());
                self.names.len() as u32 - 1
            })
        });
        self.games.push(Entry {
            end: self.stones.len(),
            start,
            rule: game.rule(),
            states_size: game.size.is_some(),
            players,
            outcome: game.outcome(),
        });
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Near enough, with the room that is kept for more games.
    pub fn bytes_held(&self) -> usize {
        let names = self.names.iter().map(|it| it.len() + size_of::<String>());
        self.stones.capacity() * size_of::<Stone>()
            + self.games.capacity() * size_of::<Entry>()
            + 2 * names.sum::<usize>()
    }

    /// The players whom these words name.
    pub fn players(&self, query: &str) -> Vec<&str> {
        let names = self.names.iter().map(String::as_str);
        names.filter(|name| is_named(name, query)).collect()
    }

    pub fn survey(
        &self,
        position: &Position,
        scope: &Scope,
        book: Option<&Database>,
    ) -> Survey<'_> {
        let matcher = Matcher::new(position);
        let twins = Twins::of(position);
        let mover = position.to_move();
        let mut choices = BTreeMap::new();
        let blank = |point| Choice {
            point,
            book: None,
            played: Tally::default(),
            players: Vec::new(),
            transposed: Vec::new(),
        };
        let (mut reached, mut moves) = (Tally::default(), Vec::new());
        for (number, game, stones) in self.games_in(position, scope) {
            let (mut start, mut stones) = (game.start, stones);
            if scope.gives_board && !game.states_size {
                let size = position.size();
                let off = stones.iter().position(|it| !size.contains(it.point()));
                start = start.map(|it| Start { size, ..it });
                stones = &stones[..off.unwrap_or(stones.len())];
            }
            let (here, onward) = start.map_or((0, 0), |it| matcher.compare(it, stones));
            if here != 0 {
                reached.add(number, game.outcome, mover);
            }
            // The move that was played comes first. Other symmetries may find other ways on.
            let bits = [here & onward, onward & !here].into_iter();
            let symmetries = bits.flat_map(|bits| (0..8).filter(move |it| bits >> it & 1 == 1));
            moves.clear();
            for point in symmetries.filter_map(|it| matcher.odd_stone(stones, Symmetry(it))) {
                let point = twins.usual(point);
                let choice = choices.entry(point).or_insert_with(|| blank(point));
                if here != 0 && moves.is_empty() {
                    choice.played.add(number, game.outcome, mover);
                } else if !moves.contains(&point) {
                    choice.transposed.push(number);
                }
                moves.push(point);
            }
        }
        for known in book.map_or_else(Vec::new, |book| book::moves(book, position)) {
            let choice = choices.entry(known.point);
            choice.or_insert_with(|| blank(known.point)).book = Some(known);
        }
        let mut choices: Vec<_> = choices.into_values().collect();
        for choice in &mut choices {
            choice.players = self.players_of(&choice.played.games, mover);
        }
        choices.sort_by_key(|it| {
            let score = it.book.and_then(|known| known.score);
            Reverse((it.played.games.len(), score, it.transposed.len()))
        });
        Survey { reached, choices }
    }

    fn games_in(
        &self,
        position: &Position,
        scope: &Scope,
    ) -> impl Iterator<Item = (usize, &Entry, &[Stone])> {
        let named = |query: &String| self.names.iter().map(|it| is_named(it, query)).collect();
        let named: Option<Vec<bool>> = scope.player.as_ref().map(named);
        let (rule, mut begin) = (position.rule(), 0);
        (self.games.iter().enumerate()).filter_map(move |(number, game)| {
            let stones = &self.stones[std::mem::replace(&mut begin, game.end)..game.end];
            let has = |color: Color| {
                let player = game.players[color as usize] as usize;
                scope.color.is_none_or(|own| own == color)
                    && named.as_ref().is_none_or(|named| named[player])
            };
            let has_rule = !scope.keeps_to_rule || record::suits(game.rule, rule);
            (has_rule && Color::BOTH.into_iter().any(has)).then_some((number, game, stones))
        })
    }

    fn players_of(&self, games: &[usize], color: Color) -> Vec<(&str, usize)> {
        let player = |&game: &usize| self.games[game].players[color as usize];
        let mut numbers: Vec<_> = games.iter().map(player).collect();
        numbers.sort_unstable();
        let counted = numbers.chunk_by(u32::eq);
        let counted = counted.map(|run| (self.names[run[0] as usize].as_str(), run.len()));
        let mut players: Vec<_> = counted.filter(|(name, _)| !name.is_empty()).collect();
        players.sort_by_key(|&(_, count)| Reverse(count));
        players
    }
}

#[cfg(test)]
mod tests {
    use amoba::Rule;
    use amoba::internal::Rng;

    use super::*;

    use crate::{after, free_points, moves_of};

    fn position(moves: &str) -> Position {
        Position::parse(Rule::Renju, Size::default(), moves).unwrap()
    }

    #[test]
    fn it_finds_what_a_comparison_of_whole_positions_does() {
        let mut rng = Rng::new(1);
        for size in [Size::square(7).unwrap(), Size::new(6, 7).unwrap()] {
            let empty = Position::new(Rule::Freestyle, size);
            let near = |it: &Point| it.distance(size.center()) <= 1;
            let mut points: Vec<_> = size.points().filter(near).collect();
            let (mut games, mut explorer) = (Vec::new(), Explorer::default());
            for _ in 0..400 {
                rng.shuffle(&mut points);
                let moves = &points[..rng.below(7)];
                let mut game = Record::from_points(moves.iter().copied());
                record::set_size(&mut game, size);
                explorer.add(&game);
                let mut line = vec![empty.clone()];
                moves
                    .iter()
                    .for_each(|&it| line.push(after(&line[line.len() - 1], it)));
                games.push(line);
            }
            let through = |position: &Position| -> Vec<usize> {
                let is_it = |it: &Position| !Symmetry::between(it, position).is_empty();
                let has =
                    |&game: &usize| games[game].get(position.stones().len()).is_some_and(is_it);
                (0..games.len()).filter(has).collect()
            };
            let mut transposed = 0;
            for position in games[..25].iter().flatten() {
                let survey = explorer.survey(position, &Scope::default(), None);
                let here = through(position);
                assert_eq!(survey.reached.games, here);
                let (twins, mut found) = (Twins::of(position), 0);
                for point in free_points(position).filter(|&it| twins.usual(it) == it) {
                    let next = through(&after(position, point));
                    let Some(choice) = survey.choices.iter().find(|it| it.point == point) else {
                        assert_eq!(next, [0; 0]);
                        continue;
                    };
                    let mut all = [&choice.played.games[..], &choice.transposed].concat();
                    all.sort_unstable();
                    assert_eq!(all, next, "{:?} {point}", moves_of(position));
                    assert!(choice.played.games.iter().all(|game| here.contains(game)));
                    (found, transposed) = (
                        found + choice.played.games.len(),
                        transposed + choice.transposed.len(),
                    );
                }
                let goes_on = |&&game: &&usize| games[game].len() > position.stones().len() + 1;
                assert_eq!(found, here.iter().filter(goes_on).count());
            }
            assert!(transposed > 100);
        }
    }

    #[test]
    fn a_move_has_its_score_and_players_and_the_scope_keeps_to_one() {
        let sgf = "(;PB[Kovács Anna]PW[Bo]RE[B+R]RU[renju];B[hh];W[hg];B[ig])\
                   (;PB[Bo]PW[Anna Kovacs]RE[W+R];B[hh];W[gh];B[gi])\
                   (;PB[Bo]PW[Cy]RE[0]RU[standard];B[hh];W[hi];B[gi];W[])\
                   (;PB[Bo];B[hh];W[hh])(;SZ[20];B[hh];W[hg])(;AB[hh]AW[hg]PL[W];W[ig])";
        let mut explorer = Explorer::default();
        (amoba_records::parse_text(sgf).unwrap().iter()).for_each(|game| explorer.add(game));
        let played = |scope: Scope| {
            let survey = explorer.survey(&position("h8h9"), &scope, None);
            assert_eq!(survey.choices.len(), 1);
            assert_eq!(survey.choices[0].played, survey.reached);
            survey.choices[0].clone()
        };
        let all = played(Scope::default());
        assert_eq!(
            (all.point.to_string(), all.played.results.score()),
            ("i9".into(), Some(0.5))
        );
        assert_eq!(
            (all.played.games, all.players),
            (vec![0, 1, 2], vec![("Bo", 2), ("Kovács Anna", 1)])
        );
        let of = |player: Option<&str>, color, keeps_to_rule| {
            let player = player.map(String::from);
            played(Scope {
                player,
                color,
                keeps_to_rule,
                ..Scope::default()
            })
            .played
            .games
        };
        assert_eq!(of(Some("anna kovacs"), None, false), [0, 1]);
        assert_eq!(of(Some("anna kovacs"), Some(Color::White), false), [1]);
        assert_eq!(of(None, None, true), [0, 1]);
    }
}
