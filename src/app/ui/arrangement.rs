//! Which layout suits the screen, and presenting.

use bevy::{prelude::*, window::WindowMode};
use bevy_egui::egui::{self, Ui};

use super::{parts::OpenPage, theme};
use crate::app::{actions::Action, persistence::Embedded, settings::Settings};

/// Narrower than this many points, a side panel would leave the board too little.
const MIN_SIDE_WIDTH: f32 = 620.0;
/// A touch screen lower than this is a phone on its side.
const PHONE_HEIGHT: f32 = 500.0;
const PRESENTING_SCALE: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Presentation>().add_observer(obey_action);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrangement {
    /// The panel is beside the board.
    #[default]
    Side,
    /// The panel is a sheet that rises from the bottom.
    Sheet,
    /// The sheet, with a page on show.
    RaisedSheet,
    /// There is only the board and its transport.
    Bare,
}

impl Arrangement {
    pub fn is_sheet(self) -> bool {
        matches!(self, Self::Sheet | Self::RaisedSheet)
    }

    /// Whether the board can spare the room for a card that nobody asked for.
    pub fn has_room(self) -> bool {
        matches!(self, Self::Side | Self::Sheet)
    }

    /// This frame's.
    pub fn of(ctx: &egui::Context) -> Self {
        ctx.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }
}

#[derive(Resource, Default)]
pub struct Presentation {
    pub is_on: bool,
    hides_panel: bool,
}

fn obey_action(
    action: On<Action>,
    mut state: ResMut<Presentation>,
    mut windows: Query<&mut Window>,
) {
    match *action {
        Action::HidePanel => state.hides_panel ^= true,
        Action::Present => {
            *state = Presentation { is_on: !state.is_on, hides_panel: !state.is_on };
            for mut window in &mut windows {
                window.mode = match state.is_on {
                    true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
                    false => WindowMode::Windowed,
                };
            }
        }
        _ => {}
    }
}

/// Also sets the size of the type and of the controls.
pub fn choose(
    InMut(ui): InMut<Ui>,
    settings: Res<Settings>,
    presentation: Res<Presentation>,
    page: Res<OpenPage>,
    embedded: Option<Res<Embedded>>,
) -> Arrangement {
    let (ctx, size) = (ui.ctx().clone(), ui.max_rect().size());
    ctx.set_zoom_factor(
        settings.text_scale * if presentation.is_on { PRESENTING_SCALE } else { 1.0 },
    );
    let arrangement = match size.x {
        _ if presentation.hides_panel || embedded.is_some() => Arrangement::Bare,
        ..MIN_SIDE_WIDTH if page.is_raised => Arrangement::RaisedSheet,
        ..MIN_SIDE_WIDTH => Arrangement::Sheet,
        _ => Arrangement::Side,
    };
    let is_phone = ctx.input(|input| input.has_touch_screen()) && size.min_elem() < PHONE_HEIGHT;
    theme::fit_fingers(ui, arrangement.is_sheet() || is_phone);
    ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, arrangement));
    arrangement
}
