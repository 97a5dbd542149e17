//! Compares what the players saw with what the database holds.

use std::collections::HashMap;

use super::witness::{Answer, Deed, Visit, Witness};
use crate::{
    export::{Export, Game, Round},
    protocol::{Palette, palette},
};

/// The model adds to its own last message only after about ten seconds of silence.
const MODEL_HESITATES_MS: i64 = 9_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Missing,
    Doubled,
    OutOfOrder,
    /// Stored, though it was never sent or was refused.
    Invented,
    NotResumed,
    Mispaired,
    Unfinished,
    Unscored,
    /// Wrong on its face, as the player saw it.
    Seen,
}

#[derive(Default)]
pub struct Faults(pub Vec<(Kind, String)>);

impl Faults {
    fn add(&mut self, kind: Kind, detail: String) {
        self.0.push((kind, detail));
    }
}

pub fn check(visits: &[Visit], export: &Export) -> Faults {
    let mut faults = Faults::default();
    let mut by_game = HashMap::<&Palette, Vec<(usize, &Witness)>>::new();
    for visit in visits {
        check_visit(visit, &mut faults);
        for witness in &visit.games {
            if let Some((referents, seat)) = &witness.seat {
                by_game.entry(referents).or_default().push((*seat, witness));
            }
        }
    }
    // How many games each person is to have, and their ending.
    let mut expected = HashMap::new();
    for game in &export.games {
        let players =
            game.rounds.first().and_then(|first| by_game.remove(&palette(&first.referents)));
        for (seat, name) in game.rounds.iter().take(1).flat_map(|it| it.players.iter().enumerate())
        {
            expected.insert(name, (game.legs(), exit(game.is_left(seat))));
        }
        let mut found = Faults::default();
        check_game(game, &players.unwrap_or_default(), &mut found);
        for (kind, detail) in found.0 {
            faults.add(kind, format!("game {}: {detail}", game.id));
        }
    }
    for referents in by_game.keys() {
        faults.add(Kind::Missing, format!("the game that began with {referents:?}"));
    }
    let (came, stored) = (visits.len(), export.participants.len());
    if stored != came {
        let kind = if stored < came { Kind::Missing } else { Kind::Doubled };
        faults.add(kind, format!("{came} participants came, and {stored} are stored"));
    }
    for person in &export.participants {
        let (games, ending) = expected.get(&person.id).copied().unwrap_or((1, exit(false)));
        if person.games.len() != games {
            faults.add(Kind::Mispaired, format!("{} had {} games", person.id, person.games.len()));
        }
        if person.ending.as_deref() != Some(ending) {
            faults.add(Kind::Unfinished, format!("{} is stored as {:?}", person.id, person.ending));
        }
    }
    faults
}

fn exit(has_left: bool) -> &'static str {
    if has_left { "left_early" } else { "completed" }
}

fn check_visit(visit: &Visit, faults: &mut Faults) {
    visit.faults.iter().for_each(|fault| faults.add(Kind::Seen, fault.clone()));
    if visit.exit.as_deref() != Some(exit(visit.games.iter().any(|witness| witness.left))) {
        faults.add(Kind::Unfinished, format!("a player's exit was {:?}", visit.exit));
    }
    for (before, after) in visit.games.iter().flat_map(|witness| &witness.resumes) {
        let kept = after.lines >= before.lines && after.clicked >= before.clicked;
        // A round needs a move from each player, so at most one can end while either is away.
        if !(after.round == before.round + 1 || (after.round == before.round && kept)) {
            faults.add(Kind::NotResumed, format!("left at {before:?}, back at {after:?}"));
        }
    }
}

fn check_game(game: &Game, players: &[(usize, &Witness)], faults: &mut Faults) {
    for seat in 0..game.seats.len() {
        let seated = players.iter().filter(|(held, _)| *held == seat).count();
        if seated != usize::from(game.is_person(seat)) {
            faults.add(Kind::Mispaired, format!("{seated} players had its seat {seat}"));
        }
    }
    let ending = game.ending.as_ref().map(|ending| ending.name.as_str());
    if ending != Some("finished") {
        faults.add(Kind::Unfinished, format!("its ending is {ending:?}"));
    }
    for round in &game.rounds {
        check_round(game, round, faults);
    }
    for &(seat, witness) in players {
        if witness.left != game.is_left(seat) {
            let kind = if witness.left { Kind::Missing } else { Kind::Invented };
            faults.add(kind, format!("the leaving of seat {seat}"));
        }
        check_sent(game, seat, witness, faults);
        check_shown(game, seat, witness, faults);
    }
}

