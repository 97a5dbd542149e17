//! The studies that this server holds.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use anyhow::{anyhow, ensure};
use deixis_engine::{names::PILOT, player::Key, study::Treatment};
use deixis_model::typed::plain;
use deixis_store::{Database, Store};
use deixis_study::Loaded;
use deixis_tasks::{Study, model_use::Fit, models::Models, pictures::Pictures};

use crate::{
    chat::ChatModels,
    examples::Library,
    ownership::Ownership,
    random_secret,
    room::{Rooms, Services},
    running_study::RunningStudy,
};

/// A study, and a copy of it for trying out that shares no data, quota or exit link with it.
pub struct Served {
    pub study: Arc<Study>,
    pilot: Arc<Study>,
    /// The pilot's address, which only the researcher can learn.
    pub pilot_slug: String,
    /// The study's, then the pilot's.
    pub running_studies: Ownership<[RunningStudy; 2]>,
    /// What the model lacks in the study's language, and what follows from that.
    pub model_note: Option<String>,
    /// The pilot's calls come out of the same budgets.
    pub chat: ChatModels,
}

/// A study that this server's model can run.
pub struct Fitted {
    pub study: Study,
    /// Its file's.
    folder: PathBuf,
    pictures: Pictures,
    model_note: Option<String>,
    chat: ChatModels,
}

pub struct Studies(pub BTreeMap<String, Served>);

impl Studies {
    /// Pictures that `database` holds already are not decoded again. It does not change.
    pub async fn read(
        files: &[PathBuf],
        database: &Database,
        Services { translations, inference, .. }: &Services,
    ) -> anyhow::Result<Vec<Fitted>> {
        let mut studies: Vec<Fitted> = Vec::new();
        for file in files {
            let pictures = Pictures::beside(database.picture_sources().await);
            let Loaded { mut study, pictures, warnings, model, chat_models } =
                deixis_study::read_into(pictures, file, translations)?;
            let name = file.display();
            ensure!(
                studies.iter().all(|other| other.study.id != study.id),
                "{name} has the id of an earlier study; give each its own"
            );
            ensure!(
                study.treatments.iter().all(|cell| cell.people() > 0),
                "{name} has a treatment with no person in it, which cannot be served; play it with `deixis study rehearse --with-models`"
            );
            let chat = ChatModels::new(&study.id, chat_models)?;
            let Fit { may_score, note: model_note } = model
                .fit(inference.repertoire(), &study.language)
                .map_err(|cause| anyhow!("{name} needs the model. {cause}"))?;
            if !may_score {
                study.task.score_no_messages();
            }
            warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
            model_note.iter().for_each(|note| tracing::info!("{name}: {note}"));
            let folder = file.parent().unwrap_or(file).into();
            studies.push(Fitted { study, folder, pictures, model_note, chat });
        }
        Ok(studies)
    }

    pub async fn open(
        studies: Vec<Fitted>,
        store: &Store,
        services: &Services,
    ) -> anyhow::Result<Self> {
        let key = Key::new(&store.secret("identity", random_secret()).await?.0);
        let mut served = BTreeMap::new();
        let ids = Vec::from_iter(studies.iter().map(|fitted| fitted.study.id.clone()));
        for Fitted { study, folder, pictures, model_note, chat } in studies {
            let library = Library::open(&study, folder, store, &ids).await?;
            let services = Services {
                inference: services.inference.with_library(library),
                chat: chat.clone(),
                ..services.clone()
            };
            let id = study.id.clone();
            store.keep_pictures(&id, pictures).await?;
            let pilot = Study {
                id: format!("{id}{PILOT}"),
                quota: 1_000_000,
                repeat_play: true,
                bar: None,
                exits: BTreeMap::new(),
                ..study.clone()
            };
            let pilot_slug = format!("{}-{}", pilot.id, &key.sign(&format!("/{id}"))[..16]);
            let (study, pilot) = (Arc::new(study), Arc::new(pilot));
            let kit = (study.clone(), pilot.clone(), key.clone(), services);
            let open = move |store: Store| {
                let (study, pilot, key, services) = kit.clone();
                async move {
                    services.chat.watch_over(&store).await?;
                    let rooms = Rooms::new(store, services);
                    let running = RunningStudy::open(study, key.clone(), rooms.clone()).await?;
                    Ok([running, RunningStudy::open(pilot, key, rooms).await?])
                }
            };
            let running_studies = Ownership::keep(store.clone(), id.clone(), open).await?;
            served
                .insert(id, Served { study, pilot, pilot_slug, running_studies, model_note, chat });
        }
        for Served { study, .. } in served.values() {
            for warning in store.idle_bars(study).await? {
                tracing::warn!(study = study.id, "{warning}");
            }
        }
        Ok(Self(served))
    }

    /// A study or its pilot, while this server owns the study.
    pub fn running(&self, id: &str) -> Option<RunningStudy> {
        let running_studies = self.0.get(id.trim_end_matches(PILOT))?.running_studies.get()?;
        running_studies.iter().find(|running| running.study.id == id).cloned()
    }

    /// The cells in which an agent has a seat.
    pub fn seating(&self, agent: &str) -> impl Iterator<Item = &Treatment> {
        let cells = self.0.values().flat_map(|served| &served.study.treatments);
        cells.filter(move |cell| cell.agent.as_deref() == Some(agent))
    }

    /// The study behind `/study/SLUG`.
    pub fn at(&self, slug: &str) -> Option<&Study> {
        Some(self.find(slug)?.1)
    }

    /// With its true slug. Letter case and a sentence's punctuation do not matter, where they leave no doubt.
    pub fn find(&self, slug: &str) -> Option<(&str, &Study)> {
        let slug = plain(slug);
        let slug = slug.trim_end_matches(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        let all = self.0.values().flat_map(|Served { study, pilot, pilot_slug, .. }| {
            [(study.id.as_str(), &**study), (pilot_slug.as_str(), &**pilot)]
        });
        match all.filter(|(own, _)| own.eq_ignore_ascii_case(slug)).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            ref alike => alike.iter().copied().find(|(own, _)| *own == slug),
        }
    }
}
