//! The open demo's ways in: the model, a friend, a stranger, or the pronoun game.

use std::collections::HashMap;

use deixis_model::{Language, Style};
use deixis_protocol::{Closure, Entry, Part, Refusal, ServerFrame};
use tokio::sync::Mutex;

use crate::{
    clock::{self, MINUTE, Millis, SECOND, Time},
    colours::{Deal, Manner, Pace, Record, Roles, Settings},
    game::GameId,
    link::Link,
    player::{Player, Pseudonym},
    room::{Rooms, Services},
    store::{DEMO, Store, Write},
    tasks::{AnyRecord, Seating, with_record},
    web::Pass,
};

/// How long somebody waits for a stranger before the model is offered.
const OFFER_MODEL_AFTER: Millis = 10 * SECOND;
/// Friends and the model will wait out a long break; a stranger will not.
const LONG_ABSENCE: Millis = 60 * MINUTE;
/// A game holds one of its agent's connections, so an abandoned one must end soon.
const ABSENCE_FROM_AGENT: Millis = 15 * SECOND;
const IDLENESS_WITH_AGENT: Millis = 2 * MINUTE;

/// The demo's flags.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "The demo")]
pub struct Options {
    /// Rounds in a game
    #[arg(long, env = "DEIXIS_ROUNDS", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
    pub rounds: u16,
    /// Milliseconds of feedback after each click
    #[arg(long, env = "DEIXIS_FEEDBACK_MS", default_value_t = 3000, value_name = "MS", value_parser = clap::value_parser!(Millis).range(0..=60_000))]
    pub feedback_ms: Millis,
    /// How fast the model plays
    #[arg(long, env = "DEIXIS_PACE", value_enum, default_value_t)]
    pub pace: Pace,
    /// How the model speaks: `clear` reasons about the listener, `plain` samples as people talk
    #[arg(long, env = "DEIXIS_STYLE", default_value = "clear", value_parser = crate::cli::by_name::<Style>)]
    pub style: Style,
    /// Makes the model say the same of the same colours [default: a new seed for each game]
    #[arg(long, env = "DEIXIS_SEED")]
    pub seed: Option<u64>,
}

/// Where at most one person waits: the next to come is their partner.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Bench {
    Strangers(Language),
    Invitation(GameId),
}

struct Waiter {
    person: Pseudonym,
    link: Link,
    language: Language,
    part: Part,
    since: Time,
}

pub struct Demo {
    options: Options,
    pub rooms: Rooms,
    /// Held across the commit of a new game, so that nobody gets two.
    benches: Mutex<HashMap<Bench, Waiter>>,
}

impl Demo {
    /// Takes up the demo's games where they were.
    pub async fn open(options: Options, store: Store, services: Services) -> anyhow::Result<Self> {
        let rooms = Rooms::new(store, services);
        rooms.resume(DEMO).await?;
        Ok(Self { options, rooms, benches: Mutex::default() })
    }

    /// Seats a person, or has them wait on the bench that is returned.
    pub async fn admit(
        &self,
        person: Pseudonym,
        entry: Entry,
        link: &Link,
        pass: &Pass,
    ) -> anyhow::Result<Option<Bench>> {
        let mut benches = self.benches.lock().await;
        if let Some(game) = self.rooms.store.game_of(&person).await? {
            link.seat(self.rooms.open(&game), Player::Person(person));
            return Ok(None);
        }
        if !pass.admits_newcomer() {
            link.close(Closure::Full);
            return Ok(None);
        }
        let (language, part, bench) = match entry {
            Entry::Study { .. } | Entry::Agent => unreachable!("these are not ways into the demo"),
            Entry::Against { language, part, agent } => {
                let comer =
                    Waiter { person, link: link.clone(), language, part, since: clock::now() };
                self.start_against(comer, agent).await;
                return Ok(None);
            }
            Entry::Pronouns { language } => {
                let comer = Waiter {
                    person,
                    link: link.clone(),
                    language,
                    part: Part::Turns,
                    since: clock::now(),
                };
                self.start_pronouns(comer).await?;
                return Ok(None);
            }
            Entry::Model { language, part } => (language, part, None),
            Entry::Stranger { language } => {
                (language.clone(), Part::Turns, Some(Bench::Strangers(language)))
            }
            Entry::Friend { language, part, invitation } => {
                (language, part, Some(Bench::Invitation(GameId::for_invitation(&invitation))))
            }
        };
        let mut comer = Waiter { person, link: link.clone(), language, part, since: clock::now() };
        // One token waits in one place, however many tabs or ways in it tries.
        for (_, older) in benches.extract_if(|_, waiter| waiter.person == comer.person) {
            older.link.close(Closure::Replaced);
            comer.since = older.since;
        }
        match &bench {
            _ if self.rooms.services.translations.get(&comer.language).is_none() => {
                link.close(Closure::NotOffered)
            }
            None if !self.rooms.services.inference.knows(&comer.language) => {
                link.close(Closure::NotOffered)
            }
            None => self.start(comer, None, None).await,
            Some(Bench::Invitation(game)) if self.rooms.store.listing(game).await?.is_some() => {
                link.close(Closure::Taken)
            }
            Some(bench) => match benches.remove(bench).filter(|waiter| !waiter.link.is_closed()) {
                Some(first) => self.start(first, Some(comer), Some(bench)).await,
                None => {
                    let offered = matches!(bench, Bench::Strangers(_))
                        && self.rooms.services.inference.knows(&comer.language);
                    let model_at = offered.then_some(comer.since + OFFER_MODEL_AFTER);
                    link.send(ServerFrame::Waiting { now: clock::now(), model_at });
                    benches.insert(bench.clone(), comer);
                    return Ok(Some(bench.clone()));
                }
            },
        }
        Ok(None)
    }

