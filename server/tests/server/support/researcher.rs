use futures_util::StreamExt;
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async,
    tungstenite::{Error, Message, client::IntoClientRequest},
};
use ureq::{Agent, Body, http::Response};

use super::Server;

pub const SECRET: &str = "correct-horse-battery";
pub const PASSWORD: &str = "four 随机 common words";

/// A browser on the dashboard. It follows no redirect.
pub struct Researcher {
    pub address: String,
    pub origin: String,
    pub cookie: String,
}

pub struct Answer {
    pub status: u16,
    pub text: String,
    pub bytes: Vec<u8>,
    pub location: String,
    pub cookie: String,
}

/// The live part of a page.
pub struct Live(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Live {
    /// `None` once the server has closed it.
    pub async fn next(&mut self) -> Option<String> {
        loop {
            if let Message::Text(html) = self.0.next().await?.ok()? {
                return Some(html.to_string());
            }
        }
    }
}

impl Answer {
    /// The text between `start` and the next tag or quotation mark.
    pub fn after(&self, start: &str) -> String {
        let (_, rest) = self.text.split_once(start).unwrap_or_else(|| panic!("{}", self.text));
        rest.split(['<', '"']).next().unwrap().into()
    }

    /// The figures in the page's tiles.
    pub fn tiles(&self) -> Vec<&str> {
        self.text.split("<dd>").skip(1).map(|rest| rest.split('<').next().unwrap()).collect()
    }

    /// The link for choosing a password that the page shows.
    pub fn invitation(&self) -> String {
        format!("/admin/invitation/{}", self.after("/admin/invitation/"))
    }
}

impl Researcher {
    pub fn stranger(server: &Server) -> Self {
        Self {
            address: server.address.clone(),
            origin: format!("http://{}", server.address.split('/').next().unwrap()),
            cookie: String::new(),
        }
    }

    pub fn signed_in(server: &Server) -> Self {
        Self::stranger(server).entering("/admin/sign-in", &[("secret", SECRET)])
    }

    /// Another browser, with whatever session this form gives it.
    pub fn entering(&self, path: &str, form: &[(&str, &str)]) -> Self {
        let cookie = self.post(path, form).cookie.split(';').next().unwrap().into();
        Self { address: self.address.clone(), origin: self.origin.clone(), cookie }
    }

    /// Returns the browser of whoever accepted, and their account's page.
    pub fn invite(&self, name: &str, role: &str, study: &str) -> (Self, String) {
        let page =
            self.post("/admin/accounts", &[("name", name), ("role", role), ("study", study)]);
        let invited =
            self.entering(&page.invitation(), &[("password", PASSWORD), ("again", PASSWORD)]);
        (invited, format!("/admin/accounts/{}", page.after("/admin/accounts/")))
    }

    /// The error is the status of a refusal.
    pub async fn watch(&self, path: &str) -> Result<Live, u16> {
        let mut request = format!("ws://{}{path}", self.address).into_client_request().unwrap();
        request.headers_mut().insert("origin", self.origin.parse().unwrap());
        request.headers_mut().insert("cookie", self.cookie.parse().unwrap());
        match connect_async(request).await {
            Ok((socket, _)) => Ok(Live(socket)),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub fn get(&self, path: &str) -> Answer {
        read(
            agent()
                .get(format!("http://{}{path}", self.address))
                .header("cookie", &self.cookie)
                .call()
                .unwrap(),
        )
    }

    pub fn post(&self, path: &str, form: &[(&str, &str)]) -> Answer {
        let request = agent().post(format!("http://{}{path}", self.address));
        read(
            request
                .header("cookie", &self.cookie)
                .header("origin", &self.origin)
                .send_form(form.iter().copied())
                .unwrap(),
        )
    }

    pub fn send(&self, path: &str, media_type: &str, body: &[u8]) -> Answer {
        let request = agent().post(format!("http://{}{path}", self.address));
        let request = request.header("cookie", &self.cookie).header("origin", &self.origin);
        read(request.header("content-type", media_type).send(body).unwrap())
    }

    /// Sends a form from each of these browsers at the same moment, and returns the statuses.
    pub fn race(browsers: &[&Self], path: &str, form: &[(&str, &str)]) -> Vec<u16> {
        std::thread::scope(|scope| {
            let sent = Vec::from_iter(
                browsers.iter().map(|one| scope.spawn(|| one.post(path, form).status)),
            );
            sent.into_iter().map(|thread| thread.join().unwrap()).collect()
        })
    }

    /// The lines of the study `test`'s JSON Lines export that have this `type`.
    pub fn exported(&self, kind: &str) -> Vec<serde_json::Value> {
        let text = self.get("/admin/study/test/download?format=jsonl").text;
        let lines = text.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
        lines.filter(|line| line["type"] == kind).collect()
    }

    /// The page of whoever has this platform id in the study `test`.
    pub fn person(&self, platform_id: &str) -> String {
        self.post("/admin/study/test/people", &[("value", platform_id)]).location
    }

    /// How many rounds a study's table of accuracy counts for its players.
    pub fn rounds_counted(&self, study: &str) -> usize {
        let page = self.get(&format!("/admin/study/{study}")).text;
        let rows = page.split("<tr>").filter(|row| !row.contains(">the model<"));
        let counts = rows.flat_map(|row| row.split("<small>of ").skip(1));
        counts.map(|rest| rest.split('<').next().unwrap().parse::<usize>().unwrap()).sum()
    }

    /// The first link on a page that starts with `prefix`.
    pub fn link(&self, page: &str, prefix: &str) -> String {
        let text = self.get(page).text;
        let link = text
            .split("href=\"")
            .map(|rest| rest.split('"').next().unwrap())
            .find(|link| link.starts_with(prefix));
        link.unwrap_or_else(|| panic!("no {prefix} in {text}")).into()
    }
}

fn agent() -> Agent {
    Agent::config_builder().http_status_as_error(false).max_redirects(0).build().into()
}

fn read(mut response: Response<Body>) -> Answer {
    let header =
        |name| response.headers().get(name).map_or("", |value| value.to_str().unwrap()).to_owned();
    let (location, cookie) = (header("location"), header("set-cookie"));
    let bytes = response.body_mut().read_to_vec().unwrap();
    Answer {
        status: response.status().as_u16(),
        text: String::from_utf8_lossy(&bytes).into(),
        bytes,
        location,
        cookie,
    }
}
