//! A study's participants, as exports carry them.

use std::{collections::HashMap, sync::Arc, vec};

use deixis_engine::{intake::Participant, player::Pseudonym, study::Treatment};
use deixis_store::Ids;
use deixis_tasks::Study;

use super::Selection;

pub struct Person {
    pub participant: Participant,
    pub treatment: Option<Treatment>,
    /// Masked.
    pub answers: Vec<(String, String)>,
    /// The parameters of their link that the study's file names for export.
    pub recorded: Vec<(String, String)>,
}

/// Reads each person only in their turn, so that a withdrawal reaches an export that is under way.
pub struct People<'a> {
    selection: &'a Selection<'a>,
    study: &'a str,
    versions: HashMap<String, Arc<Study>>,
    ids: vec::IntoIter<Pseudonym>,
}

impl Selection<'_> {
    /// Less those whose every game was left out. Call it once every game has been read.
    pub async fn people<'a>(&'a self, study: &'a str) -> sqlx::Result<People<'a>> {
        let participants = self.store.participants(study).await?;
        let versions = self.store.versions(study).await?;
        let is_wanted = |participant: &Participant| {
            let in_export =
                participant.summaries.iter().any(|summary| self.taken.contains(&summary.game));
            let never_played = participant.summaries.is_empty() && self.filter.split.is_none();
            let terms = &versions[&participant.version];
            let assigned = participant.treatment.iter().map(|name| terms.treatment(name));
            let names = assigned.flat_map(|treatment| [&treatment.name, treatment.base_name()]);
            self.filter.has_language(terms.language.as_str())
                && (in_export || (never_played && self.filter.has_treatment(names)))
        };
        let ids: Vec<_> = participants.into_iter().filter(is_wanted).map(|one| one.id).collect();
        Ok(People { selection: self, study, versions, ids: ids.into_iter() })
    }
}

impl People<'_> {
    pub async fn next(&mut self) -> sqlx::Result<Option<Person>> {
        let store = self.selection.store;
        for id in self.ids.by_ref() {
            let participant = store.participant(self.study, &id).await?;
            let Some(participant) = participant.filter(|one| !one.withdrawn) else { continue };
            let (mut answers, mut ids) = (store.answers(&id).await?, Ids::default());
            for summary in &participant.summaries {
                ids.extend(store.ids_in(&summary.game).await?);
            }
            answers.iter_mut().for_each(|(_, answer)| *answer = ids.mask_all(answer));
            let terms = &self.versions[&participant.version];
            let treatment =
                participant.treatment.as_ref().map(|name| terms.treatment(name).clone());
            let recorded = store.platform_ids(&id).await?.into_iter().skip(1);
            let exported = self.selection.filter.link_values(terms);
            let recorded = recorded.filter(|(name, _)| exported.contains(name)).collect();
            return Ok(Some(Person { participant, treatment, answers, recorded }));
        }
        Ok(None)
    }
}
