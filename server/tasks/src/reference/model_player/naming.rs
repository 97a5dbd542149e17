//! What the model keeps of a game of pictures: what each was called, as far as its seat was shown.

use std::collections::HashMap;

use deixis_engine::game::Seat;
use deixis_model::{
    Turn,
    pictures::{Cue, Earlier, Scene},
};
use deixis_protocol::{Feedback, Phase, Place, Referent, Role, View, tidy_message};
use deixis_words::Words;

use super::intent::Table;
use crate::{
    models::Models,
    pictures::{address, figures},
    reference::{ExampleSource, Game, memory::recalled, partner},
};

/// What it says of a picture that nobody has described to it.
pub const NO_WORDS: &str = "model-no-words";

pub struct Names {
    pub examples: ExampleSource,
    /// By address, since examples know a picture by its id.
    ids: HashMap<String, String>,
    /// Until its first view tells it which seat it has.
    arrival: Option<Arrival>,
    earlier: Vec<Earlier>,
    /// The last round that `earlier` has taken in.
    through: usize,
    /// The round that it last described, with the target, which a game without feedback shows only then.
    described: Option<(usize, Place)>,
}

/// What went before, for a model that comes after a restart or in a person's place.
struct Arrival {
    by_seat: Vec<Vec<Earlier>>,
    /// By round. They tell a pair's two seats apart.
    speakers: Vec<Seat>,
}

impl Names {
    /// `None` in a game of colours.
    pub fn of(game: &Game) -> Option<Self> {
        let (record, round) = (game.record(), game.round());
        let examples = record.settings.examples.clone()?;
        let through = round.number - usize::from(!round.is_over());
        let arrival = Arrival {
            by_seat: record.seats().map(|seat| recalled(record, seat, through)).collect(),
            speakers: record.rounds.iter().map(|round| round.deal.speaker).collect(),
        };
        let pictures = record.settings.pictures.iter();
        let ids = pictures.map(|(id, digest)| (address(digest), id.clone())).collect();
        let (arrival, earlier) = (Some(arrival), Vec::new());
        Some(Self { examples, ids, arrival, earlier, through, described: None })
    }

    /// To be called after each frame.
    pub fn follow(&mut self, table: &Table) {
        let view = &table.view;
        if let Some(Arrival { mut by_seat, speakers }) = self.arrival.take() {
            let seat = match (&view.group, view.role()) {
                (Some(group), _) => Seat(group.you),
                (None, Role::Speaker) => speakers[view.round - 1],
                (None, Role::Listener) => partner(speakers[view.round - 1]),
            };
            self.earlier = by_seat.swap_remove(seat.0);
        }
        match view.phase {
            Phase::Describing { target, .. } => self.described = Some((view.round, target)),
            Phase::Over { role, feedback, .. } if view.round > self.through => {
                self.through = view.round;
                let own = self.described.filter(|own| own.0 == view.round).map(|own| own.1);
                if let Some(target) = own.or(feedback.and_then(|told| told.target)) {
                    let told = feedback.filter(|_| role == Role::Speaker);
                    let correct = told.map(|told| all_found(view, told));
                    let target = self.id(&view.referents[target]);
                    self.earlier.push(Earlier::new(target, table.turns(), correct));
                }
            }
            _ => {}
        }
    }

    pub fn scene(&self, table: &Table, turns: Vec<Turn>, words: &Words) -> Scene {
        let apology = Turn::speaker(words.get(NO_WORDS));
        let earlier = self.earlier.iter().filter(|round| !round.has(&apology));
        Scene {
            language: words.language().clone(),
            pictures: table.view.referents.iter().map(|referent| self.id(referent)).collect(),
            turns,
            earlier: earlier.cloned().collect(),
        }
    }

    /// A built-in figure that its examples lack still has the model-written ones.
    pub async fn describe(&self, cue: Cue, models: &dyn Models) -> Option<Option<String>> {
        let id = &cue.scene.pictures[cue.target];
        let is_figure =
            figures().get(id).is_some_and(|own| self.ids.get(&address(own)) == Some(id));
        let mut text = models.describe_picture(cue.clone(), &self.examples).await?;
        if text.is_none() && is_figure && self.examples != ExampleSource::Nothing {
            text = models.describe_picture(cue, &ExampleSource::Figures).await?;
        }
        Some(text.and_then(|text| tidy_message(&text).ok()))
    }

    fn id(&self, referent: &Referent) -> String {
        let (Referent::Picture(name) | Referent::Color(name)) = referent;
        self.ids.get(name).unwrap_or(name).clone()
    }
}

/// As the speaker is told it.
fn all_found(view: &View, Feedback { target, clicked, .. }: Feedback) -> bool {
    let Some(group) = &view.group else { return clicked == target };
    let mut listeners = group.members.iter().filter(|member| member.role == Some(Role::Listener));
    listeners.all(|listener| listener.clicked == target)
}
