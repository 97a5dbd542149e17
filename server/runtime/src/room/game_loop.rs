//! Runs a game: decides, commits, and only then shows.

use std::time::Duration;

use deixis_engine::{
    game::{Cause, Event, Game, Played, Record, Seat},
    player::{Player, Pseudonym},
    time::{SECOND, Time},
};
use deixis_protocol::{Action, Closure, Refusal, ServerFrame};
use deixis_store::{NotStored, Write};
use deixis_tasks::{
    Listed,
    models::{Answer, Modelled, Models, seated_program},
};
use futures_util::future::OptionFuture;
use tokio::{
    sync::{mpsc, oneshot},
    task::JoinSet,
};

use super::{Input, Room, Rooms, Services, model_seat};
use crate::{
    agents::Claim,
    chat::SeatAsker,
    clock::{self, Watch},
    link::Link,
    metrics::METRICS,
};

const RESCORE: Duration = Duration::from_secs(2);
/// How long a finished game stays open with nobody in it.
const LINGER: Time = 5 * SECOND;

struct Connection<T: Modelled> {
    link: Link,
    shown: T::View,
}

pub struct GameLoop<T: Modelled> {
    game: Game<T>,
    /// By seat.
    connections: Vec<Option<Connection<T>>>,
    watchers: Vec<(Pseudonym, oneshot::Sender<Played>)>,
    rooms: Rooms,
    room: Room,
    /// One task for each seat that a model holds.
    models: JoinSet<()>,
    /// The one score in flight. It comes to nothing if the model fails.
    scoring: Option<Answer<'static, Event<T>>>,
    /// After a failed commit, timers and scores wait until then.
    retry_at: Time,
    /// Held while an agent's seat is empty.
    claim: Option<Claim>,
    watch: Watch,
}

impl<T: Listed> GameLoop<T> {
    pub async fn run(
        record: Record<T>,
        claim: Option<Claim>,
        rooms: Rooms,
        room: Room,
        mut inputs: mpsc::Receiver<Input>,
    ) {
        let inference = &rooms.services.inference;
        let model = T::seats_model(&record, inference.repertoire())
            .then(|| Player::Model(T::model_version(&record, inference).into()));
        let mut watch = Watch::start();
        let mut game_loop = Self {
            connections: record.seats().map(|_| None).collect(),
            game: Game::resume(record, model.clone(), watch.read().0),
            watchers: Vec::new(),
            rooms,
            room,
            models: JoinSet::new(),
            scoring: None,
            retry_at: 0,
            claim,
            watch,
        };
        if let Some(model) = model.filter(|_| !game_loop.game.is_over()) {
            game_loop.seat_model(model).await;
        }
        if !game_loop.game.is_over() {
            game_loop.summon_chat_models();
        }
        let mut settled = false;
        loop {
            game_loop.request_score();
            if !settled && game_loop.game.is_over() && game_loop.scoring.is_none() {
                let write = Write::settled(game_loop.game.record());
                settled = game_loop.rooms.store.commit(vec![write]).await.is_ok();
            }
            game_loop.claim.take_if(|_| game_loop.game.is_over());
            let now = game_loop.now();
            let deserted = settled && game_loop.connections.iter().all(Option::is_none);
            let deadline = game_loop.game.deadline(now).map(|at| at.max(game_loop.retry_at));
            let mut answer = None;
            // Inputs come first, so that a move that was made in time counts.
            tokio::select! {
                biased;
                Some(input) = inputs.recv() => answer = game_loop.handle(input).await,
                Some(scored) = OptionFuture::from(game_loop.scoring.as_mut()) => {
                    game_loop.scoring = None;
                    _ = game_loop.commit(scored.into_iter().collect()).await;
                }
                Some(link) = OptionFuture::from(game_loop.claim.as_ref().map(Claim::link)) => game_loop.seat_agent(&link),
                () = clock::sleep_until(deadline) => {
                    let now = game_loop.now();
                    _ = game_loop.commit(game_loop.game.due(now)).await;
                }
                () = clock::sleep_until(deserted.then_some(now + LINGER)) => return,
            }
            game_loop.show();
            // The answer follows the action's effects, so a client never sees it ahead of them.
            if let Some((link, frame)) = answer {
                link.send(frame);
            }
            game_loop.report_summaries();
        }
    }

    /// The time, once the game's clocks have been let off any that was skipped.
    fn now(&mut self) -> Time {
        let (now, skipped) = self.watch.read();
        self.game.excuse(skipped);
        self.retry_at += skipped;
        now
    }

