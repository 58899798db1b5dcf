//! Values that several commands' flags take.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

const LONGEST_SECONDS: f64 = 86_400.0;

pub fn parse_seconds(text: &str) -> Result<Duration> {
    parse_up_to(text, LONGEST_SECONDS).map(Duration::from_secs_f64)
}

pub fn parse_up_to(text: &str, most: f64) -> Result<f64> {
    let number = (text.trim().parse().ok()).filter(|&it| it > 0.0 && it <= most);
    number.with_context(|| format!("expected a number above 0 and up to {most}"))
}

/// Takes any of `choices` by its name, and lists them in the help.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|&choice| name(choice).to_lowercase());
    PossibleValuesParser::new(names).try_map(move |text| {
        let is_meant = |choice: &T| name(*choice).eq_ignore_ascii_case(&text);
        choices
            .iter()
            .copied()
            .find(is_meant)
            .context("no such choice")
    })
}
