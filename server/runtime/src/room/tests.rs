//! Rooms on a real database and the real model, with the model made to fail or stall.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use deixis_engine::names::DEMO;
use deixis_model::{Language, Model, ModelError};
use deixis_pronouns::Predictor;
use deixis_protocol::ServerFrame;
use deixis_store::Database;
use deixis_tasks::reference::{self, Deal, Reference, Settings};

use super::*;
use crate::link::Delivery;

struct Lab {
    rooms: Rooms,
    broken: Arc<AtomicBool>,
    game: GameId,
    _folder: tempfile::TempDir,
}

fn person(name: &str) -> Player {
    Player::Person(Pseudonym(name.into()))
}

impl Lab {
    async fn new() -> Self {
        let runtime = std::env::var("ORT_DYLIB_PATH").expect("./run test sets it");
        let model = Inference::start(
            Model::load(runtime.as_ref(), None).unwrap(),
            Predictor::built_in().unwrap(),
        );
        let (folder, broken) = (tempfile::tempdir().unwrap(), Arc::<AtomicBool>::default());
        let store = Store::create(&Database::Sqlite(folder.path().join("db"))).await.unwrap();
        let services = Services {
            inference: model.unless(broken.clone()),
            translations: Translations::load(&[]).unwrap().into(),
            agents: Agents::default(),
            chat: Default::default(),
            capacity: Arc::default(),
            scrubber: Default::default(),
        };
        let (settings, game, rng) = (Settings::default(), GameId("g".into()), &mut rand::rng());
        let deals = Deal::all(&settings.draw(rng).unwrap(), settings.roles, rng);
        let players = vec![person("speaker"), person("listener")];
        let record =
            reference::Record::new(game.clone(), Language::english(), settings, players, deals, 0);
        store.commit(vec![Write::game(&record)]).await.unwrap();
        let rooms = Rooms::new(store.claim(DEMO).await.unwrap().unwrap(), services);
        Self { rooms, broken, game, _folder: folder }
    }

    /// Returns once each message is acknowledged.
    async fn describe(&self, texts: &[&str]) {
        let (link, mut inbox) = Link::new();
        let seated = self.rooms.open(&self.game).join(person("speaker"), link).await.unwrap();
        for &text in texts {
            seated
                .act(Action::Say { id: text.into(), round: 1, text: text.into(), trace: None })
                .await;
            while !matches!(inbox.next().await.unwrap(), Delivery::Frame(frame) if matches!(*frame, ServerFrame::Ack { .. }))
            {
            }
        }
    }

    async fn scores(&self) -> usize {
        let record = self.rooms.store.game::<Reference>(&self.game).await.unwrap();
        record.round(1).messages.iter().filter(|message| message.score.is_some()).count()
    }

    async fn await_scores(&self, count: usize) {
        for _ in 0..600 {
            if self.scores().await == count {
                return;
            }
            clock::sleep_until(Some(clock::now() + 100)).await;
        }
        panic!("the scores never came");
    }
}

#[tokio::test]
async fn chat_goes_on_while_the_model_fails_and_the_scores_come_later() {
    let lab = Lab::new().await;
    lab.broken.store(true, Relaxed);
    lab.describe(&["green", "dull"]).await;
    assert_eq!(lab.scores().await, 0);
    lab.broken.store(false, Relaxed);
    lab.await_scores(2).await;
}

#[tokio::test]
async fn chat_goes_on_while_the_model_is_busy_and_it_outlives_a_panic() {
    let lab = Lab::new().await;
    let ((begun, busy), (release, held)) = (oneshot::channel(), oneshot::channel::<()>());
    let stall = lab.rooms.services.inference.run(move |_| -> Result<(), ModelError> {
        begun.send(()).unwrap();
        _ = held.blocking_recv();
        panic!("as the test asks")
    });
    let chat = async {
        busy.await.unwrap();
        lab.describe(&["green", "dull"]).await;
        assert_eq!(lab.scores().await, 0);
        drop(release);
    };
    assert!(tokio::join!(stall, chat).0.is_none());
    lab.await_scores(2).await;
}

#[tokio::test]
async fn the_next_owner_scores_a_game_that_ended_unscored_and_the_last_cannot_write() {
    let lab = Lab::new().await;
    lab.broken.store(true, Relaxed);
    lab.describe(&["green"]).await;
    lab.rooms.open(&lab.game).stop().await.unwrap();
    let Rooms { store, services, .. } = lab.rooms.clone();
    store.lease.cancel();
    let record = store.game::<Reference>(&lab.game).await.unwrap();
    assert!(store.commit(vec![Write::settled(&record)]).await.is_err());

    lab.broken.store(false, Relaxed);
    Rooms::new(store.claim(DEMO).await.unwrap().unwrap(), services).resume(DEMO).await.unwrap();
    lab.await_scores(1).await;
}
