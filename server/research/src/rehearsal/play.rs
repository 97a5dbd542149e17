//! One game, played out under its real rules.

use anyhow::{Context, anyhow};
use deixis_engine::{
    game::{Played, Seat},
    player::{Player, Pseudonym},
    time::{Millis, Time},
};
use deixis_protocol::{Action, ChatRule, Role, Trace};
use deixis_tasks::reference::{Event, Game, Record};
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{
    RealModels,
    model_seats::ModelSeats,
    script::{A_PAGE, ACCURACY, TO_CLICK, TO_DESCRIBE},
};

/// When somebody's part in a game ended, and what it came to.
pub type Parting = (Time, Pseudonym, Played);

/// Each of `people` comes with whether they will drop out. `model` is the version of any stand-in.
pub fn play(
    record: Record,
    people: Vec<(Pseudonym, bool)>,
    model: &str,
    real: Option<&RealModels>,
    rng: &mut impl Rng,
) -> anyhow::Result<(Record, Vec<Parting>)> {
    let mut last_rounds = vec![None; record.tenures.len()];
    for (id, _) in people.iter().filter(|(_, drops_out)| *drops_out) {
        let seat = record.seat_of(&Player::Person(id.clone())).expect("they were just seated");
        last_rounds[seat.0] = Some(rng.random_range(1..=record.length()));
    }
    let mut now = record.created_at + record.settings.briefing.as_ref().map_or(0, |_| A_PAGE);
    let mut game = Game::resume(record, Some(Player::Model(model.into())), now);
    game.record().seats().for_each(|seat| game.arrive(seat, now));
    let (mut playing, mut partings): (Vec<_>, _) =
        (people.into_iter().map(|(id, _)| id).collect(), Vec::new());

    let mut models = ModelSeats::new(real);
    while !game.is_over() {
        models.show(&game, now);
        let (deadline, round) = (game.deadline(now), game.round().number);
        let is_scripted =
            |seat: &Seat| *game.record().holder(*seat) != Player::Recording && !models.has(*seat);
        let mover = game.round().awaited().into_iter().find(is_scripted);
        let mover = mover.filter(|_| !game.is_preparing() && deadline.is_none_or(|at| now < at));
        let others = [deadline, mover.map(|seat| now + time_to_move(&game, seat, now))];
        if let Some((seat, at)) = models.due()
            && others.into_iter().flatten().all(|other| at.max(now) < other)
        {
            now = at.max(now);
            // As on a server, a model that cannot move stops the game.
            let events = match models.choose(seat) {
                Some((action, typing)) => {
                    now =
                        (now + typing.as_millis() as Millis).min(deadline.unwrap_or(Time::MAX) - 1);
                    decide(&game, seat, action, now)?
                }
                None => game.stop(None, now),
            };
            models.apply(&mut game, events, now);
            continue;
        }
        let Some(seat) = mover else {
            now = deadline.with_context(|| format!("round {round} can never end"))?.max(now);
            let events = game.due(now);
            models.apply(&mut game, events, now);
            continue;
        };
        let began = now;
        now += time_to_move(&game, seat, now);
        let id = format!("{round}-{}", game.round().messages.len());
        let leaves = last_rounds[seat.0].take_if(|last| *last <= round).is_some();
        let action =
            if leaves { Action::Leave { id } } else { act(&game, seat, id, [began, now], rng) };
        let events = decide(&game, seat, action, now)?;
        models.apply(&mut game, events, now);
        if leaves {
            // For the stand-in, if there is one.
            game.arrive(seat, now);
            partings.extend(part(&mut playing, game.record(), now));
        }
    }
    partings.extend(part(&mut playing, game.record(), now));
    Ok((game.record().clone(), partings))
}

fn decide(game: &Game, seat: Seat, action: Action, now: Time) -> anyhow::Result<Vec<Event>> {
    let round = game.round().number;
    game.decide(seat, action, now)
        .map_err(|why| anyhow!("round {round} refuses its move ({why:?})"))
}

/// Takes out of `playing` those whose part is over.
fn part(playing: &mut Vec<Pseudonym>, record: &Record, now: Time) -> Vec<Parting> {
    let mut partings = Vec::new();
    playing.retain(|id| {
        record.summary(id).map(|played| partings.push((now, id.clone(), played))).is_none()
    });
    partings
}

fn time_to_move(game: &Game, seat: Seat, now: Time) -> Millis {
    let usual = match game.round().deal.role(seat) {
        Role::Speaker => TO_DESCRIBE,
        // A group's listeners have all been looking meanwhile.
        Role::Listener if !game.round().responses.is_empty() => 0,
        Role::Listener => TO_CLICK,
    };
    let limits = [game.until().map(|until| until - now), game.record().settings.idle_limit_ms];
    limits.into_iter().flatten().map(|limit| limit / 2).fold(usual, Millis::min)
}

fn act(game: &Game, seat: Seat, id: String, [began, now]: [Time; 2], rng: &mut impl Rng) -> Action {
    let (round, deal) = (game.round().number, &game.round().deal);
    let is_person = matches!(game.record().holder(seat), Player::Person(_));
    let shown_at = game.round().started_at.unwrap_or(began);
    let trace = |first_key_at| {
        is_person.then(|| Trace { shown_at, first_key_at, acted_at: now, ..Trace::default() })
    };
    if deal.role(seat) == Role::Speaker {
        let (text, trace) = match &game.record().settings.chat.speaker {
            ChatRule::Replies(replies) => {
                (replies.choose(rng).cloned().unwrap_or_default(), trace(None))
            }
            _ => (format!("scripted description {round}"), trace(Some(began + (now - began) / 3))),
        };
        return Action::Say { id, round, text, trace };
    }
    let (size, target) = (deal.stimulus.size(), deal.stimulus.target());
    let miss = if size == 1 || rng.random_bool(ACCURACY) { 0 } else { rng.random_range(1..size) };
    Action::Click {
        id,
        round,
        place: deal.places[seat.0][(target + miss) % size],
        trace: trace(None),
    }
}
