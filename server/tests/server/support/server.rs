use std::{
    collections::HashMap,
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    sync::Arc,
};

use sqlx::{AnyConnection, Connection};
use tempfile::TempDir;

pub fn deixis(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deixis"));
    // No test may reach the real Prolific. Nothing listens on port 0.
    command
        .current_dir(folder)
        .env("PROLIFIC_URL", "http://127.0.0.1:0")
        .env_remove("PROLIFIC_TOKEN");
    command
}

/// Whether this run of the tests is the one on PostgreSQL. `./run test` makes both.
pub fn on_postgres() -> bool {
    env::var_os("DEIXIS_TEST_POSTGRES").is_some()
}

/// Runs a statement on the test cluster, outside any server's database.
pub fn psql(sql: &str) {
    let cluster = env::var("DEIXIS_TEST_POSTGRES").unwrap() + "/postgres";
    let output = Command::new("psql").args([&cluster, "-c", sql]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// A server on a free port, with a folder and a database of its own.
pub struct Server {
    pub address: String,
    pub folder: Arc<TempDir>,
    pub url: String,
    pub printed: Vec<String>,
    flags: String,
    pub process: Child,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::start_with(flags, &[])
    }

    /// Writes `files` into the server's folder first.
    pub fn start_with(flags: &str, files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let url = match env::var("DEIXIS_TEST_POSTGRES") {
            Ok(cluster) => {
                let name = format!("test{:x}", rand::random::<u64>());
                psql(&format!("CREATE DATABASE {name}"));
                format!("{cluster}/{name}")
            }
            Err(_) => format!("sqlite:{}", folder.path().join("deixis.db").display()),
        };
        Self::spawn(folder.into(), url, flags)
    }

    /// Another server, on the same folder and database.
    pub fn sibling(&self, flags: &str) -> Self {
        Self::spawn(self.folder.clone(), self.url.clone(), flags)
    }

    pub fn spawn(folder: Arc<TempDir>, url: String, flags: &str) -> Self {
        let log = fs::File::options().append(true).create(true).open(folder.path().join("log"));
        let mut command = deixis(folder.path());
        command.args(["serve", "--listen", "127.0.0.1:0", "--database", &url]);
        // Flags that are written NAME=VALUE go into the environment.
        for flag in flags.split_whitespace() {
            match flag.split_once('=') {
                Some((name, value)) => command.env(name, value),
                None => command.arg(flag),
            };
        }
        let process = command.stdout(Stdio::piped()).stderr(log.unwrap()).spawn().unwrap();
        let (address, printed, flags) = (String::new(), Vec::new(), flags.into());
        let mut server = Self { address, folder, url, printed, flags, process };
        for line in BufReader::new(server.process.stdout.as_mut().unwrap()).lines() {
            let line = line.unwrap();
            if let Some(address) = line.strip_prefix("Deixis is ready at http://") {
                server.address = address.into();
                return server;
            }
            server.printed.push(line);
        }
        panic!("the server did not start");
    }

    /// Kills it with no warning, and starts it again on the same database.
    pub fn crash(&mut self) {
        self.stop("KILL");
        *self = self.sibling(&self.flags);
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn stop(&mut self, signal: &str) -> ExitStatus {
        if self.process.try_wait().unwrap().is_none() {
            self.signal(signal);
        }
        self.process.wait().unwrap()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        let request = ureq::get(format!("http://{}{path}", self.address));
        let mut response = request.config().http_status_as_error(false).build().call().unwrap();
        (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
    }

    pub async fn await_health(&self, wanted: &str) {
        for _ in 0..600 {
            if self.get("/healthz").1.trim() == wanted {
                return;
            }
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        }
        panic!("the server never said “{wanted}”");
    }

    pub async fn database(&self) -> AnyConnection {
        sqlx::any::install_default_drivers();
        AnyConnection::connect(&self.url).await.unwrap()
    }

    pub async fn column(&self, sql: &'static str) -> Vec<String> {
        sqlx::query_scalar(sql).fetch_all(&mut self.database().await).await.unwrap()
    }

    /// The binary, on this server's database.
    pub fn command(&self) -> Command {
        let mut command = deixis(self.folder.path());
        command.env("DEIXIS_DATABASE", &self.url);
        command
    }

    /// The exported rows, and what the command said about them.
    pub fn export(&self, flags: &str) -> (Vec<HashMap<String, String>>, String) {
        let output = self.command().arg("export").args(flags.split_whitespace()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
        let mut rows = csv::Reader::from_reader(&output.stdout[..]);
        (rows.deserialize().map(Result::unwrap).collect(), said)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop("KILL");
        if std::thread::panicking() {
            eprintln!("The server's log:\n{}", self.log());
        }
    }
}
