//! Looks for the reading under which a printout holds the expected boards.
//!
//! A printout passes if any reading of it does. It is wrong only if one reading stands out and
//! leaves no doubt. Otherwise it cannot be read, and the error says why.

use std::{cmp::Reverse, ops::RangeInclusive};

use super::{
    CheckError, Finding, PrintoutError, Task,
    marking::Marking,
    reading::{Printout, PromptedRows, Reading, RowShape, Screen, Spacing},
};
use crate::life::Size;

/// How many of the readings that do not pass are kept, to be diagnosed.
const KEPT_FAILURES: usize = 3;
/// The heights that are tried where there is no start, and nothing stands between the boards.
const UNMARKED_HEIGHTS: RangeInclusive<usize> = 3..=100;
/// A reading that leaves more lines than this for each row may have missed other boards.
const MAX_LINES_A_ROW: usize = 3;
/// In a text of more bytes than this, the search ends at the first plain reading that fits it all.
const LONG_TEXT: usize = 1 << 20;

/// What was found, and the lines of each section.
pub type Verdict = (Finding, Vec<RangeInclusive<usize>>);

pub async fn verdict(task: Task<'_>, screen: &Screen<'_>) -> Result<Verdict, CheckError> {
    let mut sizes = task.starts.iter().map(super::size_of).collect::<Result<Vec<_>, _>>()?;
    if task.is_auto() {
        sizes.extend(task.options.auto.size);
    }
    let mut widths = Vec::from_iter(sizes.iter().map(|size| size.width()));
    widths.sort_by_key(|&width| Reverse(width));
    widths.dedup();

    let mut search = Search::new(task, screen, sizes);
    let texts = [Some(&screen.text[..]), screen.coloured.as_deref()];
    for text in texts.into_iter().flatten() {
        for shape in RowShape::candidates(text, &widths) {
            search.try_shape(text, &shape).await?;
            if search.is_over || search.is_settled() {
                return search.conclude().await;
            }
        }
    }
    search.conclude().await
}

struct Search<'a> {
    task: Task<'a>,
    screen: &'a Screen<'a>,
    /// The sizes of the expected boards, if they are known.
    sizes: Vec<Size>,
    /// The best readings that divide into boards, the best first.
    candidates: Vec<Candidate<'a>>,
    /// What is wrong with the plain reading that took most of the text for rows, and how much.
    error: Option<(Extent, PrintoutError)>,
    /// A reading with fewer rows than this passes over boards that another has seen, as one does
    /// that sees only the program's echo of its input.
    least_rows: usize,
    /// The size of the first board under each plain reading with varied rows.
    plain_sizes: Vec<Size>,
    /// The number of lines in the text.
    lines: usize,
    is_over: bool,
}

/// Whether a reading's rows are varied, and how many cells it has.
type Extent = (bool, usize);

/// A reading that divides into boards.
struct Candidate<'a> {
    printout: Printout<'a>,
    height: Option<usize>,
    merit: Merit,
    /// Whether lines that look like rows were counted off as gaps, or boards were cut where nothing
    /// stands between them.
    is_counted: bool,
    is_trimmed: bool,
}

/// What speaks for a reading, the weightiest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// Whether it finds varied rows, and is plain or borne out by the expected boards. Rows that
    /// are all alike may be a board whose cells differ in a way that the reading does not see.
    is_telling: bool,
    passes: bool,
    right_steps: usize,
    is_near: bool,
    /// Whether it takes everything that looks like a cell for one.
    is_plain: bool,
    rows: usize,
    /// Whether its boards are whole, with no gap or heading inside one.
    is_whole: bool,
    has_fixed_symbols: bool,
}

impl<'a> Search<'a> {
    fn new(task: Task<'a>, screen: &'a Screen<'a>, sizes: Vec<Size>) -> Self {
        Self {
            task,
            screen,
            sizes,
            candidates: Vec::new(),
            error: None,
            least_rows: 0,
            plain_sizes: Vec::new(),
            lines: screen.text.lines().count(),
            is_over: false,
        }
    }

