//! A player's cells, as a line of text.

use serde::{Deserialize, Serialize};

use crate::life::{Cells, Point, number::with_commas};

/// Cells as `x,y`, or as `x,y,state` where the state is not 1, with spaces between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Drawing(String);

impl Drawing {
    /// A hand-in should stay small, so a board with more cells than this is not part of one.
    pub const MAX_CELLS: u32 = 65_536;

    pub fn can_hold(population: u128) -> bool {
        population <= Self::MAX_CELLS.into()
    }

    pub fn of(cells: &Cells) -> Self {
        let word = |(cell, state): (Point, u8)| match state {
            1 => cell.to_string(),
            _ => format!("{cell},{state}"),
        };
        Self(cells.iter().map(word).collect::<Vec<_>>().join(" "))
    }

    pub fn as_text(&self) -> &str {
        &self.0
    }

    /// The number of cells.
    pub fn population(&self) -> usize {
        self.0.split_whitespace().count()
    }

    /// The text may come from anyone, so it may not be cells at all.
    pub fn cells(&self) -> Result<Cells, String> {
        if !Self::can_hold(self.population() as u128) {
            let limit = with_commas(Self::MAX_CELLS);
            return Err(format!("the drawing has more than the limit of {limit} cells"));
        }
        let mut cells = Vec::new();
        for word in self.0.split_whitespace() {
            match read_cell(word) {
                Some((cell, state)) if state > 0 => cells.push((cell, state)),
                _ => {
                    let start_of_word = format!("{word:.30}");
                    return Err(format!("{start_of_word:?} is not a cell"));
                }
            }
        }
        Ok(cells.into_iter().collect())
    }
}

/// Reads `x,y`, or `x,y,state`.
pub(super) fn read_cell(word: &str) -> Option<(Point, u8)> {
    if let Some(cell) = Point::parse(word) {
        return Some((cell, 1));
    }
    let (cell, state) = word.rsplit_once(',')?;
    Some((Point::parse(cell)?, state.parse().ok()?))
}
