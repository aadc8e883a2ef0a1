//! Where a run's time goes. `MUTINY_TRACE=FILE` appends a JSON line for each piece of work, which
//! the benchmark adds up.

use serde::Serialize;
use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;
use std::time::Instant;

static FILE: LazyLock<Option<File>> =
    LazyLock::new(|| File::options().create(true).append(true).open(std::env::var_os("MUTINY_TRACE")?).ok());

#[derive(Default, Serialize)]
pub struct Span {
    pub what: &'static str,
    /// How much of it the tests themselves took.
    pub test_seconds: f64,
    pub detail: String,
}

impl From<&'static str> for Span {
    fn from(what: &'static str) -> Self {
        Self { what, ..Self::default() }
    }
}

/// Records work that began at `began` and has just ended.
pub fn record(began: Instant, span: impl FnOnce() -> Span) {
    #[derive(Serialize)]
    struct Line {
        seconds: f64,
        #[serde(flatten)]
        span: Span,
    }
    if let Some(mut file) = FILE.as_ref()
        && let Ok(line) = serde_json::to_string(&Line { seconds: began.elapsed().as_secs_f64(), span: span() })
    {
        let _ = file.write_all(format!("{line}\n").as_bytes());
    }
}

pub fn timed<T>(what: &'static str, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let done = work();
    record(began, || what.into());
    done
}
