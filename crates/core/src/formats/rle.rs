//! RLE: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, and runs up to a `!`.

use std::io::{self, Write};

use super::{
    Draft, Fault, ReadOptions, WriteError,
    draft::{tagged, write_notes},
    limits::{Length, most_strips, unreadable},
    rule_field::{RuleField, golly_origin},
    rule_file,
    runs::{self, Decoder, Dialect},
    text::{after, filled_lines, is_comment, number, offset, quoted},
};
use crate::life::{Contest, MAX_STRIPS, Pattern, Point, Rect, Shape, Topology, WanderState};

/// Starts the line that holds a wanderers run's state, followed by the version of that line.
const WANDER_TAG: &str = "#CLIFELAB";
const WANDER_VERSION: u32 = 1;

pub(super) fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    let start = filled_lines(text)
        .find(|line| starts_header(line))
        .or_else(|| filled_lines(text).find_map(header_within))
        .or_else(|| bare_body(text))?;
    let (preamble, rest) = text.split_at(offset(text, start));
    Some(Reader { options, ..Reader::default() }.read(preamble, rest))
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), WriteError> {
    let cells = pattern.shape.cells()?;
    let bounds = cells.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    let multistate = pattern.wander.is_some()
        || pattern.rule.as_ref().is_some_and(|rule| rule.states() > 2)
        || cells.top_state() > 1;
    let body = |out: &mut dyn Write| runs::encode(&cells, bounds.top_left(), multistate, out);
    let refusal = || unreadable("try macrocell (mc), or json for a summary");
    let head = Length::default().plus(|out| write_header(pattern, bounds, out));
    let head = head
        .and_then(|head| head.plus(|out| rule_file::write(pattern, "", out)))
        .ok_or_else(refusal)?;
    let strips = cells.strips().len();
    // Lines are long, so the bytes run out first.
    if strips >= MAX_STRIPS || !head.plus_lines(1, runs::most_bytes(&cells)).is_readable() {
        let whole = head.plus(body).ok_or_else(refusal)?;
        if strips >= most_strips((whole.bytes - head.bytes) as usize) {
            return Err(refusal());
        }
    }
    write_header(pattern, bounds, out)?;
    body(out)?;
    Ok(rule_file::write(pattern, "", out)?)
}

fn write_header(pattern: &Pattern, bounds: Rect, out: &mut dyn Write) -> io::Result<()> {
    let Point { x, y } = bounds.top_left() + golly_origin(pattern.topology);
    let is_bounded = pattern.topology.is_some_and(|topology| topology != Topology::Open);
    // Golly honours this line only if it comes first.
    match pattern.generation {
        0 if !is_bounded && (x, y) == (0, 0) => {}
        0 => writeln!(out, "#CXRLE Pos={x},{y}")?,
        generation => writeln!(out, "#CXRLE Pos={x},{y} Gen={generation}")?,
    }
    if let Some(WanderState { random, turn_percent, conflicts, contest }) = pattern.wander {
        let mut state = format!("Random={random} Turn={turn_percent} Conflicts={conflicts}");
        state.extend((contest != Contest::Lot).then(|| format!(" Contest={}", contest.keyword())));
        writeln!(out, "{WANDER_TAG} Version={WANDER_VERSION} {state}")?;
    }
    write_notes(pattern, ["#N", "#O", "#C"], out)?;
    let rule = RuleField::spell(pattern).map(|rule| format!(", rule = {rule}")).unwrap_or_default();
    writeln!(out, "x = {}, y = {}{rule}", bounds.width, bounds.height)
}

/// Splits `key = rest`.
fn field(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let value = rest.trim_start().strip_prefix('=')?;
    (!key.is_empty())
        .then(|| (key, value.trim_start_matches(|c: char| c.is_whitespace() && c != '\n')))
}

pub(super) fn starts_header(line: &str) -> bool {
    field(line).is_some_and(|(key, value)| match key {
        "x" | "X" | "y" | "Y" => value.starts_with(|c: char| c.is_ascii_digit() || c == '-'),
        _ => key.eq_ignore_ascii_case("rule"),
    })
}

/// A header that has lost the line break before it.
fn header_within(line: &str) -> Option<&str> {
    let is_header = |text: &&str| {
        let is_filler = |c: char| c.is_ascii_digit() || c == ',' || c.is_whitespace();
        field(text).is_some_and(|(_, rest)| {
            let next = rest.trim_start_matches(is_filler);
            next.starts_with(['y', 'Y']) && starts_header(next)
        })
    };
    let mut starts = line
        .match_indices('=')
        .filter_map(|(at, _)| Some(&line[line[..at].trim_end().strip_suffix(['x', 'X'])?.len()..]));
    // In a comment it may only be mentioned.
    let has_cells = |header: &&str| !is_comment(line) || header.contains(['$', '!']);
    starts.find(is_header).filter(has_cells).filter(|_| !line.starts_with('!'))
}

fn is_run_character(c: char) -> bool {
    matches!(c, '0'..='9' | 'b' | 'o' | 'x' | 'y' | '.' | 'A'..='X' | '$' | ' ')
}

