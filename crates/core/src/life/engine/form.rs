//! The forms in which a universe can hold its cells.

use std::sync::Arc;

use super::{bytewise::Bytewise, dense::Dense, kernel::Kernel, planes::Ink, tiled::Tiled};
use crate::life::{Error, Rule, Strip, Topology, Tree, bytes_in};

#[derive(Clone, Debug)]
pub enum Form {
    Dense(Dense),
    Tiled(Tiled),
    Bytewise(Bytewise),
    Tree(Arc<Tree>),
}

impl Form {
    /// An empty one, of the fastest kind that can step this rule here.
    pub fn for_stepping(
        rule: &Rule,
        topology: Topology,
        kernel: &Kernel,
        cap_mib: usize,
    ) -> Result<Self, Error> {
        Ok(match (rule.life_like(), topology) {
            (Some(_), Topology::Open) => Self::Tiled(Tiled::new(kernel.decay_planes())),
            (Some(_), Topology::Walled(size) | Topology::Torus(size)) => {
                if Dense::bytes_for(size, kernel) > bytes_in(cap_mib) {
                    return Err(Error::Memory { mib: cap_mib });
                }
                Self::Dense(Dense::new(size, topology == Topology::Torus(size), kernel))
            }
            _ => Self::Bytewise(Bytewise::new(rule, topology, kernel.level)),
        })
    }

    /// Whether `strips` would fit in `bytes`. A board has its memory already, and a tree cannot tell.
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

    pub fn restart_ages(&mut self) {
        match self {
            Self::Dense(board) => board.restart_ages(),
            Self::Tiled(tiles) => tiles.restart_ages(),
            Self::Bytewise(tiles) => tiles.keep_ages(true),
            Self::Tree(_) => {}
        }
    }

    /// `strip` has cells, and they are all on the board.
    pub fn paint(&mut self, strip: Strip, ink: Ink) {
        match self {
            Self::Dense(board) => board.paint(strip, ink),
            Self::Tiled(tiles) => tiles.paint(strip, ink),
            Self::Bytewise(tiles) => tiles.paint(strip, ink),
            Self::Tree(_) => unreachable!("a tree is painted all at once"),
        }
    }
}
