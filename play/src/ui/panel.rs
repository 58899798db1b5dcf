//! The pieces that side panels and dialogs are made of.

use amoba::{Color, Position};
use amoba_openings::names::caption;
use amoba_study::{Game, Step};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Clear, Padding, Paragraph, Wrap};

use super::Theme;

/// `123 h10+` twice: a move and its reply.
const PAIR_WIDTH: u16 = 18;

pub fn heading(title: &str, position: &Position, theme: Theme) -> Line<'static> {
    let rule = format!("  {}", caption(position));
    Span::styled(title.to_owned(), theme.accent()) + rule.into()
}

/// A stone and who plays it.
pub fn player_line(side: Color, name: &str, is_to_move: bool, theme: Theme) -> Line<'static> {
    let (stone, style) = theme.stone(side);
    let stone = Span::styled(format!(" {stone} "), theme.board().patch(style));
    match is_to_move {
        true => stone + format!(" {name}").bold() + Span::styled(" < to move", theme.accent()),
        false => stone + format!(" {name}").into(),
    }
}

/// Draws a rule with a title, and gives the room below it.
pub fn draw_section(frame: &mut Frame, area: Rect, title: &str) -> Rect {
    let block = Block::new()
        .borders(Borders::TOP)
        .title(format!("{title} "));
    let inner = block.inner(area);
    frame.render_widget(block.border_style(Style::new().dim()), area);
    inner
}

/// The numbered moves, in as many columns as fit. Those taken back are dim, and `+` marks a fork.
pub fn draw_moves(frame: &mut Frame, area: Rect, game: &Game, theme: Theme) {
    let (inner, played) = (draw_section(frame, area, "Moves"), game.ply());
    let entry = |(ply, step): (usize, &Step)| {
        let style = match ply {
            _ if ply == played => theme.accent(),
            _ if ply > played => Style::new().dim(),
            _ => Style::new(),
        };
        let (number, name) = match step.played {
            Some(_) => (step.number.to_string(), step.name()),
            None => (String::new(), format!("{:.3}", step.name())),
        };
        let name = name + if step.has_rivals { "+" } else { "" };
        let padding = " ".repeat(4usize.saturating_sub(name.len()));
        [
            format!("{number:>3} ").dim(),
            Span::styled(name, style),
            padding.into(),
        ]
    };
    let entries: Vec<_> = game.steps().iter().enumerate().skip(1).map(entry).collect();
    let slots: Vec<Rect> = (0..inner.width / PAIR_WIDTH)
        .flat_map(|column| inner.rows().map(move |row| (column, row)))
        .map(|(column, row)| Rect::new(row.x + column * PAIR_WIDTH, row.y, PAIR_WIDTH, 1))
        .collect();
    let scrolled = played.div_ceil(2).saturating_sub(slots.len());
    for (pair, slot) in entries.chunks(2).skip(scrolled).zip(slots) {
        frame.render_widget(Line::from(pair.concat()), slot);
    }
}

/// The columns of border and padding on each side of a popup's text.
pub const POPUP_INSET: u16 = 2;

/// A box over the screen. Its text starts one row down.
pub fn draw_popup(frame: &mut Frame, area: Rect, title: &str, keys: &str, lines: Vec<Line>) {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .padding(Padding::horizontal(POPUP_INSET - 1))
        .title(format!(" {title} ").bold())
        .title_bottom(Line::from(format!(" {keys} ")).right_aligned());
    frame.render_widget(Clear, area);
    let text = Paragraph::new(lines).wrap(Wrap { trim: false });
    frame.render_widget(text.block(block), area);
}
