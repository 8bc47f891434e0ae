//! From a file, a link or some text to a document.

use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Errand, Updates, rule_text::NewRule};
use crate::{
    files::{self, RuleFolders},
    formats::{self, Candidate, Format, Loaded, ReadOptions},
    life::{Pattern, Progress, Rect, Rule},
    model::{Document, Moment, OpenedFile, Setup, Start, kept::Kept, link},
    platform::folders,
};

/// Text of at most this many bytes is quick to open, and so is a pattern of this many cells.
const SHORT: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
pub struct Open {
    pub source: Source,
    /// The rule of the board on show, which the pattern may name.
    pub rule_in_use: Option<Rule>,
}

#[derive(Serialize, Deserialize)]
pub enum Opening {
    Opened(Box<Opened>),
    /// The patterns of a post or an archive that has several.
    Choice(Vec<Candidate>),
}

impl Errand for Open {
    type Answer = Result<Opening, String>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, _: &Progress) -> Self::Answer {
        let rules = RuleFolders::or(self.rule_in_use);
        if let Some(candidates) = self.source.choice(&rules) {
            return Ok(Opening::Choice(candidates));
        }
        let opened = Opened::of(self.source, &rules).map_err(|why| why.to_string())?;
        Ok(Opening::Opened(Box::new(opened)))
    }

    fn is_quick(&self) -> bool {
        self.source.is_short()
    }

    fn reads(&self) -> Vec<PathBuf> {
        self.source.files()
    }
}

/// Where a pattern comes from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Source {
    File(PathBuf),
    /// A pattern in any format, a post that holds several, or a link.
    Text(String),
    Pattern(Box<Pattern>),
    /// A board that is already laid out.
    Start(Box<Start>),
    /// A board that the command line has read from this file, and laid out.
    Launch(Box<Start>, PathBuf),
    /// A whole document, which opens just as it is, and the cells to show if it should not choose.
    Document(Box<Document>, Option<Rect>),
    /// The file of one of the [`Kept`] boards.
    Kept(PathBuf),
}

/// A document that is ready to go on the board.
#[derive(Serialize, Deserialize)]
pub struct Opened {
    pub document: Document,
    pub warnings: Vec<String>,
    /// Something to tell the user, though nothing is wrong.
    pub news: Option<String>,
    /// The file that the document came from, even if Save will not write there.
    pub path: Option<PathBuf>,
    /// The cells to show, where that is not all of them.
    pub view: Option<Rect>,
}

impl From<Document> for Source {
    fn from(document: Document) -> Self {
        Self::Document(Box::new(document), None)
    }
}

impl Source {
    /// Whether it can be read in a few milliseconds.
    pub(super) fn is_short(&self) -> bool {
        match self {
            Self::File(_) | Self::Kept(_) => false,
            Self::Text(text) => text.len() <= SHORT,
            Self::Pattern(pattern) => pattern.shape.population() <= SHORT as u128,
            _ => true,
        }
    }

    /// The files and folders that reading it may need.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(RuleFolders::users());
        if let Self::File(path) | Self::Kept(path) = self {
            paths.push(path.clone());
        }
        paths
    }

    /// The patterns to choose from, if this is a post or an archive that holds several.
    pub(super) fn choice(&self, rules: &RuleFolders) -> Option<Vec<Candidate>> {
        match self {
            Self::Text(text) => {
                let find = |name: &str| rules.find(name);
                let options = ReadOptions { rules: Some(&find), ..ReadOptions::default() };
                formats::candidates(text.as_bytes(), options)
            }
            Self::File(path) => files::candidates(path, rules),
            _ => None,
        }
    }

    /// The pattern alone. `rules` is where to look for a rule that it names.
    pub(super) fn load(self, rules: &RuleFolders) -> Result<Loaded, Box<dyn Error>> {
        Ok(match self {
            // A rule file opens as an empty board.
            Self::File(path) if RuleFolders::is_rule_file(&path) => {
                Pattern { rule: Some(rules.open(&path)?), ..Pattern::default() }.into()
            }
            Self::File(path) => files::read_pattern(&path, ReadOptions::default(), rules)?,
            Self::Text(text) => {
                let find = |name: &str| rules.find(name);
                let options = ReadOptions { rules: Some(&find), ..ReadOptions::default() };
                formats::read_with(text.as_bytes(), options)?
            }
            Self::Pattern(pattern) => (*pattern).into(),
            Self::Start(start) | Self::Launch(start, _) => {
                start.snapshot.to_pattern(&start.notes).into()
            }
            Self::Document(document, _) => document.to_pattern(Moment::Current).into(),
            Self::Kept(path) => Kept::open(&path)?.to_pattern(Moment::Current).into(),
        })
    }
}

