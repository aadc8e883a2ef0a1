use crate::{Project, Result};

/// The right to write a project's sandbox and saved results. Released on drop and on death.
pub struct Lock {}

impl Lock {
    /// Makes the state folder. Fails at once with [`crate::Error::Busy`], naming the holder.
    pub fn acquire(_project: &Project) -> Result<Self> {
        todo!()
    }
}
