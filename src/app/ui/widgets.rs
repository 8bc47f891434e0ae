//! The controls that the pieces share. Each takes its height from the theme, so that it suits a
//! finger on a phone, and has a name by which tests and screen readers find it.

use bevy_egui::egui::{
    self, Align, Align2, Button, FontId, Layout, Response, RichText, Sense, Ui, WidgetInfo,
    WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::theme;

/// The room that "100%" takes after a slider.
pub const PERCENT_WIDTH: f32 = 42.0;
const LABEL_WIDTH: f32 = 66.0;

/// The height of a control.
pub fn height(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y
}

/// Names a button whose text has an icon in it, or is one.
pub fn named(response: Response, name: &str) -> Response {
    name_as(response, WidgetType::Button, name)
}

fn name_as(response: Response, kind: WidgetType, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(kind, response.enabled(), name));
    response
}

/// A button of exactly this width.
pub fn sized(ui: &mut Ui, width: f32, button: Button<'_>) -> Response {
    let scope = ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.add_sized([width.max(0.0), height(ui)], button)
    });
    scope.inner
}

/// An icon that has a square button to itself.
pub fn large_icon(ui: &Ui, icon: &str) -> RichText {
    RichText::new(icon).size(if theme::is_for_fingers(ui) { 21.0 } else { 15.0 })
}

/// A button as wide as there is room for.
pub fn wide_button(ui: &mut Ui, icon: &str, label: &str, tip: &str) -> bool {
    let button = sized(ui, ui.available_width(), Button::new(format!("{icon} {label}")));
    named(button, label).on_hover_text(tip).clicked()
}

/// A button as wide as its text.
pub fn button(ui: &mut Ui, icon: &str, label: &str, tip: &str) -> bool {
    named(ui.button(format!("{icon} {label}")), label).on_hover_text(tip).clicked()
}

/// Widths that fill the row and leave every text the same margin.
pub fn shared_widths(ui: &Ui, texts: &[String]) -> Vec<f32> {
    let font = egui::TextStyle::Button.resolve(ui.style());
    let width = |text: &String| {
        ui.painter().layout_no_wrap(text.clone(), font.clone(), theme::TEXT).size().x
    };
    let widths: Vec<f32> = texts.iter().map(width).collect();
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
        ui.spacing_mut().interact_size.y -= 4.0;
        let texts: Vec<String> = options.iter().map(|(_, label, _)| label.to_string()).collect();
        let widths = shared_widths(ui, &texts);
        ui.horizontal(|ui| {
            for ((&(value, _, ref tip), text), width) in options.iter().zip(&texts).zip(widths) {
                let button = sized(ui, width, Button::selectable(value == current, text));
                let name = text.trim_start_matches(|c: char| !c.is_alphanumeric());
                if named(button, name).on_hover_text(tip.as_ref()).clicked() {
                    picked = Some(value).filter(|&value| value != current);
                }
            }
        });
    });
    picked
}

/// A list that opens from a button as wide as there is room for.
pub fn drop_down(ui: &mut Ui, name: &str, shown: &str, tip: &str, list: impl FnOnce(&mut Ui)) {
    let button = egui::ComboBox::from_id_salt(name).selected_text(shown);
    let response = button.width(ui.available_width()).truncate().show_ui(ui, list).response;
    name_as(response, WidgetType::ComboBox, name).on_hover_text(tip);
}

/// Lays `body` out in this much of the line.
pub fn within(ui: &mut Ui, width: f32, body: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.set_width(width.max(0.0));
        body(ui);
    });
}

/// A line of controls after a label.
pub fn row<T>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let line = ui.horizontal(|ui| {
        let size = vec2(LABEL_WIDTH - ui.spacing().item_spacing.x, height(ui));
        let (place, _) = ui.allocate_exact_size(size, Sense::hover());
        let font = FontId::proportional(14.0);
        ui.painter().text(place.left_center(), Align2::LEFT_CENTER, label, font, theme::MUTED);
        controls(ui)
    });
    line.inner
}

/// A slider that leaves `reserved` points free at the end of the line.
pub fn slider(ui: &mut Ui, name: &str, reserved: f32, slider: egui::Slider<'_>) -> Response {
    ui.spacing_mut().slider_width = (ui.available_width() - reserved).max(20.0);
    name_as(ui.add(slider.show_value(false)), WidgetType::Slider, name)
}

/// A box for one line of text, which the caller keeps.
pub fn text_box(
    ui: &mut Ui,
    name: &str,
    edit: egui::TextEdit<'_>,
) -> egui::text_edit::TextEditOutput {
    let margin = vec2(6.0, (height(ui) - 16.0) / 2.0);
    let output = edit.margin(margin).show(ui);
    ui.ctx().accesskit_node_builder(output.response.id, |node| node.set_label(name));
    output
}

/// A text box that shows `value` until it is edited. Returns what was typed once Enter is pressed
/// or the box is left; Escape drops it.
pub fn field(ui: &mut Ui, name: &str, value: String, width: f32, tip: &str) -> Option<String> {
    let id = egui::Id::new(name);
    // `value` may move on during the edit, as a generation does, so the original is kept too.
    let (original, mut text): (String, String) =
        ui.data(|data| data.get_temp(id)).unwrap_or_else(|| (value.clone(), value));
    let edit = egui::TextEdit::singleline(&mut text).id(id.with("box")).char_limit(25_000);
    let mut output = text_box(ui, name, edit.desired_width(width));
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

/// A window in the middle of the screen that takes all input. `body` is told the height that it
/// may have. Returns whether the dialog is still open.
pub fn dialog(ui: &Ui, title: &str, width: f32, body: impl FnOnce(&mut Ui, f32)) -> bool {
    let ctx = ui.ctx();
    let room = ctx.content_rect().size() - vec2(48.0, 84.0 + height(ui));
    let frame = egui::Frame::window(&ctx.global_style());
    let modal = egui::Modal::new(title.to_owned().into()).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(room.x).max(100.0));
        ui.horizontal(|ui| {
            ui.heading(title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if button(ui, icon::X, "Close", "Escape") {
                    ui.close();
                }
            });
        });
        body(ui, room.y.max(60.0));
    });
    !modal.should_close()
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}
