//! What a study would yield and cost, from scripted participants.

use std::io::{self, Write};

use axum::{
    extract::{Query, State},
    response::IntoResponse,
};
use deixis_engine::study::Design as _;
use deixis_research::rehearsal::{Cast, rehearse};
use serde::Deserialize;
use tokio::{sync::Semaphore, task::spawn_blocking};
use tokio_util::sync::CancellationToken;

use super::*;
use crate::admin::downloads::{attachment, streamed};

const MOST_PARTICIPANTS: usize = 1000;
const ROWS: usize = 20;

/// A rehearsal never takes more than one core from the games.
static TURN: Semaphore = Semaphore::const_new(1);

#[derive(Clone, Copy, Deserialize)]
pub struct Params {
    participants: Option<usize>,
    /// In a hundred.
    #[serde(default)]
    dropouts: u8,
}

impl Params {
    fn cast(self, study: &Study) -> Result<Cast, Problem> {
        let participants = self.participants.unwrap_or(study.quota.min(100));
        if !(1..=MOST_PARTICIPANTS).contains(&participants) || self.dropouts > 100 {
            return Err(Problem::Refused(
                "Rehearse from 1 to 1000 participants, of whom 0 to 100% drop out.",
            ));
        }
        Ok(Cast { participants, games: 1, dropouts: f64::from(self.dropouts) / 100.0, seed: 0 })
    }
}

/// Keeps the start of a table, and stops the rehearsal once its browser has left.
struct Head(Vec<u8>, CancellationToken);

impl Write for Head {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() < 1 << 20 {
            self.0.extend(bytes);
        }
        if self.1.is_cancelled() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Query(params): Query<Params>,
    design: Design,
) -> Page {
    let content = match playable(&design) {
        Ok((study, _)) => joined([cost(study), rehearsed(&design, study, params).await?]),
        Err(instead) => instead,
    };
    Ok(design_frame(&admin, &user, &design, "/rehearsal", content))
}

pub async fn download(
    Query(params): Query<Params>,
    design: Design,
) -> Result<impl IntoResponse, Problem> {
    let study = Study::clone(&playable(&design).or(Err(Problem::NotFound))?.0);
    let (cast, turn) = (params.cast(&study)?, TURN.acquire().await?);
    let body = streamed(async move |out| {
        let _turn = turn;
        rehearse(study, cast, None, out).map(drop)
    });
    Ok((attachment(&format!("{}.rehearsed.csv", design.id), "text/csv; charset=utf-8"), body))
}

fn cost(study: &Study) -> Markup {
    let (pay, rounds) = (&study.pay, study.task.rounds());
    let for_all = |each: deixis_engine::money::Money| {
        each.times(study.quota as u64, 1).in_english(&pay.currency)
    };
    let most = pay.base + pay.per_correct_round.times(rounds as u64, 1);
    let figures = [
        ("Quota", study.quota.to_string()),
        ("Rounds", rounds.to_string()),
        ("Base pay for all", for_all(pay.base)),
        ("If every round is right", for_all(most)),
    ];
    html! { section { (tiles(figures)) (note("Waiting, those who do not complete, and the platform’s fees come on top.")) } }
}

async fn rehearsed(design: &Design, study: &Study, params: Params) -> Result<Markup, Problem> {
    let (cast, study, turn) = (params.cast(study)?, study.clone(), TURN.acquire().await?);
    let mut head = Head(Vec::new(), CancellationToken::new());
    let _wanted = head.1.clone().drop_guard();
    let play = move || {
        let _turn = turn;
        rehearse(study, cast, None, &mut head).map(|outcome| (outcome.to_string(), head.0))
    };
    let (outcome, start) = match spawn_blocking(play).await? {
        Ok(played) => played,
        Err(error) => {
            return Ok(
                html! { p.callout { "There is no rehearsal: " (format!("{error:#}")) "." } },
            );
        }
    };
    let mut rows = csv::Reader::from_reader(&start[..]);
    let header = rows.headers()?.clone();
    let rows =
        rows.records().map_while(Result::ok).take(ROWS).map(|row| row.iter().map(text).collect());
    Ok(html! {
        form.questions {
            .fields {
                label.free {
                    "Scripted participants"
                    input type="number" name="participants" min="1" max=(MOST_PARTICIPANTS) required value=(cast.participants);
                }
                label.free { "Who drop out, in %" input type="number" name="dropouts" min="0" max="100" required value=(params.dropouts); }
            }
            .actions {
                button.primary { "Rehearse" }
                button formaction=(design.path("/rehearsal/table")) { "Download its table" }
            }
        }
        pre.outcome { (outcome) }
        (section("Its first trials", table(&Vec::from_iter(&header), rows, "None.")))
    })
}
