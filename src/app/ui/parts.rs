//! The places in the interface that plugins fill with systems of their own.

use bevy::{ecs::system::SystemId, prelude::*};
use bevy_egui::egui::Ui;
use lifelab_core::model::Mode;

use crate::play::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The figures and the sentence under the transport.
    Status,
    /// The first page: the mode's own controls.
    Play,
    /// The end of the Board page.
    Board,
    /// The bar under the board, while the pointer is on a cell.
    Hint,
    /// Above the board: what it is, or what it asks.
    Caption,
    /// Lines and marks on the cells, under the toolbars.
    OnCells,
    /// On top of the board. The `Ui` has the board's area free.
    OverBoard,
    /// On top of everything.
    Dialog,
    /// The page with this title.
    Page(&'static str),
}

/// A tab of the panel.
#[derive(Clone, Copy)]
pub struct Page {
    pub icon: &'static str,
    pub title: &'static str,
    pub tip: &'static str,
}

#[derive(Resource)]
pub struct OpenPage {
    pub title: &'static str,
    /// Whether the sheet shows it. The side panel always does.
    pub is_raised: bool,
}

#[derive(Resource, Default)]
pub struct Parts {
    pub pages: Vec<Page>,
    /// Each is drawn in its slot, in this order, in one mode or in all.
    systems: Vec<(Slot, Option<Mode>, SystemId<InMut<'static, Ui>>)>,
}

pub trait UiSystem<M>: IntoSystem<InMut<'static, Ui>, (), M> + 'static {}
impl<M, S: IntoSystem<InMut<'static, Ui>, (), M> + 'static> UiSystem<M> for S {}

pub trait AddUi {
    fn add_ui<M>(&mut self, slot: Slot, system: impl UiSystem<M>) -> &mut Self;
    fn add_mode_ui<M>(&mut self, mode: Mode, slot: Slot, system: impl UiSystem<M>) -> &mut Self;
    fn add_page<M>(&mut self, page: Page, system: impl UiSystem<M>) -> &mut Self;
}

impl AddUi for App {
    fn add_ui<M>(&mut self, slot: Slot, system: impl UiSystem<M>) -> &mut Self {
        add(self, slot, None, system)
    }

    fn add_mode_ui<M>(&mut self, mode: Mode, slot: Slot, system: impl UiSystem<M>) -> &mut Self {
        add(self, slot, Some(mode), system)
    }

    fn add_page<M>(&mut self, page: Page, system: impl UiSystem<M>) -> &mut Self {
        self.world_mut().get_resource_or_init::<Parts>().pages.push(page);
        add(self, Slot::Page(page.title), None, system)
    }
}

fn add<M>(app: &mut App, slot: Slot, mode: Option<Mode>, system: impl UiSystem<M>) -> &mut App {
    let id = app.register_system(system);
    app.world_mut().get_resource_or_init::<Parts>().systems.push((slot, mode, id));
    app
}

/// Draws what has been added to `slot`.
pub fn fill(world: &mut World, ui: &mut Ui, slot: Slot) {
    let shown = world.resource::<Grid>().mode();
    for (place, mode, id) in world.resource::<Parts>().systems.clone() {
        if place == slot && mode.is_none_or(|mode| mode == shown) {
            world.run_system_with(id, &mut *ui).expect("the interface's resources exist");
        }
    }
}

/// Draws one system.
pub fn draw<M>(world: &mut World, ui: &mut Ui, system: impl UiSystem<M>) {
    world.run_system_cached_with(system, ui).expect("the interface's resources exist");
}
