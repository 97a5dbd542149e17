use deixis_engine::{
    game::{Record, Task},
    names::PILOT,
    player::{Player, digest},
};
use deixis_model::Language;
use deixis_store::Listing;
use deixis_tasks::Study;
use serde::{Deserialize, Serialize};

/// Which games and messages an export holds.
#[derive(Clone, Debug, Default, Serialize, clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filter {
    /// A study's id, `demo`, `imported` or `ID.pilot`; may be repeated [default: all but pilots]
    #[arg(long = "study", value_name = "ID")]
    pub studies: Vec<String>,
    /// A treatment's name, or a cell's; may be repeated [default: all]
    #[arg(long = "treatment", value_name = "NAME")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub treatments: Vec<String>,
    #[arg(long)]
    pub language: Option<Language>,
    /// Who sat in the game; may be repeated [default: people]
    #[arg(long, value_enum, value_delimiter = ',')]
    pub seats: Vec<Seats>,
    /// Add the games in which the model was assigned a seat
    #[arg(long)]
    pub with_model: bool,
    /// Leave out spam, confused players, non-native speakers of English, missed catch items and very long messages
    #[arg(long)]
    pub paper_exclusions: bool,
    /// Add the games that were excluded in the dashboard
    #[arg(long)]
    pub with_excluded: bool,
    /// One third of the games. A game stays in its third as the corpus grows
    #[arg(long, value_enum)]
    pub split: Option<Split>,
    /// Add messages sent after the click; their msgTime is later than clkTime
    #[arg(long)]
    pub after_click: bool,
    /// Leaves out the values of people's links, the rates of pay, and the texts that quote those.
    #[arg(skip)]
    #[serde(skip)]
    pub for_viewer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Seats {
    /// People throughout, or one alone or with a recording
    People,
    /// The model, by choice or random assignment
    Model,
    /// The model, in place of a person who never came or who left
    StandIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    Train,
    Dev,
    Test,
}

impl Filter {
    pub fn has_study(&self, study: &str) -> bool {
        if self.studies.is_empty() {
            !study.ends_with(PILOT)
        } else {
            self.studies.iter().any(|wanted| wanted == study)
        }
    }

    /// Whether it takes something that goes by any of `names`.
    pub fn has_treatment<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> bool {
        self.treatments.is_empty()
            || names.into_iter().any(|name| self.treatments.iter().any(|wanted| wanted == name))
    }

    /// The parameters of a study's link whose values it takes.
    pub fn link_values<'a>(&self, study: &'a Study) -> &'a [String] {
        if self.for_viewer { &[] } else { &study.exported }
    }

    pub fn has_language(&self, language: &str) -> bool {
        self.language.as_ref().is_none_or(|wanted| wanted.as_str() == language)
    }

    pub fn has_seats(&self, seats: Seats) -> bool {
        let asked = if self.seats.is_empty() {
            seats == Seats::People
        } else {
            self.seats.contains(&seats)
        };
        asked || (self.with_model && seats == Seats::Model)
    }
}

impl Seats {
    pub fn of<T: Task>(listing: &Listing, record: &Record<T>) -> Self {
        let mut players = record.tenures.iter().flatten().map(|tenure| &tenure.player);
        let unmatched = listing.assignment.as_ref().is_some_and(|assignment| assignment.unmatched);
        if unmatched || record.has_stand_in() {
            Self::StandIn
        } else if players
            .all(|player| matches!(player, Player::Person(_) | Player::Recording | Player::Nobody))
        {
            Self::People
        } else {
            Self::Model
        }
    }
}

impl Split {
    /// A group's games share people and pictures, so they share a split.
    pub fn of(listing: &Listing) -> Self {
        let game = listing.group().unwrap_or(&listing.id);
        let hash = u128::from_str_radix(&digest(&game.0), 16).expect("a digest is hexadecimal");
        [Self::Train, Self::Dev, Self::Test][(hash % 3) as usize]
    }
}
