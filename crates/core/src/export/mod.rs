//! A run as a picture, a strip of pictures, an animation or a table. None of it needs a display.

mod canvas;
mod film;
mod framing;
mod gif;
mod schedule;
mod sheet;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Write},
    path::Path,
};

use crate::{
    files::Output,
    life::{self, EngineOptions, Progress},
    model::Snapshot,
    paint::Style,
};
use film::Film;
use framing::Loop;
use sheet::Sheet;

pub use framing::Framing;
pub use schedule::Schedule;

const MAX_FRAMES: u64 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The last generation.
    Png,
    /// Labelled generations side by side, as a PNG.
    Strip,
    Gif,
    /// The population of each generation.
    Csv,
}

#[derive(Clone, Debug)]
pub struct Export {
    pub kind: Kind,
    /// How far to run on from the snapshot's own generation.
    pub generations: u64,
    /// The generations between pictures or rows. 0 leaves out all between the start and the end.
    pub every: u64,
    pub style: Style,
    pub framing: Framing,
    pub options: EngineOptions,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "that makes {count} {things}, and the limit is {most}: run fewer generations, or take one in every {stride}"
    )]
    TooMany { count: u128, things: &'static str, most: u64, stride: u64 },
    #[error("the run ends before its first picture")]
    NoPictures,
    #[error("there is no period to loop: {0}")]
    NoLoop(String),
    #[error("a period of {0} is too long to loop: a GIF has at most {MAX_FRAMES} frames")]
    LongPeriod(u64),
    #[error(
        "the picture would be more than {0} pixels across: choose smaller cells or a smaller region"
    )]
    TooLarge(i64),
    #[error("the region lies outside the board")]
    OffTheBoard,
    #[error("stopped at generation {}: {cause}", last.generation())]
    Stopped { last: Box<Snapshot>, cause: life::Error },
    #[error(transparent)]
    Limit(#[from] life::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// Exports a run that begins with `snapshot` as it is, and returns warnings. The file is replaced only
/// when the export is complete.
pub async fn save(
    path: &Path,
    snapshot: &Snapshot,
    export: &Export,
    progress: &Progress,
) -> Result<Vec<String>, Error> {
    // An animation of one period loops smoothly only without the frame that repeats its first.
    let is_loop = export.kind == Kind::Gif && export.every > 0;
    let generations = export.generations.saturating_sub(is_loop.into());
    let export = Export { generations, ..export.clone() };
    let mut out = Output::create(path)?;
    let warnings = write(&mut out, snapshot.clone(), &export, true, progress).await?;
    out.commit()?;
    Ok(warnings)
}

/// Like [`save`], into any writer, and beginning with `snapshot` itself only if `include_start`.
pub async fn write(
    out: &mut dyn Write,
    mut snapshot: Snapshot,
    export: &Export,
    include_start: bool,
    progress: &Progress,
) -> Result<Vec<String>, Error> {
    let Export { kind, generations, every, style, options, .. } = *export;
    let (mut framing, mut motion) = (export.framing.clone(), None);
    if let Some(region) = framing.region {
        let on_board = region.intersection(snapshot.topology().extent());
        framing.region = Some(on_board.ok_or(Error::OffTheBoard)?);
    }
    let schedule = match kind {
        Kind::Png => Schedule { generations, every: 0, include_start: false },
        Kind::Gif if framing.is_loop => {
            let found = Loop::find(snapshot, framing.region, options, progress).await?;
            // A count of generations would show where the loop is joined.
            framing.caption.get_or_insert(found.verdict.to_string());
            (snapshot, framing.region, motion) =
                (found.start, Some(found.region), Some(found.motion));
            Schedule { generations: found.motion.period - 1, every: 1, include_start: true }
        }
        _ => Schedule { generations, every, include_start },
    };
    check_length(kind, schedule)?;
    if kind == Kind::Csv {
        writeln!(out, "generation,population")?;
        for gap in schedule.gaps() {
            progress.yield_if_due().await?;
            snapshot = advanced(snapshot, gap, options, progress).await?;
            writeln!(out, "{},{}", snapshot.generation(), snapshot.population())?;
        }
        return Ok(Vec::new());
    }

    let mut film = Film::new(snapshot, schedule, framing.region, options, progress).await?;
    film.follows = motion.filter(|motion| !motion.is_stationary());
    let panels = if kind == Kind::Strip { schedule.len() as usize } else { 1 };
    let mut sheet = Sheet::new(kind, panels, &film, style.palette, &framing)?;
    let (viewport, warning) = (sheet.viewport, sheet.scaling_warning());
    if kind == Kind::Gif {
        let mut animation = gif::Animation::new(out, &sheet.canvas, schedule.len(), framing.delay)?;
        film.shoot(viewport, style.colouring, |shot| {
            sheet.draw(0, shot);
            animation.add(&sheet.canvas)
        })
        .await?;
        animation.finish()?;
    } else {
        let mut panels = 0..;
        film.shoot(viewport, style.colouring, |shot| {
            sheet.draw(panels.next().unwrap_or(0), shot);
            Ok(())
        })
        .await?;
        sheet.canvas.write_png(out)?;
    }
    Ok(Vec::from_iter(warning))
}

/// The snapshot some generations on. If it reaches a limit on the way, the error holds it.
pub async fn advanced(
    mut snapshot: Snapshot,
    generations: u64,
    options: EngineOptions,
    progress: &Progress,
) -> Result<Snapshot, Error> {
    match snapshot.advance(generations, options, progress).await {
        Ok(()) => Ok(snapshot),
        Err(cause @ (life::Error::Memory { .. } | life::Error::Coordinates)) => {
            Err(Error::Stopped { last: Box::new(snapshot), cause })
        }
        Err(other) => Err(other.into()),
    }
}

fn check_frames(period: u64) -> Result<(), Error> {
    if period > MAX_FRAMES { Err(Error::LongPeriod(period)) } else { Ok(()) }
}

fn check_length(kind: Kind, schedule: Schedule) -> Result<(), Error> {
    let (most, things) = match kind {
        Kind::Png | Kind::Strip => (100, "pictures in a strip"),
        Kind::Gif => (MAX_FRAMES, "frames"),
        Kind::Csv => (10_000_000, "rows"),
    };
    let (count, stride) = (schedule.len(), schedule.generations.div_ceil(most - 1));
    if count > most.into() { Err(Error::TooMany { count, things, most, stride }) } else { Ok(()) }
}
