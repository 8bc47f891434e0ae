//! The edges of a board. A wall is a solid line and a joined edge a dashed one. Where edges do not
//! join straight across, arrows say how: those of one kind lie on each other, pointing the same way.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Stroke, StrokeKind, vec2};
use lifelab_core::life::{Axis, Point, Rect, Topology, Twist};

use crate::app::{
    camera::Lattice,
    ui::{pen::Pen, theme, theme::colour},
};

// Lengths are in points.
/// The gap between the cells and their edge.
const GAP: f32 = 2.0;
/// How far hexagons stick out of their board's parallelogram, in cells.
const HEXAGON_OVERHANG: f32 = 0.3;
const WALL_WIDTH: f32 = 2.5;
const JOIN_WIDTH: f32 = 1.5;
const DASH: f32 = 7.0;
const ARROW_LENGTH: f32 = 13.2;
const ARROW_HALF_WIDTH: f32 = 7.2;
/// The distance between the two heads of a double arrow.
const ARROW_PITCH: f32 = 12.0;
/// An endless board's name stays this far inside the view, clear of the toolbar.
const NAME_INSET: egui::Vec2 = vec2(64.0, 24.0);

/// One straight edge, from its left or top end to the other.
type Side = [Pos2; 2];

/// An arrow on an edge.
#[derive(Clone, Copy)]
struct Arrow {
    /// The number of heads, 1 or 2. Edges that are joined have the same number.
    heads: u8,
    /// Whether it points right or down.
    is_forwards: bool,
    /// How many cells it lies from the middle of its edge.
    shift: i64,
}

pub fn name(topology: Topology) -> &'static str {
    match topology {
        Topology::Open => "Open plane",
        Topology::Walled(_) => "Dead edges",
        Topology::Torus(_) => "Wrapping edges",
        Topology::Twisted(_, Twist::Shift(..)) => "Shifted torus",
        Topology::Twisted(_, Twist::Klein { .. }) => "Klein bottle",
        Topology::Twisted(_, Twist::Cross) => "Cross-surface",
        Topology::Twisted(_, Twist::Sphere) => "Sphere",
        Topology::Tube { wraps: true, .. } => "Tube",
        Topology::Tube { .. } => "Endless strip",
    }
}

/// The arrows on the two edges that run along `axis`: the top and bottom, or the left and right.
fn arrows(twist: Twist, axis: Axis) -> [Arrow; 2] {
    let heads = if axis == Axis::X { 1 } else { 2 };
    let plain = Arrow { heads, is_forwards: true, shift: 0 };
    match twist {
        Twist::Shift(twisted, by) if twisted == axis => {
            // Each arrow takes half of the shift, so that both stay near the middle.
            let half = i64::from(by / 2);
            [Arrow { shift: i64::from(by) - half, ..plain }, Arrow { shift: -half, ..plain }]
        }
        Twist::Klein { axis: twisted, shifted } if twisted == axis => {
            [plain, Arrow { is_forwards: false, shift: -i64::from(shifted), ..plain }]
        }
        Twist::Cross => [plain, Arrow { is_forwards: false, ..plain }],
        // The top joins the left, and the bottom joins the right.
        Twist::Sphere => [Arrow { heads: 1, ..plain }, Arrow { heads: 2, ..plain }],
        _ => [plain, plain],
    }
}

