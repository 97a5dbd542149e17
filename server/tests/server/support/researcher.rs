use ureq::{Agent, Body, http::Response};

use super::Server;

pub const SECRET: &str = "correct-horse-battery";

/// A browser on the dashboard. It follows no redirect.
pub struct Researcher {
    pub address: String,
    pub origin: String,
    pub cookie: String,
}

pub struct Answer {
    pub status: u16,
    pub text: String,
    pub location: String,
    pub cookie: String,
}

impl Researcher {
    pub fn stranger(server: &Server) -> Self {
        Self {
            address: server.address.clone(),
            origin: format!("http://{}", server.address),
            cookie: String::new(),
        }
    }

    pub fn signed_in(server: &Server) -> Self {
        let stranger = Self::stranger(server);
        let cookie = stranger.post("/admin/sign-in", &[("secret", SECRET)]).cookie;
        Self { cookie: cookie.split(';').next().unwrap().into(), ..stranger }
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
    Answer {
        status: response.status().as_u16(),
        text: response.body_mut().read_to_string().unwrap(),
        location,
        cookie,
    }
}
