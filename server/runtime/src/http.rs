//! How this server calls others.

use reqwest::{Client, ClientBuilder, redirect::Policy};

/// With no redirect and no proxy, a request and its key reach only the address that the host gave.
pub fn client_for(url: &str) -> ClientBuilder {
    #[expect(
        deprecated,
        reason = "sqlx builds ring already, and aws-lc would be a second C library"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = Client::builder().redirect(Policy::none()).no_proxy();
    // So that a machine with no root certificates can still reach a local server.
    if url.starts_with("http:") { client.tls_certs_only([]) } else { client }
}
