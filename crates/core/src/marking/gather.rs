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
    life::number::with_commas,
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

type Archive = ZipArchive<Cursor<Vec<u8>>>;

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

    /// Whether it is meant as a paper or has links to some, even if they are damaged.
    pub fn has_papers(&self) -> bool {
        self.bytes.as_ref().is_ok_and(|bytes| paper::is_in(&formats::decode(bytes)))
    }
}

/// Every file that `path` stands for. Whatever cannot be read is listed too, with the reason, so
/// that no pupil goes missing unseen.
pub fn gather(path: &Path) -> Vec<Sheet> {
    let mut heap = Heap::new(|_| true);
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
    if is_folder(path) || has_a_papers_name(&path.to_string_lossy()) {
        return true;
    }
    // A pipe can be read only once, and that is for whoever reads it as a pattern.
    if folders::CAN_BROWSE && !folders::is_file(path) {
        return false;
    }
    let mut heap = Heap::new(may_hold_papers);
    heap.add_file(path);
    heap.sheets.iter().any(|sheet| has_a_papers_name(&sheet.name) || sheet.has_papers())
}

pub fn has_a_papers_name(name: &str) -> bool {
    has_extension(name, &[ASSIGNMENT_EXTENSION, HAND_IN_EXTENSION])
}

fn may_hold_papers(name: &str) -> bool {
    has_a_papers_name(name) || has_a_zips_name(name) || has_extension(name, &TEXT_EXTENSIONS)
}

fn has_a_zips_name(name: &str) -> bool {
    has_extension(name, &["zip"])
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let Some((_, own)) = name.rsplit_once('.') else { return false };
    extensions.iter().any(|extension| extension.eq_ignore_ascii_case(own))
}

fn is_folder(path: &Path) -> bool {
    folders::CAN_BROWSE && folders::list(path).is_ok()
}

/// The sheets that have been gathered so far.
struct Heap {
    sheets: Vec<Sheet>,
    /// The bytes that may still be read.
    room: usize,
    /// Whether the file with this name is to be read at all.
    is_wanted: fn(&str) -> bool,
}

impl Heap {
    fn new(is_wanted: fn(&str) -> bool) -> Self {
        Self { sheets: Vec::new(), room: MAX_TOTAL_BYTES, is_wanted }
    }

    fn add_file(&mut self, path: &Path) {
        let name = path.to_string_lossy();
        if !(self.is_wanted)(&name) {
            return;
        }
        let most = if has_a_zips_name(&name) { MAX_ARCHIVE_BYTES } else { MAX_BYTES };
        let bytes = match disk::open(path) {
            Ok((file, length)) => self.read(file, length, most),
            Err(why) => Err(in_plain_words(&why)),
        };
        self.add(&name, bytes, 0);
    }

    /// Adds a file, or what is in it if it is an archive. It lies within `nesting` archives.
    fn add(&mut self, name: &str, bytes: Result<Vec<u8>, String>, nesting: usize) {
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
        let mut archive = Archive::new(Cursor::new(bytes))
            .map_err(|why| format!("this zip archive is damaged or cut short ({why})"))?;
        if self.sheets.len() + archive.len() > MAX_ENTRIES {
            let limit = with_commas(MAX_ENTRIES as u64);
            return Err(format!("there are more files than the limit of {limit}"));
        }
        let entries: Vec<String> = (0..archive.len()).map(|at| name_in(&archive, at)).collect();
        if entries.iter().any(|entry| marks_an_office_file(entry)) {
            return Err("it is a document or a workbook. Save it as text or CSV".into());
        }
        if entries.iter().all(|entry| is_clutter(entry)) {
            return Err("there is no file in this zip archive".into());
        }
        for (index, entry) in entries.iter().enumerate() {
            if !is_clutter(entry) && (self.is_wanted)(entry) {
                let bytes = self.unpack(&mut archive, index);
                self.add(&format!("{name}/{entry}"), bytes, nesting + 1);
            }
        }
        Ok(())
    }

    fn unpack(&mut self, archive: &mut Archive, index: usize) -> Result<Vec<u8>, String> {
        let entry =
            archive.by_index(index).map_err(|why| format!("it cannot be unpacked: {why}"))?;
        let length = entry.size();
        self.read(entry, Some(length), MAX_BYTES)
    }

    /// Reads a file of up to `most` bytes. An archive may lie about the `length`, so whatever is
    /// read takes up room, even if the file is then refused.
    fn read(
        &mut self,
        source: impl Read,
        length: Option<u64>,
        most: usize,
    ) -> Result<Vec<u8>, String> {
        if length.is_some_and(|length| length > most as u64) {
            return Err(too_large(most));
        }
        if self.room == 0 {
            let limit = MAX_TOTAL_BYTES >> 20;
            return Err(format!("the files before it came to the limit of {limit} MiB"));
        }
        let mut bytes = Vec::new();
        let result = source.take(most as u64 + 1).read_to_end(&mut bytes);
        self.room = self.room.saturating_sub(bytes.len());
        result.map_err(|why| in_plain_words(&why))?;
        if bytes.len() > most { Err(too_large(most)) } else { Ok(bytes) }
    }
}

/// Whether the bytes begin as an archive does: with its first file, or with the end of an empty one.
fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn name_in(archive: &Archive, index: usize) -> String {
    archive.name_for_index(index).and_then(Result::ok).unwrap_or_default().replace('\\', "/")
}

/// The files of Microsoft Office and of LibreOffice are zip archives, each with one of these entries.
fn marks_an_office_file(entry: &str) -> bool {
    entry == "[Content_Types].xml" || entry == "mimetype"
}

/// Whether an entry of an archive is a folder, or a file that a system has added.
fn is_clutter(entry: &str) -> bool {
    let file = entry.rsplit('/').next().unwrap_or_default().to_lowercase();
    let is_hidden = file.starts_with('.') || ["thumbs.db", "desktop.ini"].contains(&file.as_str());
    file.is_empty() || is_hidden || entry.starts_with("__MACOSX")
}

fn too_large(most: usize) -> String {
    format!("it is larger than the limit of {} MiB", most >> 20)
}
