//! What participants read, with its defaults from the study's translation.

use deixis_engine::{
    money::Money,
    study::{Quiz, QuizQuestion},
};
use deixis_tasks::{
    Study,
    study_file::{Fields, TaskPart},
};
use deixis_words::Words;

const LANGUAGE_BANK: usize = 6;

/// The part of consent that follows from the settings, so that it cannot disagree with them.
pub fn terms(study: &Study, words: &Words) -> String {
    let rates = &study.pay;
    let pay = [
        ("base", rates.base),
        ("bonus", rates.per_correct_round),
        ("waiting", rates.per_waiting_minute),
    ]
    .into_iter()
    .filter(|&(_, amount)| amount > Money(0))
    .map(|(name, amount)| {
        words.format(
            &format!("study-consent-{name}"),
            &[("pay", amount.in_currency(&rates.currency, &study.language).into())],
        )
    });
    let credit = study.gives_credit().then(|| words.get("study-consent-credit-terms"));
    let terms: Vec<_> = credit.into_iter().chain(pay).collect();
    let model = study.model_may_play().then(|| words.get("study-consent-model"));
    let service = study.chat_models().next().map(|_| words.get("study-consent-chat"));
    let [model, service] = [model, service].map(Option::unwrap_or_default);
    format!("\n\n{}\n\n{model}\n\n{service}", terms.join(" ")).trim_end().into()
}

pub fn quiz(mut fields: Fields, task: &TaskPart, words: &Words) -> Quiz {
    let mut questions: Vec<_> = fields.tables("question").into_iter().map(quiz_question).collect();
    if questions.is_empty() {
        let choices = ["study-true", "study-false"].map(|key| words.get(key));
        questions.extend(task.rules.iter().map(|&(rule, holds)| QuizQuestion {
            text: words.get(&format!("study-quiz-{rule}")),
            answer: choices[usize::from(!holds)].clone(),
            choices: choices.to_vec(),
        }));
    }
    let bank = if fields.flag("language_check").unwrap_or(true) { LANGUAGE_BANK } else { 0 };
    let language_bank = (1..=bank).filter_map(|number| {
        let (text, choices) = with_choices(&task.checked, &format!("study-language-{number}"));
        Some(QuizQuestion { text, answer: choices.first()?.clone(), choices })
    });
    Quiz {
        tries: fields.whole("tries", 1..=100).unwrap_or(2),
        prescreened: fields.flag("prescreened").unwrap_or(false),
        questions,
        language_bank: language_bank.collect(),
    }
}

fn quiz_question(mut fields: Fields) -> QuizQuestion {
    let question = QuizQuestion {
        text: fields.required_text("text"),
        choices: fields.texts("choices").unwrap_or_default(),
        answer: fields.required_text("answer"),
    };
    if question.choices.len() < 2 {
        fields.complain("choices", "must list at least two");
    } else if !question.answer.is_empty() && !question.choices.contains(&question.answer) {
        fields.complain("answer", "must repeat one of `choices` exactly");
    }
    question
}

/// Splits a translation's `question | choice | choice`.
pub fn with_choices(words: &Words, key: &str) -> (String, Vec<String>) {
    let entry = words.get(key);
    let mut parts = entry.split(['|', '｜']).map(|part| part.trim().to_owned());
    (parts.next().unwrap_or_default(), parts.collect())
}
