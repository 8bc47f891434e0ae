//! The usual mistakes, each as a program that makes it. One is named only if that program prints
//! every board of the printout.

use serde::Serialize;

use super::Printed;
use crate::life::{Cells, NEIGHBOURS, Point, Rect, Rule, Size, Topology, Universe};

/// The suspects run cell by cell, so a run of more cell updates than this is not diagnosed.
const MAX_UPDATES: u128 = 20_000_000;

/// Where several fit, the first is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    InPlace,
    WrapsEdges,
    CountsSelf,
    SkipsBorder,
    Transposed,
    OffByOne,
    WrongRule,
}

/// A mistake, with advice for the student.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    pub mistake: Mistake,
    pub advice: String,
}

/// The first mistake that reproduces `boards`, and the index in `firsts` of the generation that
/// the program meant to print first.
pub fn diagnose(
    start: &Universe,
    size: Size,
    boards: &[Printed],
    firsts: &[u64],
    every: u64,
) -> Option<(usize, Diagnosis)> {
    let generations = u128::from(every) * boards.len() as u128;
    if generations.saturating_mul(size.rect().area()) > MAX_UPDATES {
        return None;
    }
    let grid = Grid::new(&start.cells(Rect::PLANE).ok()?, size);
    let boards: Vec<_> = boards.iter().map(|board| Grid::new(&board.cells, board.size)).collect();
    flaws(start.rule()).into_iter().find_map(|flaw| {
        let program =
            Program { flaw: flaw.clone(), rule: start.rule(), topology: start.topology() };
        let reading =
            firsts.iter().position(|&first| program.prints(&grid, &boards, first, every))?;
        Some((reading, flaw.diagnosis(start.rule())))
    })
}

/// One way of making a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Flaw {
    InPlaceByRows,
    InPlaceByColumns,
    Wraps,
    /// Python's index -1 is the last element.
    WrapsNegativeIndices,
    CountsSelf,
    KeepsBorder,
    ClearsBorder,
    SwapsOnce,
    SwapsEachStep,
    /// Each board but the start is this many generations late.
    Late(i64),
    /// Each board is this many more generations after the last than it should be.
    Stride(i64),
    /// Prints after a step when a counter from 0 is a multiple: generations 1, 21, 41.
    CountsFromZero,
    Follows(Rule),
}

/// In the order of [`Mistake`].
fn flaws(rule: Rule) -> Vec<Flaw> {
    use Flaw::*;
    let mut flaws = vec![InPlaceByRows, InPlaceByColumns, Wraps, WrapsNegativeIndices, CountsSelf];
    flaws.extend([KeepsBorder, ClearsBorder, SwapsOnce, SwapsEachStep]);
    flaws.extend([Late(-1), Late(1), CountsFromZero, Stride(-1), Stride(1)]);
    flaws.extend(near_misses(rule).into_iter().map(Follows));
    flaws
}

/// The rules that are one slip away from `rule`: a count too many or too few, a threshold off by one
/// or forgotten, or birth and survival exchanged.
fn near_misses(rule: Rule) -> Vec<Rule> {
    let Some((birth, survival)) = rule.counts() else {
        return Vec::new();
    };
    let most = rule.neighbourhood().size();
    let slips = |counts: u16| {
        let or_more = counts | counts.wrapping_neg();
        let or_fewer = (counts + 1).next_power_of_two() - 1;
        let toggles = (0..=most).map(move |count| counts ^ 1 << count);
        [or_more, or_fewer].into_iter().chain(toggles).chain([counts << 1, counts >> 1])
    };
    (slips(survival).map(|survival| (birth, survival)))
        .chain(slips(birth).map(|birth| (birth, survival)))
        .chain([(survival, birth)])
        .filter(|(birth, _)| birth & 1 == 0)
        .map(|(birth, survival)| Rule::totalistic(birth, survival, 2, rule.neighbourhood()))
        .collect()
}

impl Flaw {
    fn diagnosis(self, right: Rule) -> Diagnosis {
        let (mistake, advice) = match self {
            Self::InPlaceByRows | Self::InPlaceByColumns => (
                Mistake::InPlace,
                "updating in place. Later cells see neighbours that have already changed: write the \
                 next generation into a second board.",
            ),
            Self::Wraps => (
                Mistake::WrapsEdges,
                "wrapping the edges. Everything outside the board is dead: skip those neighbours.",
            ),
            Self::WrapsNegativeIndices => (
                Mistake::WrapsEdges,
                "wrapping the top and left edges. In Python, index -1 is the last element: skip the \
                 neighbours outside the board.",
            ),
            Self::CountsSelf => (
                Mistake::CountsSelf,
                "counting the cell itself as a neighbour. Leave out the middle of the 3x3 square.",
            ),
            Self::KeepsBorder | Self::ClearsBorder => (
                Mistake::SkipsBorder,
                "skipping the border. The first and last rows and columns follow the rule too.",
            ),
            Self::SwapsOnce | Self::SwapsEachStep => (
                Mistake::Transposed,
                "swapping rows and columns. Check that every index is [row][column].",
            ),
            Self::Late(..0) | Self::Stride(..0) => (
                Mistake::OffByOne,
                "being one generation off, with a step too few. The start is generation 0: step \
                 first, then print.",
            ),
            Self::Late(_) | Self::Stride(_) | Self::CountsFromZero => (
                Mistake::OffByOne,
                "being one generation off. The first step makes generation 1: check where your loop \
                 starts and ends.",
            ),
            Self::Follows(rule) => {
                let advice = format!(
                    "a wrong threshold. The boards follow {rule}, not {right} (B: the neighbour \
                     counts at which a cell is born, S: those at which it survives)."
                );
                return Diagnosis { mistake: Mistake::WrongRule, advice };
            }
        };
        Diagnosis { mistake, advice: advice.into() }
    }
}

