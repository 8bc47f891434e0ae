//! Hexagonal cells as pixels. Each row lies half a cell left of the one above, so that a cell
//! touches all its neighbours but the north-east and south-west ones.

use super::Rgb;
use crate::life::Viewport;

/// The distance from one row to the next, in widths of a cell: half the square root of 3.
pub const ROW_PITCH: f64 = 0.866_025_403_784_438_6;
/// Narrower cells are bricks, with no gap between them.
const LEAST_SHAPED: usize = 6;
/// The margin round each hexagon, as a share of its width. It is at least half a pixel.
const MARGIN: f64 = 0.04;

pub struct Honeycomb {
    /// The pixels from one cell to the next in a row.
    pub across: usize,
    /// The pixels from one row to the next.
    pub down: usize,
    /// How far a hexagon's points stick out above its row, and below.
    pub overhang: usize,
    /// The opacity of each pixel of a cell, row by row.
    stencil: Vec<u8>,
}

impl Honeycomb {
    /// A honeycomb whose cells are about `width` pixels wide.
    pub fn new(width: usize) -> Self {
        // An even width lets each row move over by exactly half a cell.
        let across = (width - width % 2).max(1);
        let down = (across as f64 * ROW_PITCH).round() as usize;
        if !Self::has_gaps(across) {
            return Self { across, down, overhang: 0, stencil: vec![u8::MAX; across * down] };
        }
        // A hexagon is a third taller than a row, and half of that sticks out at each end.
        let overhang = down.div_ceil(6);
        let height = down + 2 * overhang;
        let half_width = across as f64 / 2.0;
        let reach = half_width - (MARGIN * across as f64).max(0.5);
        // Rounding `down` to whole pixels has stretched the hexagon a little.
        let stretch = down as f64 / (across as f64 * ROW_PITCH);

        let mut stencil = Vec::with_capacity(across * height);
        for row in 0..height {
            for column in 0..across {
                let x = (column as f64 + 0.5 - half_width).abs();
                let y = (row as f64 + 0.5 - height as f64 / 2.0).abs() / stretch;
                let towards_slanted_side = x / 2.0 + y * ROW_PITCH;
                let pixels_inside = reach - x.max(towards_slanted_side);
                let coverage = (pixels_inside + 0.5).clamp(0.0, 1.0);
                stencil.push((coverage * f64::from(u8::MAX)) as u8);
            }
        }
        Self { across, down, overhang, stencil }
    }

    /// Whether cells of this width are drawn as hexagons with gaps between them.
    pub fn has_gaps(width: usize) -> bool {
        width >= LEAST_SHAPED
    }

    /// The width and height of the picture of a viewport.
    pub fn size(&self, Viewport { columns, rows, .. }: Viewport) -> (usize, usize) {
        let slant = (rows - 1) * self.across / 2;
        (columns * self.across + slant, rows * self.down + 2 * self.overhang)
    }

    /// The picture of a viewport as RGBA, given the colour of each of its pixels. It is transparent
    /// between the cells. Those pixels have the colour `behind`, because smoothing mixes it in.
    pub fn draw(
        &self,
        viewport: Viewport,
        behind: Rgb,
        colours: impl Iterator<Item = Rgb>,
    ) -> Vec<[u8; 4]> {
        let (width, height) = self.size(viewport);
        let mut pixels = vec![behind.with_opacity(0); width * height];
        // The index of each cell's top-left pixel.
        let corners = (0..viewport.rows).flat_map(|row| {
            let indent = (viewport.rows - 1 - row) * self.across / 2;
            let first = row * self.down * width + indent;
            (first..).step_by(self.across).take(viewport.columns)
        });
        for (corner, colour) in corners.zip(colours) {
            let lines = pixels[corner..].chunks_mut(width);
            for (line, opacities) in lines.zip(self.stencil.chunks(self.across)) {
                for (pixel, &opacity) in line.iter_mut().zip(opacities) {
                    // Rows overlap, and a pixel goes to the hexagon that covers more of it.
                    let [.., old_opacity] = *pixel;
                    if opacity > old_opacity {
                        *pixel = colour.with_opacity(opacity);
                    }
                }
            }
        }
        pixels
    }
}
