//! What a reader has gathered, and the steps from there to a pattern that all formats share.

use super::{
    Fault, Loaded, ReadOptions,
    notes::{is_foreign, tagged},
    printable,
    rule_field::{RuleField, golly_origin},
    script::{self, Script},
    text::number,
};
use crate::life::{Cells, Pattern, Point, Rule, Shape, Size, Topology, WanderState};

/// Further lines are added to the last comment, so that a line costs no more than its text.
const MAX_COMMENTS: usize = 100_000;
/// A longer name or author is kept as a comment.
const MAX_LABEL_BYTES: usize = 10_000;
/// Reading a rule costs a thousand times as much as reading any other line.
const MAX_RULES: usize = 100;
/// Compiling a table may take a noticeable time, so it counts as this many rules.
const RULES_IN_A_TABLE: usize = MAX_RULES / 5;

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// Adding `offset` gives Golly's coordinates.
    pub shape: Shape,
    pub offset: Point,
    /// The cell of `shape` from which a LifeViewer script counts its positions.
    pub script_origin: Point,
    pub field: RuleField,
    pub generation: u64,
    pub wander: WanderState,
    pub name: Option<String>,
    pub author: Option<String>,
    /// Whether the reader took in everything in the file, apart from what it warned of.
    pub is_whole: bool,
    comments: Vec<String>,
    warnings: Vec<String>,
    rules_read: usize,
}

impl From<Cells> for Draft {
    fn from(cells: Cells) -> Self {
        Self { shape: Shape::Cells(cells), ..Self::default() }
    }
}

impl Draft {
    /// Puts cells whose (0, 0) is a top left corner on a board with dead edges.
    pub fn give_edges(&mut self, size: Size) {
        self.field.topology = Some(Topology::Walled(size));
        self.offset = golly_origin(self.field.topology);
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|earlier| earlier == warning) {
            self.warnings.push(warning.into());
        }
    }

    pub fn set_rule(&mut self, text: &str, options: ReadOptions) -> Result<(), Fault> {
        if self.rules_read >= MAX_RULES {
            let why =
                format!("the rule is given more than {MAX_RULES} times, or a table more than 5");
            return Err(Fault::at(text, why));
        }
        let field = RuleField::parse(text, options)?;
        let is_table = field.rule.as_ref().is_some_and(|rule| rule.source().is_some());
        self.rules_read += if is_table || field.is_outranked { RULES_IN_A_TABLE } else { 1 };
        let replaces_another = self.field.rule.is_some() && self.field.rule != field.rule;
        if replaces_another || field.is_outranked {
            self.is_whole = false;
        }
        self.field = field;
        Ok(())
    }

    pub fn set_generation(&mut self, word: &str) -> Result<(), Fault> {
        self.generation = number(word, "a generation from 0 to 2^64 - 1")?;
        Ok(())
    }

    /// Takes in a line that starts with `#`, and is a name, an author or a comment.
    pub fn note(&mut self, line: &str) {
        match tagged(line) {
            (Some('N'), name) if self.name.is_none() => self.name = self.label(name),
            (Some('O'), author) if self.author.is_none() => self.author = self.label(author),
            (Some('C' | 'D' | 'N' | 'O'), comment) => self.comment(comment),
            (None, comment) if !is_foreign(line) => self.comment(comment),
            _ => self.comment(line),
        }
    }

    pub fn comment(&mut self, text: &str) {
        let mut line = printable(text);
        line.truncate(line.trim_end().len());
        if let Some(last) = self.comments.get_mut(MAX_COMMENTS - 1) {
            last.push('\n');
            last.push_str(&line);
        } else {
            self.comments.push(line);
        }
    }

    /// `text` as a name or an author, unless it is blank or far too long.
    pub fn label(&mut self, text: &str) -> Option<String> {
        if text.len() > MAX_LABEL_BYTES {
            self.comment(text);
            return None;
        }
        let label = printable(text).trim().to_owned();
        if label.is_empty() { None } else { Some(label) }
    }

    pub fn finish(mut self, options: ReadOptions) -> Result<Loaded, Fault> {
        self.place_scripted_cells(options)?;
        if let Some(topology) = self.field.topology {
            self.move_onto(topology, options.cap_mib())?;
        } else if self.field.wanders {
            return Err(Fault::general("wanderers need a board, such as :P64,64 after the rule"));
        }
        let pattern = Pattern {
            shape: self.shape,
            rule: self.field.rule,
            topology: self.field.topology,
            generation: self.generation,
            name: self.name,
            author: self.author,
            comments: self.comments,
            wander: self.field.wanders.then_some(self.wander),
        };
        let is_whole = self.is_whole && self.warnings.is_empty();
        Ok(Loaded { pattern, warnings: self.warnings, is_whole })
    }

    /// Adds the cells that a LifeViewer script pastes at the start, unless that was done before.
    fn place_scripted_cells(&mut self, options: ReadOptions) -> Result<(), Fault> {
        if script::start_of(&self.comments).is_some() {
            return Ok(());
        }
        let script = Script::read(&self.comments);
        if script.is_random {
            let warning = "its LifeViewer script draws cells at random, and those were left out";
            self.warnings.push(warning.into());
        }
        if !script.has_pastes() {
            return Ok(());
        }
        let rule = options.rule.or(self.field.rule.as_ref()).unwrap_or(&Rule::LIFE);
        let placed = script.place(&self.shape, self.script_origin, rule, options)?;
        self.shape = placed.shape;
        for warning in placed.warnings {
            self.warn(&warning);
        }
        self.comments.push(script::start_line(self.generation));
        Ok(())
    }

    /// Goes over to the board's own coordinates.
    fn move_onto(&mut self, topology: Topology, cap_mib: usize) -> Result<(), Fault> {
        let corner = golly_origin(Some(topology)) - self.offset;
        let board = topology.extent().translated(corner);
        let inside = match &self.shape {
            Shape::Cells(cells) => cells.clipped(board),
            Shape::Tree(tree) => tree.cells_under_cap(board, cap_mib).map_err(Fault::general)?,
        };
        let outside = self.shape.population() - u128::from(inside.population());
        if outside > 0 {
            let grid = topology.size().map_or("grid".into(), |size| format!("{size} board"));
            self.warn(&format!("cells outside the {grid} were dropped: {outside}"));
        }
        // Freeing the old cells first keeps the peak of memory lower.
        self.shape = Shape::default();
        self.shape = Shape::Cells(inside.translated(Point::ZERO - corner));
        Ok(())
    }
}
