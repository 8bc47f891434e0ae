//! What the player is shown while they set an attempt up: the next generation, and where gliders and
//! wanderers will go. With these a puzzle is reasoned out, and not guessed.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Stroke, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::wanderers::Swarm,
    life::{Cells, Point, Rule},
    model::{
        BoardId, Challenge, Document,
        challenge::{
            Goal, Outlook,
            gliders::{Lane, gliders_in, in_half_cells},
            parts::Piece,
        },
    },
};

use super::{Attempt, elapsed, is_being_drawn};
use crate::{
    app::{
        camera::View,
        input::Pointing,
        phase::Phase,
        screen::Screen,
        ui::{pen::Pen, theme},
    },
    play::{Editor, Grid, Latest, Rest, RunId, Task},
};

/// How far a part's lanes are drawn beyond its edge, in half cells.
const LANE_LENGTH: i64 = 16;
/// A path ends just before its glider touches anything. Where the player aims gliders, it is drawn
/// this many half cells further, to show what it hits.
const OVERSHOOT: i64 = 6;
/// The colour of the lane on which a part sends gliders out. They come in on a yellow one.
const EXIT: Color32 = Color32::from_rgb(0x7b, 0xe0, 0x6b);
/// The radius of the dot that marks a birth, and the height of a number, as shares of a cell.
const DOT_SHARE: f32 = 0.11;
const NUMBER_SHARE: f32 = 0.42;
/// Numbers are left out of cells narrower than this many points.
const SMALLEST_WITH_NUMBER: f32 = 20.0;
/// In points.
const ARROWHEAD: f32 = 9.0;
/// A wanderer's way is shown for this many steps at the most.
const MOST_STEPS: u64 = 20;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Aim>().add_systems(Update, look_ahead.in_set(Phase::Survey));
}

/// The outlook of the start that was drawn last, with the id of its board.
#[derive(Resource, Default)]
pub(super) struct Aim(Latest<RunId, (BoardId, Outlook)>);

fn look_ahead(mut aim: ResMut<Aim>, grid: Res<Grid>) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return };
    // The old outlook stays until the new one is ready, so that the marks do not flicker.
    aim.0.keep_up(Some(grid.session().run()), Rest::NONE, || {
        let challenge = challenge.clone();
        let start = document.start.clone();
        let board = document.id;
        Task::spawn(async move |progress| {
            (board, challenge.outlook(&start, progress).await.unwrap_or_default())
        })
    });
}

/// Which marks suit a challenge.
#[derive(Clone, Copy)]
enum Aid<'a> {
    /// The lesson is about finding out what happens.
    None,
    /// The neighbours of each square that would change.
    Changes,
    /// The neighbours of each square of this picture, and of each that would spoil it.
    Picture(&'a [Point]),
    /// The neighbours of each of these cells that would survive.
    Survivors(&'a [Point]),
    /// A dot for each cell of the next generation.
    Next,
    Births,
    Lanes,
    Steps,
}

impl<'a> Aid<'a> {
    fn of(challenge: &'a Challenge, document: &Document) -> Self {
        match challenge.picture() {
            _ if challenge.is_guided => Self::None,
            _ if document.start.swarm().is_some() => Self::Steps,
            _ if document.start.rule() != Some(Rule::LIFE) => Self::None,
            _ if challenge.has_parts() => Self::Lanes,
            _ if challenge.goals.contains(&Goal::Still) => Self::Changes,
            Some((1, picture)) => Self::Picture(picture),
            Some((2, _)) => Self::Next,
            _ => match &challenge.goals[..] {
                [Goal::Empties(1, cells)] => Self::Survivors(cells),
                _ => Self::Births,
            },
        }
    }
}

/// What the marks on this challenge's board mean.
pub(super) fn legend(challenge: &Challenge, document: &Document) -> &'static str {
    match Aid::of(challenge, document) {
        Aid::None => "Draw inside the frame, and then press Start.",
        Aid::Changes => "A red number counts the neighbours of a square that would change.",
        Aid::Picture(_) => {
            "Numbers count neighbours. A ticked square will be alive. So will a red number, which must not be."
        }
        Aid::Survivors(_) => "A red number counts the neighbours of a cell that would survive.",
        Aid::Next => "The dots are the cells of the next generation.",
        Aid::Births => "A dot marks each square that will be born next.",
        Aid::Lanes => "Dotted lines show where the gliders will fly.",
        Aid::Steps => "The numbers count each wanderer's steps, if nothing is in its way.",
    }
}

