//! Compares each section's boards with the generations that they stand for.

use std::ops::RangeInclusive;

use super::{
    CheckError, Difference, Options, Outcome, Pass, Place, PrintoutError, Stop,
    boards::Boards,
    diagnosis::{Case, Evidence},
    generations::{advanced, right_boards},
    printout::{Printout, Reading},
    sections::{self, Division, Section},
};
use crate::life::{self, Progress, Rect, Universe};

pub struct Marked {
    pub outcome: Outcome,
    /// The lines of each section, if `Options::strict` needs them.
    pub extents: Vec<RangeInclusive<usize>>,
    /// See [`Reading::is_guess`].
    is_guess: bool,
}

/// How far a section is right.
#[derive(Clone, Copy)]
struct Mark {
    /// The generation of its first board.
    first: u64,
    /// The number of boards before the first wrong one.
    right: usize,
}

/// The outcome of one reading of the text.
pub async fn mark(
    starts: &[Universe],
    text: &str,
    reading: &Reading,
    options: &Options,
    progress: &Progress,
) -> Result<Marked, CheckError> {
    let printout = Printout::read(text, reading, progress).await?;
    let Division { sections, broken_end } = match starts {
        [] => sections::of_own_starts(&printout, options)?,
        _ => sections::of_starts(&printout, starts, options, progress).await?,
    };
    let is_auto = starts.is_empty();
    let (mut marks, mut evidence) = (Vec::new(), Vec::new());
    for section in &sections {
        let boards = section.boards.without_repeats(progress).await?;
        // Headings that count the boards from 0 do not mean generation 0.
        let is_dated = section.boards.count == 1 || printout.stride == Some(options.interval());
        let label = section.label.filter(|_| is_dated);
        marks.push(mark_section(section, boards, label, is_auto, options, progress).await?);
        evidence.push(Evidence::new(&section.start, boards)?);
    }
    let has_fixed_symbols = reading.layout.alphabet.is_fixed() && !reading.layout.has_blanks();
    let case = Case { evidence, options, is_auto, has_fixed_symbols, progress };
    let marking =
        Marking { text, reading, printout: &printout, sections, marks, case, starts: starts.len() };

    let outcome = marking.outcome().await?;
    let is_explained = match &outcome {
        Outcome::Right(_) => false,
        Outcome::Wrong(difference) => difference.diagnosis.is_explained(),
        Outcome::Stops(_) => options.generations.is_some() || starts.len() > 1,
    };
    if let Some(error) = broken_end.filter(|_| !is_explained) {
        return Err(error.into());
    }
    let extents = if options.strict { marking.extents().await? } else { Vec::new() };
    Ok(Marked { outcome, extents, is_guess: reading.is_guess() })
}

/// Of the readings of a printout that does not pass, the one that makes the most sense.
pub fn likeliest(results: Vec<Result<Marked, CheckError>>) -> Result<Marked, CheckError> {
    let sense = |result: &Result<Marked, CheckError>| match result {
        Ok(Marked { outcome: Outcome::Wrong(wrong), is_guess, .. }) => {
            let mistakes = wrong.diagnosis.mistakes().len();
            match wrong.diagnosis.is_explained() {
                true => (4, usize::from(mistakes < 2)),
                false if *is_guess && wrong.index == 0 => (0, 0),
                false => (2, wrong.place.section + wrong.index),
            }
        }
        Ok(_) => (5, 0),
        Err(_) => (1, 0),
    };
    let explained = results.iter().flatten().filter_map(|marked| match &marked.outcome {
        Outcome::Wrong(wrong) if wrong.diagnosis.is_explained() => Some(wrong.diagnosis.mistakes()),
        _ => None,
    });
    let explained: Vec<_> = explained.collect();
    let is_disputed = explained.iter().any(|mistakes| *mistakes != explained[0]);
    let is_blank =
        results.first().is_some_and(|first| first.as_ref().is_ok_and(|first| first.is_guess));
    let best =
        results.into_iter().rev().max_by_key(sense).unwrap_or(Err(PrintoutError::NoBoard.into()));
    if sense(&best).0 == 0 || is_blank && best.is_err() {
        return Err(PrintoutError::Blanks.into());
    }
    let mut best = best?;
    if let Outcome::Wrong(wrong) = &mut best.outcome {
        wrong.diagnosis.certain &= !is_disputed;
    }
    Ok(best)
}

/// Settles whether the section begins with its start. `new` are its boards without their repeats.
async fn mark_section(
    section: &Section<'_>,
    new: Boards<'_>,
    label: Option<u64>,
    is_auto: bool,
    options: &Options,
    progress: &Progress,
) -> Result<Mark, life::Error> {
    let (every, count) = (options.interval(), section.boards.count);
    every.checked_mul(count as u64).ok_or(life::Error::Generations)?;
    // A still life fits both ways, and then its heading or its length decides.
    let is_one_over = options.generations.is_some() && every * count as u64 > options.goal();
    let firsts = match label {
        _ if is_auto => &[0][..],
        Some(0) => &[0, every],
        _ if is_one_over && count > 1 => &[0, every],
        _ => &[every, 0],
    };
    let mut best = Mark { first: firsts[0], right: 0 };
    for &first in firsts {
        let right = right_boards(&section.start, new, first, every, progress).await?;
        if right == new.count {
            return Ok(Mark { first, right: count });
        } else if right > best.right {
            best = Mark { first, right };
        }
    }
    Ok(best)
}

