//! Stepping through a game while its analysis comes in.

mod view;

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use amoba::{Control, Size};
use ratatui::Frame;

use super::USUAL_TIME;
use super::analysis::{Judgement, Review, analyse};
use super::findings::{Finding, findings};
use crate::game::Game;
use crate::task::Task;
use crate::ui::{Areas, Command, Flow, Input, Message, Screen, Theme};

const COMMANDS: [Command; 4] = [
    Command::new('b', "Back", "one move back; also Left"),
    Command::new('f', "Forward", "one move on; also Right"),
    Command::new('p', "Previous", "the remark before; also Up"),
    Command::new('n', "Next", "the next remark; also Down"),
];

const HELP: &str = "\
The graph shows Black's winning chances, from the first move to
the last. Below it are the missed wins, the losing move and other
mistakes. At each of them, ? on the board marks the better move.
Click the graph or a remark to go there. Home and End go to the
start and the end of the game.";

pub struct ReviewScreen {
    review: Review,
    findings: Vec<Finding>,
    /// The game at the move being looked at.
    shown: Game,
    failure: Option<Message>,
    analysis: Option<Task<()>>,
    judgements: Receiver<Judgement>,
}

impl ReviewScreen {
    pub fn of_game(game: &Game, names: [String; 2]) -> ReviewScreen {
        ReviewScreen::new(Review::new(game, names, None), USUAL_TIME)
    }

    pub(super) fn new(review: Review, time: Duration) -> ReviewScreen {
        let (game, (sender, judgements)) = (review.game.clone(), mpsc::channel());
        let analysis = Task::spawn(Control::default(), move |control| {
            analyse(game, time, control, |judgement| {
                drop(sender.send(judgement))
            })
        });
        ReviewScreen {
            shown: review.game.clone(),
            review,
            findings: Vec::new(),
            failure: None,
            analysis: Some(analysis),
            judgements,
        }
    }

    /// The remark on the move just played.
    fn finding(&self) -> Option<&Finding> {
        let ply = self.shown.ply();
        self.findings.iter().find(|found| found.index + 1 == ply)
    }

    /// The number of moves that an input asks to see.
    fn destination(&self, input: Input, areas: &Areas) -> Option<usize> {
        let (ply, last) = (self.shown.ply(), self.review.game.ply());
        let remarks = || self.findings.iter().map(|finding| finding.index + 1);
        match input {
            Input::Left | Input::Command('b') => ply.checked_sub(1),
            Input::Right | Input::Command('f') | Input::Char(' ') => Some(last.min(ply + 1)),
            Input::Up | Input::Command('p') => {
                remarks().rfind(|&at| at < ply).or(remarks().next_back())
            }
            Input::Down | Input::Command('n') => {
                remarks().find(|&at| at > ply).or(remarks().next())
            }
            Input::Home => Some(0),
            Input::End => Some(last),
            Input::Click(position) => view::ply_at(self, position, areas),
            _ => None,
        }
    }
}

impl Screen for ReviewScreen {
    fn board_size(&self) -> Size {
        self.shown.position().size()
    }

    fn commands(&self) -> &'static [Command] {
        &COMMANDS
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn takes_moves(&self) -> bool {
        false
    }

    fn handle(&mut self, input: Input, areas: &Areas) -> Flow {
        if let Some(ply) = self.destination(input, areas) {
            self.shown.go_to(ply);
        }
        Flow::Stay
    }

    fn poll(&mut self) -> bool {
        if let Some(Err(error)) = Task::collect(&mut self.analysis) {
            self.failure = Some(error.into());
        }
        for judgement in self.judgements.try_iter() {
            self.review.add(judgement);
            self.findings = findings(&self.review);
        }
        self.analysis.is_some()
    }

    fn draw(&self, frame: &mut Frame, areas: &Areas, theme: Theme) {
        view::draw(self, frame, areas, theme);
    }
}
