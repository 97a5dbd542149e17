//! The one place that decides what a player may know.

use deixis_engine::{
    game::{Cause, Ending, Response, Seat, WHOLE_WIN},
    names::to_name,
    player::Player,
    time::Time,
};
use deixis_model::{Condition, trials::words};
use deixis_protocol::{
    BlockTally, Company, Feedback, GameOf, Line, Outcome, Phase, Referent, Role, Rules, Summary,
    Tally, View,
};

use super::{
    Game, Message, Record, Reference, Round, Stimulus, descriptions, group, is_colour,
    scoring::{belief, model_is_right},
};
use crate::pictures::address;

pub fn view(game: &Game, seat: Seat, now: Time) -> View {
    let (record, deal) = (game.record(), &game.round().deal);
    let settings = &record.settings;
    let partner = record.seats().find(|&other| other != seat).map(|other| record.holder(other));
    let disclosed = partner.filter(|_| settings.disclose_partner && !record.is_group());
    let rules = Rules {
        columns: settings.columns,
        chat: settings.chat.clone(),
        company: match partner {
            None => Company::Nobody,
            Some(Player::Recording) => Company::Recording,
            Some(_) => Company::Partner,
        },
        background: settings.background.as_ref().map(to_name),
    };
    let (colors, referents) = match &deal.stimulus {
        Stimulus::Colours { context, .. } => {
            (Some(deal.arrange(seat, context.colours())), Vec::new())
        }
        Stimulus::Listed { referents, .. } => (
            None,
            deal.arrange(seat, Vec::from_iter(referents.iter().map(|name| referent(record, name)))),
        ),
    };
    View {
        round: record.reached(),
        rounds: record.rounds.len(),
        score: gives_feedback(game).then(|| wins(record.begun(), seat)),
        partner: disclosed.and_then(Player::kind),
        agent: match disclosed {
            Some(Player::Agent(name)) => Some(name.clone()),
            Some(_) => settings.chat_models.iter().flatten().next().map(|model| model.name.clone()),
            None => None,
        },
        shows_belief: shows_belief(game),
        colors,
        referents,
        upcoming: upcoming(record),
        rules: Some(rules).filter(|rules| *rules != Rules::default()),
        briefing: settings.briefing.as_ref().filter(|_| game.needs_briefing(seat)).cloned(),
        until: game.until(),
        group: group::view(game, seat, gives_feedback(game) && is_told_all(game, seat)),
        of: settings
            .in_group
            .as_ref()
            .map(|group| GameOf { game: group.leg + 1, games: group.legs }),
        phase: phase(game, seat),
        notice: game.notice(seat, now),
        summary: record.ending.map(|(ending, _)| summary(game, seat, ending)),
    }
}

fn referent(record: &Record, name: &str) -> Referent {
    if is_colour(name) {
        Referent::Color(name.into())
    } else {
        Referent::Picture(address_of(record, name))
    }
}

fn address_of(record: &Record, id: &str) -> String {
    record.settings.pictures.get(id).map_or_else(String::new, |digest| address(digest))
}

/// Sorted, since a list's own order may begin with the target.
fn upcoming(record: &Record) -> Vec<String> {
    let number = record.reached();
    let Some(next) = record.rounds.get(number).filter(|_| record.ending.is_none()) else {
        return Vec::new();
    };
    let is_new =
        |id: &&String| record.round(number).deal.stimulus.pictures().all(|shown| shown != *id);
    let mut addresses: Vec<_> =
        next.deal.stimulus.pictures().filter(is_new).map(|id| address_of(record, id)).collect();
    addresses.sort();
    addresses
}

/// This round's messages. All seats see the same.
pub fn chat(game: &Game) -> impl Iterator<Item = Line> {
    (1..).zip(&game.round().messages).map(|(number, message)| line(game, number, message))
}

pub(super) fn line(game: &Game, number: usize, message: &Message) -> Line {
    let (round, role) = (game.round().number, game.round().deal.role(message.seat));
    let seat = game.record().is_group().then_some(message.seat.0);
    Line { round, number, role, seat, text: message.text.clone() }
}

fn shows_belief(game: &Game) -> bool {
    game.record().settings.scoring && game.record().settings.show_belief
}

fn gives_feedback(game: &Game) -> bool {
    game.record().settings.feedback && game.record().tenures.len() > 1
}

/// Whether a seat's feedback goes beyond its own being right.
fn is_told_all(game: &Game, seat: Seat) -> bool {
    game.round().deal.role(seat) == Role::Speaker || !game.record().settings.own_feedback
}

