mod balance;
mod bars;
mod cells;
mod crowding;
mod database;
mod fairness;
mod groups;
mod matching;
mod mishaps;
mod person;
mod play;
mod schedules;
mod simulation;
mod visits;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Arc, LazyLock},
};

use deixis_engine::{
    game::{Flag, GameId, GameSummary, SeatEnding},
    intake::*,
    player::Pseudonym,
    study::Versions,
    time::Time,
};
use deixis_protocol::{Device, Exit, Farewell, PlayerKind, Refusal, Stage, Step};
use deixis_study::Translations;
use deixis_tasks::{AnyDesign, Intake, Study};
use rand::{SeedableRng, rngs::ChaCha8Rng};

use database::StoredGame;

const TERMS: &str = "
id = 'test'
pay = { base = '2.00', per_correct_round = '0.01', per_waiting_minute = '0.12', released = '0.50' }
exit = { completed = 'https://platform.test/done', other = 'https://platform.test/other' }
";

fn study_of(file: &str) -> Study {
    static TRANSLATIONS: LazyLock<Translations> =
        LazyLock::new(|| Translations::load(&[]).unwrap());
    deixis_study::parse(file, "study.toml".as_ref(), &TRANSLATIONS).unwrap().0
}

/// An intake with a clock that moves only when told. A person's browser and platform id are their name.
struct Lab {
    intake: Intake,
    now: Time,
    rng: ChaCha8Rng,
    matches: Vec<Match>,
    flags: Vec<Flag>,
    visits: BTreeMap<Browser, Option<TurnedAway>>,
    /// What is left of it. A test tops it up.
    allowance: Allowance,
    /// What a database would hold, and its index by browser and identity.
    saved: BTreeMap<Pseudonym, Participant>,
    filed: HashMap<String, BTreeSet<Pseudonym>>,
    games: Vec<StoredGame>,
    /// The identities that another study has had.
    barred: BTreeSet<String>,
    versions: Versions<AnyDesign>,
    consent_pages: BTreeSet<Browser>,
    alive_at: Option<Time>,
    /// What each browser was last sent.
    shown: HashMap<Browser, Showing>,
}

impl Lab {
    fn new(settings: &str) -> Self {
        let study = Arc::new(study_of(&format!("{TERMS}{settings}")));
        let versions = Versions::with(study, HashMap::new());
        Self {
            intake: Intake::resume(versions.clone(), Stored::default(), 0),
            versions,
            now: 0,
            rng: ChaCha8Rng::seed_from_u64(1),
            matches: Vec::new(),
            flags: Vec::new(),
            visits: BTreeMap::new(),
            allowance: Allowance { games: usize::MAX, is_full: false },
            saved: BTreeMap::new(),
            filed: HashMap::new(),
            games: Vec::new(),
            barred: BTreeSet::new(),
            consent_pages: BTreeSet::new(),
            alive_at: None,
            shown: HashMap::new(),
        }
    }

    /// Starts again from what was saved, under a file that may have been edited.
    fn restart(&mut self, study: Arc<Study>) {
        let stored = Stored {
            admission: self.intake.admission(),
            participants: self.saved.values().filter(|one| one.exit().is_none()).cloned().collect(),
            completions: self.completions(),
            consent_pages: self.consent_pages.iter().cloned().collect(),
            alive_at: self.alive_at,
        };
        self.versions = Versions::with(study, self.versions.all.clone());
        self.intake = Intake::resume(self.versions.clone(), stored, self.now);
        self.settle();
    }

    fn recall(&mut self, keys: Vec<String>) {
        let filed = keys.iter().filter_map(|key| self.filed.get(key)).flatten();
        let mut ended: Vec<_> = filed.map(|id| self.saved[id].clone()).collect();
        ended.retain(|participant| {
            participant.exit().is_some()
                && (keys.contains(&participant.browser) || keys.contains(&participant.identity))
        });
        ended.sort_by_key(|participant| participant.consented_at);
        self.intake.recall(ended);
        self.intake
            .recall_barred(keys.into_iter().filter(|key| self.barred.contains(key)).collect());
    }

    /// As the server does it.
    fn settle(&mut self) {
        let changes = self.intake.settle(self.now, self.allowance, &mut self.rng);
        self.allowance.games = self.allowance.games.saturating_sub(changes.games_called);
        let upset_counts = changes.upset_counts();
        for id in changes.saved {
            let participant = self.intake.participants()[&id].clone();
            for key in [&participant.browser, &participant.identity] {
                self.filed.entry(key.clone()).or_default().insert(id.clone());
            }
            self.saved.insert(id, participant);
        }
        for one @ Match { game, people, in_group } in &changes.matches {
            let cell = self.intake.treatment(&people[0]);
            self.games.push(StoredGame {
                id: game.clone(),
                group: in_group.as_ref().map(|in_group| in_group.group.clone()),
                cell: cell.name.clone(),
                people: people.clone(),
                unmatched: one.is_unmatched(cell),
                excluded: false,
            });
        }
        for (id, reason) in changes.exclusions {
            self.games.iter_mut().find(|game| game.id == id).unwrap().excluded = reason.is_some();
        }
        if upset_counts {
            self.intake.count_afresh(self.completions());
        }
        for browser in changes.touched {
            self.shown.insert(browser.clone(), self.intake.showing(&browser));
        }
        for (browser, is_open) in changes.consent_pages {
            _ = if is_open {
                self.consent_pages.insert(browser)
            } else {
                self.consent_pages.remove(&browser)
            };
        }
        self.alive_at = changes.alive_at.or(self.alive_at);
        self.intake.forget_ended();
        self.matches.extend(changes.matches);
        self.flags.extend(changes.flags.into_iter().map(|(.., flag)| flag));
        self.visits.extend(changes.visits);
    }

