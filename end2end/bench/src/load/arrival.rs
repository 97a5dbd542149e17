//! How a player of each system gets to a game, and away from it.

use std::{cell::Cell, net::SocketAddr, time::Duration};

use anyhow::{Context, Result, bail};
use tokio::task::spawn_blocking;

use super::crowd::Traffic;
use crate::{
    http,
    peers::{parlando::Parlando, relay},
    protocol::{self, Frame, Role, palette},
    socket::Socket,
};

pub enum Entrance {
    Deixis { address: SocketAddr, study: String },
    Relay { address: SocketAddr, arrivals: Cell<usize> },
    Parlando(Parlando),
}

pub struct Player {
    pub socket: Socket,
    /// The same for all players of a game.
    pub game: String,
    pub seat: usize,
    pub role: Role,
    /// Whether the game had a message already.
    pub described: bool,
    pub picture_bytes: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("turned away")]
pub struct Full;

impl Entrance {
    /// How many players may be on their way in. Each lets the next one start, so the server sets the pace.
    pub fn width(&self) -> usize {
        match self {
            Self::Deixis { .. } | Self::Relay { .. } => 64,
            // Its sign-ups contend for SQLite, so more at once only slows the games in play.
            Self::Parlando(_) => 4,
        }
    }

    pub async fn admit(&self, traffic: Traffic) -> Result<Player> {
        let player = |socket, game, is_first| {
            let role = if is_first { Role::Speaker } else { Role::Listener };
            let seat = usize::from(!is_first);
            Player { socket, game, seat, role, described: false, picture_bytes: 0 }
        };
        match self {
            Self::Deixis { address, study } => enrol(*address, study, traffic).await,
            Self::Relay { address, arrivals } => {
                let number = arrivals.replace(arrivals.get() + 1);
                let game = (number / 2).to_string();
                Ok(player(relay::join(*address, &game).await?, game, number.is_multiple_of(2)))
            }
            Self::Parlando(parlando) => {
                let seat = parlando.join().await?;
                Ok(player(seat.socket, seat.session, seat.is_a))
            }
        }
    }
}

pub async fn enrol(address: SocketAddr, study: &str, traffic: Traffic) -> Result<Player> {
    let mut socket = Socket::connect(address, "/ws").await?;
    socket.send(protocol::hello(study, traffic == Traffic::Groups)).await?;
    loop {
        let text = socket.next().await?;
        let frame = Frame::parse(&text)?;
        if frame.kind == "seated" {
            let view = frame.view.context("a seat came with no view")?;
            let (game, described) =
                (format!("{:?}", palette(&view.referents)), !frame.chat.is_empty());
            let mut picture_bytes = 0;
            if traffic == Traffic::Groups {
                let pictures = view.pictures().cloned().collect();
                picture_bytes = spawn_blocking(move || download(address, pictures)).await??;
                socket.send(protocol::loaded(view.round)).await?;
            }
            let (seat, role) = (view.seat(), view.role());
            return Ok(Player { socket, game, seat, role, described, picture_bytes });
        }
        match follow(&frame, &mut socket).await?.as_deref() {
            Some("study_full") => bail!(Full),
            Some(exit) => bail!("sent away: {exit}"),
            None => {}
        }
    }
}

/// On one connection, and with nothing cached. Returns their bytes.
fn download(server: SocketAddr, pictures: Vec<String>) -> Result<usize> {
    let agent = http::agent(Duration::from_secs(30));
    let fetch = |path| http::length(agent.get(format!("http://{server}{path}")).call()?);
    Ok(pictures.iter().map(fetch).sum::<Result<u64>>()? as usize)
}

/// Takes the survey after a game.
pub async fn depart(mut socket: Socket) -> Result<()> {
    loop {
        let text = socket.next().await?;
        match follow(&Frame::parse(&text)?, &mut socket).await?.as_deref() {
            Some("completed") => return Ok(()),
            Some(exit) => bail!("sent away: {exit}"),
            None => {}
        }
    }
}

/// Answers a study's stage, and returns its exit if it is the last.
async fn follow(frame: &Frame<'_>, socket: &mut Socket) -> Result<Option<String>> {
    match (frame.kind, &frame.stage) {
        // A stage that is shown twice is answered twice.
        ("refused", _) if frame.reason == "wrong_step" => {}
        ("refused" | "closed", _) => bail!("{}: {}", frame.kind, frame.reason),
        (_, Some(stage)) => {
            if let Some(step) = stage.answer() {
                socket.send(step).await?;
            }
            return Ok(stage.exit.clone());
        }
        _ => {}
    }
    Ok(None)
}
