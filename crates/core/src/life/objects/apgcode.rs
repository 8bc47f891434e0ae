//! apgcodes: the names under which Catagolue files still lifes, oscillators and spaceships.

use super::{LocalRule, Motion, md5::md5, trend::Populations};
use crate::life::{Cells, Point};

/// Larger or slower objects get no code: it would be too long to read, or to work out.
pub const MAX_SIDE: i64 = 128;
pub const MAX_PERIOD: u64 = 1024;
const STRIP_HEIGHT: i64 = 5;

/// The code of a repeating pattern: the shortest, then the first, over its phases and over the
/// orientations that its rule cannot tell apart.
pub fn of(phases: &[Cells], motion: Motion, rule: &LocalRule) -> Option<String> {
    let fits = |cells: &Cells| cells.bounds().is_some_and(|b| b.width.max(b.height) <= MAX_SIDE);
    if motion.period > MAX_PERIOD || !phases.iter().all(fits) {
        return None;
    }
    let codes = (phases.iter())
        .flat_map(|cells| rule.orientations.iter().map(|turn| encode_layers(&turn.of(cells))));
    let best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))?;
    Some(format!("x{}_{best}", prefix(&phases[0], motion)))
}

/// What stands for the code of a pattern that has none.
pub fn oversized(cells: &Cells, motion: Motion) -> String {
    format!("ov_{}", prefix(cells, motion))
}

/// The code of a pattern that grows steadily, which describes only its populations: their period,
/// that of their gains, the gain, and a digest of the gain's ups and downs.
pub fn of_growth(populations: &Populations) -> Option<String> {
    let (period, counts) = (populations.growth()?.period as usize, populations.counts());
    let counts = &counts[counts.len() - 3 * period..];
    let gain = |at: usize, lag: usize| i128::from(counts[at + lag] - counts[at]);
    let lag = (1..=period)
        .find(|&lag| (0..period).all(|at| gain(at, period) == gain(at + lag, period)))?;
    let [sum, squares, cubes] =
        [1, 2, 3].map(|power| (0..period).map(|at| gain(at, lag).pow(power)).sum::<i128>());
    Some(format!("yl{period}_{lag}_{sum}_{}", md5(&format!("{squares}#{cubes}"))))
}

fn prefix(cells: &Cells, motion: Motion) -> String {
    match motion {
        Motion { period: 1, shift: Point::ZERO } => format!("s{}", cells.population()),
        Motion { period, shift: Point::ZERO } => format!("p{period}"),
        Motion { period, .. } => format!("q{period}"),
    }
}

/// The live cells, then the dying ones, then each bit of how far those have got, joined by `_`.
fn encode_layers(cells: &Cells) -> String {
    if cells.top_state() == 1 {
        return encode(cells);
    }
    let layers = |state: u8| if state == 1 { 1 } else { 4 * u32::from(state) - 6 };
    let layer = |bit| match encode(&cells.with_states(|state| (layers(state) >> bit & 1) as u8)) {
        code if code.is_empty() => "0".into(),
        code => code,
    };
    (0..=layers(cells.top_state()).ilog2()).map(layer).collect::<Vec<_>>().join("_")
}

/// Strips five rows high, joined by `z`; in each, a digit a column, with runs of zeros shortened.
fn encode(cells: &Cells) -> String {
    let mut strips: Vec<Vec<u32>> = Vec::new();
    for (cell, _) in cells.iter() {
        // Cells come row by row, so this never shrinks.
        strips.resize((cell.y / STRIP_HEIGHT) as usize + 1, Vec::new());
        let (columns, x) = (&mut strips[(cell.y / STRIP_HEIGHT) as usize], cell.x as usize);
        columns.resize(columns.len().max(x + 1), 0);
        columns[x] |= 1 << (cell.y % STRIP_HEIGHT);
    }
    strips.iter().map(|columns| encode_strip(columns)).collect::<Vec<_>>().join("z")
}

fn encode_strip(columns: &[u32]) -> String {
    let digit = |value: u32| char::from_digit(value, 36);
    let mut code = String::new();
    for run in columns.chunk_by(|&a, &b| a == 0 && b == 0).flat_map(|run| run.chunks(39)) {
        match run.len() as u32 {
            1 => code.extend(digit(run[0])),
            2 => code.push('w'),
            3 => code.push('x'),
            zeros => code.extend(['y'].into_iter().chain(digit(zeros - 4))),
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
