//! The real generations, beside the printed ones.

use super::boards::Boards;
use crate::life::{self, EngineOptions, Progress, Universe};

/// How many of `boards`, from the first on, are the generations `first`, `first + every`...
pub async fn right_boards(
    start: &Universe,
    boards: Boards<'_>,
    first: u64,
    every: u64,
    progress: &Progress,
) -> Result<usize, life::Error> {
    if start.topology().size() != Some(boards.size) {
        return Ok(0);
    }
    let (mut universe, mut states) = (advanced(start, 0, progress).await?, vec![0; boards.area()]);
    for index in 0..boards.count {
        let stride = if index == 0 { first } else { every };
        universe.advance_in_slices(stride, EngineOptions::default(), progress).await?;
        universe.sample(boards.size.rect(), &mut states, None);
        if !boards.board(index).eq(states.iter().map(|&state| state == 1)) {
            return Ok(index);
        }
    }
    Ok(boards.count)
}

pub async fn advanced(
    start: &Universe,
    generations: u64,
    progress: &Progress,
) -> Result<Universe, life::Error> {
    let mut universe = start.clone();
    universe.set_generation(0);
    universe.forget_ages();
    universe.advance_in_slices(generations, EngineOptions::default(), progress).await?;
    Ok(universe)
}
