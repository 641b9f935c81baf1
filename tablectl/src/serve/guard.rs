//! Keeps other sites' pages out, and sets the headers that keep ours to itself.

use super::Options;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::net::IpAddr;
use std::sync::Arc;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; media-src 'self' blob:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub async fn guard(State(options): State<Arc<Options>>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), &options) {
        Ok(()) => next.run(request).await,
        Err(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A name could be another site's that now points here. An address cannot.
fn check(headers: &HeaderMap, options: &Options) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_ours = host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        let is_our_address = |it: IpAddr| it.is_loopback() || !options.listen.is_loopback();
        name.trim_matches(['[', ']']).parse().is_ok_and(is_our_address)
            || name.eq_ignore_ascii_case("localhost")
            || options.allow_host.iter().any(|allowed| allowed.eq_ignore_ascii_case(name))
    });
    if !is_ours || host.contains('@') {
        return Err(
            "This Host is foreign. To use a name, start the server with --allow-host NAME.",
        );
    }
    let is_same_site = |origin: &HeaderValue| {
        let site = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        matches!(site, Some(("http" | "https", site)) if site.eq_ignore_ascii_case(host))
    };
    match headers.get_all(header::ORIGIN).iter().all(is_same_site) {
        true => Ok(()),
        false => Err("This Origin is foreign."),
    }
}
