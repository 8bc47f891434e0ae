//! The tiles in a message.

use std::sync::Arc;

use fearless_simd::Level;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Bytewise, Method, Scratch, Tile};
use crate::{
    life::{Point, Rect, Rule, Topology},
    wire::Remembered,
};

/// The fields that are sent. The method follows from the rule.
#[derive(Serialize, Deserialize)]
struct Sent {
    tiles: FxHashMap<Point, Arc<Tile>>,
    changed: FxHashMap<Point, Rect>,
    rule: Rule,
    topology: Topology,
    side: i64,
    clock: u64,
    keeps_ages: bool,
    births: u64,
}

impl Serialize for Bytewise {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sent = Sent {
            tiles: self.tiles.clone(),
            changed: self.changed.clone(),
            rule: self.rule.clone(),
            topology: self.topology,
            side: self.side,
            clock: self.clock,
            keeps_ages: self.keeps_ages,
            births: self.births,
        };
        sent.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bytewise {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static METHOD: Remembered<Rule, Arc<Method>> = Remembered::new();

        let sent = Sent::deserialize(deserializer)?;
        let method = METHOD.get(&sent.rule, || Arc::new(Method::new(&sent.rule, Level::new())));
        Ok(Self {
            tiles: sent.tiles,
            changed: sent.changed,
            method,
            rule: sent.rule,
            topology: sent.topology,
            side: sent.side,
            clock: sent.clock,
            keeps_ages: sent.keeps_ages,
            births: sent.births,
            unfinished: Scratch::default(),
        })
    }
}
