//! From a game's record to its rows in the table of trials.

use std::collections::HashMap;

use deixis_engine::{game::Seat, names::IMPORTED, player::Player, time::Time};
use deixis_model::trials::{Kind, PAIRING, Trial, words};
use deixis_protocol::Trace;

use super::{Deal, Record, Round, Stated, Stimulus, descriptions, scoring::model_is_right};

/// What is known of a game besides its record.
#[derive(Clone, Copy)]
pub struct Filing<'a> {
    pub study: &'a str,
    /// As assigned; empty outside a study. The record's own `origin` comes before it.
    pub treatment: &'a str,
    pub excluded: bool,
}

/// A row for each listener of each round that began, and one for a round that has none.
pub fn trials(record: &Record, filing: Filing) -> Vec<Trial> {
    let (mut rows, mut repetitions) = (Vec::new(), HashMap::new());
    for round in record.begun() {
        let count = repetitions.entry(round.deal.stimulus.target_name()).or_default();
        *count += 1;
        let clock = Clock::of(round, filing.study);
        let mut trial = Trial { repetition: *count, ..spoken(record, round, filing, clock) };
        if let Some(stated) = round.deal.stated() {
            restate(&mut trial, stated, round);
        }
        let before = rows.len();
        rows.extend(
            round.deal.listeners().map(|seat| heard(record, round, seat, clock, trial.clone())),
        );
        if rows.len() == before {
            rows.push(Trial { timed_out: !round.responses.is_empty(), ..trial });
        }
    }
    rows
}

/// All of a row that does not depend on a listener.
fn spoken(record: &Record, round: &Round, filing: Filing, clock: Clock) -> Trial {
    let (deal, origin) = (&round.deal, record.settings.origin.as_ref());
    let (labels, speaker) = (deal.labels.as_deref(), &sitter(record, round, deal.speaker));
    let in_group = record.settings.in_group.as_ref();
    let item = labels.map(|labels| labels.item.as_str()).filter(|item| !item.is_empty());
    let is_relevant = |number| deal.stated().is_none_or(|its| !its.irrelevant.contains(&number));
    let said: Vec<_> = descriptions(round).filter(|&(number, _)| is_relevant(number)).collect();
    let texts = said.iter().map(|(_, message)| message.text.as_str());
    let texts: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
    let (description, first) =
        (texts.join(" "), said.first().filter(|_| *speaker != Player::Recording));
    let listed = labels.into_iter().flat_map(|labels| labels.columns.clone());
    let pairing = in_group.and_then(|in_group| in_group.pairing);
    Trial {
        study: filing.study.into(),
        game: record.id.0.clone(),
        group: in_group.map_or(&record.id, |in_group| &in_group.group).0.clone(),
        part: in_group.and_then(|in_group| in_group.part.clone()).unwrap_or_default(),
        treatment: origin.map_or(filing.treatment, |origin| &origin.treatment).into(),
        factors: origin.map(|origin| origin.levels.clone()).unwrap_or_default(),
        block: deal.block.unwrap_or(1) as u32,
        trial: round.number as u32,
        item: item.or(deal.stimulus.condition().map(|drawn| drawn.name())).unwrap_or("").into(),
        context: context(deal, deal.viewer()),
        target: deal.stimulus.target_name(),
        speaker: speaker.name().into(),
        speaker_kind: kind(speaker),
        listener_kind: Kind::Nobody,
        words: words(&description),
        messages: texts.len(),
        description,
        first_key_ms: first.and_then(|&(number, _)| clock.first_key(number)),
        excluded: filing.excluded,
        model_correct: model_is_right(round).filter(|_| record.settings.examples.is_some()),
        own: listed.chain(pairing.map(|number| (PAIRING.into(), number.to_string()))).collect(),
        ..Trial::default()
    }
}

fn heard(record: &Record, round: &Round, seat: Seat, clock: Clock, trial: Trial) -> Trial {
    let (listener, response) = (&sitter(record, round, seat), round.response(seat));
    let clicked = response.and_then(|response| response.choice.clicked);
    let timed_out = response.is_some_and(|response| response.choice.is_timed_out());
    Trial {
        context: context(&round.deal, seat),
        listener: listener.name().into(),
        listener_kind: kind(listener),
        choice: clicked.map(|index| round.deal.stimulus.referents().swap_remove(index)),
        correct: response.map(|response| round.is_right(response)),
        timed_out,
        click_ms: clock.click(seat, listener).filter(|_| !timed_out),
        ..trial
    }
}

