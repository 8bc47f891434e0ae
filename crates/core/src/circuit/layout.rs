//! Laying gates out on the grid.
//!
//! Each signal runs south-east along a row of its own, its *rail*. A gate stands on the rail of one
//! of its inputs, and its result takes that rail over. The other input comes along a column,
//! crossing any rails between. A signal that is needed again is split, and otherwise turned.
//!
//! ```text
//!   a ---split------AND--- carry       carry = a and b
//!          |         |                 sum = a xor b
//!         turn-------|------XOR--- sum
//!                    |       |
//!   b -------------split----turn
//! ```

use super::{
    formula::{Formulas, Signal, Source},
    grid::{Heading, TILE_TIME, Tile},
    kit::{LONGEST_DELAY, Logic, Part},
    plan::Plan,
};

/// The inputs' rails are this many rows apart, which leaves room for copies between them.
const INPUT_SPACING: usize = 2;
/// The heading of every rail.
const ALONG: Heading = Heading::SouthEast;

/// Gates whose inputs enter column 0, and whose outputs leave the last column.
pub struct Layout {
    pub plan: Plan,
    pub input_rows: Vec<i64>,
    pub output_rows: Vec<i64>,
    pub columns: i64,
    /// No change takes more generations than this to get from an input to an output.
    pub delay: u64,
}

#[derive(Clone, Copy, Default)]
struct Row {
    rail: Option<Rail>,
    /// The first column that nothing has used yet.
    free_from: i64,
}

#[derive(Clone, Copy)]
struct Rail {
    /// The column of the last part on the rail.
    last_part: i64,
    /// The most generations that the signal is behind one which has only flown along a row.
    lag: u64,
}

struct Builder {
    plan: Plan,
    rows: Vec<Row>,
    /// The row of each signal that has been made.
    row_of: Vec<usize>,
    /// How often each signal is still going to be read.
    reads_left: Vec<usize>,
}

pub fn lay_out(formulas: &Formulas) -> Layout {
    let input_rows: Vec<usize> = (0..formulas.inputs.len()).map(|it| it * INPUT_SPACING).collect();
    let mut builder = Builder::new(formulas, &input_rows);
    for (signal, &source) in formulas.sources.iter().enumerate() {
        if builder.reads_left[signal] > 0 {
            builder.row_of[signal] = match source {
                Source::Input(index) => input_rows[index],
                Source::Not(input) => builder.not(input),
                Source::Gate(logic, main, side) => builder.gate(logic, main, side),
            };
        }
    }
    let outputs = formulas.outputs.iter();
    let output_rows: Vec<usize> = outputs.map(|&(_, signal)| builder.own_rail(signal)).collect();

    let columns = builder.rows.iter().map(|row| row.free_from).max().unwrap_or(0);
    let mut longest_lag = 0;
    for &row in &output_rows {
        longest_lag = longest_lag.max(builder.end_rail(row, columns).lag);
    }
    let numbered = |rows: Vec<usize>| rows.into_iter().map(|row| row as i64).collect();
    Layout {
        plan: builder.plan,
        input_rows: numbered(input_rows),
        output_rows: numbered(output_rows),
        columns,
        delay: columns as u64 * TILE_TIME + longest_lag,
    }
}

/// How often each signal is read, by the outputs and by the gates that they need.
fn count_reads(formulas: &Formulas) -> Vec<usize> {
    let mut reads = vec![0; formulas.sources.len()];
    for &(_, signal) in &formulas.outputs {
        reads[signal] += 1;
    }
    for (signal, source) in formulas.sources.iter().enumerate().rev() {
        if reads[signal] > 0 {
            for input in source.reads() {
                reads[input] += 1;
            }
        }
    }
    reads
}

impl Builder {
    fn new(formulas: &Formulas, input_rows: &[usize]) -> Self {
        let mut rows = vec![Row::default(); input_rows.len() * INPUT_SPACING];
        for &row in input_rows {
            rows[row].rail = Some(Rail { last_part: -1, lag: 0 });
        }
        let row_of = vec![0; formulas.sources.len()];
        Self { plan: Plan::default(), rows, row_of, reads_left: count_reads(formulas) }
    }

