//! Makes large files, and reads one, for measuring under `time`.
//!
//! `large_files make FOLDER`, then `large_files read FILE`, or `large_files convert FILE OUT`.

use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;
use std::path::Path;

use amoba::{Color, Point};
use amoba_records::{Format, Move, NodeId, Record, Size, sgf};
use anyhow::{Result, bail};
use flate2::write::GzEncoder;

const NODES: usize = 5_000_000;
const GAMES: usize = 150_000;
const PLAYERS: usize = 8_000;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["make", folder] => make(folder.as_ref()),
        ["read", file] => {
            let records = amoba_records::read(file.as_ref())?;
            let nodes: usize = records.iter().map(|record| record.nodes().count()).sum();
            println!("{} games, {nodes} nodes", records.len());
            Ok(())
        }
        ["convert", file, out] => {
            let records = amoba_records::read(file.as_ref())?;
            Ok(fs::write(out, Format::of(out.as_ref())?.write(&records)?)?)
        }
        _ => bail!("expected make FOLDER, read FILE or convert FILE OUT"),
    }
}

fn make(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes);
    write("bare.lib", &Format::Lib.write(&[library(false)])?)?;
    let noted = [library(true)];
    write("noted.lib", &Format::Lib.write(&noted)?)?;
    write("noted.sgf", sgf::write(&noted[0]).as_bytes())?;

    let rif = database()?;
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(rif.as_bytes())?;
    write("games.rif", rif.as_bytes())?;
    write("games.rif.gz", &packer.finish()?)?;

    let million = |text: &str, count: usize| text.repeat(count * 1_000_000);
    let comments = "C[abc]".repeat(80_000);
    for (name, text) in [
        ("comments.sgf", format!("(;B[hh]{comments})")),
        ("nested.sgf", million("(;C[x]", 1) + &million(")", 1)),
        ("areas.sgf", format!("(;{})", million("AB[aa:zz]", 4))),
        ("lines.txt", million("h8\n", 5)),
    ] {
        write(name, text.as_bytes())?;
    }
    Ok(())
}

/// Fifty different cells, as 223 is prime. Two games part by their third move.
fn cells(game: usize) -> impl Iterator<Item = Point> {
    let (start, stride, skip) = (game % 223, 1 + game / 223 % 222, game / (223 * 222));
    (0..2).chain(2 + skip..50 + skip).map(move |step| {
        let cell = ((start + step * stride) % 223) as u8;
        Point {
            x: cell % 15,
            y: cell / 15,
        }
    })
}

fn library(has_notes: bool) -> Record {
    let mut record = Record::new(Size::square(15));
    for game in 0..NODES / 48 {
        let mut node = NodeId::ROOT;
        for (point, side) in cells(game).zip(Color::BOTH.into_iter().cycle()) {
            let point = Some(point);
            node = record.play(node, Move { side, point });
            if has_notes {
                record.set_comment(node, "ход");
            }
        }
    }
    record
}

fn database() -> Result<String> {
    let mut text = String::from("<?xml version=\"1.0\"?>\n<database>\n<players>\n");
    for id in 0..PLAYERS {
        writeln!(
            text,
            r#"<player id="{id}" name="Jõgi" surname="Player{id}"/>"#
        )?;
    }
    text += "</players>\n<games>\n";
    for id in 0..GAMES {
        let (black, white) = (id % PLAYERS, id / 7 % PLAYERS);
        let moves: Vec<_> = cells(id).map(|cell| cell.to_string()).collect();
        writeln!(
            text,
            "<game id=\"{id}\" publisher=\"1\" tournament=\"1\" round=\"3\" rule=\"1\" \
             black=\"{black}\" white=\"{white}\" bresult=\"0.5\" btime=\"90\" wtime=\"85\" \
             opening=\"21\" alt=\"i8\" swap=\"R\">\n<move>{}</move>\n</game>",
            moves.join(" ")
        )?;
    }
    Ok(text + "</games>\n</database>\n")
}