    /// Gives the model to somebody who is still waiting for a stranger.
    pub async fn take_model(&self, bench: &Bench, link: &Link) {
        let mut benches = self.benches.lock().await;
        let offered = matches!(bench, Bench::Strangers(language) if self.rooms.services.inference.knows(language));
        match offered.then(|| stand_up(&mut benches, bench, link)).flatten() {
            Some(waiter) => self.start(waiter, None, None).await,
            None => link.send(ServerFrame::Refused { id: None, reason: Refusal::NotPlaying }),
        }
    }

    pub async fn leave(&self, bench: &Bench, link: &Link) {
        stand_up(&mut *self.benches.lock().await, bench, link);
    }

    async fn start_against(&self, comer: Waiter, agent: String) {
        if self.rooms.services.translations.get(&comer.language).is_none()
            || !self.rooms.services.agents.on_call().contains(&agent)
        {
            return comer.link.close(Closure::NotOffered);
        }
        self.seat(self.deal(&comer, Player::Agent(agent), None), comer, None).await;
    }

    async fn start_pronouns(&self, comer: Waiter) -> anyhow::Result<()> {
        let (id, players) =
            (GameId::random(&mut rand::rng()), vec![Player::Person(comer.person.clone())]);
        let seating = Seating { id, language: comer.language.clone(), players };
        let (oracle, rounds) = (&self.rooms.services.oracle, self.options.rounds.into());
        let record = oracle.demo(seating, rounds, LONG_ABSENCE, &mut rand::rng())?;
        self.seat(AnyRecord::Pronouns(record), comer, None).await;
        Ok(())
    }

    /// Starts a game on `first`'s terms. With no `second`, the model is the partner.
    async fn start(&self, first: Waiter, second: Option<Waiter>, bench: Option<&Bench>) {
        let model = || Player::Model(self.rooms.services.inference.version().into());
        let partner =
            second.as_ref().map_or_else(model, |second| Player::Person(second.person.clone()));
        self.seat(self.deal(&first, partner, bench), first, second).await;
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

    fn deal(&self, first: &Waiter, partner: Player, bench: Option<&Bench>) -> AnyRecord {
        let rng = &mut rand::rng();
        let Options { rounds, feedback_ms, pace, style, seed } = self.options;
        let published = Settings::default();
        let (away_limit_ms, idle_limit_ms) = match (&partner, bench) {
            (Player::Agent(_), _) => (ABSENCE_FROM_AGENT, Some(IDLENESS_WITH_AGENT)),
            (_, Some(Bench::Strangers(_))) => (published.away_limit_ms, None),
            _ => (LONG_ABSENCE, None),
        };
        let settings = Settings {
            rounds: rounds.into(),
            roles: if first.part == Part::Turns { Roles::Swap } else { Roles::Fixed },
            pause_ms: feedback_ms,
            scoring: self.rooms.services.inference.knows(&first.language),
            show_belief: true,
            disclose_partner: true,
            away_limit_ms,
            idle_limit_ms,
            model: Manner {
                pace,
                style,
                seed: seed.unwrap_or_else(|| rand::random::<u32>().into()),
            },
            ..published
        };
        let mut players = [Player::Person(first.person.clone()), partner];
        if first.part == Part::Listener {
            players.reverse();
        }
        let id = if let Some(Bench::Invitation(game)) = bench {
            game.clone()
        } else {
            GameId::random(rng)
        };
        let contexts = settings.draw(rng).expect("the published thresholds can be met");
        let deals = Deal::all(&contexts, settings.roles, rng);
        let language = first.language.clone();
        AnyRecord::Colours(Record::new(id, language, settings, players.into(), deals, clock::now()))
    }
}

fn stand_up(benches: &mut HashMap<Bench, Waiter>, bench: &Bench, link: &Link) -> Option<Waiter> {
    benches.get(bench).is_some_and(|waiter| waiter.link == *link).then(|| benches.remove(bench))?
}
