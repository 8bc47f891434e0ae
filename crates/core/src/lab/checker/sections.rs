//! Divides a printout's rows into boards, and its boards into a section for each start.

use super::{
    CheckError, Options, PrintoutError,
    boards::Boards,
    generations::{Schedule, compare},
    reading::{Printout, Run},
};
use crate::life::{Edges, Progress, Rule, Shape, Size, Topology, Universe};

/// A program may print its start this many times before the first step.
pub const MAX_STARTS: usize = 3;

pub struct Section<'a> {
    pub start: Universe,
    /// Their size is the start's, or that with its sides swapped.
    pub boards: Boards<'a>,
    /// The number of rows above it.
    pub row: usize,
    pub title: Option<String>,
    /// The generation that the heading of its first board gives.
    pub label: Option<u64>,
}

#[derive(Default)]
pub struct Division<'a> {
    pub sections: Vec<Section<'a>>,
    /// What is wrong with the last rows, if the printout breaks off inside a board.
    pub broken_end: Option<PrintoutError>,
    /// The first place where a gap or a heading stands inside a board. Right boards are right all
    /// the same, but wrong ones may only have been cut in the wrong places.
    pub misalignment: Option<PrintoutError>,
}

impl<'a> Section<'a> {
    fn new(printout: &'a Printout, start: Universe, row: usize, size: Size, count: usize) -> Self {
        let run = printout.run_at(row);
        let headings = if run.row == row { run.headings } else { Default::default() };
        let boards = printout.boards(row, size, count);
        Self { start, boards, row, title: headings.name(), label: headings.label }
    }

    /// The first row past it.
    pub fn end(&self) -> usize {
        self.row + self.boards.count * self.boards.size.height()
    }
}

impl<'a> Division<'a> {
    fn add(&mut self, printout: &Printout, section: Section<'a>) {
        let size = section.boards.size;
        let is_cut = |run: &&Run| !run.height.is_multiple_of(size.height());
        let runs = printout.runs_in(section.row..section.end());
        // The first and the last block may be shared with other sections, or break off.
        let is_own = |run: &&Run| run.row >= section.row && run.row + run.height <= section.end();
        let cut = runs.iter().filter(is_own).find(is_cut);
        if let Some(run) = cut {
            let line = printout.line_of(run.row);
            self.misalignment.get_or_insert(PrintoutError::Height { line, rows: run.height, size });
        }
        self.sections.push(section);
    }

    /// Accounts for the rows from `row` on, which make no board of this size. Only a printout that
    /// breaks off in its last board may have any.
    fn end_at(mut self, printout: &Printout, row: usize, size: Size) -> Result<Self, CheckError> {
        let end = end_of_width(printout, row, size.width());
        let line = printout.line_of(row);
        let error = if let Some((line, cells)) = printout.ragged
            && end > row
        {
            PrintoutError::Width { line, cells, size }
        } else if let Some(misalignment) = &self.misalignment {
            misalignment.clone()
        } else if end > row {
            PrintoutError::Height { line, rows: end - row, size }
        } else if row > 0 && printout.run_at(row).headings.title.is_some() {
            PrintoutError::ExtraSection { line }
        } else {
            PrintoutError::Width { line, cells: printout.run_at(row).width, size }
        };
        if end < printout.rows || self.sections.is_empty() {
            return Err(error.into());
        }
        self.broken_end = Some(error);
        Ok(self)
    }
}

/// The first row from `row` on that has another width.
fn end_of_width(printout: &Printout, row: usize, width: usize) -> usize {
    let other = printout.runs_in(row..printout.rows).iter().find(|run| run.width != width);
    other.map_or(printout.rows, |run| run.row.max(row))
}

/// A section for each start, as far as the printout goes.
pub async fn of_starts<'a>(
    printout: &'a Printout<'a>,
    starts: &[Universe],
    options: &Options,
    progress: &Progress,
) -> Result<Division<'a>, CheckError> {
    let is_whole = |division: &Division| division.broken_end.is_none();
    let sizes = starts.iter().map(super::size_of).collect::<Result<Vec<_>, _>>()?;
    let upright = divide(printout, starts, &sizes, options, progress).await;
    if upright.as_ref().is_ok_and(is_whole) {
        return upright;
    }
    // A program that swaps rows and columns prints rows as long as the board is high.
    let swapped = sizes.iter().map(|size| Size::new(size.height() as u64, size.width() as u64));
    let swapped = swapped.collect::<Result<Vec<_>, _>>()?;
    match divide(printout, starts, &swapped, options, progress).await {
        Ok(division) if is_whole(&division) => Ok(division),
        _ => upright,
    }
}

