//! The game as a player meets it.

mod building;
mod controls;
mod editing;
pub mod game;
mod modes;
mod objects;
mod pages;
pub mod panel;
mod playing;
mod random_play;
mod random_requests;
mod rules;
mod sprites;
mod touch;

use std::{path::Path, time::Duration};

use bevy::{input::keyboard::Key, prelude::*};
use lifelab_core::{
    life::{Cells, Coverage, Point, Rect, Rule, Size, Topology},
    model::{Edit, Mode, Speed, exercises, link::Sharing},
};
use proptest::test_runner::{Config, RngSeed};

use self::game::{Clipboard, Game, fingerprint};
use super::{actions::Action, camera::View, persistence::Autosave, settings::Settings};
use crate::play::{
    Adjustment, EditorRequest, FileRequest, Files, Jobs, Kept, Moment, Playback,
    PlaybackRequest::*, Request, Source, Worth,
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
    FileRequest::Open(exercises::find(title).unwrap().document().into())
}

/// The cells that the links of [`link_to`] open on.
pub const SHARED_VIEW: Rect = Rect::new(1, 1, 4, 4);

fn sharing() -> Sharing {
    Sharing { site: "https://example.org/".into(), view: SHARED_VIEW, with_solution: false }
}

pub fn share() -> FileRequest {
    FileRequest::CopyLink(sharing())
}

/// The link that Share copies.
pub fn link_to(game: &mut Game) -> String {
    game.run(share());
    game.get::<Clipboard>().0.clone()
}

pub fn wait_for_autosave(game: &mut Game) {
    game.frames(2);
    game.until(|game| !game.get::<Autosave>().is_pending());
}

/// The starts of the drawings in File > Recent, each moved to the origin.
pub fn kept_drawings(game: &Game) -> Vec<Cells> {
    let paths = game.get::<Files>().kept().unwrap().list(Worth::Drawing);
    let start_of = |path: &Path| Kept::open(path).unwrap().start.cells(Rect::PLANE).unwrap();
    paths.iter().map(|path| start_of(path).normalised()).collect()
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
