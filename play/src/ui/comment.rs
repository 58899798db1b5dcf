//! A record's comment and variations: in the side panel, and on a page of its own.

use amoba_study::Game;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};

use super::{Areas, Input, POPUP_INSET, Theme, centered, draw_popup, draw_section};

const PAGE_WIDTH: u16 = 72;
/// What the list of moves keeps of the panel.
const LEAST_MOVE_ROWS: u16 = 4;

/// Draws them at the foot of `area`, and gives what is left of it.
pub fn draw_notes(frame: &mut Frame, area: Rect, game: &Game, theme: Theme) -> Rect {
    let (lines, variations) = (wrapped(game, area.width), game.variations());
    let fork_rows = if variations.len() > 1 { 2 } else { 0 };
    let room = area.height.saturating_sub(LEAST_MOVE_ROWS + fork_rows);
    let comment_rows = match lines.len() {
        0 => 0,
        count => (count + 1).min(room.into()) as u16,
    };
    let heights = [Constraint::Fill(1), fork_rows.into(), comment_rows.into()];
    let [rest, fork, comment] = Layout::vertical(heights).areas(area);

    let chosen = game.choice_at(game.ply());
    let title = format!(
        "Variation {} of {}: / for the next",
        chosen + 1,
        variations.len()
    );
    // The line starts at most a few before the one chosen, so that it always shows.
    let names = variations.iter().enumerate().skip(chosen.saturating_sub(3));
    let names = names.map(|(index, name)| match index == chosen {
        true => Span::styled(format!("[{name}]"), theme.accent()),
        false => Span::from(format!(" {name} ")),
    });
    let inner = draw_section(frame, fork, &title);
    frame.render_widget(Line::from_iter(names), inner);

    let is_cut = lines.len() >= comment_rows.into();
    let inner = draw_section(
        frame,
        comment,
        if is_cut {
            "Comment: w for all"
        } else {
            "Comment"
        },
    );
    frame.render_widget(Text::from_iter(lines).italic(), inner);
    rest
}

fn wrapped(game: &Game, width: u16) -> Vec<String> {
    let comment = game.comment();
    let rows = comment
        .iter()
        .flat_map(|line| textwrap::wrap(line, usize::from(width)));
    rows.map(String::from).collect()
}

/// The whole of a comment.
pub struct CommentPage {
    rows: Vec<String>,
    first_row: usize,
}

impl CommentPage {
    pub fn new(game: &Game, areas: &Areas) -> Option<CommentPage> {
        let rows = wrapped(game, area(areas).width.saturating_sub(2 * POPUP_INSET));
        (!rows.is_empty()).then_some(CommentPage { rows, first_row: 0 })
    }

    /// Tells whether the page stays open.
    pub fn handle(&mut self, input: Input, areas: &Areas) -> bool {
        let height = area(areas).height.saturating_sub(2) as isize;
        let by = match input {
            Input::Up => -1,
            Input::Down => 1,
            Input::PageUp => -height,
            Input::PageDown | Input::Char(' ') => height,
            Input::Hover(_) => 0,
            _ => return false,
        };
        let last = self.rows.len().saturating_sub(height as usize);
        self.first_row = self.first_row.saturating_add_signed(by).min(last);
        true
    }

    pub fn draw(&self, frame: &mut Frame, areas: &Areas) {
        let rows = self.rows[self.first_row..]
            .iter()
            .take(areas.whole.height.into());
        let lines = rows.map(|row| Line::from(row.as_str())).collect();
        draw_popup(
            frame,
            area(areas),
            "Comment",
            "Up and Down scroll, Esc closes",
            lines,
        );
    }
}

fn area(areas: &Areas) -> Rect {
    centered(
        areas.whole,
        PAGE_WIDTH,
        areas.whole.height.saturating_sub(2),
    )
}
