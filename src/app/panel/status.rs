//! The generation, the population, and what the pattern is doing.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::{Panel, puzzle, theme, widgets::count};
use crate::{life::Verdict, simulation::Simulation};

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    let (grid, world) = (&panel.grid, panel.grid.world());
    let rate = grid.rate().map_or(String::new(), |rate| format!(" · {} / s", rounded(rate)));
    let mut figures = vec![
        (format!("Generation{rate}"), world.generation().into()),
        ("Population".into(), world.population()),
    ];
    let (words, colour) = match (grid.attempt(), world.swarm()) {
        (Some(attempt), _) => {
            figures = puzzle::figures(&attempt, world);
            puzzle::verdict(&attempt, world)
        }
        (_, Some(swarm)) => {
            let plural = if swarm.state.conflicts == 1 { "" } else { "s" };
            (
                format!(
                    "{} conflict{plural} so far, in which a wanderer had to wait for another",
                    count(swarm.state.conflicts.into())
                ),
                theme::ACCENT,
            )
        }
        _ => verdict(grid),
    };
    theme::well().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let size =
            if figures.iter().any(|&(_, number)| number > 999_999_999) { 15.0 } else { 20.0 };
        ui.columns(figures.len(), |columns| {
            for (ui, (label, number)) in columns.iter_mut().zip(&figures) {
                ui.add(egui::Label::new(RichText::new(label).small().weak()).extend());
                ui.label(RichText::new(count(*number)).size(size).line_height(Some(23.0)))
                    .on_hover_text(format!("{label}: exactly {number}"));
            }
        });
        // Always two lines high, so that the controls below stay put as the verdict changes.
        ui.horizontal_top(|ui| {
            ui.set_min_height(2.0 * ui.text_style_height(&egui::TextStyle::Body));
            ui.add(egui::Label::new(RichText::new(words).color(colour)).wrap());
        });
    });
}

/// A rate to two figures, which is as steady as it is.
fn rounded(rate: f64) -> String {
    let unit = 10f64.powf((rate.max(1.0).log10().floor() - 1.0).max(0.0));
    match (rate / unit).round() * unit {
        rate @ ..1e5 => count(rate as u128),
        rate => format!("{rate:.1e}"),
    }
}

fn verdict(simulation: &Simulation) -> (String, Color32) {
    let (session, world) = (simulation.session(), simulation.world());
    if let Some(both) = world.comparison() {
        return match both.first_difference {
            Some(generation) => (
                format!("They first differ at generation {}", count(generation.into())),
                theme::WARNING,
            ),
            None => ("No difference so far".into(), theme::ACCENT),
        };
    }
    let Some(verdict) = session.lookout.verdict() else {
        return ("Looking ahead…".into(), theme::MUTED);
    };
    let late = session.lookout.came_late(&session.board);
    let words = match (verdict, verdict.since()) {
        _ if session.board.origin.population() == 0 => {
            return ("Empty: draw some cells".into(), theme::MUTED);
        }
        (Verdict::Unknown { after: 0 }, _) => {
            return ("Too large to look ahead".into(), theme::MUTED);
        }
        (Verdict::Unknown { .. }, _) => return (verdict.to_string(), theme::MUTED),
        (Verdict::Settles { .. }, Some(since)) if since == session.board.origin.generation() => {
            "Some parts repeat in place, and others fly away".into()
        }
        (Verdict::Dies { .. }, _) if late => "Died out".into(),
        (Verdict::Settles { .. }, _) if late => "Settled, apart from escaping spaceships".into(),
        (Verdict::Settles { .. }, _) => format!("{verdict}, some of them flying away"),
        (Verdict::Dies { .. }, _) => verdict.to_string(),
        (_, Some(since)) if since > session.board.origin.generation() && !late => format!(
            "From generation {}: {}",
            count(since.into()),
            verdict.to_string().to_lowercase()
        ),
        _ => verdict.to_string(),
    };
    // What does not fit the two lines is left to `lifelab identify`.
    match verdict.apgcode().filter(|code| words.len() + code.len() <= 62) {
        Some(code) => (format!("{words} (apgcode\u{a0}{code})"), theme::ACCENT),
        None => (words, theme::ACCENT),
    }
}
