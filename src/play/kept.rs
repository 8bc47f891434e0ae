//! Boards that would otherwise have been lost, as ordinary pattern files in the data folder. The
//! panel lists them among the recent files.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use lifelab_core::{
    files, formats,
    formats::Format,
    model::{Document, Snapshot},
    platform::{disk::Replacement, folders},
};

const FOLDER: &str = "displaced";
/// Past this many of one worth, the oldest goes.
const MAX_FILES: usize = 50;

/// Looking through a folder of patterns must not push the user's drawings out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Worth {
    Work,
    /// A preset, a soup or a file, as far as it had been run.
    Run,
}

impl Worth {
    fn word(self) -> &'static str {
        if self == Self::Work { "unsaved" } else { "replaced" }
    }

    fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        let worth = [Self::Work, Self::Run]
            .into_iter()
            .find(|it| name.contains(&format!("({} ", it.word())));
        worth.filter(|_| path.parent().is_some_and(|folder| folder.ends_with(FOLDER)))
    }
}

#[derive(Clone, Debug)]
pub struct Kept {
    folder: PathBuf,
}

impl Kept {
    pub fn in_data_folder(data: &Path) -> Self {
        Self { folder: data.join(FOLDER) }
    }

    /// Whether the file is one of these, which will be deleted to make room for others.
    pub fn holds(path: &Path) -> bool {
        Worth::of(path).is_some()
    }

    /// Whether it is one of these, and holds something that the user made.
    pub fn holds_work(path: &Path) -> bool {
        Worth::of(path) == Some(Worth::Work)
    }

    /// Keeps the generation on show and the start that it came from, and says where.
    pub fn keep_document(&self, document: &Document) -> io::Result<Vec<PathBuf>> {
        let name = document.notes.name.as_deref().unwrap_or("Untitled");
        let worth = if document.unsaved { Worth::Work } else { Worth::Run };
        let keep = |snapshot: &Snapshot, suffix: &str| {
            let pattern = snapshot.to_pattern(&document.notes);
            let (format, mut bytes) = (Format::lossless_for(&pattern), Vec::new());
            formats::write(&pattern, format, &mut bytes).map_err(io::Error::other)?;
            self.keep(name, suffix, worth, format.extension(), &bytes)
        };
        let mut paths = Vec::new();
        if !document.is_at_start() && document.current.population() > 0 {
            let generation = document.current.generation();
            paths.push(keep(&document.current, &format!(" at generation {generation}"))?);
        }
        paths.push(keep(&document.start, "")?);
        Ok(paths)
    }

    /// Keeps a file's content, unless it is kept already, and says where.
    pub(super) fn keep(
        &self,
        name: &str,
        suffix: &str,
        worth: Worth,
        extension: &str,
        bytes: &[u8],
    ) -> io::Result<PathBuf> {
        let name = files::safe_stem(name);
        folders::create(&self.folder)?;
        let oldest_first = folders::list(&self.folder)?;
        let is_free_or_same = |path: &PathBuf| {
            !oldest_first.contains(path) || files::read(path).is_ok_and(|old| old == bytes)
        };
        let path = (1..)
            .map(|n| {
                self.folder.join(format!(
                    "{}{suffix} ({} {n}).{extension}",
                    name.trim(),
                    worth.word()
                ))
            })
            .find(is_free_or_same)
            .unwrap_or_default();
        let mut file = Replacement::create(&path)?;
        file.write_all(bytes)?;
        file.commit()?;

        let others: Vec<_> = oldest_first
            .iter()
            .filter(|other| **other != path && Worth::of(other) == Some(worth))
            .collect();
        for old in &others[..(others.len() + 1).saturating_sub(MAX_FILES)] {
            // It is only clutter if it stays.
            folders::remove(old).ok();
        }
        Ok(path)
    }
}
