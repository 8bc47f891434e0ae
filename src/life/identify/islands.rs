//! Splits cells into groups that lie apart.

use crate::life::{Cells, Error, Point, Progress};

/// The cells that are visited between looks at the clock.
const CELLS_AT_A_TIME: usize = 64;

/// The groups whose cells are linked by hops of at most `reach` along each axis.
pub async fn islands(cells: &Cells, reach: i64, progress: &Progress) -> Result<Vec<Cells>, Error> {
    let cells: Vec<(Point, u8)> = cells.iter().collect();
    let mut seen = vec![false; cells.len()];
    let mut islands = Vec::new();
    for first in 0..cells.len() {
        if std::mem::replace(&mut seen[first], true) {
            continue;
        }
        let (mut pending, mut island) = (vec![first], Vec::new());
        while let Some(index) = pending.pop() {
            if island.len() % CELLS_AT_A_TIME == 0 {
                progress.yield_if_due().await?;
            }
            island.push(cells[index]);
            let Point { x, y } = cells[index].0;
            for y in y - reach..=y + reach {
                let from = cells.partition_point(|(cell, _)| (cell.y, cell.x) < (y, x - reach));
                let near = (from..cells.len())
                    .take_while(|&i| (cells[i].0.y, cells[i].0.x) <= (y, x + reach));
                pending.extend(near.filter(|&i| !std::mem::replace(&mut seen[i], true)));
            }
        }
        islands.push(island.into_iter().collect());
    }
    Ok(islands)
}
