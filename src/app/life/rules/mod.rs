//! Choosing the rule: typed on the Board page, or explored in a dialog with a live preview.

mod explorer;
mod preview;
mod toggles;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    files::RuleFolders,
    life::{Rule, Topology},
    model::{Edit, Mode},
};

use self::explorer::Explorer;
use crate::app::ui::{AddUi, OpenPage, Panel, Slot, widgets};

const NOTATION_TIP: &str = "B3/S23 means born with 3 neighbours, survives with 2 or 3. Any of Golly's rules will do, \
    with a grid such as :T30+7,20 if you like. Press Enter to apply it";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>().add_mode_ui(Mode::Life, Slot::Dialog, show_dialog);
}

/// The dialog of rules, while it is open.
#[derive(Resource, Default)]
pub(super) struct Dialog(Option<Explorer>);

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: Panel, mut dialog: ResMut<Dialog>) {
    let Some(rule) = panel.grid.snapshot().rule() else { return };
    widgets::row(ui, "Rule", |ui| {
        let button = Button::new(title(&rule)).right_text(icon::FLASK).truncate();
        let button = widgets::named(widgets::sized(ui, ui.available_width(), button), "Rule");
        if button.on_hover_text("Explore other rules, or make your own").clicked() {
            dialog.0 = Some(Explorer::new(rule.clone()));
        }
    });
    let typed = widgets::row(ui, "or type", |ui| {
        widgets::field(ui, "Notation", rule.to_string(), ui.available_width(), NOTATION_TIP)
    });
    if let Some(text) = typed
        && let Some((new, topology)) = panel.accept(RuleFolders::or(Some(rule)).parse(&text))
    {
        apply(&mut panel, new, topology);
    }
}

fn show_dialog(
    InMut(root): InMut<Ui>,
    mut dialog: ResMut<Dialog>,
    mut panel: Panel,
    mut page: ResMut<OpenPage>,
) {
    let Some(explorer) = &mut dialog.0 else { return };
    let is_open = explorer.show(root, &mut panel);
    if !is_open {
        dialog.0 = None;
        // On a phone, the raised sheet would hide the board under its new rule.
        page.is_raised = false;
    }
}

fn apply(panel: &mut Panel, rule: Rule, topology: Option<Topology>) {
    let board = panel.grid.snapshot().clone();
    if let Some(topology) = topology.filter(|&topology| topology != board.topology()) {
        panel.send(Edit::SetTopology(topology));
    }
    if board.rule().as_ref() != Some(&rule) {
        panel.send(Edit::SetRule(rule));
    }
}

fn title(rule: &Rule) -> String {
    match (rule.name(), rule.source()) {
        (Some(name), _) => name.into(),
        (None, Some(_)) => rule.to_string(),
        (None, None) => "Your own".into(),
    }
}
