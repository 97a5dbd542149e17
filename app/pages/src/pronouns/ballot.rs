use deixis_protocol::{Action, PRONOUNS};
use leptos::{ev::SubmitEvent, prelude::*};

use super::label;
use crate::{reactive::live, session::use_session, words::t};

const CONFIRM: &str = "pronouns-confirm";

/// The player's choice, and the others that would also do.
#[component]
pub fn Ballot(round: usize, choice: RwSignal<Option<String>>) -> impl IntoView {
    let session = use_session();
    let ticked = RwSignal::new([false; PRONOUNS.len()]);
    let is_chosen = move |pronoun: &str| choice.read().as_deref() == Some(pronoun);
    let is_sent = move || session.awaits(CONFIRM);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(choice) = choice.get() else { return };
        let also = PRONOUNS.into_iter().zip(ticked.get());
        let also = also.filter(|&(pronoun, ticked)| ticked && pronoun != choice);
        let also = also.map(|(pronoun, _)| pronoun.into()).collect();
        session.answer(CONFIRM, |id, trace| Action::Judge { id, round, choice, also, trace });
    };
    let pick = move |pronoun: &'static str| {
        view! {
            <label>
                <input type="radio" name="choice" value=pronoun required on:change=move |_| choice.set(Some(pronoun.into())) />
                {label(pronoun)}
            </label>
        }
    };
    let tick = move |(index, pronoun): (usize, &'static str)| {
        let is_off = move || choice.read().is_none() || is_chosen(pronoun);
        view! {
            <label>
                <input
                    type="checkbox"
                    value=pronoun
                    disabled=live(is_off)
                    prop:checked=move || ticked.get()[index] || is_chosen(pronoun)
                    on:change:target=move |event| ticked.write()[index] = event.target().checked()
                />
                {label(pronoun)}
            </label>
        }
    };
    view! {
        <form class="questions" on:submit=submit on:change=move |_| session.stir()>
            <fieldset disabled=live(is_sent)>
                <legend>{t!("pronouns-choose")}</legend>
                <div class="choices">{PRONOUNS.into_iter().map(pick).collect_view()}</div>
            </fieldset>
            <fieldset disabled=live(is_sent)>
                <legend>{t!("pronouns-also")} " " <small>{t!("optional")}</small></legend>
                <div class="choices">{PRONOUNS.into_iter().enumerate().map(tick).collect_view()}</div>
            </fieldset>
            <div class="actions"><button class="primary" aria-busy=session.busy(CONFIRM)>{t!(CONFIRM)}</button></div>
        </form>
    }
}
