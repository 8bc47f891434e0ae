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
    library,
    library::Category,
    model::{Edit, Mode},
    platform::{folders, in_plain_words},
};

use self::{card::Verb, cards::Cards, shelves::Shelves};
use super::ui::{AddUi, Panel, Slot, file_dialog::FileDialog, parts::OpenPage, theme, widgets};
use crate::{
    app::{
        actions::Action,
        settings::{PatternId, Settings},
    },
    play::{EditorRequest, FileRequest, Files, Notice, Request, Severity, Source},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Library>()
        .init_resource::<Cards>()
        .add_plugins((chooser::plugin, hotbar::plugin))
        .add_observer(open)
        .add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Library {
    is_open: bool,
    just_opened: bool,
    query: String,
    tab: Tab,
    shelves: Shelves,
    /// What the query and the tab come to, with those and the number of files that it was for.
    listed: Option<((String, Tab, usize), Vec<PatternId>)>,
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
    (files, settings): (Res<Files>, Res<Settings>),
) {
    if *action == Action::Library {
        (library.is_open, library.just_opened, library.listed) = (true, true, None);
        library.shelves = Shelves::list(files.my_patterns(), &settings.folders);
        *cards = Cards::default();
        // What is chosen should be seen.
        page.is_raised = false;
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut library: ResMut<Library>,
    mut cards: ResMut<Cards>,
    mut panel: Panel,
    (mut settings, mut files): (ResMut<Settings>, ResMut<FileDialog>),
) {
    if !library.is_open {
        return;
    }
    library.shelves.update();
    let mut chosen = None;
    library.is_open = widgets::dialog(root, "Library", 2.0 * card::WIDTH + 120.0, |ui, height| {
        let top = ui.cursor().top();
        library.search_box(ui);
        if library.tabs(ui, &mut settings.folders) {
            files.add_folder(panel.grid.document());
            ui.close();
        }
        let height = (height - (ui.cursor().top() - top)).clamp(60.0, 620.0);
        let (moves, emptiness) = (library.tab == Tab::Showpieces, library.emptiness());
        library.list();
        let Library { listed: Some((_, listed)), shelves, .. } = &*library else { return };
        card::grid(ui, height, listed.len(), emptiness, |ui, index| {
            let id = &listed[index];
            let state = card::State {
                moves,
                is_favourite: Some(settings.favourites.contains(id)),
                can_delete: shelves.is_own(id),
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
    library.is_open &= !matches!(verb, Verb::Stamp | Verb::Load);
}

fn stamp(id: &PatternId, panel: &mut Panel) {
    let source = match id {
        PatternId::File(path) => Some(Source::File(path.clone())),
        PatternId::BuiltIn(name) => (panel.accept(library::find(name)))
            .map(|entry| Source::Pattern(Box::new(entry.pattern.clone()))),
    };
    source.into_iter().for_each(|source| panel.send(EditorRequest::Float(source)));
}

impl Library {
    fn search_box(&mut self, ui: &mut Ui) {
        let hint = format!("{} Search by name, kind or discoverer", icon::MAGNIFYING_GLASS);
        let edit = egui::TextEdit::singleline(&mut self.query).hint_text(hint);
        let search = widgets::text_box(ui, "Search", edit.desired_width(f32::INFINITY)).response;
        // On a phone the keyboard would cover the list.
        if !ui.is_sizing_pass()
            && std::mem::take(&mut self.just_opened)
            && !theme::is_for_fingers(ui)
        {
            search.request_focus();
        }
    }

    /// Says whether another folder is wanted.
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
                    (self.tab, self.query) = (tab.clone(), String::new());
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
        let key = (self.query.trim().to_owned(), self.tab.clone(), self.shelves.files());
        if self.listed.as_ref().is_some_and(|(known, _)| *known == key) {
            return;
        }
        // A search covers everything.
        let tab = key.0.is_empty().then_some(&self.tab);
        let built_in = library::search(&key.0).into_iter().filter(|entry| match tab {
            None | Some(Tab::All) => true,
            Some(Tab::Showpieces) => entry.is_showpiece,
            Some(Tab::Category(category)) => entry.category == *category,
            Some(Tab::Folder(_)) => false,
        });
        let shelves = (self.shelves.iter())
            .filter(|shelf| tab.is_none_or(|tab| *tab == Tab::Folder(shelf.folder.clone())));
        let files = shelves.flat_map(|shelf| shelf.search(&key.0)).map(PatternId::File);
        let listed =
            built_in.map(|entry| PatternId::BuiltIn(entry.name.clone())).chain(files).collect();
        self.listed = Some((key, listed));
    }

    /// What to say when there is nothing to list.
    fn emptiness(&self) -> &'static str {
        match &self.tab {
            _ if self.shelves.is_listing() => "Looking through the folders…",
            _ if !self.query.trim().is_empty() => "No pattern matches. Try another word.",
            Tab::Folder(folder) if self.shelves.is_own(&PatternId::File(folder.clone())) => {
                "Select some cells on the board and press Keep, and they will be here."
            }
            _ => "There is no pattern file in this folder.",
        }
    }
}
