//! What a grid of two symbols is, for the readers and for the checker alike.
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
pub use lines::{Piece, Pieces, pieces};
pub use symbols::{cells, words};

use crate::life::Size;
use alphabet::Census;
use blanks::{Blanks, Columns};
use furniture::{Margins, is_column_header, is_ruling, is_ruling_symbol};
use symbols::{Look, is_spaced, look};

/// Margins and blanks are learnt from this many lines.
const SAMPLE_LINES: usize = 400;
/// The alphabet is settled once lines with several symbols have shown this many cells.
const SAMPLE_CELLS: usize = 100_000;

/// More lines than the highest board has.
const MAX_CENSUS_LINES: usize = 70_000;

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
    /// Whether each symbol is printed twice, to make the cells square.
    is_doubled: bool,
    blanks: Option<Blanks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    Empty,
    /// A frame's top or bottom, a line between boards, or the numbers of the columns.
    Ruling,
    Text,
    /// `heading` is what stands before a colon, and is usually empty.
    Row {
        heading: &'a str,
        cells: &'a str,
    },
    /// It would be a row but for the symbol that starts this part of it.
    Spoilt(&'a str),
}

impl Layout {
    /// The layout of `text`, or none if it has no rows. `sizes` are those that its boards may have.
    pub fn of(text: &str, sizes: &[Size]) -> Option<Self> {
        let sample: Vec<&str> = uncommented(text).take(SAMPLE_LINES).map(|p| p.text).collect();
        let margins = Margins::of(&sample);
        let sides: Vec<usize> = sizes.iter().flat_map(|s| [s.width(), s.height()]).collect();
        let widths =
            Vec::from_iter(sides.iter().copied().chain(sizes.iter().map(|s| 2 * s.width())));
        let mut is_doubled = false;
        let (mut census, mut seen) = (Census::default(), 0);
        for piece in uncommented(text).take(MAX_CENSUS_LINES) {
            let (inside, _) = margins.inside(piece.text);
            let is_frame = margins.side.is_some_and(|side| inside.contains(side));
            if !is_frame && !is_column_header(piece.text) {
                seen += census.add(after_heading(inside).1);
            }
            if seen > SAMPLE_CELLS {
                break;
            }
        }
        let (alphabet, width, is_spaced) = match census.alphabet(&widths) {
            Some(alphabet) => {
                let usual = census.usual_row(&alphabet, &widths)?;
                is_doubled = widths.contains(&usual.length)
                    && !sides.contains(&usual.length)
                    && usual.symbols.len() > 1;
                (alphabet, usual.length / if is_doubled { 2 } else { 1 }, usual.is_spaced)
            }
            // With spaces for dead cells, an empty board has no symbol at all.
            None => {
                let width = sizes.first()?.width();
                let is_empty_row =
                    |line: &&str| line.len() >= width && cells(line).next().is_none();
                sample.iter().copied().find(is_empty_row)?;
                (Alphabet { alive: vec!['*'], ..Alphabet::default() }, width, false)
            }
        };
        let is_own = |piece: &Piece| cells(piece.text).all(|(_, symbol)| alphabet.has(symbol));
        let is_listed = uncommented(text).take(SAMPLE_LINES).filter(is_own).any(|p| p.is_listed);
        let mut layout = Self {
            alphabet,
            width,
            is_spaced,
            margins,
            is_framed: false,
            is_listed,
            is_doubled,
            blanks: None,
        };
        let rows = layout.drawn_rows(&sample);
        layout.is_framed = rows.iter().any(|row| margins.inside(row).1);
        if layout.alphabet.dead.is_empty() && !is_listed {
            let is_table = blanks::is_table(&rows);
            layout.is_framed &= is_table || margins.side.is_some();
            let insides: Vec<&str> = rows.iter().map(|row| layout.inside(row).0).collect();
            layout.blanks = blanks::delimiter(&insides).map(Blanks::Fields);
        }
        Some(layout)
    }

