//! The side panel, the bars round the board, and the dialogs. Each section has a file. They read
//! the grid and send commands and actions; none of them changes the board itself.

mod bars;
mod board;
mod colour;
mod edit;
mod exercises;
mod file;
mod graph;
mod help;
mod library;
mod messages;
mod pattern;
mod puzzle;
mod status;
pub mod theme;
mod time;
mod transport;
mod view;
mod wanderers;
mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Ui},
};
use egui_phosphor::regular as icon;

use super::{
    Phase,
    actions::Action,
    camera::View,
    grid::Grid,
    input::{Canvas, Pointer, Tool},
    scene::Scene,
    settings::Settings,
};
use crate::simulation::{Command, Mode};

const WIDTH: f32 = 316.0;
const MIN_HEIGHT_TO_PIN: f32 = 480.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(theme::plugin).add_systems(EguiPrimaryContextPass, show.in_set(Phase::Panel));
}

/// What the sections read, and how they act.
#[derive(SystemParam)]
struct Panel<'w> {
    grid: Res<'w, Grid>,
    scene: Res<'w, Scene>,
    view: Res<'w, View>,
    pointer: Res<'w, Pointer>,
    canvas: ResMut<'w, Canvas>,
    settings: ResMut<'w, Settings>,
    tool: ResMut<'w, Tool>,
    commands: MessageWriter<'w, Command>,
    actions: ResMut<'w, Messages<Action>>,
}

impl Panel<'_> {
    fn send(&mut self, command: impl Into<Command>) {
        self.commands.write(command.into());
    }
}

/// What the sections remember between frames.
#[derive(Default)]
struct Forms {
    heard: bevy::ecs::message::MessageCursor<Action>,
    files: file::Files,
    library: library::Library,
    puzzle: puzzle::Puzzle,
    help_open: bool,
    mode: Mode,
}

fn show(mut contexts: EguiContexts, mut panel: Panel, mut forms: Local<Forms>) -> Result {
    let ctx = contexts.ctx_mut()?.clone();
    if !theme::is_ready(&ctx) {
        return Ok(());
    }
    ctx.set_zoom_factor(panel.settings.text_scale);
    let screen =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    let mut root = Ui::new(ctx.clone(), "root".into(), screen);
    egui::Panel::left("panel")
        .resizable(false)
        .exact_size(WIDTH)
        .frame(theme::bar(0, 0))
        .show(&mut root, |ui| side_panel(ui, &mut panel, &mut forms));
    bars::show(&mut root, &mut panel);
    let canvas = root.available_rect_before_wrap();

    edit::toolbar(&ctx, canvas, &mut panel);
    help::show(&ctx, &mut forms.help_open);
    forms.library.show(&ctx, &mut panel);
    forms.files.show_dialog(&ctx, &mut panel);
    // Dialogs open in the next frame, or the key that asked for one would be typed into it.
    for action in forms.heard.read(&panel.actions).copied().collect::<Vec<_>>() {
        match action {
            Action::Help => forms.help_open = !forms.help_open,
            Action::Library => forms.library.open(),
            _ => forms.files.obey(action, &mut panel),
        }
    }
    publish_canvas(&ctx, canvas, &mut panel.canvas);
    panel.canvas.blocked |= forms.files.is_asking();
    Ok(())
}

fn side_panel(ui: &mut Ui, panel: &mut Panel, forms: &mut Forms) {
    let padded = |top, bottom| {
        egui::Frame::new().inner_margin(egui::Margin { left: 14, right: 14, top, bottom })
    };
    let head = |ui: &mut Ui, panel: &mut Panel| {
        padded(10, 4).show(ui, |ui| {
            transport::show(ui, panel);
            status::show(ui, panel);
        });
    };
    // Where there is room, Start and the counters stay in view while the sections scroll.
    let pinned = ui.available_height() >= MIN_HEIGHT_TO_PIN;
    messages::show(ui, panel);
    if pinned {
        head(ui, panel);
    }
    let mut scroll = egui::ScrollArea::vertical().auto_shrink(false);
    // The puzzle's challenges are at the top, and its exercise is at the bottom.
    if std::mem::replace(&mut forms.mode, panel.grid.mode()) != forms.mode
        && forms.mode == Mode::Infection
    {
        scroll = scroll.vertical_scroll_offset(0.0);
    }
    scroll.show(ui, |ui| {
        if !pinned {
            head(ui, panel);
        }
        padded(0, 6).show(ui, |ui| sections(ui, panel, forms));
    });
}

fn sections(ui: &mut Ui, panel: &mut Panel, forms: &mut Forms) {
    match panel.grid.mode() {
        Mode::Life => pattern::show(ui, panel),
        Mode::Infection => forms.puzzle.show(ui, panel),
        Mode::Wander => wanderers::show(ui, panel),
    }
    ui.add_space(4.0);
    colour::show(ui, panel);
    ui.add_space(4.0);
    view::show(ui, panel);

    ui.add_space(4.0);
    widgets::section(ui, icon::GRID_FOUR, "Board", "Size, edges and rule", |ui| {
        board::show(ui, panel)
    });
    widgets::section(ui, icon::SELECTION, "Edit", "Select, copy, paste and turn", |ui| {
        edit::show(ui, panel)
    });
    widgets::section(
        ui,
        icon::CLOCK_COUNTER_CLOCKWISE,
        "Time",
        "Scrub back, or jump ahead",
        |ui| time::show(ui, panel),
    );
    widgets::section(ui, icon::CHART_LINE, "Graph", "Population, births, deaths", |ui| {
        graph::show(ui, panel)
    });
    widgets::section(ui, icon::FOLDER, "File", "Open, save, export pictures", |ui| {
        forms.files.show(ui, panel)
    });
    widgets::section(ui, icon::GRADUATION_CAP, "Exercises", "The three handouts", |ui| {
        exercises::show(ui, panel)
    });
}

/// Tells the board's input what the interface has left for it.
fn publish_canvas(ctx: &egui::Context, free: egui::Rect, canvas: &mut Canvas) {
    let in_window = |rect: egui::Rect| {
        let rect = rect * ctx.zoom_factor();
        Rect::new(rect.min.x, rect.min.y, rect.max.x.max(rect.min.x), rect.max.y.max(rect.min.y))
    };
    let (covers, modal) = ctx.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let floating = layers
            .filter(|layer| matches!(layer.order, egui::Order::Middle | egui::Order::Foreground));
        (
            floating.filter_map(|layer| memory.area_rect(layer.id)).collect::<Vec<_>>(),
            memory.top_modal_layer().is_some(),
        )
    });
    *canvas = Canvas {
        rect: in_window(free),
        covers: covers.into_iter().map(in_window).collect(),
        blocked: modal || egui::Popup::is_any_open(ctx),
        typing: ctx.egui_wants_keyboard_input(),
    };
}
