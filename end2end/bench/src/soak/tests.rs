//! The checker passes a sound game, and catches each way of spoiling it.

use std::collections::BTreeSet;

use serde_json::json;

use super::{
    check::{Kind, check},
    witness::{Action, Answer, Deed, Position, Visit, Witness},
};
use crate::{
    export::{Choice, Click, Export, Message},
    protocol::{Line, Referent, Role},
};

const COLOURS: [[u16; 3]; 3] = [[10, 50, 50], [120, 50, 50], [240, 50, 50]];
const SAID: [&str; 2] = ["green", "the dull one"];

/// One round: the speaker says two things, and the listener clicks the second colour.
struct Story {
    /// The speaker, then the listener.
    players: Vec<Witness>,
    exit: &'static str,
    export: Export,
}

impl Story {
    fn new() -> Self {
        let shown = || Vec::from(COLOURS.map(Referent::Colour));
        let player = |seat, deeds: Vec<Deed>| Witness {
            seat: Some((shown(), seat)),
            actions: deeds
                .into_iter()
                .map(|deed| Action { round: 1, deed, answer: Answer::Acknowledged })
                .collect(),
            lines: (1..)
                .zip(SAID)
                .map(|(number, text)| Line {
                    round: 1,
                    number,
                    role: Role::Speaker,
                    text: text.into(),
                })
                .collect(),
            rounds: vec![(1, shown(), Some(Referent::Colour(COLOURS[1])))],
            ..Witness::default()
        };
        let players = vec![
            player(0, SAID.map(|text| Deed::Say(text.into())).into()),
            player(1, vec![Deed::Click { place: 0, referent: Referent::Colour(COLOURS[1]) }]),
        ];
        let messages = [1, 2].map(|number: usize| {
            let text = SAID[number - 1];
            json!({ "number": number, "seat": 0, "role": "speaker", "text": text, "after_click": false, "sent_at": 0, "score": {} })
        });
        let round = json!({ "number": 1, "players": ["p", "q"], "colors": COLOURS, "messages": messages, "click": { "clicked": 1 } });
        let seat = json!([{ "kind": "person" }]);
        let game = json!({ "type": "game", "id": "g", "seats": [seat, seat], "ending": { "name": "finished" }, "rounds": [round] });
        let person =
            json!({ "type": "participant", "id": "p", "games": [{}], "ending": "completed" });
        let lines = [&game, &person, &person].map(|line| Ok(line.to_string()));
        Self { players, exit: "completed", export: Export::read(lines.into_iter()).unwrap() }
    }

    /// Adds a listener, who clicked the third colour. The export has the clicks of `seats`, in order.
    fn widen(&mut self, seats: &[usize]) {
        let third = Referent::Colour(COLOURS[2]);
        let mut player = Self::new().players.remove(1);
        player.seat.as_mut().unwrap().1 = 2;
        player.actions[0].deed = Deed::Click { place: 0, referent: third.clone() };
        (player.rounds[0].2, self.players[0].rounds[0].2) = (Some(third), None);
        self.players.push(player);
        self.export.participants.extend(Self::new().export.participants.pop());
        let game = &mut self.export.games[0];
        game.seats.extend(Self::new().export.games[0].seats.pop());
        let choice = |(clicked, &seat)| Choice { seat, choice: Click { clicked } };
        game.rounds[0].choices = (1..).zip(seats).map(choice).collect();
        game.rounds[0].choices.sort_by_key(|choice| choice.seat);
        game.rounds[0].click = None;
    }

    fn messages(&mut self) -> &mut Vec<Message> {
        &mut self.export.games[0].rounds[0].messages
    }

    fn forget_what_was_shown(&mut self) {
        self.players.iter_mut().for_each(|player| player.lines.clear());
    }
}

