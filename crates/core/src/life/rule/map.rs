//! `MAP` and then, in base64, the next state for every state of a neighbourhood.

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

use super::{
    LifeLike, Neighbourhood, Rule, birth_survival,
    life_like::{Arrangements, Notation},
};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
/// The characters of data for each neighbourhood.
const LENGTHS: [(usize, Neighbourhood); 3] =
    [(86, Neighbourhood::Moore), (22, Neighbourhood::Hexagonal), (6, Neighbourhood::VonNeumann)];
/// Stands for the cell itself among the bits of an arrangement.
const CELL: u8 = 8;

pub fn read(notation: &str) -> Option<Result<Rule, String>> {
    let (word, text) = notation.split_at_checked("MAP".len())?;
    if !word.eq_ignore_ascii_case("map") {
        return None;
    }
    let parts = LENGTHS.into_iter().find_map(|(length, neighbourhood)| {
        let (data, rest) = text.split_at_checked(length)?;
        let states = match rest.trim_start_matches('=') {
            "" => None,
            rest => Some(rest.strip_prefix('/').filter(|number| number.len() <= "256".len())?),
        };
        Some((BASE64.decode(data).ok()?, neighbourhood, states))
    });
    match parts {
        Some((bits, neighbourhood, states)) => Some(build(&bits, neighbourhood, states)),
        // A word such as "Maple" is a name.
        None if word != "MAP" => None,
        None => Some(Err("MAP takes 86, 22 or 6 characters of base64".into())),
    }
}

fn build(bits: &[u8], neighbourhood: Neighbourhood, states: Option<&str>) -> Result<Rule, String> {
    let states = birth_survival::states(states)?;
    let outcomes = |state: u8| {
        Arrangements::matching(|arrangement| {
            let bit = place(neighbourhood, states, state, arrangement);
            bits[bit / 8] & mask_of(bit) != 0
        })
    };
    birth_survival::checked(LifeLike {
        birth: outcomes(0),
        survival: outcomes(1),
        states,
        neighbourhood,
        notation: Notation::Map,
    })
}

/// Where a bit of the data is in its byte. The first is the highest.
fn mask_of(bit: usize) -> u8 {
    0x80 >> (bit % 8)
}

pub fn spell(rule: &LifeLike) -> String {
    let cells = rule.neighbourhood.size() + 1;
    let mut bits = vec![0; (1 << cells) / 8];
    for state in 0..2 {
        for arrangement in (0..=255).filter(|&arrangement| rule.next(state, arrangement) == 1) {
            let bit = place(rule.neighbourhood, rule.states, state, arrangement);
            bits[bit / 8] |= mask_of(bit);
        }
    }
    match (BASE64.encode(bits), rule.states) {
        (data, 2) => format!("MAP{data}"),
        (data, states) => format!("MAP{data}/{states}"),
    }
}

/// The bit of the data that holds the outcome.
fn place(neighbourhood: Neighbourhood, states: u16, state: u8, arrangement: u8) -> usize {
    let highest_first: &[u8] = match (neighbourhood, states) {
        (Neighbourhood::Moore, _) => &[0, 1, 2, 3, CELL, 4, 5, 6, 7],
        (Neighbourhood::VonNeumann, _) => &[1, 3, CELL, 4, 6],
        // Golly's engines for two states take a hexagon's rows from the bottom up.
        (Neighbourhood::Hexagonal, 2) => &[6, 7, 3, CELL, 4, 0, 1],
        (Neighbourhood::Hexagonal, _) => &[0, 1, 3, CELL, 4, 6, 7],
    };
    let inputs = usize::from(state) << CELL | usize::from(arrangement);
    highest_first.iter().fold(0, |place, input| (place << 1) | (inputs >> input & 1))
}
