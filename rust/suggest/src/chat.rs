//! One question to a model: what each fault means, and which are worth another try.

use crate::ModelSettings;
use crate::endpoint::{Endpoint, Response};
use crate::reply::{self, Variant};
use crossbeam_channel::{Receiver, RecvTimeoutError};
use mutiny_engine::{Cancel, Error, Result};
use mutiny_report::printable;
use serde_json::Value;
use std::time::Duration;

const ATTEMPTS: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const TICK: Duration = Duration::from_millis(50);
const LONGEST_QUOTE: usize = 300;
/// As an error's `code` or `type`. Waiting does not cure these, though they come as 429.
const OUT_OF_CREDIT: [&str; 2] = ["insufficient_quota", "credit_balance_exhausted"];
const TOO_LONG: [&str; 2] = ["context_length_exceeded", "exceed_context_size_error"];

pub struct Chat<'a> {
    endpoint: Endpoint,
    requests_left: usize,
    cancel: &'a Cancel,
    note: &'a dyn Fn(String),
}

pub enum Answer {
    Variants(Vec<Variant>),
    /// Why. Another function may fare better.
    Nothing(String),
}

enum Fault {
    /// Worth another try, no sooner than the server says.
    Passing(String, Option<Duration>),
    /// The model wrote no variant this time.
    Barren(&'static str),
    Lasting(String),
}

impl<'a> Chat<'a> {
    pub fn new(endpoint: Endpoint, settings: &ModelSettings, cancel: &'a Cancel, note: &'a dyn Fn(String)) -> Self {
        Self { endpoint, requests_left: settings.max_requests, cancel, note }
    }

    pub fn is_spent(&self) -> bool {
        self.requests_left == 0
    }

    /// A retry sends the same body.
    pub fn ask(&mut self, body: &str, function: &str) -> Result<Answer> {
        let (server, mut attempt) = (self.endpoint.name().to_owned(), 0);
        let stop = |why: String| Error::Setup(format!("{server} {why}. What was saved stays"));
        loop {
            (attempt, self.requests_left) = (attempt + 1, self.requests_left - 1);
            let is_last = attempt == ATTEMPTS || self.is_spent();
            let outcome = self.post(body)?.map_err(unreached).and_then(|response| self.read(&response, function));
            let (why, wait) = match outcome {
                Ok(answer) => return Ok(answer),
                Err(Fault::Lasting(why)) => return Err(stop(why)),
                Err(Fault::Barren(why)) if is_last => return Ok(Answer::Nothing(format!("the server {why}"))),
                Err(Fault::Barren(why)) => (why.into(), Duration::ZERO),
                Err(Fault::Passing(why, _)) if is_last => return Err(stop(format!("{why}, on try {attempt}"))),
                Err(Fault::Passing(why, wait)) => (why, wait.unwrap_or(FIRST_WAIT * attempt)),
            };
            if wait > LONGEST_WAIT {
                return Err(stop(format!("{why}, and wants a wait of {} s; try again then", wait.as_secs())));
            }
            (self.note)(format!("{server} {why}. Trying again in {} s.", wait.as_secs()));
            self.receive(&crossbeam_channel::after(wait))?;
        }
    }

    /// On a thread of its own, since a request cannot be interrupted.
    fn post(&self, body: &str) -> Result<Result<Response, ureq::Error>> {
        self.cancel.check()?;
        let (endpoint, body, (sender, receiver)) =
            (self.endpoint.clone(), body.to_owned(), crossbeam_channel::bounded(1));
        std::thread::spawn(move || sender.send(endpoint.post(&body)).is_ok());
        self.receive(&receiver)
    }

    fn receive<T>(&self, receiver: &Receiver<T>) -> Result<T> {
        loop {
            match receiver.recv_timeout(TICK) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => self.cancel.check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(Error::Internal("a request crashed".into())),
            }
        }
    }

