//! Games that come from a table of trials, or from Refbank's tables.

use std::collections::{BTreeMap, HashMap};

use deixis_engine::{
    game::{Ending, GameId, Response, Seat, Tenure},
    player::Player,
    time::Time,
};
use deixis_model::Language;
use serde::{Deserialize, Serialize};

use super::{Choice, Deal, Message, Origin, Record, Roles, Round, Settings, partner};

/// What a table says of a trial that its deal and its moves cannot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stated {
    pub study: String,
    pub group: String,
    pub origin: Origin,
    pub part: String,
    pub repetition: Option<u32>,
    /// The description's words and messages.
    pub counts: Option<[usize; 2]>,
    pub first_key_ms: Option<u64>,
    /// For each message.
    pub sent_ms: Vec<Option<u64>>,
    /// By the listener's name.
    pub click_ms: BTreeMap<String, u64>,
    /// The numbers of the messages that are no part of a description, such as small talk.
    pub irrelevant: Vec<usize>,
    /// Why this trial is excluded, where its whole game is not.
    pub exclusion: Option<String>,
    /// Refbank's cells on the trial's condition, by column.
    pub condition: BTreeMap<String, String>,
    /// And those on each of its players.
    pub players: BTreeMap<String, BTreeMap<String, String>>,
}

impl Deal {
    /// Present in an imported game.
    pub fn stated(&self) -> Option<&Stated> {
        self.labels.as_ref()?.stated.as_deref()
    }
}

/// A round with whoever had each of its seats, apart from any game.
#[derive(Clone)]
pub struct Seated {
    pub players: Vec<Player>,
    pub round: Round,
}

impl Seated {
    /// The first of `players` speaks. No table says where the referents were, so they lie as listed.
    pub fn new(number: usize, players: Vec<Player>, deal: Deal) -> Self {
        let places = vec![Vec::from_iter(0..deal.stimulus.size()); players.len()];
        Self { players, round: Round::new(number, Deal { speaker: Seat(0), places, ..deal }) }
    }

    pub fn all(record: &Record) -> impl Iterator<Item = Self> {
        record.rounds.iter().map(|round| {
            let holder = |seat| record.holder_in(Seat(seat), round.number).clone();
            let players = (0..round.deal.places.len()).map(holder).collect();
            Self { players, round: round.clone() }
        })
    }

    pub fn stated(&mut self) -> &mut Stated {
        self.round.deal.labels.get_or_insert_default().stated.get_or_insert_default()
    }

    pub fn say(&mut self, seat: Seat, text: String, sent_ms: Option<u64>) {
        self.stated().sent_ms.push(sent_ms);
        self.round.messages.push(Message {
            seat,
            action_id: String::new(),
            text,
            after_click: false,
            sent_at: 0,
            trace: None,
            score: None,
        });
    }

    /// Lays the referents out for one seat in the order of `context`, which has the same ones.
    pub fn show(&mut self, seat: Seat, context: &[String]) {
        let by_name = |names: &[String]| {
            let mut order = Vec::from_iter(0..names.len());
            order.sort_by_key(|&index| &names[index]);
            order
        };
        let deal = &mut self.round.deal;
        for (index, place) in by_name(&deal.stimulus.referents()).into_iter().zip(by_name(context))
        {
            deal.places[seat.0][index] = place;
        }
    }

    pub fn choose(&mut self, seat: Seat, choice: Option<Choice>, click_ms: Option<u64>) {
        let name = self.players[seat.0].name().to_owned();
        self.stated().click_ms.extend(click_ms.map(|elapsed| (name, elapsed)));
        let response =
            |choice| Response { seat, action_id: String::new(), choice, made_at: 0, trace: None };
        self.round.responses.extend(choice.map(response));
    }

