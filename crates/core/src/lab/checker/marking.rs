//! Compares each section's boards with the generations that they stand for.

use std::ops::RangeInclusive;

use super::{
    CheckError, Difference, Finding, Pass, Place, PrintoutError, Stop, Task,
    boards::Boards,
    diagnosis::{Case, Evidence},
    generations::{Agreement, Schedule, advanced, compare},
    reading::{CaptionChange, Printout},
    sections::{self, Division, MAX_STARTS, Section},
};
use crate::life::{self, Rect};

/// One reading of a printout, beside the real generations.
pub struct Marking<'a> {
    task: Task<'a>,
    printout: &'a Printout<'a>,
    pub division: Division<'a>,
    marks: Vec<Mark<'a>>,
}

/// How far a section is right.
struct Mark<'a> {
    /// Its boards, without those that are only printed again.
    boards: Boards<'a>,
    /// Those of `boards` that say anything new.
    telling: Boards<'a>,
    schedule: Schedule,
    agreement: Agreement,
}

impl Mark<'_> {
    fn is_right(&self) -> bool {
        self.agreement.right == self.boards.count
    }

    fn last_generation(&self) -> u64 {
        self.schedule.generation(self.boards.count - 1)
    }
}

impl<'a> Marking<'a> {
    /// `height` is that of the boards, where there is no start and the blocks do not show it.
    pub async fn new(
        task: Task<'a>,
        printout: &'a Printout<'a>,
        height: Option<usize>,
    ) -> Result<Self, CheckError> {
        let Task { starts, options, progress } = task;
        let division = match starts {
            [] => sections::of_own_starts(printout, height, options, progress).await?,
            _ => sections::of_starts(printout, starts, options, progress).await?,
        };
        let mut marks = Vec::new();
        for section in &division.sections {
            marks.push(mark_section(task, printout, section).await?);
        }
        Ok(Self { task, printout, division, marks })
    }

    /// How many steps are right, in all sections together.
    pub fn right_steps(&self) -> usize {
        let steps = |mark: &Mark| {
            mark.agreement.right.saturating_sub(usize::from(mark.schedule.first == 0))
        };
        self.marks.iter().map(steps).sum()
    }

    /// Whether there is a wrong board, and the first is nearly right.
    pub fn is_near(&self) -> bool {
        self.first_wrong().is_some_and(|index| self.marks[index].agreement.is_near)
    }

    pub fn passes(&self) -> bool {
        self.first_wrong().is_none() && self.stop().is_none() && self.division.broken_end.is_none()
    }

    /// The lines from the first row of each section to its last.
    pub fn extents(&self) -> Vec<RangeInclusive<usize>> {
        let line = |row| self.printout.line_of(row);
        let sections = self.division.sections.iter();
        sections.map(|section| line(section.row)..=line(section.end() - 1)).collect()
    }

    /// What there is to report. This runs the flawed programs, which takes far longer than marking.
    pub async fn finding(&self, has_fixed_symbols: bool) -> Result<Finding, CheckError> {
        let Task { options, progress, .. } = self.task;
        let mut evidence = Vec::new();
        for (section, mark) in self.division.sections.iter().zip(&self.marks) {
            evidence.push(Evidence::new(&section.start, mark.telling, mark.schedule.first)?);
        }
        let is_auto = self.task.is_auto();
        let case = Case { evidence, options, is_auto, has_fixed_symbols, progress };
        if let Some(index) = self.first_wrong() {
            return Ok(Finding::Wrong(Box::new(self.difference(index, &case).await?)));
        }
        if let Some(stop) = self.stop() {
            return Ok(Finding::Stops(stop));
        }
        Ok(Finding::Right(Pass {
            boards: self.marks.iter().map(|mark| mark.boards.count).sum(),
            sections: self.marks.len(),
            is_auto,
            first: self.marks.iter().map(|mark| mark.schedule.first).min().unwrap_or(0),
            last: self.marks.iter().map(Mark::last_generation).max().unwrap_or(0),
            untested: case.untested().await?,
        }))
    }

    fn first_wrong(&self) -> Option<usize> {
        self.marks.iter().position(|mark| !mark.is_right())
    }

    /// Where right boards do not go far enough.
    fn stop(&self) -> Option<Stop> {
        let Task { starts, options, .. } = self.task;
        let sections = &self.division.sections;
        // Nothing comes of an empty board, so a printout cannot vouch for itself with one.
        let is_void = |section: &Section| self.task.is_auto() && section.start.population() == 0;
        let is_short = |mark: &Mark| mark.last_generation() < options.goal().max(1);
        let (index, last) = if let Some(index) = sections.iter().position(is_void) {
            (index, Some(0))
        } else if let Some(index) = self.marks.iter().position(is_short) {
            (index, Some(self.marks[index].last_generation()))
        } else if sections.len() < starts.len() {
            (sections.len(), None)
        } else {
            return None;
        };
        let end = sections.get(index).map_or(self.printout.rows, Section::end);
        Some(Stop {
            place: self.place(index, end - 1),
            last,
            missing: last.unwrap_or(0) + options.interval(),
            goal: options.generations,
            is_auto: self.task.is_auto(),
            lacks_interval: options.every.is_none(),
        })
    }

