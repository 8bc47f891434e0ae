//! The library of classic patterns.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::egui::{self, Button, RichText, TextureHandle, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{AddUi, Panel, Slot, parts::OpenPage, picture, theme, widgets};
use crate::{
    app::actions::Action,
    library::{self, Category, Entry},
    model::{Edit, Mode, Setup},
    paint::Colouring,
    play::{EditorRequest, Request, Source},
};

const THUMBNAIL: f32 = 92.0;
const CARD_WIDTH: f32 = 420.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Library>().add_observer(open).add_ui(Slot::Dialog, show);
}

fn open(action: On<Action>, mut library: ResMut<Library>, mut page: ResMut<OpenPage>) {
    if *action == Action::Library {
        (library.open, library.just_opened) = (true, true);
        // What is chosen should be seen.
        page.is_raised = false;
    }
}

fn show(InMut(root): InMut<Ui>, mut library: ResMut<Library>, mut panel: Panel) {
    if library.open {
        library.show(root, &mut panel);
    }
}

#[derive(Resource, Default)]
struct Library {
    open: bool,
    just_opened: bool,
    query: String,
    category: Option<Category>,
    thumbnails: HashMap<&'static str, Option<TextureHandle>>,
}

impl Library {
    fn show(&mut self, root: &Ui, panel: &mut Panel) {
        let open = widgets::dialog(root, "Library", 2.0 * CARD_WIDTH + 120.0, |ui, height| {
            let top = ui.cursor().top();
            self.filters(ui);
            let mut entries = library::search(&self.query);
            // A search covers every category.
            let category = self.category.filter(|_| self.query.trim().is_empty());
            entries.retain(|entry| category.is_none_or(|category| entry.category == category));

            let height = (height - (ui.cursor().top() - top)).clamp(60.0, 620.0);
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(height)
                .max_height(height)
                .show(ui, |ui| {
                    if entries.is_empty() {
                        ui.weak("No pattern matches. Try another word.");
                    }
                    let columns = ((ui.available_width() / CARD_WIDTH) as usize).max(1);
                    for row in entries.chunks(columns) {
                        ui.columns(columns, |columns| {
                            columns
                                .iter_mut()
                                .zip(row)
                                .for_each(|(ui, entry)| self.card(ui, entry, panel))
                        });
                    }
                });
        });
        self.open &= open;
    }

    fn filters(&mut self, ui: &mut Ui) {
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
        let (shown, chosen) = (self.category.map_or("All", Category::label), &mut self.category);
        let mut categories = |ui: &mut Ui| {
            ui.selectable_value(chosen, None, "All");
            for category in Category::ALL {
                ui.selectable_value(chosen, Some(category), category.label());
            }
        };
        if theme::is_for_fingers(ui) {
            widgets::drop_down(ui, "Category", shown, "The kind of pattern", categories);
        } else {
            ui.horizontal_wrapped(|ui| categories(ui));
        }
    }

    fn card(&mut self, ui: &mut Ui, entry: &'static Entry, panel: &mut Panel) {
        theme::well().inner_margin(10).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                let (place, _) =
                    ui.allocate_exact_size(vec2(THUMBNAIL, THUMBNAIL + 6.0), egui::Sense::hover());
                if ui.is_rect_visible(place)
                    && let Some(picture) = self
                        .thumbnails
                        .entry(&entry.name)
                        .or_insert_with(|| thumbnail(ui.ctx(), entry))
                {
                    let size =
                        picture.size_vec2() * (THUMBNAIL / picture.size_vec2().max_elem()).min(1.0);
                    egui::Image::new(&*picture)
                        .paint_at(ui, egui::Rect::from_center_size(place.center(), size));
                }
                ui.add_space(4.0);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    let is_narrow = theme::is_for_fingers(ui);
                    egui::Sides::new().height(26.0).shrink_left().truncate().show(
                        ui,
                        |ui| ui.label(RichText::new(&entry.name).size(16.0)),
                        |ui| {
                            if !is_narrow {
                                self.buttons(ui, entry, panel)
                            }
                        },
                    );
                    ui.add(egui::Label::new(RichText::new(&entry.about).size(13.0)).wrap());
                    let credit =
                        entry.discoverer.as_ref().map_or(String::new(), |who| format!(" · {who}"));
                    widgets::note(ui, format!("{}{credit}", entry.category.label()));
                    if is_narrow {
                        ui.horizontal(|ui| self.buttons(ui, entry, panel));
                    }
                });
            });
        });
    }

    fn buttons(&mut self, ui: &mut Ui, entry: &Entry, panel: &mut Panel) {
        let pattern = || Box::new(entry.pattern.clone());
        if widgets::button(ui, icon::STAMP, "Stamp", "Add it to the board, where you click") {
            panel.send(EditorRequest::Float(Source::Pattern(pattern())));
            self.open = false;
        }
        if ui
            .add(Button::new("Load").fill(theme::SELECTED))
            .on_hover_text("Replace the board with it")
            .clicked()
        {
            panel.send(Request::SetMode(Mode::Life));
            panel.send(Edit::Preset(pattern()));
            self.open = false;
        }
    }
}

fn thumbnail(ctx: &egui::Context, entry: &Entry) -> Option<TextureHandle> {
    let snapshot = Setup::default().build(Some(entry.pattern.clone())).ok()?.snapshot;
    let image = picture::of(&snapshot, snapshot.bounds()?, [THUMBNAIL; 2], Colouring::Plain);
    Some(ctx.load_texture(&entry.name, image, egui::TextureOptions::NEAREST))
}
