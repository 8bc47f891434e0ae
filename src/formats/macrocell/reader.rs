//! Lines become a list of nodes, in which the children of a level-1 branch are states.

use std::sync::Arc;

use super::{MAX_MULTISTATE_CELLS, TOO_MANY_STATES};
use crate::{
    formats::{
        Draft, Fault, ReadOptions,
        draft::{BOUNDARY_STATE, tagged},
        rule_field::{RuleField, States},
        text::{after, after_signature, filled_lines, number},
    },
    life::{
        self, Cells, CellsBuilder, Node, NodeId, Point, Shape, Strip, Tree, TreeBuilder, bytes_in,
    },
};

/// The memory that a line takes on its way into a tree.
const LINE_BYTES: usize = size_of::<(Node, u64)>() + TreeBuilder::NODE_BYTES;

fn level(node: Node) -> u8 {
    match node {
        Node::Leaf(_) => Tree::LEAF_LEVEL,
        Node::Branch { level, .. } => level,
    }
}

pub fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    let (_, lines) = after_signature(text, &["[M2]"]).map(|rest| {
        // The rest of the first line names the program that wrote the file.
        rest.split_at(rest.find('\n').unwrap_or(rest.len()))
    })?;
    Some(read_lines(lines, options))
}

fn read_lines(text: &str, options: ReadOptions) -> Result<Draft, Fault> {
    if text.trim().is_empty() {
        return Err(Fault::at(text, "nothing follows the first line: were the line breaks lost?"));
    }
    let (mut draft, cap_mib) = (Draft::default(), options.cap_mib());
    draft.options = options;
    for line in filled_lines(text).filter(|line| line.starts_with('#')) {
        match tagged(line) {
            (Some('R'), rule) => draft.set_rule(rule)?,
            (Some('G'), generation) => draft.set_generation(generation)?,
            _ if after(line, "#FRAME").is_some() => {
                draft.warn("the file holds a timeline, and only its last frame was read");
            }
            _ => draft.note(line),
        }
    }
    let lines = || filled_lines(text).filter(|line| !line.starts_with('#'));
    let mut nodes = vec![Node::Leaf(0)];
    for line in lines() {
        if nodes.len() > bytes_in(cap_mib) / LINE_BYTES {
            return Err(Fault::general(life::Error::Memory { mib: cap_mib }));
        }
        let is_branch = line.starts_with(|c: char| c.is_ascii_digit());
        nodes.push(if is_branch { branch(line, &nodes, &draft.field)? } else { leaf(line)? });
    }
    if has_orphans(&nodes) {
        draft.warn("some nodes are not part of the last one, so the file may have been cut short");
    }
    let is_annotated = matches!(draft.field.states, States::Annotated { .. });
    let states = || nodes.iter().flat_map(|&node| leaf_states(node)).flatten();
    if is_annotated && states().any(|state| state == u32::from(BOUNDARY_STATE)) {
        draft.warn_of_boundary();
    }
    let root = lines().last().unwrap_or(text);
    draft.shape = if is_annotated || states().all(|state| state < 2) {
        two_state(&nodes, cap_mib)
    } else {
        multistate(&nodes, cap_mib).map(Shape::Cells)
    }
    .map_err(|error| match error {
        life::Error::TooManyCells => Fault::at(root, TOO_MANY_STATES),
        other => Fault::limit(root, other),
    })?;
    Ok(draft)
}

fn leaf(line: &str) -> Result<Node, Fault> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for (index, symbol) in line.char_indices() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => {
                return Err(Fault::at(&line[index..], "a leaf has at most 8 rows of 8 cells"));
            }
            '.' | '*' => {
                bits |= u64::from(symbol == '*') << (8 * y + x);
                x += 1;
            }
            _ => return Err(Fault::stray(&line[index..], "in a leaf of ., * and $")),
        }
    }
    Ok(Node::Leaf(bits))
}

fn branch(line: &str, nodes: &[Node], field: &RuleField) -> Result<Node, Fault> {
    let mut words = line.split_whitespace();
    let mut word = || words.next().unwrap_or(&line[line.len()..]);
    let depth: u64 = number(word(), "a level")?;
    let Some(own) = u8::try_from(depth).ok().filter(|own| (1..=Tree::MAX_LEVEL).contains(own))
    else {
        let most = Tree::MAX_LEVEL;
        return Err(Fault::at(line, format!("level {depth} is outside the limits of 1 to {most}")));
    };
    let mut children = [Tree::EMPTY; 4];
    for child in &mut children {
        let word = word();
        *child = number(word, if own == 1 { "a state" } else { "a node's number" })?;
        let complaint = match nodes.get(*child as usize) {
            _ if own == 1 && *child > field.top_state().into() => field.lacks(*child),
            _ if own == 1 || *child == Tree::EMPTY => continue,
            None => format!("node {child} is not defined yet: a node can only refer back"),
            Some(&node) if level(node) != own - 1 => {
                format!(
                    "node {child} is of level {}, and level {} belongs here",
                    level(node),
                    own - 1
                )
            }
            Some(_) => continue,
        };
        return Err(Fault::at(word, complaint));
    }
    match word() {
        "" => Ok(Node::Branch { level: own, children }),
        extra => Err(Fault::at(extra, "a node has only four children")),
    }
}

