//! Folders of pattern files.

use std::path::{Path, PathBuf};

use crate::{formats::extension_of, platform::folders};

/// A folder that holds more entries than this, or that leads in a circle, is listed only in part.
const MAX_ENTRIES: usize = 200_000;
const MAX_DEPTH: usize = 12;
const EXTENSIONS: [&str; 8] = ["rle", "mc", "cells", "lif", "life", "mcl", "l", "zip"];

/// The pattern files in a folder and in those under it, in the order of their paths. `also` names
/// more extensions to take.
pub fn patterns_under(folder: &Path, also: &[&str]) -> Vec<PathBuf> {
    let (mut found, mut waiting, mut entries) = (Vec::new(), vec![(folder.to_owned(), 0)], 0);
    while let Some((folder, depth)) = waiting.pop().filter(|_| entries < MAX_ENTRIES) {
        for path in folders::list(&folder).unwrap_or_default() {
            entries += 1;
            let is_known = |it: String| EXTENSIONS.iter().chain(also).any(|known| *known == it);
            if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
                continue;
            } else if folders::is_file(&path) {
                found.extend(extension_of(&path).is_some_and(is_known).then_some(path));
            } else if depth < MAX_DEPTH {
                waiting.push((path, depth + 1));
            }
        }
    }
    found.sort();
    found
}
