//! Making a tree from cells, or from another tree and some changes.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{Node, NodeId, STRIP_LEVEL, Square, Tree, TreeBuilder};
use crate::{
    life::{
        Cells, Error, Point, Progress, Rect, Strip, budget::over_budget, bytes_in, job::finish,
    },
    platform::memory,
};

/// The most nodes that one [`Edit`] adds: those in its square, and those on the way down to it.
const NODES_PER_EDIT: usize = (1 + 4 + 16 + 64) + Tree::MAX_LEVEL as usize;
/// The memory that an [`Edit`] takes, in collections that may be half full.
const EDIT_BYTES: usize = 2 * size_of::<(Point, Edit)>() + 4 * size_of::<Row>();
/// The strips that are sorted into edits between looks at the clock.
const STRIPS_AT_A_TIME: usize = 4096;
/// The edits that are made between looks at the clock.
const EDITS_AT_A_TIME: usize = 32;
/// The side of a square of [`STRIP_LEVEL`].
const SQUARE_SIDE: usize = 1 << STRIP_LEVEL;

impl Tree {
    /// A tree of these cells, if it fits under the usual memory cap.
    pub fn from_cells(cells: &Cells) -> Result<Self, Error> {
        let strips = cells.strips().iter().copied();
        finish(Self::from_strips(strips, memory::cap_mib(), &Progress::default()))
    }

    /// A tree of these strips, built a slice at a time.
    pub(crate) async fn from_strips(
        strips: impl IntoIterator<Item = Strip>,
        cap_mib: usize,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let empty = TreeBuilder::default().finish(Self::EMPTY, Self::LEAF_LEVEL)?;
        let (edits, level) = empty.edits(strips, cap_mib, progress).await?;
        let mut painter = Painter::new(&empty, &edits, cap_mib);
        let whole = Square::centred(Self::EMPTY, level);
        let root = painter.paint_in_slices(whole, &edits, progress).await?;
        painter.into_builder()?.finish_in_slices(root, level, progress).await
    }

    /// The tree with each strip's cells in its state. Later strips win, strips need not be aligned,
    /// and cells off the plane are ignored.
    pub(crate) fn painted(
        &self,
        strips: impl IntoIterator<Item = Strip>,
        cap_mib: usize,
    ) -> Result<Self, Error> {
        let (edits, level) = finish(self.edits(strips, cap_mib, &Progress::default()))?;
        let mut painter = Painter::new(self, &edits, cap_mib);
        let whole = Square::centred(Self::EMPTY, level);
        let root = painter.paint_quadrants(whole, &edits, Painter::paint_towards_centre);
        painter.into_builder()?.finish(root, level)
    }

    /// Sorts strips into edits, in depth-first order. It also gives the level of a root that is
    /// large enough for them and for this tree.
    async fn edits(
        &self,
        strips: impl IntoIterator<Item = Strip>,
        cap_mib: usize,
        progress: &Progress,
    ) -> Result<(Vec<Edit>, u8), Error> {
        // The collections may double at any moment, so they get only half of the process's room.
        let budget = bytes_in(cap_mib).min(memory::room() / 2);
        let mut level = self.level;
        let mut edits: FxHashMap<Point, Edit> = FxHashMap::default();
        let strips = strips.into_iter().flat_map(|strip| strip.clipped(Rect::PLANE).aligned());
        for (count, strip) in (1..).zip(strips) {
            if count % STRIPS_AT_A_TIME == 0 {
                progress.yield_if_due().await?;
                if edits.len() * EDIT_BYTES + count * size_of::<Row>() > budget {
                    return Err(over_budget(cap_mib));
                }
            }
            while strip.clipped(Square::centred(Self::EMPTY, level).extent()) != strip {
                if level == Self::MAX_LEVEL {
                    return Err(Error::Coordinates);
                }
                level += 1;
            }
            let cell = Point::new(strip.x + i64::from(strip.bits.trailing_zeros()), strip.y);
            let y = place_in_square(cell).y;
            let corner = Point::new(strip.x, strip.y - y);
            let edit = edits.entry(corner).or_insert(Edit { cell, rows: Vec::new() });
            edit.rows.push(Row { y: y as u8, state: strip.state, bits: strip.bits });
        }
        let mut edits: Vec<Edit> = edits.into_values().collect();
        edits.sort_unstable_by(|a, b| depth_first(a.cell, b.cell));
        Ok((edits, level))
    }
}

/// Where a cell is inside its square of [`STRIP_LEVEL`]. The squares start one row below the
/// origin.
fn place_in_square(cell: Point) -> Point {
    const SIDE: i64 = SQUARE_SIDE as i64;
    Point::new(cell.x.rem_euclid(SIDE), (cell.y - 1).rem_euclid(SIDE))
}

/// Some cells in one row of a square, and the state that they take.
#[derive(Clone, Copy)]
struct Row {
    y: u8,
    state: u8,
    bits: u64,
}

/// The changes to one square of [`STRIP_LEVEL`].
struct Edit {
    /// One of the cells changed.
    cell: Point,
    /// The changes, in the order in which they were painted.
    rows: Vec<Row>,
}