    async fn difference(&self, index: usize, case: &Case<'_>) -> Result<Difference, CheckError> {
        let Task { starts, options, progress } = self.task;
        let section = &self.division.sections[index];
        let boards = self.marks[index].boards;
        let mut likely_intervals = Vec::from_iter(self.printout.stride);
        if let Some(last) = options.generations {
            let count = boards.count as u64;
            likely_intervals.extend([last / count, last / (count - 1).max(1)]);
        }
        // Whether generation 0 is printed is told by the mistake, or else by which way goes further.
        let (diagnosis, first) = case.diagnose(index, &likely_intervals).await?;
        let schedule = Schedule { first, every: options.interval() };
        let right = compare(&section.start, boards, schedule, progress).await?.right;
        let generation = schedule.generation(right);
        let row = section.row + boards.position(right) * boards.size.height();

        let run = self.printout.run_at(row);
        let is_titled = run.row == row && run.starts_section();
        let is_in_the_middle = right > 1 && right + 1 < boards.count;
        if is_titled && is_in_the_middle && starts.len() == 1 && !diagnosis.is_explained() {
            return Err(PrintoutError::ExtraSection { line: self.printout.line_of(row) }.into());
        }
        let before = match generation {
            0 => None,
            _ => Some(advanced(&section.start, generation - 1, progress).await?),
        };
        let expected = match &before {
            None => section.start.cells(Rect::PLANE)?,
            Some(before) => advanced(before, 1, progress).await?.cells(Rect::PLANE)?,
        };
        Ok(Difference {
            place: self.place(index, row),
            index: boards.position(right),
            generation,
            size: super::size_of(&section.start)?,
            expected,
            printed_size: boards.size,
            printed: boards.cells(right),
            before,
            diagnosis,
        })
    }

    fn place(&self, section: usize, row: usize) -> Place {
        let sections = &self.division.sections;
        Place {
            section,
            sections: sections.len().max(self.task.starts.len()),
            title: sections.get(section).and_then(|section| section.title.clone()),
            line: self.printout.line_of(row),
        }
    }
}

/// Settles which of the section's boards are only printed again, and whether it has generation 0.
async fn mark_section<'a>(
    task: Task<'_>,
    printout: &Printout<'_>,
    section: &Section<'a>,
) -> Result<Mark<'a>, CheckError> {
    let caption_change = |boards: Boards, index: usize| {
        printout.caption_change(section.row + boards.position(index) * boards.size.height())
    };
    // A board that the program numbers as another generation is no repeat.
    let is_repeat = |boards: Boards, index: usize| {
        boards.are_same(index - 1, index)
            && caption_change(boards, index) != CaptionChange::Renumbered
    };

    let mut boards = section.boards;
    let first_step = (1..boards.count).take(MAX_STARTS).find(|&index| !boards.are_same(0, index));
    for _ in 1..first_step.unwrap_or(0) {
        if is_repeat(boards, 1) {
            boards = boards.without_first();
        }
    }
    let mut choices = vec![boards];
    let last = boards.count - 1;
    if first_step.is_some() && last > 1 {
        if is_repeat(boards, last) && !boards.are_same(last - 2, last) {
            choices.push(boards.without_last());
        }
        if caption_change(boards, 2) == CaptionChange::Reworded {
            choices.extend(boards.without_doubles());
        }
    } else if last == 1 && is_repeat(boards, 1) && caption_change(boards, 1) != CaptionChange::Same
    {
        choices.push(boards.without_last());
    }
    // With echoes, the first board as it stands may still be the better choice.
    if boards.count < section.boards.count {
        choices.push(section.boards);
    }

    let mut best = mark_boards(task, printout, section, choices[0]).await?;
    for &boards in &choices[1..] {
        if best.is_right() {
            break;
        }
        let mark = mark_boards(task, printout, section, boards).await?;
        let is_only_start = mark.last_generation() == 0;
        if (mark.is_right() && !is_only_start) || mark.agreement.right > best.agreement.right {
            best = mark;
        }
    }
    Ok(best)
}

/// Marks the boards with generation 0 or without it, whichever goes further.
async fn mark_boards<'a>(
    task: Task<'_>,
    printout: &Printout<'_>,
    section: &Section<'_>,
    boards: Boards<'a>,
) -> Result<Mark<'a>, CheckError> {
    let Task { options, progress, .. } = task;
    let every = options.interval();
    let span = every.checked_mul(boards.count as u64).ok_or(life::Error::Generations)?;
    // A still life fits both ways, and then its heading or its length decides. Headings that only
    // count the boards from 0 do not mean generation 0.
    let labels_are_generations = boards.count == 1 || printout.stride == Some(every);
    let is_labelled_0 = labels_are_generations && section.label == Some(0);
    let has_spare_board =
        options.generations.is_some() && span > options.goal() && boards.count > 1;
    let firsts = if task.is_auto() {
        vec![0]
    } else if is_labelled_0 || has_spare_board {
        vec![0, every]
    } else {
        vec![every, 0]
    };

    let telling = boards.until_cycle(progress).await?;
    let schedule = Schedule { first: firsts[0], every };
    let mut best = Mark { boards, telling, schedule, agreement: Agreement::default() };
    for first in firsts {
        let schedule = Schedule { first, every };
        let mut agreement = compare(&section.start, telling, schedule, progress).await?;
        if agreement.right == telling.count {
            agreement.right = boards.count;
            return Ok(Mark { schedule, agreement, ..best });
        }
        if (agreement.right, agreement.is_near) > (best.agreement.right, best.agreement.is_near) {
            best = Mark { schedule, agreement, ..best };
        }
    }
    Ok(best)
}
