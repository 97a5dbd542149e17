//! The models, off the async threads. One thread owns the colour model, and a batch is whatever is
//! waiting when it looks.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, Mutex},
    thread,
};

use deixis_model::{
    Conversation, Hearing, Language, Model, ModelError, Prompt, Repertoire,
    pictures::{self, Examples},
};
use deixis_pronouns::{Item, Predictor};
use deixis_store::{Lag, Store};
use deixis_tasks::{
    Study,
    models::{Answer, Models, Prediction},
    reference::{ExampleSource, examples::Need},
};
use tokio::sync::{mpsc, oneshot};

use crate::{
    clock,
    examples::{Library, examples},
    metrics::METRICS,
};

const QUEUE: usize = 1024;
const BATCH: usize = 256;

enum Job {
    Listen(Conversation, oneshot::Sender<Hearing>),
    Speak(Prompt, oneshot::Sender<String>),
    Other(Box<dyn FnOnce(&mut Model) + Send>),
}

#[derive(Clone)]
pub struct Inference {
    jobs: mpsc::Sender<Job>,
    version: Arc<str>,
    repertoire: Arc<Repertoire>,
    predictor: Arc<Mutex<Predictor>>,
    pub lag: Arc<Lag>,
    /// A study's own.
    pub(crate) library: Option<Arc<Library>>,
}

impl Models for Inference {
    fn version(&self) -> &str {
        &self.version
    }

    fn repertoire(&self) -> &Repertoire {
        &self.repertoire
    }

    fn listen(&self, heard: Conversation) -> Answer<'static, Hearing> {
        self.ask(|reply| Job::Listen(heard, reply))
    }

    fn speak(&self, prompt: Prompt) -> Answer<'static, String> {
        self.ask(|reply| Job::Speak(prompt, reply))
    }

    fn picture_version(&self) -> &str {
        pictures::VERSION
    }

    fn listen_to_pictures(
        &self,
        scene: pictures::Scene,
        source: &ExampleSource,
    ) -> Answer<'static, pictures::Hearing> {
        self.by_examples(source, scene.language.clone(), move |known| {
            pictures::listen(&scene, known)
        })
    }

    fn describe_picture(
        &self,
        cue: pictures::Cue,
        source: &ExampleSource,
    ) -> Answer<'static, Option<String>> {
        self.by_examples(source, cue.scene.language.clone(), move |known| {
            pictures::speak(&cue, known)
        })
    }

    /// On a thread of its own, so that no colour game's score waits for it.
    fn predict(&self, items: Vec<Item>) -> Answer<'static, Prediction> {
        let predictor = self.predictor.clone();
        let predicted = tokio::task::spawn_blocking(move || {
            let mut predictor = predictor.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            let distributions = predictor.predict(&items);
            let distributions =
                distributions.inspect_err(|error| tracing::error!(%error, "the model failed"));
            Some(Prediction {
                distributions: distributions.ok()?,
                model: predictor.version().into(),
            })
        });
        Box::pin(async { predicted.await.ok()? })
    }
}

impl Inference {
    pub fn start(mut model: Model, predictor: Predictor) -> Self {
        let (jobs, mut queue) = mpsc::channel(QUEUE);
        let inference = Self {
            jobs,
            version: model.version().into(),
            repertoire: model.repertoire().clone().into(),
            predictor: Arc::new(Mutex::new(predictor)),
            lag: Arc::default(),
            library: None,
        };
        thread::spawn(move || {
            let mut batch = Vec::new();
            while queue.blocking_recv_many(&mut batch, BATCH) > 0 {
                // A panic drops the replies of its batch, and those who asked try again.
                _ = catch_unwind(AssertUnwindSafe(|| work(&mut model, batch.drain(..))));
            }
        });
        inference
    }

