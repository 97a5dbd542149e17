use std::collections::BTreeSet;

use deixis_protocol::Value;
use fluent_bundle::FluentValue;

use super::*;
use crate::{CHINESE, ENGLISH, FRENCH, PARTIAL, Translation};

fn words(tag: &str, source: &str) -> Words {
    Words::new(Translation { language: tag.parse().unwrap(), sources: vec![source.into()] })
}

/// Stands in for the browser's `Intl`.
fn plural(words: &Words, count: usize, variable: &Variable) -> String {
    let kind = if variable.is_ordinal { "ordinal" } else { "cardinal" };
    let source = format!(
        "category = {{ NUMBER($n, type: \"{kind}\", minimumFractionDigits: {}) ->
            [zero] zero\n[one] one\n[two] two\n[few] few\n[many] many\n*[other] other\n}}",
        variable.decimals
    );
    self::words(words.language().as_str(), &source).format("category", &[("n", count.into())])
}

/// Gives every variable in `source` each of some values, and compares each phrase with Fluent's.
fn assert_reads_as_fluent(tag: &str, source: &str) {
    let (words, is_name) = (words(tag, source), |c: char| c.is_ascii_alphabetic() || c == '_');
    let phrasebook = words.phrasebook([], |_| true);
    let names = source.split('$').skip(1).filter_map(|rest| rest.split(|c| !is_name(c)).next());
    let names = BTreeSet::from_iter(names);
    let counts = [0, 1, 2, 3, 11, 21, 102, 500].map(|n| (Value::Count(n), n.into()));
    let texts = ["click", "one", "2,10 EUR"].map(|text| (Value::Text(text), text.into()));
    assert!(!phrasebook.phrases.is_empty());
    for (own, fluents) in counts.into_iter().chain(texts) {
        let own = Vec::from_iter(names.iter().map(|&name| (name, own)));
        let fluents =
            Vec::from_iter(names.iter().map(|&name| (name, FluentValue::clone(&fluents))));
        for (key, _) in phrasebook.phrases.iter().filter(|(key, _)| !key.contains('.')) {
            let text = phrasebook.format(key, &own, |n, variable| plural(&words, n, variable));
            assert_eq!(text, words.format(key, &fluents), "{tag}: {key}");
        }
    }
}

#[test]
fn every_built_in_entry_reads_as_in_fluent() {
    for (tag, source) in [("en", ENGLISH), ("fr", FRENCH), ("zh", CHINESE)].iter().chain(&PARTIAL) {
        assert_reads_as_fluent(tag, source);
    }
}

#[test]
fn so_does_all_that_a_translator_may_write() {
    let source = r#"
-point = { $case ->
    [dative] Punkten
   *[plain] Punkte
  }
  .gender = masculine
literals = { "\u00e9{" }{ 1.50 } { NUMBER(2, minimumFractionDigits: 1) } {{ $n }}
terms = { -point } { -point(case: "dative") }
gender = { -point.gender ->
    [masculine] der { $n }
   *[other] die
  }
labelled = { $n }
  .label = { NUMBER($n, minimumFractionDigits: 2) } { NUMBER($n, minimumFractionDigits: 0) }
references = { labelled } { labelled.label } { absent }
default-first = { $n ->
   *[other] other
    [0] none
    [click] a click
    [one] { $m ->
        [1] both one
       *[other] one
      }
    [few] few
  }
ordinal = { NUMBER($n, type: "ordinal") ->
    [one] st
    [two] nd
   *[other] th
  }
fraction = { NUMBER($n, minimumFractionDigits: 1) ->
    [2] never
    [3.0] three
    [one] one
   *[other] other
  }
"#;
    for tag in ["en", "ru", "fr", "qaa"] {
        assert_reads_as_fluent(tag, source);
    }
}

#[test]
fn a_page_is_sent_what_it_may_ask_for_and_what_that_refers_to() {
    let source = "asked = { $n ->\n *[other] { near }\n }\nnear = { far }\nfar = a\nidle = b\n";
    let phrases = words("en", source).phrasebook([], |key| key == "asked").phrases;
    assert_eq!(Vec::from_iter(phrases.into_iter().map(|(key, _)| key)), ["asked", "far", "near"]);
}

#[test]
fn a_rewording_reaches_what_refers_to_it_and_a_circle_ends() {
    let source = "pay = pay\npay-credit = credit\n-term = { pay }\nboth = { pay } { -term }\n";
    let read = |rewording: &str, key| {
        let phrasebook =
            words("en", source).phrasebook([rewording.into()], |key| key != "pay-credit");
        phrasebook.format(key, &[], |_, _| unreachable!())
    };
    assert_eq!(read("pay = { pay-credit }", "both"), "credit credit");
    assert_eq!(read("pay = { pay }", "pay"), "{pay}");
    assert_eq!(read("", "unknown"), "unknown");
}
