//! Stephen Wolfram's one-dimensional rules, `W0` to `W254`. Each row is a generation of the row
//! above, so nothing dies and history piles up downwards.

use super::{
    LifeLike, Neighbourhood, Rule,
    life_like::{Arrangements, Notation},
};

pub fn read(notation: &str) -> Option<Result<Rule, String>> {
    let digits = notation.strip_prefix(['w', 'W'])?;
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if !is_number {
        return None;
    }
    let Some(number) = digits.parse::<u8>().ok().filter(|number| number.is_multiple_of(2)) else {
        let why =
            "Wolfram's rules are the even numbers up to 254: an odd one would fill empty space";
        return Some(Err(why.into()));
    };
    Some(Ok(Rule::from(LifeLike {
        birth: Arrangements::matching(|above| number >> place(above) & 1 == 1),
        survival: Arrangements::matching(|_| true),
        states: 2,
        neighbourhood: Neighbourhood::Moore,
        notation: Notation::Wolfram,
    })))
}

pub fn spell(rule: &LifeLike) -> String {
    let number: u8 = (0..8).map(|above| rule.next(0, above) << place(above)).sum();
    format!("W{number}")
}

/// The bit of a rule's number that goes with the three cells above.
fn place(arrangement: u8) -> u8 {
    // They are an arrangement's lowest three bits, and Wolfram counts them the other way round.
    arrangement.reverse_bits() >> 5
}
