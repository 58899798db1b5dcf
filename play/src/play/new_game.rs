//! The dialog that sets up a new game.

use amoba::internal::MAX_SUGGESTED_THREADS as CORES;
use amoba::opening::OpeningRule;
use amoba::{Rule, Size};
use amoba_study::notation::{opening_rule_name, rule_name, rule_note};
use amoba_study::table::{Human, Level, PROOFS, Setup, Table};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::ui::{Areas, Input, POPUP_INSET, Reply, Theme, centered, draw_popup};

const LABEL_WIDTH: usize = 10;
/// The column of the arrow that steps back, from the dialog's left edge.
const BACK_ARROW: u16 = POPUP_INSET + LABEL_WIDTH as u16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Color,
    Level,
    Rule,
    Board,
    Opening,
    Start,
}

const ROWS: [Row; 6] = [
    Row::Color,
    Row::Level,
    Row::Rule,
    Row::Board,
    Row::Opening,
    Row::Start,
];

pub struct NewGameDialog {
    setup: Setup,
    row: Row,
}

impl NewGameDialog {
    pub fn new(setup: Setup) -> NewGameDialog {
        let row = Row::Color;
        NewGameDialog { setup, row }
    }

    pub fn handle(&mut self, input: Input, areas: &Areas) -> Reply<Setup> {
        match input {
            Input::Enter => return Reply::Done(self.setup),
            Input::Escape | Input::Char('q') => return Reply::Cancelled,
            Input::Click(position) => return self.click(position, area(areas)),
            Input::Up => self.row = cycle(&ROWS, self.row, -1),
            Input::Down => self.row = cycle(&ROWS, self.row, 1),
            Input::Left => self.change(-1),
            Input::Right | Input::Char(' ') => self.change(1),
            _ => {}
        }
        Reply::Pending
    }

    fn click(&mut self, position: Position, area: Rect) -> Reply<Setup> {
        if !area.contains(position) {
            return Reply::Cancelled;
        }
        // The border and a blank line come before the first row.
        let index = (position.y - area.y).checked_sub(2);
        match index.and_then(|index| ROWS.get(usize::from(index))) {
            Some(Row::Start) => return Reply::Done(self.setup),
            Some(&row) => {
                self.row = row;
                self.change(if position.x <= area.x + BACK_ARROW {
                    -1
                } else {
                    1
                });
            }
            None => {}
        }
        Reply::Pending
    }

    fn change(&mut self, step: isize) {
        let setup = &mut self.setup;
        let sizes: Vec<_> = [15, 19, 20].into_iter().flat_map(Size::square).collect();
        match self.row {
            Row::Color => setup.human = cycle(&Human::ALL, setup.human, step),
            Row::Level => setup.level = cycle(&Level::ALL, setup.level, step),
            Row::Rule => setup.rule = cycle(Rule::ALL, setup.rule, step),
            Row::Board => setup.size = cycle(&sizes, setup.size, step),
            Row::Opening => {
                let rules = OpeningRule::ALL.iter().copied().map(Some);
                let rules: Vec<_> = [None].into_iter().chain(rules).collect();
                setup.opening = cycle(&rules, setup.opening, step);
            }
            Row::Start => {}
        }
    }

    pub fn draw(&self, frame: &mut Frame, areas: &Areas, theme: Theme) {
        let row = |row: Row| {
            let is_chosen = row == self.row;
            let style = if is_chosen {
                theme.accent().reversed()
            } else {
                Style::new()
            };
            let (label, value) = self.label_and_value(row);
            Span::from(format!("{label:<LABEL_WIDTH$}")) + Span::styled(value, style)
        };
        let mut lines = vec![Line::default()];
        lines.extend(ROWS.map(row));
        let notes = match self.row {
            Row::Level if self.setup.lacks_proof() => ["Master here.".into(), PROOFS.into()],
            _ => [String::new(), self.explanation()],
        };
        lines.extend(notes.map(|note| note.italic().into()));
        let keys = "Arrows choose, Enter starts, Esc cancels";
        draw_popup(frame, area(areas), "New game", keys, lines);
    }

    fn label_and_value(&self, row: Row) -> (&str, String) {
        let choice = |name: &str| format!("< {name:^18} >");
        let players = match self.setup.human {
            Human::Both => "Both: two players",
            human => human.name(),
        };
        match row {
            Row::Color => ("You play", choice(players)),
            Row::Level => ("Level", choice(self.setup.level.name())),
            Row::Rule => ("Rule", choice(rule_name(self.setup.rule))),
            Row::Board => ("Board", choice(&self.setup.size.to_string())),
            Row::Opening => (
                "Opening",
                choice(self.setup.opening.map_or("None", opening_rule_name)),
            ),
            Row::Start => ("", format!("[ {:^18} ]", "Start")),
        }
    }

    fn explanation(&self) -> String {
        let text = match self.row {
            _ if Table::new(self.setup).is_err() => {
                "This opening rule needs a board with a centre."
            }
            Row::Color if self.setup.opening.is_some() => {
                "Black starts. Colours may then be swapped."
            }
            Row::Opening => "A way to start that takes away the first player's advantage.",
            Row::Color => "Black moves first, which is an advantage.",
            Row::Level => match self.setup.level {
                Level::Beginner => "Blocks a four, but overlooks much else.",
                Level::Casual => "Sees short combinations, and has lapses.",
                Level::Club => "Looks several moves ahead.",
                Level::Master => return format!("The full engine, on up to {CORES} cores."),
                Level::Oracle => "Plays from a proof, and cannot lose.",
                level if level < Level::Casual => "A step on the way to Casual.",
                level if level < Level::Club => "A step on the way to Club.",
                level if level < Level::Expert => "A step on the way to Expert.",
                level if level.has_oversights() => "Rarely overlooks anything.",
                _ => "Overlooks nothing, but thinks less than Master.",
            },
            Row::Rule => return rule_note(self.setup.rule),
            Row::Board | Row::Start => "",
        };
        text.into()
    }
}

fn area(areas: &Areas) -> Rect {
    centered(areas.whole, 48, 12)
}

/// The choice `step` places on from `current`, going round.
fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, step: isize) -> T {
    let index = choices.iter().position(|&choice| choice == current);
    let next = index.map_or(0, |index| index as isize + step);
    choices[next.rem_euclid(choices.len() as isize) as usize]
}