    async fn try_shape(&mut self, text: &'a str, shape: &RowShape) -> Result<(), CheckError> {
        let progress = self.task.progress;
        for prompts in [PromptedRows::Mixed, PromptedRows::All, PromptedRows::None] {
            // Only a known height shows that a row beside a prompt has not been left unchecked.
            if prompts == PromptedRows::None && self.sizes.is_empty() {
                break;
            }
            let reading = Reading { text, shape, prompts, spacing: None };
            let Some(printout) = Printout::read(self.screen, reading, progress).await? else {
                break;
            };
            let heights = self.heights(&printout);
            if !shape.is_trimmed {
                let given_height = self.task.options.auto.size.map(Size::height);
                self.consider(&printout, reading, given_height).await?;
                if self.sizes.is_empty() && printout.is_varied {
                    for &height in &heights {
                        if printout.rows.is_multiple_of(height) {
                            self.consider(&printout, reading, Some(height)).await?;
                        }
                    }
                }
            }
            let may_have_spacing =
                shape.may_need_spacing() && printout.has_uniform_rows && printout.fault.is_none();
            if (may_have_spacing && printout.is_varied) || shape.is_trimmed {
                let has_headings = printout.runs.iter().any(|run| run.headings.caption.is_some())
                    || (shape.is_trimmed && printout.runs.len() > 1);
                for height in heights {
                    self.try_spacings(reading, height, has_headings).await?;
                }
            }
            if self.is_over || !printout.has_prompts {
                break;
            }
        }
        Ok(())
    }

    async fn try_spacings(
        &mut self,
        reading: Reading<'a, '_>,
        height: usize,
        has_headings: bool,
    ) -> Result<(), CheckError> {
        for spacing in Spacing::candidates(height, has_headings) {
            if self.is_over {
                break;
            }
            let reading = Reading { spacing: Some(spacing), ..reading };
            if let Some(printout) = Printout::read(self.screen, reading, self.task.progress).await?
            {
                self.consider(&printout, reading, Some(height)).await?;
            }
        }
        Ok(())
    }

    /// The heights that the boards may have, if a block is not simply a board.
    fn heights(&self, printout: &Printout) -> Vec<usize> {
        if let Some(first) = self.sizes.first() {
            let is_only_height = self.sizes.iter().all(|size| size.height() == first.height());
            return if is_only_height { vec![first.height()] } else { Vec::new() };
        }
        let Some(main) = printout.runs.iter().max_by_key(|run| run.height * run.blocks) else {
            return Vec::new();
        };
        let is_one_block = 2 * main.height > printout.rows;
        let is_possible = |&height: &usize| match is_one_block {
            true => 2 * height <= printout.rows,
            // A block may have a line of spacing at each end.
            false => (height..=height + 2).contains(&main.height),
        };
        UNMARKED_HEIGHTS.filter(is_possible).collect()
    }

    /// Marks one reading, with its two symbols each way round if they leave that open.
    async fn consider(
        &mut self,
        printout: &Printout<'a>,
        reading: Reading<'_, '_>,
        height: Option<usize>,
    ) -> Result<(), CheckError> {
        let shape = reading.shape;
        let is_cut_by_count = self.sizes.is_empty() && height.is_some();
        let is_counted = reading.spacing.is_some() || is_cut_by_count;
        let is_plain = !is_counted && !shape.has_margins;
        if self.is_over || printout.rows == 0 {
            return Ok(());
        }
        let has_fixed_symbols = shape.spelling.is_conventional();
        if is_plain {
            self.require_rows_of(printout, has_fixed_symbols);
        }
        let may_be_inverted = !has_fixed_symbols && !shape.has_blank_dead_cells();
        let meanings: &[bool] = if may_be_inverted { &[false, true] } else { &[false] };
        for &is_inverted in meanings {
            let mut printout = printout.clone();
            printout.bits.is_inverted = is_inverted;
            let merit = match self.merit(&printout, height, is_plain).await {
                Ok(merit) => Merit { has_fixed_symbols, ..merit },
                Err(CheckError::Printout(error)) => {
                    let extent = (printout.is_varied, printout.bits.length);
                    if is_plain
                        && printout.rows > 1
                        && self.error.as_ref().is_none_or(|(most, _)| extent > *most)
                    {
                        self.error = Some((extent, error));
                    }
                    continue;
                }
                Err(error) => return Err(error),
            };
            let is_trimmed = shape.is_trimmed;
            self.keep(Candidate { printout, height, merit, is_counted, is_trimmed });
        }
        self.is_over = self.leader().is_some_and(|merit| {
            let is_long = self.screen.text.len() > LONG_TEXT;
            merit.passes || (is_long && merit.is_plain && merit.is_whole && merit.right_steps > 0)
        });
        Ok(())
    }

