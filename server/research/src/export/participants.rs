//! One row for each person, which joins to the table of trials.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    io::Write,
};

use deixis_engine::{
    game::{Flag, GameSummary, Task, WHOLE_WIN},
    names::to_name,
    player::Pseudonym,
    study::{SurveyQuestion, Treatment},
};
use deixis_model::{
    corpus::Cells,
    trials::{BETWEEN_IDS, Kind},
};
use deixis_tasks::{
    each_task,
    reference::{REFERENCE, Reference},
};

use super::{Account, Export, Format, Game, Selection, people::Person};

const BEFORE_FACTORS: [&str; 3] = ["study", "participant", "treatment"];
#[rustfmt::skip]
const AFTER_FACTORS: [&str; 15] = [
    "ending", "group", "games", "rounds", "won", "flags", "ruling", "version", "consented_at", "ended_at",
    "waited_ms", "device", "width", "height", "quiz_attempts",
];
/// These start the columns that a study adds, so that none can take another's name.
const CHECK: &str = "check_";
const SURVEY: &str = "survey_";
const LINK: &str = "link_";

/// Cells by their column.
type Row = BTreeMap<String, String>;

/// All that has to be known before the first row is written.
pub(super) struct Roster<'a> {
    selection: Selection<'a>,
    flags: HashMap<Pseudonym, BTreeSet<Flag>>,
    /// The players of demo and imported games, who enrolled in nothing, by study and name.
    visitors: BTreeMap<(String, String), Row>,
    factors: Vec<String>,
    added: Vec<String>,
}

impl Export<'_> {
    pub async fn participants(&self, out: impl Write, cells: Cells) -> anyhow::Result<Account> {
        let (roster, mut writer) = (Roster::read(self).await?, csv::Writer::from_writer(out));
        writer.write_record(roster.header())?;
        let count = roster.each_row(cells, |row| Ok(writer.write_record(row)?)).await?;
        writer.flush()?;
        let mut account = roster.selection.account;
        account.participants = Some(count);
        Ok(account)
    }
}

impl<'a> Roster<'a> {
    pub async fn read(export: &Export<'a>) -> anyhow::Result<Self> {
        let selection = Selection::new(export, Format::Participants).await?;
        let (flags, visitors) = Default::default();
        let mut roster =
            Self { selection, flags, visitors, factors: Vec::new(), added: Vec::new() };
        while let Some(game) = roster.selection.next::<Reference>().await? {
            roster.note_visitors(&game);
            roster.note_flags(game.flags);
        }
        each_task!(T => while !T::NAMES.contains(&REFERENCE)
            && let Some(game) = roster.selection.next::<T>().await?
        {
            roster.note_flags(game.flags);
        });
        for study in roster.selection.studies.clone() {
            roster.note_columns(&study).await?;
        }
        let rank = |name: &String| [CHECK, SURVEY, LINK].iter().position(|it| name.starts_with(it));
        roster.added.sort_by_key(rank);
        Ok(roster)
    }

    async fn note_columns(&mut self, study: &str) -> sqlx::Result<()> {
        for (_, terms) in self.selection.versions(study).await? {
            let levels = terms.treatments.iter().flat_map(Treatment::levels);
            include(&mut self.factors, levels.map(|(factor, _)| factor_column(factor)));
            let questions = terms.survey.iter().map(|question| format!("{SURVEY}{}", question.id));
            include(&mut self.added, questions);
            let exported = self.selection.filter.link_values(&terms);
            include(&mut self.added, exported.iter().map(|name| format!("{LINK}{name}")));
        }
        let participants = self.selection.store.participants(study).await?;
        let tests = participants.iter().flat_map(|one| one.check.iter().flat_map(BTreeMap::keys));
        include(&mut self.added, tests.map(|test| format!("{CHECK}{test}")));
        Ok(())
    }

    fn note_flags(&mut self, flags: Vec<(Pseudonym, Flag)>) {
        for (player, flag) in flags {
            self.flags.entry(player).or_default().insert(flag);
        }
    }

    fn note_visitors(&mut self, game: &Game) {
        for trial in game.trials.iter().filter(|_| game.listing.assignment.is_none()) {
            let stated = game.record.round(trial.trial as usize).deal.stated();
            let seats =
                [(&trial.speaker, trial.speaker_kind), (&trial.listener, trial.listener_kind)];
            for (name, _) in seats.into_iter().filter(|&(_, kind)| kind == Kind::Person) {
                let key = (trial.study.clone(), name.clone());
                let row = self.visitors.entry(key).or_insert_with(|| {
                    let levels = Vec::from_iter(level_cells(&trial.factors));
                    let told = stated.and_then(|stated| stated.players.get(name)).into_iter();
                    let told = Vec::from_iter(prefixed(SURVEY, told.flatten()));
                    include(&mut self.factors, levels.iter().map(|(name, _)| name.clone()));
                    include(&mut self.added, told.iter().map(|(name, _)| name.clone()));
                    let cells = [&trial.study, name, &trial.treatment].map(String::clone);
                    let group = named(["group"], [trial.group.clone()]);
                    named(BEFORE_FACTORS, cells).chain(levels).chain(group).chain(told).collect()
                });
                match row.get_mut("games") {
                    Some(games) if games.rsplit(BETWEEN_IDS).next() == Some(&trial.game) => {}
                    Some(games) => games.extend([BETWEEN_IDS, &trial.game]),
                    None => _ = row.insert("games".into(), trial.game.clone()),
                }
            }
        }
    }

