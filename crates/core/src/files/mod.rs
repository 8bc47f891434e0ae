//! Pattern files and exports by their paths: `formats` on top of `platform`.

mod rules;
mod shelf;
#[cfg(test)]
mod tests;

use std::{
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};

use crate::{
    formats::{self, Format, Loaded, ReadError, ReadOptions, WriteError},
    life::Pattern,
    platform::{
        disk::{self, Replacement},
        folders, in_plain_words,
    },
};

pub use rules::RuleFolders;
pub use shelf::patterns_under;

/// Its rule is looked for beside it, and then in `folders`. A path can lead
/// into a zip archive, as if that were a folder.
pub fn read_pattern(
    path: &Path,
    options: ReadOptions,
    folders: &RuleFolders,
) -> Result<Loaded, ReadError> {
    let file = path
        .ancestors()
        .find(|file| folders::is_file(file))
        .filter(|file| is_zip_name(file))
        .unwrap_or(path);
    let entry = path
        .strip_prefix(file)
        .ok()
        .filter(|_| file != path)
        .map(|entry| entry.to_string_lossy().replace('\\', "/"));
    let folders = folders.beside(file);
    let options =
        ReadOptions { rules: Some(&|name| folders.find(name)), entry: entry.as_deref(), ..options };
    formats::read_with(&read_with(file, options)?, options)
        .map_err(|error| error.in_file(file.display()))
}

/// As much of a title as every system allows in a file's name, even in four-byte letters.
pub fn safe_stem(title: &str) -> String {
    title.chars().filter(|&c| c.is_alphanumeric() || " -".contains(c)).take(40).collect()
}

fn is_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The content of a file that is within the limits.
pub fn read(path: &Path) -> Result<Vec<u8>, ReadError> {
    read_with(path, ReadOptions::default())
}

fn read_with(path: &Path, options: ReadOptions) -> Result<Vec<u8>, ReadError> {
    let bytes = disk::open(path).and_then(|(mut file, length)| {
        let Some(length) = length else { return formats::read_to_limit(file) };
        options.check_size(length)?;
        let mut bytes = Vec::with_capacity(length as usize);
        file.read_to_end(&mut bytes).map(|_| bytes)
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
        Ok(Self { path: path.to_owned(), out: BufWriter::with_capacity(1 << 16, encoding) })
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

fn naming(path: &Path, error: io::Error) -> io::Error {
    let message = format!("cannot write {}: {}", path.display(), in_plain_words(&error));
    io::Error::new(error.kind(), formats::printable(&message))
}
