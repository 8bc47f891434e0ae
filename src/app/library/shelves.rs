//! The folders that the library lists. Only names are read here, so a large one costs little.

use std::path::{Path, PathBuf};

use lifelab_core::{files::patterns_under, formats::printable, platform::folders};

use crate::{app::settings::PatternId, play::Task};

#[derive(Default)]
pub struct Shelves {
    shelves: Vec<Shelf>,
    own: Option<PathBuf>,
}

pub struct Shelf {
    pub title: String,
    pub folder: PathBuf,
    /// Each with its path from the folder, in lower case.
    files: Vec<(PathBuf, String)>,
    listing: Option<Task<Vec<(PathBuf, String)>>>,
}

impl Shelves {
    /// The user's own patterns, an installed Golly's, and the folders that were added.
    pub fn list(own: Option<PathBuf>, added: &[PathBuf]) -> Self {
        let titled = |folder: &PathBuf| {
            let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
            (format!("{:.24}", printable(&name)), folder.clone())
        };
        let gollys = folders::gollys("Patterns").pop().filter(|folder| !added.contains(folder));
        let usual = [("My patterns", own.clone()), ("Golly", gollys)];
        let usual = usual.into_iter().filter_map(|(title, folder)| Some((title.into(), folder?)));
        Self { shelves: usual.chain(added.iter().map(titled)).map(Shelf::list).collect(), own }
    }

    pub fn update(&mut self) {
        for shelf in &mut self.shelves {
            if let Some(files) = shelf.listing.as_ref().and_then(Task::poll) {
                (shelf.files, shelf.listing) = (files.unwrap_or_default(), None);
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Shelf> {
        self.shelves.iter()
    }

    pub fn files(&self) -> usize {
        self.iter().map(|shelf| shelf.files.len()).sum()
    }

    pub fn is_listing(&self) -> bool {
        self.iter().any(|shelf| shelf.listing.is_some())
    }

    /// Whether it is among the patterns that the user has kept.
    pub fn is_own(&self, id: &PatternId) -> bool {
        matches!((id, &self.own), (PatternId::File(path), Some(own)) if path.starts_with(own))
    }

    /// Stops listing a file or a folder.
    pub fn forget(&mut self, path: &Path) {
        self.shelves.retain(|shelf| shelf.folder != path);
        self.shelves.iter_mut().for_each(|shelf| shelf.files.retain(|(file, _)| file != path));
    }
}

impl Shelf {
    fn list((title, folder): (String, PathBuf)) -> Self {
        let root = folder.clone();
        let listing = Task::spawn(async move |_| {
            let keyed = |path: PathBuf| {
                let key =
                    path.strip_prefix(&root).unwrap_or(&path).to_string_lossy().to_lowercase();
                (path, key)
            };
            patterns_under(&root, &[]).into_iter().map(keyed).collect()
        });
        Self { title, folder, files: Vec::new(), listing: Some(listing) }
    }

    /// The files whose paths hold every word.
    pub fn search(&self, query: &str) -> Vec<PathBuf> {
        let query = query.to_lowercase();
        let matches = |key: &str| query.split_whitespace().all(|word| key.contains(word));
        self.files.iter().filter(|(_, key)| matches(key)).map(|(path, _)| path.clone()).collect()
    }
}
