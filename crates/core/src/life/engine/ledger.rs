//! What the choice between stepping and hashing remembers between calls.

/// Times are in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    /// The time spent stepping since hashing last lost.
    pub stepping: f64,
    /// The time spent hashing since stepping was last left, and at which it is next reviewed.
    pub hashing: f64,
    pub review_at: f64,
    /// The time and the generations hashed since the last review.
    pub lately: (f64, f64),
    /// The length of the last trial that hashing lost.
    pub lost: f64,
}
