//! Finds the rows in a program's output, among its headings and whatever else it printed.
//!
//! Nothing that looks like part of a board is passed over: a board that is skipped would be a board
//! that is not checked.

use super::{
    CheckError,
    boards::{Bits, Boards},
    headings::{Headings, are_alike},
};
use crate::{
    formats::grid::{Layout, Line, Pieces, is_numbers, pieces, words},
    life::{self, Progress, Size},
};

/// Why a printout cannot be compared with the start's generations.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PrintoutError {
    #[error("there is no board in the printout: expected rows of o (alive) and + (dead)")]
    NoBoard,
    #[error("line {line} of the printout has {cells} cells, but the board is {size}")]
    Width { line: usize, cells: usize, size: Size },
    #[error("line {line} of the printout starts a board of height {rows}, but the board is {size}")]
    Height { line: usize, rows: usize, size: Size },
    #[error("line {line} of the printout looks like a row, but {symbol:?} is not a cell's symbol")]
    Symbol { line: usize, symbol: char },
    #[error(
        "line {line} of the printout starts a section that has no start: give a board for each \
         section, or auto"
    )]
    ExtraSection { line: usize },
    #[error(
        "nothing shows where the section at line {line} of the printout ends: print a title above \
         each, or say how long they are with -g"
    )]
    NoEnd { line: usize },
    #[error(
        "the printout's dead cells are spaces, and it does not show where each board begins and \
         ends: print them as +"
    )]
    Blanks,
    #[error("the printout's cells differ only in their colour: print o (alive) and + (dead)")]
    Colours,
}

/// One way of taking the text. Most printouts have only one.
#[derive(Clone)]
pub struct Reading {
    pub layout: Layout,
    widths: Vec<usize>,
    heights: Vec<usize>,
    spacing: Option<Spacing>,
}

/// Where the lines between boards look just like rows of dead cells, and have to be counted.
#[derive(Clone, Copy)]
struct Spacing {
    /// The lines after a heading, before the first board.
    lead: usize,
    gap: usize,
    height: usize,
}

impl Reading {
    /// The plainest first.
    pub fn all(text: &str, sizes: &[Size]) -> Vec<Self> {
        let Some(layout) = Layout::of(text, sizes) else { return Vec::new() };
        let size = sizes.first().copied();
        let mut layouts = layout.with_spaces(text, size);
        // Full rows of one symbol are an empty board, or a full one.
        let is_full = size.is_some_and(|size| layout.width == size.width());
        let is_dead = layout.alphabet.alive.is_empty();
        if !layout.alphabet.is_fixed() && !layout.alphabet.dead.is_empty() {
            layouts.extend([layout.clone(), layout.swapped()]);
        } else if is_dead && (is_full || size.is_none()) {
            layouts = vec![layout];
        } else {
            layouts.push(layout);
        }
        let height =
            size.filter(|&size| sizes.iter().all(|&other| other == size)).map(Size::height);
        let readings = layouts.into_iter().flat_map(|layout| {
            let is_ruled = layout.alphabet.dead.iter().any(|&c| c == '-' || c == '_');
            let counts: &[_] = match layout.is_trimmed() {
                true => &[(0, 1), (0, 0), (1, 1), (0, 2), (1, 0), (1, 2), (2, 2)],
                false if is_ruled => &[(0, 1), (1, 1), (1, 2)],
                false => &[],
            };
            let counted = height.into_iter().flat_map(|height| {
                counts.iter().map(move |&(lead, gap)| Some(Spacing { lead, gap, height }))
            });
            let plain = (!layout.is_trimmed()).then_some(None);
            plain.into_iter().chain(counted).map(move |spacing| Self {
                layout: layout.clone(),
                widths: sizes.iter().map(|size| size.width()).collect(),
                heights: sizes.iter().map(|size| size.height()).collect(),
                spacing,
            })
        });
        readings.collect()
    }

    /// Whether it takes some lines or spaces for no cells, on nothing but their place.
    pub fn is_guess(&self) -> bool {
        self.spacing.is_some() || self.layout.is_guess()
    }

    fn scan<'a>(&'a self, text: &'a str) -> Scanner<'a> {
        let to_skip = self.spacing.map_or(0, |spacing| spacing.lead);
        Scanner {
            reading: self,
            pieces: pieces(text),
            above: "",
            row: Vec::new(),
            to_skip,
            to_take: 0,
        }
    }

