//! The machine for one cell.

use super::{
    board::InnerBoard,
    floor::{self, BUS_END, BUS_ROW, CLOCK_ROW, GATES, LAMP_COLUMNS, MEMORY, SIDE},
    router::{Entry, Router},
};
use crate::{
    circuit::{
        formula::Formulas,
        grid::{Heading::*, TILE_TIME, Tile},
        kit::{LONGEST_DELAY, Logic, Part},
        layout::lay_out,
        memory,
        plan::Plan,
    },
    life::Point,
};

/// The rule of Life. Adders count the neighbours: `odd` is the count's last bit, and each `two`
/// stands for two more. A cell lives with one `two`, if the count is odd or it is alive already.
const RULE: &str = "
    one1 = nw xor n xor ne;   two1 = nw and n or (nw xor n) and ne
    one2 = w xor e;           two2 = w and e
    one3 = sw xor s xor se;   two3 = sw and s or (sw xor s) and se
    two4 = one1 and one2 or (one1 xor one2) and one3
    odd = one1 xor one2 xor one3
    too_many = two1 and two2 or two3 and two4
    next = ((two1 xor two2) xor (two3 xor two4)) and not too_many and (odd or alive)";

/// Where the cell lies that each input of the rule reads.
const READS: [(&str, Point); 9] = [
    ("nw", Point::new(-1, -1)),
    ("n", Point::new(0, -1)),
    ("ne", Point::new(1, -1)),
    ("w", Point::new(-1, 0)),
    ("e", Point::new(1, 0)),
    ("sw", Point::new(-1, 1)),
    ("s", Point::new(0, 1)),
    ("se", Point::new(1, 1)),
    ("alive", Point::ZERO),
];

/// The split at which the pulse leaves for the memory's `clear`.
const CLEAR_TAP: Tile = Tile::new(MEMORY.column + memory::CLEAR.column, CLOCK_ROW);
/// The split at which the pulse leaves for the machine below.
const ONWARD_TAP: Tile = Tile::new(CLEAR_TAP.column + 1, CLOCK_ROW);
/// The gate at which the pulse passes to the memory's `set`, if the cell is to live.
const WRITE_GATE: Tile = Tile::new(MEMORY.column + memory::SET.column, CLOCK_ROW + 2);
/// The split at which the pulse from the machine above turns into this one's row.
const CLOCK_CORNER: Tile = Tile::new(ONWARD_TAP.column - SIDE, CLOCK_ROW);

pub struct Machine {
    /// What is the same for every cell: the gates, and the way from them into the memory.
    gates: Plan,
    /// The memory and the lamp, whose streams flow while the cell lives.
    state: Plan,
    /// For each cell that reads this one: where it lies, and the wire to it.
    wires: Vec<(Point, Plan)>,
    /// The most generations from a pulse's arrival until every reader has its next state ready.
    pub delay: u64,
}

impl Machine {
    pub fn new() -> Self {
        let mut rule = Formulas::parse(RULE).expect("the rule is a formula");
        rule.outputs.retain(|(name, _)| name == "next");
        let layout = lay_out(&rule);
        let mut gates = writer();
        gates.add_at(&layout.plan, GATES);
        let mut state = lamp();
        state.add_at(&memory::plan(), MEMORY);

        let mut router = Router::default();
        for plan in [&gates, &state, &clock_corner(), &kept_clear()] {
            router.reserve(plan);
        }
        let last_column = GATES + Tile::new(layout.columns - 1, layout.output_rows[0]);
        let write = Entry { tile: WRITE_GATE, heading: NorthWest };
        let result = router.connect(&[Entry::after(last_column, SouthEast)], write).plan;
        gates.add(&result);

        let mut wires = Vec::new();
        for (column, (name, place)) in (floor::LAST_TAP..).zip(READS) {
            let input = rule.inputs.iter().position(|it| it == name).expect("the rule reads it");
            let reader = Point::ZERO - place;
            let pin = floor::origin(reader) + GATES + Tile::new(0, layout.input_rows[input]);
            wires.push((reader, wire_from_bus(column, pin, &mut router)));
        }

        let slowest_wire = wires.iter().map(|(_, wire)| time_along(wire)).max().unwrap_or(0);
        let through_memory_and_bus = SIDE as u64 * (TILE_TIME + LONGEST_DELAY);
        let delay = through_memory_and_bus + slowest_wire + layout.delay + time_along(&result);
        Self { gates, state, wires, delay }
    }

    /// The machine for one cell of `board`.
    pub fn plan(&self, cell: Point, board: &InnerBoard) -> Plan {
        let mut plan = self.state.clone();
        if board.cells.state(cell) != 0 {
            plan.feed();
        }
        plan.add(&self.gates);
        plan.add(&self.bus(cell, board));
        if cell.y > 0 {
            plan.add(&clock_corner());
        }
        if cell.y == board.rect().height - 1 {
            plan.put(ONWARD_TAP.ahead(SouthWest, 1), SouthWest, Part::Eater);
        }
        plan.drop_empty_lanes();
        plan
    }

