use deixis_protocol::{Action, PRONOUNS, Reveal};
use leptos::prelude::*;

use super::label;
use crate::{session::use_session, words::t};

/// Who chose each pronoun, beside the model's distribution.
#[component]
pub fn Answers(round: usize, reveal: Reveal) -> impl IntoView {
    let session = use_session();
    let likeliest = reveal.model.into_iter().fold(0.0, f64::max);
    let row = |(pronoun, share): (&str, f64)| {
        let choosers = [
            (reveal.translator == pronoun, "pronouns-translator"),
            (reveal.choice == pronoun, "who-you"),
            (reveal.also.iter().any(|also| also == pronoun), "pronouns-also-yours"),
            (share == likeliest, "who-model"),
        ];
        let choosers = choosers.into_iter().filter(|&(chose, _)| chose);
        let percent = format!("{}%", (share * 100.0).round() as u32);
        view! {
            <tr class:right={reveal.translator == pronoun}>
                <th scope="row">{label(pronoun)}</th>
                <td>{choosers.map(|(_, who)| view! { <small>{t!(who)}</small> }).collect_view()}</td>
                <td>
                    <div class="share">
                        <span class="bar"><i style:width=percent.clone()></i></span>
                        <span class="figure">{percent.clone()}</span>
                    </div>
                </td>
            </tr>
        }
    };
    view! {
        <table class="answers">
            <thead>
                <tr>
                    <th scope="col">{t!("pronouns-pronoun")}</th>
                    <th scope="col">{t!("pronouns-chosen-by")}</th>
                    <th scope="col">{t!("who-model")}</th>
                </tr>
            </thead>
            <tbody>{PRONOUNS.into_iter().zip(reveal.model).map(row).collect_view()}</tbody>
        </table>
        <div class="actions">
            <button class="primary" aria-busy=session.busy("continue") on:click=move |_| session.answer("continue", |id, _| Action::Next { id, round })>{t!("continue")}</button>
        </div>
    }
}
