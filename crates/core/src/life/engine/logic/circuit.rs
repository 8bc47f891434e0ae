//! Any rule at all, compiled into a circuit of two-way switches.
//!
//! The circuit is the rule's reduced binary decision diagram, read from the leaves up. Wires 0 to 7
//! carry the neighbours and wire 8 the cell; two constants follow, and then one wire for each gate.
//! The circuit is run on `N` words at a time, so that each gate is looked up once for all of them.

use rustc_hash::FxHashMap;

use super::Word;
use crate::life::LifeLike;

const CELL: u8 = 8;
const OFF: u8 = 9;
const ON: u8 = 10;
const FIRST_GATE: usize = 11;

/// The size of a circuit depends on the order in which it decides its inputs. These orders are
/// tried: round the ring, row by row, and corners first.
const ORDERS: [[u8; 9]; 3] = [
    [CELL, 0, 1, 2, 4, 7, 6, 5, 3],
    [CELL, 0, 1, 2, 3, 4, 5, 6, 7],
    [CELL, 0, 2, 5, 7, 1, 3, 4, 6],
];

#[derive(Clone, Debug)]
pub struct Circuit {
    gates: Vec<Switch>,
    output: u8,
}

/// Passes on the wire `high` where `control` is set, and `low` elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Switch {
    control: u8,
    low: u8,
    high: u8,
}

impl Circuit {
    pub fn new(rule: &LifeLike) -> Self {
        let circuits = ORDERS.map(|order| Self::in_order(rule, order));
        circuits.into_iter().min_by_key(Self::gates).expect("there are three orders")
    }

    /// The circuit that decides its inputs in this order. A diagram of nine inputs has at most 141
    /// nodes, so a byte is enough to number the wires.
    fn in_order(rule: &LifeLike, order: [u8; 9]) -> Self {
        // Bit `i` of a case is the input `order[i]`.
        let result_of = |case: usize| {
            let inputs: usize = (0..9).map(|i| ((case >> i) & 1) << order[i]).sum();
            let cell = (inputs >> CELL) as u8;
            let neighbours = inputs as u8;
            if rule.next(cell, neighbours) == 1 { ON } else { OFF }
        };
        // The wire with the result for each case of the inputs that are not decided yet.
        let mut layer: Vec<u8> = (0..1 << order.len()).map(result_of).collect();
        let mut gates = Vec::new();
        let mut wire_of_gate = FxHashMap::default();
        for control in order {
            let decide = |&[low, high]: &[u8; 2]| {
                if low == high {
                    return low;
                }
                if low == OFF && high == ON {
                    return control;
                }
                let gate = Switch { control, low, high };
                *wire_of_gate.entry(gate).or_insert_with(|| {
                    gates.push(gate);
                    (FIRST_GATE + gates.len() - 1) as u8
                })
            };
            layer = layer.as_chunks().0.iter().map(decide).collect();
        }
        Self { gates, output: layer[0] }
    }

    pub fn gates(&self) -> usize {
        self.gates.len()
    }

    /// Makes the wires on which the circuit runs. They can be used many times.
    #[inline(always)]
    pub fn wires<W: Word, const N: usize>(&self, zero: W) -> Wires<'_, W, N> {
        let mut values = vec![[zero; N]; FIRST_GATE + self.gates.len()];
        values[usize::from(ON)] = [!zero; N];
        Wires { circuit: self, values }
    }
}

/// A circuit with `N` words on each wire.
pub struct Wires<'a, W, const N: usize> {
    circuit: &'a Circuit,
    values: Vec<[W; N]>,
}

impl<W: Word, const N: usize> Wires<'_, W, N> {
    /// Sets the inputs for one of the `N` words.
    #[inline(always)]
    pub fn set(&mut self, word: usize, cell: W, neighbours: [W; 8]) {
        self.values[usize::from(CELL)][word] = cell;
        for (wire, neighbour) in self.values.iter_mut().zip(neighbours) {
            wire[word] = neighbour;
        }
    }

    /// Runs the gates, and gives the cells that are born or survive.
    #[inline(always)]
    pub fn run(&mut self) -> &[W; N] {
        for (wire, gate) in (FIRST_GATE..).zip(&self.circuit.gates) {
            let (known, rest) = self.values.split_at_mut(wire);
            let control = &known[usize::from(gate.control)];
            let low = &known[usize::from(gate.low)];
            let high = &known[usize::from(gate.high)];
            for (i, out) in rest[0].iter_mut().enumerate() {
                *out = (low[i] & !control[i]) | (high[i] & control[i]);
            }
        }
        &self.values[usize::from(self.circuit.output)]
    }
}
