//! The values that flags may take.

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use lifelab_core::{
    life::Edges,
    model::Mode,
    paint::{Colouring, Palette},
};

pub fn edges() -> impl TypedValueParser<Value = Edges> {
    const ALL: [Edges; 6] =
        [Edges::Dead, Edges::Wrap, Edges::Open, Edges::Klein, Edges::Cross, Edges::Sphere];
    one_of(&ALL, |edges| match edges {
        Edges::Dead => ("dead", "Cells beyond the board are dead"),
        Edges::Wrap => ("wrap", "Opposite edges are joined, as on a torus"),
        Edges::Open => ("open", "The plane goes on for ever"),
        Edges::Klein => ("klein", "A Klein bottle: one pair of edges is joined in reverse"),
        Edges::Cross => ("cross", "A cross-surface: both pairs are joined in reverse"),
        Edges::Sphere => ("sphere", "The top joins the left, and the bottom the right"),
    })
}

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
        let is_meant = |choice: &T| {
            let (name, _) = describe(*choice);
            name.eq_ignore_ascii_case(&typed)
        };
        choices
            .iter()
            .copied()
            .find(is_meant)
            .expect("clap accepts only the names that it was given")
    })
}

/// A number of threads.
pub fn threads() -> RangedU64ValueParser<usize> {
    const MOST_THREADS: u64 = 1024;
    RangedU64ValueParser::new().range(1..=MOST_THREADS)
}