    /// A cell's bus, with a wire to each reader that is on the board.
    pub fn bus(&self, cell: Point, board: &InnerBoard) -> Plan {
        let mut plan = Plan::default();
        for (reader, wire) in &self.wires {
            if board.rect().contains(cell + *reader) {
                plan.add(wire);
            }
        }
        plan.put(BUS_END, NorthWest, Part::Eater);
        plan.drop_empty_lanes();
        plan
    }
}

/// Lets the pulse clear the memory, and set it again if the cell is to live. Both take effect on
/// the same glider, so the stream of a cell that survives has no gap.
///
/// On its way to the next machine the pulse goes straight through one split and turns in two. It
/// loses as much time in the one as it gains in the two, so it is as quick as over empty tiles.
fn writer() -> Plan {
    let set_corner = Tile::new(WRITE_GATE.column, CLOCK_ROW);
    let mut plan = Plan::default();
    plan.split(CLEAR_TAP, SouthEast, SouthWest);
    plan.lane(CLEAR_TAP, MEMORY + memory::CLEAR);
    plan.split(ONWARD_TAP, SouthEast, SouthWest);
    plan.lane(ONWARD_TAP, ONWARD_TAP.ahead(SouthWest, SIDE));
    plan.turn(set_corner, SouthEast, SouthWest);
    plan.lane(set_corner, WRITE_GATE);
    plan.gate(WRITE_GATE, Logic::And, SouthWest, NorthWest);
    plan.lane(WRITE_GATE, MEMORY + memory::SET);
    plan
}

fn clock_corner() -> Plan {
    let mut plan = Plan::default();
    plan.split(CLOCK_CORNER, SouthWest, SouthEast);
    plan.put(CLOCK_CORNER.ahead(SouthWest, 1), SouthWest, Part::Eater);
    plan
}

/// A field of streams, which is large enough to be seen from afar.
fn lamp() -> Plan {
    let first_split = Tile::new(*LAMP_COLUMNS.start(), MEMORY.row);
    let mut plan = Plan::default();
    plan.lane(MEMORY + memory::FRONT, first_split);
    for column in LAMP_COLUMNS {
        let start = Tile::new(column, MEMORY.row);
        let end = Tile::new(column, floor::LAMP_END_ROW);
        if column < *LAMP_COLUMNS.end() {
            plan.split(start, SouthEast, NorthEast);
        } else {
            plan.turn(start, SouthEast, NorthEast);
        }
        plan.lane(start, end);
        plan.put(end, NorthEast, Part::Eater);
    }
    plan
}

/// The tiles that wires must keep off, because some machines use them. An eater stands for any part.
fn kept_clear() -> Plan {
    let mut plan = Plan::default();
    for row in floor::WRAP_ROWS.chain([CLOCK_ROW]) {
        plan.lane(Tile::new(-1, row), Tile::new(2 * SIDE, row));
    }
    for column in floor::WRAP_COLUMNS {
        plan.lane(Tile::new(column, -1), Tile::new(column, 2 * SIDE));
    }

    let join = Tile::new(floor::JOIN_COLUMN, BUS_ROW);
    plan.lane(MEMORY + memory::BACK, BUS_END);
    plan.lane(Tile::new(join.column, floor::WRAP_ROWS.end), join);
    let taps = (floor::LAST_TAP..).take(READS.len()).map(|column| Tile::new(column, BUS_ROW));
    for tile in taps.chain([join, BUS_END, ONWARD_TAP.ahead(SouthWest, 1)]) {
        plan.put(tile, NorthWest, Part::Eater);
    }

    for row in floor::LAMP_END_ROW..MEMORY.row {
        plan.lane(
            Tile::new(*LAMP_COLUMNS.start() - 1, row),
            Tile::new(*LAMP_COLUMNS.end() + 1, row),
        );
    }
    plan
}

/// A split on the bus in this column, and a wire from it to the gates' input at `pin`.
fn wire_from_bus(column: i64, pin: Tile, router: &mut Router) -> Plan {
    let tap = Tile::new(column, BUS_ROW);
    let starts = [NorthEast, SouthWest].map(|heading| Entry::after(tap, heading));
    let mut wire = router.connect(&starts, Entry { tile: pin, heading: SouthEast });
    wire.plan.split(tap, NorthWest, wire.start.heading);
    wire.plan
}

/// The most generations that a stream takes through all the pieces of a wire.
fn time_along(wire: &Plan) -> u64 {
    let parts = wire.pieces.iter().filter(|piece| piece.part != Part::Lane).count();
    wire.pieces.len() as u64 * TILE_TIME + parts as u64 * LONGEST_DELAY
}
