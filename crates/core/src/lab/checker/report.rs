//! What a check found, and the sentences that say it.

use super::{Diagnosis, Explanation, Misprint, TEST_BOARD, Untested};
use crate::life::{Cells, Point, Rect, Size, Universe, number::with_commas};

/// More explanations than this are not listed.
const MAX_LISTED: usize = 4;

/// The result of a check. Its `Display` is the whole report, drawn for a terminal.
#[derive(Clone, Debug)]
pub struct Report {
    pub finding: Finding,
    /// Where the text leaves the homework's format, if that was asked for.
    pub misprint: Option<Misprint>,
}

/// Who reads a report. The command line's advice names its flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    CommandLine,
    Window,
}

/// What the printout's boards turned out to be.
#[derive(Clone, Debug)]
pub enum Finding {
    Right(Pass),
    Wrong(Box<Difference>),
    Stops(Stop),
}

/// Every board is right.
#[derive(Clone, Debug)]
pub struct Pass {
    pub boards: usize,
    pub sections: usize,
    /// The earliest generation printed.
    pub first: u64,
    /// The latest generation printed.
    pub last: u64,
    /// Whether each section's first board was taken as its start.
    pub is_auto: bool,
    /// The mistakes that would have passed too. `None` if the run is too long to find out.
    pub untested: Option<Vec<Untested>>,
}

/// A place in a printout.
#[derive(Clone, Debug)]
pub struct Place {
    /// The section, from 0.
    pub section: usize,
    /// How many sections there are.
    pub sections: usize,
    /// What the program printed above the section.
    pub title: Option<String>,
    /// The line of the file, from 1.
    pub line: usize,
}

/// The first wrong board.
#[derive(Clone, Debug)]
pub struct Difference {
    /// Where its first row is.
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
    /// Where the last row is.
    pub place: Place,
    /// The last generation printed. `None` if the whole section is missing.
    pub last: Option<u64>,
    /// The first generation that is not printed.
    pub missing: u64,
    /// The generation that the printout was asked to reach.
    pub goal: Option<u64>,
    /// Whether each section's first board was taken as its start.
    pub is_auto: bool,
    /// Whether the check was not told the interval, and so took it to be 1.
    pub lacks_interval: bool,
}

impl Report {
    pub fn passes(&self) -> bool {
        matches!(self.finding, Finding::Right(_)) && self.misprint.is_none()
    }

    /// The result in one sentence.
    pub fn summary(&self) -> String {
        match (&self.finding, &self.misprint) {
            (Finding::Right(_), Some(misprint)) => misprint.to_string(),
            (Finding::Right(pass), None) => pass.summary(),
            (Finding::Wrong(difference), _) => difference.summary(),
            (Finding::Stops(stop), _) => stop.summary(),
        }
    }

    /// What else there is to say, a paragraph each.
    pub fn details(&self, audience: Audience) -> Vec<String> {
        let mut details = match &self.finding {
            Finding::Right(pass) if self.misprint.is_some() => return vec![pass.summary()],
            Finding::Right(pass) if pass.is_auto => {
                [vec![AUTO_HINT.into()], pass.details()].concat()
            }
            Finding::Right(pass) => pass.details(),
            Finding::Wrong(difference) => difference.diagnosis.sentences(audience),
            Finding::Stops(stop) => stop.details(audience),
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
        let Some(untested) = &self.untested else {
            return vec![
                "The run is too long to work out which mistakes it could not show.".into(),
            ];
        };
        if untested.is_empty() {
            return Vec::new();
        }
        let labels: Vec<&str> = untested.iter().map(Untested::label).collect();
        let list = labels.join("; ");
        vec![format!("These mistakes could have passed too: {list}."), try_test_board()]
    }
}

impl Untested {
    fn label(&self) -> &str {
        self.only_form.as_deref().unwrap_or(self.mistake.label())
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
        let mut cells: Vec<Point> = self.unsorted_cells().collect();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells
    }

    /// The squares of both boards together.
    pub fn whole(&self) -> Rect {
        self.size.rect().union(self.printed_size.rect())
    }

