//! The dialog: a list of rules beside a preview of the chosen one. The board is left alone until
//! one of its two buttons is pressed.

use bevy_egui::egui::{self, Button, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    files::RuleFolders,
    life::{NAMED_RULES, Rule, Topology, fresh_seed},
    model::Edit,
};

use super::{NOTATION_TIP, apply, preview::Preview, title, toggles};
use crate::{
    app::ui::{Panel, theme, widgets},
    play::PlaybackRequest,
};

const LIST_WIDTH: f32 = 190.0;
const DETAIL_WIDTH: f32 = 490.0;
const HEIGHT: f32 = 590.0;
/// What the rest of the right half takes, in controls' heights and in points.
const BESIDES_PREVIEW: (f32, f32) = (6.0, 112.0);

pub struct Explorer {
    rule: Rule,
    /// A grid that was typed after the rule.
    topology: Option<Topology>,
    preview: Option<Preview>,
    seed: u64,
    folders: RuleFolders,
    files: Vec<String>,
    error: Option<String>,
    is_done: bool,
}

impl Explorer {
    pub fn new(rule: Rule) -> Self {
        let (folders, seed) = (RuleFolders::or(Some(rule.clone())), fresh_seed());
        let mut files = folders.names();
        files.retain(|name| Rule::named(name).is_none());
        let preview = Preview::new(&rule, seed);
        Self { rule, topology: None, preview, seed, folders, files, error: None, is_done: false }
    }

    /// Says whether it is still open.
    pub fn show(&mut self, root: &Ui, panel: &mut Panel) -> bool {
        let is_open =
            widgets::dialog(root, "Rules", LIST_WIDTH + DETAIL_WIDTH + 20.0, |ui, height| {
                let height = height.min(HEIGHT);
                if ui.available_width() < LIST_WIDTH + DETAIL_WIDTH {
                    widgets::drop_down(
                        ui,
                        "Rules",
                        &title(&self.rule),
                        "The rules that have a name",
                        |ui| self.list(ui),
                    );
                    let height = height - widgets::height(ui);
                    egui::ScrollArea::vertical()
                        .max_height(height)
                        .min_scrolled_height(height)
                        .show(ui, |ui| self.detail(ui, panel, height));
                    return;
                }
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width(LIST_WIDTH);
                        let list = egui::ScrollArea::vertical()
                            .auto_shrink(false)
                            .max_height(height)
                            .min_scrolled_height(height);
                        list.show(ui, |ui| {
                            ui.with_layout(
                                egui::Layout::top_down_justified(egui::Align::Min),
                                |ui| self.list(ui),
                            )
                        });
                    });
                    ui.add_space(8.0);
                    ui.vertical(|ui| self.detail(ui, panel, height));
                });
            });
        is_open && !self.is_done
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let named = NAMED_RULES.iter().map(|rule| (rule.group, rule.name));
        let entries = named.chain(self.files.iter().map(|name| ("Rule files", &**name)));
        let (current, mut last_group, mut chosen) = (title(&self.rule), "", None);
        for (group, name) in entries {
            if std::mem::replace(&mut last_group, group) != group {
                ui.add_space(6.0);
                ui.label(RichText::new(group).small().weak());
            }
            if ui.add(Button::selectable(name == current, name).truncate()).clicked() {
                chosen = Some(name.to_owned());
            }
        }
        chosen.into_iter().for_each(|name| self.read(&name));
    }

    fn detail(&mut self, ui: &mut Ui, panel: &mut Panel, height: f32) {
        let (width, rest) =
            (ui.available_width(), BESIDES_PREVIEW.0 * widgets::height(ui) + BESIDES_PREVIEW.1);
        let bottom = ui.cursor().top() + height;
        if let Some(preview) = &mut self.preview {
            preview.show(ui, vec2(width, (height - rest).clamp(90.0, width * 0.575)));
        }
        let words = match &self.error {
            Some(error) => RichText::new(error).small().color(theme::WARNING),
            None => RichText::new(self.about()),
        };
        ui.scope(|ui| {
            ui.set_min_height(36.0);
            ui.add(egui::Label::new(words).wrap());
        });
        let typed = widgets::row(ui, "Written", |ui| {
            widgets::field(ui, "Written", self.rule.to_string(), ui.available_width(), NOTATION_TIP)
        });
        typed.into_iter().for_each(|text| self.read(&text));
        toggles::show(ui, &self.rule).into_iter().for_each(|rule| self.choose(rule, None));

        // The buttons stay put from one rule to the next.
        ui.add_space((bottom - ui.cursor().top() - widgets::height(ui) - 6.0).max(0.0));
        ui.columns(2, |halves| {
            let tip = "Keep the cells that are on the board, and run them under this rule";
            if widgets::wide_button(&mut halves[0], icon::CHECK, "Use on my board", tip) {
                apply(panel, self.rule.clone(), self.topology);
                self.is_done = true;
            }
            if let Some(preview) = &self.preview
                && widgets::wide_button(
                    &mut halves[1],
                    icon::PLAY,
                    "Play this one",
                    "Replace the board with the one in the preview",
                )
            {
                panel.send(Edit::Preset(Box::new(preview.pattern.clone())));
                panel.send(PlaybackRequest::Start);
                self.is_done = true;
            }
        });
    }

    fn about(&self) -> &'static str {
        match NAMED_RULES.iter().find(|named| Some(named.name) == self.rule.name()) {
            Some(named) => named.about,
            None if self.rule.source().is_some() => {
                "From a rule file, and shown here on random cells."
            }
            None => "A rule of your own. Does anything in it move?",
        }
    }

    fn read(&mut self, text: &str) {
        match self.folders.parse(text) {
            Ok((rule, topology)) => self.choose(rule, topology),
            Err(why) => self.error = Some(why),
        }
    }

    /// The seed stays, so that only the rule makes the difference.
    fn choose(&mut self, rule: Rule, topology: Option<Topology>) {
        (self.preview, self.error) = (Preview::new(&rule, self.seed), None);
        (self.rule, self.topology) = (rule, topology);
    }
}
