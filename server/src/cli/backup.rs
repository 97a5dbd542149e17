use std::path::PathBuf;

use super::DatabaseOption;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    database: DatabaseOption,
    /// The new file
    #[arg(long, value_name = "PATH")]
    output: PathBuf,
}

#[tokio::main]
pub async fn run(Options { database, output }: Options) -> anyhow::Result<()> {
    let (database, name) = (database.parse()?, output.display());
    database.back_up(&output).await?;
    eprintln!("Copied {database} to {name}.");
    Ok(())
}
