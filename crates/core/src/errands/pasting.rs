//! A pattern on its way to the editor, from the clipboard or the library.

use std::{error::Error, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{Errand, Opened, Source, Updates, rule_text::NewRule};
use crate::{
    files::RuleFolders,
    formats::{self, Candidate, Loaded},
    life::{Pattern, Progress, Rule},
    model::{Document, Edit, Edited, Mode, link, selection::Floating},
};

/// A pattern with more cells than this is opened instead of floated.
const MAX_FLOATING: u128 = 1 << 22;

/// Makes a pattern float over the board. One from the library becomes a stamp. Pasted text may
/// instead be a link, a rule, several patterns, or a pattern that is better opened.
#[derive(Serialize, Deserialize)]
pub struct Paste {
    pub source: Source,
    pub document: Document,
}

#[derive(Serialize, Deserialize)]
pub enum Pasted {
    /// Cells to hold in hand, and warnings about them.
    Floating(Floating, Vec<String>),
    Opened(Box<Opened>),
    /// The patterns of a post or an archive that has several.
    Choice(Vec<Candidate>),
    /// The board under a pasted rule, and the news that the rule is installed, if it is.
    Rule(Box<Edited>, Option<String>),
}

impl Errand for Paste {
    type Answer = Result<Pasted, String>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        paste(self.source, &self.document, progress).await.map_err(|why| why.to_string())
    }

    fn is_quick(&self) -> bool {
        self.source.is_short()
    }

    fn reads(&self) -> Vec<PathBuf> {
        self.source.files()
    }
}

async fn paste(
    source: Source,
    document: &Document,
    progress: &Progress,
) -> Result<Pasted, Box<dyn Error>> {
    let rules = RuleFolders::or(document.current.rule());
    if let Source::Text(text) = &source {
        if link::is_link(text) {
            return Ok(Pasted::Opened(Box::new(Opened::of(source, &rules)?)));
        }
        if formats::rule_text_in(text).is_some() && source.choice(&rules).is_none() {
            return switch_to_pasted_rule(text, document, &rules);
        }
    }
    if let Some(candidates) = source.choice(&rules) {
        return Ok(Pasted::Choice(candidates));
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
        return Ok(Pasted::Opened(Box::new(Opened::of_pattern(loaded)?)));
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
    Ok(Pasted::Floating(floating, warnings))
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
fn switch_to_pasted_rule(
    text: &str,
    document: &Document,
    rules: &RuleFolders,
) -> Result<Pasted, Box<dyn Error>> {
    let new = NewRule::install(text, rules, RuleFolders::users().as_deref())?;
    let has_free_rule = document.mode == Mode::Life && document.challenge.is_none();
    if !has_free_rule {
        return Ok(Pasted::Opened(Box::new(Opened::of_rule(new)?)));
    }
    let mut edited = Edit::SetRule(new.rule).apply(document)?;
    edited.warnings.splice(0..0, new.warning);
    Ok(Pasted::Rule(Box::new(edited), new.news))
}
