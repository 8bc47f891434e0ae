//! The bar above a challenge: its title, its task and its budget.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats,
    life::number::counted,
    model::{
        Challenge, Document,
        campaign::{self, CHAPTERS, Level, levels},
    },
};

use super::hints::Help;
use crate::app::{
    actions::Action,
    ui::{Panel, reel::Reel, theme, widgets},
};

/// The side of the picture of the object to make, in points.
const PICTURE: f32 = 46.0;
/// A task comes from a file, and a longer one would fill the screen.
const MAX_TASK_LINES: usize = 20;
const MAX_TASK_CHARACTERS: usize = 600;
/// A budget of up to this many cells is drawn as a row of small squares.
const MOST_PIPS: u64 = 16;
/// The side of one such square, and the distance from one to the next, in points.
const PIP: f32 = 9.0;
const PIP_PITCH: f32 = 11.0;
const LINE_HEIGHT: f32 = 18.0;

/// The picture of the object that a challenge asks for. It is kept from frame to frame.
#[derive(Default)]
pub(super) struct Product {
    apgcode: String,
    picture: Option<Reel>,
}

pub(super) fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut help: ResMut<Help>,
    mut product: Local<Product>,
) {
    let document = panel.grid.document().clone();
    let Some(challenge) = &document.challenge else { return };
    // A panel remembers its height, so each challenge has a panel of its own.
    let bar = egui::Panel::top(egui::Id::new(("challenge", &document.notes.name)));
    bar.resizable(false).frame(theme::bar(12, 7)).show(root, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                button(ui, &mut panel, Action::LeaveChallenge);
                button(ui, &mut panel, Action::Challenges);
                help.button(ui, challenge);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, &document));
            });
        });
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        ui.horizontal_top(|ui| {
            if let Some((apgcode, count)) = challenge.goals.iter().find_map(|goal| goal.product()) {
                product.show(ui, apgcode, count);
            }
            ui.vertical(|ui| {
                task(ui, &document);
                budget(ui, challenge, &document);
            });
        });
    });
}

/// A phone has room only for the icon.
fn button(ui: &mut Ui, panel: &mut Panel, action: Action) {
    if theme::is_for_fingers(ui) {
        panel.icon_button(ui, action);
    } else {
        let spec = action.spec();
        let button = ui.button(format!("{} {}", spec.icon, spec.label));
        panel.bind(widgets::named(button, spec.label), action);
    }
}

fn title(ui: &mut Ui, document: &Document) {
    let title = document.notes.name.as_deref().unwrap_or("A challenge");
    ui.add(egui::Label::new(RichText::new(title).size(18.0)).truncate());
    if let Some(index) = campaign::index_of(document)
        && !theme::is_for_fingers(ui)
    {
        ui.add(egui::Label::new(RichText::new(place_in_chapter(index)).weak()).truncate());
    }
}

/// Such as "First steps, 2 of 6".
fn place_in_chapter(index: usize) -> String {
    let chapter = levels()[index].chapter;
    let count = |some: &[Level]| some.iter().filter(|level| level.chapter == chapter).count();
    format!("{}, {} of {}", CHAPTERS[chapter], count(&levels()[..=index]), count(levels()))
}

impl Product {
    fn show(&mut self, ui: &mut Ui, apgcode: &str, count: u64) {
        if self.apgcode != apgcode {
            let loaded = formats::read(apgcode.as_bytes()).ok();
            self.picture = loaded.and_then(|loaded| Reel::new(loaded.pattern, 0.1, true));
            self.apgcode = apgcode.into();
        }
        let (place, _) = ui.allocate_exact_size(vec2(PICTURE, PICTURE), egui::Sense::hover());
        if let Some(picture) = &mut self.picture {
            picture.paint(ui, place);
        }
        if count > 1 {
            let font = egui::FontId::proportional(14.0);
            let corner = egui::Align2::RIGHT_BOTTOM;
            ui.painter().text(
                place.right_bottom(),
                corner,
                format!("×{count}"),
                font,
                theme::WARNING,
            );
        }
    }
}

fn task(ui: &mut Ui, document: &Document) {
    let lines: Vec<String> = document.notes.prose().take(MAX_TASK_LINES).collect();
    let task = format!("{:.MAX_TASK_CHARACTERS$}", lines.join(" "));
    let task = theme::for_this_screen(ui, &task);
    ui.add(egui::Label::new(RichText::new(task).size(15.0)).wrap());
}

fn budget(ui: &mut Ui, challenge: &Challenge, document: &Document) {
    let used = document.start.cells(challenge.area).map_or(0, |cells| cells.population());
    let mut words = format!("{used} of {} used", counted(challenge.budget, "cell"));
    let (par, tip) = if challenge.is_proved {
        ("par", "The par is the fewest cells that can do it, and earns three stars")
    } else {
        ("best known", "This many cells earn three stars. Fewer may be possible")
    };
    if !challenge.is_guided {
        words += &format!(" · {par} {} {}", challenge.par, icon::STAR.repeat(3));
    } else if let Some(index) = campaign::index_of(document)
        && theme::is_for_fingers(ui)
    {
        // On a phone there is no room for this beside the title.
        words += &format!(" · {}", place_in_chapter(index));
    }
    ui.horizontal_wrapped(|ui| {
        if challenge.budget <= MOST_PIPS {
            pips(ui, challenge.budget, used);
        }
        ui.label(RichText::new(words).size(13.0).weak()).on_hover_text(tip);
    });
}

/// A small square for each cell of the budget, lit if that cell is used.
fn pips(ui: &mut Ui, budget: u64, used: u64) {
    let size = vec2(PIP_PITCH * budget as f32, LINE_HEIGHT);
    let (place, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    for pip in 0..budget {
        let centre = place.left_center() + vec2(PIP / 2.0 + PIP_PITCH * pip as f32, 0.0);
        let ink = if pip < used { theme::ACCENT } else { theme::HOVERED };
        ui.painter().rect_filled(egui::Rect::from_center_size(centre, vec2(PIP, PIP)), 2, ink);
    }
}
