//! What input reads, and what it acts on.

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelab_core::{
    life::{Point, Rule},
    model::Snapshot,
};

use crate::{
    app::{actions::Action, board_area::BoardArea, camera::View},
    play::{Editor, Grid, Request},
};

/// What a left drag, or one finger, does.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
    /// Shows the favourite stamps. Until one is in hand, a drag pans.
    Stamp,
}

/// What Enter does in place of starting the run, while a card is waiting for an answer.
#[derive(Resource, Default)]
pub struct EnterMeans(pub Option<Action>);

/// A drag with the Draw tool. The mode observes it, and decides what is drawn.
#[derive(Event, Clone, Copy, Debug)]
pub enum Pencil {
    Down(Point),
    /// `from` is where it went down.
    Moved {
        from: Point,
        to: Point,
    },
}

#[derive(SystemParam)]
pub(super) struct Controls<'w, 's> {
    pub grid: Res<'w, Grid>,
    pub editor: Res<'w, Editor>,
    pub area: Res<'w, BoardArea>,
    pub tool: Res<'w, Tool>,
    pub enter: Res<'w, EnterMeans>,
    pub view: ResMut<'w, View>,
    /// Events and requests both go through this, which keeps them in order.
    pub commands: Commands<'w, 's>,
}

impl Controls<'_, '_> {
    pub fn send(&mut self, request: impl Into<Request>) {
        self.commands.write_message(request.into());
    }
}

/// The state that the pencil draws, with the rule under which it was chosen.
#[derive(Resource, Default)]
pub struct PencilState(pub Option<(Rule, u8)>);

impl PencilState {
    /// Under another rule it is state 1 again.
    pub fn on(&self, board: &Snapshot) -> u8 {
        let chosen = self.0.as_ref().filter(|(rule, _)| board.rule().as_ref() == Some(rule));
        chosen.map_or(1, |&(_, state)| state)
    }
}
