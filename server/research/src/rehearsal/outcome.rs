//! What a rehearsal came to: its people, cells, length and cost.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fmt,
    ops::Range,
    sync::Arc,
};

use deixis_engine::{
    game::{Ending, GameId},
    intake::Participant,
    money::Money,
    study::{InGroup, Treatment},
    time::{Millis, SECOND, Time},
};
use deixis_protocol::Exit;
use deixis_tasks::{Study, reference::Record};

use super::{Cast, script};
use crate::export::count;

pub struct Outcome {
    study: Arc<Study>,
    pub(super) cast: Cast,
    /// How many found a place.
    pub(super) admitted: usize,
    pub(super) ended: Vec<Participant>,
    cells: HashMap<String, CellGames>,
    /// For each group with a schedule: its cell, and when its games began and ended.
    groups: HashMap<GameId, (String, Range<Time>)>,
}

#[derive(Clone, Default)]
struct CellGames {
    /// How long each took.
    finished: Vec<Millis>,
    lost: usize,
    stood_in: usize,
    /// Whether a model that could not move has stopped one.
    has_stopped: bool,
}

impl Outcome {
    pub(super) fn new(study: Arc<Study>, cast: Cast) -> Self {
        Self {
            study,
            cast,
            admitted: 0,
            ended: Vec::new(),
            cells: HashMap::new(),
            groups: HashMap::new(),
        }
    }

    /// Close enough for the largest group to gather within a wait.
    pub(super) fn between_arrivals(&self) -> Millis {
        let largest = self.study.treatments.iter().map(Treatment::people).max().unwrap_or(1);
        script::BETWEEN_ARRIVALS.min(self.study.limits.waiting_ms / largest as Millis)
    }

    pub(super) fn add_game(&mut self, record: &Record, cell: &Treatment, unmatched: bool) {
        let games = self.cells.entry(cell.name.clone()).or_default();
        games.has_stopped |= matches!(record.ending, Some((Ending::Stopped { .. }, _)));
        if let (Some(InGroup { group, .. }), Some((_, at))) =
            (&record.settings.in_group, record.ending)
        {
            let first = || (cell.name.clone(), record.created_at..at);
            let (_, span) = self.groups.entry(group.clone()).or_insert_with(first);
            return span.end = span.end.max(at);
        }
        match record.ending {
            Some((Ending::Finished, _)) if unmatched || record.has_stand_in() => {
                games.stood_in += 1
            }
            Some((Ending::Finished, at)) => games.finished.push(at - record.created_at),
            _ => games.lost += 1,
        }
    }

    /// Counts each group with a schedule as one, now that its members have their endings.
    pub(super) fn close(mut self) -> Self {
        let completed = self.ended.iter().filter(|one| one.has_completed_games());
        let finished: HashSet<_> = completed.filter_map(Participant::counted_game).collect();
        for (group, (cell, span)) in self.groups.drain() {
            let games = self.cells.entry(cell).or_default();
            if finished.contains(&group) {
                games.finished.push(span.end - span.start);
            } else {
                games.lost += 1;
            }
        }
        self
    }

    /// The first cell in which a model could not move, and no game was finished.
    pub fn failed_cell(&self) -> Option<&str> {
        let has_failed = |games: &CellGames| games.has_stopped && games.finished.is_empty();
        let mut names = self.study.treatments.iter().map(|cell| cell.name.as_str());
        names.find(|&name| self.cells.get(name).is_some_and(has_failed))
    }

    fn people(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Cast { participants, seed, .. } = self.cast;
        let mut exits = BTreeMap::<_, usize>::new();
        let all = self.ended.iter().filter_map(Participant::exit);
        all.for_each(|exit| *exits.entry(exit).or_default() += 1);
        let exits = exits.iter().map(|(exit, people)| format!("{people} {}", exit.name()));
        let (scripted, exits) =
            (count(participants, "scripted participant"), Vec::from_iter(exits));
        writeln!(f, "Rehearsed {scripted}, with seed {seed}: {}.", exits.join(", "))?;
        let (outside, quota) = (participants - self.admitted, self.study.quota);
        if outside > 0 {
            writeln!(
                f,
                "The quota of {quota} left {outside} without a game. Raise `quota` to let them in."
            )?;
        }
        let unpaired = self.ended.iter().filter(|one| one.summaries.is_empty()).count();
        if unpaired > 0 {
            let [cause, lack] = if self.study.treatments.iter().any(|cell| cell.people() > 2) {
                ["An unfilled group", "too few"]
            } else {
                ["An odd number", "no partner"]
            };
            writeln!(f, "{cause} left {unpaired} without a game: {lack} came within their wait.")?;
        }
        Ok(())
    }

