//! MCell: `#KEYWORD value` lines, with the runs on those that start `#L`.

use super::{
    Draft, Fault, ReadOptions,
    runs::{Decoder, Dialect},
    text::{after, after_signature, filled_lines, quoted},
};
use crate::life::{Point, Rule, Shape, Size, Topology};

/// The games whose rules are written as Golly writes them.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// How the two of MCell's own tables that Golly knows begin.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

pub(super) fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    after_signature(text, &["#MCell"]).map(|text| read_lines(text, options))
}

fn read_lines(text: &str, options: ReadOptions) -> Result<Draft, Fault> {
    let value = |keyword| values(text, keyword).next().map(str::trim);
    let mut draft = Draft::default();
    values(text, "#D").for_each(|comment| draft.comment(comment));

    let golly_rule = value("#GOLLY");
    // The first in the file counts.
    let rule = [golly_rule, value("#RULE")].into_iter().flatten().min_by_key(|r| r.as_ptr());
    let renumbers = rule
        .and_then(|rule| rule.strip_prefix(HISTORY_TABLE))
        .is_some_and(|rest| rest.starts_with(','));
    let runs_here = |game: &&str| GAMES.iter().any(|known| known.eq_ignore_ascii_case(game));
    match (rule, value("#GAME").filter(|game| !runs_here(game) && golly_rule.is_none())) {
        // Its marks go up to state 8, for which Super has room.
        (Some(_), _) if renumbers => draft.set_rule("LifeSuper", options)?,
        (Some(table), _) if table.starts_with(HISTORY_TABLE) => {
            draft.set_rule("LifeHistory", options)?
        }
        (Some(table), _) if table.starts_with(LIFE_TABLE) => draft.set_rule("Life", options)?,
        (_, Some(game)) => {
            return Err(Fault::at(
                game,
                format!("Lifelab does not run MCell's {} rules", quoted(game)),
            ));
        }
        (Some(rule), None) => draft.set_rule(rule, options)?,
        (None, None) => {}
    }
    if let Some(board) = value("#BOARD") {
        let size: Size = board.parse().map_err(|error| Fault::at(board, error))?;
        let letter = if value("#WRAP") == Some("1") { 'T' } else { 'P' };
        let grid = format!("{letter}{},{}", size.width(), size.height());
        let topology = Topology::from_grid(&grid, draft.field.rule.as_ref().unwrap_or(&Rule::LIFE));
        draft.field.topology = Some(topology.map_err(|why| Fault::at(board, why))?);
    }

    let start = (Dialect::MCell, &draft.field, Point::ZERO);
    let (mut cells, ()) = Decoder::decode(start, text.len(), options, |decoder| {
        // A count at the end of a line does not carry over.
        let mut lines =
            values(text, "#L").map(|l| l.trim_end_matches(|c: char| c.is_ascii_digit()));
        lines.try_for_each(|line| decoder.line(line).map(drop))
    })?;
    if renumbers {
        cells = cells.with_states(|state| {
            *[0, 1, 2, 5, 4, 3, 6, 1, 4].get(usize::from(state)).unwrap_or(&1)
        });
        draft.field.rule = Rule::named("LifeHistory");
    }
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
