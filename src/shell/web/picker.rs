//! The browser's file dialog. A new file needs none, since it is a download.

use bevy_egui::egui;
use wasm_bindgen::prelude::*;

use crate::shell::{FileQuestion, Picked};

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn pick();
}

pub struct Picker(FileQuestion);

impl Picker {
    pub fn ask(question: FileQuestion) -> Self {
        Self(question)
    }

    /// A browser may refuse to show its dialog and say nothing, so the game does not wait for it.
    /// A file that is picked arrives as a dropped one.
    pub fn show(&mut self, _: &egui::Context) -> Picked {
        match self.0.new_name.take() {
            Some(name) => Picked::File(name.into()),
            None => {
                pick();
                Picked::Nothing
            }
        }
    }
}
