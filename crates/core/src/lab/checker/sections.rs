//! Divides a printout's rows into boards, and its boards into a section for each start.

use super::{
    Auto, CheckError, Options, PrintoutError,
    boards::Boards,
    generations::right_boards,
    headings,
    printout::{Printout, Run},
};
use crate::life::{Edges, Progress, Rule, Shape, Size, Topology, Universe};

pub struct Section<'a> {
    pub start: Universe,
    /// Their size is the start's, or that with its sides swapped.
    pub boards: Boards<'a>,
    /// The rows above it.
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
}

impl<'a> Section<'a> {
    fn new(printout: &'a Printout, start: Universe, row: usize, size: Size, count: usize) -> Self {
        let run = printout.run_at(row);
        let own = Some(run.headings).filter(|_| run.row == row).unwrap_or_default();
        let (title, label) = (own.title.map(headings::name), own.label);
        Self { start, boards: printout.boards(row, size, count), row, title, label }
    }

    /// The first row past it.
    pub fn end(&self) -> usize {
        self.row + self.boards.count * self.boards.size.height()
    }
}

/// A section for each start, as far as the printout goes.
pub async fn of_starts<'a>(
    printout: &'a Printout<'a>,
    starts: &[Universe],
    options: &Options,
    progress: &Progress,
) -> Result<Division<'a>, CheckError> {
    let sizes = starts.iter().map(super::size_of).collect::<Result<Vec<_>, _>>()?;
    let upright = divide(printout, starts, &sizes, options, progress).await;
    if upright.as_ref().is_ok_and(|division| division.broken_end.is_none()) {
        return upright;
    }
    // A program that swaps rows and columns prints rows as long as the board is high.
    let swapped = sizes.iter().map(|size| Size::new(size.height() as u64, size.width() as u64));
    let swapped = swapped.collect::<Result<Vec<_>, _>>()?;
    let division = divide(printout, starts, &swapped, options, progress).await;
    division.ok().filter(|division| division.broken_end.is_none()).map_or(upright, Ok)
}

async fn divide<'a>(
    printout: &'a Printout<'a>,
    starts: &[Universe],
    sizes: &[Size],
    options: &Options,
    progress: &Progress,
) -> Result<Division<'a>, CheckError> {
    let (mut division, mut row) = (Division::default(), 0);
    for (index, (start, &size)) in starts.iter().zip(sizes).enumerate() {
        if row == printout.rows {
            break;
        }
        let runs = printout.runs_in(row..printout.rows);
        let end = runs
            .iter()
            .find(|run| run.width != size.width())
            .map_or(printout.rows, |run| run.row.max(row));
        let mut section =
            Section::new(printout, start.clone(), row, size, (end - row) / size.height());
        let alike = sizes[index..].iter().take_while(|next| next.width() == size.width());
        let alike = &sizes[index..][..alike.count()];
        if alike.len() > 1 {
            let earlier = division.sections.last().map(|section| section.boards.count);
            let split = Split { printout, section: &section, sizes: alike, end, options };
            section.boards.count = split.count(&starts[index + 1], earlier, progress).await?;
        }
        check_blocks(printout, row..if alike.len() > 1 { section.end() } else { end }, size)?;
        row = section.end();
        let is_last =
            index + 1 == starts.len() || section.boards.count == 0 || row < end && alike.len() == 1;
        division.sections.extend((section.boards.count > 0).then_some(section));
        if is_last && row < printout.rows {
            let error = leftover(printout, row, end, size);
            let is_break = printout.rows - row <= size.height()
                && printout.rows - end <= 1
                && printout.run_at(printout.rows - 1).width <= size.width();
            if !is_break || division.sections.is_empty() {
                return Err(error.into());
            }
            division.broken_end = Some(error);
            break;
        }
    }
    Ok(division)
}

/// What is wrong with the rows from `row` on, of which those before `end` have the right width.
fn leftover(printout: &Printout, row: usize, end: usize, size: Size) -> PrintoutError {
    if end == printout.rows {
        let line = printout.run_at(row).line_of(row);
        return PrintoutError::Height { line, rows: end - row, size };
    }
    let run = printout.run_at(end);
    if row == end && row > 0 && run.headings.title.is_some() && run.height > 1 {
        PrintoutError::ExtraSection { line: run.line }
    } else {
        PrintoutError::Width { line: run.line, cells: run.width, size }
    }
}

/// A heading never stands inside a board. Blank lines may, since some programs space their rows, but
/// where the rows do not add up they place the fault.
fn check_blocks(
    printout: &Printout,
    rows: std::ops::Range<usize>,
    size: Size,
) -> Result<(), PrintoutError> {
    let (height, runs) = (size.height(), printout.runs_in(rows.clone()));
    let is_inside = |row: usize| {
        row > rows.start && row < rows.end && !(row - rows.start).is_multiple_of(height)
    };
    let is_cut = |run: &Run| {
        run.headings.is_any
            && (is_inside(run.row) || run.blocks > 1 && is_inside(run.row + run.height))
    };
    let is_regular =
        |run: &Run| run.blocks > 1 && run.height > 1 && !height.is_multiple_of(run.height);
    let adds_up = rows.len().is_multiple_of(height);
    let is_misfit = |run: &&Run| !run.height.is_multiple_of(height);
    let ends_rows = |run: &Run| run.blocks == 1 && run.end() >= rows.end;
    let is_suspect = runs.iter().any(|run| is_cut(run) || is_regular(run) && is_misfit(&run))
        || !adds_up && runs.iter().any(|run| run.height > 1);
    match runs.iter().find(is_misfit).filter(|run| is_suspect && !ends_rows(run)) {
        Some(run) => Err(PrintoutError::Height { line: run.line, rows: run.height, size }),
        None => Ok(()),
    }
}

