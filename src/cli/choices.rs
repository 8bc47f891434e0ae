//! The core's lists of choices, as values of flags.

use clap::{ValueEnum, builder::PossibleValue};

use crate::{
    model::Mode,
    paint::{Colouring, Palette},
};

impl ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.keyword()).help(self.about()))
    }
}

impl ValueEnum for Colouring {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(value(self.describe()))
    }
}

impl ValueEnum for Palette {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(value(self.describe()))
    }
}

fn value((name, about): (&str, &'static str)) -> PossibleValue {
    PossibleValue::new(name.to_lowercase()).help(about)
}
