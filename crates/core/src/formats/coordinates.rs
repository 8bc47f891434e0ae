//! Lists of live cells, as `1 3` or `(1, 3)`, perhaps under the board's size and their count.
//!
//! A pair can be x and y, or a row and a column. It is read only where something says which.

use super::{Draft, Fault, ReadOptions, board::on_board, text::filled_lines, text::point};
use crate::life::{self, CellsBuilder, Point, Size, Strip};

/// A longer line, in bytes, is no heading that gives the order.
const MAX_HEADING_LENGTH: usize = 39;

#[derive(Clone, Copy)]
enum Order {
    XFirst,
    RowFirst,
}

impl Order {
    /// The cell that a pair stands for.
    fn cell(self, pair: Point) -> Point {
        match self {
            Self::XFirst => pair,
            Self::RowFirst => Point::new(pair.y, pair.x),
        }
    }

    fn size(self, pair: Point) -> Result<Size, life::Error> {
        let Point { x, y } = self.cell(pair);
        Size::new(x.max(0) as u64, y.max(0) as u64)
    }
}

#[derive(Default)]
struct List<'a> {
    numbers: Vec<&'a str>,
    /// The order that a heading gives.
    order: Option<Order>,
    /// How many numbers stand above that heading.
    above_heading: usize,
    /// How many numbers stand above a line with a single one, which counts the cells.
    count_at: Option<usize>,
}

pub(super) fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    let list = List::parse(text)?;
    Some(list.cells(options.size))
}

impl<'a> List<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let mut list = Self::default();
        for line in filled_lines(text).filter(|line| !line.starts_with(['!', '/'])) {
            if let Some(order) = order_in(line) {
                list.order = Some(order);
                list.above_heading = list.numbers.len();
                continue;
            }
            let has_words = line.contains(char::is_alphabetic);
            let values = line.split_once('=').map_or(line, |(_, values)| values);
            let is_values =
                values.chars().all(|c| c.is_ascii_digit() || " \t,;:-()[]{}\"".contains(c));
            let is_comment = line.starts_with('#') && has_words;
            // A title may stand above the list, but rows of cells may not.
            let is_title = !is_values && has_words && list.numbers.is_empty();
            if is_comment || is_title {
                continue;
            } else if !is_values {
                return None;
            }
            let group_ends: &[char] = if is_sheet(values) { &[] } else { &[')', ']', '}', ';'] };
            for group in values.split(group_ends) {
                list.add_group(group)?;
            }
        }
        // Pairs of ones and noughts are the rows of a narrow board, whatever size stands above them.
        let is_cell = |word: &&str| word.bytes().all(|byte| byte == b'0' || byte == b'1');
        let is_board = list.numbers.iter().skip(2).all(is_cell) && list.order.is_none();
        (list.numbers.len() >= 2 && !is_board).then_some(list)
    }

    /// Adds a pair, or the number of cells. Gives `None` for anything else.
    fn add_group(&mut self, group: &'a str) -> Option<()> {
        let numbers = group.split(|c: char| !c.is_ascii_digit() && c != '-');
        let numbers: Vec<_> = numbers.filter(|word| !word.is_empty()).take(3).collect();
        let is_number = |word: &&str| word.parse::<i64>().is_ok_and(|n| n.to_string() == *word);
        match numbers.len() {
            _ if !numbers.iter().all(is_number) => return None,
            0 | 2 => {}
            1 if self.numbers.len() <= 2 && self.count_at.is_none() => {
                self.count_at = Some(self.numbers.len());
            }
            _ => return None,
        }
        self.numbers.extend(numbers);
        Some(())
    }

    fn cells(&self, given: Option<Size>) -> Result<Draft, Fault> {
        let has_size = self.count_at == Some(2) || self.above_heading == 2;
        let first_pair = match self.count_at {
            Some(at) => at + 1,
            None if has_size => 2,
            None => 0,
        };
        let (words, _) = self.numbers[first_pair..].as_chunks::<2>();
        if let Some(count) = self.count_at.map(|at| self.numbers[at])
            && count.parse() != Ok(words.len())
        {
            let message = format!("this counts {count} cells, but {} pairs follow", words.len());
            return Err(Fault::at(count, message));
        }
        let pairs = words.iter().map(|&[a, b]| point(a, b)).collect::<Result<Vec<_>, _>>()?;
        let size_pair =
            if has_size { Some(point(self.numbers[0], self.numbers[1])?) } else { None };

        let fits_given = |order: Order| match (given, size_pair) {
            (None, _) => false,
            (Some(given), Some(pair)) => order.size(pair).is_ok_and(|own| own == given),
            (Some(given), None) => {
                pairs.iter().all(|&pair| given.rect().contains(order.cell(pair)))
            }
        };
        let order = match (self.order, fits_given(Order::XFirst), fits_given(Order::RowFirst)) {
            (Some(order), ..) => order,
            (None, true, false) => Order::XFirst,
            (None, false, true) => Order::RowFirst,
            _ => {
                return Err(Fault::at(
                    self.numbers[0],
                    "this is a list of coordinates, and each pair could be x and y or a row and a \
                     column: put a line \"x y\" or \"row column\" above them",
                ));
            }
        };
        let board = match size_pair {
            Some(pair) => {
                Some(order.size(pair).map_err(|error| Fault::at(self.numbers[0], error))?)
            }
            None if fits_given(order) => given,
            None => None,
        };

        let mut cells = CellsBuilder::default();
        for (&pair, [word, _]) in pairs.iter().zip(words) {
            let cell = order.cell(pair);
            if let Some(size) = board.filter(|size| !size.rect().contains(cell)) {
                let message = format!("this cell is outside the {size} board, which counts from 0");
                return Err(Fault::at(word, message));
            }
            cells.push(Strip::single(cell, 1)).map_err(|error| Fault::limit(word, error))?;
        }
        let cells = cells.finish();
        let mut draft = match board {
            Some(size) => on_board(cells, size),
            None => Draft::from(cells),
        };
        if !has_size
            && let [first, rest @ ..] = &pairs[..]
            && rest.len() > 1
            && rest.iter().all(|pair| pair.x < first.x && pair.y < first.y)
        {
            draft.warn(
                "the first pair was read as a cell: if it is the size, put it above the heading",
            );
        }
        Ok(draft)
    }
}

/// Whether the line is one pair with a semicolon in it, as some spreadsheets save them.
fn is_sheet(line: &str) -> bool {
    line.matches(';').count() == 1 && !line.trim().contains([',', ' ', '(', '[', '{'])
}

/// The order that a heading such as `x,y` or `# (row, column)` gives.
fn order_in(line: &str) -> Option<Order> {
    if line.len() > MAX_HEADING_LENGTH {
        return None;
    }
    let line = line.to_lowercase();
    let words: Vec<_> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [.., "x" | "c" | "col" | "column", "y" | "r" | "row"] => Some(Order::XFirst),
        [.., "y" | "r" | "row", "x" | "c" | "col" | "column"] => Some(Order::RowFirst),
        _ => None,
    }
}
