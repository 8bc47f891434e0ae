//! A goal as a line of a challenge's file, and in plain words.

use super::Goal;
use crate::life::{Point, Rule, name_of, number::counted};

impl Goal {
    /// What follows `Lifelab goal:` in a file.
    pub fn to_line(&self) -> String {
        let listed = |cells: &[Point]| Vec::from_iter(cells.iter().map(Point::to_string)).join(" ");
        match self {
            Self::Dies => "dies".into(),
            Self::Lives => "lives".into(),
            Self::Still => "still".into(),
            Self::Period(period) => format!("period {period}"),
            Self::Lasts(generations) => format!("lasts {generations}"),
            Self::Grows(population) => format!("grows {population}"),
            Self::Launches => "makes spaceship".into(),
            Self::StopsGuns => "stops guns".into(),
            Self::StopsSpaceships => "stops spaceships".into(),
            Self::Survives => "survives".into(),
            Self::Makes(code, count) => format!("makes {code} {count}"),
            Self::Leaves(code, count) => format!("leaves {code} {count}"),
            Self::From(code, count) => format!("from {code} {count}"),
            Self::Fills(by, cells) => format!("fills {by} {}", listed(cells)),
            Self::Empties(at, cells) => format!("empties {at} {}", listed(cells)),
            Self::Guards(until, cells) => format!("guards {until} {}", listed(cells)),
            Self::Becomes(at, cells) => format!("becomes {at} {}", listed(cells)),
            Self::Delivers { by, gliders, cell } => format!("delivers {by} {gliders} {cell}"),
            Self::Intact(until) => format!("intact {until}"),
        }
    }

    /// An instruction for the player, without a full stop. Objects have their names under `rule`.
    pub fn in_words(&self, rule: Option<&Rule>) -> String {
        let objects = |code: &str, count: u64| match rule.and_then(|rule| name_of(code, rule)) {
            Some(name) => counted(count, &name.to_lowercase()).replace("loafs", "loaves"),
            None => format!("{count} of the object {code}"),
        };
        match self {
            Self::Dies => "Make everything die out".into(),
            Self::Lives => "Make something live for ever".into(),
            Self::Still => "Make sure that nothing ever changes".into(),
            Self::Period(period) => format!("End up repeating every {period} generations"),
            Self::Lasts(generations) => format!("Keep changing for {generations} generations"),
            Self::Grows(population) => format!("Grow to {population} cells"),
            Self::Launches => "Send a spaceship flying away".into(),
            Self::StopsGuns => "Stop everything that grows for ever".into(),
            Self::StopsSpaceships => "Let nothing fly away".into(),
            Self::Survives => "End with just the cells that you drew".into(),
            Self::Makes(code, count) => format!("End with at least {}", objects(code, *count)),
            Self::Leaves(code, count) => {
                format!("Leave {} and nothing else", objects(code, *count))
            }
            Self::From(code, count) => format!("Start from {}", objects(code, *count)),
            Self::Fills(by, _) => format!("Fill the ringed squares by generation {by}"),
            Self::Empties(at, _) => format!("Have the ringed squares empty in generation {at}"),
            Self::Becomes(at, _) => format!("Match the picture in generation {at}"),
            Self::Delivers { by, gliders, .. } => {
                format!("Send {} over the ring by generation {by}", counted(*gliders, "glider"))
            }
            Self::Intact(until) => format!("Keep what you build whole up to generation {until}"),
            Self::Guards(until, _) => {
                format!("Keep the ringed squares empty up to generation {until}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::model::campaign::levels;

    #[test]
    fn every_built_in_goal_reads_back_from_its_line() {
        for goal in levels().iter().flat_map(|level| &level.challenge.goals) {
            assert_eq!(goal.to_line().parse().as_ref(), Ok(goal));
        }
    }
}
