//! Ways for the game to end, none of which leaves another frame: the tab closes or is hidden, the
//! game panics, or its memory runs out.

use std::{cell::RefCell, hint::black_box, panic};

use wasm_bindgen::prelude::*;

/// Memory that is set aside, and freed after a crash so that the last save has room. It is enough
/// to write out a board of some millions of cells.
const RESERVE_BYTES: usize = 64 << 20;

#[wasm_bindgen(raw_module = "./ending.js")]
extern "C" {
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
    #[wasm_bindgen(js_name = setSave)]
    fn set_save(save: JsValue);
}

pub(super) fn report_panics() {
    panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// Has `save` called whenever the game may be about to end without dropping anything.
pub fn on_sudden_exit(save: impl Fn() + Send + Sync + 'static) {
    // The reserve is never written to, so it takes addresses but no real memory.
    let reserve = RefCell::new(black_box(Vec::<u8>::with_capacity(RESERVE_BYTES)));
    let save = move |has_crashed: bool| {
        if has_crashed {
            reserve.take();
        }
        save();
    };
    set_save(Closure::<dyn Fn(bool)>::new(save).into_js_value());
}
