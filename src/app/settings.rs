//! Choices that do not touch the board, so the panel edits them directly.

use std::{ops::RangeInclusive, path::PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelab_core::{
    life::{Coverage, Size, fresh_seed, search::SoupSymmetry},
    model::Edit,
    paint::Style,
    platform::folders,
};
use serde::{Deserialize, Serialize};

use crate::shell::WishForLessMotion;

/// How small and how large the text can be, as a share of its usual size.
pub const TEXT_SCALES: RangeInclusive<f32> = 0.75..=2.0;
/// The most files that File > Recent lists.
const MAX_RECENT: usize = 12;

/// The stamps that a new player starts with.
const FAVOURITES: [&str; 6] =
    ["Glider", "Lightweight spaceship", "Glider Gun", "Eater", "R-pentomino", "Pulsar"];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().init_resource::<WishForLessMotion>();
}

/// Whether things should move only when they must. The user may have asked the system, or Lifelab.
#[derive(SystemParam)]
pub struct Calm<'w> {
    settings: Res<'w, Settings>,
    system: Res<'w, WishForLessMotion>,
}

impl Calm<'_> {
    pub fn is_wanted(&self) -> bool {
        self.settings.less_motion || self.system.0
    }
}

/// The settings are saved between launches. So a new field needs a default, and no field may be
/// renamed.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub style: Style,
    /// Whether cells leave a glow that fades.
    pub trails: bool,
    /// Whether the next generation's births and deaths are marked.
    pub preview: bool,
    /// Whether every object in view is named.
    pub labels: bool,
    /// Whether every cell that a run has touched is shaded.
    pub envelope: bool,
    /// Whether a rule file's icons are drawn, where it has them.
    pub icons: bool,
    pub text_scale: f32,
    /// Read it through [`Calm`], which also knows what the system says.
    pub less_motion: bool,
    /// The share of a random soup's cells that are alive.
    pub coverage: Coverage,
    /// The seed of the latest random soup.
    pub seed: u64,
    /// The symmetry of a symmetric soup.
    pub soup_symmetry: SoupSymmetry,
    /// The size of a soup on the open plane, and of the board when it next gets edges.
    pub size: Size,
    /// The files that were opened or saved, newest first.
    pub recent: Vec<PathBuf>,
    /// Folders of pattern files, for the library.
    pub folders: Vec<PathBuf>,
    /// The stamps of the hotbar.
    pub favourites: Vec<PatternId>,
    pub pause_when_settled: bool,
    /// Whether the one unasked offer of a backup has been answered.
    pub was_offered_a_backup: bool,
    /// The address of the browser version, for the links that a desktop makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
}

/// One of the library's patterns.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PatternId {
    BuiltIn(String),
    File(PathBuf),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            style: Style::default(),
            trails: false,
            preview: false,
            labels: false,
            envelope: false,
            icons: true,
            soup_symmetry: SoupSymmetry::FULL,
            folders: Vec::new(),
            favourites: FAVOURITES.map(|name| PatternId::BuiltIn(name.into())).into(),
            text_scale: 1.0,
            less_motion: false,
            coverage: Coverage::new(0.3),
            seed: fresh_seed(),
            size: Size::fixed(72, 48),
            recent: Vec::new(),
            pause_when_settled: false,
            was_offered_a_backup: false,
            site: None,
        }
    }
}

impl Settings {
    /// The edit that makes the soup which the coverage and the seed describe.
    pub fn soup(&self) -> Edit {
        Edit::Random { coverage: self.coverage, seed: self.seed, size: self.size }
    }

    /// Puts a file at the top of the recent ones.
    pub fn remember_file(&mut self, path: PathBuf) {
        // The settings file is JSON, which cannot hold any other path.
        if path.to_str().is_some() && folders::can_reopen(&path) {
            self.recent.retain(|known| *known != path);
            self.recent.insert(0, path);
            self.recent.truncate(MAX_RECENT);
        }
    }
}
