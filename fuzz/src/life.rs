//! The part of Lifelab's `life` that the readers need. Its modules are private, so they are
//! compiled here from their source.

#[path = "../../src/life/cells.rs"]
mod cells;
#[path = "../../src/life/error.rs"]
mod error;
#[path = "../../src/life/geometry.rs"]
mod geometry;
#[path = "../../src/life/pattern.rs"]
mod pattern;
#[path = "../../src/life/rule/mod.rs"]
mod rule;
#[path = "../../src/life/topology.rs"]
mod topology;
#[path = "../../src/life/tree/mod.rs"]
mod tree;
#[path = "../../src/life/watch.rs"]
mod watch;

pub use self::{
    cells::*, error::*, geometry::*, pattern::*, rule::*, topology::*, tree::*, watch::*,
};
