//! A repertoire's file.

use amoba::{Position, Rule, parse_moves};
use amoba_study::json;
use amoba_study::notation::{parse_size, pos_string, spaced};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Card, Repertoire};
use crate::moves_of;
use crate::symmetry::Key;

const VERSION: u32 = 1;
pub const MAX_FILE_MIB: u64 = 64;

fn ensure_within_limit(bytes: &[u8]) -> Result<()> {
    let is_within = bytes.len() as u64 <= MAX_FILE_MIB << 20;
    ensure!(is_within, "a repertoire may have {MAX_FILE_MIB} MiB");
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct File {
    rule: Rule,
    size: String,
    cards: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    position: String,
    moves: String,
    #[serde(default)]
    streak: u8,
    #[serde(default)]
    misses: u32,
    #[serde(default)]
    due: u64,
}

impl Repertoire {
    pub fn parse(bytes: &[u8]) -> Result<Repertoire> {
        ensure_within_limit(bytes)?;
        let file: File = json::parse(bytes, VERSION)?;
        let mut repertoire = Repertoire::new(file.rule, parse_size(&file.size)?);
        for (number, entry) in (1..).zip(&file.cards) {
            (repertoire.add_entry(entry)).with_context(|| format!("card {number}"))?;
        }
        Ok(repertoire)
    }

    pub fn write(&self) -> Result<String> {
        let entry = |card: &Card| Entry {
            position: pos_string(&moves_of(&card.position)),
            moves: spaced(&card.moves),
            streak: card.streak,
            misses: card.misses,
            due: card.due,
        };
        let file = File {
            rule: self.empty.rule(),
            size: self.empty.size().to_string(),
            cards: self.cards().into_iter().map(entry).collect(),
        };
        let text = json::write(&file, VERSION)?;
        ensure_within_limit(text.as_bytes())?;
        Ok(text)
    }

    fn add_entry(&mut self, entry: &Entry) -> Result<()> {
        let position = Position::parse(self.empty.rule(), self.empty.size(), &entry.position)?;
        let moves = parse_moves(&entry.moves)?;
        ensure!(!moves.is_empty(), "it has no move");
        for point in moves {
            self.mark(&position, point)?;
        }
        if let Some(card) = self.cards.get_mut(&Key::of(&position)) {
            (card.streak, card.misses, card.due) = (entry.streak, entry.misses, entry.due);
        }
        Ok(())
    }
}