/// A section whose rows are as wide as the next one's, so that its end has to be found.
struct Split<'a> {
    printout: &'a Printout<'a>,
    /// With every board that it could have.
    section: &'a Section<'a>,
    /// Its size, and those of the sections after it that have its width.
    sizes: &'a [Size],
    /// The first row of another width.
    end: usize,
    options: &'a Options,
}

impl Split<'_> {
    /// The section's number of boards. `earlier` is that of the section before.
    async fn count(
        &self,
        next: &Universe,
        earlier: Option<usize>,
        progress: &Progress,
    ) -> Result<usize, CheckError> {
        let Self { printout, section, sizes, end, options } = *self;
        let (row, height, most) = (section.row, sizes[0].height(), section.boards.count);
        let boards_before = |run: &Run| {
            Some(run.row - row).filter(|rows| rows % height == 0).map(|rows| rows / height)
        };
        let later = || printout.runs_in(row..end).iter().filter(|run| run.row > row);
        let titled: Vec<_> = later().filter(|run| run.starts_section()).take(sizes.len()).collect();
        let resized = later()
            .find(|run| run.height != height)
            .filter(|run| printout.run_at(row).height == height && run.height == sizes[1].height());
        let marked = titled.first().copied().filter(|_| titled.len() < sizes.len());
        if let Some(count) = marked.into_iter().chain(resized).filter_map(boards_before).min() {
            return Ok(count);
        }

        let all_heights: usize = sizes.iter().map(|size| size.height()).sum();
        let equal = Some((end - row) / all_heights).filter(|_| (end - row) % all_heights == 0);
        let every = options.interval();
        let mut right = 0;
        for first in [every, 0] {
            right = right
                .max(right_boards(&section.start, section.boards, first, every, progress).await?);
        }
        for count in equal.into_iter().chain([right]).filter(|&count| (1..=right).contains(&count))
        {
            let at = row + count * height;
            for first in [every, 0].into_iter().filter(|_| at + sizes[1].height() <= end) {
                let boards = printout.boards(at, sizes[1], 1);
                if right_boards(next, boards, first, every, progress).await? == 1 {
                    return Ok(count);
                }
            }
        }
        let asked = options.generations.map(|last| (last / every) as usize);
        let count = (right == most).then_some(most).or(equal).or(earlier).or(asked);
        let line = printout.run_at(row).line_of(row);
        Ok(count.ok_or(PrintoutError::NoEnd { line })?.max(1).min(most))
    }
}

/// Sections that start from their own first boards. One ends at a title, or where the size changes.
pub fn of_own_starts<'a>(
    printout: &'a Printout<'a>,
    options: &Options,
) -> Result<Division<'a>, CheckError> {
    let auto = &options.auto;
    let goes_on = |above: &Run, run: &Run| {
        let is_alike = auto.size.is_some() || above.height == run.height;
        let is_broken = run.end() == printout.rows && run.blocks == 1 && run.height < above.height;
        above.width == run.width && (is_alike || is_broken) && !run.starts_section()
    };
    let (mut division, mut stretches) = (Division::default(), Vec::new());
    for runs in printout.runs.chunk_by(goes_on) {
        let (first, end) = (runs[0], runs[runs.len() - 1].end());
        let size = auto.size.map_or(Size::new(first.width as u64, first.height as u64), Ok)?;
        if first.width != size.width() {
            return Err(PrintoutError::Width { line: first.line, cells: first.width, size }.into());
        }
        check_blocks(printout, first.row..end, size)?;
        let count = (end - first.row) / size.height();
        let row = first.row + count * size.height();
        match (row < end).then(|| leftover(printout, row, printout.rows, size)) {
            Some(error) if end < printout.rows || count == 0 => return Err(error.into()),
            error => division.broken_end = error,
        }
        stretches.push((first, size, count));
    }
    // Shapes of one size, without titles, show only by being as long as the others put together.
    let asked = options.generations.map(|last| (last / options.interval()) as usize + 1);
    let shortest = stretches.iter().map(|&(.., count)| count).min().filter(|_| stretches.len() > 1);
    let is_titled = stretches.iter().skip(1).any(|(first, ..)| first.starts_section());
    let usual = shortest.or(asked).filter(|&usual| usual > 1 && !is_titled);
    for (first, size, count) in stretches {
        let length = usual.filter(|usual| count % usual == 0).unwrap_or(count);
        for row in (0..count / length).map(|part| first.row + part * length * size.height()) {
            let shape = Shape::Cells(printout.boards(row, size, 1).cells(0));
            let topology = Topology::new(auto.edges.unwrap_or(Edges::Dead), size);
            let Auto { rule, .. } = auto.clone();
            let start = Universe::with_shape(rule.unwrap_or(Rule::LIFE), topology, &shape)?;
            super::size_of(&start)?;
            division.sections.push(Section::new(printout, start, row, size, length));
        }
    }
    Ok(division)
}
