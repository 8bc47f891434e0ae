//! The page: panels in rows, a caption under each, and a legend at the foot.

use super::{
    Error, Framing, Kind,
    canvas::{Canvas, Stencil},
    film::{Film, Shot},
};
use crate::{
    formats::printable,
    lab::wanderers::{Direction, Swarm},
    life::{
        Edges, Point, Rect, Universe, Viewport,
        number::{counted, with_commas},
    },
    paint::{Frame, Honeycomb, Mark, Palette, Rgb, Scheme, Shade},
};

// Lengths are in pixels.
const MARGIN: i64 = 24;
const CAPTION_HEIGHT: i64 = 56;
const HEADING_HEIGHT: i64 = 24;
const BETWEEN_BOARDS: i64 = 14;
const LEGEND_HEIGHT: i64 = 24;
/// Room for a caption, however narrow the board.
const MIN_PANEL_WIDTH: i64 = 150;
/// Room for the longest legend.
const MIN_SHEET_WIDTH: i64 = 680;
const MAX_CELL: i64 = 48;
/// The longest side of a sheet whose cell size was chosen: of a GIF, and of a PNG.
const MAX_SIDES: (i64, i64) = (2048, 8192);
const MAX_CAPTION: usize = 200;
/// Smaller cells have no grid between them, and show no direction.
const MIN_GRID_CELL: i64 = 5;
/// Smaller cells have no room for the step at which they were infected.
const MIN_NUMBERED_CELL: i64 = 16;
const LARGE_TEXT: f32 = 22.0;
const SMALL_TEXT: f32 = 17.0;

pub(super) struct Sheet {
    pub canvas: Canvas,
    pub viewport: Viewport,
    palette: Palette,
    columns: usize,
    /// The side of one of the viewport's pixels on the sheet.
    cell: i64,
    /// The first panel's boards, with the room between them.
    picture: Rect,
    board_width: i64,
    /// The room over a picture for the names of its boards.
    heading: i64,
    /// From one panel to the next.
    pitch: Point,
    tile: Stencil,
    outline: Stencil,
    darts: Vec<Stencil>,
    honeycomb: Option<Honeycomb>,
    /// Whether each panel has its generation under it.
    is_dated: bool,
    /// What stands at the foot in place of the legend.
    caption: Option<String>,
}

impl Sheet {
    pub fn new(
        kind: Kind,
        panels: usize,
        film: &Film,
        palette: Palette,
        framing: &Framing,
    ) -> Result<Self, Error> {
        let boards = film.boards() as i64;
        let columns = columns(panels, Rect { width: film.region.width * boards, ..film.region });
        let rows = panels.div_ceil(columns);
        // Cells are enlarged up to the first size, and merged beyond the second.
        let (ideal, most) = match kind {
            Kind::Gif => (640, 1024),
            _ if panels == 1 => (1024, 4096),
            _ => (1280 / columns.max(2), 4096 / columns.max(rows)),
        };
        let is_hexagonal = film.is_hexagonal();
        let longest = |viewport: &Viewport| {
            let slant = if is_hexagonal { viewport.rows / 2 } else { 0 };
            ((viewport.columns + slant) * film.boards()).max(viewport.rows)
        };
        let mut viewport = Viewport::covering(film.region, 0);
        // Once cells are merged, more pixels only make their trails too thin to see.
        let most = if longest(&viewport) > most { most.min(ideal * 3 / 2) } else { most };
        let limit = if kind == Kind::Gif { MAX_SIDES.0 } else { MAX_SIDES.1 };
        let across = longest(&viewport) as u128 * columns.max(rows) as u128;
        if framing.cell.is_some_and(|cell| across * u128::from(cell) > limit as u128) {
            return Err(Error::TooLarge(limit));
        }
        while framing.cell.is_none() && longest(&viewport) > most {
            viewport = Viewport::covering(film.region, viewport.scale + 1);
        }
        let cell = ((ideal.min(most) / longest(&viewport)) as i64).clamp(1, MAX_CELL);
        let cell = framing.cell.map_or(cell, i64::from);
        let line = i64::from(cell >= MIN_GRID_CELL);
        let honeycomb = is_hexagonal.then(|| Honeycomb::new(cell as usize));
        let (board_width, height) = match honeycomb.as_ref().map(|cells| cells.size(viewport)) {
            Some((width, height)) => (width as i64, height as i64),
            None => (viewport.columns as i64 * cell + line, viewport.rows as i64 * cell + line),
        };
        let (width, heading) = (
            boards * (board_width + BETWEEN_BOARDS) - BETWEEN_BOARDS,
            (boards - 1) * HEADING_HEIGHT,
        );

        let caption = (framing.caption.as_ref())
            .map(|text| printable(text).trim().chars().take(MAX_CAPTION).collect::<String>());
        let is_dated = caption.is_none() || kind == Kind::Strip;
        let pitch = match is_dated {
            true => Point::new(width.max(MIN_PANEL_WIDTH), height + CAPTION_HEIGHT),
            false => Point::new(width, height),
        } + Point::new(MARGIN, heading + MARGIN / 2);
        let (least_width, foot) = match caption.as_deref().map(|text| text.chars().count() as i64) {
            None => (MIN_SHEET_WIDTH, LEGEND_HEIGHT),
            Some(0) => (0, 0),
            Some(letters) => ((7 * letters + 2 * MARGIN).min(MIN_SHEET_WIDTH), LEGEND_HEIGHT),
        };
        let sheet_width = (columns as i64 * pitch.x + MARGIN).max(least_width);
        let sheet_height = MARGIN + rows as i64 * pitch.y + foot + MARGIN / 2;
        let left = (sheet_width - (columns as i64 - 1) * pitch.x - width) / 2;
        let inner = cell - line - 2 * inset(cell);
        let dart = |state| Stencil::dart(cell - line, Direction::from_state(state).bearing());
        Ok(Self {
            canvas: Canvas::new(sheet_width, sheet_height, palette.background()),
            viewport,
            palette,
            columns,
            cell,
            picture: Rect::new(left, MARGIN + heading, width, height),
            board_width,
            heading,
            pitch,
            tile: Stencil::tile(inner),
            outline: Stencil::outline(cell - line),
            darts: (1..=Direction::COUNT).map(dart).collect(),
            honeycomb,
            is_dated,
            caption,
        })
    }

