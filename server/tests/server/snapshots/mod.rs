//! What other people's programs and stored data depend on, as text that must not change unnoticed.
//! After a change that is meant, record it again with the command below, and read the diff.
//! `INSTA_UPDATE=always cargo test --profile quick --workspace --test server -- snapshots::`

mod exports;
mod frames;
mod help;
mod stored;
mod versions;

use regex::{Captures, Regex};

/// Compares `text` with `recorded/NAME.snap`.
fn snapshot(name: &str, text: &str) {
    insta::with_settings!(
        { snapshot_path => "recorded", prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(name, text) }
    );
}

/// A model's last digits differ between processors.
fn rounded(json: &str) -> String {
    let long = Regex::new(r"\d+\.\d{4,}(e-\d+)?|\d+(\.\d+)?e-\d+\b").unwrap();
    let round = |found: &Captures| format!("{:.2}", found[0].parse::<f64>().unwrap());
    long.replace_all(json, round).into()
}
