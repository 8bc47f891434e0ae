//! The board of a scatter that turns into a word.
//!
//! What makes it one is a comment in LifeViewer's language, so the word appears there too:
//!
//! ```text
//! #C [[ GPS 2 STOP 3 ]]      two generations a second, and pause at generation 3
//! ```

use super::{Document, Exercise, Notes, Setup, Speed};
use crate::{
    life::{Cells, Pattern, number::counted},
    paint::{Colouring, Palette, Style},
};

const SCRIPT_START: &str = "[[ GPS 2 STOP ";
const SCRIPT_END: &str = " ]]";
const SPEED: Speed = Speed::Rate(2);
/// Ages would give each letter several colours.
pub const STYLE: Style = Style { colouring: Colouring::Plain, palette: Palette::Aurora };

/// Neither its title nor its description gives the word away.
pub fn document(scatter: Cells, generations: u32) -> Document {
    let later = counted(generations, "generation");
    let pattern = Pattern {
        name: Some("A hidden word".into()),
        comments: vec![
            format!("These cells spell something after {later}. Press Start to read it."),
            format!("{SCRIPT_START}{generations}{SCRIPT_END}"),
        ],
        ..scatter.into()
    };
    let start = Setup::default().build(Some(pattern)).expect("a word is within every limit");
    Document { unsaved: true, ..start.into() }
}

/// The generation at which the word appears, if these are the notes of a hidden word.
pub fn appears_at(notes: &Notes) -> Option<u64> {
    let script = notes.comments.last()?;
    script.strip_prefix(SCRIPT_START)?.strip_suffix(SCRIPT_END)?.parse().ok()
}

/// How the window is set while a hidden word is on the board. Its usual speed is too fast to watch.
pub fn setting(notes: &Notes) -> Option<Exercise> {
    appears_at(notes)?;
    Some(Exercise { speed: SPEED, style: STYLE, ..Exercise::default() })
}
