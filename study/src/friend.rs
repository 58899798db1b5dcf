//! A game with a friend, who gets a link for each move.
//!
//! A link's query is `v=1&id=7-3&rule=renju&size=15x15&chars=4&play=h8i9`, with a last `x` in `play` if the side to
//! move has resigned. `chars` is the length of `play`, since a link that is cut short would still be a game.

use amoba::{Color, Point, Rule, Size, parse_moves};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::notation::{parse_size, pos_string};
use crate::table::{Human, Setup, Table};
use crate::{Game, json};

/// Of the link, and of what is stored.
const VERSION: u32 = 1;
const RESIGNED: char = 'x';
const LONGEST_ID: usize = 32;

#[derive(Serialize, Deserialize)]
struct Saved {
    link: String,
    /// Whether the link is the user's own, to be sent.
    outgoing: bool,
}

#[derive(Clone, Debug)]
pub struct FriendGame {
    id: String,
    table: Table,
    is_outgoing: bool,
}

impl FriendGame {
    /// The user has Black. `id` tells this game from others between the same people.
    pub fn new(id: &str, rule: Rule, size: Size) -> Result<FriendGame> {
        let is_plain = id.chars().all(|it| it.is_ascii_digit() || it == '-');
        ensure!(
            is_plain && (1..=LONGEST_ID).contains(&id.len()),
            "the link is damaged"
        );
        let setup = Setup {
            human: Human::Both,
            rule,
            size,
            ..Setup::default()
        };
        Ok(FriendGame {
            id: id.into(),
            table: Table::new(setup)?,
            is_outgoing: false,
        })
    }

    /// As the one who is sent it sees it.
    pub fn from_link(query: &str) -> Result<FriendGame> {
        let field = |name: &str| {
            let mut pairs = query.split('&').filter_map(|pair| pair.split_once('='));
            let value = pairs.find(|pair| pair.0 == name).map(|pair| pair.1);
            value.context("the link is incomplete")
        };
        ensure!(
            field("v")? == VERSION.to_string(),
            "the link is from another version of the site"
        );
        let play = amoba_records::trim_link(field("play")?);
        ensure!(
            field("chars")? == play.len().to_string(),
            "the link is incomplete"
        );
        let (rule, size) = (field("rule")?.parse()?, parse_size(field("size")?)?);
        let mut game = FriendGame::new(field("id")?, rule, size)?;
        for point in parse_moves(play.strip_suffix(RESIGNED).unwrap_or(play))? {
            game.table.play(amoba::opening::Action::Stone(point))?;
        }
        if play.ends_with(RESIGNED) {
            game.table.resign()?;
        }
        Ok(game)
    }

    fn history(&self) -> String {
        let mut text = pos_string(&self.table.game().moves());
        text.extend(self.table.forfeit().map(|_| RESIGNED));
        text
    }

    pub fn link(&self) -> String {
        let (Setup { rule, size, .. }, play) = (self.table.setup(), self.history());
        let (id, chars) = (&self.id, play.len());
        format!("v={VERSION}&id={id}&rule={rule}&size={size}&chars={chars}&play={play}")
    }

    pub fn parse(bytes: &[u8]) -> Result<FriendGame> {
        let saved: Saved = json::parse(bytes, VERSION)?;
        Ok(FriendGame {
            is_outgoing: saved.outgoing,
            ..FriendGame::from_link(&saved.link)?
        })
    }

