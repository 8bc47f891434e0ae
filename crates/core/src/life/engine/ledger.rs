//! What the choice between stepping and hashing remembers from one advance to the next.

/// The time that each engine has had. All times are in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    /// The time spent stepping since hashing last lost a trial.
    pub stepping: f64,
    /// The time spent hashing since the last change from stepping.
    pub hashing: f64,
    /// Hashing is next compared with stepping when `hashing` reaches this.
    pub review_at: f64,
    /// The time spent hashing since the last review.
    pub time_since_review: f64,
    /// The generations hashed since the last review.
    pub generations_since_review: f64,
    /// The length of the last trial that hashing lost.
    pub lost_trial: f64,
}
