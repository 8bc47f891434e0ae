//! A quadtree of cells that never changes once it is built. Equal squares are stored once, so a
//! huge pattern with many repeats takes little memory.
//!
//! # Layout
//!
//! A node of level `k` is a square of side `2^k`. A *branch* holds the ids of its four quadrants. A
//! *leaf* is of level 3, and holds 8x8 cells: bit `8 * y + x` of a word is the cell (x, y). A leaf
//! with a state above 1 also has a [`Block`] of bytes in that order.
//!
//! ```text
//!   +----+----+     id  node
//!   | A  |    |      0  the empty square
//!   +----+----+      1  leaf A
//!   | B  | A  |      2  leaf B
//!   +----+----+      3  branch [1, 0, 2, 1]
//! ```
//!
//! # Invariants
//!
//! - Children come before their parents, and id 0 is the empty square of every level.
//! - The root is never a leaf. Its top-left cell is `(-2^(k-1), 1 - 2^(k-1))`, as in a macrocell
//!   file, so files load without being shifted.
//! - Equal squares have equal ids, except for a few that a small edit has added.

mod build;
mod paint;
mod read;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::{Point, Rect};
use crate::wire;

pub use build::TreeBuilder;

/// A square of this level is one strip wide.
const STRIP_LEVEL: u8 = 6;

/// The side of a leaf.
const LEAF_SIDE: usize = 1 << Tree::LEAF_LEVEL;

/// An index into a tree's nodes.
pub type NodeId = u32;

/// The states of a leaf's cells.
pub type Block = [u8; 64];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Node {
    /// A leaf whose cells are all in state 0 or 1.
    Leaf(u64),
    /// A leaf with higher states: its occupied cells, and the index of its block.
    Coloured(u64, u32),
    /// Children are north-west, north-east, south-west, south-east.
    Branch { level: u8, children: [NodeId; 4] },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tree {
    nodes: Vec<Node>,
    #[serde(with = "wire::raw")]
    blocks: Vec<Block>,
    #[serde(with = "wire::raw")]
    populations: Vec<u128>,
    /// The population of each node's last row. Nodes sit one row lower than the pixels of a
    /// viewport, so that row belongs to the pixel below.
    #[serde(with = "wire::raw")]
    last_rows: Vec<u64>,
    root: NodeId,
    level: u8,
    bounds: Option<Rect>,
}

impl Tree {
    pub const EMPTY: NodeId = 0;
    pub const LEAF_LEVEL: u8 = 3;
    /// A root of this level spans the whole plane.
    pub const MAX_LEVEL: u8 = 62;
    /// The memory that each node takes.
    pub const NODE_BYTES: usize = size_of::<Node>() + size_of::<u128>() + size_of::<u64>();

    /// Every node, children before parents. Some may be unreachable from the root.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn root(&self) -> NodeId {
        self.root
    }

    pub fn level(&self) -> u8 {
        self.level
    }

    pub fn population(&self) -> u128 {
        self.populations[self.root as usize]
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// The heap memory that the tree takes.
    pub fn bytes(&self) -> usize {
        self.nodes.len() * Self::NODE_BYTES + size_of_val(&*self.blocks)
    }

    /// A state that no cell is above.
    pub fn top_state(&self) -> u8 {
        self.blocks.as_flattened().iter().copied().max().unwrap_or(1)
    }

    /// The number of squares of 64x64 that have any cells.
    pub fn occupied_squares(&self) -> f64 {
        let mut counts: Vec<f64> = Vec::with_capacity(self.nodes.len());
        for &node in &self.nodes {
            counts.push(match node {
                Node::Branch { level, children } if level > STRIP_LEVEL => {
                    children.iter().map(|&id| counts[id as usize]).sum()
                }
                _ => f64::from(node != Node::Leaf(0)),
            });
        }
        self.occupied(self.whole()).map(|quadrant| counts[quadrant.id as usize]).sum()
    }

    /// A branch's quadrants. The empty square counts as a branch.
    pub fn children(&self, id: NodeId) -> [NodeId; 4] {
        match self.nodes[id as usize] {
            Node::Branch { children, .. } => children,
            Node::Leaf(_) | Node::Coloured(..) => [Self::EMPTY; 4],
        }
    }

    /// A leaf's occupied cells. The empty square counts as a leaf.
    pub fn bits(&self, id: NodeId) -> u64 {
        match self.nodes[id as usize] {
            Node::Leaf(bits) | Node::Coloured(bits, _) => bits,
            Node::Branch { .. } => 0,
        }
    }

    /// A leaf's states.
    pub fn block(&self, id: NodeId) -> Block {
        if let Node::Coloured(_, block) = self.nodes[id as usize] {
            return self.blocks[block as usize];
        }
        block_of_bits(self.bits(id))
    }

    /// The root, at its place on the plane.
    fn whole(&self) -> Square {
        Square::centred(self.root, self.level)
    }

    /// The quadrants of `square` in which something lives.
    fn occupied(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        square.split(self.children(square.id)).into_iter().filter(|part| part.id != Self::EMPTY)
    }
}

/// The states of a leaf whose cells are all in state 0 or 1.
fn block_of_bits(bits: u64) -> Block {
    std::array::from_fn(|i| ((bits >> i) & 1) as u8)
}

/// A node at one of its places on the plane.
#[derive(Clone, Copy, Debug)]
struct Square {
    id: NodeId,
    level: u8,
    corner: Point,
}

impl Square {
    fn centred(id: NodeId, level: u8) -> Self {
        let half = 1 << (level - 1);
        Self { id, level, corner: Point::new(-half, 1 - half) }
    }

    fn side(self) -> i64 {
        1 << self.level
    }

    fn extent(self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, self.side(), self.side())
    }

    /// The four quadrants, if they hold these nodes.
    fn split(self, children: [NodeId; 4]) -> [Self; 4] {
        let half = self.side() / 2;
        std::array::from_fn(|quadrant| {
            let column = quadrant as i64 % 2;
            let row = quadrant as i64 / 2;
            let corner = self.corner + Point::new(half * column, half * row);
            Self { id: children[quadrant], level: self.level - 1, corner }
        })
    }
}
