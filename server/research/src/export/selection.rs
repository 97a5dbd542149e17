//! Walks the stored games through the filters, masking what comes out.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use deixis_engine::{
    game::{Flag, GameId, Record, Task},
    names::IMPORTED,
    player::{Player, Pseudonym},
};
use deixis_model::{Language, corpus, trials::Trial};
use deixis_store::{Erased, Listing, Report, Store};
use deixis_tasks::{
    each_task,
    reference::{REFERENCE, Reference, trials::Filing},
    results::{Results, Rows},
};

use super::{Account, Export, Filter, Format, Seats, Split, account::Reason, messages::Longest};

/// A game that passed. The messages that did not have no text.
pub struct Game<T: Task = Reference> {
    pub listing: Listing,
    pub record: Record<T>,
    pub seats: Seats,
    /// It is played again in its cell, though an export drops it only if it was excluded by hand.
    pub is_excluded: bool,
    pub flags: Vec<(Pseudonym, Flag)>,
    pub reports: Vec<Report>,
    /// As Colors in Context has them, if the task can be put so.
    pub rounds: Vec<corpus::Round>,
    /// Its rows in the table of trials, where the format takes it so.
    pub trials: Vec<Trial>,
}

impl<T: Results> Game<T> {
    /// Whether one person plays it, with a recording or with nobody.
    pub(super) fn is_alone(&self) -> bool {
        self.record.tenures.len() == 1 || self.record.seat_of(&Player::Recording).is_some()
    }

    /// Whether Colors in Context can hold it.
    pub(super) fn is_colour_pair(&self) -> bool {
        self.listing.task != REFERENCE && !self.is_alone()
    }

    pub(super) fn tabulate(&self) -> Vec<Trial> {
        let Listing { study, assignment, .. } = &self.listing;
        let treatment = assignment.as_ref().map_or("", |assignment| &assignment.treatment);
        T::trials(&self.record, Filing { study, treatment, excluded: self.is_excluded })
    }
}

pub struct Selection<'a> {
    pub store: &'a Store,
    pub filter: &'a Filter,
    pub account: Account,
    /// Those that the filter takes.
    pub studies: Vec<String>,
    /// Rounds and wins, by language and condition.
    pub success: BTreeMap<(Language, deixis_model::Condition), (usize, usize)>,
    pub models: BTreeSet<String>,
    pub format: Format,
    page: VecDeque<Listing>,
    last: Option<Listing>,
    /// How many games have come up, of all that the database had at the start.
    passed: (usize, usize),
    /// The others are not read, and not accounted for.
    pub is_of_use: fn(&Listing) -> bool,
    excluded: HashSet<GameId>,
    /// The studies' games that have passed.
    pub taken: HashSet<GameId>,
    /// The most tokens that a message may have, under the papers' exclusions.
    pub(super) longest: Longest,
    /// Of the latest game that lacked any words.
    pub(super) erased: Erased,
}

impl<'a> Selection<'a> {
    pub async fn new(export: &Export<'a>, format: Format) -> anyhow::Result<Self> {
        let mut selection = Self::start(export, format).await?;
        if export.filter.paper_exclusions {
            selection.longest = Self::start(export, Format::Card).await?.longest_usual().await?;
            [Reason::Spam, Reason::Confused, Reason::NotNative, Reason::Long]
                .into_iter()
                .for_each(|reason| selection.account.remove(reason, 0, 0));
        }
        if matches!(format, Format::Cic | Format::Convokit) {
            selection.account.remove(Reason::Unclicked, 0, 0);
        }
        if format.is_by_trial() {
            selection.account.by_trial = true;
            selection.account.add_trials(0);
        }
        Ok(selection)
    }

    async fn start(export: &Export<'a>, format: Format) -> anyhow::Result<Self> {
        let (&Export { store, filter }, studies) = (export, export.studies().await?);
        Ok(Self {
            store,
            filter,
            account: Account::default(),
            studies,
            success: BTreeMap::new(),
            models: BTreeSet::new(),
            format,
            page: VecDeque::new(),
            last: None,
            passed: (0, store.studies().await?.iter().map(|&(_, games, _)| games as usize).sum()),
            is_of_use: |_| true,
            excluded: store.excluded_games().await?,
            taken: HashSet::new(),
            longest: Longest::new(),
            erased: Erased::default(),
        })
    }

    /// The next game of one task. After the last it starts again from the first game, for another.
    pub async fn next<T: Results>(&mut self) -> anyhow::Result<Option<Game<T>>> {
        let Some(mut game) = self.next_to_pass::<T>().await? else { return Ok(None) };
        if game.record.rounds.iter().flat_map(|it| &it.messages).any(|it| it.text.is_empty()) {
            self.erased = self.store.erased_in(&game.listing.id).await?;
        }
        match T::ROWS {
            Rows::Messages => self.take(&mut game),
            Rows::Responses { row, game: noun } => {
                let rows = game.record.rounds.iter().map(|round| round.responses.len()).sum();
                self.account.add_responses([row, noun], rows);
            }
        }
        Ok(Some(game))
    }

