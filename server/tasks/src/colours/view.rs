//! The one place that decides what a player may know.

use deixis_engine::{
    game::{Ending, Seat},
    player::Player,
    time::Time,
};
use deixis_model::Condition;
use deixis_protocol::{Feedback, Line, Outcome, Phase, Role, Summary, Tally, View};

use super::{
    Game, Message, Round, partner,
    scoring::{belief, model_is_right},
};

pub fn view(game: &Game, seat: Seat, now: Time) -> View {
    let (record, deal) = (game.record(), &game.round().deal);
    let settings = &record.settings;
    View {
        round: record.reached(),
        rounds: record.rounds.len(),
        score: settings
            .feedback
            .then(|| record.rounds.iter().filter(|round| round.is_won()).count()),
        partner: settings.disclose_partner.then(|| record.holder(partner(seat)).kind()),
        agent: match record.holder(partner(seat)) {
            Player::Agent(name) if settings.disclose_partner => Some(name.clone()),
            _ => None,
        },
        shows_belief: shows_belief(game),
        colors: deal.arrange(seat, deal.context.colours()),
        phase: phase(game, seat),
        notice: game.notice(seat, now),
        summary: record.ending.map(|(ending, _)| summary(game, seat, ending)),
    }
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

fn phase(game: &Game, seat: Seat) -> Phase {
    let round = game.round();
    let places = round.deal.places[seat.0];
    let belief =
        belief(round).filter(|_| shows_belief(game)).map(|belief| round.deal.arrange(seat, belief));
    match (round.responses.first(), game.round().deal.role(seat)) {
        (None, Role::Listener) => Phase::Guessing,
        (None, Role::Speaker) => Phase::Describing { target: places[0], belief },
        (Some(click), role) => {
            let feedback =
                Feedback { target: places[0], clicked: places[click.choice.clicked], belief };
            Phase::Over { role, feedback: game.record().settings.feedback.then_some(feedback) }
        }
    }
}

fn summary(game: &Game, viewer: Seat, ending: Ending) -> Summary {
    let outcome = match ending {
        Ending::Finished => Outcome::Finished,
        Ending::Stopped => Outcome::Stopped,
        Ending::Lost { seat, .. } if seat == viewer => Outcome::YouLeft,
        Ending::Lost { .. } => Outcome::PartnerLeft,
    };
    let tallies = Condition::ALL.map(|condition| tally(game, condition));
    let shown = |tally: &Tally| game.record().settings.feedback && tally.rounds > 0;
    Summary { outcome, tallies: tallies.into_iter().filter(shown).collect() }
}

fn tally(game: &Game, condition: Condition) -> Tally {
    let played = |round: &&Round| round.deal.condition == condition && round.is_over();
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
