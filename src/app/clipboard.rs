//! The system clipboard, which carries pattern text to and from other programs.

use bevy::prelude::*;

use super::{Phase, actions::Action};
use crate::simulation::{Command, Event, Notice, Severity, Source};

pub(super) fn plugin(app: &mut App) {
    app.insert_non_send(Clipboard(arboard::Clipboard::new()))
        .add_systems(RunFixedMainLoop, (paste.in_set(Phase::Act), copy.after(Phase::Apply)));
}

/// Kept for the life of the window: on X11 what was copied goes when its owner does.
struct Clipboard(Result<arboard::Clipboard, arboard::Error>);

impl Clipboard {
    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Result<T, Command> {
        let problem = |error: &arboard::Error| match error {
            arboard::Error::ContentNotAvailable => {
                Notice::new(Severity::Warning, "The clipboard holds no text").into()
            }
            error => Notice::new(Severity::Error, format!("The clipboard is unavailable: {error}"))
                .into(),
        };
        work(self.0.as_mut().map_err(|error| problem(error))?).map_err(|error| problem(&error))
    }
}

fn paste(
    mut actions: MessageReader<Action>,
    mut clipboard: NonSendMut<Clipboard>,
    mut commands: MessageWriter<Command>,
) {
    for action in actions.read() {
        let command = match action {
            Action::Paste => Command::Float,
            Action::OpenClipboard => Command::Open,
            _ => continue,
        };
        commands.write(
            clipboard
                .with(|it| it.get_text())
                .map_or_else(|notice| notice, |text| command(Source::Text(text))),
        );
    }
}

fn copy(
    mut events: MessageReader<Event>,
    mut clipboard: NonSendMut<Clipboard>,
    mut commands: MessageWriter<Command>,
) {
    for event in events.read() {
        if let Event::Copied(text) = event {
            let done = |()| Notice::new(Severity::Info, "Copied to the clipboard").into();
            commands
                .write(clipboard.with(|it| it.set_text(text)).map_or_else(|notice| notice, done));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_clipboard_is_reported() {
        let mut clipboard = Clipboard(Err(arboard::Error::ClipboardNotSupported));
        let outcome = clipboard.with(arboard::Clipboard::get_text);
        let Err(Command::Notify(Some(notice))) = outcome else { panic!("{outcome:?}") };
        assert!(notice.text.starts_with("The clipboard is unavailable"));
    }
}