/// The first line of a body that has no header. It must not be a title or a row of a picture.
fn bare_body(text: &str) -> Option<&str> {
    let mut lines = filled_lines(text).filter(|line| !is_comment(line));
    let runs_of = |line: &str| line.find(|c| !is_run_character(c)).unwrap_or(line.len());
    let first = lines.find(|line| {
        let (runs, rest) = line.split_at(runs_of(line));
        rest.is_empty() || rest.starts_with('!') || runs.contains('$')
    })?;
    let body = &text[offset(text, first)..];
    let end = body.find(|c| !is_run_character(c) && c != '\n').unwrap_or(body.len());
    let (runs, rest) = body.split_at(end);
    let is_one_row = runs.contains(['o', 'O'])
        && runs.chars().all(|c| c.is_ascii_digit() || "boBO \n".contains(c))
        && match runs.contains(|c: char| c.is_ascii_digit()) {
            true => rest.starts_with('!') || (rest.is_empty() && lines.next().is_none()),
            false => rest.starts_with('!') && runs.ends_with(['b', 'o']) && !runs.contains('B'),
        };
    (runs.contains('$') && runs.contains(char::is_alphabetic) || is_one_row).then_some(first)
}

#[derive(Default)]
struct Reader<'a> {
    draft: Draft,
    options: ReadOptions<'a>,
    /// From `#CXRLE`.
    position: Option<Point>,
    has_comments: bool,
    /// The header's width and height, which only place the body on a board.
    size: Option<[i64; 2]>,
}

impl Reader<'_> {
    fn read(mut self, preamble: &str, rest: &str) -> Result<Draft, Fault> {
        let (whole_lines, joined) = preamble.rsplit_once('\n').unwrap_or(("", preamble));
        // Anything else up here is a title, or the message that the pattern came in.
        let notes = filled_lines(whole_lines).filter(|line| line.starts_with('#'));
        for line in notes.chain(joined.split('#').skip(1).map(str::trim_end)) {
            self.hash_line(line.strip_prefix('#').unwrap_or(line))?;
        }
        let mut body = self.header(rest)?;
        while let Some(line) = filled_lines(body).next().and_then(|line| line.strip_prefix('#')) {
            self.hash_line(line)?;
            body = &body[offset(body, line) + line.len()..];
        }
        self.body(body)?;
        self.draft.offset = self.placement();
        Ok(self.draft)
    }

    /// `line` is what follows the `#`.
    fn hash_line(&mut self, line: &str) -> Result<(), Fault> {
        if let Some(fields) = after(line, "CXRLE") {
            if self.has_comments {
                self.draft
                    .warn("the #CXRLE line was ignored, as in Golly, because it is not first");
                return Ok(());
            }
            return self.extended(fields);
        }
        self.has_comments = true;
        if let Some(fields) = after(line, &WANDER_TAG[1..]) {
            self.draft.wander = wander_state(fields)?;
            return Ok(());
        }
        let is_position = |text: &str| text.split_whitespace().all(|n| n.parse::<i64>().is_ok());
        match tagged(line) {
            (Some('P' | 'R'), text) if is_position(text) => {}
            (Some('R'), rule) => self.draft.set_rule(rule, self.options)?,
            _ => self.draft.note(line),
        }
        Ok(())
    }

    fn extended(&mut self, fields: &str) -> Result<(), Fault> {
        for (key, value) in assignments(fields) {
            if key.eq_ignore_ascii_case("gen") {
                self.draft.set_generation(value)?;
            } else if key.eq_ignore_ascii_case("pos") {
                let (x, y) = value.split_once(',').unwrap_or((value, &value[value.len()..]));
                self.position = Some(super::text::point(x, y)?);
            }
        }
        Ok(())
    }

    /// Reads the header's fields, if there are any, and returns what follows them.
    fn header<'a>(&mut self, mut text: &'a str) -> Result<&'a str, Fault> {
        let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
        while let Some((key, rest)) = field(text) {
            let value = match key.to_ascii_lowercase().as_str() {
                "rule" => self.rule(rest)?,
                key => {
                    let value = rest.split(is_gap).next().unwrap_or(rest);
                    if let Some(axis) = ["x", "y"].iter().position(|&axis| axis == key) {
                        // It need not fit: a size too large for a board only means "not centred".
                        let length: f64 = number(value, "the pattern's size")?;
                        self.size.get_or_insert_default()[axis] = length as i64;
                    }
                    value
                }
            };
            text = rest[value.len()..].trim_start_matches(is_gap);
        }
        Ok(text)
    }

    /// Reads the rule that starts `text`, which may hold spaces, and returns it.
    fn rule<'a>(&mut self, text: &'a str) -> Result<&'a str, Fault> {
        let line = text.lines().next().unwrap_or(text);
        // `N#` is a neighbourhood of Larger than Life, and `==` pads the data of a MAP rule.
        let comment = line
            .match_indices('#')
            .find(|&(at, _)| !line[..at].ends_with(['N', 'n']) || !line[..at - 1].ends_with(','));
        let line = &line[..comment.map_or(line.len(), |(at, _)| at)];
        let is_cells = |word: &str| {
            word.contains(['$', '!'])
                || (word.contains('o')
                    && word.chars().all(|c| c.is_ascii_digit() || "bo".contains(c)))
        };
        let end = match line.split_whitespace().skip(1).find(|word| is_cells(word)) {
            Some(cells) => offset(line, cells),
            None => line.len(),
        };
        let rule = match line[..end]
            .match_indices('=')
            .find(|&(at, _)| !line[at..].starts_with("==") && !line[..at].ends_with('='))
        {
            Some((at, _)) => line[..at].trim_end().trim_end_matches(|c: char| c.is_alphabetic()),
            None => &line[..end],
        };
        let rule = rule.trim_end_matches([' ', '\t', ',', ';']);
        if rule.contains(['$', '!']) {
            let why = "runs into the cells: put back the line break after the rule";
            return Err(Fault::at(rule, format!("the rule {} {why}", quoted(rule))));
        } else if !rule.is_empty() {
            self.draft.set_rule(rule.trim_matches('"'), self.options)?;
        }
        Ok(rule)
    }

    fn body(&mut self, text: &str) -> Result<(), Fault> {
        let field = &self.draft.field;
        let corner = self.position.unwrap_or_default();
        let start = (dialect(text, field), field, corner);
        let (cells, (lines, notes, after_end)) =
            Decoder::decode(start, text.len(), self.options, |decoder| {
                let (mut lines, mut notes) = (filled_lines(text), 0);
                while let Some(line) = lines.next() {
                    if line.starts_with('#') {
                        notes += 1;
                    } else if let Some(rest) = decoder.line(line)? {
                        return Ok((lines, notes, Some(&text[offset(text, rest)..])));
                    }
                }
                Ok((lines, notes, None))
            })?;
        self.draft.shape = Shape::Cells(cells);
        let among_cells = filled_lines(text).filter(|line| line.starts_with('#')).take(notes);
        among_cells.for_each(|line| self.draft.note(line));
        if after_end.is_none() {
            self.draft.warn("the pattern does not end in \"!\", so it may have been cut short");
        } else if lines.clone().any(starts_header) || after_end.is_some_and(super::paste::has_cells)
        {
            self.draft.warn("there are several patterns, and only the first was read");
        } else {
            lines.filter(|line| line.starts_with('#')).for_each(|line| self.draft.note(line));
        }
        Ok(())
    }

    /// Where Golly puts a body without a position on a board.
    fn placement(&self) -> Point {
        let topology = self.draft.field.topology;
        match (topology, self.position, self.size) {
            (Some(board), None, Some([width, height])) => {
                let Rect { width: columns, height: rows, .. } = board.extent();
                let fits = (1..=columns).contains(&width) && (1..=rows).contains(&height);
                if fits { Point::new(-(width / 2), -(height / 2)) } else { golly_origin(topology) }
            }
            _ => Point::ZERO,
        }
    }
}

