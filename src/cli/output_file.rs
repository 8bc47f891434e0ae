//! The file that `-o` names.

use std::path::{Path, PathBuf};

use lifelab_core::formats::{self, Format};

/// The file to write. There is none without `-o`, or with `-o -`, which means standard output.
pub fn path(argument: &Option<PathBuf>) -> Option<&Path> {
    argument.as_deref().filter(|&path| path != "-")
}

/// The pattern format that a file's extension asks for, if it names one. With no extension it is RLE.
pub fn format(path: &Path) -> Option<Format> {
    let has_extension = formats::extension_of(path).is_some();
    if has_extension { Format::from_path(path) } else { Some(Format::Rle) }
}
