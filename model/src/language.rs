use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A language tag such as `en`, `zh` or `pt-br`, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Language(String);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a language tag; write one such as en, zh or pt-br")]
pub struct BadLanguage(String);

impl Language {
    pub fn english() -> Self {
        Self("en".into())
    }

    pub fn chinese() -> Self {
        Self("zh".into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Where this tag is in a list, or else the tag without its region: `pt` serves for `pt-br`.
    pub fn place_among<'a>(
        &self,
        known: impl IntoIterator<Item = &'a Self, IntoIter: Clone>,
    ) -> Option<usize> {
        let (known, primary) = (known.into_iter(), self.0.split('-').next());
        let place = |tag| known.clone().position(|known| Some(known.as_str()) == tag);
        place(Some(&self.0)).or_else(|| place(primary))
    }
}

impl FromStr for Language {
    type Err = BadLanguage;

    fn from_str(text: &str) -> Result<Self, BadLanguage> {
        let tag = text.trim().to_ascii_lowercase().replace('_', "-");
        let mut parts = tag.split('-');
        let primary = parts.next().unwrap_or_default();
        let is_subtag = |part: &str| {
            (2..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric())
        };
        let well_formed = tag.len() <= 35
            && (2..=3).contains(&primary.len())
            && primary.bytes().all(|b| b.is_ascii_lowercase())
            && parts.all(is_subtag);
        if well_formed { Ok(Self(tag)) } else { Err(BadLanguage(text.into())) }
    }
}

impl TryFrom<String> for Language {
    type Error = BadLanguage;

    fn try_from(text: String) -> Result<Self, BadLanguage> {
        text.parse()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
