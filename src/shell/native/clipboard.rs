//! The system clipboard, by way of bevy_egui's, which speaks Wayland too.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use crate::shell::{FromSystem, ToSystem};

const UNAVAILABLE: &str = "The clipboard is unavailable";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, serve.run_if(on_message::<ToSystem>));
}

fn serve(
    mut requests: MessageReader<ToSystem>,
    mut answers: MessageWriter<FromSystem>,
    mut clipboard: ResMut<EguiClipboard>,
) {
    for request in requests.read() {
        if let ToSystem::Copy(text) = request {
            clipboard.set_text(text);
        }
        // Copying never reports a failure. Only reading shows whether there is a clipboard.
        answers.write(answer(request, clipboard.get_text()));
    }
}

fn answer(request: &ToSystem, content: Option<String>) -> FromSystem {
    match (request, content) {
        (_, None) => FromSystem::Failed(UNAVAILABLE.into()),
        (ToSystem::Copy(_), Some(_)) => FromSystem::Copied,
        (ToSystem::Paste, Some(text)) => FromSystem::Pasted(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_clipboard_is_reported() {
        for request in [ToSystem::Copy("3o!".into()), ToSystem::Paste] {
            assert_eq!(answer(&request, None), FromSystem::Failed(UNAVAILABLE.into()));
        }
    }
}
