//! The commands that call a study's real models. They record the calls as a server does, but in a
//! database that ends with the command.

use std::{
    io::{Write, stdout},
    path::Path,
    time::Instant,
};

use anyhow::{Context, anyhow, bail, ensure};
use deixis_engine::{
    game::GameId,
    names::to_name,
    study::{Treatment, WhenPartnerLost, WhenUnmatched},
};
use deixis_research::{
    export::count,
    rehearsal::{self, Cast, RealModels},
};
use deixis_runtime::{
    chat::{ChatModels, SeatAsker},
    inference::Inference,
};
use deixis_store::{ChatUsage, Database, Store};
use deixis_study::Loaded;
use deixis_tasks::{
    Study,
    chat::{Asker, Definition},
    model_use::ModelUse,
    models::Models,
};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{ModelOptions, export};

pub fn outline(Definition { endpoint, model }: &Definition) -> String {
    format!(
        "Chat model: {} is {} at {} ({}), gets {}, and may use {} tokens\n",
        model.name,
        model.model,
        endpoint.url,
        to_name(&endpoint.api),
        if model.sees() { "images" } else { "colours as text" },
        endpoint.total_tokens
    )
}

#[tokio::main]
pub async fn connect(study: &str, definitions: Vec<Definition>) -> anyhow::Result<()> {
    if definitions.is_empty() {
        return Ok(writeln!(stdout(), "It has no chat model to call.")?);
    }
    let (models, (_folder, store)) = (ChatModels::new(study, definitions)?, scratch().await?);
    let mut failures = Vec::new();
    for service in models.all() {
        let (name, started) = (&service.model.name, Instant::now());
        match service.try_out(&store).await {
            Ok(_) => {
                let seconds = started.elapsed().as_secs_f64();
                writeln!(stdout(), "Connected:  {name} made a move in {seconds:.1} s")?
            }
            Err(failure) => failures.push(format!("the chat model {name} {}", failure.in_full())),
        }
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

pub fn rehearse(
    Loaded { study, pictures, model: asked, chat_models, translations, .. }: Loaded,
    file: &Path,
    cast: Cast,
    options: &ModelOptions,
    calls: Option<&Path>,
) -> anyhow::Result<()> {
    // Better to learn now than after the calls are paid for.
    let calls = calls.map(|path| export::create(path).with_context(|| export::cannot_write(path)));
    let calls = calls.transpose()?;
    let (id, runtime) = (study.id.clone(), Runtime::new()?);
    let (models, (_folder, store)) =
        (ChatModels::new(&id, chat_models)?, runtime.block_on(scratch())?);
    let folder = file.parent().unwrap_or(file);
    let built_in = match built_in(&study, asked, options)? {
        Some(model) => Some(runtime.block_on(model.with_examples_of(&study, folder, &store))?),
        None => None,
    };
    if models.all().next().is_some() {
        runtime.block_on(store.keep_pictures(&id, pictures))?;
    }
    let asker = |game: &GameId, seat| -> Box<dyn Asker> {
        let (models, store) = (models.clone(), store.clone());
        Box::new(SeatAsker { models, store, game: game.clone(), seat, room: None })
    };
    // Game by game, so that a run which is cut short keeps what it has paid for.
    let after_game = |game: &GameId| {
        if let Some(mut file) = calls.as_ref() {
            for call in runtime.block_on(store.chat_calls_in(game, None))? {
                writeln!(file, "{}", serde_json::to_string(&call)?)?;
            }
        }
        match models.all().find_map(|it| Some((&it.model.name, it.trouble()?))) {
            Some((name, trouble)) => bail!("the chat model {name} {}", trouble.in_full()),
            None => Ok(()),
        }
    };
    let real = RealModels {
        built_in: built_in.as_ref().map(|model| model as &dyn Models),
        asker: &asker,
        after_game: &after_game,
        words: translations.get(&study.language).expect("the file was read in it"),
        runtime: runtime.handle(),
    };
    let outcome = rehearsal::rehearse(study, cast, Some(&real), stdout().lock());
    outcome.iter().for_each(|outcome| eprint!("{outcome}"));
    eprintln!(
        "Models: the real ones played their seats, and their thinking took no time on the clock."
    );
    for ChatUsage { name, calls, malformed, failed, tokens, mean_ms } in
        runtime.block_on(store.chat_usage(&id))?
    {
        let (calls, seconds) =
            (count(calls as usize, "call"), mean_ms.unwrap_or(0) as f64 / 1000.0);
        eprintln!(
            "        {name}: {calls} ({malformed} malformed, {failed} failed), {tokens} tokens, {seconds:.1} s an answer."
        );
    }
    match outcome?.failed_cell() {
        Some(cell) => bail!(
            "no game of {cell} was finished, since a model could not move; --calls FILE records why"
        ),
        None => Ok(()),
    }
}

/// It is loaded only if it may have a seat.
fn built_in(
    study: &Study,
    asked: ModelUse,
    options: &ModelOptions,
) -> anyhow::Result<Option<Inference>> {
    let seats_it = |cell: &Treatment| {
        let mut games = cell.schedule.iter().map(|leg| &leg.seats).chain([&cell.seats]);
        games.any(|seats| cell.built_in_seats(seats).next().is_some())
    };
    let stands_in = study.limits.when_unmatched == WhenUnmatched::Model
        || study.limits.when_partner_lost == WhenPartnerLost::Model;
    if !stands_in && !study.treatments.iter().any(seats_it) {
        return Ok(None);
    }
    let model = options.load()?;
    let fit = asked.fit(model.repertoire(), &study.language);
    fit.map_err(|cause| anyhow!("the study needs the model. {cause}"))?;
    Ok(Some(Inference::start(model, options.load_predictor(None)?)))
}

async fn scratch() -> anyhow::Result<(TempDir, Store)> {
    let folder = tempfile::tempdir().context("cannot make a folder in TMPDIR")?;
    let store = Store::create(&Database::Sqlite(folder.path().join("calls.db"))).await?;
    Ok((folder, store))
}
