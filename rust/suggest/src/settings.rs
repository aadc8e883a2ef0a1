//! Which model to ask, and how much. None of it can come from the project, which may be a stranger's.

use mutiny_engine::{Error, Result};

pub const NO_ADDRESS: &str = "no model's address is set. Give that of an OpenAI-compatible server, such as \
    http://127.0.0.1:8080/v1, in Editor Settings > Mutiny > Suggestions for the dock, or with --model-url or \
    MUTINY_MODEL_URL";
const MOST_VARIANTS: usize = 100;
const MOST_REQUESTS: usize = 1000;
const MOST_SECONDS: usize = 3600;

#[derive(Clone, clap::Args)]
pub struct ModelSettings {
    /// An OpenAI-compatible server, such as http://127.0.0.1:8080/v1 [default: $MUTINY_MODEL_URL]
    #[arg(long, value_name = "URL")]
    pub model_url: Option<String>,

    /// The model's name on that server [default: $MUTINY_MODEL]
    #[arg(long, value_name = "NAME")]
    pub model: Option<String>,

    /// The server's key. Other users can see a flag, so prefer the variable [default: $MUTINY_API_KEY]
    #[arg(long, value_name = "KEY")]
    pub api_key: Option<String>,

    /// Variants to ask for, for each function
    #[arg(long, value_name = "N", default_value_t = Self::default().count)]
    pub count: usize,

    /// The budget: one request for each function, and one for each retry
    #[arg(long, value_name = "N", default_value_t = Self::default().max_requests)]
    pub max_requests: usize,

    /// The time that each request may take
    #[arg(long, value_name = "SECONDS", default_value_t = Self::default().request_timeout)]
    pub request_timeout: usize,
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self { model_url: None, model: None, api_key: None, count: 20, max_requests: 10, request_timeout: 300 }
    }
}

impl ModelSettings {
    /// Checks the numbers, and takes from the environment what is absent or blank.
    pub(crate) fn completed(&self) -> Result<Self> {
        for (name, number, most) in [
            ("count", self.count, MOST_VARIANTS),
            ("max-requests", self.max_requests, MOST_REQUESTS),
            ("request-timeout", self.request_timeout, MOST_SECONDS),
        ] {
            if !(1..=most).contains(&number) {
                return Err(Error::Usage(format!("`{name}` is {number}; give a number from 1 to {most}")));
            }
        }
        let or_variable = |own: &Option<String>, variable| {
            let choices = [own.clone(), std::env::var(variable).ok()].into_iter().flatten();
            choices.map(|text| text.trim().to_owned()).find(|text| !text.is_empty())
        };
        Ok(Self {
            model_url: or_variable(&self.model_url, "MUTINY_MODEL_URL"),
            model: or_variable(&self.model, "MUTINY_MODEL"),
            api_key: or_variable(&self.api_key, mutiny_engine::suggestions::KEY_VARIABLE),
            ..*self
        })
    }
}

/// It holds the key.
impl std::fmt::Debug for ModelSettings {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("ModelSettings").finish_non_exhaustive()
    }
}
