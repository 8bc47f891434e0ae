//! The rules, a click away: in a corner of the board, or on a phone above it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{Cells, NAMED_RULES, Point, Rect, Rule},
    model::{Mode, Notes},
};

use crate::{
    app::ui::{arrangement::Arrangement, theme, toolbar, widgets},
    play::{Editor, Grid},
};

/// One of Life's four rules.
struct Case {
    /// A cell among its neighbours.
    picture: &'static str,
    /// Whether that cell is alive in the next generation.
    lives: bool,
    title: &'static str,
    words: &'static str,
}

const LIFE: [Case; 4] = [
    Case {
        picture: "o.o/.../.o.",
        lives: true,
        title: "Birth",
        words: "Empty, with exactly 3 neighbours",
    },
    Case {
        picture: "o../.oo/...",
        lives: true,
        title: "Survival",
        words: "Alive, with 2 or 3 neighbours",
    },
    Case {
        picture: ".../.o./..o",
        lives: false,
        title: "Loneliness",
        words: "With fewer than 2, it dies",
    },
    Case {
        picture: "oo./.oo/o..",
        lives: false,
        title: "Crowding",
        words: "With more than 3, it dies",
    },
];

const TIP: &str = "What makes a cell live or die";
/// The side of a cell in a diagram.
const CELL: f32 = 11.0;
const BUTTON_WIDTH: f32 = 68.0;
const CARD_WIDTH: f32 = 290.0;
/// A narrower board has no room for the rules beside the card of a selection.
const MIN_WIDTH_FOR_TWO_CARDS: f32 = 860.0;

pub fn show(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    editor: Res<Editor>,
    mut is_open: Local<bool>,
) {
    let arrangement = Arrangement::of(root.ctx());
    if matches!(
        arrangement,
        Arrangement::RaisedSheet | Arrangement::Bare | Arrangement::PuzzleSheet
    ) {
        return;
    }
    // On a phone a puzzle fills the screen, so anything that floated would cover some of its cells.
    let is_puzzle = grid.snapshot().topology().size().is_some();
    if arrangement == Arrangement::Sheet && (is_puzzle || *is_open) {
        show_above_board(root, &grid, &mut is_open);
        return;
    }
    let is_crowded = editor.holds_cells() && root.available_width() < MIN_WIDTH_FOR_TWO_CARDS;
    if !is_crowded {
        show_in_corner(root, &grid, &mut is_open);
    }
}

/// Takes a strip from the top of the board's area. The camera fits the board into the rest.
fn show_above_board(root: &mut Ui, grid: &Grid, is_open: &mut bool) {
    // egui remembers a panel's size by its name, and the two sizes differ.
    let name = if *is_open { "open rules bar" } else { "rules bar" };
    egui::Panel::top(name).resizable(false).frame(theme::bar(10, 2)).show(root, |ui| {
        if *is_open {
            card(ui, grid, is_open);
        } else {
            *is_open = widgets::wide_button(ui, icon::BOOK_OPEN, "Rules", TIP);
        }
    });
}

fn show_in_corner(root: &mut Ui, grid: &Grid, is_open: &mut bool) {
    let board = root.available_rect_before_wrap().shrink(toolbar::GAP);
    let name = if *is_open { "open rules" } else { "rules" };
    toolbar::show(root, name, Align2::RIGHT_TOP, board, |ui| {
        if *is_open {
            egui::Frame::new().inner_margin(6).show(ui, |ui| {
                ui.set_width(CARD_WIDTH);
                card(ui, grid, is_open);
            });
        } else {
            let button = Button::new(format!("{} Rules", icon::BOOK_OPEN));
            let button = widgets::named(widgets::sized(ui, BUTTON_WIDTH, button), "Rules");
            *is_open = button.on_hover_text(TIP).clicked();
        }
    });
}

fn card(ui: &mut Ui, grid: &Grid, is_open: &mut bool) {
    ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
    egui::Sides::new().height(widgets::height(ui)).show(
        ui,
        |ui| ui.label(RichText::new("The rules").size(16.0)),
        |ui| {
            let close = widgets::sized(ui, widgets::height(ui), Button::new(icon::X));
            *is_open = !widgets::named(close, "Hide the rules").clicked();
        },
    );
    rules(ui, grid);
}

/// The rules of the board on show, in pictures or in words.
pub fn rules(ui: &mut Ui, grid: &Grid) {
    match (grid.mode(), grid.snapshot().rule()) {
        (Mode::Life, Some(rule)) if rule == Rule::LIFE => {
            for case in &LIFE {
                diagram(ui, case);
            }
        }
        (Mode::Life, Some(rule)) => {
            ui.label(in_words(&rule));
        }
        (mode, _) => {
            ui.label(Notes::of_blank(mode).comments.concat());
        }
    }
}

/// A neighbourhood of 3x3 cells, an arrow, the cell that results, and the words.
fn diagram(ui: &mut Ui, case: &Case) {
    const MIDDLE: Point = Point::new(1, 1);
    const RESULT: Point = Point::new(5, 1);

    ui.horizontal(|ui| {
        let (place, _) = ui.allocate_exact_size(vec2(6.0, 3.0) * CELL, egui::Sense::hover());
        let square = |cell: Point| {
            let corner = place.min + vec2(cell.x as f32, cell.y as f32) * CELL;
            egui::Rect::from_min_size(corner, egui::Vec2::splat(CELL - 1.0))
        };
        let cells = Cells::drawn(case.picture);
        for cell in Rect::new(0, 0, 3, 3).points() {
            let ink = match cells.state(cell) {
                0 => theme::CONTROL,
                _ if cell == MIDDLE => theme::ACCENT,
                _ => theme::MUTED,
            };
            ui.painter().rect_filled(square(cell), 2, ink);
        }
        let between = place.min + vec2(4.0, 1.45) * CELL;
        let font = egui::FontId::proportional(13.0);
        ui.painter().text(between, Align2::CENTER_CENTER, icon::ARROW_RIGHT, font, theme::MUTED);
        let ink = if case.lives { theme::ACCENT } else { theme::CONTROL };
        ui.painter().rect_filled(square(RESULT), 2, ink);

        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(case.title);
            widgets::note(ui, case.words);
        });
    });
}

fn in_words(rule: &Rule) -> String {
    const MAX_NOTATION: usize = 60;
    let about = match NAMED_RULES.iter().find(|named| Some(named.name) == rule.name()) {
        Some(named) => format!("{}: {}", named.name, named.about),
        None => format!("This board runs {:.MAX_NOTATION$}.", rule.to_string()),
    };
    format!("{about}\n\nPoint at a cell, or press and hold it, to be told what it will do.")
}
