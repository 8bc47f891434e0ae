//! The library: the built-in patterns, the user's own, and folders of files.

mod card;
mod cards;
mod chooser;
mod hotbar;
mod shelves;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    library::{self, Category},
    model::{Edit, Mode},
    platform::{folders, in_plain_words},
};

use self::{card::Verb, cards::Cards, shelves::Shelves};
use super::ui::{AddUi, Panel, Slot, file_dialog::FileDialog, parts::OpenPage, theme, widgets};
use crate::{
    app::{
        actions::Action,
        phase::Phase,
        settings::{PatternId, Settings},
    },
    play::{EditorRequest, FileRequest, Files, Notice, Request, Severity, Source},
};

const WIDTH: f32 = 2.0 * card::WIDTH + 120.0;
const MIN_LIST_HEIGHT: f32 = 60.0;
const MAX_LIST_HEIGHT: f32 = 620.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Library>()
        .init_resource::<Cards>()
        .add_plugins((chooser::plugin, hotbar::plugin))
        .add_observer(open)
        .add_systems(Update, take_results.in_set(Phase::React))
        .add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Library {
    is_open: bool,
    /// Whether the search box has yet to be given the keyboard.
    just_opened: bool,
    query: String,
    tab: Tab,
    shelves: Shelves,
    /// The patterns on show.
    listed: Vec<PatternId>,
    /// What they were listed for. They are listed again only when that changes.
    listed_for: Option<Question>,
}

/// All that decides which patterns are on show.
#[derive(PartialEq)]
struct Question {
    query: String,
    tab: Tab,
    file_count: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Showpieces,
    All,
    Category(Category),
    /// The user's own patterns, Golly's, or a folder that was added.
    Folder(PathBuf),
}

fn open(
    action: On<Action>,
    mut library: ResMut<Library>,
    mut page: ResMut<OpenPage>,
    mut cards: ResMut<Cards>,
    files: Res<Files>,
    settings: Res<Settings>,
) {
    if *action == Action::Library {
        library.is_open = true;
        library.just_opened = true;
        library.listed_for = None;
        library.shelves = Shelves::list(files.my_patterns(), &settings.folders);
        *cards = Cards::default();
        // On a phone, the raised sheet would hide the pattern that is chosen.
        page.is_raised = false;
    }
}

/// This also runs while the library is closed, since a job whose result nobody takes keeps the
/// window from resting.
fn take_results(mut library: ResMut<Library>, mut cards: ResMut<Cards>) {
    library.shelves.update();
    cards.update();
}

fn show(
    InMut(root): InMut<Ui>,
    mut library: ResMut<Library>,
    mut cards: ResMut<Cards>,
    mut panel: Panel,
    mut settings: ResMut<Settings>,
    mut files: ResMut<FileDialog>,
) {
    if !library.is_open {
        return;
    }
    let mut chosen = None;
    library.is_open = widgets::dialog(root, "Library", WIDTH, |ui, height| {
        let top = ui.cursor().top();
        library.search_box(ui);
        if library.tabs(ui, &mut settings.folders) {
            files.add_folder(panel.grid.document());
            ui.close();
        }
        let used = ui.cursor().top() - top;
        let height = (height - used).clamp(MIN_LIST_HEIGHT, MAX_LIST_HEIGHT);
        library.list();
        card::grid(ui, height, library.listed.len(), library.emptiness(), |ui, index| {
            let id = &library.listed[index];
            let state = card::State {
                moves: library.tab == Tab::Showpieces,
                is_favourite: Some(settings.favourites.contains(id)),
                can_delete: matches!(id, PatternId::File(path) if library.shelves.is_own(path)),
            };
            if let Some(verb) = cards.of(id).show(ui, state) {
                chosen = Some((verb, id.clone()));
            }
        });
    });
    let Some((verb, id)) = chosen else { return };
    match (verb, &id) {
        (Verb::Stamp, _) => stamp(&id, &mut panel),
        (Verb::Load, PatternId::File(path)) => {
            panel.send(FileRequest::Open(Source::File(path.clone())))
        }
        (Verb::Load, PatternId::BuiltIn(name)) => {
            if let Some(entry) = panel.accept(library::find(name)) {
                panel.send(Request::SetMode(Mode::Life));
                panel.send(Edit::Preset(Box::new(entry.pattern.clone())));
            }
        }
        (Verb::Favour, _) => hotbar::toggle(&mut settings.favourites, id),
        (Verb::Delete, PatternId::File(path)) => match folders::remove(path) {
            Ok(()) => {
                settings.favourites.retain(|favourite| *favourite != id);
                library.shelves.forget(path);
            }
            Err(error) => panel.send(Notice::new(Severity::Error, in_plain_words(&error))),
        },
        (Verb::Delete, PatternId::BuiltIn(_)) => {}
    }
    if matches!(verb, Verb::Stamp | Verb::Load) {
        library.is_open = false;
    }
}

