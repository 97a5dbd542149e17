//! A treatment's `chat_model`: one name for all its model seats, or one for each role.

use deixis_engine::study::{ChatModel, ChatSeats, Treatment};
use deixis_protocol::PlayerKind;
use deixis_words::Words;

use super::cells::ReadGame;
use crate::study_file::Fields;

const KEY: &str = "chat_model";

pub fn read(fields: &mut Fields, defined: &[ChatModel], words: &Words) -> Option<ChatSeats> {
    let [speaker, listener] = if fields.holds::<toml::Table>(KEY) {
        let mut roles = fields.table(KEY);
        if roles.is_empty() {
            fields.complain(KEY, "is empty; name a chat model, or remove it");
        }
        ["speaker", "listener"].map(|role| find(&mut roles, role, defined))
    } else {
        let both = find(fields, KEY, defined);
        [both.clone(), both]
    };
    if fields.has(KEY) && fields.has("agent") {
        fields.complain(KEY, "and `agent` both take the model's seat; remove one");
    }
    fields.has(KEY).then(|| ChatSeats {
        speaker,
        listener,
        debrief: words.get("study-debrief-chat"),
    })
}

fn find(fields: &mut Fields, key: &'static str, defined: &[ChatModel]) -> Option<ChatModel> {
    let name = fields.text(key)?;
    let found = defined.iter().find(|model| model.name == name).cloned();
    if found.is_none() {
        fields.complain(
            key,
            format!("names no table; add [chat_model.{name}], with its `url` and `model`, or name one that the server offers"),
        );
    }
    found
}

/// Keeps those that have a seat in the cell's games, and settles whether each gets images.
pub fn fit(cell: &mut Treatment, games: &[ReadGame], fields: &Fields) {
    let is_named = cell.chat_models().next().is_some();
    let Some(ChatSeats { speaker, listener, .. }) = &mut cell.chat else { return };
    for (is_speaker, chosen) in [(true, speaker), (false, listener)] {
        let seats_it = |game: &&ReadGame| {
            let (first, rest) = game.seats.split_at(1);
            if is_speaker { first } else { rest }.contains(&PlayerKind::Model)
        };
        let mut own = games.iter().filter(seats_it).peekable();
        chosen.take_if(|_| own.peek().is_none());
        let has_pictures = own.any(|game| game.shown.has_pictures);
        if let Some(model) = chosen
            && !*model.vision.get_or_insert(has_pictures)
            && has_pictures
        {
            fields.complain(
                KEY,
                "has `vision = false`, but its game shows pictures; use a model that can see",
            );
        }
    }
    if cell.chat_models().next().is_none() && is_named {
        fields
            .complain(KEY, "takes the model's seat, so make `speaker` or `listener` the \"model\"");
    }
}
