//! What the text between boards says: a generation's number, or the name of a new section.

use crate::formats::printable;

const STEP_WORDS: [&str; 11] =
    ["gen", "step", "iter", "round", "turn", "tick", "time", "cycle", "after", "frame", "day"];
const START_WORDS: [&str; 5] = ["initial", "start", "original", "before", "begin"];
const COUNT_WORDS: [&str; 5] = ["pop", "alive", "liv", "cell", "dead"];
/// A report shows this many characters of a title.
const MAX_TITLE: usize = 60;

/// What the program printed since the last row.
#[derive(Clone, Copy, Default)]
pub struct Headings<'a> {
    pub title: Option<&'a str>,
    /// The generation that the program says comes next.
    pub label: Option<u64>,
    /// The line that says most about the board below: its label's, or else its title's.
    pub caption: Option<&'a str>,
}

impl<'a> Headings<'a> {
    /// `repeated` is a title that has turned out to stand over every board, as `Board 3` does.
    pub fn add(&mut self, line: &'a str, repeated: Option<&str>) {
        let is_wordless = !line.contains(char::is_alphabetic);
        // A line of several numbers, such as those of the columns, says nothing of the generation.
        if is_wordless && numbers(line).count() > 1 {
            return;
        }
        let label = if let Some(word) = find_word(line, &STEP_WORDS) {
            let after_word = line.split_once(word).map_or(line, |(_, after)| after);
            first_number(after_word).or(first_number(line))
        } else if find_word(line, &START_WORDS).is_some() {
            Some(0)
        } else if is_wordless || repeated.is_some_and(|title| are_alike(title, line)) {
            first_number(line)
        } else if find_word(line, &COUNT_WORDS).is_some() {
            return;
        } else {
            self.title = Some(line);
            None
        };
        if label.is_some() || self.label.is_none() {
            self.label = label;
            self.caption = Some(line);
        }
    }

    /// The title without its decoration, fit for a report.
    pub fn name(&self) -> Option<String> {
        let bare = self.title?.trim_matches(|c: char| !c.is_alphanumeric());
        Some(printable(bare).chars().take(MAX_TITLE).collect())
    }
}

/// Whether two headings differ in nothing but their numbers.
pub fn are_alike(first: &str, second: &str) -> bool {
    first.matches(char::is_alphabetic).eq(second.matches(char::is_alphabetic))
}

/// The first word of the line that begins with one of the stems.
fn find_word<'a>(line: &'a str, stems: &[&str]) -> Option<&'a str> {
    let has_stem = |word: &str, stem: &str| {
        word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
    };
    let mut words = line.split(|c: char| !c.is_alphabetic());
    words.find(|word| stems.iter().any(|stem| has_stem(word, stem)))
}

pub fn first_number(text: &str) -> Option<u64> {
    numbers(text).next()?.parse().ok()
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}
