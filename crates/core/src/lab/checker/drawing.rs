//! The report as a terminal shows it, with the wrong board beside the right one.

use std::fmt;

use super::{Audience, Difference, Finding, Report};
use crate::life::{Cells, Rect, Size};

/// Two boards of this many columns fit side by side in a wide terminal.
const MAX_COLUMNS: i64 = 20;
const MAX_ROWS: i64 = 30;
const CELL_WIDTH: usize = 3;
const SPACES_BETWEEN_BOARDS: usize = 4;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.finding {
            Finding::Wrong(difference) if difference.printed_size == difference.size => {
                writeln!(f, "{}, marked [ ].", self.summary().trim_end_matches('.'))?;
            }
            _ => writeln!(f, "{}", self.summary())?,
        }
        if let Finding::Wrong(difference) = &self.finding {
            difference.draw(f)?;
        }
        // A misprint is the summary where the boards are right, and else the last detail.
        let has_right_boards = matches!(self.finding, Finding::Right(_));
        if has_right_boards {
            self.point_at_misprint(f)?;
        }
        for paragraph in self.details(Audience::CommandLine) {
            writeln!(f, "{paragraph}")?;
        }
        if !has_right_boards {
            self.point_at_misprint(f)?;
        }
        Ok(())
    }
}

impl Report {
    fn point_at_misprint(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(misprint) = &self.misprint else { return Ok(()) };
        let indentation = " ".repeat(misprint.excerpt_offset);
        writeln!(f, "\n  {}\n  {indentation}^\n", misprint.excerpt)
    }
}

impl Difference {
    fn draw(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.excerpt(MAX_COLUMNS, MAX_ROWS);
        let board_width = (shown.width as usize * CELL_WIDTH).max("Printed".len());
        let left_width = board_width + SPACES_BETWEEN_BOARDS;
        writeln!(f, "\n {:left_width$}Right", "Printed")?;
        for y in shown.y..shown.bottom() {
            let line = Rect { y, height: 1, ..shown };
            let printed = self.row(&self.printed, self.printed_size, line);
            let expected = self.row(&self.expected, self.size, line);
            writeln!(f, "{}", format!("{printed:left_width$}{expected}").trim_end())?;
        }
        if shown != self.whole() {
            let last_row = shown.bottom() - 1;
            let last_column = shown.right() - 1;
            writeln!(f, "(rows {} to {last_row}, columns {} to {last_column})", shown.y, shown.x)?;
        }
        writeln!(f)
    }

    fn row(&self, cells: &Cells, size: Size, line: Rect) -> String {
        let cell = |cell| {
            let symbol = if cells.state(cell) == 1 { 'o' } else { '+' };
            if self.differs_at(cell) { format!("[{symbol}]") } else { format!(" {symbol} ") }
        };
        line.points().filter(|&cell| size.rect().contains(cell)).map(cell).collect()
    }
}
