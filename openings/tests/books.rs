//! The books that ship hold what the manual says of them.

use std::path::Path;

use amoba::opening::OpeningRule;
use amoba::{Color, Position, Rule, Size};
use amoba_openings::book::{Database, fourths, level_openings, ruled_openings};
use amoba_openings::names::Name;
use amoba_openings::repertoire::{Reach, Repertoire};
use anyhow::Result;

fn shipped(name: &str) -> Result<Database> {
    let books = Path::new(env!("CARGO_MANIFEST_DIR")).join("../books");
    Database::read(&books.join(name), u64::MAX)
}

#[test]
fn the_swap2_book_has_300_level_openings() -> Result<()> {
    let empty = Position::new(Rule::Standard, Size::default());
    let count = level_openings(&shipped("swap2-standard15.db")?, &empty).len();
    assert!(count >= 300, "{count}");
    Ok(())
}

#[test]
fn the_renju_book_ranks_ten_fifths_and_favours_the_side_with_a_sure_win() -> Result<()> {
    let blacks = "D1 D2 D4 D6 D7 I2 I3 I4 I6 I7 I8 I10";
    let (book, empty) = (
        shipped("renju15.db")?,
        Position::new(Rule::Renju, Size::default()),
    );
    let openings = ruled_openings(OpeningRule::Rif, &empty)?;
    assert_eq!(openings.len(), 26);
    for opening in openings {
        let name = Name::of(&opening).expect("each has a name").to_string();
        let is_among = |list: &str| {
            list.split(' ')
                .any(|it| name.starts_with(&format!("{it} ")))
        };
        let fourths = fourths(&book, OpeningRule::Rif, &opening)?;
        let mut playable = fourths.iter().filter(|it| it.is_playable);
        assert!(playable.all(|it| it.fifths.len() == 10), "{name}");
        let chance = fourths[0].score.win_rate();
        assert!(chance > 0.6 || !is_among(blacks), "{name}: {chance}");
        assert!(chance < 0.4 || !is_among("D13 I13"), "{name}: {chance}");
    }
    Ok(())
}

#[test]
fn a_repertoire_takes_the_level_fourth_where_a_swap_follows_it() -> Result<()> {
    let (book, rule) = (shipped("renju15.db")?, OpeningRule::Soosorv8);
    let (color, depth) = (Color::White, Some(4));
    let mut differing = 0;
    for from in &ruled_openings(rule, &Position::new(Rule::Renju, Size::default()))? {
        let own = |opening| -> Result<_> {
            let mut repertoire = Repertoire::new(Rule::Renju, Size::default());
            repertoire.add_book(&book, opening, Reach { color, from, depth })?;
            Ok(repertoire.card(from).map(|card| card.moves.clone()))
        };
        let level = Some(vec![fourths(&book, rule, from)?[0].point]);
        assert_eq!(own(Some(rule))?, level);
        differing += usize::from(own(None)? != level);
    }
    assert!(differing > 0);
    Ok(())
}
