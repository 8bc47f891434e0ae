//! Building a tree from the leaves up, and measuring it.

use rustc_hash::FxHashMap;

use super::{Block, Node, NodeId, Tree};
use crate::life::{Error, Progress, Rect, job::finish};

/// The nodes that are counted between looks at the clock.
const NODES_AT_A_TIME: usize = 1 << 15;

/// Builds a tree from the leaves up, sharing equal squares.
#[derive(Debug)]
pub struct TreeBuilder {
    nodes: Vec<Node>,
    blocks: Vec<Block>,
    leaves: FxHashMap<u64, NodeId>,
    coloured: FxHashMap<Block, NodeId>,
    /// The children imply the level.
    branches: FxHashMap<[NodeId; 4], NodeId>,
    /// The populations and last rows of the nodes that came from another tree.
    counted: (Vec<u128>, Vec<u64>),
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self {
            nodes: vec![Node::Leaf(0)],
            blocks: Vec::new(),
            leaves: <_>::default(),
            coloured: <_>::default(),
            branches: <_>::default(),
            counted: <_>::default(),
        }
    }
}

impl TreeBuilder {
    /// The memory that each node takes while it also sits in a hash map.
    pub const NODE_BYTES: usize = Tree::NODE_BYTES * 3 / 2;

    /// A block, which is held twice, counts as the two nodes whose room it takes.
    pub fn node_count(&self) -> usize {
        self.nodes.len() + 2 * self.blocks.len()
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
        Self {
            nodes: roomy(&tree.nodes, more),
            blocks: tree.blocks.clone(),
            counted,
            ..Self::default()
        }
    }

    pub fn leaf(&mut self, bits: u64) -> NodeId {
        if bits == 0 {
            return Tree::EMPTY;
        }
        *self.leaves.entry(bits).or_insert_with(|| push(&mut self.nodes, Node::Leaf(bits)))
    }

    pub fn block(&mut self, block: &Block) -> NodeId {
        let bits = block.iter().rev().fold(0, |bits, &state| bits << 1 | u64::from(state != 0));
        if block.iter().all(|&state| state <= 1) {
            return self.leaf(bits);
        }
        *self.coloured.entry(*block).or_insert_with(|| {
            self.blocks.push(*block);
            push(&mut self.nodes, Node::Coloured(bits, self.blocks.len() as u32 - 1))
        })
    }

    /// The square of `level` whose rows start every `stride` bytes of `states`.
    pub fn square_of_states(&mut self, states: &[u8], stride: usize, level: u8) -> NodeId {
        if level == Tree::LEAF_LEVEL {
            return self.block(&std::array::from_fn(|i| states[i / 8 * stride + i % 8]));
        }
        let half = 1 << (level - 1);
        let corners = [0, half, half * stride, half * stride + half];
        let children =
            corners.map(|corner| self.square_of_states(&states[corner..], stride, level - 1));
        self.branch(level, children)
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
        if level == Tree::LEAF_LEVEL {
            let state = |i: usize| match self.nodes[root as usize] {
                Node::Coloured(_, block) => self.blocks[block as usize][i],
                Node::Leaf(bits) => (bits >> i & 1) as u8,
                Node::Branch { .. } => 0,
            };
            let mut padded = [0; 16 * 16];
            (0..64).for_each(|i| padded[(i / 8 + 4) * 16 + i % 8 + 4] = state(i));
            (root, level) = (self.square_of_states(&padded, 16, level + 1), level + 1);
        }
        let Self { mut nodes, blocks, leaves, coloured, branches, counted } = self;
        let (mut populations, mut last_rows) = counted;
        drop((leaves, coloured, branches));
        nodes.shrink_to_fit();
        let new = &nodes[populations.len()..];
        populations.reserve_exact(new.len());
        last_rows.reserve_exact(new.len());
        for (count, &node) in (1..).zip(new) {
            if count % NODES_AT_A_TIME == 0 {
                progress.yield_if_due().await.ok();
            }
            let (population, last_row) = match node {
                Node::Leaf(bits) | Node::Coloured(bits, _) => {
                    (bits.count_ones().into(), (bits >> 56).count_ones().into())
                }
                Node::Branch { children, .. } => (
                    children.iter().map(|&id| populations[id as usize]).sum(),
                    children[2..].iter().map(|&id| last_rows[id as usize]).sum(),
                ),
            };
            populations.push(population);
            last_rows.push(last_row);
        }
        let mut tree = Tree { nodes, blocks, populations, last_rows, root, level, bounds: None };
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
    /// The tree with each state above 0 replaced by `map(state)`.
    pub fn with_states(&self, map: impl Fn(u8) -> u8) -> Result<Self, Error> {
        let (mut builder, mut ids) = (TreeBuilder::default(), Vec::with_capacity(self.nodes.len()));
        for (id, &node) in (0..).zip(&self.nodes) {
            ids.push(match node {
                Node::Branch { level, children } => {
                    builder.branch(level, children.map(|id| ids[id as usize]))
                }
                _ => builder
                    .block(&self.block(id).map(|state| if state == 0 { 0 } else { map(state) })),
            });
        }
        builder.finish(ids[self.root as usize], self.level)
    }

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
