use deixis_engine::time::{MINUTE, SECOND};
use deixis_protocol::{Notice, Outcome, Phase};

use super::*;

fn rounds(rounds: usize) -> Settings {
    Settings { rounds, show_belief: true, ..Settings::default() }
}

#[test]
fn only_the_speakers_message_unlocks_the_click() {
    let mut table = Table::new(rounds(3));
    table.say(LISTENER, "ready").unwrap();
    assert_eq!(table.click(LISTENER, 0), Err(Refusal::NotDescribed));
    table.say(SPEAKER, "green").unwrap();
    assert_eq!(table.click(SPEAKER, 0), Err(Refusal::NotListener));
    assert_eq!(table.click(LISTENER, 3), Err(Refusal::Malformed));
    assert_eq!(table.click(LISTENER, 0), Ok(()));
}

#[test]
fn a_round_takes_one_click_and_a_late_one_does_not_spill_into_the_next() {
    let mut table = Table::new(rounds(3));
    table.say(SPEAKER, "green").unwrap();
    table.click(LISTENER, 0).unwrap();
    assert_eq!(table.click(LISTENER, 1), Err(Refusal::AlreadyClicked));
    table.wait(3 * SECOND);
    table.say(SPEAKER, "blue").unwrap();
    let late = table.act(LISTENER, |id, _| Action::Click { id, round: 1, place: 1, trace: None });
    assert_eq!((late, table.view(LISTENER).round), (Err(Refusal::WrongRound), 2));
}

#[test]
fn a_message_has_between_one_and_five_hundred_characters() {
    let mut table = Table::new(rounds(1));
    assert_eq!(table.say(SPEAKER, " \u{3000}\u{200b}\n"), Err(Refusal::Empty));
    assert_eq!(table.say(SPEAKER, &"绿".repeat(501)), Err(Refusal::TooLong));
    assert_eq!(table.say(SPEAKER, &"绿".repeat(500)), Ok(()));
    table.say(SPEAKER, " dull\0green ").unwrap();
    assert_eq!(chat(&table.game).nth(1).unwrap().text, "dull green");
}

#[test]
fn a_flood_silences_only_its_sender() {
    let mut table = Table::new(rounds(1));
    (0..200).for_each(|_| table.say(LISTENER, "?").unwrap());
    assert_eq!(table.say(LISTENER, "?"), Err(Refusal::TooMany));
    assert_eq!(table.say(SPEAKER, "green"), Ok(()));
}

#[test]
fn an_action_sent_twice_counts_once_even_after_a_restart() {
    let mut table = Table::new(rounds(2));
    let say = Action::Say { id: "x".into(), round: 1, text: "green".into(), trace: None };
    table.act(SPEAKER, |_, _| say.clone()).unwrap();
    table.click(LISTENER, 0).unwrap();
    table.wait(3 * SECOND);
    let resumed = Game::resume(table.game.record().clone(), None, 0);
    assert_eq!(table.game.decide(SPEAKER, say.clone(), 0), Ok(Vec::new()));
    assert_eq!(resumed.decide(SPEAKER, say, 0), Ok(Vec::new()));
}

#[test]
fn a_message_after_the_click_is_kept_marked_and_never_scored() {
    let mut table = Table::new(rounds(2));
    table.say(SPEAKER, "green").unwrap();
    table.click(LISTENER, 0).unwrap();
    table.say(SPEAKER, "sorry, the blue one").unwrap();
    table.score([0.5, 0.3, 0.2]);
    let marks: Vec<_> =
        table.game.round().messages.iter().map(|m| (m.after_click, m.score.is_some())).collect();
    assert_eq!(marks, [(false, true), (true, false)]);
}

#[test]
fn the_belief_follows_each_colour_to_its_place_on_each_screen() {
    let mut table = Table::new(rounds(1));
    table.say(SPEAKER, "green").unwrap();
    let (heard, shares) = (unscored(&table.game).unwrap().heard, [0.5, 0.3, 0.2]);
    assert_eq!(heard.colours, table.view(LISTENER).colors.unwrap());
    table.score(shares);
    let view = table.view(SPEAKER);
    let expected = view
        .colors
        .unwrap()
        .map(|colour| shares[heard.colours.iter().position(|&c| c == colour).unwrap()]);
    assert_eq!(
        view.phase,
        Phase::Describing { target: table.target(SPEAKER), belief: Some(expected.into()) }
    );
}

