//! Draws a game.

use amoba::{Color, Outcome};
use amoba_study::notation::{color_name, describe_ending, move_name};
use amoba_study::session::{Human, Session};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Text};

use super::{Dialog, PlayScreen};
use crate::ui::{Areas, BoardView, Message, Theme, draw_moves, draw_notes, heading, player_line};

const ADVICE: [&str; 2] = [
    "Click a point, use the arrows and Enter, or type h8 and Enter.",
    "Ctrl-N lets you choose colour, level and rule, or two players.",
];

const STEPPING: [&str; 2] = [
    "Comma and full stop step through the moves, and Home goes to the start.",
    "x lets Amoba play the side to move.",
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
    let rest = draw_notes(frame, rest, game, theme);
    draw_moves(frame, rest, game, theme);

    let is_paused = session.is_engines_turn() && screen.thinking.is_none();
    let advice: &[&str] = match session.is_own() && !is_paused {
        false if game.is_over() => &STEPPING[..1],
        false => &STEPPING,
        true if game.is_over() || session.is_unfinished() => &[],
        true => &ADVICE,
    };
    let advice = advice.iter().map(|&text| Message::Plain(text.into()));
    let news = screen.message.clone().into_iter().chain([status(screen)]);
    Message::draw_all(news.chain(advice), frame, areas.message, theme);

    match &screen.dialog {
        Some(Dialog::NewGame(dialog)) => dialog.draw(frame, areas, theme),
        Some(Dialog::File(dialog)) => dialog.draw(frame, areas, theme),
        Some(Dialog::Comment(page)) => page.draw(frame, areas),
        None => {}
    }
}

fn player_name(session: &Session, side: Color) -> String {
    let (setup, names) = (session.setup(), session.game().names());
    let name = Some(&names[side as usize]).filter(|name| !session.is_own() && !name.is_empty());
    match (name, setup.human) {
        (Some(name), Human::Both) => name.clone(),
        (Some(name), human) if human.plays(side) => format!("{name} (you)"),
        (Some(name), _) => format!("{name} (Amoba)"),
        (None, Human::Both) => color_name(side).into(),
        (None, human) if human.plays(side) => "You".into(),
        (None, _) => format!("Amoba, {}", setup.level.name()),
    }
}

fn turn(session: &Session) -> String {
    let game = session.game();
    let to_move = format!("{} to move.", color_name(game.position().to_move()));
    match (session.setup().human, game.step().played) {
        _ if session.is_engines_turn() => to_move,
        (Human::Both, _) => match game.stated_outcome().map(|_| game.winner()) {
            Some(Some(winner)) => format!(
                "{to_move} The record ends here: {} won.",
                color_name(winner)
            ),
            Some(None) => format!("{to_move} The record ends here: a draw."),
            None => to_move,
        },
        (_, Some((side, point))) if !session.is_own() => {
            format!(
                "{} played {}. Your move.",
                color_name(side),
                move_name(point)
            )
        }
        (_, Some((_, point))) => format!("Amoba played {}. Your move.", move_name(point)),
        (_, None) => "Your move.".into(),
    }
}

fn status(screen: &PlayScreen) -> Message {
    let session = &screen.session;
    if let Some(ending) = session.game().ending() {
        return verdict(ending, session);
    }
    Message::Plain(
        match (screen.cursor.prompt(), &screen.thinking, screen.hint) {
            (Some(prompt), ..) => prompt,
            (_, Some(task), _) => {
                format!("Amoba is thinking... {:.1} s", task.elapsed().as_secs_f64())
            }
            (.., Some(hint)) => format!("Hint: {hint}."),
            _ => turn(session),
        },
    )
}

fn verdict(ending: &Outcome, session: &Session) -> Message {
    let next = "Ctrl-N starts a new game, and Review shows where this one turned.";
    let human = session.setup().human;
    match ending {
        Outcome::Five { winner, .. } if session.is_own() && human != Human::Both => {
            match human.plays(*winner) {
                true => Message::Good(format!("You win! {next}")),
                false => Message::Bad(format!("Amoba wins. {next}")),
            }
        }
        _ => Message::Good(format!("{}. {next}", describe_ending(ending))),
    }
}
