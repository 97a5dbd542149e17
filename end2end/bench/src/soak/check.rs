//! Compares what the players saw with what the database holds.

use std::collections::HashMap;

use super::witness::{Answer, Deed, Witness};
use crate::{
    export::{Export, Game, Round},
    protocol::{Palette, Role, palette},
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

pub fn check(witnesses: &[Witness], export: &Export) -> Faults {
    let mut faults = Faults::default();
    let mut by_game = HashMap::<&Palette, Vec<(Role, &Witness)>>::new();
    for witness in witnesses {
        check_visit(witness, &mut faults);
        if let Some((referents, role)) = &witness.seat {
            by_game.entry(referents).or_default().push((*role, witness));
        }
    }
    for game in &export.games {
        let players =
            game.rounds.first().and_then(|first| by_game.remove(&palette(&first.referents)));
        let mut found = Faults::default();
        check_game(game, &players.unwrap_or_default(), &mut found);
        for (kind, detail) in found.0 {
            faults.add(kind, format!("game {}: {detail}", game.id));
        }
    }
    for referents in by_game.keys() {
        faults.add(Kind::Missing, format!("the game that began with {referents:?}"));
    }
    let (came, stored) = (witnesses.len(), export.participants.len());
    if stored != came {
        let kind = if stored < came { Kind::Missing } else { Kind::Doubled };
        faults.add(kind, format!("{came} participants came, and {stored} are stored"));
    }
    for person in &export.participants {
        if person.games.len() != 1 {
            faults.add(Kind::Mispaired, format!("{} had {} games", person.id, person.games.len()));
        }
        if person.ending.as_deref() != Some("completed") {
            faults.add(Kind::Unfinished, format!("{} is stored as {:?}", person.id, person.ending));
        }
    }
    faults
}

fn check_visit(witness: &Witness, faults: &mut Faults) {
    witness.faults.iter().for_each(|fault| faults.add(Kind::Seen, fault.clone()));
    if witness.exit.as_deref() != Some("completed") {
        faults.add(Kind::Unfinished, format!("a player's exit was {:?}", witness.exit));
    }
    for (before, after) in &witness.resumes {
        let kept = after.lines >= before.lines && after.clicked >= before.clicked;
        // A round needs a move from each player, so at most one can end while either is away.
        if !(after.round == before.round + 1 || (after.round == before.round && kept)) {
            faults.add(Kind::NotResumed, format!("left at {before:?}, back at {after:?}"));
        }
    }
}

fn check_game(game: &Game, players: &[(Role, &Witness)], faults: &mut Faults) {
    for role in [Role::Speaker, Role::Listener] {
        let seated = players.iter().filter(|(held, _)| *held == role).count();
        if seated != usize::from(game.is_person(role)) {
            faults.add(Kind::Mispaired, format!("{seated} players sat as its {role:?}"));
        }
    }
    let ending = game.ending.as_ref().map(|ending| ending.name.as_str());
    if ending != Some("finished") {
        faults.add(Kind::Unfinished, format!("its ending is {ending:?}"));
    }
    for round in &game.rounds {
        check_round(game, round, faults);
    }
    for &(role, witness) in players {
        check_sent(game, role, witness, faults);
        check_shown(game, witness, faults);
    }
}

fn check_round(game: &Game, round: &Round, faults: &mut Faults) {
    if round.click.is_none() {
        faults.add(Kind::Unfinished, format!("round {} has no click", round.number));
    }
    for message in round.messages.iter().filter(|message| message.lacks_score()) {
        faults.add(Kind::Unscored, format!("round {}: {:?}", round.number, message.text));
    }
    // No client knows what the model sent, but a turn taken twice shows.
    for pair in round.messages.windows(2).filter(|pair| pair[0].role == pair[1].role) {
        if !game.is_person(pair[0].role) && pair[1].sent_at - pair[0].sent_at < MODEL_HESITATES_MS {
            faults.add(Kind::Doubled, format!("the model's turn in round {}", round.number));
        }
    }
}

/// The player's own actions are stored once if acknowledged, at most once if in doubt, and in order.
fn check_sent(game: &Game, role: Role, witness: &Witness, faults: &mut Faults) {
    let is_said = |index: usize, number: usize, said: &str| {
        let action = &witness.actions[index];
        action.round == number && matches!(&action.deed, Deed::Say(text) if text == said)
    };
    let is_clicked = |index: usize, round: &Round| {
        let action = &witness.actions[index];
        action.round == round.number
            && matches!(&action.deed, Deed::Click { referent, .. } if round.clicked() == Some(referent))
    };
    // Each stored action as its index among those sent, in the order stored.
    let mut stored = Vec::new();
    let mut note = |found: Option<usize>, what: &str, round: &Round| match found {
        Some(index) => stored.push(index),
        None => faults.add(Kind::Invented, format!("{what:?} in round {}", round.number)),
    };
    for round in &game.rounds {
        let sent = || 0..witness.actions.len();
        for message in round.messages.iter().filter(|message| message.role == role) {
            let found = sent().find(|&index| is_said(index, round.number, &message.text));
            note(found, &message.text, round);
        }
        if role == Role::Listener && round.click.is_some() {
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
        faults.add(Kind::OutOfOrder, format!("the {role:?}'s actions are stored as {stored:?}"));
    }
}

/// Whatever the player was shown is stored, in the place where it was shown.
fn check_shown(game: &Game, witness: &Witness, faults: &mut Faults) {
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
                && (clicked.is_none() || clicked.as_ref() == round.clicked())
        };
        if !round(*number).is_some_and(is_same) {
            faults.add(Kind::Missing, format!("round {number}, or its click, as it was shown"));
        }
    }
}
