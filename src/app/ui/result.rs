//! The card that ends an attempt, with its stars and its confetti.

use std::f32::consts::TAU;

use bevy_egui::egui::{self, Align2, Button, Color32, Painter, Pos2, RichText, Ui, Vec2, vec2};
use lifelab_core::{life::Random, paint::Palette};

use super::{speech, theme, toolbar, widgets};
use crate::play::RunId;

/// The stars light up one after another, this many seconds apart.
const SECONDS_A_STAR: f32 = 0.22;
const CONFETTI_SECONDS: f32 = 1.8;
/// The radius of a star that springs up over the board, and the seconds that it takes to do so.
const LARGE_STAR: f32 = 34.0;
const SPRING_SECONDS: f32 = 0.35;
const CONFETTI_PIECES: usize = 70;
const TITLE_HEIGHT: f32 = 28.0;
/// The name under which egui's memory holds the id of the card that was shown last.
const LAST_CARD: &str = "last card";

pub struct Ending<'a> {
    /// `None` where nothing is scored.
    pub stars: Option<u8>,
    pub is_won: bool,
    pub title: &'a str,
    pub words: &'a str,
    /// Each button's label and tooltip. The first button is the one to press.
    pub buttons: &'a [(&'a str, &'a str)],
}

impl Ending<'_> {
    /// Shows the card at the foot of the board, and gives the index of the button that was clicked.
    /// A win is celebrated once for each `run`.
    pub fn show(&self, root: &Ui, run: RunId) -> Option<usize> {
        self.celebrate(root, run);
        let mut clicked = None;
        card(root, "ending", |ui| clicked = self.contents(ui, run));
        clicked
    }

    /// If this is a win, throws confetti over the board, and has its stars spring up there.
    pub fn celebrate(&self, root: &Ui, run: RunId) {
        let age = seconds_on_show(root, run);
        if !self.is_won || age >= CONFETTI_SECONDS {
            return;
        }
        let board = root.available_rect_before_wrap();
        let painter = root.painter().with_clip_rect(board);
        confetti(&painter, board, age);
        springing_stars(&painter, board, self.stars.unwrap_or(0), age);
        root.request_repaint();
    }

    /// What the card says, and its buttons. Gives the index of the one that was clicked.
    pub fn contents(&self, ui: &mut Ui, run: RunId) -> Option<usize> {
        let age = seconds_on_show(ui, run);
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = TITLE_HEIGHT;
            ui.horizontal(|ui| self.heading(ui, age));
            ui.add(egui::Label::new(self.words).wrap());
        });
        ui.add_space(4.0);
        buttons(ui, self.buttons)
    }

    fn heading(&self, ui: &mut Ui, age: f32) {
        let stars_in_words = self.stars.map(|earned| format!(" {earned} of 3 stars."));
        let result = format!("{}{}", self.title, stars_in_words.unwrap_or_default());
        speech::tell(ui.ctx(), "ending", format!("{result} {}", self.words));

        let ink = if self.is_won { theme::ACCENT } else { theme::WARNING };
        ui.label(RichText::new(self.title).size(20.0).color(ink));

        let Some(earned) = self.stars else { return };
        let (place, response) =
            ui.allocate_exact_size(vec2(96.0, TITLE_HEIGHT), egui::Sense::hover());
        let label = format!("{earned} of 3 stars");
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &label));
        let lit_so_far = (age / SECONDS_A_STAR) as u8;
        stars(ui.painter(), place.center(), 13.0, earned.min(lit_so_far));
    }
}

/// How long ago the card of this run first appeared.
fn seconds_on_show(ui: &Ui, run: RunId) -> f32 {
    // With less motion, the card appears as it would look once the celebration is over.
    if theme::is_calm(ui.ctx()) {
        return CONFETTI_SECONDS;
    }
    let id = egui::Id::new("ending");
    let now = ui.input(|input| input.time);
    let began = match ui.data(|data| data.get_temp::<(RunId, f64)>(id)) {
        Some((known_run, began)) if known_run == run => began,
        _ => now,
    };
    ui.data_mut(|data| data.insert_temp(id, (run, began)));
    (now - began) as f32
}

/// A card at the foot of the board, for something that the player should answer.
pub fn card(root: &Ui, name: &str, body: impl FnOnce(&mut Ui)) {
    const MARGIN: i8 = 12;
    toolbar::cover(root);
    let board = root.available_rect_before_wrap().shrink(toolbar::GAP);
    let room = board.width() - 2.0 * f32::from(MARGIN + 1);
    let id = egui::Id::new(name);
    root.data_mut(|data| data.insert_temp(LAST_CARD.into(), id));
    let area = egui::Area::new(id).order(egui::Order::Foreground);
    area.pivot(Align2::CENTER_BOTTOM).fixed_pos(board.center_bottom()).show(root.ctx(), |ui| {
        theme::floating().inner_margin(MARGIN).show(ui, |ui| {
            ui.set_width(room.clamp(120.0, 400.0));
            body(ui);
        });
    });
}

