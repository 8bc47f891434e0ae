//! What is drawn over the cells: the board's edge, the selection, a floating paste, the mirrors, and
//! the neighbours of the cell under the pointer. egui draws these, as it is good at thin lines and text.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Stroke, StrokeKind, Ui};
use lifelab_core::{life, life::Point, model::Document, paint::Subject};

use crate::{
    app::{
        board_area::BoardArea,
        camera::Lattice,
        input::{Pointer, Pointing, Tool},
        layout::Layout,
        modes::Modes,
        screen::Screen,
        ui::{Panel, pen::Pen, theme},
    },
    play::{Brush, Forecast, Mirror},
};

/// A cell has to be this many pixels wide for its neighbours to be outlined, or its number shown.
const MIN_NEIGHBOUR_ZOOM: f32 = 6.0;
const MIN_NUMBER_ZOOM: f32 = 34.0;
/// The height of a cell's number, as a share of the cell's.
const NUMBER_SHARE: f32 = 0.3;
/// A neighbourhood that reaches further than this gets one frame, and not an outline for each cell.
const MAX_OUTLINED_RANGE: i64 = 12;

// How opaque each thing is, from 0 to 1.
const UNPLACED_CELL_OPACITY: f32 = 0.75;
const PATH_OPACITY: f32 = 0.16;
const FRAME_FILL_OPACITY: f32 = 0.1;
const MIRROR_OPACITY: f32 = 0.45;
const LIVE_NEIGHBOUR_OPACITY: f32 = 0.9;
const OTHER_NEIGHBOUR_OPACITY: f32 = 0.4;

pub fn show(
    InMut(root): InMut<Ui>,
    panel: Panel,
    screen: Res<Screen>,
    area: Res<BoardArea>,
    pointer: Res<Pointer>,
    pointing: Pointing,
    tool: Res<Tool>,
    modes: Res<Modes>,
    forecast: Res<Forecast>,
) {
    let pen = Pen::new(root, &panel.view, screen.palette);
    let ink = pen.highlight().gamma_multiply(UNPLACED_CELL_OPACITY);
    let snapshot = panel.grid.snapshot();
    let editor = &panel.editor;

    draw_numbers(&pen, &screen);
    for (board, offset) in Layout::of(snapshot).boards() {
        pen.edges(board.topology(), offset, snapshot.comparison().is_some());
        if let Some(floating) = editor.floating() {
            let corner = pointing.corner() + offset;
            if let Some(path) = forecast.path() {
                pen.fill_moved(path, corner, theme::ACCENT.gamma_multiply(PATH_OPACITY));
            }
            draw_frame(&pen, floating.frame.translated(corner));
            pen.fill_moved(&floating.cells, corner, ink);
            continue;
        }
        if let Some(selection) = editor.selection()
            && !is_running_an_attempt(panel.grid.document())
        {
            draw_frame(&pen, selection.translated(offset));
        }
        let figure: Vec<Point> =
            editor.pending_figure().iter().map(|&cell| cell + offset).collect();
        pen.fill(&figure, ink);
        if let Some((_, cell)) = pointer.target(&area, &panel.view, snapshot)
            && !pointer.is_dragging()
            && is_worth_outlining(cell, panel.grid.document())
        {
            draw_neighbours(&pen, board, cell, offset);
        }
    }
    if *tool == Tool::Draw && modes.of(&panel.grid).has_brush {
        draw_mirrors(&pen, editor.brush());
    }
}

/// A challenge's selection holds a part of the start, which may be gone once the attempt has run.
fn is_running_an_attempt(document: &Document) -> bool {
    document.challenge.is_some() && document.current.generation() > document.start.generation()
}

/// Far from a challenge's frame, the outline of an empty cell would look like the place to draw.
fn is_worth_outlining(cell: Point, document: &Document) -> bool {
    let Some(challenge) = &document.challenge else { return true };
    if challenge.has_parts() {
        return false;
    }
    challenge.area.grown(1).contains(cell) || document.current.state(cell) != 0
}

