//! One player's connection: frames in to whoever should hear them, and frames out.

use std::{ops::ControlFlow, sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{
        State, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    http::StatusCode,
    response::Response,
};
use deixis_engine::{player::Token, study::Treatment};
use deixis_protocol::{ClientFrame, Closure, Entry, Refusal, ServerFrame};
use deixis_runtime::{
    demo::{Demo, Pairing},
    link::{Abilities, Delivery, Inbox, Link},
    metrics::METRICS,
    room::Seated,
    running_study::Visit,
};
use deixis_store::Lease;
use deixis_study::identify;
use futures_util::{SinkExt, future::OptionFuture};
use governor::{DefaultDirectRateLimiter, RateLimiter};
use serde::Deserialize;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::{App, BasePath, Caller, guard::FRAMES};

const NEEDS_GROUPS: &str = r#"This study has groups, partners or parts. It needs a client whose hello says "groups": true."#;
const MAX_FRAME_BYTES: usize = 256 * 1024;
const HELLO_WITHIN: Duration = Duration::from_secs(10);
/// Well inside the minute after which proxies close a quiet socket.
const PING_EVERY: Duration = Duration::from_secs(20);
const SEND_WITHIN: Duration = Duration::from_secs(10);

pub async fn upgrade(
    State(app): State<Arc<App>>,
    Extension(caller): Extension<Caller>,
    request: WebSocketUpgrade,
) -> axum::response::Result<Response> {
    // So that a proxy tries the server that owns the studies.
    if !app.is_serving() && !app.store.is_down() {
        return Err(StatusCode::SERVICE_UNAVAILABLE.into());
    }
    let (open_socket, running) = (caller.open_socket()?, app.connections.token());
    let request = request.max_frame_size(MAX_FRAME_BYTES).max_message_size(MAX_FRAME_BYTES);
    Ok(request.read_buffer_size(1024).on_upgrade(async move |socket| {
        let _held = (open_socket, running);
        Box::pin(Connection::serve(&app, socket, caller)).await
    }))
}

struct Connection {
    socket: WebSocket,
    base: BasePath,
    link: Link,
    inbox: Inbox,
    frames: DefaultDirectRateLimiter,
    pairing: Option<(Arc<Demo>, Pairing)>,
    visit: Option<Visit>,
    seated: Option<Seated>,
    /// In words, since an older client can read no new kind of [`Closure`].
    parting: Option<CloseFrame>,
}

impl Connection {
    async fn serve(app: &App, mut socket: WebSocket, caller: Caller) {
        let Ok(Some(Ok(first))) = timeout(HELLO_WITHIN, socket.recv()).await else { return };
        let ((link, inbox), frames) = (Link::new(), RateLimiter::direct(FRAMES));
        let mut connection = Self {
            socket,
            base: app.base.clone(),
            link,
            inbox,
            frames,
            pairing: None,
            visit: None,
            seated: None,
            parting: None,
        };
        let hello = read_hello(first.to_text().unwrap_or_default());
        drop(first);
        let lease = match hello {
            Ok((token, entry, abilities)) => {
                connection.link.abilities = abilities;
                Box::pin(connection.enter(app, token, entry, caller)).await
            }
            Err(reason) => Err(reason),
        };
        let lease = lease.unwrap_or_else(|reason| {
            connection.link.close(reason);
            Some(app.store.lease.clone())
        });
        let last = match lease {
            Some(lease) => connection.converse(lease).await,
            None => Some(ServerFrame::Unavailable),
        };
        connection.seated = None;
        if let Some((demo, pairing)) = &connection.pairing {
            demo.leave(pairing, &connection.link).await;
        }
        if let Some(visit) = connection.visit.take() {
            visit.end().await;
        }
        if let Some(frame) = last {
            _ = connection.write(text(&frame)).await;
            _ = timeout(SEND_WITHIN, connection.socket.send(Message::Close(connection.parting)))
                .await;
        }
    }

    /// Returns the lease that the connection lasts for, or nothing if it cannot be served just now.
    async fn enter(
        &mut self,
        app: &App,
        token: Token,
        entry: Entry,
        caller: Caller,
    ) -> Result<Option<Lease>, Closure> {
        let link = self.link.clone();
        match entry {
            Entry::Study { study, ids } => {
                let study = &app.studies.find(&study).ok_or(Closure::NotOffered)?.study;
                self.check_groups(&study.treatments)?;
                let (hello, ids) = (&ids, identify(study, &ids).map_err(|_| Closure::BadHello)?);
                match app.signed_links.admits(study, &ids[0].1, hello).await {
                    Ok(true) => {}
                    Ok(false) => return Err(Closure::BadHello),
                    Err(_) => return Ok(None),
                }
                let Some(running) = app.studies.running(&study.id) else { return Ok(None) };
                self.visit = Some(running.arrive(&token, ids, link, caller.newcomer_check()).await);
                Ok(Some(running.rooms.store.lease))
            }
            Entry::Agent => {
                let Ok(name) = app.store.agent(&token.digest()).await else { return Ok(None) };
                let name = name.ok_or(Closure::BadHello)?;
                self.check_groups(&app.studies.seating(&name))?;
                link.send(ServerFrame::Waiting {
                    now: deixis_runtime::clock::now(),
                    model_at: None,
                });
                app.services.agents.offer(name, link);
                Ok(Some(app.store.lease.clone()))
            }
            entry => {
                let ownership = app.demo.as_ref().ok_or(Closure::NotOffered)?;
                let Some(demo) = ownership.get() else { return Ok(None) };
                let admitted =
                    demo.admit(token.pseudonym(), entry, &link, caller.newcomer_check()).await;
                let Ok(pairing) = admitted
                    .inspect_err(|error| tracing::error!(%error, "could not admit a player"))
                else {
                    return Ok(None);
                };
                self.pairing = pairing.map(|pairing| (demo.clone(), pairing));
                Ok(Some(demo.rooms.store.lease.clone()))
            }
        }
    }

    /// Turns away a client that could be given a game which it cannot show.
    fn check_groups<'a>(
        &mut self,
        cells: impl IntoIterator<Item = &'a Treatment>,
    ) -> Result<(), Closure> {
        if self.link.abilities.groups || !cells.into_iter().any(Treatment::has_groups) {
            return Ok(());
        }
        self.parting = Some(CloseFrame { code: close_code::POLICY, reason: NEEDS_GROUPS.into() });
        Err(Closure::WrongProtocol)
    }

    /// Returns the frame to part with, if the client is still there to read it.
    async fn converse(&mut self, lease: Lease) -> Option<ServerFrame> {
        let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        // However late the server is with a ping, the client has the whole time to answer it.
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut is_answered = true;
        let mut lease_ended = std::pin::pin!(lease.cancelled());
        loop {
            // Deliveries come first, so that a seat is taken before any action for it is read.
            let flow = tokio::select! {
                biased;
                delivery = self.inbox.next() => self.deliver(delivery?).await,
                () = &mut lease_ended => return Some(ServerFrame::Unavailable),
                Some(()) = OptionFuture::from(self.seated.as_ref().map(Seated::room_closed)) => {
                    return Some(ServerFrame::Unavailable);
                }
                message = self.socket.recv() => {
                    is_answered = true;
                    self.receive(message?.ok()?).await
                }
                _ = pings.tick() => {
                    if !std::mem::take(&mut is_answered) {
                        return None;
                    }
                    self.link.send(ServerFrame::Beat);
                    self.write(Message::Ping(Default::default())).await
                }
            };
            if let ControlFlow::Break(last) = flow {
                return last.map(|frame| *frame);
            }
        }
    }

    async fn receive(&mut self, message: Message) -> Flow {
        if self.frames.check().is_err() {
            METRICS.turned_away.inc();
            return part_with(ServerFrame::Refused { id: None, reason: Refusal::TooFast });
        }
        let refuse = |id, reason| self.link.send(ServerFrame::Refused { id, reason });
        let text = match &message {
            Message::Text(text) => text.as_str(),
            Message::Binary(_) => "",
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return Flow::Continue(()),
        };
        match serde_json::from_str(text) {
            Ok(ClientFrame::Action(action)) => match &self.seated {
                Some(seated) => seated.act(action).await,
                None => refuse(action.id().map(String::from), Refusal::NotPlaying),
            },
            Ok(ClientFrame::Step { step }) => match &self.visit {
                Some(visit) => visit.step(step).await,
                None => refuse(None, Refusal::WrongStep),
            },
            Ok(ClientFrame::TakeModel) => match &self.pairing {
                Some((demo, pairing)) => Box::pin(demo.take_model(pairing, &self.link)).await,
                None => refuse(None, Refusal::NotPlaying),
            },
            Ok(ClientFrame::Hello { .. }) | Err(_) => refuse(id_in(text), Refusal::Malformed),
        }
        Flow::Continue(())
    }

    async fn deliver(&mut self, delivery: Delivery) -> Flow {
        match delivery {
            Delivery::Frame(mut frame) => {
                match *frame {
                    ServerFrame::Closed { .. } => return Flow::Break(Some(frame)),
                    ServerFrame::Stage { .. } => self.seated = None,
                    // A game that ended as they joined may answer after the study's next page.
                    _ if self.seated.is_none() && frame.standing().is_some() => {
                        return in_time(self.socket.flush()).await;
                    }
                    _ => {}
                }
                self.base.frame(&mut frame);
                self.write(text(&frame)).await
            }
            Delivery::Seat(seat) => {
                let (room, player) = *seat;
                self.seated = room.join(player, self.link.clone()).await;
                match self.seated {
                    Some(_) => in_time(self.socket.flush()).await,
                    None => part_with(ServerFrame::Unavailable),
                }
            }
        }
    }

    /// Frames that are waiting together leave in one packet.
    async fn write(&mut self, message: Message) -> Flow {
        if self.inbox.is_empty() {
            in_time(self.socket.send(message)).await
        } else {
            in_time(self.socket.feed(message)).await
        }
    }
}

