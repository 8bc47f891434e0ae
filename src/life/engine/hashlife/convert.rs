//! Between the store and a [`Tree`], whose leaves are smaller.

use rustc_hash::FxHashMap;

use super::{
    cache::{Filler, Root},
    evolve::BASE_LEVEL,
    leaf::{self, Rows},
    store::{EMPTY, Id, Nodes},
};
use crate::life::{NodeId, Tree, TreeBuilder};

/// `None` if `filler` runs out of room.
pub fn import(tree: &Tree, filler: &mut Filler) -> Option<Root> {
    let mut importer = Importer { tree, filler, ids: vec![EMPTY; tree.nodes().len()] };
    if tree.level() >= BASE_LEVEL {
        return Some(Root { id: importer.node(tree.root(), tree.level())?, level: tree.level() });
    }
    // Each quadrant of a small tree goes into the corner of a leaf that is nearest the origin.
    let gap = leaf::SIDE - (1 << (tree.level() - 1));
    let mut quadrants = [EMPTY; 4];
    for (i, id) in tree.children(tree.root()).into_iter().enumerate() {
        quadrants[i] = importer.leaf(id, tree.level() - 1, offset(3 - i, gap, (0, 0)))?;
    }
    Some(Root { id: filler.branch(quadrants)?, level: BASE_LEVEL })
}

struct Importer<'a, 'b> {
    tree: &'a Tree,
    filler: &'a mut Filler<'b>,
    ids: Vec<Id>,
}

impl Importer<'_, '_> {
    fn node(&mut self, node: NodeId, level: u8) -> Option<Id> {
        if node != Tree::EMPTY && self.ids[node as usize] == EMPTY {
            self.ids[node as usize] = if level == leaf::LEVEL {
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
        let mut rows = [0; leaf::SIDE];
        self.draw(node, level, corner, &mut rows);
        self.filler.leaf(&leaf::from_rows(&rows))
    }

    fn draw(&self, node: NodeId, level: u8, (x, y): (usize, usize), rows: &mut Rows) {
        if level == Tree::LEAF_LEVEL {
            for (row, byte) in rows[y..].iter_mut().zip(self.tree.bits(node).to_le_bytes()) {
                *row |= u32::from(byte) << x;
            }
        } else if node != Tree::EMPTY {
            for (i, child) in self.tree.children(node).into_iter().enumerate() {
                self.draw(child, level - 1, offset(i, 1 << (level - 1), (x, y)), rows);
            }
        }
    }
}

/// The nodes under `root` and the new id of `root`, unless `may_hold` refuses a number of nodes.
pub fn export(
    nodes: Nodes,
    root: Root,
    may_hold: impl Fn(usize) -> bool,
) -> Option<(TreeBuilder, NodeId)> {
    let mut exporter = Exporter { nodes, builder: TreeBuilder::default(), ids: <_>::default() };
    let id = exporter.node(root.id, root.level, &may_hold)?;
    Some((exporter.builder, id))
}

struct Exporter<'a> {
    nodes: Nodes<'a>,
    builder: TreeBuilder,
    ids: FxHashMap<Id, NodeId>,
}

impl Exporter<'_> {
    fn node(&mut self, id: Id, level: u8, may_hold: &impl Fn(usize) -> bool) -> Option<NodeId> {
        if id == EMPTY {
            return Some(Tree::EMPTY);
        }
        if let Some(&node) = self.ids.get(&id) {
            return Some(node);
        }
        let node = if level == leaf::LEVEL {
            self.builder.square(&leaf::rows(&self.nodes.leaf(id)).map(u64::from), 0)
        } else {
            let mut children = self.nodes.quadrants(id);
            for child in &mut children {
                *child = self.node(*child, level - 1, may_hold)?;
            }
            self.builder.branch(level, children)
        };
        self.ids.insert(id, node);
        may_hold(node as usize).then_some(node)
    }
}

/// The corner of a quadrant of the square at `(x, y)`.
fn offset(quadrant: usize, half: usize, (x, y): (usize, usize)) -> (usize, usize) {
    (x + quadrant % 2 * half, y + quadrant / 2 * half)
}
