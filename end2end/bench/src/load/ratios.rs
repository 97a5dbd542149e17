//! Deixis against the peers of the same run.

use std::collections::HashMap;

use super::{Workload, ladder::Ladder, step::Step};

/// CPU a message falls as load rises, so costs are compared at one load.
const COMMON_LOAD: usize = 1000;

pub fn print(ladders: &HashMap<Workload, Ladder>) {
    let Some(parlando) = ladders.get(&Workload::Parlando) else { return };
    let relay = ladders.get(&Workload::Relay);
    let held = |ladder: &Ladder| {
        format!("{}{}", if ladder.is_lower_bound() { "≥ " } else { "" }, ladder.held())
    };
    println!("\n| | Deixis | Parlando, chat only | Bare relay | Ratio | Target | Met |");
    println!("|---|---|---|---|---|---|---|");
    for (workload, label, target) in [
        (Workload::Chat, "Games held, chat only", 5.0),
        (Workload::Play, "Games held, whole play", 2.5),
        (Workload::Model, "Games held against the model", 1.0),
    ] {
        let Some(ours) = ladders.get(&workload) else { continue };
        let ratio = ours.held() as f64 / parlando.held() as f64;
        let met = match ratio >= target {
            _ if parlando.held() == 0 => "unknown",
            true if !parlando.is_lower_bound() => "yes",
            false if !ours.is_lower_bound() => "no",
            _ => "unknown",
        };
        let floor = relay.filter(|_| workload == Workload::Chat).map(held).unwrap_or_default();
        let (ours, theirs) = (held(ours), held(parlando));
        println!("| {label} | {ours} | {theirs} | {floor} | {ratio:.2} | ≥ {target} | {met} |");
    }
    let cpu: fn(&Step) -> f64 = |step| step.cpu_micros_a_message;
    for (label, cost) in [("CPU µs a message", cpu), ("KiB a player", |step| step.kib_a_player)] {
        // An overloaded server's backlog would count as its cost.
        let is_common = |step: &&Step| step.games == COMMON_LOAD && step.reading.is_sound();
        let of = |workload| ladders.get(&workload)?.steps.iter().find(is_common).map(cost);
        let label = format!("{label} at {COMMON_LOAD} games");
        let (Some(ours), Some(theirs)) = (of(Workload::Chat), of(Workload::Parlando)) else {
            println!("| {label} | | | | | ≤ 0.5 | not measured |");
            continue;
        };
        let floor = of(Workload::Relay).map(|cost| format!("{cost:.0}")).unwrap_or_default();
        let ratio = ours / theirs;
        let met = if ratio <= 0.5 { "yes" } else { "no" };
        println!("| {label} | {ours:.0} | {theirs:.0} | {floor} | {ratio:.2} | ≤ 0.5 | {met} |");
    }
}
