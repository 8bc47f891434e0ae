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
/// Below the preview are this many rows of controls, and this many more points of words and gaps.
const ROWS_BELOW_PREVIEW: f32 = 6.0;
const POINTS_BELOW_PREVIEW: f32 = 112.0;
const MIN_PREVIEW_HEIGHT: f32 = 90.0;
/// The preview's greatest height, as a share of its width.
const PREVIEW_ASPECT: f32 = 0.575;

pub struct Explorer {
    rule: Rule,
    /// A grid that was typed after the rule.
    topology: Option<Topology>,
    preview: Option<Preview>,
    seed: u64,
    folders: RuleFolders,
    /// The names of the rule files that can be chosen.
    files: Vec<String>,
    error: Option<String>,
    is_done: bool,
}

impl Explorer {
    pub fn new(rule: Rule) -> Self {
        let folders = RuleFolders::or(Some(rule.clone()));
        let seed = fresh_seed();
        let mut files = folders.names();
        files.retain(|name| !is_listed_by_name(name));
        let preview = Preview::new(&rule, seed);
        Self { rule, topology: None, preview, seed, folders, files, error: None, is_done: false }
    }

    /// Shows the dialog, and says whether it is still open.
    pub fn show(&mut self, root: &Ui, panel: &mut Panel) -> bool {
        let width = LIST_WIDTH + DETAIL_WIDTH + 20.0;
        let is_open = widgets::dialog(root, "Rules", width, |ui, height| {
            if ui.available_width() < LIST_WIDTH + DETAIL_WIDTH {
                self.show_stacked(ui, panel, height.min(HEIGHT));
            } else {
                self.show_side_by_side(ui, panel, height.min(HEIGHT));
            }
        });
        is_open && !self.is_done
    }

    /// On a narrow screen the list is a drop-down above the rest.
    fn show_stacked(&mut self, ui: &mut Ui, panel: &mut Panel, height: f32) {
        let tip = "The rules that have a name";
        widgets::drop_down(ui, "Rules", &title(&self.rule), tip, |ui| self.list(ui));
        let height = height - widgets::height(ui);
        scroll_area(height).show(ui, |ui| self.detail(ui, panel, height));
    }

    fn show_side_by_side(&mut self, ui: &mut Ui, panel: &mut Panel, height: f32) {
        let full_width = egui::Layout::top_down_justified(egui::Align::Min);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(LIST_WIDTH);
                let list = scroll_area(height).auto_shrink(false);
                list.show(ui, |ui| ui.with_layout(full_width, |ui| self.list(ui)));
            });
            ui.add_space(8.0);
            ui.vertical(|ui| self.detail(ui, panel, height));
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let named = NAMED_RULES.iter().map(|rule| (rule.group, rule.name));
        let files = self.files.iter().map(|name| ("Rule files", name.as_str()));
        let current = title(&self.rule);
        let mut last_group = "";
        let mut chosen = None;
        for (group, name) in named.chain(files) {
            if group != last_group {
                ui.add_space(6.0);
                ui.label(RichText::new(group).small().weak());
                last_group = group;
            }
            if ui.add(Button::selectable(name == current, name).truncate()).clicked() {
                chosen = Some(name.to_owned());
            }
        }
        if let Some(name) = chosen {
            self.read(&name);
        }
    }

    /// The chosen rule: its preview, its description, its settings and the two buttons.
    fn detail(&mut self, ui: &mut Ui, panel: &mut Panel, height: f32) {
        let bottom = ui.cursor().top() + height;
        if let Some(preview) = &mut self.preview {
            let width = ui.available_width();
            let room = height - ROWS_BELOW_PREVIEW * widgets::height(ui) - POINTS_BELOW_PREVIEW;
            preview.show(ui, vec2(width, room.min(width * PREVIEW_ASPECT).max(MIN_PREVIEW_HEIGHT)));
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
        if let Some(text) = typed {
            self.read(&text);
        }
        if let Some(rule) = toggles::show(ui, &self.rule) {
            self.choose(rule, None);
        }

        // The buttons stay put from one rule to the next.
        ui.add_space((bottom - ui.cursor().top() - widgets::height(ui) - 6.0).max(0.0));
        ui.columns(2, |halves| {
            let tip = "Keep the cells that are on the board, and run them under this rule";
            if widgets::wide_button(&mut halves[0], icon::CHECK, "Use on my board", tip) {
                apply(panel, self.rule.clone(), self.topology);
                self.is_done = true;
            }
            let tip = "Replace the board with the one in the preview";
            if let Some(preview) = &self.preview
                && widgets::wide_button(&mut halves[1], icon::PLAY, "Play this one", tip)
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

    /// Goes over to another rule. The preview's seed stays, so that only the rule makes a difference.
    fn choose(&mut self, rule: Rule, topology: Option<Topology>) {
        self.preview = Preview::new(&rule, self.seed);
        self.error = None;
        self.rule = rule;
        self.topology = topology;
    }
}

/// Whether the list has a rule of this name already, so that a file of that name needs no line.
fn is_listed_by_name(name: &str) -> bool {
    Rule::named(name).is_some_and(|rule| rule.name().is_some())
}

fn scroll_area(height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}