    pub fn scaling_warning(&self) -> Option<String> {
        let side = 1u64 << self.viewport.scale;
        (side > 1).then(|| format!("the picture is scaled down: each pixel is {side}x{side} cells"))
    }

    /// Draws or redraws a panel, and the legend to go with it.
    pub fn draw(&mut self, panel: usize, Shot { snapshot, frames, scroll }: Shot) {
        let (column, row) = ((panel % self.columns) as i64, (panel / self.columns) as i64);
        let picture =
            self.picture.translated(Point::new(column * self.pitch.x, row * self.pitch.y));
        // Whatever stands to the right and below is yet to be drawn.
        let left = if column == 0 { 0 } else { picture.centre().x - self.pitch.x / 2 };
        let ahead = Rect::new(
            left,
            picture.y - self.heading,
            self.canvas.width - left,
            self.pitch.y - MARGIN / 4,
        );
        self.canvas.fill(ahead, self.palette.background());

        for (index, (frame, subject)) in frames.iter().zip(snapshot.subjects()).enumerate() {
            let x = picture.x + index as i64 * (self.board_width + BETWEEN_BOARDS);
            let (board, edges) =
                (Rect { x, width: self.board_width, ..picture }, subject.topology().edges());
            let other = snapshot.comparison().map(|both| [&both.twin, &both.original][index]);
            if let Some(honeycomb) = &self.honeycomb {
                self.canvas.overlay(board, &hexagons(honeycomb, frame, other, self.palette));
            } else if let Some(scroll) = scroll {
                self.draw_scrolled(board, frame, scroll);
                self.draw_edges(board, edges);
            } else {
                self.draw_cells(board, frame, snapshot.swarm());
                self.draw_edges(board, edges);
            }
            if let Some(other) = other {
                self.draw_comparison(board, edges, frame, other);
            }
        }
        if self.is_dated {
            let generation = format!("Generation {}", with_commas(snapshot.generation()));
            let population = counted(snapshot.population(), "cell");
            self.caption(&generation, LARGE_TEXT, picture, 28, self.palette.foreground());
            self.caption(&population, SMALL_TEXT, picture, 49, self.muted());
        }
        if let Some(caption) = self.caption.clone() {
            return self.draw_foot(&caption);
        }
        let has_dying =
            snapshot.rule().is_some_and(|rule| rule.states() > 2 && !rule.has_colours());
        self.draw_legend(&frames[0].scheme, has_dying && self.viewport.scale == 0);
    }

    fn muted(&self) -> Rgb {
        self.palette.foreground().towards(self.palette.background(), 0.3)
    }

    /// Draws a frame that has a spare row and column, from `scroll` cells into it.
    fn draw_scrolled(&mut self, picture: Rect, frame: &Frame, scroll: [f64; 2]) {
        let whole = Rect::new(0, 0, picture.width + self.cell, picture.height + self.cell);
        let blank = Canvas::new(whole.width, whole.height, self.palette.background());
        let sheet = std::mem::replace(&mut self.canvas, blank);
        self.draw_cells(whole, frame, None);
        let drawn = std::mem::replace(&mut self.canvas, sheet);
        let [x, y] = scroll.map(|share| (share * self.cell as f64) as i64);
        self.canvas.copy(picture, &drawn, Point::new(x, y));
    }

    fn draw_foot(&mut self, text: &str) {
        if !text.is_empty() {
            let (band, room) = (self.clear_foot(), self.canvas.width - MARGIN);
            let fit = (room as f32 / self.canvas.text_width(text, LARGE_TEXT) as f32).min(1.0);
            let x = (band.width - self.canvas.text_width(text, LARGE_TEXT * fit)) / 2;
            self.canvas.text(text, LARGE_TEXT * fit, x, band.y + 18, self.palette.foreground());
        }
    }

