//! The controls that the sections share.

use bevy_egui::egui::{
    self, Align, Align2, Button, FontId, Layout, Response, RichText, Sense, Ui, vec2,
};
use egui_phosphor::regular as icon;

use super::{Panel, theme};
use crate::{
    app::actions::Action,
    simulation::{Notice, Severity},
};

const LABEL_WIDTH: f32 = 66.0;

impl Panel<'_> {
    /// Makes `response` the action's button, with its tooltip and shortcut.
    pub fn bind(&mut self, response: Response, action: Action) {
        let tip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(action.spec().tip);
                ui.weak(action.keys());
            });
        };
        if response.on_hover_ui(tip).on_disabled_hover_ui(tip).clicked() {
            self.actions.write(action);
        }
    }

    /// A row of buttons that share the width.
    pub fn buttons(&mut self, ui: &mut Ui, actions: &[Action]) {
        let text = |action: &Action| format!("{} {}", action.spec().icon, action.spec().label);
        let texts: Vec<String> = actions.iter().map(text).collect();
        let widths = shared_widths(ui, &texts);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            for ((&action, text), width) in actions.iter().zip(texts).zip(widths) {
                let button =
                    Button::new(text).selected(action == Action::Follow && self.view.following);
                let response = ui
                    .add_enabled_ui(self.allows(action), |ui| ui.add_sized([width, 26.0], button))
                    .inner;
                self.bind(response, action);
            }
        });
    }

    pub fn icon_button(&mut self, ui: &mut Ui, action: Action) {
        let button = Button::new(RichText::new(action.spec().icon).size(15.0));
        let response = ui.add_enabled_ui(self.allows(action), |ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            ui.add_sized([26.0, 26.0], button)
        });
        self.bind(response.inner, action);
    }

    fn allows(&self, action: Action) -> bool {
        let session = self.grid.session();
        match action {
            Action::Undo => session.history.can_undo(),
            Action::Redo => session.history.can_redo(),
            Action::StepBack => self.grid.world().generation() > *session.timeline.span().start(),
            Action::Cut | Action::Copy | Action::Erase | Action::Fill => {
                session.selection.is_some()
            }
            Action::TurnLeft | Action::TurnRight | Action::FlipX | Action::FlipY => {
                session.selection.is_some() || self.grid.floating().is_some()
            }
            _ => true,
        }
    }

    /// The value of what was typed, or else a message in the panel.
    pub fn accept<T>(&mut self, parsed: Result<T, impl std::fmt::Display>) -> Option<T> {
        parsed.map_err(|error| self.send(Notice::new(Severity::Error, error))).ok()
    }
}

/// Widths that fill the row and leave every text the same margin.
fn shared_widths(ui: &Ui, texts: &[impl ToString]) -> Vec<f32> {
    let font = egui::TextStyle::Button.resolve(ui.style());
    let width =
        |text: String| ui.painter().layout_no_wrap(text, font.clone(), theme::TEXT).size().x;
    let widths: Vec<f32> = texts.iter().map(|text| width(text.to_string())).collect();
    let gaps = ui.spacing().item_spacing.x * (texts.len() - 1) as f32;
    let margin = (ui.available_width() - gaps - widths.iter().sum::<f32>()) / texts.len() as f32;
    widths.into_iter().map(|width| (width + margin).floor()).collect()
}

/// One of a few choices, each with a label and a tooltip. Returns the one that was clicked.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: T,
    options: &[(T, impl ToString, impl AsRef<str>)],
) -> Option<T> {
    let mut picked = None;
    egui::Frame::new().fill(theme::WELL).corner_radius(8).inner_margin(2).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let texts: Vec<String> = options.iter().map(|(_, label, _)| label.to_string()).collect();
        let widths = shared_widths(ui, &texts);
        ui.horizontal(|ui| {
            for ((&(value, _, ref tip), text), width) in options.iter().zip(texts).zip(widths) {
                if ui
                    .add_sized([width, 22.0], Button::selectable(value == current, text))
                    .on_hover_text(tip.as_ref())
                    .clicked()
                {
                    picked = Some(value).filter(|&value| value != current);
                }
            }
        });
    });
    picked
}

/// A line of controls after a label.
pub fn row<T>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let line = ui.horizontal(|ui| {
        let (place, _) = ui.allocate_exact_size(
            vec2(LABEL_WIDTH - ui.spacing().item_spacing.x, 26.0),
            Sense::hover(),
        );
        ui.painter().text(
            place.left_center(),
            Align2::LEFT_CENTER,
            label,
            FontId::proportional(14.0),
            theme::MUTED,
        );
        controls(ui)
    });
    line.inner
}

/// A slider that leaves `reserved` points free at the end of the line.
pub fn slider(ui: &mut Ui, reserved: f32, slider: egui::Slider<'_>) -> Response {
    ui.spacing_mut().slider_width = (ui.available_width() - reserved).max(20.0);
    ui.add(slider.show_value(false))
}

