//! MCell: `#KEYWORD value` lines, with the runs on those that start `#L`.

use super::{
    Draft, Fault, ReadOptions,
    runs::{Decoder, Dialect, Runs},
    text::{after, after_signature, filled_lines, offset, quoted},
};
use crate::life::{Cells, Point, Rule, Shape, Size, Topology};

/// The games whose rules are written as Golly writes them.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// How the two of MCell's own tables that Golly knows begin.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// LifeHistory's state for each of the states of MCell's own marks.
const HISTORY_STATES: [u8; 9] = [0, 1, 2, 5, 4, 3, 6, 1, 4];

pub(super) fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    after_signature(text, &["#MCell"]).map(|text| read_lines(text, options))
}

fn read_lines(text: &str, options: ReadOptions) -> Result<Draft, Fault> {
    let mut draft = Draft::default();
    for comment in values(text, "#D") {
        draft.comment(comment);
    }
    let rule = first_rule(text);
    let has_own_marks = rule
        .and_then(|rule| rule.strip_prefix(HISTORY_TABLE))
        .is_some_and(|rest| rest.starts_with(','));
    match (rule, unknown_game(text)) {
        // MCell's own marks go up to state 8, for which Super has room.
        _ if has_own_marks => draft.set_rule("LifeSuper", options)?,
        (Some(table), _) if table.starts_with(HISTORY_TABLE) => {
            draft.set_rule("LifeHistory", options)?;
        }
        (Some(table), _) if table.starts_with(LIFE_TABLE) => draft.set_rule("Life", options)?,
        (_, Some(game)) if options.rule.is_none() => {
            let why = format!("Lifelab does not run MCell's {} rules", quoted(game));
            return Err(Fault::at(game, why));
        }
        (Some(rule), None) => draft.set_rule(rule, options)?,
        _ => {}
    }
    draft.field.topology = grid(text, &draft)?;

    let field = &draft.field;
    let runs = Runs { dialect: Dialect::MCell, field, corner: Point::ZERO, bytes: text.len() };
    let (mut cells, ()) = Decoder::decode(runs, options, |decoder| {
        for line in values(text, "#L") {
            // A count at the end of a line does not carry over.
            decoder.line(line.trim_end_matches(|c: char| c.is_ascii_digit()))?;
        }
        Ok(())
    })?;
    if has_own_marks {
        cells = cells.with_states(|state| *HISTORY_STATES.get(usize::from(state)).unwrap_or(&1));
        draft.field.rule = Rule::named("LifeHistory");
    }
    if let Some(size) = draft.field.topology.and_then(Topology::size) {
        draft.offset = offset_on_board(&cells, size);
    }
    draft.shape = Shape::Cells(cells);
    Ok(draft)
}

/// The value of `#GOLLY` or `#RULE`, whichever comes first in the file.
fn first_rule(text: &str) -> Option<&str> {
    let rules = [value(text, "#GOLLY"), value(text, "#RULE")];
    rules.into_iter().flatten().min_by_key(|rule| offset(text, rule))
}

/// The file's game, if Lifelab cannot read its rules and no Golly rule is named instead.
fn unknown_game(text: &str) -> Option<&str> {
    let game = value(text, "#GAME")?;
    let is_known = GAMES.iter().any(|known| known.eq_ignore_ascii_case(game));
    (!is_known && value(text, "#GOLLY").is_none()).then_some(game)
}

/// The grid of `#BOARD` and `#WRAP`, or else the one that came with the rule.
fn grid(text: &str, draft: &Draft) -> Result<Option<Topology>, Fault> {
    let Some(board) = value(text, "#BOARD") else { return Ok(draft.field.topology) };
    let size: Size = board.parse().map_err(|error| Fault::at(board, error))?;
    let letter = if value(text, "#WRAP") == Some("1") { 'T' } else { 'P' };
    let grid = format!("{letter}{},{}", size.width(), size.height());
    let rule = draft.field.rule.as_ref().unwrap_or(&Rule::LIFE);
    Topology::from_grid(&grid, rule).map(Some).map_err(|why| Fault::at(board, why))
}

/// How far Golly moves the cells to centre them on a board.
fn offset_on_board(cells: &Cells, size: Size) -> Point {
    let Some(bounds) = cells.bounds() else { return Point::ZERO };
    let board = size.rect();
    let margin = |board: i64, pattern: i64| (board + 1 - pattern).div_euclid(2);
    let corner = Point::new(margin(board.width, bounds.width), margin(board.height, bounds.height));
    corner - board.centre()
}

/// What follows `keyword` on the first line that starts with it.
fn value<'a>(text: &'a str, keyword: &'static str) -> Option<&'a str> {
    values(text, keyword).next().map(str::trim)
}

fn values<'a>(text: &'a str, keyword: &'static str) -> impl Iterator<Item = &'a str> {
    filled_lines(text).filter_map(move |line| {
        let rest = after(line, keyword)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix(char::is_whitespace) }
    })
}
