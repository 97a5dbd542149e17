//! Which entries the demo or a study can show.

use std::collections::BTreeSet;

use deixis_engine::study::{Design, Treatment};
use deixis_model::Language;
use deixis_protocol::TaskName;
use deixis_tasks::{
    Study,
    model_use::ModelUse,
    study_file::Feature::{self, *},
};
use deixis_words::ENGLISH;
use fluent_syntax::{
    ast::{Entry, Resource},
    serializer::serialize,
};

use super::{CREDIT, DEMO, built_in, is_english, keys, sound};

const GROUPS: &str = "-groups";
/// Starts the keys of a study's default texts.
const DEFAULTS: &str = "study-";

/// An entry needs one of the features of each row that names it, and `*` ends a prefix.
/// So one that no row names counts as shown everywhere, and cannot be left untranslated by oversight.
const NEEDS: &[(&[Feature], &str)] = &[
    (
        &[Demo],
        "languages language-note home-* way-* knows-* part-* invite-* queue-detail queue-offer
         queue-take-model closed-taken* not-found* no-demo* leave* summary-* condition-*
         pronouns-model-written pronouns-summary stage-* playground*",
    ),
    (
        &[Feature::Study],
        "step-* time-limit* bad-link* repeated-link* paused-* recover* consent-* instructions-*
         practice-* quiz-* vision-* waiting-* called-detail called-start called-answered
         missed-detail missed-here survey-* quit* report* pending-report unsent-report
         refused-wrong-step refused-wrong-code exit-* debrief-*",
    ),
    (&[SignedLinks], "unsigned-link* unchecked-link*"),
    (&[ColourGame], "rules"),
    (&[DescribingGame], "reference-* waiting-title"),
    (&[PronounGame], "pronouns-*"),
    (&[ColourGame, PronounGame], "queue-title"),
    (&[Demo, PronounGame], "who-model"),
    (
        &[ColourGame, DescribingGame],
        "score you-* prompt-* place* mark-* chat message* send hint-* who-you typing practice-*
         refused-not-listener refused-not-described unsent-message note-keys",
    ),
    (
        &[Colours],
        "prompt-describe prompt-name prompt-click prompt-guess place-left place-middle place-right
         hint-speaker practice-listen practice-description model-undescribed model-torn
         model-waiting model-places",
    ),
    (&[ColourTiles], "place"),
    (
        &[Pictures],
        "prompt-describe-picture prompt-name-picture prompt-click-picture prompt-guess-picture
         place-picture hint-speaker-picture notice-you-idle-picture practice-listen-picture
         practice-description-picture refused-already-clicked-picture enlarge* awaited-pictures
         awaited-retry* model-no-words",
    ),
    (&[Single], "prompt-name* hint-single notice-you-idle-single"),
    (
        &[Partner],
        "who-partner awaited-partner prompt-wait-click prompt-over notice-partner-* practice-done
         report* pending-report unsent-report survey-partner-left exit-partner-left* exit-report*
         exit-review exit-pay-so-far",
    ),
    (&[Partner, Recording], "debrief-*"),
    (&[Recording], "note-recording who-recording"),
    (&[Alone], "note-alone practice-done-alone"),
    (
        &[Group],
        "seat-* roster member-* who-somebody prompt-wait-for prompt-wait-clicks prompt-chosen
         prompt-over-group prompt-tally mark-chosen place-chosen-by names awaited-group
         notice-member-* report-group-*",
    ),
    (&[Schedule], "game-of between-*"),
    (&[Briefing], "briefing-*"),
    (&[Clock], "prompt-guess* prompt-timed-out note-late"),
    (&[NoFeedback], "prompt-over prompt-saved"),
    (&[OneMessage], "note-one-message"),
    (&[NoChat], "note-no-chat"),
    (&[Replies], "replies"),
    (&[Belief], "belief*"),
    (&[Pictures, ColourTiles], "belief-tiles"),
    (&[Model], "debrief-model debrief-both"),
    (&[ModelListener], "model-*"),
    (&[Agent], "debrief-agent debrief-both-agent"),
    (&[ColourCheck], "step-vision vision-*"),
    (&[LanguageCheck], "quiz-picture*"),
    (&[OptionalChoice], "survey-no-answer"),
    (&[Pay], "exit-pay*"),
    (&[Bar], "exit-barred*"),
    (&[RepeatPlay], "exit-repeat"),
    (&[ExitLink], "exit-link"),
];

/// With the stage and the playground.
pub fn of_demo() -> Vec<&'static str> {
    let games = [Demo, ColourGame, DescribingGame, PronounGame];
    of_pages(&[&games[..], &[Colours, Pictures, Partner, Belief, ModelListener]].concat(), &[DEMO])
}

