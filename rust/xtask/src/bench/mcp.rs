//! Just enough of an MCP client to time a tool.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
    requests: u32,
}

impl Client {
    pub fn start(server: &mut Command) -> Result<Self> {
        let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(server.stdout.take().context("the server has no stdout")?);
        let mut client = Self { server, replies, requests: 0 };
        let info = json!({"name": "bench", "version": "1"});
        client.ask("initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": info}))?;
        client.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
        Ok(client)
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<()> {
        self.ask("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<()> {
        self.requests += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.requests, "method": method, "params": params}))?;
        loop {
            let line = self.replies.by_ref().lines().next().context("the server has ended")??;
            let reply: Value = serde_json::from_str(&line)?;
            if reply["id"] == self.requests {
                ensure!(reply["result"].is_object() && reply["result"]["isError"] != true, "{method} failed: {reply}");
                return Ok(());
            }
        }
    }

    fn send(&mut self, message: Value) -> Result<()> {
        Ok(writeln!(self.server.stdin.as_ref().context("the server has no stdin")?, "{message}")?)
    }
}

/// Waiting closes the server's stdin, which ends it.
impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.wait();
    }
}
