use deixis_engine::{game::Breakdown, time::SECOND};
use deixis_protocol::{Feedback, Notice, Phase};

use super::*;

fn timed(speak: Option<Time>, round: Time) -> Table {
    let (speak_ms, round_ms) = (speak.map(|seconds| seconds * SECOND), Some(round * SECOND));
    let settings =
        Settings { speak_ms, round_ms, idle_limit_ms: Some(120 * SECOND), ..Settings::default() };
    Table::of_figures(settings, people(2)).seated()
}

#[test]
fn running_out_is_an_outcome_and_the_game_goes_on() {
    let mut table = timed(None, 60);
    table.say(SPEAKER, "a bird").unwrap();
    table.wait(60 * SECOND);
    let feedback =
        Some(Feedback { target: Some(table.target(LISTENER)), clicked: None, belief: None });
    assert_eq!(
        table.view(LISTENER).phase,
        Phase::Over { role: Role::Listener, feedback, timed_out: true }
    );
    assert_eq!(table.click(LISTENER, table.target(LISTENER)), Err(Refusal::AlreadyClicked));
    table.wait(3 * SECOND);
    let view = table.view(SPEAKER);
    assert_eq!((view.round, view.score, view.until), (2, Some(0), Some(123 * SECOND)));
}

#[test]
fn the_speaker_has_the_first_part_of_the_clock_and_the_listener_the_rest() {
    let mut table = timed(Some(45), 60);
    assert_eq!(table.view(LISTENER).until, Some(45 * SECOND));
    table.wait(44 * SECOND);
    table.say(SPEAKER, "a bird").unwrap();
    assert_eq!(table.view(LISTENER).until, Some(60 * SECOND));
}

#[test]
fn a_long_round_may_be_thought_through_without_counting_as_idle() {
    let mut table = timed(None, 180);
    table.wait(179 * SECOND);
    assert_eq!((table.view(SPEAKER).notice, table.ending()), (None, None));
}

#[test]
fn whoever_lets_every_clock_run_out_loses_their_seat_and_their_partner_does_not() {
    let mut table = timed(None, 60);
    table.wait(3600 * SECOND);
    assert_eq!(table.ending(), Some(Ending::Lost { seat: SPEAKER, cause: Cause::Idle }));
    assert_eq!(table.game.record().reached(), 3);

    let mut table = timed(None, 60);
    while table.say(SPEAKER, "a bird").is_ok() {
        table.wait(63 * SECOND);
    }
    assert_eq!(table.ending(), Some(Ending::Lost { seat: LISTENER, cause: Cause::Idle }));
}

#[test]
fn a_move_makes_up_for_earlier_silence() {
    let mut table = timed(None, 60);
    for _ in 0..6 {
        table.wait(63 * SECOND);
        table.say(SPEAKER, "a bird").unwrap();
        table.click(LISTENER, 0).unwrap();
        table.wait(3 * SECOND);
    }
    assert_eq!(table.ending(), Some(Ending::Finished));
}

#[test]
fn no_clock_starts_for_somebody_who_is_offline() {
    let mut table = timed(None, 10);
    table.game.depart(LISTENER, 0);
    table.wait(60 * SECOND);
    assert_eq!((table.view(SPEAKER).round, table.view(SPEAKER).until), (2, None));
    table.game.arrive(LISTENER, table.now);
    table.wait(0);
    assert_eq!(table.view(SPEAKER).until, Some(70 * SECOND));
}

/// A chat model speaks, with 5 s on the clock and 60 s to be idle in.
fn against_a_chat_model() -> Table {
    let (round_ms, idle_limit_ms) = (Some(5 * SECOND), Some(60 * SECOND));
    let players = [vec![Player::Model("chat:m".into())], people(1)].concat();
    let settings = Settings { round_ms, idle_limit_ms, ..Settings::default() };
    let mut table = Table::of_figures(settings, players);
    table.game.arrive(SPEAKER, 0);
    table.seated()
}

#[test]
fn a_chat_models_thinking_uses_none_of_the_clock_even_across_rounds() {
    let mut table = against_a_chat_model();
    let think = |table: &mut Table, seconds| {
        table.game.think(SPEAKER, table.now);
        table.wait(seconds * SECOND);
        assert_eq!(table.view(LISTENER).until, None);
    };
    let left = |table: &mut Table| {
        table.game.stop_thinking(SPEAKER, table.now);
        table.view(LISTENER).until.unwrap() - table.now
    };
    table.wait(SECOND);
    think(&mut table, 50);
    assert_eq!(left(&mut table), 4 * SECOND);
    table.say(SPEAKER, "a bird").unwrap();
    table.say(LISTENER, "flying?").unwrap();
    think(&mut table, 20);
    table.click(LISTENER, 0).unwrap();
    table.wait(20 * SECOND);
    assert_eq!((table.view(LISTENER).round, left(&mut table)), (2, 5 * SECOND));
}

#[test]
fn a_chat_model_that_never_moves_stops_the_game_and_nobody_is_scored() {
    let mut table = against_a_chat_model();
    table.game.think(SPEAKER, 0);
    table.wait(30 * SECOND);
    assert!(matches!(table.view(LISTENER).notice, Some(Notice::PartnerIdle { .. })));
    table.wait(3600 * SECOND);
    assert_eq!(table.ending(), Some(Ending::Stopped { cause: Some(Breakdown::ChatModelDown) }));
    assert!(table.game.record().rounds.iter().all(|round| round.responses.is_empty()));
}
