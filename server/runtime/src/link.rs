//! The server's line to one player, be it a socket or the model.

use std::sync::Arc;

use deixis_engine::{game::Seat, player::Player};
use deixis_protocol::{Closure, ServerFrame};
use tokio::sync::{Notify, mpsc};

use crate::room::Room;

/// Far more than a player who is reading ever has waiting.
const BACKLOG: usize = 256;

/// Boxed, since a channel sets memory aside for 32 at a time.
pub enum Delivery {
    Frame(Box<ServerFrame>),
    /// The connection should now join this room as this player.
    Seat(Box<(Room, Player)>),
}

/// Sending never waits. A player who falls too far behind is cut off, and catches up by reconnecting.
#[derive(Clone)]
pub struct Link {
    deliveries: mpsc::Sender<Delivery>,
    cut: Arc<Notify>,
    pub abilities: Abilities,
    /// Present if it will take no other of its player's seats.
    pub own_seat: Option<Seat>,
}

/// What a client has said of itself in its hello.
#[derive(Clone, Copy, Default)]
pub struct Abilities {
    pub confirms: bool,
    pub groups: bool,
}

pub struct Inbox {
    deliveries: mpsc::Receiver<Delivery>,
    cut: Arc<Notify>,
}

impl Link {
    pub fn new() -> (Self, Inbox) {
        let (sender, receiver) = mpsc::channel(BACKLOG);
        let cut = Arc::new(Notify::new());
        (
            Self {
                deliveries: sender,
                cut: cut.clone(),
                abilities: Abilities::default(),
                own_seat: None,
            },
            Inbox { deliveries: receiver, cut },
        )
    }

    pub fn send(&self, frame: ServerFrame) {
        self.deliver(Delivery::Frame(frame.into()));
    }

    pub fn seat(&self, room: Room, player: Player) {
        self.deliver(Delivery::Seat((room, player).into()));
    }

    /// Ends the connection for good.
    pub fn close(&self, reason: Closure) {
        self.send(ServerFrame::Closed { reason });
    }

    /// Ends the connection, so that the client tries again.
    pub fn cut(&self) {
        self.cut.notify_one();
    }

    pub fn is_closed(&self) -> bool {
        self.deliveries.is_closed()
    }

    fn deliver(&self, delivery: Delivery) {
        if self.deliveries.try_send(delivery).is_err() {
            self.cut();
        }
    }
}

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cut, &other.cut)
    }
}

impl Inbox {
    pub fn is_empty(&self) -> bool {
        self.deliveries.is_empty()
    }

    /// `None` once the link is cut.
    pub async fn next(&mut self) -> Option<Delivery> {
        tokio::select! {
            biased;
            () = self.cut.notified() => None,
            delivery = self.deliveries.recv() => delivery,
        }
    }
}
