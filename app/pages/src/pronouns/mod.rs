//! The screens of the pronoun game.

mod ballot;
mod reveal;

use deixis_protocol::{ItemView, Outcome, Passage, ServerFrame};
use leptos::{html, prelude::*};

use crate::{
    confirm::Leave,
    panel::{Panel, template},
    reactive::{afresh, effect, live},
    session::use_session,
    status::Status,
    study::RecoveryCode,
    tasks::Screens,
    words::t,
};
use ballot::Ballot;
use reveal::Answers;

pub const SCREENS: Screens = Screens { game: || view! { <Pronouns /> }.into_any(), practice: None };

#[component]
fn Pronouns() -> impl IntoView {
    let session = use_session();
    let view = Memo::new(move |last: Option<&ItemView>| match session.frame.get() {
        Some(ServerFrame::Item { view, .. }) => view,
        _ => last.cloned().expect("an item is shown only once it has a view"),
    });
    // In a study the next stage follows at once, in place of a summary.
    let outcome = Memo::new(move |_| view.read().outcome.filter(|_| !session.in_study()));
    afresh(outcome, move |outcome| match outcome {
        Some(outcome) => summary(outcome, view.read_untracked().score),
        None => view! { <Round view /> }.into_any(),
    })
}

fn score(points: Option<[usize; 2]>) -> Option<String> {
    points.map(|[you, model]| t!("pronouns-score", you = you, model = model))
}

fn summary(outcome: Outcome, points: Option<[usize; 2]>) -> AnyView {
    let title =
        t!(if outcome == Outcome::YouLeft { "summary-you-left" } else { "summary-finished" });
    view! {
        <Panel title>
            <p class="headline">{score(points)}</p>
            <p class="quiet">{t!("pronouns-summary")}</p>
            {template("again")}
        </Panel>
    }
    .into_any()
}

#[component]
fn Round(view: Memo<ItemView>) -> impl IntoView {
    let session = use_session();
    let step = Memo::new(move |_| (view.read().round, view.read().answered));
    view! {
        <main class="item">
            <header>
                <span>{move || t!("round-of", round = view.read().round, rounds = view.read().rounds)}</span>
                <span class="score">{move || score(view.read().score)}</span>
                <Leave />
                <RecoveryCode />
                <progress aria-hidden="true" max=view.read_untracked().rounds value=move || view.read().round.to_string()></progress>
            </header>
            {afresh(step, move |_| item(view.get()))}
            <Status in_round=true />
            {(!session.in_study()).then(|| view! { <p class="quiet">{t!("pronouns-model-written")}</p> })}
        </main>
    }
}

fn item(view: ItemView) -> AnyView {
    let ItemView { round, passage, answered, reveal, .. } = view;
    let filling = RwSignal::new(reveal.as_ref().map(|reveal| reveal.translator.clone()));
    let (title, below) = match reveal {
        Some(reveal) => (
            if reveal.choice == reveal.translator { "pronouns-same" } else { "pronouns-differs" },
            view! { <Answers round reveal /> }.into_any(),
        ),
        None if answered => ("pronouns-noted", ().into_any()),
        None => ("pronouns-prompt", view! { <Ballot round choice=filling /> }.into_any()),
    };
    let heading = NodeRef::<html::H1>::new();
    effect(move || _ = heading.get().map(|heading| heading.focus()));
    view! {
        <h1 node_ref=heading tabindex="-1">{t!(title)}</h1>
        {sentences(passage, filling)}
        {below}
    }
    .into_any()
}

fn sentences(passage: Passage, filling: RwSignal<Option<String>>) -> AnyView {
    let Passage { previous, english: [start, pronoun, end], .. } = passage.clone();
    let passage = StoredValue::new(passage);
    let part = move |index: usize| {
        move || {
            let passage = passage.read_value();
            let parts =
                filling.get().map(|pronoun| passage.filled(&pronoun)).unwrap_or_else(|| {
                    let [before, after] = passage.french.clone();
                    [before, t!("pronouns-gap"), after]
                });
            parts[index].clone()
        }
    };
    view! {
        <dl class="passage">
            <dt>{t!("pronouns-english")}</dt>
            <dd lang="en"><span class="previous">{previous}</span>" "{start}<mark>{pronoun}</mark>{end}</dd>
            <dt>{t!("pronouns-french")}</dt>
            <dd lang="fr">{live(part(0))}<b class="gap"><span class:unseen=move || filling.read().is_none()>{live(part(1))}</span></b>{live(part(2))}</dd>
        </dl>
    }
    .into_any()
}

fn label(pronoun: &str) -> String {
    match pronoun {
        "OTHER" => t!("pronouns-other"),
        // The mark keeps the apostrophe at the end.
        "ce" if t!("direction") == "rtl" => "ce / c’\u{200e}".into(),
        "ce" => "ce / c’".into(),
        _ => pronoun.into(),
    }
}
