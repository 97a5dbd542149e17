//! Every route of the dashboard, with who may use it.

use std::sync::Arc;

use axum::{
    Router,
    handler::Handler,
    http::{Method, StatusCode, header},
    middleware::{from_fn, from_fn_with_state},
    routing::{self, MethodRouter},
};

use super::{
    Access::{self, *},
    Admin, access, accounts, actions, design, downloads, live, lookup, pages, paying, prolific,
    redaction, sessions, sign_in,
};

/// The tests try each as each kind of person, so a new one is tested by being here.
pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub access: Access,
    answer: MethodRouter<Arc<Admin>>,
}

#[rustfmt::skip]
pub fn routes() -> Vec<Route> {
    let file = |media_type: &'static str, text: &'static str| ([(header::CONTENT_TYPE, media_type)], text);
    vec![
        get("/admin/sign-in", Anyone, sign_in::page),
        post("/admin/sign-in", Anyone, sign_in::sign_in),
        get("/admin/invitation/{token}", Anyone, sign_in::invitation),
        post("/admin/invitation/{token}", Anyone, sign_in::accept),
        // It asks for the admin secret by itself.
        get("/metrics", Anyone, sessions::metrics),

        get("/admin", SignedIn, pages::overview::page),
        get("/admin/admin.css", SignedIn, file("text/css", include_str!("../../../../style/admin.css"))),
        get("/admin/live.js", SignedIn, file("text/javascript", include_str!("../../scripts/live.js"))),
        get("/admin/parts.js", SignedIn, file("text/javascript", include_str!("../../scripts/parts.js"))),
        get("/admin/design.css", SignedIn, file("text/css", include_str!("../../../../style/design.css"))),
        get("/admin/design.js", SignedIn, file("text/javascript", include_str!("../../scripts/design.js"))),
        get("/admin/preview.js", SignedIn, file("text/javascript", include_str!("../../scripts/preview.js"))),
        // It checks the study or the game in its query.
        get("/admin/live", SignedIn, live::upgrade),
        get("/admin/account", SignedIn, pages::accounts::own),
        post("/admin/account", SignedIn, sign_in::change_password),
        post("/admin/sign-out", SignedIn, sign_in::sign_out),

        get("/admin/study/{study}", ViewStudy, pages::study::page),
        get("/admin/study/{study}/search", ViewStudy, pages::search::page),
        get("/admin/study/{study}/report", ViewStudy, pages::report::page),
        get("/admin/study/{study}/report/progress", ViewStudy, pages::report::progress),
        get("/admin/study/{study}/survey", ViewStudy, pages::survey::page),
        get("/admin/study/{study}/export", ViewStudy, pages::export::page),
        get("/admin/study/{study}/download", ViewStudy, downloads::corpus),
        get("/admin/study/{study}/people", ViewStudy, pages::people::list),
        get("/admin/study/{study}/people/{person}", ViewStudy, pages::people::one),
        get("/admin/game/{game}", ViewStudy, pages::game::page),

        post("/admin/study/{study}/door", RunStudy, actions::set_admission),
        get("/admin/study/{study}/log", RunStudy, pages::log::of_study),
        post("/admin/study/{study}/people", RunStudy, lookup::find),
        post("/admin/study/{study}/people/{person}/code", RunStudy, actions::reissue_code),
        post("/admin/study/{study}/people/{person}/withdraw", RunStudy, actions::withdraw),
        post("/admin/game/{game}/end", RunStudy, actions::end_game),
        post("/admin/game/{game}/exclusion", RunStudy, actions::exclude),
        get("/admin/game/{game}/redaction", RunStudy, pages::redaction::page),
        post("/admin/game/{game}/redaction", RunStudy, redaction::redact),

        get("/admin/study/{study}/payments", RunStudy, pages::payments::page),
        post("/admin/study/{study}/payments", RunStudy, paying::make_bonus_files),
        get("/admin/study/{study}/payments/{file}", RunStudy, downloads::bonus_file),
        post("/admin/study/{study}/payments/{file}", RunStudy, paying::mark_paid),
        post("/admin/study/{study}/payments/{file}/unpaid", RunStudy, paying::mark_unpaid),
        post("/admin/study/{study}/payments/{file}/discard", RunStudy, paying::discard),
        get("/admin/study/{study}/ledger", RunStudy, downloads::ledger),
        post("/admin/study/{study}/people/{person}/credited", RunStudy, paying::mark_credited),
        post("/admin/game/{game}/ruling", RunStudy, paying::rule),

        get("/admin/new", Researchers, pages::design::new::page),
        // It checks the study that it copies.
        post("/admin/new", Researchers, design::creating::create),
        get("/admin/study/{study}/design", RunStudy, pages::design::form::page),
        post("/admin/study/{study}/design", RunStudy, design::editing::save_form),
        get("/admin/study/{study}/design/text", RunStudy, pages::design::editor::page),
        post("/admin/study/{study}/design/text", RunStudy, design::editing::save_text),
        get("/admin/study/{study}/design/files", RunStudy, pages::design::files::page),
        post("/admin/study/{study}/design/pieces", RunStudy, design::uploading::take_piece),
        post("/admin/study/{study}/design/files", RunStudy, design::uploading::add),
        post("/admin/study/{study}/design/removal", RunStudy, design::editing::remove),
        get("/admin/study/{study}/design/folder", RunStudy, design::downloading::folder),
        get("/admin/study/{study}/design/entries", RunStudy, design::downloading::entries),
        get("/admin/study/{study}/design/preview", RunStudy, pages::design::preview::page),
        get("/admin/study/{study}/design/preview/frame", RunStudy, pages::design::preview::framed),
        get("/admin/study/{study}/design/rehearsal", RunStudy, pages::design::rehearsal::page),
        get("/admin/study/{study}/design/rehearsal/table", RunStudy, pages::design::rehearsal::download),
        get("/admin/study/{study}/design/revisions", RunStudy, pages::design::history::list),
        get("/admin/study/{study}/design/revisions/{number}", RunStudy, pages::design::history::one),
        post("/admin/study/{study}/design/restore", RunStudy, design::editing::restore),
        post("/admin/study/{study}/design/pilot", RunStudy, design::publishing::pilot),
        post("/admin/study/{study}/design/publish", RunStudy, design::publishing::publish),
        post("/admin/study/{study}/design/reload", RunStudy, design::publishing::reload),
        get("/admin/study/{study}/design/archive", RunStudy, pages::design::archive::page),
        post("/admin/study/{study}/design/archive", RunStudy, design::retiring::archive),
        post("/admin/study/{study}/design/delete", RunStudy, design::retiring::delete),

        get("/admin/study/{study}/prolific", RunStudy, pages::prolific::page),
        post("/admin/study/{study}/prolific", RunStudy, prolific::draft::create),
        post("/admin/study/{study}/prolific/discard", RunStudy, prolific::draft::discard),
        post("/admin/study/{study}/prolific/publish", RunStudy, prolific::recruiting::publish),
        post("/admin/study/{study}/prolific/pause", RunStudy, prolific::recruiting::pause),
        post("/admin/study/{study}/prolific/resume", RunStudy, prolific::recruiting::resume),
        post("/admin/study/{study}/prolific/places", RunStudy, prolific::recruiting::add_places),
        post("/admin/study/{study}/prolific/approve", RunStudy, prolific::review::approve),
        post("/admin/study/{study}/prolific/returns", RunStudy, prolific::review::request_returns),
        post("/admin/study/{study}/prolific/bonuses", RunStudy, prolific::bonuses::pay),
        post("/admin/study/{study}/prolific/bonuses/owed", RunStudy, prolific::bonuses::give_up),

        get("/admin/stage", Researchers, pages::stage::list),
        post("/admin/stage", Researchers, pages::stage::open),
        get("/admin/stage/{code}", Researchers, pages::stage::projector),
        get("/admin/stage/{code}/socket", Researchers, pages::stage::socket),

        get("/admin/accounts", Owners, pages::accounts::list),
        post("/admin/accounts", Owners, accounts::invite),
        get("/admin/accounts/{account}", Owners, pages::accounts::one),
        post("/admin/accounts/{account}", Owners, accounts::change),
        post("/admin/accounts/{account}/link", Owners, accounts::renew_link),
        post("/admin/accounts/{account}/remove", Owners, accounts::remove),
        get("/admin/agents", Owners, pages::agents::list),
        post("/admin/agents", Owners, pages::agents::issue),
        post("/admin/agents/{name}/delete", Owners, pages::agents::delete),
        get("/admin/log", Owners, pages::log::whole),
    ]
}

fn get<T: 'static>(
    path: &'static str,
    access: Access,
    handler: impl Handler<T, Arc<Admin>>,
) -> Route {
    Route { method: Method::GET, path, access, answer: routing::get(handler) }
}

fn post<T: 'static>(
    path: &'static str,
    access: Access,
    handler: impl Handler<T, Arc<Admin>>,
) -> Route {
    Route { method: Method::POST, path, access, answer: routing::post(handler) }
}

pub fn router(admin: Admin) -> Router {
    let admin = Arc::new(admin);
    let gate = |access| from_fn_with_state((admin.clone(), access), access::gate);
    let mut router = Router::new();
    for Route { path, access, answer, .. } in routes() {
        router = router.route(path, answer.route_layer(gate(access)));
    }
    let wrong_method = || async {
        let text =
            "This address cannot be used in that way. Go back, and use the page’s own buttons.";
        (StatusCode::METHOD_NOT_ALLOWED, pages::problem(text.into()))
    };
    router
        .method_not_allowed_fallback(wrong_method.layer(gate(SignedIn)))
        .route_layer(from_fn(sessions::require_same_origin))
        .with_state(admin.clone())
}
