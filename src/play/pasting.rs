//! Patterns on their way between the editor and the clipboard, the library or a file.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use lifelab_core::{
    errands::{Opened, Source, install_rule},
    files::{self, RuleFolders},
    formats::{self, Format, Loaded},
    life::{Pattern, Progress, Rule},
    model::{Document, Edit, Mode, Notes, link},
    platform::folders,
};

use super::{EditorResult, Floating, JobOutcome, Selection};

/// A pattern with more cells than this is opened instead of floated.
const MAX_FLOATING: u128 = 1 << 22;

/// Makes a pattern float over the board. One from the library becomes a stamp. Pasted text may
/// instead be a link, a rule, several patterns, or a pattern that is better opened.
pub(super) async fn float(
    source: Source,
    document: &Document,
    progress: &Progress,
) -> Result<JobOutcome, Box<dyn Error>> {
    let rules = RuleFolders::or(document.current.rule());
    if let Source::Text(text) = &source {
        if link::is_link(text) {
            return Opened::of(source, &rules).map(JobOutcome::Opened);
        }
        if formats::rule_text_in(text).is_some() && source.choice(&rules).is_none() {
            return switch_to_pasted_rule(text, document);
        }
    }
    if let Some(candidates) = source.choice(&rules) {
        return Ok(JobOutcome::Choice(candidates));
    }
    let is_pasted = matches!(source, Source::Text(_));
    let board = &document.current;
    let mut loaded = source.load(&rules)?;
    if loaded.pattern.shape.population() == 0 {
        return Err("the pattern has no cells".into());
    }
    if is_pasted && is_better_opened(&loaded.pattern, document) {
        if loaded.pattern.rule.is_none() && document.mode == Mode::Life {
            loaded.pattern.rule = board.rule();
        }
        return Opened::of_pattern(loaded).map(JobOutcome::Opened);
    }
    let Loaded { pattern, mut warnings, .. } = loaded;
    if pattern.shape.population() > MAX_FLOATING {
        return Err("this pattern has too many cells for a stamp. Load it instead".into());
    }
    let mut floating = Floating::pasted(&pattern, board)?;
    if !is_pasted {
        floating = floating.into_stamp(board, progress).await?;
    }
    if let Some(own) = other_rule(&pattern, document)
        && let Some(rule) = board.rule()
        && pattern.wander.is_none()
    {
        warnings
            .push(format!("this pattern is meant for the rule {own}, and the board runs {rule}"));
    }
    if formats::LaterPaste::after(&pattern.comments, pattern.generation).is_some() {
        warnings.push("the cells that its LifeViewer script adds later are not part of it".into());
    }
    Ok(JobOutcome::Editor(EditorResult::Floated(floating, warnings)))
}

/// Whether a pasted pattern is too large for the board, or has an empty board to itself and says
/// how it is meant to run.
fn is_better_opened(pattern: &Pattern, document: &Document) -> bool {
    let board = document.current.topology().extent();
    let overhangs = (pattern.shape.bounds())
        .is_some_and(|bounds| bounds.width > board.width || bounds.height > board.height);
    let is_too_large = overhangs || pattern.shape.population() > MAX_FLOATING;

    let has_notes = pattern.name.is_some() || !pattern.comments.is_empty();
    let describes_itself = (has_notes && pattern.rule.is_some())
        || pattern.wander.is_some()
        || other_rule(pattern, document).is_some();
    let is_vacant = document.mode == Mode::Life && document.current.population() == 0;
    is_too_large || (is_vacant && describes_itself)
}

/// The pattern's rule, if it has one that is not the board's.
fn other_rule<'a>(pattern: &'a Pattern, document: &Document) -> Option<&'a Rule> {
    let own = pattern.rule.as_ref()?;
    (document.current.rule().as_ref() != Some(own)).then_some(own)
}

/// As in Golly, a pasted rule file is installed, and the board goes over to that rule.
fn switch_to_pasted_rule(text: &str, document: &Document) -> Result<JobOutcome, Box<dyn Error>> {
    let loaded = install_rule(text, &RuleFolders::or(document.current.rule()))?;
    let has_free_rule = document.mode == Mode::Life && document.challenge.is_none();
    match loaded.pattern.rule {
        Some(rule) if has_free_rule => {
            let mut edited = Edit::SetRule(rule).apply(document)?;
            edited.warnings.splice(0..0, loaded.warnings);
            Ok(JobOutcome::Edited(edited, None))
        }
        _ => Opened::of_pattern(loaded).map(JobOutcome::Opened),
    }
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
    folders::create(folder)?;
    let mut sentences = vec![format!("Kept {name} in the library, under My patterns")];
    sentences.extend(files::save_pattern(&unused_path(folder, &name), &pattern, Format::Rle)?);
    Ok(sentences)
}

/// A path for a new RLE in `folder`: `Name.rle`, or else `Name 2.rle`, and so on.
fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let stem = files::safe_stem(name);
    let stem = if stem.trim().is_empty() { "Pattern" } else { stem.trim() };
    let mut path = folder.join(format!("{stem}.rle"));
    let mut number = 1;
    while folders::is_file(&path) {
        number += 1;
        path = folder.join(format!("{stem} {number}.rle"));
    }
    path
}

/// The selected cells. If they are the whole pattern, they take its name and its comments along.
fn selected(selection: &Selection, document: &Document) -> Result<Pattern, Box<dyn Error>> {
    let board = document.editable();
    let floating = selection.lift(board)?;
    let is_whole = u128::from(floating.cells.population()) == board.population();
    // A challenge's solution must not reach the clipboard.
    let notes = if is_whole { document.notes.without_solution() } else { Notes::default() };
    Ok(floating.to_pattern(board, &notes))
}