    /// How far the first task's turn has come.
    pub fn share_passed(&self) -> f64 {
        (self.passed.0 as f64 / self.passed.1 as f64).min(1.0)
    }

    async fn next_to_pass<T: Results>(&mut self) -> anyhow::Result<Option<Game<T>>> {
        loop {
            if self.page.is_empty() {
                self.page = self.store.listings_after(self.last.as_ref()).await?.into();
                self.last = self.page.back().cloned();
            }
            let Some(listing) = self.page.pop_front() else { return Ok(None) };
            self.passed.0 += 1;
            let is_another_tasks =
                !T::NAMES.contains(&&*listing.task) && self.format.holds(&listing.task);
            if is_another_tasks || !(self.is_of_use)(&listing) {
                continue;
            }
            if let Some(reason) = self.objection(&listing) {
                self.leave_out(&listing, reason).await?;
                continue;
            }
            let record = self.store.game(&listing.id).await?;
            // Read only now, so that a withdrawal reaches an export that is under way.
            let (flags, reports) = match listing.study.as_str() {
                IMPORTED => Default::default(),
                _ => (
                    self.store.flags_in(&listing.id).await?,
                    self.store.reports_in(&listing.id).await?,
                ),
            };
            let mut game = Game {
                seats: Seats::of(&listing, &record),
                is_excluded: listing.exclusion.is_some() || self.excluded.contains(&listing.id),
                listing,
                record,
                flags,
                reports,
                rounds: Vec::new(),
                trials: Vec::new(),
            };
            if let Some(reason) = self.objection_to_play(&game) {
                self.leave_out(&game.listing, reason).await?;
                continue;
            }
            self.mask(&mut game).await?;
            if game.listing.assignment.is_some() {
                self.taken.insert(game.listing.id.clone());
            }
            return Ok(Some(game));
        }
    }

    async fn leave_out(&mut self, listing: &Listing, reason: Reason) -> sqlx::Result<()> {
        let (messages, responses) = self.store.move_counts(&listing.id).await?;
        let counts_responses =
            each_task!(T => T::NAMES.contains(&&*listing.task) && T::ROWS != Rows::Messages);
        let rows = if counts_responses.contains(&true) { responses } else { messages };
        self.account.remove(reason, 1, rows);
        Ok(())
    }

    fn objection(&self, listing: &Listing) -> Option<Reason> {
        let objections = [
            (Reason::Study, !self.filter.has_study(&listing.study)),
            (Reason::NotColours, listing.task == REFERENCE && !self.format.holds(REFERENCE)),
            (Reason::Task, !self.format.holds(&listing.task)),
            (Reason::Language, !self.filter.has_language(&listing.language)),
            (Reason::Split, self.filter.split.is_some_and(|split| split != Split::of(listing))),
            (Reason::Excluded, listing.exclusion.is_some() && !self.filter.with_excluded),
        ];
        objections.into_iter().find_map(|(reason, holds)| holds.then_some(reason))
    }

    fn objection_to_play<T: Results>(&self, game: &Game<T>) -> Option<Reason> {
        if !self.format.holds(REFERENCE) && game.is_alone() && T::ROWS == Rows::Messages {
            return Some(Reason::Alone);
        }
        if !self.filter.treatments.is_empty() {
            let (cell, trials) = (game.listing.assignment.iter(), game.tabulate());
            let names = cell.map(|it| &it.treatment).chain(trials.iter().map(|it| &it.treatment));
            if !self.filter.has_treatment(names.map(String::as_str)) {
                return Some(Reason::Treatment);
            }
        }
        let flagged = |wanted| game.flags.iter().any(|&(_, flag)| flag == wanted);
        // The papers left non-native speakers out of the English corpus only.
        let is_english = game.record.language.place_among([&Language::english()]).is_some();
        match game.seats {
            seats if self.filter.has_seats(seats) && !self.filter.paper_exclusions => None,
            seats if self.filter.has_seats(seats) => [
                (Reason::Spam, flagged(Flag::Spam) || game.record.is_spam()),
                (Reason::Confused, flagged(Flag::Confused)),
                (Reason::NotNative, is_english && flagged(Flag::NotNative)),
                (Reason::FailedCatch, flagged(Flag::FailedCatch)),
            ]
            .into_iter()
            .find_map(|(reason, holds)| holds.then_some(reason)),
            Seats::People => Some(Reason::People),
            Seats::Model => Some(Reason::Model),
            Seats::StandIn => Some(Reason::StandIn),
        }
    }

    /// Imported text was published as it is, and comes back as it went in.
    async fn mask<T: Task>(&self, game: &mut Game<T>) -> sqlx::Result<()> {
        if game.listing.study != IMPORTED {
            let ids = self.store.ids_in(&game.listing.id).await?;
            let messages = game
                .record
                .rounds
                .iter_mut()
                .flat_map(|round| &mut round.messages)
                .map(|message| &mut message.text);
            let reports = game.reports.iter_mut().map(|report| &mut report.text);
            messages
                .chain(reports)
                .chain(&mut game.listing.exclusion)
                .for_each(|text| *text = ids.mask_all(text));
        }
        Ok(())
    }
}
