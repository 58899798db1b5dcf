//! Draws a review.

use amoba::Color;
use amoba_study::notation::{chance, color_name, counted, describe_ending, move_name};
use amoba_study::review::Remark;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Text};

use super::ReviewScreen;
use crate::review::graph::Graph;
use crate::review::{opening_note, player_names};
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
    fn remarks<'a>(&self, screen: &'a ReviewScreen) -> impl Iterator<Item = (&'a Remark, Rect)> {
        let passed = screen
            .remarks
            .partition_point(|remark| remark.ply <= screen.shown.ply());
        let scrolled = passed.saturating_sub(self.remarks.height.into());
        screen.remarks[scrolled..].iter().zip(self.remarks.rows())
    }
}

/// The number of moves played at a place on the graph or in the list of remarks.
pub fn ply_at(screen: &ReviewScreen, position: Position, areas: &Areas) -> Option<usize> {
    let panel = Panel::new(areas);
    if panel.graph.union(panel.marks).contains(position) {
        let column = position.x - panel.graph.x;
        return Some(panel.graph(screen).ply_at(column.into()));
    }
    let (remark, _) = panel
        .remarks(screen)
        .find(|(_, row)| row.contains(position))?;
    Some(remark.ply)
}

pub fn draw(screen: &ReviewScreen, frame: &mut Frame, areas: &Areas, theme: Theme) {
    let (review, ply, panel) = (&screen.review, screen.shown.ply(), Panel::new(areas));
    let reason = screen.remark().and_then(|remark| remark.reason.as_ref());
    let board = BoardView {
        game: &screen.shown,
        cursor: None,
        suggestion: screen.remark().map(|remark| remark.better.moves[0]),
        offers: &[],
        bracketed: reason.map_or(&[], |reason| &reason.stones),
        win: reason.map_or(&[], |reason| &reason.line),
    };
    board.draw(frame.buffer_mut(), areas, theme);

    let names = player_names(review);
    let [black, white] =
        Color::BOTH.map(|side| player_line(side, &names[side as usize], false, theme));
    let unknown = if review.moves_left() > 0 { "..." } else { "-" };
    let chance = review.black_score(ply).map_or(unknown.into(), chance);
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
    let remarks = screen.remarks.iter().map(|remark| (remark.ply, '?'));
    let marks = graph.marks(remarks.chain([(ply, '^')]));
    frame.render_widget(Line::styled(marks, theme.accent()), panel.marks);
    for (remark, row) in panel.remarks(screen) {
        let (pointer, style) = theme.pointer(remark.ply == ply);
        let (number, side) = (remark.number, color_name(remark.side));
        let text = format!(
            "{pointer}{number:>3} {side} {:<3} {}",
            move_name(remark.played),
            remark.label()
        );
        frame.render_widget(Line::styled(text, style), row);
    }

    let messages = screen
        .news
        .clone()
        .into_iter()
        .chain([remark(screen), progress(screen)]);
    Message::draw_all(messages, frame, areas.message, theme);
    if let Some(dialog) = &screen.dialog {
        dialog.draw(frame, areas, theme);
    }
}

fn remark(screen: &ReviewScreen) -> Message {
    if let Some(remark) = screen.remark() {
        return Message::Bad(remark.describe());
    }
    let (step, total) = (screen.shown.step(), screen.review.game().step().number);
    let mut parts = vec![match step.played {
        Some((side, point)) => {
            let (side, point) = (color_name(side), move_name(point));
            format!("Move {} of {total}, {side} {point}.", step.number)
        }
        None if step.number == 0 => "The start of the game.".into(),
        None => format!("After move {} of {total}: {}.", step.number, step.name()),
    }];
    parts.extend((step.ending.as_ref()).map(|ending| describe_ending(ending) + "."));
    parts.extend(screen.shown.comment());
    Message::Plain(parts.join(" "))
}

fn progress(screen: &ReviewScreen) -> Message {
    const KEYS: &str = "Left and Right step through the moves, Up and Down through the remarks.";
    let review = &screen.review;
    let is_opening = screen.shown.step().number <= review.opening();
    let text = match (review.moves_left(), opening_note(review)) {
        (0, Some(note)) if is_opening => note,
        (0, _) => review.summary().unwrap_or(KEYS.into()),
        (left, _) => format!("Analysing: {} to go.", counted(left, "move")),
    };
    screen.failure.clone().unwrap_or(Message::Plain(text))
}