    /// The line of each of these rows, which are in order. Only a report needs them, so they are
    /// found again instead of being kept.
    pub async fn lines(
        &self,
        text: &str,
        rows: &[usize],
        progress: &Progress,
    ) -> Result<Vec<usize>, life::Error> {
        let (mut scanner, mut lines, mut count) = (self.scan(text), Vec::new(), 0usize);
        while lines.len() < rows.len() {
            match scanner.next() {
                Some((line, Item::Row(_))) => {
                    lines.extend(
                        rows[lines.len()..].iter().take_while(|&&row| row == count).map(|_| line),
                    );
                    count += 1;
                    if count.is_multiple_of(ROWS_A_SLICE) {
                        progress.yield_if_due().await?;
                    }
                }
                Some(_) => {}
                None => lines.push(0),
            }
        }
        Ok(lines)
    }
}

const ROWS_A_SLICE: usize = 512;

enum Item<'a> {
    /// With the heading that shares its line.
    Row(&'a str),
    Gap,
    Heading(&'a str),
    Fault(PrintoutError),
}

#[derive(Clone)]
struct Scanner<'a> {
    reading: &'a Reading,
    pieces: Pieces<'a>,
    above: &'a str,
    /// The cells of the latest row.
    row: Vec<bool>,
    to_skip: usize,
    to_take: usize,
}

impl<'a> Scanner<'a> {
    fn next(&mut self) -> Option<(usize, Item<'a>)> {
        let (line, item) = self.next_line()?;
        let Some(Spacing { lead, gap, height }) = self.reading.spacing else {
            return Some((line, item));
        };
        let is_dead = !self.row.contains(&true);
        match item {
            Item::Heading(_) => (self.to_skip, self.to_take) = (lead, 0),
            Item::Row(_) if self.to_skip > 0 => {
                self.to_skip -= 1;
                return Some((
                    line,
                    if is_dead { Item::Gap } else { Item::Fault(PrintoutError::Blanks) },
                ));
            }
            Item::Row(_) if self.to_take == 0 && is_dead && self.is_leftover(height) => {
                return Some((line, Item::Gap));
            }
            Item::Row(_) => {
                self.to_take = if self.to_take == 0 { height } else { self.to_take } - 1;
                self.to_skip = if self.to_take == 0 { gap } else { 0 };
            }
            _ => {}
        }
        Some((line, item))
    }

    /// Whether the rows from here to the next heading are empty, and too few for a board.
    fn is_leftover(&self, height: usize) -> bool {
        let mut ahead = self.clone();
        for _ in 1..height {
            match ahead.next_line() {
                Some((_, Item::Row(_))) if ahead.row.contains(&true) => return false,
                Some((_, Item::Row(_))) => {}
                _ => return true,
            }
        }
        false
    }

    fn next_line(&mut self) -> Option<(usize, Item<'a>)> {
        let piece = self.pieces.next()?;
        let (line, above) = (piece.line, std::mem::replace(&mut self.above, piece.text));
        let item = match self.reading.layout.read(piece.text, &mut self.row) {
            Line::Empty | Line::Ruling => Item::Gap,
            Line::Text => Item::Heading(piece.text),
            Line::Spoilt(stray) => {
                Item::Fault(PrintoutError::Symbol { line, symbol: stray.chars().next()? })
            }
            Line::Row { heading, cells } => self.misfit(cells, above).unwrap_or(Item::Row(heading)),
        };
        Some((line, item))
    }

    /// What a line of cell symbols is, if it is not a row: `100`, or `+++++++++++`.
    fn misfit(&self, cells: &'a str, above: &str) -> Option<Item<'a>> {
        let Reading { layout, widths, heights, .. } = self.reading;
        let length = self.row.len();
        let fits = widths.contains(&length) || widths.is_empty() && length == layout.width;
        let is_spaced = || words(cells).nth(1).is_some();
        if layout.has_blanks() {
            return (!fits
                && !widths.is_empty()
                && cells.trim().is_empty()
                && !layout.is_enclosed())
            .then_some(Item::Gap);
        } else if fits && !(layout.is_spaced && length > 1 && !is_spaced()) {
            return None;
        } else if is_numbers(cells) && (layout.is_spaced || !heights.contains(&length)) {
            return Some(Item::Heading(cells));
        }
        let is_uniform = self.row.iter().all(|&alive| alive == self.row[0]);
        let is_dashes =
            cells.trim_start().starts_with(['-', '_', '=']) && length > layout.width + 1;
        let mut ahead = self.pieces.clone();
        // A ruling comes singly, or in a pair round a title.
        let is_single = cells != above && ahead.next().is_none_or(|below| below.text != cells);
        let is_ruling =
            is_dashes || !widths.is_empty() && !is_spaced() && !heights.contains(&length);
        (is_uniform && !fits && is_single && is_ruling).then_some(Item::Gap)
    }
}

/// Blocks of rows that follow each other and have one size. A block ends at any other line.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub line: usize,
    /// The rows above it.
    pub row: usize,
    bit: usize,
    pub width: usize,
    /// The rows in each block.
    pub height: usize,
    pub blocks: usize,
    /// The lines between its first two blocks.
    gap: usize,
    /// Those of the first block. The others have headings if it has.
    pub headings: Headings<'a>,
    /// Whether its label is no later than the last.
    pub is_restart: bool,
}

