//! The pronoun game: how far players agree, and how the model fares by their lights.

use std::collections::{BTreeMap, HashMap};

use deixis_pronouns::{Class, Score};
use deixis_tasks::pronouns::{Deal, Design, Judgement, Record, failed_a_catch, judgement, passage};
use serde::Serialize;

/// One study's figures. Shares run from 0 to 1, and are absent where nothing counts towards them.
#[derive(Serialize)]
pub struct Agreement {
    pub study: String,
    pub players: usize,
    /// Left out of every figure, as catch items are.
    pub players_who_missed_a_catch: usize,
    pub items: usize,
    pub judgements: usize,
    pub fewest_judgements: usize,
    /// Absent for the demo, which wants no number of judgements.
    #[serde(flatten)]
    pub shortfall: Option<Shortfall>,
    /// Among pairs of judgements of one item.
    pub same_choice: Option<f64>,
    pub choice_accepted_by_other: Option<f64>,
    /// Krippendorff's, of the choices as nominal values.
    pub alpha: Option<f64>,
    pub players_match_translator: Option<f64>,
    /// "Accepted" is by more than half of an item's judges.
    pub translator_accepted: Option<f64>,
    pub model_matches_translator: Option<f64>,
    pub model_macro_f: Option<f64>,
    pub model_accepted: Option<f64>,
    pub model_errors_accepted: Option<f64>,
    /// The items on which the model differs from the translator and is accepted.
    #[serde(skip)]
    pub vindicated: Vec<Deal>,
}

/// The items of the study's file that lack judgements, each by its line and gap.
#[derive(Serialize)]
pub struct Shortfall {
    pub judgements_wanted: usize,
    pub unjudged: Vec<String>,
    /// They have some, but too few.
    pub underjudged: Vec<String>,
}

type Judged<'a> = (&'a Deal, Vec<&'a Judgement>);

pub fn by_study(games: &[(String, Record)], designs: &BTreeMap<String, Design>) -> Vec<Agreement> {
    let mut studies = BTreeMap::from_iter(designs.keys().map(|study| (study, Vec::new())));
    games.iter().for_each(|(study, record)| studies.entry(study).or_default().push(record));
    let figures =
        |(study, records): (&String, Vec<_>)| Agreement::of(study, &records, designs.get(study));
    studies.into_iter().map(figures).collect()
}

impl Shortfall {
    fn of(design: &Design, judged: &[Judged]) -> Self {
        let key = |deal: &Deal| (deal.passage.clone(), deal.translator.index());
        let counts: HashMap<_, _> =
            judged.iter().map(|(deal, all)| (key(deal), all.len())).collect();
        let (mut unjudged, mut underjudged) = (Vec::new(), Vec::new());
        for item in &design.items {
            match item.gold.and_then(|class| counts.get(&(passage(item), class.index()))) {
                None => unjudged.push(item.id.to_string()),
                Some(&count) if count < design.judgements => underjudged.push(item.id.to_string()),
                Some(_) => {}
            }
        }
        Self { judgements_wanted: design.judgements, unjudged, underjudged }
    }
}

