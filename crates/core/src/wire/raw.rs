//! Plain numbers, copied as one block of bytes. That is many times faster than one at a time.

use std::sync::Arc;

use bytemuck::{Pod, bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};
use serde::{Deserialize, Deserializer, Serializer};

/// A value that can be sent as its bytes in memory, because it has no pointers among them.
pub trait Raw {
    fn as_bytes(&self) -> &[u8];
    fn from_bytes(bytes: &[u8]) -> Self;
}

pub fn serialize<S: Serializer>(value: &impl Raw, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(value.as_bytes())
}

pub fn deserialize<'de, T: Raw, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    <&[u8]>::deserialize(deserializer).map(T::from_bytes)
}

impl<T: Pod> Raw for Vec<T> {
    fn as_bytes(&self) -> &[u8] {
        cast_slice(self)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        // The bytes of a message are not aligned, so they cannot simply be cast.
        let mut items = vec![T::zeroed(); bytes.len() / size_of::<T>()];
        cast_slice_mut(&mut items).copy_from_slice(bytes);
        items
    }
}

impl<T: Pod> Raw for Box<[T]> {
    fn as_bytes(&self) -> &[u8] {
        cast_slice(self)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        Vec::from_bytes(bytes).into()
    }
}

impl<T, const N: usize> Raw for [T; N]
where
    Self: Pod,
{
    fn as_bytes(&self) -> &[u8] {
        bytes_of(self)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        pod_read_unaligned(bytes)
    }
}

/// No bytes stand for `None`.
impl<T: Pod> Raw for Option<Arc<T>> {
    fn as_bytes(&self) -> &[u8] {
        self.as_deref().map_or(&[], bytes_of)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        if bytes.is_empty() { None } else { Some(Arc::new(pod_read_unaligned(bytes))) }
    }
}
