//! The controls that the pieces share. Each takes its height from the theme, so that it suits a
//! finger on a phone, and has a name by which tests and screen readers find it.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, FontId, Galley, Layout, Response, RichText, Sense, Ui,
    WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::{focus, theme};

/// The room that "100%" takes after a slider.
pub const PERCENT_WIDTH: f32 = 42.0;
/// The room that a [`row`] gives its label.
const LABEL_WIDTH: f32 = 66.0;
const MIN_SLIDER_WIDTH: f32 = 20.0;
/// The margin at each end of a text box, and the height of the text in it.
const TEXT_BOX_MARGIN: f32 = 6.0;
const TEXT_HEIGHT: f32 = 16.0;
const CURSOR_WIDTH: f32 = 2.0;
/// The characters that a [`field`] takes, which is enough for the longest rule.
const MAX_FIELD_LENGTH: usize = 25_000;
/// The width and height that a dialog's frame takes, with some of the screen left round it.
const DIALOG_SURROUND: egui::Vec2 = vec2(48.0, 84.0);
/// A dialog's body gets at least this much room, even in a tiny window.
const MIN_DIALOG_BODY: egui::Vec2 = vec2(100.0, 60.0);

/// The height of a control.
pub fn height(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y
}

/// The width of `text` on one line.
pub fn text_width(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.painter().layout_no_wrap(text.to_owned(), font, theme::TEXT).size().x
}

/// `text` in type of this size, ready to paint. It is cut short if it is wider than `room`.
pub fn one_line(ui: &Ui, text: &str, size: f32, ink: Color32, room: f32) -> Arc<Galley> {
    let font = FontId::proportional(size);
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(room);
    ui.painter().layout_job(job)
}

/// Tells screen readers and tests of `words` that are painted at `place`, and so are no widget.
pub fn name_painting(ctx: &egui::Context, id: egui::Id, place: egui::Rect, words: &str) {
    ctx.accesskit_node_builder(id, |node| {
        node.set_role(egui::accesskit::Role::Label);
        node.set_value(words);
        node.set_bounds(egui::accesskit::Rect {
            x0: place.left().into(),
            y0: place.top().into(),
            x1: place.right().into(),
            y1: place.bottom().into(),
        });
    });
}

/// Gives a button its name. It needs one if its text is an icon, or has an icon in it.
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

/// A square button that shows only `icon`. Its name is also its tooltip. Returns whether it was clicked.
pub fn square_button(ui: &mut Ui, icon: impl Into<RichText>, name: &str) -> bool {
    let button = sized(ui, height(ui), Button::new(icon.into()));
    named(button, name).on_hover_text(name).clicked()
}

/// A button as wide as there is room for. Returns whether it was clicked.
pub fn wide_button(ui: &mut Ui, icon: &str, label: &str, tip: &str) -> bool {
    let button = sized(ui, ui.available_width(), Button::new(format!("{icon} {label}")));
    named(button, label).on_hover_text(tip).clicked()
}

/// The wide button that a dialog leads up to. Returns whether it was clicked.
pub fn main_button(ui: &mut Ui, icon: &str, label: &str, tip: &str) -> bool {
    let text = RichText::new(format!("{icon} {label}")).color(theme::WELL);
    let button = sized(ui, ui.available_width(), Button::new(text).fill(theme::ACCENT));
    named(button, label).on_hover_text(tip).clicked()
}

/// A button as wide as its text. Returns whether it was clicked.
pub fn button(ui: &mut Ui, icon: &str, label: &str, tip: &str) -> bool {
    named(ui.button(format!("{icon} {label}")), label).on_hover_text(tip).clicked()
}

/// Widths for a row of buttons, which fill the line and leave each of `texts` the same margin.
pub fn shared_widths(ui: &Ui, texts: &[String]) -> Vec<f32> {
    let font = egui::TextStyle::Button.resolve(ui.style());
    let widths: Vec<f32> = texts.iter().map(|text| text_width(ui, text, font.clone())).collect();
    let count = texts.len() as f32;
    let gaps = ui.spacing().item_spacing.x * (count - 1.0);
    let spare = ui.available_width() - gaps - widths.iter().sum::<f32>();
    widths.iter().map(|width| (width + spare / count).floor()).collect()
}

