//! A ConvoKit corpus. Each round is a conversation, as its chat is wiped when it ends.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
};

use deixis_model::corpus::{Role, Round};
use deixis_tasks::reference::Reference;
use serde_json::{Value, json};

use super::{Account, Export, Game, Selection, Split};

impl Export<'_> {
    pub async fn convokit(&self, folder: &Path) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, super::Format::Convokit).await?;
        fs::create_dir_all(folder)?;
        let create = |name| File::create(folder.join(name)).map(BufWriter::new);
        let (mut utterances, mut conversations) =
            (create("utterances.jsonl")?, create("conversations.json")?);
        let (mut speakers, mut separator) = (BTreeMap::new(), "");

        write!(conversations, "{{")?;
        while let Some(game) = selection.next::<Reference>().await? {
            for round in &game.rounds {
                // A conversation has the id of its first utterance.
                let id = |index: usize| format!("{}:{}:{}", round.game, round.number, index + 1);
                write!(
                    conversations,
                    "{separator}\n{}: {}",
                    ascii(&json!(id(0))),
                    ascii(&json!({ "meta": context(&game, round), "vectors": [] }))
                )?;
                separator = ",";
                for (index, message) in round.messages.iter().enumerate() {
                    let (role, sender) = match message.role {
                        Role::Speaker => ("speaker", &round.speaker),
                        Role::Listener => ("listener", &round.listener),
                    };
                    speakers
                        .entry(sender.pseudonym.clone())
                        .or_insert_with(|| sender.kind.to_string());
                    let utterance = json!({
                        "id": id(index),
                        "speaker": sender.pseudonym,
                        "conversation_id": id(0),
                        "reply_to": index.checked_sub(1).map(id),
                        "timestamp": message.sent_at,
                        "text": message.text,
                        "meta": { "role": role },
                        "vectors": [],
                    });
                    writeln!(utterances, "{}", ascii(&utterance))?;
                }
            }
        }
        writeln!(conversations, "\n}}")?;
        conversations.flush()?;
        utterances.flush()?;

        let speakers = speakers
            .into_iter()
            .map(|(id, kind)| (id, json!({ "meta": { "kind": kind }, "vectors": [] })));
        fs::write(folder.join("speakers.json"), ascii(&speakers.collect()))?;
        fs::write(folder.join("corpus.json"), ascii(&json!({ "name": "deixis" })))?;
        fs::write(folder.join("index.json"), ascii(&index()))?;
        fs::write(folder.join("README.md"), selection.card().await?)?;
        Ok(selection.account)
    }
}

fn context(game: &Game, round: &Round) -> Value {
    json!({
        "game": round.game,
        "round": round.number,
        "study": game.listing.study,
        "treatment": game.listing.assignment.as_ref().map_or("", |assignment| &assignment.treatment),
        "seat_type": game.seats,
        "split": Split::of(&game.listing),
        "language": round.language,
        "condition": round.condition,
        "colors": round.context.colours(),
        "clicked": round.clicked,
        "success": round.succeeded(),
    })
}

/// The Python type of each metadata field.
fn index() -> Value {
    let [text, number, list, truth] =
        ["str", "int", "list", "bool"].map(|name| [format!("<class '{name}'>")]);
    json!({
        "utterances-index": { "role": text },
        "speakers-index": { "kind": text },
        "conversations-index": {
            "game": text, "round": number, "study": text, "treatment": text, "seat_type": text, "split": text,
            "language": text, "condition": text, "colors": list, "clicked": number, "success": truth,
        },
        "overall-index": { "name": text },
        "version": 1,
        "vectors": [],
    })
}

/// ConvoKit opens its files in the system's encoding, which on Windows would garble Chinese.
fn ascii(value: &Value) -> String {
    let mut escaped = String::new();
    for unit in value.to_string().encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => escaped.push(byte.into()),
            _ => escaped += &format!("\\u{unit:04x}"),
        }
    }
    escaped
}
