//! The formats that Lifelab writes, and what each of them keeps.

use std::{borrow::Cow, io::Write, path::Path};

use serde::{Deserialize, Serialize};

use super::{
    WriteError, board, is_gzip_name, life106,
    limits::{Length, unreadable},
    macrocell, plaintext, rle,
};
use crate::life::{Edges, MAX_STRIPS, Pattern, Point, Rect, Rule, Shape, Size, Topology};

/// Golly misplaces or misreads cells outside this square, unless they come in a macrocell file.
const GOLLY_REACH: Rect = Rect::new(-1_000_000_000, -1_000_000_000, 2_000_000_001, 2_000_000_001);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The usual extension comes first.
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

    /// A format that keeps everything about `pattern` and can be read back. It does not unfold a
    /// tree unless it has to. If neither RLE nor macrocell has room, [`write()`] says so.
    pub fn lossless_for(pattern: &Pattern) -> Self {
        let [first, second] = match pattern.shape {
            _ if pattern.wander.is_some() => return Self::Rle,
            Shape::Tree(_) => [Self::Macrocell, Self::Rle],
            Shape::Cells(_) => [Self::Rle, Self::Macrocell],
        };
        if !first.holds(pattern) && second.holds(pattern) { second } else { first }
    }

    /// Whether this format has room for `pattern`. A refusal comes before the first byte, so it is
    /// enough to see that writing gets as far as finding its output full.
    fn holds(self, pattern: &Pattern) -> bool {
        let mut no_room: &mut [u8] = &mut [];
        matches!(write(pattern, self, &mut no_room), Err(WriteError::Io(_)))
    }

    /// Refuses what a format that lists cells could write, but its reader would not take.
    fn check_listing(self, pattern: &Pattern) -> Result<(), WriteError> {
        let Some(bounds) = pattern.shape.bounds() else { return Ok(()) };
        let fits = match self {
            Self::Rle | Self::Macrocell => return Ok(()),
            Self::Cells => true,
            Self::Board => bounds.width.max(bounds.height) as u64 <= Size::MAX_SIDE,
            Self::Life106 => length_as_pairs(pattern.shape.population(), bounds).is_readable(),
        };
        let has_too_many_strips =
            matches!(&pattern.shape, Shape::Cells(cells) if cells.strips().len() >= MAX_STRIPS);
        if !fits || has_too_many_strips {
            return Err(unreadable("use RLE (.rle) or macrocell (.mc)"));
        }
        Ok(())
    }

    /// The format that a file's name asks for, looking past `.gz`.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = extension_of(path)?;
        let has_it = |format: &Self| format.description().extensions.contains(&extension.as_str());
        Self::ALL.into_iter().find(has_it)
    }
}

/// The most that a Life 1.06 file of so many cells, all within `bounds`, could take.
fn length_as_pairs(population: u128, bounds: Rect) -> Length {
    let widest = |low: i64, high: i64| low.to_string().len().max(high.to_string().len());
    let line_bytes =
        widest(bounds.x, bounds.right()) + widest(bounds.y, bounds.bottom()) + " \n".len();
    let lines_with_signature = u64::try_from(population + 1).unwrap_or(u64::MAX);
    Length::default().plus_lines(lines_with_signature, line_bytes as u64)
}

/// A file's extension in lower case, looking past `.gz`.
pub fn extension_of(path: &Path) -> Option<String> {
    let path = if is_gzip_name(path) { Path::new(path.file_stem()?) } else { path };
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// Writes a pattern, and returns warnings about what the format does not keep. What could not be
/// read back is refused, and a refusal comes before the first byte.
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
    format.check_listing(&kept)?;
    write(&kept, out)?;
    let mut warnings = Vec::new();
    if !lost.is_empty() {
        warnings.push(format!("the {label} format does not keep {}; RLE does", in_words(&lost)));
    }
    if matches!(format, Format::Rle | Format::Life106)
        && pattern.shape.bounds().is_some_and(|bounds| !GOLLY_REACH.encloses(bounds))
    {
        warnings.push(format!(
            "Golly misplaces or misreads coordinates past ±10^9 in the {label} format; macrocell (.mc) keeps them"
        ));
    }
    Ok(warnings)
}

impl Detail {
    /// The words for this detail, if `pattern` has it.
    fn in_pattern(self, pattern: &Pattern) -> Option<String> {
        let rule = match &pattern.rule {
            Some(rule) if pattern.wander.is_none() => rule,
            _ => &Rule::LIFE,
        };
        let topology = pattern.topology.unwrap_or(Topology::Open);
        let (present, words) = match self {
            Self::States => (rule.states() > 2, format!("the {} states of {rule}", rule.states())),
            Self::Directions => (pattern.wander.is_some(), "the wanderers' directions".into()),
            Self::Rule => (*rule != Rule::LIFE, format!("the rule {rule}")),
            Self::DeadEdges => (topology.edges() == Edges::Dead, "the board's edges".into()),
            Self::WrappingEdges => (
                !matches!(topology.edges(), Edges::Dead | Edges::Open),
                "the wrapping edges".into(),
            ),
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

/// A list such as "a, b or c".
fn in_words(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}
