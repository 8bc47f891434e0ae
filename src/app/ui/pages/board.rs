//! The board's size and edges, and whatever the mode adds to them.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    app::{
        modes::Modes,
        settings::Settings,
        ui::{
            Panel, Slot,
            parts::{draw, fill},
            widgets,
        },
    },
    life::{Edges, Size, Topology},
    model::Edit,
};

const EDGES: [(Edges, &str, &str); 3] = [
    (Edges::Dead, "Dead", "Everything outside the board is dead"),
    (Edges::Wrap, "Wrap", "Opposite edges are joined, as on a torus"),
    (Edges::Open, "Open plane", "No edges: the plane goes on for ever"),
];

pub(super) fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    draw(world, ui, edges_and_size);
    fill(world, ui, Slot::Board);
}

fn edges_and_size(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut settings: ResMut<Settings>,
    modes: Res<Modes>,
) {
    let (topology, allowed) = (panel.grid.snapshot().topology(), modes.of(&panel.grid).edges);
    let size = topology.size().unwrap_or(settings.size);

    let offered: Vec<_> = EDGES.into_iter().filter(|(edges, ..)| allowed.contains(edges)).collect();
    if let Some(edges) =
        widgets::row(ui, "Edges", |ui| widgets::choice(ui, topology.edges(), &offered))
    {
        if edges == Edges::Open {
            settings.size = size;
        }
        panel.send(Edit::SetTopology(Topology::new(edges, size)));
    }

    widgets::row(ui, "Size", |ui| {
        let tip = "Width x height, such as 200x120. Press Enter to apply it";
        let typed = widgets::field(ui, "Size", size.to_string(), 100.0, tip);
        match typed.and_then(|text| panel.accept(text.parse::<Size>())) {
            Some(size) if topology == Topology::Open => settings.size = size,
            Some(size) => panel.send(Edit::SetTopology(Topology::new(topology.edges(), size))),
            None => {}
        }
        ui.weak(if topology == Topology::Open { "for Random" } else { "cells" });
    });
}
