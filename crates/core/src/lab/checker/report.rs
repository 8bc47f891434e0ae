//! What a check found, and the sentences that say it.

use super::{Diagnosis, Explanation, Misprint, Mistake, TEST_BOARD};
use crate::life::{Cells, Point, Size, Universe, number::with_commas};

/// More explanations than this are not listed.
const MAX_LISTED: usize = 4;

/// The result of a check. Its `Display` is the whole report, drawn for a terminal.
#[derive(Clone, Debug)]
pub struct Report {
    pub outcome: Outcome,
    /// Where the text leaves the homework's format, if that was asked for.
    pub misprint: Option<Misprint>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Right(Pass),
    Wrong(Box<Difference>),
    Stops(Stop),
}

/// Every board is right.
#[derive(Clone, Debug)]
pub struct Pass {
    pub boards: usize,
    pub sections: usize,
    pub first: u64,
    pub last: u64,
    /// Whether each section's first board was taken as its start.
    pub is_auto: bool,
    /// The mistakes that would have passed too. `None` if the run is too long to find out.
    pub untested: Option<Vec<Mistake>>,
}

#[derive(Clone, Debug)]
pub struct Place {
    /// From 0.
    pub section: usize,
    pub sections: usize,
    /// What the program printed above the section.
    pub title: Option<String>,
    /// From 1.
    pub line: usize,
}

/// The first wrong board.
#[derive(Clone, Debug)]
pub struct Difference {
    /// That of its first row.
    pub place: Place,
    /// How many right boards came before it in its section.
    pub index: usize,
    pub generation: u64,
    pub size: Size,
    pub expected: Cells,
    /// `size`, or that with its sides swapped.
    pub printed_size: Size,
    pub printed: Cells,
    /// The right board of the generation before, which generation 0 lacks.
    pub before: Option<Universe>,
    pub diagnosis: Diagnosis,
}

/// The boards are right as far as they go, but they do not go far enough.
#[derive(Clone, Debug)]
pub struct Stop {
    /// That of the last row.
    pub place: Place,
    /// The last generation printed. `None` if the whole section is missing.
    pub last: Option<u64>,
    /// The first generation that is not.
    pub missing: u64,
    pub goal: Option<u64>,
    pub is_auto: bool,
    pub lacks_interval: bool,
}

impl Report {
    pub fn passes(&self) -> bool {
        matches!(self.outcome, Outcome::Right(_)) && self.misprint.is_none()
    }

    /// One sentence.
    pub fn summary(&self) -> String {
        match (&self.outcome, &self.misprint) {
            (Outcome::Right(_), Some(misprint)) => misprint.to_string(),
            (Outcome::Right(pass), None) => pass.summary(),
            (Outcome::Wrong(difference), _) => difference.summary(),
            (Outcome::Stops(stop), _) => stop.summary(),
        }
    }

    /// What else there is to say, a paragraph each.
    pub fn details(&self) -> Vec<String> {
        let mut details = match &self.outcome {
            Outcome::Right(pass) if self.misprint.is_some() => return vec![pass.summary()],
            Outcome::Right(pass) if pass.is_auto => {
                [vec![AUTO_HINT.into()], pass.details()].concat()
            }
            Outcome::Right(pass) => pass.details(),
            Outcome::Wrong(difference) => difference.diagnosis.sentences(),
            Outcome::Stops(stop) => stop.details(),
        };
        details.extend(self.misprint.iter().map(Misprint::to_string));
        details
    }
}

impl Pass {
    fn summary(&self) -> String {
        let Self { first, last, sections, .. } = self;
        let span = format!("generations {first} to {last}");
        match (with_commas(self.boards as u64), sections) {
            _ if self.boards == 1 => format!("The one board is right (generation {first})."),
            (boards, 1) => format!("All {boards} boards are right ({span})."),
            (boards, _) => {
                format!("All {boards} boards in {sections} sections are right ({span}).")
            }
        }
    }

    fn details(&self) -> Vec<String> {
        match self.untested.as_deref() {
            None => {
                vec!["The run is too long to work out which mistakes it could not show.".into()]
            }
            Some([]) => Vec::new(),
            Some(untested) => {
                let labels: Vec<_> = untested.iter().map(|mistake| mistake.label()).collect();
                let list = labels.join("; ");
                vec![format!("These mistakes could have passed too: {list}."), try_test_board()]
            }
        }
    }
}