fn leaf_states(node: Node) -> Option<[u32; 4]> {
    match node {
        Node::Branch { level: 1, children } => Some(children),
        _ => None,
    }
}

fn has_orphans(nodes: &[Node]) -> bool {
    let mut has_parent = vec![false; nodes.len()];
    for node in nodes {
        if let Node::Branch { level: 2.., children } = node {
            children.iter().for_each(|&child| has_parent[child as usize] = true);
        }
    }
    has_parent.iter().take(nodes.len() - 1).skip(1).any(|has_parent| !has_parent)
}

/// Each child with its offset in a square of `level`.
fn quadrants(level: u8, children: [NodeId; 4]) -> impl Iterator<Item = (Point, usize)> {
    let half = 1 << (level - 1);
    (0..)
        .zip(children)
        .map(move |(i, id)| (Point::new(half * (i & 1), half * (i >> 1)), id as usize))
}

/// The tree of the cells in odd states.
fn two_state(nodes: &[Node], cap_mib: usize) -> Result<Shape, life::Error> {
    let root_level = nodes.last().map_or(0, |&root| level(root));
    if root_level < Tree::LEAF_LEVEL {
        return Ok(Shape::Cells(multistate(nodes, cap_mib)?.with_states(|state| state % 2)));
    }
    let mut builder = TreeBuilder::default();
    // Below a leaf's level a node is its bits, in the top left of a leaf. From there up it is an id.
    let mut built: Vec<u64> = Vec::with_capacity(nodes.len());
    for &node in nodes {
        let bits = match node {
            Node::Leaf(bits) => bits,
            Node::Branch { level: level @ ..=Tree::LEAF_LEVEL, children } => quadrants(
                level, children,
            )
            .map(|(at, id)| if level == 1 { id as u64 % 2 } else { built[id] } << (8 * at.y + at.x))
            .sum(),
            Node::Branch { level, children } => {
                let children = children.map(|id| built[id as usize] as NodeId);
                built.push(builder.branch(level, children).into());
                continue;
            }
        };
        built.push(if level(node) < Tree::LEAF_LEVEL { bits } else { builder.leaf(bits).into() });
    }
    let tree = builder.finish(built[nodes.len() - 1] as NodeId, root_level)?;
    Ok(Shape::Tree(Arc::new(tree)))
}

fn multistate(nodes: &[Node], cap_mib: usize) -> Result<Cells, life::Error> {
    fn unfold(
        nodes: &[Node],
        id: usize,
        at: Point,
        out: &mut CellsBuilder,
    ) -> Result<(), life::Error> {
        match nodes[id] {
            Node::Leaf(bits) => (at.y..).zip(bits.to_le_bytes()).try_for_each(|(y, row)| {
                out.push(Strip { y, x: at.x, state: 1, bits: row.into() })
            }),
            Node::Branch { level, children } => quadrants(level, children)
                .filter(|&(_, child)| child != 0)
                .try_for_each(|(offset, child)| match level {
                    1 => out.push(Strip::single(at + offset, child as u8)),
                    _ => unfold(nodes, child, at + offset, out),
                }),
        }
    }
    // Empty nodes count as a cell, because they too take time to visit.
    let mut sizes: Vec<usize> = vec![0];
    for &node in &nodes[1..] {
        let size = match node {
            Node::Leaf(bits) => bits.count_ones() as usize,
            Node::Branch { level: 1, children } => {
                children.iter().filter(|&&state| state != 0).count()
            }
            Node::Branch { children, .. } => children.iter().map(|&id| sizes[id as usize]).sum(),
        };
        sizes.push(size.clamp(1, MAX_MULTISTATE_CELLS + 1));
    }
    let root = nodes.len() - 1;
    if sizes[root] > MAX_MULTISTATE_CELLS {
        return Err(life::Error::TooManyCells);
    }
    let half = 1 << (level(nodes[root]) - 1);
    let mut cells = CellsBuilder::under_cap(MAX_MULTISTATE_CELLS, cap_mib);
    unfold(nodes, root, Point::new(-half, 1 - half), &mut cells)?;
    Ok(cells.finish())
}
