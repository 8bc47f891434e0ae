//! The report that the student reads.

use std::fmt;

use super::{Difference, Report};
use crate::life::{Cells, Point, Rect, Size};

/// Two boards of this many columns fit side by side in a wide terminal.
const MAX_COLUMNS: i64 = 20;
const MAX_ROWS: i64 = 30;
const CELL_WIDTH: usize = 3;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Right { boards: 1, first, .. } => {
                writeln!(f, "The one board is right (generation {first}).")
            }
            Self::Right { boards, first, last } => {
                writeln!(f, "All {boards} boards are right (generations {first} to {last}).")
            }
            Self::Wrong(difference) => difference.fmt(f),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, generation, printed, right, size, diagnosis } = self;
        let cells = self.cells();
        write!(
            f,
            "Generation {generation} is wrong (board {}, line {}): ",
            index + 1,
            printed.line
        )?;
        match cells.len() {
            _ if printed.size != *size => writeln!(f, "it is {}, not {size}.", printed.size)?,
            1 => writeln!(f, "1 cell differs, marked [ ].")?,
            count => writeln!(f, "{count} cells differ, marked [ ].")?,
        }

        let whole = size.rect().union(printed.size.rect());
        let shown = excerpt(whole, cells.first().copied().unwrap_or_default());
        let column = (shown.width as usize * CELL_WIDTH).max("Printed".len()) + 4;
        writeln!(f, "\n {:column$}Right", "Printed")?;
        for y in shown.y..shown.bottom() {
            let line = Rect { y, height: 1, ..shown };
            let rows = (self.row(&printed.cells, printed.size, line), self.row(right, *size, line));
            writeln!(f, "{}", format!("{:column$}{}", rows.0, rows.1).trim_end())?;
        }
        if shown != whole {
            let (rows, columns) = ((shown.y, shown.bottom() - 1), (shown.x, shown.right() - 1));
            writeln!(f, "(rows {} to {}, columns {} to {})", rows.0, rows.1, columns.0, columns.1)?;
        }
        match diagnosis {
            Some(diagnosis) => writeln!(f, "\nThe likely mistake is {}", diagnosis.advice),
            None => Ok(()),
        }
    }
}

impl Difference {
    fn row(&self, cells: &Cells, size: Size, line: Rect) -> String {
        let cell = |cell| {
            let symbol = if cells.state(cell) == 1 { 'o' } else { '+' };
            if self.differs_at(cell) { format!("[{symbol}]") } else { format!(" {symbol} ") }
        };
        line.points().filter(|&cell| size.rect().contains(cell)).map(cell).collect()
    }
}

/// As much of the board as can be shown, round `focus`.
fn excerpt(board: Rect, focus: Point) -> Rect {
    let (width, height) = (board.width.min(MAX_COLUMNS), board.height.min(MAX_ROWS));
    let x = (focus.x - width / 2).clamp(0, board.width - width);
    let y = (focus.y - height / 2).clamp(0, board.height - height);
    Rect::new(x, y, width, height)
}
