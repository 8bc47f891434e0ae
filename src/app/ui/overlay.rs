//! What is drawn over the cells: the board's edge, the selection, a floating paste,
//! and the neighbours of the cell under the pointer. Thin lines and text are egui's strength.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Stroke, StrokeKind, Ui, vec2};

use super::{
    pen::Pen,
    theme::{self, colour},
};
use crate::{
    app::{board_area::BoardArea, camera::View, input::Pointer, layout::Layout, screen::Screen},
    life::{self, Cells, Point, Topology},
    paint::Subject,
    play::{Editor, Grid},
};

/// The pixels a cell that each of these needs to be legible.
const MIN_NEIGHBOUR_ZOOM: f32 = 6.0;
const MIN_NUMBER_ZOOM: f32 = 34.0;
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
        pen.edge(topology, offset, snapshot.comparison().is_some());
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
    /// A wall is a solid line, and a wrapping edge a dashed one.
    fn edge(&self, topology: Topology, offset: Point, labelled: bool) {
        let board = self.rect(topology.extent().translated(offset)).expand(2.0);
        let ink = colour(self.palette.background().towards(self.palette.foreground(), 0.5));
        let label = match topology {
            Topology::Open => return,
            Topology::Walled(_) => {
                self.painter.rect_stroke(board, 3, (2.5, ink), StrokeKind::Middle);
                "Dead edges"
            }
            Topology::Torus(_) => {
                let corners = [
                    board.left_top(),
                    board.right_top(),
                    board.right_bottom(),
                    board.left_bottom(),
                    board.left_top(),
                ];
                let tint =
                    if self.palette.is_light() { ink } else { theme::ACCENT.gamma_multiply(0.7) };
                self.painter.extend(egui::Shape::dashed_line(
                    &corners,
                    Stroke::new(1.5, tint),
                    7.0,
                    7.0,
                ));
                "Wrapping edges"
            }
        };
        let (size, ink) =
            if labelled { (16.0, colour(self.palette.foreground())) } else { (12.0, ink) };
        self.painter.text(
            board.left_top() - vec2(0.0, 5.0),
            Align2::LEFT_BOTTOM,
            label,
            FontId::proportional(size),
            ink,
        );
    }

    fn frame(&self, region: life::Rect) {
        let tint = self.highlight();
        self.painter.rect(
            self.rect(region),
            2,
            tint.gamma_multiply(0.1),
            (1.5, tint),
            StrokeKind::Outside,
        );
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
        let gap = (self.zoom() * 0.05 / self.text_scale).min(4.0);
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

    /// Outlines the cell and its neighbours, across a wrapping edge too.
    fn neighbours(&self, subject: Subject<'_>, cell: Point, offset: Point) {
        let topology = subject.topology();
        if self.zoom() < MIN_NEIGHBOUR_ZOOM || !topology.extent().contains(cell) {
            return;
        }
        let radius = self.zoom() * 0.16 / self.text_scale;
        let outline = |cell: Point, width: f32, opacity: f32| {
            self.painter.rect_stroke(
                self.cell(cell + offset).shrink(0.5),
                radius,
                (width, self.highlight().gamma_multiply(opacity)),
                StrokeKind::Inside,
            )
        };
        if let Subject::Cells(universe) = subject {
            for neighbour in universe
                .rule()
                .neighbourhood()
                .offsets()
                .filter_map(|step| topology.resolve(cell + step))
            {
                outline(neighbour, 1.0, if universe.state(neighbour) == 1 { 0.9 } else { 0.4 });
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
