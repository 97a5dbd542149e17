//! The few plain HTTP requests, which block.

use std::time::Duration;

use anyhow::{Context, Result};
use ureq::{Agent, Body, http::Response};

/// Follows no redirect and uses no proxy, so that a request goes only where it is aimed.
pub fn agent(timeout: Duration) -> Agent {
    let config = Agent::config_builder().proxy(None).max_redirects(0);
    config.timeout_global(Some(timeout)).build().into()
}

pub fn header<'a>(response: &'a Response<Body>, name: &str) -> &'a str {
    response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

pub fn cookie(response: &Response<Body>) -> Result<String> {
    let (cookie, _) = header(response, "set-cookie").split_once(';').context("no cookie came")?;
    Ok(cookie.into())
}

/// Reads the body, and counts its bytes as they were sent.
pub fn length(response: Response<Body>) -> Result<u64> {
    Ok(std::io::copy(&mut response.into_body().into_reader(), &mut std::io::sink())?)
}
