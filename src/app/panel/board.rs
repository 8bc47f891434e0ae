//! The board's size, edges and rule.

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use super::{Panel, widgets};
use crate::{
    life::{Edges, NAMED_RULES, Rule, Size, Topology},
    simulation::{Edit, Mode},
};

const EDGES: [(Edges, &str, &str); 3] = [
    (Edges::Dead, "Dead", "Everything outside the board is dead"),
    (Edges::Wrap, "Wrap", "Opposite edges are joined, as on a torus"),
    (Edges::Open, "Open", "No edges: the plane goes on for ever"),
];

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    let (mode, topology) = (panel.grid.mode(), panel.grid.world().topology());
    let size = topology.size().unwrap_or(panel.settings.size);

    let offered = if mode == Mode::Life { &EDGES[..] } else { &EDGES[..2] };
    if let Some(edges) =
        widgets::row(ui, "Edges", |ui| widgets::choice(ui, topology.edges(), offered))
    {
        if mode == Mode::Life {
            panel.settings.size = size;
        }
        panel.send(Edit::SetTopology(Topology::new(edges, size)));
    }

    widgets::row(ui, "Size", |ui| {
        let typed = widgets::field(
            ui,
            "size",
            size.to_string(),
            100.0,
            "Width x height, such as 200x120. Press Enter to apply it",
        );
        match typed.and_then(|text| panel.accept(text.parse::<Size>())) {
            Some(size) if topology == Topology::Open => panel.settings.size = size,
            Some(size) => panel.send(Edit::SetTopology(Topology::new(topology.edges(), size))),
            None => {}
        }
        ui.weak(if topology == Topology::Open { "for Random" } else { "cells" });
    });

    if let Some(rule) = panel.grid.world().rule().filter(|_| mode == Mode::Life) {
        rule_row(ui, panel, rule);
    }
    if mode != Mode::Wander {
        let comparing = panel.grid.world().comparison().is_some();
        let label = if comparing { "Back to one board" } else { "Compare wrapping and dead edges" };
        if widgets::wide_button(
            ui,
            icon::COLUMNS,
            label,
            "Run this board both ways, side by side, and mark the cells that differ",
        ) {
            panel.send(Edit::Compare(!comparing));
        }
    }
}

fn rule_row(ui: &mut Ui, panel: &mut Panel, rule: Rule) {
    let name = rule.name();
    let chosen = widgets::row(ui, "Rule", |ui| {
        let mut chosen = None;
        let list = egui::ComboBox::from_id_salt("rule")
            .selected_text(name.unwrap_or("Your own"))
            .width(ui.available_width());
        let list = list.show_ui(ui, |ui| {
            for &(known, notation) in NAMED_RULES {
                if ui
                    .add(
                        egui::Button::selectable(name == Some(known), known)
                            .shortcut_text(notation),
                    )
                    .clicked()
                {
                    chosen = Some(notation.to_owned());
                }
            }
        });
        list.response.on_hover_text("The rules that have a name");
        chosen
    });
    let tip = "B3/S23 means born with 3 neighbours, survives with 2 or 3. Add V for four neighbours or H for six; 345/2/4 has dying states. Press Enter to apply it";
    let typed = widgets::row(ui, "or type", |ui| {
        widgets::field(ui, "notation", rule.to_string(), ui.available_width(), tip)
    });
    if let Some(new) = chosen
        .or(typed)
        .and_then(|text| panel.accept(text.parse::<Rule>()))
        .filter(|&new| new != rule)
    {
        panel.send(Edit::SetRule(new));
    }
}
