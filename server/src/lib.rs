//! The `deixis` command: flags in, one call out. `docs/architecture.md` shows how the crates fit.

pub mod cli;
mod server;