struct Marking<'a> {
    text: &'a str,
    reading: &'a Reading,
    printout: &'a Printout<'a>,
    sections: Vec<Section<'a>>,
    marks: Vec<Mark>,
    case: Case<'a>,
    starts: usize,
}

impl Marking<'_> {
    async fn outcome(&self) -> Result<Outcome, CheckError> {
        let Case { options, .. } = self.case;
        let all = 0..self.sections.len();
        let is_wrong = |&index: &usize| self.marks[index].right < self.sections[index].boards.count;
        if let Some(index) = all.clone().find(is_wrong) {
            return Ok(Outcome::Wrong(Box::new(self.difference(index).await?)));
        }
        // Nothing comes of an empty board, so a printout cannot vouch for itself with one.
        let is_void =
            |&index: &usize| self.case.is_auto && self.sections[index].start.population() == 0;
        let is_short = |&index: &usize| self.last(index) < options.goal().max(1);
        if let Some(index) = all.clone().find(is_void) {
            return Ok(Outcome::Stops(self.stop(index, Some(0)).await?));
        } else if let Some(index) = all.clone().find(is_short) {
            return Ok(Outcome::Stops(self.stop(index, Some(self.last(index))).await?));
        } else if all.end < self.starts {
            return Ok(Outcome::Stops(self.stop(all.end, None).await?));
        }
        let firsts: Vec<u64> = self.marks.iter().map(|mark| mark.first).collect();
        Ok(Outcome::Right(Pass {
            boards: self.sections.iter().map(|section| section.boards.count).sum(),
            sections: all.end,
            is_auto: self.case.is_auto,
            first: firsts.iter().copied().min().unwrap_or(0),
            last: all.map(|index| self.last(index)).max().unwrap_or(0),
            untested: self.case.untested(&firsts).await?,
        }))
    }

    /// The generation of a section's last board.
    fn last(&self, index: usize) -> u64 {
        let steps = self.sections[index].boards.count as u64 - 1;
        self.marks[index].first + steps * self.case.options.interval()
    }

    async fn stop(&self, index: usize, last: Option<u64>) -> Result<Stop, life::Error> {
        let options = self.case.options;
        let end = self.sections.get(index).map_or(self.printout.rows, Section::end);
        Ok(Stop {
            place: self.place(index, end - 1).await?,
            last,
            missing: last.unwrap_or(0) + options.interval(),
            goal: options.generations,
            is_auto: self.case.is_auto,
            lacks_interval: options.every.is_none(),
        })
    }

    async fn difference(&self, index: usize) -> Result<Difference, CheckError> {
        let Case { options, progress, .. } = self.case;
        let (section, every) = (&self.sections[index], options.interval());
        let count = section.boards.count as u64;
        let spread = options
            .generations
            .into_iter()
            .flat_map(|last| [last / count, last / (count - 1).max(1)]);
        let hints: Vec<u64> = self.printout.stride.into_iter().chain(spread).collect();
        let (diagnosis, first) = self.case.diagnose(index, self.marks[index].first, &hints).await?;

        // Whether generation 0 is printed is told by the mistake, or else by which way goes further.
        let right = right_boards(&section.start, section.boards, first, every, progress).await?;
        let generation = first + every * right as u64;
        let row = section.row + right * section.boards.size.height();
        let run = self.printout.run_at(row);
        let is_new_section = run.row == row && run.starts_section() && right > 1;
        if is_new_section
            && self.starts == 1
            && !diagnosis.is_explained()
            && right + 1 < section.boards.count
        {
            return Err(PrintoutError::ExtraSection { line: run.line }.into());
        }
        let before = match generation {
            0 => None,
            _ => Some(advanced(&section.start, generation - 1, progress).await?),
        };
        let from = before.as_ref().unwrap_or(&section.start);
        let expected = advanced(from, generation.min(1), progress).await?.cells(Rect::PLANE)?;
        Ok(Difference {
            place: self.place(index, row).await?,
            index: right,
            generation,
            size: super::size_of(&section.start)?,
            expected,
            printed_size: section.boards.size,
            printed: section.boards.cells(right),
            before,
            diagnosis,
        })
    }

    async fn place(&self, section: usize, row: usize) -> Result<Place, life::Error> {
        let lines = self.reading.lines(self.text, &[row], self.case.progress).await?;
        let title = self.sections.get(section).and_then(|section| section.title.clone());
        let sections = self.sections.len().max(self.starts);
        Ok(Place { section, sections, title, line: lines[0] })
    }

    async fn extents(&self) -> Result<Vec<RangeInclusive<usize>>, life::Error> {
        let rows: Vec<usize> = self.sections.iter().flat_map(|s| [s.row, s.end() - 1]).collect();
        let lines = self.reading.lines(self.text, &rows, self.case.progress).await?;
        Ok(lines.as_chunks().0.iter().map(|&[first, last]| first..=last).collect())
    }
}
