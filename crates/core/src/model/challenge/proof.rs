//! Whether a challenge can be won with fewer cells. The finder settles that for a picture to match
//! and for a still life. For any other goal, every smaller drawing is judged.

use serde::{Deserialize, Serialize};

use super::{Challenge, Goal};
use crate::{
    find::{self, Prefer, Question, Search, Status},
    life::{Cells, Point, Progress, Rect, job::Sliced},
    model::Snapshot,
};

/// No search is begun for a size that has more drawings than this.
const MOST_DRAWINGS: u128 = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proof {
    /// Every smaller drawing loses.
    NoneSmaller,
    /// This smaller drawing wins, and none that is smaller still does.
    Smallest(Cells),
    /// There are too many drawings to try, or the search was stopped.
    Unknown,
}

/// Looks for a win with fewer than `known` cells. `given` is the board with an empty frame.
pub fn search<'a>(
    challenge: &'a Challenge,
    given: &'a Snapshot,
    known: u64,
    progress: &'a Progress,
) -> Sliced<'a, Proof> {
    Box::pin(async move {
        if let Some(proof) = ask_the_finder(challenge, given, known, progress).await {
            return proof;
        }
        let board = given.topology().extent();
        let squares: Vec<Point> =
            challenge.area.points().filter(|&square| board.contains(square)).collect();
        let states = given.top_state();
        for size in 1..known as usize {
            if count_drawings(squares.len(), size, states) > MOST_DRAWINGS {
                return Proof::Unknown;
            }
            for drawing in drawings(&squares, size, states) {
                match wins(challenge, given, &drawing, progress).await {
                    Some(false) => {}
                    Some(true) => return Proof::Smallest(drawing),
                    None => return Proof::Unknown,
                }
            }
        }
        Proof::NoneSmaller
    })
}

/// `None` if the finder cannot settle this challenge.
async fn ask_the_finder(
    challenge: &Challenge,
    given: &Snapshot,
    known: u64,
    progress: &Progress,
) -> Option<Proof> {
    let question = question_for(challenge, given)?;
    let given_cells = question.alive.clone();
    let mut search = Search::new(question).ok()?;
    let status = search.run(progress, None).await;
    if status != Status::Proved {
        return None;
    }
    let fewest = search.finds().first()?.cells.outside(&given_cells);
    if fewest.population() >= known {
        return Some(Proof::NoneSmaller);
    }
    // The judge has the last word. It turns down an empty drawing, which the finder may offer.
    let is_a_win = wins(challenge, given, &fewest, progress).await?;
    is_a_win.then_some(Proof::Smallest(fewest))
}

/// Asks for the start with the fewest cells that meets the goal, and differs from `given` only in
/// the frame. Its box has room for all that the start can grow into, so no win is left out.
fn question_for(challenge: &Challenge, given: &Snapshot) -> Option<Question> {
    let universe = given.universe().filter(|universe| universe.rule().range() == 1)?;
    let alive = given.cells(Rect::PLANE).ok()?;
    let scene = challenge.scene(alive.bounds());
    let (goal, reach) = match &challenge.goals[..] {
        [Goal::Still] => (find::Goal::Stable, 0),
        [Goal::Becomes(generations, picture)] => {
            let target = picture.iter().copied().collect();
            let generations = *generations as u32;
            (find::Goal::Parent { target, generations, is_loose: false }, generations)
        }
        _ => return None,
    };
    let region = given.topology().size().map_or(scene.grown(reach.into()), |board| board.rect());
    if region.area() > find::MOST_COUNTED.into() {
        return None;
    }
    let outside: Cells = region.points().filter(|&cell| !challenge.area.contains(cell)).collect();
    let dead = outside.outside(&alive);
    let question = Question::new(goal, region).like(universe);
    Some(Question { alive, dead, prefer: Prefer::Fewest, ..question })
}

/// `None` if the drawing could not be judged.
async fn wins(
    challenge: &Challenge,
    given: &Snapshot,
    drawing: &Cells,
    progress: &Progress,
) -> Option<bool> {
    progress.yield_if_due().await.ok()?;
    let mut start = given.clone();
    start.draw(drawing).ok()?;
    let judgement = challenge.judge(&start, progress).await.ok()?;
    Some(judgement.failure.is_none())
}

