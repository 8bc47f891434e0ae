//! The report as a terminal shows it, with the wrong board beside the right one.

use std::fmt;

use super::{Difference, Outcome, Report};
use crate::life::{Cells, Point, Rect, Size};

/// Two boards of this many columns fit side by side in a wide terminal.
const MAX_COLUMNS: i64 = 20;
const MAX_ROWS: i64 = 30;
const CELL_WIDTH: usize = 3;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point_at_misprint = |f: &mut fmt::Formatter<'_>| {
            let excerpts = self.misprint.iter().map(|misprint| &misprint.excerpt);
            excerpts
                .into_iter()
                .try_for_each(|(line, at)| writeln!(f, "\n  {line}\n  {:at$}^\n", ""))
        };
        match &self.outcome {
            Outcome::Wrong(difference) if difference.printed_size == difference.size => {
                writeln!(f, "{}, marked [ ].", self.summary().trim_end_matches('.'))?;
            }
            _ => writeln!(f, "{}", self.summary())?,
        }
        match &self.outcome {
            Outcome::Right(_) => point_at_misprint(f)?,
            Outcome::Wrong(difference) => difference.draw(f)?,
            Outcome::Stops(_) => {}
        }
        self.details().iter().try_for_each(|paragraph| writeln!(f, "{paragraph}"))?;
        if matches!(self.outcome, Outcome::Right(_)) { Ok(()) } else { point_at_misprint(f) }
    }
}

impl Difference {
    fn draw(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { printed, printed_size, expected, size, .. } = self;
        let whole = size.rect().union(printed_size.rect());
        let shown = excerpt(whole, self.cells().first().copied().unwrap_or_default());
        let column = (shown.width as usize * CELL_WIDTH).max("Printed".len()) + 4;
        writeln!(f, "\n {:column$}Right", "Printed")?;
        for y in shown.y..shown.bottom() {
            let line = Rect { y, height: 1, ..shown };
            let rows = (self.row(printed, *printed_size, line), self.row(expected, *size, line));
            writeln!(f, "{}", format!("{:column$}{}", rows.0, rows.1).trim_end())?;
        }
        if shown != whole {
            let (rows, columns) = ((shown.y, shown.bottom() - 1), (shown.x, shown.right() - 1));
            writeln!(f, "(rows {} to {}, columns {} to {})", rows.0, rows.1, columns.0, columns.1)?;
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

/// As much of the board as can be shown, round `focus`.
fn excerpt(board: Rect, focus: Point) -> Rect {
    let (width, height) = (board.width.min(MAX_COLUMNS), board.height.min(MAX_ROWS));
    let x = (focus.x - width / 2).clamp(0, board.width - width);
    let y = (focus.y - height / 2).clamp(0, board.height - height);
    Rect::new(x, y, width, height)
}
