//! The studies that this server holds, from its files and from the database.

mod fitted;
mod following;
mod serving;
mod unpacked;

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
};

use deixis_engine::{names::PILOT, player::Key, study::Treatment};
use deixis_model::typed::plain;
use deixis_store::{Serving, Store};
use deixis_study::Translations;
use deixis_tasks::Study;

use crate::{chat::ChatModels, ownership::Ownership, room::Services, running_study::RunningStudy};
pub use fitted::Fitted;
pub use unpacked::{STUDY_FILE, Unpacked};

/// A study, or its pilot: a copy for trying out that shares no data, quota or exit link with it.
pub struct Served {
    pub study: Arc<Study>,
    /// The pilot's address, which only the researcher can learn.
    pub pilot_slug: String,
    /// A file's study and pilot share one. An uploaded study's do not, so that trying a draft disturbs nobody.
    pub running_studies: Arc<Ownership<Vec<RunningStudy>>>,
    /// What the model lacks in the study's language, and what follows from that.
    pub model_note: Option<String>,
    /// The pilot's calls come out of the same budgets.
    pub chat: ChatModels,
    pub translations: Arc<Translations>,
}

pub struct Studies {
    store: Store,
    pub services: Services,
    key: Key,
    /// By id. A file takes the place of any uploaded study with its id.
    files: BTreeMap<String, PathBuf>,
    /// One server owns all the uploaded studies, so that one which stands by does not begin to serve.
    uploads: Arc<Ownership<()>>,
    served: Mutex<BTreeMap<String, Arc<Served>>>,
    /// What it has acted on. Whoever changes `served` holds this.
    followed: tokio::sync::Mutex<HashMap<String, Serving>>,
    troubles: Mutex<HashMap<String, String>>,
}

impl Served {
    pub fn slug(&self) -> &str {
        if self.study.id.ends_with(PILOT) { &self.pilot_slug } else { &self.study.id }
    }
}

impl Studies {
    /// A study or a pilot, whichever server owns it.
    pub fn get(&self, id: &str) -> Option<Arc<Served>> {
        lock(&self.served).get(id).cloned()
    }

    /// With their pilots.
    pub fn all(&self) -> Vec<Arc<Served>> {
        lock(&self.served).values().cloned().collect()
    }

    pub fn file_of(&self, id: &str) -> Option<&Path> {
        self.files.get(id.trim_end_matches(PILOT)).map(PathBuf::as_path)
    }

    pub fn owns_uploads(&self) -> bool {
        self.uploads.get().is_some()
    }

    /// Why this server could not serve what it was last asked to.
    pub fn trouble(&self, id: &str) -> Option<String> {
        lock(&self.troubles).get(id).cloned()
    }

    /// A study or its pilot, while this server owns the study.
    pub fn running(&self, id: &str) -> Option<RunningStudy> {
        let running_studies = self.get(id)?.running_studies.get()?;
        running_studies.iter().find(|running| running.study.id == id).cloned()
    }

    /// The cells in which an agent has a seat.
    pub fn seating(&self, agent: &str) -> Vec<Treatment> {
        let all = self.all();
        let cells = all.iter().flat_map(|served| &served.study.treatments);
        cells.filter(|cell| cell.agent.as_deref() == Some(agent)).cloned().collect()
    }

    /// What is behind `/study/SLUG`. Letter case and a sentence's punctuation do not matter, where they leave no doubt.
    pub fn find(&self, slug: &str) -> Option<Arc<Served>> {
        let slug = plain(slug);
        let slug = slug.trim_end_matches(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        let mut alike = self.all();
        alike.retain(|served| served.slug().eq_ignore_ascii_case(slug));
        if alike.len() > 1 {
            alike.retain(|served| served.slug() == slug);
        }
        alike.pop()
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("nothing panics under this lock")
}
