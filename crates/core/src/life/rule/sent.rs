//! A rule in a message: its notation or name, and its file if Lifelab does not have it built in.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Rule, Table};
use crate::wire::Remembered;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Sent {
    name: String,
    file: Option<String>,
}

impl Sent {
    fn to_rule(&self) -> Result<Rule, String> {
        match &self.file {
            Some(file) => Table::read(&self.name, file).map_err(|why| why.to_string()),
            None => self.name.parse::<Rule>().map_err(|why| why.to_string()),
        }
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Sent { name: self.to_string(), file: self.source().map(String::from) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static RULE: Remembered<Sent, Result<Rule, String>> = Remembered::new();

        let sent = Sent::deserialize(deserializer)?;
        RULE.get(&sent, || sent.to_rule()).map_err(D::Error::custom)
    }
}
