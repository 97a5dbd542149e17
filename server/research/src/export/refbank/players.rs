//! Players under Refbank's numbers, with what a survey has learnt of them.

use std::collections::{BTreeMap, HashMap};

use deixis_engine::player::Player;
use deixis_model::{corpus::Cells, typed};
use deixis_tasks::reference::Stated;

use super::{Selection, or_missing};
use crate::refbank::PLAYERS;

const EDUCATION: [&str; 5] =
    ["less-than-high-school", "high-school", "some-college", "bachelors", "advanced-degree"];

#[derive(Default)]
pub struct Players {
    /// By study and player, an index into `answers`.
    indices: HashMap<(String, Player), usize>,
    answers: Vec<BTreeMap<String, String>>,
}

impl Players {
    pub fn id(&mut self, study: &str, player: &Player, stated: Option<&Stated>) -> usize {
        1 + *self.indices.entry((study.into(), player.clone())).or_insert_with(|| {
            let told = stated.and_then(|stated| stated.players.get(player.name()));
            self.answers.push(told.cloned().unwrap_or_default());
            self.answers.len() - 1
        })
    }

    /// A question whose id is one of Refbank's columns fills it. Call it once every game has been read.
    pub async fn read_surveys(&mut self, selection: &Selection<'_>) -> sqlx::Result<()> {
        for study in &selection.studies {
            let mut people = selection.people(study).await?;
            while let Some(person) = people.next().await? {
                let key = (study.clone(), Player::Person(person.participant.id));
                if let Some(&index) = self.indices.get(&key) {
                    self.answers[index] = person.answers.into_iter().filter_map(allowed).collect();
                }
            }
        }
        Ok(())
    }

    pub fn rows(&self, cells: Cells) -> impl Iterator<Item = Vec<String>> {
        (1..).zip(&self.answers).map(move |(id, answers)| {
            let cell = |&column: &&str| match column {
                "player_id" => usize::to_string(&id),
                _ => or_missing(cells.write(answers.get(column).map_or("", String::as_str))),
            };
            PLAYERS.columns.iter().map(cell).collect()
        })
    }
}

/// An answer as Refbank spells it, unless its validator would refuse it.
fn allowed((question, answer): (String, String)) -> Option<(String, String)> {
    let answer = match question.as_str() {
        "age" => typed::whole::<u8>(&typed::plain(&answer))
            .filter(|age| (3..100).contains(age))?
            .to_string(),
        "education" => EDUCATION.into_iter().find(|it| typed::same_name(it, &answer))?.into(),
        _ => answer.trim().into(),
    };
    Some((question, answer))
}
