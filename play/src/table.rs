//! Rows of text in columns.

use std::io::{self, BufWriter, Write};

use amoba_study::notation::printable;
use ratatui::text::Span;

/// One long name must not push every row apart. It is still shown whole.
const WIDEST_COLUMN: usize = 28;

/// The rows are made twice rather than kept, as there may be a million. With none, nothing is
/// printed, and a column with no heading is left out.
pub fn print<const N: usize, Rows: Iterator<Item = [String; N]>>(
    headings: [&str; N],
    rows: impl Fn() -> Rows,
) -> io::Result<()> {
    if rows().next().is_none() {
        return Ok(());
    }
    let tidy = |cell: String| match cell.is_empty() {
        true => "-".into(),
        false => printable(&cell),
    };
    let all = || {
        [headings.map(String::from)]
            .into_iter()
            .chain(rows())
            .map(|row| row.map(tidy))
    };
    let mut widths = [0; N];
    for row in all() {
        for (width, cell) in widths.iter_mut().zip(&row) {
            *width = Span::raw(cell).width().clamp(*width, WIDEST_COLUMN);
        }
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for row in all() {
        let mut line = String::new();
        for column in (0..N).filter(|&column| !headings[column].is_empty()) {
            let padding = widths[column].saturating_sub(Span::raw(&row[column]).width());
            line.extend([&row[column], &" ".repeat(padding + 2)].map(String::as_str));
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    out.flush()
}
