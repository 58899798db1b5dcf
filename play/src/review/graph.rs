//! The graph of Black's winning chances, as rows of text.

use amoba_study::review::Review;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const NOT_JUDGED: char = '·';

pub struct Graph<'a> {
    pub review: &'a Review,
    pub width: usize,
}

impl Graph<'_> {
    /// The number of moves played at a column. The ends are the start and the end of the game.
    pub fn ply_at(&self, column: usize) -> usize {
        rescale(column, self.width - 1, self.review.game().ply())
    }

    pub fn column_of(&self, ply: usize) -> usize {
        rescale(ply, self.review.game().ply(), self.width - 1)
    }

    /// Top row first.
    pub fn rows(&self, height: usize) -> Vec<String> {
        let symbol = |row: usize, column| match self.review.black_chance(self.ply_at(column)) {
            Some(chance) => {
                let eighths = (chance * (height * 8) as f64).round() as usize;
                EIGHTHS[eighths.saturating_sub(row * 8).min(8)]
            }
            None => NOT_JUDGED,
        };
        let row = |row| (0..self.width).map(|column| symbol(row, column)).collect();
        (0..height).rev().map(row).collect()
    }

    /// A row with a symbol under each of some plies. Later ones cover earlier ones.
    pub fn marks(&self, marks: impl IntoIterator<Item = (usize, char)>) -> String {
        let mut row = vec![' '; self.width];
        for (ply, symbol) in marks {
            row[self.column_of(ply)] = symbol;
        }
        row.into_iter().collect()
    }
}

fn rescale(value: usize, from: usize, to: usize) -> usize {
    (value * to + from / 2) / from.max(1)
}
