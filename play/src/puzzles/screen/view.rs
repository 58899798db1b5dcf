//! Draws a puzzle.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};

use super::PuzzleScreen;
use crate::notation::{color_name, move_count, spaced};
use crate::puzzles::Grade;
use crate::puzzles::attempt::{Refutation, Stage};
use crate::ui::{Areas, BoardView, Message, Theme, draw_moves, heading, player_line};

const BAR_WIDTH: usize = 15;

pub fn draw(screen: &PuzzleScreen, frame: &mut Frame, areas: &Areas, theme: Theme) {
    let (puzzle, attempt) = (screen.puzzle(), &screen.attempt);
    let board = BoardView {
        game: attempt.game(),
        cursor: (attempt.stage() == Stage::Open).then(|| screen.cursor.point()),
        suggestion: screen.hint,
    };
    board.draw(frame.buffer_mut(), areas, theme);

    let title = format!("Puzzle {}/{}", screen.index + 1, screen.puzzles.len());
    let task = format!(
        "{} wins in {}",
        color_name(attempt.attacker()),
        move_count(puzzle.length())
    );
    let solved = if screen.progress.has(puzzle) {
        " (solved)"
    } else {
        ""
    };
    let mut lines = vec![
        heading(&title, puzzle.start.position(), theme),
        Line::default(),
        player_line(attempt.attacker(), &(task + solved), false, theme),
        Line::default(),
    ];
    lines.extend(
        Grade::ALL
            .into_iter()
            .filter_map(|grade| tally(screen, grade, theme)),
    );
    let heights = [
        Constraint::Length(lines.len() as u16 + 1),
        Constraint::Fill(1),
    ];
    let [top, rest] = Layout::vertical(heights).areas(areas.panel);
    frame.render_widget(Text::from(lines), top);
    draw_moves(frame, rest, attempt.game(), attempt.start(), theme);

    let status = screen
        .cursor
        .prompt()
        .map_or_else(|| status(screen), Message::Plain);
    let messages = screen.message.clone().into_iter().chain([status]);
    Message::draw_all(messages, frame, areas.message, theme);
}

/// How many puzzles of a grade are solved, if there are any.
fn tally(screen: &PuzzleScreen, grade: Grade, theme: Theme) -> Option<Line<'static>> {
    let puzzles = screen
        .puzzles
        .iter()
        .filter(|puzzle| puzzle.grade() == grade);
    let total = Some(puzzles.clone().count()).filter(|&total| total > 0)?;
    let solved = puzzles.filter(|puzzle| screen.progress.has(puzzle)).count();
    let filled = (solved * BAR_WIDTH).div_ceil(total);
    let is_current = grade == screen.puzzle().grade();
    let (pointer, style) = if is_current {
        ('>', theme.accent())
    } else {
        (' ', Style::new())
    };
    Some(Line::from(vec![
        Span::styled(
            format!("{pointer} {:<7}{solved:>3}/{total:<4}", grade.name()),
            style,
        ),
        Span::styled("■".repeat(filled), theme.good()),
        "·".repeat(BAR_WIDTH - filled).dim(),
    ]))
}

fn status(screen: &PuzzleScreen) -> Message {
    let attempt = &screen.attempt;
    let (attacker, defender) = (
        color_name(attempt.attacker()),
        color_name(!attempt.attacker()),
    );
    let moves = &attempt.game().moves()[attempt.start()..];
    let last = moves.last().map(ToString::to_string).unwrap_or_default();
    match (attempt.stage(), screen.hint) {
        (Stage::Open, Some(hint)) => Message::Plain(format!("Hint: {hint}.")),
        (Stage::Open, None) if moves.is_empty() => Message::Plain(format!(
            "You are {attacker}. Make four after four, until one cannot be stopped."
        )),
        (Stage::Open, None) => Message::Good(format!(
            "Right. {defender} answers {last}, and you win in {}.",
            move_count(attempt.win().len().div_ceil(2))
        )),
        (Stage::Judging, _) => Message::Plain(format!("{defender} is thinking...")),
        (Stage::Refuted(refutation), _) => {
            let cause = match refutation {
                Refutation::Five => format!("{defender} makes five at {last}"),
                Refutation::FreeMove => {
                    format!("that is no four, so {defender} has time for {last}")
                }
                Refutation::Block => format!("{defender} blocks at {last}"),
                Refutation::BlockWithFour => format!("{defender} blocks at {last} with a four"),
            };
            Message::Bad(format!(
                "No: {cause}, and your win by fours is gone. Enter takes it back."
            ))
        }
        (Stage::Solved, _) if screen.has_seen_solution => {
            Message::Plain("That's it. Come back later to have it count. Enter goes on.".into())
        }
        (Stage::Solved, _) => Message::Good("Solved! Enter goes on to the next.".into()),
        (Stage::Revealed, _) => Message::Plain(format!(
            "The solution: {}. Left and Right step through it, and Enter goes on.",
            spaced(attempt.win())
        )),
    }
}
