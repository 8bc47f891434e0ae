//! A pattern with its picture, its words and its buttons.

use bevy_egui::egui::{self, Button, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{Pattern, number::counted},
    model::Notes,
};

use crate::app::ui::{reel::Reel, theme, widgets};

pub const WIDTH: f32 = 420.0;
const PICTURE: f32 = 104.0;
const PADDING: f32 = 8.0;
const HEADING_HEIGHT: f32 = 28.0;
const FOOTNOTE_HEIGHT: f32 = 14.0;
/// How much of a pattern's description a card takes. It has room to show less than this.
const MAX_ABOUT_LINES: usize = 60;
const MAX_ABOUT_CHARS: usize = 600;
/// The room round a pattern in its picture, as a share of its size.
const MARGIN: f64 = 0.05;

#[derive(Default)]
pub struct Card {
    pub title: String,
    pub about: String,
    pub footnote: String,
    pub reel: Option<Reel>,
    /// Whether `about` says why the pattern cannot be read. Such a card has no buttons.
    pub is_unreadable: bool,
    /// Whether Delete has been clicked once.
    pub awaits_confirmation: bool,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    /// Whether the picture always moves. Otherwise it moves only under the pointer.
    pub moves: bool,
    /// `None` for a pattern that cannot be a favourite.
    pub is_favourite: Option<bool>,
    pub can_delete: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Load,
    Stamp,
    Favour,
    Delete,
}

/// A scrolling grid of `count` cards, of which only those in sight are laid out. With no cards it
/// shows the words in `emptiness`.
pub fn grid(
    ui: &mut Ui,
    height: f32,
    count: usize,
    emptiness: &str,
    mut card: impl FnMut(&mut Ui, usize),
) {
    let columns = ((ui.available_width() / WIDTH) as usize).max(1);
    let scroll = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height);
    scroll.max_height(height).show_rows(ui, row_height(ui), count.div_ceil(columns), |ui, rows| {
        if count == 0 {
            ui.weak(emptiness);
        }
        for row in rows {
            ui.columns(columns, |cells| {
                for (index, ui) in (row * columns..count).zip(cells) {
                    card(ui, index);
                }
            });
        }
    });
}

/// On a phone the buttons have a line of their own.
fn row_height(ui: &Ui) -> f32 {
    let buttons = if theme::is_for_fingers(ui) { widgets::height(ui) + 4.0 } else { 0.0 };
    PICTURE + 2.0 * PADDING + buttons
}

impl Card {
    /// The card of a pattern. `untitled` is its title if the pattern has no name.
    pub fn of(pattern: Pattern, untitled: String) -> Self {
        let notes = Notes::read(None, None, pattern.comments.clone());
        let prose = notes.prose().take(MAX_ABOUT_LINES).collect::<Vec<_>>().join(" ");
        let rule = pattern.rule.as_ref().map_or(String::new(), |rule| format!(" · {rule}"));
        let size = format!("{}{rule}", counted(pattern.shape.population(), "cell"));
        Self {
            title: pattern.name.clone().unwrap_or(untitled),
            about: if prose.is_empty() {
                size.clone()
            } else {
                format!("{prose:.MAX_ABOUT_CHARS$}")
            },
            footnote: if prose.is_empty() { String::new() } else { size },
            reel: Reel::new(pattern, MARGIN, false),
            ..Self::default()
        }
    }

    pub fn show(&mut self, ui: &mut Ui, state: State) -> Option<Verb> {
        let size = vec2(ui.available_width(), row_height(ui));
        let (place, response) = ui.allocate_exact_size(size, egui::Sense::hover());
        ui.painter().rect_filled(place, 8, theme::WELL);
        let inner = place.shrink(PADDING);
        let picture = egui::Rect::from_min_size(inner.min, vec2(PICTURE, PICTURE));
        if let Some(reel) = &mut self.reel {
            if state.moves || response.contains_pointer() {
                reel.run(ui);
            }
            reel.paint(ui, picture);
        }

        let words = inner.with_min_x(picture.right() + 10.0).with_max_y(picture.bottom());
        let (heading, rest) = words.split_top_bottom_at_y(words.top() + HEADING_HEIGHT);
        let is_narrow = theme::is_for_fingers(ui);
        let bar = if is_narrow { inner.with_min_y(picture.bottom() + 4.0) } else { heading };
        let within = |ui: &mut Ui, rect, layout| {
            ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
        };
        let mut bar = within(ui, bar, egui::Layout::right_to_left(egui::Align::Min));
        let verb = if self.is_unreadable { None } else { self.buttons(&mut bar, state) };
        let heading =
            if is_narrow { heading } else { heading.with_max_x(bar.min_rect().left() - 4.0) };

        let down = egui::Layout::top_down(egui::Align::Min);
        let title = egui::Label::new(RichText::new(&self.title).size(16.0)).truncate();
        within(ui, heading.with_min_y(heading.top() + 3.0), down).add(title);
        let font = egui::FontId::proportional(13.0);
        let mut about =
            egui::text::LayoutJob::simple(self.about.clone(), font, theme::TEXT, rest.width());
        about.wrap.max_rows = 4;
        let about = ui.painter().layout_job(about);
        within(ui, rest, down).add(egui::Label::new(about));
        let footnote = egui::Label::new(RichText::new(&self.footnote).small().weak()).truncate();
        within(ui, rest.with_min_y(rest.bottom() - FOOTNOTE_HEIGHT), down).add(footnote);
        verb
    }

    /// Adds the buttons, from right to left.
    fn buttons(&mut self, ui: &mut Ui, state: State) -> Option<Verb> {
        ui.spacing_mut().item_spacing.x = 4.0;
        let side = widgets::height(ui);
        let mut verb = None;

        let load = Button::new("Load").fill(theme::SELECTED);
        if clicked(ui, load, 48.0, "Load", "Replace the board with it") {
            verb = Some(Verb::Load);
        }
        let stamp = Button::new("Stamp");
        if clicked(ui, stamp, 56.0, "Stamp", "Add it to the board, wherever you click") {
            verb = Some(Verb::Stamp);
        }
        if let Some(is_favourite) = state.is_favourite {
            let (ink, tip) = if is_favourite {
                (theme::WARNING, "Take it off the hotbar")
            } else {
                (theme::MUTED, "Put it on the hotbar of stamps")
            };
            let star = Button::new(RichText::new(icon::STAR).color(ink)).frame_when_inactive(false);
            if clicked(ui, star, side, "Favourite", tip) {
                verb = Some(Verb::Favour);
            }
        }
        if state.can_delete && self.awaits_confirmation {
            let confirm = Button::new(RichText::new("Delete?").color(theme::ERROR));
            if clicked(ui, confirm, 60.0, "Delete for good", "This cannot be undone") {
                verb = Some(Verb::Delete);
            }
        } else if state.can_delete {
            let bin = Button::new(icon::TRASH).frame_when_inactive(false);
            self.awaits_confirmation =
                clicked(ui, bin, side, "Delete", "Delete this pattern's file");
        }
        verb
    }
}

/// Adds a button, and says whether it was clicked. `name` is what a screen reader calls it.
fn clicked(ui: &mut Ui, button: Button, width: f32, name: &str, tip: &str) -> bool {
    widgets::named(widgets::sized(ui, width, button), name).on_hover_text(tip).clicked()
}
