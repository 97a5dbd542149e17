//! A game of more than two: who speaks once somebody has left, and what each sees of the others.

use deixis_engine::{game::Seat, player::Player};
use deixis_protocol::{Group, Member};

use super::{Deal, Game, Record, Roles};

/// The rounds from `from` on, without `seat`. The turn to speak passes as often as it did, among those who are left.
pub fn deal_without(record: &Record, seat: Seat, from: usize) -> Vec<(usize, Deal)> {
    let left: Vec<_> = record.taken().filter(|&other| other != seat).collect();
    // Where nobody else was to speak, a program does not take the place of a person.
    let is_fixed = record.settings.roles == Roles::Fixed;
    let heirs = left.iter().copied().filter(|&heir| !is_fixed || record.holder(heir).is_person());
    let after = |last: Seat| {
        let in_turn = heirs.clone().min_by_key(|heir| (heir.0 <= last.0, heir.0));
        in_turn.expect("a group plays on only with a person in it")
    };
    // Who was to speak in the round before, and who does.
    let mut before =
        (from > 1).then(|| record.round(from - 1).deal.speaker).map(|speaker| (speaker, speaker));
    let rounds = record.rounds.iter().filter(|round| round.number >= from);
    let deals = rounds.map(|round| {
        let planned = round.deal.speaker;
        let speaker = match before {
            // A round in play keeps its speaker, unless that is who has left.
            _ if round.started_at.is_some() => {
                if planned == seat {
                    after(seat)
                } else {
                    planned
                }
            }
            Some((earlier, speaker)) if earlier == planned && speaker != seat => speaker,
            Some((_, speaker)) => after(speaker),
            None => left[0],
        };
        before = Some((planned, speaker));
        let is_absent = |&seat: &Seat| {
            seat != speaker && !left.contains(&seat) && round.response(seat).is_none()
        };
        let absent = record.seats().filter(is_absent).collect();
        (round.number, Deal { speaker, absent, ..round.deal.clone() })
    });
    deals.collect()
}

/// With `shows_clicks`, each listener's is there once the round is over.
pub fn view(game: &Game, viewer: Seat, shows_clicks: bool) -> Option<Group> {
    let (record, round) = (game.record(), game.round());
    let member = |seat| {
        let click = round.response(seat).filter(|_| shows_clicks && round.is_over());
        Member {
            role: (*record.holder(seat) != Player::Nobody).then(|| round.deal.role(seat)),
            clicked: click
                .and_then(|click| Some(round.deal.places[viewer.0][click.choice.clicked?])),
        }
    };
    record
        .is_group()
        .then(|| Group { you: viewer.0, members: record.seats().map(member).collect() })
}
