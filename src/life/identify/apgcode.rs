//! apgcodes: the names under which Catagolue files still lifes, oscillators and spaceships.

use super::probe::{Motion, Probe};
use crate::life::{Cells, Error, Point, Symmetry};

/// Larger or slower objects get no code: it would be too long to read, or to work out.
const MAX_SIDE: i64 = 128;
const MAX_PERIOD: u64 = 1024;
const STRIP_HEIGHT: i64 = 5;

/// The code of a repeating pattern: the shortest, then the first, over its phases and orientations.
/// There is none for a pattern that depends on its board's edges, nor where a code could not say
/// what the states are or the orientations are not alike.
pub async fn of(probe: &Probe<'_>, motion: Motion) -> Result<Option<String>, Error> {
    let rule = probe.rule();
    if rule.states() > 2
        || !rule.is_isotropic()
        || motion.period > MAX_PERIOD
        || probe.population() > (MAX_SIDE * MAX_SIDE) as u128
    {
        return Ok(None);
    }
    let mut object = probe.alone(probe.unrolled()?)?;
    if object.motion(motion.period).await? != Some(motion) {
        return Ok(None);
    }
    let mut best: Option<String> = None;
    for _ in 0..motion.period {
        if object.bounds().is_none_or(|bounds| bounds.width.max(bounds.height) > MAX_SIDE) {
            return Ok(None);
        }
        let mut cells = object.cells()?;
        for turn in 0..8 {
            cells =
                cells.transformed(if turn == 4 { Symmetry::FlipX } else { Symmetry::Clockwise });
            let codes = best.into_iter().chain([encode(&cells.normalised())]);
            best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        }
        object.advance(1).await?;
    }
    let prefix = match motion {
        Motion { period: 1, shift: Point::ZERO } => format!("xs{}", probe.population()),
        Motion { period, shift: Point::ZERO } => format!("xp{period}"),
        Motion { period, .. } => format!("xq{period}"),
    };
    Ok(best.map(|code| format!("{prefix}_{code}")))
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
