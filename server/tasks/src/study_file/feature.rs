/// Something that pages may show, and that needs entries of its own in a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    /// With the stage and the playground.
    Demo,
    Study,
    ColourGame,
    /// Any reference game but the colour game.
    DescribingGame,
    PronounGame,

    Colours,
    /// Colours that are listed, not drawn.
    ColourTiles,
    Pictures,
    /// A referent on its own.
    Single,
    Partner,
    Recording,
    Alone,
    /// More than two seats.
    Group,
    /// More than one game.
    Schedule,
    Briefing,
    Clock,
    /// A round can end with no word on how it went.
    NoFeedback,
    OneMessage,
    NoChat,
    Replies,

    Belief,
    Model,
    ModelListener,
    Agent,
    ColourCheck,
    LanguageCheck,
    /// A survey question whose choices may all be passed over.
    OptionalChoice,
    Pay,
    Bar,
    RepeatPlay,
    ExitLink,
    SignedLinks,
}

impl Feature {
    /// Those that hold.
    pub fn among<const N: usize>(all: [(Self, bool); N]) -> impl Iterator<Item = Self> {
        all.into_iter().filter_map(|(feature, holds)| holds.then_some(feature))
    }
}