/// A row of buttons, of which the one for `current` is lit. Each option is a value, its label and
/// its tooltip. Returns the value that was clicked, unless that is the current one.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: T,
    options: &[(T, impl ToString, impl AsRef<str>)],
) -> Option<T> {
    const RIM: f32 = 2.0;
    let mut picked = None;
    egui::Frame::new().fill(theme::WELL).corner_radius(8).inner_margin(RIM).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = RIM;
        // With the rim above and below them, the buttons are as high as any other control.
        ui.spacing_mut().interact_size.y -= 2.0 * RIM;
        let texts: Vec<String> = options.iter().map(|(_, label, _)| label.to_string()).collect();
        let widths = shared_widths(ui, &texts);
        ui.horizontal(|ui| {
            for (index, (value, _, tip)) in options.iter().enumerate() {
                let text = &texts[index];
                let is_current = *value == current;
                let button = sized(ui, widths[index], Button::selectable(is_current, text));
                let without_icon = text.trim_start_matches(|c: char| !c.is_alphanumeric());
                let button = named(button, without_icon).on_hover_text(tip.as_ref());
                if button.clicked() && !is_current {
                    picked = Some(*value);
                }
            }
        });
    });
    picked
}

/// A button as wide as there is room for, which says `shown` and opens `list`.
pub fn drop_down(ui: &mut Ui, name: &str, shown: &str, tip: &str, list: impl FnOnce(&mut Ui)) {
    let button = egui::ComboBox::from_id_salt(name).selected_text(shown);
    let response = button.width(ui.available_width()).truncate().show_ui(ui, list).response;
    let is_open = egui::ComboBox::is_open(ui.ctx(), response.id);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_expanded(is_open));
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
    ui.spacing_mut().slider_width = (ui.available_width() - reserved).max(MIN_SLIDER_WIDTH);
    name_as(ui.add(slider.show_value(false)), WidgetType::Slider, name)
}

/// A number between a minus and a plus. Their names are "Less" and "More", and then `name`.
pub fn stepper(
    ui: &mut Ui,
    name: &str,
    value: &mut u32,
    range: std::ops::RangeInclusive<u32>,
    tip: &str,
) {
    const NUMBER_WIDTH: f32 = 26.0;
    let is_pressed = |ui: &mut Ui, symbol: &str, verb: &str, is_enabled: bool| {
        let button = ui.add_enabled_ui(is_enabled, |ui| sized(ui, height(ui), Button::new(symbol)));
        named(button.inner, &format!("{verb} {name}")).on_hover_text(tip).clicked()
    };
    *value = (*value).clamp(*range.start(), *range.end());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        if is_pressed(ui, icon::MINUS, "Less", *value > *range.start()) {
            *value -= 1;
        }
        ui.add_sized([NUMBER_WIDTH, height(ui)], egui::Label::new(value.to_string()));
        if is_pressed(ui, icon::PLUS, "More", *value < *range.end()) {
            *value += 1;
        }
    });
}

/// A whole number, which can be typed, dragged, or changed with the arrow keys.
pub fn number(ui: &mut Ui, name: &str, value: &mut u64, range: std::ops::RangeInclusive<u64>) {
    number_box(ui, name, egui::DragValue::new(value).range(range)).on_hover_text(name);
}

