//! Whole circuits: gates, with a switch before each input and a lamp after each output.

use std::sync::Arc;

use super::{
    comments::MAX_WIRES,
    console::{Console, Lamp, Switch, Wire},
    drawing::{Drawing, draw},
    formula::Formulas,
    grid::{Heading::*, TILE_TIME, Tile},
    kit::{EATER_CORNER, LONGEST_DELAY, Part},
    layout::lay_out,
    memory,
    plan::{Piece, Plan},
};
use crate::life::{Point, Rect, Tree};

/// The middle of an eater's tile. It holds several gliders of a stream, and none of the eater.
const LAMP: Rect = Rect::new(-32, -32, 64, 64);
/// The cells between a gate and the middle of its label.
const LABEL_GAP: i64 = 20;

/// A pattern that computes.
#[derive(Clone, Debug)]
pub struct Circuit {
    pub cells: Arc<Tree>,
    pub console: Console,
    /// The name of each gate, and where to write it.
    pub gates: Vec<(Point, &'static str)>,
    /// From this generation on, the lamps are right.
    pub generation: u64,
}

/// The circuit of some formulas, in which the inputs with these names are switched on.
pub fn compile(formulas: &Formulas, switched_on: &[&str]) -> Circuit {
    let layout = lay_out(formulas);
    let mut wiring = Wiring { plan: layout.plan, ..Wiring::default() };
    for (name, &row) in formulas.inputs.iter().zip(&layout.input_rows) {
        wiring.switch(Tile::new(-1, row), name, switched_on.contains(&name.as_str()));
    }
    for ((name, _), &row) in formulas.outputs.iter().zip(&layout.output_rows) {
        wiring.lamp(Tile::new(layout.columns, row), name);
    }
    let switch_and_lamp = 2 * TILE_TIME;
    wiring.finish(layout.delay + switch_and_lamp)
}

/// One bit of memory. Its lamp lights when `set` is on, and stays lit until `clear` is on.
pub fn latch(switched_on: &[&str]) -> Circuit {
    let mut wiring = Wiring { plan: memory::plan(), ..Wiring::default() };
    // Each switch has a row of its own, from which its stream turns down to its gate.
    for (name, gate, row) in [("clear", memory::CLEAR, -1), ("set", memory::SET, -3)] {
        wiring.switch(Tile::new(0, row), name, switched_on.contains(&name));
        wiring.plan.turn(Tile::new(gate.column, row), SouthEast, SouthWest);
    }
    wiring.plan.put(memory::BACK.ahead(NorthWest, 1), NorthWest, Part::Eater);
    wiring.lamp(memory::FRONT.ahead(SouthEast, 1), "bit");
    wiring.finish(memory::LAP_TILES as u64 * (TILE_TIME + LONGEST_DELAY))
}

/// A circuit that has not been drawn yet.
#[derive(Default)]
struct Wiring {
    plan: Plan,
    console: Console,
    /// The tiles of the switches that get an eater.
    switched_off: Vec<Tile>,
}

impl Wiring {
    /// A gun, and in the next `tile` an eater that stops its stream unless the switch is on.
    fn switch(&mut self, tile: Tile, name: &str, is_on: bool) {
        self.plan.put(tile.ahead(NorthWest, 1), SouthEast, Part::Gun);
        if !is_on {
            self.switched_off.push(tile);
        }
        self.console.switches.push(Switch { name: name.into(), at: tile.centre() + EATER_CORNER });
    }

    fn lamp(&mut self, tile: Tile, name: &str) {
        self.plan.put(tile, SouthEast, Part::Eater);
        self.console.lamps.push(Lamp { name: name.into(), area: LAMP.translated(tile.centre()) });
    }

    fn finish(mut self, generation: u64) -> Circuit {
        let wires = self.plan.wires();
        if wires.len() <= MAX_WIRES {
            let wire = |&(from, to): &(Tile, Tile)| Wire { from: from.centre(), to: to.centre() };
            self.console.wires = wires.iter().map(wire).collect();
        }
        for &tile in &self.switched_off {
            self.plan.put(tile, SouthEast, Part::Eater);
        }
        self.plan.drop_empty_lanes();

        let Drawing { tree, origin } = draw(&self.plan);
        self.console.translate(origin);
        let gates = self.plan.pieces.iter().filter_map(|piece| label(piece, origin)).collect();
        Circuit { cells: Arc::new(tree), console: self.console, gates, generation }
    }
}

/// A gate's name, and a place for it just above the gate's cells.
fn label(piece: &Piece, origin: Point) -> Option<(Point, &'static str)> {
    let name = piece.part.label()?;
    let is_fed = false;
    let bounds = piece.part.cells(piece.heading, is_fed).bounds()?;
    let above = Point::new(bounds.centre().x, bounds.y - LABEL_GAP);
    Some((origin + piece.tile.centre() + above, name))
}
