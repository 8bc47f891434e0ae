//! The game as a player meets it.

mod building;
mod challenges;
mod controls;
mod editing;
mod exercises;
mod files;
pub mod game;
mod modes;
mod objects;
pub mod panel;
mod persistence;
mod playing;
mod random_play;
mod rules;
mod sprites;
mod touch;

use std::{path::Path, time::Duration};

use bevy::{input::keyboard::Key, prelude::*};
use lifelab_core::{
    life::{Cells, Coverage, Point, Rect, Rule, Size, Topology},
    model::{Edit, Mode, Speed},
};
use proptest::test_runner::{Config, RngSeed};

use self::game::{Clipboard, Game, fingerprint};
use super::{actions::Action, camera::View, settings::Settings};
use crate::play::{
    Adjustment, EditorRequest, FileRequest, Jobs, Moment, Playback, PlaybackRequest::*, Request,
    Source,
};

/// Settings for a property test that give the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

pub fn walled(width: u32, height: u32) -> Topology {
    Topology::Walled(Size::fixed(width, height))
}

pub fn open_text(text: &str) -> FileRequest {
    FileRequest::Open(Source::Text(text.into()))
}

pub fn open_exercise(title: &str) -> FileRequest {
    let start = lifelab_core::model::exercises::find(title).unwrap().start();
    FileRequest::Open(Source::Start(Box::new(start), None))
}

/// The cells in a file, moved to the origin.
pub fn cells_in(path: &Path) -> Cells {
    let pattern = lifelab_core::files::read_pattern(
        path,
        default(),
        &lifelab_core::files::RuleFolders::after([]),
    )
    .unwrap()
    .pattern;
    pattern.shape.cells().unwrap().normalised()
}
