//! What a script that plays the page is told, when the address ends in `?probe`.

use std::io;

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./probe.js")]
extern "C" {
    #[wasm_bindgen(js_name = isProbed)]
    pub fn is_probed() -> bool;
    fn describe(json: &str);
    #[wasm_bindgen(js_name = beginFrame)]
    fn begin_frame();
    #[wasm_bindgen(js_name = endFrame)]
    fn end_frame();
}

pub(super) fn plugin(app: &mut App) {
    if is_probed() {
        app.add_systems(First, begin_frame).add_systems(Last, end_frame);
    }
}

/// Hands a description of the window to the script that is playing it.
pub fn answer_probe(json: &str) -> io::Result<()> {
    describe(json);
    Ok(())
}
