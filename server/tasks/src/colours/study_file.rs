//! The colour game's part of a study file: `[game]`, `[[treatment]]`, `[model]` and two limits.

use std::{collections::HashSet, path::Path};

use anyhow::{Context as _, anyhow, ensure};
use deixis_engine::study::{Treatment, WhenPartnerLost, WhenUnmatched};
use deixis_model::{
    Colour, Condition, Context, Thresholds,
    corpus::{Corpus, Skipped, Unreadable},
    typed,
};
use deixis_protocol::PlayerKind;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde::Deserialize;

use super::{Design, ModelSettings, Roles, Settings, design::Background};
use crate::{
    study_file::{Fields, Reading, TaskPart, TaskTemplate},
    text_file,
};

/// A condition must turn up this often in this many random contexts. Rarer ones would stall a deal.
const FEWEST_HITS: usize = 20;
const TRIAL_DRAWS: usize = 100_000;

const CASH: &str = r#"
base = "2.00" # the papers' figure; check it against your platform's hourly minimum
per_correct_round = "0.01" # to both players
per_waiting_minute = "0.14"
released = "0.50" # at least this for somebody sent away through no fault of their own
"#;

pub const TEMPLATE: TaskTemplate = TaskTemplate {
    tables: include_str!("template.toml"),
    pay: CASH,
    consent_key: "study-consent",
    survey: &["partner_human", "native", "understood", "partner", "comments"],
};

pub fn read(
    Reading { top, limits, away_limit_ms, idle_limit_ms, folder, words, .. }: Reading,
) -> (Design, TaskPart) {
    let (mut model, mut fields) = (top.table("model"), top.table("game"));
    let when_partner_lost = limits.choice("when_partner_lost").unwrap_or(WhenPartnerLost::Release);
    let game = Settings {
        away_limit_ms,
        idle_limit_ms: Some(idle_limit_ms),
        stand_in: when_partner_lost == WhenPartnerLost::Model,
        model: ModelSettings {
            style: model.choice("style").unwrap_or_default(),
            pace: model.choice("pace").unwrap_or_default(),
            seed: 0,
        },
        ..settings(&mut fields)
    };
    let rules = words.format("study-instructions", &[("rounds", game.rounds.into())]);
    let roles = if game.roles == Roles::Swap { "study-roles-swap" } else { "study-roles-fixed" };
    let treatments = treatments(top, game.scoring);
    let design = Design {
        background: fields.choice("background").unwrap_or(Background::Black),
        contexts: contexts(&mut fields, &game, folder),
        model_seed: model.whole("seed", 0..=i64::MAX as u64),
        game,
    };
    let part = TaskPart {
        treatments,
        when_unmatched: limits.choice("when_unmatched").unwrap_or(WhenUnmatched::Release),
        when_partner_lost,
        quota: 100,
        instructions: format!("{rules}\n\n{}", words.get(roles)),
        debrief: words.get("study-debrief"),
        rules: &[("target", true), ("places", false), ("chat", true), ("click", false)],
        checked: words.clone(),
        survey: TEMPLATE.survey,
    };
    (design, part)
}

fn treatments(top: &mut Fields, scoring: bool) -> Vec<Treatment> {
    let (mut treatments, mut names) = (Vec::new(), HashSet::new());
    for mut fields in top.tables("treatment") {
        let treatment = Treatment {
            name: fields.name("name"),
            seats: ["speaker", "listener"]
                .map(|seat| fields.choice(seat).unwrap_or(PlayerKind::Person))
                .into(),
            agent: fields.has("agent").then(|| fields.name("agent")),
            show_score: fields.flag("show_score").unwrap_or(false),
            cell: None,
        };
        if !names.insert(treatment.name.clone()) {
            fields.complain("name", "is also an earlier treatment's; give each its own");
        }
        if treatment.people() == 0 {
            fields.complain("listener", "and `speaker` are both the model; make one a \"person\"");
        }
        if treatment.agent.is_some() && treatment.people() == 2 {
            fields.complain(
                "agent",
                "takes the model's seat, so make `speaker` or `listener` the \"model\"",
            );
        }
        if treatment.show_score && !scoring {
            fields.complain("show_score", "needs `scoring = true` under [game]");
        }
        treatments.push(treatment);
    }
    if treatments.is_empty() {
        treatments.push(Treatment {
            name: "people".into(),
            seats: vec![PlayerKind::Person; 2],
            agent: None,
            show_score: false,
            cell: None,
        });
    }
    treatments
}

fn settings(fields: &mut Fields) -> Settings {
    let published = Settings::default();
    let conditions = fields.texts("conditions").map(|names| {
        if names.is_empty() {
            fields.complain("conditions", "needs at least one of \"far\", \"split\" and \"close\"");
        }
        names.iter().filter_map(|name| fields.choose("conditions", name)).collect::<Vec<_>>()
    });
    Settings {
        rounds: fields.whole("rounds", 1..=1000).unwrap_or(published.rounds),
        conditions: conditions
            .filter(|conditions| !conditions.is_empty())
            .unwrap_or(published.conditions.clone()),
        thresholds: Thresholds {
            near: fields.number("near", 0.0..=200.0).unwrap_or(published.thresholds.near),
            floor: fields.number("floor", 1.0..=200.0).unwrap_or(published.thresholds.floor),
        },
        roles: fields.choice("roles").unwrap_or(published.roles),
        feedback: fields.flag("feedback").unwrap_or(published.feedback),
        pause_ms: fields
            .number("pause_seconds", 0.0..=60.0)
            .map_or(published.pause_ms, |seconds: f64| (seconds * 1000.0).round() as i64),
        scoring: fields.flag("scoring").unwrap_or(published.scoring),
        ..published
    }
}

