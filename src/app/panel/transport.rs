//! The top of the panel: the mode, and the buttons that run the board.

use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Panel, theme, widgets};
use crate::{
    app::actions::Action,
    life::Cells,
    paint::Palette,
    simulation::{Command, Mode, Speed},
};

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    title(ui, panel);
    let modes = [
        (Mode::Life, icon::SQUARES_FOUR, "Conway's Life and other rules"),
        (Mode::Infection, icon::VIRUS, "A puzzle: infect the whole board from a few cells"),
        (Mode::Wander, icon::NAVIGATION_ARROW, "Cells that walk about"),
    ];
    let modes = modes.map(|(mode, icon, tip)| (mode, format!("{icon} {}", mode.label()), tip));
    if let Some(mode) = widgets::choice(ui, panel.grid.mode(), &modes) {
        panel.send(Command::SetMode(mode));
    }

    let (icon, label, fill, ink) = match panel.grid.is_running() {
        true => (icon::PAUSE, "Pause", theme::SELECTED, egui::Color32::WHITE),
        false => (icon::PLAY, "Start", theme::ACCENT, theme::WELL),
    };
    let button =
        Button::new(RichText::new(format!("{icon} {label}")).size(17.0).color(ink)).fill(fill);
    let response = ui.add_sized([ui.available_width(), 32.0], button);
    panel.bind(response, Action::ToggleRun);
    panel.buttons(ui, &[Action::StepBack, Action::Step, Action::Reset, Action::Clear]);
    speed(ui, panel);
}

fn title(ui: &mut Ui, panel: &mut Panel) {
    ui.horizontal(|ui| {
        let (logo, _) = ui.allocate_exact_size(vec2(21.0, 21.0), egui::Sense::hover());
        for (index, (cell, _)) in Cells::drawn(".o./..o/ooo").iter().enumerate() {
            let square = egui::Rect::from_min_size(
                logo.min + 7.0 * vec2(cell.x as f32, cell.y as f32),
                vec2(6.0, 6.0),
            );
            ui.painter().rect_filled(
                square,
                1.5,
                theme::colour(Palette::Aurora.ramp(index as f32 / 4.0)),
            );
        }
        ui.heading("Lifelab");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            [Action::Help, Action::Redo, Action::Undo]
                .into_iter()
                .for_each(|action| panel.icon_button(ui, action));
        });
    });
}

fn speed(ui: &mut Ui, panel: &mut Panel) {
    let ladder = panel.grid.speeds();
    let mut rung = panel.grid.speed().rung(&ladder);
    widgets::row(ui, "Speed", |ui| {
        panel.icon_button(ui, Action::Slower);
        let slider = widgets::slider(ui, 96.0, egui::Slider::new(&mut rung, 0..=ladder.len() - 1));
        let tip = "Generations a second, up to as fast as the machine goes. On the open plane, then leaps of thousands to billions of generations.";
        if slider.on_hover_text(tip).changed() {
            panel.send(Command::SetSpeed(ladder[rung]));
        }
        panel.icon_button(ui, Action::Faster);
        ui.label(match ladder[rung] {
            Speed::Rate(rate @ 1000..) => format!("{}k / s", rate / 1000),
            Speed::Rate(rate) => format!("{rate} / s"),
            Speed::Max => "Max".into(),
            Speed::Leap(power) => format!("+2^{power}"),
        });
    });
}
