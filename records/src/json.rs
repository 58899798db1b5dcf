//! JSON objects that carry their format's version.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Reads an object whose `version` is `known`. That is checked first, as it may explain any other fault.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], known: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Versioned { version } = serde_json::from_slice(bytes)?;
    ensure!(
        version == known,
        "it has format version {version}, and this program reads version {known}"
    );
    Ok(serde_json::from_slice(bytes)?)
}