/// The contexts that every game will show, if they are fixed.
fn contexts(
    fields: &mut Fields,
    settings: &Settings,
    folder: &Path,
) -> Option<Vec<(Condition, Context)>> {
    let seed = fields.whole("seed", 0..=i64::MAX as u64);
    if let Some(file) = fields.text("contexts") {
        if seed.is_some() {
            fields.complain("seed", "and `contexts` both fix the contexts; remove one");
        }
        let warn = |skipped: &[Skipped]| {
            if let Some(first) = skipped.first() {
                let count = skipped.len();
                fields.warn("contexts", format!("names {file}, whose {first}; mend its broken rows ({count} in all), or later contexts take their place"));
            }
        };
        let listed = listed(&folder.join(&file), settings, warn);
        return listed
            .inspect_err(|error| fields.complain("contexts", format!("names {file}: {error:#}")))
            .ok();
    }
    if let Some(condition) =
        settings.conditions.iter().find(|&&condition| !can_be_met(condition, settings.thresholds))
    {
        let Thresholds { floor, near } = settings.thresholds;
        let cure = format!(
            "thresholds (floor {floor}, near {near}) leave next to no \"{}\" contexts; move them towards 5 and 20, or drop that condition",
            condition.name()
        );
        fields.complain(if fields.has("near") { "near" } else { "floor" }, cure);
        return None;
    }
    settings.draw(&mut ChaCha8Rng::seed_from_u64(seed?)).ok()
}

fn can_be_met(condition: Condition, thresholds: Thresholds) -> bool {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let random = |_| Context {
        target: Colour::random(rng),
        distractors: [Colour::random(rng), Colour::random(rng)],
    };
    (0..TRIAL_DRAWS)
        .map(random)
        .filter(|context| context.condition(thresholds) == Some(condition))
        .nth(FEWEST_HITS - 1)
        .is_some()
}

fn listed(
    path: &Path,
    settings: &Settings,
    warn: impl FnOnce(&[Skipped]),
) -> anyhow::Result<Vec<(Condition, Context)>> {
    ensure!(path.is_file(), "there is no such file; give its path from the study file's folder");
    let mut contexts =
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("jsonl")) {
            let text = text_file::read(path)?;
            let lines = (1..).zip(text.lines()).filter(|(_, line)| !typed::plain(line).is_empty());
            lines
                .map(|(number, line)| {
                    from_line(line, settings).with_context(|| format!("its line {number}"))
                })
                .collect::<anyhow::Result<Vec<_>>>()?
        } else {
            let corpus = Corpus::read(path, None).map_err(|error| match error.problem {
                Unreadable::NoHeader => {
                    anyhow!("{}, or JSON Lines in a file that ends in .jsonl", error.problem)
                }
                problem => problem.into(),
            })?;
            warn(&corpus.skipped);
            corpus.rounds.iter().map(|round| (round.condition, round.context)).collect()
        };
    contexts.retain(|(condition, _)| settings.conditions.contains(condition));
    ensure!(
        contexts.len() >= settings.rounds,
        "it has {} contexts in these conditions; add more, or lower `rounds`",
        contexts.len()
    );
    contexts.truncate(settings.rounds);
    Ok(contexts)
}

/// Reads a line as `deixis speak` takes it.
fn from_line(line: &str, settings: &Settings) -> anyhow::Result<(Condition, Context)> {
    #[derive(Deserialize)]
    struct Line {
        #[serde(alias = "colours")]
        colors: [[f64; 3]; 3],
        target: f64,
    }
    // The line holds no text but its keys, so what only looks like a space or a quote can be mended.
    let line: Line = serde_json::from_str(&typed::plain(line).replace(['“', '”'], "\"")).context(
        r#"write each context on a line of its own, as {"colors":[[h,s,l],[h,s,l],[h,s,l]],"target":0}"#,
    )?;
    let colors = line.colors.map(Colour::from_floats).into_iter().collect::<Result<Vec<_>, _>>()?;
    let target = typed::exact(line.target).filter(|&target: &usize| target < 3);
    let target =
        target.with_context(|| format!("`target` is {}; make it 0, 1 or 2", line.target))?;
    let [first, second] = [1, 2].map(|step| colors[(target + step) % 3]);
    let orders = [[first, second], [second, first]]
        .map(|distractors| Context { target: colors[target], distractors });
    let met = orders
        .into_iter()
        .find_map(|context| Some((context.condition(settings.thresholds)?, context)));
    met.context(
        "those colours are neither far, split nor close; change them, or `near` and `floor`",
    )
}