async fn divide<'a>(
    printout: &'a Printout<'a>,
    starts: &[Universe],
    sizes: &[Size],
    options: &Options,
    progress: &Progress,
) -> Result<Division<'a>, CheckError> {
    let mut division = Division::default();
    let mut row = 0;
    for (index, (start, &size)) in starts.iter().zip(sizes).enumerate() {
        let end = end_of_width(printout, row, size.width());
        let count = (end - row) / size.height();
        let mut section = Section::new(printout, start.clone(), row, size, count);
        let same_width = sizes[index..].iter().take_while(|next| next.width() == size.width());
        let sizes = &sizes[index..][..same_width.count()];
        if sizes.len() > 1 && count > 0 {
            let earlier = division.sections.last().map(|section| section.boards.count);
            let split = Split { printout, section: &section, sizes, end, options, progress };
            section.boards.count = split.count(&starts[index + 1], earlier).await?;
        }
        row = section.end();
        if count > 0 {
            division.add(printout, section);
        }
        if row == printout.rows {
            break;
        }
        let has_spare_rows = row < end && sizes.len() == 1;
        if index + 1 == starts.len() || count == 0 || has_spare_rows {
            return division.end_at(printout, row, size);
        }
    }
    Ok(division)
}

/// A section whose rows are as wide as the next one's, so that its end has to be found.
struct Split<'a> {
    printout: &'a Printout<'a>,
    /// The section, with every board that it could have.
    section: &'a Section<'a>,
    /// Its size, and those of the sections after it that have its width.
    sizes: &'a [Size],
    /// The first row of another width.
    end: usize,
    options: &'a Options,
    progress: &'a Progress,
}

impl Split<'_> {
    /// The section's number of boards. `earlier` is that of the section before.
    async fn count(&self, next: &Universe, earlier: Option<usize>) -> Result<usize, CheckError> {
        if let Some(count) = self.count_by_layout() {
            return Ok(count);
        }
        let Self { printout, section, sizes, end, options, .. } = *self;
        let rows = end - section.row;
        let all_heights: usize = sizes.iter().map(|size| size.height()).sum();
        let equal_share = rows.is_multiple_of(all_heights).then_some(rows / all_heights);
        let right = self.right_boards(&section.start, section.boards).await?;

        // The section ends where its right boards give way to those of the next start.
        for count in equal_share.into_iter().chain([right]) {
            let next_row = section.row + count * sizes[0].height();
            if (1..=right).contains(&count)
                && next_row + sizes[1].height() <= end
                && self.right_boards(next, printout.boards(next_row, sizes[1], 1)).await? == 1
            {
                return Ok(count);
            }
        }
        if right == section.boards.count {
            return Ok(right);
        }
        let asked = options.generations.map(|last| (last / options.interval()) as usize);
        match equal_share.or(earlier).or(asked) {
            Some(count) => Ok(count.clamp(1, section.boards.count)),
            None => Err(PrintoutError::NoEnd { line: printout.line_of(section.row) }.into()),
        }
    }

    /// The number of boards before the next title, or before the first board of the next height.
    fn count_by_layout(&self) -> Option<usize> {
        let Self { printout, section, sizes, end, .. } = *self;
        let height = sizes[0].height();
        let runs = printout.runs_in(section.row..end);
        let later = || runs.iter().filter(|run| run.row > section.row);
        let mut boundaries = Vec::new();
        let titled = Vec::from_iter(later().filter(|run| run.starts_section()).take(sizes.len()));
        // More titles than sections say nothing of where a section ends.
        if titled.len() < sizes.len() {
            boundaries.extend(titled.first().copied());
        }
        if let Some(resized) = later().find(|run| run.height != height)
            && runs[0].height == height
            && resized.height == sizes[1].height()
        {
            boundaries.push(resized);
        }
        let rows_before = boundaries.iter().map(|run| run.row - section.row);
        rows_before.filter(|rows| rows.is_multiple_of(height)).map(|rows| rows / height).min()
    }

    /// How many boards are right, with or without generation 0.
    async fn right_boards(
        &self,
        start: &Universe,
        boards: Boards<'_>,
    ) -> Result<usize, CheckError> {
        let every = self.options.interval();
        let mut most = 0;
        for first in [every, 0] {
            let agreement =
                compare(start, boards, Schedule { first, every }, self.progress).await?;
            most = most.max(agreement.right);
        }
        Ok(most)
    }
}

