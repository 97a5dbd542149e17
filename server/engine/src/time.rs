pub use deixis_protocol::Time;

/// A length of time, in the unit of [`Time`].
pub type Millis = i64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const DAY: Millis = 24 * 60 * MINUTE;
