//! The population of each generation, as CSV.

use std::io::Write;

use super::{Error, Schedule, advanced};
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
    for gap in schedule.gaps() {
        progress.yield_if_due().await?;
        snapshot = advanced(snapshot, gap, options, progress).await?;
        write!(out, "{},{}", snapshot.generation(), snapshot.population())?;
        if let Some(both) = snapshot.comparison() {
            write!(out, ",{}", both.twin.population())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn heading(board: &Universe) -> &'static str {
    match board.topology().edges() {
        Edges::Dead => "population_with_dead_edges",
        _ => "population_with_wrapping_edges",
    }
}