/// To the nearest whole. A round that is still open counts for nothing, or the score would give it away.
fn wins<'a>(rounds: impl Iterator<Item = &'a Round>, seat: Seat) -> usize {
    let played = rounds.filter(|round| !round.responses.is_empty() && round.is_over());
    (played.map(|round| round.winnings(seat)).sum::<usize>() + WHOLE_WIN / 2) / WHOLE_WIN
}

fn phase(game: &Game, seat: Seat) -> Phase {
    let (round, role) = (game.round(), game.round().deal.role(seat));
    let places = &round.deal.places[seat.0];
    let target = places[round.deal.stimulus.target()];
    let belief = shows_belief(game).then(|| belief(round)).flatten();
    let belief = belief.map(|belief| round.deal.arrange(seat, belief.to_vec()).into());
    // A pair has one click between them.
    let response =
        if game.record().is_group() { round.response(seat) } else { round.responses.first() };
    let clicked =
        response.and_then(|response| response.choice.clicked).map(|clicked| places[clicked]);
    match role {
        _ if game.is_preparing() => Phase::Preparing { role },
        Role::Listener if !round.is_over() => {
            clicked.map_or(Phase::Guessing, |place| Phase::Chosen { place })
        }
        Role::Speaker if !round.is_over() => Phase::Describing { target, belief },
        _ => {
            let is_told = is_told_all(game, seat) || clicked == Some(target);
            let feedback = Feedback {
                target: Some(target).filter(|_| is_told),
                clicked,
                belief: belief.filter(|_| is_told),
            };
            let is_unanswered = |response: &Response<Reference>| response.choice.is_timed_out();
            let timed_out =
                response.map_or(round.responses.iter().any(is_unanswered), is_unanswered);
            Phase::Over { role, feedback: gives_feedback(game).then_some(feedback), timed_out }
        }
    }
}

fn summary(game: &Game, viewer: Seat, ending: Ending) -> Summary {
    let outcome = match ending {
        Ending::Finished => Outcome::Finished,
        Ending::Stopped { .. } => Outcome::Stopped,
        Ending::Lost { seat, cause: Cause::Unloaded } if seat == viewer => Outcome::Stopped,
        Ending::Lost { seat, .. } if seat == viewer => Outcome::YouLeft,
        Ending::Lost { .. } => Outcome::PartnerLeft,
    };
    let tallies = Condition::ALL.map(|condition| tally(game, viewer, condition));
    let tallies =
        tallies.into_iter().filter(|tally| gives_feedback(game) && tally.rounds > 0).collect();
    let has_blocks = gives_feedback(game) && game.round().deal.stimulus.condition().is_none();
    Summary {
        outcome,
        tallies,
        blocks: if has_blocks { blocks(game.record(), viewer) } else { Vec::new() },
    }
}

fn blocks(record: &Record, viewer: Seat) -> Vec<BlockTally> {
    let played: Vec<_> = record.begun().filter(|round| round.is_over()).collect();
    let tally = |rounds: &[&Round]| BlockTally {
        rounds: rounds.len(),
        listener_right: wins(rounds.iter().copied(), viewer),
        words: rounds
            .iter()
            .flat_map(|round| descriptions(round))
            .map(|(_, said)| words(&said.text))
            .sum(),
    };
    played.chunk_by(|one, next| one.deal.block == next.deal.block).map(tally).collect()
}

fn tally(game: &Game, viewer: Seat, condition: Condition) -> Tally {
    let played =
        |round: &&Round| round.deal.stimulus.condition() == Some(condition) && round.is_over();
    let rounds = game.record().rounds.iter().filter(played);
    let verdicts = rounds.clone().filter_map(model_is_right).filter(|_| shows_belief(game));
    let own = Vec::from_iter(rounds.clone().filter(|round| model_listens(game.record(), round)));
    Tally {
        condition,
        rounds: rounds.clone().count(),
        listener_right: wins(rounds, viewer),
        scored: verdicts.clone().count(),
        model_right: verdicts.filter(|&right| right).count(),
        model_listened: (!own.is_empty()).then(|| [wins(own.iter().copied(), viewer), own.len()]),
    }
}

/// Only where the players may know it.
fn model_listens(record: &Record, round: &Round) -> bool {
    let is_model = |player: &Player| matches!(player, Player::Model(_)) && !player.is_chat_model();
    let mut listeners = record.seats().filter(|&seat| round.deal.role(seat) == Role::Listener);
    record.settings.disclose_partner
        && !record.is_group()
        && listeners.any(|seat| is_model(record.holder_in(seat, round.number)))
}
