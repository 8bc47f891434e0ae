//! The page: panels in rows, a caption under each, and a legend at the foot.

use super::{
    Film, Kind,
    canvas::{Canvas, Stencil},
};
use crate::{
    lab::wanderers::Direction,
    life::{
        Edges, Point, Rect, Viewport,
        number::{counted, with_commas},
    },
    model::Snapshot,
    paint::{Frame, Palette, Rgb, Scheme, Shade},
};

// Lengths are in pixels.
const MARGIN: i64 = 24;
const CAPTION_HEIGHT: i64 = 56;
const LEGEND_HEIGHT: i64 = 24;
/// Room for a caption, however narrow the board.
const MIN_PANEL_WIDTH: i64 = 150;
/// Room for the longest legend.
const MIN_SHEET_WIDTH: i64 = 680;
const MAX_CELL: i64 = 48;
/// Smaller cells have no grid between them, and show no direction.
const MIN_GRID_CELL: i64 = 5;
const LARGE_TEXT: f32 = 22.0;
const SMALL_TEXT: f32 = 17.0;

pub(super) struct Sheet {
    pub canvas: Canvas,
    pub viewport: Viewport,
    palette: Palette,
    edges: Edges,
    columns: usize,
    /// The side of one of the viewport's pixels on the sheet.
    cell: i64,
    /// The first panel's picture.
    picture: Rect,
    /// From one panel to the next.
    pitch: Point,
    tile: Stencil,
    darts: Vec<Stencil>,
}

impl Sheet {
    pub fn new(kind: Kind, panels: usize, film: &Film, palette: Palette) -> Self {
        let columns = columns(panels, film.region);
        let rows = panels.div_ceil(columns);
        // Cells are enlarged up to the first size, and merged beyond the second.
        let (ideal, most) = match kind {
            Kind::Gif => (640, 1024),
            _ if panels == 1 => (1024, 4096),
            _ => (1280 / columns.max(2), 4096 / columns.max(rows)),
        };
        let longest = |viewport: &Viewport| viewport.columns.max(viewport.rows);
        let mut viewport = Viewport::covering(film.region, 0);
        // Once cells are merged, more pixels only make their trails too thin to see.
        let most = if longest(&viewport) > most { most.min(ideal * 3 / 2) } else { most };
        while longest(&viewport) > most {
            viewport = Viewport::covering(film.region, viewport.scale + 1);
        }
        let cell = ((ideal.min(most) / longest(&viewport)) as i64).clamp(1, MAX_CELL);
        let line = i64::from(cell >= MIN_GRID_CELL);
        let (width, height) =
            (viewport.columns as i64 * cell + line, viewport.rows as i64 * cell + line);

        let pitch =
            Point::new(width.max(MIN_PANEL_WIDTH) + MARGIN, height + CAPTION_HEIGHT + MARGIN / 2);
        let sheet_width = (columns as i64 * pitch.x + MARGIN).max(MIN_SHEET_WIDTH);
        let sheet_height = MARGIN + rows as i64 * pitch.y + LEGEND_HEIGHT + MARGIN / 2;
        let left = (sheet_width - (columns as i64 - 1) * pitch.x - width) / 2;
        let inner = cell - line - 2 * inset(cell);
        let dart = |state| Stencil::dart(cell - line, Direction::from_state(state).bearing());
        Self {
            canvas: Canvas::new(sheet_width, sheet_height, palette.background()),
            viewport,
            palette,
            edges: film.topology().edges(),
            columns,
            cell,
            picture: Rect::new(left, MARGIN, width, height),
            pitch,
            tile: Stencil::tile(inner),
            darts: (1..=Direction::COUNT).map(dart).collect(),
        }
    }

    pub fn scaling_warning(&self) -> Option<String> {
        let side = 1u64 << self.viewport.scale;
        (side > 1).then(|| format!("the picture is scaled down: each pixel is {side}x{side} cells"))
    }

    /// Draws or redraws a panel, and the legend to go with it.
    pub fn draw(&mut self, panel: usize, snapshot: &Snapshot, frame: &Frame) {
        let (column, row) = ((panel % self.columns) as i64, (panel / self.columns) as i64);
        let picture =
            self.picture.translated(Point::new(column * self.pitch.x, row * self.pitch.y));
        // Whatever stands to the right and below is yet to be drawn.
        let left = if column == 0 { 0 } else { picture.centre().x - self.pitch.x / 2 };
        let ahead = Rect::new(left, picture.y, self.canvas.width - left, self.pitch.y - MARGIN / 4);
        self.canvas.fill(ahead, self.palette.background());

        self.draw_cells(picture, frame, snapshot.swarm().is_some());
        self.draw_edges(picture);
        let generation = format!("Generation {}", with_commas(snapshot.generation()));
        let population = counted(snapshot.population(), "cell");
        self.caption(&generation, LARGE_TEXT, picture, 28, self.palette.foreground());
        self.caption(&population, SMALL_TEXT, picture, 49, self.muted());
        let has_dying = snapshot.rule().is_some_and(|rule| rule.states() > 2);
        self.draw_legend(frame.scheme, has_dying && self.viewport.scale == 0);
    }

