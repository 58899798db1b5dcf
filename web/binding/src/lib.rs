//! What Amoba's page and its worker call in WebAssembly.
//!
//! `page` holds the games, `worker` the engine, and `files` the readers and writers. `wire` is what
//! passes between the first two through TypeScript, whose types are generated from it.

#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "page")]
pub mod page;
#[cfg(any(feature = "page", feature = "worker"))]
pub mod wire;
#[cfg(feature = "worker")]
pub mod worker;

use wasm_bindgen::prelude::*;

/// JavaScript catches it as an `Error` that names the cause.
#[derive(Debug)]
pub struct Failure(anyhow::Error);

pub type Fallible<T> = Result<T, Failure>;

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(error.into())
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> JsValue {
        JsError::new(&format!("{error:#}")).into()
    }
}
