//! Starts, replaces and stops studies while the server runs.
//!
//! A study is replaced as it is recovered: its lease ends, and it is read again from the database.

use std::{collections::BTreeMap, sync::Arc};

use deixis_engine::{names::PILOT, player::Key};
use deixis_store::{LogEntry, Store};
use deixis_tasks::Study;

use super::{Fitted, Served, Studies, lock};
use crate::{
    examples::Library,
    ownership::{Claim, Ownership},
    random_secret,
    room::{Rooms, Services},
    running_study::RunningStudy,
};

/// The name of the lock on all uploaded studies. No study can have it as its id.
const UPLOADS: &str = "(uploads)";

/// When a file is served, which says what a failure to take it up comes to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum When {
    AtStart,
    Later,
}

impl Studies {
    /// Serves `files`, and from then on whatever the dashboard of any server asks for.
    pub async fn open(
        files: Vec<Fitted>,
        store: &Store,
        services: &Services,
    ) -> anyhow::Result<Arc<Self>> {
        let uploads = Ownership::keep(store.clone(), UPLOADS.into(), |_| async { Ok(()) }).await?;
        let studies = Arc::new(Self {
            store: store.clone(),
            services: services.clone(),
            key: Key::new(&store.secret("identity", random_secret()).await?.0),
            files: files.iter().map(|it| (it.study.id.clone(), it.file.clone())).collect(),
            uploads: uploads.into(),
            served: Default::default(),
            followed: Default::default(),
            troubles: Default::default(),
        });
        for fitted in files {
            studies.serve(fitted.study.id.clone(), fitted, When::AtStart).await?;
        }
        studies.follow().await?;
        for served in studies.all() {
            for warning in store.idle_bars(&served.study).await? {
                tracing::warn!(study = served.study.id, "{warning}");
            }
        }
        Ok(studies)
    }

    /// Serves a file as its study and its pilot, or an upload as whichever of those `name` is.
    /// After an error, what was served before still is.
    pub(super) async fn serve(
        &self,
        name: String,
        fitted: Fitted,
        when: When,
    ) -> anyhow::Result<()> {
        let Fitted { study, file, pictures, translations, model_note, mut chat, .. } = fitted;
        let (id, store) = (study.id.clone(), &self.store);
        let (is_file, pilot) = (self.files.contains_key(&id), pilot_of(&study));
        // An upload's examples were checked with its author, and must not stop it once they are deleted.
        let known =
            Vec::from_iter(self.files.keys().cloned().chain(store.uploaded().await?.into_keys()));
        let folder = file.parent().unwrap_or(&file).into();
        let library = Library::open(&study, folder, store, is_file.then_some(&known[..])).await?;
        store.keep_pictures(&id, pictures).await?;
        if !is_file && let Some(other) = self.get(if name == id { &pilot.id } else { &id }) {
            chat = other.chat.beside(&id, chat.definitions())?;
        }
        let pilot_slug = format!("{}-{}", pilot.id, &self.key.sign(&format!("/{id}"))[..16]);
        let wanted = [study, pilot].into_iter().filter(|it| is_file || it.id == name);
        let wanted = Vec::from_iter(wanted.map(Arc::new));
        let services = Services {
            inference: self.services.inference.with_library(library),
            chat: chat.clone(),
            translations: translations.clone(),
            ..self.services.clone()
        };
        let kit = (wanted.clone(), self.key.clone(), services);
        let open = move |store: Store| {
            let (wanted, key, services) = kit.clone();
            async move {
                services.chat.watch_over(&store).await?;
                if let Some(library) = services.inference.library.clone() {
                    library.watch_over(&store).await?;
                }
                let (rooms, mut running) = (Rooms::new(store, services), Vec::new());
                for study in wanted {
                    running.push(RunningStudy::open(study, key.clone(), rooms.clone()).await?);
                }
                anyhow::Ok(running)
            }
        };
        if let Some(earlier) = self.get(&name) {
            earlier.running_studies.end().await;
        }
        let running_studies = Arc::new(match when {
            When::AtStart => Ownership::keep(store.clone(), name, open).await?,
            When::Later => {
                let beside = (!is_file).then(|| self.uploads.clone());
                Ownership::keep_trying(Claim { store: store.clone(), study: name, beside }, open)
                    .await
            }
        });
        for study in wanted {
            let served = Served {
                study,
                pilot_slug: pilot_slug.clone(),
                running_studies: running_studies.clone(),
                model_note: model_note.clone(),
                chat: chat.clone(),
                translations: translations.clone(),
            };
            lock(&self.served).insert(served.study.id.clone(), served.into());
        }
        self.reserve_agents();
        Ok(())
    }

    /// Stops an uploaded study, or its pilot. Its lock is still to be released.
    pub(super) async fn stop(&self, name: &str) {
        let served = lock(&self.served).remove(name);
        if let Some(served) = served {
            served.running_studies.end().await;
        }
        lock(&self.troubles).remove(name);
        self.reserve_agents();
    }

    /// For a study that is not one of this server's files. False if another server is running it.
    pub async fn delete(&self, id: &str, entry: LogEntry) -> anyhow::Result<bool> {
        let (mut followed, both) =
            (self.followed.lock().await, [id.into(), format!("{id}{PILOT}")]);
        let deleted = async {
            for name in &both {
                followed.remove(name);
                self.stop(name).await;
                if self.store.claim(name).await?.is_none() {
                    return Ok(false);
                }
            }
            self.store.delete_study(id, entry).await?;
            self.services.scrubber.ask();
            anyhow::Ok(true)
        };
        let deleted = deleted.await;
        for name in &both {
            self.store.release(name).await;
        }
        deleted
    }

    /// The demo cannot take an agent that a study needs.
    fn reserve_agents(&self) {
        let all = self.all();
        let needed = all.iter().flat_map(|served| served.study.agents().map(String::from));
        self.services.agents.reserve(needed.collect());
    }
}

fn pilot_of(study: &Study) -> Study {
    Study {
        id: format!("{}{PILOT}", study.id),
        quota: 1_000_000,
        repeat_play: true,
        bar: None,
        exits: BTreeMap::new(),
        ..study.clone()
    }
}
