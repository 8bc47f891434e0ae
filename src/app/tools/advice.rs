//! The line under the board that says what the pointer can do now.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    app::{
        input::{MIN_DRAWING_ZOOM, Tool},
        modes::{ModeInfo, Modes},
        ui::{Panel, theme},
    },
    play::DrawingTool,
};

pub fn show(InMut(ui): InMut<Ui>, panel: Panel, tool: Res<Tool>, modes: Res<Modes>) {
    if panel.grid.document().challenge.as_ref().is_some_and(|challenge| challenge.has_parts()) {
        let keys =
            "  ·  arrows nudge  ·  > turns  ·  X flips  ·  Delete removes  ·  scroll to zoom";
        ui.weak(format!(
            "Drag a part to move it{}",
            if theme::is_for_fingers(ui) { "" } else { keys }
        ));
        return;
    }
    let main = theme::for_this_screen(ui, main_advice(&panel, *tool, modes.of(&panel.grid)));
    let others = if theme::is_for_fingers(ui) {
        "two fingers pan and zoom"
    } else if panel.editor.holds_cells() {
        "arrows nudge  ·  , and . phase  ·  < and > turn  ·  X and Y flip  ·  Escape ends"
    } else if *tool == Tool::Pan {
        "scroll to zoom  ·  F1 for help"
    } else {
        "right-drag to pan  ·  scroll to zoom  ·  F1 for help"
    };
    ui.weak(format!("{main}  ·  {others}"));
}

/// What the left button does.
fn main_advice(panel: &Panel, tool: Tool, mode: &ModeInfo) -> &'static str {
    if let Some(floating) = panel.editor.floating() {
        return match floating.heading {
            Some(_) => "Click to place it, or drag to fire it",
            None => "Click to place it",
        };
    }
    if panel.editor.selection().is_some() {
        return "Drag the selection to move it";
    }
    let drawing_tool = panel.editor.brush().tool;
    match tool {
        Tool::Select => "Drag to select",
        Tool::Pan => "Drag to pan",
        Tool::Stamp => "Choose a stamp",
        Tool::Draw if panel.view.zoom() < MIN_DRAWING_ZOOM => "Drag to pan, or zoom in to draw",
        Tool::Draw if mode.has_brush && drawing_tool != DrawingTool::default() => drawing_tool.tip,
        Tool::Draw => mode.hint,
    }
}