impl Pen<'_> {
    /// Draws the edges of a board that lies at `offset` in the view, and its name. The name
    /// `is_prominent` in a comparison.
    pub fn edges(&self, topology: Topology, offset: Point, is_prominent: bool) {
        if topology == Topology::Open {
            return;
        }
        let board = topology.extent().translated(offset);
        let Some(corners) = self.corners_outside(board) else { return };
        let [top_left, top_right, bottom_right, bottom_left] = corners;
        let wall = Stroke::new(WALL_WIDTH, colour(self.palette.edge()));
        match topology {
            Topology::Walled(_) if self.view.lattice == Lattice::Squares => {
                let outline = egui::Rect::from_min_max(top_left, bottom_right);
                self.painter.rect_stroke(outline, 3, wall, StrokeKind::Middle);
            }
            Topology::Walled(_) | Topology::Tube { wraps: false, .. } => {
                self.painter.add(egui::Shape::closed_line(corners.to_vec(), wall));
            }
            Topology::Twisted(_, twist) => {
                let [top, bottom] = arrows(twist, Axis::X);
                let [left, right] = arrows(twist, Axis::Y);
                let first = board.top_left();
                let below = Point::new(board.x, board.bottom());
                let beside = Point::new(board.right(), board.y);
                let across = (Point::new(1, 0), board.width);
                let down = (Point::new(0, 1), board.height);
                self.twisted_edge([top_left, top_right], first, across, top);
                self.twisted_edge([bottom_left, bottom_right], below, across, bottom);
                self.twisted_edge([top_left, bottom_left], first, down, left);
                self.twisted_edge([top_right, bottom_right], beside, down, right);
            }
            _ => {
                let all_round = [top_left, top_right, bottom_right, bottom_left, top_left];
                self.dashes(&all_round, self.join_colour(1));
            }
        }
        self.name_of_edges(topology, top_left, is_prominent);
    }

    /// The corners of the edge, clockwise from the top left. They lie a little outside the cells.
    fn corners_outside(&self, board: Rect) -> Option<[Pos2; 4]> {
        let [top_left, top_right, bottom_right, bottom_left] = self.corners(board)?;
        let mut gap = GAP;
        if self.view.lattice == Lattice::Hexagons {
            gap += HEXAGON_OVERHANG * self.zoom() / self.text_scale;
        }
        let across = vec2(gap, 0.0);
        let down = gap * (bottom_left - top_left).normalized();
        Some([
            top_left - across - down,
            top_right + across - down,
            bottom_right + across + down,
            bottom_left - across + down,
        ])
    }

    /// The colour of the edges whose arrows have this many heads.
    fn join_colour(&self, heads: u8) -> Color32 {
        if self.palette.is_light() {
            return colour(self.palette.edge());
        }
        let vivid = if heads == 1 { theme::ACCENT } else { theme::WARNING };
        vivid.gamma_multiply(0.7)
    }

    fn dashes(&self, path: &[Pos2], ink: Color32) {
        let stroke = Stroke::new(JOIN_WIDTH, ink);
        self.painter.extend(egui::Shape::dashed_line(path, stroke, DASH, DASH));
    }

    /// Draws a side with its arrow. The side runs beside `length` cells, which begin at `first`
    /// and lie a `step` apart.
    fn twisted_edge(&self, side: Side, first: Point, (step, length): (Point, i64), arrow: Arrow) {
        let ink = self.join_colour(arrow.heads);
        self.dashes(&side, ink);

        let one_cell = self.point(first + step) - self.point(first);
        let cells_along = length as f32 / 2.0 + arrow.shift as f32;
        let on_the_cells = self.point(first) + one_cell * cells_along;
        let [start, end] = side;
        let along = (end - start).normalized();
        let on_the_side = start + along * (on_the_cells - start).dot(along);
        let forwards = if arrow.is_forwards { along } else { -along };
        self.arrowheads(on_the_side, forwards, arrow.heads, ink.to_opaque());
    }

    fn arrowheads(&self, middle: Pos2, forwards: egui::Vec2, count: u8, ink: Color32) {
        let sideways = forwards.rot90() * ARROW_HALF_WIDTH;
        for head in 0..count {
            let heads_from_middle = f32::from(head) - f32::from(count) / 2.0;
            let base = middle + forwards * ARROW_PITCH * heads_from_middle;
            let corners = vec![base + forwards * ARROW_LENGTH, base + sideways, base - sideways];
            self.painter.add(egui::Shape::convex_polygon(corners, ink, Stroke::NONE));
        }
    }

    fn name_of_edges(&self, topology: Topology, mut corner: Pos2, is_prominent: bool) {
        if topology.size().is_none() {
            corner = corner.max(self.painter.clip_rect().min + NAME_INSET);
        }
        let font = FontId::proportional(if is_prominent { 16.0 } else { 12.0 });
        let ink = if is_prominent { self.palette.foreground() } else { self.palette.edge() };
        let just_above = corner - vec2(0.0, 5.0);
        self.painter.text(just_above, Align2::LEFT_BOTTOM, name(topology), font, colour(ink));
    }
}
