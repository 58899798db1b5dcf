//! A record as other programs read it.

use std::time::Duration;

use amoba::Color;
use amoba_records::{Info, NodeId, Origin, Size, pos};
use anyhow::Result;

use crate::record::Record;

pub fn game(record: &Record) -> Result<amoba_records::Record> {
    let mut game = amoba_records::Record::from_points(pos::parse(&record.moves)?);
    game.size = Some(Size::square(record.size));
    game.origin = Origin::BottomLeft;
    game.set_rule(record.rule.number());
    game.set_player(Color::Black, &record.black);
    game.set_player(Color::White, &record.white);
    game.set_outcome(Some(record.result));
    game.set_info(Info::Reason, &record.explanation());
    game.set_comment(NodeId::ROOT, &format!("game {}", record.game));
    let thoughts = record.times_ms.iter().zip(&record.scores);
    let nodes: Vec<_> = game.moves().map(|(node, _)| node).collect();
    for (node, (&time_ms, score)) in nodes.into_iter().zip(thoughts).skip(record.opening_stones) {
        game.set_time(node, Some(Duration::from_millis(time_ms)));
        if let Some(score) = score {
            game.set_comment(node, &format!("ev {score}"));
        }
    }
    Ok(game)
}
