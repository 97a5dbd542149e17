//! Chat models: how each is doing, and a round's calls.

use deixis_engine::names::{DEMO, PILOT};
use deixis_runtime::chat::{ChatModels, Failure};
use deixis_store::{ChatCall, ChatUsage};

use super::*;

const HEADER: [&str; 7] =
    ["Name", "State", "Calls", "Malformed", "Failed", "Tokens", "An answer takes"];

/// A study's, which its pilot shares; or the demo's, which the stage shares.
fn served(admin: &Admin, study: &str) -> ChatModels {
    match study {
        DEMO => admin.stages.chat.clone(),
        _ if study.ends_with(deixis_engine::names::PILOT) => ChatModels::default(),
        _ => admin.studies.get(study).map(|served| served.chat.clone()).unwrap_or_default(),
    }
}

/// One for each that is failing.
pub fn alerts(admin: &Admin, study: &str) -> Vec<String> {
    let alert = |name: &str, trouble: Failure| {
        let cure = match trouble {
            Failure::OutOfBudget(_) => {
                "Raise its `total_tokens`, and reload the study's file. For one that the host offers, restart the server."
            }
            _ => {
                "It is tried again at least once a minute, unless it has asked for longer. Intake opens when it answers."
            }
        };
        format!(
            "The chat model {name} {}. Newcomers are held as if intake were paused, and those whose game it cannot finish are released with pay. {cure}",
            trouble.in_full()
        )
    };
    let models = served(admin, study.trim_end_matches(PILOT));
    models
        .all()
        .filter_map(|service| Some(alert(&service.model.name, service.trouble()?)))
        .collect()
}

/// It is hidden unless there are some, or have been.
pub async fn standing(admin: &Admin, study: &str) -> sqlx::Result<Markup> {
    let study = study.trim_end_matches(PILOT);
    let (models, mut all) = (served(admin, study), admin.store.chat_usage(study).await?);
    for name in models.all().map(|service| &service.model.name) {
        if all.iter().all(|usage| usage.name != *name) {
            all.push(ChatUsage { name: name.clone(), ..ChatUsage::default() });
        }
    }
    let row = |ChatUsage { name, calls, malformed, failed, tokens, mean_ms }: &ChatUsage| {
        let (state, budget) = match models.get(name) {
            Some(service) => (
                service.trouble().map_or("Available".into(), |why| format!("It {}", why.in_full())),
                format!(" of {}", service.endpoint.total_tokens),
            ),
            None => ("Not served".into(), String::new()),
        };
        vec![
            text(name),
            words(&state),
            text(calls),
            text(malformed),
            text(failed),
            text(format!("{tokens}{budget}")),
            text(mean_ms.map_or("–".into(), seconds)),
        ]
    };
    let listed = table(&HEADER, all.iter().map(row), "");
    Ok(html! { section hidden[all.is_empty()] { h2 { "Chat models" } (listed) } })
}

pub fn calls(calls: &[ChatCall]) -> Markup {
    html! {
        section hidden[calls.is_empty()] {
            h2 { "This round’s calls" }
            @for call in calls {
                details.call {
                    summary {
                        (call.model) " · " (label(&call.outcome)) " · " (call.charged_tokens) " tokens"
                        @if let Some(took) = call.took_ms { " · " (seconds(took)) }
                    }
                    @match &call.prompt {
                        Some(prompt) => pre dir="auto" { (prompt.to_string()) },
                        None => (note("Its words were erased: on a withdrawal, with a redacted message, or for their age.")),
                    }
                    @if let Some(reply) = &call.reply { pre dir="auto" { b { "Reply: " } (reply) } }
                    @if let Some(problem) = &call.problem { pre { b { "Problem: " } (problem) } }
                }
            }
        }
    }
}

fn seconds(millis: Millis) -> String {
    format!("{:.1} s", millis as f64 / SECOND as f64)
}
