//! Opening, saving and exporting. Saves and exports work on a snapshot, and hold nothing else up.

use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::Duration,
};

use bevy::prelude::Resource;
use lifelab_core::{
    export,
    export::Export,
    files,
    files::RuleFolders,
    formats,
    formats::{Format, Loaded, ReadOptions},
    life::{Pattern, Progress, Rect},
    model::{Document, Setup, Start, link},
    platform::{disk, folders},
};
use web_time::Instant;

use super::{
    EditorResult, Grid, Jobs, Kept, Kind, Notices, Opened, Outcome, kept::Worth, outcome::Saved,
};

#[derive(Resource, Default)]
pub struct Files {
    /// Alive until the last save that was asked for has ended.
    last_save: Weak<()>,
    /// `None` where there is no data folder.
    data: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum FileRequest {
    /// Replaces the board, switching to the mode that the pattern belongs to.
    Open(Source),
    Save(PathBuf, Moment),
    /// To the file of whichever document is on show when its turn comes.
    SaveAgain(Moment),
    Export(PathBuf, Export),
    /// Copies a link on this site that shows these cells, or the markup that embeds it in a page.
    Share {
        site: String,
        view: Rect,
        embedded: bool,
    },
}

/// Where a pattern comes from.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    Text(String),
    Pattern(Box<Pattern>),
    /// A board that is already laid out, with the file that it was read from.
    Start(Box<Start>, Option<PathBuf>),
    /// One that was put aside, just as it was.
    Document(Box<Document>),
}

/// Which generation is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Start,
    Current,
}

impl Files {
    pub fn in_data_folder(data: &Path) -> Self {
        Self { data: Some(data.into()), last_save: Weak::new() }
    }

    /// The folder of the patterns that the user has kept.
    pub fn my_patterns(&self) -> Option<PathBuf> {
        Some(self.data.as_ref()?.join("patterns"))
    }

    /// The folder of the boards that made the field guide's finds.
    pub fn finds(&self) -> Option<PathBuf> {
        Some(self.data.as_ref()?.join("finds"))
    }

    pub fn apply(
        &mut self,
        request: FileRequest,
        document: &Document,
        jobs: &mut Jobs,
        notices: &mut Notices,
    ) {
        let (document, earlier_save) = (document.clone(), self.last_save.clone());
        match request {
            FileRequest::Open(source) => {
                jobs.start("Opening", Kind::Change, async move |progress| {
                    if let Source::File(_) = source {
                        wait_for(earlier_save, progress).await?;
                    }
                    match source.choice(&document) {
                        Some(patterns) => Ok(Outcome::Choice(patterns)),
                        None => Opened::of(source, &document).map(Outcome::Opened),
                    }
                })
            }
            FileRequest::SaveAgain(moment) => match document.file.clone() {
                Some(path) => self.apply(FileRequest::Save(path, moment), &document, jobs, notices),
                None => notices.error("Nothing was saved, because this board has no file yet"),
            },
            FileRequest::Save(path, moment) => {
                let (this_save, kept) =
                    (Arc::new(()), self.data.as_deref().map(Kept::in_data_folder));
                self.last_save = Arc::downgrade(&this_save);
                jobs.start("Saving", Kind::Save, async move |progress| {
                    let _until_done = this_save;
                    wait_for(earlier_save, progress).await?;
                    save(document, path, moment, kept).map(Outcome::Saved)
                });
            }
            FileRequest::Share { site, view, embedded } => {
                jobs.start("Making the link", Kind::Change, async move |_| {
                    let link = link::write(&site, &document, view)?;
                    let text = if embedded { link::embedding(&link) } else { link };
                    Ok(Outcome::Editor(EditorResult::Copied(text, None)))
                });
            }
            FileRequest::Export(path, settings) => {
                let from = document.current.generation();
                let kind = Kind::Export { from, to: from.saturating_add(settings.generations) };
                jobs.start("Exporting", kind, async move |progress| {
                    let warnings =
                        export::save(&path, &document.current, &settings, progress).await?;
                    Ok(Outcome::Exported([vec![saved_as(&path)], warnings].concat()))
                });
            }
        }
    }
}

impl Source {
    /// The patterns of a post that has several.
    pub(super) fn choice(&self, shown: &Document) -> Option<Vec<Pattern>> {
        let folders = RuleFolders::or(shown.current.rule());
        let find = |name: &str| folders.find(name);
        let options = ReadOptions { rules: Some(&find), ..ReadOptions::default() };
        match self {
            Self::Text(text) => formats::patterns_in_post(text, options),
            Self::File(path)
                if folders::is_file(path)
                    && disk::open(path).ok()?.1? <= formats::MAX_POST_BYTES as u64 =>
            {
                formats::patterns_in_post(&formats::decode(&files::read(path).ok()?), options)
            }
            _ => None,
        }
    }

    /// `shown` is the document on show, whose rule the pattern may name.
    pub(super) fn load(self, shown: &Document) -> Result<Loaded, Box<dyn Error>> {
        let loaded = Loaded::from;
        let folders = RuleFolders::or(shown.current.rule());
        Ok(match self {
            // A rule file opens as an empty board.
            Self::File(path) if RuleFolders::is_rule_file(&path) => {
                loaded(Pattern { rule: Some(folders.open(&path)?), ..Pattern::default() })
            }
            Self::File(path) => files::read_pattern(&path, ReadOptions::default(), &folders)?,
            Self::Text(text) => {
                let find = |name: &str| folders.find(name);
                formats::read_with(
                    text.as_bytes(),
                    ReadOptions { rules: Some(&find), ..ReadOptions::default() },
                )?
            }
            Self::Document(it) => loaded(it.current.to_pattern(&it.notes)),
            Self::Pattern(pattern) => loaded(*pattern),
            Self::Start(start, _) => loaded(start.snapshot.to_pattern(&start.notes)),
        })
    }
}

