//! Starts Deixis with the studies that the scripted players take part in.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

use crate::{
    export::Export,
    process::{self, Process},
};

const FILE: &str = "deixis.db";
/// So many that no two games draw the same set, by which the soak tells them apart.
const POOL: usize = 1000;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The server")]
pub struct Setup {
    /// The `deixis` program. It inherits this environment
    #[arg(long, value_name = "PATH")]
    server: PathBuf,
    /// A PostgreSQL database that may be filled with test games [default: a fresh SQLite file]
    #[arg(long, value_name = "URL")]
    database: Option<String>,
    /// Where the server's files go; not a disk in memory [default: the program's folder]
    #[arg(long, value_name = "DIR")]
    scratch: Option<PathBuf>,
    /// Keep each server's folder, with its database and log
    #[arg(long)]
    keep: bool,
    /// Unless the environment sets it.
    #[arg(skip)]
    pub most_players: Option<usize>,
}

impl Setup {
    pub fn program(&self) -> Result<PathBuf> {
        self.server.canonicalize().with_context(|| format!("no {}", self.server.display()))
    }

    pub fn folder(&self) -> Result<tempfile::TempDir> {
        let parent = self.scratch.clone().unwrap_or(self.program()?.with_file_name(""));
        let mut folder = process::scratch(&parent)?;
        if self.keep {
            folder.disable_cleanup(true);
            println!("  keeping {}", folder.path().display());
        }
        Ok(folder)
    }

