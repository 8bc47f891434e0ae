//! Finding the patterns of a post or a zip archive that has several.

use super::{Candidate, ReadOptions, bundle, decode, post};

/// Each pattern in a zip archive or a post, if there are several. One that cannot be read is listed
/// with the reason.
pub fn candidates(bytes: &[u8], options: ReadOptions) -> Option<Vec<Candidate>> {
    let found = if bundle::is_zip(bytes) {
        bundle::candidates(bytes, options)
    } else if bytes.len() <= post::MAX_POST_BYTES {
        post::candidates(&decode(bytes), options)
    } else {
        Vec::new()
    };
    (found.len() > 1).then_some(found)
}
