//! The colour game and the figures, as the open demo sets them.

use deixis_engine::time::Millis;
use deixis_model::Style;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::{
    Deal, Dealing, ExampleSource, Item, ModelSettings, Order, Pace, Record, Roles, Settings,
};
use crate::{
    pictures::{Pool, figures},
    study_file::Seating,
};

/// A few minutes' play, which is enough for a pair's words to shorten.
const SET: usize = 6;
const BLOCKS: usize = 4;

/// What the demo's flags say of its games.
#[derive(Clone, Copy)]
pub struct Options {
    pub rounds: usize,
    pub feedback_ms: Millis,
    /// How long a stranger may keep the other waiting for a move.
    pub idle_ms: Millis,
    pub pace: Pace,
    pub style: Style,
    /// Absent where each game gets a seed of its own.
    pub seed: Option<u64>,
}

/// What differs from one game to the next.
pub struct Terms {
    /// The built-in figures in place of colours.
    pub figures: bool,
    pub takes_turns: bool,
    pub scoring: bool,
    /// The model takes part though it has no games in the language.
    pub any_language: bool,
    /// Absent for the published game's.
    pub away_limit_ms: Option<Millis>,
    pub idle_limit_ms: Option<Millis>,
}

/// Draws `size` figures, and makes each the target once in every block.
pub fn figure_trials(size: usize, rng: &mut impl Rng) -> Vec<Item> {
    // These are all people, so that none can be named at a glance.
    let people =
        Pool::from_iter(('A'..='L').map(|id| (id.into(), figures()[&id.to_string()].clone())));
    let dealing = Dealing { blocks: Some(BLOCKS), order: Order::Shuffled, ..Dealing::default() };
    dealing.sequence(Item::set(&people, size, rng), rng)
}

/// The first seat speaks first.
pub fn deal(seating: Seating, options: Options, terms: Terms) -> Record {
    let (Options { rounds, feedback_ms, pace, style, seed, .. }, published) =
        (options, Settings::default());
    let settings = Settings {
        rounds,
        roles: if terms.takes_turns { Roles::Swap } else { Roles::Fixed },
        pause_ms: feedback_ms,
        scoring: terms.scoring,
        any_language: terms.any_language,
        show_belief: true,
        disclose_partner: true,
        away_limit_ms: terms.away_limit_ms.unwrap_or(published.away_limit_ms),
        idle_limit_ms: terms.idle_limit_ms,
        model: ModelSettings {
            pace,
            style,
            seed: seed.unwrap_or_else(|| rand::random::<u32>().into()),
        },
        ..published
    };
    let rng = &mut ChaCha8Rng::seed_from_u64(seating.seed);
    if terms.figures {
        let roles = if terms.takes_turns { Roles::SwapEachBlock } else { Roles::Fixed };
        let examples = Some(ExampleSource::Figures);
        let mut settings =
            Settings { roles, scoring: true, any_language: false, examples, ..settings };
        let items = figure_trials(SET, rng);
        let deals = Dealing::default().deal(items, roles, seating.players.len(), rng);
        settings.show(&deals, figures());
        return seating.begin(settings, deals);
    }
    let contexts = settings.draw(rng).expect("the published thresholds can be met");
    let deals = Deal::all(&contexts, settings.roles, rng);
    seating.begin(settings, deals)
}
