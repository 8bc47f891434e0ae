//! A circuit as tiles: which part stands where, and which way it faces.

use rustc_hash::FxHashSet;

use super::{
    grid::{Heading, Tile},
    kit::{Logic, Part},
};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub tile: Tile,
    pub part: Part,
    /// The heading of the main stream as it comes in.
    pub heading: Heading,
    /// Whether the main stream is already flowing in generation 0.
    pub is_fed: bool,
}

impl Plan {
    pub fn put(&mut self, tile: Tile, heading: Heading, part: Part) {
        self.pieces.push(Piece { tile, part, heading, is_fed: false });
    }

    pub fn turn(&mut self, tile: Tile, from: Heading, to: Heading) {
        self.put(tile, from, Part::Turn(from.hand_to(to)));
    }

    pub fn split(&mut self, tile: Tile, main: Heading, side: Heading) {
        self.put(tile, main, Part::Split(main.hand_to(side)));
    }

    pub fn gate(&mut self, tile: Tile, logic: Logic, main: Heading, side: Heading) {
        self.put(tile, main, Part::Gate(logic, main.hand_to(side)));
    }

    /// Marks the tiles between two others as a stream's way. A lane has no cells until it is fed,
    /// but other streams have to keep off it.
    pub fn lane(&mut self, from: Tile, to: Tile) {
        let heading = from.heading_to(to);
        for tiles in 1..from.distance(to) {
            self.put(from.ahead(heading, tiles), heading, Part::Lane);
        }
    }

    /// Has every main stream flow from the start.
    pub fn feed(&mut self) {
        for piece in &mut self.pieces {
            piece.is_fed = true;
        }
    }

    /// Adds the pieces of another plan, where they are.
    pub fn add(&mut self, other: &Self) {
        self.pieces.extend(&other.pieces);
    }

    /// Adds another plan, with its tile (0, 0) at `origin`.
    pub fn add_at(&mut self, other: &Self, origin: Tile) {
        let moved = other.pieces.iter().map(|&piece| Piece { tile: piece.tile + origin, ..piece });
        self.pieces.extend(moved);
    }

    /// Each way from one part to the next. Every stream of the plan has to end in a part.
    pub fn wires(&self) -> Vec<(Tile, Tile)> {
        let parts = || self.pieces.iter().filter(|piece| piece.part != Part::Lane);
        let taken: FxHashSet<Tile> = parts().map(|piece| piece.tile).collect();
        let mut wires = Vec::new();
        for piece in parts() {
            for exit in piece.part.exits(piece.heading) {
                let mut ahead = (1..).map(|tiles| piece.tile.ahead(exit, tiles));
                let end = ahead.find(|tile| taken.contains(tile)).expect("it looks until it finds");
                wires.push((piece.tile, end));
            }
        }
        wires
    }

    /// Leaves out the lanes that have nothing to draw.
    pub fn drop_empty_lanes(&mut self) {
        self.pieces.retain(|piece| piece.part != Part::Lane || piece.is_fed);
    }
}
