//! What a row looks like: its cells, and what stands before and after them.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    screen::symbol_for,
    spelling::{Spelling, Stretch, is_blank, is_uniform},
};
use crate::formats::grid::{self, Layout, Line, Look, look, pieces, words};

/// Shapes are learnt from the different lines among this many, up to [`SAMPLE_BYTES`] of them.
const SEARCHED_LINES: usize = 70_000;
const SAMPLE_BYTES: usize = 6000;
/// Very long rows are sampled all the same, up to this many.
const LEAST_SAMPLE_LINES: usize = 12;
/// Row numbers are looked for in this many lines.
const NUMBERED_LINES: usize = 400;
/// How many shapes are tried for each view, not counting those that differ only in their margins.
const KEPT_SHAPES: usize = 10;
/// The most cells that an indentation or a frame can be mistaken for.
const MAX_MARGIN: usize = 8;
/// A longer stretch of cells is no better evidence of a row, since rulings are long too.
const CONVINCING_CELLS: usize = 10;

/// How a line becomes symbols, so that all cells are equally wide.
#[derive(Clone)]
enum View {
    Characters,
    /// Each word is one symbol, whatever its length and whatever pads it: `True`, `0.0`, `off`.
    Words,
    /// The line as a pattern file would be read, which knows empty fields and mixed symbols.
    Grid(Layout),
}

#[derive(Clone)]
pub struct RowShape {
    view: View,
    /// Whether a line's first number is that of its row.
    is_numbered: bool,
    pub spelling: Spelling,
    /// What stands before the first cell of a typical row, and after its last.
    head: Vec<char>,
    tail: Vec<char>,
    /// The widths that its boards are expected to have, the greatest first.
    pub widths: Vec<usize>,
    /// Whether the head or the tail could be cells as well.
    pub has_margins: bool,
    /// Whether dead cells are spaces, which the ends of the lines have lost.
    pub is_trimmed: bool,
}

/// Which rows count when they share their line with other text, such as a prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PromptedRows {
    /// Those with both live and dead cells. The dots of `Wait.....` are no row.
    Mixed,
    All,
    None,
}

/// The cells that a line holds.
pub struct Found {
    pub cells: Vec<bool>,
    pub has_text_before: bool,
    pub has_text_after: bool,
}

/// A row in its place.
pub struct Row<'a> {
    /// Its line on the screen, from 1.
    pub line: usize,
    pub cells: Vec<bool>,
    /// The words that stand before its cells.
    pub prompt: Option<&'a str>,
}

impl RowShape {
    /// The shapes that the text's rows may have, the likeliest first. `widths` are those of the
    /// expected boards, if they are known.
    pub fn candidates(text: &str, widths: &[usize]) -> impl Iterator<Item = Self> {
        let sample = sample(text);
        let mut views = vec![(View::Characters, false), (View::Words, false)];
        if has_row_numbers(text) {
            views.splice(0..0, [(View::Characters, true), (View::Words, true)]);
        }
        let grid = std::iter::once_with(|| Some((View::Grid(Layout::of(text)?), false)));
        let views = views.into_iter().chain(grid.flatten());
        views.flat_map(move |(view, is_numbered)| Self::in_view(view, is_numbered, &sample, widths))
    }

