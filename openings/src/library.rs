//! The books and collections that a user has opened, as one thing to ask.

use std::cmp::Reverse;
use std::path::Path;

use amoba::internal::file::{MAX_RECORD_MIB, has_extension};
use amoba::{Position, Rule, Size};
use amoba_records::{Encoding, Record};
use amoba_study::record;
use anyhow::{Result, ensure};

use crate::book::{self, Database};
use crate::explorer::{Explorer, Scope, Survey};

pub struct Source {
    pub name: String,
    /// The empty boards that it is for, the commonest first. Games that state no rule add none.
    pub boards: Vec<Position>,
    /// None for a book.
    pub games: Vec<Record>,
    pub book: Option<Database>,
}

impl Source {
    /// A `.db` is a book, and any other file holds games. An `encoding` overrules the guess.
    pub fn parse(bytes: &[u8], name: &str, encoding: Option<Encoding>) -> Result<Source> {
        let (games, book, boards);
        if is_book(Path::new(name)) {
            let database = Database::from_bytes(Path::new(name), bytes, MAX_RECORD_MIB << 20)?;
            boards = book::boards(&database);
            ensure!(!boards.is_empty(), "the book has no first move");
            (games, book) = (Vec::new(), Some(database));
        } else {
            (games, book) = (
                amoba_records::open(bytes, Path::new(name), encoding)?.games,
                None,
            );
            let stated = boards_of(&games).into_iter();
            boards = (stated.filter_map(|(rule, size)| Some(Position::new(rule?, size)))).collect();
        }
        let name = name.into();
        Ok(Source {
            name,
            boards,
            games,
            book,
        })
    }
}

pub fn is_book(path: &Path) -> bool {
    has_extension(path, "db")
}

/// The rules that the sound games state, with their sizes. The commonest come first.
pub fn boards_of(games: &[Record]) -> Vec<(Option<Rule>, Size)> {
    let sound = games.iter().filter(|game| game.damage().is_none());
    let board = |game: &Record| Some((game.stated_rule().ok().flatten(), record::size(game).ok()?));
    let mut counts: Vec<(_, usize)> = Vec::new();
    for board in sound.filter_map(board) {
        match counts.iter_mut().find(|known| known.0 == board) {
            Some(known) => known.1 += 1,
            None => counts.push((board, 1)),
        }
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().map(|(board, _)| board).collect()
}

#[derive(Default)]
pub struct Library {
    sources: Vec<Source>,
    explorer: Explorer,
}

impl Library {
    /// It takes the place of one of the same name, so that no game counts twice.
    pub fn add(&mut self, source: Source) {
        self.remove(&source.name);
        source.games.iter().for_each(|it| self.explorer.add(it));
        self.sources.push(source);
    }

    pub fn remove(&mut self, name: &str) {
        let place = self.sources.iter().position(|it| it.name == name);
        if place.is_some_and(|place| !self.sources.remove(place).games.is_empty()) {
            self.explorer = Explorer::default();
            let games = self.sources.iter().flat_map(|it| &it.games);
            games.for_each(|it| self.explorer.add(it));
        }
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn explorer(&self) -> &Explorer {
        &self.explorer
    }

    /// By its number in a survey.
    pub fn game(&self, number: usize) -> Option<&Record> {
        self.sources.iter().flat_map(|it| &it.games).nth(number)
    }

    /// The latest book that has a move here.
    pub fn book(&self, position: &Position) -> Option<&Database> {
        let mut books = self.sources.iter().rev().filter_map(|it| it.book.as_ref());
        books.find(|it| !book::moves(it, position).is_empty())
    }

    pub fn survey(&self, position: &Position, scope: &Scope) -> Survey<'_> {
        self.explorer.survey(position, scope, self.book(position))
    }

    /// A board to turn to, if the files state theirs and none is this position's.
    pub fn other_board(&self, position: &Position) -> Option<&Position> {
        let own = Position::new(position.rule(), position.size());
        let fits = |it: &Source| it.boards.is_empty() || it.boards.contains(&own);
        let latest = self.sources.last()?.boards.first();
        latest.filter(|_| !self.sources.iter().any(fits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_added_replaced_and_removed() {
        let games = |name, text: &str| Source::parse(text.as_bytes(), name, None).unwrap();
        let mut library = Library::default();
        library.add(games("a.sgf", "(;RU[renju]PB[Old];B[hh])"));
        library.add(games(
            "b.sgf",
            "(;RU[renju]PB[Bo];B[hh])(;RU[renju]PB[Cy];B[aa])",
        ));
        library.add(games("a.sgf", "(;RU[renju]PB[New];B[hh])"));
        let empty = Position::new(Rule::Renju, Size::default());
        let players = |library: &Library| -> Vec<_> {
            let survey = library.survey(&empty, &Scope::default());
            let name = |&it: &usize| library.game(it).unwrap().player(amoba::Color::Black);
            survey.choices[0].played.games.iter().map(name).collect()
        };
        assert_eq!(players(&library), ["Bo", "New"]);
        library.remove("b.sgf");
        assert_eq!(players(&library), ["New"]);

        let freestyle = Position::new(Rule::Freestyle, Size::default());
        assert_eq!(library.other_board(&freestyle), Some(&empty));
        assert_eq!(library.other_board(&empty), None);
    }

    #[test]
    fn the_commonest_board_is_one_that_games_were_played_on() {
        let text = "(;RU[standard]SZ[15];B[hh])(;SZ[19];B[hh])(;RU[renju]SZ[15];B[hh])\
                    (;RU[standard]SZ[20];B[hh])(;RU[renju]SZ[15];B[aa])";
        let games = amoba_records::sgf::parse(text).unwrap();
        let sides = boards_of(&games).into_iter();
        let (renju, standard) = (Some(Rule::Renju), Some(Rule::Standard));
        assert_eq!(
            Vec::from_iter(sides.map(|(rule, size)| (rule, size.width()))),
            [(renju, 15), (standard, 15), (None, 19), (standard, 20)]
        );
    }

    #[test]
    fn a_book_opens_from_its_bytes() {
        let bytes = include_bytes!("../tests/fixtures/book-v1.db");
        let mut library = Library::default();
        library.add(Source::parse(bytes, "BOOK.DB", None).unwrap());
        let empty = &library.sources()[0].boards[0];
        assert!(
            library.survey(empty, &Scope::default()).choices[0]
                .book
                .is_some()
        );
        assert!(Source::parse(&bytes[..bytes.len() / 2], "cut.db", None).is_err());
    }
}
