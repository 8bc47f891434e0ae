//! One file with all that a player has made and won, and the merging of it into a data folder.
//!
//! It is in gzip. A line of JSON has the progress and lists the files, which follow it one straight
//! after another:
//!
//! ```text
//! {"version":1,"progress":{"wins":{}},"files":[{"name":"patterns/Row.rle","bytes":17}]}
//! x = 3, y = 1
//! 3o!
//! ```
//!
//! This is a released format, and docs/own-formats.md describes it.

use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::{
    achievements::Achievements,
    kept::{Kept, Worth, write_file},
    written::{
        Unreadable,
        versioned::{self, damaged},
    },
};
use crate::{files, platform::folders};

pub const EXTENSION: &str = "lifelab-backup";
const VERSION: u32 = 1;

/// The folders of the data folder that are backed up whole.
const WHOLE_FOLDERS: [&str; 3] = ["finds", "patterns", "rules"];
/// A backup has to fit in a browser's memory.
const MAX_MIB: usize = 256;
const MAX_FILES: usize = 50_000;
/// The most parts in a file's name, with its folders.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backup {
    pub progress: Achievements,
    files: Vec<File>,
}

#[derive(Clone, Debug, PartialEq)]
struct File {
    /// Its path within the data folder, with slashes.
    name: String,
    content: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    progress: Achievements,
    files: Vec<FileEntry>,
}

#[derive(Serialize, Deserialize)]
struct FileEntry {
    name: String,
    bytes: usize,
}

/// How many files a restore has added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Added {
    pub drawings: u64,
    pub patterns: u64,
    pub rules: u64,
}

/// A mail program or a browser may have added something to the name.
pub fn is_backup(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.contains(&format!(".{EXTENSION}"))
}

// Making a backup.
impl Backup {
    pub fn of(progress: Achievements) -> Self {
        Self { progress, files: Vec::new() }
    }

    /// Adds the finds, patterns, rules and drawings of a data folder. Runs can be made again, and
    /// settings belong to one screen, so those are left out.
    pub fn add_data_folder(&mut self, data: &Path) -> io::Result<()> {
        for folder in WHOLE_FOLDERS {
            self.add_path(&data.join(folder), data)?;
        }
        for drawing in Kept::in_data_folder(data).list(Worth::Drawing).iter().rev() {
            self.add_path(drawing, data)?;
        }
        Ok(())
    }

    /// Adds a drawing by the content of its `.board` file. It is restored to File > Recent.
    pub fn add_drawing(&mut self, content: Vec<u8>) {
        self.files.push(File { name: Kept::name_of(Worth::Drawing, &content), content });
    }

    /// Adds a file, or a folder with all that is in it.
    fn add_path(&mut self, path: &Path, data: &Path) -> io::Result<()> {
        let within = path.strip_prefix(data).unwrap_or(path);
        let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
        let is_hidden = parts.last().is_some_and(|name| name.starts_with('.'));
        if is_hidden || parts.len() > MAX_DEPTH {
            return Ok(());
        }
        if folders::is_file(path) {
            let content = files::read(path).map_err(io::Error::other)?;
            self.files.push(File { name: parts.join("/"), content });
            return Ok(());
        }
        // A folder does not exist until something has been put in it.
        for inner in folders::list(path).unwrap_or_default() {
            self.add_path(&inner, data)?;
        }
        Ok(())
    }

    pub fn write(&self) -> io::Result<Vec<u8>> {
        let entry = |file: &File| FileEntry { name: file.name.clone(), bytes: file.content.len() };
        let files: Vec<FileEntry> = self.files.iter().map(entry).collect();
        let content_bytes: usize = files.iter().map(|file| file.bytes).sum();
        let header =
            versioned::to_line(VERSION, &Header { progress: self.progress.clone(), files });
        if header.len() + content_bytes > MAX_MIB << 20 || self.files.len() > MAX_FILES {
            return Err(io::Error::other(format!(
                "a backup holds at most {MAX_MIB} MiB in {MAX_FILES} files. Delete some large drawings under File > Recent"
            )));
        }
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        gzip.write_all(&header)?;
        for file in &self.files {
            gzip.write_all(&file.content)?;
        }
        gzip.finish()
    }
}

// Restoring one. The file may come from anyone, so nothing in it is trusted.
impl Backup {
    pub fn read(file: &[u8]) -> Result<Self, Unreadable> {
        let mut bytes = Vec::new();
        let mut unpacked = GzDecoder::new(file).take((MAX_MIB << 20) as u64 + 1);
        unpacked.read_to_end(&mut bytes).map_err(|_| damaged("it is cut short or is no backup"))?;
        if bytes.len() > MAX_MIB << 20 {
            return Err(damaged(format!("it holds more than {MAX_MIB} MiB")));
        }
        let (json, mut rest) = versioned::split_line(&bytes)?;
        let header: Header = versioned::from_json(json, VERSION)?;
        if header.files.len() > MAX_FILES {
            return Err(damaged(format!("it holds more than {MAX_FILES} files")));
        }

        let mut backup = Self::of(header.progress);
        for entry in header.files {
            let (content, after) =
                rest.split_at_checked(entry.bytes).ok_or(damaged("it ends early"))?;
            rest = after;
            backup.files.push(File { name: safe_name(&entry.name)?, content: content.to_vec() });
        }
        for find in backup.progress.finds.values_mut() {
            find.file.take_if(|name| safe_part(name) != *name || name.starts_with('.'));
        }
        Ok(backup)
    }

