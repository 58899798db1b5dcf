//! RenjuNet's database: XML tables whose rows refer to each other by `id`.

use std::collections::HashMap;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{Cause, Error, Place, Result, ensure};
use crate::record::properties::push_property;
use crate::record::{RENJU, rule_number};
use crate::{NodeId, Outcome, Record, Size, limits, list, pos};

/// Every game gets its own copy of a name.
const MAX_NAME_BYTES: usize = 300;
const TABLES: [&str; 5] = ["players", "tournaments", "rules", "openings", "cities"];

impl From<quick_xml::Error> for Error {
    fn from(error: quick_xml::Error) -> Self {
        let detail = error.to_string();
        Cause::DamagedXml { detail }.into()
    }
}

/// A row's attributes, and the text of its children.
struct Row(Vec<(String, String)>);

impl Row {
    fn new(element: &BytesStart) -> Result<Self> {
        let mut attributes = element.attributes();
        let fields = attributes.with_checks(false).map(|attribute| {
            let attribute = attribute.map_err(quick_xml::Error::from)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            // A bare "&" in a name is no reason to refuse a database.
            let value = value.unwrap_or(attribute.value);
            Ok((attribute.key.0.to_lowercase(), value.trim().into()))
        });
        fields.collect::<Result<_>>().map(Self)
    }

    fn get(&self, name: &str) -> &str {
        let field = self.0.iter().find(|(key, _)| key == name);
        field.map_or("", |(_, value)| value)
    }
}

/// The rows that games refer to, by table and `id`.
#[derive(Default)]
struct Tables([HashMap<String, Row>; TABLES.len()]);

impl Tables {
    fn get(&self, table: &str, id: &str, field: &str) -> &str {
        let table = TABLES.iter().position(|&name| name == table);
        let row = table.and_then(|table| self.0[table].get(id));
        row.map_or("", |row| row.get(field))
    }
}

/// Reads every game. One whose moves are damaged stays in the list, and fails when it is replayed.
pub(crate) fn parse(text: &str) -> Result<Vec<Record>> {
    // The tables may come in any order, so the games wait for a second pass.
    let mut tables = Tables::default();
    read_rows(text, &TABLES, |table, mut row| {
        const USED: [&str; 7] = ["id", "name", "surname", "start", "year", "city", "rule"];
        row.0 = USED.map(|key| (key.into(), row.get(key).into())).into();
        row.0.retain(|(_, value)| !value.is_empty());
        ensure!(
            row.0.iter().all(|(_, value)| value.len() <= MAX_NAME_BYTES),
            Cause::LongName {
                bytes: MAX_NAME_BYTES
            }
        );
        tables.0[table].insert(row.get("id").into(), row);
        Ok(())
    })?;
    let mut records = Vec::new();
    read_rows(text, &["games"], |_, row| {
        records.push(game(&row, &tables));
        limits::ensure_game_count(records.len())
    })?;
    ensure!(!records.is_empty(), Cause::NoRenjuNetGame);
    Ok(records)
}

/// Passes on each row of the named tables, with the index of its table.
fn read_rows(
    text: &str,
    tables: &[&str],
    mut take: impl FnMut(usize, Row) -> Result<()>,
) -> Result<()> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut table, mut depth) = (None, 0_usize);
    let mut read = || loop {
        match (reader.read_event()?, table) {
            (Event::Start(element), Some(table)) => take(table, read_row(&mut reader, &element)?)?,
            (Event::Start(element), None) => {
                let is_named = |name: &&str| name.eq_ignore_ascii_case(element.name().0);
                (table, depth) = (tables.iter().position(is_named), depth + 1);
            }
            (Event::End(_), _) => (table, depth) = (None, depth.saturating_sub(1)),
            (Event::Eof, _) if depth > 0 => return Err(Cause::CutShort.into()),
            (Event::Eof, _) => return Ok(()),
            _ => {}
        }
    };
    read().map_err(|error: Error| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        error.at(Place::Line(1 + read.filter(|&byte| byte == b'\n').count()))
    })
}

fn read_row(reader: &mut Reader<&[u8]>, element: &BytesStart) -> Result<Row> {
    let mut row = Row::new(element)?;
    loop {
        match reader.read_event()? {
            Event::Start(child) => {
                let inside = reader.read_text(child.name())?.into_inner();
                let inside = inside.trim();
                let verbatim = inside.strip_prefix("<![CDATA[");
                let text = match verbatim.and_then(|rest| rest.strip_suffix("]]>")) {
                    Some(text) => text.into(),
                    None => unescape(inside).unwrap_or(inside.into()),
                };
                row.0.push((child.name().0.to_lowercase(), text.into()));
            }
            Event::End(_) => return Ok(row),
            Event::Eof => return Err(Cause::CutShort.into()),
            _ => {}
        }
    }
}

fn game(row: &Row, tables: &Tables) -> Record {
    let mut record = list::parse_game(row.get("move"), Some(Size::USUAL)).unwrap_or_else(|error| {
        let mut record = Record::new(Size::USUAL);
        record.set_damage(error, "");
        record
    });
    let player = |side| {
        let [name, surname] =
            ["name", "surname"].map(|field| tables.get("players", row.get(side), field));
        format!("{name} {surname}")
    };
    let tournament = |field| tables.get("tournaments", row.get("tournament"), field);
    let rule = [row.get("rule"), tournament("rule")];
    let rule = rule.map(|id| tables.get("rules", id, "name"));
    let offers = pos::parse(row.get("alt")).unwrap_or_default();
    // What SGF has no property for.
    let mut others = String::new();
    for name in ["swap", "btime", "wtime", "alt"] {
        if !matches!(row.get(name), "" | "-") && (name != "alt" || offers.is_empty()) {
            others.extend([name, ": ", row.get(name), "\n"]);
        }
    }

    let mut raw = String::new();
    for (name, value) in [
        ("RU", &*rule_name(first_given(rule))),
        ("PB", &player("black")),
        ("PW", &player("white")),
        ("EV", tournament("name")),
        ("RO", row.get("round")),
        ("DT", first_given(["start", "year"].map(tournament))),
        ("PC", tables.get("cities", tournament("city"), "name")),
        ("ON", tables.get("openings", row.get("opening"), "name")),
        ("GN", row.get("id")),
        ("GC", &others),
        ("C", row.get("info")),
    ] {
        push_property(&mut raw, name, Some(value.trim()).filter(|v| !v.is_empty()));
    }
    record.set_raw(NodeId::ROOT, &raw);
    record.set_offers(&offers);
    record.set_outcome(match row.get("bresult").replace(',', ".").parse() {
        Ok(1.0) => Some(Outcome::BlackWins),
        Ok(0.5) => Some(Outcome::Draw),
        Ok(0.0) => Some(Outcome::WhiteWins),
        _ => None::<Outcome>,
    });
    record.shrink();
    record
}

fn first_given([first, second]: [&str; 2]) -> &str {
    if first.is_empty() { second } else { first }
}

/// Words that name the rule of play too. RenjuNet's gomoku is exactly five, and the rest is renju.
fn rule_name(name: &str) -> String {
    if name.is_empty() {
        "Renju".into()
    } else if name.to_lowercase().contains("gomoku") {
        format!("Standard ({name})")
    } else if rule_number(name) == Some(RENJU) {
        name.into()
    } else {
        format!("Renju ({name})")
    }
}
