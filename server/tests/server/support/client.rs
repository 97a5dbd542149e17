use std::time::Duration;

use deixis_protocol::{Action, ClientFrame, Entry, ItemView, Line, Refusal, ServerFrame, View};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async, tungstenite::Message};

use super::Server;

/// Only so that a broken test fails instead of hanging.
const GIVE_UP: Duration = Duration::from_secs(60);

/// A player who keeps track of the game as the page does.
pub struct Client {
    pub socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub token: String,
    pub entry: Entry,
    view: Option<View>,
    pub item: Option<ItemView>,
    pub chat: Vec<Line>,
    /// Every frame received, as it was sent.
    pub received: Vec<String>,
}

impl Client {
    pub async fn new(server: &Server, entry: Entry) -> Self {
        Self::greet(server, format!("{:032x}", rand::random::<u128>()), entry).await
    }

    /// A second connection from the same browser.
    pub async fn again(&self, server: &Server) -> Self {
        Self::greet(server, self.token.clone(), self.entry.clone()).await
    }

    /// Comes back as the page does: again and again, until it has its seat or its stage.
    pub async fn resume(&mut self, server: &Server) -> ServerFrame {
        server.await_health("ok").await;
        loop {
            *self = self.again(server).await;
            match self.next().await {
                ServerFrame::Unavailable => tokio::time::sleep(Duration::from_millis(100)).await,
                frame => return frame,
            }
        }
    }

    /// Reads frames until the server says to come back later.
    pub async fn interrupted(&mut self) {
        self.find(|frame| (frame == ServerFrame::Unavailable).then_some(())).await
    }

    pub async fn greet(server: &Server, token: String, entry: Entry) -> Self {
        let mut client = Self::connect(server, token.clone(), entry.clone()).await;
        client
            .send(ClientFrame::Hello {
                protocol: deixis_protocol::VERSION,
                token,
                entry,
                confirms: false,
                groups: true,
            })
            .await;
        client
    }

    pub async fn connect(server: &Server, token: String, entry: Entry) -> Self {
        let (socket, _) = connect_async(format!("ws://{}/ws", server.address)).await.unwrap();
        Self {
            socket,
            token,
            entry,
            view: None,
            item: None,
            chat: Vec::new(),
            received: Vec::new(),
        }
    }

    pub fn view(&self) -> &View {
        self.view.as_ref().expect("seated")
    }

    pub async fn send(&mut self, frame: ClientFrame) {
        self.send_raw(serde_json::to_string(&frame).unwrap().into()).await;
    }

    pub async fn send_raw(&mut self, message: Message) {
        self.socket.send(message).await.unwrap();
    }

    pub async fn next(&mut self) -> ServerFrame {
        let text = loop {
            let message = tokio::time::timeout(GIVE_UP, self.socket.next()).await;
            let message =
                message.unwrap_or_else(|_| panic!("nothing after {:?}", self.received.last()));
            if let Message::Text(text) = message.expect("the socket is open").unwrap() {
                break text.to_string();
            }
        };
        let frame: ServerFrame = serde_json::from_str(&text).unwrap();
        self.received.push(text);
        match frame.clone() {
            ServerFrame::Seated { view, chat, .. } => (self.view, self.chat) = (Some(view), chat),
            ServerFrame::View { view, .. } => {
                self.chat.retain(|line| line.round == view.round);
                self.view = Some(view);
            }
            ServerFrame::Item { view, .. } => self.item = Some(view),
            ServerFrame::Said(line) => self.chat.push(line),
            _ => {}
        }
        frame
    }

    /// Reads frames until `pick` takes one.
    pub async fn find<T>(&mut self, pick: impl Fn(ServerFrame) -> Option<T>) -> T {
        let search = async {
            loop {
                if let Some(found) = pick(self.next().await) {
                    return found;
                }
            }
        };
        tokio::time::timeout(GIVE_UP, search)
            .await
            .unwrap_or_else(|_| panic!("not found in {:#?}", self.received))
    }

    /// Reads frames until the game looks so.
    pub async fn until(&mut self, done: impl Fn(&View, &[Line]) -> bool) {
        let search = async {
            while !self.view.as_ref().is_some_and(|view| done(view, &self.chat)) {
                self.next().await;
            }
        };
        tokio::time::timeout(GIVE_UP, search)
            .await
            .unwrap_or_else(|_| panic!("not reached in {:#?}", self.received))
    }

    pub async fn round(&mut self, round: usize) {
        self.until(|view, _| view.round == round).await;
    }

    pub async fn lines(&mut self, count: usize) {
        self.until(|_, chat| chat.len() >= count).await;
    }

    pub async fn answer(&mut self) -> Result<(), Refusal> {
        self.find(|frame| match frame {
            ServerFrame::Ack { .. } => Some(Ok(())),
            ServerFrame::Refused { reason, .. } => Some(Err(reason)),
            _ => None,
        })
        .await
    }

    pub async fn act(
        &mut self,
        action: impl FnOnce(String, usize) -> Action,
    ) -> Result<(), Refusal> {
        let round = self.view.as_ref().map_or(1, |view| view.round);
        self.send(ClientFrame::Action(action(format!("{:x}", rand::random::<u64>()), round))).await;
        self.answer().await
    }

    pub async fn say(&mut self, text: &str) -> Result<(), Refusal> {
        self.act(|id, round| Action::Say { id, round, text: text.into(), trace: None }).await
    }

    pub async fn click(&mut self, place: usize) -> Result<(), Refusal> {
        self.act(|id, round| Action::Click { id, round, place, trace: None }).await
    }
}
