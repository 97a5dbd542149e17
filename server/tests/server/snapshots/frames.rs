//! Protocol 1. A new variant or field does not compile until it has a sample here.

use std::{fmt::Debug, fs};

use deixis_model::{Colour, Condition, Language};
use deixis_protocol::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::snapshot;
use crate::upgrades::{IN_FLIGHT, release};

const NOW: Time = 1_800_000_000_000;
const LATER: Time = NOW + 30_000;

/// Samples of an enum, among which the compiler finds every variant. Those after `;` have their
/// samples among the frames of any reference game.
macro_rules! every {
    ($name:ident: $($variant:ident $({ $($named:tt)* })? $(( $($unnamed:tt)* ))?),* $(,)? $(; $($later:ident),+)?) => {{
        #[allow(unreachable_patterns)]
        let _ = |sample: $name| match sample { $($name::$variant { .. } => (),)* $($($name::$later { .. } => (),)+)? };
        [$($name::$variant $({ $($named)* })? $(( $($unnamed)* ))?),*]
    }};
}

fn entries() -> Vec<Entry> {
    let language = Language::english;
    let parts = every!(Part: Speaker, Listener, Turns);
    let mut entries = Vec::from(every!(Entry:
        Model { language: Language::chinese(), part: Part::Turns, figures: false },
        Friend { language: language(), part: Part::Turns, invitation: "invitation".into(), figures: false },
        Stranger { language: language(), figures: false },
        Against { language: language(), part: Part::Turns, agent: "bot".into() },
        ChatModel { language: language(), part: Part::Turns, name: "local".into(), figures: true },
        Pronouns { language: language() },
        Agent,
        Study { study: "test".into(), ids: vec![("PROLIFIC_PID".into(), "ann".into())] },
    ));
    entries.extend(parts.map(|part| Entry::Model { language: language(), part, figures: false }));
    entries
}

fn steps() -> Vec<Step> {
    let device = |kind| Device { kind, width: 1280, height: 720 };
    let mut steps = Vec::from(every!(Step:
        Recover { code: "MAMF-G6UM-3G2H".into() },
        Consent { device: Device::default() },
        Decline,
        Reconsider,
        Practised,
        Quiz { attempt: 1, choices: vec![1, 0] },
        Vision { choices: vec![2, 3] },
        Here,
        Survey { answers: vec!["Yes".into(), "好玩".into()] },
        Leave,
    ));
    let kinds = every!(DeviceKind: Computer, Tablet, Phone);
    steps.extend(kinds.map(|kind| Step::Consent { device: device(kind) }));
    steps
}

fn client_frames() -> Vec<ClientFrame> {
    let id = || String::from("a1");
    let traced = |first_key_at| {
        Some(Trace {
            shown_at: NOW,
            first_key_at,
            acted_at: LATER,
            pasted: true,
            lost_focus: false,
        })
    };
    let actions = every!(Action:
        Say { id: id(), round: 1, text: "dull green".into(), trace: traced(Some(NOW + 1)) },
        Say { id: id(), round: 1, text: "暗绿".into(), trace: None },
        Click { id: id(), round: 1, place: 2, trace: traced(None) },
        Judge { id: id(), round: 1, choice: "il".into(), also: vec!["ça".into()], trace: None },
        Next { id: id(), round: 1 },
        Typing,
        Leave { id: id() },
        Report { id: id(), text: "rude".into() };
        Briefed, Loaded
    );
    let mut frames = Vec::from(every!(ClientFrame:
        Hello { protocol: VERSION, token: "1".repeat(32), entry: Entry::Agent, confirms: false, groups: false },
        TakeModel,
        Step { step: Step::Here },
        Action(Action::Typing),
    ));
    let hello = |entry| ClientFrame::Hello {
        protocol: VERSION,
        token: "0".repeat(32),
        entry,
        confirms: false,
        groups: false,
    };
    frames.extend(entries().into_iter().map(hello));
    frames.extend(steps().into_iter().map(|step| ClientFrame::Step { step }));
    frames.extend(actions.map(ClientFrame::Action));
    frames
}

