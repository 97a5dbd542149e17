//! Erases one message, and its words from wherever they went.

use std::{collections::BTreeSet, sync::Arc};

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use deixis_engine::{game::GameId, player::Player};
use deixis_runtime::{clock, room::Rooms};
use deixis_store::{Listing, MessageAt, Removal, Store, Subject};
use deixis_tasks::{
    AnyRecord,
    reference::{Record, Round, descriptions},
};
use serde::Deserialize;

use super::{Access, Admin, Problem, User, actions::Outcome, pages::game_path};

/// What a stored trial list has in place of the line.
const REDACTED: &str = "[redacted]";

#[derive(Deserialize)]
pub struct Choice {
    round: usize,
    number: usize,
    #[serde(default)]
    with_recordings: bool,
}

/// A round of a game that has chat.
pub struct Chat {
    pub listing: Listing,
    record: Record,
    round: usize,
}

impl Chat {
    pub async fn read(store: &Store, game: &GameId, round: usize) -> Result<Self, Problem> {
        let listing = store.listing(game).await?.ok_or(Problem::NotFound)?;
        match store.any_game(game).await? {
            AnyRecord::Reference(record) if record.begun().any(|begun| begun.number == round) => {
                Ok(Self { listing, record, round })
            }
            _ => Err(Problem::NotFound),
        }
    }

    pub fn round(&self) -> &Round {
        self.record.round(self.round)
    }

    pub fn is_recorded(&self, number: usize) -> bool {
        let seat = self.round().messages[number - 1].seat;
        *self.record.holder_in(seat, self.round) == Player::Recording
    }

    /// The other times that a recording said a message, in any form that an export gives it to a
    /// trial list: alone or as the round's description, and masked or not. Each has its study.
    pub async fn recordings(
        &self,
        store: &Store,
        number: usize,
    ) -> sqlx::Result<Vec<(String, MessageAt)>> {
        let mut forms = vec![self.round().messages[number - 1].text.clone()];
        if descriptions(self.round()).any(|(own, _)| own == number) {
            let texts = descriptions(self.round()).map(|(_, message)| message.text.as_str());
            forms.push(Vec::from_iter(texts.filter(|text| !text.is_empty())).join(" "));
        }
        let ids = store.ids_in(&self.listing.id).await?;
        let forms = BTreeSet::from_iter(forms.into_iter().flat_map(|it| [ids.mask_all(&it), it]));
        let mut found = Vec::new();
        for text in forms {
            found.extend(store.recordings_of(&text).await?);
        }
        found.retain(|(_, other)| *other != self.at(number));
        Ok(found)
    }

    fn at(&self, number: usize) -> MessageAt {
        MessageAt { game: self.listing.id.clone(), round: self.round, number }
    }

    /// For a recording's message: its trial's description, and the same without that line.
    fn unlisted(&self, number: usize) -> Option<(String, String)> {
        let labels = self.round().deal.labels.as_ref().filter(|_| self.is_recorded(number))?;
        let text = &self.round().messages[number - 1].text;
        let lines =
            labels.description.lines().map(|line| if line == text { REDACTED } else { line });
        Some((labels.description.clone(), Vec::from_iter(lines).join("\n")))
    }
}

pub async fn redact(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(game): Path<GameId>,
    Form(Choice { round, number, with_recordings }): Form<Choice>,
) -> Outcome {
    let chat = Chat::read(&admin.store, &game, round).await?;
    let message = number.checked_sub(1).and_then(|index| chat.round().messages.get(index));
    let back = Redirect::to(&format!("{}?round={round}", game_path(&game)));
    if message.ok_or(Problem::NotFound)?.text.is_empty() {
        return Ok(back);
    }
    let mut all = vec![(chat.listing.study.clone(), chat.at(number))];
    if with_recordings {
        all.extend(chat.recordings(&admin.store, number).await?);
        all.retain(|(study, _)| user.may(Access::RunStudy, Some(study)));
    }
    let (mut writes, mut unlisted, mut in_rooms) = (Vec::new(), BTreeSet::new(), Vec::new());
    for (study, message) in all {
        let chat = Chat::read(&admin.store, &message.game, message.round).await?;
        in_rooms.extend(rooms_of(&admin, &chat.listing)?.map(|rooms| (rooms, message.clone())));
        unlisted.extend(chat.unlisted(message.number).map(|change| (study.clone(), change)));
        let entry = user.did("redacted a message", &study, Subject::Game(message.game.clone()));
        let entry =
            admin.once(entry, &format!("{}/{}", message.round, message.number), &[]).await?;
        writes.extend([entry.into(), Removal::Message(message, clock::now()).of(&study)]);
    }
    for (study, (old, new)) in unlisted {
        writes.push(Removal::Description { old, new }.of(&study));
    }
    admin.store.commit(writes).await?;
    for (rooms, message) in in_rooms {
        rooms.redact(message).await;
    }
    admin.scrubber.ask();
    admin.scrubber.allow_a_moment().await;
    Ok(back)
}

/// Only the server that has a game in play can take words off its players' screens.
fn rooms_of(admin: &Admin, listing: &Listing) -> Result<Option<Rooms>, Problem> {
    match admin.rooms(&listing.study) {
        Err(_) if listing.ended_at.is_some() => Ok(None),
        rooms => rooms.map(Some),
    }
}
