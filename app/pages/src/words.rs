use deixis_words::Words;
use leptos::prelude::*;

/// The page's wording for `key`, with any `name = value` filled in.
macro_rules! t {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::page_words().format($key, &[$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use t;

pub(crate) fn page_words() -> Words {
    expect_context()
}

/// What the page says of a model that knows little of its language.
#[derive(Clone)]
pub(crate) struct Caveat(pub Option<String>);
