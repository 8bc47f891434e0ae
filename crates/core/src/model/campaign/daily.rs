//! A puzzle a day: add to some given cells, so that they become this picture.
//!
//! The date seeds a series of random drawings. The first one that passes a few tests is the day's
//! answer, and what it becomes is the picture. A few of its cells are given, as clues to count from.
//! The last test asks the finder for the fewest cells that complete the clues, which proves the par.
//! Only that number is used, and never the cells that the finder happens upon. So every test is a
//! fact about Life, and no change to the finder can change a date's puzzle.
//!
//! Nothing else may change it either: people compare their results. A test pins a year of puzzles.

use chrono::Datelike;
pub use chrono::NaiveDate as Date;

use super::{Level, level_file};
use crate::{
    find::{Prefer, Question, Search},
    life::{Cells, Point, Random, Rect},
    model::challenge::{Drawing, neighbours, stars},
};

const TITLE: &str = "Daily puzzle";
/// The cells that may be used beyond the par.
const SLACK: u64 = 4;
/// A frame with fewer squares than this would leave too much to luck.
const SMALLEST_FRAME: u128 = 25;

/// How hard a day's puzzle is.
struct Grade {
    par: u64,
    /// The cells of the answer that are given.
    clues: u64,
    /// The answer is drawn within a square of this side.
    side: u64,
    /// The fewest cells that the picture has.
    least_pictured: u64,
}

/// From Monday to Sunday.
const WEEK: [Grade; 7] = [
    Grade { par: 3, clues: 2, side: 4, least_pictured: 5 },
    Grade { par: 3, clues: 4, side: 5, least_pictured: 8 },
    Grade { par: 4, clues: 2, side: 5, least_pictured: 6 },
    Grade { par: 4, clues: 4, side: 5, least_pictured: 9 },
    Grade { par: 5, clues: 3, side: 5, least_pictured: 9 },
    Grade { par: 5, clues: 5, side: 6, least_pictured: 11 },
    Grade { par: 6, clues: 5, side: 6, least_pictured: 13 },
];

/// A parent of the day's picture.
struct Answer {
    clues: Cells,
    /// The cells that the player has to find.
    solution: Cells,
}

impl Answer {
    fn whole(&self) -> Cells {
        self.clues.over(&self.solution)
    }
}

/// The title under which the puzzle's win is kept.
pub fn title(date: Date) -> String {
    format!("{TITLE} {date}")
}

/// The date of the daily puzzle with this title, if it is one.
pub fn date_of(title: &str) -> Option<Date> {
    let date = title.strip_prefix(TITLE)?.trim().parse().ok()?;
    (self::title(date) == title).then_some(date)
}

/// The stars that a win with `score` earns. This needs no search, so a calendar can ask it freely.
pub fn stars_for(date: Date, score: u64) -> u8 {
    let par = grade(date).par;
    stars(score, par, par + SLACK)
}

pub fn level(date: Date) -> Level {
    let grade = grade(date);
    let mut random = Random::new(date.num_days_from_ce() as u64);
    let mut drawings = std::iter::repeat_with(|| random_drawing(grade, &mut random));
    let answer =
        drawings.find(|drawing| makes_a_puzzle(drawing, grade)).expect("the series has no end");

    let picture = next_generation(&answer.whole());
    let par = grade.par;
    let comments = [
        "Add to the grey cells, so that they become the yellow picture in one generation, with nothing left over.".into(),
        format!("Lifelab challenge: area={} budget={} par={par} proved", frame(&picture), par + SLACK),
        format!("Lifelab fixed: {}", Drawing::of(&answer.clues).as_text()),
        format!("Lifelab goal: becomes 1 {}", Drawing::of(&picture).as_text()),
        "Lifelab hint: An empty yellow square needs exactly three neighbours, and one that you draw on needs only two. Begin with the lowest number, and prefer squares that touch several yellow ones but no tick.".into(),
        format!("Lifelab solution: {}", Drawing::of(&answer.solution).as_text()),
        "Lifelab moral: No fewer cells can do it. There is a new puzzle every day, and they grow harder from Monday to Sunday.".into(),
    ];
    level_file::level(&title(date), &comments, &answer.clues)
}

fn grade(date: Date) -> &'static Grade {
    &WEEK[date.weekday().num_days_from_monday() as usize]
}

fn random_drawing(grade: &Grade, random: &mut Random) -> Answer {
    let mut cells = Vec::new();
    while (cells.len() as u64) < grade.clues + grade.par {
        let x = random.below(grade.side) as i64;
        let y = random.below(grade.side) as i64;
        if !cells.contains(&Point::new(x, y)) {
            cells.push(Point::new(x, y));
        }
    }
    let (clues, solution) = cells.split_at(grade.clues as usize);
    Answer { clues: clues.iter().copied().collect(), solution: solution.iter().copied().collect() }
}

/// Whether `answer` passes every test. The finder is asked last, because it is slow.
fn makes_a_puzzle(answer: &Answer, grade: &Grade) -> bool {
    let parent = answer.whole();
    let picture = next_generation(&parent);
    if picture.population() < grade.least_pictured {
        return false;
    }
    let frame = frame(&picture);
    let has_lone_cell = picture.iter().any(|(cell, _)| neighbours(&picture, cell) == 0);
    // Tracing the picture must not be most of the answer.
    let is_a_tracing = answer.solution.outside(&picture).population() * 2 < grade.par;
    let fits = parent.clipped(frame) == parent && frame.area() >= SMALLEST_FRAME;

    fits && !has_lone_cell
        && !is_a_tracing
        && fewest_to_add(&answer.clues, &picture) == Some(grade.par)
}

/// The picture, with one square all round it.
fn frame(picture: &Cells) -> Rect {
    picture.bounds().expect("a picture has cells").grown(1)
}

fn next_generation(cells: &Cells) -> Cells {
    let lives = |&cell: &Point| {
        let is_alive = cells.state(cell) != 0;
        let count = neighbours(cells, cell);
        count == 3 || (count == 2 && is_alive)
    };
    frame(cells).points().filter(lives).collect()
}

/// The fewest cells within the frame that become `picture` together with `clues`.
fn fewest_to_add(clues: &Cells, picture: &Cells) -> Option<u64> {
    let any_parent = Question::parent(picture.clone(), 1, frame(picture));
    let question = Question { alive: clues.clone(), prefer: Prefer::Fewest, ..any_parent };
    let search = Search::new(question).expect("the frame is small").finish();
    let smallest = search.finds().first()?;
    Some(smallest.cells.outside(clues).population())
}
