//! Records in the engine's types.

use amoba::{Color, Point, Position, Rule, Size};
use amoba_records::{self as records, Move, NodeId, Record, Side};
use anyhow::{Context, Result};

pub fn side(color: Color) -> Side {
    Side::BOTH[color as usize]
}

pub fn color(side: Side) -> Color {
    Color::BOTH[side as usize]
}

pub fn cell(point: Point) -> records::Point {
    records::Point {
        x: point.x,
        y: point.y,
    }
}

pub fn point(cell: records::Point) -> Point {
    Point::new(cell.x, cell.y)
}

pub fn step(color: Color, point: Option<Point>) -> Move {
    Move {
        side: side(color),
        point: point.map(cell),
    }
}

pub fn empty(rule: Rule, size: Size) -> Record {
    let mut record = Record::default();
    set_size(&mut record, size);
    record.set_rule(rule.number());
    record
}

pub fn set_size(record: &mut Record, size: Size) {
    record.size = Some(records::Size {
        width: size.width(),
        height: size.height(),
    });
}

pub fn size(record: &Record) -> Result<Size> {
    let size = record.size_or_guess();
    Size::new(size.width, size.height)
}

/// The rule that a record states, if it states one.
pub fn rule(record: &Record) -> Result<Option<Rule>> {
    let stated = record.rule().map(|number| number.to_string().parse());
    stated.transpose()
}

/// The stones at a node, and the side to move. Fives and fouls on the way go unnoticed.
pub fn position(record: &Record, node: NodeId, rule: Rule, size: Size) -> Result<Position> {
    let (line, mut position) = (record.line(node)?, Position::new(rule, size));
    for (stones, color) in line.setup.iter().zip(Color::BOTH) {
        for &stone in stones {
            (position.place(point(stone), color)).context("a set-up stone")?;
        }
    }
    position.set_to_move(color(line.first));
    for (number, &(_, played)) in (1..).zip(&line.moves) {
        match played {
            Some(at) => (position.play(point(at))).with_context(|| format!("move {number}"))?,
            None => position.set_to_move(!position.to_move()),
        }
    }
    Ok(position)
}