/// Sections that start from their own first boards. Without a `height`, each block is a board.
pub async fn of_own_starts<'a>(
    printout: &'a Printout<'a>,
    height: Option<usize>,
    options: &Options,
    progress: &Progress,
) -> Result<Division<'a>, CheckError> {
    let mut parts: Vec<Part> = Vec::new();
    for run in &printout.runs {
        if let Some(part) = parts.last_mut()
            && part.goes_on_into(run, printout, height, options, progress).await?
        {
            part.end = run.end();
            continue;
        }
        let own_size = Size::new(run.width as u64, height.unwrap_or(run.height) as u64);
        let size = options.auto.size.map_or(own_size, Ok)?;
        if run.width != size.width() {
            let line = printout.line_of(run.row);
            return Err(PrintoutError::Width { line, cells: run.width, size }.into());
        }
        parts.push(Part { row: run.row, end: run.end(), size });
    }

    // Shapes of one size, without titles, show only by being as long as the others put together.
    let is_titled = parts.iter().skip(1).any(|part| printout.run_at(part.row).starts_section());
    let usual_count = match parts[..] {
        _ if is_titled => None,
        [_] => options.generations.map(|last| (last / options.interval()) as usize + 1),
        _ => parts.iter().map(Part::count).min(),
    };
    let mut division = Division::default();
    for part in parts {
        let divides = |&usual: &usize| usual > 1 && part.count().is_multiple_of(usual);
        let count = usual_count.filter(divides).unwrap_or(part.count());
        let mut row = part.row;
        while count > 0 && row + count * part.size.height() <= part.end {
            let start = own_start(printout.boards(row, part.size, 1), options)?;
            division.add(printout, Section::new(printout, start, row, part.size, count));
            row += count * part.size.height();
        }
        if row < part.end {
            if part.end < printout.rows {
                let error = PrintoutError::Height {
                    line: printout.line_of(row),
                    rows: part.end - row,
                    size: part.size,
                };
                return Err(error.into());
            }
            return division.end_at(printout, row, part.size);
        }
    }
    Ok(division)
}

/// Rows that are boards of one size, with no new shape among them.
struct Part {
    row: usize,
    end: usize,
    size: Size,
}

impl Part {
    fn count(&self) -> usize {
        (self.end - self.row) / self.size.height()
    }

    /// Whether the run that follows holds more boards of the same shape.
    async fn goes_on_into(
        &self,
        run: &Run<'_>,
        printout: &Printout<'_>,
        height: Option<usize>,
        options: &Options,
        progress: &Progress,
    ) -> Result<bool, CheckError> {
        let board_height = self.size.height();
        let is_last_block = run.end() == printout.rows && run.blocks == 1;
        let is_broken_off = is_last_block && run.height < board_height;
        let has_height = height.is_some() || run.height == board_height || is_broken_off;
        if run.width != self.size.width() || !has_height {
            return Ok(false);
        }
        let is_between_boards = (self.end - self.row).is_multiple_of(board_height);
        if !run.starts_section() || !is_between_boards || run.height < board_height {
            return Ok(true);
        }
        // A title starts nothing new if its board is an echo, or follows from the last one.
        let pair = printout.boards(run.row - board_height, self.size, 2);
        if pair.are_same(0, 1) {
            let so_far = printout.boards(self.row, self.size, self.count());
            let has_only_start = so_far.count < MAX_STARTS && so_far.are_same(0, so_far.count - 1);
            return Ok(has_only_start || is_last_block);
        }
        let schedule = Schedule { first: 0, every: options.interval() };
        Ok(compare(&own_start(pair, options)?, pair, schedule, progress).await?.right == 2)
    }
}

/// The first of the boards, as a start.
fn own_start(boards: Boards, options: &Options) -> Result<Universe, CheckError> {
    let rule = options.auto.rule.clone().unwrap_or(Rule::LIFE);
    let topology = Topology::new(options.auto.edges.unwrap_or(Edges::Dead), boards.size);
    let start = Universe::with_shape(rule, topology, &Shape::Cells(boards.cells(0)))?;
    super::size_of(&start)?;
    Ok(start)
}
