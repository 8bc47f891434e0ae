//! Draws the page that [`Layout`] describes: boards, captions and the legend. Lengths are in pixels.

use super::{
    Error, ExportKind, Framing,
    canvas::Canvas,
    film::{Film, Shot},
    layout::{Layout, MARGIN},
};
use crate::{
    formats::printable,
    lab::wanderers::{Direction, Swarm},
    life::{
        Edges, Point, Rect, Topology, Universe, Viewport,
        number::{counted, with_commas},
    },
    model::Snapshot,
    paint::{Frame, Glyph, Honeycomb, Mark, Palette, Rgb, Scheme, Shade, Stencil},
};

const LARGE_TEXT: f32 = 22.0;
const SMALL_TEXT: f32 = 17.0;
/// How far the baselines of a panel's two captions are below its picture.
const GENERATION_DROP: i64 = 28;
const POPULATION_DROP: i64 = 49;
/// How far the baseline of a board's name is above the board.
const HEADING_RISE: i64 = 8;
/// How far the baseline of the foot is below its top.
const FOOT_DROP: i64 = 18;

/// Smaller cells have no room for the step at which they were infected.
const MIN_NUMBERED_CELL: i64 = 16;
/// A joined edge is drawn as dashes of this length, which repeat after `DASH_PITCH`.
const DASH: i64 = 7;
const DASH_PITCH: i64 = 12;
/// How strongly a differing cell is tinted where it cannot be outlined.
const DIFFERENCE_TINT: f32 = 0.5;

const DEAD_EDGES: &str = "Dead edges";
const WRAPPING_EDGES: &str = "Wrapping edges";

pub(super) struct Sheet {
    pub canvas: Canvas,
    layout: Layout,
    palette: Palette,
    cell: Stencil,
    outline: Stencil,
    /// One for each of a wanderer's directions, in the order of their states.
    arrows: Vec<Stencil>,
    /// What stands at the foot in place of the legend.
    caption: Option<String>,
}

impl Sheet {
    pub fn new(
        kind: ExportKind,
        panels: usize,
        film: &Film,
        palette: Palette,
        framing: &Framing,
    ) -> Result<Self, Error> {
        let caption = framing.caption.as_deref().map(tidied);
        let layout = Layout::new(kind, panels, film, framing, caption.as_deref())?;
        let side = layout.cell as usize;
        let arrow = |state| {
            let bearing = Direction::from_state(state).bearing();
            Stencil::new(Glyph::Arrow { bearing }, side)
        };
        Ok(Self {
            canvas: Canvas::new(layout.width, layout.height, palette.background()),
            layout,
            palette,
            cell: Stencil::new(Glyph::Cell, side),
            outline: Stencil::new(Glyph::Outline, side),
            arrows: (1..=Direction::COUNT).map(arrow).collect(),
            caption,
        })
    }

    /// The cells in the first picture.
    pub fn viewport(&self) -> Viewport {
        self.layout.viewport
    }

    pub fn scaling_warning(&self) -> Option<String> {
        let side = 1u64 << self.viewport().scale;
        (side > 1).then(|| format!("the picture is scaled down: each pixel is {side}x{side} cells"))
    }

    /// Draws or redraws a panel, and the foot to go with it.
    pub fn draw(&mut self, panel: usize, shot: Shot) {
        self.canvas.fill(self.layout.panel_and_beyond(panel), self.palette.background());
        self.draw_boards(panel, &shot);
        if self.layout.is_dated {
            self.draw_date(panel, shot.snapshot);
        }
        match self.caption.clone() {
            Some(caption) => self.draw_caption(&caption),
            None => self.draw_legend(&shot.frames[0].scheme, shot.snapshot),
        }
    }

    fn draw_boards(&mut self, panel: usize, shot: &Shot) {
        let Shot { snapshot, frames, scroll } = *shot;
        for (index, (frame, subject)) in frames.iter().zip(snapshot.subjects()).enumerate() {
            let board = self.layout.board(panel, index);
            let other = snapshot.comparison().map(|both| [&both.twin, &both.original][index]);
            let differences = differences(frame, other);
            if let Some(honeycomb) = &self.layout.honeycomb {
                let pixels = hexagons(honeycomb, frame, &differences, self.palette);
                self.canvas.overlay(board, &pixels);
            } else {
                match scroll {
                    Some(scroll) => self.draw_scrolled(board, frame, scroll),
                    None => self.draw_cells(board, frame, snapshot.swarm()),
                }
                self.draw_edges(board, subject.topology());
                self.mark_differences(board, &differences);
            }
            if other.is_some() {
                self.draw_heading(board, subject.topology());
            }
        }
    }

