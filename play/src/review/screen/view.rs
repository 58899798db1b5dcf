//! Draws a review.

use amoba::Color;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Text};

use super::ReviewScreen;
use crate::notation::{color_name, move_count, mover};
use crate::review::findings::{Finding, percent};
use crate::review::graph::Graph;
use crate::ui::{Areas, BoardView, Message, Theme, heading, player_line};

/// The parts of the side panel.
struct Panel {
    top: Rect,
    graph: Rect,
    marks: Rect,
    remarks: Rect,
}

impl Panel {
    fn new(areas: &Areas) -> Panel {
        let heights = [4, 6, 1].map(Constraint::Length);
        let layout = Layout::vertical(heights.into_iter().chain([Constraint::Fill(1)]));
        let [top, graph, marks, remarks] = layout.areas(areas.panel);
        Panel {
            top,
            graph,
            marks,
            remarks,
        }
    }

    fn graph<'a>(&self, screen: &'a ReviewScreen) -> Graph<'a> {
        Graph {
            review: &screen.review,
            width: self.graph.width.into(),
        }
    }

    /// The remarks that fit, scrolled to the move being shown, each with its row.
    fn remarks<'a>(&self, screen: &'a ReviewScreen) -> impl Iterator<Item = (&'a Finding, Rect)> {
        let passed = screen
            .findings
            .partition_point(|found| found.index < screen.shown.ply());
        let scrolled = passed.saturating_sub(self.remarks.height.into());
        screen.findings[scrolled..].iter().zip(self.remarks.rows())
    }
}

/// The number of moves played at a place on the graph or in the list of remarks.
pub fn ply_at(screen: &ReviewScreen, position: Position, areas: &Areas) -> Option<usize> {
    let panel = Panel::new(areas);
    if panel.graph.union(panel.marks).contains(position) {
        return Some(
            panel
                .graph(screen)
                .ply_at((position.x - panel.graph.x).into()),
        );
    }
    let (finding, _) = panel
        .remarks(screen)
        .find(|(_, row)| row.contains(position))?;
    Some(finding.index + 1)
}

pub fn draw(screen: &ReviewScreen, frame: &mut Frame, areas: &Areas, theme: Theme) {
    let (review, ply, panel) = (&screen.review, screen.shown.ply(), Panel::new(areas));
    let board = BoardView {
        game: &screen.shown,
        cursor: None,
        suggestion: screen.finding().map(|finding| finding.better[0]),
    };
    board.draw(frame.buffer_mut(), areas, theme);

    let [black, white] =
        Color::BOTH.map(|side| player_line(side, &review.names[side as usize], false, theme));
    let chance = review.black_chance(ply).map_or("...".into(), percent);
    let title = heading("Review", screen.shown.position(), theme);
    let caption = format!("Black's winning chances: {chance}").into();
    frame.render_widget(Text::from(vec![title, black, white, caption]), panel.top);

    let graph = panel.graph(screen);
    let bars = Text::from_iter(graph.rows(panel.graph.height.into()));
    frame.render_widget(bars.style(theme.graph()), panel.graph);
    // A full block leaves a seam between rows in many fonts, unless its background matches.
    for position in panel.graph.positions() {
        let cell = &mut frame.buffer_mut()[position];
        if cell.symbol() == "█" {
            cell.bg = cell.fg;
        }
    }
    let remarks = screen
        .findings
        .iter()
        .map(|finding| (finding.index + 1, '?'));
    let marks = graph.marks(remarks.chain([(ply, '^')]));
    frame.render_widget(Line::styled(marks, theme.accent()), panel.marks);
    for (finding, row) in panel.remarks(screen) {
        let number = finding.index + 1;
        let (pointer, style) = if number == ply {
            ('>', theme.accent())
        } else {
            (' ', Style::new())
        };
        let side = color_name(mover(finding.index));
        let text = format!(
            "{pointer}{number:>3} {side} {:<4}{}",
            finding.played,
            finding.label()
        );
        frame.render_widget(Line::styled(text, style), row);
    }

    Message::draw_all(
        [remark(screen), progress(screen)],
        frame,
        areas.message,
        theme,
    );
}

fn remark(screen: &ReviewScreen) -> Message {
    if let Some(finding) = screen.finding() {
        return Message::Bad(finding.describe());
    }
    let (game, total) = (&screen.shown, screen.review.game.ply());
    let Some(&(point, side)) = game.position().stones().last() else {
        return Message::Plain("The start of the game.".into());
    };
    let ending = game
        .ending()
        .map(|end| format!(" {}.", end.describe()))
        .unwrap_or_default();
    Message::Plain(format!(
        "Move {} of {total}, {} {point}.{ending}",
        game.ply(),
        color_name(side)
    ))
}

fn progress(screen: &ReviewScreen) -> Message {
    let text = match screen.review.moves_left() {
        0 if screen.findings.is_empty() => "No missed win and no losing move was found.".into(),
        0 => "Left and Right step through the moves, Up and Down through the remarks.".into(),
        left => format!("Analysing: {} to go.", move_count(left)),
    };
    screen.failure.clone().unwrap_or(Message::Plain(text))
}
