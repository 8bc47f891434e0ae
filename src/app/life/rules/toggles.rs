//! Making a rule by switching births and survivals on and off.

use bevy_egui::egui::{self, Button, Ui};
use lifelab_core::life::{LifeLike, Neighbourhood, Rule};

use crate::app::ui::widgets;

const NEIGHBOURHOODS: [(Neighbourhood, &str, &str); 3] = [
    (Neighbourhood::Moore, "Eight", "All the cells round it"),
    (Neighbourhood::Hexagonal, "Six", "On hexagons"),
    (Neighbourhood::VonNeumann, "Four", "Above, below, left and right"),
];
/// The most dying states that the slider offers. More can be typed.
const MOST_DYING: u16 = 24;
/// Every rule has these two states, besides any dying ones.
const DEAD_AND_ALIVE: u16 = 2;
/// The bit for no neighbours in a set of counts.
const NO_NEIGHBOURS: u16 = 1;
/// A row has room for the counts 0 to 8, with this gap between them.
const BUTTONS: f32 = 9.0;
const GAP: f32 = 3.0;

/// Gives the rule that a click has made. Shows nothing if counts alone do not describe `rule`.
pub fn show(ui: &mut Ui, rule: &Rule) -> Option<Rule> {
    let written = rule.as_written()?;
    let (old_birth, old_survival) = written.counts()?;
    let mut birth = old_birth;
    let mut survival = old_survival;
    let mut neighbourhood = written.neighbourhood();
    let mut dying = written.states() - DEAD_AND_ALIVE;

    counts(ui, "Born", "An empty cell comes alive", &mut birth, neighbourhood);
    counts(ui, "Survives", "A live cell stays alive", &mut survival, neighbourhood);
    let chosen = widgets::row(ui, "Sees", |ui| widgets::choice(ui, neighbourhood, &NEIGHBOURHOODS));
    neighbourhood = chosen.unwrap_or(neighbourhood);
    widgets::row(ui, "Fades", |ui| {
        let slider =
            egui::Slider::new(&mut dying, 0..=MOST_DYING).clamping(egui::SliderClamping::Edits);
        widgets::slider(ui, "Fades", 84.0, slider).on_hover_text(
            "The generations that a dying cell lingers, in which nothing is born there",
        );
        ui.label(if dying == 0 { "at once".into() } else { format!("over {dying}") });
    });

    // Fading does not go with birth on no neighbours, so whichever was just chosen wins.
    if birth & NO_NEIGHBOURS != 0 && dying > 0 {
        if old_birth & NO_NEIGHBOURS != 0 {
            birth &= !NO_NEIGHBOURS;
        } else {
            dying = 0;
        }
    }
    let states = dying + DEAD_AND_ALIVE;
    let is_changed = birth != old_birth
        || survival != old_survival
        || neighbourhood != written.neighbourhood()
        || states != written.states();
    is_changed.then(|| LifeLike::totalistic(birth, survival, states, neighbourhood).into())
}

/// A row of buttons, each of which switches one number of neighbours in `counts` on or off.
fn counts(ui: &mut Ui, label: &str, meaning: &str, counts: &mut u16, neighbourhood: Neighbourhood) {
    widgets::row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let width = ((ui.available_width() - (BUTTONS - 1.0) * GAP) / BUTTONS).floor();
        for count in 0..=neighbourhood.size() {
            let button = Button::new(count.to_string()).selected(*counts >> count & 1 == 1);
            let button =
                widgets::named(widgets::sized(ui, width, button), &format!("{label} with {count}"));
            let plural = if count == 1 { "" } else { "s" };
            let tip = format!("{meaning} with {count} live neighbour{plural}");
            if button.on_hover_text(tip).clicked() {
                *counts ^= 1 << count;
            }
        }
    });
}
