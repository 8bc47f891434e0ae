//! MCell: `#KEYWORD value` lines, with the runs on those that start `#L`.

use super::{
    Draft, Fault, ReadOptions,
    runs::{Decoder, Dialect},
    text::{after, after_signature, filled_lines, quoted},
};
use crate::life::{Point, Shape, Size, Topology};

pub(super) fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    after_signature(text, &["#MCell"]).map(|text| read_lines(text, options))
}

fn read_lines(text: &str, options: ReadOptions) -> Result<Draft, Fault> {
    let value = |keyword| values(text, keyword).next().map(str::trim);
    let mut draft = Draft::default();
    values(text, "#D").for_each(|comment| draft.comment(comment));

    let golly_rule = value("#GOLLY");
    let runs_here =
        |game: &&str| ["Life", "Generations"].iter().any(|g| g.eq_ignore_ascii_case(game));
    if let Some(game) = value("#GAME").filter(|game| !runs_here(game) && golly_rule.is_none()) {
        let family = quoted(game);
        return Err(Fault::at(game, format!("Lifelab does not run MCell's {family} rules")));
    }
    // The first in the file counts.
    if let Some(rule) =
        [golly_rule, value("#RULE")].into_iter().flatten().min_by_key(|r| r.as_ptr())
    {
        draft.set_rule(rule)?;
    }
    if let Some(board) = value("#BOARD") {
        let size: Size = board.parse().map_err(|error| Fault::at(board, error))?;
        let wraps = value("#WRAP") == Some("1");
        draft.field.topology =
            Some(if wraps { Topology::Torus(size) } else { Topology::Walled(size) });
    }

    let start = (Dialect::MCell, &draft.field, Point::ZERO);
    let (cells, ()) = Decoder::decode(start, text.len(), options, |decoder| {
        // A count at the end of a line does not carry over.
        let mut lines =
            values(text, "#L").map(|l| l.trim_end_matches(|c: char| c.is_ascii_digit()));
        lines.try_for_each(|line| decoder.line(line).map(drop))
    })?;
    if let Some((size, bounds)) = draft.field.topology.and_then(Topology::size).zip(cells.bounds())
    {
        let board = size.rect();
        let margin = |board: i64, pattern: i64| (board + 1 - pattern).div_euclid(2);
        let corner =
            Point::new(margin(board.width, bounds.width), margin(board.height, bounds.height));
        draft.offset = corner - board.centre();
    }
    draft.shape = Shape::Cells(cells);
    Ok(draft)
}

fn values<'a>(text: &'a str, keyword: &'static str) -> impl Iterator<Item = &'a str> {
    filled_lines(text).filter_map(move |line| {
        let rest = after(line, keyword)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix(char::is_whitespace) }
    })
}
