//! Assignments and hand-ins as they arrive: opened, dropped, pasted, or as the page's address.

use std::path::PathBuf;

use bevy::prelude::*;
use lifelab_core::{
    marking::{self, Sheet},
    model::assignment::paper,
};

use crate::play::Source;

/// What has arrived for the class, and is no pattern.
#[derive(Message, Clone, Debug)]
pub enum Papers {
    /// Files, folders and archives that came together.
    Files(Vec<PathBuf>),
    Text(String),
}

impl Papers {
    /// The papers that the user has asked to open, unless it is a pattern.
    pub fn of(source: &Source) -> Option<Self> {
        match source {
            Source::File(path) if marking::holds_papers(path) => {
                Some(Self::Files(vec![path.clone()]))
            }
            Source::Text(text) if paper::is_in(text) => Some(Self::Text(text.clone())),
            _ => None,
        }
    }

    /// Reads the files, which may take a while.
    pub fn into_sheets(self) -> Vec<Sheet> {
        match self {
            Self::Files(paths) => paths.iter().flat_map(|path| marking::gather(path)).collect(),
            Self::Text(text) => vec![Sheet::of_text("Pasted text", &text)],
        }
    }
}
