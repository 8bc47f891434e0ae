//! The places in the interface that plugins fill with systems of their own.

use bevy::{ecs::system::SystemId, prelude::*};
use bevy_egui::egui::Ui;
use lifelab_core::model::Mode;

use crate::play::Grid;

/// A place in the interface. What is added to one slot is drawn in the order that it was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The figures and the sentence that say how the run is going.
    Status,
    /// Under the status, in the side panel only.
    SideHead,
    /// The strip that explains the colours, in the side panel and in the sheet.
    Legend,
    /// The page with this title.
    Page(&'static str),
    /// Above the page with this title, in the sheet only. It is for what the side panel always
    /// shows, and a lowered sheet has no room for.
    TopOfSheet(&'static str),
    /// The first page, which holds the mode's own controls.
    Play,
    /// The end of the Board page.
    Board,
    /// The Learn page, among the other ways to learn.
    Learn,
    /// The list of challenges, above the chapters.
    BeforeChapters,
    /// The list of challenges, below the chapters.
    AfterChapters,
    /// What a challenge asks. With the next slot, it takes the whole panel's place.
    Task,
    /// The controls that a challenge needs.
    TaskControls,
    /// Above the board: what it is, or what it asks.
    Caption,
    /// The bar under the board, for words about the cell under the pointer.
    Hint,
    /// The same bar, whenever `Hint` has nothing to say.
    Advice,
    /// Lines and marks on the cells, under the toolbars.
    OnCells,
    /// On top of the board. The free part of the `Ui` is the board's area.
    OverBoard,
    /// On top of everything.
    Dialog,
}

/// A tab of the panel.
#[derive(Clone, Copy)]
pub struct Page {
    /// One of the constants in `egui_phosphor::regular`.
    pub icon: &'static str,
    pub title: &'static str,
    pub tip: &'static str,
}

#[derive(Resource)]
pub struct OpenPage {
    pub title: &'static str,
    /// Whether the sheet shows the page. The side panel always does.
    pub is_raised: bool,
}

/// Everything that plugins have added to the interface.
#[derive(Resource, Default)]
pub struct Parts {
    pub pages: Vec<Page>,
    pieces: Vec<Piece>,
}

/// A system that draws in a slot.
struct Piece {
    slot: Slot,
    /// The one mode that it is drawn in, or `None` if it is drawn in all of them.
    mode: Option<Mode>,
    system: SystemId<InMut<'static, Ui>>,
}

/// A function whose first parameter is `InMut<Ui>`, and whose others are any system's. The compiler
/// works out `M`, which is how Bevy tells one kind of function from another.
pub trait UiSystem<M>: IntoSystem<InMut<'static, Ui>, (), M> + 'static {}
impl<M, S: IntoSystem<InMut<'static, Ui>, (), M> + 'static> UiSystem<M> for S {}

/// Methods of `App`, with which a plugin adds to the interface.
pub trait AddUi {
    /// Draws `system` in `slot`, in every mode.
    fn add_ui<M>(&mut self, slot: Slot, system: impl UiSystem<M>) -> &mut Self;
    /// Draws `system` in `slot`, while `mode` is on show.
    fn add_mode_ui<M>(&mut self, mode: Mode, slot: Slot, system: impl UiSystem<M>) -> &mut Self;
    /// Adds a tab, and draws `system` as its page.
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
        let mut parts = self.world_mut().get_resource_or_init::<Parts>();
        let is_new = parts.pages.iter().all(|other| other.title != page.title);
        assert!(is_new, "there is already a page called {}", page.title);
        parts.pages.push(page);
        add(self, Slot::Page(page.title), None, system)
    }
}

fn add<M>(app: &mut App, slot: Slot, mode: Option<Mode>, system: impl UiSystem<M>) -> &mut App {
    // A registered system is in no schedule. It runs when `fill` asks for it by its id.
    let system = app.register_system(system);
    app.world_mut().get_resource_or_init::<Parts>().pieces.push(Piece { slot, mode, system });
    app
}

/// Draws what has been added to `slot`.
pub fn fill(world: &mut World, ui: &mut Ui, slot: Slot) {
    let mode_on_show = world.resource::<Grid>().mode();
    let is_wanted =
        |piece: &&Piece| piece.slot == slot && piece.mode.is_none_or(|mode| mode == mode_on_show);
    // The ids are copied out first, because running a system needs the whole world.
    let pieces = &world.resource::<Parts>().pieces;
    let systems: Vec<_> = pieces.iter().filter(is_wanted).map(|piece| piece.system).collect();
    for system in systems {
        world.run_system_with(system, &mut *ui).expect(MISSING_RESOURCE);
    }
}

/// Draws one system here and now.
pub fn draw<M>(world: &mut World, ui: &mut Ui, system: impl UiSystem<M>) {
    world.run_system_cached_with(system, ui).expect(MISSING_RESOURCE);
}

const MISSING_RESOURCE: &str =
    "a piece of the interface needs each of its resources to be added, with `init_resource`";
