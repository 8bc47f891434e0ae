//! Assignments and hand-ins on their way between people, as files or as links.
//!
//! ```text
//! {"version": 1, "lifelab": "assignment", "title": …}
//! ```
//!
//! A link holds the same JSON. These are released formats, which docs/own-formats.md describes.

mod links;

use serde::{Deserialize, Serialize};

use super::{Assignment, hand_in::HandIn};
use crate::{
    files,
    formats::{self, printable},
    model::written::{Unreadable, versioned},
};

pub const VERSION: u32 = 1;
pub const MAX_BYTES: usize = 8 << 20;
pub const ASSIGNMENT_EXTENSION: &str = "assignment";
pub const HAND_IN_EXTENSION: &str = "handin";

/// What every file has near its start.
const SIGNATURE: &str = "\"lifelab\"";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "lifelab", rename_all = "kebab-case")]
pub enum Paper {
    Assignment(Assignment),
    HandIn(HandIn),
}

impl Paper {
    pub fn to_file(&self) -> Vec<u8> {
        let mut file = versioned::to_page(VERSION, self);
        file.push(b'\n');
        file
    }

    /// A name for the file, such as `Ada - Week 1.handin`.
    pub fn file_name(&self) -> String {
        let stem = |text: &str| files::safe_stem(text).trim().to_owned();
        match self {
            Self::Assignment(assignment) => {
                let title = stem(&assignment.title);
                let title = if title.is_empty() { "Lifelab" } else { &title };
                format!("{title}.{ASSIGNMENT_EXTENSION}")
            }
            Self::HandIn(hand_in) => {
                let pupil = stem(&hand_in.pupil());
                let title = stem(&hand_in.title);
                format!("{pupil} - {title}.{HAND_IN_EXTENSION}")
            }
        }
    }
}

/// Whether the text is meant as a paper or has links to some, even if they are damaged.
pub fn is_in(text: &str) -> bool {
    is_file(text) || links::are_in(text)
}

fn is_file(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains(SIGNATURE)
}

/// The paper in a file, or one for each link in a text: a mail, a web page, or a form's answers.
/// The list is never empty. Each error is a clause that can follow "because".
pub fn read_all(bytes: &[u8]) -> Vec<Result<Paper, String>> {
    if bytes.len() > MAX_BYTES {
        return vec![Err(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20))];
    }
    let text = formats::decode(bytes);
    if is_file(&text) {
        vec![read_json(text.as_bytes())]
    } else if links::are_in(&text) {
        links::read_all(&text)
    } else if text.trim().is_empty() {
        vec![Err("it is empty".into())]
    } else {
        vec![Err("it is neither a hand-in nor an assignment".into())]
    }
}

fn read_json(json: &[u8]) -> Result<Paper, String> {
    let explain = |why: Unreadable| printable(&format!("it {:.300}", why.to_string()));
    let paper = versioned::from_json(json, VERSION).map_err(explain)?;
    match &paper {
        Paper::Assignment(assignment) => assignment.check().map_err(|why| printable(&why))?,
        Paper::HandIn(hand_in) if hand_in.pupil().is_empty() => {
            return Err("it has no name in it".into());
        }
        Paper::HandIn(_) => {}
    }
    Ok(paper)
}
