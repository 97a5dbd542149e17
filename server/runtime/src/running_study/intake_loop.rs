//! The study's task: it recalls, decides, commits, and only then shows.

use std::{collections::HashMap, time::Duration};

use deixis_engine::{
    game::{GameId, Played},
    intake::{Browser, Changes, Match, Progress, Showing},
    player::{Player, Pseudonym},
    time::Time,
};
use deixis_protocol::{Closure, ServerFrame};
use deixis_store::{Assignment, StudyWrite, Write};
use deixis_tasks::{
    Dealer, Intake,
    models::Models,
    study_file::{Seating, stage_html},
    with_record,
};
use futures_util::future::OptionFuture;
use tokio::{sync::mpsc, task::JoinSet};

use super::{Input, dealer::dealer};
use crate::{
    AdmitsNewcomer,
    clock::{self, Watch},
    link::Link,
    metrics::METRICS,
    room::Rooms,
};

const BATCH: usize = 256;
const RETRY: Duration = Duration::from_secs(1);

struct Connection {
    link: Link,
    shown: Option<Showing>,
}

pub struct IntakeLoop {
    intake: Intake,
    watch: Watch,
    dealer: Dealer,
    connections: HashMap<Browser, Connection>,
    /// One task for each participant in a game.
    summaries: JoinSet<(Pseudonym, Played)>,
    rooms: Rooms,
}

impl IntakeLoop {
    pub fn new(intake: Intake, watch: Watch, dealer: Dealer, rooms: Rooms) -> Self {
        Self {
            intake,
            watch,
            dealer,
            connections: HashMap::new(),
            summaries: JoinSet::new(),
            rooms,
        }
    }

    pub(super) async fn run(mut self, mut queue: mpsc::Receiver<Input>) -> anyhow::Result<()> {
        for participant in self.intake.participants().clone().into_values() {
            if let Progress::Playing { game } = participant.progress {
                self.await_summary(game, participant.id);
            }
        }
        let (needs_agents, mut agents) =
            (self.intake.needs_agents(), self.rooms.services.agents.subscribe());
        let (mut chat_models, mut inputs) = (self.rooms.services.chat.subscribe(), Vec::new());
        let mut needs =
            self.rooms.services.inference.library.as_ref().map(|it| it.unmet.subscribe());
        loop {
            self.settle(&mut inputs).await?;
            // The clock may have skipped during the commit.
            self.now();
            // Inputs come first, so that a step that was taken in time counts.
            tokio::select! {
                biased;
                received = queue.recv_many(&mut inputs, BATCH) => if received == 0 { return Ok(()) },
                Some(Ok(played)) = self.summaries.join_next() => self.played(played),
                _ = agents.changed(), if needs_agents => {}
                _ = chat_models.changed() => {}
                Some(_) = OptionFuture::from(needs.as_mut().map(|it| it.changed())) => {}
                () = clock::sleep_until(self.intake.deadline()) => {}
            }
        }
    }

    async fn settle(&mut self, inputs: &mut Vec<Input>) -> anyhow::Result<()> {
        while let Some(Ok(played)) = self.summaries.try_join_next() {
            self.played(played);
        }
        let keys: Vec<_> = inputs.iter().flat_map(|input| self.keys_for(input)).collect();
        self.intake.recall(self.rooms.store.ended_under(&self.intake.study().id, &keys).await?);
        self.intake.recall_barred(self.rooms.store.barred(self.intake.study(), &keys).await?);
        let now = self.now();
        self.intake.set_free_agents(self.rooms.services.agents.free(), now);
        self.intake.set_failing_chat_models(self.rooms.services.chat.failing(), now);
        let wordless = self.rooms.services.inference.unmet_needs().into_iter();
        self.intake.set_wordless_cells(wordless.map(|need| need.cell).collect(), now);
        let replies: Vec<_> =
            inputs.drain(..).filter_map(|input| self.handle(input, now)).collect();
        let (capacity, lacked) =
            (&self.rooms.services.capacity, self.intake.lacking_agents().len());
        let changes = self.intake.settle(now, capacity.allowance(), &mut rand::rng());
        capacity.spend(changes.games_called);
        if self.intake.lacking_agents().len() > lacked {
            let (study, agents) = (&self.intake.study().id, self.intake.lacking_agents());
            tracing::warn!(
                study,
                ?agents,
                "a wait for an agent ran out; newcomers are held until it has a free connection"
            );
        }
        self.commit(&changes).await?;
        for Match { game, people, .. } in changes.matches {
            people.into_iter().for_each(|id| self.await_summary(game.clone(), id));
        }
        changes.touched.iter().for_each(|browser| self.show(browser));
        replies.into_iter().for_each(|reply| reply());
        self.intake.forget_ended();
        Ok(())
    }

