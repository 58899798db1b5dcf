//! Draws the board and its marks.

use amoba::{Outcome, Point, Position};
use amoba_records::Mark;
use amoba_study::Game;
use amoba_study::notation::column_letter;
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::{Areas, Theme};

pub struct BoardView<'a> {
    pub game: &'a Game,
    pub cursor: Option<Point>,
    pub suggestion: Option<Point>,
    /// An opening's fifth stones, of which one is yet to be kept.
    pub offers: &'a [Point],
    /// The stones of a threat or a hint, to draw the eye to.
    pub bracketed: &'a [Point],
    /// The win that follows a threat. Its first moves are numbered.
    pub win: &'a [Point],
}

impl BoardView<'_> {
    pub fn draw(&self, buffer: &mut Buffer, areas: &Areas, theme: Theme) {
        let position = self.game.position();
        buffer.set_style(areas.board, theme.board());
        draw_labels(buffer, areas, position);
        let mut canvas = Canvas { buffer, areas };
        for point in position.size().points() {
            let stone = position.color_at(point).map(|side| theme.stone(side));
            canvas.put(point, stone.unwrap_or(theme.empty_point()));
        }
        for point in self.game.forbidden() {
            canvas.put(point, theme.forbidden_point());
        }
        for (point, mark) in self.game.marks() {
            match position.is_free(point) {
                true => canvas.put(point, (&symbol(&mark).to_string(), theme.mark())),
                false => canvas.highlight(point, Style::new().underlined()),
            }
        }
        for &point in self.offers.iter().filter(|&&it| position.is_free(it)) {
            canvas.put(point, ("5", theme.mark()));
        }
        if let Some(point) = self.suggestion {
            canvas.put(point, theme.suggestion());
        }
        if let Some(Outcome::Five { line, .. }) = self.game.ending() {
            for &point in line {
                canvas.highlight(point, theme.winning_line());
                canvas.flank(point, ["*", "*"], theme.winning_line());
            }
        }
        let last_move = self.game.last_move();
        if let Some(point) = last_move {
            canvas.flank(point, ["(", ")"], theme.last_move());
        }
        if let Some(point) = self.cursor.filter(|_| self.cursor != last_move) {
            canvas.flank(point, ["[", "]"], theme.cursor());
        }
        for &stone in self.bracketed {
            canvas.highlight(stone, theme.winning_line());
            canvas.flank(stone, ["!", "!"], theme.winning_line());
        }
        for (digit, &point) in ('1'..='9').zip(self.win) {
            match Some(point) == self.suggestion {
                true => canvas.flank(point, [" ", &digit.to_string()], theme.mark()),
                false => canvas.put(point, (&digit.to_string(), theme.mark())),
            }
        }
    }
}

/// A point has room for one narrow character.
fn symbol(mark: &Mark) -> char {
    match mark {
        Mark::Label(text) => (text.trim().chars().next())
            .filter(char::is_ascii_graphic)
            .map_or('+', |first| first.to_ascii_lowercase()),
        _ => '+',
    }
}

struct Canvas<'a> {
    buffer: &'a mut Buffer,
    areas: &'a Areas,
}

impl Canvas<'_> {
    fn put(&mut self, point: Point, (symbol, style): (&str, Style)) {
        let at = self.areas.position_of(point);
        self.buffer.set_string(at.x, at.y, symbol, style);
    }

    fn highlight(&mut self, point: Point, style: Style) {
        self.buffer[self.areas.position_of(point)].set_style(style);
    }

    /// Marks the gaps on both sides of a point.
    fn flank(&mut self, point: Point, [left, right]: [&str; 2], style: Style) {
        let at = self.areas.position_of(point);
        for (x, symbol) in [(at.x - 1, left), (at.x + 1, right)] {
            self.buffer[(x, at.y)].set_symbol(symbol).set_style(style);
        }
    }
}

fn draw_labels(buffer: &mut Buffer, areas: &Areas, position: &Position) {
    let (size, board, style) = (position.size(), areas.board, Style::new());
    let below = areas.position_of(Point::new(0, 0)).y + 1;
    for x in 0..size.width() {
        let column = areas.position_of(Point::new(x, 0)).x;
        for row in [board.y, below].into_iter().filter(|&y| y < board.bottom()) {
            buffer[(column, row)].set_char(column_letter(x));
        }
    }
    for y in 0..size.height() {
        let row = areas.position_of(Point::new(0, y)).y;
        buffer.set_string(board.x + 1, row, format!("{:>2}", y + 1), style);
        buffer.set_string(board.right() - 3, row, (y + 1).to_string(), style);
    }
}