impl Opened {
    pub fn of(source: Source, rules: &RuleFolders) -> Result<Self, Box<dyn Error>> {
        match source {
            Source::Document(document, view) => Ok(Self::of_document(*document, view)),
            Source::Kept(path) => Ok(Self::of_document(Kept::open(&path)?, None)),
            Source::Start(start) => Ok(Self::of_start(*start)),
            Source::Launch(start, path) => {
                let file = OpenedFile::as_it_is(folders::absolute(path.clone()));
                let is_whole = Source::File(path).load(rules).is_ok_and(|loaded| loaded.is_whole);
                Ok(Self::of_file(*start, file, is_whole))
            }
            Source::File(path) => {
                // The look comes before the reading, so a change in between cannot go unnoticed.
                let file = OpenedFile::as_it_is(folders::absolute(path.clone()));
                let loaded = Source::File(path).load(rules)?;
                let is_whole = loaded.is_whole;
                Ok(Self::of_file(lay_out(loaded)?, file, is_whole))
            }
            Source::Text(text) if link::is_link(&text) => {
                let linked = link::read(&text)?;
                let opened = Self::of_document(linked.document, linked.view);
                Ok(Self { warnings: linked.warnings, ..opened })
            }
            Source::Text(text) if formats::rule_text_in(&text).is_some() => {
                Self::of_rule(NewRule::install(&text, rules, RuleFolders::users().as_deref())?)
            }
            Source::Text(_) | Source::Pattern(_) => Self::of_pattern(source.load(rules)?),
        }
    }

    /// An empty board under a pasted rule.
    pub(super) fn of_rule(new: NewRule) -> Result<Self, Box<dyn Error>> {
        let mut loaded = Loaded::from(Pattern { rule: Some(new.rule), ..Pattern::default() });
        loaded.warnings.extend(new.warning);
        Ok(Self { news: new.news, ..Self::of_pattern(loaded)? })
    }

    pub(super) fn of_pattern(loaded: Loaded) -> Result<Self, Box<dyn Error>> {
        Ok(Self::of_start(lay_out(loaded)?))
    }

    fn of_document(document: Document, view: Option<Rect>) -> Self {
        let view = view.or(document.notes.exercise.and_then(|exercise| exercise.view));
        Self { document, warnings: Vec::new(), news: None, path: None, view }
    }

    fn of_start(start: Start) -> Self {
        let mut warnings = Vec::new();
        let document = Document::opened(start, &mut warnings);
        Self { warnings, ..Self::of_document(document, None) }
    }

    /// `is_whole` says whether the board has everything that the file holds. Save writes back to the
    /// file only then, and otherwise asks for a name.
    fn of_file(mut start: Start, file: OpenedFile, is_whole: bool) -> Self {
        start.name_after(Some(file.path()));
        let mut opened = Self::of_start(start);
        opened.path = Some(file.path().to_owned());
        if is_whole && opened.warnings.is_empty() && is_saved_losslessly(file.path()) {
            opened.document.file = Some(Arc::new(file));
        }
        opened
    }
}

/// Puts a pattern on the board that it asks for.
fn lay_out(loaded: Loaded) -> Result<Start, Box<dyn Error>> {
    let mut start = Setup::default().build(Some(loaded.pattern))?;
    start.warnings.splice(0..0, loaded.warnings);
    Ok(start)
}

/// Save chooses the format by the file's name, and only these two keep everything.
fn is_saved_losslessly(path: &Path) -> bool {
    matches!(Format::from_path(path), Some(Format::Rle | Format::Macrocell))
}
