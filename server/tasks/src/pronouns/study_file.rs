//! The pronoun game's part of a study file: `[game]`.

use std::path::Path;

use anyhow::{bail, ensure};
use deixis_engine::study::{Treatment, WhenPartnerLost, WhenUnmatched};
use deixis_pronouns::{Item, catch_items, demo_items, read_items};
use deixis_protocol::{PlayerKind, TaskName};

use super::{Design, Pronouns, Settings};
use crate::study_file::{Feature, Reading, Studied, TaskPart, TaskTemplate, Wording};

/// Each version of a study stores its items.
const MOST_ITEMS: usize = 20_000;

pub const TEMPLATE: TaskTemplate = TaskTemplate {
    name: "pronouns",
    task: TaskName::Pronouns,
    tables: include_str!("template.toml"),
    pay: r#"base = "2.00" # check it against your platform's hourly minimum
released = "0.50" # at least this for somebody sent away through no fault of their own"#,
    consent: Wording::plain("study-pronouns-consent"),
    survey: &["french", "understood", "comments"],
};

pub fn read(reading: Reading) -> (Design, TaskPart) {
    let Reading { top, away_limit_ms, idle_limit_ms, files, words, words_in, .. } = reading;
    if top.flag("repeat_play") == Some(true) {
        top.complain("repeat_play", "would let one person judge an item twice; remove it");
    }
    let mut fields = top.table("game");
    let items = fields.text("items").map_or_else(demo_items, |file| {
        let items = files.folder.find(&file).map_err(Into::into).and_then(|path| listed(&path));
        items
            .inspect_err(|error| fields.complain("items", format!("names {file}: {error}")))
            .unwrap_or_default()
    });
    let items_each = fields.whole("items_each", 1..=1000).unwrap_or(items.len().clamp(1, 20));
    if (1..items_each).contains(&items.len()) {
        fields.complain(
            "items_each",
            format!("is more than the {} items that there are; lower it", items.len()),
        );
    }
    let reveal = fields.flag("reveal").unwrap_or(false);
    let design = Design {
        game: Settings {
            reveal,
            pause_ms: if reveal { idle_limit_ms } else { 0 },
            away_limit_ms,
            idle_limit_ms: Some(idle_limit_ms),
        },
        judgements: fields.whole("judgements", 1..=1000).unwrap_or(3),
        catch_items: fields.whole("catch_items", 0..=catch_items().len()).unwrap_or(2),
        items_each,
        items,
    };
    let french = words_in(&"fr".parse().expect("a language tag")).expect("built in");
    let part = TaskPart {
        treatments: vec![Treatment {
            name: "judges".into(),
            seats: vec![PlayerKind::Person],
            agent: None,
            chat: None,
            show_score: false,
            cell: None,
            schedule: Vec::new(),
        }],
        when_unmatched: WhenUnmatched::Release,
        when_partner_lost: WhenPartnerLost::Release,
        quota: (design.items.len() * design.judgements).div_ceil(items_each),
        instructions: words
            .format("study-pronouns-instructions", &[("rounds", Pronouns::rounds(&design).into())]),
        debrief: words.get("study-pronouns-debrief"),
        consent: TEMPLATE.consent,
        rules: vec![("also", true), ("change", false)],
        checked: french,
        survey: TEMPLATE.survey,
        features: vec![Feature::PronounGame],
        model: Default::default(),
    };
    (design, part)
}

fn listed(path: &Path) -> anyhow::Result<Vec<Item>> {
    let items = read_items(path)?;
    ensure!(
        (1..=MOST_ITEMS).contains(&items.len()),
        "it has {} gaps; give it from 1 to {MOST_ITEMS}",
        items.len()
    );
    if let Some(item) = items.iter().find(|item| item.gold.is_none()) {
        bail!("its line {} has no class; put the translator's in the first column", item.id.line);
    }
    Ok(items)
}