    /// Puts this server's model in the seat that a model holds, if there is one.
    async fn seat_model(&mut self, model: Player) {
        for seat in self.game.record().seats() {
            match self.game.record().holder(seat) {
                holder if *holder == model => self.summon_model(),
                holder if holder.is_chat_model() => {}
                Player::Model(_) => {
                    let events =
                        self.game.reseat(seat, model.clone(), Cause::ModelChanged, clock::now());
                    _ = self.commit(events.unwrap_or_default()).await;
                }
                Player::Person(_) | Player::Agent(_) | Player::Recording | Player::Nobody => {}
            }
        }
    }

    fn summon_model(&mut self) {
        let Services { translations, inference, .. } = &self.rooms.services;
        let words = translations.get(&self.game.record().language);
        if let Some(player) = words.and_then(|words| T::model_player(&self.game, words)) {
            let sitter =
                (Player::Model(T::model_version(self.game.record(), inference).into()), None);
            self.models.spawn(model_seat::play(
                player,
                sitter,
                inference.clone(),
                self.room.clone(),
            ));
        }
    }

    fn summon_chat_models(&mut self) {
        let (Rooms { store, services, .. }, record) = (&self.rooms, self.game.record());
        let Some(words) = services.translations.get(&record.language) else { return };
        for seat in record.seats().filter(|&seat| record.holder(seat).is_chat_model()) {
            let asker = SeatAsker {
                models: services.chat.clone(),
                store: store.clone(),
                game: record.id.clone(),
                seat,
                room: Some(self.room.clone()),
            };
            if let Some(player) = T::chat_player(&self.game, seat, words, Box::new(asker)) {
                let (sitter, models) =
                    ((record.holder(seat).clone(), Some(seat)), &services.inference);
                self.models.spawn(model_seat::play(
                    player,
                    sitter,
                    models.clone(),
                    self.room.clone(),
                ));
            }
        }
    }

    fn seat_agent(&mut self, link: &Link) {
        if let Some(claim) = self.claim.take() {
            link.seat(self.room.clone(), Player::Agent(claim.name.clone()));
        }
    }

    /// Returns the answer to an action, with whom it is for.
    async fn handle(&mut self, input: Input) -> Option<(Link, ServerFrame)> {
        match input {
            Input::Join(player, link) => self.admit(&player, link),
            Input::Act(link, action) => return self.act(&link, *action).await.map(|it| (link, it)),
            Input::Watch(person, reply) => self.watchers.push((person, reply)),
            Input::Redact { round, number } => self.redact(round, number),
            Input::Think(link) => {
                if let Some(seat) = self.seat_of(&link) {
                    let now = self.now();
                    self.game.think(seat, now);
                }
            }
            Input::Stop(cause, reply) => {
                _ = reply.send(self.commit(self.game.stop(cause, clock::now())).await)
            }
            Input::Part(link) => {
                if let Some(seat) = self.seat_of(&link) {
                    self.connections[seat.0] = None;
                    let now = self.now();
                    self.game.depart(seat, now);
                    if let Player::Agent(_) = self.game.record().holder(seat) {
                        self.claim = self.rooms.services.agents.claim(self.game.record());
                    }
                }
            }
        }
        None
    }

    /// People are shown the round again. Models remember, so they start afresh, as after a restart.
    fn redact(&mut self, round: usize, number: usize) {
        self.game.redact(round, number);
        if self.game.is_over() {
            return;
        }
        self.models.abort_all();
        let (now, repertoire) = (self.now(), self.rooms.services.inference.repertoire());
        let seats_model = T::seats_model(self.game.record(), repertoire);
        for seat in self.game.record().seats() {
            match (self.game.record().holder(seat), &self.connections[seat.0]) {
                (holder @ Player::Model(_), _) => {
                    let is_built_in = seats_model && !holder.is_chat_model();
                    self.connections[seat.0] = None;
                    if is_built_in {
                        self.summon_model();
                    }
                }
                (Player::Person(_), Some(held)) if round == self.game.round().number => {
                    held.link.send(T::frame(&self.game, held.shown.clone(), true, now))
                }
                _ => {}
            }
        }
        self.summon_chat_models();
    }

    fn seat_of(&self, link: &Link) -> Option<Seat> {
        let is_theirs = |connection: &Option<Connection<T>>| {
            connection.as_ref().is_some_and(|connection| connection.link == *link)
        };
        self.connections.iter().position(is_theirs).map(Seat)
    }

    fn links(&self) -> impl Iterator<Item = &Link> {
        self.connections.iter().flatten().map(|connection| &connection.link)
    }

