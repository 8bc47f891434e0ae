//! The card that ends an attempt, and its stars.

use std::f32::consts::TAU;

use bevy_egui::egui::{self, Align2, Button, Color32, Painter, Pos2, RichText, Ui, Vec2, vec2};
use lifelab_core::{life::Random, paint::Palette};

use super::{arrangement::Arrangement, theme, widgets};
use crate::app::tools::toolbars;

/// The seconds between one star and the next, and that the confetti falls for.
const BEAT: f32 = 0.22;
const CONFETTI_SECONDS: f32 = 1.6;

pub struct Ending<'a> {
    /// `None` where nothing is scored.
    pub stars: Option<u8>,
    pub is_won: bool,
    pub title: &'a str,
    pub words: &'a str,
    /// Each label and tooltip. The first is the one to press.
    pub buttons: &'a [(&'a str, &'a str)],
}

impl Ending<'_> {
    /// Shows it at the foot of the board, and gives the button that was clicked. It is celebrated
    /// once for each `occasion`.
    pub fn show(&self, root: &Ui, occasion: u64) -> Option<usize> {
        let arrangement = Arrangement::of(root.ctx());
        if arrangement == Arrangement::RaisedSheet {
            return None;
        }
        let (id, now) = (egui::Id::new("ending"), root.input(|input| input.time));
        let known = root.data(|data| data.get_temp::<(u64, f64)>(id)).filter(|it| it.0 == occasion);
        let began = known.map_or(now, |(_, began)| began);
        root.data_mut(|data| data.insert_temp(id, (occasion, began)));
        let age = (now - began) as f32;

        let board = root.available_rect_before_wrap();
        if self.is_won && age < CONFETTI_SECONDS {
            confetti(&root.painter().with_clip_rect(board), board, age);
            root.request_repaint();
        }
        let mut clicked = None;
        card(root, "ending", |ui| {
            let side = std::mem::replace(&mut ui.spacing_mut().interact_size.y, 28.0);
            ui.horizontal(|ui| {
                let ink = if self.is_won { theme::ACCENT } else { theme::WARNING };
                ui.label(RichText::new(self.title).size(20.0).color(ink));
                if let Some(earned) = self.stars {
                    let (place, response) =
                        ui.allocate_exact_size(vec2(96.0, 28.0), egui::Sense::hover());
                    let label = format!("{earned} of 3 stars");
                    response.widget_info(|| {
                        egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &label)
                    });
                    stars(ui.painter(), place.center(), 13.0, earned.min((age / BEAT) as u8));
                }
            });
            ui.add(egui::Label::new(self.words).wrap());
            ui.spacing_mut().interact_size.y = side;
            ui.add_space(4.0);
            clicked = buttons(ui, self.buttons);
        });
        clicked
    }
}

/// Something to answer, at the foot of the board.
pub fn card(root: &Ui, name: &str, body: impl FnOnce(&mut Ui)) {
    toolbars::cover(root);
    let board = root.available_rect_before_wrap().shrink(toolbars::GAP);
    let area = egui::Area::new(name.to_owned().into()).order(egui::Order::Foreground);
    area.pivot(Align2::CENTER_BOTTOM).fixed_pos(board.center_bottom()).show(root.ctx(), |ui| {
        theme::floating().inner_margin(12).show(ui, |ui| {
            ui.set_width((board.width() - 26.0).clamp(120.0, 400.0));
            body(ui);
        });
    });
}

/// A row that shares the width. The first is the one to press.
pub fn buttons(ui: &mut Ui, buttons: &[(&str, &str)]) -> Option<usize> {
    let labels: Vec<String> = buttons.iter().map(|&(label, _)| label.into()).collect();
    let (widths, mut clicked) = (widgets::shared_widths(ui, &labels), None);
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = widgets::height(ui).max(30.0);
        for (index, (&(label, tip), width)) in buttons.iter().zip(widths).enumerate() {
            let button = match index {
                0 => Button::new(RichText::new(label).color(theme::WELL)).fill(theme::ACCENT),
                _ => Button::new(label),
            };
            if widgets::sized(ui, width, button).on_hover_text(tip).clicked() {
                clicked = Some(index);
            }
        }
    });
    clicked
}

/// Three stars of this radius, of which `earned` are gold.
pub fn stars(painter: &Painter, centre: Pos2, radius: f32, earned: u8) {
    for index in 0..3 {
        let centre = centre + vec2((f32::from(index) - 1.0) * 2.2 * radius, 0.0);
        let ink = if index < earned { theme::WARNING } else { theme::HOVERED };
        let corner = |tenth: u8, reach: f32| {
            centre + Vec2::angled(TAU * (f32::from(tenth) / 10.0 - 0.25)) * radius * reach
        };
        // egui fills only convex shapes, so a star is five that overlap.
        for tip in [0, 2, 4, 6, 8] {
            let kite = vec![
                corner(tip, 1.0),
                corner(tip + 1, 0.48),
                corner(tip + 5, 0.2),
                corner(tip + 9, 0.48),
            ];
            painter.add(egui::Shape::convex_polygon(kite, ink, (0.0, Color32::TRANSPARENT)));
        }
    }
}

/// Cells that are thrown up from the foot of the board, `age` seconds ago.
fn confetti(painter: &Painter, board: egui::Rect, age: f32) {
    let mut random = Random::new(1);
    let mut share = || random.below(1000) as f32 / 1000.0;
    for _ in 0..70 {
        let thrown =
            vec2((share() - 0.5) * board.width().min(700.0), -(0.7 + share()) * board.height());
        let at = board.center_bottom() + thrown * age + vec2(0.0, board.height() * age * age);
        let ink = theme::colour(Palette::Aurora.ramp(share()))
            .gamma_multiply(1.0 - age / CONFETTI_SECONDS);
        painter.rect_filled(
            egui::Rect::from_center_size(at, Vec2::splat(5.0 + 5.0 * share())),
            2,
            ink,
        );
    }
}
