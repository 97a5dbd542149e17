//! Keeps this server's studies as the database says, whichever server's dashboard changed that.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, anyhow};
use deixis_engine::names::PILOT;
use deixis_store::{NotStored, Serving};
use tokio::time::sleep;

use super::{Studies, Unpacked, lock, serving::When};

const LOOK_EVERY: Duration = Duration::from_secs(1);

impl Studies {
    /// Catches up now, and then for as long as the store is open.
    pub(super) async fn follow(self: &Arc<Self>) -> sqlx::Result<()> {
        // The files have just been read.
        let done =
            self.store.serving().await?.into_iter().filter(|it| self.file_of(&it.study).is_some());
        self.followed.lock().await.extend(done.map(|it| (it.study.clone(), it)));
        self.catch_up().await?;
        let studies = self.clone();
        tokio::spawn(async move {
            while studies.store.lease.run_until_cancelled(sleep(LOOK_EVERY)).await.is_some() {
                // A database that cannot be read is reported by those that hold leases.
                _ = studies.catch_up().await;
            }
        });
        Ok(())
    }

    /// A study that cannot be served has its [`Self::trouble`], and stops no other.
    pub async fn catch_up(&self) -> sqlx::Result<()> {
        let mut followed = self.followed.lock().await;
        let wanted = self.store.serving().await?;
        let is_gone = |name: &&String| wanted.iter().all(|it| it.study != **name);
        for name in Vec::from_iter(followed.keys().filter(is_gone).cloned()) {
            followed.remove(&name);
            if self.file_of(&name).is_none() {
                self.stop(&name).await;
                self.store.release(&name).await;
            }
        }
        for serving in wanted {
            let study = serving.study.clone();
            if followed.get(&study) == Some(&serving) {
                continue;
            }
            let Err(error) = self.obey(&serving).await else {
                lock(&self.troubles).remove(&study);
                followed.insert(study, serving);
                continue;
            };
            let cause = format!("{error:#}");
            if lock(&self.troubles).insert(study.clone(), cause.clone()).as_ref() != Some(&cause) {
                tracing::error!(study, "could not serve the study: {cause}");
            }
            let may_pass = error.chain().any(|it| {
                it.is::<sqlx::Error>() || it.is::<NotStored>() || it.is::<std::io::Error>()
            });
            if !may_pass {
                followed.insert(study, serving);
            }
        }
        Ok(())
    }

    async fn obey(&self, Serving { study: name, revision, .. }: &Serving) -> anyhow::Result<()> {
        let id = name.trim_end_matches(PILOT);
        match self.file_of(id) {
            Some(file) if id == name => {
                self.serve(name.clone(), self.fit(id, file, None).await?, When::Later).await
            }
            None if *revision > 0 => {
                let revision = self.store.revision(id, Some(*revision)).await?;
                let revision = revision.context("it has been deleted")?;
                let unpacked = Unpacked::of(&self.store, id, &revision).await?;
                let fitted =
                    self.fit(id, &unpacked.study_file(), Some(unpacked.bounds(None))).await;
                let fitted = fitted.map_err(|error| match error.is::<sqlx::Error>() {
                    true => error,
                    false => anyhow!(unpacked.plainly(&format!("{error:#}"))),
                })?;
                self.serve(name.clone(), fitted, When::Later).await
            }
            // Another server's file, or the pilot of an upload whose place a file has taken.
            _ => Ok(()),
        }
    }
}
