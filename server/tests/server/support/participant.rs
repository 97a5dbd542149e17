use deixis_protocol::{Device, Entry, Farewell, Role, ServerFrame, Stage, Step};

use super::{Client, ClientFrame, SECRET, Server};

/// A two-round study with no pauses, to which a test adds its own lines.
pub fn study_file(settings: &str) -> String {
    format!(
        "id = 'test'
         game = {{ rounds = 2, pause_seconds = 0 }}
         model.pace = 'instant'
         pay = {{ base = '2.00', per_correct_round = '0.05', released = '0.50' }}
         exit = {{ completed = 'https://platform.test/done', other = 'https://platform.test/other' }}
         quiz = {{ language_check = false, question = [{{ text = '?', choices = ['a', 'b'], answer = 'b' }}] }}
         {settings}"
    )
}

pub fn serve_study(settings: &str, flags: &str) -> Server {
    Server::start_with(
        &format!("--study study.toml --admin-secret {SECRET} {flags}"),
        &[("study.toml", &study_file(settings))],
    )
}

pub fn link(study: &str, platform_id: &str) -> Entry {
    Entry::Study { study: study.into(), ids: vec![("PROLIFIC_PID".into(), platform_id.into())] }
}

impl Client {
    pub fn platform_id(&self) -> String {
        let Entry::Study { ids, .. } = &self.entry else { panic!("not in a study") };
        ids[0].1.clone()
    }

    pub async fn stage(&mut self) -> Stage {
        self.find(
            |frame| if let ServerFrame::Stage { stage, .. } = frame { Some(stage) } else { None },
        )
        .await
    }

    pub async fn step(&mut self, step: Step) {
        self.send(ClientFrame::Step { step }).await;
    }

    /// Does what each stage asks, until a game or an ending.
    pub async fn proceed(&mut self, comment: &str) -> Option<Farewell> {
        self.proceed_with(comment, |_| false).await
    }

    pub async fn proceed_until(&mut self, stop: fn(&Stage) -> bool) {
        self.proceed_with("", stop).await;
    }

    async fn proceed_with(&mut self, comment: &str, stop: fn(&Stage) -> bool) -> Option<Farewell> {
        loop {
            let stage = match self.next().await {
                ServerFrame::Stage { stage, .. } if stop(&stage) => return None,
                ServerFrame::Stage { stage, .. } => stage,
                ServerFrame::Seated { .. } | ServerFrame::Item { seated: true, .. } => return None,
                _ => continue,
            };
            let step = match stage {
                Stage::Consent { .. } => Step::Consent { device: Device::default() },
                Stage::Instructions { .. } => Step::Practised,
                Stage::Quiz { attempt, .. } => Step::Quiz { attempt, choices: vec![1] },
                Stage::Vision { trials } => Step::Vision { choices: vec![0; trials.len()] },
                Stage::Called { answered: false, .. } => Step::Here,
                Stage::Survey { questions, .. } => Step::Survey {
                    answers: questions
                        .iter()
                        .map(|question| {
                            question.choices.first().map_or(comment, String::as_str).into()
                        })
                        .collect(),
                },
                Stage::Ended(farewell) => return Some(farewell),
                _ => continue,
            };
            self.step(step).await;
        }
    }

    pub async fn farewell(&mut self) -> Farewell {
        self.proceed("").await.expect("an ending, not a game")
    }

    pub async fn enrol(server: &Server, study: &str, platform_id: &str) -> Self {
        let mut client = Self::new(server, link(study, platform_id)).await;
        assert_eq!(client.proceed("").await, None);
        client
    }
}

/// Two participants in one game: the speaker, then the listener.
pub async fn enrol_pair(server: &Server, study: &str, ids: [&str; 2]) -> (Client, Client) {
    let (first, second) =
        tokio::join!(Client::enrol(server, study, ids[0]), Client::enrol(server, study, ids[1]));
    if first.view().role() == Role::Speaker { (first, second) } else { (second, first) }
}

/// Plays a round, and wins it.
pub async fn win(speaker: &mut Client, listener: &mut Client, round: usize, text: &str) {
    speaker.round(round).await;
    listener.round(round).await;
    let deixis_protocol::Phase::Describing { target, .. } = speaker.view().phase else {
        panic!("not describing")
    };
    let target = speaker.view().colors.unwrap()[target];
    speaker.say(text).await.unwrap();
    listener
        .click(listener.view().colors.unwrap().iter().position(|&colour| colour == target).unwrap())
        .await
        .unwrap();
}

/// Two people win both rounds. The speaker is returned first.
pub async fn play_through(
    server: &Server,
    study: &str,
    ids: [&str; 2],
    said: [&str; 2],
) -> [Client; 2] {
    let (mut speaker, mut listener) = enrol_pair(server, study, ids).await;
    win(&mut speaker, &mut listener, 1, said[0]).await;
    win(&mut speaker, &mut listener, 2, said[1]).await;
    speaker.proceed("speaker's remark").await;
    listener.proceed("listener's remark").await;
    [speaker, listener]
}
