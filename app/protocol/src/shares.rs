use std::ops::Deref;

use serde::{Deserialize, Serialize};

pub const MOST_REFERENTS: usize = 24;

/// The model's belief: a probability for each referent. In JSON it is a list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<f64>", into = "Vec<f64>")]
pub struct Shares {
    count: usize,
    /// In place, so that a phase can be copied.
    values: [f64; MOST_REFERENTS],
}

impl Deref for Shares {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.values[..self.count]
    }
}

impl<List: AsRef<[f64]>> From<List> for Shares {
    fn from(list: List) -> Self {
        let (count, mut values) = (list.as_ref().len().min(MOST_REFERENTS), [0.0; MOST_REFERENTS]);
        values[..count].copy_from_slice(&list.as_ref()[..count]);
        Self { count, values }
    }
}

impl From<Shares> for Vec<f64> {
    fn from(shares: Shares) -> Self {
        shares.to_vec()
    }
}
