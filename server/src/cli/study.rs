use std::{
    collections::BTreeSet,
    io::{BufWriter, Write, stdout},
    path::PathBuf,
};

use anyhow::Context;
use clap::builder::PossibleValuesParser;
use deixis_engine::{
    names::by_name,
    study::{self, Design},
};
use deixis_model::Language;
use deixis_protocol::TaskName;
use deixis_research::rehearsal::{Cast, MOST_PARTICIPANTS, rehearse};
use deixis_study::{Loaded, entry_path, template};
use deixis_tasks::{
    AnyDesign, Study, model_use::ModelUse, reference::ExampleSource, study_file::TaskTemplate,
    templates,
};

use super::{ModelOptions, TranslationOption, study_models};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a commented study file
    New {
        /// `colours`, `reference` or `pronouns`
        #[arg(long, default_value = "colours", value_parser = by_name::<TaskName>)]
        task: TaskName,
        /// The family of designs to start from, in place of the task's usual one
        #[arg(long, value_parser = designs(), ignore_case = true)]
        design: Option<String>,
        #[arg(long, default_value = "en")]
        language: Language,
        #[arg(long, value_enum, default_value_t)]
        platform: Platform,
        #[command(flatten)]
        translations: TranslationOption,
    },
    /// Name the line and the cure for each mistake in a study file, and warn of its platform's rules
    Check {
        file: PathBuf,
        /// Make one call to each of its chat models
        #[arg(long)]
        connect: bool,
        #[command(flatten)]
        translations: TranslationOption,
        #[command(flatten)]
        model: ModelOptions,
    },
    /// Send scripted participants through a study, and print its table of trials, cells, length and cost
    Rehearse {
        file: PathBuf,
        /// How many come, up to 10000
        #[arg(long, value_name = "N", value_parser = participants, required_unless_present_any = ["with_models", "games"])]
        participants: Option<usize>,
        /// Let the built-in model and the chat models play their seats; a game then needs no person
        #[arg(long)]
        with_models: bool,
        /// How many are played in each cell that has no person [default: as many as --participants, or 1]
        #[arg(long, value_name = "N", value_parser = participants)]
        games: Option<usize>,
        /// Write each call to a chat model to this file, as JSON Lines
        #[arg(long, value_name = "FILE", requires = "with_models")]
        calls: Option<PathBuf>,
        /// The same seed gives the same table
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// The share of them, from 0 to 1, who leave in a random trial
        #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
        dropouts: f64,
        #[command(flatten)]
        translations: TranslationOption,
        #[command(flatten)]
        model: ModelOptions,
    },
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Platform {
    #[default]
    Prolific,
    /// CloudResearch Connect
    Connect,
    Sona,
}

impl From<Platform> for study::Platform {
    fn from(flag: Platform) -> Self {
        match flag {
            Platform::Prolific => Self::Prolific,
            Platform::Connect => Self::Connect,
            Platform::Sona => Self::Sona,
        }
    }
}

fn designs() -> PossibleValuesParser {
    templates().map(|start| start.name).into()
}

fn participants(text: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (1..=MOST_PARTICIPANTS).contains(number));
    number.ok_or_else(|| format!("give a whole number from 1 to {MOST_PARTICIPANTS}"))
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("give a share from 0 to 1, such as 0.2 for one in five")
}