    fn muted(&self) -> Rgb {
        self.palette.foreground().towards(self.palette.background(), 0.3)
    }

    fn draw_cells(&mut self, picture: Rect, frame: &Frame, are_wanderers: bool) {
        let has_grid = self.cell >= MIN_GRID_CELL;
        if has_grid {
            let Rect { x, y, width, height } = picture;
            let lines = |length| (0..length).step_by(self.cell as usize);
            let down = lines(width).map(|along| Rect::new(x + along, y, 1, height));
            let across = lines(height).map(|along| Rect::new(x, y + along, width, 1));
            down.chain(across).for_each(|line| self.canvas.fill(line, self.palette.grid_line()));
        }
        let colours = frame.scheme.colours(self.palette);
        let places =
            Rect::new(0, 0, self.viewport.columns as i64, self.viewport.rows as i64).points();
        for (place, shade) in places.zip(&frame.shades).filter(|(_, shade)| **shade != Shade::EMPTY)
        {
            let (stencil, inset) = match self.darts.get(shade.index() - 1) {
                Some(dart) if are_wanderers && has_grid => (dart, 0),
                _ => (&self.tile, inset(self.cell)),
            };
            let along = |index: i64| index * self.cell + i64::from(has_grid) + inset;
            let (x, y) = (picture.x + along(place.x), picture.y + along(place.y));
            self.canvas.stamp(stencil, x, y, colours[shade.index()]);
        }
    }

    /// A wall is a solid line, a wrapping edge a dashed one, and the open plane's frame is faint.
    fn draw_edges(&mut self, picture: Rect) {
        let is_drawn = |pixel: &Point| self.edges != Edges::Wrap || (pixel.x + pixel.y) % 12 < 7;
        let colour = match self.edges {
            Edges::Open => self.palette.grid_line(),
            _ => self.palette.foreground().towards(self.palette.background(), 0.5),
        };
        let sides = [1, 2].into_iter().flat_map(|margin| picture.grown(margin).sides());
        for Point { x, y } in sides.flat_map(Rect::points).filter(is_drawn) {
            self.canvas.fill(Rect::new(x, y, 1, 1), colour);
        }
    }

    /// Centres `text` under a picture, smaller if it would reach the next.
    fn caption(&mut self, text: &str, size: f32, picture: Rect, drop: i64, colour: Rgb) {
        let room = if self.columns == 1 { self.canvas.width } else { self.pitch.x } - MARGIN / 2;
        let size = size * (room as f32 / self.canvas.text_width(text, size) as f32).min(1.0);
        let x = picture.centre().x - self.canvas.text_width(text, size) / 2;
        self.canvas.text(text, size, x, picture.bottom() + drop, colour);
    }

    fn draw_legend(&mut self, scheme: Scheme, has_dying: bool) {
        const SWATCH: i64 = 14;
        let top = self.canvas.height - LEGEND_HEIGHT - MARGIN / 2;
        let band = Rect::new(0, top, self.canvas.width, LEGEND_HEIGHT);
        self.canvas.fill(band, self.palette.background());
        if scheme == Scheme::Plain && !has_dying {
            return;
        }
        let (title, mut entries) = scheme.legend();
        entries.extend(has_dying.then(|| ("dying".into(), Shade::dying(0))));
        let width = |text: &str| self.canvas.text_width(text, SMALL_TEXT) + 10;
        let title_width = width(title);
        let widths: Vec<i64> = entries.iter().map(|(label, _)| SWATCH + 4 + width(label)).collect();
        let mut x = (band.width - title_width - widths.iter().sum::<i64>() + 10) / 2;
        let (baseline, swatch) = (top + 18, Stencil::tile(SWATCH));
        self.canvas.text(title, SMALL_TEXT, x, baseline, self.muted());
        x += title_width;
        for ((label, shade), width) in entries.into_iter().zip(widths) {
            self.canvas.stamp(
                &swatch,
                x,
                baseline - SWATCH + 1,
                scheme.colour(self.palette, shade),
            );
            self.canvas.text(&label, SMALL_TEXT, x + SWATCH + 4, baseline, self.muted());
            x += width;
        }
    }
}

/// As many panels to a row as leave them legible, in rows that are nearly equal.
fn columns(panels: usize, region: Rect) -> usize {
    let usual = if region.width / 2 >= region.height || region.width > 40 { 3 } else { 6 };
    let most = usual.max((panels * usual / 6).isqrt());
    panels.div_ceil(panels.div_ceil(most))
}

/// The gap between a large cell and the grid.
fn inset(cell: i64) -> i64 {
    cell / 16
}
