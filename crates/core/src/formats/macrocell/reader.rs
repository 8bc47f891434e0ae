//! Lines become a list of nodes, in which the children of a level-1 branch are states.

use std::sync::Arc;

use crate::{
    formats::{
        Draft, Fault, ReadOptions,
        draft::tagged,
        rule_field::RuleField,
        rule_file::CARRIED,
        text::{after, after_signature, filled_lines, number},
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
    draft.max_memory_mib = options.max_memory_mib;
    for line in filled_lines(text).filter(|line| line.starts_with('#')) {
        match tagged(line) {
            (Some('R'), rule) => draft.set_rule(rule, options)?,
            (Some('G'), generation) => draft.set_generation(generation)?,
            _ if line.starts_with(CARRIED) => {}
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
    let root = lines().last().unwrap_or(text);
    let tree = tree(&nodes, cap_mib).map_err(|error| Fault::limit(root, error))?;
    draft.shape = Shape::Tree(Arc::new(tree));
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

fn has_orphans(nodes: &[Node]) -> bool {
    let mut has_parent = vec![false; nodes.len()];
    for node in nodes {
        if let Node::Branch { level: 2.., children } = node {
            children.iter().for_each(|&child| has_parent[child as usize] = true);
        }
    }
    has_parent.iter().take(nodes.len() - 1).skip(1).any(|has_parent| !has_parent)
}

fn tree(nodes: &[Node], cap_mib: usize) -> Result<Tree, life::Error> {
    let mut builder = TreeBuilder::default();
    // Only those of a leaf's level and above have one.
    let mut ids: Vec<NodeId> = Vec::with_capacity(nodes.len());
    for (index, &node) in nodes.iter().enumerate() {
        ids.push(match node {
            Node::Leaf(bits) => builder.leaf(bits),
            Node::Branch { level, children } if level > Tree::LEAF_LEVEL => {
                builder.branch(level, children.map(|id| ids[id as usize]))
            }
            _ if level(node) == Tree::LEAF_LEVEL || index + 1 == nodes.len() => {
                // A smaller root lies in the middle of a leaf.
                let (mut block, margin) = ([0; 64], 4 - (1 << (level(node) - 1)));
                draw(nodes, node, 9 * margin, &mut block);
                builder.block(&block)
            }
            _ => Tree::EMPTY,
        });
        if builder.node_count() > bytes_in(cap_mib) / TreeBuilder::NODE_BYTES {
            return Err(life::Error::Memory { mib: cap_mib });
        }
    }
    builder.finish(ids[nodes.len() - 1], level(nodes[nodes.len() - 1]).max(Tree::LEAF_LEVEL))
}

/// Draws a branch of at most a leaf's size, with its top left cell `at` that index.
fn draw(nodes: &[Node], node: Node, at: usize, block: &mut Block) {
    let Node::Branch { level, children } = node else { return };
    let half = 1 << (level - 1);
    for (offset, child) in [0, half, 8 * half, 9 * half].into_iter().zip(children) {
        match level {
            1 => block[at + offset] = child as u8,
            _ => draw(nodes, nodes[child as usize], at + offset, block),
        }
    }
}
