//! With the feature `serde`, points, rules and actions are stored as they are written.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::opening::{Action, OpeningRule};
use super::{Point, Rule};

macro_rules! stored_as_written {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

stored_as_written!(Point, Rule, OpeningRule, Action);
