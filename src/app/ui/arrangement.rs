//! Which layout suits the window, and presenting to a class.

use bevy::{prelude::*, window::WindowMode};
use bevy_egui::egui::{self, Ui};

use super::{parts::OpenPage, theme};
use crate::{
    app::{
        actions::Action,
        settings::{Calm, Settings},
    },
    play::Grid,
};

/// In a window narrower than this many points, a side panel would leave the board too little.
const MIN_WIDTH_FOR_SIDE_PANEL: f32 = 620.0;
/// A touch screen with a side shorter than this is a phone's, whichever way it is held.
const PHONE_SIDE: f32 = 500.0;
/// Everything is this much larger while presenting.
const PRESENTING_SCALE: f32 = 1.5;
/// The name under which egui's memory holds this frame's arrangement.
const CHOSEN: &str = "arrangement";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Presentation>().add_observer(obey_action);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrangement {
    /// The panel is beside the board.
    #[default]
    Side,
    /// The panel is a sheet under the board, as on a phone, and no page is on show.
    Sheet,
    /// The sheet has been raised to show a page.
    RaisedSheet,
    /// There is only the board, and the buttons that run it.
    Bare,
    /// A challenge has the screen. Its task and its few controls are beside the board.
    Puzzle,
    /// A challenge has a narrow screen. Its task is above the board, and its controls are below.
    PuzzleSheet,
}

impl Arrangement {
    /// The arrangement that [`choose`] picked for the frame that is being drawn.
    pub fn of(ctx: &egui::Context) -> Self {
        ctx.data(|data| data.get_temp(CHOSEN.into())).unwrap_or_default()
    }

    pub fn is_sheet(self) -> bool {
        matches!(self, Self::Sheet | Self::RaisedSheet)
    }

    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle | Self::PuzzleSheet)
    }

    /// Whether the board can spare the room for a card that nobody asked for.
    pub fn has_room(self) -> bool {
        matches!(self, Self::Side | Self::Sheet)
    }
}

/// This resource exists if the game is embedded in another web page, where it has no panel.
#[derive(Resource)]
pub struct Embedded {
    /// The link that the page's author gave it.
    pub link: String,
}

#[derive(Resource, Default)]
pub struct Presentation {
    /// Whether the window fills the screen, with large type.
    pub is_on: bool,
    hides_panel: bool,
}

fn obey_action(
    action: On<Action>,
    mut presentation: ResMut<Presentation>,
    mut windows: Query<&mut Window>,
) {
    match *action {
        Action::HidePanel => presentation.hides_panel = !presentation.hides_panel,
        Action::Present => {
            presentation.is_on = !presentation.is_on;
            presentation.hides_panel = presentation.is_on;
            for mut window in &mut windows {
                window.mode = if presentation.is_on {
                    WindowMode::BorderlessFullscreen(MonitorSelection::Current)
                } else {
                    WindowMode::Windowed
                };
            }
        }
        _ => {}
    }
}

/// Picks the arrangement for this frame, and sets the size of the type and the controls to suit.
pub fn choose(
    InMut(root): InMut<Ui>,
    settings: Res<Settings>,
    calm: Calm,
    presentation: Res<Presentation>,
    page: Res<OpenPage>,
    grid: Res<Grid>,
    embedded: Option<Res<Embedded>>,
) -> Arrangement {
    let size = root.max_rect().size();
    let is_wide = size.x >= MIN_WIDTH_FOR_SIDE_PANEL;
    let arrangement = if grid.document().challenge.is_some() {
        if is_wide { Arrangement::Puzzle } else { Arrangement::PuzzleSheet }
    } else if presentation.hides_panel || embedded.is_some() {
        Arrangement::Bare
    } else if is_wide {
        Arrangement::Side
    } else if page.is_raised {
        Arrangement::RaisedSheet
    } else {
        Arrangement::Sheet
    };
    root.data_mut(|data| data.insert_temp(CHOSEN.into(), arrangement));

    let enlargement = if presentation.is_on { PRESENTING_SCALE } else { 1.0 };
    root.ctx().set_zoom_factor(settings.text_scale * enlargement);
    let is_phone = root.input(|input| input.has_touch_screen()) && size.min_elem() < PHONE_SIDE;
    let is_narrow = arrangement.is_sheet() || arrangement == Arrangement::PuzzleSheet;
    theme::fit_fingers(root, is_narrow || is_phone);
    theme::set_calm(root.ctx(), calm.is_wanted());
    arrangement
}
