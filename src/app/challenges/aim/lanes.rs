//! The paths that gliders will fly, and the lanes on which parts take them in and send them out.

use bevy_egui::egui::{self, Color32, Pos2, Stroke};
use lifelab_core::{
    life::Point,
    model::{
        Challenge,
        challenge::{
            Outlook,
            gliders::{Lane, gliders_in, in_half_cells},
            parts::Piece,
        },
    },
};

use crate::app::ui::{pen::Pen, theme};

/// How far a part's lanes are drawn beyond its edge, in half cells.
const LANE_LENGTH: i64 = 16;
/// A path ends just before its glider touches anything. Where the player aims gliders, it is drawn
/// this many half cells further, to show what it hits.
const OVERSHOOT: i64 = 6;
/// The colour of the lane on which a part sends gliders out. They come in on a yellow one.
const EXIT: Color32 = Color32::from_rgb(0x7b, 0xe0, 0x6b);
/// In points.
const ARROWHEAD: f32 = 9.0;

pub fn paths(pen: &Pen, outlook: &Outlook, challenge: &Challenge) {
    let aims_gliders = challenge.parts.iter().any(|stock| stock.part.name == "Glider");
    let overshoot = if aims_gliders { OVERSHOOT } else { 0 };
    let ink = pen.highlight().gamma_multiply(0.7);
    for path in &outlook.paths {
        let ends = [0, path.length + overshoot].map(|steps| position(pen, path.lane.after(steps)));
        // Close up, a long path would be millions of dots, nearly all of them off the screen.
        let spacing = (ends[0].distance(ends[1]) / 2000.0).max(6.0);
        pen.painter.extend(egui::Shape::dotted_line(&ends, ink, spacing, 1.2));
        arrowhead(pen, ends[1], path.lane, Stroke::new(1.5, ink));
    }
}

pub fn of_pieces(pen: &Pen, outlook: &Outlook, pieces: &[Piece]) {
    for piece in pieces {
        for way in likeliest_ways(piece, outlook) {
            in_and_out(pen, &way);
        }
    }
}

/// Of the sides on which a piece takes gliders, the one that is nearest to facing some glider's
/// path. If none faces one, all of them.
fn likeliest_ways(piece: &Piece, outlook: &Outlook) -> Vec<Piece> {
    let mut ways = piece.ways();
    let miss = |way: &Piece| {
        let entry = way.entry?;
        let facing = outlook.paths.iter().filter(|path| path.lane.heading == entry.heading);
        facing.map(|path| path.lane.distance_aside(entry.through)).min()
    };
    if let Some(least) = ways.iter().filter_map(miss).min() {
        ways.retain(|way| miss(way) == Some(least));
    }
    ways
}

/// The lanes on which `piece` takes gliders in and sends them out.
fn in_and_out(pen: &Pen, piece: &Piece) {
    let bounds = piece.bounds();
    let middle = in_half_cells(bounds.centre());
    let to_the_edge = bounds.width.min(bounds.height);
    let line = |lane: Lane, from: i64, to: i64, ink: Color32| {
        let nearest = lane.steps_to(middle);
        let ends = [from, to].map(|steps| position(pen, lane.after(nearest + steps)));
        pen.painter.line_segment(ends, (1.5, ink));
        arrowhead(pen, ends[1], lane, Stroke::new(2.0, ink));
    };
    if let Some(entry) = piece.entry {
        line(entry, -to_the_edge - LANE_LENGTH, -to_the_edge.min(LANE_LENGTH / 4), theme::WARNING);
    }
    // A glider's own path shows where it goes.
    if let Some(exit) = piece.exit
        && gliders_in(&piece.cells).is_empty()
    {
        line(exit, 0, to_the_edge + LANE_LENGTH, EXIT);
    }
}

fn arrowhead(pen: &Pen, tip: Pos2, lane: Lane, stroke: Stroke) {
    // On a diagonal, the two barbs lie along a row and a column.
    let along_row = egui::vec2(ARROWHEAD * lane.heading.x as f32, 0.0);
    let along_column = egui::vec2(0.0, ARROWHEAD * lane.heading.y as f32);
    pen.painter.line(vec![tip - along_row, tip, tip - along_column], stroke);
}

/// The place on the screen of a point that is counted in half cells.
fn position(pen: &Pen, place: Point) -> Pos2 {
    let rounded_down = Point::new(place.x.div_euclid(2), place.y.div_euclid(2));
    pen.cell(rounded_down).center().lerp(pen.cell(place - rounded_down).center(), 0.5)
}
