//! Nodes are written depth first, so that the file depends on the cells alone.

use std::{
    io::{self, Write},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use super::quarter_starts;
use crate::{
    formats::{
        WriteError,
        limits::{Length, unreadable},
        notes::{self, HASH_PREFIXES},
        rule_field::{RuleField, golly_origin},
        rule_file::{self, CARRIED},
    },
    life::{Block, Family, Node, NodeId, Pattern, Point, Rule, Shape, Tree},
};

/// The longest line is a full leaf.
const LINE_BYTES: u64 = 73;
/// A leaf that is written as small ones takes 16 lines of level 1, 4 of level 2, and its own.
const LINES_IN_A_SPLIT_LEAF: u64 = 21;

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), WriteError> {
    let origin = golly_origin(pattern.topology);
    // Golly reads leaves of 8x8 only under the rules of its engines for two states.
    let has_small_leaves = pattern
        .rule
        .as_ref()
        .is_some_and(|rule| rule.states() > 2 || matches!(rule.family(), Family::Table(_)));
    let tree = match &pattern.shape {
        Shape::Tree(tree) if origin == Point::ZERO && tree.level() > Tree::LEAF_LEVEL => {
            tree.clone()
        }
        shape => Arc::new(Tree::from_cells(&shape.cells()?.translated(origin))?),
    };
    let lines_in_a_node = if has_small_leaves { LINES_IN_A_SPLIT_LEAF } else { 1 };
    let most_lines = tree.nodes().len() as u64 * lines_in_a_node;
    write_if_readable(pattern, most_lines, out, |writer| {
        let Some((level, children)) = smallest_root(&tree) else { return Ok(()) };
        if has_small_leaves && let Some((level, states)) = smallest_square(&tree, level, children) {
            return writer.square(level, &states).map(drop);
        }
        let mut source =
            Source { tree: &tree, has_small_leaves, numbers: vec![0; tree.nodes().len()] };
        writer.branch(level, children, &mut source).map(drop)
    })
}

/// Writes the header and the `nodes`, having measured them if `most_lines` might be too many.
fn write_if_readable(
    pattern: &Pattern,
    most_lines: u64,
    out: &mut dyn Write,
    mut nodes: impl FnMut(&mut Writer) -> io::Result<()>,
) -> Result<(), WriteError> {
    let refusal = || unreadable("try RLE (.rle)");
    let head =
        Length::default().plus(|out| Writer::new(out).header(pattern)).ok_or_else(refusal)?;
    if !head.plus_lines(most_lines, LINE_BYTES).is_readable() {
        head.plus(|out| nodes(&mut Writer::new(out))).ok_or_else(refusal)?;
    }
    let mut writer = Writer::new(out);
    writer.header(pattern)?;
    Ok(nodes(&mut writer)?)
}

/// The level and the children of the root, without its empty margin. `None` for an empty tree.
fn smallest_root(tree: &Tree) -> Option<(u8, [NodeId; 4])> {
    if tree.root() == Tree::EMPTY {
        return None;
    }
    let mut level = tree.level();
    let mut quarters = tree.children(tree.root());
    // Golly misreads a root that is a leaf, so it stops one level above that.
    while level > Tree::LEAF_LEVEL + 1 {
        let parts = quarters.map(|id| tree.children(id));
        // The part of a quarter that touches the centre: the south-east of the north-west, and so on.
        let inner = |quarter: usize| 3 - quarter;
        let has_empty_margin = |quarter: usize| {
            (0..4).all(|part| part == inner(quarter) || parts[quarter][part] == Tree::EMPTY)
        };
        if !(0..4).all(has_empty_margin) {
            break;
        }
        quarters = std::array::from_fn(|quarter| parts[quarter][inner(quarter)]);
        level -= 1;
    }
    Some((level, quarters))
}

