//! A position as a diagram in SVG.

use amoba::internal::Symmetry;
use amoba::{Color, Point};
use amoba_records::{NodeId, Record};
use amoba_study::notation::column_letter;
use amoba_study::record;
use anyhow::{Result, ensure};

/// From one line of the board to the next.
const PITCH: u32 = 32;

/// The position at a node, with its moves numbered and the last one in red. Row 1 is at the bottom.
pub fn diagram(game: &Record, node: NodeId) -> Result<String> {
    turned_diagram(game, node, Symmetry::NONE)
}

/// The same with the board turned or mirrored, and its letters and numbers with it.
pub fn turned_diagram(game: &Record, node: NodeId, turn: Symmetry) -> Result<String> {
    let (line, size) = (game.line(node)?, record::size(game)?);
    ensure!(
        Symmetry::all(size).any(|it| it == turn),
        "the board cannot be turned so"
    );
    // The letter or the number that the points of a line share.
    let name = |ends: [Point; 2]| match ends.map(|it| turn.inverse().apply(it, size)) {
        [a, b] if a.x == b.x => column_letter(a.x).to_string(),
        [a, _] => (a.y + 1).to_string(),
    };
    let (columns, rows) = (u32::from(size.width()), u32::from(size.height()));
    let at = |Point { x, y }| {
        (
            PITCH * (u32::from(x) + 1) + PITCH / 2,
            PITCH * (rows - u32::from(y)),
        )
    };
    let width = PITCH * (columns + 1) + PITCH / 2;
    let height = PITCH * (rows + 1) + PITCH / 2;
    let ((left, bottom), (right, top)) = (
        at(Point::new(0, 0)),
        at(Point::new(size.width() - 1, size.height() - 1)),
    );
    let text = |(x, y): (u32, u32), fill: &str, text: String| {
        format!(r#"<text x="{x}" y="{}" fill="{fill}">{text}</text>"#, y + 5)
    };
    let label = |place, ends| text(place, "black", name(ends));
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" text-anchor="middle">"#
        ),
        r##"<rect width="100%" height="100%" fill="#e8c888"/>"##.into(),
    ];
    let mut grid = String::new();
    for column in 0..size.width() {
        let (x, _) = at(Point::new(column, 0));
        grid += &format!("M{x} {top}V{bottom}");
        let ends = [0, 1].map(|y| Point::new(column, y));
        parts.push(label((x, bottom + PITCH), ends));
    }
    for row in 0..size.height() {
        let (_, y) = at(Point::new(0, row));
        grid += &format!("M{left} {y}H{right}");
        let ends = [0, 1].map(|x| Point::new(x, row));
        parts.push(label((left - PITCH, y), ends));
    }
    parts.push(format!(
        r#"<path d="{grid}" stroke="black" stroke-linecap="square"/>"#
    ));
    let disc = |(x, y): (u32, u32), radius: u32, fill: Color| {
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="black"/>"#)
    };
    if size.has_center() {
        parts.push(disc(at(size.center()), 3, Color::Black));
    }
    for (cells, color) in line.setup.iter().zip(Color::BOTH) {
        let places = cells.iter().map(|&cell| at(turn.apply(cell, size)));
        parts.extend(places.map(|place| disc(place, PITCH / 2 - 2, color)));
    }
    for (number, &(_, cell)) in (1..).zip(&line.moves) {
        let (Some(cell), color) = (cell, [!line.first, line.first][number % 2]) else {
            continue;
        };
        let ink = match number == line.moves.len() {
            true => "#f03030".into(),
            false => (!color).to_string(),
        };
        let place = at(turn.apply(cell, size));
        parts.extend([
            disc(place, PITCH / 2 - 2, color),
            text(place, &ink, number.to_string()),
        ]);
    }
    Ok(parts.join("\n") + "\n</svg>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_board_takes_its_stones_and_its_letters_along() {
        let game = amoba_records::parse_text("a1").unwrap().remove(0);
        let svg = turned_diagram(&game, game.end(), Symmetry(5)).unwrap();
        assert!(svg.contains(r#"<circle cx="48" cy="32" r="14" fill="black""#));
        assert!(svg.contains(r#"<text x="16" y="37" fill="black">a</text>"#));
        assert!(svg.contains(r#"<text x="48" y="517" fill="black">1</text>"#));
    }

    #[test]
    fn stones_stand_where_their_names_say_and_only_moves_have_numbers() {
        let game = amoba_records::parse_text("(;AW[oa];B[ao];W[];B[hh])")
            .unwrap()
            .remove(0);
        let svg = diagram(&game, game.end()).unwrap();
        let stones = svg.split_once(r#"r="3""#).unwrap().1.lines().skip(1);
        assert!(
            stones.eq([
                r#"<circle cx="496" cy="32" r="14" fill="white" stroke="black"/>"#,
                r#"<circle cx="48" cy="480" r="14" fill="black" stroke="black"/>"#,
                r#"<text x="48" y="485" fill="white">1</text>"#,
                r#"<circle cx="272" cy="256" r="14" fill="black" stroke="black"/>"#,
                r##"<text x="272" y="261" fill="#f03030">3</text>"##,
                "</svg>",
            ]),
            "{svg}"
        );
    }
}
