//! Translations, in Fluent.

mod phrasebook;

use std::{ops::RangeInclusive, sync::Arc};

use deixis_model::Language;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

pub const ENGLISH: &str = include_str!("../locales/en.ftl");
pub const CHINESE: &str = include_str!("../locales/zh.ftl");
pub const FRENCH: &str = include_str!("../locales/fr.ftl");

/// Those that cover the demo, the stage and the playground, but not a study's steps.
pub const PARTIAL: [(&str, &str); 6] = [
    ("ar", include_str!("../locales/ar.ftl")),
    ("de", include_str!("../locales/de.ftl")),
    ("es", include_str!("../locales/es.ftl")),
    ("ko", include_str!("../locales/ko.ftl")),
    ("pt", include_str!("../locales/pt.ftl")),
    ("ru", include_str!("../locales/ru.ftl")),
];

/// What `NUMBER()` takes as `minimumFractionDigits`.
const DECIMALS: RangeInclusive<usize> = 1..=9;

#[derive(Clone)]
pub struct Translation {
    pub language: Language,
    /// Fluent files; a later one overrides an earlier one.
    pub sources: Vec<String>,
}

/// A parsed translation; cheap to clone.
#[derive(Clone)]
pub struct Words {
    public: Arc<Translation>,
    bundle: Arc<FluentBundle<FluentResource>>,
}

impl Words {
    pub fn new(translation: Translation) -> Self {
        let locale = translation.language.as_str().parse().unwrap_or_default();
        let mut bundle = FluentBundle::new_concurrent(vec![locale]);
        bundle.set_use_isolating(false);
        bundle.add_function("NUMBER", number).expect("the bundle is empty");
        for source in &translation.sources {
            // The server refuses a file with mistakes before it gets here.
            let resource = FluentResource::try_new(source.clone()).unwrap_or_else(|(kept, _)| kept);
            bundle.add_resource_overriding(resource);
        }
        Self { public: Arc::new(translation), bundle: Arc::new(bundle) }
    }

    /// Limits what browsers are sent to `source`.
    pub fn with_public(self, source: String) -> Self {
        Self {
            public: Arc::new(Translation {
                language: self.language().clone(),
                sources: vec![source],
            }),
            ..self
        }
    }

    pub fn public(&self) -> &Translation {
        &self.public
    }

    pub fn language(&self) -> &Language {
        &self.public.language
    }

    pub fn get(&self, key: &str) -> String {
        self.format(key, &[])
    }

    pub fn format(&self, key: &str, values: &[(&str, FluentValue)]) -> String {
        let Some(pattern) = self.bundle.get_message(key).and_then(|message| message.value()) else {
            return key.into();
        };
        let values: FluentArgs = values.iter().cloned().collect();
        self.bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned()
    }
}

/// Fluent's own would show its name for an amount, which arrives as text, and "5." for no decimals.
fn number<'a>(positional: &[FluentValue<'a>], options: &FluentArgs) -> FluentValue<'a> {
    let mut value = positional.first().cloned().unwrap_or(FluentValue::Error);
    if let FluentValue::Number(number) = &mut value {
        number.options.merge(options);
        number.options.minimum_fraction_digits.take_if(|digits| !DECIMALS.contains(digits));
    }
    value
}
