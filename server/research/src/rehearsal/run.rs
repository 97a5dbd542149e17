//! A study's intake and dealer, driven by a list of what happens when.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::{Arc, LazyLock},
};

use anyhow::{anyhow, bail};
use deixis_engine::{
    game::{GameId, Played},
    intake::{Allowance, Arrival, Browser, Match, Stored},
    player::{Pseudonym, digest},
    study::{Leg, Treatment, Versions},
    time::{Millis, Time},
};
use deixis_model::{Conversation, Hearing, Prompt, Repertoire, pictures};
use deixis_pronouns::Item;
use deixis_tasks::{
    AnyRecord, Dealer, Intake, Study,
    models::{Answer, Modelled, Models, Prediction},
    reference::{ExampleSource, Record, Reference},
    study_file::Seating,
};
use futures_util::FutureExt;
use rand::{Rng, RngExt, SeedableRng, rngs::ChaCha8Rng, seq::index};

use super::{Cast, MODEL, Outcome, RealModels, play::play, script};

const IDLE_SERVER: Allowance = Allowance { games: usize::MAX, is_full: false };

enum Happening {
    Arrival,
    Step(Browser),
    Parting(Pseudonym, Played),
}

pub struct Run<'a> {
    real: Option<&'a RealModels<'a>>,
    /// The cells that have no person in them, and so no part in the intake.
    unattended: Vec<Treatment>,
    intake: Intake,
    dealer: Dealer,
    rng: ChaCha8Rng,
    now: Time,
    /// By time, and then in the order in which they were planned.
    agenda: BTreeMap<(Time, usize), Happening>,
    planned: usize,
    /// Those who have a step on the agenda.
    busy: HashSet<Browser>,
    /// Each with how far through their games they get, as a share.
    dropouts: HashMap<Browser, f64>,
    outcome: Outcome,
}

