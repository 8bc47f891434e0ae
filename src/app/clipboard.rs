//! What comes in from other programs: pasted text, dropped files and links.

use std::path::PathBuf;

use bevy::prelude::*;
use lifelab_core::{marking::holds_papers, model::link};

use super::{actions::Action, board_area::BoardArea, papers::Papers, phase::Phase};
use crate::{
    play::{EditorRequest, FileRequest, Notice, PlaybackRequest, Request, Severity, Source},
    shell::{FromSystem, ToSystem, WishForLessMotion},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ToSystem>()
        .add_message::<FromSystem>()
        .init_resource::<Recipient>()
        .add_observer(ask_for_text)
        .add_systems(PreUpdate, receive.in_set(Phase::Input));
}

/// Who gets the next text or file. This is remembered because the clipboard may answer frames later.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Recipient {
    /// A pattern floats over the board, ready to be placed.
    #[default]
    Editor,
    /// A pattern replaces the board.
    Board,
    /// A dialog that reads `FromSystem` itself, for as long as it is open.
    Dialog,
    /// The table of marks, for as long as it is open.
    Marking,
}

fn ask_for_text(
    action: On<Action>,
    mut recipient: ResMut<Recipient>,
    mut system: MessageWriter<ToSystem>,
) {
    *recipient = match *action {
        Action::Paste => Recipient::Editor,
        Action::OpenClipboard => Recipient::Board,
        _ => return,
    };
    system.write(ToSystem::Paste);
}

fn receive(
    mut messages: MessageReader<FromSystem>,
    recipient: Res<Recipient>,
    area: Res<BoardArea>,
    less_motion: Res<WishForLessMotion>,
    mut requests: MessageWriter<Request>,
    mut papers: MessageWriter<Papers>,
) {
    let messages: Vec<FromSystem> = messages.read().cloned().collect();
    // Files that are dropped along with a hand-in are pupils' too, whatever they turn out to be.
    let dropped = dropped_files(&messages);
    let is_for_the_class = match *recipient {
        Recipient::Marking => !dropped.is_empty(),
        Recipient::Dialog => false,
        Recipient::Editor | Recipient::Board => dropped.iter().any(|path| holds_papers(path)),
    };
    if is_for_the_class {
        papers.write(Papers::Files(dropped));
    }
    for message in messages {
        let request: Request = match (message, *recipient) {
            (FromSystem::Dropped(_), _) if is_for_the_class => continue,
            (FromSystem::Copied, _) => {
                Notice::new(Severity::Info, "Copied to the clipboard").into()
            }
            (FromSystem::Failed(why), _) => Notice::new(Severity::Error, why).into(),
            (FromSystem::Link(link), _) if link::names_a_stop(&link) && !less_motion.0 => {
                requests.write(FileRequest::Open(Source::Text(link)).into());
                PlaybackRequest::Start.into()
            }
            (FromSystem::Link(link), _) => FileRequest::Open(Source::Text(link)).into(),
            (FromSystem::Quit, _) | (_, Recipient::Dialog) => continue,
            // The dialog is about the board that it was opened on.
            (FromSystem::Dropped(_), _) if area.blocked => {
                Notice::new(Severity::Info, "Close the dialog, and drop the file again").into()
            }
            (FromSystem::Dropped(path), _) => FileRequest::Open(Source::File(path)).into(),
            (FromSystem::Pasted(text), _) if text.is_empty() => {
                Notice::new(Severity::Warning, "The clipboard holds no text").into()
            }
            (FromSystem::Pasted(text), Recipient::Marking) => {
                papers.write(Papers::Text(text));
                continue;
            }
            (FromSystem::Pasted(text), Recipient::Editor) => {
                EditorRequest::Float(Source::Text(text)).into()
            }
            (FromSystem::Pasted(text), Recipient::Board) => {
                FileRequest::Open(Source::Text(text)).into()
            }
        };
        requests.write(request);
    }
}

fn dropped_files(messages: &[FromSystem]) -> Vec<PathBuf> {
    let path_in = |message: &FromSystem| match message {
        FromSystem::Dropped(path) => Some(path.clone()),
        _ => None,
    };
    messages.iter().filter_map(path_in).collect()
}
