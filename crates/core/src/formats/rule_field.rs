//! A rule as files give it: notation or a name, then perhaps a grid.

use super::{Fault, ReadOptions, rule_for, text::quoted};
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
    /// Whether the file's rule could not be read, and the user's rule stands in for it.
    pub is_outranked: bool,
}

impl RuleField {
    pub fn parse(text: &str, options: ReadOptions) -> Result<Self, Fault> {
        let (name, grid) = match text.split_once(':') {
            Some((name, grid)) => (name.trim(), Some(grid.trim())),
            None => (text.trim(), None),
        };
        let mut field = Self { wanders: name.eq_ignore_ascii_case(WANDERERS), ..Self::default() };
        if !field.wanders {
            let own = rule_in_file(name, options);
            field.is_outranked = own.is_err();
            let rule = own.or_else(|why| options.rule.cloned().ok_or(Fault::at(name, why)))?;
            field.rule = Some(rule);
        }
        if let Some(grid) = grid {
            let rule = field.rule.as_ref().unwrap_or(&Rule::LIFE);
            let topology = Topology::from_grid(grid, rule).map_err(|why| Fault::at(grid, why))?;
            if topology != Topology::Open {
                field.topology = Some(topology);
            }
        }
        Ok(field)
    }

    /// The highest state of the file's own rule.
    pub fn top_state(&self) -> u8 {
        if self.wanders { DIRECTIONS } else { self.rule.as_ref().map_or(1, Rule::top_state) }
    }

    /// The states that the file may use: those of its own rule, or of the user's if it has more.
    pub fn states(&self, options: ReadOptions) -> States {
        States {
            top: self.top_state().max(options.rule.map_or(1, Rule::top_state)),
            has_rule: self.rule.is_some() || self.wanders || options.rule.is_some(),
        }
    }

    /// The field that says all that `pattern` does, if it says anything.
    pub fn spell(pattern: &Pattern) -> Option<String> {
        let grid = pattern.topology.map(Topology::suffix).unwrap_or_default();
        if pattern.wander.is_some() {
            return Some(format!("{WANDERERS}{grid}"));
        }
        if pattern.rule.is_none() && grid.is_empty() {
            return None;
        }
        Some(format!("{}{grid}", pattern.rule.as_ref().unwrap_or(&Rule::LIFE)))
    }
}

/// The rule that a file means by `name`. The file may come from another program, so a name that
/// means different rules in different programs is refused.
fn rule_in_file(name: &str, options: ReadOptions) -> Result<Rule, String> {
    let rule = rule_for(name, options.rules)?;
    if rule.source().is_none() && Rule::is_disputed_name(name) {
        return Err(format!(
            "programs use the name {} for different rules: write the rule out. Lifelab's is {rule}",
            quoted(name)
        ));
    }
    Ok(rule)
}

/// The states that a file's cells may have.
#[derive(Clone, Copy)]
pub(super) struct States {
    pub top: u8,
    has_rule: bool,
}

impl States {
    /// The complaint about a state above the top one.
    pub fn lacks(self, state: u32) -> String {
        if self.has_rule {
            format!("the rule has states 0 to {}, so no state {state}", self.top)
        } else {
            format!("state {state} needs a rule that has it, and none is given")
        }
    }
}

/// Where Golly, whose grids are centred, has the cell that Lifelab calls (0, 0).
pub(super) fn golly_origin(topology: Option<Topology>) -> Point {
    Point::ZERO - topology.unwrap_or(Topology::Open).file_origin()
}
