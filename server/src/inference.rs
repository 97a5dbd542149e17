//! One thread owns the model. A batch is whatever is waiting when it looks.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread,
};

use deixis_model::{Belief, Cue, Heard, Language, Model, ModelError};
use tokio::sync::{mpsc, oneshot};

use crate::{capacity::Lag, clock, metrics::METRICS};

const QUEUE: usize = 1024;
const BATCH: usize = 64;

/// The model failed at a job, and the cause is in the log.
#[derive(Debug)]
pub struct Failed;

pub struct Hearing {
    pub belief: Belief,
    /// Whether any of the messages describes a colour at all.
    pub described: bool,
}

enum Job {
    Listen(Heard, oneshot::Sender<Hearing>),
    Speak(Cue, oneshot::Sender<String>),
    Other(Box<dyn FnOnce(&mut Model) + Send>),
}

#[derive(Clone)]
pub struct Inference {
    jobs: mpsc::Sender<Job>,
    version: Arc<str>,
    languages: Arc<[Language]>,
    pub lag: Arc<Lag>,
}

impl Inference {
    pub fn start(mut model: Model) -> Self {
        let (jobs, mut queue) = mpsc::channel(QUEUE);
        let inference = Self {
            jobs,
            version: model.version().into(),
            languages: model.languages().into(),
            lag: Arc::default(),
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

    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn knows(&self, language: &Language) -> bool {
        self.languages.contains(language)
    }

    pub async fn listen(&self, heard: Heard) -> Result<Hearing, Failed> {
        self.ask(|reply| Job::Listen(heard, reply)).await
    }

    pub async fn speak(&self, cue: Cue) -> Result<String, Failed> {
        self.ask(|reply| Job::Speak(cue, reply)).await
    }

    /// Runs other work on the model's thread, after the games' work of the same batch.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Model) -> Result<T, ModelError> + Send + 'static,
    ) -> Result<T, Failed> {
        self.ask(|reply| {
            Job::Other(Box::new(|model| match work(model) {
                Ok(result) => _ = reply.send(result),
                Err(error) => tracing::error!(%error, "the model failed"),
            }))
        })
        .await
    }

    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Result<T, Failed> {
        let (reply, answer) = oneshot::channel();
        let (asked_at, _waiting) = (clock::now(), self.lag.watch());
        self.jobs.send(job(reply)).await.map_err(|_| Failed)?;
        let answer = answer.await.map_err(|_| Failed);
        METRICS.model_seconds.observe((clock::now() - asked_at) as f64 / 1000.0);
        METRICS.model_failures.inc_by(answer.is_err().into());
        answer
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
            Job::Speak(cue, reply) => speaking.extend([(cue, reply)]),
        }
    }
    answer(&listening.0, listening.1, &mut |heard| {
        let described = |model: &Model, heard: &Heard| {
            heard.messages.iter().any(|text| model.describes(&heard.language, text))
        };
        let beliefs = model.listen(heard)?.into_iter().zip(heard);
        Ok(beliefs
            .map(|(belief, heard)| Hearing { belief, described: described(model, heard) })
            .collect())
    });
    answer(&speaking.0, speaking.1, &mut |cues| model.speak(cues));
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
