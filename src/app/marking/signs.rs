//! How a pupil's result is shown, in the table and among the answers.

use bevy_egui::egui::Color32;
use egui_phosphor::regular as icon;
use lifelab_core::marking::{Mark, Outcome};

use crate::app::ui::theme;

/// A result as a sign and a word, so that nothing rests on its colour.
pub(super) fn sign_of(mark: &Mark) -> (String, Color32) {
    let (sign, ink) = match mark.outcome {
        Outcome::Blank => return ("–".into(), theme::MUTED),
        Outcome::Solved => (icon::STAR, theme::WARNING),
        Outcome::Right => (icon::CHECK, theme::ACCENT),
        Outcome::Answered => (icon::CHAT_TEXT, theme::TEXT),
        Outcome::Unsolved | Outcome::Wrong => (icon::X, theme::ERROR),
        Outcome::Unreadable => (icon::WARNING, theme::ERROR),
    };
    (format!("{sign} {}", mark.in_brief()), ink)
}

/// Whether the mark is for a drawing, which can be replayed.
pub(super) fn is_attempt(mark: &Mark) -> bool {
    matches!(mark.outcome, Outcome::Solved | Outcome::Unsolved)
}
