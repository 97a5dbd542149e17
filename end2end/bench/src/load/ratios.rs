//! Deixis against the peers of the same run.

use std::{collections::HashMap, time::Duration};

use super::{
    Workload::{self, Chat, Model, Parlando, ParlandoRate, Play, Rate, Relay},
    ladder::Ladder,
    step::Step,
};
use crate::percentiles::millis;

/// CPU a message falls as load rises, so costs are compared at one load.
const COMMON_LOAD: usize = 1000;
const QUIET_LOAD: usize = 50;
/// What a quiet study's chat may take, beyond the relay's time and one sync.
const SPARE: Duration = Duration::from_millis(1);

type Ladders = HashMap<Workload, Ladder>;

/// A row is left out unless both of its sides were measured.
pub fn print(ladders: &Ladders, sync: Duration) {
    let cpu = |step: &Step| step.cpu_micros_a_message;
    let rows = [
        most(ladders, "Messages a second", [Rate, ParlandoRate], Ladder::rate, 10.0),
        most(ladders, "Games of chat", [Chat, Parlando], Ladder::games, 5.0),
        most(ladders, "Games of whole play", [Play, Parlando], Ladder::games, 5.3),
        most(ladders, "Games against the model", [Model, Parlando], Ladder::games, 4.0),
        cost(ladders, "CPU µs a message", Relay, cpu, 3.0),
        cost(ladders, "CPU µs a message", Parlando, cpu, 0.5),
        cost(ladders, "KiB a player", Parlando, |step| step.kib_a_player, 0.5),
        latency(ladders, sync),
    ];
    if rows.iter().any(Option::is_some) {
        println!("\n| | Deixis | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|");
        rows.into_iter().flatten().for_each(|row| println!("| {row} |"));
    }
}

fn most(
    ladders: &Ladders,
    label: &str,
    [workload, peer]: [Workload; 2],
    held: fn(&Ladder) -> f64,
    target: f64,
) -> Option<String> {
    let (ours, theirs) = (ladders.get(&workload)?, ladders.get(&peer)?);
    let ratio = held(ours) / held(theirs);
    let met = match ratio >= target {
        _ if held(theirs) == 0.0 => "unknown",
        true if !theirs.is_lower_bound() => "yes",
        false if !ours.is_lower_bound() => "no",
        _ => "unknown",
    };
    let [ours, theirs] = [ours, theirs].map(|ladder| {
        format!("{}{:.0}", if ladder.is_lower_bound() { "≥ " } else { "" }, held(ladder))
    });
    Some(format!("{label} | {ours} | Parlando, {theirs} | {ratio:.2} | ≥ {target} | {met}"))
}

fn cost(
    ladders: &Ladders,
    label: &str,
    peer: Workload,
    cost: fn(&Step) -> f64,
    target: f64,
) -> Option<String> {
    let of = |workload| ladders.get(&workload)?.at(COMMON_LOAD).map(cost);
    let (ours, theirs) = (of(Chat)?, of(peer)?);
    let (ratio, met) = (ours / theirs, yes_or_no(ours <= target * theirs));
    Some(format!(
        "{label} at {COMMON_LOAD} games | {ours:.0} | {peer:?}, {theirs:.0} | {ratio:.2} | ≤ {target} | {met}"
    ))
}

fn latency(ladders: &Ladders, sync: Duration) -> Option<String> {
    let of = |workload| Some(ladders.get(&workload)?.at(QUIET_LOAD)?.reading.waits[0].1.at(50));
    let (ours, theirs) = (of(Chat)?, of(Relay)?);
    let (target, met) = (theirs + sync + SPARE, yes_or_no(ours <= theirs + sync + SPARE));
    let [ours, theirs, target] = [ours, theirs, target].map(millis);
    Some(format!(
        "Median ms at {QUIET_LOAD} games | {ours:.1} | Relay, {theirs:.1} | | ≤ {target:.1} | {met}"
    ))
}

fn yes_or_no(is_met: bool) -> &'static str {
    if is_met { "yes" } else { "no" }
}
