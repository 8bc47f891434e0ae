//! What a challenge asks: its title, its task and its budget.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};
use lifelab_core::{
    formats,
    model::{
        BuiltIn, Challenge, Document,
        achievements::Achievements,
        campaign::{self, CHAPTERS, Level, daily, levels},
        draft::Draft,
    },
};

use super::{drawing::Drawing, hints::Help, is_track};
use crate::app::{
    actions::Action,
    progress::PlayerProgress,
    ui::{Embedded, Panel, arrangement::Arrangement, reel::Reel, theme, widgets},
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
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut help: ResMut<Help>,
    mut product: Local<Product>,
    drawing: Res<Drawing>,
    progress: Res<PlayerProgress>,
    embedded: Option<Res<Embedded>>,
) {
    let document = panel.grid.document().clone();
    let Some(challenge) = &document.challenge else { return };
    let is_narrow = Arrangement::of(ui.ctx()) == Arrangement::PuzzleSheet;
    // A page that embeds one challenge has nowhere else to go.
    let has_ways_out = embedded.is_none();

    if is_narrow {
        ui.horizontal(|ui| {
            if has_ways_out {
                panel.icon_button(ui, Action::Challenges);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if has_ways_out {
                    panel.icon_button(ui, Action::LeaveChallenge);
                }
                help.button(ui, challenge);
                ui.with_layout(Layout::top_down(Align::Min), |ui| title(ui, &document, 18.0));
            });
        });
    } else {
        if has_ways_out {
            panel.buttons(ui, &[Action::Challenges, Action::LeaveChallenge]);
            ui.add_space(8.0);
        }
        title(ui, &document, 24.0);
    }

    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        ui.horizontal_top(|ui| {
            // The picture of an object that is being tracked down would be the answer, and a
            // challenge with parts only asks to leave what it has given.
            if let Some((apgcode, count)) = challenge.goals.iter().find_map(|goal| goal.product())
                && !is_track(&document)
                && !challenge.has_parts()
            {
                product.show(ui, apgcode, count);
            }
            ui.vertical(|ui| task(ui, &document));
        });
        if !is_narrow {
            ui.add_space(4.0);
        }
        budget(ui, challenge, drawing.score);
        scores(ui, challenge, &document, &progress);
    });
}

/// The title, under its place in the chapter if it has one.
fn title(ui: &mut Ui, document: &Document, size: f32) {
    let mut title = document.notes.name.clone().unwrap_or("A challenge".into());
    let mut place = campaign::index_of(document).and_then(place_in_chapter);
    if let Some(BuiltIn::Challenge(name)) = &document.built_in
        && let Some(date) = daily::date_of(name)
    {
        title = date.format("%A %-d %B").to_string();
        place = Some(date.format("A puzzle a day, %Y").to_string());
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if let Some(place) = place {
            ui.add(egui::Label::new(RichText::new(place).small().color(theme::ACCENT)).truncate());
        } else if Arrangement::of(ui.ctx()) == Arrangement::PuzzleSheet {
            // This brings the title level with the buttons beside it.
            ui.add_space((widgets::height(ui) - size) / 2.0 - 2.0);
        }
        let size = size_to_fit(ui, &title, size);
        ui.add(egui::Label::new(RichText::new(title).size(size)).truncate());
    });
}

/// The largest size of type, up to `size`, at which `title` fits the line.
fn size_to_fit(ui: &Ui, title: &str, size: f32) -> f32 {
    const SMALLEST: f32 = 13.0;
    let width = widgets::text_width(ui, title, egui::FontId::proportional(size));
    (size * ui.available_width() / (width + 4.0)).floor().clamp(SMALLEST, size)
}

/// Such as "First steps, 2 of 6".
fn place_in_chapter(index: usize) -> Option<String> {
    let chapter = levels()[index].chapter;
    let count = |some: &[Level]| some.iter().filter(|level| level.chapter == chapter).count();
    let title = CHAPTERS[chapter?].title;
    Some(format!("{title}, {} of {}", count(&levels()[..=index]), count(levels())))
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
            let times = format!("×{count}");
            ui.painter().text(place.right_bottom(), corner, times, font, theme::WARNING);
        }
    }
}

fn task(ui: &mut Ui, document: &Document) {
    let lines: Vec<String> = document.notes.prose().take(MAX_TASK_LINES).collect();
    let task = format!("{:.MAX_TASK_CHARACTERS$}", lines.join(" "));
    let task = theme::for_this_screen(ui, &task);
    ui.add(egui::Label::new(RichText::new(task).size(15.0)).wrap());
}

fn budget(ui: &mut Ui, challenge: &Challenge, used: u64) {
    let words = format!("{used} of {} used", challenge.counted(challenge.budget));
    ui.horizontal_wrapped(|ui| {
        if challenge.budget <= MOST_PIPS {
            pips(ui, challenge, used);
        }
        ui.label(RichText::new(words).size(13.0).weak());
    });
}

/// The scores to aim at: the par, the player's best, and a friend's.
fn scores(ui: &mut Ui, challenge: &Challenge, document: &Document, achieved: &Achievements) {
    // A challenge that is being written has no par yet.
    if challenge.is_guided || Draft::is_on(document) {
        return;
    }
    let mut words = format!("Three stars for {}", challenge.counted(challenge.par));
    if let Some(BuiltIn::Challenge(title)) = &document.built_in
        && let Some(win) = achieved.wins.get(title)
    {
        words += &format!(" · your best is {}", win.cells);
    }
    let tip = if challenge.is_proved {
        "It is proved that fewer cannot do it"
    } else {
        "That is the best that is known. Fewer may be possible"
    };
    ui.label(RichText::new(words).size(13.0).weak()).on_hover_text(tip);

    if let Some(rival) = document.notes.rival() {
        let can_be_beaten = rival > challenge.par || !challenge.is_proved;
        let verb = if can_be_beaten { "beat" } else { "match" };
        let words =
            format!("A friend did it with {}. Can you {verb} that?", challenge.counted(rival));
        ui.label(RichText::new(words).size(13.0).color(theme::WARNING));
    }
}

/// A small square for each cell of the budget, lit if that cell is used. Those past the par are yellow.
fn pips(ui: &mut Ui, challenge: &Challenge, used: u64) {
    let budget = challenge.budget;
    let size = vec2(PIP_PITCH * budget as f32, LINE_HEIGHT);
    let (place, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    for pip in 0..budget {
        let centre = place.left_center() + vec2(PIP / 2.0 + PIP_PITCH * pip as f32, 0.0);
        let lit = if pip < challenge.par { theme::ACCENT } else { theme::WARNING };
        let ink = if pip < used { lit } else { theme::OUTLINE };
        // One that is not used is smaller, so that it differs by more than its colour.
        let side = if pip < used { PIP } else { PIP / 2.0 };
        ui.painter().rect_filled(egui::Rect::from_center_size(centre, vec2(side, side)), 2, ink);
    }
}
