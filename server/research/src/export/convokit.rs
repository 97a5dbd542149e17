//! A ConvoKit corpus. Each round is a conversation, as its chat is wiped when it ends.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
};

use deixis_engine::{names::to_name, player::Player, time::Time};
use deixis_model::{
    corpus::{Kind, Role, Round},
    trials::{self, Trial},
};
use deixis_tasks::reference::{Reference, trials::sitter};
use serde_json::{Map, Value, json};

use super::{Account, Export, Game, Selection, Split};

/// A round in which something was said.
struct Conversation {
    round: usize,
    /// What its kind of game adds to [`meta`].
    meta: Value,
    utterances: Vec<Utterance>,
}

struct Utterance {
    sender: String,
    kind: String,
    role: String,
    sent_at: Time,
    text: String,
}

impl Export<'_> {
    pub async fn convokit(&self, folder: &Path) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, super::Format::Convokit).await?;
        fs::create_dir_all(folder)?;
        let create = |name| File::create(folder.join(name)).map(BufWriter::new);
        let (mut utterances, mut conversations) =
            (create("utterances.jsonl")?, create("conversations.json")?);
        let (mut speakers, mut fields, mut separator) = (BTreeMap::new(), colour_fields(), "");

        write!(conversations, "{{")?;
        while let Some(game) = selection.next::<Reference>().await? {
            let trials = game.trials.chunk_by(|one, next| one.trial == next.trial);
            let all =
                game.rounds.iter().map(of_colours).chain(trials.map(|rows| of_trial(&game, rows)));
            for conversation in all.filter(|it| !it.utterances.is_empty()) {
                // A conversation has the id of its first utterance.
                let id = |index: usize| {
                    format!("{}:{}:{}", game.record.id.0, conversation.round, index + 1)
                };
                let meta = meta(&game, &conversation);
                fields.extend(meta.iter().map(|(name, value)| (name.clone(), python_type(value))));
                write!(
                    conversations,
                    "{separator}\n{}: {}",
                    ascii(&json!(id(0))),
                    ascii(&json!({ "meta": meta, "vectors": [] }))
                )?;
                separator = ",";
                for (index, said) in conversation.utterances.iter().enumerate() {
                    speakers.entry(said.sender.clone()).or_insert_with(|| said.kind.clone());
                    let utterance = json!({
                        "id": id(index),
                        "speaker": said.sender,
                        "conversation_id": id(0),
                        "reply_to": index.checked_sub(1).map(id),
                        "timestamp": said.sent_at,
                        "text": said.text,
                        "meta": { "role": said.role },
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
        let legend =
            if fields == colour_fields() { "" } else { concat!("\n", include_str!("convokit.md")) };
        fs::write(folder.join("index.json"), ascii(&index(fields)))?;
        fs::write(folder.join("README.md"), selection.card().await? + legend)?;
        Ok(selection.account)
    }
}

fn of_colours(round: &Round) -> Conversation {
    let utterances = round.messages.iter().map(|message| {
        let (role, sender) = match message.role {
            Role::Speaker => ("speaker", &round.speaker),
            Role::Listener => ("listener", &round.listener),
        };
        Utterance {
            sender: sender.pseudonym.clone(),
            kind: sender.kind.to_string(),
            role: role.into(),
            sent_at: message.sent_at,
            text: message.text.clone(),
        }
    });
    let meta = json!({
        "condition": round.condition,
        "colors": round.context.colours(),
        "clicked": round.clicked,
        "success": round.succeeded(),
    });
    Conversation { round: round.number as usize, meta, utterances: utterances.collect() }
}

/// From its rows in the table of trials, whose names it keeps.
fn of_trial(game: &Game, rows: &[Trial]) -> Conversation {
    let (trial, round) = (&rows[0], game.record.round(rows[0].trial as usize));
    let kept = round.messages.iter().filter(|message| !message.text.is_empty());
    let utterances = kept.map(|message| {
        let sender = sitter(&game.record, round, message.seat);
        let kind = match game.record.holder_in(message.seat, round.number) {
            Player::Person(_) => Kind::Human.to_string(),
            Player::Model(version) => Kind::Model(version.clone()).to_string(),
            Player::Agent(name) => Kind::Agent(name.clone()).to_string(),
            other => other.kind_name().into(),
        };
        Utterance {
            sender: sender.name().into(),
            kind,
            role: to_name(&round.deal.role(message.seat)),
            sent_at: message.sent_at,
            text: message.text.clone(),
        }
    });
    let listeners =
        rows.iter().filter(|row| row.listener_kind != trials::Kind::Nobody).map(|row| {
            json!({
                "listener": row.listener,
                "kind": row.listener_kind.name(),
                "choice": row.choice,
                "correct": row.correct,
                "timed_out": row.timed_out,
            })
        });
    let meta = json!({
        "study": trial.study,
        "group": trial.group,
        "treatment": trial.treatment,
        "factors": Value::from_iter(trial.factors.clone()),
        "part": trial.part,
        "block": trial.block,
        "context": trial.context,
        "target": trial.target,
        "listeners": Value::from_iter(listeners),
    });
    Conversation { round: round.number, meta, utterances: utterances.collect() }
}

fn meta(game: &Game, conversation: &Conversation) -> Map<String, Value> {
    let Game { listing, record, seats, .. } = game;
    let common = json!({
        "game": record.id,
        "round": conversation.round,
        "study": listing.study,
        "treatment": listing.assignment.as_ref().map_or("", |assignment| &assignment.treatment),
        "seat_type": seats,
        "split": Split::of(listing),
        "language": record.language,
    });
    let in_group = record.settings.in_group.as_ref().map(|its| {
        json!({ "group": its.group, "part": its.part.as_deref().unwrap_or(""), "pairing": its.pairing })
    });
    let all = [&common, &conversation.meta].into_iter().chain(&in_group);
    let fields = all.filter_map(Value::as_object).flatten().filter(|(_, value)| !value.is_null());
    fields.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// Each with its Python type. The index has these even where no conversation does.
fn colour_fields() -> Map<String, Value> {
    let texts = ["game", "study", "treatment", "seat_type", "split", "language", "condition"];
    let others = [
        ("round", json!(0)),
        ("clicked", json!(0)),
        ("colors", json!([])),
        ("success", json!(true)),
    ];
    let samples = texts.map(|name| (name, json!(""))).into_iter().chain(others);
    samples.map(|(name, sample)| (name.into(), python_type(&sample))).collect()
}

fn python_type(value: &Value) -> Value {
    let name = match value {
        Value::Null => "NoneType",
        Value::Bool(_) => "bool",
        Value::Number(_) => "int",
        Value::String(_) => "str",
        Value::Array(_) => "list",
        Value::Object(_) => "dict",
    };
    json!([format!("<class '{name}'>")])
}

fn index(conversations: Map<String, Value>) -> Value {
    let text = python_type(&json!(""));
    json!({
        "utterances-index": { "role": text },
        "speakers-index": { "kind": text },
        "conversations-index": conversations,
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
