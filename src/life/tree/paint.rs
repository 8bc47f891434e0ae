//! Making a tree from cells, or from another tree and some changes.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{NodeId, STRIP_LEVEL, Square, Tree, TreeBuilder};
use crate::life::{Cells, Error, Point, Progress, Rect, Strip};

/// The nodes in a square of [`STRIP_LEVEL`], and those on the way down to it.
const NODES_PER_EDIT: usize = 85 + Tree::MAX_LEVEL as usize;

impl Tree {
    pub fn from_cells(cells: &Cells) -> Result<Self, Error> {
        Self::from_strips(cells.strips().iter().copied(), &Progress::default())
    }

    pub fn from_strips(
        strips: impl IntoIterator<Item = Strip>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        TreeBuilder::default()
            .finish(Self::EMPTY, Self::LEAF_LEVEL)?
            .painted_unless_cancelled(strips, progress)
    }

    /// The tree with each strip's cells alive, or dead if its state is 0. Later strips win, strips
    /// need not be aligned, and cells off the plane are ignored.
    pub fn painted(&self, strips: impl IntoIterator<Item = Strip>) -> Result<Self, Error> {
        self.painted_unless_cancelled(strips, &Progress::default())
    }

    fn painted_unless_cancelled(
        &self,
        strips: impl IntoIterator<Item = Strip>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let mut level = self.level;
        let mut edits: FxHashMap<Point, Edit> = FxHashMap::default();
        for strip in strips.into_iter().flat_map(|strip| strip.clipped(Rect::PLANE).aligned()) {
            progress.check()?;
            while strip.clipped(Square::centred(Self::EMPTY, level).extent()) != strip {
                level = Some(level + 1)
                    .filter(|&level| level <= Self::MAX_LEVEL)
                    .ok_or(Error::Coordinates)?;
            }
            let row = (strip.y - 1) & 63;
            let cell = Point::new(strip.x + i64::from(strip.bits.trailing_zeros()), strip.y);
            let edit = edits.entry(Point::new(strip.x, strip.y - row));
            let edit = edit.or_insert(Edit { cell, rows: Vec::new() });
            edit.rows.push((row as u8, strip.state != 0, strip.bits));
        }
        let mut edits: Vec<Edit> = edits.into_values().collect();
        edits.sort_unstable_by(|a, b| depth_first(a.cell, b.cell));

        // A stroke on a large tree adds to its nodes. Anything else rebuilds it, leaving no spares.
        let most_added = edits.len().max(1) * NODES_PER_EDIT;
        let (builder, copies) = if most_added < self.nodes.len() / 4 {
            (TreeBuilder::extending(self, most_added), None)
        } else {
            (TreeBuilder::default(), Some(vec![Self::EMPTY; self.nodes.len()]))
        };
        let mut painter = Painter { old: self, copies, builder, progress };
        let root = Square::centred(Self::EMPTY, level);
        let root = painter.paint_quadrants(root, &edits, Painter::paint_towards_centre);
        progress.check()?;
        painter.builder.finish(root, level)
    }
}

/// The changes to one square of [`STRIP_LEVEL`].
struct Edit {
    /// One of the cells changed.
    cell: Point,
    /// In order: a row of the square, whether cells come alive there, and which.
    rows: Vec<(u8, bool, u64)>,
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
    progress: &'a Progress,
}

impl Painter<'_> {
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
        if edits.is_empty() || self.progress.check().is_err() {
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
        let mut rows = self.old.rows(self.old.whole(), square, Rect::PLANE);
        // A small root's quadrant is only part of the square that its edit describes.
        let (left, top) = (square.corner.x & 63, (square.corner.y - 1) & 63);
        for &(y, alive, bits) in edits.iter().flat_map(|edit| &edit.rows) {
            let (row, bits) = (&mut rows[usize::from(y) - top as usize], bits >> left);
            *row = if alive { *row | bits } else { *row & !bits };
        }
        self.builder.square(&rows[..square.side() as usize], 0)
    }

    fn copy(&mut self, id: NodeId, level: u8) -> NodeId {
        let known = self.copies.as_ref().map_or(id, |copies| copies[id as usize]);
        if known != Tree::EMPTY || id == Tree::EMPTY {
            return known;
        }
        let copy = if level == Tree::LEAF_LEVEL {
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
        mut edits: &[Edit],
        paint: impl Fn(&mut Self, usize, Square, &[Edit]) -> NodeId,
    ) -> NodeId {
        let parts = square.split(self.old.children(square.id));
        let children = [0, 1, 2, 3].map(|quadrant| {
            let extent = parts[quadrant].extent();
            let inside;
            (inside, edits) = edits.split_at(edits.partition_point(|e| extent.contains(e.cell)));
            paint(self, quadrant, parts[quadrant], inside)
        });
        self.builder.branch(square.level, children)
    }
}
