//! `@TABLE`: three settings, variables, and transitions of which the first to match wins.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{
    Line, Lookup, RuleFileError, Transitions,
    cases::{CaseList, SetId},
    symmetries::{self, Symmetries},
};
use crate::life::Point;

/// With no more states than this, a transition may be written as bare digits: `010001`.
const MOST_STATES_FOR_DIGITS: u16 = 10;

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

/// The number of states, the offsets of the inputs, and the transitions under every symmetry.
pub(super) fn cases(
    heading: Line,
    lines: &[Line],
) -> Result<(u16, Vec<Point>, CaseList), RuleFileError> {
    let mut reader = Reader::default();
    for &line in lines {
        reader.line(line.text).map_err(|why| line.fault(why))?;
    }
    reader.check_settings().map_err(|why| heading.fault(why))?;
    let inputs = [Point::ZERO].into_iter().chain(reader.ring).collect();
    Ok((reader.states, inputs, reader.cases))
}

#[derive(Default)]
struct Reader<'a> {
    states: u16,
    /// The offsets of the neighbours, going round the cell.
    ring: Vec<Point>,
    symmetries: Option<Symmetries>,
    variables: FxHashMap<&'a str, Variable>,
    cases: CaseList,
}

struct Variable {
    /// In the order in which the file lists them.
    states: Vec<u8>,
    set: SetId,
}

/// A variable that has one value throughout a line, because the line uses it more than once.
struct Bound<'a> {
    states: &'a [u8],
    /// The items of the line that it stands for.
    places: Vec<usize>,
}

/// The word without the punctuation after it, such as a wrong closing bracket in `{0,1]`. Golly
/// reads a number as far as its digits go, so files with such slips are in use.
fn without_stray_end(word: &str) -> &str {
    word.trim_end_matches([']', ')', '>', ';', '.'])
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}

impl<'a> Reader<'a> {
    fn line(&mut self, text: &'a str) -> Result<(), String> {
        // A remark after a transition may hold a colon too.
        if let Some((key, value)) = text.split_once(':')
            && words(key).count() == 1
        {
            let value = value.split_whitespace().next().unwrap_or_default();
            return self.setting(&key.trim().to_ascii_lowercase(), without_stray_end(value));
        }
        self.check_settings()?;
        let items: Vec<&str> = words(text).collect();
        let is_variable = items.first().is_some_and(|word| word.eq_ignore_ascii_case("var"));
        let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        match items[..] {
            [_, name, _, ..] if is_variable => self.variable(name, &items[2..]),
            _ if is_variable => Err("write a variable like var a={0,1,2}".into()),
            [digits] if self.states <= MOST_STATES_FOR_DIGITS && is_digits(digits) => {
                let items: Vec<&str> = (0..digits.len()).map(|i| &digits[i..=i]).collect();
                self.transition(&items)
            }
            _ => self.transition(&items),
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
                self.ring = symmetries::ring(value).ok_or(known)?;
                self.symmetries = None;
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
        match without_stray_end(word).parse::<u64>() {
            Ok(state) if state < self.states.into() => Ok(state as u8),
            Ok(state) => Err(format!("there is no state {state}: n_states is {}", self.states)),
            Err(_) => Err(format!("{word:.30} is neither a state nor a variable defined above")),
        }
    }

    fn variable(&mut self, name: &'a str, members: &[&str]) -> Result<(), String> {
        let mut states = Vec::new();
        let mut is_listed = [false; 256];
        for member in members {
            let more = match self.variables.get(member) {
                Some(variable) => &variable.states[..],
                None => &[self.state(member)?],
            };
            for &state in more {
                if !is_listed[usize::from(state)] {
                    is_listed[usize::from(state)] = true;
                    states.push(state);
                }
            }
        }
        let set = self.cases.set_of(&states);
        self.variables.insert(name, Variable { states, set });
        Ok(())
    }

    fn transition(&mut self, items: &[&str]) -> Result<(), String> {
        // The cell comes first, then the ring of its neighbours, then the new state.
        let output = self.ring.len() + 1;
        let Some(items) = items.get(..=output) else {
            return Err(format!(
                "a transition has {} items (the cell, its neighbours and the new state), not {}",
                output + 1,
                items.len()
            ));
        };
        // Golly tries the values of bound variables in the order of their names.
        let mut bound: BTreeMap<&str, Bound> = BTreeMap::new();
        let mut case: Vec<SetId> = vec![0; items.len()];
        for (place, item) in items.iter().enumerate() {
            let Some(Variable { states, set }) = self.variables.get(item) else {
                case[place] = self.state(item)?.into();
                continue;
            };
            let is_repeated = items.iter().filter(|&other| other == item).count() > 1;
            if is_repeated || states.len() == 1 {
                let variable = bound.entry(item).or_insert(Bound { states, places: Vec::new() });
                variable.places.push(place);
            } else if place == output {
                return Err(format!(
                    "the new state {item:.30} could be any of several: use it among the inputs too"
                ));
            } else {
                case[place] = *set;
            }
        }
        let symmetries = self.symmetries.unwrap_or(Symmetries::NONE);
        let choices: u64 = bound.values().map(|variable| variable.states.len() as u64).product();
        for choice in 0..choices {
            // The choice is a number with one digit for each variable, the first being the lowest.
            let mut digits = choice;
            for Bound { states, places } in bound.values() {
                let base = states.len() as u64;
                for &place in places {
                    case[place] = states[(digits % base) as usize].into();
                }
                digits /= base;
            }
            let new_state = case[output] as u8;
            symmetries
                .try_each(&case[1..output], |ring| self.cases.push(case[0], ring, new_state))?;
        }
        Ok(())
    }
}