fn stages() -> Vec<Stage> {
    let questions = || {
        vec![Question {
            text: "?".into(),
            choices: vec!["a".into()],
            pictured: true,
            ..Question::default()
        }]
    };
    let bare = || Farewell {
        exit: Exit::NoConsent,
        link: None,
        pay: None,
        partners: None,
        agent: false,
        report: None,
        debrief: String::new(),
        may_repeat: false,
        barred: false,
    };
    let mut stages = Vec::from(every!(Stage:
        Paused,
        Recover,
        Consent { text: "Agree?".into() },
        Instructions { text: "Play.".into(), practice: None },
        Quiz { instructions: "Play.".into(), questions: questions(), attempt: 1, tries: 2 },
        Vision { trials: vec![vec![[1, 2, 3], [4, 5, 6]]] },
        Waiting { until: LATER, missed_call: true, requeued: false, missing: None },
        Called { until: LATER, answered: true },
        Survey { questions: questions(), partner_left: true },
        Ended(Farewell {
            exit: Exit::Completed,
            link: Some("https://platform.test/done".into()),
            pay: Some("2.10 USD".into()),
            partners: Some(Partners::Model),
            agent: true,
            report: None,
            debrief: "Thanks.".into(),
            may_repeat: true,
            barred: false,
        });
        Between
    ));
    let exits = every!(Exit:
        Completed, PartnerLeft, NeverMatched, LeftEarly, TimedOut, Reported, FailedQuiz, NoConsent,
        StudyFull, TechnicalFailure,
    );
    let partners = every!(Partners: People, Model, Both).map(Some);
    let reports = every!(ReportState: Made, Received, Ruled, Upheld).map(Some);
    stages.extend(exits.map(|exit| Stage::Ended(Farewell { exit, ..bare() })));
    stages.extend(partners.map(|partners| Stage::Ended(Farewell { partners, ..bare() })));
    stages.extend(reports.map(|report| Stage::Ended(Farewell { report, ..bare() })));
    stages
}

fn bare_view() -> View {
    View {
        round: 1,
        rounds: 50,
        score: None,
        partner: None,
        agent: None,
        shows_belief: false,
        colors: Some([0, 120, 240].map(|hue| Colour::new(hue, 60, 50).unwrap())),
        referents: Vec::new(),
        upcoming: Vec::new(),
        rules: None,
        briefing: None,
        until: None,
        group: None,
        of: None,
        phase: Phase::Guessing,
        notice: None,
        summary: None,
    }
}

fn views() -> Vec<View> {
    let belief = Some([0.125, 0.25, 0.625].into());
    let phases = every!(Phase:
        Describing { target: 2, belief },
        Describing { target: 2, belief: None },
        Guessing,
        Over { role: Role::Speaker, feedback: Some(Feedback { target: Some(2), clicked: Some(1), belief }), timed_out: false },
        Over { role: Role::Listener, feedback: None, timed_out: false };
        Preparing, Chosen
    );
    let notices = every!(Notice:
        PartnerAway { until: LATER }, PartnerIdle { until: LATER }, YouIdle { until: LATER },
    );
    let tallies = every!(Condition: Far, Split, Close).map(|condition| Tally {
        condition,
        rounds: 4,
        listener_right: 3,
        scored: 2,
        model_right: 1,
        model_listened: None,
    });
    let summaries = every!(Outcome: Finished, YouLeft, PartnerLeft, Stopped)
        .map(|outcome| Some(Summary { outcome, tallies: tallies.into(), blocks: Vec::new() }));
    let partners = every!(PlayerKind: Person, Model; Recording).map(Some);
    let mut views =
        vec![View { score: Some(3), agent: Some("bot".into()), shows_belief: true, ..bare_view() }];
    views.extend(phases.map(|phase| View { phase, ..bare_view() }));
    views.extend(notices.map(|notice| View { notice: Some(notice), ..bare_view() }));
    views.extend(summaries.map(|summary| View { summary, ..bare_view() }));
    views.extend(partners.map(|partner| View { partner, ..bare_view() }));
    views
}

