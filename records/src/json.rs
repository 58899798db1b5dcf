//! JSON objects that carry their format's version.

use std::fmt::Display;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Reads any version up to `newest`, so each must be a superset of the one before. The version is
/// checked first, as it may explain any other fault.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    ensure_version(serde_json::from_slice::<Versioned>(bytes)?.version, newest)?;
    Ok(serde_json::from_slice(bytes)?)
}

/// The check itself, for formats that are not JSON.
pub fn ensure_version<V: Display + PartialOrd + From<u8>>(version: V, newest: V) -> Result<()> {
    ensure!(
        version >= 1.into() && version <= newest,
        "it has format version {version}, and this program reads version {newest}"
    );
    Ok(())
}