    /// At most this much of the boards, with the first wrong cell near its middle.
    pub fn excerpt(&self, columns: i64, rows: i64) -> Rect {
        let whole = self.whole();
        let focus = self.first_cell().unwrap_or_default();
        let width = whole.width.min(columns);
        let height = whole.height.min(rows);
        let x = (focus.x - width / 2).clamp(0, whole.width - width);
        let y = (focus.y - height / 2).clamp(0, whole.height - height);
        Rect::new(x, y, width, height)
    }

    /// The first of [`Self::cells`].
    pub fn first_cell(&self) -> Option<Point> {
        self.unsorted_cells().min_by_key(|cell| (cell.y, cell.x))
    }

    fn unsorted_cells(&self) -> impl Iterator<Item = Point> {
        let alive_on_either = self.printed.iter().chain(self.expected.iter());
        alive_on_either.map(|(cell, _)| cell).filter(|&cell| self.differs_at(cell))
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
        let section = place.section_name();
        let board = self.index + 1;
        let line = place.line;
        format!("Generation {generation} is wrong ({section}board {board}, line {line}): {fault}.")
    }
}

impl Stop {
    fn summary(&self) -> String {
        let section = self.place.section_name();
        let line = self.place.line;
        match (self.last, self.goal) {
            (None, _) => {
                let section = self.place.section + 1;
                let sections = self.place.sections;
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

    fn details(&self, audience: Audience) -> Vec<String> {
        let hint = match self.last {
            Some(0) if self.is_auto => {
                "The first board is taken as the start, so it has to have live cells and be followed \
                 by another. Print an empty line after each board."
            }
            Some(1..) if self.lacks_interval => audience.interval_hint(),
            Some(1..) if self.is_auto => AUTO_HINT,
            _ => return Vec::new(),
        };
        vec![hint.into()]
    }
}

const AUTO_HINT: &str = "The first board is taken as generation 0, and is not itself checked.";

impl Audience {
    fn interval_hint(self) -> &'static str {
        match self {
            Self::CommandLine => "If the program does not print every generation, add --every K.",
            Self::Window => "If the program does not print every generation, say so above.",
        }
    }
}

impl Diagnosis {
    /// What to tell the student, a paragraph each.
    pub fn sentences(&self, audience: Audience) -> Vec<String> {
        let mut sentences = Vec::new();
        if self.certain {
            sentences = self.explanations[0].sentences();
        } else if self.likely_interval().is_some() {
            // The interval, below, says all that is needed.
        } else if !self.explanations.is_empty() {
            let listed = self.explanations.iter().take(MAX_LISTED);
            let mut labels: Vec<String> = listed.map(Explanation::label).collect();
            if self.explanations.len() > MAX_LISTED {
                labels.push("and others".into());
            }
            let list = labels.join("; ");
            sentences
                .push(format!("This printout does not single out the mistake. It fits: {list}."));
            sentences.push(try_test_board());
        } else if self.is_too_long {
            sentences.push("The run is too long to work out which mistake explains it.".into());
        } else {
            sentences.push("No known mistake explains the whole printout.".into());
            if !self.had_interval {
                sentences.push(audience.interval_hint().into());
            }
        }
        if let Some(every) = self.interval {
            let which = if every == 1 { String::new() } else { ordinal(every) + " " };
            let fact =
                format!("A right program that prints every {which}generation gives these boards");
            sentences.push(match audience {
                Audience::CommandLine => format!("{fact}: --every {every} would fit."),
                Audience::Window => format!("{fact}."),
            });
        }
        sentences
    }
}

impl Explanation {
    pub fn label(&self) -> String {
        let labels: Vec<_> = self.mistakes.iter().map(|mistake| mistake.label()).collect();
        labels.join(" together with ")
    }

    /// Each mistake with its advice, for an explanation that is certain.
    fn sentences(&self) -> Vec<String> {
        let openings: &[&str] = match self.mistakes.len() {
            1 => &["The likely mistake is"],
            _ => &["There are two mistakes. One is", "The other is"],
        };
        let mut sentences = Vec::new();
        for (index, opening) in openings.iter().enumerate() {
            let label = self.mistakes[index].label();
            sentences.push(format!("{opening} {label}. {}", self.advice[index]));
        }
        sentences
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
