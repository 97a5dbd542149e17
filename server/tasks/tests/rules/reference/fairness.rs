//! Who a stalled or broken game is put down to.

use deixis_engine::{
    game::SeatEnding,
    time::{MINUTE, SECOND},
};
use deixis_protocol::Notice;

use super::*;

fn timed() -> Settings {
    Settings { rounds: 2, idle_limit_ms: Some(MINUTE), ..Settings::default() }
}

fn lost(seat: Seat, cause: Cause) -> Option<Ending> {
    Some(Ending::Lost { seat, cause })
}

impl Table {
    /// Does `fidget` every 20 s, and returns when the game ended.
    fn stall(&mut self, fidget: impl Fn(&mut Self)) -> Time {
        for _ in 0..100 {
            self.wait(20 * SECOND);
            fidget(self);
        }
        self.game.record().ending.expect("the game ends").1
    }

    fn reload(&mut self, seat: Seat, takes: Time) {
        self.game.depart(seat, self.now);
        self.wait(takes);
        self.game.arrive(seat, self.now);
    }

    fn endings(&self) -> [SeatEnding; 2] {
        ["a", "b"].map(|name| self.game.record().summary(&Pseudonym(name.into())).unwrap().0.ending)
    }
}

#[test]
fn once_there_is_a_description_a_stall_is_the_listeners() {
    let mut table = Table::new(timed());
    table.say(SPEAKER, "green").unwrap();
    table.say(LISTENER, "one sec").unwrap();
    table.wait(MINUTE);
    assert_eq!(table.ending(), lost(LISTENER, Cause::Idle));
}

#[test]
fn a_listener_cannot_hold_the_speaker_with_messages_that_get_no_answer() {
    let mut table = Table::new(timed());
    table.say(SPEAKER, "green").unwrap();
    assert_eq!(table.stall(|table| _ = table.say(LISTENER, ".")), 3 * MINUTE);
    assert_eq!(table.ending(), lost(LISTENER, Cause::Idle));
}

#[test]
fn an_answer_to_the_listeners_question_gives_them_their_time_anew() {
    let mut table = Table::new(timed());
    table.say(SPEAKER, "green").unwrap();
    table.say(LISTENER, "which?").unwrap();
    table.wait(55 * SECOND);
    table.say(SPEAKER, "the dull one").unwrap();
    assert_eq!(table.stall(|table| _ = table.say(SPEAKER, "hello?")), 115 * SECOND);
}

#[test]
fn typing_or_reconnecting_stretches_a_turn_to_three_times_the_limit() {
    let fidgets: [fn(&mut Table); 3] = [
        |table| table.game.stir(SPEAKER, table.now),
        |table| table.reload(SPEAKER, 0),
        |table| table.reload(SPEAKER, 100 * SECOND),
    ];
    for fidget in fidgets {
        let mut table = Table::new(timed());
        assert_eq!(table.stall(fidget), 3 * MINUTE);
        assert!(matches!(table.ending(), Some(Ending::Lost { seat: SPEAKER, .. })));
    }
}

#[test]
fn somebody_back_within_the_limit_on_absence_has_time_to_move() {
    let mut table = Table::new(Settings { away_limit_ms: 10 * MINUTE, ..timed() });
    table.reload(SPEAKER, 9 * MINUTE);
    assert_eq!(table.stall(|table| table.reload(SPEAKER, 0)), 10 * MINUTE);
}

#[test]
fn ones_own_reload_leaves_the_partners_countdown_running() {
    let mut table = Table::new(timed());
    table.wait(40 * SECOND);
    table.game.depart(LISTENER, table.now);
    table.wait(2 * SECOND);
    assert_eq!(table.view(SPEAKER).notice, Some(Notice::YouIdle { until: MINUTE }));
    table.game.arrive(LISTENER, table.now);
    assert_eq!(table.view(LISTENER).notice, Some(Notice::PartnerIdle { until: MINUTE }));
    table.reload(LISTENER, MINUTE);
    assert_eq!(
        table.view(SPEAKER).notice,
        Some(Notice::YouIdle { until: 2 * MINUTE }),
        "a real absence stops it"
    );
}

#[test]
fn a_skip_of_the_clock_counts_against_nobody() {
    for skipped in [60 * MINUTE, -60 * MINUTE] {
        for (cause, limit) in [(Cause::Idle, MINUTE), (Cause::Away, 2 * MINUTE)] {
            let mut table = Table::new(timed());
            if cause == Cause::Away {
                table.game.depart(SPEAKER, 0);
            }
            table.now += skipped;
            table.game.excuse(skipped);
            assert_eq!(
                (table.stall(|_| {}), table.ending()),
                (skipped + limit, lost(SPEAKER, cause))
            );
        }
    }
}

#[test]
fn a_report_ends_the_game_for_both_even_where_the_model_stands_in() {
    let mut table = Table::new(Settings { stand_in: true, ..timed() });
    table.act(LISTENER, |id, _| Action::Report { id, text: "rude".into() }).unwrap();
    assert_eq!(table.endings(), [SeatEnding::Lost(Cause::Reported), SeatEnding::Reporting]);
}

#[test]
fn a_report_sent_again_leaves_alone_a_stand_in_that_an_earlier_release_seated() {
    let mut table = Table::new(Settings { stand_in: true, ..timed() });
    table.apply(table.game.reseat(SPEAKER, model(), Cause::Reported, 0).unwrap());
    table.act(LISTENER, |id, _| Action::Report { id, text: "rude".into() }).unwrap();
    assert_eq!(table.ending(), None);
}

#[test]
fn losing_a_partner_in_the_last_round_does_not_forfeit_the_takeover() {
    for (stand_in, stayer) in [(true, SeatEnding::Finished), (false, SeatEnding::PartnerLost)] {
        let mut table = Table::new(Settings { rounds: 1, stand_in, ..timed() });
        table.say(SPEAKER, "green").unwrap();
        table.leave(SPEAKER);
        assert_eq!(table.endings(), [SeatEnding::Lost(Cause::Left), stayer]);
        assert!(!table.game.record().has_stand_in());
    }
}