/// The level and the states of a root that, without its margin, is no larger than a leaf.
fn smallest_square(tree: &Tree, level: u8, quarters: [NodeId; 4]) -> Option<(u8, Block)> {
    if level != Tree::LEAF_LEVEL + 1 {
        return None;
    }
    // Four leaves of 8x8 cells, which meet at (8, 8).
    let blocks = quarters.map(|id| tree.block(id));
    let state_at = |x: usize, y: usize| {
        let quarter = y / 8 * 2 + x / 8;
        blocks[quarter][y % 8 * 8 + x % 8]
    };
    let population = |states: &[u8]| states.iter().filter(|&&state| state != 0).count();
    for level in 2..=Tree::LEAF_LEVEL {
        let side = 1 << level;
        let corner = 8 - side / 2;
        let mut states: Block = [0; 64];
        for y in 0..side {
            for x in 0..side {
                states[8 * y + x] = state_at(corner + x, corner + y);
            }
        }
        if population(&states) == population(blocks.as_flattened()) {
            return Some((level, states));
        }
    }
    None
}

/// The tree that is being written.
struct Source<'a> {
    tree: &'a Tree,
    has_small_leaves: bool,
    /// The number of the line for each node that has been written, by its id.
    numbers: Vec<NodeId>,
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    /// The number of each line written so far.
    numbers: FxHashMap<Node, NodeId>,
}

impl<'a> Writer<'a> {
    fn new(out: &'a mut dyn Write) -> Self {
        Self { out, numbers: FxHashMap::default() }
    }

    fn header(&mut self, pattern: &Pattern) -> io::Result<()> {
        writeln!(self.out, "[M2] (Lifelab {})", env!("CARGO_PKG_VERSION"))?;
        let rule = RuleField::spell(pattern).unwrap_or_else(|| Rule::LIFE.to_string());
        writeln!(self.out, "#R {rule}")?;
        if pattern.generation > 0 {
            writeln!(self.out, "#G {}", pattern.generation)?;
        }
        notes::write(pattern, &HASH_PREFIXES, self.out)?;
        rule_file::write(pattern, CARRIED, self.out)
    }

    /// Writes a branch after its descendants.
    fn branch(
        &mut self,
        level: u8,
        children: [NodeId; 4],
        source: &mut Source,
    ) -> io::Result<NodeId> {
        for id in children {
            if id != Tree::EMPTY && source.numbers[id as usize] == 0 {
                source.numbers[id as usize] = match source.tree.nodes()[id as usize] {
                    Node::Branch { level, children } => self.branch(level, children, source)?,
                    _ if source.has_small_leaves => {
                        self.square(Tree::LEAF_LEVEL, &source.tree.block(id))?
                    }
                    leaf => self.line(leaf)?,
                };
            }
        }
        self.line(Node::Branch { level, children: children.map(|id| source.numbers[id as usize]) })
    }

    /// Writes the square at the start of a leaf's `states`. At level 0 it is a state.
    fn square(&mut self, level: u8, states: &[u8]) -> io::Result<NodeId> {
        if level == 0 {
            return Ok(states[0].into());
        }
        let mut children = [Tree::EMPTY; 4];
        for (child, corner) in children.iter_mut().zip(quarter_starts(level)) {
            *child = self.square(level - 1, &states[corner..])?;
        }
        if children == [Tree::EMPTY; 4] {
            Ok(Tree::EMPTY)
        } else {
            self.line(Node::Branch { level, children })
        }
    }

    /// Writes a line unless it has been written already, and returns its number.
    fn line(&mut self, node: Node) -> io::Result<NodeId> {
        let next = self.numbers.len() as NodeId + 1;
        let number = *self.numbers.entry(node).or_insert(next);
        if number != next {
            return Ok(number);
        }
        match node {
            Node::Leaf(bits) | Node::Coloured(bits, _) => {
                let mut line = Vec::with_capacity(LINE_BYTES as usize);
                // Empty rows at the bottom, and dead cells at the end of a row, are left out.
                let rows = bits.ilog2() as usize / 8 + 1;
                for row in bits.to_le_bytes().into_iter().take(rows) {
                    let width = 8 - row.leading_zeros();
                    line.extend((0..width).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
                    line.push(b'$');
                }
                line.push(b'\n');
                self.out.write_all(&line)?;
            }
            Node::Branch { level, children: [a, b, c, d] } => {
                writeln!(self.out, "{level} {a} {b} {c} {d}")?;
            }
        }
        Ok(number)
    }
}
