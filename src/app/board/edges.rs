//! The edges of a board. A wall is a solid line and a joined edge a dashed one. Where edges do not
//! join straight across, arrows say how: those of one kind lie on each other, pointing the same way.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Stroke, StrokeKind, vec2};
use lifelab_core::life::{Axis, Point, Topology, Twist};

use crate::app::{
    camera::Lattice,
    ui::{pen::Pen, theme, theme::colour},
};

/// Between the cells and their edge.
const GAP: f32 = 2.0;
const ARROW: f32 = 6.0;

/// An arrow on an edge.
struct Arrow {
    /// 1 or 2, for the pair of edges that it belongs to.
    heads: u8,
    /// Whether it points right or down.
    is_forwards: bool,
    /// In cells from the middle of its edge.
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

/// For the top, bottom, left and right edges.
fn arrows(twist: Twist) -> [Arrow; 4] {
    let arrow = |heads, is_forwards, shift| Arrow { heads, is_forwards, shift };
    let pair = |heads: u8, own: Axis| match twist {
        Twist::Shift(axis, by) if axis == own => [
            arrow(heads, true, i64::from(by) - i64::from(by / 2)),
            arrow(heads, true, (-by / 2).into()),
        ],
        Twist::Klein { axis, shifted } if axis == own => {
            [arrow(heads, true, 0), arrow(heads, false, -i64::from(shifted))]
        }
        Twist::Cross => [arrow(heads, true, 0), arrow(heads, false, 0)],
        Twist::Sphere => [arrow(1, true, 0), arrow(2, true, 0)],
        _ => [arrow(heads, true, 0), arrow(heads, true, 0)],
    };
    let ([top, bottom], [left, right]) = (pair(1, Axis::X), pair(2, Axis::Y));
    [top, bottom, left, right]
}

impl Pen<'_> {
    pub fn edges(&self, topology: Topology, offset: Point, is_labelled: bool) {
        let board = topology.extent().translated(offset);
        let Some(corners) = self.corners(board).filter(|_| topology != Topology::Open) else {
            return;
        };
        // Hexagons stick out of their board's parallelogram.
        let gap = if self.view.lattice == Lattice::Hexagons {
            GAP + 0.3 * self.zoom() / self.text_scale
        } else {
            GAP
        };
        let (across, down) = (vec2(gap, 0.0), gap * (corners[3] - corners[0]).normalized());
        let [a, b, c, d] = [
            corners[0] - across - down,
            corners[1] + across - down,
            corners[2] + across + down,
            corners[3] - across + down,
        ];
        let sides = [[a, b], [d, c], [a, d], [b, c]];

        let ink = colour(self.palette.background().towards(self.palette.foreground(), 0.5));
        let tint = |heads: u8| match (self.palette.is_light(), heads) {
            (true, _) => ink,
            (_, 1) => theme::ACCENT.gamma_multiply(0.7),
            _ => theme::WARNING.gamma_multiply(0.7),
        };
        let dashed = |side: &[Pos2], tint| {
            self.painter.extend(egui::Shape::dashed_line(side, Stroke::new(1.5, tint), 7.0, 7.0))
        };
        match topology {
            Topology::Walled(_) if self.view.lattice == Lattice::Squares => {
                self.painter.rect_stroke(
                    egui::Rect::from_min_max(a, c),
                    3,
                    (2.5, ink),
                    StrokeKind::Middle,
                );
            }
            Topology::Walled(_) | Topology::Tube { wraps: false, .. } => {
                self.painter.add(egui::Shape::closed_line(vec![a, b, c, d], (2.5, ink)));
            }
            Topology::Twisted(_, twist) => {
                let ends = [
                    (board.top_left(), Axis::X),
                    (Point::new(board.x, board.bottom()), Axis::X),
                    (board.top_left(), Axis::Y),
                    (Point::new(board.right(), board.y), Axis::Y),
                ];
                for (((start, axis), arrow), side) in ends.into_iter().zip(arrows(twist)).zip(sides)
                {
                    dashed(&side, tint(arrow.heads));
                    let (step, length) = if axis == Axis::X {
                        (Point::new(1, 0), board.width)
                    } else {
                        (Point::new(0, 1), board.height)
                    };
                    let (from, cell) =
                        (self.point(start), self.point(start + step) - self.point(start));
                    let tip = from + cell * (length as f32 / 2.0 + arrow.shift as f32);
                    let along = (side[1] - side[0]).normalized();
                    let tip = side[0] + along * (tip - side[0]).dot(along);
                    self.arrowheads(
                        tip,
                        if arrow.is_forwards { along } else { -along },
                        arrow.heads,
                        tint(arrow.heads).to_opaque(),
                    );
                }
            }
            _ => dashed(&[a, b, c, d, a], tint(1)),
        }

        let (size, ink) =
            if is_labelled { (16.0, colour(self.palette.foreground())) } else { (12.0, ink) };
        let place = if topology.size().is_some() {
            a
        } else {
            a.max(self.painter.clip_rect().min + vec2(64.0, 24.0))
        };
        self.painter.text(
            place - vec2(0.0, 5.0),
            Align2::LEFT_BOTTOM,
            name(topology),
            FontId::proportional(size),
            ink,
        );
    }

    fn arrowheads(&self, middle: Pos2, along: egui::Vec2, count: u8, ink: Color32) {
        for head in 0..count {
            let base = middle + along * ARROW * 2.0 * (f32::from(head) - f32::from(count) / 2.0);
            let corners = vec![
                base + along * ARROW * 2.2,
                base + along.rot90() * ARROW * 1.2,
                base - along.rot90() * ARROW * 1.2,
            ];
            self.painter.add(egui::Shape::convex_polygon(corners, ink, Stroke::NONE));
        }
    }
}