    fn clear_foot(&mut self) -> Rect {
        let height = LEGEND_HEIGHT + MARGIN / 2;
        let band = Rect::new(0, self.canvas.height - height, self.canvas.width, height);
        self.canvas.fill(band, self.palette.background());
        band
    }

    fn draw_cells(&mut self, picture: Rect, frame: &Frame, swarm: Option<&Swarm>) {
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
            Rect::new(0, 0, frame.viewport.columns as i64, frame.viewport.rows as i64).points();
        for (place, shade) in places.zip(&frame.shades).filter(|(_, shade)| **shade != Shade::EMPTY)
        {
            let (stencil, inset) = match swarm.and_then(|it| it.at(frame.viewport.origin + place)) {
                Some(wanderer) if has_grid => {
                    (&self.darts[usize::from(wanderer.direction.state() - 1)], 0)
                }
                _ => (&self.tile, inset(self.cell)),
            };
            let along = |index: i64| index * self.cell + i64::from(has_grid) + inset;
            let (x, y) = (picture.x + along(place.x), picture.y + along(place.y));
            self.canvas.stamp(stencil, x, y, colours[shade.index()]);

            let is_numbered =
                matches!(frame.scheme, Scheme::Infection { .. }) && self.cell >= MIN_NUMBERED_CELL;
            if let Some(step) = frame.scheme.figure(*shade).filter(|_| is_numbered) {
                let (size, middle) = ((self.cell as f32 * 0.45).max(11.0), self.cell / 2 - inset);
                let left = x + middle - self.canvas.text_width(&step, size) / 2;
                let ink = colours[shade.index()].ink();
                self.canvas.text(&step, size, left, y + middle + (size * 0.3) as i64, ink);
            }
        }
    }

    /// Names one board of a comparison, and outlines the cells in which the other differs.
    fn draw_comparison(&mut self, board: Rect, edges: Edges, frame: &Frame, other: &Universe) {
        let name = if edges == Edges::Dead { "Dead edges" } else { "Wrapping edges" };
        let fit = (board.width as f32
            / self.canvas.text_width("Wrapping edges", SMALL_TEXT) as f32)
            .min(1.0);
        self.canvas.text(name, SMALL_TEXT * fit, board.x, board.y - 8, self.muted());
        if self.viewport.scale > 0 || self.honeycomb.is_some() {
            return;
        }
        let (columns, line) = (self.viewport.columns, i64::from(self.cell >= MIN_GRID_CELL));
        for index in frame.differences(other) {
            let [x, y] =
                [index % columns, index / columns].map(|along| along as i64 * self.cell + line);
            self.canvas.stamp(&self.outline, board.x + x, board.y + y, Mark::Differs.colour());
        }
    }

    /// A wall is a solid line, a joined edge a dashed one, and the open plane's frame is faint.
    fn draw_edges(&mut self, picture: Rect, edges: Edges) {
        let is_drawn = |pixel: &Point| {
            matches!(edges, Edges::Dead | Edges::Open) || (pixel.x + pixel.y) % 12 < 7
        };
        let colour = match edges {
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

    fn draw_legend(&mut self, scheme: &Scheme, has_dying: bool) {
        const SWATCH: i64 = 14;
        let band = self.clear_foot();
        if *scheme == Scheme::Plain && !has_dying {
            return;
        }
        let (title, mut entries) = scheme.legend();
        entries.extend(has_dying.then(|| ("dying".into(), Shade::dying(0))));
        let width = |text: &str| self.canvas.text_width(text, SMALL_TEXT) + 10;
        let title_width = width(title);
        let widths: Vec<i64> = entries.iter().map(|(label, _)| SWATCH + 4 + width(label)).collect();
        // A rule may have more states than there is room to name.
        if title_width + widths.iter().sum::<i64>() > band.width + 10 {
            return;
        }
        let mut x = (band.width - title_width - widths.iter().sum::<i64>() + 10) / 2;
        let (baseline, swatch) = (band.y + 18, Stencil::tile(SWATCH));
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

/// Faint empty cells stand in for the grid and the edges. Those that differ in `other` are marked.
fn hexagons(
    honeycomb: &Honeycomb,
    frame: &Frame,
    other: Option<&Universe>,
    palette: Palette,
) -> Vec<[u8; 4]> {
    let mut colours = frame.scheme.colours(palette);
    colours[Shade::EMPTY.index()] = palette.background().towards(palette.grid_line(), 0.5);
    let mut cells: Vec<Rgb> = frame.shades.iter().map(|shade| colours[shade.index()]).collect();
    for index in other
        .filter(|_| frame.viewport.scale == 0)
        .into_iter()
        .flat_map(|other| frame.differences(other))
    {
        cells[index] = cells[index].towards(Mark::Differs.colour(), 0.5);
    }
    honeycomb.draw(frame.viewport, palette.background(), cells.into_iter())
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
