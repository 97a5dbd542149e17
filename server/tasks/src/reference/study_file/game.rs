//! `[game]` and `[model]`, as one cell has them.

use deixis_engine::time::Millis;
use deixis_protocol::{Chat, ChatRule, tidy_message};
use serde::Deserialize;

use super::{
    parts::MOST_PLAYERS,
    source::{Shelf, Shown},
};
use crate::{
    reference::{Background, MOST_REFERENTS, ModelSettings, Places, Roles, Settings, design::Plan},
    study_file::Fields,
};

const MOST_REPLIES: usize = 24;

#[derive(Deserialize)]
#[serde(untagged)]
enum Feedback {
    Given(bool),
    Named(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum NamedRule {
    Free,
    OneMessage,
    None,
}

/// With how many listeners it is for.
pub fn read(
    fields: &mut Fields,
    model: &mut Fields,
    base: &Settings,
    shelf: &mut Shelf,
) -> (Plan, Shown, usize) {
    let check = |feedback| match feedback {
        Feedback::Given(given) => Some((given, false)),
        Feedback::Named(name) => name.trim().eq_ignore_ascii_case("own").then_some((true, true)),
    };
    let cure = "must be true or false, without quotes, or \"own\"";
    let (feedback, own_feedback) = fields.get("feedback", cure, check).unwrap_or((true, false));
    let game = Settings {
        roles: fields.choice("roles").unwrap_or(base.roles),
        feedback,
        own_feedback,
        pause_ms: seconds(fields, "pause_seconds", 0.0, 60.0).unwrap_or(base.pause_ms),
        round_ms: seconds(fields, "round_seconds", 1.0, 3600.0),
        speak_ms: seconds(fields, "speak_seconds", 1.0, 3600.0),
        scoring: fields.flag("scoring").unwrap_or(base.scoring),
        any_language: model.flag("any_language").unwrap_or(false),
        columns: fields.whole("columns", 1..=MOST_REFERENTS),
        chat: chat(fields),
        model: ModelSettings {
            style: model.choice("style").unwrap_or_default(),
            pace: model.choice("pace").unwrap_or_default(),
            seed: 0,
        },
        ..base.clone()
    };
    if game.speak_ms.zip(game.round_ms).is_some_and(|(speak, round)| speak > round) {
        fields.complain(
            "speak_seconds",
            "is part of `round_seconds`, so it cannot be longer; lower it",
        );
    }
    let listeners = fields.whole("listeners", 1..=MOST_PLAYERS - 1).unwrap_or(1);
    // With sizes as a factor, one setting has to serve the smaller groups too.
    let least_size = fields.whole("least_size", 2..=MOST_PLAYERS).unwrap_or(2).min(listeners + 1);
    let game = Settings {
        least_size: (listeners > 1).then_some(least_size),
        stand_in: game.stand_in && listeners == 1,
        ..game
    };
    let mut plan = Plan {
        game,
        background: fields.choice("background").unwrap_or(Background::Black),
        contexts: None,
        model_seed: model.whole("seed", 0..=i64::MAX as u64),
        dealing: Default::default(),
        new_partner: None,
    };
    plan.dealing.places = fields.choice("places").unwrap_or(Places::EachRound);
    let mut shown = shelf.read_source(fields, &mut plan);
    shown.coverage = shelf.examples.read(model, &mut plan, &shelf.materials);
    plan.game.scoring &= shown.is_three_colours || (shown.has_pictures && shown.has_choice);
    if plan.game.roles == Roles::SwapEachBlock && !shown.has_blocks {
        fields.warn("roles", "never swap, since there is only one block; set `blocks`, or give the list a `block` column");
    }
    (plan, shown, listeners)
}

fn seconds(fields: &mut Fields, key: &'static str, least: f64, most: f64) -> Option<Millis> {
    fields.number(key, least..=most).map(|seconds| (seconds * 1000.0).round() as Millis)
}

fn chat(game: &mut Fields) -> Chat {
    if game.holds::<String>("chat") {
        game.forbid("chat", r#"needs a rule for each role, as in chat = { speaker = "one_message", listener = "none" }"#);
        return Chat::default();
    }
    let mut fields = game.table("chat");
    let chat =
        Chat { speaker: rule(&mut fields, "speaker"), listener: rule(&mut fields, "listener") };
    if chat.speaker == ChatRule::None {
        fields.complain("speaker", "cannot be \"none\", since a round needs a description; use \"one_message\", or set replies");
    }
    chat
}

fn rule(fields: &mut Fields, role: &'static str) -> ChatRule {
    if fields.has(role) && !fields.holds::<String>(role) {
        let Some(given) = fields.texts(role) else { return ChatRule::Free };
        // As the server will compare them.
        let replies =
            given.iter().map(|reply| tidy_message(reply).ok()).collect::<Option<Vec<_>>>();
        let replies = replies.filter(|replies| (1..=MOST_REPLIES).contains(&replies.len()));
        if replies.is_none() {
            fields.complain(
                role,
                format!(
                    "must list from 1 to {MOST_REPLIES} replies, each no longer than a message"
                ),
            );
        }
        return ChatRule::Replies(replies.unwrap_or_default());
    }
    match fields.choice(role).unwrap_or(NamedRule::Free) {
        NamedRule::Free => ChatRule::Free,
        NamedRule::OneMessage => ChatRule::OneMessage,
        NamedRule::None => ChatRule::None,
    }
}
