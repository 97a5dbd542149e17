//! The links that participants leave by.

use std::{collections::HashMap, ops::Range};

use deixis_model::typed::is_invisible;
use deixis_protocol::Exit;
use url::form_urlencoded::byte_serialize;

use super::{Design, PlatformIds, Study};

const SURVEY_CODE: &str = "survey_code";

impl<D: Design> Study<D> {
    /// After a withdrawal there is no id to fill in, and a broken link is worse than none.
    pub fn exit_link(&self, exit: Exit, ids: &PlatformIds) -> Option<String> {
        let mut link = mended(self.exits.get(&exit)?);
        if let Some(place) = unfilled_survey_code(&link) {
            // The link came with none, or with the XXXX that SONA's own page shows.
            let name = self.survey_code();
            let start = if place.is_empty() { "&" } else { "" };
            link.replace_range(place, &format!("{start}{SURVEY_CODE}={{{name}}}"));
        }
        let values: HashMap<_, _> =
            ids.iter().map(|(name, value)| (name.as_str(), value)).collect();
        fill(&link, |name| Some(byte_serialize(values.get(name)?.as_bytes()).collect()))
    }

    /// The parameter that brings SONA's survey code, whose name is the researcher's to choose.
    pub fn survey_code(&self) -> &str {
        let is_code = |name: &&String| name.eq_ignore_ascii_case(SURVEY_CODE);
        self.parameters.iter().find(is_code).unwrap_or(&self.parameters[0])
    }
}

/// The names between a link's braces.
pub fn placeholders(link: &str) -> impl Iterator<Item = &str> {
    link.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0))
}

/// Puts its value for each `{name}`, unless one has none.
pub fn fill(link: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut parts = link.split('{');
    let start = parts.next()?.to_owned();
    parts.try_fold(start, |link, part| {
        let (name, rest) = part.split_once('}')?;
        Some(link + &value(name)? + rest)
    })
}

/// Undoes what copying from a web page or an e-mail does to a link.
pub fn mended(link: &str) -> String {
    let is_stray = |c: char| is_invisible(c) || (c.is_whitespace() && c != ' ');
    link.replace(is_stray, "").replace("&amp;", "&")
}

/// Whether it is one of SONA's completion links.
pub fn grants_credit(link: &str) -> bool {
    let link = link.to_ascii_lowercase();
    ["webstudy_credit", "webstudycredit", "credit_token="].iter().any(|mark| link.contains(mark))
        || parameter(&link, SURVEY_CODE).is_some()
}

/// Where a credit link should have the participant's survey code, if it does not.
pub fn unfilled_survey_code(link: &str) -> Option<Range<usize>> {
    match parameter(link, SURVEY_CODE) {
        Some(place) => (!link[place.clone()].contains('{')).then_some(place),
        None => (grants_credit(link) && link.contains('?')).then(|| {
            let end = link.find('#').unwrap_or(link.len());
            end..end
        }),
    }
}

/// Where `name=value` is in a link's query.
pub fn parameter(link: &str, name: &str) -> Option<Range<usize>> {
    let mut starts = link.match_indices(['?', '&']).map(|(at, _)| at + 1);
    let is_named = |&start: &usize| {
        let given = link.get(start..=start + name.len()).and_then(|given| given.strip_suffix('='));
        given.is_some_and(|given| given.eq_ignore_ascii_case(name))
    };
    let start = starts.find(is_named)?;
    Some(start..link[start..].find(['&', '#']).map_or(link.len(), |length| start + length))
}
