//! Formulas such as `carry = a and b`, read into a list of gates.

mod error;
mod parser;
mod tokens;

use super::kit::Logic;

pub use error::FormulaError;

/// The most operators in all formulas together.
pub const MAX_GATES: usize = 500;
/// The most inputs, and the most outputs.
pub const MAX_NAMES: usize = 64;

/// The index of a [`Source`] in [`Formulas::sources`].
pub type Signal = usize;

/// Where a signal comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// The input with this index.
    Input(usize),
    Not(Signal),
    Gate(Logic, Signal, Signal),
}

/// Formulas as gates. What they have in common is worked out once.
#[derive(Clone, Debug, Default)]
pub struct Formulas {
    /// The formulas as they were written.
    pub lines: Vec<String>,
    /// The names that no formula defines, in the order of their first use.
    pub inputs: Vec<String>,
    /// Each formula's name and result, in the order that they were written.
    pub(super) outputs: Vec<(String, Signal)>,
    /// A gate comes after the signals that it reads.
    pub(super) sources: Vec<Source>,
}

impl Formulas {
    /// Reads formulas that are separated by line breaks or semicolons. One may use another's name.
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        parser::parse(text)
    }

    /// Refuses the first of these names that is not an input's.
    pub fn check_inputs(&self, names: &[&str]) -> Result<(), String> {
        for name in names {
            if !self.inputs.iter().any(|input| input == name) {
                let inputs = self.inputs.join(", ");
                return Err(format!("there is no input `{name}`: the inputs are {inputs}"));
            }
        }
        Ok(())
    }
}

impl Source {
    /// The signals that go into it.
    pub fn reads(self) -> Vec<Signal> {
        match self {
            Self::Input(_) => vec![],
            Self::Not(signal) => vec![signal],
            Self::Gate(_, main, side) => vec![main, side],
        }
    }
}
