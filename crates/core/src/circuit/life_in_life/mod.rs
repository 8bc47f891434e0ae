//! Life in Life: a pattern in which each cell of a board is a machine.
//!
//! Each machine keeps its cell's state in a [`memory`](super::memory), shows it on a lamp, and sends
//! it to its eight neighbours. Gates count what the neighbours send, and apply the rule. When all
//! that has settled, a pulse from the clock copies the result into the memory.
//!
//! | File     | Job                                                        |
//! |----------|------------------------------------------------------------|
//! | `floor`  | says where everything stands in one machine                |
//! | `cell`   | builds one machine                                         |
//! | `router` | finds ways for the wires between neighbours                |
//! | `edges`  | wires up the edges of a board that wraps                   |
//! | `clock`  | makes the pulse, and takes it to the top of each column    |
//!
//! Distances and times are chosen for HashLife. The machines are a multiple of 512 cells apart, the
//! pulse takes a multiple of 2,048 generations from row to row, and the period is a multiple of
//! 4,096. So a machine that does what another has done before costs almost nothing to run.

mod board;
mod cell;
mod clock;
mod edges;
mod floor;
mod router;

use std::sync::Arc;

use self::cell::Machine;
use super::{
    compile::Circuit,
    console::{Console, Display},
    drawing::{Drawing, draw},
    plan::Plan,
};

pub use board::{InnerBoard, MAX_SIDE};
pub use floor::machine_labels;

/// The pattern whose lamps show `board` in generation 0, and its next generation every period.
pub fn build_in_life(board: &InnerBoard) -> Circuit {
    let machine = Machine::new();
    let mut plan = Plan::default();
    for cell in board.rect().points() {
        plan.add_at(&machine.plan(cell, board), floor::origin(cell));
    }
    let longest_wrap = edges::join(board, &machine, &mut plan);
    let period = clock::add(board.rect(), machine.delay + longest_wrap, &mut plan);

    let Drawing { tree, origin } = draw(&plan);
    let display = Display {
        first_lamp: floor::lamp().translated(origin),
        board: board.rect(),
        pitch: floor::CELL_PITCH,
        period,
    };
    let console = Console { display: Some(display), ..Console::default() };
    Circuit { cells: Arc::new(tree), console, gates: Vec::new(), generation: 0 }
}
