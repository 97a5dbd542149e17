use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Context, ensure};
use deixis_model::Language;
use deixis_research::report::{Report, Sources, markers, terms};
use deixis_store::Store;

use super::{ModelOptions, export::write, progress::Progress};

#[derive(clap::Args)]
pub struct Options {
    /// Corpus files [default: the database]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also read the games between people in this database [default with no FILE: sqlite://deixis.db]
    #[arg(long, value_name = "URL")]
    database: Option<String>,
    /// Only this study of the database; may be repeated
    #[arg(long = "study", value_name = "ID")]
    studies: Vec<String>,
    /// The files' language, overriding what they say or suggest
    #[arg(long)]
    language: Option<Language>,
    /// The page to write
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// The pictures of a FILE that is a table of trials, each named by its id
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// Chips for the term maps, as a CSV of row, column and hex [default: the game's colours]
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// A language's marker words, named for it, as in fr.toml; may be repeated
    #[arg(long, value_name = "FILE")]
    markers: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelOptions,
}

#[tokio::main]
pub async fn run(options: Options) -> anyhow::Result<()> {
    ensure!(
        options.json || options.output.is_some(),
        "name the page with --output report.html, or ask for --json"
    );
    ensure!(
        options.studies.is_empty() || options.files.is_empty() || options.database.is_some(),
        "--study picks from a database, not from files; add --database"
    );
    let markers = markers::load(&options.markers)?;
    let palette = options
        .palette
        .map(|path| {
            terms::read_palette(&path)
                .with_context(|| format!("cannot use the palette {}", path.display()))
        })
        .transpose()?;

    let (language, pictures) = (options.language.as_ref(), options.pictures.as_deref());
    let (mut sources, progress) = (Sources::new(markers), Progress::new());
    let doing = |step| {
        let progress = &progress;
        move |share| progress.show(step, share)
    };
    let reading = doing("Reading the files");
    sources.add_files(&options.files, language, pictures, &progress, reading).await?;
    let usual = || std::env::var("DEIXIS_DATABASE").unwrap_or("sqlite://deixis.db".into());
    if let Some(database) = options.database.or_else(|| options.files.is_empty().then(usual)) {
        let add = async |store: &Store| {
            sources.add_store(store, options.studies, doing("Reading the games")).await
        };
        Store::read(&database.parse()?, add).await?;
    }
    let report = Report::new(sources, doing("Measuring")).await;
    if let Some(path) = options.output {
        let html =
            report.html(|| options.model.load(), palette, doing("Running the model")).await?;
        write(&path, async |mut file| Ok(file.write_all(html.as_bytes())?)).await?;
    }
    drop(progress);
    if options.json {
        writeln!(stdout(), "{}", report.json())?;
    }
    Ok(())
}
