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
pub const SELECTED: Color32 = Color32::from_rgb(0x21, 0x76, 0x79);
/// The edge of a text box, and of a star that is not earned.
pub const OUTLINE: Color32 = Color32::from_rgb(0x74, 0x7e, 0x9c);
/// The ring round whatever has the keyboard's focus.
pub const FOCUS: Color32 = Color32::from_rgb(0xff, 0xe0, 0x66);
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

/// Switches egui's own animations off or on.
pub fn set_calm(ctx: &egui::Context, wants_calm: bool) {
    if is_calm(ctx) == wants_calm {
        return;
    }
    let usual = egui::Style::default();
    ctx.all_styles_mut(|style| {
        style.animation_time = if wants_calm { 0.0 } else { usual.animation_time };
        let at_once = egui::style::ScrollAnimation::none();
        style.scroll_animation = if wants_calm { at_once } else { usual.scroll_animation };
    });
}

/// Whether the user has asked for less motion. Nothing should then move just for show.
pub fn is_calm(ctx: &egui::Context) -> bool {
    ctx.global_style().animation_time == 0.0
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
    widgets.active.fg_stroke.color = Color32::WHITE;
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

#[cfg(test)]
mod tests {
    use lifelab_core::paint::Palette;

    use super::*;

    /// What WCAG 2's level AA asks of text, and of the shapes that make up a control.
    const FOR_TEXT: f32 = 4.5;
    const FOR_SHAPES: f32 = 3.0;

    #[track_caller]
    fn assert_contrast(ink: Color32, ground: Color32, least: f32) {
        let [first, second] = [ink, ground].map(|colour| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        });
        let ratio = first.max(second) / first.min(second);
        assert!(ratio >= least, "{ink:?} on {ground:?} has {ratio}");
    }

    #[test]
    fn text_and_controls_have_enough_contrast() {
        for ground in [PANEL, WELL, CONTROL] {
            for ink in [TEXT, MUTED, ACCENT, WARNING, ERROR] {
                assert_contrast(ink, ground, FOR_TEXT);
            }
            assert_contrast(OUTLINE, ground, FOR_SHAPES);
            assert_contrast(FOCUS, ground, FOR_SHAPES);
        }
        for (ink, ground) in [(TEXT, HOVERED), (Color32::WHITE, SELECTED), (WELL, ACCENT)] {
            assert_contrast(ink, ground, FOR_TEXT);
        }
        assert_contrast(SELECTED, WELL, FOR_SHAPES);
        assert_contrast(SELECTED, PANEL, FOR_SHAPES);
    }

    #[test]
    fn a_live_cell_stands_out_in_every_palette() {
        for palette in Palette::ALL {
            for tenths in 0..=10_u8 {
                let cell = palette.ramp(f32::from(tenths) / 10.0);
                assert_contrast(colour(cell), colour(palette.background()), FOR_SHAPES);
            }
        }
    }
}
