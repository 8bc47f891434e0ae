//! The jobs that write a backup, and that restore one.

use std::{
    error::Error,
    io::Write,
    path::{Path, PathBuf},
};

use lifelab_core::{
    errands::{Pack, Packed},
    files::{self, Output},
    formats::printable,
    life::Progress,
    model::{
        Document, Route,
        achievements::Achievements,
        backup::{Added, Backup},
    },
    platform::in_plain_words,
};

use super::perform;

/// What goes into a backup from memory. The rest comes from the data folder.
#[derive(Clone, Debug)]
pub struct Belongings {
    pub progress: Achievements,
    /// Each mode's board.
    pub boards: Vec<Document>,
}

/// A backup whose files are in the data folder. Its progress has yet to be merged.
pub struct Restored {
    pub progress: Achievements,
    /// The error says why some files could not be added.
    pub added: Result<Added, String>,
}

pub(super) async fn back_up(
    path: &Path,
    belongings: Belongings,
    data: Option<PathBuf>,
    progress: &Progress,
) -> Result<(), Box<dyn Error>> {
    let mut backup = Backup::of(belongings.progress);
    if let Some(data) = data {
        backup.add_data_folder(&data)?;
    }
    for shown in &belongings.boards {
        for board in [shown].into_iter().chain(shown.board_put_aside()) {
            if board.has_unsaved_work() {
                // A path on this computer would mean nothing on the next.
                let document = Document { file: None, ..board.clone() };
                let Packed(content) =
                    perform(Pack { document, route: Route::Kept }, progress).await??;
                backup.add_drawing(content);
            }
        }
    }
    let bytes = backup.write()?;
    let mut file = Output::create(path)?;
    file.write_all(&bytes)?;
    Ok(file.commit()?)
}

pub(super) fn restore(path: &Path, data: Option<PathBuf>) -> Result<Restored, Box<dyn Error>> {
    let backup = Backup::read(&files::read(path)?)
        .map_err(|why| printable(&format!("Nothing was restored: the backup {why}")))?;
    let added = match data {
        Some(data) => backup.restore_files(&data).map_err(|error| in_plain_words(&error)),
        None => Err("there is no data folder".into()),
    };
    Ok(Restored { progress: backup.progress, added })
}
