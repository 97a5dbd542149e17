use axum::{http::HeaderValue, response::Response};

/// Swatches and bars are painted through `style` attributes; nothing else is inline.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src-attr 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

/// Adds each security header that a route has not set for itself.
pub async fn secure(mut response: Response) -> Response {
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("cross-origin-opener-policy", "same-origin"),
        ("permissions-policy", "camera=(), microphone=(), geolocation=()"),
        // A study's address holds a platform id.
        ("referrer-policy", "no-referrer"),
        ("x-content-type-options", "nosniff"),
        ("x-frame-options", "DENY"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// For a page that one of our own shows in a frame.
pub fn framed() -> [(&'static str, String); 2] {
    let policy = POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'");
    [("content-security-policy", policy), ("x-frame-options", "SAMEORIGIN".into())]
}
