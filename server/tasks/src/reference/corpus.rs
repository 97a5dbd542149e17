//! Between a game's record and the corpus's rounds.

use deixis_engine::{
    game::{Cause, Ending, GameId, Response, Seat, Tenure},
    player::{Player, Pseudonym, STAND_IN},
};
use deixis_model::corpus::{self, Kind};
use deixis_protocol::Role;

use super::{Choice, Deal, Message, Record, Roles, Round, Settings, Stimulus, partner};

/// The rounds of drawn colours that ended in a click, without erased messages.
///
/// If `stand_in`, any model in them is labelled so.
pub fn to_corpus(record: &Record, stand_in: bool) -> Vec<corpus::Round> {
    let rounds = record.rounds.iter().filter(|_| !record.is_group());
    rounds.filter_map(|round| corpus_round(record, round, stand_in)).collect()
}

fn corpus_round(record: &Record, round: &Round, stand_in: bool) -> Option<corpus::Round> {
    let (deal, click) = (&round.deal, round.responses.first()?);
    let Stimulus::Colours { condition, context } = deal.stimulus else { return None };
    let player = |seat: Seat| {
        let (kind, pseudonym) = match record.holder_in(seat, round.number) {
            Player::Person(pseudonym) => (Kind::Human, pseudonym.clone()),
            Player::Model(version) => {
                let label = if stand_in && !version.starts_with(STAND_IN) { STAND_IN } else { "" };
                (
                    Kind::Model(format!("{label}{version}")),
                    Pseudonym::of(version.trim_start_matches(STAND_IN)),
                )
            }
            Player::Agent(name) => (Kind::Agent(name.clone()), Pseudonym::of(name)),
            Player::Recording | Player::Nobody => return None,
        };
        let places = deal.places[seat.0][..].try_into().ok()?;
        Some(corpus::Player { kind, pseudonym: pseudonym.0, places })
    };
    let kept = round.messages.iter().filter(|message| !message.text.is_empty());
    let messages = kept.map(|message| corpus::Message {
        role: match deal.role(message.seat) {
            Role::Speaker => corpus::Role::Speaker,
            Role::Listener => corpus::Role::Listener,
        },
        text: message.text.clone(),
        // A file has no other mark for a late message, so it must not tie with the click.
        sent_at: if message.after_click {
            message.sent_at.max(click.made_at + 1)
        } else {
            message.sent_at
        },
    });
    Some(corpus::Round {
        game: record.id.0.clone(),
        number: round.number as u32,
        language: record.language.clone(),
        condition,
        context,
        speaker: player(deal.speaker)?,
        listener: player(deal.listener()?)?,
        clicked: click.choice.clicked?,
        clicked_at: click.made_at,
        messages: messages.collect(),
    })
}

/// Makes a finished game of one game's rounds, which are in order and not empty.
pub fn from_corpus(rounds: &[corpus::Round]) -> Record {
    let began = |round: &corpus::Round| {
        round.messages.iter().map(|message| message.sent_at).fold(round.clicked_at, i64::min)
    };
    let (first, last) = (&rounds[0], &rounds[rounds.len() - 1]);
    let mut record = Record {
        id: GameId(first.game.clone()),
        language: first.language.clone(),
        settings: Settings { rounds: last.number as usize, scoring: false, ..Settings::default() },
        created_at: began(first),
        tenures: vec![Vec::new(); 2],
        rounds: Vec::new(),
        ending: Some((Ending::Finished, last.clicked_at)),
    };
    // A file names only senders, so a silent listener is whoever is named in that seat elsewhere.
    let first_named = |player: fn(&corpus::Round) -> &corpus::Player| {
        rounds
            .iter()
            .map(player)
            .find(|player| player.kind == Kind::Human && !player.pseudonym.is_empty())
    };
    let speakers = rounds.iter().filter_map(|round| known(&round.speaker));
    let second_speaker =
        speakers.into_iter().find(|speaker| Some(speaker) != known(&first.speaker).as_ref());
    let mut seated = [
        known(&first.speaker).or(first_named(|round| &round.speaker).and_then(known)),
        known(&first.listener)
            .or(second_speaker)
            .or(first_named(|round| &round.listener).and_then(known)),
    ];
    for round in rounds {
        let swapped = known(&round.speaker)
            .is_some_and(|speaker| seated[1].as_ref() == Some(&speaker) && seated[0] != seated[1]);
        let speaker = Seat(swapped.into());
        if swapped {
            record.settings.roles = Roles::Swap;
        }
        let mut places = vec![Vec::new(); 2];
        for (seat, player) in [(speaker, &round.speaker), (partner(speaker), &round.listener)] {
            places[seat.0] = player.places.into();
            let unnamed = || Player::Person(Pseudonym::of(&format!("{} {}", round.game, seat.0)));
            let player = known(player).or(seated[seat.0].take()).unwrap_or_else(unnamed);
            let tenures = &mut record.tenures[seat.0];
            if tenures.last().is_none_or(|tenure| tenure.player != player) {
                let (from_round, cause) =
                    (round.number as usize, tenures.last().map(|_| Cause::Left));
                tenures.push(Tenure {
                    player: player.clone(),
                    from_round,
                    started_at: began(round),
                    cause,
                });
            }
            seated[seat.0] = Some(player);
        }
        let stimulus = Stimulus::Colours { condition: round.condition, context: round.context };
        let deal =
            Deal { stimulus, speaker, places, block: None, labels: None, absent: Vec::new() };
        record.rounds.push(Round { started_at: Some(began(round)), ..played(round, deal) });
    }
    record
}

fn known(player: &corpus::Player) -> Option<Player> {
    match &player.kind {
        Kind::Human => (!player.pseudonym.is_empty())
            .then(|| Player::Person(Pseudonym(player.pseudonym.clone()))),
        Kind::Model(version) => Some(Player::Model(version.clone())),
        Kind::Agent(name) => Some(Player::Agent(name.clone())),
    }
}

fn played(round: &corpus::Round, deal: Deal) -> Round {
    let message = |message: &corpus::Message| Message {
        seat: if message.role == corpus::Role::Speaker { deal.speaker } else { deal.viewer() },
        action_id: String::new(),
        text: message.text.clone(),
        // The file counted it as part of the round, whatever its time.
        after_click: false,
        sent_at: message.sent_at,
        trace: None,
        score: None,
    };
    let choice = Choice::of(round.clicked);
    Round {
        messages: round.messages.iter().map(message).collect(),
        responses: vec![Response {
            seat: deal.viewer(),
            action_id: String::new(),
            choice,
            made_at: round.clicked_at,
            trace: None,
        }],
        ..Round::new(round.number as usize, deal)
    }
}
