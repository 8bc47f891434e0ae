//! The formats that Lifelab writes, and what each of them keeps.

use std::{borrow::Cow, io::Write, path::Path};

use super::{WriteError, board, is_gzip_name, life106, macrocell, plaintext, rle};
use crate::life::{Pattern, Point, Rule, Shape, Topology};

/// Formats that spell out every cell stop at a 4096x4096 board's worth.
const MAX_LISTED: u128 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Cells,
    Board,
    Life106,
    Macrocell,
}

/// Something about a pattern that a format may have no place for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    States,
    Directions,
    Rule,
    DeadEdges,
    WrappingEdges,
    OpenPlane,
    Position,
    Generation,
    Notes,
}

struct Description {
    label: &'static str,
    keyword: &'static str,
    /// The usual one first.
    extensions: &'static [&'static str],
    drops: &'static [Detail],
    write: fn(&Pattern, &mut dyn Write) -> Result<(), WriteError>,
}

impl Format {
    pub const ALL: [Self; 5] =
        [Self::Rle, Self::Cells, Self::Board, Self::Life106, Self::Macrocell];

    fn description(self) -> Description {
        use Detail::*;
        match self {
            Self::Rle => Description {
                label: "RLE",
                keyword: "rle",
                extensions: &["rle"],
                drops: &[],
                write: rle::write,
            },
            Self::Cells => Description {
                label: "Plaintext",
                keyword: "cells",
                extensions: &["cells"],
                drops: &[States, Directions, Rule, DeadEdges, WrappingEdges, Position, Generation],
                write: plaintext::write,
            },
            Self::Board => Description {
                label: "Board",
                keyword: "board",
                extensions: &["txt", "board"],
                drops: &[States, Directions, Rule, WrappingEdges, OpenPlane, Generation, Notes],
                write: board::write,
            },
            Self::Life106 => Description {
                label: "Life 1.06",
                keyword: "life106",
                extensions: &["lif", "life", "life106"],
                drops: &[States, Directions, Rule, DeadEdges, WrappingEdges, Generation, Notes],
                write: life106::write,
            },
            Self::Macrocell => Description {
                label: "Macrocell",
                keyword: "mc",
                extensions: &["mc"],
                drops: &[Directions],
                write: macrocell::write,
            },
        }
    }

    pub fn label(self) -> &'static str {
        self.description().label
    }

    /// What the command line calls it.
    pub fn keyword(self) -> &'static str {
        self.description().keyword
    }

    /// Without the dot.
    pub fn extension(self) -> &'static str {
        self.description().extensions[0]
    }

    /// A format that keeps everything about `pattern`, and does not unfold a tree.
    pub fn lossless_for(pattern: &Pattern) -> Self {
        if matches!(pattern.shape, Shape::Tree(_)) { Self::Macrocell } else { Self::Rle }
    }

    /// The format that a file's name asks for, looking past `.gz`.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = extension_of(path)?;
        Self::ALL.into_iter().find(|format| format.description().extensions.contains(&&*extension))
    }
}

/// A file's extension in lower case, looking past `.gz`.
pub fn extension_of(path: &Path) -> Option<String> {
    let path = if is_gzip_name(path) { Path::new(path.file_stem()?) } else { path };
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// Writes a pattern, and returns warnings about what the format does not keep. A refusal comes
/// before the first byte.
pub fn write(
    pattern: &Pattern,
    format: Format,
    out: &mut dyn Write,
) -> Result<Vec<String>, WriteError> {
    let Description { label, drops, write, .. } = format.description();
    let mut lost = Vec::new();
    let mut kept = Cow::Borrowed(pattern);
    for &detail in drops {
        let Some(what) = detail.in_pattern(pattern) else { continue };
        if detail == Detail::States {
            return Err(WriteError::Unfit(format!(
                "the {label} format has only live and dead cells, and cannot hold {what}: use RLE"
            )));
        } else if detail == Detail::Directions {
            let shape = Shape::Cells(pattern.shape.cells()?.with_states(|_| 1));
            kept = Cow::Owned(Pattern { shape, wander: None, rule: None, ..pattern.clone() });
        }
        lost.push(what);
    }
    write(&kept, out)?;
    let warning = || format!("the {label} format does not keep {}; RLE does", in_words(&lost));
    Ok(Vec::from_iter((!lost.is_empty()).then(warning)))
}

impl Detail {
    /// The words for this detail, if `pattern` has it.
    fn in_pattern(self, pattern: &Pattern) -> Option<String> {
        let rule = pattern.rule.filter(|_| pattern.wander.is_none()).unwrap_or(Rule::LIFE);
        let topology = pattern.topology.unwrap_or(Topology::Open);
        let (present, words) = match self {
            Self::States => (rule.states() > 2, format!("the {} states of {rule}", rule.states())),
            Self::Directions => (pattern.wander.is_some(), "the wanderers' directions".into()),
            Self::Rule => (rule != Rule::LIFE, format!("the rule {rule}")),
            Self::DeadEdges => {
                (matches!(topology, Topology::Walled(_)), "the board's edges".into())
            }
            Self::WrappingEdges => {
                (matches!(topology, Topology::Torus(_)), "the wrapping edges".into())
            }
            Self::OpenPlane => (topology == Topology::Open, "the open plane".into()),
            Self::Position => {
                let corner = pattern.shape.bounds().map(|bounds| bounds.top_left());
                (corner.is_some_and(|corner| corner != Point::ZERO), "the position".into())
            }
            Self::Generation => (pattern.generation > 0, "the generation".into()),
            Self::Notes => (
                pattern.name.is_some() || pattern.author.is_some() || !pattern.comments.is_empty(),
                "the name and comments".into(),
            ),
        };
        present.then_some(words)
    }
}

fn in_words(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Refuses to spell out an enormous number of `things`.
pub(super) fn check_listed(count: u128, things: &str) -> Result<(), WriteError> {
    if count > MAX_LISTED {
        return Err(WriteError::Unfit(format!(
            "the pattern has {count} {things}, and this format spells out at most {MAX_LISTED}: \
             use RLE (rle) or macrocell (mc), or json for a summary"
        )));
    }
    Ok(())
}
