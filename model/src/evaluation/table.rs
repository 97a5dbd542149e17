//! An evaluation as a table for the terminal.

use std::fmt;

use super::{Accuracy, Evaluation};
use crate::Knowledge;

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Model {}. Accuracy in %, with 95% intervals.\n", self.model)?;
        let header = [
            "language",
            "condition",
            "rounds",
            "live listener",
            "speaker alone",
            "people",
            "calibration error",
        ];
        row(f, header.map(String::from))?;
        for figures in self.results.iter().chain(&self.two_way) {
            let cells = [
                figures.language.to_string(),
                figures.condition.into(),
                figures.rounds.to_string(),
                percent(figures.listener),
                percent(figures.speaker),
                figures.human.map_or("none".into(), percent),
                format!("{:.3}", figures.calibration_error),
            ];
            row(f, cells)?;
        }
        for figures in self.results.iter().filter(|figures| figures.condition == "all") {
            let learnt = match figures.knowledge {
                Knowledge::Games => continue,
                Knowledge::Names => "only colour names",
                Knowledge::Nothing => "nothing",
            };
            let language = &figures.language;
            writeln!(
                f,
                "\nThe model has learnt {learnt} in {language}, so it reads most words as the nearest English ones."
            )?;
        }
        Ok(())
    }
}

fn row(f: &mut fmt::Formatter, cells: [String; 7]) -> fmt::Result {
    let [language, condition, rounds, listener, speaker, human, error] = cells;
    writeln!(
        f,
        "{language:8}  {condition:9}  {rounds:>6}  {listener:19}  {speaker:19}  {human:19}  {error}"
    )
}

pub(super) fn percent(Accuracy { accuracy, low, high }: Accuracy) -> String {
    format!("{:.2} ({:.1}-{:.1})", 100.0 * accuracy, 100.0 * low, 100.0 * high)
}