    /// Adds the files that the data folder lacks. It replaces none: where a name is taken by
    /// something else, the backup's file gets a number.
    pub fn restore_files(&self, data: &Path) -> io::Result<Added> {
        let kept = Kept::in_data_folder(data);
        let mut added = Added::default();
        for file in &self.files {
            let Some(path) = free_path(&data.join(&file.name), &file.content) else { continue };
            folders::create(path.parent().unwrap_or(data))?;
            kept.making_room(|| write_file(&path, &file.content))?;
            match file.name.split('/').next() {
                Some(Kept::FOLDER) => added.drawings += 1,
                Some("patterns") => added.patterns += 1,
                Some("rules") => added.rules += 1,
                _ => {}
            }
        }
        Ok(added)
    }
}

/// The name as every system allows it. It fails if the name leads anywhere but into a folder that is
/// backed up.
fn safe_name(name: &str) -> Result<String, Unreadable> {
    let parts: Vec<&str> = name.split('/').collect();
    let has_known_folder = parts[0] == Kept::FOLDER || WHOLE_FOLDERS.contains(&parts[0]);
    let has_plain_parts = parts.iter().all(|part| !part.is_empty() && !part.starts_with('.'));
    if !has_known_folder || !has_plain_parts || !(2..=MAX_DEPTH).contains(&parts.len()) {
        return Err(damaged("it names a file that does not belong in a backup"));
    }
    Ok(parts.into_iter().map(safe_part).collect::<Vec<_>>().join("/"))
}

fn safe_part(part: &str) -> String {
    part.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_")
}

/// The first of `Row.rle`, `Row 2.rle` and so on that is free. `None` if one has `content` already.
fn free_path(wanted: &Path, content: &[u8]) -> Option<PathBuf> {
    let name = wanted.file_name().unwrap_or_default().to_string_lossy();
    let stem = wanted.file_prefix().unwrap_or_default().to_string_lossy();
    let extensions = &name[stem.len()..];

    let mut path = wanted.to_owned();
    let mut number = 1;
    while folders::is_file(&path) {
        if files::read(&path).is_ok_and(|there| there == content) {
            return None;
        }
        number += 1;
        path.set_file_name(format!("{stem} {number}{extensions}"));
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::model::achievements::Find;

    fn with_file(name: &str, content: &str) -> Backup {
        let files = vec![File { name: name.into(), content: content.into() }];
        Backup { files, ..Backup::default() }
    }

    fn read_back(backup: &Backup) -> Result<Backup, Unreadable> {
        Backup::read(&backup.write().unwrap())
    }

    #[test]
    fn restoring_replaces_nothing_and_adds_nothing_twice() {
        let data = tempfile::tempdir().unwrap();
        let added = |content| with_file("patterns/Row.rle", content).restore_files(data.path());
        let counts = ["3o!", "4o!", "3o!", "4o!"].map(|content| added(content).unwrap().patterns);
        assert_eq!(counts, [1, 1, 0, 0]);
        let content = |name| fs::read_to_string(data.path().join("patterns").join(name)).unwrap();
        assert_eq!([content("Row.rle"), content("Row 2.rle")], ["3o!", "4o!"]);
    }

    #[test]
    fn a_name_cannot_lead_out_of_the_folders_that_are_backed_up() {
        for name in
            ["../x", "/x", "patterns", "patterns/../x", "patterns//x", "window-1/life.board"]
        {
            assert!(read_back(&with_file(name, "")).is_err(), "{name}");
        }
        let for_windows = read_back(&with_file(r"rules/a\..\C:b", "")).unwrap();
        assert_eq!(for_windows.files[0].name, "rules/a_.._C_b");

        let mut backup = Backup::default();
        let find = Find { file: Some("../x".into()), ..Find::default() };
        backup.progress.finds.insert("xs4_33".into(), find);
        assert_eq!(read_back(&backup).unwrap().progress.finds["xs4_33"].file, None);
    }

    #[test]
    fn a_backup_that_is_cut_short_is_refused_whole() {
        let backup = with_file("patterns/Row.rle", "x = 3, y = 1\n3o!");
        let bytes = backup.write().unwrap();
        assert_eq!(Backup::read(&bytes).unwrap(), backup);
        for length in 0..bytes.len() {
            assert!(Backup::read(&bytes[..length]).is_err(), "{length}");
        }
    }
}
