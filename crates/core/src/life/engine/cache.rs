//! HashLife's cache, kept apart from any one universe.

use std::{cell::RefCell, mem, sync::Arc};

use parking_lot::Mutex;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{hashlife::HashLife, ledger::Ledger};
use crate::{life::Rule, platform::memory};

/// What HashLife has worked out, and how its speed has lately compared with stepping. Clones of a
/// cache share their contents.
///
/// An advance takes the engine out, and puts it back when it ends. A second advance that starts in
/// the meantime does not wait for it, but uses a new engine.
#[derive(Clone, Debug, Default)]
pub struct Cache(Arc<Mutex<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    engine: Option<KeptEngine>,
    ledger: Option<KeptLedger>,
}

#[derive(Debug)]
struct KeptEngine {
    rule: Rule,
    engine: Box<HashLife>,
}

/// A ledger serves only a run that goes on from the generation at which it was left.
#[derive(Clone, Copy, Debug)]
struct KeptLedger {
    generation: u64,
    ledger: Ledger,
}

impl Cache {
    /// Forgets what HashLife has worked out, and frees that memory.
    pub fn clear(&self) {
        self.replace(None);
    }

    /// Clears the cache if the cap on the process leaves no room for `bytes` beside it.
    pub(super) fn make_room_for(&self, bytes: usize) {
        if bytes > memory::room() {
            self.clear();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.lock().engine.as_ref().map_or(0, |kept| kept.engine.bytes())
    }

    /// Takes out the engine that was kept for `rule`, or makes a new one.
    pub(super) fn take(&self, rule: &Rule) -> Box<HashLife> {
        match self.replace(None) {
            Some(kept) if kept.rule == *rule => kept.engine,
            _ => Box::new(HashLife::new(rule)),
        }
    }

    pub(super) fn put(&self, rule: Rule, engine: Box<HashLife>) {
        self.replace(Some(KeptEngine { rule, engine }));
    }

    pub(super) fn ledger_at(&self, generation: u64) -> Option<Ledger> {
        let kept = self.0.lock().ledger?;
        (kept.generation == generation).then_some(kept.ledger)
    }

    pub(super) fn keep_ledger(&self, generation: u64, ledger: Ledger) {
        self.0.lock().ledger = Some(KeptLedger { generation, ledger });
    }

    /// Returns the old engine. Dropping it takes time, so that happens after the lock is released.
    fn replace(&self, new: Option<KeptEngine>) -> Option<KeptEngine> {
        mem::replace(&mut self.0.lock().engine, new)
    }
}

/// A cache is far too large to send. Only its address goes in a message, to tell it from others.
impl Serialize for Cache {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Arc::as_ptr(&self.0).addr().serialize(serializer)
    }
}

/// The receiver keeps a cache of its own, for as long as messages name the same one.
impl<'de> Deserialize<'de> for Cache {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        thread_local!(static OWN: RefCell<(usize, Cache)> = RefCell::default());

        let address = usize::deserialize(deserializer)?;
        OWN.with_borrow_mut(|(known_address, cache)| {
            if *known_address != address {
                *known_address = address;
                *cache = Self::default();
            }
            Ok(cache.clone())
        })
    }
}
