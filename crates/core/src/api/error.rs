//! The library's one kind of error.

use std::fmt;

/// Bad input, or a limit that was reached. The message says what is wrong and where.
///
/// ```
/// # use lifelab_core::api as lifelab;
/// let error = "B9/S23".parse::<lifelab::Rule>().unwrap_err();
/// assert!(error.to_string().contains("B9/S23"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
