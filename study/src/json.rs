//! JSON formats that have had more than one version.

use amoba_records::json;
use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads any version up to `newest`. Each must be a superset of the one before.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T> {
    let version = Some(json::version(bytes)?).filter(|it| (1..newest).contains(it));
    json::parse(bytes, version.unwrap_or(newest))
}

pub fn write<T: Serialize>(contents: &T, version: u32) -> Result<String> {
    #[derive(Serialize)]
    struct Envelope<T> {
        version: u32,
        #[serde(flatten)]
        contents: T,
    }
    Ok(serde_json::to_string_pretty(&Envelope { version, contents })? + "\n")
}
