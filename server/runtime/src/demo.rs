//! The open demo's ways in: the model, a chat model, a friend, a stranger, or the pronoun game.

use std::collections::HashMap;

use deixis_engine::{
    game::GameId,
    names::DEMO,
    player::{Player, Pseudonym},
    study::ChatSeats,
    time::{MINUTE, Millis, SECOND, Time},
};
use deixis_model::{Language, Repertoire, pictures::Examples};
use deixis_protocol::{Closure, Entry, Part, Refusal, ServerFrame, TaskName};
use deixis_store::{Store, Write};
use deixis_tasks::{
    AnyRecord,
    models::Models,
    pronouns,
    reference::demo::{Options, Terms, deal},
    study_file::Seating,
    with_record,
};
use tokio::sync::Mutex;

use crate::{
    AdmitsNewcomer, clock,
    link::Link,
    room::{Rooms, Services},
};

/// How long somebody waits for a stranger before the model is offered.
const OFFER_MODEL_AFTER: Millis = 10 * SECOND;
/// Friends and the model will wait out a long break; a stranger will not.
const LONG_ABSENCE: Millis = 60 * MINUTE;
/// A game holds one of its agent's connections, so an abandoned one must end soon.
const ABSENCE_FROM_AGENT: Millis = 15 * SECOND;
const IDLENESS_WITH_AGENT: Millis = 2 * MINUTE;

/// Where at most one person waits: the next to come is their partner.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Pairing {
    Strangers { language: Language, figures: bool },
    Invitation(GameId),
}

struct Waiter {
    person: Pseudonym,
    link: Link,
    language: Language,
    part: Part,
    figures: bool,
    since: Time,
}

pub struct Demo {
    options: Options,
    pub rooms: Rooms,
    /// Held across the commit of a new game, so that nobody gets two.
    pairings: Mutex<HashMap<Pairing, Waiter>>,
}

impl Demo {
    /// Takes up the demo's games where they were.
    pub async fn open(options: Options, store: Store, services: Services) -> anyhow::Result<Self> {
        services.chat.recall(&store).await?;
        let rooms = Rooms::new(store, services);
        rooms.resume(DEMO).await?;
        Ok(Self { options, rooms, pairings: Mutex::default() })
    }

