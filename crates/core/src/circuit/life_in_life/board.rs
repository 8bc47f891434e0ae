//! The board that is to be built, and the limits on it.

use crate::life::{Cells, Rect, Rule, Size, Topology, Universe};

/// The most cells along a side of the board.
pub const MAX_SIDE: i64 = 16;
/// A pattern from the open plane gets this many empty cells on each side, as far as there is room.
const MARGIN: i64 = 2;
/// Such a pattern's board has sides of at least this many cells.
const MIN_SIDE: i64 = 8;

#[derive(Clone, Debug)]
pub struct InnerBoard {
    pub cells: Cells,
    /// A board with edges, which is never larger than the limit.
    pub topology: Topology,
}

impl InnerBoard {
    /// The board of a universe. A pattern on the open plane is put in the middle of a small torus.
    pub fn of(universe: &Universe) -> Result<Self, String> {
        if universe.rule() != Rule::LIFE {
            return Err(format!("the machines know only B3/S23, and not {}", universe.rule()));
        }
        let own_topology = universe.topology();
        let (what, extent) = match (own_topology.size(), universe.bounds()) {
            (Some(size), _) => ("board", size.rect()),
            (None, Some(bounds)) => ("pattern", bounds),
            (None, None) => return Err("there are no cells to build".into()),
        };
        let Rect { width, height, .. } = extent;
        if width.max(height) > MAX_SIDE {
            let limit = format!("Life in Life is at most {MAX_SIDE}x{MAX_SIDE}");
            return Err(format!("{limit}, and this {what} is {width}x{height}"));
        }

        let cells = universe.cells(extent).map_err(|error| error.to_string())?;
        if own_topology.size().is_some() {
            return Ok(Self { cells, topology: own_topology });
        }
        let roomy = |side: i64| (side + 2 * MARGIN).clamp(MIN_SIDE, MAX_SIDE) as u32;
        let size = Size::fixed(roomy(width), roomy(height));
        let cells = cells.translated(extent.offset_to_centre(size.rect()));
        Ok(Self { cells, topology: Topology::Torus(size) })
    }

    /// What to tell the user, if this is not the board of the `universe` that it was made of.
    pub fn remark(&self, universe: &Universe) -> Option<String> {
        let Rect { width, height, .. } = self.rect();
        let remark = format!("the pattern was put on a board of {width}x{height} that wraps");
        (self.topology != universe.topology()).then_some(remark)
    }

    pub fn rect(&self) -> Rect {
        self.topology.extent()
    }
}
