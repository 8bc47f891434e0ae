//! The settings file.

use lifelab_core::model::{Mode, Speed};
use serde::{Deserialize, Serialize};

use crate::app::{camera::Pose, settings::Settings};

/// A new field needs a default, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedSettings {
    #[serde(flatten)]
    pub settings: Settings,
    pub mode: Mode,
    pub speed: Speed,
    pub view: Option<Pose>,
}
