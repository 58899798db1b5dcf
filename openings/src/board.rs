//! Which board a game is on when it is compared with a position.

use amoba::{Point, Size};
use amoba_records::Record;
use amoba_study::record;
use anyhow::Result;

#[derive(Clone, Copy)]
pub struct Board {
    /// As stated, or else guessed.
    own: Size,
    /// For a game that states no size, the corner of the least board that holds its main line.
    corner: Option<Point>,
}

impl Board {
    pub fn of(game: &Record) -> Result<Board> {
        let corner = game.size.is_none().then(|| {
            let line = game.line(game.end());
            let setup = line.iter().flat_map(|it| it.setup.iter().flatten());
            let moves = game.moves().filter_map(|(_, step)| step.point);
            (setup.copied().chain(moves)).fold(Point::new(0, 0), |far, it| {
                Point::new(far.x.max(it.x), far.y.max(it.y))
            })
        });
        let own = record::size(game)?;
        Ok(Board { own, corner })
    }

    /// A game that states no size is on the position's board, if its main line fits there.
    pub fn beside(self, size: Size) -> Size {
        match self.corner {
            Some(far) if far.x < size.width() && far.y < size.height() => size,
            _ => self.own,
        }
    }
}
