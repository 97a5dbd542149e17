//! Gathers the rounds that tables give into games, beside those that the database has.

use std::collections::{BTreeMap, HashMap, HashSet, btree_map::Entry};

use anyhow::{bail, ensure};
use deixis_engine::{
    game::{GameId, Seat},
    names::IMPORTED,
    player::Player,
    time::Time,
};
use deixis_model::Language;
use deixis_store::Store;
use deixis_tasks::{
    AnyRecord,
    reference::{
        Deal, Record, Round, Stimulus, descriptions,
        imported::{Seated, game},
    },
};

use super::Adding;

/// Each player has a place for each referent, so these bound the size of a round.
const MOST_OPTIONS: usize = 1000;
const MOST_LISTENERS: usize = 100;
pub const NO_REASON: &str = "excluded before it was imported";

/// One trial of a file.
pub struct Given {
    pub game: String,
    pub language: Language,
    pub seated: Seated,
}

/// A round in which nothing has happened yet. The first of `players` speaks.
pub fn round(
    number: u32,
    block: u32,
    context: &[String],
    target: &str,
    players: Vec<Player>,
) -> Result<Seated, String> {
    if context.len() > MOST_OPTIONS {
        return Err(format!("it has more than {MOST_OPTIONS} referents"));
    } else if players.len() > 1 + MOST_LISTENERS {
        return Err(format!("it has more than {MOST_LISTENERS} listeners"));
    }
    let place = context.iter().position(|id| id == target);
    let target =
        place.ok_or_else(|| format!("its target, {target:?}, is not among its options"))?;
    let deal = Deal {
        absent: Vec::new(),
        stimulus: Stimulus::Listed { referents: context.into(), target },
        speaker: Seat(0),
        places: Vec::new(),
        block: Some(block as usize),
        labels: None,
    };
    Ok(Seated::new(number as usize, players, deal))
}

/// All that the files have under one study and one game's id.
pub struct Gathered {
    study: String,
    game: String,
    language: Language,
    rounds: BTreeMap<usize, Seated>,
}

/// `colours` are the games that this import has added already.
pub async fn add(
    adding: &mut Adding<'_>,
    games: Vec<Gathered>,
    colours: HashSet<GameId>,
    now: Time,
    progress: impl Fn(f64),
) -> anyhow::Result<()> {
    let (store, count, mut claimed) = (adding.store, games.len() as Time, colours.clone());
    for (done, mut gathered) in (0..).zip(games) {
        progress(done as f64 / count as f64);
        // A millisecond apart, so that they are exported in the order of the files.
        let at = now - count + done;
        // The table of a colour corpus that is named beside it says nothing new.
        if colours.contains(&GameId(gathered.game.clone())) {
            continue;
        }
        let (id, held) = gathered.find_id(store, &mut claimed).await?;
        // A game can straddle two files, so an imported one may grow. One played here never changes.
        let (at, language, held) = match held {
            Some(held) if held.rounds[0].deal.stated().is_none() => continue,
            Some(held) => (held.created_at, held.language.clone(), Seated::all(&held).collect()),
            None => (at, gathered.language, Vec::new()),
        };
        let before = held.len();
        gathered.rounds.extend(held.into_iter().map(|seated| (seated.round.number, seated)));
        let mut rounds = Vec::from_iter(gathered.rounds.into_values());
        if rounds.len() > before {
            let exclusion = shared_exclusion(&mut rounds);
            let held = Some(before).filter(|&rounds| rounds > 0);
            adding.add(game(id, language, rounds, at), exclusion, held).await?;
        }
    }
    Ok(())
}

pub fn gather(given: Vec<Given>) -> anyhow::Result<Vec<Gathered>> {
    let (mut games, mut places) = (Vec::new(), HashMap::new());
    for Given { game, language, mut seated } in given {
        let study = seated.stated().study.clone();
        let place = *places.entry((study.clone(), game.clone())).or_insert(games.len());
        if place == games.len() {
            games.push(Gathered { study, game, language, rounds: BTreeMap::new() });
        }
        let Gathered { game, rounds, .. } = &mut games[place];
        match rounds.entry(seated.round.number) {
            Entry::Vacant(entry) => _ = entry.insert(seated),
            Entry::Occupied(first) => ensure!(
                !contradicts(&first.get().round, &seated.round),
                "two files have a game `{game}`, and its trial {} differs; {CURE}",
                first.key()
            ),
        }
    }
    Ok(games)
}

const CURE: &str = "if they are two games, rename one, or give each table its own `study` or \
                    `dataset_id`";

impl Gathered {
    /// Its own id, unless another study's game has that; with the game that is stored under it.
    async fn find_id(
        &self,
        store: &Store,
        claimed: &mut HashSet<GameId>,
    ) -> anyhow::Result<(GameId, Option<Record>)> {
        let study = if self.study.is_empty() { IMPORTED } else { &self.study };
        for id in [self.game.clone(), format!("{study}:{}", self.game)].map(GameId) {
            if claimed.contains(&id) {
                continue;
            }
            let Some(listing) = store.listing(&id).await? else {
                claimed.insert(id.clone());
                return Ok((id, None));
            };
            let AnyRecord::Reference(held) = store.any_game(&id).await? else { continue };
            let stated = held.rounds[0].deal.stated().map(|stated| stated.study.as_str());
            let its_study = stated.filter(|own| !own.is_empty()).unwrap_or(&listing.study);
            let differs = held.rounds.iter().find(|round| {
                self.rounds.get(&round.number).is_some_and(|ours| contradicts(round, &ours.round))
            });
            match differs {
                None if its_study == study || [its_study, study].contains(&IMPORTED) => {
                    claimed.insert(id.clone());
                    return Ok((id, Some(held)));
                }
                Some(Round { number, .. }) if its_study == study => bail!(
                    "the database has a game `{}` whose trial {number} is not the file's; {CURE}",
                    id.0
                ),
                _ => {}
            }
        }
        bail!("the database has another game `{}`; {CURE}", self.game)
    }
}

/// The words of a game that was played here are masked on their way out, so they are not compared.
fn contradicts(held: &Round, given: &Round) -> bool {
    let [one, other] = [held, given].map(|round| {
        Vec::from_iter(descriptions(round).flat_map(|(_, said)| said.text.split_whitespace()))
    });
    let are_comparable = held.deal.stated().is_some_and(|stated| stated.irrelevant.is_empty())
        && !one.is_empty()
        && !other.is_empty();
    held.deal.stimulus.target_name() != given.deal.stimulus.target_name()
        || (are_comparable && one != other)
}

/// An exclusion that every round has is the game's, so that the dashboard can take it back.
fn shared_exclusion(rounds: &mut [Seated]) -> Option<String> {
    let reason = rounds[0].stated().exclusion.clone()?;
    let is_shared = rounds.iter_mut().all(|it| it.stated().exclusion.as_ref() == Some(&reason));
    is_shared.then(|| {
        rounds.iter_mut().for_each(|seated| seated.stated().exclusion = None);
        reason
    })
}
