//! What a revision comes to when this server reads it.

use std::{
    collections::{BTreeSet, HashMap},
    path::PathBuf,
    sync::Arc,
};

use deixis_engine::time::Time;
use deixis_runtime::studies::{Fitted, Served, Unpacked};
use deixis_store::Revision;
use deixis_study::{ByLine, Mistakes};
use deixis_tasks::Study;
use deixis_words::Words;
use tokio::sync::Mutex;

use super::settings;
use crate::admin::{Access, Admin, Problem, User};

const MOST_HELD: usize = 16;

#[derive(Default)]
pub struct Checked {
    /// With the words of its pages. Absent if there are mistakes.
    pub study: Option<(Arc<Study>, Words)>,
    pub mistakes: ByLine,
    pub warnings: ByLine,
    /// The paths that its text names.
    pub named: BTreeSet<PathBuf>,
}

/// A revision, and the studies that its reader may see.
type Key = (String, i64, Time, BTreeSet<String>);

/// The latest few. One is made at a time, since it may decode thousands of pictures.
#[derive(Default)]
pub struct Checks(Mutex<HashMap<Key, Arc<Checked>>>);

impl Checks {
    pub async fn forget(&self) {
        self.0.lock().await.clear();
    }
}

impl Checked {
    pub fn of(Served { study, translations, .. }: &Served) -> Self {
        let words = translations.get(&study.language).cloned();
        Self { study: words.map(|words| (study.clone(), words)), ..Self::default() }
    }
}

/// Those whose games `user` may give the model as examples.
pub async fn visible(admin: &Admin, user: &User) -> sqlx::Result<BTreeSet<String>> {
    let all = admin.store.studies().await?.into_iter().map(|(study, ..)| study);
    Ok(all.filter(|study| user.may(Access::ViewStudy, Some(study))).collect())
}

pub async fn check(
    admin: &Arc<Admin>,
    user: &User,
    study: &str,
    revision: &Revision,
) -> Result<Arc<Checked>, Problem> {
    let key = (study.to_owned(), revision.number, revision.made_at, visible(admin, user).await?);
    let (admin, revision) = (admin.clone(), revision.clone());
    // It outlasts its request, so that reloading a slow page does not start it again.
    let checking = tokio::spawn(async move {
        let mut held = admin.checks.0.lock().await;
        if !held.contains_key(&key) {
            let checked = read(&admin, &key.0, &revision, key.3.clone()).await?;
            if held.len() >= MOST_HELD {
                held.clear();
            }
            held.insert(key.clone(), checked.into());
        }
        anyhow::Ok(held[&key].clone())
    });
    Ok(checking.await??)
}

async fn read(
    admin: &Admin,
    id: &str,
    revision: &Revision,
    studies: BTreeSet<String>,
) -> anyhow::Result<Checked> {
    let unpacked = Unpacked::of(&admin.store, id, revision).await?;
    let bounds = unpacked.bounds(Some(studies));
    let fitted = admin.studies.fit(id, &unpacked.study_file(), Some(bounds.clone())).await;
    let plainly =
        |notes: ByLine| notes.into_iter().map(|(line, it)| (line, unpacked.plainly(&it))).collect();
    let line_of = |key| settings::line_of(&revision.text, key).unwrap_or(1);
    let blank = Checked { named: bounds.named(), ..Checked::default() };
    match fitted.map_err(anyhow::Error::downcast::<Mistakes>) {
        Ok(Fitted { study, pictures, mut warnings, translations, model_note, .. }) => {
            // The preview shows them, and the next check need not decode them.
            admin.store.keep_pictures(id, pictures).await?;
            warnings.extend(model_note.map(|note| (line_of("language"), note)));
            let words = translations.get(&study.language).cloned();
            Ok(Checked {
                study: words.map(|words| (study.into(), words)),
                warnings: plainly(warnings),
                ..blank
            })
        }
        Err(Ok(mistakes)) => Ok(Checked { mistakes: plainly(mistakes.lines), ..blank }),
        Err(Err(error)) if error.is::<sqlx::Error>() => Err(error),
        Err(Err(error)) => {
            let cause = format!("{error:#}");
            let line = line_of(if cause.starts_with("`id`") { "id" } else { "language" });
            Ok(Checked { mistakes: plainly(vec![(line, cause)]), ..blank })
        }
    }
}
