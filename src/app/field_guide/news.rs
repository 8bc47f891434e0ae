//! The note at the top of the board that tells of a new find.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::app::{
    actions::Action,
    ui::{AddUi, Panel, Slot, arrangement::Arrangement, theme, toolbar, widgets},
};

const SECONDS_ON_SHOW: f64 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<News>().add_ui(Slot::OverBoard, show);
}

#[derive(Resource, Default)]
pub(super) struct News {
    words: Option<String>,
    /// When the words first appeared, on egui's clock.
    shown_since: Option<f64>,
}

impl News {
    /// Tells of the find `title`, and of this many others that came with it.
    pub fn announce(&mut self, title: &str, others: usize) {
        let more = if others > 0 { format!(" and {others} more") } else { String::new() };
        *self = Self { words: Some(format!("New find: {title}{more}")), shown_since: None };
    }
}

fn show(InMut(root): InMut<Ui>, mut news: ResMut<News>, mut panel: Panel) {
    let Some(words) = news.words.clone() else { return };
    let now = root.input(|input| input.time);
    let seconds_left = *news.shown_since.get_or_insert(now) + SECONDS_ON_SHOW - now;
    let has_room = Arrangement::of(root.ctx()).has_room() && !panel.editor.holds_cells();
    if seconds_left <= 0.0 || !has_room {
        news.words = None;
        return;
    }
    root.request_repaint_after_secs(seconds_left as f32);

    let board = root.available_rect_before_wrap().shrink(toolbar::GAP);
    let corner = if theme::is_for_fingers(root) { Align2::LEFT_TOP } else { Align2::CENTER_TOP };
    toolbar::show(root, "news", corner, board, |ui| {
        let text = RichText::new(format!("{} {words}", icon::BUTTERFLY)).color(theme::WARNING);
        let button = egui::Button::new(text)
            .frame_when_inactive(false)
            .wrap_mode(egui::TextWrapMode::Extend);
        panel.bind(widgets::named(ui.add(button), &words), Action::FieldGuide);
    });
}
