//! Building a tree from the leaves up, and measuring it.

use rustc_hash::FxHashMap;

use super::{Block, LEAF_SIDE, Node, NodeId, Tree, block_of_bits};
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
    /// The level is no part of the key, because the children decide it.
    branches: FxHashMap<[NodeId; 4], NodeId>,
    /// The populations of the first nodes, if those came from another tree.
    populations: Vec<u128>,
    /// The populations of the same nodes' last rows.
    last_rows: Vec<u64>,
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self {
            nodes: vec![Node::Leaf(0)],
            blocks: Vec::new(),
            leaves: FxHashMap::default(),
            coloured: FxHashMap::default(),
            branches: FxHashMap::default(),
            populations: Vec::new(),
            last_rows: Vec::new(),
        }
    }
}

impl TreeBuilder {
    /// The memory that each node takes while it also sits in a hash map.
    pub const NODE_BYTES: usize = Tree::NODE_BYTES * 3 / 2;

    /// The most memory that each node can take, at the moment when the builder's collections
    /// double.
    const PEAK_NODE_BYTES: usize = 128;

    /// How many nodes may be built under an engine's cap of `cap_bytes`, when the process has
    /// `room` left. The process must also have room for the peak.
    pub(in crate::life) fn most_nodes(cap_bytes: usize, room: usize) -> usize {
        (cap_bytes / Self::NODE_BYTES).min(room / Self::PEAK_NODE_BYTES)
    }

    /// The size of the tree so far, in nodes. A block takes the memory of two, and counts as two.
    pub fn node_count(&self) -> usize {
        self.nodes.len() + 2 * self.blocks.len()
    }

    /// Starts with the nodes of `tree` under their own ids, and with room for `more`. Those nodes
    /// are left out of the hash maps. That makes this quick, but a new node may repeat one of them.
    pub(super) fn extending(tree: &Tree, more: usize) -> Self {
        fn roomy<T: Copy>(old: &[T], more: usize) -> Vec<T> {
            let mut new = Vec::with_capacity(old.len() + more);
            new.extend_from_slice(old);
            new
        }

        Self {
            nodes: roomy(&tree.nodes, more),
            blocks: tree.blocks.clone(),
            populations: roomy(&tree.populations, more),
            last_rows: roomy(&tree.last_rows, more),
            ..Self::default()
        }
    }

    /// The leaf with these live cells.
    pub fn leaf(&mut self, bits: u64) -> NodeId {
        if bits == 0 {
            return Tree::EMPTY;
        }
        *self.leaves.entry(bits).or_insert_with(|| push(&mut self.nodes, Node::Leaf(bits)))
    }

