//! The three spellings: `R5,C0,M1,S34..58,B34..45,NM`, Kellie Evans's `5,34,45,34,58`, and HROT's
//! `R2,C2,S1,3-4,B2,5,NN`.

use std::{iter::Peekable, ops::RangeInclusive, str::Split, sync::Arc};

use super::{Larger, includes, shapes};
use crate::life::rule::{Background, Family, Rule};

const MAX_RANGE: i64 = 500;
const FORM: &str = "write it like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S1,3-4,B2,5,NN";

type Fields<'a> = Peekable<Split<'a, char>>;

pub fn read(notation: &str) -> Option<Result<Rule, String>> {
    let notation = notation.to_ascii_uppercase();
    let (first, _) = notation.split_once(',')?;
    let digits = first.strip_prefix('R').unwrap_or(first);
    digits.parse::<u64>().ok()?;
    let is_evans_form = first == digits;
    let larger = match notation.split(',').collect::<Vec<_>>()[..] {
        [r, b1, b2, s1, s2] if is_evans_form => {
            parse(&format!("R{r},C0,M1,S{s1}..{s2},B{b1}..{b2},NM"))
        }
        _ => parse(&notation),
    };
    Some(larger.map(|larger| Rule(Family::Larger(Arc::new(larger)))))
}

fn parse(notation: &str) -> Result<Larger, String> {
    let fields = &mut notation.split(',').peekable();
    let written_range = match take(fields, 'R').ok_or(FORM)?.parse() {
        Ok(range @ 1..=MAX_RANGE) => range,
        _ => return Err(format!("the range must be from 1 to {MAX_RANGE}")),
    };
    let states = match take(fields, 'C').ok_or(FORM)?.parse::<u16>() {
        Ok(states @ ..=256) => states.max(2),
        _ => return Err("the number of states must be at most 256".into()),
    };
    let middle = take(fields, 'M');
    let counts_itself = match middle {
        None | Some("0") => false,
        Some("1") => true,
        Some(_) => return Err("M is 1 if a cell counts itself, and otherwise 0".into()),
    };
    let mut survival = intervals(fields, 'S')?;
    let birth = intervals(fields, 'B')?;
    let letters = take(fields, 'N').unwrap_or("M");
    let mut shape = shapes::read(letters, written_range)?;
    let listed_weights = if letters.starts_with('W') { fields.next() } else { None };
    let state_weights = match listed_weights.map(shapes::hexadecimal).transpose()? {
        None => (0..states).map(|state| u8::from(state == 1)).collect(),
        Some(weights) if weights.len() == usize::from(states) => weights,
        Some(_) => return Err(format!("the {states} states need a weight of one digit each")),
    };
    if fields.next().is_some() {
        return Err(FORM.into());
    }

    // A rule with an `M` field is written back in the older form, with dots in its intervals.
    let s = spell(&survival, middle.is_some());
    let b = spell(&birth, middle.is_some());
    let mut notation = match (middle, states) {
        (Some(middle), 2) => format!("R{written_range},C0,M{middle},S{s},B{b}"),
        (Some(middle), _) => format!("R{written_range},C{states},M{middle},S{s},B{b}"),
        (None, _) => format!("R{written_range},C{states},S{s},B{b}"),
    };
    if middle.is_some() || letters != "M" {
        notation.extend([",N", letters]);
    }
    if let Some(weights) = listed_weights {
        notation.extend([",", weights]);
    }

    let centre = shape.weights.len() / 2;
    shape.weights[centre] += i16::from(counts_itself);
    let heaviest = i32::from(state_weights.iter().copied().max().unwrap_or(1));
    let positive_weights = shape.weights.iter().map(|&weight| i32::from(weight.max(0)));
    let most = heaviest * positive_weights.sum::<i32>();
    if let Some(beyond) = birth.iter().chain(&survival).find(|interval| *interval.end() > most) {
        return Err(format!(
            "a count cannot pass {most} in this neighbourhood, so not {}",
            beyond.end()
        ));
    }
    if !shape.is_weighted && !counts_itself {
        // A shape without a hole is faster to count. A live cell then counts one more.
        shape.weights[centre] = 1;
        for interval in &mut survival {
            *interval = interval.start() + 1..=interval.end() + 1;
        }
    }

    let total: i32 = shape.weights.iter().map(|&weight| i32::from(weight)).sum();
    // The count that a cell has in empty space, and in full space.
    let [empty, full] = [0, 1].map(|state| total * i32::from(state_weights[state]));
    let background = Background::of(includes(&birth, empty), includes(&survival, full));
    if background != Background::Dead && states > 2 {
        return Err("birth in empty space (B0) needs a rule with two states".into());
    }
    let shapes::Shape { range, weights, is_triangular, is_hexagonal, .. } = shape;
    Ok(Larger {
        range,
        states,
        weights,
        state_weights,
        birth,
        survival,
        is_triangular,
        is_hexagonal,
        background,
        notation,
    })
}

/// What follows `letter`, if the next field starts with that.
fn take<'a>(fields: &mut Fields<'a>, letter: char) -> Option<&'a str> {
    fields.next_if(|field| field.starts_with(letter)).map(|field| &field[1..])
}

fn intervals(fields: &mut Fields, letter: char) -> Result<Vec<RangeInclusive<i32>>, String> {
    let first = take(fields, letter).ok_or(FORM)?;
    let more =
        std::iter::from_fn(|| fields.next_if(|field| !field.starts_with(char::is_alphabetic)));
    let interval = |text: &str| {
        let (from, to) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
        match (from.parse(), to.parse()) {
            (Ok(from @ 0..), Ok(to)) if from <= to => Ok(from..=to),
            (Ok(0..), Ok(0..)) => Err(format!("the interval {text} runs backwards")),
            _ => Err(format!("{text:?} stands where a count or an interval belongs")),
        }
    };
    [first].into_iter().chain(more).filter(|text| !text.is_empty()).map(interval).collect()
}

fn spell(intervals: &[RangeInclusive<i32>], with_dots: bool) -> String {
    let one = |interval: &RangeInclusive<i32>| match (interval.start(), interval.end()) {
        (from, to) if with_dots => format!("{from}..{to}"),
        (from, to) if from == to => from.to_string(),
        (from, to) => format!("{from}-{to}"),
    };
    intervals.iter().map(one).collect::<Vec<_>>().join(",")
}