    /// Drops the readings that see much less than this plain one does.
    fn require_rows_of(&mut self, printout: &Printout, has_fixed_symbols: bool) {
        let least_rows = match printout.fault {
            // More boards follow in other symbols. Those may be the real ones, if they are more.
            Some(PrintoutError::Symbol { .. }) if has_fixed_symbols => printout.rows + 1,
            _ if printout.is_varied => printout.rows.div_ceil(2),
            _ => 0,
        };
        self.least_rows = self.least_rows.max(least_rows);
        self.candidates.retain(|candidate| candidate.printout.rows >= self.least_rows);
    }

    /// The merit of the best reading, if it takes in so much of the text that no other boards can
    /// be hiding there.
    fn leader(&self) -> Option<Merit> {
        let merit = self.candidates.first()?.merit;
        (merit.is_telling && MAX_LINES_A_ROW * merit.rows >= self.lines).then_some(merit)
    }

    /// Whether boards of the given size have been found in the usual symbols, so that there is no
    /// other way of reading the text.
    fn is_settled(&self) -> bool {
        let is_usual = |merit: Merit| merit.is_plain && merit.is_whole && merit.has_fixed_symbols;
        !self.sizes.is_empty() && self.leader().is_some_and(is_usual)
    }

    async fn merit(
        &mut self,
        printout: &Printout<'_>,
        height: Option<usize>,
        is_plain: bool,
    ) -> Result<Merit, CheckError> {
        if let Some(fault) = &printout.fault {
            return Err(fault.clone().into());
        }
        let marking = Marking::new(self.task, printout, height).await?;
        if is_plain && printout.is_varied {
            self.plain_sizes.push(marking.division.sections[0].boards.size);
        }
        let passes = marking.passes();
        let right_steps = marking.right_steps();
        let is_near = marking.is_near();
        let division = &marking.division;
        Ok(Merit {
            is_telling: printout.is_varied && (is_plain || right_steps > 0 || is_near),
            passes,
            right_steps,
            is_near,
            is_plain,
            rows: printout.rows,
            is_whole: division.broken_end.is_none() && division.misalignment.is_none(),
            ..Merit::default()
        })
    }

    fn keep(&mut self, candidate: Candidate<'a>) {
        if candidate.printout.rows < self.least_rows {
            return;
        }
        let is_same = |other: &Candidate| {
            other.height == candidate.height
                && other.merit >= candidate.merit
                && other.printout.bits.has_same_cells(&candidate.printout.bits)
        };
        let place = self.candidates.partition_point(|other| other.merit >= candidate.merit);
        if place < KEPT_FAILURES && !self.candidates.iter().any(is_same) {
            self.candidates.insert(place, candidate);
            self.candidates.truncate(KEPT_FAILURES);
        }
    }

