use deixis_engine::time::SECOND;
use deixis_protocol::{Notice, Outcome, Phase};

use super::*;

fn timed() -> Settings {
    Settings {
        round_ms: Some(20 * SECOND),
        idle_limit_ms: Some(60 * SECOND),
        ..Settings::default()
    }
}

/// Both have a page open, which has fetched nothing yet.
fn loading(settings: Settings) -> Table {
    let mut table = Table::of_figures(settings, people(2));
    SEATS.into_iter().for_each(|seat| table.game.arrive_unready(seat, 0));
    table
}

impl Table {
    fn signal(&mut self, seat: Seat, action: Action) {
        self.game.signal(seat, &action, self.now);
        self.wait(0);
    }

    fn load(&mut self, round: usize) {
        SEATS.into_iter().for_each(|seat| self.signal(seat, Action::Loaded { round }));
    }
}

#[test]
fn the_clock_starts_when_the_slower_player_has_the_pictures() {
    let mut table = loading(timed());
    table.signal(SPEAKER, Action::Loaded { round: 1 });
    table.wait(70 * SECOND);
    let view = table.view(SPEAKER);
    assert_eq!((view.phase, view.until), (Phase::Preparing { role: Role::Speaker }, None));
    table.signal(LISTENER, Action::Loaded { round: 1 });
    assert_eq!(table.view(LISTENER).until, Some(90 * SECOND));
    assert_eq!(table.game.round().started_at, Some(70 * SECOND));
}

#[test]
fn a_round_that_was_loaded_ahead_opens_at_once() {
    let mut table = loading(timed());
    table.load(2);
    for (round, phase) in [(2, Phase::Guessing), (3, Phase::Preparing { role: Role::Listener })] {
        table.say(SPEAKER, "a bird").unwrap();
        table.click(LISTENER, 0).unwrap();
        table.wait(3 * SECOND);
        let view = table.view(LISTENER);
        assert_eq!((view.round, view.phase), (round, phase));
    }
}

#[test]
fn a_picture_that_never_loads_is_nobodys_fault() {
    let mut table = loading(timed());
    table.signal(SPEAKER, Action::Loaded { round: 1 });
    table.wait(119 * SECOND);
    assert_eq!(table.view(LISTENER).notice, None);
    table.wait(SECOND);
    assert_eq!(table.ending(), Some(Ending::Lost { seat: LISTENER, cause: Cause::Unloaded }));
    assert_eq!(table.view(LISTENER).summary.unwrap().outcome, Outcome::Stopped);
}

#[test]
fn a_briefing_is_shown_until_it_is_read_and_cannot_hold_a_partner_for_ever() {
    let mut table = loading(Settings { briefing: Some("Read.".into()), ..timed() });
    table.load(1);
    table.signal(SPEAKER, Action::Briefed);
    assert_eq!(SEATS.map(|seat| table.view(seat).briefing.is_some()), [false, true]);
    table.wait(150 * SECOND);
    assert_eq!(table.view(LISTENER).notice, Some(Notice::YouIdle { until: 180 * SECOND }));
    table.wait(30 * SECOND);
    assert_eq!(table.ending(), Some(Ending::Lost { seat: LISTENER, cause: Cause::Idle }));
}

#[test]
fn after_a_restart_a_round_keeps_its_start_and_gets_a_whole_clock() {
    let mut table =
        Table::of_figures(Settings { briefing: Some("Read.".into()), ..timed() }, people(2))
            .seated();
    table.say(SPEAKER, "a bird").unwrap();
    table.now = 500 * SECOND;
    table.game = Game::resume(table.game.record().clone(), None, table.now);
    SEATS.into_iter().for_each(|seat| table.game.arrive_unready(seat, table.now));
    assert_eq!(table.view(LISTENER).briefing, None);
    table.load(1);
    assert_eq!(
        (table.game.round().started_at, table.view(LISTENER).until),
        (Some(0), Some(520 * SECOND))
    );
}
