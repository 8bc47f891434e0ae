//! Writing a document to a pattern file, without destroying anything that the file holds.

use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};

use lifelab_core::{
    errands::{Opened, SavePattern, Source},
    files::RuleFolders,
    formats::{Format, printable},
    life::Progress,
    model::{Document, Moment, OpenedFile},
    platform::folders,
};

use crate::play::{Grid, Kept, Notices, perform};

const HALF_A_COMPARISON: &str =
    "The file holds only one of the two boards. Save the start to keep the comparison";

/// Where a save goes.
pub(super) enum Target {
    /// The user has named this file, and has agreed to replace it if it exists.
    Chosen(PathBuf),
    /// The document's own file, which another program may have changed meanwhile.
    Own(Arc<OpenedFile>),
}

/// A save that has reached the disk.
pub struct Saved {
    document: Document,
    file: Arc<OpenedFile>,
    /// Whether the file holds the whole of the document's start.
    holds_start: bool,
    /// Whether the file held an earlier generation, which is now among the kept boards.
    pub has_kept_a_board: bool,
    warnings: Vec<String>,
}

pub(super) async fn save(
    document: Document,
    target: Target,
    moment: Moment,
    kept: Option<Kept>,
    progress: &Progress,
) -> Result<Saved, Box<dyn Error>> {
    let mut warnings = Vec::new();
    let file = match target {
        Target::Chosen(path) => Arc::new(OpenedFile::new(path, None)),
        Target::Own(file) if file.has_changed() => {
            let name = printable(&file.path().file_name().unwrap_or_default().to_string_lossy());
            warnings
                .push(format!("{name} may hold another program's changes, so it was left alone"));
            Arc::new(OpenedFile::new(free_name_beside(file.path()), None))
        }
        Target::Own(file) => file,
    };
    let format = Format::from_path(file.path()).ok_or_else(unknown_extension)?;

    let generation = document.at(moment).generation();
    let has_kept_a_board = keep_earlier_generation(file.path(), generation, &document, kept)?;
    let saving = SavePattern::new(&document, moment, file.path().into(), format);
    let mut losses = perform(saving, progress).await??;
    file.look_again();

    if document.at(moment).comparison().is_some_and(|both| both.first_difference.is_some()) {
        losses.push(HALF_A_COMPARISON.into());
    }
    let is_start = moment == Moment::Start || document.is_at_start();
    let holds_start = is_start && losses.is_empty();
    warnings.append(&mut losses);
    Ok(Saved { document, file, holds_start, has_kept_a_board, warnings })
}

fn unknown_extension() -> String {
    let extensions = Format::ALL.map(|format| format!(".{}", format.extension()));
    format!("the file's name must end in one of {}", extensions.join(", "))
}

/// For `gun.rle.gz`, the first of `gun 2.rle.gz`, `gun 3.rle.gz` and so on that does not exist.
fn free_name_beside(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = path.file_prefix().unwrap_or_default().to_string_lossy();
    let extensions = &name[stem.len()..];
    let mut numbered = (2_u64..).map(|n| path.with_file_name(format!("{stem} {n}{extensions}")));
    numbered.find(|path| !folders::is_file(path)).expect("the numbers do not run out")
}

/// No run leads back from a later generation to an earlier one. So before `generation` is written
/// over a file that holds the document's start, or a generation before that, the file's board is
/// kept. Says whether it was.
fn keep_earlier_generation(
    path: &Path,
    generation: u64,
    document: &Document,
    kept: Option<Kept>,
) -> Result<bool, Box<dyn Error>> {
    if generation == 0 || !folders::is_file(path) {
        return Ok(false);
    }
    let rules = RuleFolders::or(document.current.rule());
    let Ok(old) = Opened::of(Source::File(path.into()), &rules) else { return Ok(false) };
    let old = Document { file: None, unsaved: true, ..old.document };
    let old_generation = old.start.generation();
    if old_generation >= generation || old_generation > document.start.generation() {
        return Ok(false);
    }
    match kept.map(|kept| kept.keep(&old)) {
        Some(Ok(())) => Ok(true),
        Some(Err(_)) | None => Err(format!(
            "Nothing was saved, because the file holds generation {old_generation} and there is nowhere to keep that. Save under another name"
        )
        .into()),
    }
}

impl Saved {
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Tells the user, and the document's session, which may no longer be on show.
    pub fn report(self, grid: &mut Grid, notices: &mut Notices) {
        let mut sentence = saved_as(self.path());
        if self.has_kept_a_board {
            sentence.push_str(". The earlier generation that it held is in Recent");
        }
        notices.dismiss_all();
        notices.report(&[sentence], &self.warnings);
        if let Some(session) = grid.session_of(self.document.mode) {
            session.mark_saved(&self.document, &self.file, self.holds_start);
        }
    }
}

pub(super) fn saved_as(path: &Path) -> String {
    format!("Saved {}", printable(&path.display().to_string()))
}
