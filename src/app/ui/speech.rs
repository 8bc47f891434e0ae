//! What a screen reader says without being asked.
//!
//! A piece of the interface calls [`tell`] in every frame, as it would draw a label. The words are
//! spoken only when they are new.

use bevy_egui::egui::{
    self,
    accesskit::{Live, Role},
};

/// The words of each topic, in the order that they were told.
type Topics = Vec<(&'static str, String)>;

#[derive(Clone, Default)]
struct Speech {
    this_frame: Topics,
    last_frame: Topics,
    /// What was said last.
    said: String,
}

fn id() -> egui::Id {
    egui::Id::new("speech")
}

/// Has these words spoken, unless they are what `topic` had in the last frame.
pub fn tell(ctx: &egui::Context, topic: &'static str, words: impl Into<String>) {
    let told = (topic, words.into());
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Speech>(id()).this_frame.push(told));
}

/// Puts this frame's news in the one node that screen readers watch.
pub fn speak(ctx: &egui::Context) {
    let said = ctx.data_mut(|data| {
        let speech = data.get_temp_mut_or_default::<Speech>(id());
        let news = speech.this_frame.iter().filter(|told| !speech.last_frame.contains(told));
        let news: Vec<&str> = news.map(|(_, words)| words.as_str()).collect();
        if !news.is_empty() {
            speech.said = news.join(" ");
        }
        speech.last_frame = std::mem::take(&mut speech.this_frame);
        speech.said.clone()
    });
    ctx.accesskit_node_builder(id(), |node| {
        node.set_role(Role::Status);
        node.set_live(Live::Polite);
        node.set_label(said);
    });
}
