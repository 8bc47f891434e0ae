//! What is drawn over the cells: the board's edge, the selection, a floating paste,
//! and the neighbours of the cell under the pointer. Thin lines and text are egui's strength.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Stroke, StrokeKind, Ui};
use lifelab_core::{life, life::Point, paint::Subject};

use crate::{
    app::{
        board_area::BoardArea,
        camera::{Lattice, View},
        input::{Pointer, Pointing, Tool},
        layout::Layout,
        screen::Screen,
        ui::{pen::Pen, theme, theme::colour},
    },
    play::{Brush, Editor, Forecast, Grid, Mirror},
};

/// The pixels a cell that each of these needs to be legible.
const MIN_NEIGHBOUR_ZOOM: f32 = 6.0;
const MIN_NUMBER_ZOOM: f32 = 34.0;
/// A wider neighbourhood gets one frame.
const MAX_OUTLINED_RANGE: i64 = 12;

pub fn show(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    editor: Res<Editor>,
    view: Res<View>,
    screen: Res<Screen>,
    area: Res<BoardArea>,
    (pointer, pointing, tool): (Res<Pointer>, Pointing, Res<Tool>),
    forecast: Res<Forecast>,
) {
    let pen = Pen::new(root, &view, screen.palette);
    let (snapshot, layout) = (grid.snapshot(), Layout::of(grid.snapshot()));

    // Far from a challenge's frame, an outline would look like the place to draw.
    let is_of_interest = |cell: Point| {
        let challenge = grid.document().challenge.as_ref();
        challenge.is_none_or(|it| it.area.grown(1).contains(cell) || snapshot.state(cell) != 0)
    };

    pen.numbers(&screen);
    for (subject, offset) in layout.boards() {
        let topology = subject.topology();
        pen.edges(topology, offset, snapshot.comparison().is_some());
        let ink = pen.highlight().gamma_multiply(0.75);
        if let Some(floating) = editor.floating() {
            let corner = pointing.corner() + offset;
            if let Some(path) = forecast.path() {
                pen.fill_moved(path, corner, theme::ACCENT.gamma_multiply(0.16));
            }
            pen.frame(floating.frame.translated(corner));
            pen.fill_moved(&floating.cells, corner, ink);
            continue;
        }
        if let Some(selection) = editor.selection() {
            pen.frame(selection.translated(offset));
        }
        let figure: Vec<Point> =
            editor.pending_figure().iter().map(|&cell| cell + offset).collect();
        pen.fill(&figure, ink);
        match pointer.target(&area, &view, snapshot) {
            Some((_, cell)) if !pointer.is_dragging() && is_of_interest(cell) => {
                pen.neighbours(subject, cell, offset)
            }
            _ => {}
        }
    }
    if *tool == Tool::Draw && snapshot.swarm().is_none() {
        pen.mirrors(editor.brush());
    }
}

impl Pen<'_> {
    fn frame(&self, region: life::Rect) {
        let (tint, Some(corners)) = (self.highlight(), self.corners(region)) else { return };
        if self.view.lattice == Lattice::Hexagons {
            self.painter.add(egui::Shape::convex_polygon(
                corners.into(),
                tint.gamma_multiply(0.1),
                (1.5, tint),
            ));
        } else {
            let square = egui::Rect::from_min_max(corners[0], corners[2]);
            self.painter.rect(
                square,
                2,
                tint.gamma_multiply(0.1),
                (1.5, tint),
                StrokeKind::Outside,
            );
        }
    }

    /// The lines that the brush reflects in, or the point that it turns about.
    fn mirrors(&self, brush: Brush) {
        let Some(Point { x, y }) = brush.doubled_centre(self.view.lattice == Lattice::Hexagons)
        else {
            return;
        };
        let [a, b] = [0, 1].map(|up| self.cell(Point::new((x + up) >> 1, (y + up) >> 1)).center());
        let (centre, board) = (a.lerp(b, 0.5), self.painter.clip_rect());
        let stroke = Stroke::new(1.0, self.highlight().gamma_multiply(0.45));
        if brush.mirror != Mirror::TopBottom {
            self.painter.vline(centre.x, board.y_range(), stroke);
        }
        if brush.mirror != Mirror::LeftRight {
            self.painter.hline(board.x_range(), centre.y, stroke);
        }
    }

    /// Outlines the cell and its neighbours, across a joined edge too.
    fn neighbours(&self, subject: Subject<'_>, cell: Point, offset: Point) {
        let topology = subject.topology();
        if self.zoom() < MIN_NEIGHBOUR_ZOOM || !topology.extent().contains(cell) {
            return;
        }
        let outline = |cell: Point, width: f32, opacity: f32| {
            self.outline(
                cell + offset,
                Stroke::new(width, self.highlight().gamma_multiply(opacity)),
            );
        };
        if let Subject::Cells(universe) = subject {
            let rule = universe.rule();
            if rule.range() > MAX_OUTLINED_RANGE {
                self.frame(life::Rect::spanning(cell, cell).grown(rule.range()).translated(offset));
            } else {
                for neighbour in rule
                    .neighbours(cell)
                    .into_iter()
                    .filter_map(|step| topology.resolve(cell + step))
                {
                    outline(neighbour, 1.0, if universe.state(neighbour) == 1 { 0.9 } else { 0.4 });
                }
            }
        }
        outline(cell, 2.0, 1.0);
    }

    /// Close up, each cell says in figures what its colour means.
    fn numbers(&self, screen: &Screen) {
        let font = FontId::proportional((self.zoom() * 0.3 / self.text_scale).round());
        for pane in screen
            .panes
            .iter()
            .filter(|pane| self.zoom() >= MIN_NUMBER_ZOOM && pane.marks.is_empty())
        {
            for (index, &shade) in pane.frame.shades.iter().enumerate() {
                let Some(number) = pane.frame.scheme.figure(shade) else { continue };
                let ink = colour(pane.frame.scheme.colour(self.palette, shade).ink());
                self.painter.text(
                    self.cell(pane.cell(index)).center(),
                    Align2::CENTER_CENTER,
                    number,
                    font.clone(),
                    ink,
                );
            }
        }
    }
}