    /// Adds a NOT, and returns the row of its result.
    fn not(&mut self, input: Signal) -> usize {
        let row = self.own_rail(input);
        let column = self.claim_column(row, row);
        let lag = self.end_rail(row, column).lag;
        self.plan.put(tile(column, row), ALONG, Part::Not);
        self.start_rail(row, column, lag);
        row
    }

    /// Adds a gate, and returns the row of its result.
    fn gate(&mut self, logic: Logic, mut main: Signal, mut side: Signal) -> usize {
        // Standing on a rail that is not needed again saves a copy.
        let can_swap = logic != Logic::AndNot;
        if can_swap && self.reads_left[main] > 1 && self.reads_left[side] == 1 {
            (main, side) = (side, main);
        }
        let row = self.own_rail(main);
        let branch = self.branch(side, row);
        let main_lag = self.end_rail(row, branch.column).lag;
        self.plan.gate(tile(branch.column, row), logic, ALONG, branch.heading);
        self.start_rail(row, branch.column, main_lag.max(branch.lag));
        row
    }

    /// A row with `signal` on it that the caller may use up. It is a copy unless this is the last read.
    fn own_rail(&mut self, signal: Signal) -> usize {
        let original = self.row_of[signal];
        if self.reads_left[signal] == 1 {
            self.reads_left[signal] = 0;
            return original;
        }
        let row = self.nearest_empty_row(original);
        let branch = self.branch(signal, row);
        self.plan.turn(tile(branch.column, row), branch.heading, ALONG);
        self.start_rail(row, branch.column, branch.lag);
        row
    }

    /// Reads `signal` by sending it along a column to another row.
    fn branch(&mut self, signal: Signal, to_row: usize) -> Branch {
        let row = self.row_of[signal];
        let column = self.claim_column(row, to_row);
        let start = tile(column, row);
        let end = tile(column, to_row);
        let heading = start.heading_to(end);
        let lag = self.end_rail(row, column).lag;

        self.reads_left[signal] -= 1;
        if self.reads_left[signal] > 0 {
            self.plan.split(start, ALONG, heading);
            self.start_rail(row, column, lag);
        } else {
            self.plan.turn(start, ALONG, heading);
        }
        self.plan.lane(start, end);
        let flight = start.distance(end) as u64 * TILE_TIME;
        Branch { column, heading, lag: lag + LONGEST_DELAY + flight }
    }

    /// Takes the first column that is free from one row to another.
    fn claim_column(&mut self, from: usize, to: usize) -> i64 {
        let crossed = &mut self.rows[from.min(to)..=from.max(to)];
        let column = crossed.iter().map(|row| row.free_from).max().unwrap_or(0);
        for row in crossed {
            row.free_from = column + 1;
        }
        column
    }

    fn nearest_empty_row(&mut self, near: usize) -> usize {
        if self.rows.iter().all(|row| row.rail.is_some()) {
            self.rows.push(Row::default());
        }
        let empty = (0..self.rows.len()).filter(|&row| self.rows[row].rail.is_none());
        let cost = |&row: &usize| (row.abs_diff(near), self.rows[row].free_from);
        empty.min_by_key(cost).expect("one row is empty")
    }

    /// Runs a row's rail up to `column`, and ends it there.
    fn end_rail(&mut self, row: usize, column: i64) -> Rail {
        let rail = self.rows[row].rail.take().expect("the row has a signal");
        self.plan.lane(tile(rail.last_part, row), tile(column, row));
        rail
    }

    /// Starts a rail at the part in `column`, which a signal has entered with this `lag`.
    fn start_rail(&mut self, row: usize, column: i64, lag: u64) {
        self.rows[row].rail = Some(Rail { last_part: column, lag: lag + LONGEST_DELAY });
    }
}

/// A signal as it arrives along a column.
struct Branch {
    column: i64,
    heading: Heading,
    lag: u64,
}

fn tile(column: i64, row: usize) -> Tile {
    Tile::new(column, row as i64)
}