pub(super) fn draw(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    aim: Res<Aim>,
    attempt: Res<Attempt>,
    editor: Res<Editor>,
    pointing: Pointing,
    view: Res<View>,
    screen: Res<Screen>,
) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return };
    let Some((_, outlook)) = aim.0.answer().filter(|(board, _)| *board == document.id) else {
        return;
    };
    let pen = Pen::new(root, &view, screen.palette);
    let aid = Aid::of(challenge, document);

    let has_failed = attempt.ending(document).is_some() && attempt.win(document).is_none();
    if !matches!(aid, Aid::None) && (is_being_drawn(document) || has_failed) {
        let only_aims = challenge.parts.iter().any(|stock| stock.part.name == "Glider");
        paths(&pen, outlook, if only_aims { OVERSHOOT } else { 0 });
    }
    if elapsed(document) > 0 {
        return;
    }
    match aid {
        Aid::None => {}
        Aid::Changes => {
            let dying = outlook.now.outside(&outlook.next);
            let born = outlook.next.outside(&outlook.now);
            wrong_squares(&pen, outlook, &dying.over(&born));
        }
        Aid::Picture(picture) => against_picture(&pen, outlook, picture),
        Aid::Survivors(cells) => {
            let survives = |&cell: &Point| outlook.next.state(cell) != 0;
            wrong_squares(&pen, outlook, &cells.iter().copied().filter(survives).collect());
        }
        Aid::Next => dots(&pen, outlook, &outlook.next),
        Aid::Births => dots(&pen, outlook, &outlook.next.outside(&outlook.now)),
        Aid::Lanes => {
            let cells = match editor.floating() {
                Some(floating) => floating.cells.translated(pointing.corner()),
                None => challenge.drawn(&document.start),
            };
            for piece in challenge.pieces(&cells) {
                for way in likeliest_ways(&piece, outlook) {
                    lanes(&pen, &way);
                }
            }
        }
        Aid::Steps => {
            let deadline = challenge.goals.iter().filter_map(Goal::deadline).max();
            if let Some(swarm) = document.start.swarm() {
                steps(&pen, swarm, deadline.unwrap_or(0).min(MOST_STEPS));
            }
        }
    }
}

fn dots(pen: &Pen, outlook: &Outlook, cells: &Cells) {
    for (cell, _) in cells.iter() {
        let square = pen.cell(cell);
        let ink = if outlook.now.state(cell) == 0 { pen.highlight() } else { theme::WELL };
        pen.painter.circle_filled(square.center(), (DOT_SHARE * square.width()).max(1.5), ink);
    }
}

/// Puts the number of neighbours on a red disc, in each of `cells`.
fn wrong_squares(pen: &Pen, outlook: &Outlook, cells: &Cells) {
    for (cell, _) in cells.iter() {
        let square = pen.cell(cell);
        pen.painter.circle_filled(square.center(), 0.27 * square.width(), theme::ERROR);
        write(pen, cell, outlook.neighbours(cell), theme::WELL);
    }
}

fn against_picture(pen: &Pen, outlook: &Outlook, picture: &[Point]) {
    for &cell in picture {
        let is_alive = outlook.now.state(cell) != 0;
        let ink = if is_alive { theme::WELL } else { theme::WARNING };
        if outlook.next.state(cell) == 0 {
            write(pen, cell, outlook.neighbours(cell), ink);
        } else {
            write(pen, cell, icon::CHECK, ink);
        }
    }
    let strays = outlook.next.outside(&picture.iter().copied().collect());
    wrong_squares(pen, outlook, &strays);
}

fn write(pen: &Pen, cell: Point, text: impl ToString, ink: Color32) {
    let square = pen.cell(cell);
    if square.width() >= SMALLEST_WITH_NUMBER {
        // Each size of type is drawn afresh, so there are only a few.
        let size = (NUMBER_SHARE * square.width() / 2.0).round().min(20.0) * 2.0;
        pen.painter.text(
            square.center(),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            ink,
        );
    }
}

/// Numbers the squares that each wanderer would reach by going straight on.
fn steps(pen: &Pen, swarm: &Swarm, count: u64) {
    let ink = pen.highlight().gamma_multiply(0.85);
    for wanderer in swarm.within(pen.view.drawn()) {
        let way = wanderer.direction.step();
        let mut cell = wanderer.at;
        for step in 1..=count {
            let Some(next) = swarm.topology().resolve(cell + way) else { break };
            cell = next;
            // The number is on the side that the wanderer comes from, so that two can share a square.
            let square = pen.cell(cell);
            let place =
                square.center() - 0.27 * square.width() * egui::vec2(way.x as f32, way.y as f32);
            pen.painter.text(place, Align2::CENTER_CENTER, step, FontId::proportional(15.0), ink);
        }
    }
}

fn paths(pen: &Pen, outlook: &Outlook, overshoot: i64) {
    let ink = pen.highlight().gamma_multiply(0.7);
    for path in &outlook.paths {
        let ends = [0, path.length + overshoot].map(|steps| position(pen, path.lane.after(steps)));
        // Close up, a long path would be millions of dots, nearly all of them off the screen.
        let spacing = (ends[0].distance(ends[1]) / 2000.0).max(6.0);
        pen.painter.extend(egui::Shape::dotted_line(&ends, ink, spacing, 1.2));
        arrowhead(pen, ends[1], path.lane, Stroke::new(1.5, ink));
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
fn lanes(pen: &Pen, piece: &Piece) {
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
