//! The one place that decides what a player may know.

use deixis_model::Condition;
use deixis_protocol::{Feedback, Line, Outcome, Phase, Role, Summary, Tally, View};

use super::{Game, Message, Round};
use crate::{
    clock::Time,
    game::{Ending, Seat},
    player::Player,
};

impl Game {
    pub fn view(&self, seat: Seat, now: Time) -> View {
        let (record, deal) = (self.record(), &self.round().deal);
        let settings = &record.settings;
        View {
            round: record.reached(),
            rounds: record.rounds.len(),
            score: settings
                .feedback
                .then(|| record.rounds.iter().filter(|round| round.is_won()).count()),
            partner: settings.disclose_partner.then(|| record.holder(seat.other()).kind()),
            agent: match record.holder(seat.other()) {
                Player::Agent(name) if settings.disclose_partner => Some(name.clone()),
                _ => None,
            },
            shows_belief: self.shows_belief(),
            colors: deal.arrange(seat, deal.context.colours()),
            phase: self.phase(seat),
            notice: self.notice(seat, now),
            summary: record.ending.map(|(ending, _)| self.summary(seat, ending)),
        }
    }

    /// This round's messages. Both seats see the same.
    pub fn chat(&self) -> impl Iterator<Item = Line> {
        (1..).zip(&self.round().messages).map(|(number, message)| self.line(number, message))
    }

    pub(super) fn line(&self, number: usize, message: &Message) -> Line {
        let (round, role) = (self.round().number, self.role(message.seat));
        Line { round, number, role, text: message.text.clone() }
    }

    fn shows_belief(&self) -> bool {
        self.record().settings.scoring && self.record().settings.show_belief
    }

    fn phase(&self, seat: Seat) -> Phase {
        let round = self.round();
        let places = round.deal.places[seat.0];
        let belief = round
            .belief()
            .filter(|_| self.shows_belief())
            .map(|belief| round.deal.arrange(seat, belief));
        match (round.responses.first(), self.role(seat)) {
            (None, Role::Listener) => Phase::Guessing,
            (None, Role::Speaker) => Phase::Describing { target: places[0], belief },
            (Some(click), role) => {
                let feedback =
                    Feedback { target: places[0], clicked: places[click.choice.clicked], belief };
                Phase::Over { role, feedback: self.record().settings.feedback.then_some(feedback) }
            }
        }
    }

    fn summary(&self, viewer: Seat, ending: Ending) -> Summary {
        let outcome = match ending {
            Ending::Finished => Outcome::Finished,
            Ending::Stopped => Outcome::Stopped,
            Ending::Lost { seat, .. } if seat == viewer => Outcome::YouLeft,
            Ending::Lost { .. } => Outcome::PartnerLeft,
        };
        let tallies = Condition::ALL.map(|condition| self.tally(condition));
        let shown = |tally: &Tally| self.record().settings.feedback && tally.rounds > 0;
        Summary { outcome, tallies: tallies.into_iter().filter(shown).collect() }
    }

    fn tally(&self, condition: Condition) -> Tally {
        let played = |round: &&Round| round.deal.condition == condition && round.is_over();
        let rounds = self.record().rounds.iter().filter(played);
        let verdicts =
            rounds.clone().filter_map(Round::model_is_right).filter(|_| self.shows_belief());
        Tally {
            condition,
            rounds: rounds.clone().count(),
            listener_right: rounds.filter(|round| round.is_won()).count(),
            scored: verdicts.clone().count(),
            model_right: verdicts.filter(|&right| right).count(),
        }
    }
}
