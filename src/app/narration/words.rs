//! The board in sentences.

use lifelab_core::{
    lab::{fate, wanderers::Direction},
    life::{
        Point, Rect,
        number::{counted, with_commas},
    },
    model::{Challenge, Document, Snapshot},
    paint::Subject,
};

use crate::{app::coordinates::Coordinates, play::Floating};

/// A longer description is left for the reader to find above the board.
const MAX_TASK_LINES: usize = 10;
const MAX_TASK_CHARACTERS: usize = 600;
/// The most squares that are listed one by one.
const MOST_LISTED: usize = 8;

/// The board's title, and what it asks.
pub fn task(document: &Document) -> String {
    let title = document.notes.name.as_deref().unwrap_or("An untitled board");
    let mut words = format!("{title:.MAX_TASK_CHARACTERS$}.");
    if document.notes.exercise.is_some() || document.challenge.is_some() {
        let lines: Vec<String> = document.notes.prose().take(MAX_TASK_LINES).collect();
        words += &format!(" {:.MAX_TASK_CHARACTERS$}", lines.join(" "));
    }
    if let Some(challenge) = &document.challenge {
        let places = Coordinates::of(document.start.topology());
        words += &format!(" The frame is {}.", size_and_place(places, challenge.area));
        words += &listed("Marked", places, &marked(challenge));
        words += &listed("Ringed", places, &Vec::from_iter(challenge.targets()));
        words += &listed("To match", places, pictured(challenge));
    }
    words
}

pub fn figures(snapshot: &Snapshot) -> String {
    let generation = with_commas(snapshot.generation());
    format!("Generation {generation}, population {}.", with_commas(snapshot.population()))
}

pub fn selection(snapshot: &Snapshot, region: Rect) -> String {
    format!("Selected {}.", size_and_place(Coordinates::of(snapshot.topology()), region))
}

pub fn in_hand(board: &Snapshot, floating: &Floating) -> String {
    let cells = counted(floating.cells.population(), board.subject().noun());
    match floating.heading {
        Some(way) => format!("{cells} in hand, heading {}.", compass(way)),
        None => format!("{cells} in hand."),
    }
}

/// What a cell is, where it is, which of its neighbours are alive, and what will become of it.
pub fn cell(document: &Document, board: Subject, cell: Point) -> String {
    let place = Coordinates::of(board.topology()).describe(cell);
    let mut words = match board {
        Subject::Cells(universe) => {
            let (condition, fate) = fate::explain(universe, cell);
            format!("{place}: {condition}. {fate}.")
        }
        Subject::Wanderers(swarm) => match swarm.at(cell) {
            Some(wanderer) => {
                format!("{place}: a wanderer, heading {}.", wanderer.direction.name())
            }
            None => format!("{place}: empty."),
        },
    };
    words += &neighbours(board, cell);
    if let Some(challenge) = &document.challenge {
        words += &part_in(challenge, cell);
    }
    words
}

/// A sentence on the sides where `cell` has a neighbour, if it has any.
fn neighbours(board: Subject, cell: Point) -> String {
    let is_taken = |square: Point| match board {
        Subject::Cells(universe) => universe.state(square) != 0,
        Subject::Wanderers(swarm) => swarm.at(square).is_some(),
    };
    let mut sides = Vec::new();
    for way in (1..=Direction::COUNT).map(Direction::from_state) {
        if board.topology().resolve(cell + way.step()).is_some_and(is_taken) {
            sides.push(way.name());
        }
    }
    if sides.is_empty() {
        return String::new();
    }
    let kind = match board {
        Subject::Cells(_) => "Cells",
        Subject::Wanderers(_) => "Wanderers",
    };
    format!(" {kind} to the {}.", sides.join(", "))
}

/// What a challenge shows on `cell`.
fn part_in(challenge: &Challenge, cell: Point) -> String {
    let mut words = String::new();
    if !challenge.area.contains(cell) {
        words += " Outside the frame.";
    }
    if marked(challenge).contains(&cell) {
        words += " Marked.";
    }
    if challenge.targets().any(|target| target == cell) {
        words += " Ringed.";
    }
    if pictured(challenge).contains(&cell) {
        words += " In the picture.";
    }
    if challenge.fixed.state(cell) != 0 {
        words += " Given.";
    }
    words
}

/// The squares that a guided challenge shows, to be traced.
fn marked(challenge: &Challenge) -> Vec<Point> {
    if !challenge.is_guided {
        return Vec::new();
    }
    challenge.solution.iter().map(|(cell, _)| cell).collect()
}

fn pictured(challenge: &Challenge) -> &[Point] {
    challenge.picture().map_or(&[], |(_, cells)| cells)
}

fn listed(kind: &str, places: Coordinates, squares: &[Point]) -> String {
    let first = squares.iter().take(MOST_LISTED);
    let names: Vec<String> = first.map(|&square| places.describe(square)).collect();
    match squares.len() {
        0 => String::new(),
        1..=MOST_LISTED => format!(" {kind}: {}.", names.join("; ")),
        all => format!(" {kind}: {}; and {} more.", names.join("; "), all - MOST_LISTED),
    }
}

fn size_and_place(places: Coordinates, region: Rect) -> String {
    format!("{} by {}, from {}", region.width, region.height, places.describe(region.top_left()))
}

fn compass(way: Point) -> &'static str {
    Direction::nearest(way.x as f64, way.y as f64).name()
}