    fn cells(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Cells:")?;
        let names = self.study.treatments.iter().map(|cell| &cell.name);
        let width = names.map(|name| name.chars().count()).max().unwrap_or(0);
        for Treatment { name, schedule, .. } in &self.study.treatments {
            let unit = if schedule.is_empty() { "game" } else { "group" };
            let CellGames { finished, lost, stood_in, .. } =
                self.cells.get(name).cloned().unwrap_or_default();
            write!(f, "  {name:width$}  {}", count(finished.len(), unit))?;
            if let Some(length) = mean(&finished) {
                write!(f, " of {}", duration(length))?;
            }
            for (games, what) in [(lost, "lost"), (stood_in, "with a stand-in")] {
                if games > 0 {
                    write!(f, ", and {games} {what}")?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn length_and_cost(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut times, mut earned, [mut base, mut bonuses]) =
            (Vec::new(), Money(0), [Money(0); 2]);
        for (person, (exit, at, pay)) in
            self.ended.iter().filter_map(|one| Some((one, one.ending()?)))
        {
            (base, bonuses) = (base + pay.base, bonuses + pay.bonus);
            if exit == Exit::Completed {
                times.push(at - person.consented_at);
                earned = earned + pay.base + pay.bonus;
            }
        }
        match mean(&times) {
            Some(time) => {
                writeln!(f, "Length: {} from consent to exit, on average.", duration(time))?
            }
            None => writeln!(f, "Length: unknown, since nobody completed.")?,
        }
        let money = |amount: Money| amount.in_english(&self.study.pay.currency);
        if !self.study.pay.is_offered() {
            return if self.study.gives_credit() {
                writeln!(f, "Cost:   course credit for {}.", count(times.len(), "participant"))
            } else {
                writeln!(f, "Cost:   nothing, since the file names no pay.")
            };
        }
        let [total, base, bonuses] = [base + bonuses, base, bonuses].map(money);
        writeln!(
            f,
            "Cost:   {total} before the platform's fees: {base} of base pay, and {bonuses} of bonuses."
        )?;
        if !times.is_empty() {
            let each = money(earned.times(1, times.len() as u64));
            let hourly =
                money(earned.times(3600 * SECOND as u64, times.iter().sum::<Millis>() as u64));
            writeln!(f, "        Completing earns {each} on average, or {hourly} an hour.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.study.treatments.iter().all(|cell| cell.people() == 0) {
            return self.cells(f);
        }
        self.people(f)?;
        self.cells(f)?;
        self.length_and_cost(f)?;
        let [describe, click, page, arrivals] =
            [script::TO_DESCRIBE, script::TO_CLICK, script::A_PAGE, script::BETWEEN_ARRIVALS]
                .map(duration);
        writeln!(
            f,
            "Pace:   assumed to be {describe} to describe, {click} to click, {page} a page and {arrivals} between arrivals,"
        )?;
        writeln!(
            f,
            "        or less where a limit asks for it; {:.0}% of clicks are right. A pilot gives the real figures.",
            100.0 * script::ACCURACY
        )
    }
}

fn mean(times: &[Millis]) -> Option<Millis> {
    times.iter().sum::<Millis>().checked_div(times.len() as Millis)
}

fn duration(millis: Millis) -> String {
    let seconds = (millis + SECOND / 2) / SECOND;
    match (seconds / 60, seconds % 60) {
        (0, seconds) => format!("{seconds} s"),
        (minutes, 0) => format!("{minutes} min"),
        (minutes, seconds) => format!("{minutes} min {seconds} s"),
    }
}
