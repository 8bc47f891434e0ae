//! How many bytes are read, and gzip.

use std::{
    borrow::Cow,
    io::{self, Read},
    path::Path,
};

use flate2::bufread::MultiGzDecoder;

use super::ReadError;

/// A file's size is known beforehand, so this limit costs nothing to enforce. A soup on the largest
/// board takes 200 MB as RLE.
const MAX_FILE_MIB: u64 = 512;
/// A pipe or a gzip stream has to be read to find its size, so its limit is lower.
const MAX_STREAM_MIB: u64 = 128;

pub fn check_file_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_MIB << 20 { Err(too_large(MAX_FILE_MIB)) } else { Ok(()) }
}

/// The content of a stream that is within the limit.
pub fn read_to_limit(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut stream = stream.take(MAX_STREAM_MIB << 20);
    stream.read_to_end(&mut bytes)?;
    if stream.limit() == 0 && stream.into_inner().read(&mut [0])? > 0 {
        return Err(too_large(MAX_STREAM_MIB));
    }
    Ok(bytes)
}

pub(super) fn unzipped(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    read_to_limit(MultiGzDecoder::new(bytes)).map(Cow::Owned).map_err(|error| {
        ReadError::new(match error.kind() {
            io::ErrorKind::FileTooLarge => {
                format!("once unzipped, {error} for gzip: unzip it first")
            }
            _ => format!("its gzip compression is damaged or cut short ({error})"),
        })
    })
}

pub fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn too_large(mib: u64) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("it is larger than the limit of {mib} MiB"))
}
