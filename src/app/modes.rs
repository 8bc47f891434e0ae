//! What makes a plugin a mode: a board of its own in the grid, and a Bevy `State` to run in.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelab_core::{
    life::{Edges, Progress, job::finish},
    model::{Document, Mode},
    paint::Colouring,
};

use crate::play::{Grid, Moment, Notices, Playback, stepping};

/// The mode on show, as a Bevy `State`. A mode's systems run only in its own state.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Playing(pub Mode);

/// What the shared parts of the window need to know about a mode.
pub struct ModeInfo {
    pub mode: Mode,
    pub icon: &'static str,
    /// The tooltip of its tab.
    pub tip: &'static str,
    /// What the pencil does, for the bar under the board.
    pub hint: &'static str,
    /// The colourings on offer, each with the label and the tooltip that it has in this mode.
    pub colourings: &'static [(Colouring, &'static str, &'static str)],
    /// The kinds of edge on offer.
    pub edges: &'static [Edges],
    /// The generation that Save writes unless it is told otherwise.
    pub saves: Moment,
    /// Whether things move all through a generation, and do not only pop in at its start.
    pub glides: bool,
    /// Whether the pencil has its menu of drawing tools and mirrors.
    pub has_brush: bool,
    /// Whether the mode draws trails of its own close up, in place of the glow that cells leave.
    pub draws_trails: bool,
}

impl ModeInfo {
    /// What suits a mode whose cells follow a rule. End a mode's own info with `..ModeInfo::USUAL`.
    pub const USUAL: Self = Self {
        mode: Mode::Life,
        icon: "",
        tip: "",
        hint: "Drag to draw",
        colourings: &[(Colouring::Plain, "Plain", "One colour")],
        edges: &[Edges::Dead, Edges::Wrap],
        saves: Moment::Current,
        glides: false,
        has_brush: true,
        draws_trails: false,
    };
}

/// The modes that the game has, in the order that they were added.
#[derive(Resource, Default, Deref)]
pub struct Modes(Vec<ModeInfo>);

impl Modes {
    /// The info of the mode that is on show.
    pub fn of(&self, grid: &Grid) -> &ModeInfo {
        self.iter().find(|info| info.mode == grid.mode()).expect("the grid has only these modes")
    }
}

/// A method of `App`, with which a plugin declares its mode.
pub trait AddMode {
    /// Gives the mode a tab and a blank board. The game opens in the first mode to be added.
    fn add_mode(&mut self, info: ModeInfo) -> &mut Self;
}

impl AddMode for App {
    fn add_mode(&mut self, info: ModeInfo) -> &mut Self {
        assert!(Mode::ALL.contains(&info.mode), "only the modes in `Mode::ALL` are restored");
        if let Some(mut grid) = self.world_mut().get_resource_mut::<Grid>() {
            grid.insert(Document::blank(info.mode));
        } else {
            self.insert_resource(Grid::new(info.mode));
            self.insert_state(Playing(info.mode));
        }
        self.world_mut().get_resource_or_init::<Modes>().0.push(info);
        self
    }
}

/// What a mode's system in `Phase::Advance` needs, to move the board on.
#[derive(SystemParam)]
pub struct Stepper<'w> {
    grid: ResMut<'w, Grid>,
    playback: ResMut<'w, Playback>,
    notices: ResMut<'w, Notices>,
}

impl Stepper<'_> {
    /// Takes the steps that `elapsed` has earned at the chosen speed, which may be none.
    ///
    /// A board that is too slow to step within a frame is handed to a background job instead. That
    /// job, Step and Go to all use `Snapshot::advance`, as this does, so they cannot disagree.
    pub fn advance_by(&mut self, elapsed: Duration) {
        let cost = self.grid.snapshot().step_time();
        let due = self.playback.generations_due(elapsed, cost, self.grid.session());
        if due == 0 {
            return;
        }
        let mut limit_reached = None;
        self.grid.session_mut().advance(|snapshot| {
            snapshot.track_ages();
            let options = stepping(snapshot);
            match finish(snapshot.advance_counting(due, options, &Progress::default())) {
                Ok(turnover) => turnover,
                Err(limit) => {
                    limit_reached = Some(limit);
                    None
                }
            }
        });
        if let Some(limit) = limit_reached {
            self.playback.fail(limit, self.grid.session_mut(), &mut self.notices);
        }
    }
}
