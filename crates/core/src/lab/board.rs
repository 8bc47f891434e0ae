//! The homework's board, written to be read. The fast engines are in `life`.

use std::{fmt, io};

/// A rectangular Life board. Everything outside it is dead.
///
/// It prints a live cell as `o` and an empty one as `+`. Positions are (row, column), from 0.
///
/// ```
/// # use lifelab_core::lab::board as lifelab;
/// use lifelab::Board;
///
/// let mut blinker = Board::new(&[
///     [false, false, false],
///     [true, true, true],
///     [false, false, false],
/// ])?;
/// assert_eq!(blinker.live_neighbours(0, 1), 3);
///
/// let mut printout = Vec::new();
/// blinker.grow(2, 1, &mut printout)?;
/// assert_eq!(
///     String::from_utf8(printout)?,
///     "+ o +\n\
///      + o +\n\
///      + o +\n\
///      \n\
///      + + +\n\
///      o o o\n\
///      + + +\n"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: Vec<Vec<bool>>,
}

/// Why some rows do not make a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There is no row, or the rows have no cells.
    #[error("a board needs at least one cell")]
    Empty,
    /// The rows are not all equally long.
    #[error("row {row} has {length} cells, but row 0 has {width}")]
    Ragged {
        /// The first row that differs, from 0.
        row: usize,
        /// That row's length.
        length: usize,
        /// The first row's length.
        width: usize,
    },
}

impl Board {
    /// A board with its own copy of `rows`, in which `true` is a live cell.
    ///
    /// # Errors
    ///
    /// If there are no cells, or the rows differ in length.
    pub fn new(rows: &[impl AsRef<[bool]>]) -> Result<Self, BoardError> {
        let rows: Vec<Vec<bool>> = rows.iter().map(|row| row.as_ref().to_vec()).collect();
        let width = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().position(|cells| cells.len() != width) {
            return Err(BoardError::Ragged { row, length: rows[row].len(), width });
        }
        if width == 0 {
            return Err(BoardError::Empty);
        }
        Ok(Self { rows })
    }

    /// Whether the cell is alive. No cell outside the board is.
    pub fn is_alive(&self, row: usize, column: usize) -> bool {
        self.rows.get(row).and_then(|cells| cells.get(column)) == Some(&true)
    }

    /// The positions on the board that touch the cell: eight, or fewer at an edge.
    pub fn neighbours(&self, row: usize, column: usize) -> Vec<(usize, usize)> {
        let last_row = row.saturating_add(1).min(self.rows.len() - 1);
        let last_column = column.saturating_add(1).min(self.rows[0].len() - 1);
        let mut neighbours = Vec::new();
        for r in row.saturating_sub(1)..=last_row {
            for c in column.saturating_sub(1)..=last_column {
                if (r, c) != (row, column) {
                    neighbours.push((r, c));
                }
            }
        }
        neighbours
    }

    /// How many of the cell's neighbours are alive.
    pub fn live_neighbours(&self, row: usize, column: usize) -> usize {
        self.neighbours(row, column).into_iter().filter(|&(r, c)| self.is_alive(r, c)).count()
    }

    /// Advances one generation.
    pub fn step(&mut self) {
        // All cells change at once, so the new generation must not overwrite the one being read.
        let mut next = self.rows.clone();
        for (row, cells) in next.iter_mut().enumerate() {
            for (column, alive) in cells.iter_mut().enumerate() {
                let neighbours = self.live_neighbours(row, column);
                *alive = neighbours == 3 || (*alive && neighbours == 2);
            }
        }
        self.rows = next;
    }

    /// Advances by `generations`, writing the board after every `print_every` of them, with a blank
    /// line between boards. A `print_every` of 0 writes nothing.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written.
    pub fn grow(
        &mut self,
        generations: usize,
        print_every: usize,
        mut out: impl io::Write,
    ) -> io::Result<()> {
        for generation in 1..=generations {
            self.step();
            if generation.is_multiple_of(print_every) {
                if generation > print_every {
                    writeln!(out)?;
                }
                write!(out, "{self}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cells in &self.rows {
            let symbols: Vec<_> =
                cells.iter().map(|&alive| if alive { "o" } else { "+" }).collect();
            writeln!(f, "{}", symbols.join(" "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(picture: &str) -> Board {
        let row = |row: &str| row.chars().map(|c| c == 'o').collect::<Vec<_>>();
        Board::new(&picture.split(' ').map(row).collect::<Vec<_>>()).unwrap()
    }

    fn grown(board: &mut Board, generations: usize, print_every: usize) -> String {
        let mut printout = Vec::new();
        board.grow(generations, print_every, &mut printout).unwrap();
        String::from_utf8(printout).unwrap()
    }

    #[test]
    fn the_sample_board_becomes_a_block() {
        let mut sample = board("+++++++ ++o++++ +++o+++ +ooo+++ +++++++ +++++++");
        let fourth = board("+++++++ +++++++ +++o+++ ++++o++ ++ooo++ +++++++");
        let twentieth = board("+++++++ +++++++ +++++++ +++++++ ++++oo+ ++++oo+");
        assert_eq!(grown(&mut sample, 4, 4), fourth.to_string());
        assert_eq!(grown(&mut sample, 16, 0), "");
        assert_eq!(sample, twentieth);
    }

    #[test]
    fn boards_are_printed_at_each_multiple_with_a_blank_line_between() {
        assert_eq!(grown(&mut board("oo+ oo+"), 7, 3), "o o +\no o +\n\no o +\no o +\n");
    }

    #[test]
    fn cells_at_the_edge_have_fewer_neighbours() {
        let full = board("ooo ooo ooo");
        assert_eq!(full.neighbours(0, 0), [(0, 1), (1, 0), (1, 1)]);
        assert_eq!(full.neighbours(1, 0), [(0, 0), (0, 1), (1, 1), (2, 0), (2, 1)]);
        assert_eq!(full.live_neighbours(1, 1), 8);
        assert_eq!(full.live_neighbours(usize::MAX, 0), 0);
    }

    #[test]
    fn rows_must_make_a_rectangle() {
        assert_eq!(Board::new(&[[false; 0]]), Err(BoardError::Empty));
        let ragged = BoardError::Ragged { row: 1, length: 1, width: 2 };
        assert_eq!(Board::new(&[vec![true, true], vec![true]]), Err(ragged));
    }
}
