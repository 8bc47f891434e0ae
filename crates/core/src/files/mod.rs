//! Pattern files and exports by their paths: `formats` on top of `platform`.

mod rules;
#[cfg(test)]
mod tests;
mod walk;

use std::{
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};

use crate::{
    formats::{self, Candidate, Format, Loaded, ReadError, ReadOptions, WriteError},
    life::Pattern,
    platform::{
        disk::{self, Replacement},
        folders, in_plain_words,
    },
};

pub use rules::{PastedRule, RuleFolders};
pub use walk::{Found, Unlisted, patterns_under, walk};

/// As many characters as every system allows in a file's name, even if each takes four bytes.
const MAX_STEM_CHARS: usize = 40;
const WRITE_BUFFER_BYTES: usize = 1 << 16;

/// Reads a pattern file. Its rule is looked for beside it, and then in `folders`. A path can lead
/// into a zip archive, as if that were a folder.
pub fn read_pattern(
    path: &Path,
    options: ReadOptions,
    folders: &RuleFolders,
) -> Result<Loaded, ReadError> {
    let (file, entry) = split_at_zip(path);
    let folders = folders.beside(file);
    let find = |name: &str| folders.find(name);
    let options = ReadOptions { rules: Some(&find), entry: entry.as_deref(), ..options };
    let bytes = read_with(file, options)?;
    formats::read_with(&bytes, options).map_err(|error| error.in_file(file.display()))
}

/// The file on disk that `path` leads to, and the rest of the path if that file is a zip archive.
fn split_at_zip(path: &Path) -> (&Path, Option<String>) {
    if let Some(file) = path.ancestors().find(|file| folders::is_file(file))
        && file != path
        && is_zip_name(file)
        && let Ok(entry) = path.strip_prefix(file)
    {
        return (file, Some(entry.to_string_lossy().replace('\\', "/")));
    }
    (path, None)
}

/// Each pattern in a zip archive or a saved post, if there are several.
pub fn candidates(path: &Path, folders: &RuleFolders) -> Option<Vec<Candidate>> {
    // A pipe can be read only once, and a browser can read a dropped file again.
    if folders::CAN_BROWSE && !folders::is_file(path) {
        return None;
    }
    let (_, length) = disk::open(path).ok()?;
    let may_hold_several = is_zip_name(path) || length? <= formats::MAX_POST_BYTES as u64;
    if !may_hold_several || RuleFolders::is_rule_file(path) {
        return None;
    }
    let folders = folders.beside(path);
    let find = |name: &str| folders.find(name);
    let options = ReadOptions { rules: Some(&find), ..ReadOptions::default() };
    formats::candidates(&read(path).ok()?, options)
}

/// As much of a title as every system allows in a file's name.
pub fn safe_stem(title: &str) -> String {
    let is_safe = |c: &char| c.is_alphanumeric() || *c == ' ' || *c == '-';
    title.chars().filter(is_safe).take(MAX_STEM_CHARS).collect()
}

fn is_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The content of a file that is within the limits.
pub fn read(path: &Path) -> Result<Vec<u8>, ReadError> {
    read_with(path, ReadOptions::default())
}

/// Like [`read`], under the memory cap in `options`.
pub fn read_with(path: &Path, options: ReadOptions) -> Result<Vec<u8>, ReadError> {
    let bytes = disk::open(path).and_then(|(mut file, length)| {
        let Some(length) = length else { return formats::read_to_limit(file) };
        options.check_size(length)?;
        let mut bytes = Vec::with_capacity(length as usize);
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    });
    bytes.map_err(|error| ReadError::new(in_plain_words(&error)).in_file(path.display()))
}

/// Saves atomically, and returns warnings about what the file does not keep.
pub fn save_pattern(
    path: &Path,
    pattern: &Pattern,
    format: Format,
) -> Result<Vec<String>, WriteError> {
    let mut out = Output::create(path)?;
    let warnings = formats::write(pattern, format, &mut out)?;
    out.commit()?;
    Ok(warnings)
}

/// A file being written, gzipped if its name ends in `.gz`. Until [`Self::commit`], the file that
/// was there stays whole. Errors name the file.
pub struct Output {
    path: PathBuf,
    out: BufWriter<Encoding>,
}

enum Encoding {
    Plain(Replacement),
    Gzip(Box<GzEncoder<Replacement>>),
}

impl Output {
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = Replacement::create(path).map_err(|error| naming(path, error))?;
        let encoding = if formats::is_gzip_name(path) {
            Encoding::Gzip(Box::new(GzEncoder::new(file, Compression::default())))
        } else {
            Encoding::Plain(file)
        };
        Ok(Self {
            path: path.to_owned(),
            out: BufWriter::with_capacity(WRITE_BUFFER_BYTES, encoding),
        })
    }

    pub fn commit(self) -> io::Result<()> {
        let commit = || match self.out.into_inner().map_err(io::IntoInnerError::into_error)? {
            Encoding::Plain(file) => file.commit(),
            Encoding::Gzip(encoder) => encoder.finish()?.commit(),
        };
        commit().map_err(|error| naming(&self.path, error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| naming(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| naming(&self.path, error))
    }
}

impl Write for Encoding {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(file) => file.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The error, with a message that says which file could not be written.
fn naming(path: &Path, error: io::Error) -> io::Error {
    let message = format!("cannot write {}: {}", path.display(), in_plain_words(&error));
    io::Error::new(error.kind(), formats::printable(&message))
}