/// The order in which a depth-first walk of the tree meets two cells. Their ways down the tree part
/// at the highest bit in which their coordinates differ.
fn depth_first(a: Point, b: Point) -> Ordering {
    let across = a.x ^ b.x;
    let down = (a.y - 1) ^ (b.y - 1);
    if across.leading_zeros() < down.leading_zeros() { a.x.cmp(&b.x) } else { a.y.cmp(&b.y) }
}

/// Copies a tree into a builder, with edits that are in depth-first order.
struct Painter<'a> {
    old: &'a Tree,
    /// The new id of each old node that has been copied unchanged. `None` if the builder started
    /// with all the old nodes, under their old ids.
    copies: Option<Vec<NodeId>>,
    builder: TreeBuilder,
    /// Painting stops when the builder has more nodes than this.
    most_nodes: usize,
    cap_mib: usize,
}

impl<'a> Painter<'a> {
    fn new(old: &'a Tree, edits: &[Edit], cap_mib: usize) -> Self {
        let most_nodes = TreeBuilder::most_nodes(bytes_in(cap_mib), memory::room());
        // A small edit of a large tree only adds nodes, which is quick. Any other edit builds the
        // tree again, which drops the nodes that are no longer used.
        let most_added = edits.len().max(1).saturating_mul(NODES_PER_EDIT);
        if most_added < old.nodes.len() / 4 {
            let builder = TreeBuilder::extending(old, most_added);
            return Self { old, copies: None, builder, most_nodes, cap_mib };
        }
        let copies = Some(vec![Tree::EMPTY; old.nodes.len()]);
        Self { old, copies, builder: TreeBuilder::default(), most_nodes, cap_mib }
    }

    fn is_full(&self) -> bool {
        self.builder.node_count() > self.most_nodes
    }

    fn into_builder(self) -> Result<TreeBuilder, Error> {
        if self.is_full() { Err(over_budget(self.cap_mib)) } else { Ok(self.builder) }
    }

    /// Paints a square in which the old tree has no cells, a slice at a time.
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

    /// Paints a square that has one corner at the origin, and lies in this `quadrant` of the plane.
    ///
    /// The new root may be larger than the old one. So this goes down towards the origin until it
    /// reaches the size of the old root's quadrants, and takes the old cells from there.
    fn paint_towards_centre(&mut self, quadrant: usize, square: Square, edits: &[Edit]) -> NodeId {
        if square.level < self.old.level {
            let id = self.old.children(self.old.root)[quadrant];
            self.paint(Square { id, ..square }, edits)
        } else if square.level <= STRIP_LEVEL {
            self.paint_rows(square, edits)
        } else {
            self.paint_quadrants(square, edits, |painter, part, square, edits| {
                let touches_origin = part == 3 - quadrant;
                if touches_origin {
                    painter.paint_towards_centre(quadrant, square, edits)
                } else {
                    painter.paint(square, edits)
                }
            })
        }
    }

    /// The new node for `square`, after the edits inside it.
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

    /// Paints a square of at most [`STRIP_LEVEL`], row by row.
    fn paint_rows(&mut self, square: Square, edits: &[Edit]) -> NodeId {
        // The quadrant of a small root is only a part of the square that its edit describes.
        let offset = place_in_square(square.corner);
        let changes = edits.iter().flat_map(|edit| &edit.rows).map(|&row| Row {
            y: row.y - offset.y as u8,
            state: row.state,
            bits: row.bits >> offset.x,
        });
        let side = square.side() as usize;

        let needs_bytes = !self.old.blocks.is_empty() || changes.clone().any(|row| row.state > 1);
        if needs_bytes {
            let mut states = [0; SQUARE_SIDE * SQUARE_SIDE];
            self.old.sample(square.extent(), &mut states);
            for Row { y, state, bits } in changes {
                let strip = Strip { y: y.into(), x: 0, state, bits };
                for cell in strip.points() {
                    states[cell.y as usize * side + cell.x as usize] = state;
                }
            }
            return self.builder.square_of_states(&states, side, square.level);
        }

        let mut rows = self.old.rows(square);
        for Row { y, state, bits } in changes {
            let row = &mut rows[usize::from(y)];
            *row = if state == 1 { *row | bits } else { *row & !bits };
        }
        self.builder.square(&rows[..side], 0)
    }

    /// The new id of an old node that does not change.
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
        if let Some(copies) = &mut self.copies {
            copies[id as usize] = copy;
        }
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
        let children = std::array::from_fn(|quadrant| {
            let (part, inside) = parts[quadrant];
            paint(self, quadrant, part, inside)
        });
        self.builder.branch(square.level, children)
    }

    /// Each quadrant, with the edits inside it.
    fn quadrants<'e>(&self, square: Square, mut edits: &'e [Edit]) -> [(Square, &'e [Edit]); 4] {
        square.split(self.old.children(square.id)).map(|part| {
            let extent = part.extent();
            let count = edits.partition_point(|edit| extent.contains(edit.cell));
            let (inside, later) = edits.split_at(count);
            edits = later;
            (part, inside)
        })
    }
}