/// A tinted box round `region`. Among hexagons it leans to one side.
fn draw_frame(pen: &Pen, region: life::Rect) {
    let Some(corners) = pen.corners(region) else { return };
    let fill = pen.highlight().gamma_multiply(FRAME_FILL_OPACITY);
    let stroke = Stroke::new(1.5, pen.highlight());
    match pen.view.lattice {
        Lattice::Hexagons => {
            pen.painter.add(egui::Shape::convex_polygon(corners.into(), fill, stroke))
        }
        Lattice::Squares => {
            let square = egui::Rect::from_points(&corners);
            pen.painter.rect(square, 2, fill, stroke, StrokeKind::Outside)
        }
    };
}

/// The lines that the brush reflects in. For turns, they cross at the point that it turns about.
fn draw_mirrors(pen: &Pen, brush: Brush) {
    let is_hexagonal = pen.view.lattice == Lattice::Hexagons;
    let Some(doubled) = brush.doubled_centre(is_hexagonal) else { return };
    // The centre is midway between these two cells, which may be the same one.
    let rounded_down = Point::new(doubled.x.div_euclid(2), doubled.y.div_euclid(2));
    let rounded_up = doubled - rounded_down;
    let centre = pen.cell(rounded_down).center().lerp(pen.cell(rounded_up).center(), 0.5);

    let board = pen.painter.clip_rect();
    let stroke = Stroke::new(1.0, pen.highlight().gamma_multiply(MIRROR_OPACITY));
    if brush.mirror != Mirror::TopBottom {
        pen.painter.vline(centre.x, board.y_range(), stroke);
    }
    if brush.mirror != Mirror::LeftRight {
        pen.painter.hline(board.x_range(), centre.y, stroke);
    }
}

/// Outlines `cell` and its neighbours, even those across a joined edge. The board lies at `offset`.
fn draw_neighbours(pen: &Pen, board: Subject<'_>, cell: Point, offset: Point) {
    let topology = board.topology();
    if pen.zoom() < MIN_NEIGHBOUR_ZOOM || !topology.extent().contains(cell) {
        return;
    }
    // Only cells that follow a rule have neighbours.
    if let Subject::Cells(universe) = board {
        let rule = universe.rule();
        if rule.range() > MAX_OUTLINED_RANGE {
            let neighbourhood = life::Rect::spanning(cell, cell).grown(rule.range());
            draw_frame(pen, neighbourhood.translated(offset));
        } else {
            for step in rule.neighbours(cell) {
                let Some(neighbour) = topology.resolve(cell + step) else { continue };
                let is_alive = universe.state(neighbour) == 1;
                let opacity =
                    if is_alive { LIVE_NEIGHBOUR_OPACITY } else { OTHER_NEIGHBOUR_OPACITY };
                let ink = pen.highlight().gamma_multiply(opacity);
                pen.outline(neighbour + offset, Stroke::new(1.0, ink));
            }
        }
    }
    pen.outline(cell + offset, Stroke::new(2.0, pen.highlight()));
}

/// Close up, each cell shows the number that its colour stands for. Marks take the numbers' place.
fn draw_numbers(pen: &Pen, screen: &Screen) {
    if pen.zoom() < MIN_NUMBER_ZOOM {
        return;
    }
    let font = FontId::proportional((pen.zoom() * NUMBER_SHARE / pen.text_scale).round());
    for pane in screen.panes.iter().filter(|pane| pane.marks.is_empty()) {
        let scheme = &pane.frame.scheme;
        for (index, &shade) in pane.frame.shades.iter().enumerate() {
            let Some(number) = scheme.figure(shade) else { continue };
            let ink = theme::colour(scheme.colour(pen.palette, shade).ink());
            let middle = pen.cell(pane.cell(index)).center();
            pen.painter.text(middle, Align2::CENTER_CENTER, number, font.clone(), ink);
        }
    }
}
