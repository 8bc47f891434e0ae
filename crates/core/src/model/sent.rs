//! A document in a message. Its fields are sent as they are, except for the challenge, which is
//! worked out again from the notes.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{BuiltIn, Document, campaign};

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // This is the function that `#[serde(remote = "Self")]` has written.
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut document = Self::deserialize(deserializer)?;
        document.challenge = document.notes.challenge();
        if let Some(BuiltIn::Challenge(title)) = document.built_in.clone() {
            // The notes stay the very ones that were sent.
            let notes = document.notes.clone();
            campaign::recognise(&mut document, &title);
            document.notes = notes;
        }
        Ok(document)
    }
}
