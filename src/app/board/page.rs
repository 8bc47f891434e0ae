//! The board's size and edges, and whatever the mode adds to them.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    life::{Axis, Edges, Size, Topology, Twist},
    model::Edit,
};

use super::edges;
use crate::app::{
    modes::Modes,
    settings::Settings,
    ui::{
        Panel, Slot,
        parts::{draw, fill},
        widgets,
    },
};

/// The least width of the box for the size.
const SIZE_WIDTH: f32 = 100.0;

const EDGES: [(Edges, &str, &str); 3] = [
    (Edges::Dead, "Dead", "Everything outside the board is dead"),
    (Edges::Wrap, "Wrap", "The edges are joined, as on a torus"),
    (Edges::Open, "Open plane", "No edges: the plane goes on for ever"),
];

pub fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    draw(world, ui, edges_and_size);
    fill(world, ui, Slot::Board);
}

fn edges_and_size(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut settings: ResMut<Settings>,
    modes: Res<Modes>,
) {
    let topology = panel.grid.snapshot().topology();
    let allowed = modes.of(&panel.grid).edges;
    let size = topology.size().unwrap_or(settings.size);

    let offered: Vec<_> = EDGES.into_iter().filter(|(edges, ..)| allowed.contains(edges)).collect();
    let wraps = !matches!(topology.edges(), Edges::Dead | Edges::Open);
    let current = if wraps { Edges::Wrap } else { topology.edges() };
    if let Some(edges) = widgets::row(ui, "Edges", |ui| widgets::choice(ui, current, &offered)) {
        if edges == Edges::Open {
            // The size is remembered for soups, and for when the board gets edges again.
            settings.size = size;
        }
        panel.send(Edit::SetTopology(Topology::new(edges, size)));
    }

    widgets::row(ui, "Size", |ui| {
        let tip = "Width x height, such as 200x120. Press Enter to apply it";
        let text = size.to_string();
        let width = widgets::field_width(ui, &text).max(SIZE_WIDTH);
        let typed = widgets::field(ui, "Size", text, width, tip);
        match typed.and_then(|text| panel.accept(text.parse::<Size>())) {
            Some(size) if topology.size().is_none() => settings.size = size,
            Some(size) => panel.send(Edit::SetTopology(topology.resized(size))),
            None => {}
        }
        if wraps && allowed.contains(&Edges::Klein) {
            joins(ui, &mut panel, topology, size);
        } else {
            ui.weak(if topology.size().is_none() { "for Random" } else { "cells" });
        }
    });
}

/// A list of the ways to join the edges.
fn joins(ui: &mut Ui, panel: &mut Panel, current: Topology, size: Size) {
    let quarter_width = (size.width() as i32 / 4).max(1);
    let shift = Twist::Shift(Axis::X, quarter_width);
    let tube = Topology::Tube { along: Axis::X, girth: size.height() as u32, wraps: true };
    let choices = [
        (Topology::Torus(size), "Opposite edges are joined straight across"),
        (Topology::new(Edges::Klein, size), "What leaves by one side comes back upside down"),
        (Topology::new(Edges::Cross, size), "Whatever leaves comes back mirrored"),
        (
            Topology::new(Edges::Sphere, size),
            "The top joins the left, and the bottom the right. The board becomes square",
        ),
        (Topology::Twisted(size, shift), "What leaves at the bottom comes back further along"),
        (tube, "The top joins the bottom, and there is no end to either side"),
    ];
    let name = |topology| {
        if matches!(topology, Topology::Torus(_)) { "Torus" } else { edges::name(topology) }
    };
    widgets::drop_down(ui, "Joins", name(current), "How the edges are joined", |ui| {
        for (topology, tip) in choices {
            let is_current = name(topology) == name(current);
            let entry = ui.selectable_label(is_current, name(topology)).on_hover_text(tip);
            if entry.clicked() && !is_current {
                panel.send(Edit::SetTopology(topology));
            }
        }
    });
}
