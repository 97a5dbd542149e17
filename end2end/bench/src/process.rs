//! A server under test: a child process on loopback, in a scratch folder of its own.

use std::{
    fs::{self, File},
    net::{Ipv4Addr, SocketAddr, TcpListener},
    path::Path,
    process::{Child, Command},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;
use tokio::{task::spawn_blocking, time::sleep};

use crate::{http, usage::Usage};

const LOG: &str = "server.log";
const START_LIMIT: Duration = Duration::from_secs(120);

pub struct Process {
    pub address: SocketAddr,
    pub folder: TempDir,
    command: Command,
    child: Child,
}

impl Process {
    pub fn spawn(folder: TempDir, command: impl FnOnce(&str) -> Command) -> Result<Self> {
        let address = free_address()?;
        let log = File::create(folder.path().join(LOG))?;
        let mut command = command(&address.to_string());
        command.current_dir(folder.path()).stdout(log.try_clone()?).stderr(log);
        let child =
            command.spawn().with_context(|| format!("cannot run {:?}", command.get_program()))?;
        Ok(Self { address, folder, command, child })
    }

    /// Waits until a GET of `path` succeeds.
    pub async fn ready(&mut self, path: &str) -> Result<()> {
        let began = Instant::now();
        loop {
            self.check_alive()?;
            let request =
                http::agent(Duration::from_secs(5)).get(format!("http://{}{path}", self.address));
            if spawn_blocking(|| request.call()).await?.is_ok() {
                return Ok(());
            }
            ensure!(began.elapsed() < START_LIMIT, "the server did not start:\n{}", self.log());
            sleep(Duration::from_millis(20)).await;
        }
    }

    pub fn check_alive(&mut self) -> Result<()> {
        match self.child.try_wait()? {
            Some(status) => bail!("the server ended by itself ({status}):\n{}", self.log()),
            None => Ok(()),
        }
    }

    pub fn usage(&self) -> Result<Usage> {
        Usage::of(self.child.id()).with_context(|| format!("the server's log:\n{}", self.log()))
    }

    /// SIGKILL, so that nothing is saved on the way out.
    pub fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    /// Kills it, and starts it again on the same port and database.
    pub fn crash(&mut self) -> Result<()> {
        self.check_alive()?;
        self.kill();
        self.child = self.command.spawn()?;
        Ok(())
    }

    fn log(&self) -> String {
        let log = fs::read_to_string(self.folder.path().join(LOG)).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        lines[lines.len().saturating_sub(20)..].join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn scratch(parent: &Path) -> Result<TempDir> {
    TempDir::with_prefix_in("bench-", parent)
        .with_context(|| format!("cannot make a folder in {}", parent.display()))
}

/// Below the ports that clients are given, so that none can take it during a restart.
fn free_address() -> Result<SocketAddr> {
    let bind =
        |_| TcpListener::bind((Ipv4Addr::LOCALHOST, rand::random_range(20_000..32_000))).ok();
    Ok((0..100).find_map(bind).context("no port is free")?.local_addr()?)
}

/// How many sockets this process, and each that it starts, may hold from now on.
pub fn raise_socket_limit() -> Result<usize> {
    const OTHER_FILES: usize = 200;
    Ok((rlimit::increase_nofile_limit(1 << 20)? as usize).saturating_sub(OTHER_FILES))
}