    /// The time, once the intake has been let off any that was skipped.
    fn now(&mut self) -> Time {
        let (now, skipped) = self.watch.read();
        self.intake.excuse(skipped, now);
        now
    }

    /// The browsers and identities whose stored participants bear on an input.
    fn keys_for(&self, input: &Input) -> Vec<String> {
        match input {
            Input::Arrive(arrival, ..) => self.intake.keys_for_arrival(arrival),
            Input::Step(browser, ..) => self.intake.key_for_step(browser).into_iter().collect(),
            Input::Request(identities, _) => identities.clone(),
            Input::Depart(..) => Vec::new(),
        }
    }

    fn played(&mut self, (id, played): (Pseudonym, Played)) {
        self.dealer.take_back(&played);
        let now = self.now();
        self.intake.played(&id, played.0, played.1, now);
    }

    fn handle(&mut self, input: Input, now: Time) -> Option<Box<dyn FnOnce() + Send>> {
        let is_newest = |browser: &Browser, link: &Link| {
            self.connections.get(browser).is_some_and(|connection| connection.link == *link)
        };
        match input {
            Input::Arrive(mut arrival, link, admits) => {
                arrival.crowded_out = self.intake.is_newcomer(&arrival) && !self.admits(&admits);
                if let Some(older) = self
                    .connections
                    .insert(arrival.browser.clone(), Connection { link, shown: None })
                {
                    older.link.close(Closure::Replaced);
                }
                self.intake.arrive(arrival, now);
            }
            Input::Step(browser, link, step) if is_newest(&browser, &link) => {
                if let Err(reason) = self.intake.step(&browser, step, now, &mut rand::rng()) {
                    link.send(ServerFrame::Refused { id: None, reason });
                }
            }
            Input::Depart(browser, link) if is_newest(&browser, &link) => {
                self.connections.remove(&browser);
                self.intake.depart(&browser, now);
            }
            Input::Step(..) | Input::Depart(..) => {}
            Input::Request(_, request) => return Some(request(&mut self.intake, now)),
        }
        None
    }

    fn admits(&self, admits_newcomer: &AdmitsNewcomer) -> bool {
        METRICS.turned_away.inc_by(self.intake.is_backed_up().into());
        !self.intake.is_backed_up() && admits_newcomer()
    }