impl Place {
    /// `section 2, "Boat", `, or nothing if it is the only one.
    fn section_name(&self) -> String {
        match &self.title {
            _ if self.sections == 1 => String::new(),
            Some(title) => format!("section {}, \"{title}\", ", self.section + 1),
            None => format!("section {}, ", self.section + 1),
        }
    }
}

impl Difference {
    /// The cells that are alive on only one of the two boards, in row-major order.
    pub fn cells(&self) -> Vec<Point> {
        let either = self.printed.iter().chain(self.expected.iter()).map(|(cell, _)| cell);
        let mut cells: Vec<Point> = either.filter(|&cell| self.differs_at(cell)).collect();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells
    }

    pub fn differs_at(&self, cell: Point) -> bool {
        self.printed.state(cell) != self.expected.state(cell)
    }

    fn summary(&self) -> String {
        let Self { place, generation, printed_size, size, .. } = self;
        let fault = match self.cells().len() {
            _ if printed_size != size => format!("it is {printed_size}, not {size}"),
            1 => "1 cell differs".into(),
            count => format!("{count} cells differ"),
        };
        let (section, board, line) = (place.section_name(), self.index + 1, place.line);
        format!("Generation {generation} is wrong ({section}board {board}, line {line}): {fault}.")
    }
}

impl Stop {
    fn summary(&self) -> String {
        let (section, line) = (self.place.section_name(), self.place.line);
        match (self.last, self.goal) {
            (None, _) => {
                let (section, sections) = (self.place.section + 1, self.place.sections);
                format!(
                    "The printout stops at line {line}, before section {section} of {sections}."
                )
            }
            (Some(0), _) => {
                format!(
                    "No step was checked: nothing comes of the start ({section}up to line {line})."
                )
            }
            (Some(last), goal) => format!(
                "The printout stops at generation {last} ({section}line {line}), before generation {}.",
                goal.unwrap_or(self.missing)
            ),
        }
    }

    fn details(&self) -> Vec<String> {
        let hint = match self.last {
            Some(0) if self.is_auto => {
                "The first board is taken as the start, so it has to have live cells and be followed \
                 by another. If nothing stands between the boards, give their size."
            }
            Some(1..) if self.lacks_interval => INTERVAL_HINT,
            Some(1..) if self.is_auto => AUTO_HINT,
            _ => return Vec::new(),
        };
        vec![hint.into()]
    }
}

const AUTO_HINT: &str = "The first board is taken as generation 0, and is not itself checked.";
const INTERVAL_HINT: &str = "If the program does not print every generation, add --every K.";

impl Diagnosis {
    /// What to tell the student, a paragraph each.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        match &self.explanations[..] {
            [] if self.interval.is_some() => {}
            [] => {
                sentences.push("No known mistake explains the whole printout.".into());
                sentences.extend((!self.had_interval).then(|| INTERVAL_HINT.into()));
            }
            [only] if self.certain => {
                let openings = match only.mistakes.len() {
                    1 => ["The likely mistake is", ""],
                    _ => ["There are two mistakes. One is", "The other is"],
                };
                let each = openings.iter().zip(&only.mistakes).zip(&only.advice);
                sentences.extend(each.map(|((opening, mistake), advice)| {
                    format!("{opening} {}. {advice}", mistake.label())
                }));
            }
            _ if self.mistakes().is_empty() => {}
            all => {
                let mut labels: Vec<_> =
                    all.iter().take(MAX_LISTED).map(Explanation::label).collect();
                labels.extend((all.len() > MAX_LISTED).then(|| "and others".into()));
                let list = labels.join("; ");
                sentences.push(format!(
                    "This printout does not single out the mistake. It fits: {list}."
                ));
                sentences.push(try_test_board());
            }
        }
        sentences.extend(self.interval.map(|every| {
let which = if every == 1 { String::new() } else { ordinal(every) + " " };
format!("A right program that prints every {which}generation gives these boards: --every {every} would fit.")
}));
        sentences
    }
}

impl Explanation {
    pub fn label(&self) -> String {
        let labels: Vec<_> = self.mistakes.iter().map(|mistake| mistake.label()).collect();
        labels.join(" together with ")
    }
}

fn try_test_board() -> String {
    format!(
        "Every known mistake shows on the built-in pattern {TEST_BOARD}: print each of its first ten generations."
    )
}

fn ordinal(number: u64) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{suffix}")
}
