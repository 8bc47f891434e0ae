//! Numbers that tell whether something has changed. A job or a cache remembers the one that it was
//! made for, and compares that with the session's.

/// Changes whenever the cells on show do.
pub type Revision = u64;

/// Changes whenever the timeline starts afresh, as it does after an edit.
pub type RunId = u64;

/// Changes only when another board takes the place of this one.
pub type BoardId = u64;
