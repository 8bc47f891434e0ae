//! From a plan to cells. Life in Life has millions of them, but few different ones, so the drawing
//! is a tree, and a square of it is worked out only once for each arrangement of parts.

use rustc_hash::FxHashMap;

use super::plan::Plan;
use crate::life::{Cells, NodeId, Point, Rect, Tree, TreeBuilder};

/// The level of the squares that are remembered. The cells of Life in Life lie a whole number of
/// these squares apart.
const SQUARE_LEVEL: u8 = 9;
const SQUARE_SIDE: i64 = 1 << SQUARE_LEVEL;
/// A square of this level has one word for each row.
const WORD_LEVEL: u8 = 6;
const WORD_SIDE: i64 = 1 << WORD_LEVEL;
/// The cell where the four quadrants of a tree's root meet.
const TREE_CENTRE: Point = Point::new(0, 1);

pub struct Drawing {
    /// The cells. Their bounds start at (0, 0), so they have the same places in every file format.
    pub tree: Tree,
    /// Where the centre of tile (0, 0) has come to lie.
    pub origin: Point,
}

/// One of the different pictures in a plan, by its index, and where it goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stamp {
    picture: usize,
    at: Point,
}

/// Squares of one level, by their column and row.
type Squares<T> = FxHashMap<Point, T>;

pub fn draw(plan: &Plan) -> Drawing {
    let (pictures, stamps) = stamps_of(plan);
    let outlines: Vec<Option<Rect>> = pictures.iter().map(Cells::bounds).collect();
    let outline = |stamp: &Stamp| Some(outlines[stamp.picture]?.translated(stamp.at));
    let bounds = stamps.iter().filter_map(outline).reduce(Rect::union).expect("a plan has parts");
    let origin = Point::ZERO - bounds.top_left();

    let shift = origin - TREE_CENTRE;
    let mut stamps_by_square: Squares<Vec<Stamp>> = Squares::default();
    for stamp in &stamps {
        let Some(outline) = outline(stamp) else { continue };
        for square in squares_under(outline.translated(shift)).points() {
            let corner = Point::new(square.x * SQUARE_SIDE, square.y * SQUARE_SIDE);
            let within_square = Stamp { at: stamp.at + shift - corner, ..*stamp };
            stamps_by_square.entry(square).or_default().push(within_square);
        }
    }

    let mut builder = TreeBuilder::default();
    let mut known: FxHashMap<Vec<Stamp>, NodeId> = FxHashMap::default();
    let mut squares = Squares::default();
    for (square, stamps) in stamps_by_square {
        let draw_it = |stamps: &Vec<Stamp>| draw_square(stamps, &pictures, &mut builder);
        let node = *known.entry(stamps).or_insert_with_key(draw_it);
        squares.insert(square, node);
    }

    let longer_side = bounds.width.max(bounds.height).max(SQUARE_SIDE);
    let quadrant_level = longer_side.ilog2() as u8 + 1;
    let quadrants = joined(squares, SQUARE_LEVEL..quadrant_level, &mut builder);
    let quadrant = |(x, y)| quadrants.get(&Point::new(x, y)).copied().unwrap_or(Tree::EMPTY);
    let root_level = quadrant_level + 1;
    let root = builder.branch(root_level, [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(quadrant));
    let tree = builder.finish(root, root_level).expect("a circuit is far smaller than the plane");
    Drawing { tree, origin }
}

/// The different pictures in a plan, and where each piece puts one of them.
fn stamps_of(plan: &Plan) -> (Vec<Cells>, Vec<Stamp>) {
    let mut pictures = Vec::new();
    let mut indices = FxHashMap::default();
    let mut stamps = Vec::new();
    for piece in &plan.pieces {
        let look = (piece.part, piece.heading, piece.is_fed);
        let picture = *indices.entry(look).or_insert_with(|| {
            pictures.push(piece.part.cells(piece.heading, piece.is_fed));
            pictures.len() - 1
        });
        stamps.push(Stamp { picture, at: piece.tile.centre() });
    }
    (pictures, stamps)
}

/// The columns and rows of the squares that these cells lie in.
fn squares_under(cells: Rect) -> Rect {
    let square_of = |x: i64, y: i64| Point::new(x >> SQUARE_LEVEL, y >> SQUARE_LEVEL);
    Rect::spanning(square_of(cells.x, cells.y), square_of(cells.right() - 1, cells.bottom() - 1))
}

fn draw_square(stamps: &[Stamp], pictures: &[Cells], builder: &mut TreeBuilder) -> NodeId {
    let square = Rect::new(0, 0, SQUARE_SIDE, SQUARE_SIDE);
    let mut words: Squares<[u64; WORD_SIDE as usize]> = Squares::default();
    for stamp in stamps {
        let cells = pictures[stamp.picture].iter().map(|(cell, _)| cell + stamp.at);
        for Point { x, y } in cells.filter(|&cell| square.contains(cell)) {
            let place = Point::new(x / WORD_SIDE, y / WORD_SIDE);
            let rows = words.entry(place).or_insert([0; _]);
            rows[(y % WORD_SIDE) as usize] |= 1 << (x % WORD_SIDE);
        }
    }
    let nodes = words.iter().map(|(&place, rows)| (place, builder.square(rows, 0))).collect();
    let whole = joined(nodes, WORD_LEVEL..SQUARE_LEVEL, builder);
    whole.get(&Point::ZERO).copied().unwrap_or(Tree::EMPTY)
}

/// Joins squares in fours, from the first of the `levels` up to their end.
fn joined(
    mut squares: Squares<NodeId>,
    levels: std::ops::Range<u8>,
    builder: &mut TreeBuilder,
) -> Squares<NodeId> {
    for level in levels {
        let mut parents: Squares<[NodeId; 4]> = Squares::default();
        for (Point { x, y }, node) in squares {
            let quadrant = (x & 1) + 2 * (y & 1);
            parents.entry(Point::new(x >> 1, y >> 1)).or_default()[quadrant as usize] = node;
        }
        let branch = |(place, children)| (place, builder.branch(level + 1, children));
        squares = parents.into_iter().map(branch).collect();
    }
    squares
}
