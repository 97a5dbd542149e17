use deixis_protocol::{BlockTally, Outcome, Summary, Tally};
use leptos::prelude::*;

use crate::{
    panel::{Panel, template},
    words::{Caveat, t},
};

/// How the listener did: in each block, or in each of the colour game's conditions.
#[component]
pub fn Recap(summary: Summary) -> impl IntoView {
    let title = t!(match summary.outcome {
        Outcome::Finished => "summary-finished",
        Outcome::Stopped => "summary-stopped",
        Outcome::YouLeft => "summary-you-left",
        Outcome::PartnerLeft => "summary-partner-left",
    });
    let results = match (&summary.blocks[..], &summary.tallies[..]) {
        ([], []) => ().into_any(),
        ([], tallies) => by_condition(tallies),
        (blocks, _) => by_block(blocks),
    };
    let Caveat(caveat) = expect_context();
    let notes = format!("{} {}", caveat.unwrap_or_default(), t!("language-note"));
    let has_notes = notes != " ";
    view! {
        <Panel title>
            {results}
            <p class="quiet" hidden=!has_notes>{notes}</p>
            {template("again")}
        </Panel>
    }
}

/// Beside the model on the same messages or, where it listened itself, on its own rounds.
fn by_condition(tallies: &[Tally]) -> AnyView {
    let total = |count: fn(&Tally) -> usize| tallies.iter().map(count).sum::<usize>();
    let rounds = total(|tally| tally.rounds);
    let (listener, third) = match total(|tally| tally.model_listened.unwrap_or_default()[1]) {
        0 if total(|tally| tally.scored) == 0 => ("summary-listener", None),
        0 => ("summary-listener", Some(["summary-model", "summary-note"])),
        own if own == rounds => ("summary-model", None),
        _ => ("who-you", Some(["summary-model", "summary-turns-note"])),
    };
    let row = |tally: &Tally| {
        let key = format!("condition-{}", tally.condition.name());
        let (mut heard, mut model) =
            ([tally.listener_right, tally.rounds], [tally.model_right, tally.scored]);
        if listener == "who-you" {
            model = tally.model_listened.unwrap_or_default();
            heard = [heard[0] - model[0], heard[1] - model[1]];
        }
        row(t!(&key), t!(&format!("{key}-detail")), ratio(heard), third.map(|_| ratio(model)))
    };
    table(
        [total(|tally| tally.listener_right), rounds],
        ["summary-colours", listener],
        third,
        tallies.iter().map(row).collect(),
    )
}

/// Beside the length of the descriptions.
fn by_block(blocks: &[BlockTally]) -> AnyView {
    let total = |count: fn(&BlockTally) -> usize| blocks.iter().map(count).sum::<usize>();
    // In whole numbers, since printing a fraction would add kilobytes to the wasm.
    let tenths = |block: &BlockTally| (10 * block.words + block.rounds / 2) / block.rounds.max(1);
    let longest = blocks.iter().map(tenths).max().unwrap_or(0);
    let row = |(number, block): (usize, &BlockTally)| {
        let words = tenths(block);
        let figure = t!("summary-decimal", whole = words / 10, tenth = words % 10);
        let right = ratio([block.listener_right, block.rounds]);
        row(number.to_string(), String::new(), right, Some(cell(figure, words, longest)))
    };
    table(
        [total(|block| block.listener_right), total(|block| block.rounds)],
        ["summary-block", "summary-listener"],
        Some(["summary-words", "summary-words-note"]),
        (1..).zip(blocks).map(row).collect(),
    )
}

/// `third` names the heading of a third column, and the note on it.
fn table(
    [right, rounds]: [usize; 2],
    [first, second]: [&str; 2],
    third: Option<[&str; 2]>,
    rows: Vec<AnyView>,
) -> AnyView {
    let [heading, note] = third.unwrap_or_default();
    view! {
        <p class="headline">{t!("summary-score", right = right, rounds = rounds)}</p>
        <table class="tallies">
            <thead>
                <tr>
                    <th scope="col">{t!(first)}</th>
                    <th scope="col">{t!(second)}</th>
                    <th scope="col" hidden=third.is_none()>{t!(heading)}</th>
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
        <p class="quiet" hidden=third.is_none()>{t!(note)}</p>
    }
    .into_any()
}

fn row(name: String, detail: String, listener: AnyView, third: Option<AnyView>) -> AnyView {
    view! { <tr><th scope="row">{name}<small>{detail}</small></th>{listener}{third}</tr> }
        .into_any()
}

fn ratio([right, of]: [usize; 2]) -> AnyView {
    cell(if of == 0 { "–".into() } else { format!("{right} / {of}") }, right, of)
}

fn cell(figure: String, part: usize, whole: usize) -> AnyView {
    let width = format!("{}%", 100 * part / whole.max(1));
    view! {
        <td>
            <span class="figure" dir="ltr">{figure}</span>
            <span class="bar"><i style:width=width></i></span>
        </td>
    }
    .into_any()
}
