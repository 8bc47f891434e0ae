//! The interface's colours, type and spacing.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Margin, Stroke, TextStyle, Ui, vec2};
use lifelab_core::paint::Rgb;

use crate::shell;

pub const PANEL: Color32 = Color32::from_rgb(0x19, 0x1e, 0x2c);
/// The ground of a sunken box.
pub const WELL: Color32 = Color32::from_rgb(0x10, 0x14, 0x1f);
pub const CONTROL: Color32 = Color32::from_rgb(0x28, 0x2f, 0x43);
pub const HOVERED: Color32 = Color32::from_rgb(0x37, 0x40, 0x5a);
pub const LINE: Color32 = Color32::from_rgb(0x2b, 0x32, 0x47);
pub const TEXT: Color32 = Color32::from_rgb(0xe6, 0xea, 0xf5);
pub const MUTED: Color32 = Color32::from_rgb(0xa0, 0xa9, 0xc2);
pub const ACCENT: Color32 = Color32::from_rgb(0x5e, 0xea, 0xd4);
pub const SELECTED: Color32 = Color32::from_rgb(0x1f, 0x5c, 0x5e);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xc8, 0x5c);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x85, 0x92);

/// The height of a control.
const HEIGHT_FOR_A_MOUSE: f32 = 26.0;
const HEIGHT_FOR_A_FINGER: f32 = 44.0;

pub fn is_installed(ctx: &egui::Context) -> bool {
    ctx.global_style().visuals.panel_fill == PANEL
}

/// Gives egui our fonts and our style, from the next frame on.
pub fn install(ctx: &egui::Context) {
    let mut fonts = shell::fonts();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(style);
    // Our own action sets the size of the text, so that it is saved and listed in the help.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.request_repaint();
}

/// Sets the height of all controls, to suit fingers or a mouse.
pub fn fit_fingers(root: &mut Ui, for_fingers: bool) {
    let height = if for_fingers { HEIGHT_FOR_A_FINGER } else { HEIGHT_FOR_A_MOUSE };
    if root.spacing().interact_size.y != height {
        root.ctx().all_styles_mut(|style| style.spacing.interact_size.y = height);
        root.spacing_mut().interact_size.y = height;
    }
}

pub fn is_for_fingers(ui: &Ui) -> bool {
    ui.ctx().global_style().spacing.interact_size.y == HEIGHT_FOR_A_FINGER
}

/// Instructions in the words that suit this screen: "Tap" for fingers, and "Click" for a mouse.
pub fn for_this_screen(ui: &Ui, words: &str) -> String {
    if is_for_fingers(ui) { words.replace("Click", "Tap") } else { words.into() }
}

fn style(style: &mut egui::Style) {
    let sizes = [
        (TextStyle::Small, 12.0),
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Heading, 20.0),
    ];
    for (text, size) in sizes {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size.y = HEIGHT_FOR_A_MOUSE;
    spacing.slider_rail_height = 5.0;
    spacing.combo_height = 520.0;
    spacing.tooltip_width = 300.0;
    spacing.window_margin = Margin::same(16);
    spacing.icon_width = 16.0;
    spacing.icon_width_inner = 9.0;
    // On a small screen, the bar is the only sign that the panel goes on below.
    spacing.scroll.dormant_handle_opacity = 0.4;

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = WELL;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.weak_text_color = Some(MUTED);
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.55 };
    // A blinking cursor would keep a paused window drawing frames.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    let fills = [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, CONTROL),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, SELECTED),
        (&mut widgets.open, HOVERED),
    ];
    for (widget, fill) in fills {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.4, TEXT);
        widget.corner_radius = CornerRadius::same(6);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
}

/// The frame of the side panel and of the bars.
pub fn bar(horizontal_margin: i8, vertical_margin: i8) -> egui::Frame {
    egui::Frame::new()
        .fill(PANEL)
        .inner_margin(Margin::symmetric(horizontal_margin, vertical_margin))
}

/// The frame of a toolbar or a card that lies on the board.
pub fn floating() -> egui::Frame {
    egui::Frame::new().fill(PANEL).stroke(Stroke::new(1.0, LINE)).corner_radius(9)
}

/// The frame of a sunken box, for things to read.
pub fn well() -> egui::Frame {
    egui::Frame::new().fill(WELL).corner_radius(8).inner_margin(Margin::symmetric(10, 7))
}

/// One of the core's colours, as egui wants it.
pub fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
