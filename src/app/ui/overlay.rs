//! What is drawn over the cells: the board's edge, the selection, a floating paste,
//! and the neighbours of the cell under the pointer. Thin lines and text are egui's strength.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Stroke, StrokeKind, Ui, vec2};

use super::{pen::Pen, theme::colour};
use crate::{
    app::{
        board_area::BoardArea,
        camera::{Lattice, View},
        input::Pointer,
        layout::Layout,
        screen::Screen,
    },
    life::{self, Cells, Point},
    paint::Subject,
    play::{Editor, Grid},
};

/// The pixels a cell that each of these needs to be legible.
const MIN_NEIGHBOUR_ZOOM: f32 = 6.0;
const MIN_NUMBER_ZOOM: f32 = 34.0;
/// A wider neighbourhood gets one frame.
const MAX_OUTLINED_RANGE: i64 = 12;
/// A floating paste with more visible cells than this shows only some of them.
const MAX_FLOATING_CELLS: usize = 20_000;

pub(super) fn show(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    editor: Res<Editor>,
    view: Res<View>,
    screen: Res<Screen>,
    area: Res<BoardArea>,
    pointer: Res<Pointer>,
) {
    let pen = Pen::new(root, &view, screen.palette);
    let (snapshot, layout) = (grid.snapshot(), Layout::of(grid.snapshot()));

    pen.numbers(&screen);
    for (subject, offset) in layout.boards() {
        let topology = subject.topology();
        pen.edges(topology, offset, snapshot.comparison().is_some());
        if let Some(selection) = editor.selection() {
            pen.frame(selection.translated(offset));
        }
        match (editor.floating(), pointer.target(&area, &view, snapshot).map(|(_, cell)| cell)) {
            (Some(floating), cell) => {
                let cell = cell.unwrap_or(view.visible().centre() - offset);
                pen.floating(
                    &floating.cells,
                    floating.frame,
                    pointer.corner_of(floating, cell) + offset,
                );
            }
            (None, Some(cell)) if !pointer.is_dragging() => pen.neighbours(subject, cell, offset),
            _ => {}
        }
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

    fn floating(&self, cells: &Cells, frame: life::Rect, corner: Point) {
        self.frame(frame.translated(corner));
        let Some(visible) = frame.translated(corner).intersection(self.view.visible()) else {
            return;
        };
        let visible = visible.translated(Point::ZERO - corner);
        let strips = cells.strips().iter().map(|strip| strip.clipped(visible));
        let population: usize = strips.clone().map(|strip| strip.bits.count_ones() as usize).sum();
        let shown =
            strips.filter(|strip| strip.bits != 0).step_by(population / MAX_FLOATING_CELLS + 1);
        let gap = match self.view.lattice {
            Lattice::Squares => (self.zoom() * 0.05 / self.text_scale).min(4.0),
            Lattice::Hexagons => self.zoom() * 0.17 / self.text_scale,
        };
        let mut mesh = egui::Mesh::default();
        for cell in shown.flat_map(life::Strip::points) {
            let square = self.cell(cell + corner).shrink(gap);
            mesh.add_colored_rect(
                square.union(egui::Rect::from_min_size(square.min, vec2(1.0, 1.0))),
                self.highlight().gamma_multiply(0.75),
            );
        }
        self.painter.add(mesh);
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