    fn in_view(view: View, is_numbered: bool, sample: &[&str], widths: &[usize]) -> Vec<Self> {
        let symbols = |line: &&str| {
            let mut symbols = Vec::new();
            view.read(line, is_numbered, &mut symbols);
            symbols
        };
        let lines: Vec<Vec<char>> = sample.iter().map(symbols).collect();
        let spellings = Spelling::candidates(&lines);

        // Each line votes for what stands round its cells.
        let mut votes = BTreeMap::new();
        for spelling in &spellings {
            for line in &lines {
                let Some(stretch) = spelling.best_stretch(line) else { continue };
                let head = &line[..stretch.symbols.start];
                let tail = &line[stretch.symbols.end..];
                let least_cells = if head.is_empty() && tail.is_empty() { 2 } else { 3 };
                if stretch.cells < least_cells && !widths.contains(&stretch.cells) {
                    continue;
                }
                // The `ene` of `Generation` is no row.
                if tail.iter().filter(|symbol| symbol.is_alphabetic()).count() > 1 {
                    continue;
                }
                let key = (spelling, head.len(), tail, stretch.cells);
                let (weight, _) = votes.entry(key).or_insert((0, line));
                let factor = if stretch.is_mixed { 3 } else { 1 };
                *weight += factor * stretch.cells.min(CONVINCING_CELLS);
            }
        }
        let mut votes = Vec::from_iter(votes);
        votes.sort_by_key(|((.., cells), (weight, _))| {
            let factor = if widths.contains(cells) { 3 } else { 1 };
            Reverse(factor * weight)
        });

        let mut shapes: Vec<Self> = Vec::new();
        for ((spelling, head, tail, cells), (_, line)) in votes.into_iter().take(KEPT_SHAPES) {
            let shape = Self {
                view: view.clone(),
                is_numbered,
                spelling: spelling.clone(),
                head: line[..head].into(),
                tail: tail.into(),
                widths: widths.into(),
                has_margins: false,
                is_trimmed: false,
            };
            let variants = [shape.with_margins(line, cells), shape.trimmed(&lines)];
            for variant in variants.into_iter().flatten() {
                if !shapes.iter().any(|known| known.reads_like(&variant)) {
                    shapes.push(variant);
                }
            }
        }
        shapes.sort_by_key(|shape| (shape.is_trimmed, shape.has_margins));
        shapes
    }

    /// This shape, and those that take the outer cells of `row` for a frame or an indentation.
    fn with_margins(&self, row: &[char], cells: usize) -> Vec<Self> {
        let mut shapes = Vec::new();
        let pitch = self.spelling.pitch();
        for left in 0..cells.min(MAX_MARGIN + 1) {
            for right in 0..(cells - left).min(MAX_MARGIN + 1) {
                let width = cells - left - right;
                let head = &row[..self.head.len() + left * pitch];
                let tail = &row[row.len() - self.tail.len() - right * pitch..];
                let margins = [&head[self.head.len()..], &tail[..right * pitch]].concat();
                // Without a start, a border of dead cells cannot be told from one that the program
                // forgets to update.
                let is_frame = left == 1
                    && right == 1
                    && self.spelling.state(&margins).is_some()
                    && look(margins[0]) > Look::Hollow;
                let is_possible = match self.widths[..] {
                    [] => width > 1 && (is_frame || (is_blank(&margins) && right <= 2)),
                    _ => margins.is_empty() || self.widths.contains(&width),
                };
                if is_possible {
                    let shape =
                        Self { head: head.into(), tail: tail.into(), ..self.of_width(width) };
                    shapes.push(Self { has_margins: !margins.is_empty(), ..shape });
                }
            }
        }
        shapes
    }

    /// The shapes of this spelling for lines that have lost the spaces at their ends.
    fn trimmed(&self, lines: &[Vec<char>]) -> Vec<Self> {
        let Spelling { live, dead, gap } = &self.spelling;
        let is_drawn = |line: &&Vec<char>| line.iter().all(|c| *c == ' ' || live.contains(c));
        let lengths = Vec::from_iter(lines.iter().filter(is_drawn).map(Vec::len));
        let has_lost_spaces = lines.iter().filter(is_drawn).any(|line| line.ends_with(live));
        if !is_blank(dead) || !is_blank(gap) || !has_lost_spaces {
            return Vec::new();
        }
        let longest = lengths.into_iter().max().unwrap_or(0);
        let indented = |indentation: usize| {
            let width = longest.saturating_sub(indentation).div_ceil(self.spelling.pitch()).max(2);
            let head = vec![' '; indentation];
            Self { head, tail: Vec::new(), is_trimmed: true, ..self.of_width(width) }
        };
        vec![indented(0), indented(1)]
    }

    /// A copy that expects this width, unless the widths are known.
    fn of_width(&self, width: usize) -> Self {
        let widths = if self.widths.is_empty() { vec![width] } else { self.widths.clone() };
        Self { widths, ..self.clone() }
    }

