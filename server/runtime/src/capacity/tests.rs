use super::*;

const CROWD: i64 = 5000;

/// Starts every game that it may for so long, and says how many.
fn bear(pace: &mut Pace, strain: f64, games: i64, seconds: f64) -> usize {
    let mut started = 0;
    for _ in 0..(seconds / TICK.as_secs_f64()).round() as usize {
        pace.tick(strain, games);
        let allowed = pace.allowance().games;
        pace.starts -= allowed as f64;
        started += allowed;
    }
    started
}

#[test]
fn a_thousand_arrivals_start_at_once_and_later_ones_at_a_pace() {
    let mut pace = Pace::default();
    assert_eq!(bear(&mut pace, 0.0, 0, 0.1), 500);
    assert_eq!(bear(&mut pace, 0.0, CROWD, 10.0), 2000);
}

#[test]
fn starts_slow_down_before_the_server_is_full() {
    let [light, heavy] = [0.25, 0.75].map(|strain| {
        let mut pace = Pace::default();
        bear(&mut pace, strain, CROWD, 60.0);
        assert!(!pace.allowance().is_full);
        bear(&mut pace, strain, CROWD, 10.0)
    });
    assert!(heavy > 0 && light > 5 * heavy, "{light} and {heavy}");
}

#[test]
fn a_stall_is_forgiven_but_lasting_strain_fills_the_server_until_it_passes() {
    let mut pace = Pace::default();
    bear(&mut pace, 1000.0, CROWD, 2.0);
    assert!(!pace.allowance().is_full);
    bear(&mut pace, 1.0, CROWD, 10.0);
    assert!(pace.allowance().is_full);
    assert_eq!(bear(&mut pace, 0.9, CROWD, 60.0), 0);
    assert!(bear(&mut pace, 0.2, CROWD, 2.0) > 0 && !pace.allowance().is_full);
}

#[test]
fn a_few_games_bear_longer_waits() {
    for (strain, is_full) in [(2.0, false), (6.0, true)] {
        let mut pace = Pace::default();
        bear(&mut pace, strain, 20, 60.0);
        assert_eq!(pace.allowance().is_full, is_full);
    }
}
