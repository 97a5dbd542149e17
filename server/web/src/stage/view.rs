//! The one place that decides what a phone or the projector may know.

use deixis_model::Colour;
use deixis_protocol::Place;
use serde::Serialize;

use super::{
    Stage,
    results::{Called, Curve},
    rules::{Abilities, Game, Referents, Round, Step, picture},
};

#[derive(Clone, PartialEq, Serialize)]
pub struct View {
    pub viewer: Viewer,
    pub game: Game,
    pub round: Option<RoundView>,
    /// The room's, then the model's.
    pub score: [usize; 2],
    /// The best guests and their wins, once the game is over.
    pub leaders: Option<Vec<(String, usize)>>,
    /// Once a game of figures is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Curve>,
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
        /// Once the game is over: their rank, and how many have it.
        #[serde(skip_serializing_if = "Option::is_none")]
        rank: Option<(usize, usize)>,
    },
    Projector(Presenter),
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Presenter {
    /// Each guest's number, name and whether they would speak.
    pub guests: Vec<(usize, String, bool)>,
    pub voted: usize,
    pub step: usize,
    pub undo: Option<Step>,
    /// The number and name of each volunteer who could be called, in the order in which they are due.
    pub volunteers: Vec<(usize, String)>,
    /// Absent once every figure has had its turns.
    pub next_round: Option<usize>,
    pub model_speaks: bool,
    /// What a new game can be.
    pub games: Vec<Game>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct RoundView {
    pub number: usize,
    pub id: usize,
    #[serde(flatten)]
    pub board: Board,
    /// Among the figures: which round this is, and of how many.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<(usize, usize)>,
    /// A guest's name, which is empty once they are removed; with none, the model speaks.
    pub speaker: Option<String>,
    pub messages: Vec<String>,
    /// Only for the speaker, until the reveal.
    pub target: Option<Place>,
    pub reveal: Option<Reveal>,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Board {
    Colors([Colour; 3]),
    /// By address.
    Pictures(Vec<String>),
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Reveal {
    pub votes: Vec<usize>,
    pub belief: Vec<f64>,
    /// What the target has been called, up to this round.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub called: Vec<Called>,
}

impl RoundView {
    pub fn has_lost_speaker(&self) -> bool {
        self.speaker.as_deref() == Some("")
    }

    pub fn takes_votes(&self) -> bool {
        self.reveal.is_none() && !self.messages.is_empty()
    }
}

impl Stage {
    /// With no `browser`, the projector's.
    pub fn view(&self, browser: Option<&str>, abilities: Abilities) -> View {
        let number = self.guests.iter().position(|guest| Some(guest.browser.as_str()) == browser);
        let speaks =
            number.is_some() && self.round.as_ref().is_some_and(|round| round.speaker == number);
        let viewer = match (browser, number.map(|number| &self.guests[number])) {
            (None, _) => Viewer::Projector(self.presenter(abilities)),
            (_, None) => Viewer::Newcomer,
            (_, Some(guest)) if guest.removed => Viewer::Removed,
            (_, Some(guest)) => Viewer::Guest {
                name: guest.name.clone(),
                wins: guest.wins,
                vote: guest.vote,
                volunteers: guest.volunteers,
                speaks,
                rank: self.finished.then(|| {
                    let equals = self.present().filter(|(_, other)| other.wins == guest.wins);
                    (self.rank(guest.wins), equals.count())
                }),
            },
        };
        let is_in = !matches!(viewer, Viewer::Newcomer | Viewer::Removed);
        let round = self.round.as_ref().filter(|_| is_in && !self.finished);
        View {
            viewer,
            game: self.game(),
            round: round.map(|round| self.round_view(round, speaks)),
            score: self.score,
            leaders: self.finished.then(|| self.leaders()),
            curve: self.naming.as_ref().filter(|_| self.finished).map(|it| self.curve(it)),
            chat_model: self.chat_model.clone(),
            gave_way: self.gave_way,
        }
    }

    fn presenter(&self, abilities: Abilities) -> Presenter {
        let open = self.round.as_ref().filter(|round| !round.revealed && !self.finished);
        let is_free = |number: &usize| open.is_none_or(|round| round.speaker != Some(*number));
        let volunteers = self.volunteers().into_iter().filter(is_free);
        let is_over = self.naming.as_ref().is_some_and(|naming| naming.is_over());
        let games = [Game::Colours, Game::Figures].into_iter();
        Presenter {
            guests: self.present().map(|(at, it)| (at, it.name.clone(), it.volunteers)).collect(),
            voted: self.votes().iter().sum(),
            step: self.step,
            undo: self.last_step(),
            volunteers: volunteers.map(|at| (at, self.guests[at].name.clone())).collect(),
            next_round: (!is_over).then(|| self.next_round()),
            model_speaks: self.model_speaks(abilities),
            games: games.filter(|&game| self.can_play(game, abilities)).collect(),
        }
    }

    fn round_view(&self, round: &Round, speaks: bool) -> RoundView {
        let naming = self.naming.as_ref();
        let name = |number: usize| match &self.guests[number] {
            guest if guest.removed => String::new(),
            guest => guest.name.clone(),
        };
        RoundView {
            number: round.number,
            id: round.id,
            board: match &round.referents {
                Referents::Colours(colours) => Board::Colors(*colours),
                Referents::Figures(ids) => {
                    Board::Pictures(ids.iter().map(|id| picture(id)).collect())
                }
            },
            progress: naming
                .map(|it| (it.played.len() + usize::from(!round.revealed), it.targets.len())),
            speaker: round.speaker.map(name),
            messages: self.said(round).into(),
            target: (speaks || round.revealed).then_some(round.target),
            reveal: round.revealed.then(|| Reveal {
                votes: self.votes(),
                belief: round.belief.clone().unwrap_or_default(),
                called: naming
                    .zip(round.figure())
                    .map_or(Vec::new(), |(it, id)| self.called(it, id)),
            }),
        }
    }
}

impl View {
    /// Gives each picture the address at which a browser has to ask for it.
    pub fn move_pictures(&mut self, to: impl Fn(&str) -> String) {
        let shown = self.round.iter_mut().flat_map(|round| match &mut round.board {
            Board::Pictures(addresses) => &mut addresses[..],
            Board::Colors(_) => &mut [],
        });
        let named = self.curve.iter_mut().flat_map(|curve| &mut curve.names);
        for address in shown.chain(named.map(|names| &mut names.picture)) {
            *address = to(address);
        }
    }
}
