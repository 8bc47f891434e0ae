//! The panel, the bars round the board, and the dialogs, with slots that other plugins fill.
//!
//! Each piece is an ordinary system that takes the place to draw in as `InMut<Ui>`. It reads the
//! grid and sends requests and actions; none of them changes the board itself.

pub mod arrangement;
pub mod file_dialog;
pub mod frames;
pub mod help;
pub mod hint_bar;
pub mod messages;
pub mod pages;
pub mod panel;
pub mod parts;
pub mod pen;
pub mod picture;
pub mod reel;
pub mod result;
pub mod status;
pub mod theme;
pub mod transport;
pub mod widgets;

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Ui},
};
pub use panel::Panel;
pub use parts::{AddUi, OpenPage, Page, Slot};

use self::{arrangement::Arrangement, parts::fill};
use super::{board_area::BoardArea, tools::toolbars};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<parts::Parts>()
        .add_plugins((arrangement::plugin, pages::plugin))
        .add_plugins((help::plugin, file_dialog::plugin))
        .add_ui(Slot::OverBoard, messages::show)
        .add_systems(EguiPrimaryContextPass, show);
}

pub fn show(world: &mut World) -> Result {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let ctx = contexts.single_mut(world)?.get_mut().clone();
    lay_out(world, &ctx)
}

/// One frame of the whole interface.
pub fn lay_out(world: &mut World, ctx: &egui::Context) -> Result {
    if !theme::install(ctx) {
        return Ok(());
    }
    let screen = egui::UiBuilder::new().layer_id(egui::LayerId::background());
    let root = &mut Ui::new(ctx.clone(), "root".into(), screen.max_rect(ctx.viewport_rect()));
    let arrangement = world.run_system_cached_with(arrangement::choose, &mut *root)?;
    match arrangement {
        Arrangement::Side => frames::side_panel(world, root),
        Arrangement::Sheet => frames::sheet(world, root, false),
        Arrangement::RaisedSheet => frames::sheet(world, root, true),
        Arrangement::Bare => frames::transport_bar(world, root),
    }
    fill(world, root, Slot::OnCells);
    fill(world, root, Slot::OverBoard);
    fill(world, root, Slot::Dialog);

    let free = root.available_rect_before_wrap();
    let is_asking = world.resource::<file_dialog::FileDialog>().is_open();
    *world.resource_mut::<BoardArea>() = board_area(ctx, free, arrangement, is_asking);
    Ok(())
}

/// What the interface has left for the board.
fn board_area(
    ctx: &egui::Context,
    free: egui::Rect,
    arrangement: Arrangement,
    is_asking: bool,
) -> BoardArea {
    let in_window = |rect: egui::Rect| {
        let rect = rect * ctx.zoom_factor();
        Rect::new(rect.min.x, rect.min.y, rect.max.x.max(rect.min.x), rect.max.y.max(rect.min.y))
    };
    let (covers, is_modal) = ctx.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let floating = layers
            .filter(|layer| matches!(layer.order, egui::Order::Middle | egui::Order::Foreground));
        let covers = floating.filter_map(|layer| memory.area_rect(layer.id));
        (covers.collect::<Vec<_>>(), memory.top_modal_layer().is_some())
    });
    let (beside, below) = toolbars::room(ctx, arrangement);
    let mut rect = free;
    rect.max.y -= below;
    BoardArea {
        rect: in_window(rect),
        margin: Vec2::new(2.0 * beside, 56.0) * ctx.zoom_factor(),
        covers: covers.into_iter().map(in_window).collect(),
        blocked: is_modal || is_asking || egui::Popup::is_any_open(ctx),
        typing: ctx.egui_wants_keyboard_input(),
    }
}
