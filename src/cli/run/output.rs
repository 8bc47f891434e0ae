//! What `run` can write.

use std::{path::Path, sync::LazyLock};

use clap::{ValueEnum, builder::PossibleValue};
use lifelab_core::formats::{self, Format};

use crate::cli::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Pattern(Format),
    Json,
    Csv,
    Png,
    Gif,
}

impl Output {
    /// The output that a file's extension asks for. With no file or no extension, it is a board.
    pub fn for_file(path: Option<&Path>) -> Result<Self> {
        if let Some(format) = path.and_then(Format::from_path) {
            return Ok(Self::Pattern(format));
        }
        let Some(extension) = path.and_then(formats::extension_of) else {
            return Ok(Self::Pattern(Format::Board));
        };
        let ignore_case = true;
        Self::from_str(&extension, ignore_case).map_err(|_| {
            let known = Format::ALL.map(Format::extension).join(", .");
            let advice = format!("use .{known}, .json, .csv, .png or .gif, or give --format");
            format!("no format has the extension .{extension}: {advice}").into()
        })
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Gif)
    }

    /// Whether it has a place for the states of History and Super.
    pub fn holds_marks(self) -> bool {
        matches!(self, Self::Pattern(Format::Rle | Format::Macrocell))
    }
}

impl ValueEnum for Output {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Output>> = LazyLock::new(|| {
            let mut all = Format::ALL.map(Output::Pattern).to_vec();
            all.extend([Output::Json, Output::Csv, Output::Png, Output::Gif]);
            all
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Pattern(format) => format.keyword(),
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Png => "png",
            Self::Gif => "gif",
        }))
    }
}
