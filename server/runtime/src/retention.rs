//! Erases ids and text once they have had the time that their study, or the demo, gave them.

use std::{collections::HashSet, time::Duration};

use deixis_engine::{
    game::GameId,
    intake::Participant,
    money::Money,
    names::{DEMO, PILOT},
    study::Retention,
    time::{DAY, Time},
};
use deixis_store::{LogEntry, Removal, Scrubber, Store, Subject, Write};

use crate::{clock, random_secret};

const EVERY: Duration = Duration::from_secs(3600);
/// Few, since every game's next message waits for the commit.
const REMOVALS_A_COMMIT: usize = 16;

/// What is past its time in one study.
#[derive(Default)]
pub struct Overdue {
    ids: Vec<Removal>,
    text: Vec<Removal>,
    /// People whose ids have to stay for now, and games whose text does.
    pub held_people: usize,
    pub held_games: usize,
}

/// Erases now, and then every hour. Several servers may do so at once.
pub fn enforce(store: Store, scrubber: Scrubber) {
    tokio::spawn(store.lease.clone().run_until_cancelled_owned(async move {
        loop {
            if let Err(error) = sweep(&store, &scrubber).await {
                tracing::error!(
                    "could not erase what has had its time, and will try again: {error:#}"
                );
            }
            tokio::time::sleep(EVERY).await;
        }
    }));
}

async fn sweep(store: &Store, scrubber: &Scrubber) -> anyhow::Result<()> {
    for (study, retention) in store.retentions().await? {
        let Overdue { ids, text, .. } = Overdue::read(store, &study, retention).await?;
        for (act, mut removals) in [("erased old platform ids", ids), ("erased old text", text)] {
            while !removals.is_empty() {
                let some = removals.split_off(removals.len().saturating_sub(REMOVALS_A_COMMIT));
                let mut writes = Vec::from_iter(some.into_iter().map(|one| one.of(&study)));
                writes.extend(removals.is_empty().then(|| logged(act, &study)));
                store.commit(writes).await?;
                scrubber.ask();
            }
        }
    }
    Ok(())
}

fn logged(act: &str, study: &str) -> Write {
    let (id, who, act, study) = (random_secret(), "The server".into(), act.into(), study.into());
    LogEntry { id, made_at: clock::now(), who, act, study, subject: Subject::Nothing }.into()
}

impl Overdue {
    pub async fn read(store: &Store, study: &str, retention: Retention) -> sqlx::Result<Self> {
        let (now, people) = (clock::now(), store.participants(study).await?);
        let mut overdue = Self::default();
        if let Some(days) = retention.ids_after_days {
            overdue.add_ids(store, study, &people, now - days * DAY).await?;
        }
        if let Some(days) = retention.text_after_days {
            overdue.add_text(store, study, &people, now - days * DAY).await?;
        }
        Ok(overdue)
    }

    async fn add_ids(
        &mut self,
        store: &Store,
        study: &str,
        people: &[Participant],
        by: Time,
    ) -> sqlx::Result<()> {
        let (holders, files) = (store.id_holders(study).await?, store.bonus_files(study).await?);
        let paid =
            files.iter().filter(|file| file.paid_at.is_some()).flat_map(|file| &file.bonuses);
        let paid: HashSet<_> = paid.map(|bonus| &bonus.participant).collect();
        // A partner who can still write may name them, and only a held id can be masked.
        let in_play = games_of(people, |person| person.exit().is_none());
        let versions = store.versions(study).await?;
        for person in people.iter().filter(|person| holders.contains(&person.id)) {
            if person.ending().map_or(person.consented_at, |(_, at, _)| at) > by {
                continue;
            }
            let has_bonus = person.ending().is_some_and(|(.., pay)| pay.bonus > Money(0));
            let is_owed = (has_bonus && !paid.contains(&person.id))
                || person.awaits_ruling()
                || person.awaits_credit(&versions[&person.version]);
            if person.exit().is_none()
                || games(person).any(|game| in_play.contains(game))
                || (is_owed && !study.ends_with(PILOT))
            {
                self.held_people += 1;
            } else {
                self.ids.push(Removal::Ids(person.id.clone()));
            }
        }
        Ok(())
    }

    async fn add_text(
        &mut self,
        store: &Store,
        study: &str,
        people: &[Participant],
        by: Time,
    ) -> sqlx::Result<()> {
        // A ruling on a report goes by the chat.
        let is_undecided = |person: &Participant| person.awaits_ruling() && !study.ends_with(PILOT);
        let needed = games_of(people, |person| person.exit().is_none() || is_undecided(person));
        for game in store.games_to_expire(study, by).await? {
            match needed.contains(&game) {
                true => self.held_games += 1,
                false => self.text.push(Removal::GameText(game, clock::now())),
            }
        }
        let (versions, mut typed) = (store.versions(study).await?, HashSet::new());
        for person in people.iter().filter(|one| one.ending().is_some_and(|(_, at, _)| at <= by)) {
            let free = versions[&person.version].survey.iter().filter(|it| it.is_free_text());
            typed.extend(free.map(|question| (&person.id, &question.id)));
        }
        for (id, question, _) in store.all_answers(study).await? {
            if typed.contains(&(&id, &question)) {
                self.text.push(Removal::Answer(id.clone(), question.clone()));
            }
        }
        if study == DEMO {
            // A stage has no end, so it is given a day.
            self.text
                .extend(store.stages_opened_by(by - DAY).await?.into_iter().map(Removal::Stage));
        }
        Ok(())
    }
}

/// With their group's first, which all its members share.
fn games(person: &Participant) -> impl Iterator<Item = &GameId> {
    person.games().chain(person.counted_game())
}

fn games_of(people: &[Participant], wanted: impl Fn(&Participant) -> bool) -> HashSet<&GameId> {
    people.iter().filter(|person| wanted(person)).flat_map(games).collect()
}
