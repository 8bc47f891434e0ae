//! A pupil's cells, as a line of text.

use serde::{Deserialize, Serialize};

use crate::{
    life::{Cells, Point, number::with_commas},
    model::document::MAX_CLASSWORK_CELLS,
};

/// Cells as `x,y`, or as `x,y,state` where the state is not 1, with spaces between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Drawing(String);

impl Drawing {
    pub fn can_hold(population: u128) -> bool {
        population <= MAX_CLASSWORK_CELLS.into()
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
            let limit = with_commas(MAX_CLASSWORK_CELLS);
            return Err(format!("the drawing has more than the limit of {limit} cells"));
        }
        let read = |word: &str| {
            cell_in(word).ok_or_else(|| format!("{:?} is not a cell", format!("{word:.30}")))
        };
        let cells: Vec<(Point, u8)> =
            self.0.split_whitespace().map(read).collect::<Result<_, _>>()?;
        Ok(cells.into_iter().collect())
    }
}

fn cell_in(word: &str) -> Option<(Point, u8)> {
    if let Some(cell) = Point::parse(word) {
        return Some((cell, 1));
    }
    let (cell, state) = word.rsplit_once(',')?;
    let state = state.parse().ok().filter(|&state| state > 0)?;
    Some((Point::parse(cell)?, state))
}