    /// Draws a frame that has a spare row and column, from `scroll` cells into it.
    fn draw_scrolled(&mut self, board: Rect, frame: &Frame, scroll: [f64; 2]) {
        let cell = self.layout.cell;
        let whole = Rect::new(0, 0, board.width + cell, board.height + cell);
        // The whole frame is drawn on a scratch canvas, and part of that is copied to the page.
        let mut scratch = Canvas::new(whole.width, whole.height, self.palette.background());
        std::mem::swap(&mut self.canvas, &mut scratch);
        self.draw_cells(whole, frame, None);
        std::mem::swap(&mut self.canvas, &mut scratch);
        let [x, y] = scroll.map(|share| (share * cell as f64) as i64);
        self.canvas.copy(board, &scratch, Point::new(x, y));
    }

    fn draw_cells(&mut self, board: Rect, frame: &Frame, swarm: Option<&Swarm>) {
        let has_grid = self.layout.has_grid();
        if has_grid {
            self.draw_grid(board);
        }
        let shows_steps = matches!(frame.scheme, Scheme::Infection { .. })
            && self.layout.cell >= MIN_NUMBERED_CELL;
        let colours = frame.scheme.colours(self.palette);
        let Viewport { origin, columns, rows, .. } = frame.viewport;
        let places = Rect::new(0, 0, columns as i64, rows as i64).points();
        for (place, &shade) in places.zip(&frame.shades) {
            if shade == Shade::EMPTY {
                continue;
            }
            let square = self.square(board, place);
            let colour = colours[shade.index()];
            if !has_grid {
                self.canvas.fill(square, colour);
                continue;
            }
            let stencil = match swarm.and_then(|swarm| swarm.at(origin + place)) {
                Some(wanderer) => &self.arrows[usize::from(wanderer.direction.state() - 1)],
                None => &self.cell,
            };
            self.canvas.stamp(stencil, square.top_left(), colour);
            if shows_steps && let Some(step) = frame.scheme.figure(shade) {
                self.draw_step(square, &step, colour.ink());
            }
        }
    }

    /// The pixels of the cell that is `place` cells into a board.
    fn square(&self, board: Rect, place: Point) -> Rect {
        let side = self.layout.cell;
        Rect::new(board.x + place.x * side, board.y + place.y * side, side, side)
    }

    fn draw_grid(&mut self, board: Rect) {
        let colour = self.palette.grid_line();
        let spacing = self.layout.cell as usize;
        for x in (board.x..board.right()).step_by(spacing) {
            self.canvas.fill(Rect { x, width: 1, ..board }, colour);
        }
        for y in (board.y..board.bottom()).step_by(spacing) {
            self.canvas.fill(Rect { y, height: 1, ..board }, colour);
        }
    }

    /// Writes in a cell the step at which it was infected.
    fn draw_step(&mut self, square: Rect, step: &str, ink: Rgb) {
        const SHARE_OF_CELL: f32 = 0.45;
        const SMALLEST_TEXT: f32 = 11.0;
        const HALF_A_DIGIT_HIGH: f32 = 0.3;

        let size = (square.width as f32 * SHARE_OF_CELL).max(SMALLEST_TEXT);
        // The cell begins after its grid line, one pixel in.
        let middle = square.centre() + Point::new(1, 1);
        let baseline = middle + Point::new(0, (size * HALF_A_DIGIT_HIGH) as i64);
        self.canvas.centred_text(step, size, baseline, ink);
    }

    /// A wall is a solid line and a joined edge a dashed one. Where the cells go on beyond the
    /// picture, its frame is faint.
    fn draw_edges(&mut self, board: Rect, topology: Topology) {
        let is_cropped =
            topology.size().is_some_and(|size| !self.viewport().region().encloses(size.rect()));
        let edges = if is_cropped { Edges::Open } else { topology.edges() };
        let is_dashed = !matches!(edges, Edges::Dead | Edges::Open);
        let colour = match edges {
            Edges::Open => self.palette.grid_line(),
            _ => self.palette.edge(),
        };
        let two_pixels_thick = [board.grown(1).sides(), board.grown(2).sides()].concat();
        for pixel in two_pixels_thick.into_iter().flat_map(Rect::points) {
            let is_between_dashes = is_dashed && (pixel.x + pixel.y) % DASH_PITCH >= DASH;
            if !is_between_dashes {
                self.canvas.blend(pixel, colour, 1.0);
            }
        }
    }

    /// Marks the cells in which the other board of a comparison differs.
    fn mark_differences(&mut self, board: Rect, differences: &[usize]) {
        let columns = self.viewport().columns;
        let colour = Mark::Differs.colour();
        for &index in differences {
            let place = Point::new((index % columns) as i64, (index / columns) as i64);
            let square = self.square(board, place);
            if self.layout.has_grid() {
                self.canvas.stamp(&self.outline, square.top_left(), colour);
            } else {
                for pixel in square.points() {
                    self.canvas.blend(pixel, colour, DIFFERENCE_TINT);
                }
            }
        }
    }