/// A break ends the connection, with the frame to part with.
type Flow = ControlFlow<Option<Box<ServerFrame>>>;

fn part_with(frame: ServerFrame) -> Flow {
    Flow::Break(Some(frame.into()))
}

/// Gives up on a client that does not read.
async fn in_time(sending: impl Future<Output = Result<(), axum::Error>>) -> Flow {
    match timeout(SEND_WITHIN, sending).await {
        Ok(Ok(())) => Flow::Continue(()),
        _ => Flow::Break(None),
    }
}

fn text(frame: &ServerFrame) -> Message {
    Message::text(serde_json::to_string(frame).expect("frames are plain data"))
}

fn read_hello(text: &str) -> Result<(Token, Entry, Abilities), Closure> {
    #[derive(Deserialize)]
    struct Versioned {
        protocol: u32,
    }
    // The version is read alone, as the rest of another version's hello may not parse.
    if serde_json::from_str(text)
        .is_ok_and(|hello: Versioned| hello.protocol != deixis_protocol::VERSION)
    {
        return Err(Closure::WrongProtocol);
    }
    match serde_json::from_str(text) {
        Ok(ClientFrame::Hello { token, entry, confirms, groups, .. }) => {
            Ok((Token::new(token).ok_or(Closure::BadHello)?, entry, Abilities { confirms, groups }))
        }
        _ => Err(Closure::BadHello),
    }
}

/// The id of a frame that is otherwise unreadable, so that its sender stops waiting for it.
fn id_in(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Identified {
        id: String,
    }
    serde_json::from_str(text).ok().map(|frame: Identified| frame.id)
}
