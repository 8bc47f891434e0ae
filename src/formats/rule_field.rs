//! A rule as files give it: `B3/S23`, perhaps with `History` or `Super`, then perhaps a grid.

use super::{
    Fault,
    text::{number, quoted},
};
use crate::life::{Pattern, Point, Rule, Size, Topology};

/// No other program has a rule of this name, so none will run wanderers as something else.
const WANDERERS: &str = "LifelabWanderers";
const DIRECTIONS: u8 = 8;

/// What a file's states mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum States {
    /// Those of the rule.
    #[default]
    Plain,
    /// LifeHistory and LifeSuper: odd states are alive, and the rest is annotation.
    Annotated {
        top: u8,
    },
    Directions,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RuleField {
    pub rule: Option<Rule>,
    pub states: States,
    pub topology: Option<Topology>,
}

impl RuleField {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let (name, grid) = text.split_once(':').map_or((text, None), |(n, g)| (n, Some(g.trim())));
        let name = name.trim();
        let (rule, states) = if name.eq_ignore_ascii_case(WANDERERS) {
            (None, States::Directions)
        } else if let Some((rule, top)) = annotated(name) {
            (Some(rule), States::Annotated { top })
        } else {
            (Some(name.parse().map_err(|error| Fault::at(name, error))?), States::Plain)
        };
        Ok(Self { rule, states, topology: grid.map_or(Ok(None), topology)? })
    }

    /// The highest state that the file may use.
    pub fn top_state(&self) -> u8 {
        match self.states {
            States::Plain => self.rule.as_ref().map_or(1, Rule::top_state),
            States::Annotated { top } => top,
            States::Directions => DIRECTIONS,
        }
    }

    /// The complaint about a state above [`Self::top_state`].
    pub fn lacks(&self, state: u32) -> String {
        match (&self.rule, self.states) {
            (None, States::Plain) => {
                format!("state {state} needs a rule that has it, and none is given")
            }
            _ => format!("the rule has states 0 to {}, so no state {state}", self.top_state()),
        }
    }

    /// The field that says all that `pattern` does, if it says anything.
    pub fn spell(pattern: &Pattern) -> Option<String> {
        let grid = match pattern.topology {
            Some(Topology::Walled(size)) => format!(":P{},{}", size.width(), size.height()),
            Some(Topology::Torus(size)) => format!(":T{},{}", size.width(), size.height()),
            Some(Topology::Open) | None => String::new(),
        };
        match (pattern.wander, pattern.rule.clone()) {
            (Some(_), _) => Some(format!("{WANDERERS}{grid}")),
            (None, None) if grid.is_empty() => None,
            (None, rule) => Some(format!("{}{grid}", rule.unwrap_or(Rule::LIFE))),
        }
    }
}

/// Where Golly, whose grids are centred, has the cell that Lifelab calls (0, 0).
pub(super) fn golly_origin(topology: Option<Topology>) -> Point {
    let size = topology.and_then(Topology::size);
    size.map_or(Point::ZERO, |size| Point::ZERO - size.rect().centre())
}

fn annotated(name: &str) -> Option<(Rule, u8)> {
    [("history", 6), ("super", 25)].into_iter().find_map(|(word, top)| {
        let (rule, ending) = name.split_at_checked(name.len().checked_sub(word.len())?)?;
        let rule: Rule = ending.eq_ignore_ascii_case(word).then(|| rule.parse().ok())??;
        (rule.states() == 2).then_some((rule, top))
    })
}

fn topology(grid: &str) -> Result<Option<Topology>, Fault> {
    let refuse = |kind: &str| {
        let grid_name = quoted(grid);
        Err(Fault::at(grid, format!("the grid {grid_name} is {kind}, which Lifelab does not run")))
    };
    let board = match grid.chars().next().map(|letter| letter.to_ascii_uppercase()) {
        Some('P') => Topology::Walled,
        Some('T') if grid.contains(['+', '-']) => return refuse("a shifted torus"),
        Some('T') => Topology::Torus,
        Some('K') => return refuse("a Klein bottle"),
        Some('C') => return refuse("a cross-surface"),
        Some('S') => return refuse("a sphere"),
        _ => {
            return Err(Fault::at(
                grid,
                "expected a grid such as P80,50 or T80,50 after the colon",
            ));
        }
    };
    let (width, height) = grid[1..].split_once(',').unwrap_or((&grid[1..], &grid[1..]));
    match (number(width, "the grid's width")?, number(height, "the grid's height")?) {
        (0, 0) => Ok(None),
        (0, _) | (_, 0) => refuse("infinite in one direction (a tube or a strip)"),
        (width, height) => {
            Size::new(width, height).map(|size| Some(board(size))).map_err(|e| Fault::at(grid, e))
        }
    }
}
