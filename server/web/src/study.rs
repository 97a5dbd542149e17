//! A study's one page. Every step is decided on the server, so no URL can skip one.

use std::sync::Arc;

use axum::{
    extract::{Path, RawQuery, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Redirect, Response},
};
use deixis_engine::names::PILOT;
use deixis_protocol::Entry;
use deixis_study::{BadLink, identify};
use maud::html;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{
    App,
    pages::{Reader, not_found},
    signed_links::Verdict,
};

pub async fn page(
    State(app): State<Arc<App>>,
    Path(path): Path<String>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
    reader: Reader,
) -> Response {
    // Parameters end up in the path when they are added with `&`, or when the `?` is encoded.
    let (given, strays) = path.split_once(['?', '&']).unwrap_or((&path, ""));
    let Some(served) = app.studies.find(given) else { return not_found(reader).await };
    let (slug, study) = (served.slug(), &*served.study);
    let mut query = query.unwrap_or_default();
    // A browser keeps its token under the page's path, so a study has only one.
    if slug != path {
        if !strays.is_empty() {
            query = format!("{}&{query}", utf8_percent_encode(strays, NON_ALPHANUMERIC));
        }
        return Redirect::to(&format!("/study/{slug}?{query}")).into_response();
    }
    let reader = Reader {
        words: served.translations.get(&study.language).cloned().unwrap_or(reader.words),
        has_home: false,
    };
    let query: Vec<_> = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    match identify(study, &query) {
        Ok(ids) => {
            let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
            let ids =
                match app.signed_links.judge(study, ids, &query, host.unwrap_or_default()).await {
                    Ok(Verdict::Admit(ids)) => ids,
                    Ok(Verdict::Redirect(ids)) => {
                        let query = url::form_urlencoded::Serializer::new(String::new())
                            .extend_pairs(ids)
                            .finish();
                        return Redirect::to(&format!("/study/{slug}?{query}")).into_response();
                    }
                    Ok(Verdict::Refuse) => {
                        return reader.problem(StatusCode::FORBIDDEN, "unsigned-link");
                    }
                    Err(_) => {
                        return reader.problem(StatusCode::SERVICE_UNAVAILABLE, "unchecked-link");
                    }
                };
            reader.page(StatusCode::OK, |shell| {
                shell.study(study, Entry::Study { study: path, ids }, html! {})
            })
        }
        Err(BadLink::Missing) if study.id.ends_with(PILOT) => Redirect::to(&format!(
            "/study/{slug}?{}=pilot-{:08x}",
            study.parameters[0],
            rand::random::<u32>()
        ))
        .into_response(),
        Err(BadLink::Missing) => reader.problem(StatusCode::BAD_REQUEST, "bad-link"),
        Err(BadLink::Repeated) => reader.problem(StatusCode::BAD_REQUEST, "repeated-link"),
    }
}
