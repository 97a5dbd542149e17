//! Filters the messages of a game that has passed, and counts what is left.

use std::collections::{BTreeMap, HashMap};

use deixis_engine::game::{Round, Task};
use deixis_model::{Language, corpus, text, trials::Kind};
use deixis_tasks::{
    reference::{REFERENCE, Reference},
    results::Results,
};

use super::{Format, Game, Seats, Selection, account::Reason};

/// The most tokens that a message may have. It is kept by task as well as by language, since a
/// picture takes far more words than a colour.
pub type Longest = HashMap<(String, Language), f64>;

impl Selection<'_> {
    /// The mean plus four standard deviations of the tokens in a message.
    pub(super) async fn longest_usual(mut self) -> anyhow::Result<Longest> {
        let mut moments = HashMap::<_, [f64; 3]>::new();
        while let Some(game) = self.next::<Reference>().await? {
            let language = &game.record.language;
            let moments = moments.entry((game.listing.task.clone(), language.clone())).or_default();
            let counts = |round: &&Round<_>| game.listing.task == REFERENCE || is_clicked(round);
            let messages = game.record.begun().filter(counts).flat_map(|round| &round.messages);
            for message in messages.filter(|message| !message.text.is_empty()) {
                let tokens = tokens(language, &message.text);
                *moments = [moments[0] + 1.0, moments[1] + tokens, moments[2] + tokens * tokens];
            }
        }
        let limit = |[count, sum, squares]: [f64; 3]| {
            sum / count + 4.0 * (squares / count - (sum / count).powi(2)).max(0.0).sqrt()
        };
        Ok(moments.into_iter().map(|(key, moments)| (key, limit(moments))).collect())
    }

    pub(super) fn take<T: Results>(&mut self, game: &mut Game<T>) {
        // Of a game that Colors in Context cannot hold, only these have each message.
        let has_messages = matches!(self.format, Format::Jsonl | Format::Convokit);
        if self.format.is_by_trial() || (!game.is_colour_pair() && !has_messages) {
            self.take_trials(game)
        } else {
            self.take_messages(game)
        }
    }

    /// Whether unclicked rounds and late messages count as exported.
    fn takes_all(&self) -> bool {
        self.format == Format::Jsonl
    }

    fn take_trials<T: Results>(&mut self, game: &mut Game<T>) {
        let key = (game.listing.task.clone(), game.record.language.clone());
        for round in &mut game.record.rounds {
            self.sift(round, &key);
        }
        self.tabulate(game);
        self.account.add_trials(count(game));
    }

    fn tabulate<T: Results>(&mut self, game: &mut Game<T>) {
        game.trials = game.tabulate();
        let all = count(game);
        let keeps_all = self.filter.with_excluded || game.is_excluded;
        game.trials.retain(|trial| keeps_all || !trial.excluded);
        if count(game) < all {
            self.account.remove(Reason::ExcludedTrial, all - count(game), all - count(game));
        }
        for trial in &game.trials {
            let seats =
                [(trial.speaker_kind, &trial.speaker), (trial.listener_kind, &trial.listener)];
            self.models.extend(seats.into_iter().filter_map(|(kind, name)| match kind {
                Kind::Person | Kind::Nobody => None,
                Kind::Recording => Some(kind.name().into()),
                Kind::Model | Kind::Agent => Some(format!("{}:{name}", kind.name())),
            }));
        }
    }

    fn take_messages<T: Results>(&mut self, game: &mut Game<T>) {
        let key = (game.listing.task.clone(), game.record.language.clone());
        let (is_colour_pair, mut kept) = (game.is_colour_pair(), BTreeMap::new());
        for round in game.record.rounds.iter_mut().filter(|round| round.started_at.is_some()) {
            if is_colour_pair && !is_clicked(round) && !self.takes_all() {
                self.account.remove(Reason::Unclicked, 1, round.messages.len());
            } else {
                kept.insert(round.number as u32, self.sift(round, &key));
            }
        }
        if !is_colour_pair && !self.takes_all() {
            self.tabulate(game);
            kept.retain(|number, _| {
                game.trials.binary_search_by_key(number, |row| row.trial).is_ok()
            });
        }
        kept.retain(|_, messages| *messages > 0 || self.takes_all());
        self.account.messages += kept.values().sum::<usize>();
        self.account.rounds += kept.len();
        self.account.games += usize::from(!kept.is_empty());

        game.rounds = T::corpus(&game.record, game.seats == Seats::StandIn);
        game.rounds.retain(|round| !round.messages.is_empty());
        for round in &game.rounds {
            let (rounds, won) = self.success.entry((key.1.clone(), round.condition)).or_default();
            (*rounds, *won) = (*rounds + 1, *won + usize::from(round.succeeded()));
            let kinds = [&round.speaker.kind, &round.listener.kind].into_iter();
            let others = kinds.filter(|kind| **kind != corpus::Kind::Human);
            self.models.extend(others.map(ToString::to_string));
        }
    }

    /// Empties those that do not pass, and says how many do.
    fn sift<T: Task>(&mut self, round: &mut Round<T>, key: &(String, Language)) -> usize {
        let (longest, mut kept) = (self.longest.get(key).copied(), 0);
        for (number, message) in (1..).zip(&mut round.messages) {
            let reason = if message.text.is_empty() {
                match self.erased.redacted.contains(&(round.number as i64, number)) {
                    true => Reason::Redacted,
                    false if self.erased.is_expired => Reason::Expired,
                    false => Reason::Erased,
                }
            } else if message.after_click && !self.takes_all() && !self.filter.after_click {
                Reason::Late
            } else if longest.is_some_and(|longest| tokens(&key.1, &message.text) > longest) {
                Reason::Long
            } else {
                kept += 1;
                continue;
            };
            // No filter would bring a late message into a description, or any into a person's row.
            if !matches!(
                (self.format, reason),
                (Format::Trials, Reason::Late) | (Format::Participants, _)
            ) {
                self.account.remove(reason, 1, 1);
            }
            message.text.clear();
        }
        kept
    }
}

/// Its trials.
fn count<T: Task>(game: &Game<T>) -> usize {
    game.trials.chunk_by(|one, next| one.trial == next.trial).count()
}

fn is_clicked<T: Task>(round: &Round<T>) -> bool {
    round
        .responses
        .first()
        .is_some_and(|response| T::no_choice().as_ref() != Some(&response.choice))
}

fn tokens(language: &Language, message: &str) -> f64 {
    text::words(language, message).len() as f64
}
