use std::sync::Arc;

use axum::extract::{Path, Query, State};
use deixis_engine::names::to_name;
use deixis_research::export::{Export, Format};

use super::*;
use crate::admin::{background::Background, downloads::ExportForm};

const FORMATS: [(Format, &str); 9] = [
    (Format::Trials, "Trials CSV"),
    (Format::Participants, "Participants CSV"),
    (Format::Cic, "Colors in Context CSV"),
    (Format::Judgements, "Judgements CSV"),
    (Format::Jsonl, "JSON Lines, with everything"),
    (Format::Convokit, "ConvoKit folder, zipped"),
    (Format::Refbank, "Refbank tables, zipped"),
    (Format::Xlsx, "Excel workbook"),
    (Format::Card, "Data card"),
];

/// Once the form has been sent back, also says what each filter would remove.
pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Query(mut form): Query<ExportForm>,
) -> Page {
    check_study(&admin, &study).await?;
    if let Some(served) = admin.studies.get(&study).filter(|_| !form.chosen && !form.people) {
        form.model |= served.study.treatments.iter().all(|cell| cell.model_seats() > 0);
    }
    let filter = form.filter(&user, &study)?;
    let export = Export { store: &admin.store, filter: &filter };
    let fitting = export.formats().await?;
    let is_mixed = fitting.contains(&Format::Cic) && export.has_more_than_colours().await?;
    let mut account = None;
    if let Some(format) = form.format {
        let store = admin.store.clone();
        let counted = Background::start(async move || {
            Export { store: &store, filter: &filter }.count(format).await
        });
        account = Some(format!("{:#}", counted.finish().await??));
    }
    let people = form.people || !(form.model || form.stand_in);
    let tick = |name: &str, label: &str, on: bool| html! { label { input type="checkbox" name=(name) value="true" checked[on]; (label) } };
    let pick = |name: &str, value: &str, label: &str, on: bool| html! { label { input type="radio" name=(name) value=(value) checked[on]; (label) } };

    let offered = FORMATS.into_iter().filter(|(format, _)| fitting.contains(format));
    let formats = offered.map(|(format, label)| {
        pick("format", &to_name(&format), label, format == form.format.unwrap_or(fitting[0]))
    });
    let splits = [("", "All games"), ("train", "Train"), ("dev", "Dev"), ("test", "Test")]
        .map(|(split, label)| pick("split", split, label, split == form.split));
    let seats = [
        tick("people", "People, together or alone", people),
        tick("model", "The model, as assigned", form.model),
        tick("stand_in", "The model, standing in", form.stand_in),
    ];
    let options = [
        tick("paper_exclusions", "Apply the papers’ exclusions", form.paper_exclusions),
        tick("with_excluded", "Add games that you excluded", form.with_excluded),
        html! { @if !user.lacks_chat { (tick("after_click", "Add messages sent after the click", form.after_click)) } },
        tick("verbatim", "No spreadsheet guard in the CSV", form.verbatim),
    ];
    let erasure = retention::erasure(&admin, &study).await?;
    let content = html! {
        @if let Some(account) = account {
            (section("What this export holds", html! { @for line in account.lines() { p { (line) } } }))
        }
        form.questions {
            (choices("Format", joined(formats)))
            @if is_mixed {
                p.quiet {
                    "Colors in Context leaves out this study’s games of pictures, "
                    "trial lists or groups. The trials CSV has them all."
                }
            }
            @if !user.lacks_chat {
                input type="hidden" name="chosen" value="true";
                (choices("Seats", joined(seats)))
            }
            (choices("Split", joined(splits)))
            (choices("Options", joined(options)))
            label.free {
                "Language, such as en or zh (empty for all)"
                input name="language" pattern="[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*" value=(form.language);
            }
            label.free {
                "Treatment or cell (empty for all)"
                input name="treatment" value=(form.treatment);
            }
            .actions {
                button.primary formaction=(study_path(&study, "/download")) { "Download" }
                button { "Count the rows" }
            }
        }
        (erasure)
    };
    Ok(frame(&user, &study, Some((&study, "/export")), content))
}
