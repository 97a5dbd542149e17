//! How long what people gave is kept.

use serde::{Deserialize, Serialize};

/// What has no time is kept for good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Retention {
    /// From the end of somebody's part.
    pub ids_after_days: Option<i64>,
    /// From the end of a game or, for survey answers, of somebody's part.
    pub text_after_days: Option<i64>,
}

impl Retention {
    pub const MOST_DAYS: i64 = 36_500;

    pub fn keeps_all(&self) -> bool {
        *self == Self::default()
    }
}