impl<'a> Run<'a> {
    pub fn new(study: Arc<Study>, cast: Cast, real: Option<&'a RealModels<'a>>) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(cast.seed);
        let dropouts = (cast.dropouts * cast.participants as f64).round() as usize;
        let dropouts = index::sample(&mut rng, cast.participants, dropouts).into_iter();
        let dropouts = dropouts.map(|number| (browser(number), rng.random())).collect();
        let (treatments, unattended): (Vec<_>, _) =
            study.treatments.iter().cloned().partition(|cell| cell.people() > 0);
        let first = (!treatments.is_empty()).then_some(((0, 0), Happening::Arrival));
        let versions =
            Versions::with(Study { treatments, ..Study::clone(&study) }.into(), HashMap::new());
        let mut intake = Intake::resume(versions, Stored::default(), 0);
        intake.set_free_agents(study.agents().map(|name| (name.into(), usize::MAX)).collect(), 0);
        Self {
            real,
            unattended,
            intake,
            dealer: Dealer::default(),
            rng,
            now: 0,
            agenda: BTreeMap::from_iter(first),
            planned: 0,
            busy: HashSet::new(),
            dropouts,
            outcome: Outcome::new(study, cast),
        }
    }

    /// `keep` gets each game, played out, in the order in which they start.
    pub fn finish(
        mut self,
        mut keep: impl FnMut(&Record, &Treatment) -> anyhow::Result<()>,
    ) -> anyhow::Result<Outcome> {
        loop {
            let next = self.agenda.keys().next().map(|&(at, _)| at);
            let Some(at) = next.into_iter().chain(self.intake.deadline()).min() else { break };
            self.now = self.now.max(at);
            if next == Some(at)
                && let Some((_, happening)) = self.agenda.pop_first()
            {
                self.take(happening)?;
            }
            let changes = self.intake.settle(self.now, IDLE_SERVER, &mut self.rng);
            for one in changes.matches {
                let cell = self.intake.treatment(&one.people[0]).clone();
                let unmatched = one.is_unmatched(&cell);
                let record = self.host(one, &cell)?;
                self.outcome.add_game(&record, &cell, unmatched);
                keep(&record, &cell)?;
            }
            changes.touched.into_iter().for_each(|browser| self.plan_step(browser));
            let saved = changes.saved.iter().map(|id| &self.intake.participants()[id]);
            self.outcome.ended.extend(saved.filter(|one| one.exit().is_some()).cloned());
            self.intake.forget_ended();
        }
        let cells = std::mem::take(&mut self.unattended);
        for cell in std::iter::repeat_n(&cells, self.outcome.cast.games).flatten() {
            let game = GameId::random(&mut self.rng);
            let record = self.host(Match { game, people: Vec::new(), in_group: None }, cell)?;
            self.outcome.add_game(&record, cell, false);
            keep(&record, cell)?;
        }
        Ok(self.outcome.close())
    }

    fn plan(&mut self, after: Millis, happening: Happening) {
        self.planned += 1;
        self.agenda.insert((self.now + after, self.planned), happening);
    }

    fn plan_step(&mut self, browser: Browser) {
        if let Some((_, takes)) = script::next_step(&self.intake, &browser)
            && self.busy.insert(browser.clone())
        {
            self.plan(takes, Happening::Step(browser));
        }
    }

    fn take(&mut self, happening: Happening) -> anyhow::Result<()> {
        match happening {
            Happening::Arrival => self.arrive(),
            Happening::Step(browser) => {
                self.busy.remove(&browser);
                if let Some((step, _)) = script::next_step(&self.intake, &browser) {
                    let taken = self.intake.step(&browser, step, self.now, &mut self.rng);
                    taken.map_err(|why| anyhow!("a participant's step is refused ({why:?})"))?;
                }
            }
            Happening::Parting(id, played) => {
                self.dealer.take_back(&played);
                self.intake.played(&id, played.0, played.1, self.now);
            }
        }
        Ok(())
    }

    /// Whoever finds the study full tries again for as long as a place could come free.
    fn arrive(&mut self) {
        let browser = browser(self.outcome.admitted);
        let ids = vec![(self.intake.study().parameters[0].clone(), browser.clone())];
        let (identity, crowded_out) = (digest(&browser), false);
        self.intake
            .arrive(Arrival { browser: browser.clone(), identity, ids, crowded_out }, self.now);
        let is_in = script::next_step(&self.intake, &browser).is_some();
        self.outcome.admitted += usize::from(is_in);
        let Outcome { admitted, ended, cast, .. } = &self.outcome;
        if *admitted < cast.participants && ended.len() < *admitted {
            self.plan(self.outcome.between_arrivals(), Happening::Arrival);
        }
    }

    fn host(&mut self, one: Match, cell: &Treatment) -> anyhow::Result<Record> {
        let models = self.real.and_then(|real| real.built_in).unwrap_or(&NoModels);
        let (study, players) =
            (self.intake.study(), one.players(cell, models.version(), &mut self.rng));
        let Match { game, people, in_group } = one;
        let legs_begun = in_group.as_ref().map(|in_group| in_group.leg + 1);
        let seating = Seating {
            id: game,
            language: study.language.clone(),
            players,
            now: self.now,
            seed: self.rng.next_u64(),
            in_group,
        };
        let dealt = self.dealer.deal(&study.task, seating, cell, models).now_or_never();
        let equip = |record: AnyRecord| record.equipped(&study.instructions, cell.chat.as_ref());
        let Some(AnyRecord::Reference(record)) = dealt.transpose()?.map(equip) else {
            bail!("only a reference game can be dealt without a model")
        };
        let rounds = |legs: &[Leg]| legs.iter().map(|leg| leg.rounds).sum::<usize>() as f64;
        let share_by_its_end = legs_begun
            .map_or(1.0, |begun| rounds(&cell.schedule[..begun]) / rounds(&cell.schedule));
        let with_habit = |id| {
            let share = self.dropouts.get(&self.intake.participants()[&id].browser);
            (id, share.is_some_and(|&share| share < share_by_its_end))
        };
        let people = people.into_iter().map(with_habit).collect();
        let model = Reference::model_version(&record, models);
        let (record, partings) = play(record, people, model, self.real, &mut self.rng)?;
        for (at, id, played) in partings {
            self.plan(at - self.now, Happening::Parting(id, played));
        }
        Ok(record)
    }
}

fn browser(number: usize) -> Browser {
    number.to_string()
}

/// For a game in which the built-in model is scripted, or has no seat.
pub struct NoModels;

impl Models for NoModels {
    fn version(&self) -> &str {
        MODEL
    }

    fn repertoire(&self) -> &Repertoire {
        static EMPTY: LazyLock<Repertoire> = LazyLock::new(Repertoire::default);
        &EMPTY
    }

    fn listen(&self, _: Conversation) -> Answer<'static, Hearing> {
        Box::pin(async { None })
    }

    fn speak(&self, _: Prompt) -> Answer<'static, String> {
        Box::pin(async { None })
    }

    fn picture_version(&self) -> &str {
        MODEL
    }

    fn listen_to_pictures(
        &self,
        _: pictures::Scene,
        _: &ExampleSource,
    ) -> Answer<'static, pictures::Hearing> {
        Box::pin(async { None })
    }

    fn describe_picture(
        &self,
        _: pictures::Cue,
        _: &ExampleSource,
    ) -> Answer<'static, Option<String>> {
        Box::pin(async { None })
    }

    fn predict(&self, _: Vec<Item>) -> Answer<'static, Prediction> {
        Box::pin(async { None })
    }
}
