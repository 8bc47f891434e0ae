//! Grids whose dead cells are not drawn, so that only its place says which cell a symbol is.

use std::collections::BTreeSet;

use super::symbols::is_bar;

/// What a spreadsheet or a table puts between cells.
const DELIMITERS: [char; 6] = [',', ';', '|', '\t', '│', '║'];
/// The most characters from one cell to the next.
const MAX_PITCH: usize = 3;
/// The most spaces before the first cell, or after the last.
const MAX_MARGIN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blanks {
    /// A dead cell is an empty field between these.
    Fields(char),
    Columns(Columns),
}

/// Where the cells are in a line of symbols and spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    /// The characters before the first cell.
    margin: usize,
    /// The characters from one cell to the next.
    pitch: usize,
    /// Whether a live cell fills its whole pitch, as `██` does.
    is_filled: bool,
    end: End,
    /// Whether the lines have no spaces that the cells and the frame do not account for.
    pub is_plain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    /// This many characters follow the last cell.
    After(usize),
    /// The spaces at the ends of lines are lost, and rows have this many cells.
    Trimmed(usize),
}

pub fn delimiter(rows: &[&str]) -> Option<char> {
    let splits = |delimiter: char, row: &str| match delimiter {
        '\t' => (row.contains('\t') && !row.trim().is_empty()) || row.contains("\t\t"),
        _ => row.contains(delimiter) && !row.contains([']', '}']),
    };
    DELIMITERS.into_iter().find(|&delimiter| rows.iter().any(|row| splits(delimiter, row)))
}

/// Whether bars at both ends of the rows are a frame, and not the edges of empty fields.
pub fn is_table(rows: &[&str]) -> bool {
    !rows.iter().any(|row| row.contains("||")) && rows.iter().any(|row| row.contains(is_bar))
}

impl Columns {
    /// Every way of finding `width` cells in each of the rows, the plainest first. `is_even` says
    /// that the rows still have the spaces at their ends.
    pub fn fitting(rows: &[&str], width: usize, is_even: bool, has_margins: bool) -> Vec<Self> {
        let length = rows.first().map_or(0, |row| row.chars().count());
        let mut found = Vec::new();
        for (margin, pitch) in (0..=MAX_MARGIN).flat_map(|m| (1..=MAX_PITCH).map(move |p| (m, p))) {
            let tail = length.checked_sub(margin + (width - 1) * pitch + 1);
            let end = match tail {
                _ if !is_even && margin < 2 => End::Trimmed(width),
                Some(tail) if is_even && tail <= MAX_MARGIN => End::After(tail),
                _ => continue,
            };
            let spare = if is_even { tail.unwrap_or(0) } else { 0 };
            let is_plain = match has_margins {
                true => margin <= 1 && spare < pitch.max(margin + 1),
                false => margin + spare < pitch && (is_even || margin == 0),
            };
            let fits = |columns: &Self| rows.iter().all(|row| columns.read(row, &mut Vec::new()));
            let ways =
                [false, true].map(|is_filled| Self { margin, pitch, is_filled, end, is_plain });
            found.extend(ways.into_iter().find(fits));
        }
        found.sort_by_key(|columns| !columns.is_plain);
        found
    }

    /// The ways of reading rows of equal length, whose number of cells is not known.
    pub fn guessed(rows: &[&str]) -> Vec<Self> {
        let length = rows.first().map_or(0, |row| row.chars().count());
        let marks = rows.iter().flat_map(|row| row.chars().enumerate()).filter(|&(_, c)| c != ' ');
        let used: BTreeSet<usize> = marks.map(|(column, _)| column).collect();
        let close =
            Self { margin: 0, pitch: 1, is_filled: false, end: End::After(0), is_plain: true };
        let margin = used.first().map_or(0, |column| column % 2);
        let tail = length.saturating_sub(margin + 1) % 2;
        let spaced = Self { margin, pitch: 2, end: End::After(tail), ..close };
        // Cells with a space between them leave every second column unused.
        match used.len() {
            _ if used.iter().any(|column| column % 2 != margin) => vec![close],
            0 | 1 => vec![close, spaced],
            _ => vec![spaced],
        }
    }

    pub fn is_trimmed(self) -> bool {
        matches!(self.end, End::Trimmed(_))
    }

    /// Reads a line in which all but spaces are live cells. Fails if one is out of place.
    pub fn read(self, line: &str, row: &mut Vec<bool>) -> bool {
        let width = match self.end {
            End::Trimmed(width) => width,
            End::After(tail) => match line.chars().count().checked_sub(self.margin + tail + 1) {
                Some(span) if span % self.pitch == 0 => span / self.pitch + 1,
                _ => return false,
            },
        };
        row.clear();
        row.resize(width, false);
        let mut marks = 0;
        for (column, _) in line.chars().enumerate().filter(|(_, c)| !c.is_whitespace()) {
            let Some(column) = column.checked_sub(self.margin) else { return false };
            match row.get_mut(column / self.pitch) {
                Some(cell) if self.is_filled || column % self.pitch == 0 => *cell = true,
                _ => return false,
            }
            marks += 1;
        }
        !self.is_filled || marks == self.pitch * row.iter().filter(|&&alive| alive).count()
    }
}
