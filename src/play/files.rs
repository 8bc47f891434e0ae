//! Opening, saving, sharing and exporting. Each is a job. Saves and exports work on a copy of the
//! document, so they hold nothing else up.

use std::{
    error::Error,
    io::Write,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::Duration,
};

use bevy::prelude::Resource;
pub use lifelab_core::model::Moment;
use lifelab_core::{
    errands::{ExportFile, Handled, MakeLink, Open, Opening, Source},
    export::Export,
    files::Output,
    formats::LaterPaste,
    life::Progress,
    model::{
        Document, backup,
        link::{self, Sharing},
    },
};
use web_time::Instant;

use super::{
    JobKind, JobOutcome, Jobs, Kept, Notices,
    backing_up::{self, Belongings},
    perform,
    saving::{self, Target},
};

/// How often a job that waits for a save looks whether it has ended.
const SAVE_POLL: Duration = Duration::from_millis(10);

#[derive(Resource, Default)]
pub struct Files {
    /// The last save that was asked for keeps this alive until it has ended.
    last_save: Weak<()>,
    /// `None` where there is no data folder.
    data_folder: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum FileRequest {
    /// Replaces the board, switching to the mode that the pattern belongs to.
    Open(Source),
    /// Saves to a file that the user has chosen.
    Save(PathBuf, Moment),
    /// Saves to the file of whichever document is on show when the request's turn comes.
    SaveAgain(Moment),
    Export(PathBuf, Export),
    /// Writes a backup. Opening that file restores it.
    BackUp(PathBuf, Box<Belongings>),
    /// Saves a file that is no board, such as a hand-in.
    Write(PathBuf, Vec<u8>),
    /// Copies a link to the board.
    CopyLink(Sharing),
    /// Copies a link to a board that is not on show.
    CopyLinkTo(Sharing, Box<Document>),
    /// Copies the markup that embeds the board in a page.
    CopyEmbedding(Sharing),
    /// Copies a link to the challenge without the player's cells, and with this score to beat.
    CopyDare(Sharing, u64),
}

impl Files {
    pub fn in_data_folder(data: &Path) -> Self {
        Self { data_folder: Some(data.into()), last_save: Weak::new() }
    }

    pub fn data_folder(&self) -> Option<&Path> {
        self.data_folder.as_deref()
    }

    /// The folder of the patterns that the user has kept.
    pub fn my_patterns(&self) -> Option<PathBuf> {
        Some(self.data_folder()?.join("patterns"))
    }

    /// The folder of the boards that made the field guide's finds.
    pub fn finds(&self) -> Option<PathBuf> {
        Some(self.data_folder()?.join("finds"))
    }

    /// The boards that others have replaced.
    pub fn kept(&self) -> Option<Kept> {
        self.data_folder().map(Kept::in_data_folder)
    }

    /// Makes Save ask for a name, if the document's file is in the data folder. Those files are
    /// originals, such as My patterns, and a browser cannot even show where they are.
    pub fn protect_data_folder(&self, document: &mut Document) {
        let Some(folder) = self.data_folder() else { return };
        document.file.take_if(|file| file.path().starts_with(folder));
    }

    pub fn apply(
        &mut self,
        request: FileRequest,
        document: &Document,
        jobs: &mut Jobs,
        notices: &mut Notices,
    ) {
        let document = document.clone();
        match request {
            FileRequest::Open(Source::File(path)) if backup::is_backup(&path) => {
                self.restore(path, jobs);
            }
            FileRequest::BackUp(path, belongings) => self.back_up(path, *belongings, jobs),
            FileRequest::Open(source) => self.open(source, document, jobs),
            FileRequest::Save(path, moment) => {
                self.save(Target::Chosen(path), moment, document, jobs);
            }
            FileRequest::SaveAgain(moment) => match document.file.clone() {
                Some(file) => self.save(Target::Own(file), moment, document, jobs),
                None => notices.error("Nothing was saved, because this board has no file yet"),
            },
            FileRequest::Export(path, settings) => export(path, settings, document, jobs),
            FileRequest::Write(path, bytes) => write(path, bytes, jobs),
            FileRequest::CopyLink(sharing) => share(sharing, document, jobs, str::to_owned),
            FileRequest::CopyLinkTo(sharing, other) => share(sharing, *other, jobs, str::to_owned),
            FileRequest::CopyDare(mut sharing, score) => {
                // The sender's view might be of the very place where the answer is.
                let scene = document.notes.exercise.and_then(|exercise| exercise.view);
                sharing.view = scene.unwrap_or(sharing.view);
                share(sharing, document.as_dare(score), jobs, str::to_owned);
            }
            FileRequest::CopyEmbedding(sharing) => share(sharing, document, jobs, link::embedding),
        }
    }