fn check_round(game: &Game, round: &Round, faults: &mut Faults) {
    let listeners = (1..game.seats.len()).filter(|seat| !round.absent.contains(seat));
    if !listeners.eq(round.clicks().map(|(seat, _)| seat)) {
        faults.add(Kind::Unfinished, format!("round {} lacks a listener's click", round.number));
    }
    for message in round.messages.iter().filter(|message| message.lacks_score()) {
        faults.add(Kind::Unscored, format!("round {}: {:?}", round.number, message.text));
    }
    // No client knows what the model sent, but a turn taken twice shows.
    for pair in round.messages.windows(2).filter(|pair| pair[0].seat == pair[1].seat) {
        if !game.is_person(pair[0].seat) && pair[1].sent_at - pair[0].sent_at < MODEL_HESITATES_MS {
            faults.add(Kind::Doubled, format!("the model's turn in round {}", round.number));
        }
    }
}

/// The player's own actions are stored once if acknowledged, at most once if in doubt, and in order.
fn check_sent(game: &Game, seat: usize, witness: &Witness, faults: &mut Faults) {
    let is_said = |index: usize, number: usize, said: &str| {
        let action = &witness.actions[index];
        action.round == number && matches!(&action.deed, Deed::Say(text) if text == said)
    };
    let is_clicked = |index: usize, round: &Round| {
        let action = &witness.actions[index];
        action.round == round.number
            && matches!(&action.deed, Deed::Click { referent, .. } if round.clicked(seat) == Some(referent))
    };
    // Each stored action as its index among those sent, in the order stored.
    let mut stored = Vec::new();
    let mut note = |found: Option<usize>, what: &str, round: &Round| match found {
        Some(index) => stored.push(index),
        None => faults.add(Kind::Invented, format!("{what:?} in round {}", round.number)),
    };
    for round in &game.rounds {
        let sent = || 0..witness.actions.len();
        for message in round.messages.iter().filter(|message| message.seat == seat) {
            let found = sent().find(|&index| is_said(index, round.number, &message.text));
            note(found, &message.text, round);
        }
        if round.clicks().any(|(by, _)| by == seat) {
            note(sent().find(|&index| is_clicked(index, round)), "the click", round);
        }
    }
    for (index, action) in witness.actions.iter().enumerate() {
        let kind = match (stored.iter().filter(|&&found| found == index).count(), action.answer) {
            (2.., _) => Kind::Doubled,
            (0, Answer::Acknowledged) => Kind::Missing,
            (1, Answer::Refused) => Kind::Invented,
            _ => continue,
        };
        faults.add(kind, format!("{:?} in round {}", action.deed, action.round));
    }
    if !stored.is_sorted() {
        faults
            .add(Kind::OutOfOrder, format!("the actions of seat {seat} are stored as {stored:?}"));
    }
}

/// Whatever the player was shown is stored, in the place where it was shown.
fn check_shown(game: &Game, seat: usize, witness: &Witness, faults: &mut Faults) {
    let round = |number| game.rounds.iter().find(|round| round.number == number);
    for line in &witness.lines {
        let messages = round(line.round).into_iter().flat_map(|round| &round.messages);
        let same = messages.filter(|stored| (stored.role, &stored.text) == (line.role, &line.text));
        let numbers: Vec<_> = same.map(|stored| stored.number).collect();
        if !numbers.contains(&line.number) {
            let kind = if numbers.is_empty() { Kind::Missing } else { Kind::OutOfOrder };
            faults.add(kind, format!("{line:?}, which was shown"));
        }
    }
    for (number, referents, clicked) in &witness.rounds {
        let is_same = |round: &Round| {
            palette(&round.referents) == *referents
                && (clicked.is_none() || clicked.as_ref() == round.clicked(seat))
        };
        if !round(*number).is_some_and(is_same) {
            faults.add(Kind::Missing, format!("round {number}, or its click, as it was shown"));
        }
    }
}
