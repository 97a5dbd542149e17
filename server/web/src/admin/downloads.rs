use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
};

use axum::{
    body::{Body, Bytes},
    extract::{Path, Query, State},
    http::header,
    response::{IntoResponse, Response},
};
use deixis_engine::names::{by_name, to_name};
use deixis_model::corpus::Cells;
use deixis_research::export::{Export, Filter, Format, Seats, Split};
use deixis_runtime::clock;
use deixis_store::{FileChange, Subject};
use serde::Deserialize;
use tokio::{sync::mpsc, task};

use super::{Admin, Problem, User, background::Background, ledger::COLUMNS, payments::Payments};

const CHUNK: usize = 64 * 1024;

/// The export form. A ticked box sends its name; a list left at "all" sends nothing that parses.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ExportForm {
    pub format: Option<Format>,
    pub language: String,
    pub treatment: String,
    pub split: String,
    /// Tells no seat ticked from no seat mentioned, which means people.
    pub chosen: bool,
    pub people: bool,
    pub model: bool,
    pub stand_in: bool,
    pub paper_exclusions: bool,
    pub with_excluded: bool,
    pub after_click: bool,
    pub verbatim: bool,
}

impl ExportForm {
    pub fn filter(&self, user: &User, study: &str) -> Result<Filter, Problem> {
        if self.chosen && !(self.people || self.model || self.stand_in) {
            return Err(Problem::Refused("Go back and tick at least one kind of seats."));
        }
        let seats = [
            (Seats::People, self.people),
            (Seats::Model, self.model),
            (Seats::StandIn, self.stand_in),
        ];
        Ok(Filter {
            studies: vec![study.into()],
            treatments: Vec::from_iter(
                Some(self.treatment.trim().to_owned()).filter(|it| !it.is_empty()),
            ),
            language: self.language.parse().ok(),
            seats: seats
                .into_iter()
                .filter_map(|(seats, ticked)| ticked.then_some(seats))
                .collect(),
            with_model: false,
            paper_exclusions: self.paper_exclusions,
            with_excluded: self.with_excluded,
            split: by_name::<Split>(&self.split).ok(),
            after_click: self.after_click,
            for_viewer: user.is_viewer(),
        })
    }
}

/// Hands bytes from the exporting thread to the response, at the pace of the download.
pub struct Pipe(mpsc::Sender<io::Result<Bytes>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = futures_executor::block_on(self.0.send(Ok(Bytes::copy_from_slice(bytes))));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub async fn corpus(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Query(form): Query<ExportForm>,
) -> Result<impl IntoResponse, Problem> {
    super::pages::check_study(&admin, &study).await?;
    let filter = form.filter(&user, &study)?;
    let export = Export { store: &admin.store, filter: &filter };
    let format = form.format.unwrap_or(export.formats().await?[0]);
    if export.would_be_empty(format).await? {
        return Err(Problem::Refused("That format cannot hold these games. Choose the trials."));
    }
    let is_only_games = matches!(
        format,
        Format::Cic | Format::Trials | Format::Refbank | Format::Convokit | Format::Xlsx
    );
    if is_only_games && export.has_only_other_seats().await? {
        return Err(Problem::Refused(
            "The file would have no games, since none has the seats that are ticked. Go back and tick others under Seats, such as “The model, as assigned”.",
        ));
    }
    let (ending, media_type) = match format {
        Format::Cic | Format::Judgements => ("csv", "text/csv; charset=utf-8"),
        Format::Trials => ("trials.csv", "text/csv; charset=utf-8"),
        Format::Participants => ("participants.csv", "text/csv; charset=utf-8"),
        Format::Refbank => ("refbank.zip", "application/zip"),
        Format::Jsonl => ("jsonl", "application/jsonl"),
        Format::Convokit => ("zip", "application/zip"),
        Format::Xlsx => {
            ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
        }
        Format::Card => ("md", "text/markdown; charset=utf-8"),
    };
    admin.log(user.did("exported", &study, Subject::Name(to_name(&format)))).await?;
    let headers = attachment(&format!("{study}.{ending}"), media_type);
    let body = streamed(async move |out| {
        let export = Export { store: &admin.store, filter: &filter };
        let cells = if form.verbatim { Cells::Verbatim } else { Cells::Guarded };
        export.stream(format, cells, out).await.map(drop)
    });
    Ok((headers, body))
}

/// What `fill` writes, on a thread of its own.
pub fn streamed(
    fill: impl AsyncFnOnce(BufWriter<Pipe>) -> anyhow::Result<()> + Send + 'static,
) -> Body {
    let (sender, mut chunks) = mpsc::channel(4);
    let filling = Background::start(async move || {
        let out = BufWriter::with_capacity(CHUNK, Pipe(sender.clone()));
        // An error breaks the download off, so that half a corpus cannot pass for the whole.
        if let Err(error) = task::unconstrained(fill(out)).await {
            tracing::warn!("an export stopped: {error:#}");
            _ = sender.send(Err(io::Error::other(error))).await;
        }
    });
    Body::from_stream(futures_util::stream::poll_fn(move |context| {
        let _wanted = &filling;
        chunks.poll_recv(context)
    }))
}

/// Prolific's format: `id,amount`, with no header.
pub async fn bonus_file(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((study, file)): Path<(String, String)>,
) -> Result<impl IntoResponse, Problem> {
    const GONE: Problem =
        Problem::Refused("That bonus file has been paid or discarded, or never existed.");
    if admin.store.payees(&study, &file).await?.is_empty() {
        return Err(GONE);
    }
    let entry = user.did("downloaded a bonus file", &study, Subject::Name(file.clone()));
    admin.change_file(entry, &file, vec![FileChange::Downloaded(clock::now())]).await?;
    // Only from now on can it not be discarded.
    let payees = admin.store.payees(&study, &file).await?;
    if payees.is_empty() {
        return Err(GONE);
    }
    let lines: String = payees.iter().map(|(id, amount)| format!("{id},{amount}\n")).collect();
    Ok((attachment(&format!("{study}-bonus-{file}.csv"), "text/csv"), lines))
}

/// Who was paid what, under their pseudonyms.
pub async fn ledger(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
) -> Result<Response, Problem> {
    super::pages::check_study(&admin, &study).await?;
    let Payments { ledger, .. } = Payments::read(&admin.store, &study).await?;
    admin.log(user.did("exported", &study, Subject::Name("pay".into()))).await?;
    table(
        &format!("{study}-pay.csv"),
        &COLUMNS,
        ledger.iter().map(|earnings| earnings.cells().into()),
    )
}

pub fn table(
    name: &str,
    header: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<Response, Problem> {
    let mut file = csv::Writer::from_writer(Vec::new());
    file.write_record(header)?;
    for row in rows {
        file.write_record(row.iter().map(|cell| Cells::Guarded.write(cell)))?;
    }
    Ok((attachment(name, "text/csv; charset=utf-8"), file.into_inner()?).into_response())
}

pub fn attachment(name: &str, media_type: &str) -> [(header::HeaderName, String); 2] {
    [
        (header::CONTENT_TYPE, media_type.into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ]
}
