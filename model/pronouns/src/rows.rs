//! Cuts a file into rows, and undoes what spreadsheets, pandas and R add to them.

use std::{borrow::Cow, collections::HashSet};

use deixis_model::typed;

use crate::{BadClass, BadLine, Class};

/// A line that is not blank, without any row number before it.
pub(crate) struct Row<'a> {
    pub number: usize,
    /// What its number would be in a file with no header.
    pub place: usize,
    pub text: &'a str,
}

pub(crate) fn rows(bytes: &[u8]) -> impl Iterator<Item = Result<Row<'_>, BadLine>> {
    let line_end = if bytes.trim_ascii_end().contains(&b'\n') { b'\n' } else { b'\r' };
    let mut headers = 0;
    bytes.split(move |&byte| byte == line_end).zip(1..).filter_map(move |(bytes, number)| {
        let Some(text) = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')) else {
            let fault = "it is not UTF-8 text; save the file as UTF-8".into();
            return Some(Err(BadLine { number, fault }));
        };
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\r');
        if number == 1 && is_header(text) {
            headers = 1;
            return None;
        }
        let is_blank = text.chars().all(|c| c.is_whitespace() || typed::is_invisible(c));
        (!is_blank).then(|| Ok(Row { number, place: number - headers, text: unnumbered(text) }))
    })
}

/// Five different names, of which the first is no class and the last no alignment.
fn is_header(text: &str) -> bool {
    let names: Vec<_> = text.trim().splitn(6, '\t').collect();
    HashSet::<_>::from_iter(&names).len() == 5
        && names.len() == 5
        && classes(names[0]).is_err()
        && !names[4].contains('-')
        && !text.contains("REPLACE")
}

/// A number counts as the row's own only where the columns would otherwise be one too many.
fn unnumbered(text: &str) -> &str {
    let has_extra = text.split('\t').count() == 2 || text.trim_end().split('\t').count() == 6;
    match text.split_once('\t') {
        Some((first, rest)) if has_extra && unquoted(first).parse::<usize>().is_ok() => rest,
        _ => text,
    }
}

/// The text's own quotation marks are tokens, so a space follows them. R escapes them with `\`.
pub(crate) fn unquoted(column: &str) -> Cow<'_, str> {
    let inner = column.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let Some(inner) = inner.filter(|inner| !inner.starts_with(' ')) else { return column.into() };
    let escape =
        ["\"\"", "\\\""].into_iter().find(|escape| !inner.replace(escape, "").contains('"'));
    escape.map_or(column.into(), |escape| inner.replace(escape, "\"").into())
}

/// Those of a first column. R and pandas may write an empty one as a missing value.
pub(crate) fn classes(column: &str) -> Result<Vec<Class>, String> {
    match &*typed::plain(&unquoted(column)) {
        "NA" | "NaN" | "nan" => Ok(Vec::new()),
        names => names
            .split_whitespace()
            .map(|name| name.parse().map_err(|error: BadClass| error.to_string()))
            .collect(),
    }
}