/// Under two states `B` and `O` can only be `b` and `o`, unless the body is plainly multistate.
fn dialect(body: &str, field: &RuleField) -> Dialect {
    if field.top_state() > 1 || !body.contains('O') {
        return Dialect::Rle;
    }
    let lines = filled_lines(body).filter(|line| !line.starts_with('#'));
    let symbols = lines.flat_map(str::bytes).take_while(|&byte| byte != b'!');
    match symbols.filter(|byte| b"A.O".contains(byte)).min() {
        Some(b'O') => Dialect::UpperCaseRle,
        _ => Dialect::Rle,
    }
}

/// The keys and values of `Pos=-1,4 Gen=20`, with or without spaces round `=` and `,`.
fn assignments(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (key, rest) = text.split_once('=')?;
        let end = rest.find('=').map_or(rest.len(), |next| {
            rest[..next].trim_end().trim_end_matches(char::is_alphabetic).len()
        });
        text = &rest[end..];
        Some((key.trim(), rest[..end].trim()))
    })
}

fn wander_state(fields: &str) -> Result<WanderState, Fault> {
    let value = |wanted: &str| {
        let found = assignments(fields).find(|(key, _)| key.eq_ignore_ascii_case(wanted));
        found
            .map(|(_, value)| value)
            .ok_or_else(|| Fault::at(fields, format!("{wanted}= is missing")))
    };
    let (version, turn) = (value("Version")?, value("Turn"));
    if number::<u32>(version, "a version")? != WANDER_VERSION {
        return Err(Fault::at(version, "these wanderers were saved by a newer Lifelab"));
    }
    let turn = turn?;
    let turn_percent = number(turn, "a percentage")?;
    if turn_percent > 100 {
        return Err(Fault::at(turn, "the chance of turning is at most 100"));
    }
    let random = number(value("Random")?, "the random state")?;
    let word = value("Contest").unwrap_or(Contest::Lot.keyword());
    let contest = Contest::ALL.into_iter().find(|it| it.keyword().eq_ignore_ascii_case(word));
    let contest =
        contest.ok_or_else(|| Fault::at(word, "a contest is lot, first, wait or merge"))?;
    let conflicts = number(value("Conflicts")?, "a count")?;
    Ok(WanderState { random, turn_percent, conflicts, contest })
}
