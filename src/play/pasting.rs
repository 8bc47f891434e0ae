//! Patterns on their way between the editor and the clipboard, the library or a file.

use std::{error::Error, path::Path};

use lifelab_core::{
    files, formats,
    formats::Format,
    life::{Pattern, Progress},
    model::{Document, Mode, Notes, link},
    platform::folders,
};

use super::{EditorResult, Floating, Opened, Outcome, Selection, Source};

/// A larger pattern is opened instead of floated.
const MAX_FLOATING: u128 = 1 << 22;

/// Pasted text that has an empty board to itself, or that is too large for this one, is opened.
/// A pattern from the library becomes a stamp.
pub(super) async fn float(
    source: Source,
    document: &Document,
    progress: &Progress,
) -> Result<Outcome, Box<dyn Error>> {
    let (is_pasted, board) = (matches!(source, Source::Text(_)), &document.current);
    if matches!(&source, Source::Text(text) if link::is_link(text)) {
        return Opened::of(source, document).map(Outcome::Opened);
    } else if let Some(patterns) = source.choice(document) {
        return Ok(Outcome::Choice(patterns));
    }
    let mut loaded = source.load(document)?;
    let (pattern, extent) = (&loaded.pattern, board.topology().extent());
    let bounds = pattern.shape.bounds().ok_or("the pattern has no cells")?;
    let is_too_large = bounds.width > extent.width
        || bounds.height > extent.height
        || pattern.shape.population() > MAX_FLOATING;
    let other_rule = pattern.rule.clone().filter(|own| Some(own) != board.rule().as_ref());
    let has_notes = pattern.name.is_some() || !pattern.comments.is_empty();
    let describes_itself =
        (has_notes && pattern.rule.is_some()) || pattern.wander.is_some() || other_rule.is_some();
    let is_vacant = document.mode == Mode::Life && board.population() == 0;
    if is_pasted && (is_too_large || (is_vacant && describes_itself)) {
        loaded.pattern.rule =
            loaded.pattern.rule.or(board.rule().filter(|_| document.mode == Mode::Life));
        return Opened::of_pattern(loaded, None).map(Outcome::Opened);
    } else if pattern.shape.population() > MAX_FLOATING {
        return Err("this pattern has too many cells for a stamp. Load it instead".into());
    }
    let mut floating = Floating::pasted(pattern, board)?;
    if !is_pasted {
        floating = floating.into_stamp(board, progress).await?;
    }
    if let (Some(own), Some(rule), None) = (other_rule, board.rule(), pattern.wander) {
        let warning =
            format!("this pattern is meant for the rule {own}, and the board runs {rule}");
        loaded.warnings.push(warning);
    }
    Ok(Outcome::Editor(EditorResult::Floated(floating, loaded.warnings)))
}

/// The selection as RLE.
pub(super) fn copy(selection: &Selection, document: &Document) -> Result<String, Box<dyn Error>> {
    let mut text = Vec::new();
    formats::write(&selected(selection, document)?, Format::Rle, &mut text)?;
    Ok(String::from_utf8(text)?)
}

/// Saves the selection beside the user's other patterns, and gives sentences about that.
pub(super) fn keep(
    selection: &Selection,
    document: &Document,
    folder: &Path,
    name: &str,
) -> Result<Vec<String>, Box<dyn Error>> {
    let name = formats::printable(name.trim());
    let pattern = Pattern { name: Some(name.clone()), ..selected(selection, document)? };
    if pattern.shape.population() == 0 {
        return Err("nothing was kept, because the selection has no cells".into());
    }
    let stem = files::safe_stem(&name);
    let stem = Some(stem.trim()).filter(|stem| !stem.is_empty()).unwrap_or("Pattern");
    let numbered = |n| if n == 1 { format!("{stem}.rle") } else { format!("{stem} {n}.rle") };
    let path = (1..).map(|n| folder.join(numbered(n))).find(|path| !folders::is_file(path));
    folders::create(folder)?;
    let warnings = files::save_pattern(&path.unwrap_or_default(), &pattern, Format::Rle)?;
    Ok([vec![format!("Kept {name} in the library, under My patterns")], warnings].concat())
}

/// The whole of a pattern takes its name and its comments along.
fn selected(selection: &Selection, document: &Document) -> Result<Pattern, Box<dyn Error>> {
    let (board, none) = (document.editable(), Notes::default());
    let floating = selection.lift(board)?;
    let is_whole = u128::from(floating.cells.population()) == board.population();
    Ok(floating.to_pattern(board, if is_whole { &document.notes } else { &none }))
}
