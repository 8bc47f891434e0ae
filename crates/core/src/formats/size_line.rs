//! The size that people write above a board: `6 7`, `7x6`, `rows: 6, columns: 7`.

use super::{Fault, text::filled_lines};
use crate::life::Size;

const WIDTH_WORDS: [&str; 7] = ["width", "w", "columns", "cols", "col", "c", "wide"];
const HEIGHT_WORDS: [&str; 7] = ["height", "h", "rows", "row", "r", "lines", "high"];
const OTHER_WORDS: [&str; 8] = ["x", "by", "size", "board", "grid", "dimensions", "n", "m"];

/// A longer line, in bytes, is no size.
const MAX_LENGTH: usize = 79;

pub(super) struct SizeLine<'a> {
    pub text: &'a str,
    pub numbers: [u64; 2],
    /// Whether the width comes first, if the line says.
    is_width_first: Option<bool>,
}

impl<'a> SizeLine<'a> {
    /// The last size in the lines above a board. It may take a line for each number.
    pub fn find(above: &'a str) -> Option<Self> {
        let mut found = None;
        // The line before, if it had a single number.
        let mut single = None;
        for text in filled_lines(above).filter(|line| !line.starts_with(['!', '#'])) {
            let (numbers, is_width_first) = parse(text).unwrap_or_default();
            match (&numbers[..], single.take()) {
                // A third number is that of the generations.
                (&[first, second] | &[first, second, _], _) => {
                    found = Some(Self { text, numbers: [first, second], is_width_first });
                }
                (&[second], Some((text, first, is_width_first))) if found.is_none() => {
                    found = Some(Self { text, numbers: [first, second], is_width_first });
                }
                (&[first], _) => single = Some((text, first, is_width_first)),
                _ => {}
            }
        }
        found
    }

    /// The one or two sizes that the line can mean.
    pub fn sizes(&self) -> Vec<Size> {
        let [first, second] = self.numbers;
        let mut sizes = Vec::new();
        if self.is_width_first != Some(false) {
            sizes.extend(Size::new(first, second));
        }
        if self.is_width_first != Some(true) {
            sizes.extend(Size::new(second, first));
        }
        sizes.dedup();
        sizes
    }

    /// The size that holds rows of this extent, if any does. `given` is the user's.
    pub fn holding(&self, extent: [usize; 2], given: Option<Size>) -> Result<Option<Size>, Fault> {
        let mut sizes = self.sizes();
        let [width, height] = extent;
        sizes.retain(|size| size.width() >= width && size.height() >= height);
        let is_exact = |size: &&Size| size.width() == width && size.height() == height;
        match (sizes.iter().find(is_exact), &sizes[..]) {
            (Some(&size), _) | (_, &[size]) => Ok(Some(size)),
            (_, []) => Ok(None),
            _ if given.is_some_and(|given| sizes.contains(&given)) => Ok(given),
            _ => Err(self.ambiguous()),
        }
    }

    pub fn ambiguous(&self) -> Fault {
        let [first, second] = self.numbers;
        let message = format!(
            "this size could be {first} rows of {second} or {second} rows of {first}, and the rows \
             are too short to tell: fill them out, or add --size with the width first"
        );
        Fault::at(self.text, message)
    }
}

/// The numbers of a line that has no other words than a size needs, and whether a width is first.
pub(super) fn parse(line: &str) -> Option<(Vec<u64>, Option<bool>)> {
    if line.len() > MAX_LENGTH {
        return None;
    }
    let line = line.to_lowercase();
    if line.contains(|c: char| !c.is_alphanumeric() && !" \t,;:=×*()\"".contains(c)) {
        return None;
    }
    let mut is_width_first = None;
    let words = line.split(|c: char| !c.is_alphabetic());
    for word in words.filter(|word| !word.is_empty() && !OTHER_WORDS.contains(word)) {
        let is_width = WIDTH_WORDS.contains(&word);
        if !is_width && !HEIGHT_WORDS.contains(&word) {
            return None;
        }
        is_width_first.get_or_insert(is_width);
    }
    let mut numbers = Vec::new();
    for digits in line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()) {
        // `0110` is a row of cells.
        if digits.starts_with('0') {
            return None;
        }
        numbers.push(digits.parse().ok()?);
    }
    Some((numbers, is_width_first))
}
