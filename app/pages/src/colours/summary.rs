use deixis_protocol::{Outcome, Summary, Tally};
use leptos::prelude::*;

use crate::{
    panel::{Panel, home_link},
    words::t,
};

/// How the listener did in each condition, beside the model on the same messages.
#[component]
pub fn Recap(summary: Summary) -> impl IntoView {
    let title = match summary.outcome {
        Outcome::Finished | Outcome::Stopped => t!("summary-finished"),
        Outcome::YouLeft => t!("summary-you-left"),
        Outcome::PartnerLeft => t!("summary-partner-left"),
    };
    let tallies = summary.tallies;
    view! {
        <Panel title>
            {(!tallies.is_empty()).then(|| view! { <Tallies tallies /> })}
            <div class="actions">{home_link()}</div>
        </Panel>
    }
}

#[component]
fn Tallies(tallies: Vec<Tally>) -> impl IntoView {
    let total = |count: fn(&Tally) -> usize| tallies.iter().map(count).sum::<usize>();
    let headline =
        t!("summary-score", right = total(|t| t.listener_right), rounds = total(|t| t.rounds));
    let with_model = total(|tally| tally.scored) > 0;
    let row = |tally: &Tally| {
        let condition = tally.condition.name();
        view! {
            <tr>
                <th scope="row">
                    {t!(&format!("condition-{condition}"))}
                    <small>{t!(&format!("condition-{condition}-detail"))}</small>
                </th>
                {ratio(tally.listener_right, tally.rounds)}
                {with_model.then(|| ratio(tally.model_right, tally.scored))}
            </tr>
        }
    };
    view! {
        <p class="headline">{headline}</p>
        <table class="tallies">
            <thead>
                <tr>
                    <th scope="col">{t!("summary-colours")}</th>
                    <th scope="col">{t!("summary-listener")}</th>
                    <th scope="col" hidden=!with_model>{t!("summary-model")}</th>
                </tr>
            </thead>
            <tbody>{tallies.iter().map(row).collect_view()}</tbody>
        </table>
        <p class="quiet" hidden=!with_model>{t!("summary-note")}</p>
    }
}

fn ratio(right: usize, of: usize) -> impl IntoView {
    let width = format!("{}%", 100 * right / of.max(1));
    view! {
        <td>
            <span class="figure" dir="ltr">{format!("{right} / {of}")}</span>
            <span class="bar"><i style:width=width></i></span>
        </td>
    }
}
