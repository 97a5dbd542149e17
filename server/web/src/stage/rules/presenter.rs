//! What the presenter can do.

use deixis_model::{Condition, Context, Thresholds};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    Game, Naming, Objection, Referents, Round, Stage, Step, Undo, Verdict, guest::first_of,
};

const MOVED_ON: Objection = "stage-moved-on";

/// A move, and the step that the screen showed when it was made.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Press {
    #[serde(flatten)]
    pub action: PresenterMove,
    pub step: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PresenterMove {
    Begin {
        round: usize,
        speaker: Option<usize>,
    },
    Reveal,
    Remove {
        guest: usize,
    },
    Finish,
    /// A new game with the same guests.
    Restart {
        game: Game,
    },
    Undo,
}

/// What the models can do on a stage.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// The built-in one, in the stage's language.
    pub describes_colours: bool,
    pub describes_figures: bool,
    pub chat_model_sees: bool,
}

impl Stage {
    pub fn presenter_moves(
        &mut self,
        Press { action, step }: Press,
        abilities: Abilities,
        rng: &mut impl Rng,
    ) -> Result<(), Objection> {
        // A removal leaves the other buttons as they were, but is itself what an undo takes back.
        let earliest = if action == PresenterMove::Undo { self.step } else { self.moved_on_at };
        if step.is_some_and(|step| !(earliest..=self.step).contains(&step)) {
            return Err(MOVED_ON);
        }
        let undo = match action {
            PresenterMove::Begin { round, speaker } => {
                self.undoable(Step::Begin, |stage| stage.begin(round, speaker, abilities, rng))?
            }
            PresenterMove::Reveal => self.undoable(Step::Reveal, Self::reveal)?,
            PresenterMove::Finish => self.undoable(Step::Finish, Self::finish)?,
            PresenterMove::Restart { game } => {
                self.undoable(Step::Restart, |stage| stage.restart(game, abilities, rng))?
            }
            PresenterMove::Remove { guest } => {
                self.remove(guest)?;
                self.step += 1;
                self.remember(Undo::Removal(guest));
                return Ok(());
            }
            PresenterMove::Undo => {
                self.take_back()?;
                self.move_on();
                return Ok(());
            }
        };
        self.move_on();
        self.remember(undo);
        Ok(())
    }

    pub fn next_round(&self) -> usize {
        self.round.as_ref().map_or(1, |round| round.number + 1)
    }

    pub fn model_speaks(&self, abilities: Abilities) -> bool {
        self.chat_model.is_some()
            || match self.game() {
                Game::Colours => abilities.describes_colours,
                Game::Figures => abilities.describes_figures,
            }
    }

    pub fn can_play(&self, game: Game, abilities: Abilities) -> bool {
        game == Game::Colours || self.chat_model.is_none() || abilities.chat_model_sees
    }

    fn move_on(&mut self) {
        self.step += 1;
        self.moved_on_at = self.step;
    }

    fn begin(
        &mut self,
        number: usize,
        speaker: Option<usize>,
        abilities: Abilities,
        rng: &mut impl Rng,
    ) -> Result<(), Objection> {
        first_of([
            (number != self.next_round(), MOVED_ON),
            (speaker.is_some_and(|guest| !self.is_here(guest)), "stage-guest-gone"),
            (speaker.is_none() && !self.model_speaks(abilities), "stage-no-words"),
        ])?;
        let (referents, target) = match &self.naming {
            Some(naming) => naming.next(rng).ok_or("stage-over")?,
            None => {
                // The conditions take turns, from easy to hard.
                let condition = Condition::ALL[(number - 1) % 3];
                let (colours, target) = Context::draw(condition, Thresholds::default(), rng)
                    .expect("the published thresholds can be met")
                    .shuffled(rng);
                (Referents::Colours(colours), target)
            }
        };
        self.guests.iter_mut().for_each(|guest| guest.vote = None);
        // Whoever is passed over may have left the room, so they have to volunteer again.
        let silent = self.round.as_ref().filter(|round| round.messages.is_empty());
        if let Some(guest) =
            silent.and_then(|round| round.speaker).filter(|&it| speaker != Some(it))
        {
            self.guests[guest].volunteers = false;
        }
        match speaker {
            // Names need many rounds, so the volunteers take turns.
            Some(guest) if self.naming.is_some() => self.queue_up(guest),
            Some(guest) => self.guests[guest].volunteers = false,
            None => {}
        }
        self.round = Some(Round {
            number,
            referents,
            target,
            speaker,
            messages: Vec::new(),
            belief: None,
            revealed: false,
            id: self.step + 1,
            votes: None,
            bound: Vec::new(),
        });
        self.finished = false;
        Ok(())
    }

    fn reveal(&mut self) -> Result<(), Objection> {
        let (mut round, votes) = (self.round.clone().ok_or("stage-no-round")?, self.votes());
        first_of([
            (self.finished, "stage-over"),
            (round.revealed, "stage-not-now"),
            (self.said(&round).is_empty(), "stage-not-described"),
        ])?;
        let belief = round.belief.as_ref().ok_or("stage-thinking")?;
        let verdicts =
            [Verdict::of_votes(&votes, round.target), Verdict::of_belief(belief, round.target)];
        for (score, verdict) in self.score.iter_mut().zip(verdicts) {
            *score += usize::from(verdict == Verdict::Point);
        }
        for guest in self.guests.iter_mut().filter(|guest| !guest.removed) {
            guest.wins += usize::from(guest.vote == Some(round.target));
        }
        (round.revealed, round.votes) = (true, Some(votes));
        self.naming.iter_mut().for_each(|naming| naming.played.push(round.clone()));
        self.round = Some(round);
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Objection> {
        first_of([(self.finished, "stage-over")])?;
        self.finished = true;
        Ok(())
    }

    fn restart(
        &mut self,
        game: Game,
        abilities: Abilities,
        rng: &mut impl Rng,
    ) -> Result<(), Objection> {
        first_of([(!self.can_play(game, abilities), "stage-cannot-see")])?;
        (self.round, self.score, self.finished) = (None, [0; 2], false);
        self.naming = Naming::deal(game, rng);
        self.guests.iter_mut().for_each(|guest| (guest.vote, guest.wins) = (None, 0));
        Ok(())
    }

    fn remove(&mut self, guest: usize) -> Result<(), Objection> {
        first_of([(!self.is_here(guest), "stage-guest-gone")])?;
        // 0.1.0 did not keep the votes that it had scored.
        let votes = self.votes();
        if let Some(round) = self.round.as_mut().filter(|round| round.revealed) {
            round.votes = Some(votes);
        }
        self.guests[guest].removed = true;
        Ok(())
    }

    fn is_here(&self, number: usize) -> bool {
        self.guests.get(number).is_some_and(|guest| !guest.removed)
    }
}
