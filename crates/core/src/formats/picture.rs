//! The rows of a board or a plaintext file, found among its titles and remarks.
//!
//! A line that could be a row with a slip in it is an error, never a title.

use std::io::{self, Write};

use super::{
    Fault,
    grid::{Layout, Line, cells, is_numbers, pieces, words},
    size_line::SizeLine,
    text::{after, filled_lines, offset},
};
use crate::life::{self, Cells, CellsBuilder, Point, Rect, Size, Strip};

/// What a spreadsheet or a table puts between cells.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];

/// More rows than this cannot be kept as cells, unless they are empty.
const MAX_ROWS: usize = life::MAX_STRIPS;
const CELLS_A_WORD: usize = 64;

pub(super) struct Picture<'a> {
    pub layout: Layout,
    /// The text before the first row.
    pub above: &'a str,
    pub rows: Vec<Row<'a>>,
    /// The cells of the rows, a bit each. Each row starts a new word.
    words: Vec<u64>,
}

pub(super) struct Row<'a> {
    pub text: &'a str,
    pub length: usize,
    /// The empty lines between it and the row above.
    pub gap: u32,
    /// The title or remark between it and the row above.
    pub heading: Option<&'a str>,
    /// Where its cells start in the picture's words.
    first_word: u32,
    pub is_empty: bool,
}

impl<'a> Picture<'a> {
    /// `None` if the text has no rows. `size` is the one that the user gave.
    pub fn find(text: &'a str, size: Option<Size>) -> Option<Result<Self, Fault>> {
        let Some(layout) = Layout::of(text) else { return spoilt_row(text).map(Err) };
        match with_blanks(text, layout, size).and_then(|layout| Self::read(text, layout)) {
            Ok(picture) if picture.rows.is_empty() => None,
            result => Some(result),
        }
    }

    fn read(text: &'a str, layout: Layout) -> Result<Self, Fault> {
        let mut rows: Vec<Row> = Vec::new();
        let mut words = Vec::new();
        let mut alive = Vec::new();
        let mut gap = 0;
        let mut heading = None;
        for piece in pieces(text) {
            let line = piece.text.trim();
            if line.starts_with('!') {
                if !rows.is_empty() && after(line, "!Name:").is_some() {
                    heading = Some(line);
                }
                continue;
            }
            match layout.read(piece.text, &mut alive) {
                Line::Empty => gap += 1,
                Line::Spoilt(stray) => return Err(stray_fault(stray)),
                Line::Row(cells) => {
                    if rows.len() > MAX_ROWS {
                        return Err(Fault::limit(line, life::Error::TooManyCells));
                    }
                    let heading = heading.take();
                    rows.push(Row {
                        text: cells,
                        length: alive.len(),
                        gap,
                        heading,
                        first_word: words.len() as u32,
                        is_empty: !alive.contains(&true),
                    });
                    words.extend(alive.chunks(CELLS_A_WORD).map(packed));
                    gap = 0;
                }
                kind => {
                    let is_size = super::size_line::parse(line).is_some() && rows.is_empty();
                    let is_code = line.contains('=') && line.ends_with(['{', '[', '(', '=']);
                    if !is_size
                        && !is_code
                        && let Some(stray) = layout.stray(piece.text)
                    {
                        return Err(stray_fault(stray));
                    }
                    let is_comment = line.starts_with('#') || line.starts_with("//");
                    if layout.has_blanks()
                        && kind == Line::Text
                        && rows.iter().all(|row| row.is_empty)
                    {
                        // Empty lines above a title are not rows.
                        rows.clear();
                    } else if kind == Line::Text && !is_comment {
                        heading = heading.or(Some(line));
                    }
                }
            }
        }
        drop_furniture(text, &mut rows, &layout);
        let before_cells = &text[..rows.first().map_or(0, |row| offset(text, row.text))];
        let above = &before_cells[..before_cells.rfind('\n').map_or(0, |at| at + 1)];
        if let Some(first) = rows.first_mut() {
            first.gap = 0;
            first.heading = None;
        }
        Ok(Self { layout, above, rows, words })
    }

