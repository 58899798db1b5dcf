//! Moves, sizes, rules and chances as people write them.

pub use amoba::internal::column_letter;
use amoba::opening::OpeningRule;
use amoba::{Color, Outcome, Point, Rule, Score, Size};
pub use amoba_records::pos::write as pos_string;
use anyhow::{Context, Result};

/// The moves with spaces between them, for reading.
pub fn spaced(moves: &[Point]) -> String {
    let names: Vec<_> = moves.iter().map(Point::to_string).collect();
    names.join(" ")
}

const LONGEST_LINE: usize = 11;

/// The start of a line of play.
pub fn cut_short(line: &[Point]) -> String {
    match line.len() > LONGEST_LINE {
        true => format!("{} ...", spaced(&line[..LONGEST_LINE])),
        false => spaced(line),
    }
}

/// The same, to end a sentence with.
pub fn abridged(line: &[Point]) -> String {
    cut_short(line) + if line.len() > LONGEST_LINE { "" } else { "." }
}

/// `h8`, or `pass`.
pub fn move_name(point: Option<Point>) -> String {
    point.map_or("pass".into(), |point| point.to_string())
}

/// A file's text must not be able to steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Reads `15` or `15x20`.
pub fn parse_size(text: &str) -> Result<Size> {
    let (width, height) = amoba_records::Size::sides(text);
    let side = |side: &str| {
        side.trim().parse().ok().with_context(|| {
            let (least, most) = (Size::MIN_SIDE, Size::MAX_SIDE);
            format!("expected a size such as 15 or 15x20, with sides from {least} to {most}")
        })
    };
    Size::new(side(width)?, side(height)?)
}

pub fn color_name(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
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

pub const TRAPPED: &str = "Black may not block: the point is forbidden.";

pub const FOULS: &str = "Black may not make two open threes, two fours or six in a row";

pub fn rule_note(rule: Rule) -> String {
    match rule {
        Rule::Freestyle => "Five or more in a row win.".into(),
        Rule::Standard => "Exactly five in a row win. Six do not.".into(),
        Rule::Renju => format!("Five in a row win. {FOULS}."),
        Rule::Caro => {
            "Five in a row win, unless both ends are blocked. Six or more always do.".into()
        }
        Rule::CaroExact => "Exactly five in a row win, unless both ends are blocked.".into(),
        _ => String::new(),
    }
}

pub fn opening_rule_name(rule: OpeningRule) -> &'static str {
    match rule {
        OpeningRule::Swap2 => "Swap2",
        OpeningRule::Rif => "RIF",
        OpeningRule::Yamaguchi => "Yamaguchi",
        OpeningRule::Soosorv8 => "Soosõrv-8",
        OpeningRule::Taraguchi10 => "Taraguchi-10",
    }
}

/// `1 position` or `3 positions`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// How many of these plies the side that starts them plays.
pub fn own_moves(plies: usize) -> usize {
    plies.div_ceil(2)
}

/// A score as a winning chance. Only a proof gets 0% or 100%.
pub fn chance(score: Score) -> String {
    match score {
        Score::Eval(_) => percent(score.win_rate().clamp(0.01, 0.99)),
        _ => percent(score.win_rate()),
    }
}

pub fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

/// How the rules ended a game.
pub fn describe_ending(ending: &Outcome) -> String {
    match (ending, ending.winner()) {
        (Outcome::Foul(_), _) => "White wins by Black's forbidden move".into(),
        (_, Some(winner)) => format!("{} wins", color_name(winner)),
        (_, None) => "The board is full: a draw".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proof_is_certain() {
        let scores = [
            Score::Loss(2),
            Score::Eval(-6_000),
            Score::Eval(6_000),
            Score::Win(1),
        ];
        assert_eq!(scores.map(chance), ["0%", "1%", "99%", "100%"]);
    }
}
