//! JSON objects that carry their format's version.

use std::fmt::Display;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Reads an object whose `version` is `known`. That is checked first, as it may explain any other fault.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], known: u32) -> Result<T> {
    ensure_version(version(bytes)?, known)?;
    Ok(serde_json::from_slice(without_bom(bytes))?)
}

/// An object's `version`, for a caller that reads several.
pub fn version(bytes: &[u8]) -> Result<u32> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    Ok(serde_json::from_slice::<Versioned>(without_bom(bytes))?.version)
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// The check itself, for formats that are not JSON.
pub fn ensure_version<V: Display + PartialEq>(version: V, known: V) -> Result<()> {
    ensure!(
        version == known,
        "it has format version {version}, and this program reads version {known}"
    );
    Ok(())
}