    /// Seats a person, or has them wait for the pairing that is returned.
    pub async fn admit(
        &self,
        person: Pseudonym,
        entry: Entry,
        link: &Link,
        admits_newcomer: AdmitsNewcomer,
    ) -> anyhow::Result<Option<Pairing>> {
        let mut pairings = self.pairings.lock().await;
        if let Some(game) = self.rooms.store.game_of(&person).await? {
            link.seat(self.rooms.open(&game), Player::Person(person));
            return Ok(None);
        }
        // An invitation that is waiting holds a place for whoever brings it.
        let is_expected = matches!(&entry, Entry::Friend { invitation, .. }
            if is_waited_at(&pairings, &Pairing::Invitation(GameId::for_invitation(invitation))));
        if !is_expected && !admits_newcomer() {
            link.close(Closure::Full);
            return Ok(None);
        }
        let waiter = |language, part, figures| Waiter {
            person,
            link: link.clone(),
            language,
            part,
            figures,
            since: clock::now(),
        };
        let (mut arrival, pairing) = match entry {
            Entry::Study { .. } | Entry::Agent => unreachable!("these are not ways into the demo"),
            Entry::Against { language, part, agent } => {
                self.start_against(waiter(language, part, false), agent).await;
                return Ok(None);
            }
            Entry::ChatModel { language, part, name, figures } => {
                self.start_with_chat_model(waiter(language, part, figures), &name).await;
                return Ok(None);
            }
            Entry::Pronouns { language } => {
                self.start_pronouns(waiter(language, Part::Turns, false)).await?;
                return Ok(None);
            }
            Entry::Model { language, part, figures } => (waiter(language, part, figures), None),
            Entry::Stranger { language, figures } => {
                let arrival = waiter(language.clone(), Part::Turns, figures);
                (arrival, Some(Pairing::Strangers { language, figures }))
            }
            Entry::Friend { language, part, invitation, figures } => {
                let game = GameId::for_invitation(&invitation);
                (waiter(language, part, figures), Some(Pairing::Invitation(game)))
            }
        };
        // One token waits in one place, however many tabs or ways in it tries.
        for (_, older) in pairings.extract_if(|_, waiter| waiter.person == arrival.person) {
            older.link.close(Closure::Replaced);
            arrival.since = older.since;
        }
        match &pairing {
            _ if self.rooms.services.translations.get(&arrival.language).is_none() => {
                link.close(Closure::NotOffered)
            }
            None if !model_plays(
                self.repertoire(),
                &arrival.language,
                arrival.part,
                arrival.figures,
            ) =>
            {
                link.close(Closure::NotOffered)
            }
            None => self.start(arrival, None, None).await,
            Some(Pairing::Invitation(game)) if self.rooms.store.listing(game).await?.is_some() => {
                link.close(Closure::Taken)
            }
            Some(pairing) => {
                match pairings.remove(pairing).filter(|waiter| !waiter.link.is_closed()) {
                    Some(first) => self.start(first, Some(arrival), Some(pairing)).await,
                    None => {
                        let offered = self.offers_model(pairing);
                        let model_at = offered.then_some(arrival.since + OFFER_MODEL_AFTER);
                        link.send(ServerFrame::Waiting { now: clock::now(), model_at });
                        pairings.insert(pairing.clone(), arrival);
                        return Ok(Some(pairing.clone()));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Gives the model to somebody who is still waiting for a stranger.
    pub async fn take_model(&self, pairing: &Pairing, link: &Link) {
        let mut pairings = self.pairings.lock().await;
        let offered = self.offers_model(pairing);
        match offered.then(|| stand_up(&mut pairings, pairing, link)).flatten() {
            Some(waiter) => self.start(waiter, None, None).await,
            None => link.send(ServerFrame::Refused { id: None, reason: Refusal::NotPlaying }),
        }
    }

    pub async fn leave(&self, pairing: &Pairing, link: &Link) {
        stand_up(&mut *self.pairings.lock().await, pairing, link);
    }

    /// The languages and games in which somebody is waiting for a stranger.
    pub async fn strangers(&self) -> Vec<(Language, bool)> {
        let pairings = self.pairings.lock().await;
        let languages = self.rooms.services.translations.all().map(|words| words.language());
        languages
            .flat_map(|language| [false, true].map(|figures| (language.clone(), figures)))
            .filter(|(language, figures)| {
                let pairing = Pairing::Strangers { language: language.clone(), figures: *figures };
                is_waited_at(&pairings, &pairing)
            })
            .collect()
    }

    fn offers_model(&self, pairing: &Pairing) -> bool {
        let Pairing::Strangers { language, figures } = pairing else { return false };
        model_plays(self.repertoire(), language, Part::Turns, *figures)
    }

    fn repertoire(&self) -> &Repertoire {
        self.rooms.services.inference.repertoire()
    }

    async fn start_against(&self, arrival: Waiter, agent: String) {
        if !self.rooms.services.agents.on_call().contains(&agent) {
            return arrival.link.close(Closure::NotOffered);
        }
        self.start_with_program(arrival, Player::Agent(agent), None).await;
    }

    async fn start_with_chat_model(&self, arrival: Waiter, name: &str) {
        let mut offered = self.rooms.services.chat.available().map(|service| &service.model);
        let Some(model) = offered.find(|it| it.name == name && (it.sees() || !arrival.figures))
        else {
            return arrival.link.close(Closure::NotOffered);
        };
        let [speaker, listener] = [(); 2].map(|()| Some(model.clone()));
        let seats = ChatSeats { speaker, listener, debrief: String::new() };
        self.start_with_program(arrival, model.player(), Some(&seats)).await;
    }

    async fn start_with_program(&self, arrival: Waiter, program: Player, chat: Option<&ChatSeats>) {
        let Some(words) = self.rooms.services.translations.get(&arrival.language) else {
            return arrival.link.close(Closure::NotOffered);
        };
        let task = if arrival.figures { TaskName::Reference } else { TaskName::Colours };
        let record = self.deal(&arrival, program, None);
        self.seat(record.equipped(&words.get(&task.key("rules")), chat), arrival, None).await;
    }

    async fn start_pronouns(&self, arrival: Waiter) -> anyhow::Result<()> {
        let (id, players) =
            (GameId::random(&mut rand::rng()), vec![Player::Person(arrival.person.clone())]);
        let seating = Seating {
            id,
            language: arrival.language.clone(),
            players,
            now: clock::now(),
            seed: rand::random(),
            in_group: None,
        };
        let models = &self.rooms.services.inference;
        let record = pronouns::demo(seating, self.options.rounds, LONG_ABSENCE, models).await?;
        self.seat(AnyRecord::Pronouns(record), arrival, None).await;
        Ok(())
    }

    /// Starts a game on `first`'s terms. With no `second`, the model is the partner.
    async fn start(&self, first: Waiter, second: Option<Waiter>, pairing: Option<&Pairing>) {
        let models = &self.rooms.services.inference;
        let version = if first.figures { models.picture_version() } else { models.version() };
        let model = || Player::Model(version.into());
        let partner =
            second.as_ref().map_or_else(model, |second| Player::Person(second.person.clone()));
        self.seat(self.deal(&first, partner, pairing), first, second).await;
    }

    async fn seat(&self, record: AnyRecord, first: Waiter, second: Option<Waiter>) {
        let write = with_record!(&record, record => Write::game(record));
        let room = self.rooms.store.commit(vec![write]).await.map(|()| self.rooms.start(record));
        for waiter in [Some(first), second].into_iter().flatten() {
            match &room {
                Ok(room) => waiter.link.seat(room.clone(), Player::Person(waiter.person)),
                Err(_) => waiter.link.cut(),
            }
        }
    }

    fn deal(&self, first: &Waiter, partner: Player, pairing: Option<&Pairing>) -> AnyRecord {
        let (away_limit_ms, idle_limit_ms) = match (&partner, pairing) {
            (Player::Agent(_), _) => (Some(ABSENCE_FROM_AGENT), Some(IDLENESS_WITH_AGENT)),
            (_, Some(Pairing::Strangers { .. })) => (None, Some(self.options.idle_ms)),
            _ => (Some(LONG_ABSENCE), None),
        };
        let scoring = self.repertoire().listens(&first.language);
        let terms = Terms {
            figures: first.figures,
            takes_turns: first.part == Part::Turns,
            scoring,
            any_language: scoring && !self.repertoire().games.contains(&first.language),
            away_limit_ms,
            idle_limit_ms,
        };
        let mut players = [Player::Person(first.person.clone()), partner];
        if first.part == Part::Listener {
            players.reverse();
        }
        let id = if let Some(Pairing::Invitation(game)) = pairing {
            game.clone()
        } else {
            GameId::random(&mut rand::rng())
        };
        let seating = Seating {
            id,
            language: first.language.clone(),
            players: players.into(),
            now: clock::now(),
            seed: rand::random(),
            in_group: None,
        };
        AnyRecord::Reference(deal(seating, self.options, terms))
    }
}

/// Whether the model can be the partner of somebody who asks for `part`.
pub fn model_plays(
    repertoire: &Repertoire,
    language: &Language,
    part: Part,
    figures: bool,
) -> bool {
    match (figures, part) {
        // Taking turns, it has heard each figure named before it speaks.
        (true, _) => part != Part::Listener || Examples::has_figures(language),
        (false, Part::Speaker) => repertoire.listens(language),
        (false, _) => repertoire.speaks(language),
    }
}

fn is_waited_at(pairings: &HashMap<Pairing, Waiter>, pairing: &Pairing) -> bool {
    pairings.get(pairing).is_some_and(|waiter| !waiter.link.is_closed())
}

fn stand_up(
    pairings: &mut HashMap<Pairing, Waiter>,
    pairing: &Pairing,
    link: &Link,
) -> Option<Waiter> {
    pairings
        .get(pairing)
        .is_some_and(|waiter| waiter.link == *link)
        .then(|| pairings.remove(pairing))?
}
