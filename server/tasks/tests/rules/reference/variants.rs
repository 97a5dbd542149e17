use deixis_engine::{game::Flag, time::SECOND};
use deixis_protocol::{Chat, ChatRule, Company, Phase};

use super::*;

fn with_chat(speaker: ChatRule, listener: ChatRule) -> Table {
    Table::of_figures(
        Settings { chat: Chat { speaker, listener }, ..Settings::default() },
        people(2),
    )
    .seated()
}

#[test]
fn one_message_is_one_each_round_and_a_mute_listener_cannot_even_signal() {
    let mut table = with_chat(ChatRule::OneMessage, ChatRule::None);
    assert_eq!(SEATS.map(|seat| table.game.signal(seat, &Action::Typing, 0)), [true, false]);
    for _ in 0..2 {
        assert_eq!(table.say(SPEAKER, "a bird"), Ok(()));
        assert_eq!(table.say(SPEAKER, "flying"), Err(Refusal::NotAllowed));
        assert_eq!(table.say(LISTENER, "which?"), Err(Refusal::NotAllowed));
        table.click(LISTENER, 3).unwrap();
        assert_eq!(table.say(SPEAKER, "not that one"), Err(Refusal::NotAllowed));
        table.wait(3 * SECOND);
    }
}

#[test]
fn set_replies_are_the_only_ones_and_are_no_spam() {
    let mut table = with_chat(ChatRule::Free, ChatRule::Replies(vec!["👍".into()]));
    assert_eq!(table.say(LISTENER, "👍 the bird?"), Err(Refusal::NotAllowed));
    (0..30).for_each(|_| table.say(LISTENER, " 👍").unwrap());
    assert!(!table.game.record().is_spam());
}

#[test]
fn own_feedback_does_not_show_a_listener_the_target_that_they_missed() {
    let mut table =
        Table::of_figures(Settings { own_feedback: true, ..Settings::default() }, people(2))
            .seated();
    for (miss, told) in [(1, [true, false]), (0, [true, true])] {
        table.say(SPEAKER, "a bird").unwrap();
        table.click(LISTENER, (table.target(LISTENER) + miss) % 4).unwrap();
        let is_told = |seat| matches!(table.view(seat).phase, Phase::Over { feedback: Some(shown), .. } if shown.target.is_some());
        assert_eq!(SEATS.map(is_told), told);
        table.wait(3 * SECOND);
    }
}

#[test]
fn a_recording_says_each_line_once_and_cannot_be_reported() {
    let mut table =
        Table::of_figures(Settings::default(), [vec![Player::Recording], people(1)].concat());
    table.wait(SECOND);
    assert_eq!(chat(&table.game).count(), 0, "it waits for its listener");
    table = table.seated();
    table.game = Game::resume(table.game.record().clone(), None, table.now);
    table = table.seated();
    assert_eq!(Vec::from_iter(chat(&table.game).map(|line| line.text)), ["a bird", "flying left"]);
    assert_eq!(table.view(LISTENER).rules.unwrap().company, Company::Recording);
    assert_eq!(
        table.act(LISTENER, |id, _| Action::Report { id, text: "rude".into() }),
        Err(Refusal::Malformed)
    );
    while table.click(LISTENER, 0).is_ok() {
        table.wait(3 * SECOND);
    }
    assert_eq!(table.ending(), Some(Ending::Finished));
}

#[test]
fn with_nobody_listening_a_message_ends_the_round() {
    let mut table =
        Table::of_figures(Settings { stand_in: true, ..Settings::default() }, people(1)).seated();
    for round in 1..=11 {
        table.say(SPEAKER, &format!("bird {round}")).unwrap();
        assert_eq!(table.say(SPEAKER, "and more"), Err(Refusal::NotAllowed));
        assert_eq!(
            table.view(SPEAKER).phase,
            Phase::Over { role: Role::Speaker, feedback: None, timed_out: false }
        );
        table.wait(3 * SECOND);
    }
    table.leave(SPEAKER);
    assert_eq!(table.ending(), Some(Ending::Lost { seat: SPEAKER, cause: Cause::Left }));
    let (summary, flags) = table.game.record().summary(&Pseudonym("a".into())).unwrap();
    assert_eq!((summary.rounds, summary.won, flags.contains(&Flag::ChanceLevel)), (11, 0, false));
}

#[test]
fn a_summary_says_that_the_model_listened_only_where_the_partner_is_disclosed() {
    for (disclose_partner, expected) in [(true, Some([1, 1])), (false, None)] {
        let settings = Settings { disclose_partner, ..Settings::default() };
        let (deals, players) = (deal(&settings, 1), vec![people(1).remove(0), model()]);
        let mut table = Table::unseated(settings, deals, players);
        SEATS.into_iter().for_each(|seat| table.game.arrive(seat, 0));
        table.say(SPEAKER, "green").unwrap();
        table.click(LISTENER, table.target(LISTENER)).unwrap();
        table.leave(SPEAKER);
        assert_eq!(table.view(SPEAKER).summary.unwrap().tallies[0].model_listened, expected);
    }
}