fn faults(spoil: impl FnOnce(&mut Story)) -> Vec<Kind> {
    let mut story = Story::new();
    spoil(&mut story);
    story.messages().iter_mut().zip(1..).for_each(|(message, number)| message.number = number);
    let exit = Some(String::from(story.exit));
    let visit = |witness| Visit { games: vec![witness], exit: exit.clone(), faults: Vec::new() };
    let visits = Vec::from_iter(story.players.into_iter().map(visit));
    let kinds = check(&visits, &story.export).0.into_iter().map(|(kind, _)| kind);
    kinds.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_sound_game_has_no_fault() {
    assert_eq!(faults(|_| {}), []);
}

#[test]
fn a_message_may_be_missing_only_if_it_was_neither_acknowledged_nor_shown() {
    for (answer, was_shown, expected) in [
        (Answer::Acknowledged, false, &[Kind::Missing][..]),
        (Answer::Awaited, true, &[Kind::Missing]),
        (Answer::Awaited, false, &[]),
    ] {
        let lose = |story: &mut Story| {
            story.messages().pop();
            story.players[0].actions[1].answer = answer;
            if !was_shown {
                story.forget_what_was_shown();
            }
        };
        assert_eq!(faults(lose), expected);
    }
}

#[test]
fn a_doubled_message_is_caught() {
    let double = |story: &mut Story| story.messages().extend(Story::new().messages().pop());
    assert_eq!(faults(double), [Kind::Doubled]);
}

#[test]
fn messages_stored_in_another_order_than_sent_or_shown_are_caught() {
    let against_sent = |story: &mut Story| {
        story.messages().reverse();
        story.forget_what_was_shown();
    };
    assert_eq!(faults(against_sent), [Kind::OutOfOrder]);
    let against_shown = |story: &mut Story| {
        story.messages().reverse();
        story.players[0].actions.reverse();
    };
    assert_eq!(faults(against_shown), [Kind::OutOfOrder]);
}

#[test]
fn a_refused_message_must_not_be_stored() {
    assert_eq!(
        faults(|story| story.players[0].actions[1].answer = Answer::Refused),
        [Kind::Invented]
    );
}

#[test]
fn a_lost_or_changed_click_is_caught() {
    let lose = |story: &mut Story| story.export.games[0].rounds[0].click = None;
    assert_eq!(faults(lose), [Kind::Missing, Kind::Unfinished]);
    let change =
        |story: &mut Story| story.export.games[0].rounds[0].click.as_mut().unwrap().clicked = 2;
    assert_eq!(faults(change), [Kind::Missing, Kind::Invented]);
}

#[test]
fn a_game_must_resume_no_earlier_than_it_stood() {
    let at = |round, lines, clicked| Position { round, lines, clicked };
    let resume = |after| faults(|story| story.players[0].resumes.push((at(2, 1, true), after)));
    for after in [at(2, 1, true), at(2, 2, true), at(3, 0, false)] {
        assert_eq!(resume(after), []);
    }
    for after in [at(1, 1, true), at(2, 0, true), at(2, 1, false), at(4, 0, false)] {
        assert_eq!(resume(after), [Kind::NotResumed]);
    }
}

#[test]
fn a_turn_that_the_model_took_twice_is_caught() {
    let seat_model = |story: &mut Story| {
        story.export.games[0].seats[0][0].kind = "model".into();
        story.players.remove(0);
        story.export.participants.pop();
    };
    assert_eq!(faults(seat_model), [Kind::Doubled]);
}

#[test]
fn a_timeout_a_missing_score_and_a_shared_seat_are_caught() {
    assert_eq!(faults(|story| story.exit = "timed_out"), [Kind::Unfinished]);
    assert_eq!(faults(|story| story.messages()[0].score = None), [Kind::Unscored]);
    assert!(
        faults(|story| story.players.extend(Story::new().players.pop())).contains(&Kind::Mispaired)
    );
}

#[test]
fn each_click_of_a_group_and_each_leaving_is_held_to_its_own_seat() {
    assert_eq!(faults(|story| story.widen(&[1, 2])), []);
    assert_eq!(faults(|story| story.widen(&[2, 1])), [Kind::Missing, Kind::Invented]);
    assert_eq!(faults(|story| story.widen(&[1])), [Kind::Missing, Kind::Unfinished]);
    assert_eq!(faults(|story| story.players[1].left = true), [Kind::Missing, Kind::Unfinished]);
}
