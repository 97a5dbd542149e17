//! Puts the parts together.

use std::{fs::File, path::PathBuf, sync::Arc, time::Duration};

use axum::Router;
use deixis_engine::{
    names::{DEMO, PILOT},
    player::Key,
};
use deixis_runtime::{
    chat::ChatModels,
    demo::Demo,
    inference::Inference,
    ownership::Ownership,
    prolific::Prolific,
    random_secret,
    room::Services,
    studies::{Served, Studies},
};
use deixis_store::{Store, StudyWrite, Write};
use deixis_study::entry_path;
use deixis_tasks::model_use;
use deixis_web::{
    App, BasePath, SignedLinks,
    admin::{self, Admin, Sessions},
    guard::{self, Guard},
    listen, playground,
    stage::Stages,
};
use tokio::net::TcpListener;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::cli::{DatabaseOption, ModelOptions, TranslationOption, demo};

/// How long a server that is stopping waits for its last answers to leave.
const DRAIN: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Config {
    /// The address to serve on
    #[arg(long, env = "DEIXIS_LISTEN", default_value = "127.0.0.1:3000", value_name = "ADDR")]
    listen: String,
    /// Serve everything under this path, such as /lab; /healthz answers at the root as well
    #[arg(long, env = "DEIXIS_BASE_PATH", value_name = "PATH")]
    base_path: Option<BasePath>,
    #[command(flatten)]
    database: DatabaseOption,
    #[command(flatten)]
    model: ModelOptions,
    /// A model folder for the pronoun game [default: the built-in model]
    #[arg(long, env = "DEIXIS_PRONOUN_MODEL", value_name = "DIR")]
    pronoun_model: Option<PathBuf>,
    #[command(flatten)]
    translations: TranslationOption,
    /// A language's marker words for the dashboard's reports, as in fr.toml; may be repeated
    #[arg(long, env = "DEIXIS_MARKERS", value_delimiter = ',', value_name = "FILE")]
    markers: Vec<PathBuf>,
    /// A study file to serve; may be repeated
    #[arg(long = "study", env = "DEIXIS_STUDY", value_delimiter = ',', value_name = "FILE")]
    studies: Vec<PathBuf>,
    /// Offer the open demo even though there are studies
    #[arg(long = "demo", env = "DEIXIS_DEMO", value_parser = clap::builder::BoolishValueParser::new())]
    with_demo: bool,
    /// A file of [chat_model.NAME] tables, which the demo and the stage then offer
    #[arg(long, env = "DEIXIS_CHAT_MODELS", value_name = "FILE")]
    chat_models: Option<PathBuf>,
    /// The dashboard's secret [default: a random one, printed on first start]
    #[arg(long, env = "DEIXIS_ADMIN_SECRET", hide_env_values = true, value_name = "SECRET")]
    admin_secret: Option<String>,
    #[command(flatten)]
    demo: demo::Options,
    #[command(flatten)]
    limits: guard::Options,
}

pub struct Server {
    listener: TcpListener,
    router: Router,
    store: Store,
    connections: TaskTracker,
    _reservation: Option<File>,
    /// What the researcher should be told at the start, a line each.
    pub notices: Vec<String>,
}

