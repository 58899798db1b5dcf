//! The dialog that asks for a file's name.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Error;
use ratatui::Frame;
use ratatui::text::{Line, Span};

use crate::ui::{Areas, Input, Message, Reply, Theme, centered, draw_popup};

const EXTENSIONS: [&str; 6] = ["sgf", "psq", "pos", "txt", "rec", "sav"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Save,
    Open,
}

pub struct FileDialog {
    purpose: Purpose,
    name: String,
    remark: Option<Message>,
    /// The user has been told that this name is taken.
    may_replace: bool,
}

impl FileDialog {
    pub fn new(purpose: Purpose) -> FileDialog {
        FileDialog {
            purpose,
            name: String::new(),
            remark: None,
            may_replace: false,
        }
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    pub fn complain(&mut self, error: Error) {
        self.remark = Some(error.into());
    }

    pub fn handle(&mut self, input: Input) -> Reply<PathBuf> {
        match input {
            Input::Escape => return Reply::Cancelled,
            Input::Enter => return self.confirm(),
            Input::Char(character) => self.name.push(character),
            Input::Backspace => drop(self.name.pop()),
            Input::Ctrl('u') => self.name.clear(),
            Input::Up | Input::Down => self.browse(input == Input::Up),
            _ => return Reply::Pending,
        }
        (self.remark, self.may_replace) = (None, false);
        Reply::Pending
    }

    fn confirm(&mut self) -> Reply<PathBuf> {
        let path = self.path();
        if self.purpose == Purpose::Save && path.exists() && !self.may_replace {
            let warning = format!("{} exists. Enter again replaces it.", path.display());
            (self.remark, self.may_replace) = (Some(Message::Bad(warning)), true);
            return Reply::Pending;
        }
        Reply::Done(path)
    }

    fn path(&self) -> PathBuf {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty());
        let path = expand_home(Path::new(name.unwrap_or("game")));
        let is_meant = self.purpose == Purpose::Open && path.is_file();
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

    pub fn draw(&self, frame: &mut Frame, areas: &Areas, theme: Theme) {
        let (title, advice) = match self.purpose {
            Purpose::Save => (
                "Save",
                "End it in .sgf, .psq or .pos. No name means game.sgf.",
            ),
            Purpose::Open => ("Open", "Up and Down go through the games in the folder."),
        };
        let remark = self
            .remark
            .as_ref()
            .map_or(advice.into(), |m| m.line(theme));
        let name = Span::from("File: ") + Span::styled(format!("{}_", self.name), theme.accent());
        let lines = vec![Line::default(), name, Line::default(), remark];
        let keys = "Enter confirms, Esc cancels";
        draw_popup(frame, centered(areas.whole, 66, 10), title, keys, lines);
    }
}

fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

fn game_files(folder: &Path) -> Vec<String> {
    let is_game = |name: &String| {
        let extension = Path::new(name).extension().unwrap_or_default();
        EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(is_game).collect();
    names.sort();
    names
}