/// Where the card at the foot of the board is, if there is one.
pub fn place_of_card(ctx: &egui::Context) -> Option<egui::Rect> {
    let id: egui::Id = ctx.data(|data| data.get_temp(LAST_CARD.into()))?;
    let layer = egui::LayerId::new(egui::Order::Foreground, id);
    let is_on_show = ctx.memory(|memory| memory.areas().is_visible(&layer));
    if is_on_show { ctx.memory(|memory| memory.area_rect(id)) } else { None }
}

/// A row of buttons that share the width, each with its label and tooltip. The first stands out.
/// Gives the index of the one that was clicked.
pub fn buttons(ui: &mut Ui, buttons: &[(&str, &str)]) -> Option<usize> {
    let labels: Vec<String> = buttons.iter().map(|&(label, _)| label.into()).collect();
    let widths = widgets::shared_widths(ui, &labels);
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = widgets::height(ui).max(30.0);
        for (index, &(label, tip)) in buttons.iter().enumerate() {
            let button = match index {
                0 => Button::new(RichText::new(label).color(theme::WELL)).fill(theme::ACCENT),
                _ => Button::new(label),
            };
            if widgets::sized(ui, widths[index], button).on_hover_text(tip).clicked() {
                clicked = Some(index);
            }
        }
    });
    clicked
}

/// A row of three stars of this radius, of which the first `earned` are gold.
pub fn stars(painter: &Painter, centre: Pos2, radius: f32, earned: u8) {
    let pitch = 2.2 * radius;
    for (index, offset) in [-pitch, 0.0, pitch].into_iter().enumerate() {
        let place = centre + vec2(offset, 0.0);
        if index < earned.into() {
            star(painter, place, radius, theme::WARNING);
        } else {
            // A star that is not earned is hollow, so that it differs by more than its colour.
            star(painter, place, radius, theme::OUTLINE);
            star(painter, place, 0.55 * radius, theme::WELL);
        }
    }
}

/// The `earned` stars spring up one after another at the top of the board, and shrink away together.
fn springing_stars(painter: &Painter, board: egui::Rect, earned: u8, age: f32) {
    let leaving = ((CONFETTI_SECONDS - age) / SPRING_SECONDS).min(1.0);
    for index in 0..earned {
        let arriving = (age - f32::from(index) * SECONDS_A_STAR) / SPRING_SECONDS;
        if arriving <= 0.0 {
            continue;
        }
        let size = egui::emath::easing::back_out(arriving.min(1.0)) * leaving;
        let from_the_middle = f32::from(index) - f32::from(earned - 1) / 2.0;
        let centre = board.center_top() + LARGE_STAR * vec2(2.3 * from_the_middle, 2.0);
        star(painter, centre, LARGE_STAR * size, theme::WARNING);
    }
}

/// egui fills only convex shapes, so a star is ten triangles round its middle. A thin line round
/// them smooths their edges.
fn star(painter: &Painter, centre: Pos2, radius: f32, ink: Color32) {
    const CORNERS: u32 = 10;
    // The corners are counted clockwise from the top, and the even ones are tips.
    let corner = |index: u32| {
        let turns = index as f32 / CORNERS as f32 - 0.25;
        let reach = if index.is_multiple_of(2) { 0.95 } else { 0.45 };
        centre + Vec2::angled(TAU * turns) * radius * reach
    };
    let mut mesh = egui::Mesh::default();
    for index in 0..CORNERS {
        mesh.colored_vertex(corner(index), ink);
        mesh.add_triangle(index, (index + 1) % CORNERS, CORNERS);
    }
    mesh.colored_vertex(centre, ink);
    painter.add(mesh);
    painter.add(egui::Shape::closed_line((0..CORNERS).map(corner).collect(), (1.0, ink)));
}

/// Cells that were thrown up from the foot of the board, `age` seconds ago.
fn confetti(painter: &Painter, board: egui::Rect, age: f32) {
    // With the same seed in every frame, each piece has the same throw and needs no memory.
    let mut random = Random::new(1);
    let mut fraction = || random.below(1000) as f32 / 1000.0;
    let fall = vec2(0.0, board.height() * age * age);
    let opacity = 1.0 - age / CONFETTI_SECONDS;
    for _ in 0..CONFETTI_PIECES {
        let sideways = (fraction() - 0.5) * board.width().min(700.0);
        let upwards = (0.7 + fraction()) * board.height();
        let centre = board.center_bottom() + vec2(sideways, -upwards) * age + fall;
        let ink = theme::colour(Palette::Aurora.ramp(fraction())).gamma_multiply(opacity);
        let size = Vec2::splat(5.0 + 5.0 * fraction());
        painter.rect_filled(egui::Rect::from_center_size(centre, size), 2, ink);
    }
}
