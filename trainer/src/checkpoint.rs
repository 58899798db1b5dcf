//! A training run's state on disk: a line of JSON, the optimiser's numbers, and a checksum.

use std::path::Path;

use amoba_records::{json, write_atomically};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::learn::adam::State;
use crate::measurement::Measurement;
use crate::resume;

const VERSION: u32 = 1;

#[derive(Debug, PartialEq)]
pub struct Checkpoint {
    /// The run that this is part of, as text that is equal only for the same run.
    pub run: String,
    /// The chunks of games that have been learned.
    pub chunks: usize,
    pub history: Vec<Measurement>,
    pub adam: State,
}

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    run: String,
    chunks: usize,
    steps: u32,
    history: Vec<Measurement>,
}

impl Checkpoint {
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = serde_json::to_vec(&Header {
            version: VERSION,
            run: self.run.clone(),
            chunks: self.chunks,
            steps: self.adam.steps,
            history: self.history.clone(),
        })?;
        bytes.push(b'\n');
        for numbers in [&self.adam.parameters, &self.adam.means, &self.adam.squares] {
            bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write_atomically(path, bytes)
    }

    pub fn load(path: &Path) -> Result<Option<Checkpoint>> {
        resume::read_if_present(path, Checkpoint::parse)
    }

    fn parse(bytes: &[u8]) -> Result<Checkpoint> {
        let (bytes, &checksum) = bytes.split_last_chunk().context("it is damaged")?;
        ensure!(
            crc32fast::hash(bytes) == u32::from_le_bytes(checksum),
            "it is damaged"
        );
        let end = bytes
            .iter()
            .position(|&byte| byte == b'\n')
            .context("it has no header")?;
        let header: Header = json::parse(&bytes[..end], VERSION)?;
        let numbers = bytes[end + 1..].as_chunks().0;
        let third = |i| {
            let numbers = numbers
                .iter()
                .skip(i * numbers.len() / 3)
                .take(numbers.len() / 3);
            numbers.copied().map(f32::from_le_bytes).collect()
        };
        Ok(Checkpoint {
            run: header.run,
            chunks: header.chunks,
            history: header.history,
            adam: State {
                parameters: third(0),
                means: third(1),
                squares: third(2),
                steps: header.steps,
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_checkpoint_opens_whole_and_a_damaged_one_does_not() {
        let bytes = include_bytes!("../tests/fixtures/checkpoint-v1");
        let expected = Checkpoint {
            run: "a small run".into(),
            chunks: 3,
            history: vec![Measurement {
                epochs: 0.5,
                training: [0.25, 2.5],
                held_out: [0.5, 3.0],
            }],
            adam: State {
                parameters: vec![1.0, -2.0],
                means: vec![0.5, 0.25],
                squares: vec![4.0, 8.0],
                steps: 70,
            },
        };
        assert_eq!(Checkpoint::parse(bytes).unwrap(), expected);
        let error = Checkpoint::parse(&bytes[..bytes.len() - 1]).unwrap_err();
        assert_eq!(error.to_string(), "it is damaged");
    }
}
