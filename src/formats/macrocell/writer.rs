//! Nodes are written depth first, so that the file depends on the cells alone.

use std::{
    io::{self, Write},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use super::{MAX_MULTISTATE_CELLS, TOO_MANY_STATES};
use crate::{
    formats::{
        WriteError,
        draft::write_notes,
        limits::{Length, unreadable},
        rule_field::{RuleField, golly_origin},
    },
    life::{self, Node, NodeId, Pattern, Point, Rule, Shape, Tree},
};

/// The longest line is a full leaf.
const LINE_BYTES: u64 = 73;

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), WriteError> {
    let origin = golly_origin(pattern.topology);
    if pattern.rule.as_ref().is_some_and(|rule| rule.states() > 2) {
        if pattern.shape.population() > MAX_MULTISTATE_CELLS as u128 {
            return Err(WriteError::Unfit(format!("{TOO_MANY_STATES}: use RLE")));
        }
        // In these coordinates the root is centred on (0, 0).
        let cells = pattern.shape.cells()?;
        let moved = |(cell, state)| (cell + origin - Point::new(0, 1), state);
        let mut cells: Vec<(Point, u8)> = cells.iter().map(moved).collect();
        let reach = cells.iter().flat_map(|(cell, _)| [cell.x, cell.y]).map(|n| n.max(!n)).max();
        let level = reach.unwrap_or(0).max(1).ilog2() as u8 + 2;
        if level > Tree::MAX_LEVEL {
            return Err(life::Error::Coordinates.into());
        }
        let most_lines = cells.len() as u64 * u64::from(level);
        return write_if_readable(pattern, most_lines, out, |writer| {
            writer.square(level, Point::ZERO, &mut cells).map(drop)
        });
    }
    let tree = match &pattern.shape {
        Shape::Tree(tree) if origin == Point::ZERO && tree.level() > Tree::LEAF_LEVEL => {
            tree.clone()
        }
        shape => Arc::new(Tree::from_cells(&shape.cells()?.translated(origin))?),
    };
    write_if_readable(pattern, tree.nodes().len() as u64, out, |writer| {
        let Some(root) = smallest_root(&tree) else { return Ok(()) };
        writer.subtree(root, &tree, &mut vec![0; tree.nodes().len()]).map(drop)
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
fn smallest_root(tree: &Tree) -> Option<Node> {
    let children = |id: NodeId| match tree.nodes()[id as usize] {
        Node::Branch { children, .. } => children,
        Node::Leaf(_) => [Tree::EMPTY; 4],
    };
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
    (tree.root() != Tree::EMPTY).then_some(Node::Branch { level, children: quarters })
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
        write_notes(pattern, ["#N", "#O", "#C"], self.out)
    }

    /// Writes a node of `tree` after its descendants. `numbers` holds those already done, by id.
    fn subtree(&mut self, node: Node, tree: &Tree, numbers: &mut [NodeId]) -> io::Result<NodeId> {
        let Node::Branch { level, children } = node else { return self.line(node) };
        for id in children.map(|id| id as usize) {
            if id != 0 && numbers[id] == 0 {
                numbers[id] = self.subtree(tree.nodes()[id], tree, numbers)?;
            }
        }
        self.line(Node::Branch { level, children: children.map(|id| numbers[id as usize]) })
    }

    /// Writes the multistate square round `centre` that holds `cells`. At level 0 it is a state.
    fn square(
        &mut self,
        level: u8,
        centre: Point,
        cells: &mut [(Point, u8)],
    ) -> io::Result<NodeId> {
        if level == 0 || cells.is_empty() {
            return Ok(cells.first().map_or(Tree::EMPTY, |&(_, state)| state.into()));
        }
        let quadrant = |(cell, _): &(Point, u8)| {
            2 * usize::from(cell.y >= centre.y) + usize::from(cell.x >= centre.x)
        };
        cells.sort_unstable_by_key(quadrant);
        let (mut children, step) = ([Tree::EMPTY; 4], (1 << level) / 4);
        for part in cells.chunk_by_mut(|a, b| quadrant(a) == quadrant(b)) {
            let index = quadrant(&part[0]);
            let offset = Point::new([-step, step][index % 2], [-step, step][index / 2]);
            children[index] = self.square(level - 1, centre + offset, part)?;
        }
        self.line(Node::Branch { level, children })
    }

    /// Writes a line unless it has been written already, and returns its number.
    fn line(&mut self, node: Node) -> io::Result<NodeId> {
        let next = self.numbers.len() as NodeId + 1;
        let number = *self.numbers.entry(node).or_insert(next);
        match node {
            _ if number != next => {}
            Node::Leaf(bits) => {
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
