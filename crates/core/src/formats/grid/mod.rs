//! What a grid of two symbols is, in a file that nothing else tells us about.
//!
//! A row is a line, or a list in a literal (`lines`). Between its margins, which may hold its number
//! and a frame (`furniture`), it has nothing but cells and padding (`symbols`). The cells are drawn
//! in the two symbols that explain the most lines (`alphabet`), or in one symbol and spaces
//! (`blanks`). All of that is learnt once from the text, as a [`Layout`], which then says what each
//! line is. How rows make up boards is the caller's business.

mod alphabet;
mod blanks;
mod furniture;
mod lines;
mod symbols;

pub use alphabet::Alphabet;
pub use furniture::is_numbers;
pub use lines::{Piece, pieces};
pub use symbols::{Look, cells, look, words};

use crate::life::Size;
use alphabet::Tally;
use blanks::{Blanks, Columns};
use furniture::{Inside, Margins, is_column_header, is_ruling, is_ruling_symbol};
use symbols::is_spaced;

/// Margins and blanks are learnt from this many lines.
const SAMPLE_LINES: usize = 400;
/// The alphabet is settled once lines with several symbols have shown this many cells.
const SAMPLE_CELLS: usize = 100_000;
/// More lines than the highest board has.
const MAX_TALLIED_LINES: usize = 70_000;

/// How a text draws its cells.
#[derive(Clone, Debug)]
pub struct Layout {
    pub alphabet: Alphabet,
    /// The usual number of cells in a row.
    pub width: usize,
    /// Whether something stands between the cells.
    pub is_spaced: bool,
    margins: Margins,
    is_framed: bool,
    /// Whether the rows are lists or strings in a literal.
    is_listed: bool,
    blanks: Option<Blanks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    Empty,
    /// A frame's top or bottom, a line between boards, or the numbers of the columns.
    Ruling,
    Text,
    /// A row, with the part of the line that holds its cells.
    Row(&'a str),
    /// It would be a row but for the symbol that starts this part of it.
    Spoilt(&'a str),
}

impl Layout {
    /// The layout of `text`, or none if it has no rows.
    pub fn of(text: &str) -> Option<Self> {
        let sample = sample(text);
        let margins = Margins::of(&sample);
        let mut tally = Tally::default();
        let mut cells_seen = 0;
        for piece in uncommented(text).take(MAX_TALLIED_LINES) {
            let inside = margins.inside(piece.text).text;
            let is_frame = margins.side.is_some_and(|side| inside.contains(side));
            if !is_frame && !is_column_header(piece.text) {
                cells_seen += tally.add(after_heading(inside));
            }
            if cells_seen > SAMPLE_CELLS {
                break;
            }
        }
        let alphabet = tally.alphabet()?;
        let usual = tally.usual_row(&alphabet)?;
        let is_listed_row = |piece: Piece| piece.is_listed && alphabet.spells(piece.text);
        let mut layout = Self {
            is_listed: uncommented(text).take(SAMPLE_LINES).any(is_listed_row),
            alphabet,
            width: usual.length,
            is_spaced: usual.is_spaced,
            margins,
            is_framed: false,
            blanks: None,
        };
        let rows = layout.drawn_rows(&sample);
        layout.is_framed = rows.iter().any(|row| margins.inside(row).is_framed);
        if layout.alphabet.dead.is_empty() && !layout.is_listed {
            layout.is_framed &= blanks::is_table(&rows) || margins.side.is_some();
            let insides: Vec<&str> = rows.iter().map(|row| layout.inside(row).text).collect();
            layout.blanks = blanks::delimiter(&insides).map(Blanks::Fields);
        }
        Some(layout)
    }

    /// The ways of reading `text` with spaces for dead cells, the plainest first.
    pub fn with_spaces(&self, text: &str, size: Option<Size>) -> Vec<Self> {
        let symbols = self.alphabet.symbols();
        if symbols.len() != 1 || self.has_blanks() {
            return Vec::new();
        }
        let mut rows = Vec::new();
        for line in self.drawn_rows(&sample(text)) {
            let Inside { text, is_framed } = self.inside(line);
            if is_framed == self.is_framed && !text.is_empty() && self.is_drawing(text) {
                rows.push(text);
            }
        }
        let Some(first) = rows.first() else { return Vec::new() };
        let length = first.chars().count();
        let has_length = |row: &&str| row.chars().count() == length;
        let first_board = &rows[..rows.len().min(size.map_or(2, Size::height))];
        let keeps_end_spaces =
            first_board.iter().all(has_length) && first_board.iter().any(|row| row.ends_with(' '));
        let is_even = self.is_enclosed() || keeps_end_spaces;
        if is_even {
            // Other boards may have other widths.
            rows.retain(has_length);
        }
        let ways = match size {
            Some(size) => Columns::fitting(&rows, size.width(), is_even, self.has_margins()),
            None if is_even => Columns::guessed(&rows),
            None => Vec::new(),
        };
        let alphabet = Alphabet { alive: symbols, ..Alphabet::default() };
        let layout = |columns| Self {
            alphabet: alphabet.clone(),
            blanks: Some(Blanks::Columns(columns)),
            ..*self
        };
        ways.into_iter().map(layout).collect()
    }

    /// What the line is. The cells of a row are left in `row`.
    pub fn read<'a>(&self, line: &'a str, row: &mut Vec<bool>) -> Line<'a> {
        let Inside { text: inside, is_framed } = self.inside(line);
        match self.blanks {
            Some(Blanks::Columns(columns)) => {
                if is_framed == self.is_framed && self.is_drawing(inside) {
                    if columns.read(inside, row) {
                        return Line::Row(inside);
                    } else if inside.trim().contains(' ') {
                        return Line::Spoilt(inside.trim_start());
                    }
                }
            }
            Some(Blanks::Fields(delimiter)) if inside.contains(delimiter) => {
                if self.alphabet.spells(inside) {
                    row.clear();
                    row.extend(inside.split(delimiter).map(|field| cells(field).next().is_some()));
                    return Line::Row(inside);
                }
            }
            _ if self.read_cells(inside, row) => {
                return match row.len() {
                    0 => Line::Empty,
                    _ if self.is_ruled(line, inside, row) => Line::Ruling,
                    _ => Line::Row(inside),
                };
            }
            _ => {
                let cells = after_heading(inside);
                if self.read_cells(cells, row) && row.len() > 1 && self.is_shaped(cells) {
                    return Line::Row(cells);
                }
            }
        }
        self.read_other(line, inside)
    }

