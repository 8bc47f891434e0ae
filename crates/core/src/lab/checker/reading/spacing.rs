//! Lines round the boards that look just like rows, and so have to be counted.
//!
//! An empty line is such a line where dead cells are spaces. So is `-----` where they are dashes,
//! and the top of a frame that is drawn in a cell's symbol.

use super::{row_shape::Row, spelling::is_uniform};

/// The most such lines above a board, and between two boards.
const MAX_LEAD: usize = 2;
const MAX_GAP: usize = 3;

#[derive(Clone, Copy)]
pub struct Spacing {
    /// The lines above the first board.
    opening: usize,
    /// The lines between any later heading and its board.
    lead: usize,
    /// The lines after each board.
    gap: usize,
    pub height: usize,
}

impl Spacing {
    pub fn candidates(height: usize, has_headings: bool) -> Vec<Self> {
        let max_lead = if has_headings { MAX_LEAD } else { 0 };
        let mut candidates = Vec::new();
        for opening in 0..=MAX_LEAD {
            for lead in 0..=max_lead {
                candidates.extend((0..=MAX_GAP).map(|gap| Self { opening, lead, gap, height }));
            }
        }
        candidates
    }
}

/// The lines that the spacing would pass over have both live and dead cells, or a board is cut short.
pub struct Misfit;

/// Counts rows off into boards and the lines between them.
pub struct Counter<'a> {
    spacing: Spacing,
    /// Whether empty lines are rows, so that any number of them can be left over.
    is_trimmed: bool,
    has_seen_board: bool,
    to_skip: usize,
    /// The state of the cells in the lines that have been passed over, which is always the same.
    skipped_state: Option<bool>,
    /// The rows of the board so far.
    board: Vec<Row<'a>>,
}

impl<'a> Counter<'a> {
    pub fn new(spacing: Spacing, is_trimmed: bool) -> Self {
        let to_skip = spacing.opening;
        Self {
            spacing,
            is_trimmed,
            has_seen_board: false,
            to_skip,
            skipped_state: None,
            board: Vec::new(),
        }
    }

    /// Takes the next row. Gives a board's rows if it completes one, and else none.
    pub fn add(&mut self, row: Row<'a>) -> Result<Vec<Row<'a>>, Misfit> {
        if self.to_skip > 0 {
            self.to_skip -= 1;
            let state = *self.skipped_state.get_or_insert(row.cells[0]);
            return if row.cells.iter().all(|&alive| alive == state) {
                Ok(Vec::new())
            } else {
                Err(Misfit)
            };
        }
        self.board.push(row);
        if self.board.len() < self.spacing.height {
            return Ok(Vec::new());
        }
        self.has_seen_board = true;
        self.to_skip = self.spacing.gap;
        Ok(std::mem::take(&mut self.board))
    }

    /// Starts counting again, after a heading or a board of another width.
    pub fn restart(&mut self) -> Result<(), Misfit> {
        let may_be_spare = |row: &Row| match self.is_trimmed {
            true => !row.cells.contains(&true),
            false => !self.has_seen_board && is_uniform(&row.cells),
        };
        if !self.board.iter().all(may_be_spare) {
            return Err(Misfit);
        }
        self.board.clear();
        self.to_skip = if self.has_seen_board { self.spacing.lead } else { self.spacing.opening };
        Ok(())
    }

    /// Ends the text. Gives the last board, if its empty rows were lost with the text's last spaces.
    pub fn finish(&mut self) -> Result<Vec<Row<'a>>, Misfit> {
        if !self.is_trimmed || self.board.iter().all(|row| !row.cells.contains(&true)) {
            return self.restart().map(|()| Vec::new());
        }
        while let Some(last) = self.board.last()
            && self.board.len() < self.spacing.height
        {
            let cells = vec![false; last.cells.len()];
            self.board.push(Row { line: last.line + 1, cells, prompt: None });
        }
        Ok(std::mem::take(&mut self.board))
    }
}
