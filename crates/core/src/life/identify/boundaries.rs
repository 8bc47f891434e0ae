//! Turns a verdict on live cells and boundary cells together into one on the live cells.
//!
//! Boundary cells never move or die. With them, a glider that flies past would only "settle", and
//! one that is killed would leave a "still life".

use super::{Question, Search, Verdict};
use crate::life::{
    Error,
    objects::{marks, probe::Probe},
};

/// `verdict` is what `search` has found.
pub async fn leave_out(mut verdict: Verdict, search: &Search<'_>) -> Result<Verdict, Error> {
    let (Verdict::StillLife { since, .. }
    | Verdict::Oscillator { since, .. }
    | Verdict::Settles { since, .. }) = verdict
    else {
        return Ok(verdict);
    };
    let period = verdict.motion().map_or(1, |motion| motion.period);
    let first = search.start.after(since - search.origin).await?;
    let mut live_cells = first.universe().live_cells()?;
    live_cells.set_generation(since);
    if let Verdict::Settles { population, .. } = &mut verdict {
        *population = live_cells.population() as u64;
    }

    // By `examined` every spaceship is clear of the boundary cells, and the rest repeats.
    let to_check = search.examined - first.elapsed() + period;
    let plain = Probe::copy_of(&live_cells, first.progress())?;
    if !run_alike(first.clone(), plain, to_check).await? {
        return Ok(verdict);
    }
    let generations = search.question.generations.max(2 * period);
    let question = Question { generations, ..search.question };
    let plain_verdict = question.ask(&live_cells, first.progress()).await?;
    Ok(if plain_verdict.since().is_some() { plain_verdict } else { verdict })
}

/// Whether the live cells of `marked` are the cells of `plain` for so many generations.
async fn run_alike(
    mut marked: Probe<'_>,
    mut plain: Probe<'_>,
    generations: u64,
) -> Result<bool, Error> {
    for _ in 0..generations {
        marked.advance(1).await?;
        plain.advance(1).await?;
        if marked.cells()?.with_states(marks::folded) != plain.cells()? {
            return Ok(false);
        }
    }
    Ok(true)
}
