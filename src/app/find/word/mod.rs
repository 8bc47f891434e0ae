//! Write a word: a scatter of cells that turns into a name.
//!
//! This file has the dialog, and what can be done with a scatter. `writing` finds and shows one.

mod writing;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    export::{self, Export, ExportKind, Framing},
    life::{Engine, EngineOptions, Progress, Rect, job},
    model::{Document, Mode, Snapshot, hidden_word, link::Sharing},
};

use self::writing::{Wish, Writing};
use super::film::Film;
use crate::{
    app::{
        actions::Action,
        phase::Phase,
        settings::Settings,
        share,
        ui::{AddUi, Panel, Slot, file_dialog::FileDialog, result, widgets},
    },
    play::{Asker, FileRequest, Grid, Notice, Playback, Severity, Source, Stop},
};

const WIDTH: f32 = 760.0;
/// The height of the question about the site's address, with its box.
const SITE_HEIGHT: f32 = 90.0;
/// The empty cells that are shown round a scatter on the board.
const VIEW_MARGIN: i64 = 2;
const GIF_NAME: &str = "a-hidden-word.gif";
const GIF_FRAME_MS: u32 = 500;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WordDialog>()
        .add_observer(open)
        .add_systems(PreUpdate, pause_on_the_word.in_set(Phase::Watch))
        .add_mode_ui(Mode::Life, Slot::Play, show_button)
        .add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct WordDialog {
    /// The wish outlives the dialog, so that one can come back to the same scatter.
    wish: Wish,
    /// There is one while the dialog is open.
    writing: Option<Writing>,
    /// The site's address as it is typed, once a link needs it. Only a desktop has to ask.
    typed_site: Option<String>,
}

/// What the user can do with a finished scatter.
#[derive(Clone, Copy)]
enum Use {
    Play,
    Link,
    Gif,
}

fn show_button(InMut(ui): InMut<Ui>, mut panel: Panel) {
    panel.buttons(ui, &[Action::WriteWord]);
}

fn open(action: On<Action>, mut dialog: ResMut<WordDialog>) {
    if *action == Action::WriteWord {
        dialog.writing = Some(Writing::on_opening());
        dialog.typed_site = None;
    }
}

/// A hidden word lasts for one generation, so a run stops there.
fn pause_on_the_word(grid: Res<Grid>, mut playback: ResMut<Playback>) {
    let stop = hidden_word::appears_at(&grid.document().notes).map(|generation| {
        let words = "there it is! Reset hides it again, and Start lets it run on";
        Stop::with_notice(generation, Notice::new(Severity::Info, words))
    });
    playback.set_stop(Asker::Word, stop);
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut dialog: ResMut<WordDialog>,
    mut files: ResMut<FileDialog>,
    mut settings: ResMut<Settings>,
) {
    let WordDialog { wish, writing: Some(writing), typed_site } = &mut *dialog else { return };
    let mut chosen = None;
    let mut given_site = None;
    let is_open = widgets::dialog(root, "Write a word", WIDTH, |ui, height| {
        let room = if typed_site.is_some() { height - SITE_HEIGHT } else { height };
        let is_entered = writing.show(ui, wish, room);
        if let Some(typed) = typed_site {
            given_site = share::ask_for_site(ui, typed);
        }
        chosen =
            ui.add_enabled_ui(writing.scatter(wish).is_some(), |ui| buttons(ui, writing)).inner;
        if is_entered {
            chosen = Some(Use::Play);
        }
    });
    if !is_open {
        dialog.writing = None;
        return;
    }

    let Some(chosen) = chosen else { return };
    let Some(film) = writing.scatter(wish) else { return };
    let document = hidden_word::document(film.find.cells.clone(), film.find.generations);
    let view = view_of(film);
    match chosen {
        Use::Play => {
            panel.send(FileRequest::Open(Source::Document(Box::new(document), Some(view))));
            dialog.writing = None;
        }
        Use::Link => {
            if given_site.is_some() {
                settings.site = given_site;
                *typed_site = None;
            }
            let Some(site) = share::known_site(&settings) else {
                typed_site.get_or_insert_default();
                return;
            };
            let terms = Sharing { site, view, with_solution: false };
            panel.send(FileRequest::CopyLinkTo(terms, Box::new(document)));
            writing.is_link_copied = true;
        }
        Use::Gif => {
            if let Some(gif) = panel.accept(animation(&document, film.find.generations)) {
                files.save_bytes(GIF_NAME.into(), gif, panel.grid.document());
            }
            // The dialog that asks for a file's name waits until no other is open.
            dialog.writing = None;
        }
    }
}

fn buttons(ui: &mut Ui, writing: &Writing) -> Option<Use> {
    let copy = if writing.is_link_copied { "Copied" } else { "Copy link" };
    let buttons = [
        ("Put it on the board", "In place of your cells. Undo brings those back"),
        (copy, "Whoever opens it sees only the scatter, until they press Start"),
        ("Save GIF", "Save an animation in which the word appears"),
    ];
    let clicked = result::buttons(ui, &buttons)?;
    Some([Use::Play, Use::Link, Use::Gif][clicked])
}

fn view_of(film: &Film) -> Rect {
    film.bounds.expect("a word has cells").grown(VIEW_MARGIN)
}

/// A GIF that rests on the scatter, runs, and rests on the word. It has only a few small frames, so
/// it needs no job.
fn animation(scatter: &Document, generations: u32) -> Result<Vec<u8>, export::Error> {
    let no_caption = Some(String::new());
    let settings = Export {
        kind: ExportKind::Gif,
        generations: generations.into(),
        every: 1,
        style: hidden_word::STYLE,
        framing: Framing {
            delay: Some(GIF_FRAME_MS),
            caption: no_caption,
            rests_at_ends: true,
            ..default()
        },
        options: EngineOptions { engine: Engine::Step, threads: 1, ..default() },
    };
    let start = Snapshot::clone(&scatter.start);
    let include_start = true;
    let mut gif = Vec::new();
    job::finish(export::write(&mut gif, start, &settings, include_start, &Progress::default()))?;
    Ok(gif)
}