/// `marked` was read with [`mark`]ed words, so it holds the key of each default text that it kept.
pub fn of_study(marked: &Study, of_games: &[Feature], model: ModelUse) -> Vec<&'static str> {
    let (task, cells) = (marked.task.name(), &marked.treatments);
    let features = Feature::among([
        (Feature::Study, true),
        (ColourGame, task == TaskName::Colours),
        (DescribingGame, task == TaskName::Reference),
        (Schedule, cells.iter().any(|cell| !cell.schedule.is_empty())),
        (Belief, model.shows_score),
        (Model, task == TaskName::Colours && (model.listens || model.speaks)),
        (ModelListener, model.listens),
        (Agent, marked.agents().next().is_some() || marked.chat_models().next().is_some()),
        // Outside the colour game, the model is debriefed in an agent's words.
        (Agent, task != TaskName::Colours && marked.model_may_play()),
        (ColourCheck, marked.task.check(0).is_some()),
        (LanguageCheck, !marked.quiz.language_bank.is_empty()),
        (OptionalChoice, marked.survey.iter().any(|question| question.optional)),
        (Pay, marked.pay.is_offered()),
        (Bar, marked.bar.is_some()),
        (RepeatPlay, marked.repeat_play),
        (ExitLink, !marked.exits.is_empty()),
        (SignedLinks, marked.signed_links),
    ]);
    let endings =
        [(CREDIT, marked.gives_credit()), (GROUPS, cells.iter().any(Treatment::has_groups))];
    let endings = Vec::from_iter(endings.into_iter().filter(|(_, holds)| *holds).map(|it| it.0));
    let mut used = of_pages(&Vec::from_iter(features.chain(of_games.iter().copied())), &endings);
    let texts = format!("{marked:?}");
    let marks = BTreeSet::from_iter(texts.split('⟦').filter_map(|rest| rest.split('⟧').next()));
    used.extend(keys(&sound(ENGLISH)).into_iter().filter(|key| marks.contains(key)));
    used
}

/// Whether a study that is not in English keeps any of the English consent that `study new` printed.
pub fn has_english_consent(marked: &Study) -> bool {
    let own = marked.consent.split('⟦').next().unwrap_or_default();
    let mut paragraphs = ENGLISH.lines().map(str::trim).filter(|line| line.len() > 50);
    !is_english(&marked.language) && paragraphs.any(|paragraph| own.contains(paragraph))
}

/// Starts each of a study's default texts with its key.
pub fn mark(source: &str) -> String {
    let marked = |line: &str| match line.split_once('=').filter(|_| line.starts_with(DEFAULTS)) {
        Some((key, text)) => format!("{key}= ⟦{}⟧{text}\n", key.trim()),
        None => format!("{line}\n"),
    };
    source.lines().map(marked).collect()
}

/// Where there is a `KEY-ending`, it is shown in place of its `KEY`.
fn of_pages(features: &[Feature], endings: &[&str]) -> Vec<&'static str> {
    let all = keys(&sound(ENGLISH));
    let is_shown = |key: &&str| {
        let is_met = |(needs, names): &(&[Feature], &str)| {
            needs.iter().any(|need| features.contains(need))
                || !names.split_whitespace().any(|name| is_named(key, name))
        };
        !key.starts_with(DEFAULTS) && !is_variant(key) && NEEDS.iter().all(is_met)
    };
    let reworded = |key, ending: &&str| all.get(&*format!("{key}{ending}")).copied().unwrap_or(key);
    all.iter().copied().filter(is_shown).map(|key| endings.iter().fold(key, reworded)).collect()
}

/// Whether any study's page may ask for an entry by this key.
pub fn study_may_ask(key: &str) -> bool {
    let of_demo = NEEDS.iter().filter(|(needs, _)| matches!(needs, [Demo]));
    let mut names = of_demo.flat_map(|(_, names)| names.split_whitespace());
    !is_variant(key) && !names.any(|name| is_named(key, name))
}

fn is_variant(key: &str) -> bool {
    [CREDIT, GROUPS, DEMO].iter().any(|ending| key.ends_with(ending))
}

fn is_named(key: &str, name: &str) -> bool {
    name.strip_suffix('*').map_or(key == name, |prefix| key.starts_with(prefix))
}

/// The English file, cut down to `wanted`. A built-in wording takes an entry's place, under its English.
pub fn excerpt(language: &Language, wanted: &[&str]) -> String {
    let text = |entry: &Entry<&str>| serialize(&Resource { body: vec![entry.clone()] });
    let (own, mut heading, mut file) = (sound(built_in(language)), None, String::new());
    for entry in &sound(ENGLISH).body {
        match entry {
            Entry::GroupComment(_) => heading = Some(format!("\n{}\n\n", text(entry).trim())),
            Entry::Message(message) if wanted.contains(&message.id.name) => {
                file.extend(heading.take());
                let english = text(entry);
                let is_reworded = |own: &&Entry<_>| match own {
                    Entry::Message(own) => own.id == message.id && own.value != message.value,
                    _ => false,
                };
                if let Some(own) = own.body.iter().find(is_reworded) {
                    let lines = english.lines().filter(|line| !line.is_empty());
                    file.extend(lines.map(|line| format!("# {}\n", line.trim_start_matches("# "))));
                    file += &text(own);
                } else {
                    file += &english;
                }
            }
            _ => {}
        }
    }
    file.trim_start().into()
}

#[test]
fn every_name_in_the_table_is_an_entrys() {
    let all = keys(&sound(ENGLISH));
    for name in NEEDS.iter().flat_map(|(_, names)| names.split_whitespace()) {
        assert!(all.iter().any(|key| is_named(key, name)), "{name}");
    }
}