fn stamp(id: &PatternId, panel: &mut Panel) {
    let source = match id {
        PatternId::File(path) => Source::File(path.clone()),
        PatternId::BuiltIn(name) => {
            let Some(entry) = panel.accept(library::find(name)) else { return };
            Source::Pattern(Box::new(entry.pattern.clone()))
        }
    };
    panel.send(EditorRequest::Float(source));
}

impl Library {
    fn search_box(&mut self, ui: &mut Ui) {
        let hint = format!("{} Search by name, kind or discoverer", icon::MAGNIFYING_GLASS);
        let edit = egui::TextEdit::singleline(&mut self.query).hint_text(hint);
        let search = widgets::text_box(ui, "Search", edit.desired_width(f32::INFINITY)).response;
        if self.just_opened && !ui.is_sizing_pass() {
            self.just_opened = false;
            // On a phone the keyboard would cover the list.
            if !theme::is_for_fingers(ui) {
                search.request_focus();
            }
        }
    }

    /// Shows the tabs, and says whether the user has asked to add a folder.
    fn tabs(&mut self, ui: &mut Ui, added: &mut Vec<PathBuf>) -> bool {
        let mut tabs = vec![(Tab::Showpieces, "Showpieces".to_owned()), (Tab::All, "All".into())];
        tabs.extend(Category::ALL.map(|it| (Tab::Category(it), it.label().into())));
        tabs.extend(
            self.shelves.iter().map(|it| (Tab::Folder(it.folder.clone()), it.title.clone())),
        );
        let shown = tabs.iter().find(|(tab, _)| *tab == self.tab).map_or("", |(_, title)| title);
        let mut wants_folder = false;
        let mut list = |ui: &mut Ui| {
            for (tab, title) in &tabs {
                if ui.selectable_label(self.tab == *tab && self.query.is_empty(), title).clicked() {
                    self.tab = tab.clone();
                    self.query.clear();
                }
            }
            if folders::CAN_BROWSE {
                let tip = "List a folder of pattern files here, with those under it";
                wants_folder = widgets::button(ui, icon::FOLDER_PLUS, "Add a folder", tip);
            }
            if let Tab::Folder(folder) = self.tab.clone()
                && added.contains(&folder)
                && widgets::button(ui, icon::FOLDER_MINUS, "Remove this folder", "Its files stay")
            {
                added.retain(|other| *other != folder);
                self.shelves.forget(&folder);
                self.tab = Tab::All;
            }
        };
        if theme::is_for_fingers(ui) {
            widgets::drop_down(ui, "Category", shown, "The kind of pattern", list);
        } else {
            ui.horizontal_wrapped(|ui| list(ui));
        }
        wants_folder
    }

    fn list(&mut self) {
        let query = self.query.trim();
        let file_count = self.shelves.file_count();
        let question = Some(Question { query: query.into(), tab: self.tab.clone(), file_count });
        if self.listed_for == question {
            return;
        }
        self.listed_for = question;
        // A search covers every tab.
        let is_search = !query.is_empty();
        self.listed.clear();
        for entry in library::search(query) {
            let is_on_tab = match &self.tab {
                Tab::All => true,
                Tab::Showpieces => entry.is_showpiece,
                Tab::Category(category) => entry.category == *category,
                Tab::Folder(_) => false,
            };
            if is_search || is_on_tab {
                self.listed.push(PatternId::BuiltIn(entry.name.clone()));
            }
        }
        for shelf in self.shelves.iter() {
            if is_search || self.tab == Tab::Folder(shelf.folder.clone()) {
                self.listed.extend(shelf.search(query).into_iter().map(PatternId::File));
            }
        }
    }

    /// What to say when there is nothing to list.
    fn emptiness(&self) -> &'static str {
        match &self.tab {
            _ if self.shelves.is_listing() => "Looking through the folders…",
            _ if !self.query.trim().is_empty() => "No pattern matches. Try another word.",
            Tab::Folder(folder) if self.shelves.is_own(folder) => {
                "Select some cells on the board and press Keep, and they will be here."
            }
            _ => "There is no pattern file in this folder.",
        }
    }
}
