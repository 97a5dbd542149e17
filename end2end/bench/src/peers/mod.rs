//! The other systems that run the chat workload.

pub mod parlando;
pub mod relay;
