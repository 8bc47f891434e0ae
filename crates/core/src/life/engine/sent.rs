//! A universe in a message. It arrives exactly as it was, in the same form and with its ages.

use std::sync::Arc;

use fearless_simd::Level;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Form, Kernel, Scratch, Universe};
use crate::{
    life::{LifeLike, Rule, Topology},
    wire::Remembered,
};

/// The fields that are sent. The kernel follows from the rule, and the rest are only caches.
#[derive(Serialize, Deserialize)]
struct Sent {
    rule: Rule,
    topology: Topology,
    generation: u64,
    form: Form,
    keeps_ages: bool,
    ages_exact_in: u8,
    cap_mib: usize,
}

impl Serialize for Universe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sent = Sent {
            rule: self.rule.clone(),
            topology: self.topology,
            generation: self.generation,
            form: self.form.clone(),
            keeps_ages: self.keeps_ages,
            ages_exact_in: self.ages_exact_in,
            cap_mib: self.cap_mib,
        };
        sent.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Universe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static KERNEL: Remembered<Rule, Arc<Kernel>> = Remembered::new();

        let sent = Sent::deserialize(deserializer)?;
        let life_like = sent.rule.life_like().unwrap_or(&LifeLike::LIFE);
        let kernel = KERNEL.get(&sent.rule, || Arc::new(Kernel::new(life_like, Level::new())));
        Ok(Self {
            rule: sent.rule,
            topology: sent.topology,
            generation: sent.generation,
            form: sent.form,
            kernel,
            keeps_ages: sent.keeps_ages,
            ages_exact_in: sent.ages_exact_in,
            cap_mib: sent.cap_mib,
            cache: Scratch::default(),
            ledger: Scratch::default(),
        })
    }
}
