//! An immutable two-state quadtree in which equal squares are stored once.
//!
//! A node of level `k` is a square of side `2^k`. Level 3 is an 8x8 leaf, whose bit `8 * y + x` is
//! the cell (x, y). Nodes are listed children first, and id 0 is the empty square of any level.
//! The root's top-left cell is `(-2^(k-1), 1 - 2^(k-1))`, as in a macrocell file, so that files
//! load without being shifted.

use rustc_hash::FxHashMap;

use super::{Cells, CellsBuilder, Error, MAX_STRIPS, Point, Rect, Strip};

/// An index into a tree's nodes.
pub type NodeId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Leaf(u64),
    /// Children are north-west, north-east, south-west, south-east.
    Branch {
        level: u8,
        children: [NodeId; 4],
    },
}

#[derive(Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    populations: Vec<u128>,
    root: NodeId,
    level: u8,
    bounds: Option<Rect>,
}

impl Tree {
    pub const EMPTY: NodeId = 0;
    pub const LEAF_LEVEL: u8 = 3;
    /// A root of this level spans the whole plane.
    pub const MAX_LEVEL: u8 = 62;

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

    fn corner(level: u8) -> Point {
        Point::new(-(1 << (level - 1)), 1 - (1 << (level - 1)))
    }

    pub fn from_cells(cells: &Cells) -> Result<Self, Error> {
        let mut leaves: FxHashMap<(i64, i64), u64> = FxHashMap::default();
        for strip in cells.strips() {
            let y = strip.y - 1;
            for (column, byte) in (strip.x >> 3..).zip(strip.bits.to_le_bytes()) {
                if byte != 0 {
                    *leaves.entry((column, y >> 3)).or_default() |=
                        u64::from(byte) << (8 * (y & 7));
                }
            }
        }
        let mut builder = TreeBuilder::default();
        let mut squares: FxHashMap<(i64, i64), NodeId> =
            leaves.into_iter().map(|(place, bits)| (place, builder.leaf(bits))).collect();
        let mut level = Self::LEAF_LEVEL;
        while squares.keys().any(|&(x, y)| !(-1..=0).contains(&x) || !(-1..=0).contains(&y)) {
            let mut parents: FxHashMap<(i64, i64), [NodeId; 4]> = FxHashMap::default();
            for ((x, y), id) in squares {
                parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = id;
            }
            level += 1;
            squares =
                parents.into_iter().map(|(at, ids)| (at, builder.branch(level, ids))).collect();
        }
        let quadrants = [(-1, -1), (0, -1), (-1, 0), (0, 0)];
        let root = builder.branch(level + 1, quadrants.map(|at| *squares.get(&at).unwrap_or(&0)));
        builder.finish(root, level + 1)
    }

    /// The cells inside `region`, unless there are too many to list.
    pub fn cells(&self, region: Rect) -> Result<Cells, Error> {
        let whole = self.bounds.is_none_or(|bounds| region.encloses(bounds));
        if whole && self.population() > 64 * MAX_STRIPS as u128 {
            return Err(Error::TooManyCells);
        }
        let mut builder = CellsBuilder::default();
        self.collect(self.root, Self::corner(self.level), region, &mut builder)?;
        Ok(builder.finish())
    }

    fn collect(
        &self,
        id: NodeId,
        at: Point,
        region: Rect,
        out: &mut CellsBuilder,
    ) -> Result<(), Error> {
        match self.nodes[id as usize] {
            Node::Leaf(bits) => (at.y..)
                .zip(bits.to_le_bytes())
                .filter(|&(_, row)| row != 0)
                .try_for_each(|(y, row)| {
                    out.push(Strip { y, x: at.x, state: 1, bits: row.into() }.clipped(region))
                }),
            Node::Branch { level, children } => {
                let half = 1 << (level - 1);
                for (quadrant, child) in (0..).zip(children) {
                    let at = at + Point::new(half * (quadrant & 1), half * (quadrant >> 1));
                    if region.intersection(Rect::new(at.x, at.y, half, half)).is_some() {
                        self.collect(child, at, region, out)?;
                    }
                }
                Ok(())
            }
        }
    }
}

/// Builds a tree from the leaves up, sharing equal squares.
#[derive(Debug)]
pub struct TreeBuilder {
    nodes: Vec<Node>,
    ids: FxHashMap<Node, NodeId>,
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self { nodes: vec![Node::Leaf(0)], ids: FxHashMap::default() }
    }
}

impl TreeBuilder {
    pub fn leaf(&mut self, bits: u64) -> NodeId {
        if bits == 0 { Tree::EMPTY } else { self.intern(Node::Leaf(bits)) }
    }

    /// Each child is empty or of level `level - 1`, and `level` is at most [`Tree::MAX_LEVEL`].
    pub fn branch(&mut self, level: u8, children: [NodeId; 4]) -> NodeId {
        if children == [Tree::EMPTY; 4] {
            Tree::EMPTY
        } else {
            self.intern(Node::Branch { level, children })
        }
    }

    fn intern(&mut self, node: Node) -> NodeId {
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            (self.nodes.len() - 1) as NodeId
        })
    }

    /// Fails if a cell lies off the plane.
    pub fn finish(self, root: NodeId, level: u8) -> Result<Tree, Error> {
        if level > Tree::MAX_LEVEL {
            return Err(Error::Coordinates);
        }
        let mut populations: Vec<u128> = Vec::with_capacity(self.nodes.len());
        let mut boxes: Vec<Option<Rect>> = Vec::with_capacity(self.nodes.len());
        for &node in &self.nodes {
            let (population, bounds) = match node {
                Node::Leaf(bits) => (bits.count_ones().into(), leaf_bounds(bits)),
                Node::Branch { level, children } => {
                    let half = 1 << (level - 1);
                    let parts = (0..).zip(children).filter_map(|(quadrant, child)| {
                        let offset = Point::new(half * (quadrant & 1), half * (quadrant >> 1));
                        Some(boxes[child as usize]?.translated(offset))
                    });
                    (
                        children.iter().map(|&id| populations[id as usize]).sum(),
                        parts.reduce(Rect::union),
                    )
                }
            };
            populations.push(population);
            boxes.push(bounds);
        }
        let bounds = boxes[root as usize].map(|bounds| bounds.translated(Tree::corner(level)));
        if bounds.is_some_and(|bounds| !Rect::PLANE.encloses(bounds)) {
            return Err(Error::Coordinates);
        }
        Ok(Tree { nodes: self.nodes, populations, root, level, bounds })
    }
}

fn leaf_bounds(bits: u64) -> Option<Rect> {
    let columns = bits.to_le_bytes().into_iter().fold(0, |all, row| all | row);
    let last = Point::new(columns.checked_ilog2()?.into(), (bits.ilog2() / 8).into());
    Some(Rect::spanning(
        Point::new(columns.trailing_zeros().into(), (bits.trailing_zeros() / 8).into()),
        last,
    ))
}
