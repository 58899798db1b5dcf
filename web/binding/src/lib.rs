//! What Amoba's page and its worker call in WebAssembly.
//!
//! The page's half holds the games, and the worker's half the engine. `wire` is what passes between
//! them and through TypeScript, whose types are generated from it.

#[cfg(feature = "page")]
pub mod page;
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
