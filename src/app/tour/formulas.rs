//! The visitor's own formulas: the box for them, and keeping them while the visitor is at other stops.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    circuit::Formulas,
    model::{Edit, Notes, tour::Tour},
};

use crate::{
    app::ui::{Panel, theme, widgets},
    play::PlaybackRequest,
};

const MAX_TYPED: usize = 10_000;
const BUILD_WIDTH: f32 = 76.0;

/// A box for each stop that takes formulas and has been visited, by the index of the stop.
#[derive(Default)]
pub struct OwnFormulas(BTreeMap<usize, FormulaBox>);

struct FormulaBox {
    /// The formulas of the circuit that was last on the board at this stop.
    built: String,
    /// Whether those are the visitor's, and not the ones that the stop comes with.
    is_own: bool,
    typed: String,
    /// Why `typed` could not be built. A formula is wrong for as long as it is being typed, so only
    /// Build looks for faults.
    fault: Option<Fault>,
}

struct Fault {
    excerpt: String,
    why: String,
}

impl OwnFormulas {
    /// Takes note of a stop's board, whether Build, Undo, a link or a restart has brought it.
    pub fn follow(&mut self, tour: &Tour, notes: &Notes) {
        let Some(at) = tour.at else { return };
        let built = notes.comments.join("; ");
        let is_known = self.0.get(&at).is_some_and(|known| known.built == built);
        if !tour.stops[at].takes_formulas || is_known {
            return;
        }
        let usual = tour.start_at(at, None);
        let is_usual = usual.is_ok_and(|start| start.notes.comments == notes.comments);
        let is_own = !is_usual && Formulas::parse(&built).is_ok();
        self.0.insert(at, FormulaBox { typed: built.clone(), built, is_own, fault: None });
    }

    /// The visitor's own formulas at this stop, if they have built any.
    pub fn built_at(&self, stop: usize) -> Option<String> {
        let known = self.0.get(&stop)?;
        if known.is_own { Some(known.built.clone()) } else { None }
    }

    /// Shows the box and its button, if this stop takes formulas.
    pub fn show_box(&mut self, ui: &mut Ui, panel: &mut Panel, stop: usize) {
        let Some(formula_box) = self.0.get_mut(&stop) else { return };
        let is_asked_for = ui.horizontal(|ui| formula_box.show(ui)).inner;
        if is_asked_for {
            formula_box.build(panel, stop);
        }
        if let Some(Fault { excerpt, why }) = &formula_box.fault {
            let excerpt = RichText::new(excerpt).monospace().color(theme::ERROR);
            ui.add(egui::Label::new(excerpt).extend());
            ui.label(RichText::new(format!("That will not do: {why}.")).color(theme::ERROR));
        }
    }
}

impl FormulaBox {
    /// Returns whether the visitor has asked for the formulas to be built.
    fn show(&mut self, ui: &mut Ui) -> bool {
        let width = ui.available_width() - BUILD_WIDTH - 3.0 * ui.spacing().item_spacing.x;
        let edit = egui::TextEdit::singleline(&mut self.typed).code_editor().lock_focus(false);
        let edit = edit.char_limit(MAX_TYPED).desired_width(width);
        let text = widgets::text_box(ui, "Formulas", edit).response;
        if text.changed() {
            self.fault = None;
        }
        let is_entered = text.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let tip = "Build these formulas. Enter";
        let is_clicked = widgets::wide_button(ui, icon::WRENCH, "Build", tip);
        is_entered || is_clicked
    }

    fn build(&mut self, panel: &mut Panel, stop: usize) {
        match Formulas::parse(&self.typed) {
            Ok(_) => {
                panel.send(Edit::Visit { stop, formulas: Some(self.typed.clone()) });
                panel.send(PlaybackRequest::Start);
            }
            Err(error) => self.fault = Some(Fault { excerpt: error.excerpt, why: error.why }),
        }
    }
}
