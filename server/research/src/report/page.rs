//! The report as one page that needs nothing else.

use deixis_model::{Condition, Language};
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::{
    Analysis, Report,
    charts::{self, Series},
    comparison::Comparison,
    lexicon::{self, Entry},
    measures::{Estimate, Estimates, Measure},
    sources::Pooled,
    terms::{Chip, TermMap},
};
use crate::export::count;

/// Below this many rounds in a language, the page warns that its figures mean little.
const FEW_ROUNDS: usize = 100;

pub fn colours(
    report: &Report,
    model: &str,
    comparisons: &[(Language, Comparison)],
    chips: &[Chip],
    maps: &[(Language, TermMap)],
) -> Markup {
    let chart = |measure: Measure| {
        let languages = report.languages.iter();
        let series = languages
            .map(|(language, analysis)| series(&name(language), &analysis.estimates, measure));
        bar_figure(measure.title(), measure, series.collect())
    };
    let map = |(language, map): &(Language, TermMap)| {
        let title = format!("Colour terms, {}", name(language));
        let rows = map.terms.iter().enumerate().map(|(index, (term, best))| {
            vec![
                term.clone(),
                map.winners.iter().filter(|&&winner| winner == index).count().to_string(),
                deixis_protocol::css(chips[*best].colour),
            ]
        });
        figure(
            &title,
            charts::regions(&title, chips, map),
            table(&["Term", "Chips", "Best example"], rows.collect()),
        )
    };
    let words = |entries: Vec<Entry>| {
        let verdict = |entry: &Entry| match (entry.is_given, entry.is_hit) {
            (true, true) => "given",
            (_, true) => "✓ hit",
            (_, false) => "✗ miss",
        };
        table(
            &["Word", "Induced", "Verdict"],
            entries
                .iter()
                .map(|entry| {
                    vec![
                        entry.word.to_owned(),
                        entry.induced.replace('+', "-"),
                        verdict(entry).into(),
                    ]
                })
                .collect(),
        )
    };
    html! {
        h1 { "Colours in context" }
        p { "The analysis of Monroe, Hu, Jong and Potts (2018). The model is " (model) "." }
        @if report.languages.is_empty() {
            p.notice {
                "This corpus is empty: it has no finished round between people. "
                "What follows describes the model alone."
            }
        } @else {
            ul {
                @for (language, Analysis { rounds, games, .. }) in &report.languages {
                    li {
                        (name(language)) ": " (count(*rounds, "round")) " in " (count(*games, "game")) "."
                        @if *rounds < FEW_ROUNDS || *games < 2 { " That is too few to rely on." }
                    }
                }
            }
            (pooling(report))
            h2 { "How people describe colours" }
            p {
                "In the far condition no two colours are alike; in split, the target and one other "
                "are; in close, all three are. Both players’ messages count, and whiskers are 95% "
                "intervals from resampling games. Specific colour words are a share of the messages "
                "that have a colour word: in English by WordNet (Princeton University), and in "
                "Chinese by a model-labelled lexicon, where the paper used machine translation."
            }
            .figures { @for measure in Measure::ALL { (chart(measure)) } }
            @for (language, comparison) in comparisons { (against(language, &report.languages[language], comparison)) }
        }
        h2 { "The model’s colour terms" }
        p {
            "Each chip’s likeliest one-word description, averaged over ten pairs of random "
            "distractors. A star marks each term’s best example. The model sees every chip at the "
            "game’s one lightness, so stars favour chips near it."
        }
        @for terms in maps { (map(terms)) }
        h2 { "A lexicon that nobody taught" }
        p {
            "Each word is translated by analogy with one given pair, 蓝色 and “blue” or “red” and 红, "
            "in the output vectors of our copy of the paper’s bilingual speaker. It saw no parallel "
            "text. The verdicts are model-labelled."
        }
        .figures { @for entries in lexicon::induce() { (words(entries)) } }
    }
}

pub fn document(studies: &[String], parts: &[Markup]) -> String {
    let on = (!studies.is_empty()).then(|| format!(" on {}", studies.join(", ")));
    let title = format!("Deixis report{}", on.unwrap_or_default());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="darkreader-lock";
                title { (title) }
                style { (PreEscaped(include_str!("../../../../style/report.css"))) }
            }
            body { header.title { (title) } main { @for part in parts { (part) } } }
        }
    };
    page.into_string()
}

