use super::*;

fn with_question(settings: &str) -> Result<Study, Mistakes> {
    parse(&format!("id = 's'\n[[survey.question]]\nid = 'q'\ntext = '?'\n{settings}"))
}

#[test]
fn a_scale_has_every_point_between_its_ends_or_is_refused() {
    for (low, high) in (-12..=12).flat_map(|low| [-1, 0, 1, 10, 11].map(|more| (low, low + more))) {
        let fits = low >= -10 && high <= 10 && (1..=10).contains(&(high - low));
        let read = with_question(&format!("scale = [{low}, {high}]")).ok();
        assert_eq!(
            read.map(|mut study| study.survey.pop().unwrap().choices),
            fits.then(|| Vec::from_iter((low..=high).map(|point: i32| point.to_string())))
        );
    }
}

#[test]
fn a_mistake_in_a_question_is_named_at_its_line() {
    for (settings, cure) in [
        ("scale = 7", "line 5: `scale` must be its lowest and highest"),
        ("scale = [1, 2, 3]", "line 5: `scale` must be"),
        ("scales = [1, 7]", "did you mean `scale`?"),
        ("scale = [1, 7]\nchoices = ['a']", "line 6: `choices` cannot go with"),
        ("scale = [1, 7]\nends = ['low']", "line 6: `ends` must be two"),
        ("ends = ['low', 'high']", "line 5: `ends` needs a scale"),
        ("optional = false", "line 5: `optional` cannot be false for free text"),
        ("[survey]\noptional = ['qq']", "line 6: `optional` lists \"qq\""),
        ("[erase]\nids_after_days = -1", "line 6: `ids_after_days` must be a whole number"),
    ] {
        let mistakes = with_question(settings).unwrap_err().to_string();
        assert!(mistakes.contains(cure), "{mistakes}");
    }
}

#[test]
fn a_question_is_optional_by_its_own_word_or_else_by_the_surveys() {
    let optional = |own: &str, all: &str| {
        let survey = format!("[survey]\nask = ['understood', 'comments']\noptional = {all}");
        let study = with_question(&format!("choices = ['a']\n{own}\n{survey}")).unwrap();
        Vec::from_iter(study.survey.iter().map(|question| question.takes(&String::new())))
    };
    assert_eq!(optional("", "[]"), [false, true, false]);
    assert_eq!(optional("", "['q']"), [false, true, true]);
    assert_eq!(optional("optional = true", "false"), [false, true, true]);
    assert_eq!(optional("optional = false", "true"), [true, true, false]);
}
