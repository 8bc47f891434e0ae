//! Nodes are written depth first, so that the file depends on the cells alone.

use std::{
    io::{self, Write},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use crate::{
    formats::{
        WriteError,
        draft::write_notes,
        limits::{Length, unreadable},
        rule_field::{RuleField, golly_origin},
        rule_file::{self, CARRIED},
    },
    life::{Block, Family, Node, NodeId, Pattern, Point, Rule, Shape, Tree},
};

/// The longest line is a full leaf.
const LINE_BYTES: u64 = 73;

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
    // A leaf is 21 lines at most, if it is written as small ones.
    let most_lines = tree.nodes().len() as u64 * if has_small_leaves { 21 } else { 1 };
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
    let refusal = || unreadable("try RLE (rle), or json for a summary");
    let head =
        Length::default().plus(|out| Writer::new(out).header(pattern)).ok_or_else(refusal)?;
    if !head.plus_lines(most_lines, LINE_BYTES).is_readable() {
        head.plus(|out| nodes(&mut Writer::new(out))).ok_or_else(refusal)?;
    }
    let mut writer = Writer::new(out);
    writer.header(pattern)?;
    Ok(nodes(&mut writer)?)
}

/// The root without its empty margin.
fn smallest_root(tree: &Tree) -> Option<(u8, [NodeId; 4])> {
    let children = |id: NodeId| tree.children(id);
    let (mut level, mut quarters) = (tree.level(), children(tree.root()));
    // Golly misreads a root that is a leaf.
    while level > Tree::LEAF_LEVEL + 1 {
        let grandchildren = quarters.map(children);
        let is_margin = |quarter: usize, part: usize| part != 3 - quarter;
        if (0..16).any(|i| is_margin(i / 4, i % 4) && grandchildren[i / 4][i % 4] != Tree::EMPTY) {
            break;
        }
        quarters = std::array::from_fn(|quarter| grandchildren[quarter][3 - quarter]);
        level -= 1;
    }
    (tree.root() != Tree::EMPTY).then_some((level, quarters))
}

/// The level and the states of a root that, without its margin, is no larger than a leaf.
fn smallest_square(tree: &Tree, level: u8, quarters: [NodeId; 4]) -> Option<(u8, Block)> {
    let blocks = (level == Tree::LEAF_LEVEL + 1).then(|| quarters.map(|id| tree.block(id)))?;
    let state = |x: usize, y: usize| blocks[y / 8 * 2 + x / 8][y % 8 * 8 + x % 8];
    let occupied = |states: &[u8]| states.iter().filter(|&&state| state != 0).count();
    (2..=Tree::LEAF_LEVEL).find_map(|level| {
        let (side, first) = (1 << level, 8 - (1 << level) / 2);
        let states: Block = std::array::from_fn(|i| {
            if i % 8 < side && i / 8 < side { state(first + i % 8, first + i / 8) } else { 0 }
        });
        (occupied(&states) == occupied(blocks.as_flattened())).then_some((level, states))
    })
}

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
        write_notes(pattern, ["#N", "#O", "#C"], self.out)?;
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
        let Some(half) = level.checked_sub(1).map(|below| 1 << below) else {
            return Ok(states[0].into());
        };
        let mut children = [Tree::EMPTY; 4];
        for (child, corner) in children.iter_mut().zip([0, half, 8 * half, 9 * half]) {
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
        match node {
            _ if number != next => {}
            Node::Leaf(bits) | Node::Coloured(bits, _) => {
                let mut line = Vec::with_capacity(LINE_BYTES as usize);
                for row in bits.to_le_bytes().into_iter().take(bits.ilog2() as usize / 8 + 1) {
                    let cells = 0..8 - row.leading_zeros();
                    line.extend(cells.map(|x| b".*"[usize::from(row >> x & 1)]));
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
