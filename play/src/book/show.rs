//! `amoba book show`: a book's verdicts as tables.

use amoba::internal::{after, moves_of};
use amoba::opening::OpeningRule;
use amoba::{Point, Position};
use amoba_openings::book::{self, BookMove, Database, Due, Fourth, Stage, score_text};
use amoba_openings::names::{Name, caption};
use amoba_progress::print;
use amoba_study::notation::{color_name, counted, pos_string, spaced};
use anyhow::Result;

use super::Start;
use crate::table;

const LINE_MOVES: usize = 10;

pub fn run(start: &Start) -> Result<()> {
    let database = &super::read(&start.file)?;
    let from = &super::board(database, start.board)?.position(start.from.as_deref())?;
    let stage = Stage::of(start.opening, from);
    let openings = match stage {
        Stage::Ruled(rule, _) => book::ruled_openings(rule, from)?,
        _ => Vec::new(),
    };
    let side = color_name(from.to_move());
    let held = counted(database.positions(), "position");
    print(format_args!(
        "{}. {side} to move. The book has {held}.\n",
        caption(from)
    ))?;
    match stage {
        Stage::Ruled(rule, Due::FirstThree) => ruled_openings(database, rule, &openings),
        Stage::Ruled(rule, Due::Fourth) => fourths(&book::fourths(database, rule, from)?),
        Stage::Ruled(_, Due::Fifths) => moves(database, from, &book::ranked_fifths(database, from)),
        Stage::Levelling => level_openings(database, from),
        Stage::Free => moves(database, from, &book::moves(database, from)),
    }
}

fn main_line(database: &Database, position: &Position) -> String {
    let line = book::main_line(database, position, LINE_MOVES);
    spaced(&line)
}

fn moves(database: &Database, position: &Position, moves: &[BookMove]) -> Result<()> {
    let row = |known: &BookMove| {
        let depth = known.score.map(|_| known.depth.to_string());
        [
            known.point.to_string(),
            known.to_string(),
            depth.unwrap_or_default(),
            main_line(database, &after(position, known.point)),
        ]
    };
    let side = color_name(position.to_move());
    table::print(["Move", side, "Depth", "Then"], || moves.iter().map(row))?;
    if moves.is_empty() {
        print("It has no move here.\n")?;
    }
    Ok(())
}

fn ruled_openings(database: &Database, rule: OpeningRule, openings: &[Position]) -> Result<()> {
    let row = |position: &Position| {
        let fourths = book::fourths(database, rule, position)?;
        let playable = fourths.iter().filter(|it| it.is_playable);
        let playable: Vec<Point> = playable.map(|it| it.point).collect();
        Ok([
            Name::of(position).map_or(String::new(), |name| name.to_string()),
            pos_string(&moves_of(position)),
            (fourths.iter().find(|it| it.is_playable))
                .map_or(String::new(), |it| score_text(it.score)),
            fourths.len().to_string(),
            spaced(&playable),
        ])
    };
    let rows = openings.iter().map(row).collect::<Result<Vec<_>>>()?;
    let headings = ["Opening", "Moves", "Black", "Fourths", "Playable"];
    Ok(table::print(headings, || rows.iter().cloned())?)
}

fn fourths(fourths: &[Fourth]) -> Result<()> {
    let row = |fourth: &Fourth| {
        let fifths = fourth.fifths.iter().map(|it| format!("{} {it}", it.point));
        let (point, rank) = (fourth.point.to_string(), fourth.rank.to_string());
        [
            point,
            score_text(fourth.score),
            rank,
            Vec::from_iter(fifths).join(", "),
        ]
    };
    table::print(["Fourth", "Black", "Rank", "Fifths"], || {
        fourths.iter().map(row)
    })?;
    if fourths.is_empty() {
        print("It has ranked no fifths here.\n")?;
    }
    Ok(())
}

fn level_openings(database: &Database, from: &Position) -> Result<()> {
    let openings = book::level_openings(database, from);
    let row = |(position, score): &(Position, _)| {
        [
            pos_string(&moves_of(position)),
            score_text(*score),
            main_line(database, position),
        ]
    };
    let rows: Vec<_> = openings.iter().map(row).collect();
    table::print(["Opening", "White", "Then"], || rows.iter().cloned())?;
    Ok(print(counted(rows.len(), "level opening") + "\n")?)
}