    fn read(&self, response: &Response, function: &str) -> Result<Answer, Fault> {
        let json: Value = serde_json::from_str(&response.body).unwrap_or_default();
        let (error, choice) = (&json["error"], &json["choices"][0]);
        let said = [&error["message"], error, &json["message"]].into_iter().find_map(Value::as_str);
        let quote = self.quote(said.unwrap_or(&response.body));
        let is_among = |codes: [&str; 2]| codes.iter().any(|code| error["code"] == *code || error["type"] == *code);
        let answered = format!("answered {}{quote}", response.status);
        Err(match response.status {
            200..300 if choice.is_object() => return self.read_choice(choice, function),
            200..300 if response.body.trim().is_empty() || json["choices"].is_array() => {
                Fault::Barren("sent an empty reply")
            }
            200..300 if !error.is_null() => Fault::Passing(format!("reported an error{quote}"), None),
            200..300 => Fault::Lasting(format!("sent no chat completion{quote}; check the address")),
            300..=399 => {
                Fault::Lasting("redirects elsewhere, which Mutiny does not follow; give the final address".into())
            }
            401 | 403 => Fault::Lasting(format!("refused the key, or wants one: it {answered}; check the key")),
            404 | 405 => {
                Fault::Lasting(format!("{answered}; check the model's name, and the address, which often ends in /v1"))
            }
            status if status == 402 || is_among(OUT_OF_CREDIT) => {
                Fault::Lasting(format!("{answered}; check the account's credit"))
            }
            status if status == 413 || is_among(TOO_LONG) => {
                return Ok(Answer::Nothing("it is too long for the model's context".into()));
            }
            408 | 409 | 429 | 500.. => Fault::Passing(answered, response.retry_after),
            _ => Fault::Lasting(answered),
        })
    }

    fn read_choice(&self, choice: &Value, function: &str) -> Result<Answer, Fault> {
        let (message, end) = (&choice["message"], &choice["finish_reason"]);
        let (content, is_cut_off) =
            (message["content"].as_str().unwrap_or_default(), end == "length" || end == "content_filter");
        let variants = reply::variants(&self.endpoint.without_key(content), function, is_cut_off);
        let cure = "ask for fewer variants, or let the model write more";
        if !variants.is_empty() {
            if is_cut_off {
                (self.note)(format!("The reply on `{function}` was cut off, and its whole variants are used; {cure}."));
            }
            Ok(Answer::Variants(variants))
        } else if end == "length" {
            Ok(Answer::Nothing(format!("the reply was cut off before a whole variant; {cure}")))
        } else if is_cut_off || message["refusal"].is_string() {
            Ok(Answer::Nothing(format!(
                "the model refused{}",
                self.quote(message["refusal"].as_str().unwrap_or_default())
            )))
        } else {
            Err(Fault::Barren(if content.trim().is_empty() {
                "sent an empty reply"
            } else {
                "sent a reply with no code"
            }))
        }
    }

    /// The server's own words in brackets, safe to show.
    fn quote(&self, text: &str) -> String {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        let start: String = self.endpoint.without_key(&words).chars().take(LONGEST_QUOTE).collect();
        if start.is_empty() { start } else { format!(" ({})", printable(&start)) }
    }
}

fn unreached(error: ureq::Error) -> Fault {
    use std::io::ErrorKind::{ConnectionAborted, ConnectionReset, UnexpectedEof};
    match error {
        ureq::Error::Timeout(_) => Fault::Passing("did not answer in time (see the request timeout)".into(), None),
        ureq::Error::Io(cause) if matches!(cause.kind(), ConnectionAborted | ConnectionReset | UnexpectedEof) => {
            Fault::Passing("broke off its reply".into(), None)
        }
        ureq::Error::BodyExceedsLimit(bytes) => {
            Fault::Lasting(format!("sent over {} MB, which is refused", bytes >> 20))
        }
        error => Fault::Lasting(format!("cannot be reached ({error}); check the address, and that the server runs")),
    }
}