/// The ways to choose `size` of the squares, and a state for each.
fn count_drawings(squares: usize, size: usize, states: u8) -> u128 {
    let mut count: u128 = 1;
    for chosen in 0..size {
        let choices = squares.saturating_sub(chosen) as u128 * u128::from(states);
        count = count.saturating_mul(choices) / (chosen as u128 + 1);
    }
    count
}

/// Every drawing of `size` cells. Its cells are in the order of `squares`, so none comes twice.
fn drawings(squares: &[Point], size: usize, states: u8) -> Box<dyn Iterator<Item = Cells> + '_> {
    if size == 0 {
        return Box::new(std::iter::once(Cells::default()));
    }
    let first_cells =
        (0..squares.len()).flat_map(move |at| (1..=states).map(move |state| (at, state)));
    Box::new(first_cells.flat_map(move |(at, state)| {
        let first = Cells::from_iter([(squares[at], state)]);
        drawings(&squares[at + 1..], size - 1, states).map(move |rest| rest.over(&first))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        life::job::finish,
        model::{Document, Mode},
    };

    fn search_for(area: &str, goal: &str, known: u64) -> Proof {
        let mut lines = vec![format!("Lifelab challenge: area={area} budget=20")];
        lines.extend(goal.split(';').map(|goal| format!("Lifelab goal: {goal}")));
        let challenge = Challenge::read(&lines).unwrap().unwrap();
        let empty = Document::blank(Mode::Life).start;
        finish(search(&challenge, &empty, known, &Progress::default()))
    }

    #[test]
    fn every_drawing_comes_once() {
        let squares: Vec<Point> = (0..5).map(|x| Point::new(x, 0)).collect();
        let all: Vec<Cells> = drawings(&squares, 3, 2).collect();
        assert_eq!((all.len(), count_drawings(5, 3, 2)), (80, 80));
        assert!(all.iter().all(|one| all.iter().filter(|&other| other == one).count() == 1));
    }

    #[test]
    fn a_par_is_proved_or_beaten_or_left_open() {
        assert_eq!(search_for("0,0,3,3", "still", 4), Proof::NoneSmaller);
        let Proof::Smallest(cells) = search_for("0,0,3,3", "period 2", 6) else { panic!() };
        assert_eq!(cells.population(), 3);
        assert_eq!(search_for("0,0,3,3", "lives", 3), Proof::NoneSmaller);
        assert_eq!(search_for("0,0,30,30", "fills 1 99,99", 5), Proof::Unknown);
    }

    #[test]
    fn the_finder_and_the_judge_agree_on_the_smallest_still_life() {
        let smallest = |given: &str, goals: &[&str]| {
            let mut lines = vec![
                "Lifelab challenge: area=-1,-1,5,5 budget=20".to_owned(),
                format!("Lifelab fixed: {given}"),
            ];
            lines.extend(goals.iter().map(|goal| format!("Lifelab goal: {goal}")));
            let challenge = Challenge::read(&lines).unwrap().unwrap();
            let mut board = Snapshot::clone(&Document::blank(Mode::Life).start);
            board.draw(&challenge.fixed).unwrap();
            match finish(search(&challenge, &board, 9, &Progress::default())) {
                Proof::Smallest(cells) => cells.population(),
                other => panic!("{given}: {other:?}"),
            }
        };
        for given in ["0,0 1,0", "0,0 2,0", "0,0 1,1 2,2", "0,0 1,0 0,1", "1,0 0,1 2,2"] {
            // A second goal that changes nothing keeps the finder out.
            assert_eq!(
                smallest(given, &["still"]),
                smallest(given, &["still", "still"]),
                "{given}"
            );
        }
    }

    #[test]
    fn the_finder_proves_what_has_too_many_drawings_to_try() {
        let beehive = "becomes 1 5,4 6,4 4,5 7,5 5,6 6,6";
        let Proof::Smallest(cells) = search_for("0,0,12,12", beehive, 9) else { panic!() };
        let fewest = cells.population();
        assert_eq!(search_for("0,0,12,12", beehive, fewest), Proof::NoneSmaller);
        // A second goal that changes nothing keeps the finder out, so every drawing is judged.
        let twice = format!("{beehive};{beehive}");
        let Proof::Smallest(judged) = search_for("3,4,6,3", &twice, 9) else { panic!() };
        let Proof::Smallest(found) = search_for("3,4,6,3", beehive, 9) else { panic!() };
        assert_eq!(found.population(), judged.population());
    }
}