    pub fn header(&self) -> Vec<&str> {
        let [factors, added] = [&self.factors, &self.added].map(|it| it.iter().map(String::as_str));
        BEFORE_FACTORS.into_iter().chain(factors).chain(AFTER_FACTORS).chain(added).collect()
    }

    /// In the order of the header. What a participant could have typed is guarded. Says how many.
    pub async fn each_row(
        &self,
        cells: Cells,
        mut take: impl FnMut(&[String]) -> anyhow::Result<()>,
    ) -> anyhow::Result<usize> {
        let (header, mut count) = (self.header(), 0);
        let mut write = |row: &Row| {
            let cell = |&name: &&str| {
                let is_typed = name.starts_with(SURVEY) || name.starts_with(LINK);
                let value = row.get(name).map_or("", String::as_str);
                // A point below 0 has to stay a number.
                let is_guarded = is_typed && !SurveyQuestion::is_point(value);
                let cells = if is_guarded { cells } else { Cells::Verbatim };
                cells.write(value)
            };
            count += 1;
            take(&Vec::from_iter(header.iter().map(cell)))
        };
        for study in &self.selection.studies {
            let mut people = self.selection.people(study).await?;
            while let Some(person) = people.next().await? {
                write(&self.enrolled(study, &person))?;
            }
        }
        self.visitors.values().try_for_each(&mut write)?;
        Ok(count)
    }

    /// Lists its cells one by one, so that nothing private gets out by being added to a participant.
    fn enrolled(&self, study: &str, person: &Person) -> Row {
        let Person { participant: one, treatment, answers, recorded } = person;
        let name = treatment.as_ref().map_or("", Treatment::base_name);
        let flags = self.flags.get(&one.id).into_iter().flatten().map(to_name);
        let after = [
            one.exit().map(|exit| to_name(&exit)),
            one.counted_game().map(|group| group.0.clone()),
            Some(Vec::from_iter(one.games().map(|game| game.0.as_str())).join(BETWEEN_IDS)),
            Some(one.summaries.iter().map(|game| game.rounds).sum::<usize>().to_string()),
            Some(wins(&one.summaries).to_string()),
            Some(Vec::from_iter(flags).join(BETWEEN_IDS)),
            one.ruling.map(|ruling| to_name(&ruling)),
            Some(one.version.clone()),
            Some(one.consented_at.to_string()),
            one.ending().map(|(_, at, _)| at.to_string()),
            Some(one.waited_ms.to_string()),
            one.device.map(|device| to_name(&device.kind)),
            one.device.map(|device| device.width.to_string()),
            one.device.map(|device| device.height.to_string()),
            Some(one.quiz_attempts.to_string()),
        ];
        named(BEFORE_FACTORS, [study, &one.id.0, name].map(String::from))
            .chain(level_cells(treatment.as_ref().map_or(&[], Treatment::levels)))
            .chain(named(AFTER_FACTORS, after.map(Option::unwrap_or_default)))
            .chain(prefixed(CHECK, one.check.iter().flatten()))
            .chain(prefixed(SURVEY, answers.iter().map(|(id, answer)| (id, answer))))
            .chain(prefixed(LINK, recorded.iter().map(|(name, value)| (name, value))))
            .collect()
    }
}

/// To two decimals, since the speaker of a group wins the listeners' mean.
pub fn wins(games: &[GameSummary]) -> f64 {
    let parts: usize = games.iter().map(|game| WHOLE_WIN * game.won + game.part_won).sum();
    (100.0 * parts as f64 / WHOLE_WIN as f64).round() / 100.0
}

fn named<const N: usize>(
    columns: [&'static str; N],
    cells: [String; N],
) -> impl Iterator<Item = (String, String)> {
    columns.map(String::from).into_iter().zip(cells)
}

fn prefixed<'a>(
    prefix: &str,
    cells: impl Iterator<Item = (&'a String, impl ToString)>,
) -> impl Iterator<Item = (String, String)> {
    cells.map(move |(name, value)| (format!("{prefix}{name}"), value.to_string()))
}

fn level_cells(levels: &[(String, String)]) -> impl Iterator<Item = (String, String)> {
    levels.iter().map(|(factor, level)| (factor_column(factor), level.clone()))
}

/// Its own name, unless another column could have that.
fn factor_column(factor: &str) -> String {
    let is_taken = BEFORE_FACTORS.contains(&factor)
        || AFTER_FACTORS.contains(&factor)
        || [CHECK, SURVEY, LINK].iter().any(|prefix| factor.starts_with(prefix));
    if is_taken { format!("factor_{factor}") } else { factor.into() }
}

fn include(columns: &mut Vec<String>, more: impl Iterator<Item = String>) {
    for name in more {
        if !columns.contains(&name) {
            columns.push(name);
        }
    }
}
