//! The usual mistakes, the ways of making each, and what to tell the student.

use serde::{Serialize, Serializer};

use crate::life::{LifeLike, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mistake {
    InPlace,
    WrapsEdges,
    CountsSelf,
    SkipsBorder,
    Transposed,
    OffByOne,
    WrongRule,
    ShortLoops,
    IgnoresEdge,
    OnlyDiagonals,
    NoDiagonals,
    ReusesArray,
    NeverUpdates,
    SwappedSymbols,
}

impl Mistake {
    /// Its name in JSON and CSV.
    pub fn name(self) -> &'static str {
        let (name, _) = self.name_and_label();
        name
    }

    /// Words that complete "the mistake is ...".
    pub fn label(self) -> &'static str {
        let (_, label) = self.name_and_label();
        label
    }

    fn name_and_label(self) -> (&'static str, &'static str) {
        match self {
            Self::InPlace => ("in-place", "updating in place"),
            Self::WrapsEdges => ("wraps-edges", "wrapping the edges"),
            Self::CountsSelf => ("counts-self", "counting the cell itself"),
            Self::SkipsBorder => ("skips-border", "skipping the border"),
            Self::Transposed => ("transposed", "swapping rows and columns"),
            Self::OffByOne => ("off-by-one", "being one generation off"),
            Self::WrongRule => ("wrong-rule", "a wrong threshold"),
            Self::ShortLoops => ("short-loops", "a neighbour loop that stops short"),
            Self::IgnoresEdge => ("ignores-edge", "ignoring neighbours on an edge"),
            Self::OnlyDiagonals => ("only-diagonals", "counting only the diagonal neighbours"),
            Self::NoDiagonals => ("no-diagonals", "leaving out the diagonal neighbours"),
            Self::ReusesArray => ("reuses-array", "one array for both generations"),
            Self::NeverUpdates => ("never-updates", "never updating the board"),
            Self::SwappedSymbols => ("swapped-symbols", "swapping the two symbols"),
        }
    }
}

impl Serialize for Mistake {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Which of a pair of loops or tests has the slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    Both,
    Rows,
    Columns,
}

/// One way of making a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    InPlaceByRows,
    InPlaceByColumns,
    Wraps(Axes),
    /// Python's index -1 is the last element.
    WrapsNegativeIndices,
    CountsSelf,
    /// The loops over the board leave out its last row and column, and perhaps its first.
    SkipsBorder {
        first_too: bool,
        clears: bool,
    },
    /// Rows and columns are swapped where the board is printed.
    SwapsOnce,
    /// Rows and columns are swapped where the next board is written.
    SwapsEachStep,
    /// Each board but the start is this many generations late.
    Late(i64),
    /// Each board is this many more generations after the last than it should be.
    Stride(i64),
    /// Prints after a step when a counter from 0 is a multiple: generations 1, 21, 41.
    CountsFromZero,
    /// Follows the near miss with this index.
    Follows(usize),
    /// `<` for `<=` in the loops over the neighbours.
    ShortLoops(Axes),
    /// `i > 0` for `i >= 0`.
    IgnoresFirst(Axes),
    /// `i < n - 1` for `i < n`.
    IgnoresLast,
    OnlyDiagonals,
    NoDiagonals,
    /// `board = next` with one `next` for all steps: all but the first are in place.
    ReusesArray,
    NeverUpdates,
    SwapsSymbols,
}

/// A rule that is one slip away from the right one.
pub struct NearMiss {
    pub rule: Rule,
    /// Whether it is unlikely to be written, or could hardly ever show.
    pub is_rare: bool,
}

/// Every flaw, in the order of [`Mistake`].
pub fn flaws(near_misses: usize) -> Vec<Flaw> {
    use Flaw::*;
    let axes = [Axes::Both, Axes::Rows, Axes::Columns];
    let mut flaws = vec![InPlaceByRows, InPlaceByColumns];
    flaws.extend(axes.map(Wraps));
    flaws.extend([WrapsNegativeIndices, CountsSelf]);
    for first_too in [true, false] {
        flaws.extend([false, true].map(|clears| SkipsBorder { first_too, clears }));
    }
    flaws.extend([
        SwapsOnce,
        SwapsEachStep,
        Late(-1),
        Late(1),
        CountsFromZero,
        Stride(-1),
        Stride(1),
    ]);
    flaws.extend((0..near_misses).map(Follows));
    flaws.extend(axes.map(ShortLoops));
    flaws.extend(axes.map(IgnoresFirst));
    flaws.extend([
        IgnoresLast,
        OnlyDiagonals,
        NoDiagonals,
        ReusesArray,
        NeverUpdates,
        SwapsSymbols,
    ]);
    flaws
}

