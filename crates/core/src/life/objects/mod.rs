//! Finding the objects in a pattern: what `identify`, `census` and `search` have in common.
//!
//! ```text
//!   cells --islands--> shapes --catalogue--> parts --for_objects--> species
//!                         |    (run alone,     |
//!                         |     remembered)    +-- meeting: do any two ever come near?
//!                         +-- what does not repeat is active, and may be growth
//! ```
//!
//! A [`Part`] is a cluster of cells that repeats when it is alone. If a pattern is all parts, and no
//! two ever come near each other, it has settled.

pub mod apgcode;
mod catalogue;
pub mod growth;
pub mod islands;
mod local_rule;
pub mod marks;
pub mod motion;
mod names;
mod part;
pub mod probe;
mod separate;
mod sets;
mod species;
mod survey;
pub mod trend;

pub use catalogue::Catalogue;
pub use local_rule::{LocalRule, is_local};
pub use motion::Motion;
pub use names::name_of;
pub use part::{Part, Phase, cells_of};
pub use species::{Class, Species};
pub use survey::{Active, Survey};

/// Live cells that are further apart than this on either axis share no neighbour.
pub const REACH: i64 = 2;