    fn reads_like(&self, other: &Self) -> bool {
        self.spelling == other.spelling
            && (&self.head, &self.tail, &self.widths) == (&other.head, &other.tail, &other.widths)
            && self.is_trimmed == other.is_trimmed
    }

    pub fn has_blank_dead_cells(&self) -> bool {
        is_blank(&self.spelling.dead)
    }

    /// Whether lines that look like its rows may stand between the boards. A line that is only
    /// indented looks like no row.
    pub fn may_need_spacing(&self) -> bool {
        !self.has_margins || self.head.iter().chain(&self.tail).any(|&c| self.spelling.is_mark(c))
    }

    /// Fills `symbols` with those of the line, for [`Self::find_row`].
    pub fn read_symbols(&self, line: &str, symbols: &mut Vec<char>) {
        self.view.read(line, self.is_numbered, symbols);
        let length = self.row_length(self.widths[0]);
        let excess = symbols.get(length..).unwrap_or_default();
        if self.is_trimmed && is_blank(excess) {
            symbols.resize(length, ' ');
        }
    }

    pub fn find_row(&self, symbols: &[char]) -> Option<Found> {
        if let Some(cells) = self.whole_row(symbols) {
            return Some(Found { cells, has_text_before: false, has_text_after: false });
        }
        let has_text = |part: &[char]| part.iter().any(|&symbol| self.is_foreign(symbol));
        for &width in &self.widths {
            let length = self.row_length(width);
            let Some(spare) = symbols.len().checked_sub(length) else { continue };
            if let Some(cells) = self.whole_row(&symbols[spare..])
                && has_text(&symbols[..spare])
            {
                return Some(Found { cells, has_text_before: true, has_text_after: false });
            }
            if let Some(cells) = self.whole_row(&symbols[..length])
                && has_text(&symbols[length..])
            {
                return Some(Found { cells, has_text_before: false, has_text_after: true });
            }
        }
        None
    }

    /// The cells, if the symbols are a head, cells and a tail. Heads may differ, as the letters of
    /// rows do, but not in anything that could be a cell.
    fn whole_row(&self, symbols: &[char]) -> Option<Vec<bool>> {
        let (head, rest) = symbols.split_at_checked(self.head.len())?;
        let is_mark = |symbol: &&char| self.spelling.is_mark(**symbol);
        if !head.iter().filter(is_mark).eq(self.head.iter().filter(is_mark)) {
            return None;
        }
        self.spelling.cells(rest.strip_suffix(&self.tail[..])?)
    }

    fn row_length(&self, width: usize) -> usize {
        self.head.len() + self.spelling.length(width) + self.tail.len()
    }

    /// Whether the symbol is in no row.
    pub fn is_foreign(&self, symbol: char) -> bool {
        let parts = [&self.spelling.gap, &self.head, &self.tail];
        !self.spelling.is_mark(symbol)
            && !symbol.is_whitespace()
            && !parts.iter().any(|part| part.contains(&symbol))
    }

    /// The different symbols that do not belong in a line which is no row, but which has cells and
    /// a row's length.
    pub fn strays_in_near_row(&self, symbols: &[char]) -> Option<Vec<char>> {
        let has_length = self.widths.iter().any(|&width| self.row_length(width) == symbols.len());
        if !has_length || !symbols.iter().any(|&symbol| self.spelling.is_mark(symbol)) {
            return None;
        }
        let mut strays = Vec::from_iter(symbols.iter().copied().filter(|&c| self.is_foreign(c)));
        strays.sort_unstable();
        strays.dedup();
        Some(strays)
    }

    /// Whether a line that is no row has nearly all of one in it.
    pub fn has_most_of_row(&self, symbols: &[char]) -> bool {
        let is_most = |stretch: Stretch| stretch.is_mixed && stretch.cells + 1 >= self.widths[0];
        self.spelling.best_stretch(symbols).is_some_and(is_most)
    }

    /// Whether the symbols have parts of both a live and a dead cell.
    pub fn has_both_states(&self, symbols: &[char]) -> bool {
        symbols.contains(&self.spelling.live[0]) && symbols.contains(&self.spelling.dead[0])
    }
}