    /// The ways of reading `text` with spaces for dead cells, the plainest first.
    pub fn with_spaces(&self, text: &str, size: Option<Size>) -> Vec<Self> {
        let Alphabet { alive, dead, .. } = &self.alphabet;
        if alive.len() + dead.len() != 1 || self.blanks.is_some() {
            return Vec::new();
        }
        let sample: Vec<&str> = uncommented(text).take(SAMPLE_LINES).map(|p| p.text).collect();
        let rows = self.drawn_rows(&sample).into_iter().map(|row| self.inside(row));
        let rows = rows.filter(|&(row, is_framed)| is_framed == self.is_framed && !row.is_empty());
        let is_drawing =
            |row: &&str| row.chars().all(|c| c.is_whitespace() || self.alphabet.has(c));
        let rows: Vec<&str> = rows.map(|(row, _)| row).filter(is_drawing).collect();
        if rows.is_empty() {
            return Vec::new();
        }
        let length = |row: &&str| row.chars().count();
        let first = &rows[..rows.len().min(size.map_or(2, Size::height))];
        let is_even = self.is_enclosed()
            || first.iter().all(|row| length(row) == length(&first[0]))
                && first.iter().any(|row| row.ends_with(' '));
        // Other boards may have other widths.
        let alike = |row: &&str| !is_even || length(row) == length(&first[0]);
        let rows: Vec<&str> = rows.iter().copied().filter(alike).collect();
        let ways = match size {
            Some(size) => Columns::fitting(&rows, size.width(), is_even, self.has_margins()),
            None if is_even => Columns::guessed(&rows),
            None => Vec::new(),
        };
        let alphabet = Alphabet { alive: [&alive[..], dead].concat(), ..Alphabet::default() };
        let layout = |columns| Self {
            alphabet: alphabet.clone(),
            blanks: Some(Blanks::Columns(columns)),
            ..*self
        };
        ways.into_iter().map(layout).collect()
    }

