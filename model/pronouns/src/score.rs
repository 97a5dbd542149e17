//! The task's measure: the unweighted mean of each class's F1.

use std::fmt;

use serde::Serialize;

use crate::Class;

/// Shares are in %. One that is undefined is 0, as in the official scorer.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    pub items: usize,
    pub accuracy: f64,
    pub fine_macro_f: f64,
    /// With *ça* merged into *cela*, and *on* into OTHER.
    pub coarse_macro_f: f64,
    pub fine: Vec<ClassScore>,
    pub coarse: Vec<ClassScore>,
    /// A row is a gold class and a column a predicted one, in the order of [`Class::ALL`].
    pub confusion: [[usize; 9]; 9],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClassScore {
    pub class: Class,
    pub gold: usize,
    pub predicted: usize,
    pub precision: f64,
    pub recall: f64,
    pub f: f64,
}

impl Score {
    /// Each pair is a gold class, then a predicted one.
    pub fn new(pairs: impl IntoIterator<Item = (Class, Class)>) -> Self {
        let (mut confusion, mut merged) = ([[0; 9]; 9], [[0; 9]; 9]);
        for (gold, predicted) in pairs {
            confusion[gold.index()][predicted.index()] += 1;
            merged[gold.coarse().index()][predicted.coarse().index()] += 1;
        }
        let fine = Class::ALL.map(|class| ClassScore::new(class, &confusion)).to_vec();
        let kept = Class::ALL.into_iter().filter(|&class| class.coarse() == class);
        let coarse: Vec<_> = kept.map(|class| ClassScore::new(class, &merged)).collect();
        let mean =
            |rows: &[ClassScore]| rows.iter().map(|row| row.f).sum::<f64>() / rows.len() as f64;
        let items = confusion.as_flattened().iter().sum();
        Self {
            items,
            accuracy: percent((0..9).map(|index| confusion[index][index]).sum(), items),
            fine_macro_f: mean(&fine),
            coarse_macro_f: mean(&coarse),
            fine,
            coarse,
            confusion,
        }
    }
}

impl ClassScore {
    fn new(class: Class, confusion: &[[usize; 9]; 9]) -> Self {
        let index = class.index();
        let right = confusion[index][index];
        let gold = confusion[index].iter().sum();
        let predicted = confusion.iter().map(|row| row[index]).sum();
        Self {
            class,
            gold,
            predicted,
            precision: percent(right, predicted),
            recall: percent(right, gold),
            f: percent(2 * right, gold + predicted),
        }
    }
}

fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { 100.0 * part as f64 / whole as f64 }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Fine macro-F    {:6.2}", self.fine_macro_f)?;
        writeln!(out, "Coarse macro-F  {:6.2}", self.coarse_macro_f)?;
        writeln!(out, "Accuracy        {:6.2}", self.accuracy)?;
        writeln!(out, "Items           {:6}", self.items)?;
        if self.fine.iter().any(|class| class.gold == 0) {
            writeln!(out, "A class that never occurs counts as 0, and lowers macro-F.")?;
        }
        for (title, rows) in [("Fine", &self.fine), ("Coarse", &self.coarse)] {
            writeln!(out, "\n{title:6}    Gold  Predicted  Precision  Recall       F")?;
            for ClassScore { class, gold, predicted, precision, recall, f } in rows {
                writeln!(
                    out,
                    "{class:6}{gold:8}{predicted:11}{precision:11.2}{recall:8.2}{f:8.2}"
                )?;
            }
        }
        writeln!(out, "\nRows are gold classes, and columns predicted ones")?;
        writeln!(out, "{:6}{}", "", Class::ALL.map(|class| format!("{class:>7}")).concat())?;
        for (class, row) in Class::ALL.iter().zip(self.confusion) {
            writeln!(out, "{class:6}{}", row.map(|count| format!("{count:7}")).concat())?;
        }
        Ok(())
    }
}
