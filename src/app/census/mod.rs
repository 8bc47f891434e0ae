//! Knowing what the objects on the board are, for the pointer, the labels and the Census page.
//! Nothing is worked out unless one of those wants it.

mod cards;
mod names;
mod page;
mod search;

use bevy::{ecs::system::SystemParam, prelude::*};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{self, Point, Universe},
    model::Mode,
};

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
const MIN_LABEL_ZOOM: f64 = 2.0;
/// The Census page covers the whole of a board that has at most this many cells.
const MAX_POPULATION: u128 = 200_000;
/// On a larger board it covers the view, if that has at most this area.
const MAX_AREA: u128 = 1 << 20;
/// The board is cut into squares of this side, and the one under the pointer is looked at. A small
/// move of the pointer then needs no new look.
const SQUARE: i64 = 32;
const SQUARE_MARGIN: i64 = 8;
/// The cells that are shown round a replayed soup and its object.
const REPLAY_MARGIN: i64 = 24;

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
        .add_systems(Update, (spot, follow_search).in_set(Phase::Survey));
}

/// Whether the last frame showed the list of objects. The page sets it, and [`spot`] clears it.
#[derive(Resource, Default)]
struct WantsCensus(bool);

/// The board, if its objects may be named.
#[derive(SystemParam)]
struct Nameable<'w> {
    grid: Res<'w, Grid>,
    exercise: Res<'w, ActiveExercise>,
}

impl Nameable<'_> {
    /// The board's cells, or the reason why their objects are not named.
    fn universe(&self) -> Result<&Universe, &'static str> {
        let snapshot = self.grid.snapshot();
        if snapshot.comparison().is_some() {
            return Err("Go back to one board to count its objects.");
        }
        if self.exercise.hides_answers() {
            return Err("Names would give this exercise away.");
        }
        match snapshot.universe() {
            Some(universe) if self.grid.mode() == Mode::Life => Ok(universe),
            _ => Err("Objects are counted in the Life mode."),
        }
    }
}

/// What the Census page counts the objects of.
#[derive(Clone, Copy)]
struct Coverage {
    region: life::Rect,
    is_whole_board: bool,
}

impl Coverage {
    /// `None` if there are too many cells even in the view.
    fn of(universe: &Universe, view: &View) -> Option<Self> {
        if universe.population() <= MAX_POPULATION {
            Some(Self { region: universe.topology().extent(), is_whole_board: true })
        } else if view.visible().area() <= MAX_AREA {
            Some(Self { region: view.visible(), is_whole_board: false })
        } else {
            None
        }
    }
}

fn shows_labels(settings: &Settings, view: &View) -> bool {
    settings.labels && view.zoom() >= MIN_LABEL_ZOOM
}

fn toggle_labels(action: On<Action>, mut settings: ResMut<Settings>) {
    if *action == Action::Labels {
        settings.labels = !settings.labels;
    }
}

/// Keeps the spotter looking at the largest region whose objects are wanted.
fn spot(
    mut spotter: ResMut<Spotter>,
    mut wants_census: ResMut<WantsCensus>,
    board: Nameable,
    pointing: Pointing,
    editor: Res<Editor>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    view: Res<View>,
) {
    let wanted = match board.universe() {
        Ok(universe) if !editor.is_drawing() => {
            if wants_census.0
                && let Some(coverage) = Coverage::of(universe, &view)
            {
                Some(coverage.region)
            } else if shows_labels(&settings, &view) {
                Some(view.visible())
            } else {
                pointing.cell().map(|(_, cell)| square_around(cell))
            }
        }
        _ => None,
    };
    wants_census.0 = false;
    spotter.update(board.grid.session(), wanted, playback.is_running());
}

fn square_around(cell: Point) -> life::Rect {
    let left = cell.x - cell.x.rem_euclid(SQUARE);
    let top = cell.y - cell.y.rem_euclid(SQUARE);
    life::Rect::new(left, top, SQUARE, SQUARE).grown(SQUARE_MARGIN)
}

/// Collects what the search's jobs have found, and shows where a replayed soup will make its object.
fn follow_search(
    mut search: ResMut<SoupSearch>,
    mut quarry: ResMut<Quarry>,
    mut view: ResMut<View>,
    grid: Res<Grid>,
) {
    search.update();
    if let Some(place) = quarry.update(grid.document()) {
        let soup = grid.document().start.bounds().unwrap_or(place);
        view.following = false;
        view.fit(place.union(soup).grown(REPLAY_MARGIN));
    }
}

/// An error's words as a sentence, with a capital letter and a full stop.
fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    match letters.next() {
        Some(first) => format!("{}{}.", first.to_uppercase(), letters.as_str()),
        None => String::new(),
    }
}
