//! Telling one list of openings from another, whatever file it came from.

use amoba_records::pos;
use serde::{Deserialize, Serialize};

use super::program::checksum;
use crate::openings::Opening;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fingerprint {
    count: usize,
    checksum: String,
}

impl Fingerprint {
    pub fn of(openings: &[Opening]) -> Self {
        let lines: String = openings
            .iter()
            .map(|opening| pos::write(opening) + "\n")
            .collect();
        Self {
            count: openings.len(),
            checksum: checksum(lines.as_bytes()).expect("reading memory cannot fail"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{openings, referee::Rule};

    /// With another set an old folder would be refused, and with another order it would resume wrongly.
    #[test]
    fn the_built_in_openings_and_their_order_never_change() {
        for (rule, size, as_stored, as_played) in [
            (Rule::Freestyle, 15, "0f55e2972c997eec", "b8fc474ab7808477"),
            (Rule::Freestyle, 17, "f9b66a0027d15b14", "f17296f7e06e5f01"),
            (Rule::Freestyle, 18, "35d1a872e51d6a17", "c4611014ac7d497d"),
            (Rule::Freestyle, 20, "30bff6b0c21fdd8d", "abde80cd225e4357"),
            (Rule::Standard, 15, "344f6bbde100f3c0", "55e6a8bc7a495a77"),
            (Rule::Renju, 15, "3d1c7ef1b9c48fd5", "38d3036e920d19f5"),
            (Rule::Caro, 15, "49b9a55fbd2e9490", "60c5492d68625615"),
            (Rule::CaroExact, 15, "49b9a55fbd2e9490", "60c5492d68625615"),
        ] {
            let stored = openings::load(None, rule, size).unwrap();
            let played = openings::arrange(stored.clone(), size, 0, true);
            let checksums = [stored, played].map(|list| Fingerprint::of(&list).checksum);
            assert_eq!(checksums, [as_stored, as_played], "{rule} {size}");
        }
    }
}
