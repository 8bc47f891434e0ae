//! Copying a [`Tree`] into the store, and back out. A tree's leaves are 8x8, and the store's may be
//! larger.

use rustc_hash::FxHashMap;

use super::{
    bits,
    cache::{Cache, Filler, Limits, Root},
    leaf::{STATES_STRIDE, States, Stepper},
    store::{EMPTY, Id, Layers, Nodes},
};
use crate::life::{NodeId, Progress, Tree, TreeBuilder};

/// The store's nodes that are exported between looks at the clock.
const NODES_AT_A_TIME: usize = 1024;

/// The side of a tree's leaf.
const TREE_LEAF_SIDE: usize = 1 << Tree::LEAF_LEVEL;

/// A cell's column and row inside one of the store's leaves.
type Position = (usize, usize);

/// Copies `tree` into the cache. `None` if there is no room, or the work is cancelled.
pub async fn import(
    tree: &Tree,
    stepper: &Stepper,
    cache: &mut Cache,
    limits: Limits<'_>,
) -> Option<Root> {
    let mut ids = vec![EMPTY; tree.nodes().len()];
    let add = |filler: &mut Filler| import_root(Importer { tree, stepper, filler, ids: &mut ids });
    let budget = limits.store_budget(&cache.store);
    cache.fill(budget, limits.monitor, add).await
}

fn import_root(mut importer: Importer) -> Option<Root> {
    let tree = importer.tree;
    let base_level = importer.stepper.base_level();
    if tree.level() >= base_level {
        let id = importer.node(tree.root(), tree.level())?;
        return Some(Root::in_one_layer(id, tree.level()));
    }
    // The tree is smaller than four leaves. Each of its quadrants gets a leaf, and goes into the
    // corner of that leaf which is nearest to the origin.
    let leaf_side = 1 << (base_level - 1);
    let quadrant_side = 1 << (tree.level() - 1);
    let mut quadrants = [EMPTY; 4];
    for (quadrant, child) in tree.children(tree.root()).into_iter().enumerate() {
        let opposite = 3 - quadrant;
        let corner = quadrant_corner(opposite, leaf_side - quadrant_side, (0, 0));
        quadrants[quadrant] = importer.leaf(child, tree.level() - 1, corner)?;
    }
    Some(Root::in_one_layer(importer.filler.branch(quadrants)?, base_level))
}

struct Importer<'a, 'b> {
    tree: &'a Tree,
    stepper: &'a Stepper,
    filler: &'a mut Filler<'b>,
    /// The store's id for each of the tree's nodes, or `EMPTY` if it has not been copied yet.
    ids: &'a mut [Id],
}

impl Importer<'_, '_> {
    fn node(&mut self, node: NodeId, level: u8) -> Option<Id> {
        if node != Tree::EMPTY && self.ids[node as usize] == EMPTY {
            self.ids[node as usize] = if level == self.stepper.leaf_level() {
                self.leaf(node, level, (0, 0))?
            } else {
                let mut quadrants = self.tree.children(node);
                for id in &mut quadrants {
                    *id = self.node(*id, level - 1)?;
                }
                self.filler.branch(quadrants)?
            };
        }
        Some(self.ids[node as usize])
    }

    /// Adds a leaf that has the cells of the tree's `node`, with their top-left cell at `corner`.
    fn leaf(&mut self, node: NodeId, level: u8, corner: Position) -> Option<Id> {
        let leaf = if let Stepper::Bits(_) = self.stepper {
            let mut rows = [0; bits::SIDE];
            self.each_leaf(node, level, corner, &mut |leaf, (x, y)| {
                for (row, byte) in rows[y..].iter_mut().zip(self.tree.bits(leaf).to_le_bytes()) {
                    *row |= u32::from(byte) << x;
                }
            });
            bits::from_rows(&rows)
        } else {
            let mut states: States = [0; _];
            self.each_leaf(node, level, corner, &mut |leaf, (x, y)| {
                let block = self.tree.block(leaf);
                let rows = states[STATES_STRIDE * y + x..].chunks_mut(STATES_STRIDE);
                for (row, cells) in rows.zip(block.chunks(TREE_LEAF_SIDE)) {
                    row[..TREE_LEAF_SIDE].copy_from_slice(cells);
                }
            });
            self.stepper.pack(&states)
        };
        self.filler.leaf(&leaf)
    }

    /// Visits the tree's leaves under `node`, with their corners.
    fn each_leaf(
        &self,
        node: NodeId,
        level: u8,
        corner: Position,
        visit: &mut impl FnMut(NodeId, Position),
    ) {
        if level == Tree::LEAF_LEVEL {
            visit(node, corner);
        } else if node != Tree::EMPTY {
            for (quadrant, child) in self.tree.children(node).into_iter().enumerate() {
                let child_corner = quadrant_corner(quadrant, 1 << (level - 1), corner);
                self.each_leaf(child, level - 1, child_corner, visit);
            }
        }
    }
}

/// Copies the pattern at `root` into a tree builder, and gives the root's id there. `None` if that
/// takes more than `most` nodes.
///
/// A cancellation does not stop it, because this is how a cancelled advance keeps its progress.
pub async fn export(
    nodes: Nodes<'_>,
    stepper: &Stepper,
    root: Root,
    most: usize,
    progress: &Progress,
) -> Option<(TreeBuilder, NodeId)> {
    let mut exporter =
        Exporter { nodes, stepper, builder: TreeBuilder::default(), ids: FxHashMap::default() };
    loop {
        let until = exporter.ids.len() + NODES_AT_A_TIME;
        let id = exporter.node(root.layers, root.level, until, most);
        if exporter.builder.node_count() > most {
            return None;
        }
        if let Some(id) = id {
            return Some((exporter.builder, id));
        }
        progress.yield_if_due().await.ok();
    }
}

struct Exporter<'a> {
    nodes: Nodes<'a>,
    stepper: &'a Stepper,
    builder: TreeBuilder,
    /// The tree's id for each pair of layers that has been copied.
    ids: FxHashMap<Layers, NodeId>,
}

impl Exporter<'_> {
    /// Copies both layers of one square into one node. It stops with `None` once `until` of the store's nodes
    /// have been copied, or when the tree has more than `most` nodes.
    fn node(&mut self, layers: Layers, level: u8, until: usize, most: usize) -> Option<NodeId> {
        if layers == [EMPTY; 2] {
            return Some(Tree::EMPTY);
        }
        if let Some(&node) = self.ids.get(&layers) {
            return Some(node);
        }
        let node = if level == self.stepper.leaf_level() {
            let cells = bits::union(self.nodes.leaf(layers[0]), self.nodes.leaf(layers[1]));
            match self.stepper {
                Stepper::Bits(_) => self.builder.square(&bits::rows(&cells).map(u64::from), 0),
                _ => self.builder.square_of_states(
                    &self.stepper.unpack(&cells),
                    STATES_STRIDE,
                    level,
                ),
            }
        } else {
            let [first, second] = layers.map(|layer| self.nodes.quadrants(layer));
            let mut children = [Tree::EMPTY; 4];
            for (i, child) in children.iter_mut().enumerate() {
                *child = self.node([first[i], second[i]], level - 1, until, most)?;
            }
            self.builder.branch(level, children)
        };
        self.ids.insert(layers, node);
        (self.ids.len() < until && self.builder.node_count() <= most).then_some(node)
    }
}

/// The top-left cell of a quadrant, in a square that starts at `(x, y)` and is cut at `half`.
fn quadrant_corner(quadrant: usize, half: usize, (x, y): Position) -> Position {
    (x + quadrant % 2 * half, y + quadrant / 2 * half)
}