#[test]
fn the_summary_sets_the_listener_beside_the_model_and_a_tie_is_a_miss() {
    let mut table = Table::new(rounds(6));
    for _ in 0..6 {
        table.say(SPEAKER, "green").unwrap();
        table.score([1.0 / 3.0; 3]);
        table.click(LISTENER, table.target(LISTENER)).unwrap();
        table.wait(3 * SECOND);
    }
    let view = table.view(LISTENER);
    let summary = view.summary.unwrap();
    let tallies: Vec<_> = summary
        .tallies
        .iter()
        .map(|t| (t.rounds, t.listener_right, t.scored, t.model_right))
        .collect();
    assert_eq!(
        (summary.outcome, view.score, tallies),
        (Outcome::Finished, Some(6), vec![(2, 2, 2, 0); 3])
    );
    assert_eq!(table.say(SPEAKER, "bye"), Err(Refusal::NotPlaying));
}

#[test]
fn without_feedback_nothing_tells_how_a_round_went() {
    let mut table = Table::new(Settings { feedback: false, ..rounds(1) });
    table.say(SPEAKER, "green").unwrap();
    table.click(LISTENER, 0).unwrap();
    table.wait(3 * SECOND);
    let view = table.view(LISTENER);
    assert_eq!(
        (view.phase, view.score),
        (Phase::Over { role: Role::Listener, feedback: None, timed_out: false }, None)
    );
    assert_eq!(view.summary.unwrap().tallies, []);
}

#[test]
fn swapping_players_take_turns_to_speak() {
    let deals = deal(&Settings { roles: Roles::Swap, ..rounds(4) }, 1);
    assert_eq!(deals.iter().map(|deal| deal.speaker.0).collect::<Vec<_>>(), [0, 1, 0, 1]);
}

#[test]
fn an_absence_is_counted_down_and_forgiven_on_return() {
    let mut table = Table::new(Settings { idle_limit_ms: Some(MINUTE), ..rounds(3) });
    table.game.depart(LISTENER, 0);
    table.wait(2 * SECOND);
    assert_eq!(table.view(SPEAKER).notice, None);
    table.wait(100 * SECOND);
    assert_eq!(table.view(SPEAKER).notice, Some(Notice::PartnerAway { until: 2 * MINUTE }));
    table.game.arrive(LISTENER, table.now);
    table.wait(20 * SECOND);
    assert_eq!((table.view(SPEAKER).notice, table.ending()), (None, None));
    table.game.depart(LISTENER, table.now);
    table.wait(2 * MINUTE);
    assert_eq!(table.ending(), Some(Ending::Lost { seat: LISTENER, cause: Cause::Away }));
}

#[test]
fn only_the_player_whose_move_it_is_can_be_idle() {
    let mut table = Table::new(Settings { idle_limit_ms: Some(MINUTE), ..rounds(3) });
    table.say(SPEAKER, "green").unwrap();
    table.wait(40 * SECOND);
    table.say(SPEAKER, "hello?").unwrap();
    assert_eq!(table.view(LISTENER).notice, Some(Notice::YouIdle { until: MINUTE }));
    assert_eq!(table.view(SPEAKER).notice, Some(Notice::PartnerIdle { until: MINUTE }));
    table.wait(20 * SECOND);
    assert_eq!(table.ending(), Some(Ending::Lost { seat: LISTENER, cause: Cause::Idle }));
}

#[test]
fn leaving_after_the_last_click_still_finishes_the_game() {
    let mut table = Table::new(rounds(1));
    table.say(SPEAKER, "green").unwrap();
    table.click(LISTENER, 0).unwrap();
    table.leave(LISTENER);
    assert_eq!(table.ending(), Some(Ending::Finished));
}

#[test]
fn the_model_never_shares_a_round_with_the_person_whose_seat_it_takes() {
    for (leaver, first_round) in [(LISTENER, 1), (SPEAKER, 2)] {
        let mut table = Table::new(Settings { stand_in: true, ..rounds(3) });
        table.say(SPEAKER, "green").unwrap();
        table.leave(leaver);
        let record = &table.game.record();
        let from = (1..=3).find(|&round| *record.holder_in(leaver, round) == model());
        assert_eq!(
            (from, record.reached(), table.ending()),
            (Some(first_round), first_round, None)
        );
        table.leave(partner(leaver));
        assert_eq!(
            table.ending(),
            Some(Ending::Lost { seat: partner(leaver), cause: Cause::Left })
        );
    }
}
