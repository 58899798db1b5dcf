//! Moves, sizes, rules and times as people write them.

use std::time::Duration;

use amoba::{Color, Point, Rule, Size};
use anyhow::{Context, Result};

const LONGEST_SECONDS: f64 = 86_400.0;

/// Reads a pos string such as `h8i9j10`.
pub fn parse_moves(text: &str) -> Result<Vec<Point>> {
    let points = amoba_records::pos::parse(text)?;
    Ok(points.iter().map(|p| Point::new(p.x, p.y)).collect())
}

pub fn pos_string(moves: &[Point]) -> String {
    moves.iter().map(Point::to_string).collect()
}

/// The moves with spaces between them, for reading.
pub fn spaced(moves: &[Point]) -> String {
    let names: Vec<_> = moves.iter().map(Point::to_string).collect();
    names.join(" ")
}

pub fn column_letter(x: u8) -> char {
    char::from(b'a' + x)
}

/// Reads `15` or `15x20`.
pub fn parse_size(text: &str) -> Result<Size> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |side: &str| {
        side.trim().parse().ok().with_context(|| {
            let (least, most) = (Size::MIN_SIDE, Size::MAX_SIDE);
            format!("expected a size such as 15 or 15x20, with sides from {least} to {most}")
        })
    };
    Size::new(side(width)?, side(height)?)
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok();
    seconds
        .filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_SECONDS)
        .map(Duration::from_secs_f64)
        .with_context(|| format!("expected a number above 0 and up to {LONGEST_SECONDS}"))
}

pub fn color_name(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
}

/// The side that makes the move with this index, counted from 0.
pub fn mover(index: usize) -> Color {
    Color::BOTH[index % 2]
}

pub fn rule_name(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "Five or more",
        Rule::Standard => "Exactly five",
        Rule::Renju => "Renju",
        Rule::Caro => "Caro",
        Rule::CaroExact => "Caro, exactly five",
        _ => "Another rule",
    }
}

/// `1 move` or `3 moves`.
pub fn move_count(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
