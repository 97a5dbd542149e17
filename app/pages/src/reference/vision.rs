use deixis_protocol::Step;
use leptos::prelude::*;

use crate::{panel::Panel, reactive::live, session::use_session, words::t};

/// The colour-vision and display check: pick the odd patch out, one trial at a time.
pub fn check(trials: Vec<Vec<[u8; 3]>>) -> AnyView {
    let session = use_session();
    let (count, patches) = (trials.len(), trials.first().map_or(0, Vec::len));
    let trials = StoredValue::new(trials);
    let choices = session.kept("vision", Vec::new());
    let current = Memo::new(move |_| choices.read().len().min(count - 1));
    let choose = move |choice: usize| {
        // If the last answer did not get through, choosing again replaces it.
        choices.update(|choices| choices.truncate(count - 1));
        choices.write().push(choice);
        if choices.read().len() == count {
            session.step("vision-patch", Step::Vision { choices: choices.get() });
        }
    };
    let patch = move |index: usize| {
        let paint = move || {
            let [red, green, blue] = trials.read_value()[current.get()][index];
            format!("rgb({red}, {green}, {blue})")
        };
        view! { <button aria-label=t!("vision-patch", number = index + 1) style:background-color=live(paint) on:click=move |_| choose(index)></button> }
    };
    view! {
        <Panel title=t!("vision-title")>
            <p>{t!("vision-detail")}</p>
            <h2 aria-live="polite">{move || t!("vision-trial", trial = current.get() + 1, trials = count)}</h2>
            <div class="patches">{(0..patches).map(patch).collect_view()}</div>
            <p class="quiet">{t!("vision-note")}</p>
        </Panel>
    }
    .into_any()
}
