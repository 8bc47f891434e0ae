//! Rules, cells and the engines that run them. Nothing here does I/O.

mod budget;
mod cells;
pub mod census;
mod engine;
mod error;
mod geometry;
pub mod identify;
pub mod job;
pub mod number;
mod objects;
mod pattern;
mod random;
#[cfg(test)]
pub mod reference;
mod rule;
pub mod search;
mod topology;
mod tree;

pub use budget::bytes_in;
pub use cells::{Cells, CellsBuilder, MAX_STRIPS, Strip};
pub use engine::{Cache, Engine, EngineOptions, MAX_AGE, Turnover, Universe};
pub use error::Error;
pub use geometry::{COORDINATE_LIMIT, Point, Rect, Symmetry, Viewport};
pub use identify::{DEFAULT_LOOKAHEAD, Profile, Verdict, identify};
pub use job::Progress;
pub use objects::{Class, Motion, Species, name_of};
pub use pattern::{Contest, Pattern, Shape, WanderState};
pub use random::{Coverage, Random, fresh_seed, soup};
pub use rule::{
    Diagram, Family, Icons, Larger, LifeLike, NAMED_RULES, NEIGHBOURS, Neighbourhood, Rule,
    RuleError, Table,
};
pub use topology::{Axis, Edges, Size, Topology, Twist};
pub use tree::{Block, Node, NodeId, Tree, TreeBuilder};