    async fn commit(&mut self, changes: &Changes) -> anyhow::Result<()> {
        let mut writes = self.writes(changes);
        let mut records = Vec::new();
        for one @ Match { game, people, in_group } in &changes.matches {
            let (first, terms) =
                (&self.intake.participants()[&people[0]], self.intake.terms(&people[0]));
            let treatment = self.intake.treatment(&first.id);
            let players =
                one.players(treatment, self.rooms.services.inference.version(), &mut rand::rng());
            let seating = Seating {
                id: game.clone(),
                language: terms.language.clone(),
                players,
                now: clock::now(),
                seed: rand::random(),
                in_group: in_group.clone(),
            };
            records.push(
                self.dealer
                    .deal(&terms.task, seating, treatment, &self.rooms.services.inference)
                    .await?
                    .equipped(&terms.instructions, treatment.chat.as_ref()),
            );
            let assignment = Assignment {
                version: first.version.clone(),
                treatment: treatment.name.clone(),
                unmatched: one.is_unmatched(treatment),
                group: in_group.as_ref().map(|in_group| in_group.group.clone()),
            };
            writes.push(Write::assignment(&self.intake.study().id, game, assignment));
        }
        writes.extend(
            records.iter().map(|record| with_record!(record, record => Write::game(record))),
        );
        // Meanwhile, no other study may be promised the same connections.
        let _claims: Vec<_> = records.iter().map(|record| self.rooms.claim(record)).collect();
        self.rooms.commit_and_scrub(writes).await?;
        records.into_iter().for_each(|record| _ = self.rooms.start(record));
        if changes.upset_counts() {
            let (study, store) = (self.intake.study(), &self.rooms.store);
            let stored = store.completions(&study.id).await?;
            self.dealer = dealer(study, &stored, store).await?;
            self.intake.count_afresh(stored);
        }
        Ok(())
    }

    fn writes(&self, changes: &Changes) -> Vec<Write> {
        let (study, participants) = (&self.intake.study().id, self.intake.participants());
        let saved = changes.saved.iter().map(|id| Write::participant(study, &participants[id]));
        let ids = changes.enrolled.iter().map(|id| Write::platform_ids(&participants[id]));
        let answers = changes
            .answers
            .iter()
            .map(|(id, question, answer)| Write::answer(id, question, answer));
        let flags = changes.flags.iter().map(|(game, id, flag)| Write::flag(game, id, *flag));
        let visits = changes.visits.iter().map(|(browser, &why)| Write::visit(study, browser, why));
        let pages = changes.consent_pages.iter();
        let pages = pages.map(|(browser, &is_open)| Write::consent_page(study, browser, is_open));
        let erasures = changes
            .withdrawn
            .iter()
            .map(|id| Write::erasure(&participants[id], self.intake.terms(id), clock::now()));
        let exclusions = changes.exclusions.iter().cloned();
        let others = exclusions
            .map(|(game, why)| StudyWrite::Exclusion(game, why, clock::now()))
            .chain(changes.admission.map(StudyWrite::Admission))
            .chain(changes.alive_at.map(StudyWrite::Heartbeat))
            .chain(changes.to_mask.iter().cloned().map(StudyWrite::Mask));
        let others = others.map(|write| Write::Study(study.clone(), write));
        let rows = saved.chain(ids).chain(answers).chain(flags).chain(pages).chain(visits);
        rows.chain(others).chain(erasures).collect()
    }

    fn await_summary(&mut self, game: GameId, id: Pseudonym) {
        let rooms = self.rooms.clone();
        self.summaries.spawn(async move {
            loop {
                if let Some(summary) = rooms.open(&game).summary(id.clone()).await {
                    return (id, summary);
                }
                // A game that cannot be hosted may still have ended.
                if let Ok(record) = Box::pin(rooms.store.any_game(&game)).await
                    && let Some(summary) = with_record!(record, record => record.summary(&id))
                {
                    return (id, summary);
                }
                tokio::time::sleep(RETRY).await;
            }
        });
    }

    fn show(&mut self, browser: &Browser) {
        let Some(connection) = self.connections.get_mut(browser) else { return };
        let showing = self.intake.showing(browser);
        if connection.shown.replace(showing.clone()).as_ref() == Some(&showing) {
            return;
        }
        match showing {
            Showing::Stage { stage, recovery_code, until } => {
                let (now, html) = (clock::now(), stage_html(&stage));
                connection.link.send(ServerFrame::Stage { now, stage, recovery_code, until, html })
            }
            Showing::Game(game, id) => {
                connection.link.seat(self.rooms.open(&game), Player::Person(id))
            }
            Showing::Nothing => connection.link.close(Closure::Replaced),
        }
    }
}
