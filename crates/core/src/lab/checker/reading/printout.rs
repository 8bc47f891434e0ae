//! The rows that one reading finds, in blocks, with their headings.
//!
//! Nothing that looks like a board is passed over: a board that is skipped would be a board that is
//! not checked.

use std::ops::Range;

use super::{
    PrintoutError, Reading, Screen,
    headings::{Headings, are_alike, first_number},
    row_shape::Row,
    screen::is_stand_in,
    spacing::{Counter, Misfit},
    spelling::is_uniform,
};
use crate::{
    formats::grid::pieces,
    lab::checker::boards::{Bits, Boards},
    life::{self, Progress, Size},
};

const LINES_A_SLICE: usize = 512;
/// This many lines in a row make a board, even if their width or one of their symbols is not the
/// expected one. Fewer may be rulings or numbers.
const LEAST_ODD_ROWS: usize = 3;

/// Blocks of rows that have one size and are evenly spaced. A block ends at a heading or a gap.
#[derive(Clone, Copy, Default)]
pub struct Run<'a> {
    /// The number of rows above it.
    pub row: usize,
    pub width: usize,
    /// The number of rows in each block.
    pub height: usize,
    pub blocks: usize,
    /// Those of the first block.
    pub headings: Headings<'a>,
    /// Whether its label is earlier than the last one.
    is_restart: bool,
    /// How the caption of each block differs from that of the block before.
    pub caption: CaptionChange,
    first_line: usize,
    first_bit: usize,
    lines_a_row: usize,
    lines_a_block: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CaptionChange {
    #[default]
    Same,
    /// `Generation 3` follows `Generation 2`.
    Renumbered,
    /// `Final board` follows `Generation 3`.
    Reworded,
}

#[derive(Clone)]
pub struct Printout<'a> {
    screen: &'a Screen<'a>,
    pub bits: Bits,
    pub runs: Vec<Run<'a>>,
    pub rows: usize,
    /// The last step between the numbers in its headings.
    pub stride: Option<u64>,
    /// Whether its rows are not all the same, as those of an empty board or of rulings are.
    pub is_varied: bool,
    /// Whether some row is all alive or all dead.
    pub has_uniform_rows: bool,
    /// Whether some line has both text and what may be a row.
    pub has_prompts: bool,
    /// The first line that is no row, but has most of one in it.
    pub lost_row: Option<usize>,
    /// Why the reading stopped before the end of the text.
    pub fault: Option<PrintoutError>,
    /// The line and the width of the first line right below a row that is too long or too short.
    pub ragged: Option<(usize, usize)>,
}

impl<'a> Printout<'a> {
    /// `None` if the reading's spacing does not fit the text.
    pub async fn read(
        screen: &'a Screen<'a>,
        reading: Reading<'a, '_>,
        progress: &Progress,
    ) -> Result<Option<Self>, life::Error> {
        let mut reader = Reader::new(screen, reading);
        for (count, piece) in (1usize..).zip(pieces(reading.text)) {
            if reader.add_line(piece.line, piece.text).is_err() {
                return Ok(None);
            }
            if reader.printout.fault.is_some() {
                break;
            }
            if count.is_multiple_of(LINES_A_SLICE) {
                progress.yield_if_due().await?;
            }
        }
        Ok(reader.finish().ok())
    }

    /// The runs that have rows in `rows`.
    pub fn runs_in(&self, rows: Range<usize>) -> &[Run<'a>] {
        let first = self.runs.partition_point(|run| run.end() <= rows.start);
        let end = self.runs.partition_point(|run| run.row < rows.end);
        &self.runs[first..end.max(first)]
    }

    pub fn run_at(&self, row: usize) -> &Run<'a> {
        &self.runs[self.runs.partition_point(|run| run.end() <= row)]
    }

    /// The line of the file that holds this row.
    pub fn line_of(&self, row: usize) -> usize {
        let run = self.run_at(row);
        let block = (row - run.row) / run.height;
        let row_in_block = (row - run.row) % run.height;
        let line = run.first_line + block * run.lines_a_block + row_in_block * run.lines_a_row;
        self.screen.line_in_file(line)
    }

    /// How the caption above this row differs from the caption before.
    pub fn caption_change(&self, row: usize) -> CaptionChange {
        let run = self.run_at(row);
        let starts_block = (row - run.row).is_multiple_of(run.height);
        if starts_block { run.caption } else { CaptionChange::Same }
    }

    pub fn boards(&self, row: usize, size: Size, count: usize) -> Boards<'_> {
        let run = self.run_at(row);
        Boards::new(&self.bits, run.first_bit + (row - run.row) * run.width, size, count)
    }
}

