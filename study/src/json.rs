//! Reads and writes JSON that carries its format's version.

pub use amoba_records::json::parse;
use anyhow::Result;
use serde::Serialize;

pub fn write<T: Serialize>(contents: &T, version: u32) -> Result<String> {
    #[derive(Serialize)]
    struct Envelope<T> {
        version: u32,
        #[serde(flatten)]
        contents: T,
    }
    Ok(serde_json::to_string_pretty(&Envelope { version, contents })? + "\n")
}
