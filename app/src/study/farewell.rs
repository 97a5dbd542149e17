use leptos::prelude::*;

use super::paragraphs;
use crate::{
    attention,
    panel::Panel,
    protocol::{Farewell, Partners},
    session::use_session,
    words::t,
};

pub fn farewell(farewell: Farewell) -> AnyView {
    let Farewell { exit, link, pay, partners, debrief, may_repeat, .. } = farewell;
    let session = use_session();
    let key = format!("exit-{}", exit.name().replace('_', "-"));
    attention::call(t!(&key));
    let partners = partners.map(|partners| match partners {
        Partners::People => t!("debrief-people"),
        Partners::Model => t!("debrief-model"),
        Partners::Both => t!("debrief-both"),
    });
    let no_link = link.is_none().then(|| view! { <p>{t!("exit-no-link")}</p> });
    let link = link.map(
        |link| view! { <a class="button primary" rel="noreferrer" href=link>{t!("exit-link")}</a> },
    );
    view! {
        <Panel title=t!(&key)>
            <p>{t!(&format!("{key}-detail"))}</p>
            {pay.map(|pay| view! { <p class="callout">{t!("exit-pay", pay = pay)}</p> })}
            {(!debrief.is_empty()).then(|| paragraphs(&format!("{}\n\n{debrief}", partners.unwrap_or_default())))}
            <div class="actions">
                {link}
                {no_link}
                {may_repeat.then(|| view! { <button on:click=move |_| session.start_afresh()>{t!("exit-repeat")}</button> })}
            </div>
        </Panel>
    }
    .into_any()
}
