//! A tool is the type of its arguments, whose doc comments are what the agent reads.

mod judging;
mod reading;

use crate::call::Call;
use crate::failure::{self, Failure};
use mutiny_engine::{Error, Result};
use rmcp::handler::server::common::{schema_for_output, schema_for_type};
use rmcp::model::{self, CallToolResult, ContentBlock, JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::fmt::Display;

const PROJECT_PATH: &str = "project_path";

trait Tool: DeserializeOwned + JsonSchema + 'static {
    const NAME: &str;
    const EFFECT: Effect;
    /// It is displayed as the reply's text.
    type Reply: Serialize + JsonSchema + Display + 'static;

    fn answer(self, call: &Call) -> Result<Self::Reply>;
}

#[derive(PartialEq)]
enum Effect {
    Reads,
    RunsTests,
    Removes,
}

pub struct Listing {
    pub description: model::Tool,
    pub answer: fn(JsonObject, Call) -> Result<CallToolResult>,
}

pub fn all() -> Vec<Listing> {
    vec![
        listing::<judging::RunMutations>(),
        listing::<reading::ShowResults>(),
        listing::<reading::ShowSurvivors>(),
        listing::<reading::ShowMutant>(),
        listing::<judging::RerunMutants>(),
        listing::<reading::PrioritizeSurvivors>(),
        listing::<reading::MutationScore>(),
        listing::<judging::TryMutants>(),
        listing::<judging::CleanCache>(),
    ]
}

fn listing<T: Tool>() -> Listing {
    let mut input = (*schema_for_type::<T>()).clone();
    input.remove("title");
    let purpose = input.remove("description").as_ref().and_then(Value::as_str).unwrap_or_default().replace('\n', " ");
    input.entry("properties").or_insert(json!({}))[PROJECT_PATH] = json!({
        "type": "string",
        "description": "The folder that holds project.godot. By default, the project that holds the addon.",
    });
    let hints = ToolAnnotations::new()
        .read_only(T::EFFECT == Effect::Reads)
        .destructive(T::EFFECT == Effect::Removes)
        .idempotent(true)
        .open_world(false);
    let description = model::Tool::new(T::NAME, purpose, input).with_annotations(hints);
    Listing { description: description.with_raw_output_schema(output_schema::<T>().into()), answer: answer::<T> }
}

/// It admits a failure too, since some clients check that against the schema.
fn output_schema<T: Tool>() -> JsonObject {
    let (mut schema, mut failure) =
        ((*schema_for_output::<T::Reply>()).clone(), (*schema_for_output::<Failure>()).clone());
    failure.remove("$schema");
    schema["properties"][failure::FIELD] = failure.into();
    let required = schema.remove("required");
    schema.insert("anyOf".into(), json!([{ "required": required }, { "required": [failure::FIELD] }]));
    schema
}

fn answer<T: Tool>(mut arguments: JsonObject, call: Call) -> Result<CallToolResult> {
    let project_path = read(arguments.remove(PROJECT_PATH).unwrap_or_default(), &format!("`{PROJECT_PATH}`"))?;
    // Some clients spell out each argument that they leave open.
    arguments.retain(|_, value| !value.is_null());
    let reply = read::<T>(arguments.into(), "the arguments")?.answer(&Call { project_path, ..call })?;
    let mut result = CallToolResult::success(vec![ContentBlock::text(reply.to_string().trim_end())]);
    result.structured_content = Some(json!(reply));
    Ok(result)
}

fn read<T: DeserializeOwned>(value: Value, what: &str) -> Result<T> {
    serde_json::from_value(value).map_err(|error| Error::Usage(format!("cannot use {what}: {error}")))
}
