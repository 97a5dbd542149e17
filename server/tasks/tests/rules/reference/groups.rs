use deixis_engine::{
    game::{GameSummary, SeatEnding, WHOLE_WIN},
    time::SECOND,
};
use deixis_protocol::{Notice, Phase};

use super::*;

const LISTENERS: [Seat; 3] = [Seat(1), Seat(2), Seat(3)];

fn four(settings: Settings) -> Table {
    let settings = Settings { least_size: Some(3), idle_limit_ms: Some(60 * SECOND), ..settings };
    Table::of_figures(settings, people(4)).seated()
}

impl Table {
    fn choose(&mut self, seat: Seat, is_right: bool) {
        self.click(seat, (self.target(seat) + usize::from(!is_right)) % 4).unwrap();
    }

    /// Everybody is right. Returns who spoke.
    fn play_round(&mut self) -> usize {
        let deal = self.game.round().deal.clone();
        self.say(deal.speaker, "a bird").unwrap();
        deal.listeners().for_each(|seat| self.choose(seat, true));
        self.wait(3 * SECOND);
        deal.speaker.0
    }

    fn summary(&self, name: &str) -> GameSummary {
        self.game.record().summary(&Pseudonym(name.into())).unwrap().0
    }
}

#[test]
fn a_click_is_made_once_and_changes_no_other_screen_until_all_have_clicked() {
    let mut table = four(Settings::default());
    table.say(SPEAKER, "a bird").unwrap();
    let others = |table: &Table| [0, 2, 3].map(|seat| table.view(Seat(seat)));
    let before = others(&table);
    table.choose(Seat(1), true);
    assert_eq!(others(&table), before);
    let own = table.view(Seat(1));
    assert_eq!((own.phase, own.score), (Phase::Chosen { place: table.target(Seat(1)) }, Some(0)));
    assert_eq!(table.click(Seat(1), 0), Err(Refusal::AlreadyClicked));
}

#[test]
fn each_seat_is_told_as_much_as_the_feedback_allows() {
    for (feedback, own_feedback, clicks, targets) in [
        (true, false, [3, 3, 3], [true, true, true]),
        (true, true, [3, 0, 0], [true, true, false]),
        (false, false, [0, 0, 0], [false, false, false]),
    ] {
        let mut table = four(Settings { feedback, own_feedback, ..Settings::default() });
        table.say(SPEAKER, "a bird").unwrap();
        LISTENERS.into_iter().for_each(|seat| table.choose(seat, seat == Seat(1)));
        let views = [0, 1, 2].map(|seat| table.view(Seat(seat)));
        let shown = |view: &View| {
            view.group.as_ref().unwrap().members.iter().filter_map(|member| member.clicked).count()
        };
        let is_told = |view: &View| matches!(view.phase, Phase::Over { feedback: Some(shown), .. } if shown.target.is_some());
        assert_eq!((views.each_ref().map(shown), views.each_ref().map(is_told)), (clicks, targets));
    }
}

#[test]
fn the_speaker_earns_the_listeners_mean() {
    let mut table = four(Settings::default());
    for _ in 0..4 {
        table.say(SPEAKER, "a bird").unwrap();
        LISTENERS.into_iter().for_each(|seat| table.choose(seat, seat == Seat(1)));
        table.wait(3 * SECOND);
    }
    table.apply(table.game.stop(None, table.now));
    let won = ["a", "b", "c"]
        .map(|name| table.summary(name))
        .map(|summary| (summary.won, summary.part_won));
    assert_eq!(won, [(1, WHOLE_WIN / 3), (4, 0), (0, 0)]);
}

#[test]
fn the_game_carries_on_down_to_its_least_size() {
    let mut table = four(Settings::default());
    table.play_round();
    table.say(SPEAKER, "a bird").unwrap();
    table.say(Seat(2), "bye").unwrap();
    [Seat(1), Seat(3)].into_iter().for_each(|seat| table.choose(seat, true));
    table.leave(Seat(2));
    assert!(table.game.round().is_over() && !table.game.is_over());
    let left = table.summary("c");
    assert_eq!(
        (left.ending, left.plays_on, left.rounds, left.won),
        (SeatEnding::Lost(Cause::Left), true, 1, 1)
    );
    assert_eq!(table.say(Seat(2), "back"), Err(Refusal::NotPlaying));
    let there = |round| table.game.record().round(round).deal.listeners().count();
    assert_eq!([1, 2, 12].map(there), [3, 2, 2]);
    table.leave(Seat(3));
    assert_eq!(["a", "b"].map(|name| table.summary(name).ending), [SeatEnding::PartnerLost; 2]);
    assert!(!table.game.record().has_stand_in());
}

#[test]
fn the_turn_to_speak_passes_on_among_those_who_are_left() {
    for (roles, leaver, speakers) in [
        (Roles::Fixed, 0, [1, 1, 1, 1, 1, 1, 1]),
        (Roles::Swap, 1, [2, 3, 0, 2, 3, 0, 2]),
        (Roles::Swap, 2, [1, 3, 0, 1, 3, 0, 1]),
        (Roles::SwapEachBlock, 1, [0, 0, 0, 2, 2, 2, 2]),
    ] {
        let mut table = four(Settings { roles, ..Settings::default() });
        table.play_round();
        table.leave(Seat(leaver));
        assert_eq!(speakers.map(|_| table.play_round()), speakers, "{roles:?}");
    }
}

#[test]
fn a_fixed_speaker_is_followed_by_a_person() {
    let mut players = people(4);
    players[1] = model();
    let settings = Settings { least_size: Some(2), ..Settings::default() };
    let mut table = Table::of_figures(settings, players).seated();
    table.leave(SPEAKER);
    assert!(table.game.record().rounds.iter().all(|round| round.deal.speaker == Seat(2)));
}

#[test]
fn a_description_outlasts_its_speaker_and_a_round_without_one_is_given_up() {
    for (writer, round) in [(SPEAKER, 1), (Seat(1), 2)] {
        let mut table = four(Settings::default());
        table.say(writer, "hello").unwrap();
        table.leave(SPEAKER);
        assert_eq!(
            (table.game.record().reached(), table.click(Seat(2), 0).is_ok()),
            (round, round == 1)
        );
    }
}

#[test]
fn an_idle_listener_holds_the_others_only_to_the_limit_whatever_else_goes_on() {
    let mut table = four(Settings::default());
    table.say(SPEAKER, "a bird").unwrap();
    table.choose(Seat(1), true);
    table.game.depart(Seat(1), 0);
    table.wait(40 * SECOND);
    table.game.arrive(Seat(1), table.now);
    table.say(Seat(1), "hurry up").unwrap();
    let until = 60 * SECOND;
    assert_eq!(
        LISTENERS.map(|seat| table.view(seat).notice.unwrap()),
        [Notice::PartnerIdle { until }, Notice::YouIdle { until }, Notice::YouIdle { until }]
    );
    table.choose(Seat(2), true);
    table.wait(23 * SECOND);
    assert_eq!(
        (table.summary("d").ending, table.game.record().reached()),
        (SeatEnding::Lost(Cause::Idle), 2)
    );
}

#[test]
fn a_report_takes_out_only_whoever_made_it() {
    let mut table = four(Settings::default());
    table.act(Seat(2), |id, _| Action::Report { id, text: "rude".into() }).unwrap();
    assert_eq!(
        (table.summary("c").ending, table.game.record().taken().count()),
        (SeatEnding::Reporting, 3)
    );
}
