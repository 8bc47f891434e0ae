//! Values that several windows may change. Of two versions, the later one is kept.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

/// A value, and when it was set, in milliseconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dated<T> {
    at: u64,
    value: T,
}

impl<T: PartialEq> Dated<T> {
    pub fn get(&self) -> &T {
        &self.value
    }

    pub fn set(&mut self, value: T) {
        if value != self.value {
            *self = Self { at: now_but_after(self.at), value };
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        if other.at > self.at {
            *self = other;
        }
    }
}

/// The time since 1970.
pub(super) fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// The time in milliseconds. It is after `earlier` even if the clock has been put back.
pub(super) fn now_but_after(earlier: u64) -> u64 {
    (now().as_millis() as u64).max(earlier.saturating_add(1))
}
