//! The dialog that asks for a file's name.

use std::path::{Path, PathBuf};

use amoba::internal::file::entries_of;
use amoba_records::{Format, Record};
use amoba_study::notation::printable;
use anyhow::{Error, Result};
use ratatui::Frame;
use ratatui::text::{Line, Span};

use super::{Areas, Input, Message, Reply, Theme, centered, draw_popup};
use crate::record::{Save, Source};

const SHOWN_CHARS: usize = 110;
pub const USUAL_GAME_FILE: &str = "game.sgf";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// With the name that is taken if none is typed.
    Save(&'static str),
    Open,
}

pub struct FileDialog {
    pub purpose: Purpose,
    name: String,
    remark: Option<Message>,
    /// What the user has been told that saving under this name would cost.
    warned_of: Vec<String>,
}

impl FileDialog {
    pub fn new(purpose: Purpose) -> FileDialog {
        FileDialog {
            purpose,
            name: String::new(),
            remark: None,
            warned_of: Vec::new(),
        }
    }

    pub fn complain(&mut self, error: Error) {
        self.remark = Some(error.into());
    }

    pub fn paste(&mut self, text: &str) {
        self.name += text.trim();
        (self.remark, self.warned_of) = (None, Vec::new());
    }

    pub fn handle(&mut self, input: Input) -> Reply<PathBuf> {
        match input {
            Input::Escape => return Reply::Cancelled,
            Input::Enter => return Reply::Done(self.path()),
            Input::Char(character) => self.name.push(character),
            Input::Backspace => drop(self.name.pop()),
            Input::Ctrl('u') => self.name.clear(),
            Input::Up | Input::Down => self.browse(input == Input::Up),
            _ => return Reply::Pending,
        }
        (self.remark, self.warned_of) = (None, Vec::new());
        Reply::Pending
    }

    /// Saves under the name typed, and gives the news. If something would be lost, the first call
    /// only says what, and gives `None`.
    pub fn save(
        &mut self,
        record: &Record,
        source: &mut Option<Source>,
    ) -> Result<Option<Message>> {
        let path = self.path();
        let save = Save::prepare(&path, record, source.as_ref())?;
        let costs: Vec<_> = save.replaced.iter().chain(&save.lost).cloned().collect();
        if !costs.is_empty() && costs != self.warned_of {
            let warning = format!("{} Enter again saves all the same.", costs.join(" "));
            (self.remark, self.warned_of) = (Some(Message::Bad(warning)), costs);
            return Ok(None);
        }
        let written = save.write()?;
        // A copy elsewhere does not make a game forget its place in a collection.
        if source
            .as_ref()
            .is_none_or(|old| !old.is_in_collection() || old.is_at(&path))
        {
            *source = Some(written);
        }
        Ok(Some(Message::Good(format!("Saved {}.", path.display()))))
    }

    /// Whether the name typed is that of a format which holds everything.
    pub fn is_lossless(&self) -> bool {
        Format::of(&self.path()).is_ok_and(|format| format == Format::Sgf)
    }

    fn path(&self) -> PathBuf {
        let name = match (self.name.trim(), self.purpose) {
            ("", Purpose::Save(usual)) => usual,
            ("", Purpose::Open) => USUAL_GAME_FILE,
            (name, _) => name,
        };
        let path = expand_home(Path::new(name));
        let is_meant = self.purpose == Purpose::Open
            && (path.is_file() || !path.with_extension("sgf").is_file());
        match path.extension().is_some() || is_meant {
            true => path,
            false => path.with_extension("sgf"),
        }
    }

    /// Steps through the game files in the folder that has been typed so far.
    fn browse(&mut self, backwards: bool) {
        let name_start = self
            .name
            .rfind(std::path::is_separator)
            .map_or(0, |i| i + 1);
        let (folder, current) = self.name.split_at(name_start);
        let mut names = game_files(&expand_home(&Path::new(folder).join(".")));
        if backwards {
            names.reverse();
        }
        let mut onwards = names.iter().skip_while(|&name| name != current).skip(1);
        let completion = || {
            names
                .iter()
                .find(|name| name.starts_with(current) && *name != current)
        };
        if let Some(next) = onwards.next().or_else(completion).or(names.first()) {
            self.name = format!("{folder}{next}");
        }
    }

    /// The end of a long paste, so that the remark below it stays in sight.
    fn shown_name(&self) -> String {
        let hidden = self.name.chars().count().saturating_sub(SHOWN_CHARS);
        let end: String = self.name.chars().skip(hidden).collect();
        let dots = if hidden > 0 { "..." } else { "" };
        format!("{dots}{}", printable(&end))
    }

    pub fn draw(&self, frame: &mut Frame, areas: &Areas, theme: Theme) {
        let (title, advice) = match self.purpose {
            Purpose::Save(usual) => (
                "Save",
                format!("End it in {}. Default: {usual}.", Format::EXTENSIONS),
            ),
            Purpose::Open => (
                "Open",
                "Up and Down go through the games in the folder. Moves or a link can be pasted too.".into(),
            ),
        };
        let remark = self
            .remark
            .as_ref()
            .map_or(advice.into(), |m| m.line(theme));
        let name =
            Span::from("File: ") + Span::styled(format!("{}_", self.shown_name()), theme.accent());
        let lines = vec![Line::default(), name, Line::default(), remark];
        let keys = "Enter confirms, Esc cancels";
        draw_popup(frame, centered(areas.whole, 66, 12), title, keys, lines);
    }
}

fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

fn game_files(folder: &Path) -> Vec<String> {
    let paths = entries_of(folder).unwrap_or_default().into_iter();
    let games = paths.filter(|it| amoba_records::is_game_file(it));
    Vec::from_iter(games.filter_map(|it| Some(it.file_name()?.to_str()?.into())))
}
