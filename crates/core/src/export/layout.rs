//! Where everything goes on the page: panels in rows, a caption under each, and a foot for the
//! legend. A panel is one generation, and holds two boards in a comparison. Lengths are in pixels.

use super::{Error, ExportKind, Framing, film::Film};
use crate::{
    life::{Point, Rect, Viewport},
    paint::Honeycomb,
};

pub(super) const MARGIN: i64 = 24;
/// The room under a panel for its generation and population.
const CAPTION_HEIGHT: i64 = 56;
/// The room over the boards of a comparison for their names.
const HEADING_HEIGHT: i64 = 24;
const BETWEEN_BOARDS: i64 = 14;
const FOOT_HEIGHT: i64 = 24;
/// Room for a caption, however narrow the board.
const MIN_PANEL_WIDTH: i64 = 150;
/// Room for the longest legend.
const LEGEND_WIDTH: i64 = 680;
/// About the width of a letter in the user's caption, at the smallest size that reads well.
const LETTER_WIDTH: i64 = 7;

/// Cells are never made larger than this, unless the user asks.
const MAX_USUAL_CELL: usize = 48;
/// Smaller cells have no grid between them, and show no direction.
const MIN_GRID_CELL: i64 = 5;

/// How large a panel may be, along its longer side.
struct PanelSizes {
    /// Cells are enlarged until the panel is this long.
    ideal: usize,
    /// Beyond this length, several cells are merged into one pixel.
    most: usize,
}

const GIF_PANEL: PanelSizes = PanelSizes { ideal: 640, most: 1024 };
const PNG_PANEL: PanelSizes = PanelSizes { ideal: 1024, most: 4096 };
/// The panels of a strip share these lengths between them.
const WHOLE_STRIP: PanelSizes = PanelSizes { ideal: 1280, most: 4096 };
/// The longest side of the cells in a picture whose cell size the user chose.
const MAX_GIF_SIDE: i64 = 2048;
const MAX_PNG_SIDE: i64 = 8192;

pub(super) struct Layout {
    pub width: i64,
    pub height: i64,
    /// The cells in the first picture.
    pub viewport: Viewport,
    /// The side of one of the viewport's pixels on the page.
    pub cell: i64,
    /// `None` unless the cells are hexagons.
    pub honeycomb: Option<Honeycomb>,
    /// Whether each panel has its generation and population under it.
    pub is_dated: bool,
    /// The number of panels in a row.
    columns: usize,
    /// The first panel's boards, with the room between them.
    first_picture: Rect,
    board_width: i64,
    heading_height: i64,
    /// The distance from one panel to the next, across and down.
    pitch: Point,
}

impl Layout {
    /// `caption` is what stands at the foot in place of the legend.
    pub fn new(
        kind: ExportKind,
        panels: usize,
        film: &Film,
        framing: &Framing,
        caption: Option<&str>,
    ) -> Result<Self, Error> {
        let boards = film.boards() as i64;
        let columns = columns(panels, film.region.width.saturating_mul(boards), film.region.height);
        let rows = panels.div_ceil(columns);
        let (viewport, cell) = match framing.cell {
            Some(cell) => chosen_scale(kind, film, cell, columns.max(rows))?,
            None => usual_scale(film, panel_sizes(kind, columns, rows)),
        };

        let honeycomb = film.is_hexagonal().then(|| Honeycomb::new(cell as usize));
        let Point { x: board_width, y: board_height } = board_size(viewport, cell, &honeycomb);
        let picture_width = boards * board_width + (boards - 1) * BETWEEN_BOARDS;
        let heading_height = if boards > 1 { HEADING_HEIGHT } else { 0 };

        let is_dated = caption.is_none() || kind == ExportKind::Strip;
        let mut panel = Point::new(picture_width, heading_height + board_height);
        if is_dated {
            panel.x = panel.x.max(MIN_PANEL_WIDTH);
            panel.y += CAPTION_HEIGHT;
        }
        let pitch = panel + Point::new(MARGIN, MARGIN / 2);

        let foot = foot_size(caption);
        let width = (columns as i64 * pitch.x + MARGIN).max(foot.x);
        let height = MARGIN + rows as i64 * pitch.y + foot.y + MARGIN / 2;
        let row_width = (columns as i64 - 1) * pitch.x + picture_width;
        let left = (width - row_width) / 2;
        Ok(Self {
            width,
            height,
            viewport,
            cell,
            honeycomb,
            is_dated,
            columns,
            first_picture: Rect::new(left, MARGIN + heading_height, picture_width, board_height),
            board_width,
            heading_height,
            pitch,
        })
    }

    pub fn has_grid(&self) -> bool {
        self.cell >= MIN_GRID_CELL
    }

    /// The boards of a panel, with the room between them.
    pub fn picture(&self, panel: usize) -> Rect {
        let column = (panel % self.columns) as i64;
        let row = (panel / self.columns) as i64;
        self.first_picture.translated(Point::new(column * self.pitch.x, row * self.pitch.y))
    }