impl Run<'_> {
    /// The first row past it.
    pub fn end(&self) -> usize {
        self.row + self.height * self.blocks
    }

    pub fn starts_section(&self) -> bool {
        self.headings.title.is_some() || self.is_restart
    }

    /// Adds the block to the run, if it is like the run's own and comes where the next is due.
    fn absorb(&mut self, block: &Run) -> bool {
        let form = |run: &Run| (run.width, run.height, run.lines_a_row, run.caption);
        let distance = block.first_line - self.first_line;
        let is_due = self.blocks == 1 || distance == self.blocks * self.lines_a_block;
        if form(self) != form(block) || !is_due || block.starts_section() {
            return false;
        }
        self.lines_a_block = distance / self.blocks;
        self.blocks += 1;
        true
    }
}

/// A [`Printout`] in the making.
struct Reader<'a, 'shape> {
    reading: Reading<'a, 'shape>,
    printout: Printout<'a>,
    counter: Option<Counter<'a>>,
    symbols: Vec<char>,
    first_row: Vec<bool>,
    last_row_line: usize,
    block: Option<Run<'a>>,
    /// The latest rows, while they have a width that is not expected and are too few for a board.
    odd_rows: Vec<Row<'a>>,
    /// The line and the stray symbol of the latest lines, while each would be a row but for it.
    spoilt_rows: Vec<(usize, char)>,
    /// What has been printed since the last block, and the line on which that began.
    headings: Headings<'a>,
    heading_line: Option<usize>,
    /// The headings of the last block, with the last label of any.
    previous: Headings<'a>,
    /// A title that stands over every board, and so starts no section.
    repeated_title: Option<&'a str>,
}

impl<'a, 'shape> Reader<'a, 'shape> {
    fn new(screen: &'a Screen<'a>, reading: Reading<'a, 'shape>) -> Self {
        let printout = Printout {
            screen,
            bits: Bits::default(),
            runs: Vec::new(),
            rows: 0,
            stride: None,
            is_varied: false,
            has_uniform_rows: false,
            has_prompts: false,
            lost_row: None,
            fault: None,
            ragged: None,
        };
        Self {
            reading,
            printout,
            counter: reading.spacing.map(|spacing| Counter::new(spacing, reading.shape.is_trimmed)),
            symbols: Vec::new(),
            first_row: Vec::new(),
            last_row_line: 0,
            block: None,
            odd_rows: Vec::new(),
            spoilt_rows: Vec::new(),
            headings: Headings::default(),
            heading_line: None,
            previous: Headings::default(),
            repeated_title: None,
        }
    }

    fn add_line(&mut self, line: usize, text: &'a str) -> Result<(), Misfit> {
        let shape = self.reading.shape;
        shape.read_symbols(text, &mut self.symbols);
        let found = shape.find_row(&self.symbols);
        self.printout.has_prompts |= found.as_ref().is_some_and(|found| found.shares_line());
        let Some(found) = found.filter(|found| found.counts_under(self.reading.prompts)) else {
            return self.add_other_line(line, text);
        };
        self.spoilt_rows.clear();
        let has_prompt = found.has_text_before && text.contains(char::is_alphabetic);
        let prompt = has_prompt.then(|| text.trim_end_matches(|c| !shape.is_foreign(c)));
        let row = Row { line, cells: found.cells, prompt };
        if !shape.widths.contains(&row.cells.len()) {
            return self.add_odd_row(row);
        }
        self.odd_rows.clear();
        let Some(counter) = &mut self.counter else {
            self.add_row(row);
            return Ok(());
        };
        if has_prompt {
            counter.restart()?;
        }
        for row in counter.add(row)? {
            self.add_row(row);
        }
        Ok(())
    }

    fn add_other_line(&mut self, line: usize, text: &'a str) -> Result<(), Misfit> {
        let shape = self.reading.shape;
        let line_in_file = self.printout.screen.line_in_file(line);
        match shape.strays_in_near_row(&self.symbols).as_deref() {
            Some([]) if shape.has_both_states(&self.symbols) => {
                self.printout.fault = Some(PrintoutError::OutOfLine { line: line_in_file });
            }
            Some(&[stray]) if self.printout.rows > 0 => {
                self.spoilt_rows.push((line_in_file, stray))
            }
            _ => self.spoilt_rows.clear(),
        }
        if self.spoilt_rows.len() == LEAST_ODD_ROWS {
            self.printout.fault = Some(match self.spoilt_rows[0] {
                (line, symbol) if is_stand_in(symbol) => PrintoutError::OutOfLine { line },
                (line, symbol) => PrintoutError::Symbol { line, symbol },
            });
        }
        if self.printout.lost_row.is_none() && shape.has_most_of_row(&self.symbols) {
            self.printout.lost_row = Some(line_in_file);
        }
        let is_heading = text.contains(char::is_alphanumeric);
        if is_heading {
            self.odd_rows.clear();
            self.headings.add(text, self.repeated_title);
            self.heading_line.get_or_insert(line);
        }
        match &mut self.counter {
            Some(counter) if is_heading || shape.is_trimmed => counter.restart(),
            _ => Ok(()),
        }
    }

