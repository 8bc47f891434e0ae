//! The content of `settings.json`.

use lifelab_core::model::{Mode, Speed};
use serde::{Deserialize, Serialize};

use crate::app::{camera::Pose, settings::Settings};

pub const VERSION: u32 = 1;

/// This is a released format: a new field needs a default, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedSettings {
    #[serde(flatten)]
    pub settings: Settings,
    /// The mode that was on show.
    pub mode: Mode,
    pub speed: Speed,
    pub view: Option<Pose>,
}
