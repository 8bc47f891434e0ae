//! An `Arc` whose value is sent only once.
//!
//! Both ends number the shared values in the order that they meet them, and after that the number is
//! sent in the value's place. So when an answer holds a snapshot that the question held, the asker
//! gets its very own `Arc` back. `Arc::ptr_eq` then tells the truth, as it does between threads.

use std::{any::Any, cell::RefCell, mem, sync::Arc};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

type AnyArc = Arc<dyn Any + Send + Sync>;

/// The shared values that both ends know.
#[derive(Clone, Default)]
pub struct Known {
    values: Vec<AnyArc>,
    /// Each value's place in `values`, by its address.
    numbers: FxHashMap<usize, usize>,
}

thread_local! {
    /// Serde has no way to hand something down to a field, so the message in hand keeps it here.
    static KNOWN: RefCell<Known> = RefCell::default();
}

impl Known {
    /// Has `work` write or read a message, with these as the known values.
    pub(super) fn during<T>(&mut self, work: impl FnOnce() -> T) -> T {
        KNOWN.set(mem::take(self));
        let result = work();
        *self = KNOWN.take();
        result
    }

    fn add(&mut self, value: AnyArc) {
        self.numbers.insert(Arc::as_ptr(&value).addr(), self.values.len());
        self.values.push(value);
    }
}

#[derive(Serialize, Deserialize)]
enum Sent<T> {
    Value(T),
    Number(usize),
}

pub fn serialize<T, S>(value: &Arc<T>, serializer: S) -> Result<S::Ok, S::Error>
where
    T: Serialize + Any + Send + Sync,
    S: Serializer,
{
    let address = Arc::as_ptr(value).addr();
    if let Some(number) = KNOWN.with_borrow(|known| known.numbers.get(&address).copied()) {
        return Sent::<&T>::Number(number).serialize(serializer);
    }
    // The values inside this one are numbered first, because the reader finishes them first.
    let written = Sent::Value(&**value).serialize(serializer);
    KNOWN.with_borrow_mut(|known| known.add(value.clone()));
    written
}

pub fn deserialize<'de, T, D>(deserializer: D) -> Result<Arc<T>, D::Error>
where
    T: Deserialize<'de> + Any + Send + Sync,
    D: Deserializer<'de>,
{
    match Sent::deserialize(deserializer)? {
        Sent::Value(value) => {
            let value = Arc::<T>::new(value);
            KNOWN.with_borrow_mut(|known| known.add(value.clone()));
            Ok(value)
        }
        Sent::Number(number) => {
            let value = KNOWN.with_borrow(|known| known.values.get(number).cloned());
            let value = value.and_then(|value| value.downcast().ok());
            value.ok_or_else(|| D::Error::custom("no shared value has this number"))
        }
    }
}

pub mod optional {
    //! An `Option<Arc<T>>` whose value is sent only once.

    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Shared<T: Any + Send + Sync>(
        #[serde(with = "super", bound(serialize = "T: Serialize"))]
        #[serde(bound(deserialize = "T: Deserialize<'de>"))]
        Arc<T>,
    );

    pub fn serialize<T, S>(value: &Option<Arc<T>>, serializer: S) -> Result<S::Ok, S::Error>
    where
        T: Serialize + Any + Send + Sync,
        S: Serializer,
    {
        value.clone().map(Shared).serialize(serializer)
    }

    pub fn deserialize<'de, T, D>(deserializer: D) -> Result<Option<Arc<T>>, D::Error>
    where
        T: Deserialize<'de> + Any + Send + Sync,
        D: Deserializer<'de>,
    {
        Ok(Option::<Shared<T>>::deserialize(deserializer)?.map(|shared| shared.0))
    }
}