    /// Whether empty lines are rows, so that only counting tells where a board ends.
    pub fn is_trimmed(&self) -> bool {
        matches!(self.blanks, Some(Blanks::Columns(columns)) if columns.is_trimmed())
    }

    /// Whether it takes some spaces for indentation or for trailing ones, which could be cells.
    pub fn is_guess(&self) -> bool {
        matches!(self.blanks, Some(Blanks::Columns(columns)) if !columns.is_plain)
    }

    pub fn has_blanks(&self) -> bool {
        self.blanks.is_some()
    }

    /// Whether something shows where each row begins and ends.
    pub fn is_enclosed(&self) -> bool {
        self.is_framed || self.is_listed
    }

    pub fn has_margins(&self) -> bool {
        self.is_framed || self.margins.is_numbered
    }

    fn inside<'a>(&self, line: &'a str) -> Inside<'a> {
        match self.has_margins() {
            true => self.margins.inside(line),
            false => Inside { text: line, is_framed: false },
        }
    }

    /// The lines that have nothing between their margins but cells and padding.
    fn drawn_rows<'a>(&self, lines: &[&'a str]) -> Vec<&'a str> {
        let is_row = |line: &&str| self.alphabet.spells(self.margins.inside(line).text);
        lines.iter().copied().filter(is_row).collect()
    }

    /// Whether the text has nothing but the cells' symbols and spaces.
    fn is_drawing(&self, text: &str) -> bool {
        text.chars().all(|c| c.is_whitespace() || self.alphabet.has(c))
    }

    fn read_cells(&self, text: &str, row: &mut Vec<bool>) -> bool {
        row.clear();
        for (_, symbol) in cells(text) {
            let Some(alive) = self.alphabet.meaning(symbol) else { return false };
            row.push(alive);
        }
        true
    }

    /// Whether a line of cell symbols is a ruling all the same.
    fn is_ruled(&self, line: &str, inside: &str, row: &[bool]) -> bool {
        let is_outside_frame = self.is_framed && inside.len() == line.len();
        let lacks_spacing = self.is_spaced && !is_spaced(inside);
        if !is_outside_frame && !lacks_spacing {
            return false;
        }
        let is_uniform = row.iter().all(|&alive| alive == row[0]);
        let is_dashes = row.len() > 1 && inside.trim().starts_with(['-', '_', '=', '~']);
        let is_out_of_place = is_outside_frame || is_dashes || row.len() > self.width;
        is_out_of_place && (is_uniform || is_ruling(inside))
    }

    /// Whether the text has a row's length and spacing.
    fn is_shaped(&self, text: &str) -> bool {
        let expected_words = if self.is_spaced { self.width } else { 1 };
        cells(text).count() == self.width && words(text).count() == expected_words
    }

    /// What a line is that is not a row.
    fn read_other<'a>(&self, line: &'a str, inside: &'a str) -> Line<'a> {
        let Some((_, first)) = cells(line).next() else { return Line::Empty };
        let strays = || cells(inside).filter(|&(_, symbol)| !self.alphabet.has(symbol));
        let Some((at, stray)) = strays().next() else { return Line::Ruling };
        let is_uniform = cells(line).all(|(_, symbol)| symbol == first);
        let is_shaped = self.is_shaped(inside) && self.width > 1;
        if is_column_header(line) || (is_uniform && Some(first) == self.margins.side) {
            return Line::Ruling;
        }
        if is_ruling(line) || (is_uniform && !first.is_alphanumeric()) {
            // Dashes that are spaced like cells may be cells.
            let may_be_cell = look(stray) != Look::Unknown
                && !self.has_margins()
                && (self.is_spaced || !is_ruling_symbol(stray));
            let is_spoilt = is_shaped && may_be_cell && !is_uniform;
            return if is_spoilt { Line::Spoilt(&inside[at..]) } else { Line::Ruling };
        }
        let count = strays().count();
        let has_few_strays = 2 * count < self.width;
        let has_one_wrong_symbol = count < self.width && strays().all(|(_, c)| c == stray);
        if is_shaped && !is_numbers(line) && (has_few_strays || has_one_wrong_symbol) {
            Line::Spoilt(&inside[at..])
        } else {
            Line::Text
        }
    }

    /// The first symbol that is no cell, in a line that is too like a row to be a title.
    pub fn stray<'a>(&self, line: &'a str) -> Option<&'a str> {
        let inside = self.inside(line).text;
        let (at, _) = cells(inside).find(|&(_, symbol)| !self.alphabet.has(symbol))?;
        self.is_rowlike(line, inside).then(|| &inside[at..])
    }

    fn is_rowlike(&self, line: &str, inside: &str) -> bool {
        if is_column_header(line) || is_numbers(line) || (self.is_framed && is_ruling(line)) {
            return false;
        }
        let symbols = cells(inside).count();
        let known = cells(inside).filter(|&(_, symbol)| self.alphabet.has(symbol)).count();
        if is_ruling(line) || (line.trim_start().starts_with('#') && known == 0) {
            return self.width > 1 && self.is_spaced && self.is_shaped(inside);
        }
        let is_list =
            line.trim_start_matches([',', ' ']).starts_with(['[', '{']) && !line.contains(':');
        let is_spoilt_list = self.is_listed && is_list && known > 0;
        let clean_cells = words(inside).filter(|word| self.alphabet.spells(word)).flat_map(cells);
        let has_nearly_a_row = clean_cells.count() >= self.width.saturating_sub(1).max(2);
        let is_mostly_cells = 2 * known > symbols && !line.trim_start().starts_with("# ");
        let is_no_prose = 2 * known == symbols || !line.contains(char::is_alphanumeric);
        let has_row_length = symbols == self.width && is_no_prose;
        is_spoilt_list || has_nearly_a_row || is_mostly_cells || has_row_length
    }
}

fn uncommented(text: &str) -> impl Iterator<Item = Piece<'_>> {
    pieces(text).filter(|piece| !piece.text.trim_start().starts_with('!'))
}

fn sample(text: &str) -> Vec<&str> {
    uncommented(text).take(SAMPLE_LINES).map(|piece| piece.text).collect()
}

/// The line without a heading that lacks its line break. What follows `Population:` is a number.
fn after_heading(line: &str) -> &str {
    let Some((heading, rest)) = line.rsplit_once(':') else { return line };
    let is_count =
        rest.trim().parse::<u16>().is_ok() && !heading.ends_with(|c: char| c.is_ascii_digit());
    if is_count { line } else { rest }
}
