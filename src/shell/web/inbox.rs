//! What passes between the game and the page: the clipboard, files and links.

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use wasm_bindgen::prelude::*;

use crate::shell::{FromSystem, ToSystem};

#[wasm_bindgen(raw_module = "./inbox.js")]
extern "C" {
    type Letter;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &Letter) -> String;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Letter) -> String;

    fn take() -> Option<Letter>;
    #[wasm_bindgen(js_name = setWaker)]
    fn set_waker(wake: JsValue);
}

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    fn copy(text: &str);
    fn paste();
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, listen).add_systems(First, receive).add_systems(Last, send);
}

/// Lets the page wake the game for a letter. A resting game draws no frame in which to find one.
fn listen(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = (**event_loop).clone();
    let wake = move || {
        // This fails only once the game has ended.
        event_loop.send_event(WinitUserEvent::WakeUp).ok();
    };
    set_waker(Closure::<dyn Fn()>::new(wake).into_js_value());
}

fn receive(mut game: MessageWriter<FromSystem>) {
    while let Some(letter) = take() {
        game.write(match letter.kind().as_str() {
            "copied" => FromSystem::Copied,
            "pasted" => FromSystem::Pasted(letter.text()),
            "file" => FromSystem::Dropped(letter.text().into()),
            "link" => FromSystem::Link(letter.text()),
            _ => FromSystem::Failed(letter.text()),
        });
    }
}

fn send(mut requests: MessageReader<ToSystem>) {
    for request in requests.read() {
        match request {
            ToSystem::Copy(text) => copy(text),
            ToSystem::Paste => paste(),
        }
    }
}
