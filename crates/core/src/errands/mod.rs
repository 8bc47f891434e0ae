//! Slow work that can be sent away.
//!
//! An [`Errand`] is a struct that holds everything its work needs. A desktop runs it on the job's
//! thread. A browser has no threads, so it sends the struct as a [message](crate::wire) to a worker,
//! which runs the same code and sends the answer back.
//!
//! To add one, implement [`Errand`] in a file of this folder, and add it to the list in `serving.rs`.

mod advance;
mod editing;
mod errand;
mod find;
mod forecast;
mod looking;
mod opening;
mod pasting;
mod rule_text;
mod run;
mod search;
mod selection;
mod serving;
mod teaching;
#[cfg(test)]
mod tests;
mod writing;

pub use advance::{AGEING, Advance, Arrival, Replay, stepping, striding};
pub use editing::ApplyEdit;
pub use errand::{Errand, Lost, Updates};
pub use find::{FindPatterns, Findings};
pub use forecast::{CountSelection, TryPaste};
pub use looking::{FindInSoup, Identify, Look, SolveInfection, Target};
pub use opening::{Open, Opened, Opening, Source};
pub use pasting::{Paste, Pasted};
pub use run::{Pace, Reached, Run};
pub use search::{Haul, SearchSoups};
pub use selection::{HandleCells, Handled, Operation};
pub use serving::Serving;
pub use teaching::{MarkSheets, ProvePar};
pub use writing::{ExportFile, MakeLink, Pack, Packed, SavePattern};
