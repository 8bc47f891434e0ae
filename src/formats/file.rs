//! Bytes on their way from and to the disk: limits, gzip and atomic saves.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, bufread::MultiGzDecoder, write::GzEncoder};

use super::{Format, Loaded, ReadError, WriteError, printable, read, write};
use crate::life::Pattern;

/// A file's size is known beforehand, so this limit costs nothing to enforce. A soup on the largest
/// board takes 200 MB as RLE.
const MAX_FILE_MIB: u64 = 512;
/// A pipe or a gzip stream has to be read to find its size, so its limit is lower.
const MAX_STREAM_MIB: u64 = 128;
const MAX_LINKS: usize = 40;

pub fn read_file(path: &Path) -> Result<Loaded, ReadError> {
    read(&file_bytes(path)?).map_err(|error| error.in_file(path.display()))
}

/// The content of a file that is within the limits.
pub fn file_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    let bytes = || {
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            Err(io::Error::other("this is a folder, not a file"))
        } else if !metadata.is_file() {
            read_at_most(File::open(path)?)
        } else if metadata.len() > MAX_FILE_MIB << 20 {
            Err(too_large(MAX_FILE_MIB))
        } else {
            fs::read(path)
        }
    };
    bytes().map_err(|error| ReadError::new(error).in_file(path.display()))
}

/// The content of a stream that is within the limits. Messages call it `name`.
pub fn stream_bytes(stream: impl Read, name: &str) -> Result<Vec<u8>, ReadError> {
    read_at_most(stream).map_err(|error| ReadError::new(error).in_file(name))
}

pub(super) fn unzipped(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    read_at_most(MultiGzDecoder::new(bytes)).map(Cow::Owned).map_err(|error| {
        ReadError::new(match error.kind() {
            io::ErrorKind::FileTooLarge => {
                format!("once unzipped, {error} for gzip: unzip it first")
            }
            _ => format!("its gzip compression is damaged or cut short ({error})"),
        })
    })
}

fn read_at_most(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut stream = stream.take(MAX_STREAM_MIB << 20);
    stream.read_to_end(&mut bytes)?;
    if stream.limit() == 0 && stream.into_inner().read(&mut [0])? > 0 {
        return Err(too_large(MAX_STREAM_MIB));
    }
    Ok(bytes)
}

fn too_large(mib: u64) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("it is larger than the limit of {mib} MiB"))
}

/// Saves atomically, and returns warnings about what the file does not keep.
pub fn save(path: &Path, pattern: &Pattern, format: Format) -> Result<Vec<String>, WriteError> {
    write_file(path, |out| write(pattern, format, out))
}

/// Like [`write_atomically`], with any kind of error, and gzipped if the name ends in `.gz`.
pub fn write_file<T, E: From<io::Error>>(
    path: &Path,
    body: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if !is_gzip_name(path) {
        return replace(path, body);
    }
    replace(path, |out| {
        let mut plain = BufWriter::new(GzEncoder::new(out, Compression::default()));
        let result = body(&mut plain)?;
        let zipped = plain.into_inner().map_err(io::IntoInnerError::into_error)?;
        zipped.finish()?;
        Ok(result)
    })
}

pub(super) fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Writes a file so that a failure or a kill leaves the old one whole. The file keeps its
/// permissions, links are followed, and a device or a pipe is written directly. Errors name the file.
pub fn write_atomically(
    path: &Path,
    body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    replace(path, body)
}

fn replace<T, E: From<io::Error>>(
    path: &Path,
    body: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let named = |error| naming(path, error);
    let Some(target) = replaceable(path).map_err(named)? else {
        return Ok(fill(path, || File::options().append(true).open(path), body)?.0);
    };
    // Opening the old file for writing respects a read-only one, which a rename would not.
    let permissions = match File::options().write(true).open(&target) {
        Ok(old) => Some(old.metadata().map_err(named)?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(named(error).into()),
    };
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let create = || {
        let mut builder = tempfile::Builder::new();
        let temporary =
            builder.prefix(".lifelab-").make_in(folder, |name| File::create_new(name))?;
        if let Some(permissions) = &permissions {
            // Some file systems have no permissions to set, which is no reason to lose the save.
            temporary.as_file().set_permissions(permissions.clone()).ok();
        }
        Ok(temporary)
    };
    // A long run should learn at its start that it will have nowhere to write.
    drop(create().map_err(named)?);
    let (result, temporary) = fill(path, create, body)?;
    temporary.as_file().sync_all().map_err(named)?;
    temporary.persist(&target).map_err(|failure| named(failure.error))?;
    Ok(result)
}

/// The ordinary file, present or not, that `path` leads to.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(None);
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // `/dev/stdout` leads here. Whoever opened that file expects to find the output in it.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link) => path = path.parent().unwrap_or(Path::new("")).join(link),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), printable(&format!("cannot write {}: {error}", path.display())))
}

/// Lets `body` write to the file that `open` gives, and returns that too.
fn fill<T, E: From<io::Error>, F: Write>(
    path: &Path,
    open: impl Fn() -> io::Result<F>,
    body: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<(T, F), E> {
    let mut out = BufWriter::with_capacity(1 << 16, Deferred { path, open, file: None });
    let result = body(&mut out)?;
    let Deferred { open, file, .. } = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    Ok((result, file.map_or_else(open, Ok).map_err(|error| naming(path, error))?))
}

/// A file that is opened by its first bytes, so that a run which is interrupted before it has any
/// leaves nothing behind. Its errors say which file it is.
struct Deferred<'a, O, F> {
    path: &'a Path,
    open: O,
    file: Option<F>,
}

impl<O: Fn() -> io::Result<F>, F: Write> Write for Deferred<'_, O, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.file.take().map_or_else(&self.open, Ok);
        let written = file.and_then(|file| self.file.insert(file).write(bytes));
        written.map_err(|error| naming(self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
