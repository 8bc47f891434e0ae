//! HashLife's cache, kept apart from any one universe.

use std::sync::{Arc, Mutex, PoisonError};

use super::hashlife::HashLife;
use crate::life::Rule;

/// What HashLife has worked out. Clones share it.
///
/// An advance takes the contents out and puts them back when it ends. Another that comes meanwhile
/// does not wait, but starts afresh.
#[derive(Clone, Debug, Default)]
pub struct Cache(Arc<Mutex<Option<(Rule, Box<HashLife>)>>>);

impl Cache {
    /// Frees the memory.
    pub fn clear(&self) {
        self.replace(None);
    }

    pub(super) fn take(&self, rule: &Rule) -> Box<HashLife> {
        let kept = self.replace(None).filter(|(kept_for, _)| kept_for == rule);
        kept.map_or_else(|| Box::new(HashLife::new(rule)), |(_, engine)| engine)
    }

    pub(super) fn put(&self, rule: Rule, engine: Box<HashLife>) {
        self.replace(Some((rule, engine)));
    }

    fn replace(&self, new: Option<(Rule, Box<HashLife>)>) -> Option<(Rule, Box<HashLife>)> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), new)
    }
}
