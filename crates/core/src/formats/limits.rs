//! How much is read, and so how much may be written; and gzip.

use std::{
    borrow::Cow,
    io::{self, Read, Write},
    path::Path,
};

use flate2::bufread::MultiGzDecoder;

use super::{ReadError, ReadOptions, WriteError, text::count_line_breaks};
use crate::{
    life::{self, MAX_STRIPS, bytes_in},
    platform::memory,
};

/// The largest file, once unzipped. A soup on the largest board takes 200 MB as RLE.
const MAX_FILE_MIB: u64 = 512;
/// A pipe has to be kept to find its size, so its limit is lower.
const MAX_STREAM_MIB: u64 = 128;
/// The most lines in a file. It leaves room for the 2^24 cells that a file may list.
pub(super) const MAX_LINES: usize = 20_000_000;
/// A gzip file that unzips to more is measured before it is kept, so that a refusal takes no
/// memory.
const UNMEASURED_BYTES: u64 = 32 << 20;
/// The most strips in a file of runs, however long it is: 1 GiB.
const MAX_RUN_STRIPS: usize = 1 << 25;
/// Formats that spell out every cell stop at a 4096x4096 board's worth.
const MAX_LISTED: u128 = 1 << 24;
const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

impl ReadOptions<'_> {
    pub(super) fn cap_mib(self) -> usize {
        self.max_memory_mib.unwrap_or_else(memory::cap_mib)
    }

    /// Refuses a file that is too large for the limit, or for the memory cap.
    pub fn check_size(self, bytes: u64) -> io::Result<()> {
        check_file_size(bytes)?;
        if bytes > bytes_in(self.cap_mib()) as u64 {
            let refusal = life::Error::Memory { mib: self.cap_mib() };
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, refusal));
        }
        Ok(())
    }
}

fn check_file_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_MIB << 20 { Err(too_large(MAX_FILE_MIB, "")) } else { Ok(()) }
}

/// The content of a stream that is within the limit.
pub fn read_to_limit(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut stream = stream.take(MAX_STREAM_MIB << 20);
    stream.read_to_end(&mut bytes)?;
    if stream.limit() == 0 && stream.into_inner().read(&mut [0])? > 0 {
        return Err(too_large(MAX_STREAM_MIB, " for a pipe: save it, and name the file"));
    }
    Ok(bytes)
}

pub(super) fn unzipped<'a>(
    bytes: &'a [u8],
    options: ReadOptions,
) -> Result<Cow<'a, [u8]>, ReadError> {
    if !bytes.starts_with(&GZIP_SIGNATURE) {
        options.check_size(bytes.len() as u64).map_err(ReadError::new)?;
        return Ok(bytes.into());
    }
    unzip(bytes, options).map(Cow::Owned).map_err(|error| {
        ReadError::new(match error.kind() {
            io::ErrorKind::FileTooLarge => format!("once unzipped, {error}"),
            _ => format!("its gzip compression is damaged or cut short ({error})"),
        })
    })
}

fn unzip(zipped: &[u8], options: ReadOptions) -> io::Result<Vec<u8>> {
    let most = (MAX_FILE_MIB << 20).min(bytes_in(options.cap_mib()) as u64);
    let mut stream = MultiGzDecoder::new(zipped).take(most + 1);
    let mut bytes = Vec::new();
    stream.by_ref().take(UNMEASURED_BYTES).read_to_end(&mut bytes)?;
    // The rest is only counted. If there is any, and it is within the limit, unzip it all again.
    let rest = io::copy(&mut stream, &mut io::sink())?;
    let length = bytes.len() as u64 + rest;
    options.check_size(length)?;
    if rest > 0 {
        bytes = Vec::with_capacity(length as usize);
        MultiGzDecoder::new(zipped).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn too_large(mib: u64, advice: &str) -> io::Error {
    let message = format!("it is larger than the limit of {mib} MiB{advice}");
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// The most strips that runs of this many bytes may unfold into. A few bytes can stand for any
/// number of cells, so only a long file may hold very many.
pub(super) fn most_strips(bytes: usize) -> usize {
    MAX_STRIPS.saturating_add(bytes).min(MAX_RUN_STRIPS)
}

/// Refuses to spell out an enormous number of `things`.
pub(super) fn check_listed(count: u128, things: &str) -> Result<(), WriteError> {
    if count > MAX_LISTED {
        return Err(WriteError::Unfit(format!(
            "the pattern has {count} {things}, and this format spells out at most {MAX_LISTED}: \
             use RLE (.rle) or macrocell (.mc)"
        )));
    }
    Ok(())
}

/// The length of some text. As a writer it keeps nothing, and fails on passing a limit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Length {
    pub bytes: u64,
    pub lines: u64,
}

impl Length {
    pub fn is_readable(self) -> bool {
        self.bytes <= MAX_FILE_MIB << 20 && self.lines <= MAX_LINES as u64
    }

    /// This length with `count` more lines, of `bytes` each.
    pub fn plus_lines(self, count: u64, bytes: u64) -> Self {
        Self {
            bytes: self.bytes.saturating_add(count.saturating_mul(bytes)),
            lines: self.lines.saturating_add(count),
        }
    }

    /// This length with what `write` writes, unless that would be too much to read.
    pub fn plus(mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Option<Self> {
        write(&mut self).ok()?;
        Some(self)
    }
}

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes += bytes.len() as u64;
        self.lines += count_line_breaks(bytes) as u64;
        if self.is_readable() { Ok(bytes.len()) } else { Err(io::ErrorKind::FileTooLarge.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The refusal of a file that would pass a reader's limits.
pub(super) fn unreadable(advice: &str) -> WriteError {
    WriteError::Unfit(format!("the file would be too large for Lifelab to open again: {advice}"))
}