    /// Runs other work on the model's thread, after the games' work of the same batch.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Model) -> Result<T, ModelError> + Send + 'static,
    ) -> Option<T> {
        self.ask(|reply| {
            Job::Other(Box::new(|model| match work(model) {
                Ok(result) => _ = reply.send(result),
                Err(error) => tracing::error!(%error, "the model failed"),
            }))
        })
        .await
    }

    pub(crate) fn with_library(&self, library: Option<Library>) -> Self {
        Self { library: library.map(Arc::new), ..self.clone() }
    }

    /// The words that the model for pictures lacks, for which its study's intake is held.
    pub fn unmet_needs(&self) -> Vec<Need> {
        self.library.as_ref().map(|library| library.unmet.borrow().clone()).unwrap_or_default()
    }

    /// With the examples of a study that is not being served. `folder` is its file's.
    pub async fn with_examples_of(
        &self,
        study: &Study,
        folder: &Path,
        store: &Store,
    ) -> anyhow::Result<Self> {
        Ok(self.with_library(Library::open(study, folder.into(), store, Some(&[])).await?))
    }

    fn by_examples<T: Send + 'static>(
        &self,
        source: &ExampleSource,
        language: Language,
        work: impl FnOnce(&Examples) -> T + Send + 'static,
    ) -> Answer<'static, T> {
        let (models, source) = (self.clone(), source.clone());
        Box::pin(async move {
            let known = examples(models.library.as_deref(), &source, &language).await;
            let known =
                known.inspect_err(|error| tracing::error!(%error, "could not read examples"));
            let known = known.ok()?;
            models.run(move |_| Ok(work(&known))).await
        })
    }

    fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(oneshot::Sender<T>) -> Job,
    ) -> Answer<'static, T> {
        let (reply, answer) = oneshot::channel();
        let (job, jobs, lag) = (job(reply), self.jobs.clone(), self.lag.clone());
        Box::pin(async move {
            let (asked_at, _waiting) = (clock::now(), lag.watch());
            jobs.send(job).await.ok()?;
            let answer = answer.await.ok();
            METRICS.model_seconds.observe((clock::now() - asked_at) as f64 / 1000.0);
            METRICS.model_failures.inc_by(answer.is_none().into());
            answer
        })
    }

    /// The same model, which fails at every job while `broken` is set.
    #[cfg(test)]
    pub fn unless(&self, broken: Arc<std::sync::atomic::AtomicBool>) -> Self {
        let ((jobs, mut queue), model) = (mpsc::channel(QUEUE), self.jobs.clone());
        tokio::spawn(async move {
            while let Some(job) = queue.recv().await {
                if !broken.load(std::sync::atomic::Ordering::Relaxed) {
                    _ = model.send(job).await;
                }
            }
        });
        Self { jobs, ..self.clone() }
    }
}

fn work(model: &mut Model, jobs: impl Iterator<Item = Job>) {
    let (mut listening, mut speaking) = ((Vec::new(), Vec::new()), (Vec::new(), Vec::new()));
    let mut others = Vec::new();
    for job in jobs {
        match job {
            Job::Other(work) => others.push(work),
            Job::Listen(heard, reply) => listening.extend([(heard, reply)]),
            Job::Speak(prompt, reply) => speaking.extend([(prompt, reply)]),
        }
    }
    answer(&listening.0, listening.1, &mut |heard| model.hear(heard));
    answer(&speaking.0, speaking.1, &mut |prompts| model.reply(prompts));
    others.into_iter().for_each(|work| work(model));
}

/// If a batch fails, its jobs are tried one by one, so that one game cannot fail the others.
fn answer<J, T>(
    jobs: &[J],
    replies: Vec<oneshot::Sender<T>>,
    run: &mut impl FnMut(&[J]) -> Result<Vec<T>, ModelError>,
) {
    if jobs.is_empty() {
        return;
    }
    match run(jobs) {
        Ok(results) => {
            results.into_iter().zip(replies).for_each(|(result, reply)| _ = reply.send(result))
        }
        Err(error) if jobs.len() == 1 => tracing::error!(%error, "the model failed"),
        Err(_) => {
            jobs.chunks(1).zip(replies).for_each(|(job, reply)| answer(job, vec![reply], run))
        }
    }
}
