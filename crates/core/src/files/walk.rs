//! Listing the files in a folder and in the folders under it.

use std::{
    collections::HashSet,
    fmt, io,
    path::{Path, PathBuf},
};

use crate::{
    formats::extension_of,
    platform::{folders, in_plain_words},
};

const MAX_ENTRIES: usize = 200_000;
/// What systems and archivers leave in a folder, in lower case.
const CLUTTER: [&str; 3] = ["__macosx", "thumbs.db", "desktop.ini"];
const PATTERN_EXTENSIONS: [&str; 8] = ["rle", "mc", "cells", "lif", "life", "mcl", "l", "zip"];

/// A file, or something else that gave no file.
#[derive(Debug, PartialEq, Eq)]
pub struct Found {
    pub path: PathBuf,
    /// `None` for a plain file.
    pub problem: Option<Unlisted>,
}

/// Why an entry of a folder gave no file.
#[derive(Debug, PartialEq, Eq)]
pub enum Unlisted {
    Empty,
    /// A pipe or a device. Reading it could wait for ever.
    NotAFile,
    /// A link to a folder that has been listed already.
    Circle,
    TooMany,
    Unreadable(String),
}

impl fmt::Display for Unlisted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "there is no file in this folder",
            Self::NotAFile => "it is not a plain file",
            Self::Circle => "it leads to a folder that has been listed already",
            Self::TooMany => {
                "it has more entries than the limit of 200,000; the rest were left out"
            }
            Self::Unreadable(why) => why,
        })
    }
}

/// The files under `root` in the order of their paths, without hidden ones. Whatever gives no file
/// is listed with the reason, so that nothing goes missing unseen.
pub fn walk(root: &Path) -> Vec<Found> {
    let mut found = Vec::new();
    let mut listed_folders = HashSet::new();
    // The next path is the last.
    let mut waiting = vec![root.to_owned()];
    for _ in 0..MAX_ENTRIES {
        let Some(path) = waiting.pop() else { break };
        if folders::is_file(&path) {
            found.push(Found { path, problem: None });
            continue;
        }
        match entries_of(&path, &mut listed_folders) {
            Ok(entries) => waiting.extend(entries.into_iter().rev()),
            Err(problem) => found.push(Found { path, problem: Some(problem) }),
        }
    }
    if !waiting.is_empty() {
        found.push(Found { path: root.into(), problem: Some(Unlisted::TooMany) });
    }
    found
}

/// What is in `folder`, in the order of the names. `listed` has the real paths of earlier folders.
fn entries_of(folder: &Path, listed: &mut HashSet<PathBuf>) -> Result<Vec<PathBuf>, Unlisted> {
    let mut entries = folders::list(folder).map_err(|error| match error.kind() {
        io::ErrorKind::NotADirectory => Unlisted::NotAFile,
        _ => Unlisted::Unreadable(in_plain_words(&error)),
    })?;
    // A browser's storage has no links, and no real paths.
    let real_path = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let is_new = listed.insert(real_path);
    if !is_new && folder.is_symlink() {
        return Err(Unlisted::Circle);
    }
    entries.retain(|entry| !is_clutter(entry));
    entries.sort();
    if entries.is_empty() { Err(Unlisted::Empty) } else { Ok(entries) }
}

fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with('.') || CLUTTER.contains(&name.as_str())
}

/// The pattern files under a folder, in the order of their paths. `also` names more extensions.
pub fn patterns_under(folder: &Path, also: &[&str]) -> Vec<PathBuf> {
    let is_pattern = |path: &PathBuf| {
        let extension = extension_of(path).unwrap_or_default();
        PATTERN_EXTENSIONS.iter().chain(also).any(|known| *known == extension)
    };
    let files = walk(folder).into_iter().filter(|found| found.problem.is_none());
    files.map(|found| found.path).filter(is_pattern).collect()
}