#[derive(Default)]
pub struct Printout<'a> {
    bits: Bits,
    pub runs: Vec<Run<'a>>,
    pub rows: usize,
    /// The last step between the numbers in its headings.
    pub stride: Option<u64>,
    label: Option<u64>,
    repeated: Option<&'a str>,
}

impl<'a> Printout<'a> {
    /// At least one row, or the reason why not.
    pub async fn read(
        text: &'a str,
        reading: &'a Reading,
        progress: &Progress,
    ) -> Result<Self, CheckError> {
        let (mut printout, mut scanner) = (Self::default(), reading.scan(text));
        let (mut block, mut headings) = (None::<Run>, Headings::default());
        for count in 1usize.. {
            let Some((line, item)) = scanner.next() else { break };
            let width = scanner.row.len();
            let goes_on = matches!(item, Item::Row("")) && block.is_some_and(|b| b.width == width);
            if !goes_on && let Some(block) = block.take() {
                printout.push(block);
            }
            match item {
                Item::Fault(error) => return Err(error.into()),
                Item::Gap => {}
                Item::Heading(line) => headings.add(line, printout.repeated),
                Item::Row(heading) => {
                    // A row's own number is no heading.
                    if heading.contains(char::is_alphabetic) {
                        headings.add(heading, printout.repeated);
                    }
                    let (row, bit) = (printout.rows, printout.bits.length);
                    let headings = std::mem::take(&mut headings);
                    let new = Run {
                        line,
                        row,
                        bit,
                        width,
                        height: 0,
                        blocks: 1,
                        gap: 0,
                        headings,
                        is_restart: false,
                    };
                    block.get_or_insert(new).height += 1;
                    printout.bits.extend(&scanner.row);
                    printout.rows += 1;
                }
            }
            if count.is_multiple_of(ROWS_A_SLICE) {
                progress.yield_if_due().await?;
            }
        }
        block.into_iter().for_each(|block| printout.push(block));
        if printout.runs.is_empty() { Err(PrintoutError::NoBoard.into()) } else { Ok(printout) }
    }

    fn push(&mut self, mut block: Run<'a>) {
        if let Some(label) = block.headings.label {
            block.is_restart = self.label.is_some_and(|last| label <= last);
            self.stride = self.label.and_then(|last| label.checked_sub(last)).or(self.stride);
            self.label = Some(label);
        }
        let is_alike = |last: &&mut Run| {
            (last.width, last.height, last.headings.is_any)
                == (block.width, block.height, block.headings.is_any)
        };
        if let Some(last) = self.runs.last_mut().filter(is_alike) {
            let titles = last.headings.title.zip(block.headings.title);
            if last.blocks == 1 && titles.is_some_and(|(first, next)| are_alike(first, next)) {
                self.repeated = block.headings.title.take();
                last.headings.title = None;
            }
            if !block.starts_section() {
                if last.blocks == 1 {
                    last.gap = block.line.saturating_sub(last.line + last.height);
                }
                last.blocks += 1;
                return;
            }
        }
        self.runs.push(block);
    }

    /// The runs that have rows in `rows`.
    pub fn runs_in(&self, rows: std::ops::Range<usize>) -> &[Run<'a>] {
        let first = self.runs.partition_point(|run| run.end() <= rows.start);
        &self.runs[first..self.runs.partition_point(|run| run.row < rows.end).max(first)]
    }

    pub fn run_at(&self, row: usize) -> &Run<'a> {
        &self.runs[self.runs.partition_point(|run| run.end() <= row)]
    }

    pub fn boards(&self, row: usize, size: Size, count: usize) -> Boards<'_> {
        let run = self.run_at(row);
        Boards {
            bits: &self.bits,
            start: run.bit + (row - run.row) * run.width,
            size,
            count,
            is_erratic: false,
        }
    }
}

impl Run<'_> {
    /// The first row past it.
    pub fn end(&self) -> usize {
        self.row + self.height * self.blocks
    }

    /// The line of one of its rows, if its blocks are evenly spaced.
    pub fn line_of(&self, row: usize) -> usize {
        let above = row - self.row;
        self.line + above + above / self.height * self.gap
    }

    pub fn starts_section(&self) -> bool {
        self.headings.title.is_some() || self.is_restart
    }
}