    /// What the line is. The cells of a row are left in `row`.
    pub fn read<'a>(&self, line: &'a str, row: &mut Vec<bool>) -> Line<'a> {
        let (inside, is_framed) = self.inside(line);
        let whole = Line::Row { heading: "", cells: inside };
        let is_drawn = |c: char| c.is_whitespace() || self.alphabet.has(c);
        match self.blanks {
            Some(Blanks::Columns(columns)) if is_framed == self.is_framed => {
                if inside.chars().all(is_drawn) && columns.read(inside, row) {
                    return whole;
                } else if inside.chars().all(is_drawn) && inside.trim().contains(' ') {
                    return Line::Spoilt(inside.trim_start());
                }
            }
            Some(Blanks::Columns(_)) => {}
            Some(Blanks::Fields(delimiter)) if inside.contains(delimiter) => {
                if self.read_cells(inside, row) {
                    row.clear();
                    row.extend(inside.split(delimiter).map(|field| cells(field).next().is_some()));
                    return whole;
                }
            }
            _ if self.read_cells(inside, row) => {
                return match row.len() {
                    0 => Line::Empty,
                    _ if self.is_ruled(line, inside, row) => Line::Ruling,
                    _ => whole,
                };
            }
            _ => {
                let (heading, cells) = after_heading(inside);
                if self.read_cells(cells, row) && row.len() > 1 && self.is_shaped(cells) {
                    return Line::Row { heading, cells };
                }
            }
        }
        self.other(line, inside)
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

    pub fn swapped(&self) -> Self {
        Self { alphabet: self.alphabet.swapped(), ..*self }
    }

    fn inside<'a>(&self, line: &'a str) -> (&'a str, bool) {
        match self.margins.inside(line) {
            _ if !self.is_framed && !self.margins.is_numbered => (line, false),
            inside => inside,
        }
    }

    /// The lines that have nothing between their margins but cells and padding.
    fn drawn_rows<'a>(&self, lines: &[&'a str]) -> Vec<&'a str> {
        let is_row = |line: &&str| {
            cells(self.margins.inside(line).0).all(|(_, symbol)| self.alphabet.has(symbol))
        };
        lines.iter().copied().filter(is_row).collect()
    }

    fn read_cells(&self, text: &str, row: &mut Vec<bool>) -> bool {
        row.clear();
        for (_, symbol) in cells(text) {
            let Some(alive) = self.alphabet.meaning(symbol) else { return false };
            row.push(alive);
        }
        if self.is_doubled && row.chunks(2).all(|pair| pair.get(1) == pair.first()) {
            *row = row.iter().copied().step_by(2).collect();
        }
        true
    }

    /// Whether a line of cell symbols is a ruling all the same.
    fn is_ruled(&self, line: &str, inside: &str, row: &[bool]) -> bool {
        let is_outside = self.is_framed && inside.len() == line.len();
        if !is_outside && (!self.is_spaced || is_spaced(inside)) {
            return false;
        }
        let is_uniform = row.iter().all(|&alive| alive == row[0]);
        let is_dashes = inside.trim().starts_with(['-', '_', '=', '~']);
        (is_uniform || is_ruling(inside))
            && (is_outside || is_dashes && row.len() > 1 || row.len() > self.width)
    }

    /// Whether the text has a row's length and spacing.
    fn is_shaped(&self, text: &str) -> bool {
        let words = words(text).count();
        cells(text).count() == self.width && words == if self.is_spaced { self.width } else { 1 }
    }

    fn other<'a>(&self, line: &'a str, inside: &'a str) -> Line<'a> {
        let Some((_, first)) = cells(line).next() else { return Line::Empty };
        let strays = || cells(inside).filter(|&(_, symbol)| !self.alphabet.has(symbol));
        let Some((at, stray)) = strays().next() else { return Line::Ruling };
        let is_uniform = cells(line).all(|(_, symbol)| symbol == first);
        let (count, is_shaped) = (strays().count(), self.is_shaped(inside) && self.width > 1);
        if is_column_header(line) || (is_uniform && Some(first) == self.margins.side) {
            Line::Ruling
        } else if is_ruling(line) || is_uniform && !first.is_alphanumeric() {
            // Dashes that are spaced like cells may be cells.
            let is_cell = look(stray) != Look::Unknown && !self.has_margins();
            let is_spoilt = is_shaped && is_cell && (self.is_spaced || !is_ruling_symbol(stray));
            if is_spoilt && !is_uniform { Line::Spoilt(&inside[at..]) } else { Line::Ruling }
        } else if is_shaped
            && !is_numbers(line)
            && (2 * count < self.width || count < self.width && strays().all(|(_, c)| c == stray))
        {
            Line::Spoilt(&inside[at..])
        } else {
            Line::Text
        }
    }

    /// The first symbol that is no cell, in a line that is too like a row to be a title.
    pub fn stray<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (inside, _) = self.inside(line);
        let has = |(_, symbol): &(usize, char)| self.alphabet.has(*symbol);
        let (at, _) = cells(inside).find(|cell| !has(cell))?;
        let (all, known) = (cells(inside).count(), cells(inside).filter(has).count());
        let whole_words = words(inside).filter(|word| cells(word).all(|cell| has(&cell)));
        let is_list =
            line.trim_start_matches([',', ' ']).starts_with(['[', '{']) && !line.contains(':');
        let is_lost_list = self.is_listed && is_list && known > 0;
        let is_rowlike =
            if is_column_header(line) || is_numbers(line) || self.is_framed && is_ruling(line) {
                false
            } else if is_ruling(line) || line.trim_start().starts_with('#') && known == 0 {
                self.width > 1 && self.is_spaced && self.is_shaped(inside)
            } else {
                is_lost_list
                    || whole_words.flat_map(cells).count() >= self.width.saturating_sub(1).max(2)
                    || 2 * known > all && !line.trim_start().starts_with("# ")
                    || all == self.width
                        && (2 * known == all || !line.contains(char::is_alphanumeric))
            };
        is_rowlike.then(|| &inside[at..])
    }
}

fn uncommented(text: &str) -> impl Iterator<Item = Piece<'_>> {
    pieces(text).filter(|piece| !piece.text.trim_start().starts_with('!'))
}

/// Splits off a heading that lacks its line break. What follows `Population:` is a number.
fn after_heading(line: &str) -> (&str, &str) {
    let is_count = |(heading, rest): &(&str, &str)| {
        rest.trim().parse::<u16>().is_ok() && !heading.ends_with(|c: char| c.is_ascii_digit())
    };
    line.rsplit_once(':').filter(|parts| !is_count(parts)).unwrap_or(("", line))
}
