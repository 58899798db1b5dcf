//! Reviews as plain text.

use std::io;

use amoba::Color;
use amoba_openings::names::caption;
use amoba_progress::print;
use amoba_study::notation::{color_name, counted, describe_ending, percent, printable};
use amoba_study::review::{Digest, INACCURATE_POINTS, Remark, Review, SHOWN_OPENINGS, Tally};

use super::graph::Graph;
use super::many::Entry;
use super::{opening_note, player_names};
use crate::table;

const GRAPH_WIDTH: usize = 70;
const SCALE: [&str; 8] = ["100%", "", "", "", "50%", "", "", "0%"];

fn headline(review: &Review) -> String {
    let (game, [black, white]) = (review.game(), player_names(review));
    let caption = caption(game.position());
    let moves = counted(game.step().number, "move");
    let ending = match (game.ending(), game.winner()) {
        (Some(ending), _) => describe_ending(ending),
        (None, Some(winner)) => format!("No five was made, and {} won", color_name(winner)),
        (None, None) => "No five was made".into(),
    };
    format!("{black} against {white}. {caption}, {moves}. {ending}.")
}

/// One game of many.
pub fn brief(entry: &Entry, review: &Review, remarks: &[Remark]) -> String {
    let accuracy = |&side: &Color| {
        let accuracy = review.tally(side).accuracy().map_or("-".into(), percent);
        format!("{} {accuracy}", color_name(side))
    };
    let accuracies = Vec::from_iter(entry.sides.iter().map(accuracy)).join(", ");
    let head = format!("{}: {}", entry.place(), headline(review));
    let mut lines = vec![printable(&head)];
    lines.extend(remarks.iter().map(Remark::describe));
    lines.extend(review.summary());
    lines.push(format!("Accuracy: {accuracies}."));
    lines.join("\n  ") + "\n\n"
}

pub fn print_digest(digest: &Digest, games: usize) -> io::Result<()> {
    let row = |opening: &str, side: Color, tally: Tally| {
        [
            opening.into(),
            color_name(side).into(),
            tally.games.to_string(),
            tally.results.to_string(),
            tally.accuracy().map_or(String::new(), percent),
        ]
    };
    print(format_args!(
        "{}. Accuracy is the share of moves that gave away under {INACCURATE_POINTS} points, by estimate.\n\n",
        counted(games, "game")
    ))?;
    let mut headings = ["", "Colour", "Games", "Results", "Accuracy"];
    let colors = digest.colors();
    table::print(headings, || colors.iter().map(|it| row("", it.0, it.1)))?;

    let openings = digest.distinct_openings();
    headings[0] = "Opening";
    print("\n")?;
    table::print(headings, || {
        (openings.iter().take(SHOWN_OPENINGS)).map(|it| row(it.0, it.1, it.2))
    })?;
    if let Some(more @ 1..) = openings.len().checked_sub(SHOWN_OPENINGS) {
        print(format_args!("And {more} more, which --json lists.\n"))?;
    }

    let mistakes = digest.mistakes();
    print(["\n", "\nNo mistake was found.\n"][usize::from(mistakes.is_empty())])?;
    table::print(["Mistake", "Times"], || {
        (mistakes.iter()).map(|(kind, count)| [kind.name().into(), count.to_string()])
    })
}

pub fn report(review: &Review) -> String {
    let moves = review.game().step().number;
    let mut lines = vec![
        headline(review),
        String::new(),
        "Black's winning chances".into(),
    ];
    let (found, width) = (review.remarks(), GRAPH_WIDTH);
    let graph = Graph { review, width };
    let rows = SCALE.iter().zip(graph.rows(SCALE.len()));
    lines.extend(rows.map(|(label, row)| format!("{label:>4} |{row}|")));
    let marks = graph.marks(found.iter().map(|remark| (remark.ply, '?')));
    lines.push(format!("{:6}{marks}", "").trim_end().into());
    lines.push(format!("move  0{:>1$}\n", moves, width - 1));
    lines.extend(opening_note(review));
    lines.extend(found.iter().map(|remark| remark.describe()));
    lines.extend(review.summary());
    lines.join("\n") + "\n"
}
