use deixis_protocol::{Exit, Farewell, Partners, ReportState, Step, TaskName};
use leptos::prelude::*;

use super::{markdown, paragraphs, step_button};
use crate::{attention, panel::Panel, session::use_session, words::t};

pub fn farewell(farewell: Farewell) -> AnyView {
    let Farewell { exit, link, pay, partners, agent, report, debrief, may_repeat, barred } =
        farewell;
    let session = use_session();
    let key = match report {
        Some(ReportState::Made) => "exit-report-made".into(),
        Some(ReportState::Ruled) => "exit-report-ruled".into(),
        Some(ReportState::Upheld) => "exit-report-upheld".into(),
        _ if barred => "exit-barred".into(),
        _ => format!("exit-{}", exit.name().replace('_', "-")),
    };
    attention::call(t!(&key));
    let under_review = matches!(report, Some(ReportState::Made | ReportState::Received));
    // Only the colour model is known to have been trained on people's games.
    let is_untrained = agent || session.task != TaskName::Colours;
    let partners = partners.map(|partners| {
        t!(match (partners, is_untrained) {
            (Partners::People, _) => "debrief-people",
            (Partners::Model, false) => "debrief-model",
            (Partners::Both, false) => "debrief-both",
            (Partners::Model, true) => "debrief-agent",
            (Partners::Both, true) => "debrief-both-agent",
        })
    });
    let debrief = match session.html.get_untracked() {
        _ if debrief.is_empty() => Vec::new(),
        Some(html) => partners.iter().map(|who| paragraphs(who)).chain([markdown(html)]).collect(),
        None => vec![paragraphs(&format!("{}\n\n{debrief}", partners.unwrap_or_default()))],
    };
    let no_link = link.is_none().then(|| view! { <p>{t!("exit-no-link")}</p> });
    let link = link.map(
        |link| view! { <a class="button primary" rel="noreferrer" href=link>{t!("exit-link")}</a> },
    );
    view! {
        <Panel title=t!(&key)>
            <p>{t!(&format!("{key}-detail"))}</p>
            {under_review.then(|| view! { <p>{t!("exit-review")}</p> })}
            {pay.map(|pay| view! { <p class="callout">{t!(if under_review { "exit-pay-so-far" } else { "exit-pay" }, pay = pay)}</p> })}
            {debrief}
            <div class="actions">
                {link}
                {(exit == Exit::NoConsent).then(|| step_button("consent-reconsider", "", || Step::Reconsider))}
                {no_link}
                {may_repeat.then(|| view! { <button on:click=move |_| session.start_afresh()>{t!("exit-repeat")}</button> })}
            </div>
        </Panel>
    }
    .into_any()
}
