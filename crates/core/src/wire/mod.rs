//! Values as messages between a page and its workers, which share no memory.
//!
//! A message is a value in the `postcard` format. It is never stored, and both ends are always of one
//! build, so it has no version and is trusted. Any type that derives `Serialize` and `Deserialize`
//! can be sent, and a field can ask for one of these forms with `#[serde(with = "...")]`:
//!
//! | Form       | For                                                                |
//! |------------|--------------------------------------------------------------------|
//! | [`raw`]    | many plain numbers, which are copied as one block                  |
//! | [`shared`] | an `Arc` that is large, or whose identity matters: it is sent once |
//! | [`locked`] | a value in a `Mutex`                                               |
//!
//! The format has no names for fields, so it cannot hold a type that uses serde's `flatten`, `tag`,
//! `untagged` or `skip_serializing_if`. Wrap such a type in [`AsJson`].

pub mod raw;
pub mod shared;

use std::collections::BTreeSet;

use parking_lot::Mutex;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

pub use self::shared::Known;

/// A message could not be written or read, which is a bug.
pub type Error = postcard::Error;

/// The message that holds `value`. Its shared parts are added to the `known` ones.
pub fn write<T: Serialize>(value: &T, known: &mut Known) -> Result<Vec<u8>, Error> {
    write_into(Vec::with_capacity(size(value, known)?), value, known)
}

/// Like [`write()`], but it uses the memory of `buffer`.
pub fn write_into<T: Serialize>(
    mut buffer: Vec<u8>,
    value: &T,
    known: &mut Known,
) -> Result<Vec<u8>, Error> {
    buffer.clear();
    known.during(|| postcard::to_extend(value, buffer))
}

/// The bytes that the message of `value` will have. Finding that out copies nothing.
pub fn size<T: Serialize>(value: &T, known: &Known) -> Result<usize, Error> {
    let counter = postcard::ser_flavors::Size::default();
    known.clone().during(|| postcard::serialize_with_flavor(value, counter))
}

/// The value in `message`. `known` must be as it was for the writer, and is added to in the same way.
pub fn read<T: de::DeserializeOwned>(message: &[u8], known: &mut Known) -> Result<T, Error> {
    known.during(|| postcard::from_bytes(message))
}

/// A value that is sent as JSON text, because its type is laid out for JSON.
#[derive(Clone, Debug)]
pub struct AsJson<T>(pub T);

impl<T: Serialize> Serialize for AsJson<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_string(&self.0).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, T: de::DeserializeOwned> Deserialize<'de> for AsJson<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = String::deserialize(deserializer)?;
        serde_json::from_str(&json).map(Self).map_err(de::Error::custom)
    }
}

pub mod locked {
    //! A value in a `Mutex`.

    use super::*;

    pub fn serialize<T: Serialize, S: Serializer>(
        value: &Mutex<T>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        value.lock().serialize(serializer)
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Mutex<T>, D::Error> {
        T::deserialize(deserializer).map(Mutex::new)
    }
}

/// Text that is part of the program. Serde would try to borrow a field that is spelt `&str` from the
/// message, so such a field has this type, and is read by [`static_text`].
pub type StaticText = &'static str;

pub fn static_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StaticText, D::Error> {
    String::deserialize(deserializer).map(keep_for_good)
}

pub fn optional_static_text<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<StaticText>, D::Error> {
    Ok(Option::<String>::deserialize(deserializer)?.map(keep_for_good))
}

/// Each text is kept only once, and the program has only so many, so this takes little memory.
fn keep_for_good(text: String) -> StaticText {
    static KEPT: Mutex<BTreeSet<StaticText>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock();
    if let Some(same) = kept.get(text.as_str()) {
        return same;
    }
    let text = text.leak();
    kept.insert(text);
    text
}

/// The last thing that was made for a key. One message after another names the same rule, and
/// making a rule ready to run can take longer than reading the cells.
pub struct Remembered<K, V>(Mutex<Option<(K, V)>>);

impl<K: Clone + PartialEq, V: Clone> Remembered<K, V> {
    #[expect(clippy::new_without_default, reason = "it is for statics, which need a const fn")]
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// The value for `key`. `make` is called only if the last key was another.
    pub fn get(&self, key: &K, make: impl FnOnce() -> V) -> V {
        let mut last = self.0.lock();
        if let Some((last_key, value)) = &*last
            && last_key == key
        {
            return value.clone();
        }
        let value = make();
        *last = Some((key.clone(), value.clone()));
        value
    }
}
