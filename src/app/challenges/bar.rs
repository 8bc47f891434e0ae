//! The bar above a challenge: its task, its budget and its hint.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats,
    life::number::counted,
    model::{
        Challenge, campaign,
        campaign::{CHAPTERS, levels},
    },
};

use super::Attempt;
use crate::app::{
    actions::Action,
    ui::{Panel, reel::Reel, theme, widgets},
};

const PICTURE: f32 = 46.0;
/// A larger budget is given only as a number.
const MOST_PIPS: u64 = 16;

pub(super) fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut attempt: ResMut<Attempt>,
    mut picture: Local<Option<(String, Option<Reel>)>>,
) {
    let document = panel.grid.document().clone();
    let Some(challenge) = &document.challenge else { return };
    egui::Panel::top(egui::Id::new(("challenge", &document.notes.name)))
        .resizable(false)
        .frame(theme::bar(12, 7))
        .show(root, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    buttons(ui, &mut panel, challenge, &mut attempt.hints.1);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let title = document.notes.name.as_deref().unwrap_or("A challenge");
                        ui.add(egui::Label::new(RichText::new(title).size(18.0)).truncate());
                        if let Some(index) =
                            campaign::index_of(&document).filter(|_| !theme::is_for_fingers(ui))
                        {
                            ui.add(
                                egui::Label::new(RichText::new(place_of(index)).weak()).truncate(),
                            );
                        }
                    });
                });
            });
            ui.spacing_mut().interact_size.y = 18.0;
            ui.horizontal_top(|ui| {
                if let Some((code, count)) = challenge.goals.iter().find_map(|goal| goal.product())
                {
                    picture.take_if(|(shown, _)| shown != code);
                    let (_, reel) = picture.get_or_insert_with(|| {
                        let pattern =
                            formats::read(code.as_bytes()).ok().map(|loaded| loaded.pattern);
                        (code.into(), pattern.and_then(|pattern| Reel::new(pattern, 0.1, true)))
                    });
                    let (place, _) =
                        ui.allocate_exact_size(vec2(PICTURE, PICTURE), egui::Sense::hover());
                    reel.iter_mut().for_each(|reel| reel.paint(ui, place));
                    if count > 1 {
                        let (words, font) = (format!("×{count}"), egui::FontId::proportional(14.0));
                        let corner = egui::Align2::RIGHT_BOTTOM;
                        ui.painter().text(
                            place.right_bottom(),
                            corner,
                            words,
                            font,
                            theme::WARNING,
                        );
                    }
                }
                ui.vertical(|ui| {
                    let task = document.notes.prose().take(20).collect::<Vec<_>>().join(" ");
                    let task = theme::for_this_screen(ui, &format!("{task:.600}"));
                    ui.add(egui::Label::new(RichText::new(task).size(15.0)).wrap());
                    let used =
                        document.start.cells(challenge.area).map_or(0, |cells| cells.population());
                    budget(ui, challenge, used, campaign::index_of(&document));
                });
            });
            if let Some(hint) = challenge.hint.as_ref().filter(|_| attempt.hints.1 > 0) {
                let hint = theme::for_this_screen(ui, &format!("{} {hint:.600}", icon::LIGHTBULB));
                ui.add(egui::Label::new(RichText::new(hint).color(theme::WARNING)).wrap());
            }
        });
}

/// "First steps, 2 of 6".
fn place_of(index: usize) -> String {
    let chapter = levels()[index].chapter;
    let count = |all: &[campaign::Level]| all.iter().filter(|it| it.chapter == chapter).count();
    format!("{}, {} of {}", CHAPTERS[chapter], count(&levels()[..=index]), count(levels()))
}

/// From right to left.
fn buttons(ui: &mut Ui, panel: &mut Panel, challenge: &Challenge, hints: &mut u8) {
    for action in [Action::LeaveChallenge, Action::Challenges] {
        let (icon, label) = (action.spec().icon, action.spec().label);
        if theme::is_for_fingers(ui) {
            panel.icon_button(ui, action);
        } else {
            panel.bind(widgets::named(ui.button(format!("{icon} {label}")), label), action);
        }
    }
    let next = match *hints {
        0 if challenge.hint.is_some() => Some(("Hint", "A nudge in the right direction", 1)),
        _ if challenge.is_guided || challenge.solution.is_empty() => None,
        0 | 1 => Some(("Show half", "Mark half of a solution on the board", 2)),
        2 => Some(("Show all", "Mark all of a solution on the board", 3)),
        _ => None,
    };
    if let Some((label, tip, asked)) = next {
        let button = ui.add(Button::new(format!("{} {label}", icon::LIGHTBULB)));
        if widgets::named(button, label).on_hover_text(tip).clicked() {
            *hints = asked;
        }
    }
}

fn budget(ui: &mut Ui, challenge: &Challenge, used: u64, level: Option<usize>) {
    ui.horizontal_wrapped(|ui| {
        if challenge.budget <= MOST_PIPS {
            let size = vec2(11.0 * challenge.budget as f32, 18.0);
            let (place, _) = ui.allocate_exact_size(size, egui::Sense::hover());
            for pip in 0..challenge.budget {
                let centre = place.left_center() + vec2(4.5 + 11.0 * pip as f32, 0.0);
                let ink = if pip < used { theme::ACCENT } else { theme::HOVERED };
                ui.painter().rect_filled(
                    egui::Rect::from_center_size(centre, vec2(9.0, 9.0)),
                    2,
                    ink,
                );
            }
        }
        let mut words = format!("{used} of {} used", counted(challenge.budget, "cell"));
        let stars = icon::STAR.repeat(3);
        match level {
            Some(level) if challenge.is_guided && theme::is_for_fingers(ui) => {
                words += &format!(" · {}", place_of(level))
            }
            _ if challenge.is_guided => {}
            _ if challenge.is_proved => words += &format!(" · par {} {stars}", challenge.par),
            _ => words += &format!(" · best known {} {stars}", challenge.par),
        }
        let tip = match challenge.is_proved {
            true => "The par is the fewest cells that can do it, and earns three stars",
            false => "This many cells earn three stars. Fewer may be possible",
        };
        ui.label(RichText::new(words).size(13.0).weak()).on_hover_text(tip);
    });
}
