//! What the text between boards says: a generation's number, or the name of a new section.

use crate::formats::printable;

const STEP_WORDS: [&str; 11] =
    ["gen", "step", "iter", "round", "turn", "tick", "time", "cycle", "after", "frame", "day"];
const START_WORDS: [&str; 5] = ["initial", "start", "original", "before", "begin"];
const COUNT_WORDS: [&str; 5] = ["pop", "alive", "liv", "cell", "dead"];
const MAX_TITLE: usize = 60;

/// What was said since the last row.
#[derive(Clone, Copy, Default)]
pub struct Headings<'a> {
    pub is_any: bool,
    pub title: Option<&'a str>,
    /// The generation that the program says comes next.
    pub label: Option<u64>,
}

impl<'a> Headings<'a> {
    /// `repeated` is a title that has turned out to stand over every board, as `Board 3` does.
    pub fn add(&mut self, line: &'a str, repeated: Option<&str>) {
        self.is_any = true;
        let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let find = |stems: &[&str]| {
            let starts = |word: &str, stem: &str| {
                word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
            };
            words().find(|word| stems.iter().any(|stem| starts(word, stem)))
        };
        if let Some(word) = find(&STEP_WORDS) {
            let after = line.split_once(word).map_or(line, |(_, after)| after);
            self.label = number(after).or(number(line)).or(self.label);
        } else if find(&START_WORDS).is_some() {
            self.label = Some(0);
        } else if words().next().is_none() || repeated.is_some_and(|title| are_alike(title, line)) {
            self.label = number(line).or(self.label);
        } else if find(&COUNT_WORDS).is_none() {
            self.title = Some(line);
        }
    }
}

/// Whether two headings differ in nothing but their numbers.
pub fn are_alike(first: &str, second: &str) -> bool {
    first.matches(char::is_alphabetic).eq(second.matches(char::is_alphabetic))
}

/// A title without its decoration, fit for a report.
pub fn name(title: &str) -> String {
    printable(title.trim_matches(|c: char| !c.is_alphanumeric())).chars().take(MAX_TITLE).collect()
}

fn number(text: &str) -> Option<u64> {
    text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