impl Found {
    pub fn shares_line(&self) -> bool {
        self.has_text_before || self.has_text_after
    }

    pub fn counts_under(&self, prompts: PromptedRows) -> bool {
        match prompts {
            _ if !self.shares_line() => true,
            PromptedRows::Mixed => !is_uniform(&self.cells),
            PromptedRows::All => true,
            PromptedRows::None => false,
        }
    }
}

impl View {
    fn read(&self, mut line: &str, is_numbered: bool, symbols: &mut Vec<char>) {
        symbols.clear();
        if is_numbered && let Some((number, rest)) = split_number(line) {
            line = without_repeated_number(rest, number);
        }
        match self {
            Self::Characters => symbols.extend(line.chars()),
            Self::Words => symbols.extend(words(line).flat_map(split_prompt).map(word_symbol)),
            Self::Grid(layout) => {
                let mut row = Vec::new();
                match layout.read(line, &mut row) {
                    Line::Row(_) => {
                        let live = layout.alphabet.alive.first().unwrap_or(&'o');
                        let dead = layout.alphabet.dead.first().unwrap_or(&'+');
                        symbols.extend(row.iter().map(|&alive| if alive { live } else { dead }));
                    }
                    Line::Spoilt(_) => symbols.extend(grid::cells(line).map(|(_, symbol)| symbol)),
                    Line::Empty | Line::Ruling | Line::Text => {}
                }
            }
        }
    }
}

/// A word, or its two parts if it is the end of a prompt and a cell: `on...True`.
fn split_prompt(word: &str) -> impl Iterator<Item = &str> {
    let after_dots = word.rfind("...").map(|at| at + "...".len());
    let after_mark = word.rfind([':', '?', '>']).map(|at| at + 1);
    let (prompt, cell) = word.split_at(after_dots.max(after_mark).unwrap_or(0));
    [prompt, cell].into_iter().filter(|part| !part.is_empty())
}

fn word_symbol(word: &str) -> char {
    let mut cells = grid::cells(word);
    match (cells.next(), cells.next()) {
        (Some((_, symbol)), None) => symbol,
        _ => symbol_for(word),
    }
}

/// The different lines at the start of the text.
fn sample(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut seen = rustc_hash::FxHashSet::default();
    let mut bytes = 0;
    for piece in pieces(text).take(SEARCHED_LINES) {
        if seen.insert(piece.text) {
            lines.push(piece.text);
            bytes += piece.text.len();
        }
        if bytes > SAMPLE_BYTES && lines.len() >= LEAST_SAMPLE_LINES {
            break;
        }
    }
    lines
}

/// The first number in a line, and what follows it.
fn split_number(line: &str) -> Option<(&str, &str)> {
    let from_number = &line[line.find(|c: char| c.is_ascii_digit())?..];
    let length = from_number.bytes().take_while(u8::is_ascii_digit).count();
    Some(from_number.split_at(length))
}

/// Some programs print a row's number at its right end too. Among digits that could be a cell.
fn without_repeated_number<'a>(row: &'a str, number: &str) -> &'a str {
    match row.trim_end().strip_suffix(number) {
        Some(rest) if !rest.contains(|c: char| c.is_ascii_digit()) => rest,
        _ => row,
    }
}

/// Whether three lines in a row start alike, with numbers that count up and have more after them.
fn has_row_numbers(text: &str) -> bool {
    let mut labels = Vec::new();
    for piece in pieces(text).take(NUMBERED_LINES) {
        let Some((digits, rest)) = split_number(piece.text) else { continue };
        let before = piece.text[..piece.text.len() - rest.len() - digits.len()].trim();
        let number = if rest.len() > 2 { digits.parse::<u16>().ok() } else { None };
        labels.push((before, number.map(u32::from)));
    }
    let counts_up = |pair: &[(&str, Option<u32>)]| match *pair {
        [(before, Some(number)), next] => next == (before, Some(number + 1)),
        _ => false,
    };
    labels.windows(3).any(|three| three.windows(2).all(counts_up))
}
