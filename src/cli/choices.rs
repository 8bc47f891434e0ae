//! The core's lists of choices, as values of flags.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use lifelab_core::{
    model::Mode,
    paint::{Colouring, Palette},
};

pub fn modes() -> impl TypedValueParser<Value = Mode> {
    one_of(&Mode::ALL, |mode| (mode.keyword(), mode.about()))
}

pub fn colourings() -> impl TypedValueParser<Value = Colouring> {
    one_of(&Colouring::ALL, Colouring::describe)
}

pub fn palettes() -> impl TypedValueParser<Value = Palette> {
    one_of(&Palette::ALL, Palette::describe)
}

/// Reads one of `choices` by its name. `describe` gives a choice's name and its line of help.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [T],
    describe: fn(T) -> (&'static str, &'static str),
) -> impl TypedValueParser<Value = T> {
    let values = choices.iter().map(|&choice| {
        let (name, help) = describe(choice);
        PossibleValue::new(name.to_lowercase()).help(help)
    });
    PossibleValuesParser::new(values).map(move |typed| {
        let is_meant = |choice: &&T| describe(**choice).0.eq_ignore_ascii_case(&typed);
        *choices.iter().find(is_meant).expect("clap accepts only the names that it was given")
    })
}