/// Who had a seat. A program with several in a group has the seat's number after its name, since a
/// table tells a trial's listeners apart by name.
pub fn sitter(record: &Record, round: &Round, seat: Seat) -> Player {
    let mut player = record.holder_in(seat, round.number).clone();
    let seats = record.tenures.iter().filter(|all| all.iter().any(|held| held.player == player));
    let has_several = seats.count() > 1 && record.is_group() && round.deal.stated().is_none();
    if let (Player::Model(name) | Player::Agent(name), true) = (&mut player, has_several) {
        *name += &format!("#{}", seat.0 + 1);
    }
    player
}

/// As listed, or else as `seat` saw it: drawn colours' own order would always have the target first.
fn context(deal: &Deal, seat: Seat) -> Vec<String> {
    match &deal.stimulus {
        Stimulus::Listed { referents, .. } if deal.stated().is_none() => referents.clone(),
        stimulus => deal.arrange(seat, stimulus.referents()),
    }
}

/// An imported trial comes back as its table had it.
fn restate(trial: &mut Trial, stated: &Stated, round: &Round) {
    for (ours, theirs) in [(&mut trial.study, &stated.study), (&mut trial.group, &stated.group)] {
        if !theirs.is_empty() {
            ours.clone_from(theirs);
        }
    }
    trial.treatment.clone_from(&stated.origin.treatment);
    trial.factors.clone_from(&stated.origin.levels);
    trial.part.clone_from(&stated.part);
    trial.repetition = stated.repetition.unwrap_or(trial.repetition);
    trial.excluded |= stated.exclusion.is_some();
    trial.first_key_ms = stated.first_key_ms.or(trial.first_key_ms);
    // The counts go with the text, if that has been erased or filtered out.
    if let Some(counts) = stated.counts
        && round.messages.iter().all(|message| !message.text.is_empty())
    {
        [trial.words, trial.messages] = counts;
    }
}

fn kind(player: &Player) -> Kind {
    match player {
        Player::Person(_) => Kind::Person,
        Player::Model(_) => Kind::Model,
        Player::Agent(_) => Kind::Agent,
        Player::Recording => Kind::Recording,
        Player::Nobody => Kind::Nobody,
    }
}

/// Milliseconds into a round: by the browser's clock where it sent one, and else by the server's.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    round: &'a Round,
    started_at: Option<Time>,
}

impl<'a> Clock<'a> {
    pub fn of(round: &'a Round, study: &str) -> Self {
        // No file says when its rounds began.
        Self { round, started_at: round.started_at.filter(|_| study != IMPORTED) }
    }

    /// Messages are numbered from 1.
    pub fn sent(self, number: usize) -> Option<u64> {
        let message = &self.round.messages[number - 1];
        match self.round.deal.stated() {
            Some(stated) => *stated.sent_ms.get(number - 1)?,
            None => self.elapsed(message.trace, message.sent_at),
        }
    }

    pub fn click(self, seat: Seat, listener: &Player) -> Option<u64> {
        match self.round.deal.stated() {
            Some(stated) => stated.click_ms.get(listener.name()).copied(),
            None => self.round.response(seat).and_then(|its| self.elapsed(its.trace, its.made_at)),
        }
    }

    /// Where no key was seen, as with a set reply or a program, it is when the message was sent.
    fn first_key(self, number: usize) -> Option<u64> {
        let trace = self.round.messages[number - 1].trace;
        let typed = trace.and_then(|trace| between(trace.shown_at, trace.first_key_at?));
        typed.or_else(|| self.sent(number))
    }

    fn elapsed(self, trace: Option<Trace>, at: Time) -> Option<u64> {
        let traced = trace.and_then(|trace| between(trace.shown_at, trace.acted_at));
        traced.or_else(|| between(self.started_at?, at))
    }
}

/// A browser may send any numbers at all.
fn between(from: Time, to: Time) -> Option<u64> {
    to.checked_sub(from)?.try_into().ok()
}
