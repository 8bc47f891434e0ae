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

/// What a drag with the left button, or with one finger, does.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    /// Draws with the brush's drawing tool. A new way to draw goes in `play/drawing_tools`, not here.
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
    /// The pencil went down on `from`, and is now on `to`.
    Moved {
        from: Point,
        to: Point,
    },
}

/// All that keys, the pointer and fingers need to do their work.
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
    /// The state to draw on `board`. Under any other rule than the one it was chosen for, that is 1.
    pub fn on(&self, board: &Snapshot) -> u8 {
        match &self.0 {
            Some((rule, state)) if board.rule().as_ref() == Some(rule) => *state,
            _ => 1,
        }
    }
}
