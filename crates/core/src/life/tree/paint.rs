//! Making a tree from cells, or from another tree and some changes.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{Node, NodeId, STRIP_LEVEL, Square, Tree, TreeBuilder};
use crate::{
    life::{Cells, Error, Point, Progress, Rect, Strip, error::bytes_in, job::finish},
    platform::memory::DEFAULT_CAP_MIB,
};

/// The nodes in a square of [`STRIP_LEVEL`], and those on the way down to it.
const NODES_PER_EDIT: usize = 85 + Tree::MAX_LEVEL as usize;
/// The memory that an [`Edit`] and each of its rows take, in collections that may be half full.
const EDIT_BYTES: usize = 2 * size_of::<(Point, Edit)>() + 4 * size_of::<Row>();
const ROW_BYTES: usize = size_of::<Row>();
/// The strips that are sorted into edits, and the edits that are made, between looks at the clock.
const STRIPS_AT_A_TIME: usize = 4096;
const EDITS_AT_A_TIME: usize = 32;

impl Tree {
    /// Under the usual memory cap.
    pub fn from_cells(cells: &Cells) -> Result<Self, Error> {
        let strips = cells.strips().iter().copied();
        finish(Self::from_strips(strips, DEFAULT_CAP_MIB, &Progress::default()))
    }

    pub async fn from_strips(
        strips: impl IntoIterator<Item = Strip>,
        cap_mib: usize,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let empty = TreeBuilder::default().finish(Self::EMPTY, Self::LEAF_LEVEL)?;
        let (edits, level) = empty.edits(strips, cap_mib, progress).await?;
        let mut painter = Painter::new(&empty, &edits, cap_mib);
        let root = painter.paint_in_slices(Square::centred(Self::EMPTY, level), &edits, progress);
        let root = root.await?;
        painter.into_builder()?.finish_in_slices(root, level, progress).await
    }

    /// The tree with each strip's cells in its state. Later strips win, strips need not be aligned,
    /// and cells off the plane are ignored.
    pub fn painted(
        &self,
        strips: impl IntoIterator<Item = Strip>,
        cap_mib: usize,
    ) -> Result<Self, Error> {
        let (edits, level) = finish(self.edits(strips, cap_mib, &Progress::default()))?;
        let mut painter = Painter::new(self, &edits, cap_mib);
        let root = Square::centred(Self::EMPTY, level);
        let root = painter.paint_quadrants(root, &edits, Painter::paint_towards_centre);
        painter.into_builder()?.finish(root, level)
    }

    /// The edits in depth-first order, and the level of a root that holds them and this tree.
    async fn edits(
        &self,
        strips: impl IntoIterator<Item = Strip>,
        cap_mib: usize,
        progress: &Progress,
    ) -> Result<(Vec<Edit>, u8), Error> {
        let mut level = self.level;
        let mut edits: FxHashMap<Point, Edit> = FxHashMap::default();
        let strips = strips.into_iter().flat_map(|strip| strip.clipped(Rect::PLANE).aligned());
        for (count, strip) in (1..).zip(strips) {
            if count % STRIPS_AT_A_TIME == 0 {
                progress.yield_if_due().await?;
                if edits.len() * EDIT_BYTES + count * ROW_BYTES > bytes_in(cap_mib) {
                    return Err(Error::Memory { mib: cap_mib });
                }
            }
            while strip.clipped(Square::centred(Self::EMPTY, level).extent()) != strip {
                level = Some(level + 1)
                    .filter(|&level| level <= Self::MAX_LEVEL)
                    .ok_or(Error::Coordinates)?;
            }
            let row = (strip.y - 1) & 63;
            let cell = Point::new(strip.x + i64::from(strip.bits.trailing_zeros()), strip.y);
            let edit = edits.entry(Point::new(strip.x, strip.y - row));
            let edit = edit.or_insert(Edit { cell, rows: Vec::new() });
            edit.rows.push((row as u8, strip.state, strip.bits));
        }
        let mut edits: Vec<Edit> = edits.into_values().collect();
        edits.sort_unstable_by(|a, b| depth_first(a.cell, b.cell));
        Ok((edits, level))
    }
}

/// A row of a square, a state, and the cells there that take it.
type Row = (u8, u8, u64);

/// The changes to one square of [`STRIP_LEVEL`].
struct Edit {
    /// One of the cells changed.
    cell: Point,
    /// In the order that they were painted.
    rows: Vec<Row>,
}

/// The order of a depth-first walk: two cells part at the highest bit in which they differ.
fn depth_first(a: Point, b: Point) -> Ordering {
    let (across, down) = (a.x ^ b.x, (a.y - 1) ^ (b.y - 1));
    if across.leading_zeros() < down.leading_zeros() { a.x.cmp(&b.x) } else { a.y.cmp(&b.y) }
}

/// Copies a tree into a builder, with edits that are in depth-first order.
struct Painter<'a> {
    old: &'a Tree,
    /// The new id of each old node that has been copied unchanged, unless the builder has them all.
    copies: Option<Vec<NodeId>>,
    builder: TreeBuilder,
    /// Painting stops when the builder's nodes pass this memory cap.
    cap_mib: usize,
}

