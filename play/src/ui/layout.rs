//! Where things go on the screen. Drawing and the mouse both ask here.

use amoba::{Point, Size};
use ratatui::layout::{Position, Rect};

/// A character is about twice as tall as wide.
const CELL_WIDTH: u16 = 2;
/// The room for row numbers, on each side of the points.
const MARGIN: u16 = 4;
const GAP: u16 = 2;
const PANEL_WIDTH: (u16, u16) = (22, 39);
/// The side panel needs this many rows, however small the board.
const PANEL_HEIGHT: u16 = 17;
const MESSAGE_HEIGHT: u16 = 3;

#[derive(Clone, Copy)]
pub struct Areas {
    pub whole: Rect,
    pub board: Rect,
    pub panel: Rect,
    pub message: Rect,
    pub commands: Rect,
    size: Size,
}

impl Areas {
    /// The smallest terminal that will do.
    pub fn least(size: Size) -> Rect {
        let top = (u16::from(size.height()) + 1).max(PANEL_HEIGHT);
        Rect::new(0, 0, board_width(size) + GAP + PANEL_WIDTH.0 + 2, top + 2)
    }

    pub fn new(whole: Rect, size: Size) -> Option<Areas> {
        let least = Areas::least(size);
        if whole.width < least.width || whole.height < least.height {
            return None;
        }
        // Spare rows go to the message, then to letters below the board, then to gaps.
        let mut spare = whole.height - least.height;
        let [more_message, letters, gap, lower_gap] = [MESSAGE_HEIGHT - 1, 1, 1, 1].map(|wanted| {
            let given = spare.min(wanted);
            spare -= given;
            given
        });
        let board_height = u16::from(size.height()) + 1;
        let top = (board_height + letters).max(PANEL_HEIGHT);
        let width = board_width(size).max(board_width(Size::default())) + GAP + PANEL_WIDTH.1;
        let height = top + gap + more_message + lower_gap + 2;
        let used = centered(whole, width.min(whole.width - 2), height);
        let board = Rect::new(used.x, used.y, board_width(size), top.min(board_height + 1));
        let panel_x = board.right() + GAP;
        let row = |y, height| Rect::new(used.x, y, whole.right() - used.x, height);
        Some(Areas {
            whole,
            board,
            panel: Rect::new(panel_x, used.y, used.right() - panel_x, top),
            message: row(used.y + top + gap, more_message + 1).intersection(used),
            commands: row(used.bottom() - 1, 1),
            size,
        })
    }

    /// Row 1 is at the bottom, as in renju books.
    pub fn position_of(&self, point: Point) -> Position {
        Position::new(
            self.board.x + MARGIN + u16::from(point.x) * CELL_WIDTH,
            self.board.y + u16::from(self.size.height() - point.y),
        )
    }

    pub fn point_at(&self, position: Position) -> Option<Point> {
        self.size.points().find(|&point| {
            let Position { x, y } = self.position_of(point);
            Rect::new(x, y, CELL_WIDTH, 1).contains(position)
        })
    }
}

fn board_width(size: Size) -> u16 {
    u16::from(size.width()) * CELL_WIDTH - 1 + 2 * MARGIN
}

/// A rectangle in the middle of `area`, shrunk to fit.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    let x = area.x + (area.width - width) / 2;
    let y = area.y + (area.height - height).div_ceil(2);
    Rect::new(x, y, width, height)
}
