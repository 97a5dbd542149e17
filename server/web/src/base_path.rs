//! Serves everything under a path, such as `/lab`.
//!
//! Routes, links, redirects and cookies are all written as if for the root. The path is taken off
//! each request here, and put into each answer, so no page can forget it.

use std::{
    borrow::Cow,
    fmt,
    str::FromStr,
    sync::{Arc, LazyLock},
};

use axum::{
    Router,
    body::to_bytes,
    extract::State,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware,
    response::Response,
    routing::get_service,
};
use cookie::Cookie;
use deixis_protocol::{Referent, ServerFrame};
use regex::{Captures, Regex};
use url::Url;

/// Our HTML escapes `<` in text, and `>` and `"` in attributes, so nobody's words can match these.
static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("<[a-z][^<>]*>").expect("well formed"));
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"( (?:href|src|action|formaction|data-live|data-path)=")(/[^"]*)"#)
        .expect("well formed")
});

/// Empty, or with a slash at its start and none at its end.
#[derive(Clone, Default)]
pub struct BasePath(Arc<str>);

impl FromStr for BasePath {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_plain = |part: &str| {
            part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.~".contains(c))
                && !part.chars().all(|c| c == '.')
        };
        let parts = text.trim().split('/').filter(|part| !part.is_empty());
        if !parts.clone().all(is_plain) {
            return Err("give only a path, such as /lab, of letters, digits and - _ . ~");
        }
        match parts.flat_map(|part| ["/", part]).collect::<String>() {
            path if path == "/healthz" => Err("the health check is there; choose another path"),
            path => Ok(Self(path.into())),
        }
    }
}

impl fmt::Display for BasePath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl BasePath {
    pub fn mount(&self, site: Router) -> Router {
        if self.0.is_empty() {
            return site;
        }
        Router::new()
            .route("/healthz", get_service(site.clone()))
            .nest_service(&self.0, site)
            .fallback((StatusCode::NOT_FOUND, format!("Deixis is at {self}/\n")))
            .layer(middleware::map_response_with_state(self.clone(), answer))
    }

    /// A path as a browser has to ask for it. Any other address stays as it is.
    pub fn at(&self, address: &str) -> String {
        let is_ours = address.starts_with('/') && !address.starts_with("//");
        if is_ours { format!("{self}{address}") } else { address.into() }
    }

    /// The inverse of [`Self::at`].
    pub fn within<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.strip_prefix(&*self.0)
    }

    /// A whole link for use elsewhere, by the origin that a form or a socket came from.
    pub fn link(&self, request: &HeaderMap, path: &str) -> Option<Url> {
        let origin: Url = request.get(header::ORIGIN)?.to_str().ok()?.parse().ok()?;
        origin.join(&self.at(path)).ok()
    }

    /// For HTML that leaves by a socket. Pages need no such call.
    pub fn html<'a>(&self, html: &'a str) -> Cow<'a, str> {
        if self.0.is_empty() {
            return html.into();
        }
        let address = |found: &Captures| format!("{}{}", &found[1], self.at(&found[2]));
        TAG.replace_all(html, |tag: &Captures| ADDRESS.replace_all(&tag[0], address).into_owned())
    }

    /// Pictures are stored under addresses from the root, since the path may change.
    pub fn frame(&self, frame: &mut ServerFrame) {
        let html = match frame {
            _ if self.0.is_empty() => return,
            ServerFrame::Stage { html, .. } => html,
            ServerFrame::Seated { view, .. } | ServerFrame::View { view, .. } => {
                let shown = view.referents.iter_mut().filter_map(|referent| match referent {
                    Referent::Picture(address) => Some(address),
                    Referent::Color(_) => None,
                });
                shown.chain(&mut view.upcoming).for_each(|address| *address = self.at(address));
                &mut view.briefing
            }
            _ => return,
        };
        *html = html.as_deref().map(|html| self.html(html).into_owned());
    }

    fn cookie(&self, text: &str) -> Option<String> {
        let mut cookie = Cookie::parse(text).ok()?;
        cookie.set_path(self.at(cookie.path().unwrap_or("/")));
        Some(cookie.to_string())
    }
}

async fn answer(State(base): State<BasePath>, response: Response) -> Result<Response, StatusCode> {
    let (mut head, body) = response.into_parts();
    for (name, value) in &mut head.headers {
        let moved = match value.to_str() {
            Ok(address) if name == header::LOCATION => Some(base.at(address)),
            Ok(cookie) if name == header::SET_COOKIE => base.cookie(cookie),
            _ => None,
        };
        if let Some(Ok(moved)) = moved.map(HeaderValue::try_from) {
            *value = moved;
        }
    }
    let media_type = head.headers.get(header::CONTENT_TYPE);
    if !media_type.is_some_and(|media_type| media_type.as_bytes().starts_with(b"text/html")) {
        return Ok(Response::from_parts(head, body));
    }
    let page = to_bytes(body, usize::MAX).await.or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    head.headers.remove(header::CONTENT_LENGTH);
    Ok(Response::from_parts(head, base.html(&String::from_utf8_lossy(&page)).into_owned().into()))
}

#[cfg(test)]
mod tests {
    use maud::html;

    use super::*;

    #[test]
    fn a_path_is_taken_as_people_type_it_or_refused() {
        let read = |text: &str| text.parse::<BasePath>().ok().map(|base| base.to_string());
        for (typed, path) in [("", ""), ("/", ""), ("lab", "/lab"), (" /~a/b.c/ ", "/~a/b.c")] {
            assert_eq!(read(typed).unwrap(), path);
        }
        for typed in ["https://a.test/lab", "/my lab", "/a/..", "/{a}", "/a?b", "/é", "healthz/"] {
            assert_eq!(read(typed), None, "{typed}");
        }
    }

    #[test]
    fn our_addresses_move_and_nobodys_words_do() {
        let typed = r#"<a href="/x"> src="/y""#;
        let page = |home: &str| {
            let page = html! {
                a title=(typed) href=(home) { (typed) }
                a href="//a.test/" {} a href="https://a.test/" {} a href="?page=2" {}
            };
            // Markdown leaves the quotation marks in its text as they are.
            page.into_string() + r#"<p>type src="/z"</p>"#
        };
        assert_eq!("/lab".parse::<BasePath>().unwrap().html(&page("/")), page("/lab/"));
    }
}
