//! The one place that decides what a player may know.

use deixis_engine::{
    game::{Cause, Ending, Seat},
    names::to_name,
    player::Player,
    time::Time,
};
use deixis_model::{Condition, trials::words};
use deixis_protocol::{
    BlockTally, Company, Feedback, Line, Outcome, Phase, Referent, Role, Rules, Summary, Tally,
    View,
};

use super::{
    Game, Message, Record, Round, Stimulus, descriptions, is_colour,
    scoring::{belief, model_is_right},
};
use crate::pictures::address;

pub fn view(game: &Game, seat: Seat, now: Time) -> View {
    let (record, deal) = (game.record(), &game.round().deal);
    let settings = &record.settings;
    let partner = record.seats().find(|&other| other != seat).map(|other| record.holder(other));
    let disclosed = partner.filter(|_| settings.disclose_partner);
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
        score: gives_feedback(game)
            .then(|| record.rounds.iter().filter(|round| round.is_won()).count()),
        partner: disclosed.map(Player::kind),
        agent: match disclosed {
            Some(Player::Agent(name)) => Some(name.clone()),
            _ => None,
        },
        shows_belief: shows_belief(game),
        colors,
        referents,
        upcoming: upcoming(record),
        rules: Some(rules).filter(|rules| *rules != Rules::default()),
        briefing: settings.briefing.as_ref().filter(|_| game.needs_briefing(seat)).cloned(),
        until: game.until(),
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

/// This round's messages. Both seats see the same.
pub fn chat(game: &Game) -> impl Iterator<Item = Line> {
    (1..).zip(&game.round().messages).map(|(number, message)| line(game, number, message))
}

pub(super) fn line(game: &Game, number: usize, message: &Message) -> Line {
    let (round, role) = (game.round().number, game.round().deal.role(message.seat));
    Line { round, number, role, text: message.text.clone() }
}

fn shows_belief(game: &Game) -> bool {
    game.record().settings.scoring && game.record().settings.show_belief
}

fn gives_feedback(game: &Game) -> bool {
    game.record().settings.feedback && game.round().deal.listener().is_some()
}

fn phase(game: &Game, seat: Seat) -> Phase {
    let (round, role) = (game.round(), game.round().deal.role(seat));
    let places = &round.deal.places[seat.0];
    let target = places[round.deal.stimulus.target()];
    let belief =
        belief(round).filter(|_| shows_belief(game)).map(|belief| round.deal.arrange(seat, belief));
    match role {
        _ if game.is_preparing() => Phase::Preparing { role },
        Role::Listener if !round.is_over() => Phase::Guessing,
        Role::Speaker if !round.is_over() => Phase::Describing { target, belief },
        _ => {
            let choice = round.responses.first().map(|response| response.choice.clicked);
            let is_told =
                role == Role::Speaker || round.is_won() || !game.record().settings.own_feedback;
            let feedback = Feedback {
                target: Some(target).filter(|_| is_told),
                clicked: choice.flatten().map(|clicked| places[clicked]),
                belief: belief.filter(|_| is_told),
            };
            Phase::Over {
                role,
                feedback: gives_feedback(game).then_some(feedback),
                timed_out: choice == Some(None),
            }
        }
    }
}

fn summary(game: &Game, viewer: Seat, ending: Ending) -> Summary {
    let outcome = match ending {
        Ending::Finished => Outcome::Finished,
        Ending::Stopped => Outcome::Stopped,
        Ending::Lost { seat, cause: Cause::Unloaded } if seat == viewer => Outcome::Stopped,
        Ending::Lost { seat, .. } if seat == viewer => Outcome::YouLeft,
        Ending::Lost { .. } => Outcome::PartnerLeft,
    };
    let tallies = Condition::ALL.map(|condition| tally(game, condition));
    let tallies =
        tallies.into_iter().filter(|tally| gives_feedback(game) && tally.rounds > 0).collect();
    let has_blocks = gives_feedback(game) && game.round().deal.stimulus.condition().is_none();
    Summary {
        outcome,
        tallies,
        blocks: if has_blocks { blocks(game.record()) } else { Vec::new() },
    }
}

fn blocks(record: &Record) -> Vec<BlockTally> {
    let played: Vec<_> = record.begun().filter(|round| round.is_over()).collect();
    let tally = |rounds: &[&Round]| BlockTally {
        rounds: rounds.len(),
        listener_right: rounds.iter().filter(|round| round.is_won()).count(),
        words: rounds
            .iter()
            .flat_map(|round| descriptions(round))
            .map(|(_, said)| words(&said.text))
            .sum(),
    };
    played.chunk_by(|one, next| one.deal.block == next.deal.block).map(tally).collect()
}

fn tally(game: &Game, condition: Condition) -> Tally {
    let played =
        |round: &&Round| round.deal.stimulus.condition() == Some(condition) && round.is_over();
    let rounds = game.record().rounds.iter().filter(played);
    let verdicts = rounds.clone().filter_map(model_is_right).filter(|_| shows_belief(game));
    Tally {
        condition,
        rounds: rounds.clone().count(),
        listener_right: rounds.filter(|round| round.is_won()).count(),
        scored: verdicts.clone().count(),
        model_right: verdicts.filter(|&right| right).count(),
    }
}