pub fn run(command: Command) -> anyhow::Result<()> {
    let text = match command {
        Command::New { task, design, language, platform, translations } => {
            let is_wanted = |start: &&TaskTemplate| {
                design
                    .as_ref()
                    .map_or(start.task == task, |name| name.eq_ignore_ascii_case(start.name))
            };
            let task = templates().find(is_wanted).expect("every task has one");
            let translations = translations.load()?;
            let words = translations.get(&language);
            template(
                words.with_context(|| {
                    format!("there is no translation for {language}; {}", translations.cure())
                })?,
                platform.into(),
                task,
            )
        }
        Command::Check { file, connect, translations, model: options } => {
            let Loaded { study, model, chat_models, .. } =
                warned(deixis_study::read(&file, &translations.load()?)?);
            let note = model_note(&study.language, model, &options).unwrap_or_else(|warning| {
                eprintln!("warning: {} {warning}", file.display());
                None
            });
            let note = note.map(|note| format!("Model:      {note}\n")).unwrap_or_default();
            let chat = String::from_iter(chat_models.iter().map(study_models::outline));
            write!(
                stdout(),
                "{} is valid.\n{}{note}{}{chat}",
                file.display(),
                outline(&study),
                examples(&study)
            )?;
            return if connect { study_models::connect(&study.id, chat_models) } else { Ok(()) };
        }
        Command::Rehearse {
            file,
            participants,
            with_models,
            games,
            calls,
            seed,
            dropouts,
            translations,
            model,
        } => {
            let read =
                if with_models { deixis_study::read_with_models } else { deixis_study::read };
            let loaded = warned(read(&file, &translations.load()?)?);
            let for_a_game_each =
                loaded.study.treatments.iter().map(study::Treatment::people).sum();
            let games = games.or(participants).unwrap_or(1);
            let participants = participants.unwrap_or(for_a_game_each);
            let cast = Cast { participants, games, dropouts, seed };
            if with_models {
                return study_models::rehearse(loaded, &file, cast, &model, calls.as_deref());
            }
            eprint!("{}", rehearse(loaded.study, cast, None, BufWriter::new(stdout().lock()))?);
            return Ok(());
        }
    };
    Ok(stdout().write_all(text.as_bytes())?)
}

fn warned(loaded: Loaded) -> Loaded {
    loaded.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    loaded
}

/// The error is only a warning, since the server may be given another model.
fn model_note(
    language: &Language,
    asked: ModelUse,
    options: &ModelOptions,
) -> Result<Option<String>, String> {
    // Loading takes a moment, and here it could add nothing.
    if asked == ModelUse::default() || (options.is_built_in() && *language == Language::english()) {
        return Ok(None);
    }
    let model = options.load();
    let model = model.map_err(|error| format!("was not checked against the model: {error:#}"))?;
    let fit = asked.fit(model.repertoire(), language);
    Ok(fit.map_err(|cause| format!("cannot be served with this model. {cause}"))?.note)
}

/// A line for each source that the file names.
fn examples(study: &Study) -> String {
    let AnyDesign::Reference(design) = &study.task else { return String::new() };
    let named = design.example_sources().filter_map(|source| match source {
        ExampleSource::Nothing | ExampleSource::Figures => None,
        ExampleSource::Table { file, .. } => Some(format!("the table {file}")),
        ExampleSource::Study(id) => Some(format!("the study {id}, which the server must hold")),
    });
    BTreeSet::from_iter(named).iter().map(|name| format!("Examples:   {name}\n")).collect()
}

fn outline(study: &Study) -> String {
    let treatments: Vec<_> =
        study.treatments.iter().map(|treatment| treatment.name.as_str()).collect();
    let rates = &study.pay;
    let most = rates.base + rates.per_correct_round.times(study.task.rounds() as u64, 1);
    let pay = if study.gives_credit() && !rates.is_offered() {
        format!("course credit for each of {} who complete", study.quota)
    } else {
        let (least, most) = (rates.base.decimal(&rates.currency), most.in_english(&rates.currency));
        format!("{least} to {most} for each of {} who complete, plus waiting", study.quota)
    };
    if study.treatments.iter().any(|cell| cell.people() == 0) {
        return format!(
            "Treatments: {}\nNot all have a person, so it is for `deixis study rehearse --with-models`.\n",
            treatments.join(", ")
        );
    }
    format!(
        "Link:       {}\nGames:      {} rounds in {}\nTreatments: {}\nPay:        {pay}\n",
        entry_path(study),
        study.task.rounds(),
        study.language,
        treatments.join(", "),
    )
}