    pub fn write(&self) -> Result<String> {
        json::write(
            &Saved {
                link: self.link(),
                outgoing: self.is_outgoing,
            },
            VERSION,
        )
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// How many links have passed: one for each move, and one for a resignation.
    pub fn turns(&self) -> usize {
        self.table.game().ply() + usize::from(self.table.forfeit().is_some())
    }

    /// Whether the last turn was the user's.
    pub fn is_outgoing(&self) -> bool {
        self.is_outgoing
    }

    /// The user's.
    pub fn side(&self) -> Color {
        Color::BOTH[(self.turns() + usize::from(self.is_outgoing)) % 2]
    }

    fn leads_to(&self, later: &FriendGame) -> bool {
        let is_start = (later.table.game().moves()).starts_with(&self.table.game().moves());
        let is_final = self.table.forfeit().is_some() && self.history() != later.history();
        self.table.setup() == later.table.setup() && is_start && !is_final
    }

    /// Takes in what is already known of this game, so that an old link takes no move back.
    pub fn catch_up(&mut self, known: &FriendGame) -> Result<()> {
        if self.leads_to(known) {
            *self = known.clone();
        } else if !known.leads_to(self) {
            bail!("its moves differ from those played so far");
        }
        Ok(())
    }

    /// Whether the user is to move.
    pub fn is_due(&self) -> bool {
        !self.is_outgoing && !self.table.is_over()
    }

    pub fn can_resign(&self) -> bool {
        self.is_due() && self.table.check_resignation().is_ok()
    }

    fn take_turn(&mut self, turn: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
        ensure!(!self.is_outgoing, "It is not your move");
        turn(&mut self.table)?;
        self.is_outgoing = true;
        Ok(())
    }

    pub fn play(&mut self, point: Point) -> Result<()> {
        self.take_turn(|table| table.play(amoba::opening::Action::Stone(point)))
    }

    pub fn resign(&mut self) -> Result<()> {
        self.take_turn(Table::resign)
    }

    /// Only once it is over, so that neither player gets the engine's advice.
    pub fn for_analysis(&self) -> Result<Game> {
        ensure!(self.table.is_over(), "The game is not over");
        self.table.for_analysis()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::at;

    /// As the one who made the last move has it.
    fn after(moves: &str) -> FriendGame {
        let mut game = FriendGame::new("7-3", Rule::Renju, Size::default()).unwrap();
        for name in moves.split(' ') {
            game = FriendGame::from_link(&game.link()).unwrap();
            game.play(at(name)).unwrap();
        }
        game
    }

    fn received(moves: &str) -> FriendGame {
        FriendGame::from_link(&after(moves).link()).unwrap()
    }

    #[test]
    fn each_has_one_move_and_no_analysis_until_the_end() {
        let mut sent = after("h8 i9 j10");
        assert_eq!(
            sent.link(),
            "v=1&id=7-3&rule=renju&size=15x15&chars=7&play=h8i9j10"
        );
        assert!(sent.play(at("a1")).is_err() && sent.for_analysis().is_err());
        let mut white = received("h8 i9 j10");
        assert_eq!((sent.side(), white.side()), (Color::Black, Color::White));
        white.resign().unwrap();
        let black = FriendGame::from_link(&white.link()).unwrap();
        assert_eq!((black.side(), white.side()), (Color::Black, Color::White));
        assert_eq!(black.table.forfeit().unwrap().loser, Color::White);
        assert!(black.for_analysis().is_ok());
    }

    #[test]
    fn a_link_that_is_cut_short_is_refused_but_not_one_that_ends_a_sentence() {
        let link = after("h8 i9 j10").link();
        assert!((0..link.len()).all(|end| FriendGame::from_link(&link[..end]).is_err()));
        assert_eq!(
            FriendGame::from_link(&format!("{link}).")).unwrap().link(),
            link
        );
    }

    #[test]
    fn an_old_link_takes_nothing_back_and_a_changed_one_is_refused() {
        let known = FriendGame::parse(after("h8 i9 j1").write().unwrap().as_bytes()).unwrap();
        for (moves, expected) in [
            ("h8 i9", Some((3, true))),
            ("h8 i9 j1", Some((3, true))),
            ("h8 i9 j1 a1", Some((4, false))),
            ("h8 i9 j10 a1", None),
        ] {
            let mut game = received(moves);
            let outcome = game.catch_up(&known).ok();
            assert_eq!(
                outcome.map(|()| (game.turns(), game.is_outgoing())),
                expected
            );
        }
    }
}
