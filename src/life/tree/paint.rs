//! Making a tree from cells, or from another tree and some changes.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{NodeId, Square, Tree, TreeBuilder};
use crate::life::{Cells, Error, Point, Rect, Strip};

impl Tree {
    pub fn from_cells(cells: &Cells) -> Result<Self, Error> {
        let empty = TreeBuilder::default().finish(Self::EMPTY, Self::LEAF_LEVEL)?;
        empty.painted(cells.strips().iter().copied())
    }

    /// The tree with each strip's cells alive, or dead if its state is 0. Later strips win, strips
    /// need not be aligned, and cells off the plane are ignored.
    pub fn painted(&self, strips: impl IntoIterator<Item = Strip>) -> Result<Self, Error> {
        let edits = edits(strips);
        let mut painter = Painter {
            old: self,
            copies: vec![Self::EMPTY; self.nodes.len()],
            builder: TreeBuilder::default(),
        };
        let covers = |level: u8| {
            let extent = Square::centred(Self::EMPTY, level).extent();
            edits.iter().all(|edit| extent.contains(edit.corner))
        };
        let level = (self.level..=Self::MAX_LEVEL).find(|&level| covers(level));
        let level = level.ok_or(Error::Coordinates)?;
        let root = painter.paint_root(level, &edits);
        painter.builder.finish(root, level)
    }
}

/// The changes to one leaf.
#[derive(Clone, Copy)]
struct Edit {
    corner: Point,
    touched: u64,
    alive: u64,
}

/// One edit for each leaf that `strips` touch, in the order of a depth-first walk.
fn edits(strips: impl IntoIterator<Item = Strip>) -> Vec<Edit> {
    let mut edits: FxHashMap<Point, Edit> = FxHashMap::default();
    for strip in strips.into_iter().flat_map(|strip| strip.clipped(Rect::PLANE).aligned()) {
        let row = (strip.y - 1) & 7;
        for (x, byte) in (strip.x..).step_by(8).zip(strip.bits.to_le_bytes()) {
            if byte != 0 {
                let corner = Point::new(x, strip.y - row);
                let edit = edits.entry(corner).or_insert(Edit { corner, touched: 0, alive: 0 });
                let bits = u64::from(byte) << (8 * row);
                edit.touched |= bits;
                edit.alive = if strip.state == 0 { edit.alive & !bits } else { edit.alive | bits };
            }
        }
    }
    let mut edits: Vec<Edit> = edits.into_values().collect();
    edits.sort_unstable_by(|a, b| depth_first(a.corner, b.corner));
    edits
}

/// Two leaves part at the highest bit in which their corners differ.
fn depth_first(a: Point, b: Point) -> Ordering {
    let same_column_bits = (a.x ^ b.x).leading_zeros();
    if same_column_bits < (a.y ^ b.y).leading_zeros() { a.x.cmp(&b.x) } else { a.y.cmp(&b.y) }
}

struct Painter<'a> {
    old: &'a Tree,
    /// The new id of each old node that has been copied unchanged.
    copies: Vec<NodeId>,
    builder: TreeBuilder,
}

impl Painter<'_> {
    /// Paints a root of `level`, which has the old root at its centre.
    fn paint_root(&mut self, level: u8, edits: &[Edit]) -> NodeId {
        let root = Square::centred(Tree::EMPTY, level);
        self.paint_quadrants(root, edits, |painter, quadrant, square, edits| {
            painter.paint_towards_centre(square, quadrant, edits)
        })
    }

    /// Paints a square that touches the origin from the side of `quadrant`.
    fn paint_towards_centre(&mut self, square: Square, quadrant: usize, edits: &[Edit]) -> NodeId {
        if square.level < self.old.level {
            let id = self.old.children(self.old.root)[quadrant];
            return self.paint(Square { id, ..square }, edits);
        }
        self.paint_quadrants(square, edits, |painter, part, square, edits| {
            if part == 3 - quadrant {
                painter.paint_towards_centre(square, quadrant, edits)
            } else {
                painter.paint(square, edits)
            }
        })
    }

    fn paint(&mut self, square: Square, edits: &[Edit]) -> NodeId {
        let copy = self.copies[square.id as usize];
        if edits.is_empty() && (square.id == Tree::EMPTY || copy != Tree::EMPTY) {
            return copy;
        }
        let painted = if square.level == Tree::LEAF_LEVEL {
            let edited = |bits, edit: &Edit| bits & !edit.touched | edit.alive;
            self.builder.leaf(edits.iter().fold(self.old.bits(square.id), edited))
        } else {
            self.paint_quadrants(square, edits, |painter, _, part, edits| {
                painter.paint(part, edits)
            })
        };
        if edits.is_empty() {
            self.copies[square.id as usize] = painted;
        }
        painted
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
            (inside, edits) = edits.split_at(edits.partition_point(|e| extent.contains(e.corner)));
            paint(self, quadrant, parts[quadrant], inside)
        });
        self.builder.branch(square.level, children)
    }
}
