//! Parlando with a game that has no rules, so that only its chat is measured.

use anyhow::{Context, Result};
use parlando::{
    ActionRejection, Game, GameFactory, GameInitializationContext, GameMetadata,
    GameSessionContext, PlayerRole, Server,
};
use serde_json::{Value, json};

struct Chat;

impl Game for Chat {
    type Config = Value;
    type State = Value;
    type Action = Value;
    type Observation = Value;
    type Completion = Value;

    fn initial_state(&self, _: GameInitializationContext<'_, Value>) -> Result<Value> {
        Ok(json!({}))
    }

    fn apply_action(&self, _: &Value, _: &Value, _: PlayerRole) -> Result<Value, ActionRejection> {
        Ok(json!({}))
    }

    fn observation(&self, _: &Value, _: PlayerRole) -> Value {
        json!({})
    }

    fn completion(&self, _: &Value) -> Option<Value> {
        None
    }
}

impl GameFactory for Chat {
    type Game = Self;

    fn create(&self, _: GameSessionContext) -> Result<Self> {
        Ok(Self)
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let address = std::env::args().nth(1).context("give an address to listen on")?.parse()?;
    let metadata = GameMetadata {
        id: "chat".into(),
        name: "Chat".into(),
        version: "1.0.0".parse()?,
        build_manifest: json!({}),
    };
    Server::new(Chat, metadata)?.serve(address).await
}
