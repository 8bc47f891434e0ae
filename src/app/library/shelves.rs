//! The folders that the library lists. Only names are read here, so a large one costs little.

use std::path::{Path, PathBuf};

use lifelab_core::{files::patterns_under, formats::printable, platform::folders};

use crate::play::Task;

/// How many characters of a folder's name its tab shows.
const MAX_TITLE_CHARS: usize = 24;

#[derive(Default)]
pub struct Shelves {
    shelves: Vec<Shelf>,
    /// The folder of the patterns that the user has kept.
    own: Option<PathBuf>,
}

pub struct Shelf {
    pub title: String,
    pub folder: PathBuf,
    files: Vec<File>,
    /// The job that finds the files, until it is done.
    listing: Option<Task<Vec<File>>>,
}

struct File {
    path: PathBuf,
    /// What a search looks at: the path from the shelf's folder, in lower case.
    key: String,
}

impl Shelves {
    /// The user's own patterns, an installed Golly's, and the folders that were added.
    pub fn list(own: Option<PathBuf>, added: &[PathBuf]) -> Self {
        let mut shelves = Vec::new();
        if let Some(folder) = &own {
            shelves.push(Shelf::list("My patterns".into(), folder));
        }
        if let Some(folder) = folders::gollys("Patterns").last()
            && !added.contains(folder)
        {
            shelves.push(Shelf::list("Golly".into(), folder));
        }
        for folder in added {
            let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
            shelves.push(Shelf::list(format!("{:.MAX_TITLE_CHARS$}", printable(&name)), folder));
        }
        Self { shelves, own }
    }

    /// Takes in the listings that have finished.
    pub fn update(&mut self) {
        for shelf in &mut self.shelves {
            if let Some(files) = shelf.listing.as_ref().and_then(Task::poll) {
                shelf.files = files.unwrap_or_default();
                shelf.listing = None;
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Shelf> {
        self.shelves.iter()
    }

    pub fn file_count(&self) -> usize {
        self.iter().map(|shelf| shelf.files.len()).sum()
    }

    pub fn is_listing(&self) -> bool {
        self.iter().any(|shelf| shelf.listing.is_some())
    }

    /// Whether a path lies in the folder of the patterns that the user has kept.
    pub fn is_own(&self, path: &Path) -> bool {
        self.own.as_ref().is_some_and(|own| path.starts_with(own))
    }

    /// Stops listing a file or a folder.
    pub fn forget(&mut self, path: &Path) {
        self.shelves.retain(|shelf| shelf.folder != path);
        for shelf in &mut self.shelves {
            shelf.files.retain(|file| file.path != path);
        }
    }
}

impl Shelf {
    fn list(title: String, folder: &Path) -> Self {
        let root = folder.to_owned();
        let listing = Task::spawn(async move |_| {
            let file = |path: PathBuf| {
                let within = path.strip_prefix(&root).unwrap_or(&path);
                File { key: within.to_string_lossy().to_lowercase(), path }
            };
            patterns_under(&root, &[]).into_iter().map(file).collect()
        });
        Self { title, folder: folder.into(), files: Vec::new(), listing: Some(listing) }
    }

    /// The files whose paths hold every word of `query`.
    pub fn search(&self, query: &str) -> Vec<PathBuf> {
        let query = query.to_lowercase();
        let matches = |file: &&File| query.split_whitespace().all(|word| file.key.contains(word));
        self.files.iter().filter(matches).map(|file| file.path.clone()).collect()
    }
}