/// A text box that shows `value` until it is edited. Returns what was typed once Enter is pressed
/// or the box is left; Escape drops it.
pub fn field(ui: &mut Ui, name: &str, value: String, width: f32, tip: &str) -> Option<String> {
    let id = ui.id().with(name);
    // `value` may move on during the edit, as a generation does, so the original is kept too.
    let (original, mut text): (String, String) =
        ui.data(|data| data.get_temp(id)).unwrap_or_else(|| (value.clone(), value));
    let edit = egui::TextEdit::singleline(&mut text)
        .id(id.with("box"))
        .margin(vec2(6.0, 5.0))
        .char_limit(200);
    let mut output = edit.desired_width(width).show(ui);
    if output.response.gained_focus() {
        let everything = egui::text::CCursorRange::select_all(&output.galley);
        output.state.cursor.set_char_range(Some(everything));
        output.state.store(ui.ctx(), output.response.id);
    }
    let response = output.response.response.on_hover_text(tip);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, (original, text)));
        return None;
    }
    ui.data_mut(|data| data.remove::<(String, String)>(id));
    let (entered, escaped) = ui
        .input(|input| (input.key_pressed(egui::Key::Enter), input.key_pressed(egui::Key::Escape)));
    (response.lost_focus() && !escaped && (entered || text != original)).then_some(text)
}

/// A checkbox that is square enough not to pass for a radio button.
pub fn checkbox(ui: &mut Ui, checked: &mut bool, label: &str) -> Response {
    let scope = ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            (widget.corner_radius, widget.bg_stroke) = (3.into(), (1.0, theme::MUTED).into());
        }
        ui.checkbox(checked, label)
    });
    scope.inner
}

/// A button as wide as there is room for.
pub fn wide_button(ui: &mut Ui, icon: &str, label: &str, tip: &str) -> bool {
    ui.add_sized([ui.available_width(), 26.0], Button::new(format!("{icon} {label}")))
        .on_hover_text(tip)
        .clicked()
}

/// A part of the panel that starts collapsed.
pub fn section(ui: &mut Ui, icon: &str, title: &str, summary: &str, body: impl FnOnce(&mut Ui)) {
    let id = ui.id().with(title);
    let mut open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    let header = ui.interact(place.expand2(vec2(6.0, 3.0)), id, Sense::click());
    header
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::CollapsingHeader, true, title));
    if header.clicked() {
        open = !open;
        ui.data_mut(|data| data.insert_temp(id, open));
    }

    let painter = ui.painter();
    painter.hline(place.x_range(), header.rect.top(), (1.0, theme::LINE));
    if header.hovered() || header.has_focus() {
        painter.rect_filled(header.rect, 6, theme::CONTROL);
    }
    let text = |at, anchor, text: &str, size, colour| {
        painter.text(at, anchor, text, FontId::proportional(size), colour)
    };
    text(place.left_center(), Align2::LEFT_CENTER, icon, 16.0, theme::ACCENT);
    text(place.left_center() + vec2(24.0, 0.0), Align2::LEFT_CENTER, title, 14.0, theme::TEXT);
    text(
        place.right_center() - vec2(20.0, 0.0),
        Align2::RIGHT_CENTER,
        if open { "" } else { summary },
        12.0,
        theme::MUTED,
    );
    text(
        place.right_center(),
        Align2::RIGHT_CENTER,
        if open { icon::CARET_UP } else { icon::CARET_DOWN },
        13.0,
        theme::MUTED,
    );

    if open {
        let body = ui.scope(body).response.rect;
        ui.add_space(4.0);
        if header.clicked() {
            ui.scroll_to_rect(place.union(body).expand(8.0), None);
        }
    }
}

/// A window in the middle of the screen that takes all input until it is closed.
pub fn dialog(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    open: &mut bool,
    body: impl FnOnce(&mut Ui, f32),
) {
    if !*open {
        return;
    }
    let room = ctx.content_rect().size() - vec2(64.0, 110.0);
    let frame = egui::Frame::window(&ctx.global_style());
    let modal = egui::Modal::new(title.to_owned().into()).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(room.x).max(100.0));
        ui.horizontal(|ui| {
            ui.heading(title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button(format!("{} Close", icon::X)).on_hover_text("Escape").clicked() {
                    ui.close();
                }
            });
        });
        body(ui, room.y.max(60.0));
    });
    *open = !modal.should_close();
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

/// A count in full, or as a power of ten where that would not fit.
pub fn count(number: u128) -> String {
    match u64::try_from(number) {
        Ok(number @ ..1_000_000_000_000) => crate::life::with_commas(number),
        _ => format!("{:.4e}", number as f64),
    }
}