impl Agreement {
    fn of(study: &str, records: &[&Record], design: Option<&Design>) -> Self {
        let played = records.iter().filter(|record| record.round(1).is_over());
        let (careless, kept): (Vec<&Record>, _) = played.partition(|record| failed_a_catch(record));
        let (mut items, mut places) = (Vec::<Judged>::new(), HashMap::new());
        for round in kept.iter().flat_map(|record| &record.rounds).filter(|round| !round.deal.catch)
        {
            let Some(judgement) = judgement(round) else { continue };
            // Not by its line, which moves when a study's file is edited.
            let item = (&round.deal.passage, round.deal.translator.index());
            let place = *places.entry(item).or_insert(items.len());
            if place == items.len() {
                items.push((&round.deal, Vec::new()));
            }
            items[place].1.push(judgement);
        }
        let accepted = |(_, judges): &Judged, class| {
            2 * judges.iter().filter(|judgement| judgement.accepts(class)).count() > judges.len()
        };
        let model_accepted = |item: &Judged| accepted(item, item.0.likeliest());
        let errors = items.iter().filter(|(deal, _)| !deal.model_is_right());
        let all_pairs = || items.iter().flat_map(|(_, judges)| pairs(judges));
        let choices: Vec<Vec<_>> = items
            .iter()
            .map(|(_, judges)| judges.iter().map(|judgement| judgement.choice).collect())
            .collect();
        let score = Score::new(items.iter().map(|(deal, _)| (deal.translator, deal.likeliest())));
        Self {
            study: study.into(),
            players: kept.len(),
            players_who_missed_a_catch: careless.len(),
            items: items.len(),
            judgements: choices.iter().map(Vec::len).sum(),
            fewest_judgements: choices.iter().map(Vec::len).min().unwrap_or(0),
            shortfall: design.map(|design| Shortfall::of(design, &items)),
            same_choice: share(all_pairs().map(|(one, other)| one.choice == other.choice)),
            choice_accepted_by_other: share(
                all_pairs().map(|(one, other)| other.accepts(one.choice)),
            ),
            alpha: alpha(&choices),
            players_match_translator: share(items.iter().flat_map(|(deal, judges)| {
                judges.iter().map(|judgement| judgement.choice == deal.translator)
            })),
            translator_accepted: share(items.iter().map(|item| accepted(item, item.0.translator))),
            model_matches_translator: share(items.iter().map(|(deal, _)| deal.model_is_right())),
            model_macro_f: (!items.is_empty()).then_some(score.fine_macro_f / 100.0),
            model_accepted: share(items.iter().map(model_accepted)),
            model_errors_accepted: share(errors.clone().map(model_accepted)),
            vindicated: errors
                .filter(|item| model_accepted(item))
                .map(|item| item.0.clone())
                .collect(),
        }
    }
}

/// Every ordered pair of two of `values`.
fn pairs<T>(values: &[T]) -> impl Iterator<Item = (&T, &T)> {
    let others = move |one| values.iter().filter(move |other| !std::ptr::eq(one, *other));
    values.iter().flat_map(move |one| others(one).map(move |other| (one, other)))
}

fn share(trials: impl Iterator<Item = bool>) -> Option<f64> {
    let (hits, all) = trials.fold((0, 0), |(hits, all), hit| (hits + u64::from(hit), all + 1_u64));
    (all > 0).then(|| hits as f64 / all as f64)
}

/// One less the ratio of the disagreement within items to that expected by chance.
fn alpha(items: &[Vec<Class>]) -> Option<f64> {
    let disagreement = |choices: &[Class]| {
        let count = |class| choices.iter().filter(|&&choice| choice == class).count().pow(2);
        let unlike = choices.len().pow(2) - Class::ALL.map(count).iter().sum::<usize>();
        unlike as f64 / (choices.len() as f64 - 1.0)
    };
    let paired = items.iter().filter(|choices| choices.len() > 1);
    let observed: f64 = paired.clone().map(|choices| disagreement(choices)).sum();
    let expected = disagreement(&paired.flatten().copied().collect::<Vec<_>>());
    (expected > 0.0).then(|| 1.0 - observed / expected)
}

#[test]
fn alpha_is_one_for_accord_and_absent_without_variety() {
    use Class::*;
    assert_eq!(alpha(&[vec![Il, Il], vec![Elle, Elle, Elle], vec![On]]), Some(1.0));
    assert_eq!([alpha(&[]), alpha(&[vec![Il, Il]]), alpha(&[vec![Il], vec![On]])], [None; 3]);
    // By the coincidence matrix: 2 of 7 values disagree, where 2 × 4 × 3 / 6 would by chance.
    assert_eq!(alpha(&[vec![Il, Il, Il], vec![Il, Elle], vec![Elle, Elle]]), Some(0.5));
}
