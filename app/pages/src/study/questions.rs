//! The quiz and the survey.

use deixis_protocol::{MAX_ANSWER_CHARS, Question, Step};
use leptos::{ev::SubmitEvent, prelude::*};

use super::{picture::Picture, prose};
use crate::{panel::Panel, session::use_session, words::t};

pub fn quiz(
    instructions: String,
    questions: Vec<Question>,
    attempt: usize,
    tries: usize,
) -> AnyView {
    let offered: Vec<_> = questions.iter().map(|question| question.choices.clone()).collect();
    let step = move |answers: Vec<String>| {
        let chosen = |(choices, answer): (&Vec<String>, String)| {
            choices.iter().position(|choice| *choice == answer)
        };
        Step::Quiz { attempt, choices: offered.iter().zip(answers).filter_map(chosen).collect() }
    };
    let is_retry = attempt > 1;
    let lead = t!(if is_retry { "quiz-again" } else { "quiz-detail" }, tries = tries + 1 - attempt);
    view! {
        <Panel title=t!("quiz-title")>
            <p class:callout=is_retry role=is_retry.then_some("alert")>{lead}</p>
            <details open=is_retry>
                <summary>{t!("quiz-instructions")}</summary>
                {prose(&instructions)}
            </details>
            {form(&format!("quiz-{attempt}"), questions, step)}
        </Panel>
    }
    .into_any()
}

pub fn survey(questions: Vec<Question>, partner_left: bool) -> AnyView {
    view! {
        <Panel title=t!("survey-title")>
            <p>{t!(if partner_left { "survey-partner-left" } else { "survey-detail" })}</p>
            {form("survey", questions, |answers| Step::Survey { answers })}
        </Panel>
    }
    .into_any()
}

/// The answers are kept under `name`, so that a refresh loses none.
fn form(
    name: &str,
    questions: Vec<Question>,
    step: impl Fn(Vec<String>) -> Step + 'static,
) -> AnyView {
    let session = use_session();
    let answers = session.kept(name, vec![String::new(); questions.len()]);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        session.step("continue", step(answers.get_untracked()));
    };
    view! {
        <form class="questions" on:submit=submit>
            // What is on the screen stays what is being sent.
            <div class="questions" inert=move || session.awaits("continue")>
                {questions.into_iter().enumerate().map(|(index, question)| field(index, question, answers)).collect_view()}
            </div>
            <div class="actions"><button class="primary" aria-busy=session.busy("continue")>{t!("continue")}</button></div>
        </form>
    }
    .into_any()
}

fn field(index: usize, question: Question, answers: RwSignal<Vec<String>>) -> AnyView {
    let Question { text, choices, pictured, optional, scale } = question;
    let given = answers.read_untracked()[index].clone();
    if choices.is_empty() {
        let edit = move |text| answers.write()[index] = text;
        return view! {
            <label class="free">
                <span>{text} " " <small>{t!("optional")}</small></span>
                <textarea rows="3" dir="auto" maxlength=MAX_ANSWER_CHARS prop:value=given on:input:target=move |event| edit(event.target().value())></textarea>
            </label>
        }
        .into_any();
    }
    let numbered = (1..).zip(&choices).map(|(number, choice)| format!("{number}.  {choice}"));
    let picture = pictured.then(|| {
        let lines = [text.clone()].into_iter().chain(numbered).collect();
        view! { <Picture lines /> }
    });
    let radio = |answer: String, label: String, spoken: Option<String>| {
        view! {
            <label>
                <input type="radio" required name=format!("question-{index}") aria-label=spoken checked={answer == given} on:change=move |_| answers.write()[index] = answer.clone() />
                {label}
            </label>
        }
    };
    let last = choices.len();
    let choice = |(number, choice): (usize, String)| {
        let ends = scale.iter().flat_map(|[low, high]| [(1, low), (last, high)]);
        let end = ends.filter(|(_, words)| !words.is_empty()).find(|&(at, _)| at == number);
        let spoken = end.map(|(_, words)| format!("{choice}: {words}"));
        let label = if pictured { number.to_string() } else { choice.clone() };
        radio(choice, label, spoken)
    };
    let offered = (1..).zip(choices).map(choice).collect_view();
    // A radio button cannot be cleared, so passing over a question is a choice of its own.
    let no_answer = optional.then(|| {
        view! { <div class="choices">{radio(String::new(), t!("survey-no-answer"), None)}</div> }
    });
    let (is_scale, [low, high]) = (scale.is_some(), scale.unwrap_or_default());
    let ends = (!low.is_empty()).then(|| {
        view! { <div class="ends" aria-hidden="true"><span>{low}</span><span>{high}</span></div> }
    });
    view! {
        <fieldset>
            <legend>
                {if pictured { t!("quiz-pictured") } else { text }}
                {optional.then(|| view! { " " <small>{t!("optional")}</small> })}
            </legend>
            {picture}
            <div class="choices" class:scale=is_scale>{offered}</div>
            {ends}
            {no_answer}
        </fieldset>
    }
    .into_any()
}