    /// Names one board of a comparison.
    fn draw_heading(&mut self, board: Rect, topology: Topology) {
        let name = if topology.edges() == Edges::Dead { DEAD_EDGES } else { WRAPPING_EDGES };
        // Both names get the size at which the longer one fits.
        let size = self.canvas.size_to_fit(WRAPPING_EDGES, SMALL_TEXT, board.width);
        self.canvas.text(name, size, board.top_left() - Point::new(0, HEADING_RISE), self.muted());
    }

    /// Writes the generation under a panel, and under that the population of each of its boards.
    fn draw_date(&mut self, panel: usize, snapshot: &Snapshot) {
        let picture = self.layout.picture(panel);
        let room = self.layout.caption_width();
        let generation = format!("Generation {}", with_commas(snapshot.generation()));
        let middle = Point::new(picture.centre().x, picture.bottom() + GENERATION_DROP);
        let size = self.canvas.size_to_fit(&generation, LARGE_TEXT, room);
        self.canvas.centred_text(&generation, size, middle, self.palette.foreground());

        for (index, subject) in snapshot.subjects().enumerate() {
            let board = self.layout.board(panel, index);
            let room = if snapshot.comparison().is_some() { board.width } else { room };
            let population = counted(subject.population(), subject.noun());
            let middle = Point::new(board.centre().x, board.bottom() + POPULATION_DROP);
            let size = self.canvas.size_to_fit(&population, SMALL_TEXT, room);
            self.canvas.centred_text(&population, size, middle, self.muted());
        }
    }

    fn draw_caption(&mut self, caption: &str) {
        if caption.is_empty() {
            return;
        }
        let foot = self.layout.foot();
        self.canvas.fill(foot, self.palette.background());
        let size = self.canvas.size_to_fit(caption, LARGE_TEXT, foot.width - MARGIN);
        let middle = Point::new(foot.centre().x, foot.y + FOOT_DROP);
        self.canvas.centred_text(caption, size, middle, self.palette.foreground());
    }

    fn draw_legend(&mut self, scheme: &Scheme, snapshot: &Snapshot) {
        const SWATCH: i64 = 15;
        const AFTER_SWATCH: i64 = 3;
        const BETWEEN_ENTRIES: i64 = 10;

        let foot = self.layout.foot();
        self.canvas.fill(foot, self.palette.background());
        let (title, entries) = scheme.legend_under(snapshot.rule().as_ref());
        if *scheme == Scheme::Plain && entries.len() == 1 {
            return;
        }
        let text_width = |text: &str| self.canvas.text_width(text, SMALL_TEXT);
        let title_width = text_width(title);
        let entry_widths: Vec<i64> = entries
            .iter()
            .map(|(label, _)| BETWEEN_ENTRIES + SWATCH + AFTER_SWATCH + text_width(label))
            .collect();
        let whole_width = title_width + entry_widths.iter().sum::<i64>();
        // A rule may have more states than there is room to name.
        if whole_width > foot.width {
            return;
        }

        let mut pen = Point::new((foot.width - whole_width) / 2, foot.y + FOOT_DROP);
        self.canvas.text(title, SMALL_TEXT, pen, self.muted());
        pen.x += title_width;
        let swatch = Stencil::new(Glyph::Cell, SWATCH as usize);
        for ((label, shade), width) in entries.into_iter().zip(entry_widths) {
            let corner = pen + Point::new(BETWEEN_ENTRIES, 1 - SWATCH);
            self.canvas.stamp(&swatch, corner, scheme.colour(self.palette, shade));
            let start = pen + Point::new(BETWEEN_ENTRIES + SWATCH + AFTER_SWATCH, 0);
            self.canvas.text(&label, SMALL_TEXT, start, self.muted());
            pen.x += width;
        }
    }

    /// The colour of lettering that matters less.
    fn muted(&self) -> Rgb {
        self.palette.foreground().towards(self.palette.background(), 0.3)
    }
}

/// The user's caption, as one short line.
fn tidied(caption: &str) -> String {
    printable(caption).trim().chars().take(Framing::MAX_CAPTION).collect()
}

/// The pixels of the frame at which the `other` board of a comparison differs.
fn differences(frame: &Frame, other: Option<&Universe>) -> Vec<usize> {
    match other {
        Some(other) if frame.viewport.scale == 0 => frame.differences(other).collect(),
        _ => Vec::new(),
    }
}

/// A board of hexagons as RGBA. Faint empty cells stand in for the grid and the edges.
fn hexagons(
    honeycomb: &Honeycomb,
    frame: &Frame,
    differences: &[usize],
    palette: Palette,
) -> Vec<[u8; 4]> {
    let mut colours = frame.scheme.colours(palette);
    colours[Shade::EMPTY.index()] = palette.background().towards(palette.grid_line(), 0.5);
    let mut cells: Vec<Rgb> = frame.shades.iter().map(|shade| colours[shade.index()]).collect();
    for &index in differences {
        cells[index] = cells[index].towards(Mark::Differs.colour(), DIFFERENCE_TINT);
    }
    honeycomb.draw(frame.viewport, palette.background(), cells.into_iter())
}
