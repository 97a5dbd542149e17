//! The one place that decides what a phone or the projector may know.

use deixis_model::Colour;
use deixis_protocol::Place;
use serde::Serialize;

use super::Stage;

const LEADERS: usize = 5;

#[derive(Clone, PartialEq, Serialize)]
pub struct View {
    pub viewer: Viewer,
    pub round: Option<RoundView>,
    /// The room's, then the model's.
    pub score: [usize; 2],
    /// The best guests and their wins, once the game is over.
    pub leaders: Option<Vec<(String, usize)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat_model: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub gave_way: bool,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Viewer {
    Newcomer,
    Removed,
    Guest {
        name: String,
        wins: usize,
        vote: Option<Place>,
        volunteers: bool,
        speaks: bool,
    },
    /// Each guest's number, name and whether they would speak.
    Projector {
        guests: Vec<(usize, String, bool)>,
        voted: usize,
    },
}

#[derive(Clone, PartialEq, Serialize)]
pub struct RoundView {
    pub number: usize,
    pub colors: [Colour; 3],
    /// A guest's name; with none, the model speaks.
    pub speaker: Option<String>,
    pub messages: Vec<String>,
    /// Only for the speaker, until the reveal.
    pub target: Option<Place>,
    pub reveal: Option<Reveal>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Reveal {
    pub votes: [usize; 3],
    pub belief: [f64; 3],
}

impl Stage {
    /// With no `browser`, the projector's.
    pub fn view(&self, browser: Option<&str>) -> View {
        let number = self.guests.iter().position(|guest| Some(guest.browser.as_str()) == browser);
        let speaks =
            number.is_some() && self.round.as_ref().is_some_and(|round| round.speaker == number);
        let viewer = match (browser, number.map(|number| &self.guests[number])) {
            (None, _) => Viewer::Projector {
                guests: self
                    .present()
                    .map(|(number, guest)| (number, guest.name.clone(), guest.volunteers))
                    .collect(),
                voted: self.votes().iter().sum(),
            },
            (_, None) => Viewer::Newcomer,
            (_, Some(guest)) if guest.removed => Viewer::Removed,
            (_, Some(guest)) => Viewer::Guest {
                name: guest.name.clone(),
                wins: guest.wins,
                vote: guest.vote,
                volunteers: guest.volunteers,
                speaks,
            },
        };
        let is_in = !matches!(viewer, Viewer::Newcomer | Viewer::Removed);
        let round =
            self.round.as_ref().filter(|_| is_in && !self.finished).map(|round| RoundView {
                number: round.number,
                colors: round.colours,
                speaker: round.speaker.map(|number| self.guests[number].name.clone()),
                messages: round.messages.clone(),
                target: (speaks || round.revealed).then_some(round.target),
                reveal: round.revealed.then(|| Reveal {
                    votes: self.votes(),
                    belief: round.belief.unwrap_or_default(),
                }),
            });
        let leaders = self.finished.then(|| {
            let mut leaders: Vec<_> =
                self.present().map(|(_, guest)| (guest.name.clone(), guest.wins)).collect();
            leaders.sort_by_key(|&(_, wins)| std::cmp::Reverse(wins));
            leaders.into_iter().take(LEADERS).collect()
        });
        let (chat_model, gave_way) = (self.chat_model.clone(), self.gave_way);
        View { viewer, round, score: self.score, leaders, chat_model, gave_way }
    }
}
