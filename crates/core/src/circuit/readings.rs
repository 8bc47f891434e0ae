//! What a circuit's switches and lamps show in one generation.

use super::console::Console;
use crate::life::Universe;

#[derive(Clone, Debug, Default)]
pub struct Readings {
    pub switches: Vec<Group>,
    pub lamps: Vec<Group>,
}

/// Bits with names such as `a0`, `a1` and `a2`, which make a binary number, or else a single bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: String,
    /// The most significant bit comes first, as in a written number.
    pub bits: Vec<Bit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bit {
    /// The bit's index among the console's switches, or among its lamps.
    pub index: usize,
    pub name: String,
    pub is_on: bool,
}

impl Console {
    pub fn read(&self, universe: &Universe) -> Readings {
        let switches = self.switches.iter().map(|it| (it.name.as_str(), it.is_on(universe)));
        let lamps = self.lamps.iter().map(|it| (it.name.as_str(), it.is_lit(universe)));
        Readings { switches: grouped(switches), lamps: grouped(lamps) }
    }
}

impl Readings {
    /// The value of the number, the switch or the lamp with this name.
    pub fn value_of(&self, name: &str) -> Option<u64> {
        for group in self.switches.iter().chain(&self.lamps) {
            if group.name == name {
                return Some(group.value());
            }
            if let Some(bit) = group.bits.iter().find(|bit| bit.name == name) {
                return Some(bit.is_on.into());
            }
        }
        None
    }
}

impl Group {
    pub fn is_number(&self) -> bool {
        self.bits.len() > 1
    }

    pub fn value(&self) -> u64 {
        self.bits.iter().fold(0, |value, bit| value << 1 | u64::from(bit.is_on))
    }
}

/// A number has a bit 0, a bit 1, and as many more as follow without a gap.
fn grouped<'a>(named: impl Iterator<Item = (&'a str, bool)>) -> Vec<Group> {
    let mut ungrouped = Vec::new();
    for (index, (name, is_on)) in named.enumerate() {
        ungrouped.push(Bit { index, name: name.into(), is_on });
    }
    let stem_of = |bit: &Bit| bit.name.strip_suffix('0').map(String::from);
    let stems: Vec<String> = ungrouped.iter().filter_map(stem_of).collect();

    let mut groups = Vec::new();
    for stem in stems {
        let find = |place: u32| ungrouped.iter().find(|bit| bit.name == format!("{stem}{place}"));
        let mut bits: Vec<Bit> = (0..u64::BITS).map_while(find).cloned().collect();
        if bits.len() > 1 {
            ungrouped.retain(|bit| !bits.contains(bit));
            bits.reverse();
            groups.push(Group { name: stem, bits });
        }
    }
    for bit in ungrouped {
        groups.push(Group { name: bit.name.clone(), bits: vec![bit] });
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_with_numbered_names_make_numbers() {
        let bits = [("s1", true), ("s0", false), ("s2", true), ("s4", true), ("x0", false)];
        let groups = grouped(bits.into_iter());
        let values: Vec<_> = groups.iter().map(|it| (it.name.as_str(), it.value())).collect();
        assert_eq!(values, [("s", 6), ("s4", 1), ("x0", 0)]);
    }
}
