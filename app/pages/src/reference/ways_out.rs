use deixis_protocol::{Company, MAX_ANSWER_CHARS, Refusal, tidy_message};
use leptos::{ev::MouseEvent, prelude::*};

use crate::{
    confirm::{Confirm, Leave},
    session::use_session,
    words::t,
};

/// Leaving and, where there is a partner and a researcher to tell, reporting.
#[component]
pub fn WaysOut(company: Company, in_group: bool) -> impl IntoView {
    let may_report = use_session().in_study() && company == Company::Partner;
    view! { {may_report.then(|| report(in_group))} <Leave /> }
}

fn report(in_group: bool) -> impl IntoView {
    let session = use_session();
    let (reason, is_missing) = (RwSignal::new(String::new()), RwSignal::new(false));
    let confirm = move |click: MouseEvent| {
        if tidy_message(&reason.get()) == Err(Refusal::Empty) {
            click.prevent_default();
            is_missing.set(true);
        } else {
            session.report(reason.get());
        }
    };
    let edit = move |text| {
        reason.set(text);
        is_missing.set(false);
    };
    view! {
        <Confirm name="report" wording=if in_group { "report-group" } else { "report" } on_confirm=Box::new(confirm)>
            <label class="free">
                {t!("report-reason")}
                <textarea rows="3" dir="auto" aria-required="true" maxlength=MAX_ANSWER_CHARS on:input:target=move |event| edit(event.target().value())></textarea>
            </label>
            <p class="callout" role="alert" hidden=move || !is_missing.get()>{t!("report-reason-missing")}</p>
        </Confirm>
    }
}
