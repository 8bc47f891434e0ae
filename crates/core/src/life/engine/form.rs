//! The forms in which a universe can hold its cells.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{bytewise::Bytewise, dense::Dense, kernel::Kernel, planes::Ink, tiled::Tiled};
use crate::life::{
    Error, Rule, Strip, Topology, Tree,
    budget::{budget, over_budget},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Form {
    Dense(Dense),
    Tiled(Tiled),
    Bytewise(Bytewise),
    Tree(Arc<Tree>),
}

impl Form {
    /// An empty form, of the fastest kind that can step this rule on this topology.
    pub fn for_stepping(
        rule: &Rule,
        topology: Topology,
        kernel: &Kernel,
        cap_mib: usize,
    ) -> Result<Self, Error> {
        Ok(match (rule.life_like(), topology) {
            (Some(_), Topology::Open) => Self::Tiled(Tiled::new(kernel.decay_planes())),
            (Some(_), Topology::Walled(size) | Topology::Torus(size)) => {
                if Dense::bytes_for(size, kernel) > budget(cap_mib, 0) {
                    return Err(over_budget(cap_mib));
                }
                let wraps = matches!(topology, Topology::Torus(_));
                Self::Dense(Dense::new(size, wraps, kernel))
            }
            _ => Self::Bytewise(Bytewise::new(rule, topology, kernel.level)),
        })
    }

    /// Whether `strips` would fit in `bytes`. For a board they always do, as it has all its memory
    /// already. For a tree the answer is also yes, because only building it can tell.
    pub fn has_room_for(&self, strips: &[Strip], bytes: usize) -> bool {
        match self {
            Self::Tiled(tiles) => tiles.has_room_for(strips, bytes),
            Self::Bytewise(tiles) => tiles.has_room_for(strips, bytes),
            Self::Dense(_) | Self::Tree(_) => true,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Dense(board) => board.bytes(),
            Self::Tiled(tiles) => tiles.bytes(),
            Self::Bytewise(tiles) => tiles.bytes(),
            Self::Tree(tree) => tree.bytes(),
        }
    }

    pub fn is_tiles(&self) -> bool {
        matches!(self, Self::Tiled(_) | Self::Bytewise(_))
    }

    /// Keeps ages from now on. Every live cell starts at age 1.
    pub fn restart_ages(&mut self) {
        match self {
            Self::Dense(board) => board.restart_ages(),
            Self::Tiled(tiles) => tiles.restart_ages(),
            Self::Bytewise(tiles) => tiles.keep_ages(true),
            Self::Tree(_) => {}
        }
    }

    pub fn forget_ages(&mut self) {
        match self {
            Self::Dense(board) => board.forget_ages(),
            Self::Tiled(tiles) => tiles.forget_ages(),
            Self::Bytewise(tiles) => tiles.keep_ages(false),
            Self::Tree(_) => {}
        }
    }

    /// Lets `generations` go by at once if no cell is changing, and says whether it did.
    pub fn try_sleep(&mut self, generations: u64) -> bool {
        match self {
            Self::Tiled(tiles) if tiles.is_asleep() => tiles.sleep(generations),
            Self::Bytewise(tiles) if tiles.is_asleep() => tiles.sleep(generations),
            _ => return false,
        }
        true
    }

    /// Paints a strip that has at least one cell, and none off the board.
    pub fn paint(&mut self, strip: Strip, ink: Ink) {
        match self {
            Self::Dense(board) => board.paint(strip, ink),
            Self::Tiled(tiles) => tiles.paint(strip, ink),
            Self::Bytewise(tiles) => tiles.paint(strip, ink),
            Self::Tree(_) => unreachable!("a tree is painted all at once"),
        }
    }
}
