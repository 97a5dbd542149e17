use deixis_engine::{game::GameId, player::Player};
use deixis_model::{Language, Repertoire};
use deixis_tasks::{
    model_use::{Fit, ModelUse},
    reference::{Deal, Reference, Roles, Settings},
    study_file::{Seating, Studied},
};
use rand::{SeedableRng, rngs::ChaCha8Rng};

const SCORES: ModelUse = ModelUse {
    scores: true,
    shows_score: false,
    listens: false,
    speaks: false,
    any_language: false,
};

fn language(tag: &str) -> Language {
    tag.parse().unwrap()
}

/// It has nothing in Swahili.
fn repertoire() -> Repertoire {
    Repertoire { games: vec![language("en")], names: vec![language("es")], listens_to_any: true }
}

fn fit(asked: ModelUse, tag: &str) -> Result<Fit, String> {
    asked.fit(&repertoire(), &language(tag))
}

#[test]
fn scoring_needs_asking_for_wherever_the_model_has_no_games() {
    assert_eq!(fit(SCORES, "en"), Ok(Fit { may_score: true, note: None }));
    for (tag, lack) in [("es", "only colour names"), ("sw", "nothing"), ("en-gb", "that tag")] {
        for any_language in [false, true] {
            let Fit { may_score, note } = fit(ModelUse { any_language, ..SCORES }, tag).unwrap();
            let note = note.unwrap();
            assert!(may_score == any_language && note.contains(lack), "{note}");
        }
    }
    assert_eq!(fit(ModelUse::default(), "es").unwrap().note, None);
}

#[test]
fn a_seat_needs_asking_for_too_and_the_speakers_needs_names() {
    let (listens, speaks) =
        (ModelUse { listens: true, ..SCORES }, ModelUse { speaks: true, ..SCORES });
    for asked in [listens, speaks, ModelUse { shows_score: true, ..SCORES }] {
        assert!(fit(asked, "es").unwrap_err().contains("any_language = true"));
        let asked = ModelUse { any_language: true, ..asked };
        assert!(fit(asked, "es-mx").is_ok());
        assert_eq!(fit(asked, "sw").is_ok(), !asked.speaks);
    }
}

#[test]
fn asking_does_not_help_a_model_that_listens_only_where_it_has_games() {
    let older = Repertoire { games: vec![language("en")], ..Repertoire::default() };
    let asked = ModelUse { any_language: true, ..SCORES };
    assert!(!asked.fit(&older, &language("es")).unwrap().may_score);
    assert!(ModelUse { listens: true, ..asked }.fit(&older, &language("es")).is_err());
}

#[test]
fn a_stored_game_gets_the_model_only_if_it_asked_and_only_in_a_seat_that_it_can_fill() {
    let asking = Settings { any_language: true, ..Settings::default() };
    for (tag, settings, expected) in [
        ("en", Settings { stand_in: true, ..Settings::default() }, true),
        ("es", Settings { stand_in: true, ..Settings::default() }, false),
        ("es", Settings { stand_in: true, ..asking.clone() }, true),
        ("sw", asking.clone(), true),
        ("sw", Settings { stand_in: true, ..asking.clone() }, false),
        ("sw", Settings { roles: Roles::Swap, ..asking }, false),
    ] {
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let deals = Deal::all(&settings.draw(rng).unwrap(), settings.roles, rng);
        let seating = Seating {
            id: GameId::random(rng),
            language: language(tag),
            players: vec![Player::Agent("speaker".into()), Player::Model("m1".into())],
            now: 0,
            seed: 0,
            in_group: None,
        };
        let record = seating.begin(settings.clone(), deals);
        assert_eq!(Reference::seats_model(&record, &repertoire()), expected, "{tag} {settings:?}");
    }
}
