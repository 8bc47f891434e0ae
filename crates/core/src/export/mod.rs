//! A run as a picture, a strip of pictures, an animation or a table. None of it needs a display.

mod canvas;
mod film;
mod framing;
mod gif;
mod layout;
mod schedule;
mod seamless;
mod selected;
mod sheet;
mod table;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Write},
    path::Path,
};

use crate::{
    files::Output,
    life::{self, EngineOptions, Progress, job::Sliced},
    model::Snapshot,
    paint::Style,
};
use film::Film;
use seamless::Loop;
use serde::{Deserialize, Serialize};
use sheet::Sheet;

pub use framing::Framing;
pub use schedule::Schedule;

const MAX_FRAMES: u64 = 2_000;
const MAX_PANELS: u64 = 100;
const MAX_ROWS: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportKind {
    /// The last generation.
    Png,
    /// Labelled generations side by side, as a PNG.
    Strip,
    /// A looping animation.
    Gif,
    /// The population of each generation.
    Csv,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    pub kind: ExportKind,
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
    let is_animation = export.kind == ExportKind::Gif && export.every > 0;
    let mut export = export.clone();
    if is_animation {
        export.generations = export.generations.saturating_sub(1);
    }
    let mut out = Output::create(path)?;
    let warnings = write(&mut out, snapshot.clone(), &export, true, progress).await?;
    out.commit()?;
    Ok(warnings)
}

/// Like [`save`], into any writer, and beginning with `snapshot` itself only if `include_start`.
pub fn write<'a>(
    out: &'a mut dyn Write,
    snapshot: Snapshot,
    export: &'a Export,
    include_start: bool,
    progress: &'a Progress,
) -> Sliced<'a, Result<Vec<String>, Error>> {
    Box::pin(write_in_slices(out, snapshot, export, include_start, progress))
}

async fn write_in_slices(
    out: &mut dyn Write,
    mut snapshot: Snapshot,
    export: &Export,
    include_start: bool,
    progress: &Progress,
) -> Result<Vec<String>, Error> {
    let Export { kind, generations, every, style, options, .. } = *export;
    let mut framing = export.framing.clone();
    if let Some(region) = framing.region {
        let on_board = region.intersection(snapshot.topology().extent());
        framing.region = Some(on_board.ok_or(Error::OffTheBoard)?);
    }
    let mut follows = None;
    let schedule = match kind {
        ExportKind::Png => Schedule { generations, every: 0, include_start: false },
        ExportKind::Gif if framing.is_loop => {
            let found = Loop::find(snapshot, framing.region, options, progress).await?;
            snapshot = found.start;
            framing.region = Some(found.region);
            // The usual caption counts generations, which would show where the loop is joined.
            framing.caption.get_or_insert(found.caption);
            if !found.motion.is_stationary() {
                follows = Some(found.motion);
            }
            Schedule { generations: found.motion.period - 1, every: 1, include_start: true }
        }
        _ => Schedule { generations, every, include_start },
    };
    check_length(kind, schedule)?;
    if kind == ExportKind::Csv {
        table::write(out, snapshot, schedule, options, progress).await?;
        return Ok(Vec::new());
    }

    let mut film = Film::new(snapshot, schedule, framing.region, options, progress).await?;
    film.follows = follows;
    let panels = if kind == ExportKind::Strip { schedule.len() as usize } else { 1 };
    let mut sheet = Sheet::new(kind, panels, &film, style.palette, &framing)?;
    let viewport = sheet.viewport();
    if kind == ExportKind::Gif {
        let mut animation = gif::Animation::new(out, &sheet.canvas, schedule.len(), &framing)?;
        film.shoot(viewport, style.colouring, |shot| {
            sheet.draw(0, shot);
            animation.add(&sheet.canvas)
        })
        .await?;
        animation.finish()?;
    } else {
        let mut panel = 0;
        film.shoot(viewport, style.colouring, |shot| {
            sheet.draw(panel, shot);
            panel += 1;
            Ok(())
        })
        .await?;
        sheet.canvas.write_png(out)?;
    }
    Ok(Vec::from_iter(sheet.scaling_warning()))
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
        Err(cause) => Err(Error::stopped_at(snapshot, cause)),
    }
}

impl Error {
    /// The error of a run that ended early. If it met a limit, its `last` generation can be saved.
    fn stopped_at(last: Snapshot, cause: life::Error) -> Self {
        match cause {
            life::Error::Memory { .. } | life::Error::Coordinates => {
                Self::Stopped { last: Box::new(last), cause }
            }
            other => other.into(),
        }
    }
}

fn check_length(kind: ExportKind, schedule: Schedule) -> Result<(), Error> {
    let (most, things) = match kind {
        ExportKind::Png | ExportKind::Strip => (MAX_PANELS, "pictures in a strip"),
        ExportKind::Gif => (MAX_FRAMES, "frames"),
        ExportKind::Csv => (MAX_ROWS, "rows"),
    };
    let count = schedule.len();
    if count > most.into() {
        // The start takes one of the places.
        let stride = schedule.generations.div_ceil(most - 1);
        return Err(Error::TooMany { count, things, most, stride });
    }
    Ok(())
}
