//! Studies as a database holds them.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use deixis_engine::{game::Ending, names::IMPORTED};
use deixis_protocol::TaskName;
use deixis_store::Store;
use deixis_tasks::{
    pictures::{self, Digest, Pool},
    reference::{REFERENCE, Reference},
};
use tokio::task::yield_now;

use super::{Section, Study, attrition::Fate, cell::Cell, tables::Tables, thumbnail::thumbnail};
use crate::export::{Export, Filter, Format, Game, Seats, Selection};

struct Stored {
    versions: HashMap<String, Arc<deixis_tasks::Study>>,
    study: Study,
    /// Where versions differ, an id has its latest picture.
    pictures: Pool,
}

/// Colour games of one treatment and one game a person have no section, since the paper's analysis covers them. Imported
/// games have one for each study that their tables named.
pub async fn of_store(store: &Store, names: &[String]) -> anyhow::Result<Vec<Section>> {
    let (tasks, mut studies) = (store.tasks().await?, BTreeMap::new());
    for name in names {
        let stored = Stored::start(store, name).await?;
        if stored.has_design() || tasks.contains(&(name.clone(), REFERENCE.into())) {
            studies.insert(name.clone(), stored);
        }
    }
    if studies.is_empty() {
        return Ok(Vec::new());
    }
    let filter = Filter {
        studies: studies.keys().cloned().collect(),
        seats: vec![Seats::People, Seats::Model, Seats::StandIn],
        with_excluded: true,
        ..Filter::default()
    };
    let mut selection = Selection::new(&Export { store, filter: &filter }, Format::Trials).await?;
    selection.is_of_use = |listing| listing.assignment.is_some() || listing.task == REFERENCE;
    let mut imported = Tables::default();
    while let Some(game) = selection.next::<Reference>().await? {
        match &game.listing {
            listing if listing.study == IMPORTED => imported.add(IMPORTED, game.trials),
            listing => studies.get_mut(&listing.study).expect("the filter names it").add(game),
        }
    }
    let mut sections = Vec::new();
    for (name, stored) in studies.into_iter().filter(|(name, _)| name != IMPORTED) {
        sections.push(stored.analyse(store, name).await?);
    }
    sections.extend(imported.analyse().await?);
    Ok(sections)
}

impl Stored {
    /// Every cell has a row of attrition, even before its first game.
    async fn start(store: &Store, name: &str) -> sqlx::Result<Self> {
        let (versions, mut study) = (store.versions(name).await?, Study::default());
        let treatments = versions.values().flat_map(|terms| &terms.treatments);
        study.attrition.extend(treatments.map(|each| (Cell::assigned(each), Default::default())));
        Ok(Self { versions, study, pictures: Pool::new() })
    }

    fn has_design(&self) -> bool {
        let tasks = Vec::from_iter(self.versions.values().map(|terms| terms.task.name()));
        let mut treatments = self.versions.values().flat_map(|terms| &terms.treatments);
        let has_cells =
            self.study.attrition.len() > 1 || treatments.any(|it| !it.schedule.is_empty());
        tasks.contains(&TaskName::Reference) || (tasks.contains(&TaskName::Colours) && has_cells)
    }

    fn cell(&self, version: &str, treatment: &str) -> Cell {
        let terms = self.versions.get(version);
        terms.map(|terms| Cell::assigned(terms.treatment(treatment))).unwrap_or_default()
    }

    fn add(&mut self, game: Game<Reference>) {
        let (fate, Game { listing, record, mut trials, .. }) = (fate(&game), game);
        let cell = match &listing.assignment {
            Some(assigned) => self.cell(&assigned.version, &assigned.treatment),
            // The demo has no treatments, but words do not compare across languages.
            None => {
                trials.iter_mut().for_each(|trial| trial.treatment.clone_from(&listing.language));
                Cell { treatment: listing.language, ..Cell::default() }
            }
        };
        self.pictures.extend(record.settings.pictures);
        let (part, pairing) =
            record.settings.in_group.map(|it| (it.part, it.pairing)).unwrap_or_default();
        self.study.add(Cell { part: part.unwrap_or_default(), ..cell }, fate, pairing, trials);
    }

    async fn analyse(mut self, store: &Store, name: String) -> anyhow::Result<Section> {
        for person in store.participants(&name).await? {
            let cell = person.treatment.as_ref().map(|name| self.cell(&person.version, name));
            let attrition = self.study.attrition.entry(cell.unwrap_or_default()).or_default();
            attrition.add_participant(person.exit());
        }
        let mut section = self.study.analyse(name).await?;
        for target in &mut section.targets {
            if let Some(digest) = self.pictures.get(&target.target) {
                yield_now().await;
                target.picture = picture(store, digest).await?;
            }
        }
        Ok(section)
    }
}

fn fate(game: &Game<Reference>) -> Fate {
    match game.record.ending {
        _ if game.is_excluded => Fate::Excluded,
        _ if game.seats == Seats::StandIn => Fate::StandIn,
        Some((Ending::Finished, _)) => Fate::Finished,
        Some((Ending::Lost { .. }, _)) => Fate::Lost,
        Some((Ending::Stopped { .. }, _)) => Fate::Stopped,
        None => Fate::InPlay,
    }
}

async fn picture(store: &Store, digest: &Digest) -> sqlx::Result<Option<String>> {
    let bytes = match pictures::figure(digest) {
        Some(figure) => Some(figure.into()),
        None => store.picture(digest).await?.map(|(_, bytes)| bytes),
    };
    Ok(bytes.and_then(|bytes| thumbnail(&bytes).ok()?))
}
