//! Draws a game.

use amoba::Color;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Text};

use super::{Dialog, PlayScreen};
use crate::game::Ending;
use crate::notation::color_name;
use crate::play::{Human, Session};
use crate::ui::{Areas, BoardView, Message, Theme, draw_moves, heading, player_line};

const ADVICE: [&str; 2] = [
    "Click a point, use the arrows and Enter, or type h8 and Enter.",
    "Ctrl-N lets you choose colour, level and rule, or two players.",
];

pub fn draw(screen: &PlayScreen, frame: &mut Frame, areas: &Areas, theme: Theme) {
    let (session, game) = (&screen.session, screen.session.game());
    let board = BoardView {
        game,
        cursor: (!game.is_over()).then(|| screen.cursor.point()),
        suggestion: screen.hint,
    };
    board.draw(frame.buffer_mut(), areas, theme);

    let [top, rest] =
        Layout::vertical([Constraint::Length(5), Constraint::Fill(1)]).areas(areas.panel);
    let [black, white] = Color::BOTH.map(|side| {
        let is_to_move = !game.is_over() && game.position().to_move() == side;
        player_line(side, &player_name(session, side), is_to_move, theme)
    });
    let title = heading("Amoba", game.position(), theme);
    frame.render_widget(Text::from(vec![title, Line::default(), black, white]), top);
    draw_moves(frame, rest, game, 0, theme);

    let is_new = !game.is_over() && !session.is_unfinished();
    let advice = ADVICE
        .iter()
        .filter(|_| is_new)
        .map(|&text| Message::Plain(text.into()));
    let news = screen.message.clone().into_iter().chain([status(screen)]);
    Message::draw_all(news.chain(advice), frame, areas.message, theme);

    match &screen.dialog {
        Some(Dialog::NewGame(dialog)) => dialog.draw(frame, areas, theme),
        Some(Dialog::File(dialog)) => dialog.draw(frame, areas, theme),
        None => {}
    }
}

fn player_name(session: &Session, side: Color) -> String {
    let setup = session.setup();
    match setup.human {
        Human::Both => color_name(side).into(),
        human if human.plays(side) => "You".into(),
        _ => format!("Amoba, {}", setup.level.name()),
    }
}

fn status(screen: &PlayScreen) -> Message {
    let (session, game) = (&screen.session, screen.session.game());
    if let Some(ending) = game.ending() {
        return verdict(ending, session.setup().human);
    }
    let turn = match (session.setup().human, game.moves().last()) {
        (Human::Both, _) => format!("{} to move.", color_name(game.position().to_move())),
        (_, Some(last)) => format!("Amoba played {last}. Your move."),
        (_, None) => "Your move.".into(),
    };
    Message::Plain(
        match (screen.cursor.prompt(), &screen.thinking, screen.hint) {
            (Some(prompt), ..) => prompt,
            (_, Some(task), _) => {
                format!("Amoba is thinking... {:.1} s", task.elapsed().as_secs_f64())
            }
            (.., Some(hint)) => format!("Hint: {hint}."),
            _ => turn,
        },
    )
}

fn verdict(ending: &Ending, human: Human) -> Message {
    let next = "Ctrl-N starts a new game, and Review shows where this one turned.";
    match ending {
        Ending::Five { winner, .. } if human != Human::Both => match human.plays(*winner) {
            true => Message::Good(format!("You win! {next}")),
            false => Message::Bad(format!("Amoba wins. {next}")),
        },
        _ => Message::Good(format!("{}. {next}", ending.describe())),
    }
}
