//! Choosing the rule, by name or by notation.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};

use crate::{
    app::ui::{Panel, widgets},
    life::{NAMED_RULES, Rule},
    model::Edit,
};

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: Panel) {
    let Some(rule) = panel.grid.snapshot().rule() else { return };
    let (name, mut chosen) = (rule.name(), None);
    widgets::row(ui, "Rule", |ui| {
        let shown = name.unwrap_or("Your own");
        widgets::drop_down(ui, "Rule", shown, "The rules that have a name", |ui| {
            for &(known, notation) in NAMED_RULES {
                let button = Button::selectable(name == Some(known), known).shortcut_text(notation);
                if widgets::named(ui.add(button), known).clicked() {
                    chosen = Some(notation.to_owned());
                }
            }
        });
    });
    let tip = "B3/S23 means born with 3 neighbours, survives with 2 or 3. Add V for four neighbours or H for six; 345/2/4 has dying states. Press Enter to apply it";
    let typed = widgets::row(ui, "or type", |ui| {
        widgets::field(ui, "Notation", rule.to_string(), ui.available_width(), tip)
    });
    let new = chosen.or(typed).and_then(|text| panel.accept(text.parse::<Rule>()));
    if let Some(new) = new.filter(|new| *new != rule) {
        panel.send(Edit::SetRule(new));
    }
}
