//! PlayOK's links that carry a game: `?g=gm+` and a pos string, or `?g=gm.` and a record in Base64.

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;

use super::game::PLAYOK_RULE;
use crate::text::{decode, uncommented_lines};
use crate::{Record, limits};

pub(crate) fn is_link(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or(line);
    word.contains("://") || word.contains("?g=")
}

/// Reads a link a line. What follows `#` is only the move to show.
pub(crate) fn parse(text: &str) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for (_, link) in uncommented_lines(text) {
        records.extend(parse_link(link)?);
        limits::ensure_game_count(records.len())?;
    }
    for record in &mut records {
        record.set_rule(PLAYOK_RULE);
    }
    Ok(records)
}

fn parse_link(link: &str) -> Result<Vec<Record>> {
    let game = link
        .split(['?', '&'])
        .find_map(|part| part.strip_prefix("g=gm"));
    let game = percent_decode_str(game.unwrap_or_default()).decode_utf8_lossy();
    match game.split_at_checked(1) {
        Some(("+" | " ", moves)) => Ok(vec![super::parse_game(moves, None)?]),
        Some((".", encoded)) => {
            let encoded = encoded.replace(['+', ' '], "-").replace('/', "_");
            let bytes = URL_SAFE_NO_PAD.decode(encoded.trim_end_matches('='));
            super::parse(&decode(&bytes.context("the link is damaged")?, None))
        }
        _ => bail!(
            "the link does not carry its moves, and Amoba downloads nothing: \
             open it in a browser, then save or copy the record"
        ),
    }
}
