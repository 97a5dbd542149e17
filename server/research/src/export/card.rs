//! The data card: what a stranger needs in order to use an export.

use std::{fmt::Write, sync::Arc};

use deixis_engine::study::SurveyQuestion;
use deixis_tasks::{
    Study, each_task,
    results::{Results, Rows},
};

use super::{Filter, Format, Seats, Selection};

impl Selection<'_> {
    /// A study's versions in the wanted language, in a steady order.
    pub async fn versions(&self, study: &str) -> sqlx::Result<Vec<(String, Arc<Study>)>> {
        let mut versions: Vec<_> = self.store.versions(study).await?.into_iter().collect();
        versions.retain(|(_, terms)| self.filter.has_language(terms.language.as_str()));
        versions.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(versions)
    }

    /// In Markdown. Call it once every game has been read.
    pub async fn card(&self) -> anyhow::Result<String> {
        let mut card = format!(
            "# Data card\n\nA corpus from Deixis {}.\n\n## Counts\n\n",
            env!("CARGO_PKG_VERSION")
        );
        format!("{:#}", self.account).lines().try_for_each(|line| writeln!(card, "- {line}"))?;
        if self.account.has(Rows::Messages) {
            card += "\n| Language | Condition | Rounds | Listener right |\n|---|---|---|---|\n";
        }
        for ((language, condition), &(rounds, won)) in &self.success {
            writeln!(
                card,
                "| {language} | {} | {rounds} | {:.1}% |",
                condition.name(),
                100.0 * won as f64 / rounds as f64
            )?;
        }
        let seats = [Seats::People, Seats::Model, Seats::StandIn]
            .into_iter()
            .filter(|&seats| self.filter.has_seats(seats))
            .collect();
        writeln!(
            card,
            "\n## Settings\n\nFilters: `{}`\n\nSources: {}.",
            serde_json::to_string(&Filter { seats, ..self.filter.clone() })?,
            self.studies.join(", ")
        )?;
        if !self.models.is_empty() {
            writeln!(
                card,
                "\nPlayers that were not people: {}.",
                Vec::from_iter(self.models.iter().cloned()).join(", ")
            )?;
        }
        for study in &self.studies {
            for (version, terms) in self.versions(study).await? {
                writeln!(
                    card,
                    "\n### {study}, version {version}\n\n{}",
                    settings(&terms, self.filter)?
                )?;
            }
        }
        let keys = each_task!(T => (self.account.has(T::ROWS), T::LEGEND));
        let tables = [(self.format != Format::Convokit, include_str!("tables.md"))];
        let wanted = keys.into_iter().chain(tables).filter(|(wanted, _)| *wanted);
        Ok(wanted.fold(card, |card, (_, key)| card + "\n" + key))
    }
}

fn settings(study: &Study, filter: &Filter) -> serde_json::Result<String> {
    let pay = &study.pay;
    let mut lines = vec![format!("Language: {}", study.language)];
    lines.extend(study.task.describe(&study.treatments));
    for cell in study.treatments.iter().filter(|cell| cell.chat.is_some()) {
        let models = serde_json::to_string(&Vec::from_iter(cell.chat_models()))?;
        lines.push(format!("Chat models in {}: `{models}`", cell.name));
    }
    lines.push(format!("Limits: `{}`", serde_json::to_string(&study.limits)?));
    lines.extend(study.survey.iter().filter_map(question));
    if !filter.for_viewer {
        lines.push(format!(
            "Pay: {}, plus {} a correct round and {} a minute of waiting",
            pay.base.in_english(&pay.currency),
            pay.per_correct_round.in_english(&pay.currency),
            pay.per_waiting_minute.in_english(&pay.currency)
        ));
    }
    Ok(format!("- {}", lines.join("\n- ")))
}

/// For a question whose answers cannot be read without it.
fn question(
    SurveyQuestion { id, text, choices, optional, scale, .. }: &SurveyQuestion,
) -> Option<String> {
    let end = |point: &String, words: &String| format!("{point} {words}").trim_end().to_owned();
    let (first, last) = (choices.first()?, choices.last()?);
    let scale =
        scale.iter().map(|[low, high]| format!("from {} to {}", end(first, low), end(last, high)));
    let facts = Vec::from_iter(scale.chain(optional.then(|| "optional".into()))).join("; ");
    (!facts.is_empty()).then(|| format!("Survey `{id}` ({facts}): {}", text.replace('\n', " ")))
}
