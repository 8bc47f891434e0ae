//! Hexagonal cells as pixels. Each row lies half a cell left of the one above, so that a cell
//! touches all its neighbours but the north-east and south-west ones.

use super::Rgb;
use crate::life::Viewport;

/// From one row to the next, in widths of a cell.
pub const ROW_PITCH: f64 = 0.866_025_403_784_438_6;
/// Narrower cells are bricks, with no gap between them.
const LEAST_SHAPED: usize = 6;

pub struct Honeycomb {
    /// The pixels from one cell to the next, and from one row to the next.
    pub across: usize,
    pub down: usize,
    /// How far a hexagon's points stick out above its row, and below.
    pub overhang: usize,
    /// The opacity of each pixel of a cell, row by row.
    stencil: Vec<u8>,
}

impl Honeycomb {
    /// With cells about `width` pixels wide.
    pub fn new(width: usize) -> Self {
        let across = if width < 2 { 1 } else { width & !1 };
        let down = (across as f64 * ROW_PITCH).round() as usize;
        if !Self::has_gaps(across) {
            return Self { across, down, overhang: 0, stencil: vec![u8::MAX; across * down] };
        }
        let (overhang, gap) = (down.div_ceil(6), (0.04 * across as f64).max(0.5));
        let opacity = |index: usize| {
            let x = ((index % across) as f64 + 0.5 - across as f64 / 2.0).abs();
            let y = ((index / across) as f64 + 0.5 - down as f64 / 2.0 - overhang as f64).abs();
            let from_centre =
                x.max(x / 2.0 + y * ROW_PITCH * ROW_PITCH * across as f64 / down as f64);
            ((across as f64 / 2.0 - gap - from_centre + 0.5).clamp(0.0, 1.0) * 255.0) as u8
        };
        Self {
            across,
            down,
            overhang,
            stencil: (0..across * (down + 2 * overhang)).map(opacity).collect(),
        }
    }

    pub fn has_gaps(width: usize) -> bool {
        width >= LEAST_SHAPED
    }

    /// The width and height of the picture of a viewport.
    pub fn size(&self, Viewport { columns, rows, .. }: Viewport) -> (usize, usize) {
        (columns * self.across + (rows - 1) * self.across / 2, rows * self.down + 2 * self.overhang)
    }

    /// That picture as RGBA, given the colour of each of the viewport's pixels. It is clear between
    /// and round the cells, but in the colour `behind`, which smoothing may bring out.
    pub fn draw(
        &self,
        viewport: Viewport,
        behind: Rgb,
        colours: impl Iterator<Item = Rgb>,
    ) -> Vec<[u8; 4]> {
        let (width, height) = self.size(viewport);
        let with_opacity = |Rgb([red, green, blue]), opacity| [red, green, blue, opacity];
        let mut pixels = vec![with_opacity(behind, 0); width * height];
        let corners = (0..viewport.rows).flat_map(|y| {
            let first = y * self.down * width + (viewport.rows - 1 - y) * self.across / 2;
            (first..).step_by(self.across).take(viewport.columns)
        });
        for (corner, colour) in corners.zip(colours) {
            for (row, opacities) in
                pixels[corner..].chunks_mut(width).zip(self.stencil.chunks(self.across))
            {
                for (pixel, &opacity) in row.iter_mut().zip(opacities) {
                    *pixel =
                        if opacity > pixel[3] { with_opacity(colour, opacity) } else { *pixel };
                }
            }
        }
        pixels
    }
}