    pub fn board(&self, panel: usize, board: usize) -> Rect {
        let picture = self.picture(panel);
        let x = picture.x + board as i64 * (self.board_width + BETWEEN_BOARDS);
        Rect { x, width: self.board_width, ..picture }
    }

    /// A panel with its heading and caption, and the rest of its row, which is drawn later.
    pub fn panel_and_beyond(&self, panel: usize) -> Rect {
        let picture = self.picture(panel);
        let starts_a_row = panel.is_multiple_of(self.columns);
        let left = if starts_a_row { 0 } else { picture.centre().x - self.pitch.x / 2 };
        let top = picture.y - self.heading_height;
        Rect::new(left, top, self.width - left, self.pitch.y - MARGIN / 4)
    }

    /// The width that a panel's caption can have without reaching the next one.
    pub fn caption_width(&self) -> i64 {
        let room = if self.columns == 1 { self.width } else { self.pitch.x };
        room - MARGIN / 2
    }

    /// The band for the legend, or for the user's caption.
    pub fn foot(&self) -> Rect {
        let height = FOOT_HEIGHT + MARGIN / 2;
        Rect::new(0, self.height - height, self.width, height)
    }
}

/// As many panels to a row as leave them legible, in rows that are nearly equal.
fn columns(panels: usize, cells_across: i64, cells_down: i64) -> usize {
    const NARROW_PANELS_IN_A_ROW: usize = 6;
    const WIDE_PANELS_IN_A_ROW: usize = 3;
    const MOST_CELLS_ACROSS_A_NARROW_PANEL: i64 = 40;

    let is_wide = cells_across / 2 >= cells_down || cells_across > MOST_CELLS_ACROSS_A_NARROW_PANEL;
    let usual = if is_wide { WIDE_PANELS_IN_A_ROW } else { NARROW_PANELS_IN_A_ROW };
    // Very many panels make a square page, not a tall one.
    let for_a_square_page = (panels * usual / NARROW_PANELS_IN_A_ROW).isqrt();
    let rows = panels.div_ceil(usual.max(for_a_square_page));
    panels.div_ceil(rows)
}

fn panel_sizes(kind: ExportKind, columns: usize, rows: usize) -> PanelSizes {
    if kind == ExportKind::Gif {
        GIF_PANEL
    } else if columns * rows == 1 {
        PNG_PANEL
    } else {
        PanelSizes {
            ideal: WHOLE_STRIP.ideal / columns.max(2),
            most: WHOLE_STRIP.most / columns.max(rows),
        }
    }
}

/// The viewport, and the side of its pixels on the page, when the user has chosen the cell size.
fn chosen_scale(
    kind: ExportKind,
    film: &Film,
    cell: u32,
    panels_in_line: usize,
) -> Result<(Viewport, i64), Error> {
    let viewport = Viewport::covering(film.region, 0);
    let side = longer_side(film, viewport) as u128 * panels_in_line as u128 * u128::from(cell);
    let limit = if kind == ExportKind::Gif { MAX_GIF_SIDE } else { MAX_PNG_SIDE };
    if side > limit as u128 {
        return Err(Error::TooLarge(limit));
    }
    Ok((viewport, cell.into()))
}

/// The viewport, and the side of its pixels on the page, that suit the pattern.
fn usual_scale(film: &Film, PanelSizes { ideal, mut most }: PanelSizes) -> (Viewport, i64) {
    let mut viewport = Viewport::covering(film.region, 0);
    if longer_side(film, viewport) > most {
        // Once cells are merged, more pixels only make their trails too thin to see.
        most = most.min(ideal * 3 / 2);
    }
    while longer_side(film, viewport) > most {
        viewport = Viewport::covering(film.region, viewport.scale + 1);
    }
    let cell = ideal.min(most) / longer_side(film, viewport);
    (viewport, cell.clamp(1, MAX_USUAL_CELL) as i64)
}

/// The longer side of a panel, in the viewport's pixels.
fn longer_side(film: &Film, viewport: Viewport) -> usize {
    // Each row of hexagons lies half a cell left of the one above.
    let slant = if film.is_hexagonal() { viewport.rows / 2 } else { 0 };
    let across = (viewport.columns + slant) * film.boards();
    across.max(viewport.rows)
}

fn board_size(viewport: Viewport, cell: i64, honeycomb: &Option<Honeycomb>) -> Point {
    if let Some(honeycomb) = honeycomb {
        let (width, height) = honeycomb.size(viewport);
        return Point::new(width as i64, height as i64);
    }
    // Each cell has a grid line at its top and left, so the last ones need one more.
    let last_line = if cell >= MIN_GRID_CELL { 1 } else { 0 };
    Point::new(viewport.columns as i64 * cell + last_line, viewport.rows as i64 * cell + last_line)
}

/// The least width of the page's foot, and its height.
fn foot_size(caption: Option<&str>) -> Point {
    match caption {
        None => Point::new(LEGEND_WIDTH, FOOT_HEIGHT),
        Some("") => Point::ZERO,
        Some(words) => {
            let width = words.chars().count() as i64 * LETTER_WIDTH + 2 * MARGIN;
            Point::new(width.min(LEGEND_WIDTH), FOOT_HEIGHT)
        }
    }
}
