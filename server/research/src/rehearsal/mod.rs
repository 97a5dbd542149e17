//! Scripted participants go through a study's real intake, dealer and game, on a fake clock.

mod model_seats;
mod outcome;
mod play;
mod run;
mod script;

use std::io::Write;

use anyhow::bail;
use deixis_model::{
    corpus::Cells,
    trials::{Layout, PAIRING, Trial, Writer},
};
use deixis_tasks::{
    AnyDesign, Study,
    reference::{
        Design,
        trials::{Filing, trials},
    },
};

pub use model_seats::RealModels;
pub use outcome::Outcome;
use run::Run;

pub const MOST_PARTICIPANTS: usize = 10_000;
/// In place of a model's version.
const MODEL: &str = "scripted";

/// Who comes to a rehearsal.
#[derive(Clone, Copy)]
pub struct Cast {
    pub participants: usize,
    /// For each cell that has no person in it.
    pub games: usize,
    /// The share of the participants who leave in a random trial.
    pub dropouts: f64,
    /// All that is random follows from it.
    pub seed: u64,
}

/// Writes the table of trials, game by game, with nothing filtered out. Without `real` models, their
/// seats are scripted too.
pub fn rehearse(
    study: Study,
    cast: Cast,
    real: Option<&RealModels>,
    out: impl Write,
) -> anyhow::Result<Outcome> {
    let AnyDesign::Reference(design) = &study.task else {
        bail!(
            "only a reference game has a table of trials to rehearse; try any other study with “Pilot it” in the dashboard"
        )
    };
    let (mut writer, id) =
        (Writer::new(out, layout(&study, design), Cells::Guarded)?, study.id.clone());
    let outcome = Run::new(study.into(), cast, real).finish(|record, cell| {
        let filing = Filing { study: &id, treatment: &cell.name, excluded: false };
        trials(record, filing).iter().try_for_each(|trial| writer.write(trial))?;
        real.map_or(Ok(()), |real| (real.after_game)(&record.id))
    })?;
    writer.finish()?.flush()?;
    Ok(outcome)
}

/// Every column that the design can yield, so that no row has to be held.
fn layout(study: &Study, design: &Design) -> Layout {
    let mut layout = Layout::default();
    for cell in &study.treatments {
        layout.widen(&Trial { factors: cell.levels().into(), ..Trial::default() });
    }
    let items = design.materials.lists.iter().flat_map(|lists| lists.items());
    for labels in items.filter_map(|item| item.labels.as_ref()) {
        layout.widen(&Trial { own: labels.columns.clone(), ..Trial::default() });
    }
    if study.treatments.iter().flat_map(|cell| &cell.schedule).any(|leg| leg.pairing.is_some()) {
        layout.widen(&Trial { own: vec![(PAIRING.into(), String::new())], ..Trial::default() });
    }
    layout
}