/// A count too many or too few, a threshold off by one or forgotten, or birth and survival confused.
///
/// A set of neighbour counts is a bit for each count, the lowest for none.
pub fn near_misses(rule: &Rule) -> Vec<NearMiss> {
    let Some(rule) = rule.life_like() else { return Vec::new() };
    let Some((birth, survival)) = rule.counts() else { return Vec::new() };
    let most_neighbours = rule.neighbourhood().size();
    let possible_counts: u16 = (2 << most_neighbours) - 1;

    // Each wrong form of one set of counts, and whether it is rare.
    let slips = |counts: u16| {
        let and_all_above = counts | counts.wrapping_neg();
        let and_all_below = (counts + 1).next_power_of_two() - 1;
        let mut slips = vec![(and_all_above, false), (and_all_below, false)];
        slips.extend([(counts << 1, true), (counts >> 1, true)]);
        let nearby_counts = counts | (counts << 1) | (counts >> 1);
        for count in 0..=most_neighbours {
            let is_far = (nearby_counts >> count) & 1 == 0;
            slips.push((counts ^ (1 << count), is_far));
        }
        slips.extend([(birth | survival, false), (0, true)]);
        slips.into_iter().map(|(counts, is_rare)| (counts & possible_counts, is_rare))
    };
    let mut rules = Vec::new();
    rules.extend(slips(survival).map(|(survival, is_rare)| (birth, survival, is_rare)));
    rules.extend(slips(birth).map(|(birth, is_rare)| (birth, survival, is_rare)));
    rules.push((survival, birth, false));

    // Lowering each count of survival by one is what counting the cell itself does.
    let mut known = vec![(birth, survival), (birth, survival >> 1)];
    let mut misses = Vec::new();
    for (birth, survival, is_rare) in rules {
        let is_born_of_nothing = birth & 1 == 1;
        if !is_born_of_nothing && !known.contains(&(birth, survival)) {
            known.push((birth, survival));
            let rule = LifeLike::totalistic(birth, survival, 2, rule.neighbourhood()).into();
            misses.push(NearMiss { rule, is_rare });
        }
    }
    misses
}

impl Flaw {
    pub fn mistake(self) -> Mistake {
        match self {
            Self::InPlaceByRows | Self::InPlaceByColumns => Mistake::InPlace,
            Self::Wraps(_) | Self::WrapsNegativeIndices => Mistake::WrapsEdges,
            Self::CountsSelf => Mistake::CountsSelf,
            Self::SkipsBorder { .. } => Mistake::SkipsBorder,
            Self::SwapsOnce | Self::SwapsEachStep => Mistake::Transposed,
            Self::Late(_) | Self::Stride(_) | Self::CountsFromZero => Mistake::OffByOne,
            Self::Follows(_) => Mistake::WrongRule,
            Self::ShortLoops(_) => Mistake::ShortLoops,
            Self::IgnoresFirst(_) | Self::IgnoresLast => Mistake::IgnoresEdge,
            Self::OnlyDiagonals => Mistake::OnlyDiagonals,
            Self::NoDiagonals => Mistake::NoDiagonals,
            Self::ReusesArray => Mistake::ReusesArray,
            Self::NeverUpdates => Mistake::NeverUpdates,
            Self::SwapsSymbols => Mistake::SwappedSymbols,
        }
    }

    /// The index of the near miss that it follows in place of the right rule.
    pub fn near_miss(self) -> Option<usize> {
        match self {
            Self::Follows(index) => Some(index),
            _ => None,
        }
    }