    /// Keeps as many players as it can in the seats that they had, with the listeners in their order.
    fn follow(&mut self, tenures: &[Vec<Tenure>]) {
        let holders =
            Vec::from_iter(tenures.iter().filter_map(|all| Some(all.last()?.player.clone())));
        if let Some(seats) = self.seats_among(&holders) {
            return self.reseat(holders, &seats);
        }
        let [first, second, ..] = &self.players[..] else { return };
        let holds = |seat: usize, player| u8::from(holders.get(seat) == Some(player));
        if holds(0, second) + holds(1, first) > holds(0, first) + holds(1, second) {
            let swapped = |seat: Seat| (seat, if seat.0 < 2 { partner(seat) } else { seat });
            let deal = &self.round.deal;
            let seats =
                deal.seats().filter(|seat| !deal.absent.contains(seat)).map(swapped).collect();
            let mut players = self.players.clone();
            players.swap(0, 1);
            self.reseat(players, &seats);
        }
    }

    /// Where each of its players sits in a group, unless one is new to it or out of order.
    fn seats_among(&self, group: &[Player]) -> Option<HashMap<Seat, Seat>> {
        let (deal, group) = (&self.round.deal, Some(group).filter(|group| group.len() > 2)?);
        let find = |seat: Seat| group.iter().position(|holder| *holder == self.players[seat.0]);
        let speaker = find(deal.speaker)?;
        let listeners: Vec<_> = deal.listeners().map(find).collect::<Option<_>>()?;
        let fits = listeners.is_sorted_by(|one, next| one < next) && !listeners.contains(&speaker);
        let seats = deal.listeners().zip(listeners).chain([(deal.speaker, speaker)]);
        fits.then(|| seats.map(|(old, new)| (old, Seat(new))).collect())
    }

    /// Moves each of its players to another seat. Any other seat of `players` is absent.
    fn reseat(&mut self, players: Vec<Player>, seats: &HashMap<Seat, Seat>) {
        let Round { deal, messages, responses, .. } = &mut self.round;
        let mut places = vec![Vec::from_iter(0..deal.stimulus.size()); players.len()];
        seats.iter().for_each(|(old, new)| places[new.0].clone_from(&deal.places[old.0]));
        deal.places = places;
        deal.absent = deal.seats().filter(|seat| seats.values().all(|new| new != seat)).collect();
        let movers = (messages.iter_mut().map(|message| &mut message.seat))
            .chain(responses.iter_mut().map(|response| &mut response.seat))
            .chain([&mut deal.speaker]);
        movers.for_each(|seat| *seat = seats[seat]);
        self.players = players;
    }
}

/// Makes a finished game of rounds that are in order and not empty. No table has dates, so all
/// of it happens `at` one moment.
pub fn game(id: GameId, language: Language, rounds: Vec<Seated>, at: Time) -> Record {
    let speaker = |seated: &Seated| seated.players[seated.round.deal.speaker.0].clone();
    let is_fixed = rounds.iter().all(|seated| speaker(seated) == speaker(&rounds[0]));
    let first = rounds[0].round.number;
    let settings = Settings {
        rounds: rounds[rounds.len() - 1].round.number,
        roles: if is_fixed { Roles::Fixed } else { Roles::Swap },
        scoring: false,
        origin: rounds[0].round.deal.stated().map(|stated| stated.origin.clone()),
        ..Settings::default()
    };
    let mut tenures = Vec::<Vec<Tenure>>::new();
    let seat = |mut seated: Seated| {
        seated.follow(&tenures);
        let Seated { players, mut round } = seated;
        tenures.resize(tenures.len().max(players.len()), Vec::new());
        for (tenures, player) in tenures.iter_mut().zip(players) {
            if tenures.last().is_none_or(|tenure| tenure.player != player) {
                let from_round = if tenures.is_empty() { first } else { round.number };
                tenures.push(Tenure { player, from_round, started_at: at, cause: None });
            }
        }
        round.messages.iter_mut().for_each(|message| message.sent_at = at);
        round.responses.iter_mut().for_each(|response| response.made_at = at);
        round.responses.sort_by_key(|response| response.seat.0);
        Round { started_at: Some(at), ..round }
    };
    let rounds = rounds.into_iter().map(seat).collect();
    let ending = Some((Ending::Finished, at));
    Record { id, language, settings, created_at: at, tenures, rounds, ending }
}
