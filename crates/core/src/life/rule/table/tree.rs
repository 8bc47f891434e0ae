//! `@TREE`: three settings, and then a line for each node of a decision diagram.

use super::{Diagram, Line, Lookup, RuleFileError, Transitions};
use crate::life::Point;

/// The offsets of the cells, in the order that a tree asks for them. With four neighbours it skips the corners.
const INPUTS: [(i64, i64); 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

pub(super) fn read(heading: Line, lines: &[Line]) -> Result<Transitions, RuleFileError> {
    let setting_count = lines.iter().take_while(|line| line.text.contains('=')).count();
    let (settings, nodes) = lines.split_at(setting_count);
    let setting = |key: &str, allowed: &str, is_allowed: fn(usize) -> bool| {
        let Some(line) = settings.iter().find(|line| line.text.starts_with(key)) else {
            return Err(heading.fault(format!("{key}= is missing after this line")));
        };
        let (_, value) = line.text.split_once('=').unwrap_or_default();
        match value.trim().parse() {
            Ok(value) if is_allowed(value) => Ok(value),
            _ => Err(line.fault(format!("{key} must be {allowed}"))),
        }
    };
    let states = setting("num_states", "from 2 to 256", |n| (2..=256).contains(&n))?;
    let neighbours = setting("num_neighbors", "4 or 8", |n| n == 4 || n == 8)?;
    let count = setting("num_nodes", "a number", |n| n > 0)?;
    if nodes.len() != count {
        return Err(
            heading.fault(format!("num_nodes is {count}, but {} nodes follow", nodes.len()))
        );
    }

    let mut levels = Vec::new();
    let mut entries = Vec::new();
    for line in nodes {
        let number = |word: &str| {
            word.parse::<usize>().map_err(|_| line.fault(format!("{word:.20} is not a number")))
        };
        let numbers = line.text.split_whitespace().map(number).collect::<Result<Vec<_>, _>>()?;
        let level = numbers[0];
        let children = &numbers[1..];
        if children.len() != states {
            return Err(line.fault(format!(
                "a node has a level and {states} entries, not {}",
                children.len()
            )));
        }
        for &child in children {
            entries.push(match level {
                1 if child < states => child as u32,
                1 => return Err(line.fault(format!("there is no state {child}"))),
                2.. if levels.get(child) == Some(&(level - 1)) => (child * states) as u32,
                _ => {
                    return Err(
                        line.fault(format!("node {child} is not an earlier node, one level down"))
                    );
                }
            });
        }
        levels.push(level);
    }
    if levels[count - 1] != neighbours + 1 {
        return Err(
            nodes[count - 1].fault(format!("the last node must be of level {}", neighbours + 1))
        );
    }
    let inputs = INPUTS[8 - neighbours..].iter().map(|&(x, y)| Point::new(x, y)).collect();
    let diagram = Diagram { root: (entries.len() - states) as u32, entries };
    Ok(Transitions { states: states as u16, inputs, lookup: Lookup::Diagram(diagram) })
}
