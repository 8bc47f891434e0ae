//! apgcodes: the names under which Catagolue files still lifes, oscillators and spaceships.

use md5::{Digest, Md5};

use super::{LocalRule, Motion, marks, trend::Populations};
use crate::life::{Cells, Point, Rule};

/// Larger or slower objects get no code: it would be too long to read, or to work out.
pub const MAX_SIDE: i64 = 128;
pub const MAX_PERIOD: u64 = 1024;
/// A code gives the cells in bands of this many rows, with one digit for each column.
const BAND_HEIGHT: i64 = 5;
/// The digits are 0 to 9 and then a to z.
const RADIX: u32 = 36;
/// `y` and a digit stand for a run of empty columns, from `y0` for the shortest to `yz`.
const SHORTEST_Y_RUN: usize = 4;
const LONGEST_Y_RUN: usize = 39;

/// The code of a repeating pattern. Each phase has a code in each orientation that the rule cannot
/// tell apart. The shortest of them is chosen, and then the first in alphabetical order.
pub fn of(phases: &[Cells], motion: Motion, rule: &LocalRule) -> Option<String> {
    let fits = |cells: &Cells| {
        cells.bounds().is_some_and(|bounds| bounds.width.max(bounds.height) <= MAX_SIDE)
    };
    if motion.period > MAX_PERIOD || !phases.iter().all(fits) {
        return None;
    }
    let has_marks = rule.rule.has_marks();
    // A code has no way to give a boundary cell.
    if has_marks && phases[0].iter().any(|(_, state)| state == Rule::BOUNDARY) {
        return None;
    }
    let mut codes = Vec::new();
    for phase in phases {
        let phase = if has_marks { &phase.with_states(marks::folded) } else { phase };
        for orientation in &rule.orientations {
            codes.push(encode_layers(&orientation.of(phase)));
        }
    }
    let best = codes.iter().min_by_key(|&code| (code.len(), code))?;
    Some(format!("x{}_{best}", prefix(&phases[0], motion)))
}

/// What stands for the code of a pattern that has none.
pub fn oversized(cells: &Cells, motion: Motion) -> String {
    format!("ov_{}", prefix(cells, motion))
}

/// The code of a pattern that grows steadily, which describes only its populations: their period,
/// the period of their gains, the gain, and a digest of the gain's ups and downs.
pub fn of_growth(populations: &Populations) -> Option<String> {
    let period = populations.growth()?.period as usize;
    let counts = populations.counts();
    let last_three_periods = &counts[counts.len() - 3 * period..];
    let gain = |from: usize, generations: usize| {
        i128::from(last_three_periods[from + generations] - last_three_periods[from])
    };
    let gains_repeat_after =
        |lag: usize| (0..period).all(|from| gain(from, period) == gain(from + lag, period));
    let gain_period = (1..=period).find(|&lag| gains_repeat_after(lag))?;
    let sum_of_powers =
        |power: u32| (0..period).map(|from| gain(from, gain_period).pow(power)).sum::<i128>();

    let digest = Md5::digest(format!("{}#{}", sum_of_powers(2), sum_of_powers(3)));
    let digest = u128::from_be_bytes(digest.into());
    Some(format!("yl{period}_{gain_period}_{}_{digest:032x}", sum_of_powers(1)))
}

fn prefix(cells: &Cells, motion: Motion) -> String {
    match motion {
        Motion { period: 1, shift: Point::ZERO } => format!("s{}", cells.population()),
        Motion { period, shift: Point::ZERO } => format!("p{period}"),
        Motion { period, .. } => format!("q{period}"),
    }
}

/// The codes of the layers of a Generations pattern, joined by `_`. Two states make only one layer.
fn encode_layers(cells: &Cells) -> String {
    if cells.top_state() == 1 {
        return encode(cells);
    }
    let top_layer = layers_of(cells.top_state()).ilog2();
    let mut codes = Vec::new();
    for layer in 0..=top_layer {
        let members = cells.with_states(|state| (layers_of(state) >> layer & 1) as u8);
        codes.push(if members.is_empty() { "0".into() } else { encode(&members) });
    }
    codes.join("_")
}

/// The layers that a cell is in, a bit each. Layer 0 has the live cells and layer 1 the dying ones.
/// The higher layers count, in binary, how long a cell has been dying.
fn layers_of(state: u8) -> u32 {
    const LIVE: u32 = 0b01;
    const DYING: u32 = 0b10;
    if state == 1 {
        return LIVE;
    }
    let time_dying = u32::from(state) - 2;
    time_dying << 2 | DYING
}

/// The codes of the bands, joined by `z`.
fn encode(cells: &Cells) -> String {
    let mut bands: Vec<Vec<u32>> = Vec::new();
    for (cell, _) in cells.iter() {
        let band = (cell.y / BAND_HEIGHT) as usize;
        let x = cell.x as usize;
        // Cells come row by row, so this never removes a band.
        bands.resize(band + 1, Vec::new());
        let columns = &mut bands[band];
        columns.resize(columns.len().max(x + 1), 0);
        columns[x] |= 1 << (cell.y % BAND_HEIGHT);
    }
    let codes: Vec<String> = bands.iter().map(|columns| encode_band(columns)).collect();
    codes.join("z")
}

/// A digit for each column, with runs of empty columns shortened.
fn encode_band(columns: &[u32]) -> String {
    let digit = |value: u32| char::from_digit(value, RADIX).expect("the value is below the radix");
    let runs = columns.chunk_by(|&left, &right| left == 0 && right == 0);
    let mut code = String::new();
    for run in runs.flat_map(|run| run.chunks(LONGEST_Y_RUN)) {
        match run.len() {
            1 => code.push(digit(run[0])),
            2 => code.push('w'),
            3 => code.push('x'),
            length => code.extend(['y', digit((length - SHORTEST_Y_RUN) as u32)]),
        }
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_zeros_are_shortened() {
        for (gap, zeros) in [(1, "0"), (2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (43, "yzy0")] {
            let cells = [Point::ZERO, Point::new(gap + 1, 1)].into_iter().collect();
            assert_eq!(encode(&cells), format!("1{zeros}2"));
        }
    }
}
