use std::sync::Arc;

use deixis_protocol::{Phrasebook, Value, Variable};
use js_sys::{Array, Intl::PluralRules, JSON};
use leptos::prelude::*;

/// The page's wording for `key`, with any `name = value` filled in.
macro_rules! t {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::wording($key, &[$((stringify!($name), (&$value).into())),*])
    };
}
pub(crate) use t;

pub(crate) fn page_words() -> Arc<Phrasebook> {
    expect_context()
}

pub(crate) fn wording(key: &str, values: &[(&str, Value)]) -> String {
    let words = page_words();
    words.format(key, values, |count, variable| plural(&words.locale, count, variable))
}

fn plural(locale: &str, count: usize, variable: &Variable) -> String {
    // Without English, a locale that the browser lacks would get the rules of the browser's own.
    let locales = Array::of2(&locale.into(), &"en".into());
    let kind = if variable.is_ordinal { "ordinal" } else { "cardinal" };
    let options = format!(r#"{{"type":"{kind}","minimumFractionDigits":{}}}"#, variable.decimals);
    let options = JSON::parse(&options).unwrap_or_default();
    PluralRules::new(&locales, &options.into()).select(count as f64).into()
}

/// What the page says of a model that knows little of its language.
#[derive(Clone)]
pub(crate) struct Caveat(pub Option<String>);
