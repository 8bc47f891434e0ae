//! Making a rule by switching births and survivals on and off.

use bevy_egui::egui::{self, Button, Ui};
use lifelab_core::life::{LifeLike, Neighbourhood, Rule};

use crate::app::ui::widgets;

const NEIGHBOURHOODS: [(Neighbourhood, &str, &str); 3] = [
    (Neighbourhood::Moore, "Eight", "All the cells round it"),
    (Neighbourhood::Hexagonal, "Six", "On hexagons"),
    (Neighbourhood::VonNeumann, "Four", "Above, below, left and right"),
];
/// The slider stops here. More can be typed.
const MOST_DYING: u16 = 24;

/// Gives the rule that a click has made. Shows nothing if counts alone do not describe `rule`.
pub fn show(ui: &mut Ui, rule: &Rule) -> Option<Rule> {
    let written = rule.as_written()?;
    let ((mut birth, mut survival), before) = (written.counts()?, written.counts()?);
    let (mut neighbourhood, mut dying) = (written.neighbourhood(), written.states() - 2);

    counts(ui, "Born", "An empty cell comes alive", &mut birth, neighbourhood);
    counts(ui, "Survives", "A live cell stays alive", &mut survival, neighbourhood);
    neighbourhood =
        widgets::row(ui, "Sees", |ui| widgets::choice(ui, neighbourhood, &NEIGHBOURHOODS))
            .unwrap_or(neighbourhood);
    widgets::row(ui, "Fades", |ui| {
        let slider =
            egui::Slider::new(&mut dying, 0..=MOST_DYING).clamping(egui::SliderClamping::Edits);
        widgets::slider(ui, "Fades", 84.0, slider).on_hover_text(
            "The generations that a dying cell lingers, in which nothing is born there",
        );
        ui.label(if dying == 0 { "at once".into() } else { format!("over {dying}") });
    });

    // Fading does not go with birth on no neighbours, so whichever was just chosen wins.
    if birth & 1 == 1 && dying > 0 {
        (birth, dying) = if before.0 & 1 == 1 { (birth & !1, dying) } else { (birth, 0) };
    }
    let is_same = (birth, survival) == before
        && (neighbourhood, dying + 2) == (written.neighbourhood(), written.states());
    (!is_same).then(|| LifeLike::totalistic(birth, survival, dying + 2, neighbourhood).into())
}

fn counts(ui: &mut Ui, label: &str, meaning: &str, counts: &mut u16, neighbourhood: Neighbourhood) {
    widgets::row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let width = ((ui.available_width() - 8.0 * 3.0) / 9.0).floor();
        for count in 0..=neighbourhood.size() {
            let button = Button::new(count.to_string()).selected(*counts >> count & 1 == 1);
            let button =
                widgets::named(widgets::sized(ui, width, button), &format!("{label} with {count}"));
            let plural = if count == 1 { "" } else { "s" };
            if button
                .on_hover_text(format!("{meaning} with {count} live neighbour{plural}"))
                .clicked()
            {
                *counts ^= 1 << count;
            }
        }
    });
}