    /// Takes a row whose width is not expected, once it proves to be part of a board.
    fn add_odd_row(&mut self, row: Row<'a>) -> Result<(), Misfit> {
        let width = row.cells.len();
        let is_below_row = self.printout.rows > 0 && row.line == self.last_row_line + 1;
        if is_below_row && self.block.is_some_and(|block| block.width == width) {
            self.add_row(row);
            return Ok(());
        }
        if is_below_row && self.printout.ragged.is_none() {
            self.printout.ragged = Some((self.printout.screen.line_in_file(row.line), width));
        }
        let is_next = |last: &Row| last.cells.len() == width && row.line <= last.line + 1;
        if !self.odd_rows.last().is_some_and(is_next) {
            self.odd_rows.clear();
        }
        self.odd_rows.push(row);
        let is_invisible = self.reading.shape.has_blank_dead_cells()
            && self.odd_rows.last().is_some_and(|row| !row.cells.contains(&true));
        if self.odd_rows.len() >= LEAST_ODD_ROWS && !is_invisible {
            // Rows must be added from the top down, so the counter may not hold on to earlier ones.
            if let Some(counter) = &mut self.counter {
                counter.restart()?;
            }
            for row in std::mem::take(&mut self.odd_rows) {
                self.add_row(row);
            }
        }
        Ok(())
    }

    fn add_row(&mut self, row: Row<'a>) {
        let distance = row.line - self.last_row_line;
        // Text on the row's own line, as in `Row 3: [0, 1, 0]`, does not part it from the last.
        let is_headed = row.prompt.is_some() || self.heading_line.is_some_and(|at| at < row.line);
        let continues = |block: &Run| {
            block.width == row.cells.len() && (block.height == 1 || distance == block.lines_a_row)
        };
        if is_headed || !self.block.as_ref().is_some_and(continues) {
            self.end_block();
        }
        if let Some(prompt) = row.prompt {
            self.headings.add(prompt, self.repeated_title);
        }
        let block = self.block.get_or_insert_with(|| Run {
            row: self.printout.rows,
            width: row.cells.len(),
            blocks: 1,
            headings: self.headings,
            first_line: row.line,
            first_bit: self.printout.bits.length,
            ..Run::default()
        });
        if block.height == 1 {
            block.lines_a_row = distance;
        }
        block.height += 1;
        self.headings = Headings::default();
        self.heading_line = None;
        self.last_row_line = row.line;

        let printout = &mut self.printout;
        printout.bits.extend(&row.cells);
        printout.rows += 1;
        printout.has_uniform_rows |= is_uniform(&row.cells);
        if self.first_row.len() != row.cells.len() {
            self.first_row = row.cells;
        } else if !printout.is_varied {
            printout.is_varied = self.first_row != row.cells;
        }
    }

    fn end_block(&mut self) {
        let Some(mut block) = self.block.take() else { return };
        let previous = self.previous;
        self.previous =
            Headings { label: block.headings.label.or(previous.label), ..block.headings };
        if let (Some(last), Some(label)) = (previous.label, block.headings.label) {
            block.is_restart = label < last;
            self.printout.stride = label.checked_sub(last).or(self.printout.stride);
        }
        block.caption = match (previous.caption, block.headings.caption) {
            (None, None) => CaptionChange::Same,
            (Some(last), Some(caption)) if are_alike(last, caption) => {
                let is_same = first_number(last) == first_number(caption);
                if is_same { CaptionChange::Same } else { CaptionChange::Renumbered }
            }
            _ => CaptionChange::Reworded,
        };
        if let Some(last) = self.printout.runs.last_mut() {
            if let (Some(last_title), Some(title)) = (previous.title, block.headings.title)
                && are_alike(last_title, title)
                && (last.width, last.height) == (block.width, block.height)
            {
                self.repeated_title = block.headings.title.take();
                last.headings.title = None;
            }
            if last.absorb(&block) {
                return;
            }
        }
        self.printout.runs.push(block);
    }

    fn finish(mut self) -> Result<Printout<'a>, Misfit> {
        if let Some(mut counter) = self.counter.take() {
            for row in counter.finish()? {
                self.add_row(row);
            }
        }
        self.end_block();
        Ok(self.printout)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        lab::checker::reading::{PromptedRows, RowShape, Spacing},
        life::job::finish,
    };

    #[test]
    fn rows_stay_in_order_when_a_wider_board_interrupts_one() {
        let text = "+o+\n+o+\n+oo+\n+oo+\n+oo+\n+o+\n";
        let screen = Screen::of(text).unwrap();
        let mut printouts = 0;
        for shape in RowShape::candidates(text, &[3]) {
            let spacings = Spacing::candidates(3, false).into_iter().map(Some);
            for spacing in spacings.chain([None]) {
                let reading = Reading { text, shape: &shape, prompts: PromptedRows::All, spacing };
                let read = finish(Printout::read(&screen, reading, &Progress::default()));
                let Some(printout) = read.unwrap() else { continue };
                let lines: Vec<_> = (0..printout.rows).map(|row| printout.line_of(row)).collect();
                assert!(lines.is_sorted(), "{lines:?}");
                printouts += 1;
            }
        }
        assert!(printouts > 0);
    }
}
