//! The server's address and key, and one HTTP request to it.

use crate::ModelSettings;
use mutiny_engine::{Error, Result};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::TlsConfig;

const PATH: &str = "/chat/completions";
const LARGEST_REPLY: u64 = 4 << 20;
const HIDDEN_KEY: &str = "(the key)";

#[derive(Clone)]
pub struct Endpoint {
    url: Uri,
    key: Option<String>,
    agent: Agent,
}

pub struct Response {
    pub status: u16,
    pub retry_after: Option<Duration>,
    pub body: String,
}

impl Endpoint {
    /// `None` when no address is set.
    pub fn new(settings: &ModelSettings) -> Result<Option<Self>> {
        let Some(typed) = &settings.model_url else { return Ok(None) };
        // The message leaves the address out, since a key may have been pasted in its place.
        let url = full_url(typed).ok_or_else(|| {
            Error::Usage("the model's address must be like http://127.0.0.1:8080/v1, with no user or password".into())
        })?;
        if settings.api_key.as_ref().is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic())) {
            return Err(Error::Usage("the key holds a space or an unusual character; copy it again".into()));
        }
        #[allow(deprecated, reason = "the other provider needs more than a C compiler to build")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(Arc::new(provider));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("mutiny/", env!("CARGO_PKG_VERSION")))
            .timeout_global(Some(Duration::from_secs(settings.request_timeout as u64)))
            .http_status_as_error(false)
            // The code goes only where the user said.
            .max_redirects(0);
        let config = if is_local(&url) { config.proxy(None) } else { config };
        Ok(Some(Self { url, key: settings.api_key.clone(), agent: config.build().new_agent() }))
    }

    /// The host and port, for messages.
    pub fn name(&self) -> &str {
        self.url.authority().map_or("", |authority| authority.as_str())
    }

    /// What precedes the body, for a dry run.
    pub fn head(&self) -> String {
        let key = self.key.as_ref().map(|_| format!("Authorization: Bearer {HIDDEN_KEY}\n")).unwrap_or_default();
        format!("POST {}\nContent-Type: application/json\n{key}", self.url)
    }

    pub fn warning(&self) -> Option<String> {
        let is_exposed = self.url.scheme_str() == Some("http") && !is_local(&self.url);
        is_exposed.then(|| format!("What is sent to {} is not encrypted, since its address is not https.", self.name()))
    }

    /// A server may quote the key.
    pub fn without_key(&self, text: &str) -> String {
        // A local server takes any word as its key, and hiding that would garble the text.
        const SHORTEST_SECRET: usize = 8;
        self.key
            .iter()
            .filter(|key| key.len() >= SHORTEST_SECRET)
            .fold(text.into(), |text, key| text.replace(key, HIDDEN_KEY))
    }

    pub fn post(&self, body: &str) -> Result<Response, ureq::Error> {
        let request = self.agent.post(&self.url).content_type("application/json");
        let request =
            self.key.iter().fold(request, |request, key| request.header("Authorization", format!("Bearer {key}")));
        let mut response = request.send(body)?;
        let retry_after = response.headers().get("retry-after").and_then(|value| wait_of(value.to_str().ok()?));
        let body = response.body_mut().with_config().limit(LARGEST_REPLY).lossy_utf8(true).read_to_string()?;
        Ok(Response { status: response.status().as_u16(), retry_after, body })
    }
}

fn full_url(typed: &str) -> Option<Uri> {
    let (base, query) = typed.split_at(typed.find('?').unwrap_or(typed.len()));
    let url: Uri = format!("{}{PATH}{query}", base.trim_end_matches('/').trim_end_matches(PATH)).parse().ok()?;
    (matches!(url.scheme_str()?, "http" | "https") && !url.authority()?.as_str().contains('@')).then_some(url)
}

fn is_local(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default();
    host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// `Retry-After` holds seconds or a date.
fn wait_of(value: &str) -> Option<Duration> {
    match value.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => Some(httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).unwrap_or_default()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_be_given_with_or_without_its_last_part() {
        let full = |typed| full_url(typed).map(|url| url.to_string());
        for typed in ["http://[::1]:1/v1", "http://[::1]:1/v1/", "http://[::1]:1/v1/chat/completions"] {
            assert_eq!(full(typed).as_deref(), Some("http://[::1]:1/v1/chat/completions"));
            assert!(is_local(&full_url(typed).unwrap()));
        }
        assert_eq!(full("https://a.test/b?c=d").as_deref(), Some("https://a.test/b/chat/completions?c=d"));
        assert_eq!(
            ["localhost:8080", "file:///a", "http://me:secret@a.test", "sk-123"].map(full),
            [None, None, None, None]
        );
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        assert_eq!(wait_of("7"), Some(Duration::from_secs(7)));
        assert_eq!(wait_of("Sun, 06 Nov 1994 08:49:37 GMT"), Some(Duration::ZERO));
        assert!(wait_of("Sat, 06 Nov 2094 08:49:37 GMT").unwrap() > Duration::from_secs(3600));
        assert_eq!(["soon", "-1", "NaN"].map(wait_of), [None; 3]);
    }
}
