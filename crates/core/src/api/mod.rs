//! The library's public interface. Everything here is promised for ever, so each type wraps the
//! program's own and shows nothing of it.

mod census;
mod error;
mod pattern;
mod question;
mod rule;
mod verdict;

pub use census::{Census, Object};
pub use error::Error;
pub use pattern::{Bounds, Cell, Format, Pattern};
pub use question::{Answer, Question, Search};
pub use rule::Rule;
pub use verdict::{Kind, Verdict};
