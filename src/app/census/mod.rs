//! Knowing what the objects on the board are, for the pointer, the labels and the Census page.
//! Nothing is worked out unless one of those wants it.

mod cards;
mod names;
mod page;

use bevy::{ecs::system::SystemParam, prelude::*};
use egui_phosphor::regular as icon;
use lifelab_core::{life, life::Universe, model::Mode};

use super::{
    actions::Action,
    camera::View,
    exercises::active::ActiveExercise,
    input::Pointing,
    phase::Phase,
    settings::Settings,
    ui::{AddUi, Page, Slot},
};
use crate::play::{Editor, Grid, Playback, Quarry, SoupSearch, Spotter};

/// With fewer pixels a cell than this, labels would hide what they name.
pub const MIN_LABEL_ZOOM: f64 = 2.0;
/// The Census page covers a board of up to this population, and otherwise a view of up to this area.
const MAX_POPULATION: u128 = 200_000;
const MAX_AREA: u128 = 1 << 20;
/// The side of the squares by which the pointer's surroundings are looked at.
const SQUARE: i64 = 32;

pub(super) fn plugin(app: &mut App) {
    let tab =
        Page { icon: icon::BINOCULARS, title: "Census", tip: "Count objects, and search soups" };
    app.init_resource::<Spotter>()
        .init_resource::<SoupSearch>()
        .init_resource::<Quarry>()
        .init_resource::<WantsCensus>()
        .add_observer(toggle_labels)
        .add_page(tab, page::show)
        .add_ui(Slot::OverBoard, names::show)
        .add_systems(Update, (spot, follow_search).after(Phase::Aim).before(Phase::Capture));
}

/// Set in each frame that shows the list of objects.
#[derive(Resource, Default)]
pub struct WantsCensus(pub bool);

/// The board, if its objects may be named.
#[derive(SystemParam)]
pub struct Nameable<'w> {
    grid: Res<'w, Grid>,
    exercise: Res<'w, ActiveExercise>,
}

impl Nameable<'_> {
    pub fn universe(&self) -> Result<&Universe, &'static str> {
        let snapshot = self.grid.snapshot();
        if snapshot.comparison().is_some() {
            return Err("Go back to one board to count its objects.");
        } else if self.exercise.hides_answers() {
            return Err("Names would give this exercise away.");
        }
        let universe = snapshot.universe().filter(|_| self.grid.mode() == Mode::Life);
        universe.ok_or("Objects are counted in the Life mode.")
    }
}

/// What the Census page covers, if it can cover anything, and whether that is every cell.
pub fn census_region(universe: &Universe, view: &View) -> Option<(life::Rect, bool)> {
    match universe.population() {
        ..=MAX_POPULATION => Some((universe.topology().extent(), true)),
        _ => Some((view.visible(), false)).filter(|(region, _)| region.area() <= MAX_AREA),
    }
}

fn toggle_labels(action: On<Action>, mut settings: ResMut<Settings>) {
    if *action == Action::Labels {
        settings.labels = !settings.labels;
    }
}

fn spot(
    mut spotter: ResMut<Spotter>,
    mut wants_census: ResMut<WantsCensus>,
    board: Nameable,
    pointing: Pointing,
    (editor, playback): (Res<Editor>, Res<Playback>),
    (settings, view): (Res<Settings>, Res<View>),
) {
    let wants_census = std::mem::take(&mut wants_census.0);
    let wanted = board.universe().ok().filter(|_| !editor.is_drawing()).and_then(|universe| {
        let census = census_region(universe, &view).filter(|_| wants_census);
        let labelled = (settings.labels && view.zoom() >= MIN_LABEL_ZOOM).then(|| view.visible());
        let pointed = pointing.cell().map(|(_, cell)| {
            life::Rect::new(cell.x & -SQUARE, cell.y & -SQUARE, SQUARE, SQUARE).grown(SQUARE / 4)
        });
        census.map(|(region, _)| region).or(labelled).or(pointed)
    });
    spotter.update(board.grid.session(), wanted, playback.is_running());
}

fn follow_search(
    mut search: ResMut<SoupSearch>,
    mut quarry: ResMut<Quarry>,
    mut view: ResMut<View>,
    grid: Res<Grid>,
) {
    search.update();
    if let Some(place) = quarry.update(grid.document().notes.name.as_deref()) {
        let soup = grid.document().start.bounds().unwrap_or(place);
        view.following = false;
        view.fit(place.union(soup).grown(24));
    }
}