    /// The leaf with these states.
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
            let block = std::array::from_fn(|i| states[i / LEAF_SIDE * stride + i % LEAF_SIDE]);
            return self.block(&block);
        }
        let half = 1 << (level - 1);
        let corners = [0, half, half * stride, half * stride + half];
        let children =
            corners.map(|corner| self.square_of_states(&states[corner..], stride, level - 1));
        self.branch(level, children)
    }

    /// The branch with these quadrants. Each must be empty or of level `level - 1`, and `level`
    /// must be at most [`Tree::MAX_LEVEL`].
    pub fn branch(&mut self, level: u8, children: [NodeId; 4]) -> NodeId {
        if children == [Tree::EMPTY; 4] {
            return Tree::EMPTY;
        }
        let node = Node::Branch { level, children };
        *self.branches.entry(children).or_insert_with(|| push(&mut self.nodes, node))
    }

    /// The square of live cells that starts at bit `left` of `rows`. Its side is the number of
    /// rows, which is a power of two from 8 to 64.
    pub fn square(&mut self, rows: &[u64], left: usize) -> NodeId {
        let side = rows.len();
        let columns = rows.iter().fold(0, |all, row| all | row);
        let own_columns = (columns >> left) << (64 - side);
        if own_columns == 0 {
            return Tree::EMPTY;
        }
        if side == LEAF_SIDE {
            let bits = rows.iter().rev().fold(0, |bits, row| (bits << 8) | ((row >> left) & 0xff));
            return self.leaf(bits);
        }
        let (north, south) = rows.split_at(side / 2);
        let middle = left + side / 2;
        let quadrants = [(north, left), (north, middle), (south, left), (south, middle)];
        let children = quadrants.map(|(rows, left)| self.square(rows, left));
        self.branch(side.ilog2() as u8, children)
    }

    /// A square of 16x16 with `leaf` in its middle.
    fn around_leaf(&mut self, leaf: NodeId) -> NodeId {
        const SIDE: usize = 2 * LEAF_SIDE;
        const MARGIN: usize = LEAF_SIDE / 2;

        let block = match self.nodes[leaf as usize] {
            Node::Coloured(_, block) => self.blocks[block as usize],
            Node::Leaf(bits) => block_of_bits(bits),
            Node::Branch { .. } => block_of_bits(0),
        };
        let mut states = [0; SIDE * SIDE];
        for (y, row) in (MARGIN..).zip(block.chunks(LEAF_SIDE)) {
            states[y * SIDE + MARGIN..][..LEAF_SIDE].copy_from_slice(row);
        }
        self.square_of_states(&states, SIDE, Tree::LEAF_LEVEL + 1)
    }

    /// The tree whose root is this node of this level. Fails if a cell lies off the plane.
    pub fn finish(self, root: NodeId, level: u8) -> Result<Tree, Error> {
        finish(self.finish_in_slices(root, level, &Progress::default()))
    }

    /// Like [`Self::finish`], a slice at a time. A cancellation does not stop it.
    pub(crate) async fn finish_in_slices(
        mut self,
        mut root: NodeId,
        mut level: u8,
        progress: &Progress,
    ) -> Result<Tree, Error> {
        if level > Tree::MAX_LEVEL {
            return Err(Error::Coordinates);
        }
        if level == Tree::LEAF_LEVEL {
            root = self.around_leaf(root);
            level += 1;
        }
        let Self { mut nodes, blocks, leaves, coloured, branches, mut populations, mut last_rows } =
            self;
        // The hash maps are freed first, to make room for the populations.
        drop((leaves, coloured, branches));
        nodes.shrink_to_fit();
        let new = &nodes[populations.len()..];
        populations.reserve_exact(new.len());
        last_rows.reserve_exact(new.len());
        for (count, &node) in (1..).zip(new) {
            if count % NODES_AT_A_TIME == 0 {
                progress.yield_if_due().await.ok();
            }
            match node {
                Node::Leaf(bits) | Node::Coloured(bits, _) => {
                    let [.., last_row] = bits.to_le_bytes();
                    populations.push(bits.count_ones().into());
                    last_rows.push(last_row.count_ones().into());
                }
                Node::Branch { children, .. } => {
                    let [_, _, sw, se] = children;
                    populations.push(children.iter().map(|&id| populations[id as usize]).sum());
                    last_rows.push(last_rows[sw as usize] + last_rows[se as usize]);
                }
            }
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
        // A generic function is compiled in the caller's crate, so the work is done in another.
        self.with_mapped_states(&map)
    }

    fn with_mapped_states(&self, map: &dyn Fn(u8) -> u8) -> Result<Self, Error> {
        let mut builder = TreeBuilder::default();
        let mut ids = Vec::with_capacity(self.nodes.len());
        for (id, &node) in (0..).zip(&self.nodes) {
            let new_id = match node {
                Node::Branch { level, children } => {
                    builder.branch(level, children.map(|id| ids[id as usize]))
                }
                Node::Leaf(_) | Node::Coloured(..) => builder
                    .block(&self.block(id).map(|state| if state == 0 { 0 } else { map(state) })),
            };
            ids.push(new_id);
        }
        builder.finish(ids[self.root as usize], self.level)
    }

    /// The bounds of a tree that is not empty.
    fn measure(&self) -> Rect {
        let columns = |bits: u64| bits.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        let [nw, ne, sw, se] = [0, 1, 2, 3];
        let left = self.margin([nw, sw], |bits| columns(bits).trailing_zeros());
        let right = self.margin([ne, se], |bits| columns(bits).leading_zeros());
        let top = self.margin([nw, ne], |bits| bits.trailing_zeros() / 8);
        let bottom = self.margin([sw, se], |bits| bits.leading_zeros() / 8);
        let whole = self.whole();
        Rect::new(left, top, whole.side() - left - right, whole.side() - top - bottom)
            .translated(whole.corner)
    }

    /// The width of the empty margin on one side of the root: the side where the `outer` quadrants
    /// lie. `leaf_margin` measures that margin in a leaf.
    ///
    /// It goes down a level at a time, and keeps only the distinct nodes that are nearest that
    /// side.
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
                let inner = outer.map(|quadrant| 3 - quadrant);
                next = occupied(inner);
                margin += 1 << level;
            }
            next.sort_unstable();
            next.dedup();
            front = next;
        }
        let within_leaves = front.iter().map(|&id| leaf_margin(self.bits(id))).min();
        margin + i64::from(within_leaves.unwrap_or(0))
    }
}
