//! A game with a friend, by links.

use amoba::{Color, Size};
use amoba_study::friend::FriendGame;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use super::board::BoardView;
use crate::Fallible;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FriendView {
    id: String,
    board: BoardView,
    side: Color,
    turns: usize,
    is_outgoing: bool,
    is_due: bool,
    can_resign: bool,
    link: String,
}

#[wasm_bindgen]
pub struct Friend(FriendGame);

#[wasm_bindgen]
impl Friend {
    pub fn start(id: &str, rule: &str, side: u8) -> Fallible<Friend> {
        let size = Size::square(side)?;
        Ok(Friend(FriendGame::new(id, rule.parse()?, size)?))
    }

    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(query: &str) -> Fallible<Friend> {
        Ok(Friend(FriendGame::from_link(query)?))
    }

    pub fn parse(text: &str) -> Fallible<Friend> {
        Ok(Friend(FriendGame::parse(text.as_bytes())?))
    }

    pub fn write(&self) -> Fallible<String> {
        Ok(self.0.write()?)
    }

    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, stored: &str) -> Fallible<()> {
        Ok(self.0.catch_up(&FriendGame::parse(stored.as_bytes())?)?)
    }

    pub fn play(&mut self, point: &str) -> Fallible<()> {
        Ok(self.0.play(point.parse()?)?)
    }

    pub fn resign(&mut self) -> Fallible<()> {
        Ok(self.0.resign()?)
    }

    pub fn study(&self) -> Fallible<Study> {
        Ok(Study::of(self.0.for_analysis()?))
    }

    pub fn view(&self) -> Fallible<Ts<FriendView>> {
        let game = &self.0;
        let view = FriendView {
            id: game.id().into(),
            board: game.table().into(),
            side: game.side(),
            turns: game.turns(),
            is_outgoing: game.is_outgoing(),
            is_due: game.is_due(),
            can_resign: game.can_resign(),
            link: game.link(),
        };
        Ok(view.into_ts()?)
    }
}
