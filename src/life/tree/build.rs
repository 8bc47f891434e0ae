//! Building a tree from the leaves up, and measuring it.

use rustc_hash::FxHashMap;

use super::{Node, NodeId, Tree};
use crate::life::{Error, Progress, Rect, job::finish};

/// The nodes that are counted between looks at the clock.
const NODES_AT_A_TIME: usize = 1 << 15;

/// Builds a tree from the leaves up, sharing equal squares.
#[derive(Debug)]
pub struct TreeBuilder {
    nodes: Vec<Node>,
    leaves: FxHashMap<u64, NodeId>,
    /// The children imply the level.
    branches: FxHashMap<[NodeId; 4], NodeId>,
    /// The populations and last rows of the nodes that came from another tree.
    counted: (Vec<u128>, Vec<u64>),
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self {
            nodes: vec![Node::Leaf(0)],
            leaves: <_>::default(),
            branches: <_>::default(),
            counted: <_>::default(),
        }
    }
}

impl TreeBuilder {
    /// The memory that each node takes while it also sits in a hash map.
    pub const NODE_BYTES: usize = Tree::NODE_BYTES * 3 / 2;

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Starts with the nodes of `tree` under their own ids, and room for `more`. They are not
    /// indexed, which is what makes this quick, so new nodes may repeat them.
    pub(super) fn extending(tree: &Tree, more: usize) -> Self {
        fn roomy<T: Copy>(old: &[T], more: usize) -> Vec<T> {
            let mut new = Vec::with_capacity(old.len() + more);
            new.extend_from_slice(old);
            new
        }
        let counted = (roomy(&tree.populations, more), roomy(&tree.last_rows, more));
        Self { nodes: roomy(&tree.nodes, more), counted, ..Self::default() }
    }

    pub fn leaf(&mut self, bits: u64) -> NodeId {
        if bits == 0 {
            return Tree::EMPTY;
        }
        *self.leaves.entry(bits).or_insert_with(|| push(&mut self.nodes, Node::Leaf(bits)))
    }

    /// Each child is empty or of level `level - 1`, and `level` is at most [`Tree::MAX_LEVEL`].
    pub fn branch(&mut self, level: u8, children: [NodeId; 4]) -> NodeId {
        if children == [Tree::EMPTY; 4] {
            return Tree::EMPTY;
        }
        let node = Node::Branch { level, children };
        *self.branches.entry(children).or_insert_with(|| push(&mut self.nodes, node))
    }

    /// The square whose side is the number of `rows`, a power of two from 8 to 64, and whose first
    /// column is bit `left` of them.
    pub fn square(&mut self, rows: &[u64], left: usize) -> NodeId {
        let side = rows.len();
        if rows.iter().fold(0, |all, row| all | row) >> left << (64 - side) == 0 {
            Tree::EMPTY
        } else if side == 8 {
            self.leaf(rows.iter().rev().fold(0, |bits, row| bits << 8 | row >> left & 0xff))
        } else {
            let ((north, south), right) = (rows.split_at(side / 2), left + side / 2);
            let quadrants = [(north, left), (north, right), (south, left), (south, right)];
            let children = quadrants.map(|(rows, left)| self.square(rows, left));
            self.branch(side.ilog2() as u8, children)
        }
    }

    /// Fails if a cell lies off the plane.
    pub fn finish(self, root: NodeId, level: u8) -> Result<Tree, Error> {
        finish(self.finish_in_slices(root, level, &Progress::default()))
    }

    /// Like [`Self::finish`]. A cancellation does not stop it.
    pub async fn finish_in_slices(
        mut self,
        mut root: NodeId,
        mut level: u8,
        progress: &Progress,
    ) -> Result<Tree, Error> {
        if level > Tree::MAX_LEVEL {
            return Err(Error::Coordinates);
        }
        if let (Tree::LEAF_LEVEL, Node::Leaf(bits)) = (level, self.nodes[root as usize]) {
            let (west, east) = (bits & 0x0f0f_0f0f_0f0f_0f0f, bits & 0xf0f0_f0f0_f0f0_f0f0);
            let quarters = [west << 36, east << 28, west >> 32 << 4, east >> 36];
            let children = quarters.map(|bits| self.leaf(bits));
            (root, level) = (self.branch(level + 1, children), level + 1);
        }
        let Self { mut nodes, leaves, branches, counted: (mut populations, mut last_rows) } = self;
        drop((leaves, branches));
        nodes.shrink_to_fit();
        let new = &nodes[populations.len()..];
        populations.reserve_exact(new.len());
        last_rows.reserve_exact(new.len());
        for (count, &node) in (1..).zip(new) {
            if count % NODES_AT_A_TIME == 0 {
                progress.yield_if_due().await.ok();
            }
            let (population, last_row) = match node {
                Node::Leaf(bits) => (bits.count_ones().into(), (bits >> 56).count_ones().into()),
                Node::Branch { children, .. } => (
                    children.iter().map(|&id| populations[id as usize]).sum(),
                    children[2..].iter().map(|&id| last_rows[id as usize]).sum(),
                ),
            };
            populations.push(population);
            last_rows.push(last_row);
        }
        let mut tree = Tree { nodes, populations, last_rows, root, level, bounds: None };
        tree.bounds = (root != Tree::EMPTY).then(|| tree.measure());
        if tree.bounds.is_some_and(|bounds| !Rect::PLANE.encloses(bounds)) {
            return Err(Error::Coordinates);
        }
        Ok(tree)
    }
}

fn push(nodes: &mut Vec<Node>, node: Node) -> NodeId {
    nodes.push(node);
    (nodes.len() - 1) as NodeId
}

impl Tree {
    /// The bounds of a tree that is not empty.
    fn measure(&self) -> Rect {
        let columns = |bits: u64| bits.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        let left = self.margin([0, 2], |bits| columns(bits).trailing_zeros());
        let right = self.margin([1, 3], |bits| columns(bits).leading_zeros());
        let top = self.margin([0, 1], |bits| bits.trailing_zeros() / 8);
        let bottom = self.margin([2, 3], |bits| bits.leading_zeros() / 8);
        let whole = self.whole();
        Rect::new(left, top, whole.side() - left - right, whole.side() - top - bottom)
            .translated(whole.corner)
    }

    /// The width of the empty margin along the side on which the `outer` quadrants lie. It follows
    /// only the distinct nodes on that side of the pattern.
    fn margin(&self, outer: [usize; 2], leaf_margin: impl Fn(u64) -> u32) -> i64 {
        let mut front = vec![self.root];
        let mut margin = 0;
        for level in (Self::LEAF_LEVEL..self.level).rev() {
            let occupied = |quadrants: [usize; 2]| -> Vec<NodeId> {
                let children = front.iter().flat_map(|&id| quadrants.map(|q| self.children(id)[q]));
                children.filter(|&id| id != Self::EMPTY).collect()
            };
            let mut next = occupied(outer);
            if next.is_empty() {
                next = occupied(outer.map(|quadrant| 3 - quadrant));
                margin += 1 << level;
            }
            next.sort_unstable();
            next.dedup();
            front = next;
        }
        margin + front.iter().map(|&id| leaf_margin(self.bits(id))).min().map_or(0, i64::from)
    }
}
