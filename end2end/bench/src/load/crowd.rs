//! The games in play on one server. One that finishes is replaced.

use std::{
    cell::{Cell, RefCell, RefMut},
    collections::HashMap,
    rc::Rc,
    time::Duration,
};

use anyhow::Result;
use futures_util::future::try_join_all;
use tokio::{
    sync::Semaphore,
    task::JoinSet,
    time::{Instant, sleep},
};

use super::{
    arrival::{Entrance, Full, Player, depart},
    chat::{Chat, Dialect},
    group::{self, Group},
    meter::Meter,
    play::{Cast, Play},
    script::perform,
};
use crate::{protocol::Role, socket::Socket, texts::Texts};

const POLL: Duration = Duration::from_millis(20);
/// A step is given up when no game has begun for this long, or when seating has taken that long.
const STUCK: Duration = Duration::from_secs(20);
const LONGEST_SEATING: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, PartialEq)]
pub enum Traffic {
    Chat(Dialect),
    People,
    Model,
    Groups,
}

impl Traffic {
    pub fn players_a_game(self) -> usize {
        match self {
            Self::Model => 1,
            Self::Chat(_) | Self::People => 2,
            Self::Groups => group::PLAYERS,
        }
    }

    pub fn warm_up(self) -> Duration {
        if matches!(self, Self::Chat(_)) { Chat::WARM_UP } else { Play::WARM_UP }
    }
}

pub struct Crowd {
    pub traffic: Traffic,
    entrance: Entrance,
    texts: Rc<Texts>,
    meter: RefCell<Meter>,
    admissions: Semaphore,
    chat_gap: Rc<Cell<Duration>>,
    /// Seated players whose partners have yet to be, by game.
    early: RefCell<HashMap<String, Vec<Player>>>,
    /// Players who are not yet in a game.
    arriving: Cell<usize>,
    playing: Cell<usize>,
    hushed: Cell<bool>,
    /// Counted in a rush. Otherwise each is a fault.
    turned_away: Cell<Option<usize>>,
    tasks: RefCell<JoinSet<()>>,
}

impl Crowd {
    pub fn new(traffic: Traffic, entrance: Entrance, texts: &Rc<Texts>) -> Rc<Self> {
        let is_chat = matches!(traffic, Traffic::Chat(_));
        Rc::new(Self {
            traffic,
            texts: if is_chat { Rc::new(texts.lengthened()) } else { texts.clone() },
            admissions: Semaphore::new(entrance.width()),
            entrance,
            meter: RefCell::default(),
            chat_gap: Rc::new(Cell::new(Chat::GAP)),
            early: RefCell::default(),
            arriving: Cell::new(0),
            playing: Cell::new(0),
            hushed: Cell::new(false),
            turned_away: Cell::new(None),
            tasks: RefCell::default(),
        })
    }

    pub fn meter(&self) -> RefMut<'_, Meter> {
        self.meter.borrow_mut()
    }

    pub fn is_hushed(&self) -> bool {
        self.hushed.get()
    }

    pub fn playing(&self) -> usize {
        self.playing.get()
    }

    pub fn arriving(&self) -> usize {
        self.arriving.get()
    }

    pub fn players(&self) -> usize {
        self.playing() * self.traffic.players_a_game() + self.arriving()
    }

    pub fn turned_away(&self) -> usize {
        self.turned_away.get().unwrap_or(0)
    }

    /// From now on, so many games of chat send `rate` messages a second between them.
    pub fn quicken(&self, games: usize, rate: usize) {
        self.chat_gap.set(Duration::from_secs_f64(games as f64 / rate as f64));
    }

    /// From now on nobody waits for their turn to arrive, and the server may say that it is full.
    pub fn rush(&self) {
        self.admissions.add_permits(Semaphore::MAX_PERMITS / 2);
        self.turned_away.set(Some(0));
    }

    /// Adds games, and returns how many are then in play.
    pub async fn grow(self: &Rc<Self>, games: usize) -> usize {
        let each = self.traffic.players_a_game();
        self.invite((games * each).saturating_sub(self.players()));
        let began = Instant::now();
        let (mut most, mut last_growth) = (0, began);
        while self.playing.get() < games
            && self.arriving.get() >= each
            && last_growth.elapsed() < STUCK
            && began.elapsed() < LONGEST_SEATING
        {
            sleep(POLL).await;
            if self.playing.get() > most {
                (most, last_growth) = (self.playing.get(), Instant::now());
            }
        }
        self.playing.get()
    }

    /// Stops sending, and waits a while for what is unacknowledged.
    pub async fn hush(&self) {
        self.hushed.set(true);
        let mut acknowledged = None;
        while acknowledged.replace(self.meter().acknowledged) != acknowledged {
            sleep(Duration::from_millis(500)).await;
        }
    }

    /// Closes every socket.
    pub async fn disperse(&self) {
        self.tasks.take().shutdown().await;
        self.early.take();
    }

    pub fn invite(self: &Rc<Self>, players: usize) {
        self.arriving.update(|arriving| arriving + players);
        for _ in 0..players {
            let crowd = self.clone();
            self.tasks.borrow_mut().spawn_local(async move {
                match (crowd.visit().await, crowd.turned_away.get()) {
                    (Ok(()), _) => {}
                    (Err(error), Some(count)) if error.is::<Full>() => {
                        crowd.turned_away.set(Some(count + 1))
                    }
                    (Err(error), _) => crowd.meter().fault(error.to_string()),
                }
            });
        }
    }

    /// The task of the player who is seated last plays for the whole game.
    async fn visit(self: &Rc<Self>) -> Result<()> {
        let turn = self.admissions.acquire().await?;
        let player = self.entrance.admit(self.traffic).await;
        drop(turn);
        let player = player.inspect_err(|_| self.arriving.update(|arriving| arriving - 1))?;
        let (role, described) = (player.role, player.described);
        self.meter().picture_bytes += player.picture_bytes;
        let Some(mut sockets) = self.gather(player) else { return Ok(()) };
        self.arriving.update(|arriving| arriving - sockets.len());
        self.playing.update(|games| games + 1);
        let texts = self.texts.clone();
        let outcome = match self.traffic {
            Traffic::Chat(dialect) => {
                perform(Chat::new(dialect, texts, self.chat_gap.clone()), &mut sockets, self).await
            }
            Traffic::Groups => perform(Group::new(texts), &mut sockets, self).await,
            Traffic::People | Traffic::Model => {
                let cast = match (self.traffic, role) {
                    (Traffic::Model, Role::Listener) => Cast::ModelSpeaks,
                    (Traffic::Model, Role::Speaker) => Cast::ModelListens,
                    _ => Cast::People,
                };
                let play = Play::new(cast, texts, described, &mut self.meter());
                perform(play, &mut sockets, self).await
            }
        };
        self.playing.update(|games| games - 1);
        outcome?;
        self.invite(sockets.len());
        try_join_all(sockets.into_iter().map(depart)).await.map(drop)
    }

    /// The game's sockets by seat, if this player is its last.
    fn gather(&self, player: Player) -> Option<Vec<Socket>> {
        let (game, mut early) = (player.game.clone(), self.early.borrow_mut());
        let mut players = early.remove(&game).unwrap_or_default();
        players.push(player);
        if players.len() < self.traffic.players_a_game() {
            early.insert(game, players);
            return None;
        }
        players.sort_by_key(|player| player.seat);
        Some(players.into_iter().map(|player| player.socket).collect())
    }
}
