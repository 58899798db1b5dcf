//! An answer as a diagram and a verdict.

use std::time::Duration;

use amoba::{Color, Point, Position, Score};
use amoba_openings::names::caption;
use amoba_study::Line;
use amoba_study::notation::{self, chance, color_name, counted, own_moves, spaced};
use amoba_study::puzzles::ends_in_trap;
use amoba_study::solve::{Answer, Means, Proof};

pub fn describe(position: &Position, answer: &Answer, time: Duration) -> String {
    let (side, seconds) = (color_name(position.to_move()), time.as_secs_f64());
    let line = answer.win().unwrap_or_default();
    let (length, moves) = (counted(own_moves(line.len()), "move"), spaced(line));
    let timed_out =
        format!("No win was found in {seconds} s, but there may be one: try more --seconds.");
    let verdict = match answer.proof {
        Proof::Win(Means::FewestFours, _) => format!("{side} wins by fours in {length}: {moves}"),
        Proof::Win(Means::Fours, _) => {
            format!("{side} wins by fours in {length}, perhaps fewer: {moves}")
        }
        Proof::Win(Means::Threats, _) => {
            format!("{side} wins by threes and fours. One line: {moves}")
        }
        _ if !line.is_empty() => {
            format!("{side} wins, as the full search proves. One line: {moves}")
        }
        Proof::NoWin => format!("There is no win by threes and fours for {side}."),
        Proof::Unknown { has_no_fours: true } => {
            format!("There is no win by fours alone.\n{timed_out}")
        }
        Proof::Unknown { .. } => timed_out,
    };
    let remark = match &answer.best {
        Some(best) if line.is_empty() => best_move(best, position.to_move()),
        _ if ends_in_trap(position, line) => format!("{}\n", notation::TRAPPED),
        _ => String::new(),
    };
    format!(
        "{}. Black is X, White is O. {side} to move.\n\n{}\n{verdict}\n{remark}",
        caption(position),
        diagram(position, line)
    )
}

fn best_move(best: &Line, side: Color) -> String {
    let point = best.moves[0];
    match best.score {
        Score::Loss(_) => format!(
            "{} loses by force. {point} holds out longest.\n",
            color_name(side)
        ),
        score => format!(
            "The best move found is {point}, with a {} winning chance.\n",
            chance(score)
        ),
    }
}

/// The board in plain text, with the moves of `line` numbered.
pub fn diagram(position: &Position, line: &[Point]) -> String {
    let size = position.size();
    let width = line.len().max(10).to_string().len() + 1;
    let label = |point| match line.iter().position(|&played| played == point) {
        Some(index) => (index + 1).to_string(),
        None => match position.color_at(point) {
            Some(Color::Black) => "X".into(),
            Some(Color::White) => "O".into(),
            None => ".".into(),
        },
    };
    let row = |start: String, label: &dyn Fn(u8) -> String| {
        let cells = (0..size.width()).map(|x| format!("{:>width$}", label(x)));
        format!("{start:>2}{}\n", cells.collect::<String>())
    };
    let rows = (0..size.height()).rev();
    rows.map(|y| row((y + 1).to_string(), &|x| label(Point::new(x, y))))
        .chain([row(String::new(), &|x| notation::column_letter(x).into())])
        .collect()
}
