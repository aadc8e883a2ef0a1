//! Stands in for a model's server on loopback, and gives the replies that a test has written.

use parking_lot::Mutex;
use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;

/// A whole HTTP response. An empty one is never sent, and the connection stays open.
#[derive(Clone)]
pub struct Reply(pub String);

impl Reply {
    pub const SILENCE: Self = Self(String::new());

    /// Each of `headers` ends in CRLF.
    pub fn http(status: u16, headers: &str, body: &str) -> Self {
        Self(format!(
            "HTTP/1.1 {status} X\r\nConnection: close\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    pub fn error(status: u16, headers: &str, error: Value) -> Self {
        Self::http(status, headers, &json!({ "error": error }).to_string())
    }

    pub fn chat(content: &str, finish_reason: &str) -> Self {
        let choice = json!({ "message": { "role": "assistant", "content": content }, "finish_reason": finish_reason });
        Self::http(200, "", &json!({ "choices": [choice] }).to_string())
    }

    /// With the talk that models add.
    pub fn variants(functions: &[&str]) -> Self {
        let blocks = functions.iter().map(|function| format!("Next:\n```gdscript\n# A bug\n{function}\n```\n"));
        Self::chat(&format!("Certainly!\n{}I hope this helps.", String::from_iter(blocks)), "stop")
    }
}

pub struct MockModel {
    address: SocketAddr,
    requests: Arc<Mutex<Vec<String>>>,
}

impl MockModel {
    /// A request past the last reply gets a 400.
    pub fn new(replies: impl IntoIterator<Item = Reply>) -> Self {
        let (listener, replies) = (TcpListener::bind("127.0.0.1:0").unwrap(), Vec::from_iter(replies));
        let model = Self { address: listener.local_addr().unwrap(), requests: Arc::default() };
        let requests = model.requests.clone();
        std::thread::spawn(move || {
            let replies = replies.into_iter().chain(std::iter::repeat(Reply::http(400, "", "unexpected request")));
            let mut silent = Vec::new();
            for (mut stream, Reply(reply)) in listener.incoming().flatten().zip(replies) {
                requests.lock().extend(read_request(&stream).ok());
                // The client may leave before the end.
                _ = stream.write_all(reply.as_bytes());
                silent.extend(reply.is_empty().then_some(stream));
            }
        });
        model
    }

    pub fn url(&self) -> String {
        format!("http://{}/v1", self.address)
    }

    /// Each with its head and its body.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().clone()
    }
}

fn read_request(stream: &TcpStream) -> io::Result<String> {
    let (mut reader, mut request) = (BufReader::new(stream), String::new());
    while !request.ends_with("\r\n\r\n") && reader.read_line(&mut request)? > 0 {}
    let length = request.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut request)?;
    Ok(request)
}