    /// Words for just this form of its mistake. `followed` is the rule of the program that has it.
    pub fn label(self, followed: &str) -> String {
        let label = match self {
            Self::InPlaceByRows => "updating in place, row by row",
            Self::InPlaceByColumns => "updating in place, column by column",
            Self::Wraps(Axes::Both) => "wrapping all four edges",
            Self::Wraps(Axes::Rows) => "wrapping only the top and bottom edges",
            Self::Wraps(Axes::Columns) => "wrapping only the left and right edges",
            Self::WrapsNegativeIndices => "wrapping only at index -1, as Python does",
            Self::SkipsBorder { first_too: true, clears: false } => "never changing the border",
            Self::SkipsBorder { first_too: true, clears: true } => "emptying the border",
            Self::SkipsBorder { clears: false, .. } => "never changing the last row and column",
            Self::SkipsBorder { clears: true, .. } => "emptying the last row and column",
            Self::SwapsOnce => "printing columns as rows",
            Self::SwapsEachStep => "swapping rows and columns at each step",
            Self::Late(..0) => "printing a generation early",
            Self::Late(_) => "printing a generation late",
            Self::Stride(..0) => "a step too few between boards",
            Self::Stride(_) => "a step too many between boards",
            Self::CountsFromZero => "counting the steps from 0",
            Self::Follows(_) => return format!("following the rule {followed}"),
            Self::ShortLoops(Axes::Both) => "both neighbour loops stopping short",
            Self::ShortLoops(Axes::Rows) => "leaving out the neighbours below",
            Self::ShortLoops(Axes::Columns) => "leaving out the neighbours to the right",
            Self::IgnoresFirst(Axes::Both) => "ignoring neighbours in the first row and column",
            Self::IgnoresFirst(Axes::Rows) => "ignoring neighbours in the first row",
            Self::IgnoresFirst(Axes::Columns) => "ignoring neighbours in the first column",
            Self::IgnoresLast => "ignoring neighbours in the last row and column",
            _ => self.mistake().label(),
        };
        label.into()
    }

    /// What to change. `followed` is the rule of the program that has this flaw.
    pub fn advice(self, followed: &str, right: &str) -> String {
        let advice = match self {
            Self::InPlaceByRows | Self::InPlaceByColumns => {
                "Later cells see neighbours that have already changed: write the next generation \
                 into a second board."
            }
            Self::Wraps(_) => "Everything outside the board is dead: skip those neighbours.",
            Self::WrapsNegativeIndices => {
                "Only the top and left edges wrap. In Python, index -1 is the last element: skip \
                 the neighbours outside the board."
            }
            Self::CountsSelf => {
                "Each live cell has one neighbour too many: leave out the middle of the 3x3 square."
            }
            Self::SkipsBorder { first_too: true, .. } => {
                "The first and last rows and columns follow the rule too."
            }
            Self::SkipsBorder { .. } => "The last row and column follow the rule too.",
            Self::SwapsOnce | Self::SwapsEachStep => "Check that every index is [row][column].",
            Self::Late(..0) | Self::Stride(..0) => {
                "There is a step too few. The start is generation 0: step first, then print."
            }
            Self::Late(_) | Self::Stride(_) => {
                "There is a step too many. The first step makes generation 1: check where your \
                 loop starts and ends."
            }
            Self::CountsFromZero => {
                "The first board printed is generation 1: count the steps from 1, not from 0."
            }
            Self::Follows(_) => {
                return format!(
                    "The boards follow {followed}, not {right} (B: the neighbour counts at which a \
                     cell is born, S: those at which it survives)."
                );
            }
            Self::ShortLoops(_) => "The offsets run from -1 to 1, both included: use <=, not <.",
            Self::IgnoresFirst(_) => "Row 0 and column 0 are on the board: test >= 0, not > 0.",
            Self::IgnoresLast => "The last row and column are on the board: test < n, not < n - 1.",
            Self::OnlyDiagonals => {
                "Skip only the cell whose offsets are both 0: look for || where && belongs, or the \
                 other way round."
            }
            Self::NoDiagonals => "A cell has eight neighbours, not four.",
            Self::ReusesArray => {
                "After the first step, the old board and the new one are the same array: make a \
                 new one for each step."
            }
            Self::NeverUpdates => {
                "Every board is the start: keep the generation that you work out."
            }
            Self::SwapsSymbols => {
                "Live cells are printed as dead ones, and dead cells as live ones."
            }
        };
        advice.into()
    }
}
