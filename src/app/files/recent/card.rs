//! One board of File > Recent: its picture, its title, and the buttons to open and to remove it.

use std::path::{Path, PathBuf};

use bevy::platform::collections::HashMap;
use bevy_egui::egui::{self, Button, RichText, Sense, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats::printable,
    life::number::{counted, with_commas},
    model::{Moment, written::Limits},
};

use super::Shelf;
use crate::{
    app::ui::{reel::Reel, theme, widgets},
    play::{Task, read_stored},
};

/// A card's usual and least width, with the gap beside it, in points.
pub const WIDTH: f32 = 164.0;
pub const NARROWEST: f32 = 150.0;
const PICTURE_HEIGHT: f32 = 96.0;
const TEXT_HEIGHT: f32 = 38.0;
const PADDING: f32 = 6.0;
/// A board that needs more memory than this gets no picture.
const LIMITS: Limits = Limits { listed_cells: None, memory_mib: Some(64) };
/// No more files than this are read at a time.
const MOST_READING: usize = 3;

pub fn height(ui: &Ui) -> f32 {
    PICTURE_HEIGHT + TEXT_HEIGHT + widgets::height(ui) + 3.0 * PADDING
}

#[derive(Clone, Copy)]
pub enum Click {
    Open,
    Remove,
}

/// The cards that have been in sight. A file is read, by a job, only when its card is.
#[derive(Default)]
pub struct Cards {
    read: HashMap<PathBuf, Card>,
    reading: HashMap<PathBuf, Task<Card>>,
    /// The card whose Delete has been clicked once.
    doomed: Option<PathBuf>,
}

#[derive(Default)]
struct Card {
    title: String,
    details: String,
    picture: Option<Reel>,
}

impl Cards {
    pub fn show(&mut self, ui: &mut Ui, path: &Path, shelf: Shelf) -> Option<Click> {
        self.read_soon(path, shelf);
        let mut unread = Card { title: "…".into(), ..Card::default() };
        let card = self.read.get_mut(path).unwrap_or(&mut unread);

        let (place, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), height(ui)), Sense::hover());
        ui.painter().rect_filled(place, 8, theme::WELL);
        let inner = place.shrink(PADDING);
        let (face, foot) = inner.split_top_bottom_at_y(inner.bottom() - widgets::height(ui));
        let face_is_clicked = card.show_face(ui, face, path);

        let is_doomed = self.doomed.as_deref() == Some(path);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(foot).id_salt(path));
        let clicked = ui.horizontal(|ui| buttons(ui, &card.title, shelf, is_doomed)).inner;
        match clicked {
            _ if face_is_clicked => Some(Click::Open),
            // A kept board exists nowhere else, so deleting it takes a second click.
            Some(Click::Remove) if shelf != Shelf::Files && !is_doomed => {
                self.doomed = Some(path.to_owned());
                None
            }
            other => other,
        }
    }

    fn read_soon(&mut self, path: &Path, shelf: Shelf) {
        self.reading.retain(|path, task| {
            let Some(card) = task.poll() else { return true };
            self.read.insert(path.clone(), card.unwrap_or_default());
            false
        });
        let is_known = self.read.contains_key(path) || self.reading.contains_key(path);
        if !is_known && self.reading.len() < MOST_READING {
            let own_path = path.to_owned();
            let task = Task::spawn(async move |_| Card::read(&own_path, shelf));
            self.reading.insert(path.to_owned(), task);
        }
    }
}

impl Card {
    fn read(path: &Path, shelf: Shelf) -> Self {
        let file_name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let Ok(document) = read_stored(path, LIMITS) else {
            let title = if shelf == Shelf::Files { file_name } else { "A board".into() };
            return Self { title, details: "No picture".into(), picture: None };
        };
        let title = match &document.notes.name {
            _ if shelf == Shelf::Files => file_name,
            Some(name) => name.clone(),
            None => "Untitled".into(),
        };
        let mut details = counted(document.start.population(), document.start.subject().noun());
        if !document.is_at_start() {
            details += &format!(", run to {}", with_commas(document.current.generation()));
        }
        // People know a board by how they drew it, and not by the ash that it became.
        let picture = Reel::new(document.to_pattern(Moment::Start), 0.15, false);
        Self { title, details, picture }
    }

    /// Paints the picture and the words, and says whether they were clicked.
    fn show_face(&mut self, ui: &mut Ui, place: egui::Rect, path: &Path) -> bool {
        let (picture_place, text_place) = place.split_top_bottom_at_y(place.top() + PICTURE_HEIGHT);
        if let Some(picture) = &mut self.picture {
            picture.paint(ui, picture_place);
        }
        let text_ui =
            &mut ui.new_child(UiBuilder::new().max_rect(text_place).id_salt((path, "text")));
        text_ui.spacing_mut().item_spacing.y = 0.0;
        text_ui.add_space(4.0);
        text_ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.add(egui::Label::new(&self.title).truncate());
            ui.add(egui::Label::new(RichText::new(&self.details).small().weak()).truncate());
        });
        ui.interact(picture_place, ui.id().with((path, "picture")), Sense::CLICK).clicked()
    }
}

fn buttons(ui: &mut Ui, title: &str, shelf: Shelf, is_doomed: bool) -> Option<Click> {
    if is_doomed {
        let words = RichText::new(format!("{} Delete for good", icon::TRASH)).color(theme::ERROR);
        let button = widgets::sized(ui, ui.available_width(), Button::new(words));
        return widgets::named(button, "Delete for good").clicked().then_some(Click::Remove);
    }
    let side = widgets::height(ui);
    let width = ui.available_width() - side - ui.spacing().item_spacing.x;
    let open = widgets::sized(ui, width, Button::new("Open"));
    let open = widgets::named(open, &format!("Open {title}")).on_hover_text("Put it on the board");

    let (glyph, verb, tip) = match shelf {
        Shelf::Files => (icon::X, "Forget", "Take it off this list. The file stays"),
        Shelf::Kept(_) => (icon::TRASH, "Delete", "Delete this board"),
    };
    let remove = widgets::sized(ui, side, Button::new(glyph));
    let remove = widgets::named(remove, &format!("{verb} {title}")).on_hover_text(tip);

    if open.clicked() {
        Some(Click::Open)
    } else if remove.clicked() {
        Some(Click::Remove)
    } else {
        None
    }
}
