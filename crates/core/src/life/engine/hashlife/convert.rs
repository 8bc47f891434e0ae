//! Between the store and a [`Tree`], whose leaves may be smaller.

use rustc_hash::FxHashMap;

use super::{
    bits,
    cache::{Cache, Filler, Limits, Root},
    leaf::Stepper,
    store::{EMPTY, Id, Nodes},
};
use crate::life::{NodeId, Progress, Tree, TreeBuilder};

/// The store's nodes that are exported between looks at the clock.
const NODES_AT_A_TIME: usize = 1024;

/// `None` if there is no room, or the work is cancelled.
pub async fn import(
    tree: &Tree,
    stepper: &Stepper,
    cache: &mut Cache,
    limits: Limits<'_>,
) -> Option<Root> {
    let mut ids = vec![EMPTY; tree.nodes().len()];
    let add = |filler: &mut Filler| import_root(Importer { tree, stepper, filler, ids: &mut ids });
    cache.fill(limits.store_budget(), limits.monitor, add).await
}

fn import_root(mut importer: Importer) -> Option<Root> {
    let (tree, base_level) = (importer.tree, importer.stepper.base_level());
    if tree.level() >= base_level {
        return Some(Root { id: importer.node(tree.root(), tree.level())?, level: tree.level() });
    }
    // Each quadrant of a small tree goes into the corner of a leaf that is nearest the origin.
    let gap = (1 << (base_level - 1)) - (1 << (tree.level() - 1));
    let mut quadrants = [EMPTY; 4];
    for (i, id) in tree.children(tree.root()).into_iter().enumerate() {
        quadrants[i] = importer.leaf(id, tree.level() - 1, offset(3 - i, gap, (0, 0)))?;
    }
    Some(Root { id: importer.filler.branch(quadrants)?, level: base_level })
}

struct Importer<'a, 'b> {
    tree: &'a Tree,
    stepper: &'a Stepper,
    filler: &'a mut Filler<'b>,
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

    fn leaf(&mut self, node: NodeId, level: u8, corner: (usize, usize)) -> Option<Id> {
        let leaf = if let Stepper::Bits(_) = self.stepper {
            let mut rows = [0; bits::SIDE];
            self.each_leaf(node, level, corner, &mut |leaf, (x, y)| {
                for (row, byte) in rows[y..].iter_mut().zip(self.tree.bits(leaf).to_le_bytes()) {
                    *row |= u32::from(byte) << x;
                }
            });
            bits::from_rows(&rows)
        } else {
            let mut states = [0; 16 * 16];
            self.each_leaf(node, level, corner, &mut |leaf, (x, y)| {
                for (row, cells) in
                    states[16 * y + x..].chunks_mut(16).zip(self.tree.block(leaf).chunks(8))
                {
                    row[..8].copy_from_slice(cells);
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
        corner: (usize, usize),
        visit: &mut impl FnMut(NodeId, (usize, usize)),
    ) {
        if level == Tree::LEAF_LEVEL {
            visit(node, corner);
        } else if node != Tree::EMPTY {
            for (i, child) in self.tree.children(node).into_iter().enumerate() {
                self.each_leaf(child, level - 1, offset(i, 1 << (level - 1), corner), visit);
            }
        }
    }
}

/// The nodes under `root` and the new id of `root`, unless there are more than `most`. It goes on
/// after a cancellation, since it is how the generation reached is kept.
pub async fn export(
    nodes: Nodes<'_>,
    stepper: &Stepper,
    root: Root,
    most: usize,
    progress: &Progress,
) -> Option<(TreeBuilder, NodeId)> {
    let mut exporter =
        Exporter { nodes, stepper, builder: TreeBuilder::default(), ids: <_>::default() };
    loop {
        let id = exporter.node(root.id, root.level, exporter.ids.len() + NODES_AT_A_TIME, most);
        if exporter.builder.node_count() > most {
            return None;
        } else if let Some(id) = id {
            return Some((exporter.builder, id));
        }
        progress.yield_if_due().await.ok();
    }
}

struct Exporter<'a> {
    nodes: Nodes<'a>,
    stepper: &'a Stepper,
    builder: TreeBuilder,
    ids: FxHashMap<Id, NodeId>,
}

impl Exporter<'_> {
    /// `None` once `until` of the store's nodes are done, or the tree has more than `most`.
    fn node(&mut self, id: Id, level: u8, until: usize, most: usize) -> Option<NodeId> {
        if id == EMPTY {
            return Some(Tree::EMPTY);
        }
        if let Some(&node) = self.ids.get(&id) {
            return Some(node);
        }
        let node = if level == self.stepper.leaf_level() {
            let cells = self.nodes.leaf(id);
            match self.stepper {
                Stepper::Bits(_) => self.builder.square(&bits::rows(&cells).map(u64::from), 0),
                _ => self.builder.square_of_states(&self.stepper.unpack(&cells), 16, level),
            }
        } else {
            let mut children = self.nodes.quadrants(id);
            for child in &mut children {
                *child = self.node(*child, level - 1, until, most)?;
            }
            self.builder.branch(level, children)
        };
        self.ids.insert(id, node);
        (self.ids.len() < until && self.builder.node_count() <= most).then_some(node)
    }
}

/// The corner of a quadrant of the square at `(x, y)`.
fn offset(quadrant: usize, half: usize, (x, y): (usize, usize)) -> (usize, usize) {
    (x + quadrant % 2 * half, y + quadrant / 2 * half)
}
