//! The size that people write above a board: `6 7`, `7x6`, `rows: 6, columns: 7`.

use super::{Fault, text::filled_lines};
use crate::life::Size;

const WIDTH_WORDS: [&str; 7] = ["width", "w", "columns", "cols", "col", "c", "wide"];
const HEIGHT_WORDS: [&str; 7] = ["height", "h", "rows", "row", "r", "lines", "high"];
const OTHER_WORDS: [&str; 8] = ["x", "by", "size", "board", "grid", "dimensions", "n", "m"];

pub(super) struct SizeLine<'a> {
    pub text: &'a str,
    pub numbers: [u64; 2],
    /// Whether the width comes first, if the line says.
    is_width_first: Option<bool>,
}

impl<'a> SizeLine<'a> {
    /// The last size in the lines above a board. It may take a line for each number.
    pub fn find(above: &'a str) -> Option<Self> {
        let (mut found, mut single) = (None, None);
        for text in filled_lines(above).filter(|line| !line.starts_with(['!', '#'])) {
            let (numbers, is_width_first) = parse(text).unwrap_or_default();
            match (&numbers[..], single.take()) {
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
        let orders = [(true, Size::new(first, second)), (false, Size::new(second, first))];
        let allowed = orders.into_iter().filter(|(order, _)| self.is_width_first != Some(!order));
        let mut sizes: Vec<Size> = allowed.filter_map(|(_, size)| size.ok()).collect();
        sizes.dedup();
        sizes
    }

    /// The size that holds rows of this extent, if any does. `given` is the user's.
    pub fn holding(&self, extent: [usize; 2], given: Option<Size>) -> Result<Option<Size>, Fault> {
        let mut sizes = self.sizes();
        sizes.retain(|size| size.width() >= extent[0] && size.height() >= extent[1]);
        let reaches = |size: &&Size| size.width() == extent[0] && size.height() == extent[1];
        match (sizes.iter().find(reaches), &sizes[..]) {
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
    let line = line.get(..80).map_or(Some(line.to_lowercase()), |_| None)?;
    let is_mark = |c: char| !c.is_alphanumeric() && !" \t,;:=×*()\"".contains(c);
    let (mut is_width_first, letters) = (None, line.split(|c: char| !c.is_alphabetic()));
    for word in letters.filter(|word| !word.is_empty() && !OTHER_WORDS.contains(word)) {
        let is_width = WIDTH_WORDS.contains(&word);
        (is_width || HEIGHT_WORDS.contains(&word)).then_some(())?;
        is_width_first.get_or_insert(is_width);
    }
    let digits = line.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
    let numbers = digits
        .map(|word| word.parse().ok().filter(|_| !word.starts_with('0')))
        .collect::<Option<_>>()?;
    (!line.contains(is_mark)).then_some((numbers, is_width_first))
}
