//! Lines become a list of nodes, in which the children of a level-1 branch are states.

use std::sync::Arc;

use super::quarter_starts;
use crate::{
    formats::{
        Draft, Fault, ReadOptions,
        notes::tagged,
        rule_field::States,
        rule_file::is_carried,
        text::{after, after_signature, filled_lines, number, offset},
    },
    life::{self, Block, Node, NodeId, Shape, Tree, TreeBuilder, bytes_in},
};

/// The memory that a line takes on its way into a tree.
const LINE_BYTES: usize = size_of::<(Node, u64)>() + TreeBuilder::NODE_BYTES;

fn level(node: Node) -> u8 {
    match node {
        Node::Leaf(_) | Node::Coloured(..) => Tree::LEAF_LEVEL,
        Node::Branch { level, .. } => level,
    }
}

pub fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    let rest = after_signature(text, &["[M2]"])?;
    // The rest of the first line names the program that wrote the file.
    let first_line_end = rest.find('\n').unwrap_or(rest.len());
    let above = &text[..offset(text, rest)];
    let has_text_above = above.trim_start().contains('\n');
    let mut draft = Draft::default();
    draft.is_whole = !has_text_above;
    Some(read_lines(&rest[first_line_end..], draft, options))
}

fn read_lines(text: &str, mut draft: Draft, options: ReadOptions) -> Result<Draft, Fault> {
    if text.trim().is_empty() {
        return Err(Fault::at(text, "nothing follows the first line: were the line breaks lost?"));
    }
    let mut is_in_rule_file = false;
    for line in filled_lines(text).filter(|line| line.starts_with('#')) {
        is_in_rule_file = is_carried(line) && (is_in_rule_file || line.contains("@RULE"));
        match tagged(line) {
            (Some('R'), rule) => draft.set_rule(rule, options)?,
            (Some('G'), generation) => draft.set_generation(generation)?,
            _ if is_in_rule_file => {}
            _ if after(line, "#FRAME").is_some() => {
                draft.warn("the file holds a timeline, and only its last frame was read");
            }
            _ => draft.note(line),
        }
    }
    let lines = || filled_lines(text).filter(|line| !line.starts_with('#'));
    let cap_mib = options.cap_mib();
    let states = draft.field.states(options);
    // Node 0 is empty space, and has no line.
    let mut nodes = vec![Node::Leaf(0)];
    for line in lines() {
        if nodes.len() > bytes_in(cap_mib) / LINE_BYTES {
            return Err(Fault::general(life::Error::Memory { mib: cap_mib }));
        }
        let is_branch = line.starts_with(|c: char| c.is_ascii_digit());
        nodes.push(if is_branch { branch(line, &nodes, states)? } else { leaf(line)? });
    }
    if has_orphans(&nodes) {
        draft.warn("some nodes are not part of the last one, so the file may have been cut short");
    }
    let root = lines().last().unwrap_or(text);
    let tree = tree(&nodes, cap_mib).map_err(|error| Fault::limit(root, error))?;
    draft.shape = Shape::Tree(Arc::new(tree));
    Ok(draft)
}

fn leaf(line: &str) -> Result<Node, Fault> {
    let mut bits = 0;
    let mut x = 0;
    let mut y = 0;
    for (index, symbol) in line.char_indices() {
        match symbol {
            '$' => {
                x = 0;
                y += 1;
            }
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

fn branch(line: &str, nodes: &[Node], states: States) -> Result<Node, Fault> {
    let end_of_line = &line[line.len()..];
    let mut words = line.split_whitespace();
    let level: u64 = number(words.next().unwrap_or(end_of_line), "a level")?;
    if !(1..=Tree::MAX_LEVEL.into()).contains(&level) {
        let why = format!("level {level} is outside the limits of 1 to {}", Tree::MAX_LEVEL);
        return Err(Fault::at(line, why));
    }
    let level = level as u8;
    let mut children = [Tree::EMPTY; 4];
    for child in &mut children {
        let word = words.next().unwrap_or(end_of_line);
        *child =
            if level == 1 { state(word, states)? } else { child_node(word, level - 1, nodes)? };
    }
    match words.next() {
        Some(extra) => Err(Fault::at(extra, "a node has only four children")),
        None => Ok(Node::Branch { level, children }),
    }
}

fn state(word: &str, states: States) -> Result<NodeId, Fault> {
    let state: NodeId = number(word, "a state")?;
    if state > states.top.into() {
        return Err(Fault::at(word, states.lacks(state)));
    }
    Ok(state)
}

/// The number of an earlier node of the level `wanted`, or of empty space.
fn child_node(word: &str, wanted: u8, nodes: &[Node]) -> Result<NodeId, Fault> {
    let child: NodeId = number(word, "a node's number")?;
    let Some(&node) = nodes.get(child as usize) else {
        let why = format!("node {child} is not defined yet: a node can only refer back");
        return Err(Fault::at(word, why));
    };
    let found = level(node);
    if child != Tree::EMPTY && found != wanted {
        let why = format!("node {child} is of level {found}, and level {wanted} belongs here");
        return Err(Fault::at(word, why));
    }
    Ok(child)
}

/// Whether some line, other than the root's, is no other node's child.
fn has_orphans(nodes: &[Node]) -> bool {
    let mut has_parent = vec![false; nodes.len()];
    for node in nodes {
        if let Node::Branch { level: 2.., children } = node {
            for &child in children {
                has_parent[child as usize] = true;
            }
        }
    }
    let root = nodes.len() - 1;
    (1..root).any(|index| !has_parent[index])
}

fn tree(nodes: &[Node], cap_mib: usize) -> Result<Tree, life::Error> {
    let mut builder = TreeBuilder::default();
    // The id of each node in the tree. One that is smaller than a leaf gets none of its own.
    let mut ids: Vec<NodeId> = Vec::with_capacity(nodes.len());
    for (index, &node) in nodes.iter().enumerate() {
        ids.push(match node {
            Node::Leaf(bits) => builder.leaf(bits),
            Node::Branch { level, children } if level > Tree::LEAF_LEVEL => {
                builder.branch(level, children.map(|id| ids[id as usize]))
            }
            _ if level(node) == Tree::LEAF_LEVEL || index + 1 == nodes.len() => {
                // A smaller root lies in the middle of a leaf.
                let side = 1 << level(node);
                let margin = (8 - side) / 2;
                let mut block = [0; 64];
                draw(nodes, node, 8 * margin + margin, &mut block);
                builder.block(&block)
            }
            _ => Tree::EMPTY,
        });
        if builder.node_count() > bytes_in(cap_mib) / TreeBuilder::NODE_BYTES {
            return Err(life::Error::Memory { mib: cap_mib });
        }
    }
    let root = nodes.len() - 1;
    builder.finish(ids[root], level(nodes[root]).max(Tree::LEAF_LEVEL))
}

/// Draws a branch of at most a leaf's size, with its top left cell `at` that index.
fn draw(nodes: &[Node], node: Node, at: usize, block: &mut Block) {
    let Node::Branch { level, children } = node else { return };
    for (offset, child) in quarter_starts(level).into_iter().zip(children) {
        match level {
            1 => block[at + offset] = child as u8,
            _ => draw(nodes, nodes[child as usize], at + offset, block),
        }
    }
}
