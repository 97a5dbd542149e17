//! The report, and the page that waits for it.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    extract::{Path, Query, State},
    http::header,
    response::IntoResponse,
};
use deixis_research::report::{Report, Sources, markers};
use deixis_runtime::random_secret;
use deixis_tasks::html::{bar, percent};
use serde::Deserialize;
use tokio::{
    sync::{Mutex, watch},
    task::JoinSet,
};

use super::*;
use crate::admin::background::Background;

/// Each takes a whole core.
static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());
/// By study and ticket, each until the page that waited for it has fetched it.
static MADE: Mutex<BTreeMap<(String, String), String>> = Mutex::const_new(BTreeMap::new());
const KEPT_FOR: Duration = Duration::from_secs(30);

#[derive(Default)]
enum Step {
    #[default]
    Queued,
    /// These three have the share that is done.
    Reading(f64),
    Measuring(f64),
    Modelling(f64),
    /// With its ticket.
    Made(String),
    Failed(String),
}

#[derive(Deserialize)]
pub struct Params {
    #[serde(default)]
    ticket: String,
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    Path(study): Path<String>,
    Query(Params { ticket }): Query<Params>,
) -> Result<impl IntoResponse, Problem> {
    let made = MADE.lock().await.remove(&(study.clone(), ticket));
    check_study(&admin, &study).await?;
    let page = match made {
        Some(page) => page,
        None => make(admin, study, watch::Sender::default()).await?,
    };
    // The report carries its own style sheet and pictures, and needs nothing else.
    let policy =
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)))
}

/// Its socket has the report made.
pub async fn progress(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
) -> Page {
    check_study(&admin, &study).await?;
    let content = html! {
        (live_part(&format!("study={}&report=true", encoded(&study)), working("Starting", 0.0, 0)))
        p.quiet {
            "The report opens here when it is ready. Leaving this page stops it. A script can fetch "
            (link(study_path(&study, "/report"), "the report alone")) "."
        }
    };
    Ok(frame(&user, &study, Some((&study, "/report/progress")), content))
}

/// On a thread and a copy of the model of its own, so that the games' scores never wait for it.
async fn make(
    admin: Arc<Admin>,
    study: String,
    step: watch::Sender<Step>,
) -> anyhow::Result<String> {
    let turn = ONE_AT_A_TIME.lock().await;
    let page = Background::start(async move || {
        let (_turn, mut sources) = (turn, Sources::new(markers::load(&admin.markers)?));
        let step = &step;
        let doing = |what: fn(f64) -> Step| move |share| _ = step.send_replace(what(share));
        step.send_replace(Step::Reading(0.0));
        sources.add_store(&admin.store, vec![study], doing(Step::Reading)).await?;
        let report = Report::new(sources, doing(Step::Measuring)).await;
        report.html(|| (admin.load_model)(), None, doing(Step::Modelling)).await
    });
    page.finish().await?
}

/// A report under way. Dropping this stops it.
pub struct Making {
    study: String,
    began: Instant,
    step: watch::Receiver<Step>,
    _work: JoinSet<()>,
}

impl Making {
    pub fn start(admin: Arc<Admin>, study: String) -> Self {
        let (sender, step) = watch::channel(Step::Queued);
        let (mut _work, key) = (JoinSet::new(), (study.clone(), random_secret()));
        _work.spawn(async move {
            sender.send_replace(match make(admin, key.0.clone(), sender.clone()).await {
                Ok(page) => Step::Made(keep(key, page).await),
                Err(error) => Step::Failed(format!("The report failed: {error:#}.")),
            });
        });
        Self { study, began: Instant::now(), step, _work }
    }

    pub fn live(&self) -> Markup {
        let (doing, share) = match &*self.step.borrow() {
            Step::Queued => ("Starting, after any other report", 0.0),
            Step::Reading(done) => ("Reading the games", 0.4 * done),
            Step::Measuring(done) => ("Measuring", 0.4 + 0.1 * done),
            Step::Modelling(done) => ("Running the model", 0.5 + 0.5 * done),
            Step::Made(ticket) => {
                let path = study_path(&self.study, &format!("/report?ticket={ticket}"));
                return html! { p { a href=(path) data-go { "Open the report" } } };
            }
            Step::Failed(why) => return html! { p.callout role="alert" { (why) } },
        };
        working(doing, share, self.began.elapsed().as_millis() as Millis)
    }
}

/// Returns its ticket.
async fn keep(key: (String, String), page: String) -> String {
    let ticket = key.1.clone();
    MADE.lock().await.insert(key.clone(), page);
    tokio::spawn(async move {
        tokio::time::sleep(KEPT_FOR).await;
        MADE.lock().await.remove(&key);
    });
    ticket
}

fn working(doing: &str, share: f64, took: Millis) -> Markup {
    let content = html! {
        p { span role="status" { (doing) "…" } " " span.quiet { (duration(took)) } }
        (bar(share, percent(share)))
    };
    section("Making the report", content)
}