/// The paper's analysis goes by language alone, so it says what else it has put together.
fn pooling(Report { pooled, has_corpus_files, .. }: &Report) -> Markup {
    html! {
        @if pooled.len() > 1 || pooled.iter().any(|one| one.in_groups) || (*has_corpus_files && !pooled.is_empty()) {
            .notice {
                p { "Within each language, the figures below pool these games between people:" }
                ul {
                    @for Pooled { study, treatment, games, in_groups } in pooled {
                        li { (study) @if let Some(name) = treatment { ", treatment " (name) } ": " (count(*games, "game"))
                            @if *in_groups { ", of every part and partner" } }
                    }
                    @if *has_corpus_files { li { "all those of the corpus files" } }
                }
                p { "A study with several treatments, parts or partners also has a section of its own, which keeps them apart." }
            }
        } @else if *has_corpus_files {
            p {
                "A Colors in Context file does not name treatments, so any that it holds are pooled. "
                "A report on the table of trials keeps them apart."
            }
        }
    }
}

fn against(language: &Language, analysis: &Analysis, comparison: &Comparison) -> Markup {
    let language = name(language);
    let chart = |measure: Measure| {
        let (title, named): (_, Vec<_>) = match measure {
            Measure::Success => (
                "Listener accuracy",
                ["People", "Model"].into_iter().zip(&comparison.listening).collect(),
            ),
            _ => (
                measure.title(),
                ["People", "Model, plain", "Model, clear"]
                    .into_iter()
                    .zip(&comparison.speech)
                    .collect(),
            ),
        };
        bar_figure(
            &format!("{title}, {language}"),
            measure,
            named.into_iter().map(|(name, estimates)| series(name, estimates, measure)).collect(),
        )
    };
    let note = format!(
        "Listener accuracy leaves out {} of games that the model was trained on. Speech sets the speaker’s first message beside the model’s in the same {}.",
        count(comparison.trained_on, "round"),
        count(comparison.spoken, "context"),
    );
    html! {
        h2 { "People against the model: " (language) }
        p {
            @if analysis.sample.len() < analysis.rounds {
                "This part uses an evenly spaced sample: " (analysis.sample.len()) " of the "
                (count(analysis.rounds, "round")) ". "
            }
            (note)
        }
        .figures { @for measure in Measure::ALL { (chart(measure)) } }
    }
}

fn name(language: &Language) -> String {
    match language.as_str() {
        "en" => "English",
        "zh" => "Chinese",
        tag => tag,
    }
    .into()
}

fn series(name: &str, estimates: &Estimates, measure: Measure) -> Series {
    (name.into(), Condition::ALL.map(|condition| estimates.get(condition, measure)))
}

fn bar_figure(title: &str, measure: Measure, series: Vec<Series>) -> Markup {
    let number = |value: f64| {
        if measure == Measure::Tokens {
            format!("{value:.2}")
        } else {
            format!("{:.1}%", 100.0 * value)
        }
    };
    let cells = |estimate: Option<Estimate>| match estimate {
        None => ["not available".into(), String::new(), "0".into()],
        Some(Estimate { value, interval, count }) => [
            number(value),
            interval.map_or("one game".into(), |bounds| bounds.map(number).join("–")),
            count.to_string(),
        ],
    };
    let rows = series.iter().flat_map(|(name, estimates)| {
        Condition::ALL.into_iter().zip(estimates).map(move |(condition, estimate)| {
            [format!("{name}, {}", condition.name())].into_iter().chain(cells(*estimate)).collect()
        })
    });
    figure(
        title,
        charts::bars(title, measure, &series),
        table(&["Bar", "Value", "Interval", "Of"], rows.collect()),
    )
}

pub fn figure(title: &str, svg: Markup, numbers: Markup) -> Markup {
    let encoded = url::form_urlencoded::byte_serialize(svg.0.as_bytes())
        .collect::<String>()
        .replace('+', "%20");
    html! {
        figure {
            div { (svg) }
            a download={ (title) ".svg" } href={ "data:image/svg+xml;charset=utf-8," (encoded) } {
                "Download SVG"
            }
            details { summary { "The numbers" } (numbers) }
        }
    }
}

pub fn table(header: &[&str], rows: Vec<Vec<impl Render>>) -> Markup {
    html! {
        table {
            thead { tr { @for name in header { th scope="col" { (name) } } } }
            tbody { @for cells in rows { tr { @for cell in cells { td { (cell) } } } } }
        }
    }
}

/// On a narrow screen it scrolls sideways, by keyboard too.
pub fn wide_table(name: &str, header: &[&str], rows: Vec<Vec<impl Render>>) -> Markup {
    html! { .wide role="region" aria-label=(name) tabindex="0" { (table(header, rows)) } }
}
