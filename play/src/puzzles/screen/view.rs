//! Draws a puzzle.

use amoba_study::hint::Hinting;
use amoba_study::notation::{abridged, color_name, counted, own_moves, spaced};
use amoba_study::puzzles::{Grade, Kind, Refutation, Stage, Tally};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};

use super::PuzzleScreen;
use crate::ui::{Areas, BoardView, Message, Theme, draw_moves, heading, player_line};

const BAR_WIDTH: usize = 15;

pub fn draw(screen: &PuzzleScreen, frame: &mut Frame, areas: &Areas, theme: Theme) {
    let (puzzle, attempt) = (screen.sitting.puzzle(), &screen.sitting.attempt);
    let board = BoardView {
        game: attempt.game(),
        cursor: (*attempt.stage() == Stage::Open).then(|| screen.cursor.point()),
        suggestion: screen.sitting.hinting().and_then(Hinting::point),
        offers: &[],
    };
    board.draw(frame.buffer_mut(), areas, theme);
    let stones = screen.sitting.hinting().map_or(&[][..], Hinting::stones);
    BoardView::bracket(stones, frame.buffer_mut(), areas, theme);

    let title = format!(
        "Puzzle {}/{}",
        screen.sitting.index() + 1,
        screen.sitting.puzzles().len()
    );
    let side = color_name(attempt.side());
    let task = match puzzle.kind {
        Kind::Fours => format!("{side} wins in {}", counted(puzzle.length(), "move")),
        Kind::Threats => format!("{side} wins by threats"),
        Kind::Defence => format!("{side} has one defence"),
    };
    let solved = if screen.sitting.is_solved() {
        " (solved)"
    } else {
        ""
    };
    let mut lines = vec![
        heading(&title, &puzzle.start, theme),
        Line::default(),
        player_line(attempt.side(), &(task + solved), false, theme),
        Line::default(),
        kinds(screen, theme),
    ];
    let tallies = screen.sitting.tallies();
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
    let last = attempt.game().last_move().map(|point| point.to_string());
    let last = last.unwrap_or_default();
    match (attempt.stage(), screen.sitting.hinting()) {
        (Stage::Open, Some(hint)) => Message::Plain(hint.describe()),
        (Stage::Open, None) if attempt.game().ply() == 0 => Message::Plain(match kind {
            Kind::Fours => {
                format!("You are {user}. Make four after four, until one cannot be stopped.")
            }
            Kind::Threats => {
                format!("You are {user}. Win by threes and fours: fours alone will not do.")
            }
            Kind::Defence => format!(
                "You are {user}. {opponent} threatens to win by fours. Find the only move that holds."
            ),
        }),
        (Stage::Open, None) if kind == Kind::Fours => Message::Good(format!(
            "Right. {opponent} answers {last}, and you win in {}.",
            counted(own_moves(attempt.solution().len()), "move")
        )),
        (Stage::Open, None) => Message::Good(format!("Right. {opponent} answers {last}.")),
        (Stage::Judging, _) => Message::Plain(format!("{opponent} is thinking...")),
        (Stage::Refuted(refutation), _) => {
            let gone = match kind {
                Kind::Fours => ", and your win by fours is gone.",
                Kind::Threats => ", and your win by threes and fours is gone.",
                Kind::Defence => ".",
            };
            let cause = match refutation {
                Refutation::Five => format!("{opponent} makes five at {last}{gone}"),
                Refutation::FreeMove if kind == Kind::Fours => {
                    format!("that is no four, so {opponent} has time for {last}{gone}")
                }
                Refutation::FreeMove => format!("{opponent} answers {last}{gone}"),
                Refutation::Block => format!("{opponent} blocks at {last}{gone}"),
                Refutation::BlockWithFour => {
                    format!("{opponent} blocks at {last} with a four{gone}")
                }
                Refutation::Unproved => format!("no forced win was found after {last}."),
                Refutation::Win(line) => format!("{opponent} wins by force: {}", abridged(line)),
            };
            Message::Bad(format!("No: {cause} Enter takes it back."))
        }
        (Stage::Solved, _) if !screen.sitting.is_solved() => Message::Plain(
            "That's it. You had help, so come back in an hour to have it count. Enter goes on."
                .into(),
        ),
        (Stage::Solved, _) => {
            let reason = match kind {
                Kind::Defence => " Every other move loses by force.",
                _ if attempt.has_trapped() => " Black may not block: the point is forbidden.",
                _ => "",
            };
            Message::Good(format!("Solved!{reason} Enter goes on to the next."))
        }
        (Stage::Revealed, _) => Message::Plain(format!(
            "The solution: {}. Left and Right step through it, and Enter goes on.",
            spaced(attempt.solution())
        )),
    }
}
