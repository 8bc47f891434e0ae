//! Boards of wanderers that are worth watching. In all but the first, each way of settling
//! conflicts gives a run that looks different.

use super::{BuiltIn, Document, Exercise, Notes, Setup, Speed};
use crate::{
    lab::wanderers::Direction,
    life::{Cells, Contest, Pattern, Point, Size, Topology, WanderState, fresh_seed},
};

pub struct Scene {
    pub title: &'static str,
    pub about: &'static str,
    /// Steps a second, if the scene needs to be slow.
    rate: Option<u32>,
    topology: Topology,
    wanderers: fn() -> Cells,
}

/// The mode opens on the first.
pub const SCENES: [Scene; 4] = [
    Scene {
        title: "Weave",
        about: "Four flocks pass through each other for ever, and no two ever want one square. Add a single wanderer, and see how long that lasts.",
        rate: None,
        topology: Topology::Torus(Size::fixed(30, 30)),
        wanderers: weave,
    },
    Scene {
        title: "Crossing",
        about: "Two queues reach one square together. Choose each way of settling conflicts in turn: under which does a queue get through whole?",
        rate: Some(3),
        topology: Topology::Torus(Size::fixed(21, 21)),
        wanderers: crossing,
    },
    Scene {
        title: "Star",
        about: "Eight queues make for the middle. Choose each way of settling conflicts in turn: which one leaves only five of the forty?",
        rate: Some(3),
        topology: Topology::Torus(Size::fixed(21, 21)),
        wanderers: star,
    },
    Scene {
        title: "Charge",
        about: "Two ranks meet on the middle column. Choose each way of settling conflicts in turn: which one always favours the same side?",
        rate: Some(3),
        topology: Topology::Walled(Size::fixed(21, 15)),
        wanderers: charge,
    },
];

// A wanderer's state is its direction, from 1 for north, clockwise.
const NORTH: u8 = 1;
pub(super) const EAST: u8 = 3;
const SOUTH: u8 = 5;
pub(super) const WEST: u8 = 7;
/// The middle of a board of 21x21.
const MIDDLE: Point = Point::new(10, 10);

impl Scene {
    /// The scene that is on this board, if one is.
    pub fn of(document: &Document) -> Option<&'static Self> {
        let Some(BuiltIn::Exercise(title)) = &document.built_in else { return None };
        SCENES.iter().find(|scene| scene.title == title)
    }

    pub fn document(&self, contest: Contest) -> Document {
        let wander = WanderState { random: fresh_seed(), contest, ..WanderState::default() };
        let pattern = Pattern {
            topology: Some(self.topology),
            wander: Some(wander),
            ..(self.wanderers)().into()
        };
        let mut start = Setup::default().build(Some(pattern)).expect("the scenes are small");
        start.notes = Notes {
            name: Some(self.title.into()),
            comments: vec![self.about.into()],
            exercise: self
                .rate
                .map(|rate| Exercise { speed: Speed::Rate(rate), ..Exercise::default() }),
            ..Notes::default()
        };
        Document { built_in: Some(BuiltIn::Exercise(self.title.into())), ..start.into() }
    }
}

/// Four diamonds that fly towards the middle.
///
/// Think of a chessboard. Those that fly along rows stand on one colour, and those that fly along
/// columns on the other. Every step changes everyone's colour, so the two kinds never meet. And
/// flocks that fly opposite ways keep to different rows or columns.
fn weave() -> Cells {
    const RADIUS: i64 = 6;
    let flocks = [
        (Point::new(6, 14), EAST),
        (Point::new(23, 15), WEST),
        (Point::new(14, 7), SOUTH),
        (Point::new(15, 22), NORTH),
    ];
    let mut cells = Vec::new();
    for (middle, direction) in flocks {
        for y in (-RADIUS..=RADIUS).step_by(2) {
            let half_width = RADIUS - y.abs();
            for x in (-half_width..=half_width).step_by(2) {
                cells.push((middle + Point::new(x, y), direction));
            }
        }
    }
    cells.into_iter().collect()
}

/// A queue that makes for the middle, from between these many squares away.
fn queue(
    direction: u8,
    distances: std::ops::RangeInclusive<i64>,
) -> impl Iterator<Item = (Point, u8)> {
    let step = Direction::from_state(direction).step();
    distances.map(move |away| (MIDDLE - Point::new(step.x * away, step.y * away), direction))
}

fn crossing() -> Cells {
    queue(EAST, 3..=10).chain(queue(SOUTH, 3..=10)).collect()
}

fn star() -> Cells {
    (1..=Direction::COUNT).flat_map(|direction| queue(direction, 4..=8)).collect()
}

fn charge() -> Cells {
    (2..13).flat_map(|y| [(Point::new(5, y), EAST), (Point::new(15, y), WEST)]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{lab::wanderers::Swarm, life::Rect};

    fn after(title: &str, contest: Contest, steps: u32) -> Swarm {
        let scene = SCENES.iter().find(|scene| scene.title == title).unwrap();
        let mut swarm = scene.document(contest).start.swarm().unwrap().clone();
        swarm.state.random = 1;
        for _ in 0..steps {
            swarm.step();
        }
        swarm
    }

    #[test]
    fn the_weave_comes_round_without_a_conflict() {
        let round = after("Weave", Contest::Lot, 30);
        assert_eq!(round.state.conflicts, 0);
        assert_eq!(round.cells(Rect::PLANE), weave());
    }

    #[test]
    fn each_way_of_settling_conflicts_gives_another_run() {
        for scene in &SCENES[1..] {
            let contests = [Contest::Lot, Contest::First, Contest::Wait, Contest::Merge];
            let ends = contests.map(|contest| after(scene.title, contest, 8).cells(Rect::PLANE));
            assert_eq!(HashSet::from(ends).len(), 4, "{}", scene.title);
        }
    }

    #[test]
    fn the_questions_have_their_answers() {
        assert_eq!(after("Star", Contest::Merge, 9).wanderers().len(), 5);
        let charged = after("Charge", Contest::First, 5).cells(Rect::new(10, 0, 1, 15));
        assert_eq!(charged.iter().filter(|&(_, state)| state == EAST).count(), 11);
    }
}
