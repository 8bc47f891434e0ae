//! Finding the patterns of a post or a zip archive that has several.

use super::{Candidate, ReadOptions, bundle, decode, limits, post};

/// [`every_pattern`] reads one more than this, to show that a file has too many.
pub const MOST_IN_A_FILE: usize = 200_000;

/// Each pattern in a zip archive or a post, if there are several. One that cannot be read is listed
/// with the reason.
pub fn candidates(bytes: &[u8], options: ReadOptions) -> Option<Vec<Candidate>> {
    let found = if bundle::is_zip(bytes) {
        bundle::candidates(bytes, options)
    } else if bytes.len() <= post::MAX_POST_BYTES {
        post::candidates(&decode(bytes), options, post::MAX_PATTERNS)
    } else {
        Vec::new()
    };
    (found.len() > 1).then_some(found)
}

/// Like [`candidates`], for a program that goes through them all, however many there are.
pub fn every_pattern(bytes: &[u8], options: ReadOptions) -> Option<Vec<Candidate>> {
    let found = if bundle::is_zip(bytes) {
        bundle::candidates(bytes, options)
    } else {
        let bytes = limits::unzipped(bytes, options).ok()?;
        post::candidates(&decode(&bytes), options, MOST_IN_A_FILE + 1)
    };
    (found.len() > 1).then_some(found)
}