    async fn conclude(self) -> Result<Verdict, CheckError> {
        let mut first_doubt = None;
        let mut unexplained = None;
        let mut explained: Option<Verdict> = None;
        let best = self.candidates.first().map(|best| best.merit).unwrap_or_default();
        for candidate in &self.candidates {
            let merit = candidate.merit;
            let is_rival = merit.is_telling == best.is_telling
                && merit.right_steps == best.right_steps
                && (merit.has_fixed_symbols || !best.has_fixed_symbols);
            if !is_rival {
                continue;
            }
            let marking = Marking::new(self.task, &candidate.printout, candidate.height).await?;
            // Wrong boards that are all one symbol may have the usual two the other way round.
            let is_wrong_and_uniform = !merit.passes && !candidate.printout.is_varied;
            let finding = marking.finding(merit.has_fixed_symbols || is_wrong_and_uniform).await?;
            if let Some(doubt) = self.doubt(candidate, &marking, &finding) {
                first_doubt.get_or_insert(doubt);
                continue;
            }
            let verdict = (finding, marking.extents());
            match (&verdict.0, &mut explained) {
                (Finding::Right(_), _) => return Ok(verdict),
                (Finding::Wrong(wrong), None) if wrong.diagnosis.is_explained() => {
                    explained = Some(verdict);
                }
                (Finding::Wrong(wrong), Some((Finding::Wrong(first), _))) => {
                    first.diagnosis.admit_rival(&wrong.diagnosis);
                }
                _ => unexplained = unexplained.or(Some(verdict)),
            }
        }
        if let Some(verdict) = explained.or(unexplained) {
            return Ok(verdict);
        }
        let plain_error = self.error.map(|(_, error)| error);
        let is_trimmed = self.candidates.first().is_some_and(|best| best.is_trimmed);
        let error = match best.is_plain || is_trimmed {
            true => first_doubt.or(plain_error),
            false => plain_error.or(first_doubt),
        };
        if self.screen.text.contains('\0') {
            return Err(PrintoutError::Binary.into());
        }
        Err(error.unwrap_or(PrintoutError::NoBoard).into())
    }

    /// Why the finding cannot be trusted, if it cannot.
    fn doubt(
        &self,
        candidate: &Candidate,
        marking: &Marking,
        finding: &Finding,
    ) -> Option<PrintoutError> {
        let Merit { right_steps, is_near, is_plain, .. } = candidate.merit;
        let is_varied = candidate.printout.is_varied;
        let division = &marking.division;
        let ambiguous = |line| match candidate.is_trimmed {
            true => PrintoutError::Blanks,
            false => PrintoutError::Ambiguous { line },
        };
        let wrong = match finding {
            Finding::Right(_) => return division.broken_end.clone(),
            Finding::Stops(stop) if !is_plain && right_steps == 0 => {
                return Some(ambiguous(stop.place.line));
            }
            Finding::Stops(_) => {
                let knows_end = self.task.options.generations.is_some() || self.sizes.len() > 1;
                return if knows_end { None } else { division.broken_end.clone() };
            }
            Finding::Wrong(wrong) => wrong,
        };
        let is_explained = wrong.diagnosis.is_explained();
        if division.broken_end.is_some() && !is_explained {
            return division.broken_end.clone();
        }
        // Cells that look all alike may differ in colours that no reading could tell apart.
        if !is_varied && self.screen.coloured.is_some() {
            return Some(ambiguous(wrong.place.line));
        }
        // Without a given size, a row that was not read makes boards of another height, which may
        // well be nearly right.
        if self.sizes.is_empty() {
            if let Some(line) = candidate.printout.lost_row {
                return Some(PrintoutError::OutOfLine { line });
            }
            let sizes_differ = division.sections[0].boards.size != wrong.printed_size;
            if sizes_differ && division.sections.iter().any(|section| section.boards.count == 1) {
                return Some(ambiguous(wrong.place.line));
            }
        }
        let is_cut_right = division.misalignment.is_none() || right_steps > 0;
        if is_varied && ((is_near && is_cut_right) || wrong.diagnosis.certain) {
            return None;
        }
        if division.misalignment.is_some() {
            return division.misalignment.clone();
        }
        // A start gives the size. Without one, all readings have to agree on it.
        let is_size_sure = !self.sizes.is_empty()
            || (is_varied && self.plain_sizes.iter().all(|&size| size == wrong.printed_size));
        let is_borne_out = is_varied && (right_steps > 0 || is_explained);
        let is_sure = !candidate.is_counted && ((is_plain && is_size_sure) || is_borne_out);
        (!is_sure).then(|| ambiguous(wrong.place.line))
    }
}