impl Server {
    /// Does all that can fail, and resumes the games that were in play.
    pub async fn start(config: Config) -> anyhow::Result<Self> {
        let listener = listen::bind(&config.listen).await?;
        let prolific = Arc::new(Prolific::from_environment()?);
        let translations = Arc::new(config.translations.load()?);
        deixis_research::report::markers::load(&config.markers)?;
        let (model, folder) = (config.model.load()?, config.pronoun_model.as_deref());
        let repertoire = model.repertoire().clone();
        let inference = Inference::start(model, config.model.load_predictor(folder)?);
        let offered = config.chat_models.as_deref().map(deixis_study::read_chat_models);
        let services = Services {
            chat: ChatModels::new(DEMO, offered.transpose()?.unwrap_or_default())?,
            inference,
            translations,
            agents: Default::default(),
            capacity: Arc::default(),
            scrubber: Default::default(),
        };
        let database = config.database.parse()?;
        let studies = Studies::read(&config.studies, &database, &services).await?;
        let _reservation = database.reserve()?;
        let store = Store::create(&database).await?;
        let key = Key::new(&store.secret("identity", random_secret()).await?.0);
        admin::tally_older_games(&store).await?;
        services.capacity.follow(store.lag.clone(), services.inference.lag.clone());
        services.scrubber.follow(&store).await?;
        services.chat.watch_over(&store).await?;
        deixis_runtime::clock::notice_skips();
        let demo_services = Services { agents: services.agents.for_demo(), ..services.clone() };
        let studies = Studies::open(studies, &store, &services).await?;
        let (mut demo, retention) = (None, config.demo.retention());
        if config.with_demo || config.studies.is_empty() {
            let services = demo_services.clone();
            let options = config.demo.into();
            let open = move |store| Demo::open(options, store, services.clone());
            demo = Some(Arc::new(Ownership::keep(store.clone(), DEMO.into(), open).await?));
        }
        // Like a study's, its time outlasts its being served.
        if demo.is_some() || !retention.keeps_all() {
            store.commit(vec![Write::Study(DEMO.into(), StudyWrite::Retention(retention))]).await?;
        }
        store.tidy_after_imports();
        deixis_runtime::retention::enforce(store.for_research(), services.scrubber.clone());
        // Late, as a new secret is shown only once.
        let (sessions, secret) = Sessions::new(config.admin_secret.as_deref(), &store).await?;

        let guard = Guard::start(config.limits, services.capacity.clone())?;

        if demo.is_some() {
            tracing::info!("{}", model_use::overview(&repertoire));
            for warning in services.translations.demo_warnings() {
                tracing::warn!("{warning}");
            }
        }

        let base = config.base_path.unwrap_or_default();
        let site = format!("http://{}{base}", listener.local_addr()?);
        let link = |served: &Arc<Served>| {
            let standing =
                if served.running_studies.get().is_none() { " (standing by)" } else { "" };
            format!("Study {}: {site}{}{standing}", served.study.id, entry_path(&served.study))
        };
        let mut notices: Vec<_> =
            studies.all().iter().filter(|it| !it.study.id.ends_with(PILOT)).map(link).collect();
        notices.push(format!("Dashboard: {site}/admin"));
        notices.extend(secret.map(|secret| format!("Its secret, shown only this once: {secret}")));
        notices.push(format!("Deixis is ready at {site}"));

        let Services { inference, translations, .. } = services.clone();
        let stages = Arc::new(Stages::new(store.clone(), services.clone()));
        let dashboard = admin::router(Admin {
            base: base.clone(),
            sessions,
            key: key.clone(),
            prolific: prolific.clone(),
            store: store.for_research(),
            agents: services.agents.clone(),
            scrubber: services.scrubber.clone(),
            demo: demo.clone(),
            studies: studies.clone(),
            checks: Default::default(),
            stages: stages.clone(),
            load_model: Box::new(move || config.model.load()),
            repertoire,
            markers: config.markers,
        });
        let playground = demo.as_ref().map(|_| playground::router(inference, translations));
        let connections = TaskTracker::new();
        let app = App {
            base: base.clone(),
            services: demo_services,
            signed_links: SignedLinks { prolific, key, store: store.clone() },
            store: store.clone(),
            stages,
            demo,
            studies,
            connections: connections.clone(),
        };
        let router = deixis_web::router(app).merge(dashboard).merge(playground.unwrap_or_default());
        Ok(Self {
            listener,
            router: deixis_web::guarded(base.mount(router), guard),
            store,
            connections,
            _reservation,
            notices,
        })
    }

    /// Serves until `stopping`. Then it commits what is waiting, and tells players to come back.
    pub async fn run(self, stopping: &CancellationToken) {
        listen::serve(self.listener, self.router, &self.connections, stopping).await;
        self.connections.close();
        let drained = async {
            self.store.close().await;
            self.connections.wait().await;
        };
        _ = tokio::time::timeout(DRAIN, drained).await;
        tracing::info!("stopped");
    }
}
