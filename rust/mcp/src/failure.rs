//! A failed call, as a result that an agent can act on.

use mutiny_engine::Error;
use rmcp::model::{CallToolResult, ContentBlock};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

/// The name of the one field of a failed call's structured content.
pub const FIELD: &str = "error";

/// Present only when the call failed, and then alone.
#[derive(Serialize, JsonSchema)]
pub struct Failure {
    kind: Kind,
    message: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Kind {
    BadArgument,
    Busy,
    Setup,
    NoTestPasses,
    Cancelled,
    Internal,
}

pub fn result(error: &Error) -> CallToolResult {
    let kind = match error {
        Error::Usage(_) => Kind::BadArgument,
        Error::Busy(_) => Kind::Busy,
        Error::Setup(_) | Error::Io(_) => Kind::Setup,
        Error::NoTestPasses(_) => Kind::NoTestPasses,
        Error::Cancelled => Kind::Cancelled,
        Error::Internal(_) => Kind::Internal,
    };
    let message = crate::replies::clipped(&error.to_string(), crate::replies::LONG_TEXT);
    let text = format!("{}: {message}", json!(kind).as_str().unwrap_or_default());
    let mut result = CallToolResult::error(vec![ContentBlock::text(text)]);
    result.structured_content = Some(json!({ FIELD: Failure { kind, message } }));
    result
}
