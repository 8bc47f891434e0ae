//! The population of each generation, as CSV.

use std::io::Write;

use super::{Error, Schedule};
use crate::{
    life::{Edges, EngineOptions, Progress, Universe},
    model::Snapshot,
};

/// A comparison has a column for each of its boards.
pub(super) async fn write(
    out: &mut dyn Write,
    mut snapshot: Snapshot,
    schedule: Schedule,
    options: EngineOptions,
    progress: &Progress,
) -> Result<(), Error> {
    match snapshot.comparison() {
        Some(both) => {
            writeln!(out, "generation,{},{}", heading(&both.original), heading(&both.twin))?;
        }
        None => writeln!(out, "generation,population")?,
    }
    let mut row = Vec::new();
    for gap in schedule.gaps() {
        progress.yield_if_due().await?;
        let result = match &mut snapshot {
            // A table may have millions of rows, and boxing each step would take as long as the step.
            Snapshot::Cells(universe) => universe.advance_unboxed(gap, options, progress).await,
            other => other.advance(gap, options, progress).await,
        };
        if let Err(cause) = result {
            return Err(Error::stopped_at(snapshot, cause));
        }
        row.clear();
        write!(row, "{},{}", snapshot.generation(), snapshot.population())?;
        if let Some(both) = snapshot.comparison() {
            write!(row, ",{}", both.twin.population())?;
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}

fn heading(board: &Universe) -> &'static str {
    match board.topology().edges() {
        Edges::Dead => "population_with_dead_edges",
        _ => "population_with_wrapping_edges",
    }
}
