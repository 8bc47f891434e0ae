//! HashLife's cache, kept apart from any one universe.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{hashlife::HashLife, ledger::Ledger};
use crate::life::Rule;

/// What HashLife has worked out, and how it has lately compared with stepping. Clones share it.
///
/// An advance takes the engine out and puts it back when it ends. Another that comes meanwhile
/// does not wait, but starts afresh.
#[derive(Clone, Debug, Default)]
pub struct Cache(Arc<Mutex<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    engine: Option<(Rule, Box<HashLife>)>,
    /// With the generation at which it was left, so that it serves only the run that it is about.
    ledger: Option<(u64, Ledger)>,
}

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

    pub(super) fn ledger_at(&self, generation: u64) -> Option<Ledger> {
        self.contents().ledger.filter(|&(at, _)| at == generation).map(|(_, ledger)| ledger)
    }

    pub(super) fn keep_ledger(&self, generation: u64, ledger: Ledger) {
        self.contents().ledger = Some((generation, ledger));
    }

    /// The caller drops the old engine, which takes time, when the lock has been released.
    fn replace(&self, new: Option<(Rule, Box<HashLife>)>) -> Option<(Rule, Box<HashLife>)> {
        std::mem::replace(&mut self.contents().engine, new)
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
