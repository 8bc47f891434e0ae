//! Lists of live cells, as `1 3` or `(1, 3)`, perhaps under the board's size and their count.
//!
//! A pair can be x and y, or a row and a column. It is read only where something says which.

use super::{Draft, Fault, ReadOptions, board::on_board, text::filled_lines, text::point};
use crate::life::{CellsBuilder, Point, Size, Strip};

#[derive(Default)]
struct List<'a> {
    numbers: Vec<&'a str>,
    /// Whether x comes first, and how many numbers stand above the line that says so.
    order: Option<(bool, usize)>,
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
            if let Some(is_x_first) = order(line) {
                list.order = Some((is_x_first, list.numbers.len()));
                continue;
            } else if line.starts_with('#') && line.contains(char::is_alphabetic) {
                continue;
            }
            let values = line.split_once('=').map_or(line, |(_, values)| values);
            if !values.chars().all(|c| c.is_ascii_digit() || " \t,;:-()[]{}\"".contains(c)) {
                // A title may stand above the list, but rows of cells may not.
                let is_title = list.numbers.is_empty() && line.contains(char::is_alphabetic);
                is_title.then_some(())?;
                continue;
            }
            for group in values
                .split([')', ']', '}', ';'])
                .filter(|_| !is_sheet(values))
                .chain(is_sheet(values).then_some(values))
            {
                let numbers = group.split(|c: char| !c.is_ascii_digit() && c != '-');
                let numbers: Vec<_> = numbers.filter(|word| !word.is_empty()).take(3).collect();
                let is_number =
                    |word: &&str| word.parse::<i64>().is_ok_and(|n| n.to_string() == *word);
                match numbers.len() {
                    _ if !numbers.iter().all(is_number) => return None,
                    0 | 2 => {}
                    1 if list.numbers.len() <= 2 && list.count_at.is_none() => {
                        list.count_at = Some(list.numbers.len());
                    }
                    _ => return None,
                }
                list.numbers.extend(numbers);
            }
        }
        // Pairs of ones and noughts are the rows of a narrow board, whatever size stands above them.
        let is_cell = |word: &&str| word.bytes().all(|byte| byte == b'0' || byte == b'1');
        let is_board = list.numbers.iter().skip(2).all(is_cell) && list.order.is_none();
        (list.numbers.len() >= 2 && !is_board).then_some(list)
    }

    fn cells(&self, given: Option<Size>) -> Result<Draft, Fault> {
        let has_size = self.count_at == Some(2) || self.order.is_some_and(|(_, above)| above == 2);
        let first = self.count_at.map_or(if has_size { 2 } else { 0 }, |at| at + 1);
        let pairs = self.numbers[first..].as_chunks::<2>().0;
        if let Some(count) = self.count_at.map(|at| self.numbers[at])
            && count.parse() != Ok(pairs.len())
        {
            let message = format!("this counts {count} cells, but {} pairs follow", pairs.len());
            return Err(Fault::at(count, message));
        }
        let points = pairs.iter().map(|&[a, b]| point(a, b)).collect::<Result<Vec<_>, _>>()?;
        let own = has_size.then(|| point(self.numbers[0], self.numbers[1])).transpose()?;
        let turned = |p: Point, is_x_first| if is_x_first { p } else { Point::new(p.y, p.x) };
        let size = |is_x_first| {
            let own = own.map(|own| turned(own, is_x_first));
            own.map(|p| Size::new(p.x.max(0) as u64, p.y.max(0) as u64)).transpose()
        };
        let fits_given = |is_x_first: bool| {
            given.is_some_and(|given| match size(is_x_first) {
                Ok(None) => points.iter().all(|&p| given.rect().contains(turned(p, is_x_first))),
                own => own.is_ok_and(|own| own == Some(given)),
            })
        };
        let is_x_first = match (self.order, fits_given(true), fits_given(false)) {
            (Some((is_x_first, _)), ..) => is_x_first,
            (None, x_fits, row_fits) if x_fits != row_fits => x_fits,
            _ => {
                return Err(Fault::at(
                    self.numbers[0],
                    "this is a list of coordinates, and each pair could be x and y or a row and a \
                     column: put a line \"x y\" or \"row column\" above them",
                ));
            }
        };
        let own = size(is_x_first).map_err(|error| Fault::at(self.numbers[0], error))?;
        let board = own.or(given.filter(|_| fits_given(is_x_first)));
        let mut cells = CellsBuilder::default();
        for (&cell, [word, _]) in points.iter().zip(pairs) {
            let cell = turned(cell, is_x_first);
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
        if let (None, [first, rest @ ..]) = (own, &points[..])
            && rest.len() > 1
            && rest.iter().all(|cell| cell.x < first.x && cell.y < first.y)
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

/// Whether a heading such as `x,y` or `# (row, column)` puts x first.
fn order(line: &str) -> Option<bool> {
    let line = line.get(..40).map_or(Some(line.to_lowercase()), |_| None)?;
    let words: Vec<_> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let is_x = |word: &str| match word {
        "x" | "c" | "col" | "column" => Some(true),
        "y" | "r" | "row" => Some(false),
        _ => None,
    };
    let [.., first, second] = words[..] else { return None };
    is_x(first).filter(|&first| is_x(second) == Some(!first))
}
