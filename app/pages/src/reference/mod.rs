//! The screens of a reference game, whether over colours or pictures.

mod board;
mod chat;
mod composer;
mod grid;
mod group;
mod practice;
mod prompt;
mod rulebook;
mod summary;
mod viewer;
pub mod vision;
mod ways_out;

use deixis_protocol::{Role, View};
use leptos::prelude::*;

use crate::{
    attention,
    panel::Panel,
    reactive::{afresh, effect, live},
    session::use_session,
    status::Status,
    study::{self, RecoveryCode},
    tasks::Screens,
    words::t,
};
use board::Board;
use chat::Chat;
use composer::Composer;
use grid::Grid;
use prompt::Prompt;
pub use rulebook::Rulebook;
use summary::Recap;
use ways_out::WaysOut;

pub const SCREENS: Screens = Screens { game: games, practice: Some(practice::practice) };

thread_local! {
    /// The study's own, as the server wrote it.
    static BACKGROUND: Option<String> = document().body().and_then(|body| body.get_attribute("data-background"));
}

/// Each game gets a page of its own, though it follows another at once.
fn games() -> AnyView {
    let session = use_session();
    afresh(Memo::new(move |_| session.game()), |_| view! { <Game /> }.into_any())
}

#[component]
fn Game() -> impl IntoView {
    let session = use_session();
    let view = Memo::new(move |last: Option<&View>| {
        session.view.get().or(last.cloned()).expect("a game is shown only once it has a view")
    });
    attention::call(t!("called-title"));
    // Somebody who was kept waiting may have turned to another tab, and now their clock runs.
    let mut has_waited = false;
    effect(move || {
        if !session.shown.get() {
            has_waited |= session.awaited().is_some();
        } else if std::mem::take(&mut has_waited) {
            attention::call(t!("called-title"));
        }
    });
    effect(move || {
        let shade = view.read().rules.as_ref().and_then(|rules| rules.background.clone());
        if let (Some(shade), Some(body)) =
            (shade.or(BACKGROUND.with(Clone::clone)), document().body())
        {
            _ = body.set_attribute("data-background", &shade);
        }
    });
    // In a study the next stage follows at once, in place of a summary.
    let summary = move || view.read().summary.clone().filter(|_| !session.in_study());
    let is_briefing = move || view.read().briefing.is_some() && !session.briefed.get();
    afresh(Memo::new(move |_| (summary(), is_briefing())), move |screen| match screen {
        (Some(summary), _) => view! { <Recap summary /> }.into_any(),
        (None, true) => briefing(&view.read_untracked()),
        (None, false) => view! { <Round view /> }.into_any(),
    })
}

/// What this game's players must read that the study's other players need not.
fn briefing(view: &View) -> AnyView {
    let (session, html) = (use_session(), view.briefing.clone().unwrap_or_default());
    let title = which_game(view).unwrap_or_else(|| t!("briefing-title"));
    let page = view! {
        <Panel title>
            {study::markdown(html)}
            <div class="actions">
                <button class="primary" on:click=move |_| session.finish_briefing()>{t!("briefing-done")}</button>
            </div>
        </Panel>
    };
    study::step_page(Some("step-game"), page.into_any())
}

fn which_game(view: &View) -> Option<String> {
    view.of.filter(|of| of.games > 1).map(|of| t!("game-of", game = of.game, games = of.games))
}

#[component]
fn Round(view: Memo<View>) -> impl IntoView {
    let session = use_session();
    let open = Memo::new(move |_| session.may_click());
    let enlarged = RwSignal::new(false);
    let is_grid = Memo::new(move |_| view.read().colors.is_none());
    let referents = afresh(is_grid, move |is_grid| match is_grid {
        true => view! { <Grid view open enlarged /> }.into_any(),
        false => view! { <Board view open /> }.into_any(),
    });
    let role = move || match view.read().role() {
        Role::Speaker => t!("you-speak"),
        Role::Listener => t!("you-listen"),
    };
    view! {
        <main class="round" class:pictures=move || view.read().has_pictures() class:listening=move || view.read().role() == Role::Listener>
            <header>
                <span class="game">{which_game(&view.read_untracked())}</span>
                <span class="progress">
                    {move || t!("round-of", round = view.read().round, rounds = view.read().rounds)}
                </span>
                <span class="role">{live(role)}</span>
                <span class="score">{move || view.read().score.map(|score| t!("score", score = score))}</span>
                <WaysOut company=view.read_untracked().company() in_group=view.read_untracked().group.is_some() />
                <RecoveryCode />
                {group::roster(view)}
            </header>
            <progress aria-hidden="true" max=view.read_untracked().rounds value=move || view.read().round.to_string()></progress>
            <Prompt view enlarged />
            {referents}
            <Chat view><Status in_round=true /></Chat>
            <Composer view />
        </main>
    }
}
