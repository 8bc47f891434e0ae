//! Reading a universe's cells, in whichever form it holds them.

use std::ops::Range;

use super::{Form, Universe, planes::Sample};
use crate::life::{
    Cells, CellsBuilder, Error, MAX_STRIPS, Point, Rect, Shape, Strip, Topology, Viewport,
};

impl Universe {
    /// The number of cells in any state but 0.
    pub fn population(&self) -> u128 {
        match &self.form {
            Form::Dense(board) => board.summary().population.into(),
            Form::Tiled(tiles) => tiles.summary().population.into(),
            Form::Bytewise(tiles) => tiles.summary().population.into(),
            Form::Tree(tree) => tree.population(),
        }
    }

    /// The smallest rectangle that holds the cells. `None` if there are no cells.
    pub fn bounds(&self) -> Option<Rect> {
        match &self.form {
            Form::Dense(board) => board.summary().bounds,
            Form::Tiled(tiles) => tiles.summary().bounds,
            Form::Bytewise(tiles) => tiles.summary().bounds,
            Form::Tree(tree) => tree.bounds(),
        }
    }

    pub fn state(&self, cell: Point) -> u8 {
        match &self.form {
            Form::Dense(board) => board.state(cell),
            Form::Tiled(tiles) => tiles.state(cell),
            Form::Bytewise(tiles) => tiles.state(cell),
            Form::Tree(tree) => tree.state(cell),
        }
    }

    /// The cells inside `region`. The time that this takes depends on the size of the region or of
    /// the pattern, whichever is smaller.
    pub fn cells(&self, region: Rect) -> Result<Cells, Error> {
        match &self.form {
            Form::Dense(board) => within_limits(board.strips(region)),
            Form::Tiled(tiles) => within_limits(tiles.strips(region)),
            Form::Bytewise(tiles) => within_limits(tiles.strips(region)),
            Form::Tree(tree) => tree.cells(region),
        }
    }

    /// All the cells: as a tree if they are held as one, and otherwise as a list.
    pub fn shape(&self) -> Shape {
        match &self.form {
            Form::Dense(board) => Shape::Cells(board.strips(Rect::PLANE).collect()),
            Form::Tiled(tiles) => Shape::Cells(tiles.strips(Rect::PLANE).collect()),
            Form::Bytewise(tiles) => Shape::Cells(tiles.strips(Rect::PLANE).collect()),
            Form::Tree(tree) => {
                // The caller may list the cells next, and that matters more than HashLife's cache.
                let most_strips = tree.population().min(MAX_STRIPS as u128) as usize;
                self.cache.0.make_room_for(most_strips * size_of::<Strip>());
                Shape::Tree(tree.clone())
            }
        }
    }

    /// All the cells, one row of tiles at a time from the top down. This needs little memory, so it
    /// works even when the tiles have reached the memory cap. `None` if the cells are not in tiles.
    pub fn cells_in_bands(&self) -> Option<Box<dyn Iterator<Item = Cells> + '_>> {
        let band =
            |rows: Range<i64>| Rect { y: rows.start, height: rows.end - rows.start, ..Rect::PLANE };
        match &self.form {
            Form::Tiled(tiles) => {
                let bands = tiles.rows_of_tiles().map(band);
                Some(Box::new(bands.map(|band| tiles.strips(band).collect())))
            }
            Form::Bytewise(tiles) => {
                let bands = tiles.rows_of_tiles().map(band);
                Some(Box::new(bands.map(|band| tiles.strips(band).collect())))
            }
            Form::Dense(_) | Form::Tree(_) => None,
        }
    }

    /// Fills `states` and `ages` with one byte for each cell of `region`, row by row.
    ///
    /// A cell that is not alive has age 0. Where ages are not kept, a live cell has age 1. A place
    /// that is off the board has state 0.
    pub fn sample(&self, region: Rect, states: &mut [u8], ages: Option<&mut [u8]>) {
        let area = region.area() as usize;
        let states = &mut states[..area];
        let mut ages = ages.map(|ages| &mut ages[..area]);
        states.fill(0);
        if let Some(ages) = &mut ages {
            ages.fill(0);
        }
        match &self.form {
            Form::Dense(board) => board.sample(region, Sample { states, ages }),
            Form::Tiled(tiles) => tiles.sample(region, Sample { states, ages }),
            Form::Bytewise(tiles) => tiles.sample(region, Sample { states, ages }),
            Form::Tree(tree) => {
                tree.sample(region, states);
                if let Some(ages) = ages {
                    for (age, state) in ages.iter_mut().zip(states) {
                        *age = u8::from(*state == 1);
                    }
                }
            }
        }
    }

    /// The cells of `region` and all their neighbours, as a patch of the open plane. Where `region`
    /// touches an edge that is joined to another, the cells from that other edge stand beside it.
    pub fn surroundings(&self, region: Rect) -> Result<Self, Error> {
        let mut pieces = Vec::new();
        let reach = region.grown(self.rule.range());
        self.topology.each_piece(reach, |piece, corner| pieces.push((piece, corner)));

        let mut strips = Vec::new();
        for (piece, corner) in pieces {
            let cells = self.cells(piece)?.translated(corner - piece.top_left());
            strips.extend_from_slice(cells.strips());
        }
        let shape = Shape::Cells(strips.into_iter().collect());
        let mut patch = Self::with_shape(self.rule(), Topology::Open, &shape)?;
        patch.generation = self.generation;
        Ok(patch)
    }

    /// Fills `out` with one shade for each pixel of `viewport`, whose scale is 1 or more. The shade
    /// is 0 where the pixel's square is empty, and else 1 to 255 in proportion to how full it is.
    pub fn density(&self, viewport: Viewport, out: &mut [u8]) {
        out.fill(0);
        let Some(region) = part_on_plane(viewport) else { return };
        match &self.form {
            Form::Dense(board) => board.density(viewport, region, out),
            Form::Tiled(tiles) => tiles.density(viewport, region, out),
            Form::Bytewise(tiles) => tiles.density(viewport, region, out),
            Form::Tree(tree) => tree.density(viewport, out),
        }
    }
}

/// Gathers the strips, unless there are too many to list.
fn within_limits(mut strips: impl Iterator<Item = Strip>) -> Result<Cells, Error> {
    let mut builder = CellsBuilder::default();
    strips.try_for_each(|strip| builder.push(strip))?;
    Ok(builder.finish())
}

/// The part of the plane that a viewport shows. The viewport's whole region may not fit an `i64`.
fn part_on_plane(viewport: Viewport) -> Option<Rect> {
    let on_plane = |n: i128| n.clamp(Rect::PLANE.x.into(), Rect::PLANE.right().into()) as i64;
    let clip = |start: i64, pixels: usize| {
        let end = i128::from(start) + ((pixels as i128) << viewport.scale);
        on_plane(start.into())..on_plane(end)
    };
    let columns = clip(viewport.origin.x, viewport.columns);
    let rows = clip(viewport.origin.y, viewport.rows);
    if columns.is_empty() || rows.is_empty() {
        return None;
    }
    Some(Rect::new(columns.start, rows.start, columns.end - columns.start, rows.end - rows.start))
}
