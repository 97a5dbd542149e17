//! The nine answers of the DiscoMT 2015 task.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Ce,
    Cela,
    Elle,
    Elles,
    Il,
    Ils,
    On,
    #[serde(rename = "ça")]
    Ca,
    /// Any other word, or none.
    #[serde(rename = "OTHER")]
    Other,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("`{0}` is not a class; the classes are {all}", all = Class::ALL.map(Class::as_str).join(", "))]
pub struct BadClass(String);

impl Class {
    /// In the order of a distribution.
    pub const ALL: [Self; 9] = {
        use Class::*;
        [Ce, Cela, Elle, Elles, Il, Ils, On, Ca, Other]
    };

    /// The place in [`Class::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn as_str(self) -> &'static str {
        ["ce", "cela", "elle", "elles", "il", "ils", "on", "ça", "OTHER"][self.index()]
    }

    /// The class under the coarse score, which has seven.
    pub fn coarse(self) -> Self {
        match self {
            Self::Ca => Self::Cela,
            Self::On => Self::Other,
            class => class,
        }
    }

    /// The class with the highest value; of equals, the first.
    pub fn best(values: &[f64; 9]) -> Self {
        let higher = |best: Self, class: Self| {
            if values[class.index()] > values[best.index()] { class } else { best }
        };
        Self::ALL.into_iter().fold(Self::Ce, higher)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// Takes any case, and the spellings that the task counts as `ce` and `ça`.
impl FromStr for Class {
    type Err = BadClass;

    fn from_str(text: &str) -> Result<Self, BadClass> {
        match text.to_lowercase().as_str() {
            "c'" | "c’" => Ok(Self::Ce),
            "ca" | "ç'" | "ç’" | "c\u{327}a" => Ok(Self::Ca),
            lower => Self::ALL
                .into_iter()
                .find(|class| class.as_str().eq_ignore_ascii_case(lower))
                .ok_or_else(|| BadClass(text.chars().take(40).collect())),
        }
    }
}