/// Adds a box for a number, and gives it its name.
pub fn number_box(ui: &mut Ui, name: &str, number: egui::DragValue<'_>) -> Response {
    let response = ui.add(number);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A box for one line of text, which the caller keeps.
pub fn text_box(
    ui: &mut Ui,
    name: &str,
    edit: egui::TextEdit<'_>,
) -> egui::text_edit::TextEditOutput {
    let margin = vec2(TEXT_BOX_MARGIN, (height(ui) - TEXT_HEIGHT) / 2.0);
    let output = edit.margin(margin).show(ui);
    // The box is hardly darker than the panel, so it needs an edge to be seen.
    ui.painter().rect_stroke(
        output.response.rect,
        6,
        (1.0, theme::OUTLINE),
        egui::StrokeKind::Inside,
    );
    ui.ctx().accesskit_node_builder(output.response.id, |node| node.set_label(name));
    output
}

/// What egui remembers of a [`field`] while it is being edited.
#[derive(Clone)]
struct Draft {
    /// The value when the edit began. The real value may have moved on, as a generation does.
    original: String,
    text: String,
}

/// A text box that shows `value` until it is edited. Returns what was typed, once Enter is pressed
/// or the box is left. Escape drops what was typed.
pub fn field(ui: &mut Ui, name: &str, value: String, width: f32, tip: &str) -> Option<String> {
    let id = egui::Id::new(name);
    let remembered = ui.data(|data| data.get_temp::<Draft>(id));
    let mut draft = remembered.unwrap_or_else(|| Draft { original: value.clone(), text: value });
    let edit = egui::TextEdit::singleline(&mut draft.text)
        .id(id.with("box"))
        .char_limit(MAX_FIELD_LENGTH)
        .desired_width(width);
    let mut output = text_box(ui, name, edit);
    if output.response.gained_focus() {
        let everything = egui::text::CCursorRange::select_all(&output.galley);
        output.state.cursor.set_char_range(Some(everything));
        output.state.store(ui.ctx(), output.response.id);
    }

    let response = output.response.response.on_hover_text(tip);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    ui.data_mut(|data| data.remove::<Draft>(id));
    let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
    let is_escaped = ui.input(|input| input.key_pressed(egui::Key::Escape));
    let is_meant = !is_escaped && (is_entered || draft.text != draft.original);
    (response.lost_focus() && is_meant).then_some(draft.text)
}

/// The width that a [`field`] needs to show all of `text`.
pub fn field_width(ui: &Ui, text: &str) -> f32 {
    let font = egui::TextStyle::Body.resolve(ui.style());
    text_width(ui, text, font) + 2.0 * TEXT_BOX_MARGIN + CURSOR_WIDTH
}

/// A checkbox that is square enough not to pass for a radio button.
pub fn checkbox(ui: &mut Ui, checked: &mut bool, label: &str) -> Response {
    let scope = ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            widget.corner_radius = egui::CornerRadius::same(3);
            widget.bg_stroke = egui::Stroke::new(1.0, theme::MUTED);
        }
        ui.checkbox(checked, label)
    });
    scope.inner
}

/// A window in the middle of the screen that takes all input. `body` is told the height that it
/// may have. Returns whether the dialog is still open.
pub fn dialog(ui: &Ui, title: &str, width: f32, body: impl FnOnce(&mut Ui, f32)) -> bool {
    let ctx = ui.ctx();
    let title_line = vec2(0.0, height(ui));
    let room = (ctx.content_rect().size() - DIALOG_SURROUND - title_line).max(MIN_DIALOG_BODY);
    let frame = egui::Frame::window(&ctx.global_style());
    let modal = egui::Modal::new(title.to_owned().into()).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(room.x));
        let top_line = ui.horizontal(|ui| {
            ui.heading(title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                named(ui.button(format!("{} Close", icon::X)), "Close").on_hover_text("Escape")
            })
        });
        let close = top_line.inner.inner;
        focus::mark_dialog(ui, title, close.id);
        if close.clicked() {
            ui.close();
        }
        body(ui, room.y);
    });
    !modal.should_close()
}

/// Lays `body` out so that it scrolls if it is higher than `height`.
pub fn scrolling(ui: &mut Ui, height: f32, body: impl FnOnce(&mut Ui)) {
    let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
    scroll.min_scrolled_height(height).max_height(height).show(ui, body);
}

/// A remark in small, pale type.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}