/// A student's program with one flaw.
struct Program {
    flaw: Flaw,
    rule: Rule,
    topology: Topology,
}

impl Program {
    /// Whether it prints `boards` when it means to print the generations `first`, `first + every`...
    fn prints(&self, start: &Grid, boards: &[Grid], first: u64, every: u64) -> bool {
        let (mut grid, mut generation) = (start.clone(), 0);
        (0..).zip(boards).all(|(index, board)| {
            let due = self.generation_printed((first + index * every) as i64, every as i64);
            while generation < due {
                grid = self.step(&grid);
                generation += 1;
            }
            // Swapped at each step, a square board is the right way round again after two.
            let is_square = grid.bounds.width == grid.bounds.height;
            let swapped = self.flaw == Flaw::SwapsOnce
                || (self.flaw == Flaw::SwapsEachStep && is_square && generation % 2 == 1);
            *board == if swapped { grid.transposed() } else { grid.clone() }
        })
    }

    fn generation_printed(&self, meant: i64, every: i64) -> i64 {
        match self.flaw {
            _ if meant == 0 => 0,
            Flaw::Late(by) => meant + by,
            Flaw::Stride(by) if every + by > 0 => meant / every * (every + by),
            Flaw::CountsFromZero => meant - every + 1,
            _ => meant,
        }
    }

    fn step(&self, grid: &Grid) -> Grid {
        let mut order: Vec<Point> = grid.bounds.points().collect();
        if self.flaw == Flaw::InPlaceByColumns {
            order.sort_by_key(|cell| cell.x);
        }
        let in_place = matches!(self.flaw, Flaw::InPlaceByRows | Flaw::InPlaceByColumns);
        let mut next = grid.clone();
        for cell in order {
            next.alive[grid.index(cell)] = self.fate(if in_place { &next } else { grid }, cell);
        }
        next
    }

    fn fate(&self, grid: &Grid, cell: Point) -> bool {
        let alive = grid.is_alive(cell);
        let is_alive =
            |i: &usize| self.reads(cell + NEIGHBOURS[*i]).is_some_and(|c| grid.is_alive(c));
        let arrangement: u8 = (0..8).filter(is_alive).map(|i| 1 << i).sum();
        let on_border = !grid.bounds.grown(-1).contains(cell);
        match self.flaw {
            Flaw::KeepsBorder if on_border => alive,
            Flaw::ClearsBorder if on_border => false,
            Flaw::CountsSelf if alive => {
                // One more neighbour, if there is room: no rule has a count beyond the last.
                let room = !arrangement & self.rule.neighbourhood().mask();
                room != 0 && self.rule.next(1, arrangement | 1 << room.ilog2()) == 1
            }
            Flaw::Follows(ref rule) => rule.next(alive.into(), arrangement) == 1,
            _ => self.rule.next(alive.into(), arrangement) == 1,
        }
    }

    /// The cell that the program looks at for this neighbour.
    fn reads(&self, neighbour: Point) -> Option<Point> {
        let (size, extent) = (self.topology.size()?, self.topology.extent());
        let is_past_the_end = neighbour.x == extent.width || neighbour.y == extent.height;
        match self.flaw {
            Flaw::Wraps => Topology::Torus(size).resolve(neighbour),
            Flaw::WrapsNegativeIndices if !is_past_the_end => {
                Topology::Torus(size).resolve(neighbour)
            }
            _ => self.topology.resolve(neighbour),
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Grid {
    bounds: Rect,
    alive: Vec<bool>,
}

impl Grid {
    fn new(cells: &Cells, size: Size) -> Self {
        Self::from_fn(size.rect(), |cell| cells.state(cell) == 1)
    }

    fn from_fn(bounds: Rect, is_alive: impl Fn(Point) -> bool) -> Self {
        Self { bounds, alive: bounds.points().map(is_alive).collect() }
    }

    fn transposed(&self) -> Self {
        let bounds = Rect::new(0, 0, self.bounds.height, self.bounds.width);
        Self::from_fn(bounds, |cell| self.is_alive(Point::new(cell.y, cell.x)))
    }

    fn is_alive(&self, cell: Point) -> bool {
        self.alive[self.index(cell)]
    }

    fn index(&self, cell: Point) -> usize {
        (cell.y * self.bounds.width + cell.x) as usize
    }
}
