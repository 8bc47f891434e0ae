//! What was handed in, out of files, folders and zip archives.

use std::{
    io::{Cursor, Read},
    path::Path,
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use zip::ZipArchive;

use crate::{
    files,
    formats::{self, printable},
    model::assignment::paper::{self, ASSIGNMENT_EXTENSION, HAND_IN_EXTENSION, MAX_BYTES},
    platform::{disk, folders, in_plain_words},
};

const MAX_ARCHIVE_BYTES: usize = 128 << 20;
const MAX_ENTRIES: usize = 10_000;
/// The most that one file or folder may come to, once everything in it is unpacked.
const MAX_TOTAL_BYTES: usize = 256 << 20;
/// A school's system may put each pupil's own zip into a zip for the class.
const MAX_NESTING: usize = 2;
/// Files with these endings are looked into, to see whether they hold papers.
const TEXT_EXTENSIONS: [&str; 6] = ["txt", "json", "html", "htm", "csv", "eml"];

/// One file, or one pasted text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sheet {
    /// What the table calls it.
    pub name: String,
    /// Its content, or why that cannot be had.
    pub bytes: Result<Arc<[u8]>, String>,
}

impl Sheet {
    pub fn of_text(name: &str, text: &str) -> Self {
        Self { name: name.into(), bytes: Ok(text.as_bytes().into()) }
    }
}

/// Every file that `path` stands for. Whatever cannot be read is listed too, with the reason, so
/// that no pupil goes missing unseen.
pub fn gather(path: &Path) -> Vec<Sheet> {
    let mut heap = Heap { sheets: Vec::new(), room: MAX_TOTAL_BYTES };
    if !is_folder(path) {
        heap.add_file(path);
        return heap.sheets;
    }
    for found in files::walk(path) {
        match found.problem {
            None => heap.add_file(&found.path),
            Some(problem) => heap.add(&found.path.to_string_lossy(), Err(problem.to_string()), 0),
        }
    }
    heap.sheets
}

/// Whether a file that the user has opened is for the class, and not a pattern.
pub fn holds_papers(path: &Path) -> bool {
    let extension = formats::extension_of(path).unwrap_or_default();
    if is_folder(path) || has_a_papers_name(&path.to_string_lossy()) {
        return true;
    }
    // A pipe can be read only once, and that is for whoever reads it as a pattern.
    if folders::CAN_BROWSE && !folders::is_file(path) {
        return false;
    }
    let has_papers = |bytes: &[u8]| paper::is_in(&formats::decode(bytes));
    if extension == "zip" {
        let Ok(bytes) = read(path) else { return false };
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return false };
        (0..archive.len().min(MAX_ENTRIES)).any(|index| {
            let name = name_in(&archive, index);
            let is_text = TEXT_EXTENSIONS.iter().any(|it| name.ends_with(it));
            let mut has_links = || unpack(&mut archive, index).is_ok_and(|it| has_papers(&it));
            has_a_papers_name(&name) || (is_text && has_links())
        })
    } else {
        TEXT_EXTENSIONS.contains(&extension.as_str()) && read(path).is_ok_and(|it| has_papers(&it))
    }
}

pub fn has_a_papers_name(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    [ASSIGNMENT_EXTENSION, HAND_IN_EXTENSION].iter().any(|it| it.eq_ignore_ascii_case(extension))
}

fn is_folder(path: &Path) -> bool {
    folders::CAN_BROWSE && folders::list(path).is_ok()
}

struct Heap {
    sheets: Vec<Sheet>,
    /// The bytes that may still be read.
    room: usize,
}

impl Heap {
    fn add_file(&mut self, path: &Path) {
        let bytes = if self.room > 0 { read(path) } else { Err(too_much()) };
        self.add(&path.to_string_lossy(), bytes, 0);
    }

    /// `nesting` is the number of archives that the file is in.
    fn add(&mut self, name: &str, bytes: Result<Vec<u8>, String>, nesting: usize) {
        if let Ok(bytes) = &bytes {
            self.room = self.room.saturating_sub(bytes.len());
        }
        let bytes = match bytes {
            Ok(bytes) if is_zip(&bytes) && nesting < MAX_NESTING => {
                match self.add_archive(name, bytes, nesting) {
                    Ok(()) => return,
                    Err(why) => Err(why),
                }
            }
            other => other,
        };
        let bytes = bytes.map(Arc::from).map_err(|why| printable(&why));
        self.sheets.push(Sheet { name: printable(name), bytes });
    }

    fn add_archive(&mut self, name: &str, bytes: Vec<u8>, nesting: usize) -> Result<(), String> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))
            .map_err(|why| format!("this zip archive is damaged or cut short ({why})"))?;
        if self.sheets.len() + archive.len() > MAX_ENTRIES {
            return Err("there are more files than the limit of 10,000".into());
        }
        let names: Vec<String> = (0..archive.len()).map(|at| name_in(&archive, at)).collect();
        if names.iter().any(|name| name == "[Content_Types].xml" || name == "mimetype") {
            return Err("it is a document or a workbook. Save it as text or CSV".into());
        }
        if names.iter().all(|name| is_clutter(name)) {
            return Err("there is no file in this zip archive".into());
        }
        for (index, entry) in names.iter().enumerate() {
            if !is_clutter(entry) {
                let bytes =
                    if self.room > 0 { unpack(&mut archive, index) } else { Err(too_much()) };
                self.add(&format!("{name}/{entry}"), bytes, nesting + 1);
            }
        }
        Ok(())
    }
}

fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn name_in(archive: &ZipArchive<Cursor<Vec<u8>>>, index: usize) -> String {
    archive.name_for_index(index).and_then(Result::ok).unwrap_or_default().replace('\\', "/")
}

/// Whether an entry of an archive is a folder, or a file that a system has added.
fn is_clutter(entry: &str) -> bool {
    let file = entry.rsplit('/').next().unwrap_or_default().to_lowercase();
    let is_hidden = file.starts_with('.') || ["thumbs.db", "desktop.ini"].contains(&file.as_str());
    file.is_empty() || is_hidden || entry.starts_with("__MACOSX")
}

fn unpack(archive: &mut ZipArchive<Cursor<Vec<u8>>>, index: usize) -> Result<Vec<u8>, String> {
    let entry = archive.by_index(index).map_err(|why| format!("it cannot be unpacked: {why}"))?;
    read_up_to(entry, MAX_BYTES)
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let is_archive = formats::extension_of(path).is_some_and(|extension| extension == "zip");
    let most = if is_archive { MAX_ARCHIVE_BYTES } else { MAX_BYTES };
    let (file, length) = disk::open(path).map_err(|why| in_plain_words(&why))?;
    if length.is_some_and(|length| length > most as u64) {
        return Err(too_large(most));
    }
    read_up_to(file, most)
}

fn read_up_to(source: impl Read, most: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|why| in_plain_words(&why))?;
    if bytes.len() > most { Err(too_large(most)) } else { Ok(bytes) }
}

fn too_large(most: usize) -> String {
    format!("it is larger than the limit of {} MiB", most >> 20)
}

fn too_much() -> String {
    format!("the files before it came to the limit of {} MiB", MAX_TOTAL_BYTES >> 20)
}
