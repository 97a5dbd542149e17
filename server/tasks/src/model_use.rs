//! What the colour model may do in a language, and what a researcher is told of that.
//!
//! Outside the languages of its games it takes part only where it is asked to. So a model that
//! learns a language changes no study that was run without it.

use deixis_model::{Knowledge, Language, Repertoire};

/// What a study asks of the colour model.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ModelUse {
    pub scores: bool,
    pub shows_score: bool,
    /// It may get a listener's seat.
    pub listens: bool,
    /// It may get the speaker's.
    pub speaks: bool,
    /// The study wants it even in a language that it has no games in.
    pub any_language: bool,
}

/// What comes of that, with a given model.
#[derive(Debug, PartialEq)]
pub struct Fit {
    pub may_score: bool,
    /// For the researcher, where the model has no games in the language.
    pub note: Option<String>,
}

const OPT_IN: &str = "set `any_language = true` under [model]";

impl ModelUse {
    /// The error says why the study cannot run, and the cure.
    pub fn fit(self, repertoire: &Repertoire, language: &Language) -> Result<Fit, String> {
        let is_needed = self.shows_score || self.listens || self.speaks;
        let Some(lack) = lack(repertoire, language).filter(|_| self.scores || is_needed) else {
            return Ok(Fit { may_score: true, note: None });
        };
        let fit = |may_score, outcome: &str| {
            Ok(Fit { may_score, note: Some(format!("{lack} {outcome}")) })
        };
        match (repertoire.knowledge(language), is_needed) {
            (None, true) => Err(format!("{lack} Train one and pass --model, or keep to people.")),
            (None, false) => fit(false, "Messages are not scored."),
            (Some(Knowledge::Nothing), _) if self.speaks => Err(format!(
                "{lack} Seat it only as a pair's listener, with fixed roles, or train one and pass --model."
            )),
            _ if self.any_language => {
                fit(true, "`any_language` lets it take part, so expect less of it than of people.")
            }
            (_, true) => Err(format!("{lack} To use it even so, {OPT_IN}.")),
            (_, false) => fit(false, &format!("Messages are not scored unless you {OPT_IN}.")),
        }
    }
}

/// What the model brings to a game that has this `any_language`. `None` keeps it out.
pub fn knowledge(
    repertoire: &Repertoire,
    language: &Language,
    any_language: bool,
) -> Option<Knowledge> {
    repertoire.knowledge(language).filter(|_| any_language || repertoire.games.contains(language))
}

/// A sentence on what the model lacks in a language, unless it has games with that very tag.
pub fn lack(repertoire: &Repertoire, language: &Language) -> Option<String> {
    Some(match repertoire.knowledge(language) {
        _ if repertoire.games.contains(language) => return None,
        Some(Knowledge::Games) => {
            format!("The model has games in the language of {language}, but none with that tag.")
        }
        Some(Knowledge::Names) => {
            format!("The model has only colour names in {language}, and no games.")
        }
        Some(Knowledge::Nothing) => format!(
            "The model has nothing in {language}: it listens by likeness to other languages, and cannot speak."
        ),
        None => format!("The model does not know {language}."),
    })
}

/// A sentence on all its languages.
pub fn overview(repertoire: &Repertoire) -> String {
    let list = |tags: &[Language]| Vec::from_iter(tags.iter().map(Language::as_str)).join(", ");
    let names = match &repertoire.names[..] {
        [] => String::new(),
        names => format!("; only colour names in {}", list(names)),
    };
    let rest = if repertoire.listens_to_any { "only listens" } else { "does not play" };
    format!(
        "The model has games in {}{names}; and nothing in other languages, where it {rest}.",
        list(&repertoire.games)
    )
}