    /// The cells of some of its rows, each at the height given.
    pub fn gather<'r>(
        &self,
        rows: impl Iterator<Item = (i64, &'r Row<'r>)>,
    ) -> Result<Cells, Fault> {
        let mut cells = CellsBuilder::default();
        for (y, row) in rows {
            let words = &self.words[row.first_word as usize..][..row.length.div_ceil(CELLS_A_WORD)];
            for (x, &bits) in (0..).step_by(CELLS_A_WORD).zip(words).filter(|&(_, &bits)| bits != 0)
            {
                cells
                    .push(Strip { y, x, state: 1, bits })
                    .map_err(|e| Fault::limit(row.text, e))?;
            }
        }
        Ok(cells.finish())
    }

    /// Refuses a picture such as one of `X` and `O`, in which either could be the live cell. The
    /// `synonyms` may stand together for one state.
    pub fn check_symbols(&self, synonyms: &str) -> Result<(), Fault> {
        let alphabet = &self.layout.alphabet;
        let both = alphabet.symbols();
        let rivals = match alphabet.is_ambiguous {
            true if both.iter().any(|&c| "+.-_".contains(c)) => vec![(&both, "a dead")],
            true => vec![(&both, "a live")],
            false => vec![(&alphabet.alive, "a live"), (&alphabet.dead, "a dead")],
        };
        let same = |a: char, b: char| {
            let are_synonyms = synonyms.contains(a) && synonyms.contains(b);
            a == b || (!alphabet.is_ambiguous && (a.eq_ignore_ascii_case(&b) || are_synonyms))
        };
        let placed_symbols = |row: &Row<'a>| {
            let text = row.text;
            cells(text).map(move |(at, symbol)| (&text[at..], symbol))
        };
        for (symbols, word) in rivals.into_iter().filter(|(symbols, _)| symbols.len() > 1) {
            let all = self.rows.iter().flat_map(placed_symbols);
            let mut found = all.filter(|(_, symbol)| symbols.contains(symbol));
            let Some((_, first)) = found.next() else { continue };
            if let Some((place, other)) = found.find(|&(_, other)| !same(first, other)) {
                let advice = "use o for every live cell and + for every dead one";
                let message =
                    format!("{first:?} and {other:?} could each be {word} cell: {advice}");
                return Err(Fault::at(place, message));
            }
        }
        Ok(())
    }

    /// Refuses a second board under a title of its own.
    pub fn check_unbroken(&self) -> Result<(), Fault> {
        match self.rows.iter().find_map(|row| row.heading) {
            Some(line) if line.starts_with('!') => Err(Fault::second_pattern(line)),
            Some(line) => Err(Fault::at(
                line,
                "there is text between the rows: a file can hold only one board",
            )),
            None => Ok(()),
        }
    }

    /// Refuses a field with several cells, or an empty field where dead cells have a symbol.
    pub fn check_fields(&self, row: &Row) -> Result<(), Fault> {
        let Some(delimiter) = DELIMITERS.into_iter().find(|&d| row.text.trim().contains(d)) else {
            return Ok(());
        };
        let inner =
            row.text.trim_matches(|c: char| c == delimiter || c == '"' || c.is_whitespace());
        if !inner.trim_end_matches([',', ';', ']', '}']).contains(delimiter) {
            // The whole row is in one column of the sheet.
            return Ok(());
        }
        let is_wrong = |field: &&str| match words(field).count() {
            0 => !self.layout.has_blanks() && delimiter != '\t' && cells(field).next().is_none(),
            1 => cells(field).count() > 1 && field.trim().trim_matches('"').parse::<f64>().is_err(),
            _ => true,
        };
        match inner.split(delimiter).find(is_wrong) {
            Some(field) => {
                Err(Fault::at(field, format!("expected one cell between each {delimiter:?}")))
            }
            None => Ok(()),
        }
    }
}

/// A bit for each cell, the lowest for the first.
fn packed(cells: &[bool]) -> u64 {
    cells.iter().rev().fold(0, |bits, &alive| bits << 1 | u64::from(alive))
}

/// Settles whether spaces are dead cells, which takes a frame or a size.
fn with_blanks(text: &str, layout: Layout, given: Option<Size>) -> Result<Layout, Fault> {
    let alphabet = &layout.alphabet;
    let is_drawn = |line: &&str| {
        let mut alive = Vec::new();
        matches!(layout.read(line, &mut alive), Line::Row(_)) && !is_numbers(line)
    };
    let lines = || pieces(text).map(|piece| piece.text).filter(is_drawn);
    if alphabet.symbols().len() != 1 || layout.has_blanks() {
        return Ok(layout);
    }
    let Some(first) = lines().next() else { return Ok(layout) };
    let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let is_uneven = |line: &&str| indent(line) != indent(first) || line.trim().contains("  ");
    let uneven = lines().find(is_uneven);
    let size_line = SizeLine::find(&text[..offset(text, first)]);
    let mut sizes = size_line.as_ref().map_or(Vec::from_iter(given), SizeLine::sizes);
    if let Some(given) = given.filter(|given| sizes.contains(given)) {
        sizes = vec![given];
    }

    let is_padded = given.is_some_and(|size| {
        let length = first.chars().count();
        let as_long = text.lines().filter(|line| line.chars().count() == length);
        length >= size.width() && as_long.count() == size.height()
    });
    let has_enclosed_spaces = layout.is_enclosed() && first.contains(' ');
    let may_have_blanks =
        uneven.is_some() || has_enclosed_spaces || size_line.is_some() || is_padded;
    let is_all_dead =
        alphabet.alive.is_empty() && lines().all(|line| cells(line).count() == layout.width);
    let is_filled = |size: &Size| lines().count() == size.height() && layout.width == size.width();
    if !may_have_blanks || is_all_dead || sizes.iter().any(is_filled) {
        return Ok(layout);
    }

    let mut ways: Vec<Layout> = match size_line {
        None if layout.is_enclosed() && layout.with_spaces(text, given).is_empty() => {
            layout.with_spaces(text, None)
        }
        _ if sizes.is_empty() && layout.is_enclosed() => layout.with_spaces(text, None),
        _ => sizes.iter().flat_map(|&size| layout.with_spaces(text, Some(size))).collect(),
    };
    if ways.iter().any(|way| !way.is_guess()) {
        ways.retain(|way| !way.is_guess());
    }
    match (ways.len(), size_line) {
        (1, _) => Ok(ways.remove(0)),
        (2.., Some(size_line)) if sizes.len() > 1 => Err(size_line.ambiguous()),
        (2.., _) => Err(Fault::at(
            first,
            "spaces are dead cells here, but it is not clear which of them: write them as . or +",
        )),
        _ => match uneven {
            Some(line) => Err(Fault::at(
                line,
                "if spaces are dead cells here, write them as . or +, or give the board's size",
            )),
            None => Ok(layout),
        },
    }
}

