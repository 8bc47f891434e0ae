//! Writing over the file that was read. What the new file leaves out would be gone for good.

use std::{ffi::OsStr, io, path::Path};

use lifelab_core::{
    formats::{self, Format, Loaded},
    life::{Pattern, Shape},
};

use super::Output;
use crate::cli::{Result, input};

/// Whether `output` is the input's file, however the two paths are spelt.
pub fn is_same_file(input: Option<&OsStr>, output: &Path) -> bool {
    let Some(input) = input::file(input) else { return false };
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(input), Ok(output)) => input == output,
        _ => false,
    }
}

/// Refuses to replace the file that held `loaded`, unless `output` can hold all that it did.
pub fn check_nothing_is_lost(loaded: &Loaded, output: Output, path: &Path) -> Result<()> {
    let Some(loss) = first_loss(loaded, output, path) else { return Ok(()) };
    let file = path.display();
    Err(format!(
        "{file} is left as it was, because writing over it would lose something ({loss}). Name \
         another file with -o"
    )
    .into())
}

fn first_loss(loaded: &Loaded, output: Output, path: &Path) -> Option<String> {
    let Output::Pattern(format) = output else {
        return Some("the result is not a pattern file".into());
    };
    if formats::extension_of(path).is_some_and(|extension| extension == "zip") {
        return Some("the result is not a zip archive".into());
    }
    // A reader warns of what it has left out.
    if let Some(warning) = loaded.warnings.first() {
        return Some(warning.clone());
    }
    if matches!(format, Format::Rle | Format::Macrocell) && !loaded.is_whole {
        return Some("the file has more in it than one pattern of this format".into());
    }
    // A writer warns of what it leaves out. Every format keeps the cells, so there is no need to write those.
    let without_cells = Pattern { shape: Shape::default(), ..loaded.pattern.clone() };
    match formats::write(&without_cells, format, &mut io::sink()) {
        Ok(warnings) => warnings.into_iter().next(),
        Err(refusal) => Some(refusal.to_string()),
    }
}
