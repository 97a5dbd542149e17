//! The survey's answers, question by question.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use axum::extract::{Path, State};
use deixis_engine::{intake::Participant, study::SurveyQuestion};
use deixis_protocol::Exit;
use deixis_tasks::html::bar;

use super::*;

/// Of the answers to a question in free text.
const MOST_SHOWN: usize = 50;

type Answers<'a> = [(&'a Participant, &'a str)];

pub async fn page(State(admin): State<Arc<Admin>>, user: User, Path(study): Path<String>) -> Page {
    check_study(&admin, &study).await?;
    let store = &admin.store;
    // In this order, each answer has its person, and each person their version.
    let (answers, people) = (store.all_answers(&study).await?, store.participants(&study).await?);
    let versions = BTreeMap::from_iter(store.versions(&study).await?);
    let by_id: HashMap<_, _> = people.iter().map(|person| (&person.id, person)).collect();
    let (mut seen, mut sections) = (Vec::new(), Vec::new());
    for question in versions.values().flat_map(|terms| &terms.survey) {
        if seen.contains(&question) {
            continue;
        }
        seen.push(question);
        let has_it = |person: &Participant| versions[&person.version].survey.contains(question);
        let is_surveyed = |person: &&Participant| {
            matches!(person.exit(), Some(Exit::Completed | Exit::PartnerLeft)) && !person.withdrawn
        };
        let asked = people.iter().filter(is_surveyed).filter(|person| has_it(person)).count();
        let given = answers.iter().filter(|(id, to, _)| *to == question.id && has_it(by_id[id]));
        let given = Vec::from_iter(given.map(|(id, _, answer)| (by_id[id], answer.as_str())));
        let shown = match question.is_free_text() {
            true => typed(&admin, &user, &study, &given).await?,
            false => chosen(question, &given),
        };
        sections.push(html! {
            section {
                h2 { (words(&question.text)) }
                p.quiet {
                    (question.id) @if question.optional { ", optional" } ". "
                    "Answered by " (given.len()) " of " (asked) "."
                    @if let Some(mean) = mean(question, &given) { " The mean is " (format!("{mean:.2}")) "." }
                }
                (shown)
            }
        });
    }
    let lead = match sections.is_empty() {
        true => "There is no survey here.",
        false => {
            "It is put to those who complete, or whose partner leaves. A question that was edited is listed in each form."
        }
    };
    let content = html! { (note(lead)) .pair { (joined(sections)) } };
    Ok(frame(&user, &study, Some((&study, "/survey")), content))
}

fn mean(question: &SurveyQuestion, given: &Answers) -> Option<f64> {
    let sum: f64 = given.iter().filter_map(|(_, answer)| answer.parse::<f64>().ok()).sum();
    (question.scale.is_some() && !given.is_empty()).then(|| sum / given.len() as f64)
}

fn chosen(SurveyQuestion { choices, scale, .. }: &SurveyQuestion, given: &Answers) -> Markup {
    let row = |(index, choice): (usize, &String)| {
        let count = given.iter().filter(|(_, answer)| answer == choice).count();
        let end = match scale {
            Some([low, _]) if index == 0 => low.as_str(),
            Some([_, high]) if index + 1 == choices.len() => high,
            _ => "",
        };
        let share = count as f64 / given.len().max(1) as f64;
        vec![words(format!("{choice} {end}").trim_end()), bar(share, count)]
    };
    table(&["Answer", "People"], choices.iter().enumerate().map(row), "")
}

async fn typed(
    admin: &Admin,
    user: &User,
    study: &str,
    given: &Answers<'_>,
) -> sqlx::Result<Markup> {
    let mut rows = Vec::new();
    for &(person, answer) in given.iter().take(MOST_SHOWN) {
        let (games, mut answer) = (Vec::from_iter(person.games().cloned()), answer.to_owned());
        user.mask(&admin.store, &games).await?.apply(&mut answer);
        rows.push(vec![words(&answer), person_link(study, &person.id)]);
    }
    Ok(html! {
        (table(&["Answer", "By"], rows, "None."))
        @if given.len() > MOST_SHOWN { (note(format!("These are the latest {MOST_SHOWN}. The participants CSV has all."))) }
    })
}
