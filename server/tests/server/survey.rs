//! Optional questions and scales, from the participant to the exports and the dashboard.

use deixis_protocol::{Refusal, Stage, Step};

use crate::support::*;

const SURVEY: &str = "[survey]
    ask = ['understood']
    optional = ['understood']
    question = [{ id = 'mood', text = 'How was it?', scale = [-3, 3], ends = ['Bad', 'Good'] }]";

#[tokio::test]
async fn a_point_stays_a_number_and_only_an_optional_question_can_be_passed_over() {
    let server = serve_study(SURVEY, "");
    // A lab's ids, which must not mask the points that are spelt like them.
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["2", "3"]).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    win(&mut speaker, &mut listener, 2, "blue").await;
    let answers = |given: [&str; 2]| Step::Survey { answers: given.map(String::from).into() };
    for (client, point) in [(&mut speaker, "-2"), (&mut listener, "3")] {
        let Stage::Survey { questions, .. } = client.stage().await else { panic!("no survey") };
        assert!(questions[0].optional && questions[1].scale == Some(["Bad".into(), "Good".into()]));
        for wrong in ["", "4"] {
            client.step(answers(["", wrong])).await;
            assert_eq!(client.answer().await, Err(Refusal::Malformed));
        }
        client.step(answers(["", point])).await;
        client.farewell().await;
    }

    let rows = server.export("--format participants").0;
    let mut cells = Vec::from_iter(
        rows.iter().map(|row| ["survey_mood", "survey_understood", "flags"].map(|it| &*row[it])),
    );
    cells.sort();
    assert_eq!(cells, [["-2", "", ""], ["3", "", ""]]);
    let researcher = Researcher::signed_in(&server);
    let page = researcher.get("/admin/study/test/survey").text;
    for told in ["optional. Answered by 0 of 2.", "Answered by 2 of 2. The mean is 0.50.", "3 Good"]
    {
        assert!(page.contains(told), "{told}: {page}");
    }
    let card = researcher.get("/admin/study/test/download?format=card").text;
    assert!(card.contains("Survey `mood` (from -3 Bad to 3 Good): How was it?"), "{card}");
}