fn server_frames() -> Vec<ServerFrame> {
    let lines = every!(Role: Speaker, Listener).map(|role| Line {
        round: 1,
        number: 2,
        role,
        seat: None,
        text: "dull green".into(),
    });
    let open = ItemView {
        round: 1,
        rounds: 20,
        score: None,
        passage: Passage {
            previous: "Look.".into(),
            english: ["Now ", "it", " rains."].map(String::from),
            french: ["Là, ", " pleut."].map(String::from),
        },
        answered: false,
        reveal: None,
        notice: None,
        outcome: None,
    };
    let revealed = ItemView {
        score: Some([1, 0]),
        answered: true,
        reveal: Some(Reveal {
            choice: "il".into(),
            also: PRONOUNS.map(String::from).into(),
            translator: "ça".into(),
            model: [0.0, 0.0, 0.125, 0.0, 0.625, 0.0, 0.0, 0.25, 0.0],
        }),
        notice: Some(Notice::YouIdle { until: LATER }),
        outcome: Some(Outcome::Finished),
        ..open.clone()
    };
    let code = Some("MAMF-G6UM-3G2H".into());
    let mut frames = Vec::from(every!(ServerFrame:
        Waiting { now: NOW, model_at: Some(LATER) },
        Waiting { now: NOW, model_at: None },
        Stage { now: NOW, stage: Stage::Paused, recovery_code: code, until: Some(LATER), html: None },
        Seated { now: NOW, view: bare_view(), chat: lines.to_vec(), language: None, instructions: None },
        Seated { now: NOW, view: bare_view(), chat: Vec::new(), language: Some(Language::chinese()), instructions: Some("Play.".into()) },
        View { now: LATER, view: bare_view() },
        Item { now: NOW, view: open, seated: true },
        Item { now: NOW, view: revealed, seated: false },
        Said(lines[0].clone()),
        Typing,
        Ack { id: "a1".into() },
        Refused { id: Some("a1".into()), reason: Refusal::Empty },
        Closed { reason: Closure::Full },
        Unavailable,
        Beat,
    ));
    let refusals = every!(Refusal:
        Malformed, Empty, TooLong, TooMany, TooFast, WrongRound, NotListener, NotDescribed,
        AlreadyClicked, NotPlaying, NotStored, WrongStep, WrongCode; NotAllowed
    );
    let closures = every!(Closure: BadHello, WrongProtocol, Replaced, Taken, NotOffered, Full);
    let staged = |stage| ServerFrame::Stage {
        now: NOW,
        stage,
        recovery_code: None,
        until: None,
        html: None,
    };
    frames.extend(stages().into_iter().map(staged));
    frames.extend(views().into_iter().map(|view| ServerFrame::View { now: NOW, view }));
    frames.extend(refusals.map(|reason| ServerFrame::Refused { id: None, reason }));
    frames.extend(closures.map(|reason| ServerFrame::Closed { reason }));
    frames
}

/// A line for each frame, which reads back as that frame.
fn written<F: Serialize + DeserializeOwned + PartialEq + Debug>(frames: &[F]) -> String {
    let line = |frame| {
        let json = serde_json::to_string(frame).unwrap();
        assert_eq!(&serde_json::from_str::<F>(&json).unwrap(), frame);
        json + "\n"
    };
    frames.iter().map(line).collect()
}

#[test]
fn from_the_client() {
    snapshot("client-frames", &written(&client_frames()));
}

#[test]
fn from_the_server() {
    snapshot("server-frames", &written(&server_frames()));
}

