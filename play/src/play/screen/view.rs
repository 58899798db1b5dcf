//! Draws a game.

use amoba::opening::Opening;
use amoba::{Color, Outcome};
use amoba_study::notation::{color_name, counted, describe_ending, move_name, opening_rule_name};
use amoba_study::rating;
use amoba_study::shapes::{Shape, ShapeKind};
use amoba_study::table::{Human, PROOFS, Table};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Text};

use super::{Dialog, PlayScreen};
use crate::play::opening;
use crate::ui::{Areas, BoardView, Message, Theme, draw_moves, draw_notes, heading, player_line};

const ADVICE: [&str; 2] = [
    "Click a point, use the arrows and Enter, or type h8 and Enter.",
    "Ctrl-N lets you choose colour, level and rule, or two players.",
];

const NO_PROOF: [&str; 2] = [
    "Oracle plays this game as Master, since it has no proof for it.",
    PROOFS,
];

const NEXT: &str = "Ctrl-N starts a new game, and Review shows where this one turned.";

const STEPPING: [&str; 2] = [
    "Comma and full stop step through the moves, and Home goes to the start.",
    "x lets Amoba play the side to move.",
];

pub fn draw(screen: &PlayScreen, frame: &mut Frame, areas: &Areas, theme: Theme) {
    let (table, game) = (&screen.table, screen.table.game());
    let threat = screen.shows_threats.then(|| table.threat()).flatten();
    let bracketed = match (table.hinting(), &threat) {
        (Some(hinting), _) if !hinting.stones().is_empty() => hinting.stones(),
        (_, Some(threat)) => &threat.stones,
        _ => &[],
    };
    let board = BoardView {
        game,
        cursor: (!table.is_over()).then(|| screen.cursor.point()),
        suggestion: table.hinted_point(),
        offers: table.live_opening().map_or(&[], Opening::offers),
        bracketed,
        win: &[],
    };
    board.draw(frame.buffer_mut(), areas, theme);

    let [top, rest] =
        Layout::vertical([Constraint::Length(5), Constraint::Fill(1)]).areas(areas.panel);
    let [black, white] = Color::BOTH.map(|side| {
        let is_to_move = !table.is_over() && table.actor() == side;
        player_line(side, &player_name(table, side), is_to_move, theme)
    });
    let title = heading("Amoba", game.position(), theme);
    let rule = table.setup().opening;
    let rule = Line::from_iter(rule.map(|it| format!("{} opening", opening_rule_name(it))));
    frame.render_widget(Text::from(vec![title, rule, black, white]), top);
    let rest = draw_notes(frame, rest, game, theme);
    draw_moves(frame, rest, game, theme);

    let advice: &[&str] = match table.is_own() && !screen.is_paused() {
        false if game.is_over() => &STEPPING[..1],
        false => &STEPPING,
        true if table.is_over() || table.is_unfinished() => &[],
        true if table.live_opening().is_some() => &[],
        true if table.setup().lacks_proof() => &NO_PROOF,
        true => &ADVICE,
    };
    let advice = advice.iter().map(|&text| Message::Plain(text.into()));
    let news = screen.message.clone().into_iter().chain([status(screen)]);
    let news = news.chain(threat.as_ref().map(warning));
    Message::draw_all(news.chain(advice), frame, areas.message, theme);

    match &screen.dialog {
        Some(Dialog::NewGame(dialog)) => dialog.draw(frame, areas, theme),
        Some(Dialog::File(dialog)) => dialog.draw(frame, areas, theme),
        Some(Dialog::Comment(page)) => page.draw(frame, areas),
        None => {}
    }
}

fn warning(threat: &Shape) -> Message {
    let name = match threat.kind {
        ShapeKind::OpenThree => "an open three",
        ShapeKind::Four => "a four",
        ShapeKind::OpenFour => "an open four",
        ShapeKind::Five => "five",
    };
    Message::Bad(format!("Amoba has {name}."))
}

fn player_name(table: &Table, side: Color) -> String {
    let (setup, names) = (table.setup(), table.game().names());
    let name = Some(&names[side as usize]).filter(|name| !table.is_own() && !name.is_empty());
    match (name, setup.human) {
        (Some(name), Human::Both) => name.clone(),
        (Some(name), human) if human.plays(side) => format!("{name} (you)"),
        (Some(name), _) => format!("{name} (Amoba)"),
        (None, Human::Both) => color_name(side).into(),
        (None, human) if human.plays(side) => "You".into(),
        (None, _) => format!("Amoba, {}", setup.level.name()),
    }
}

fn turn(table: &Table) -> String {
    let game = table.game();
    let to_move = format!("{} to move.", color_name(game.position().to_move()));
    if let (Some(moves), Some(point)) = (table.promise(), game.last_move()) {
        return format!(
            "Amoba played {point}, and will win within {}. Your move.",
            counted(moves, "move")
        );
    }
    match (table.setup().human, game.step().played) {
        _ if table.is_engines_turn() => to_move,
        (Human::Both, _) => match game.stated_outcome().map(|_| game.winner()) {
            Some(Some(winner)) => format!(
                "{to_move} The record ends here: {} won.",
                color_name(winner)
            ),
            Some(None) => format!("{to_move} The record ends here: a draw."),
            None => to_move,
        },
        _ if table.opening().is_some() && game.ply() == game.record().imposed() => {
            "Your move.".into()
        }
        (_, Some((side, point))) if !table.is_own() => {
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
    let table = &screen.table;
    if let Some(ending) = table.game().ending() {
        return verdict(ending, table);
    }
    if let Some(forfeit) = table.forfeit() {
        let loser = color_name(forfeit.loser);
        return Message::Plain(format!("{loser} resigned. Undo takes that back. {NEXT}"));
    }
    let question = opening::question(table).filter(|_| !table.is_engines_turn());
    let hint = (table.hinting(), table.hinted_step());
    Message::Plain(match (screen.cursor.prompt(), &screen.thinking, hint) {
        (Some(prompt), ..) => prompt,
        (_, Some(task), _) => format!("Amoba is thinking... {:.1} s", task.elapsed().as_secs_f64()),
        (.., (Some(hinting), _)) => hinting.describe(),
        (.., (_, Some(step))) => {
            let step = opening::choice_name(table, step);
            format!("Hint: {step}. {}", question.unwrap_or_default())
        }
        _ if table.is_among_opening_stones() => "These stones are the opening's.".into(),
        _ => opening::news(table) + &question.unwrap_or_else(|| turn(table)),
    })
}

fn verdict(ending: &Outcome, table: &Table) -> Message {
    let users = rating::Outcome::of(table.setup().human, ending.winner());
    match (ending, users.filter(|_| table.is_own())) {
        (Outcome::Five { .. }, Some(rating::Outcome::Win)) => {
            Message::Good(format!("You win! {NEXT}"))
        }
        (Outcome::Five { .. }, Some(_)) => Message::Bad(format!("Amoba wins. {NEXT}")),
        _ => Message::Good(format!("{}. {NEXT}", describe_ending(ending))),
    }
}
