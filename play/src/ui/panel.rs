//! The pieces that side panels and dialogs are made of.

use amoba::{Color, Position};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Clear, Padding, Paragraph, Wrap};

use super::Theme;
use crate::game::Game;
use crate::notation::rule_name;

/// `123 h10 ` twice: Black's move and White's.
const PAIR_WIDTH: u16 = 18;

pub fn heading(title: &str, position: &Position, theme: Theme) -> Line<'static> {
    let rule = format!("  {}, {}", rule_name(position.rule()), position.size());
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

/// The numbered moves from `start` on, in as many columns as fit. Those taken back are dim.
pub fn draw_moves(frame: &mut Frame, area: Rect, game: &Game, start: usize, theme: Theme) {
    let block = Block::new().borders(Borders::TOP).title("Moves ");
    let inner = block.inner(area);
    frame.render_widget(block.border_style(Style::new().dim()), area);

    let (line, played) = (game.whole_line(), game.ply() - start);
    let entry = |index: usize, point| {
        let style = match index + 1 {
            number if number == played => theme.accent(),
            number if number > played => Style::new().dim(),
            _ => Style::new(),
        };
        let name = format!("{point}");
        let padding = " ".repeat(4 - name.len());
        [
            format!("{:>3} ", index + 1).dim(),
            Span::styled(name, style),
            padding.into(),
        ]
    };
    let entries: Vec<_> = (0..)
        .zip(&line[start..])
        .map(|(i, p)| entry(i, p))
        .collect();
    let slots: Vec<Rect> = (0..inner.width / PAIR_WIDTH)
        .flat_map(|column| inner.rows().map(move |row| (column, row)))
        .map(|(column, row)| Rect::new(row.x + column * PAIR_WIDTH, row.y, PAIR_WIDTH, 1))
        .collect();
    let scrolled = played.div_ceil(2).saturating_sub(slots.len());
    for (pair, slot) in entries.chunks(2).skip(scrolled).zip(slots) {
        frame.render_widget(Line::from(pair.concat()), slot);
    }
}

/// A box over the screen. Its text starts one row down and two columns in.
pub fn draw_popup(frame: &mut Frame, area: Rect, title: &str, keys: &str, lines: Vec<Line>) {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .padding(Padding::horizontal(1))
        .title(format!(" {title} ").bold())
        .title_bottom(Line::from(format!(" {keys} ")).right_aligned());
    frame.render_widget(Clear, area);
    let text = Paragraph::new(lines).wrap(Wrap { trim: false });
    frame.render_widget(text.block(block), area);
}
