//! The survey: those of the task's usual questions that are asked, and then the file's own.

use std::collections::HashSet;

use deixis_engine::{game::Flag, study::SurveyQuestion};
use deixis_model::Language;
use deixis_tasks::study_file::Fields;
use deixis_words::Words;

use super::texts::with_choices;

/// As many as a phone shows in one row.
const MOST_POINTS: i32 = 11;

pub fn read(fields: &mut Fields, usual: &[&str], words: &Words) -> Vec<SurveyQuestion> {
    let (all_optional, listed) = match fields.holds::<bool>("optional") {
        true => (fields.flag("optional") == Some(true), Vec::new()),
        false => (false, fields.texts("optional").unwrap_or_default()),
    };
    let listed: HashSet<_> = listed.into_iter().collect();
    let is_optional = |id: &str| all_optional || listed.contains(id);
    let mut questions = Vec::new();
    for id in fields.texts("ask").unwrap_or(usual.iter().map(|&id| id.into()).collect()) {
        if !usual.contains(&id.as_str()) {
            let usual = usual.join(", ");
            let cure =
                format!("has no \"{id}\"; choose from {usual}, or add a [[survey.question]]");
            fields.complain("ask", cure);
        }
        questions.push(built_in(is_optional(&id), id, words));
    }
    let mut ids: HashSet<_> = questions.iter().map(|question| question.id.clone()).collect();
    for mut fields in fields.tables("question") {
        let question = own(&mut fields, is_optional);
        if !ids.insert(question.id.clone()) {
            fields.complain("id", "is also an earlier question's; give each its own");
        }
        if question.asks_if_native(words.language()) {
            fields.warn("id", "is \"native\", so the second choice raises the flag `not_native`; if that is not what it means, choose another id");
        }
        questions.push(question);
    }
    if let Some(id) = listed.difference(&ids).min() {
        fields.complain(
            "optional",
            format!("lists \"{id}\", which is not asked; check its spelling"),
        );
    }
    questions
}

fn built_in(optional: bool, id: String, words: &Words) -> SurveyQuestion {
    let (text, choices) = with_choices(words, &format!("study-survey-{}", id.replace('_', "-")));
    let flag = match id.as_str() {
        "understood" => Some(Flag::Confused),
        // For other languages, see `SurveyQuestion::asks_if_native`.
        "native" if *words.language() == Language::english() => Some(Flag::NotNative),
        _ => None,
    };
    SurveyQuestion {
        optional: optional && !choices.is_empty(),
        id,
        text,
        choices,
        flag,
        scale: None,
    }
}

fn own(fields: &mut Fields, is_optional: impl Fn(&str) -> bool) -> SurveyQuestion {
    let (id, text) = (fields.name("id"), fields.required_text("text"));
    let (choices, scale) = if fields.has("scale") {
        fields.forbid("choices", "cannot go with `scale`; remove one of them");
        (points(fields), Some(ends(fields)))
    } else {
        fields.forbid("ends", "needs a scale; add one, such as scale = [1, 7]");
        let choices = fields.texts("choices").unwrap_or_default();
        // So that a slip in its name is put right.
        (if choices.is_empty() { points(fields) } else { choices }, None)
    };
    let given = fields.flag("optional");
    if given == Some(false) && !fields.has("choices") && scale.is_none() {
        fields
            .complain("optional", "cannot be false for free text, which may always be left empty");
    }
    let optional = given.unwrap_or(is_optional(&id)) && !choices.is_empty();
    SurveyQuestion { id, text, choices, flag: None, optional, scale }
}

fn points(fields: &mut Fields) -> Vec<String> {
    let furthest = SurveyQuestion::FURTHEST_POINT;
    let cure = format!(
        "must be its lowest and highest points, such as [1, 7]: 2 to {MOST_POINTS} whole numbers, between -{furthest} and {furthest}"
    );
    let points = fields.get("scale", &cure, |ends: Vec<i32>| match ends[..] {
        [low, high] if -furthest <= low && low < high && high <= furthest => {
            (high - low < MOST_POINTS).then_some(low..=high)
        }
        _ => None,
    });
    points.into_iter().flatten().map(|point| point.to_string()).collect()
}

fn ends(fields: &mut Fields) -> [String; 2] {
    let Some(ends) = fields.texts("ends") else { return Default::default() };
    ends.try_into().unwrap_or_else(|_| {
        fields.complain("ends", r#"must be two texts, such as ["Not at all", "Very"]"#);
        Default::default()
    })
}
