//! The link that a participant arrives by, as platforms, mail programs and people mangle it.

use std::{collections::HashSet, sync::LazyLock};

use deixis_engine::study::{Platform, PlatformIds, exits::placeholders};
use deixis_model::typed::{is_invisible, plain, same_name};
use deixis_tasks::Study;
use percent_encoding::percent_decode_str;
use regex::Regex;

const LONGEST_ID: usize = 128;
/// In characters. A longer value is cut.
const LONGEST_VALUE: usize = 200;
const QUOTES: [char; 9] = ['"', '\'', '`', '“', '”', '‘', '’', '«', '»'];
const OPENING: [char; 5] = ['{', '[', '<', '(', '$'];
/// A sentence that ends in a link lends it these.
const CLOSING: [char; 15] =
    ['}', ']', '>', ')', '.', ',', ';', ':', '!', '?', '&', '/', '\\', '。', '、'];

/// Where another parameter starts inside a value.
static NEXT_PARAMETER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[?&;]+(?:amp;)*([A-Za-z][A-Za-z0-9_-]*)=").expect("well formed"));

#[derive(Debug, PartialEq)]
pub enum BadLink {
    Missing,
    Repeated,
}

/// Picks this study's parameters from a link's. Any link will do whose id is beyond doubt.
pub fn identify(study: &Study, query: &[(String, String)]) -> Result<PlatformIds, BadLink> {
    let query = untangled(query);
    let needed: HashSet<_> = study.exits.values().flat_map(|link| placeholders(link)).collect();
    let mut ids = Vec::new();
    for (position, name) in study.parameters.iter().enumerate() {
        let read = if position == 0 { platform_id } else { recorded };
        let values = |is_named: fn(&str, &str) -> bool| {
            let given = query.iter().filter(|(key, _)| is_named(key, name));
            given.filter_map(|(_, value)| read(value)).collect::<Vec<_>>()
        };
        let mut values = Some(values(str::eq_ignore_ascii_case))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| values(same_name))
            .into_iter();
        let is_needed = position == 0 || needed.contains(name.as_str());
        match values.next() {
            Some(first) if is_needed && values.any(|other| !other.eq_ignore_ascii_case(&first)) => {
                return Err(BadLink::Repeated);
            }
            Some(first) => ids.push((name.clone(), first)),
            None if is_needed => return Err(BadLink::Missing),
            None => {}
        }
    }
    Ok(ids)
}

/// The path to paste into the platform, with its own placeholders where they are known.
pub fn entry_path(study: &Study) -> String {
    let platform = study.platform();
    let survey_code = study.survey_code();
    let parameter = |(position, name): (usize, &String)| {
        // SONA and Prolific leave the name to the researcher.
        let value = match (Platform::of_parameter(name), platform.filter(|_| position == 0)) {
            (Some(Platform::Sona), _) => "%SURVEY_CODE%".into(),
            (_, Some(Platform::Sona)) if name == survey_code => "%SURVEY_CODE%".into(),
            (Some(Platform::Prolific), _) | (_, Some(Platform::Prolific)) => {
                format!("{{{{%{}%}}}}", Platform::Prolific.spelling(name).unwrap_or("PROLIFIC_PID"))
            }
            // Connect adds its parameters to the link by itself.
            (Some(Platform::Connect), _) => return None,
            (None, _) => "…".into(),
        };
        Some(format!("{name}={value}"))
    };
    let query: Vec<_> = study.parameters.iter().enumerate().filter_map(parameter).collect();
    format!("/study/{}{}{}", study.id, if query.is_empty() { "" } else { "?" }, query.join("&"))
}

/// Frees the parameters that a second `?`, an `&amp;` or a second encoding hid inside others.
fn untangled(query: &[(String, String)]) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    for (key, value) in query {
        let whole = if value.is_empty() { key.clone() } else { format!("{key}={value}") };
        let whole = decoded(&decoded(&whole));
        let Some((key, value)) = whole.split_once('=') else { continue };
        let (mut key, mut start) = (key.rsplit(['?', '&', ';']).next().unwrap_or(key), 0);
        // A whole link's parameters, as of a referrer, are its own.
        let own = &value[..value.find("://").unwrap_or(value.len())];
        for next in NEXT_PARAMETER.captures_iter(own) {
            let (found, name) = (next.get_match(), next.get(1).map_or("", |name| name.as_str()));
            pairs.push((key.to_owned(), value[start..found.start()].to_owned()));
            (key, start) = (name, found.end());
        }
        pairs.push((key.to_owned(), value[start..].to_owned()));
    }
    pairs
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8().unwrap_or(text.into()).into_owned()
}

/// Refuses what stands in for an id, which many would share, and what would be unsafe in a payment file.
pub fn platform_id(value: &str) -> Option<String> {
    let value = plain(value);
    let is_wrapping = |c: char| c.is_whitespace() || QUOTES.contains(&c);
    let bare = value
        .trim_start_matches(|c| is_wrapping(c) || OPENING.contains(&c))
        .trim_end_matches(|c| is_wrapping(c) || CLOSING.contains(&c));
    // Some redirectors join the repeats of a parameter with commas.
    let mut repeats = bare.split(',');
    let id =
        repeats.next().filter(|first| repeats.all(|other| other.eq_ignore_ascii_case(first)))?;
    let stands_in = is_placeholder(&value)
        || Platform::of_parameter(id).is_some()
        || ["undefined", "null", "xxxx"].iter().any(|word| word.eq_ignore_ascii_case(id));
    let is_safe = id.len() <= LONGEST_ID
        && id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_.@".contains(c));
    (is_safe && !stands_in).then(|| id.into())
}

/// Any text is kept as it came. Only what is plainly an id is freed of what surrounds it.
fn recorded(value: &str) -> Option<String> {
    let text = value.replace(is_invisible, "").replace(char::is_control, " ");
    let text = Some(text.trim()).filter(|text| !text.is_empty() && !is_placeholder(text))?;
    let is_plainly_id = |id: &String| id.len() >= 8 && id.contains(|c: char| c.is_ascii_digit());
    platform_id(text).filter(is_plainly_id).or(Some(text.chars().take(LONGEST_VALUE).collect()))
}

/// As `{{%PROLIFIC_PID%}}`, `%SURVEY_CODE%` or `[your id]`. A value that kept its braces has a digit.
fn is_placeholder(value: &str) -> bool {
    let value = value.trim_start_matches(QUOTES);
    value == "…"
        || (value.starts_with(['{', '[', '<', '$', '%'])
            && value.contains(|c: char| c.is_ascii_alphabetic())
            && !value.contains(|c: char| c.is_ascii_digit()))
}
