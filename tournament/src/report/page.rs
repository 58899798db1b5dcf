//! The results as one HTML page that needs no other file.

use std::{collections::BTreeSet, fs::File, io::Read, path::Path};

use amoba::Color;
use amoba_records::Outcome;
use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Serialize;

use super::{Charts, Results, distinct, effort, openings, pool::Entry};
use crate::{record::Reason, settings::Settings, summary::Summary};

/// Whole games are nearly all of the page, and a reader opens few. So they are compressed in blocks
/// of this many, which the browser leaves alone until one is wanted.
const BLOCK_GAMES: usize = 256;
/// Higher levels take twice the time to save a few percent.
const COMPRESSION_LEVEL: u8 = 3;

/// `page.js` comes last, as it starts the others.
const SCRIPTS: [&str; 4] = [
    include_str!("archive.js"),
    include_str!("charts.js"),
    include_str!("openings.js"),
    include_str!("page.js"),
];

/// What the scripts are given. `page.d.ts` declares it for them.
#[derive(Serialize)]
struct Data<'a> {
    title: String,
    conditions: Vec<String>,
    warnings: Vec<String>,
    summary: Summary,
    names: &'a [String],
    #[serde(flatten)]
    charts: &'a Charts,
    llr_bounds: Option<(f64, f64)>,
    ms_by_move: Vec<Vec<f64>>,
    openings: openings::Openings,
    index: Vec<IndexRow>,
    /// The reasons in `index` that are forfeits.
    forfeits: BTreeSet<Reason>,
    block_games: usize,
}

/// What the list of games needs: the number, black, white, the result, the reason, the opening,
/// and the colours that made a false claim.
type IndexRow = (u64, usize, usize, Outcome, Reason, usize, Vec<Color>);

/// Whether a file is a page of ours, from any release, or is empty.
pub fn may_replace(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head));
    let head = String::from_utf8_lossy(&head);
    let is_ours =
        head.starts_with("<!doctype html>") && head.contains("<title>Tournament report</title>");
    read.is_ok() && (head.is_empty() || is_ours)
}

pub fn write(results: &Results) -> Result<String> {
    // With no `<` in it, no name or engine output can end the script element.
    let data = serde_json::to_string(&data(results)?)?.replace('<', "\\u003c");
    let template = include_str!("page.html")
        .replace("/*style*/", include_str!("page.css"))
        .replace("/*script*/", &SCRIPTS.concat());
    let (head, tail) = template
        .split_once("<!--blocks-->")
        .expect("the template has the mark");
    let mut page = head.replace("/*data*/", &data);
    for (number, games) in results.pool.games.chunks(BLOCK_GAMES).enumerate() {
        let records: Vec<_> = games.iter().map(|game| &game.record).collect();
        let json = serde_json::to_vec(&records)?;
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&json, COMPRESSION_LEVEL);
        page += &format!(r#"<script id="block-{number}" type="text/plain">"#);
        BASE64_STANDARD.encode_string(packed, &mut page);
        page += "</script>\n";
    }
    Ok(page + tail)
}

fn data<'a>(results: &'a Results) -> Result<Data<'a>> {
    let Results {
        pool,
        tally,
        efforts,
        charts,
    } = results;
    let mut summary = Summary::of(tally, true);
    let order = tally.standings().into_iter().map(|(engine, _)| engine);
    summary.add(effort::table(
        order.map(|engine| (&tally.names[engine], &efforts[engine])),
    ));
    let (openings, opening_ids) = openings::tabulate(&pool.games)?;
    let row = |(Entry { record, .. }, opening): (&Entry, usize)| {
        let [black, white] = Color::BOTH.map(|color| tally.index(record.name(color)));
        let claims = (Color::BOTH.into_iter())
            .filter(|&color| record.has_false_claim(color))
            .collect();
        (
            record.game,
            black,
            white,
            record.result,
            record.reason,
            opening,
            claims,
        )
    };
    let (rule, size) = (pool.first().conditions.rule, pool.first().conditions.size);
    let reasons = pool.games.iter().map(|game| game.record.reason);
    Ok(Data {
        title: format!("{} games of {rule} on {size}x{size}", tally.games),
        conditions: distinct(pool.tournaments.iter().flat_map(conditions)),
        warnings: results.warnings(),
        summary,
        names: &tally.names,
        charts,
        llr_bounds: tally.sprt.map(|sprt| sprt.bounds()),
        ms_by_move: efforts.iter().map(effort::Effort::ms_by_move).collect(),
        openings,
        index: pool.games.iter().zip(opening_ids).map(row).collect(),
        forfeits: reasons.filter(|it| it.is_forfeit()).collect(),
        block_games: BLOCK_GAMES,
    })
}

fn conditions(settings: &Settings) -> impl Iterator<Item = String> {
    let swap2 = (settings.conditions.swap2).then(|| "openings by swap2".into());
    settings.description().chain(swap2)
}