    fn outcomes(&self) -> Vec<Option<TurnedAway>> {
        self.visits.values().copied().collect()
    }

    fn wait(&mut self, millis: Time) {
        let end = self.now + millis;
        while let Some(deadline) = self.intake.deadline().filter(|&at| at <= end) {
            self.now = self.now.max(deadline);
            self.settle();
        }
        self.now = end;
    }

    /// Like `take_step`, it leaves the settling to the caller, so that inputs can share a batch.
    fn come(&mut self, browser: &str, identity: &str) {
        let (browser, identity) = (browser.into(), identity.into());
        let ids = vec![(self.intake.study().parameters[0].clone(), String::clone(&identity))];
        let arrival = Arrival { browser, identity, ids, crowded_out: false };
        self.recall(self.intake.keys_for_arrival(&arrival));
        self.intake.arrive(arrival, self.now);
    }

    fn take_step(&mut self, browser: &str, step: Step) -> Result<(), Refusal> {
        self.recall(self.intake.key_for_step(&browser.into()).into_iter().collect());
        self.intake.step(&browser.into(), step, self.now, &mut self.rng)
    }

    fn set_admission(&mut self, admission: Admission) {
        self.intake.set_admission(admission, self.now);
        self.settle();
    }

    fn arrive_as(&mut self, browser: &str, identity: &str) {
        self.come(browser, identity);
        self.settle();
    }

    fn arrive(&mut self, name: &str) {
        self.arrive_as(name, name);
    }

    fn depart(&mut self, name: &str) {
        self.intake.depart(&name.into(), self.now);
        self.settle();
    }

    fn step(&mut self, name: &str, step: Step) -> Result<(), Refusal> {
        let outcome = self.take_step(name, step);
        self.settle();
        outcome
    }

    fn stage(&self, name: &str) -> Option<Stage> {
        if let Showing::Stage { stage, .. } = &self.shown[name] {
            Some(stage.clone())
        } else {
            None
        }
    }

    fn participant(&self, name: &str) -> &Participant {
        self.intake.participant_at(&name.into()).unwrap()
    }

    /// What a willing and able participant does next.
    fn right_step(&self, name: &str) -> Option<Step> {
        Some(match self.stage(name)? {
            Stage::Consent { .. } => Step::Consent { device: Device::default() },
            Stage::Instructions { .. } => Step::Practised,
            Stage::Quiz { attempt, .. } => {
                let participant = self.participant(name);
                let paper =
                    self.intake.terms(&participant.id).quiz.paper(participant.seed, attempt);
                Step::Quiz { attempt, choices: paper.into_iter().map(|(_, right)| right).collect() }
            }
            Stage::Vision { trials } => Step::Vision { choices: vec![0; trials.len()] },
            Stage::Called { answered: false, .. } | Stage::Waiting { missed_call: true, .. } => {
                Step::Here
            }
            Stage::Survey { questions, .. } => Step::Survey {
                answers: questions
                    .iter()
                    .map(|question| question.choices.first().cloned().unwrap_or_default())
                    .collect(),
            },
            _ => return None,
        })
    }

    fn go_on(&mut self, name: &str) {
        self.step(name, self.right_step(name).unwrap()).unwrap();
    }

    /// From the link to the waiting room.
    fn onboard(&mut self, name: &str) {
        self.arrive(name);
        (0..4).for_each(|_| self.go_on(name));
    }

    fn seat(&mut self, names: [&str; 2]) {
        names.into_iter().for_each(|name| self.onboard(name));
        names.into_iter().for_each(|name| self.go_on(name));
    }

    fn game_ends(&mut self, id: &Pseudonym, ending: SeatEnding, rounds: usize, won: usize) {
        let Progress::Playing { game } = self.intake.participants()[id].progress.clone() else {
            panic!("{id} is not playing")
        };
        self.intake.played(
            id,
            GameSummary {
                game,
                ending,
                rounds,
                won,
                part_won: 0,
                plays_on: false,
                partners: vec![PlayerKind::Person],
            },
            Vec::new(),
            self.now,
        );
        self.settle();
    }

    fn farewell(&self, name: &str) -> Farewell {
        let Some(Stage::Ended(farewell)) = self.stage(name) else {
            panic!("{:?}", self.stage(name))
        };
        farewell
    }

    fn ending(&self, name: &str) -> (Exit, String) {
        let farewell = self.farewell(name);
        (farewell.exit, farewell.pay.unwrap_or_default())
    }

    fn is_called(&self, name: &str) -> bool {
        matches!(self.stage(name), Some(Stage::Called { .. }))
    }

    fn is_at_consent(&self, name: &str) -> bool {
        matches!(self.stage(name), Some(Stage::Consent { .. }))
    }

    fn set_free(&mut self, connections: usize) {
        self.intake.set_free_agents([("bot".into(), connections)].into(), self.now);
        self.settle();
    }

    fn parts(&mut self, name: &str, ending: SeatEnding, rounds: usize, won: usize) {
        self.game_ends(&self.participant(name).id.clone(), ending, rounds, won);
    }
}
