//! A chat model, as a study uses it. Where it answers is no part of a study's terms.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::player::{CHAT, Player};

/// All that bears on what it says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatModel {
    /// Its endpoint goes by the same.
    pub name: String,
    /// What the endpoint calls it.
    pub model: String,
    /// The template; absent for the built-in one.
    pub prompt: Option<String>,
    /// How many earlier rounds it is told of; absent for all.
    pub history: Option<usize>,
    /// Absent until the file, or what a cell shows, has settled it.
    pub vision: Option<bool>,
    pub max_tokens: u32,
    pub temperature: Option<f64>,
    pub seed: Option<u32>,
    /// Whether the server is asked to hold replies to a JSON schema.
    pub schema: bool,
    /// Further fields of each request.
    pub extra: Map<String, Value>,
}

/// Which chat models have a cell's model seats, by the role that a seat starts in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatSeats {
    pub speaker: Option<ChatModel>,
    pub listener: Option<ChatModel>,
    /// What those who played one are told at the end.
    pub debrief: String,
}

impl ChatModel {
    pub fn player(&self) -> Player {
        Player::Model(format!("{CHAT}{}", self.model))
    }

    pub fn sees(&self) -> bool {
        self.vision == Some(true)
    }
}

impl ChatSeats {
    pub fn in_seat(&self, seat: usize) -> Option<&ChatModel> {
        if seat == 0 { &self.speaker } else { &self.listener }.as_ref()
    }
}
