//! Who plays each game. It follows from the game's number alone, so nothing need be stored or shared.

use amoba_stats::Shard;

/// Games and pairs count from 1.
pub fn pair_of(game: u64) -> u64 {
    game.div_ceil(2)
}

/// In each round, every two engines that meet play the round's opening with both colours.
pub struct Schedule {
    meetings: Vec<[usize; 2]>,
    rounds: u64,
    shard: Shard,
}

pub struct Fixture {
    /// Black, then white.
    pub seats: [usize; 2],
    pub round: u64,
}

impl Schedule {
    pub fn new(engines: usize, gauntlet: bool, games: u64, shard: Option<Shard>) -> Self {
        let hosts = if gauntlet { 1 } else { engines };
        let meetings = (0..hosts)
            .flat_map(|host| (host + 1..engines).map(move |guest| [host, guest]))
            .collect();
        Self {
            meetings,
            rounds: games / 2,
            shard: shard.unwrap_or(Shard { part: 1, parts: 1 }),
        }
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    fn pairs(&self) -> u64 {
        self.rounds * self.meetings.len() as u64
    }

    /// How many games this shard has.
    pub fn len(&self) -> u64 {
        2 * self
            .pairs()
            .saturating_sub(u64::from(self.shard.part) - 1)
            .div_ceil(self.shard.parts.into())
    }

    /// The numbers of this shard's games. A pair is never split.
    pub fn games(&self) -> impl Iterator<Item = u64> + use<> {
        let pairs = (u64::from(self.shard.part)..=self.pairs()).step_by(self.shard.parts as usize);
        pairs.flat_map(|pair| [2 * pair - 1, 2 * pair])
    }

    /// `None` if the game is not one of this shard's.
    pub fn fixture(&self, game: u64) -> Option<Fixture> {
        let pair = pair_of(game).checked_sub(1)?;
        if pair >= self.pairs() || !self.shard.holds(pair) {
            return None;
        }
        let meetings = self.meetings.len() as u64;
        let [host, guest] = self.meetings[(pair % meetings) as usize];
        Some(Fixture {
            seats: if game % 2 == 1 {
                [host, guest]
            } else {
                [guest, host]
            },
            round: pair / meetings,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seats(schedule: &Schedule) -> Vec<[usize; 2]> {
        schedule
            .games()
            .map(|game| schedule.fixture(game).unwrap().seats)
            .collect()
    }

    #[test]
    fn a_gauntlet_is_the_first_engines_part_of_a_round_robin() {
        let everyone = [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]];
        assert_eq!(seats(&Schedule::new(3, false, 2, None)), everyone);
        assert_eq!(seats(&Schedule::new(3, true, 2, None)), everyone[..4]);
    }

    #[test]
    fn shards_share_out_every_game_once() {
        for parts in 1..40 {
            let mut all = Vec::new();
            for part in 1..=parts {
                let shard = Schedule::new(4, false, 10, Some(Shard { part, parts }));
                let games: Vec<_> = shard.games().collect();
                assert_eq!(games.len() as u64, shard.len());
                assert_eq!(
                    games,
                    Vec::from_iter((0..70).filter(|&game| shard.fixture(game).is_some()))
                );
                all.extend(games);
            }
            all.sort();
            assert_eq!(all, Vec::from_iter(1..=60));
        }
    }
}