    fn admit(&mut self, player: &Player, link: Link) {
        // A program may have several seats of a group, with a connection for each.
        let is_served = |seat: &Seat| {
            self.connections[seat.0].as_ref().is_some_and(|held| !held.link.is_closed())
        };
        let may_take = |seat: &Seat| link.own_seat.is_none_or(|own| own == *seat);
        let Some(seat) = self.seats_of(player).filter(may_take).min_by_key(is_served) else {
            return;
        };
        let now = self.now();
        if link.abilities.confirms {
            self.game.arrive_unready(seat, now);
        } else {
            self.game.arrive(seat, now);
        }
        let view = T::view(&self.game, seat, now);
        link.send(match player {
            Player::Person(_) => T::frame(&self.game, view.clone(), true, now),
            _ => seated_program(&self.game, view.clone(), now),
        });
        if let Some(older) = self.connections[seat.0].replace(Connection { link, shown: view }) {
            older.link.close(Closure::Replaced);
        }
        if matches!(player, Player::Agent(_))
            && self.seats_of(player).any(|seat| self.connections[seat.0].is_none())
        {
            self.claim = self.rooms.services.agents.claim(self.game.record());
        }
    }

    fn seats_of(&self, player: &Player) -> impl Iterator<Item = Seat> {
        let record = self.game.record();
        record.seats().filter(move |&seat| record.holder(seat) == player)
    }

    async fn act(&mut self, link: &Link, action: Action) -> Option<ServerFrame> {
        let (id, now) = (action.id().map(String::from), self.now());
        let Some(seat) = self.seat_of(link) else {
            return Some(ServerFrame::Refused { id, reason: Refusal::NotPlaying });
        };
        self.game.stir(seat, now);
        let Some(id) = id else {
            let is_typing = self.game.signal(seat, &action, now);
            let partners = self.links().filter(|&other| is_typing && other != link);
            partners.for_each(|partner| partner.send(ServerFrame::Typing));
            return None;
        };
        self.game.stop_thinking(seat, now);
        let outcome = match self.game.decide(seat, action, now) {
            Ok(events) => self.commit(events).await.map_err(|NotStored| Refusal::NotStored),
            Err(refusal) => Err(refusal),
        };
        Some(match outcome {
            Ok(()) => ServerFrame::Ack { id },
            Err(reason) => ServerFrame::Refused { id: Some(id), reason },
        })
    }

    async fn commit(&mut self, events: Vec<Event<T>>) -> Result<(), NotStored> {
        if events.is_empty() {
            return Ok(());
        }
        let write = Write::events(&self.game.record().id, &events);
        let stored = self.rooms.store.commit(vec![write]).await;
        let now = self.now();
        stored.inspect_err(|_| self.retry_at = now + SECOND)?;
        for event in events {
            if let Some(news) = T::announce(&self.game, &event) {
                self.links().for_each(|link| link.send(news.clone()));
            }
            match event {
                Event::Said { .. } => _ = METRICS.messages.inc(),
                // It takes its seat through the room's queue, and so only after this event.
                Event::Reseated { seat, ref tenure, .. } => {
                    let left = self.connections[seat.0].take();
                    // A person's connection goes on to their exit. A program's has nowhere to go.
                    if let Some(left) =
                        left.filter(|_| !self.game.record().holder(seat).is_person())
                    {
                        left.link.cut();
                    }
                    if tenure.player != Player::Nobody {
                        self.summon_model();
                    }
                }
                _ => {}
            }
            self.game.apply(event, now);
        }
        Ok(())
    }

    /// Sends a view only if it changed, so a listener cannot even tell when a score came.
    fn show(&mut self) {
        let now = self.now();
        for (seat, connection) in self.game.record().seats().zip(&mut self.connections) {
            let Some(connection) = connection else { continue };
            let view = T::view(&self.game, seat, now);
            if view != connection.shown {
                connection.shown = view.clone();
                connection.link.send(T::frame(&self.game, view, false, now));
            }
        }
    }

    fn report_summaries(&mut self) {
        for (person, reply) in std::mem::take(&mut self.watchers) {
            match self.game.record().summary(&person) {
                Some(summary) => _ = reply.send(summary),
                None => self.watchers.push((person, reply)),
            }
        }
    }

    fn request_score(&mut self) {
        if self.scoring.is_some() {
            return;
        }
        let retry_at = self.retry_at;
        self.scoring = T::score(&self.game, &self.rooms.services.inference).map(|score| {
            let patiently = async move {
                if retry_at > clock::now() {
                    clock::sleep_until(Some(retry_at)).await;
                }
                let scored = score.await;
                if scored.is_none() {
                    tokio::time::sleep(RESCORE).await;
                }
                scored.map(|event| event(clock::now()))
            };
            Box::pin(patiently) as Answer<'static, _>
        });
    }
}
