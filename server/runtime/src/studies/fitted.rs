//! A study's file, read and held against what this server has.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{anyhow, ensure};
use deixis_store::Database;
use deixis_study::{ByLine, Host, Loaded, Translations};
use deixis_tasks::{Study, model_use::Fit, models::Models, pictures::Pictures, study_file::Bounds};
use tokio::task::spawn_blocking;

use super::Studies;
use crate::{chat::ChatModels, room::Services};

/// A study that this server's model can run.
pub struct Fitted {
    pub study: Study,
    pub(super) file: PathBuf,
    pub pictures: Pictures,
    pub warnings: ByLine,
    pub translations: Arc<Translations>,
    pub model_note: Option<String>,
    pub(super) chat: ChatModels,
}

impl Fitted {
    fn read(
        file: &Path,
        pictures: Pictures,
        bounds: Option<&Bounds>,
        services: &Services,
    ) -> anyhow::Result<Self> {
        let offered = services.chat.definitions();
        let host = Host { translations: &services.translations, chat_models: &offered, bounds };
        let Loaded {
            mut study,
            pictures,
            warnings,
            warnings_by_line,
            translations,
            model,
            chat_models,
        } = deixis_study::read_into(pictures, file, host)?;
        let name = file.display();
        ensure!(
            study.treatments.iter().all(|cell| cell.people() > 0),
            "{name} has a treatment with no person in it, which cannot be served; play it with `deixis study rehearse --with-models`"
        );
        let chat = ChatModels::new(&study.id, chat_models)?;
        let Fit { may_score, note: model_note } = model
            .fit(services.inference.repertoire(), &study.language)
            .map_err(|cause| anyhow!("{name} needs the model. {cause}"))?;
        if !may_score {
            study.task.score_no_messages();
        }
        // An uploaded study's author sees these in the dashboard.
        if bounds.is_none() {
            warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
            model_note.iter().for_each(|note| tracing::info!("{name}: {note}"));
        }
        let (file, warnings, translations) = (file.into(), warnings_by_line, translations.into());
        Ok(Self { study, file, pictures, warnings, translations, model_note, chat })
    }
}

impl Studies {
    /// Pictures that `database` holds already are not decoded again. It does not change.
    pub async fn read(
        files: &[PathBuf],
        database: &Database,
        services: &Services,
    ) -> anyhow::Result<Vec<Fitted>> {
        let mut studies: Vec<Fitted> = Vec::new();
        for file in files {
            let pictures = Pictures::beside(database.picture_sources().await);
            let fitted = Fitted::read(file, pictures, None, services)?;
            ensure!(
                studies.iter().all(|other| other.study.id != fitted.study.id),
                "{} has the id of an earlier study; give each its own",
                file.display()
            );
            studies.push(fitted);
        }
        Ok(studies)
    }

    /// Reads a file as the study `id`, and changes nothing.
    pub async fn fit(
        &self,
        id: &str,
        file: &Path,
        bounds: Option<Arc<Bounds>>,
    ) -> anyhow::Result<Fitted> {
        let pictures = Pictures::beside(self.store.picture_sources().await?);
        let (file, services) = (file.to_owned(), self.services.clone());
        let read = move || Fitted::read(&file, pictures, bounds.as_deref(), &services);
        let fitted = spawn_blocking(read).await??;
        ensure!(fitted.study.id == id, "`id` must stay \"{id}\", under which the study is filed");
        Ok(fitted)
    }
}
