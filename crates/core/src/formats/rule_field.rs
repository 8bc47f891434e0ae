//! A rule as files give it: notation or a name, then perhaps a grid.

use super::{Fault, FindRule, rule_for};
use crate::life::{Pattern, Point, Rule, Topology};

/// No other program has a rule of this name, so none will run wanderers as something else.
const WANDERERS: &str = "LifelabWanderers";
const DIRECTIONS: u8 = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct RuleField {
    pub rule: Option<Rule>,
    /// Whether the states are wanderers' directions.
    pub wanders: bool,
    pub topology: Option<Topology>,
}

impl RuleField {
    pub fn parse(text: &str, find: Option<FindRule>) -> Result<Self, Fault> {
        let (name, grid) = text.split_once(':').map_or((text, None), |(n, g)| (n, Some(g.trim())));
        let name = name.trim();
        let wanders = name.eq_ignore_ascii_case(WANDERERS);
        let rule = (!wanders)
            .then(|| rule_for(name, find))
            .transpose()
            .map_err(|why| Fault::at(name, why))?;
        let read_grid = |grid| {
            Topology::from_grid(grid, rule.as_ref().unwrap_or(&Rule::LIFE))
                .map_err(|why| Fault::at(grid, why))
        };
        let topology =
            grid.map(read_grid).transpose()?.filter(|&topology| topology != Topology::Open);
        Ok(Self { rule, wanders, topology })
    }

    /// The highest state that the file may use.
    pub fn top_state(&self) -> u8 {
        if self.wanders { DIRECTIONS } else { self.rule.as_ref().map_or(1, Rule::top_state) }
    }

    /// The complaint about a state above [`Self::top_state`].
    pub fn lacks(&self, state: u32) -> String {
        match (&self.rule, self.wanders) {
            (None, false) => format!("state {state} needs a rule that has it, and none is given"),
            _ => format!("the rule has states 0 to {}, so no state {state}", self.top_state()),
        }
    }

    /// The field that says all that `pattern` does, if it says anything.
    pub fn spell(pattern: &Pattern) -> Option<String> {
        let grid = pattern.topology.map(Topology::suffix).unwrap_or_default();
        match (pattern.wander, pattern.rule.clone()) {
            (Some(_), _) => Some(format!("{WANDERERS}{grid}")),
            (None, None) if grid.is_empty() => None,
            (None, rule) => Some(format!("{}{grid}", rule.unwrap_or(Rule::LIFE))),
        }
    }
}

/// Where Golly, whose grids are centred, has the cell that Lifelab calls (0, 0).
pub(super) fn golly_origin(topology: Option<Topology>) -> Point {
    Point::ZERO - topology.unwrap_or(Topology::Open).file_origin()
}