    fn open(&self, source: Source, shown: Document, jobs: &mut Jobs) {
        let rule_in_use = shown.current.rule();
        let earlier_save = self.last_save.clone();
        jobs.start("Opening", JobKind::Change, async move |progress| {
            // The file to open may be the very one that is being written.
            if let Source::File(_) = source {
                wait_for(earlier_save, progress).await?;
            }
            match perform(Open { source, rule_in_use }, progress).await?? {
                Opening::Opened(opened) => Ok(JobOutcome::Opened(*opened)),
                Opening::Choice(candidates) => Ok(JobOutcome::Choice(candidates)),
            }
        });
    }

    fn back_up(&self, path: PathBuf, belongings: Belongings, jobs: &mut Jobs) {
        let data = self.data_folder.clone();
        jobs.start("Backing up", JobKind::Save, async move |progress| {
            backing_up::back_up(&path, belongings, data, progress).await?;
            Ok(JobOutcome::Exported(saving::saved_as(&path), Vec::new()))
        });
    }

    fn restore(&self, path: PathBuf, jobs: &mut Jobs) {
        let data = self.data_folder.clone();
        jobs.start("Restoring", JobKind::Save, async move |_| {
            let restored = backing_up::restore(&path, data)?;
            Ok(JobOutcome::Restored(Box::new(restored)))
        });
    }

    /// Each save waits for the one before it, so that they reach the disk in the order asked for.
    fn save(&mut self, target: Target, moment: Moment, document: Document, jobs: &mut Jobs) {
        let this_save = Arc::new(());
        let earlier_save = std::mem::replace(&mut self.last_save, Arc::downgrade(&this_save));
        let kept = self.kept();
        jobs.start("Saving", JobKind::Save, async move |progress| {
            let _until_done = this_save;
            wait_for(earlier_save, progress).await?;
            saving::save(document, target, moment, kept, progress).await.map(JobOutcome::Saved)
        });
    }
}

async fn wait_for(save: Weak<()>, progress: &Progress) -> Result<(), Box<dyn Error>> {
    while save.strong_count() > 0 {
        progress.rest_until(Instant::now() + SAVE_POLL).await?;
    }
    Ok(())
}

/// Copies the text that `dress` makes of the document's link.
fn share(sharing: Sharing, document: Document, jobs: &mut Jobs, dress: fn(&str) -> String) {
    jobs.start("Making the link", JobKind::Change, async move |progress| {
        let link = perform(MakeLink { document, sharing }, progress).await??;
        Ok(JobOutcome::Handled(Handled::Copied(dress(&link), None)))
    });
}

fn write(path: PathBuf, bytes: Vec<u8>, jobs: &mut Jobs) {
    jobs.start("Saving", JobKind::Save, async move |_| {
        let mut file = Output::create(&path)?;
        file.write_all(&bytes)?;
        file.commit()?;
        Ok(JobOutcome::Exported(saving::saved_as(&path), Vec::new()))
    });
}

fn export(path: PathBuf, settings: Export, document: Document, jobs: &mut Jobs) {
    let from = document.current.generation();
    let to = from.saturating_add(settings.generations);
    jobs.start("Exporting", JobKind::Export { from, to }, async move |progress| {
        if let Some(paste) = LaterPaste::after(&document.notes.comments, from)
            && paste.generation <= to
        {
            return Err(format!("Nothing was exported: {paste}").into());
        }
        let news = saving::saved_as(&path);
        let exporting = ExportFile { snapshot: document.current, path, settings };
        let warnings = perform(exporting, progress).await??;
        Ok(JobOutcome::Exported(news, warnings))
    });
}