#[test]
fn of_any_reference_game() {
    let hello = ClientFrame::Hello {
        protocol: VERSION,
        token: "1".repeat(32),
        entry: Entry::Agent,
        confirms: true,
        groups: false,
    };
    let [briefed, loaded] = [Action::Briefed, Action::Loaded { round: 2 }].map(ClientFrame::Action);
    let chat = every!(ChatRule: Free, OneMessage, None, Replies(vec!["👍".into()]));
    let rules = every!(Company: Partner, Recording, Nobody).into_iter().zip(chat.windows(2)).map(
        |(company, chat)| {
            let chat = Chat { speaker: chat[0].clone(), listener: chat[1].clone() };
            Some(Rules { columns: Some(6), chat, company, background: Some("white".into()) })
        },
    );
    let missed = Some(Feedback { target: None, clicked: None, belief: None });
    let blocks = vec![BlockTally { rounds: 12, listener_right: 9, words: 180 }];
    let base = View {
        colors: None,
        referents: every!(Referent: Picture("/pictures/1a".into()), Color("#336699".into())).into(),
        ..bare_view()
    };
    let mut views = vec![
        View {
            phase: Phase::Preparing { role: Role::Speaker },
            briefing: Some("<p>Read.</p>".into()),
            ..base.clone()
        },
        View {
            upcoming: vec!["/pictures/2b".into()],
            until: Some(LATER),
            partner: Some(PlayerKind::Recording),
            ..base.clone()
        },
        View {
            phase: Phase::Over { role: Role::Listener, feedback: missed, timed_out: true },
            ..base.clone()
        },
        View {
            summary: Some(Summary { outcome: Outcome::Finished, tallies: Vec::new(), blocks }),
            ..base.clone()
        },
    ];
    views.extend(rules.map(|rules| View { rules, ..base.clone() }));
    let practice =
        Some(Practice { shapes: true, roles: vec![Role::Listener], has_listener: false });
    let (stage, html) =
        (Stage::Instructions { text: "*Play.*".into(), practice }, Some("<em>Play.</em>".into()));
    let mut frames = vec![
        ServerFrame::Stage { now: NOW, stage, recovery_code: None, until: None, html },
        ServerFrame::Refused { id: None, reason: Refusal::NotAllowed },
    ];
    frames.extend(views.into_iter().map(|view| ServerFrame::View { now: NOW, view }));
    snapshot("reference-frames", &(written(&[hello, briefed, loaded]) + &written(&frames)));
}

#[test]
fn of_groups() {
    let hello = ClientFrame::Hello {
        protocol: VERSION,
        token: "1".repeat(32),
        entry: Entry::Agent,
        confirms: true,
        groups: true,
    };
    let members = [(Some(Role::Speaker), None), (Some(Role::Listener), Some(2)), (None, None)];
    let group = Some(Group {
        you: 1,
        members: members.map(|(role, clicked)| Member { role, clicked }).into(),
    });
    let view = View {
        group,
        of: Some(GameOf { game: 2, games: 3 }),
        phase: Phase::Chosen { place: 2 },
        ..bare_view()
    };
    let staged = |stage| ServerFrame::Stage {
        now: NOW,
        stage,
        recovery_code: None,
        until: None,
        html: None,
    };
    let frames = [
        ServerFrame::View { now: NOW, view },
        ServerFrame::Said(Line {
            round: 1,
            number: 1,
            role: Role::Listener,
            seat: Some(2),
            text: "which?".into(),
        }),
        staged(Stage::Waiting {
            until: LATER,
            missed_call: false,
            requeued: false,
            missing: Some(2),
        }),
        staged(Stage::Between { is_new_partner: true }),
    ];
    snapshot("group-frames", &(written(&[hello]) + &written(&frames)));
}

#[test]
fn a_client_may_leave_out_what_is_optional() {
    for json in [
        r#"{"type":"say","id":"a1","round":1,"text":"green"}"#,
        r#"{"type":"click","id":"a1","round":1,"place":0}"#,
        r#"{"type":"judge","id":"a1","round":1,"choice":"il"}"#,
    ] {
        assert!(matches!(serde_json::from_str(json), Ok(ClientFrame::Action(_))), "{json}");
    }
}

/// Takes the fields that `then` lacks out of `now`.
fn as_known_to(then: &Value, now: &mut Value) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            now.retain(|key, now| then.get(key).map(|then| as_known_to(then, now)).is_some())
        }
        (Value::Array(then), Value::Array(now)) => {
            then.iter().zip(now).for_each(|(then, now)| as_known_to(then, now))
        }
        _ => {}
    }
}

fn keeps_every_field<F: Serialize + DeserializeOwned>(file: &str) {
    let frames = fs::read_to_string(release(IN_FLIGHT).join(file)).unwrap();
    assert!(!frames.is_empty());
    for line in frames.lines() {
        let frame: F = serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}"));
        let (then, mut now) = (line.parse().unwrap(), serde_json::to_value(frame).unwrap());
        as_known_to(&then, &mut now);
        assert_eq!(now, then);
    }
}

/// The files hold frames that its server sent, and the samples above with only the fields it had.
#[test]
fn those_of_a_release_still_parse_and_lose_no_field() {
    keeps_every_field::<ClientFrame>("client-frames.jsonl");
    keeps_every_field::<ServerFrame>("server-frames.jsonl");
}
