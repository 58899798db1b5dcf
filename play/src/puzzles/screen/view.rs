//! Draws a puzzle.

use amoba_study::hint::Hinting;
use amoba_study::notation::{color_name, counted, own_moves, spaced};
use amoba_study::puzzles::{Grade, Kind, Stage, Tally};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};

use super::PuzzleScreen;
use crate::ui::{Areas, BoardView, Message, Theme, draw_moves, heading, player_line};

const BAR_WIDTH: usize = 15;

pub fn draw(screen: &PuzzleScreen, frame: &mut Frame, areas: &Areas, theme: Theme) {
    let sitting = &screen.sitting;
    let (puzzle, attempt) = (sitting.puzzle(), &sitting.attempt);
    let board = BoardView {
        game: attempt.game(),
        cursor: (*attempt.stage() == Stage::Open).then(|| screen.cursor.point()),
        suggestion: sitting.hinting().and_then(Hinting::point),
        offers: &[],
        bracketed: sitting.hinting().map_or(&[], Hinting::stones),
        win: &[],
    };
    board.draw(frame.buffer_mut(), areas, theme);

    let title = format!("Puzzle {}/{}", sitting.index() + 1, sitting.puzzles().len());
    let solved = if sitting.is_solved() { " (solved)" } else { "" };
    let mut lines = vec![
        heading(&title, &puzzle.start, theme),
        Line::default(),
        player_line(attempt.side(), &(puzzle.task() + solved), false, theme),
        Line::default(),
        kinds(screen, theme),
    ];
    let tallies = sitting.tallies();
    lines.extend(tallies.map(|tally| bar(tally, puzzle.grade(), theme)));
    let heights = [
        Constraint::Length(lines.len() as u16 + 1),
        Constraint::Fill(1),
    ];
    let [top, rest] = Layout::vertical(heights).areas(areas.panel);
    frame.render_widget(Text::from(lines), top);
    draw_moves(frame, rest, attempt.game(), theme);

    let status = screen
        .cursor
        .prompt()
        .map_or_else(|| status(screen), Message::Plain);
    let messages = screen.message.clone().into_iter().chain([status]);
    Message::draw_all(messages, frame, areas.message, theme);
}

fn kinds(screen: &PuzzleScreen, theme: Theme) -> Line<'static> {
    Line::from_iter(
        Kind::ALL.map(|kind| match kind == screen.sitting.puzzle().kind {
            true => Span::styled(format!("[{}] ", kind.name()), theme.accent()),
            false => format!(" {}  ", kind.name()).dim(),
        }),
    )
}

fn bar((grade, solved, total): Tally, chosen: Grade, theme: Theme) -> Line<'static> {
    let filled = (solved * BAR_WIDTH).div_ceil(total);
    let (pointer, style) = theme.pointer(grade == chosen);
    Line::from(vec![
        Span::styled(
            format!("{pointer} {:<7}{solved:>3}/{total:<4}", grade.name()),
            style,
        ),
        Span::styled("■".repeat(filled), theme.good()),
        "·".repeat(BAR_WIDTH - filled).dim(),
    ])
}

fn status(screen: &PuzzleScreen) -> Message {
    let (attempt, kind) = (&screen.sitting.attempt, screen.sitting.puzzle().kind);
    let (user, opponent) = (color_name(attempt.side()), color_name(!attempt.side()));
    let comment = screen.sitting.comment();
    match (attempt.stage(), screen.sitting.hinting()) {
        (Stage::Open, Some(hint)) => Message::Plain(hint.describe()),
        (Stage::Open, None) if attempt.game().ply() == 0 => {
            Message::Plain(format!("You are {user}. {comment}"))
        }
        (Stage::Open, None) if kind == Kind::Fours => Message::Good(format!(
            "Right. {comment} You win in {}.",
            counted(own_moves(attempt.solution().len()), "move")
        )),
        (Stage::Open, None) => Message::Good(format!("Right. {comment}")),
        (Stage::Judging, _) => Message::Plain(format!("{opponent} is thinking...")),
        (Stage::Refuted(_), _) => Message::Bad(format!("No. {comment} Enter takes it back.")),
        (Stage::Solved, _) if !screen.sitting.is_solved() => {
            Message::Plain(format!("That's it. {comment} Enter goes on."))
        }
        (Stage::Solved, _) => {
            let praise = format!("Solved! {comment}");
            Message::Good(format!("{} Enter goes on to the next.", praise.trim_end()))
        }
        (Stage::Revealed, _) => Message::Plain(format!(
            "The solution: {}. Left and Right step through it, and Enter goes on.",
            spaced(attempt.solution())
        )),
    }
}