impl<'a> Painter<'a> {
    fn new(old: &'a Tree, edits: &[Edit], cap_mib: usize) -> Self {
        // A stroke on a large tree adds to its nodes. Anything else rebuilds it, leaving no spares.
        let most_added = edits.len().max(1).saturating_mul(NODES_PER_EDIT);
        let (builder, copies) = if most_added < old.nodes.len() / 4 {
            (TreeBuilder::extending(old, most_added), None)
        } else {
            (TreeBuilder::default(), Some(vec![Tree::EMPTY; old.nodes.len()]))
        };
        Self { old, copies, builder, cap_mib }
    }

    fn is_full(&self) -> bool {
        self.builder.node_count() > bytes_in(self.cap_mib) / TreeBuilder::NODE_BYTES
    }

    fn into_builder(self) -> Result<TreeBuilder, Error> {
        if self.is_full() { Err(Error::Memory { mib: self.cap_mib }) } else { Ok(self.builder) }
    }

    /// Paints the quadrants of a square that the old tree has nothing in.
    async fn paint_in_slices(
        &mut self,
        square: Square,
        edits: &[Edit],
        progress: &Progress,
    ) -> Result<NodeId, Error> {
        progress.yield_if_due().await?;
        let mut children = [Tree::EMPTY; 4];
        for (child, (part, inside)) in children.iter_mut().zip(self.quadrants(square, edits)) {
            *child = if inside.len() > EDITS_AT_A_TIME && !self.is_full() {
                Box::pin(self.paint_in_slices(part, inside, progress)).await?
            } else {
                self.paint(part, inside)
            };
        }
        Ok(self.builder.branch(square.level, children))
    }

    /// Paints a square that touches the origin from the side of `quadrant`. The new root may be
    /// larger than the old, whose quadrants lie at the end of these chains.
    fn paint_towards_centre(&mut self, quadrant: usize, square: Square, edits: &[Edit]) -> NodeId {
        if square.level < self.old.level {
            let id = self.old.children(self.old.root)[quadrant];
            self.paint(Square { id, ..square }, edits)
        } else if square.level <= STRIP_LEVEL {
            self.paint_rows(square, edits)
        } else {
            self.paint_quadrants(square, edits, |painter, part, square, edits| {
                if part == 3 - quadrant {
                    painter.paint_towards_centre(quadrant, square, edits)
                } else {
                    painter.paint(square, edits)
                }
            })
        }
    }

    fn paint(&mut self, square: Square, edits: &[Edit]) -> NodeId {
        if edits.is_empty() || self.is_full() {
            self.copy(square.id, square.level)
        } else if square.level <= STRIP_LEVEL {
            self.paint_rows(square, edits)
        } else {
            self.paint_quadrants(square, edits, |painter, _, part, edits| {
                painter.paint(part, edits)
            })
        }
    }

    fn paint_rows(&mut self, square: Square, edits: &[Edit]) -> NodeId {
        // A small root's quadrant is only part of the square that its edit describes.
        let (left, top) = (square.corner.x & 63, (square.corner.y - 1) & 63);
        let changes = edits.iter().flat_map(|edit| &edit.rows);
        let changes =
            changes.map(|&(y, state, bits)| (usize::from(y) - top as usize, state, bits >> left));
        if !self.old.blocks.is_empty() || changes.clone().any(|(_, state, _)| state > 1) {
            let (mut states, side) = ([0; 64 * 64], square.side() as usize);
            self.old.sample(square.extent(), &mut states);
            for (y, state, bits) in changes {
                let cells = Strip { y: 0, x: 0, state, bits }.points();
                cells.for_each(|cell| states[y * side + cell.x as usize] = state);
            }
            return self.builder.square_of_states(&states, side, square.level);
        }
        let mut rows = self.old.rows(self.old.whole(), square, Rect::PLANE);
        for (y, state, bits) in changes {
            rows[y] = if state == 1 { rows[y] | bits } else { rows[y] & !bits };
        }
        self.builder.square(&rows[..square.side() as usize], 0)
    }

    fn copy(&mut self, id: NodeId, level: u8) -> NodeId {
        let known = self.copies.as_ref().map_or(id, |copies| copies[id as usize]);
        if known != Tree::EMPTY || id == Tree::EMPTY {
            return known;
        }
        let copy = if let Node::Coloured(..) = self.old.nodes[id as usize] {
            self.builder.block(&self.old.block(id))
        } else if level == Tree::LEAF_LEVEL {
            self.builder.leaf(self.old.bits(id))
        } else {
            let children = self.old.children(id).map(|child| self.copy(child, level - 1));
            self.builder.branch(level, children)
        };
        self.copies.iter_mut().for_each(|copies| copies[id as usize] = copy);
        copy
    }

    /// Joins what `paint` makes of each quadrant and of the edits inside it.
    fn paint_quadrants(
        &mut self,
        square: Square,
        edits: &[Edit],
        paint: impl Fn(&mut Self, usize, Square, &[Edit]) -> NodeId,
    ) -> NodeId {
        let parts = self.quadrants(square, edits);
        let children = [0, 1, 2, 3].map(|i| paint(self, i, parts[i].0, parts[i].1));
        self.builder.branch(square.level, children)
    }

    /// Each quadrant, with the edits inside it.
    fn quadrants<'e>(&self, square: Square, mut edits: &'e [Edit]) -> [(Square, &'e [Edit]); 4] {
        square.split(self.old.children(square.id)).map(|part| {
            let extent = part.extent();
            let inside;
            (inside, edits) = edits.split_at(edits.partition_point(|e| extent.contains(e.cell)));
            (part, inside)
        })
    }
}
