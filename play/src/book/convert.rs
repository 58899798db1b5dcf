//! A book as a game file, and game files as a book.

use std::path::Path;

use amoba::Position;
use amoba_openings::book::{self, Database, Purpose};
use amoba_progress::print;
use amoba_records::{Collection, Destination, Encoding, Format, Notice, Record};
use amoba_study::notation::counted;
use amoba_study::record;
use anyhow::{Context, Result, bail, ensure};

use crate::position::Board;

/// A tree takes a quarter of a millisecond a position to make.
const MOST_TO_OPEN: usize = 100_000;

/// For the commands that go through a game.
pub fn open_as_tree(path: &Path, flags: Board) -> Result<Collection> {
    let database = super::read(path)?;
    ensure!(
        database.positions() <= MOST_TO_OPEN,
        "{} has more than {MOST_TO_OPEN} positions. Look in it with amoba explore --book, or take \
         a part out with amoba convert --position",
        path.display()
    );
    let tree = book::to_tree(
        &database,
        &super::board(&database, flags)?.position(None)?,
        Purpose::Reading,
    );
    Ok(Collection {
        notices: Vec::from_iter(damage(&tree)?),
        games: vec![tree.record],
    })
}

fn damage(tree: &book::Tree) -> Result<Option<Notice>> {
    let encoding: Encoding = "utf-8".parse()?;
    Ok((tree.damaged_texts > 0).then_some(Notice::DamagedText { encoding }))
}

pub fn export(
    input: &Path,
    from: Option<&Path>,
    flags: Board,
    path: &Path,
    mut file: Destination,
) -> Result<()> {
    let (name, database) = (path.display(), super::read(input)?);
    let from = super::board(&database, flags)?.position(from)?;
    ensure!(
        from.stones().is_empty() || database.get(&from).is_some(),
        "{} does not have that position",
        input.display()
    );
    let (bytes, positions) = match Format::of(path) {
        Ok(Format::Lib) => {
            let library = database.export(&from)?;
            if library.rounded > 0 {
                let values = counted(library.rounded, "value");
                print(format_args!(
                    "{name} holds {values} only as whole percents, with no depth. An .sgf holds all.\n"
                ))?;
            }
            (library.bytes, library.positions)
        }
        Ok(Format::Sgf) => {
            let tree = book::to_tree(&database, &from, Purpose::Keeping);
            if let Some(notice) = damage(&tree)? {
                print(format_args!("{notice} A .lib keeps its bytes.\n"))?;
            }
            (Format::Sgf.write(&[tree.record])?, tree.positions)
        }
        _ => bail!("a book can be written as .sgf or .lib, and not as {name}"),
    };
    file.write(bytes)?;
    // A tree's count leaves out the empty board, which may have a record too.
    let has_root = database
        .get(&Position::new(from.rule(), from.size()))
        .is_some();
    report(
        positions + usize::from(has_root),
        database.positions(),
        path,
    )
}

pub fn import(trees: &[Record], path: &Path, mut file: Destination) -> Result<()> {
    let (mut database, mut left_out) = (Database::new(path), 0);
    for tree in trees {
        let rule = (tree.stated_rule()?)
            .context("a .db files each position under its rule, and none is stated. Give --rule")?;
        book::ensure_storable(&Position::new(rule, record::size(tree)?))?;
        left_out += book::add_tree(&mut database, tree, rule)?;
    }
    if left_out > 0 {
        let moves = counted(left_out, "move");
        print(format_args!(
            "{} cannot hold {moves} after a pass, on a stone or past a game's end.\n",
            path.display()
        ))?;
    }
    if trees.iter().any(|tree| tree.outcome().is_some()) {
        print(format_args!(
            "{} holds positions, and not the games' players or results.\n",
            path.display()
        ))?;
    }
    file.write(database.snapshot().to_bytes()?)?;
    report(database.positions(), 0, path)
}

fn report(positions: usize, of: usize, path: &Path) -> Result<()> {
    let of = if of > positions {
        format!(" of {of}")
    } else {
        String::new()
    };
    let positions = counted(positions, "position");
    Ok(print(format_args!(
        "Wrote {positions}{of} to {}.\n",
        path.display()
    ))?)
}
