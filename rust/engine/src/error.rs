pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command stopped. Each message names the cause and the cure.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A bad option, path, id or configuration file.
    #[error("{0}")]
    Usage(String),
    /// Godot, the test framework or the project is not ready.
    #[error("{0}")]
    Setup(String),
    #[error("{0}")]
    NoTestPasses(String),
    /// Another run holds the project.
    #[error("{0}")]
    Busy(String),
    #[error("interrupted; what was judged is saved")]
    Cancelled,
    /// `fs_err` puts the operation and the path into the message.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A fault in Mutiny's own machinery.
    #[error("{0}")]
    Internal(String),
}