/// Takes off the lines above and below that are made of cell symbols but are no rows: a size in
/// ones and noughts, a ruling of dashes, empty rows below a remark.
fn drop_furniture(text: &str, rows: &mut Vec<Row>, layout: &Layout) {
    let Some(width) = rows.get(rows.len() / 2).map(|row| row.length) else { return };
    let is_numbers_line = |row: &&Row| is_numbers(row.text) && row.length != width;
    let number_lines = rows.iter().take(2).take_while(is_numbers_line).count();
    let above = &text[..offset(text, rows[number_lines.min(rows.len() - 1)].text)];
    let is_own = |size: &Size| size.width() == width && size.height() == rows.len() - number_lines;
    let gives_size = SizeLine::find(above).is_some_and(|line| line.sizes().iter().any(is_own));
    let gives_side = rows[0].text.trim().parse() == Ok(width) && rows.len() == width + 1;
    if gives_size || gives_side {
        rows.drain(..number_lines);
    }
    if layout.has_blanks()
        && let Some(last_live) = rows.iter().rposition(|row| !row.is_empty)
        && let Some(remark) = rows[last_live + 1..].iter().position(|row| row.heading.is_some())
    {
        rows.truncate(last_live + 1 + remark);
    }
    let is_ruling = |row: &Row| {
        !layout.has_blanks()
            && row.length > layout.width + 1
            && row.text.trim().chars().all(|c| c == '-' || c == '_')
    };
    if rows.last().is_some_and(is_ruling) {
        rows.pop();
    }
    if rows.first().is_some_and(is_ruling) {
        rows.remove(0);
    }
}

/// Where no line is a row, the first that would be but for something else on it.
fn spoilt_row(text: &str) -> Option<Fault> {
    let is_cell = |word: &&str| word.len() == 1 && "oO*#1xX@+.0-_".contains(word);
    let mut lines = filled_lines(text).filter(|line| !line.starts_with(['!', '#']));
    let line = lines.find(|line| words(line).filter(is_cell).count() > 2)?;
    words(line).find(|word| !is_cell(word)).map(stray_fault)
}

fn stray_fault(stray: &str) -> Fault {
    Fault::stray(stray, "in a row of cells")
}

/// Adds a row of cells, each alive or not, from `start` rightwards. Returns its length.
pub(super) fn push_row(
    cells: &mut CellsBuilder,
    start: Point,
    mut row: impl Iterator<Item = bool>,
) -> Result<usize, life::Error> {
    let mut length = 0;
    loop {
        let x = start.x + length as i64;
        let length_before = length;
        let mut bits = 0;
        for (bit, alive) in (0..CELLS_A_WORD).zip(row.by_ref()) {
            bits |= u64::from(alive) << bit;
            length += 1;
        }
        if bits != 0 {
            cells.push(Strip { y: start.y, x, state: 1, bits })?;
        }
        if length - length_before < CELLS_A_WORD {
            return Ok(length);
        }
    }
}

/// Writes each row of `frame` as `draw` makes it from one flag for each cell.
pub(super) fn write_rows(
    cells: &Cells,
    frame: Rect,
    out: &mut dyn Write,
    draw: impl Fn(&[bool], &mut Vec<u8>),
) -> io::Result<()> {
    let mut strips = cells.strips().iter().peekable();
    let mut row = vec![false; frame.width as usize];
    let mut line = Vec::new();
    for y in frame.y..frame.bottom() {
        row.fill(false);
        while let Some(strip) = strips.next_if(|strip| strip.y <= y) {
            for cell in strip.clipped(frame).points() {
                row[(cell.x - frame.x) as usize] = true;
            }
        }
        line.clear();
        draw(&row, &mut line);
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