    pub fn has_own_database(&self) -> bool {
        self.database.is_none()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Partner {
    Person,
    /// It speaks in half of the games, and listens in the others.
    Model,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scoring {
    Off,
    Stored,
    Shown,
}

pub struct Study {
    pub id: String,
    text: String,
    /// How many pictures are to be in the folder that is named after it.
    pool: usize,
}

impl Study {
    pub fn new(partner: Partner, scoring: Scoring, rounds: usize, pause_seconds: f64) -> Self {
        let treatments = match partner {
            Partner::Person => {
                format!("{{ name = 'people', show_score = {} }}", scoring == Scoring::Shown)
            }
            Partner::Model => {
                "{ name = 'speaks', speaker = 'model' }, { name = 'listens', listener = 'model' }"
                    .into()
            }
        };
        let scoring = scoring != Scoring::Off;
        Self::of(0, |_| {
            format!(
            "game = {{ rounds = {rounds}, pause_seconds = {pause_seconds}, scoring = {scoring} }}
             treatment = [{treatments}]
             model.pace = 'instant'"
        )
        })
    }

    /// People, with a round for each picture of their set.
    pub fn with_pictures(set: usize, listeners: usize, pause_seconds: f64) -> Self {
        Self::of(POOL, |id| {
            format!(
            "task = 'reference'
             game = {{ pictures = '{id}', set = {set}, blocks = 1, listeners = {listeners}, pause_seconds = {pause_seconds} }}"
        )
        })
    }

    /// A speaker and its listeners, over a set of the folder's pictures or else of the built-in figures.
    pub fn of_groups(
        players: usize,
        set: usize,
        folder: Option<&Path>,
        pause_seconds: f64,
    ) -> Result<Self> {
        let folder =
            folder.map(|folder| anyhow::Ok(serde_json::to_string(&path::absolute(folder)?)?));
        let pictures = folder.transpose()?.map(|path| format!("pictures = {path}, "));
        let (pictures, listeners) = (pictures.unwrap_or_default(), players - 1);
        Ok(Self::of(0, |_| {
            format!(
            "task = 'reference'
             game = {{ {pictures}set = {set}, blocks = 6, listeners = {listeners}, pause_seconds = {pause_seconds} }}"
        )
        }))
    }

    /// Over drawn colours, since pictures would be the same in all of a group's games.
    pub fn round_robin(group: usize, rounds: usize, pause_seconds: f64) -> Self {
        Self::of(0, |_| {
            format!(
                "game = {{ rounds = {rounds}, pause_seconds = {pause_seconds} }}
             partners.group = {group}"
            )
        })
    }

    /// All limits are the defaults. The id is new, as a database may hold earlier runs.
    pub fn of(pool: usize, design: impl FnOnce(&str) -> String) -> Self {
        let id = format!("bench-{:08x}", rand::random::<u32>());
        let text = format!(
            "id = '{id}'
             quota = 1000000
             {}
             quiz.language_check = false
             quiz.question = [{{ text = 'Ready?', choices = ['Yes', 'No'], answer = 'Yes' }}]",
            design(&id)
        );
        Self { id, text, pool }
    }

    /// Returns the name of its file.
    fn write(&self, folder: &Path) -> Result<String> {
        let (name, pictures) = (format!("{}.toml", self.id), folder.join(&self.id));
        for radius in 1..=self.pool {
            let svg =
                format!(r#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="{radius}"/></svg>"#);
            fs::create_dir_all(&pictures)?;
            fs::write(pictures.join(format!("{radius}.svg")), svg)?;
        }
        fs::write(folder.join(&name), &self.text)?;
        Ok(name)
    }
}

pub struct Deixis {
    pub process: Process,
    pub admin_secret: String,
    program: PathBuf,
    database: String,
}

impl Deixis {
    /// `from` is an SQLite file to start with a copy of.
    pub async fn start(setup: &Setup, studies: &[&Study], from: Option<&Path>) -> Result<Self> {
        let (program, folder) = (setup.program()?, setup.folder()?);
        if let Some(from) = from {
            copy_database(from, &folder.path().join(FILE))
                .with_context(|| format!("cannot copy {}", from.display()))?;
        }
        let database = setup.database.clone().unwrap_or(FILE.into());
        let admin_secret = format!("{:032x}", rand::random::<u128>());
        let mut command = Command::new(&program);
        command.arg("serve").env("DEIXIS_DATABASE", &database);
        // Every player comes from this machine.
        command.env("DEIXIS_ADDRESS_LIMITS", "off").env("DEIXIS_ADMIN_SECRET", &admin_secret);
        if let (Some(most), None) = (setup.most_players, env::var_os("DEIXIS_MAX_PLAYERS")) {
            command.env("DEIXIS_MAX_PLAYERS", most.to_string());
        }
        for study in studies {
            command.args(["--study", &study.write(folder.path())?]);
        }
        let mut process = Process::spawn(folder, |address| {
            command.args(["--listen", address]);
            command
        })?;
        process.ready("/healthz").await?;
        Ok(Self { process, admin_secret, program, database })
    }

    /// The program, in this server's folder and on its database.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.env("DEIXIS_DATABASE", &self.database).current_dir(self.process.folder.path());
        command.args(arguments);
        command
    }

    pub fn export(&self, studies: &[&Study]) -> Result<Export> {
        let mut command =
            self.command(&["export", "--format", "jsonl", "--seats", "people,model,stand-in"]);
        command.args(studies.iter().flat_map(|study| ["--study", &study.id]));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let export = Export::read(BufReader::new(child.stdout.take().expect("piped")).lines());
        let output = child.wait_with_output()?;
        let export = export.context("cannot read the export")?;
        ensure!(output.status.success(), "no export: {}", String::from_utf8_lossy(&output.stderr));
        Ok(export)
    }
}

/// With its write-ahead log, in which a killed server leaves its last commits.
fn copy_database(from: &Path, to: &Path) -> Result<()> {
    let log = |path: &Path| PathBuf::from(format!("{}-wal", path.display()));
    fs::copy(from, to)?;
    // Otherwise the server's first sync would wait for the whole copy.
    fs::File::open(to)?.sync_all()?;
    if log(from).exists() {
        fs::copy(log(from), log(to))?;
    }
    Ok(())
}
