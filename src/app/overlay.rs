//! What is drawn over the cells: the board's edge, the selection, a floating paste,
//! and the neighbours of the cell under the pointer. Thin lines and text are egui's strength.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, FontId, Pos2, Stroke, StrokeKind, vec2},
};

use super::{
    Phase,
    camera::View,
    grid::Grid,
    input::{Canvas, Pointer},
    panel::theme::{self, colour},
    scene::{Layout, Scene},
};
use crate::{
    life::{self, Cells, Point, Topology},
    paint::{Palette, Subject},
};

/// The pixels a cell that each of these needs to be legible.
const MIN_NEIGHBOUR_ZOOM: f32 = 6.0;
const MIN_NUMBER_ZOOM: f32 = 34.0;
/// A floating paste with more visible cells than this shows only some of them.
const MAX_FLOATING_CELLS: usize = 20_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Phase::Overlay));
}

fn draw(
    mut contexts: EguiContexts,
    grid: Res<Grid>,
    view: Res<View>,
    scene: Res<Scene>,
    canvas: Res<Canvas>,
    pointer: Res<Pointer>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let text_scale = ctx.zoom_factor();
    let clip = egui::Rect {
        min: canvas.rect.min.to_array().into(),
        max: canvas.rect.max.to_array().into(),
    } / text_scale;
    let painter = egui::Painter::new(ctx.clone(), egui::LayerId::background(), clip);
    let pen = Pen { painter, view: &view, palette: scene.palette, text_scale };
    let (world, layout) = (grid.world(), Layout::of(grid.world()));

    pen.numbers(&scene);
    for (subject, offset) in layout.boards() {
        let topology = subject.topology();

        pen.edge(topology, offset, world.comparison().is_some());
        if let Some(selection) = grid.session().selection {
            pen.frame(selection.translated(offset));
        }
        match (grid.floating(), pointer.target(&canvas, &view, world).map(|(_, cell)| cell)) {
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
    Ok(())
}

/// Draws in cells.
struct Pen<'a> {
    painter: egui::Painter,
    view: &'a View,
    palette: Palette,
    text_scale: f32,
}

impl Pen<'_> {
    fn zoom(&self) -> f32 {
        self.view.zoom() as f32
    }

    /// The corner of a cell, kept near the canvas so that no shape grows without bound.
    fn point(&self, cell: Point) -> Pos2 {
        let position = Pos2::from(self.view.position_of(cell).to_array()) / self.text_scale;
        self.painter.clip_rect().expand(200.0).clamp(position)
    }

    fn rect(&self, region: life::Rect) -> egui::Rect {
        egui::Rect {
            min: self.point(region.top_left()),
            max: self.point(Point::new(region.right(), region.bottom())),
        }
    }

    fn cell(&self, cell: Point) -> egui::Rect {
        self.rect(life::Rect::spanning(cell, cell))
    }

    /// The colour for things that must stand out from the board.
    fn highlight(&self) -> Color32 {
        if self.palette.is_light() { Color32::from_rgb(0x1d, 0x5f, 0xd6) } else { Color32::WHITE }
    }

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
    fn numbers(&self, scene: &Scene) {
        let font = FontId::proportional((self.zoom() * 0.3 / self.text_scale).round());
        for pane in scene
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
