//! The frame of the interface: the panel, the bars round the board, and the widgets that they are
//! made of. It knows none of the features. It has [`Slot`]s, and each feature's plugin fills them:
//!
//! ```ignore
//! app.add_ui(Slot::Status, show_score);
//!
//! fn show_score(InMut(ui): InMut<Ui>, panel: Panel) {
//!     ui.label(format!("{} cells", panel.grid.snapshot().population()));
//! }
//! ```
//!
//! Such a piece is an ordinary Bevy system, which also takes the place to draw in. egui draws
//! everything afresh in each frame, so a piece keeps no widgets. It reads the grid and sends
//! requests, and never changes the board itself.
//!
//! | To                                 | Read                       |
//! |------------------------------------|----------------------------|
//! | add a page to the panel            | [`pages`]                  |
//! | see which slots there are          | [`parts`]                  |
//! | see where each slot goes on screen | [`frames`]                 |
//! | make a button, a slider, a dialog  | [`widgets`] and [`Panel`]  |
//! | draw over the cells                | [`pen`] and [`toolbar`]    |

pub mod arrangement;
pub mod file_dialog;
pub mod focus;
pub mod frames;
pub mod help;
pub mod hint_bar;
mod lettering;
pub mod messages;
pub mod pages;
pub mod panel;
pub mod parts;
pub mod pen;
pub mod picture;
pub mod reel;
pub mod result;
pub mod speech;
pub mod status;
pub mod theme;
pub mod toolbar;
pub mod transport;
pub mod widgets;

pub use arrangement::Embedded;
use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{
    EguiContext, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Ui},
};
use lifelab_core::{life, model::Document};
pub use panel::Panel;
pub use parts::{AddUi, OpenPage, Page, Slot};

use self::{arrangement::Arrangement, parts::fill};
use super::{board_area::BoardArea, phase::Phase};
use crate::play::Grid;

/// The height that Fit leaves free above and below the cells together, for the board's label.
const HEIGHT_FOR_LABEL: f32 = 56.0;
/// The name under which [`block_board`] leaves its note in egui's memory.
const BLOCKED: &str = "the board is blocked";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<parts::Parts>()
        .add_plugins((arrangement::plugin, pages::plugin, messages::plugin))
        .add_plugins((focus::plugin, help::plugin, file_dialog::plugin))
        .add_systems(EguiPrimaryContextPass, show.in_set(Phase::Interface));

    // egui adds a character to its font texture when it first draws it. Bevy has to hear of that
    // change in the same frame, or the character is blank for one, and a counter loses digits.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// Keeps the pointer and the keys away from the board. A dialog that is not one of egui's modal
/// windows calls this in each frame that it is open.
pub fn block_board(ctx: &egui::Context) {
    ctx.data_mut(|data| data.insert_temp(BLOCKED.into(), true));
}

pub fn show(world: &mut World) -> Result {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let ctx = contexts.single_mut(world)?.get_mut().clone();
    lay_out(world, &ctx)
}

/// One frame of the whole interface.
pub fn lay_out(world: &mut World, ctx: &egui::Context) -> Result {
    if !theme::is_installed(ctx) {
        // New fonts are ready in the next frame. Anything drawn now would flash in egui's own.
        theme::install(ctx);
        return Ok(());
    }
    let whole_window =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    let root = &mut Ui::new(ctx.clone(), "root".into(), whole_window);

    parts::draw(world, root, focus::begin);
    // Each panel and bar takes its room from `root`. What they leave is the board's.
    match world.run_system_cached_with(arrangement::choose, &mut *root)? {
        Arrangement::Side => frames::side_panel(world, root),
        Arrangement::Sheet | Arrangement::RaisedSheet => frames::sheet(world, root),
        Arrangement::Bare => frames::transport_bar(world, root),
        Arrangement::Puzzle => frames::puzzle(world, root),
        Arrangement::PuzzleSheet => frames::puzzle_sheet(world, root),
    }
    fill(world, root, Slot::OnCells);
    fill(world, root, Slot::OverBoard);
    fill(world, root, Slot::Dialog);
    parts::draw(world, root, focus::finish);
    parts::draw(world, root, lettering::mend);
    speech::speak(ctx);

    let document = world.resource::<Grid>().document();
    let area = board_area(ctx, root.available_rect_before_wrap(), document);
    *world.resource_mut::<BoardArea>() = area;
    Ok(())
}

/// Describes what the interface has left `free` for the board, for the camera and the pointer.
fn board_area(ctx: &egui::Context, mut free: egui::Rect, document: &Document) -> BoardArea {
    let mut toolbars = toolbar::room(ctx);
    let mut height_for_label = HEIGHT_FOR_LABEL;
    // On a phone, a scene for building with parts comes first. The cards get the height that is left.
    if Arrangement::of(ctx) == Arrangement::PuzzleSheet
        && let Some(scene) = scene_with_parts(document)
    {
        let needed = free.width() * scene.height as f32 / scene.width as f32;
        toolbars.below = (free.height() - needed).clamp(0.0, toolbars.below);
        height_for_label = 0.0;
    }
    free.max.y -= toolbars.below;

    let was_asked_to_block = ctx.data_mut(|data| data.remove_temp(BLOCKED.into())) == Some(true);
    let has_modal = ctx.memory(|memory| memory.top_modal_layer().is_some());
    BoardArea {
        rect: in_pixels(ctx, free),
        strip: toolbars.below * ctx.zoom_factor(),
        margin: Vec2::new(2.0 * toolbars.beside, height_for_label) * ctx.zoom_factor(),
        covers: toolbar::floating_areas(ctx).into_iter().map(|area| in_pixels(ctx, area)).collect(),
        blocked: was_asked_to_block || has_modal || egui::Popup::is_any_open(ctx),
        typing: ctx.text_edit_focused(),
        focus: focus::of(ctx),
    }
}

/// The scene of the challenge on this board, if it is one that is built with parts.
fn scene_with_parts(document: &Document) -> Option<life::Rect> {
    if document.challenge.as_ref()?.has_parts() { document.notes.exercise?.view } else { None }
}

/// From egui's points, which grow with the size of the text, to Bevy's logical pixels.
fn in_pixels(ctx: &egui::Context, rect: egui::Rect) -> Rect {
    let egui::Rect { min, max } = rect * ctx.zoom_factor();
    // In a tiny window the panels overlap, and leave a rectangle that is inside out.
    let max = max.max(min);
    Rect::new(min.x, min.y, max.x, max.y)
}
