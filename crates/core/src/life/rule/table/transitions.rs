//! `@TABLE`: three settings, variables, and transitions of which the first to match wins.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{
    Line, Lookup, RuleFileError, Transitions,
    cases::{CaseList, SetId},
    symmetries::{self, Symmetries},
};
use crate::life::Point;

pub(super) fn read(heading: Line, lines: &[Line]) -> Result<Transitions, RuleFileError> {
    let (states, inputs, cases) = cases(heading, lines)?;
    let lookup = match cases.diagram(states, inputs.len()) {
        Some(diagram) => Lookup::Diagram(diagram),
        None => {
            Lookup::Cases(cases.indexed(states, inputs.len()).map_err(|why| heading.fault(why))?)
        }
    };
    Ok(Transitions { states, inputs, lookup })
}

/// The number of states, the inputs, and the lines spelt out.
pub(super) fn cases(
    heading: Line,
    lines: &[Line],
) -> Result<(u16, Vec<Point>, CaseList), RuleFileError> {
    let mut reader = Reader::default();
    for &line in lines {
        reader.line(line.text).map_err(|why| line.fault(why))?;
    }
    reader.check_settings().map_err(|why| heading.fault(why))?;
    Ok((reader.states, [Point::ZERO].into_iter().chain(reader.ring).collect(), reader.cases))
}

#[derive(Default)]
struct Reader<'a> {
    states: u16,
    ring: Vec<Point>,
    symmetries: Option<Symmetries>,
    /// Each variable's states, in the order listed.
    variables: FxHashMap<&'a str, (Vec<u8>, SetId)>,
    cases: CaseList,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}

impl<'a> Reader<'a> {
    fn line(&mut self, text: &'a str) -> Result<(), String> {
        if let Some((key, value)) = text.split_once(':') {
            return self.setting(key.trim(), value.trim());
        }
        self.check_settings()?;
        match words(text).collect::<Vec<_>>()[..] {
            ["var", name, ref members @ ..] if !members.is_empty() => self.variable(name, members),
            ["var", ..] => Err("write a variable like var a={0,1,2}".into()),
            [digits] if self.states <= 10 && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.transition(&(0..digits.len()).map(|i| &digits[i..=i]).collect::<Vec<_>>())
            }
            ref items => self.transition(items),
        }
    }

    fn setting(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "n_states" | "neighborhood" if !self.cases.is_empty() || !self.variables.is_empty() => {
                return Err(format!("{key} must come before the variables and transitions"));
            }
            "n_states" => {
                let states = value.parse().ok().filter(|states| (2..=256).contains(states));
                self.states = states.ok_or("n_states must be from 2 to 256")?;
            }
            "neighborhood" => {
                let known =
                    "the neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional";
                (self.ring, self.symmetries) = (symmetries::ring(value).ok_or(known)?, None);
            }
            "symmetries" if self.ring.is_empty() => {
                return Err("neighborhood: must come before symmetries:".into());
            }
            "symmetries" => {
                let unknown = || format!("this neighborhood has no symmetries called {value:.30}");
                self.symmetries =
                    Some(Symmetries::read(value, self.ring.len()).ok_or_else(unknown)?);
            }
            _ => {
                return Err(format!(
                    "{key:.30} is not a setting: they are n_states, neighborhood and symmetries"
                ));
            }
        }
        Ok(())
    }

    fn check_settings(&self) -> Result<(), String> {
        match (self.states, self.ring.len()) {
            (0, _) => Err("n_states: must come first".into()),
            (_, 0) => Err("neighborhood: must come before the variables and transitions".into()),
            _ => Ok(()),
        }
    }

    fn state(&self, word: &str) -> Result<u8, String> {
        match word.parse::<u64>() {
            Ok(state) if state < self.states.into() => Ok(state as u8),
            Ok(state) => Err(format!("there is no state {state}: n_states is {}", self.states)),
            Err(_) => Err(format!("{word:.30} is neither a state nor a variable defined above")),
        }
    }

    fn variable(&mut self, name: &'a str, members: &[&str]) -> Result<(), String> {
        let (mut states, mut is_listed) = (Vec::new(), [false; 256]);
        for member in members {
            let more = match self.variables.get(member) {
                Some((states, _)) => &states[..],
                None => &[self.state(member)?],
            };
            states
                .extend(more.iter().filter(|&&state| {
                    !std::mem::replace(&mut is_listed[usize::from(state)], true)
                }));
        }
        let set = self.cases.set_of(&states);
        self.variables.insert(name, (states, set));
        Ok(())
    }

    fn transition(&mut self, items: &[&str]) -> Result<(), String> {
        let length = self.ring.len() + 2;
        let items = items.get(..length).ok_or_else(|| {
            format!("a transition has {length} items (the cell, its neighbours and the new state), not {}", items.len())
        })?;
        // A variable that is used twice has one value throughout the line.
        let mut bound: BTreeMap<&str, (&[u8], Vec<usize>)> = BTreeMap::new();
        let mut case = Vec::with_capacity(length);
        for (place, item) in items.iter().enumerate() {
            let is_repeated = items.iter().filter(|&other| other == item).count() > 1;
            case.push(match self.variables.get(item) {
                None => self.state(item)?.into(),
                Some((states, _)) if is_repeated || states.len() == 1 => {
                    bound.entry(item).or_insert((states, Vec::new())).1.push(place);
                    0
                }
                Some(_) if place == length - 1 => {
                    return Err(format!("the new state {item:.30} could be any of several: use it among the inputs too"));
                }
                Some(&(_, set)) => set,
            });
        }
        let choices = bound.values().map(|(states, _)| states.len() as u64).product();
        for mut choice in 0..choices {
            for (states, places) in bound.values() {
                let state = states[(choice % states.len() as u64) as usize];
                places.iter().for_each(|&place| case[place] = state.into());
                choice /= states.len() as u64;
            }
            let (centre, output) = (case[0], case[length - 1] as u8);
            let symmetries = self.symmetries.unwrap_or(Symmetries::NONE);
            symmetries
                .try_each(&case[1..length - 1], |ring| self.cases.push(centre, ring, output))?;
        }
        Ok(())
    }
}
