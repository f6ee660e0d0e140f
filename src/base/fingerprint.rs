//! A short name for some data, which is the same on every computer and in every release.

use super::random;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// It is written as `r` and twelve digits, which no spreadsheet takes for a number or a date.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: impl AsRef<[u8]>) -> Fingerprint {
        Fingerprint(random::fingerprint(bytes) >> 16)
    }

    pub fn of_data(data: &impl Serialize) -> Fingerprint {
        Fingerprint::of(serde_json::to_vec(data).expect("the data is plain"))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{:012x}", self.0)
    }
}

impl FromStr for Fingerprint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Fingerprint, Self::Err> {
        let digits = text.strip_prefix('r').unwrap_or_default();
        let number = u64::from_str_radix(digits, 16);
        number.map(Fingerprint).map_err(|_| "not a fingerprint")
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Fingerprint, Self::Error> {
        text.parse()
    }
}

impl From<Fingerprint> for String {
    fn from(fingerprint: Fingerprint) -> String {
        fingerprint.to_string()
    }
}