impl Opened {
    pub(super) fn of(source: Source, shown: &Document) -> Result<Self, Box<dyn Error>> {
        match source {
            Source::Start(start, path) => Ok(Self::of_start(*start, path)),
            Source::Document(document) => {
                Ok(Self { document: *document, warnings: Vec::new(), path: None, view: None })
            }
            Source::File(ref path) => {
                Self::of_pattern(source.clone().load(shown)?, Some(path.clone()))
            }
            Source::Text(text) if link::is_link(&text) => {
                let link::Linked { start, view } = link::read(&text)?;
                let opened = Self::of_start(start, None);
                Ok(Self { view: view.or(opened.view), ..opened })
            }
            _ => Self::of_pattern(source.load(shown)?, None),
        }
    }

    /// Lays a pattern out as it asks to be.
    pub(super) fn of_pattern(
        loaded: Loaded,
        path: Option<PathBuf>,
    ) -> Result<Self, Box<dyn Error>> {
        let mut start = Setup::default().build(Some(loaded.pattern))?;
        start.warnings.splice(0..0, loaded.warnings);
        Ok(Self::of_start(start, path))
    }

    fn of_start(mut start: Start, path: Option<PathBuf>) -> Self {
        start.name_after(path.as_deref());
        start.prepare_challenge();
        let corner = start.snapshot.bounds().map(Rect::top_left);
        start.notes.adopt_script_labels(corner.unwrap_or_default());
        let warnings = std::mem::take(&mut start.warnings);
        let view = start.notes.exercise.and_then(|exercise| exercise.view);
        let path = path.map(folders::absolute);
        // Save writes back only where nothing of the file would be lost, and the file will stay.
        let unsaved = path.as_deref().is_some_and(Kept::holds);
        let is_lossless = |path: &PathBuf| {
            matches!(Format::from_path(path), Some(Format::Rle | Format::Macrocell))
        };
        let file = path.clone().filter(|path| is_lossless(path) && warnings.is_empty() && !unsaved);
        Self { document: Document { file, unsaved, ..start.into() }, warnings, path, view }
    }
}

impl Saved {
    /// Tells the document's session, which may no longer be on show, and the user.
    pub fn report(self, grid: &mut Grid, notices: &mut Notices) {
        let Self { document, holds_start, warnings, path, kept } = self;
        let mut saved = saved_as(&path);
        if kept.is_some() {
            saved.push_str(". The earlier generation that it held is in Recent");
        }
        notices.dismiss_all();
        match warnings[..] {
            [] => notices.info(saved),
            _ => notices.warn(&[vec![saved], warnings].concat()),
        }
        if let Some(session) = grid.session_of(document.mode) {
            session.mark_saved(&document, path, holds_start);
        }
    }
}

fn saved_as(path: &Path) -> String {
    format!("Saved {}", formats::printable(&path.display().to_string()))
}

async fn wait_for(save: Weak<()>, progress: &Progress) -> Result<(), Box<dyn Error>> {
    while save.strong_count() > 0 {
        progress.rest_until(Instant::now() + Duration::from_millis(10)).await?;
    }
    Ok(())
}

fn save(
    document: Document,
    path: PathBuf,
    moment: Moment,
    kept: Option<Kept>,
) -> Result<Saved, Box<dyn Error>> {
    let extensions = Format::ALL.map(|format| format!(".{}", format.extension())).join(", ");
    let format = Format::from_path(&path)
        .ok_or(format!("the file's name must end in one of {extensions}"))?;
    let is_start = moment == Moment::Start || document.is_at_start();
    let snapshot = if is_start { &document.start } else { &document.current };
    let kept = keep_earlier_generation(&path, snapshot.generation(), &document, kept)?;
    let warnings = files::save_pattern(&path, &snapshot.to_pattern(&document.notes), format)?;
    Ok(Saved { holds_start: is_start && warnings.is_empty(), document, warnings, path, kept })
}

/// No run leads back from a later generation to an earlier one. So before `generation` goes over a
/// file that holds the document's start, or one from before that, the file is kept.
fn keep_earlier_generation(
    path: &Path,
    generation: u64,
    document: &Document,
    kept: Option<Kept>,
) -> Result<Option<PathBuf>, Box<dyn Error>> {
    if generation == 0 || !folders::is_file(path) {
        return Ok(None);
    }
    let Ok(Loaded { pattern: old, .. }) = Source::File(path.into()).load(document) else {
        return Ok(None);
    };
    if old.generation >= generation || old.generation > document.start.generation() {
        return Ok(None);
    }
    let bytes = files::read(path)?;
    let name = path.file_prefix().unwrap_or_default().to_string_lossy();
    let extension = formats::extension_of(path).unwrap_or_default();
    let suffix = format!(" at generation {}", old.generation);
    let copy =
        kept.and_then(|kept| kept.keep(&name, &suffix, Worth::Work, &extension, &bytes).ok());
    let refusal = || {
        format!(
            "Nothing was saved, because the file holds generation {} and there is nowhere to keep that. Save under another name",
            old.generation
        )
    };
    Ok(Some(copy.ok_or_else(refusal)?))
}
