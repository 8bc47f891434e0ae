//! Reads RLE. Whatever in the file is not a setting or a cell is kept as a comment.

use super::wander_line;
use crate::{
    formats::{
        Draft, Fault, ReadOptions,
        notes::tagged,
        paste,
        rle_header::{self, assignments, field, starts_header},
        rule_field::{RuleField, golly_origin},
        runs::{Decoder, Dialect, Runs},
        script,
        text::{after, filled_lines, number, offset, point, quoted},
    },
    life::{Point, Shape},
};

pub fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    let start = rle_header::start_of(text)?;
    let (preamble, rest) = text.split_at(offset(text, start));
    Some(Reader { options, ..Reader::default() }.read(preamble, rest))
}

#[derive(Default)]
struct Reader<'a> {
    draft: Draft,
    options: ReadOptions<'a>,
    /// The body's top left cell, from `#CXRLE`.
    position: Option<Point>,
    has_comments: bool,
    has_rule_in_header: bool,
    /// The header's width and height, which only place the body on a board.
    size: Option<Point>,
}

impl Reader<'_> {
    fn read(mut self, preamble: &str, rest: &str) -> Result<Draft, Fault> {
        self.draft.is_whole = true;
        self.preamble(preamble)?;
        let mut body = self.header(rest)?;
        while let Some(line) = filled_lines(body).next().filter(|line| line.starts_with('#')) {
            self.hash_line(line)?;
            body = &body[offset(body, line) + line.len()..];
        }
        self.body(body)?;
        self.draft.offset = self.placement();
        self.draft.script_origin = self.position.unwrap_or_default();
        Ok(self.draft)
    }

    /// Reads all that stands before the header.
    fn preamble(&mut self, text: &str) -> Result<(), Fault> {
        let (whole_lines, last_line) = text.rsplit_once('\n').unwrap_or(("", text));
        // Where line breaks were lost, several `#` lines share the header's line.
        let mut joined = Vec::new();
        let mut rest = last_line;
        while let Some(start) = rest.rfind('#') {
            joined.push(&rest[start..]);
            rest = &rest[..start];
        }
        joined.push(rest);
        let joined = joined.into_iter().rev().flat_map(filled_lines);

        for line in filled_lines(whole_lines).chain(joined) {
            if line.starts_with('#') {
                self.hash_line(line)?;
            } else {
                // A title, or the message that the pattern came in.
                self.draft.comment(line);
            }
        }
        Ok(())
    }

    /// Reads a line that starts with `#` and comes before the cells.
    fn hash_line(&mut self, line: &str) -> Result<(), Fault> {
        if let Some(fields) = after(line, "#CXRLE") {
            if !self.has_comments {
                return self.extended(fields);
            }
            self.draft.warn("the #CXRLE line was ignored, as in Golly, because it is not first");
            self.draft.comment(line);
            return Ok(());
        }
        self.has_comments = true;
        if let Some(fields) = after(line, wander_line::TAG) {
            self.draft.wander = wander_line::read(fields)?;
            return Ok(());
        }
        // Old programs give a position after `#R`, which Golly ignores.
        let is_position = |text: &str| text.split_whitespace().all(|n| n.parse::<i64>().is_ok());
        match tagged(line) {
            (Some('R'), rule) if !is_position(rule) && !self.has_rule_in_header => {
                self.draft.set_rule(rule, self.options)?;
            }
            _ => self.draft.note(line),
        }
        Ok(())
    }

    /// Reads the fields of a `#CXRLE` line.
    fn extended(&mut self, fields: &str) -> Result<(), Fault> {
        for (key, value) in assignments(fields) {
            if key.eq_ignore_ascii_case("gen") {
                self.draft.set_generation(value)?;
            } else if key.eq_ignore_ascii_case("pos") {
                let missing = &value[value.len()..];
                let (x, y) = value.split_once(',').unwrap_or((value, missing));
                self.position = Some(point(x, y)?);
            } else {
                self.draft.comment(&format!("{key}={value}"));
            }
        }
        Ok(())
    }

    /// Reads the header's fields, if there are any, and returns what follows them.
    fn header<'a>(&mut self, mut text: &'a str) -> Result<&'a str, Fault> {
        let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
        while let Some((key, rest)) = field(text) {
            let mut value = rest.split(is_gap).next().unwrap_or(rest);
            match key.to_ascii_lowercase().as_str() {
                "x" => self.size.get_or_insert_default().x = length(value)?,
                "y" => self.size.get_or_insert_default().y = length(value)?,
                "rule" => {
                    value = rle_header::rule_at_start(rest);
                    self.rule(value)?;
                }
                _ => self.draft.comment(&format!("{key} = {value}")),
            }
            text = rest[value.len()..].trim_start_matches(is_gap);
        }
        Ok(text)
    }

    fn rule(&mut self, rule: &str) -> Result<(), Fault> {
        if rule.contains(['$', '!']) {
            let why = "runs into the cells: put back the line break after the rule";
            return Err(Fault::at(rule, format!("the rule {} {why}", quoted(rule))));
        }
        if !rule.is_empty() {
            self.draft.set_rule(rule.trim_matches('"'), self.options)?;
            self.has_rule_in_header = true;
        }
        Ok(())
    }

    fn body(&mut self, text: &str) -> Result<(), Fault> {
        let field = &self.draft.field;
        let corner = self.position.unwrap_or_default();
        let runs = Runs { dialect: dialect(text, field), field, corner, bytes: text.len() };
        let (cells, end) = Decoder::decode(runs, self.options, |decoder| {
            for line in filled_lines(text).filter(|line| !line.starts_with('#')) {
                if let Some(after_end) = decoder.line(line)? {
                    return Ok(Some(offset(text, after_end)));
                }
            }
            Ok(None)
        })?;
        self.draft.shape = Shape::Cells(cells);

        let (body, after_end) = text.split_at(end.unwrap_or(text.len()));
        for line in filled_lines(body).filter(|line| line.starts_with('#')) {
            self.draft.note(line);
        }
        if end.is_none() {
            self.draft.warn("the pattern does not end in \"!\", so it may have been cut short");
        }
        self.free_text(after_end);
        Ok(())
    }

    /// Keeps what follows the `!` as comments, unless it holds another pattern.
    fn free_text(&mut self, text: &str) {
        let lines = script::divided(filled_lines(text));
        let mut outside_scripts = lines.filter(|line| line.script_words.is_empty());
        if outside_scripts.any(|line| starts_header(line.text) || paste::has_cells(line.text)) {
            self.draft.warn("there are several patterns, and only the first was read");
            return;
        }
        for line in text.trim().lines() {
            if line.trim_start().starts_with('#') {
                self.draft.note(line.trim_start());
            } else {
                self.draft.comment(line);
            }
        }
    }

    /// Where Golly puts a body without a position on a board.
    fn placement(&self) -> Point {
        let topology = self.draft.field.topology;
        let (Some(grid), None, Some(size)) = (topology, self.position, self.size) else {
            return Point::ZERO;
        };
        let board = grid.extent();
        let fits = (1..=board.width).contains(&size.x) && (1..=board.height).contains(&size.y);
        if fits { Point::new(-(size.x / 2), -(size.y / 2)) } else { golly_origin(topology) }
    }
}

/// The header's width or height. A huge one is no error: it only means "not centred".
fn length(value: &str) -> Result<i64, Fault> {
    let length: f64 = number(value, "the pattern's size")?;
    Ok(length as i64)
}

/// Under two states `B` and `O` can only be `b` and `o`, unless the body is plainly multistate.
fn dialect(body: &str, field: &RuleField) -> Dialect {
    if field.top_state() > 1 || !body.contains('O') {
        return Dialect::Rle;
    }
    let lines = filled_lines(body).filter(|line| !line.starts_with('#'));
    let symbols = lines.flat_map(str::bytes).take_while(|&byte| byte != b'!');
    let has_capital_o = symbols.clone().any(|byte| byte == b'O');
    let is_multistate = symbols.clone().any(|byte| byte == b'A' || byte == b'.');
    if has_capital_o && !is_multistate { Dialect::UpperCaseRle } else { Dialect::Rle }
}
