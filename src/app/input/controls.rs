//! What input reads, and what it acts on.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::{board_area::BoardArea, camera::View},
    life::Point,
    play::{Editor, Grid, Request},
};

/// What a left drag, or one finger, does.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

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
    pub view: ResMut<'w, View>,
    /// Events and requests both go through this, which keeps them in order.
    pub commands: Commands<'w, 's>,
}

impl Controls<'_, '_> {
    pub fn send(&mut self, request: impl Into<Request>) {
        self.commands.write_message(request.into());
    }
}
