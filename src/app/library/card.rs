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
const MAX_ABOUT: usize = 600;

#[derive(Default)]
pub struct Card {
    pub title: String,
    pub about: String,
    pub footnote: String,
    pub reel: Option<Reel>,
    /// Whether `about` says why the pattern cannot be read. Such a card has no buttons.
    pub is_unreadable: bool,
    /// Whether Delete has been clicked once.
    pub is_doomed: bool,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    /// Otherwise it moves only under the pointer.
    pub moves: bool,
    /// `None` if it cannot be one.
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

/// Lays out only the rows in sight, of `count` cards.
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
                (row * columns..count).zip(cells).for_each(|(index, ui)| card(ui, index));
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
    /// `untitled` is its title if it has no name.
    pub fn of(pattern: Pattern, untitled: String) -> Self {
        let notes = Notes::read(None, None, pattern.comments.clone());
        let prose = notes.prose().take(MAX_ABOUT / 10).collect::<Vec<_>>().join(" ");
        let rule = pattern.rule.as_ref().map_or(String::new(), |rule| format!(" · {rule}"));
        let size = format!("{}{rule}", counted(pattern.shape.population(), "cell"));
        Self {
            title: pattern.name.clone().unwrap_or(untitled),
            about: if prose.is_empty() { size.clone() } else { format!("{prose:.MAX_ABOUT$}") },
            footnote: if prose.is_empty() { String::new() } else { size },
            reel: Reel::new(pattern, 0.05, false),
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
        let (heading, rest) = words.split_top_bottom_at_y(words.top() + 28.0);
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
        within(ui, rest.with_min_y(rest.bottom() - 14.0), down).add(footnote);
        verb
    }

    /// From right to left.
    fn buttons(&mut self, ui: &mut Ui, state: State) -> Option<Verb> {
        ui.spacing_mut().item_spacing.x = 4.0;
        let (mut verb, side) = (None, widgets::height(ui));
        let mut add =
            |ui: &mut Ui, button: Button, width: f32, (name, tip): (&str, &str), meaning| {
                if widgets::named(widgets::sized(ui, width, button), name)
                    .on_hover_text(tip)
                    .clicked()
                {
                    verb = Some(meaning);
                }
            };
        let load = Button::new("Load").fill(theme::SELECTED);
        add(ui, load, 48.0, ("Load", "Replace the board with it"), Verb::Load);
        add(
            ui,
            Button::new("Stamp"),
            56.0,
            ("Stamp", "Add it to the board, wherever you click"),
            Verb::Stamp,
        );
        if let Some(is_favourite) = state.is_favourite {
            let ink = if is_favourite { theme::WARNING } else { theme::MUTED };
            let tip = if is_favourite {
                "Take it off the hotbar"
            } else {
                "Put it on the hotbar of stamps"
            };
            let star = Button::new(RichText::new(icon::STAR).color(ink)).frame_when_inactive(false);
            add(ui, star, side, ("Favourite", tip), Verb::Favour);
        }
        match (state.can_delete, self.is_doomed) {
            (false, _) => {}
            (true, false) => {
                let button = Button::new(icon::TRASH).frame_when_inactive(false);
                add(ui, button, side, ("Delete", "Delete this pattern's file"), Verb::Delete);
            }
            (true, true) => {
                let button = Button::new(RichText::new("Delete?").color(theme::ERROR));
                add(ui, button, 60.0, ("Delete for good", "This cannot be undone"), Verb::Delete);
            }
        }
        verb.filter(|&verb| verb != Verb::Delete || std::mem::replace(&mut self.is_doomed, true))
    }
}
