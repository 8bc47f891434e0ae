//! A LifeViewer script may paste cells at a later generation. Lifelab does not do that, so a run
//! stops there and says why.

use std::sync::Arc;

use bevy::prelude::*;
use lifelab_core::{formats::LaterPaste, model::Notes};

use crate::{
    app::phase::Phase,
    play::{Asker, Grid, Notice, Playback, Severity, Stop},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, stop_at_later_paste.in_set(Phase::Watch));
}

/// The next paste of a board's script. Reading a script is too slow to do in every frame.
struct NextPaste {
    notes: Arc<Notes>,
    /// The generation that was on show when the script was read.
    read_at: u64,
    paste: Option<LaterPaste>,
}

impl NextPaste {
    fn holds_for(&self, notes: &Arc<Notes>, generation: u64) -> bool {
        let is_ahead = self.paste.as_ref().is_none_or(|paste| generation < paste.generation);
        Arc::ptr_eq(&self.notes, notes) && self.read_at <= generation && is_ahead
    }
}

fn stop_at_later_paste(
    grid: Res<Grid>,
    mut playback: ResMut<Playback>,
    mut known: Local<Option<NextPaste>>,
) {
    let document = grid.document();
    let generation = document.current.generation();
    if known.as_ref().is_some_and(|known| known.holds_for(&document.notes, generation)) {
        return;
    }
    let paste = LaterPaste::after(&document.notes.comments, generation);
    let stop = paste.as_ref().map(|paste| {
        // The last right generation is the one before the paste. But a run never stops where it
        // starts, so from there it takes the one step.
        let last = (paste.generation - 1).max(generation + 1);
        Stop::with_notice(last, Notice::new(Severity::Warning, paste))
    });
    playback.set_stop(Asker::Script, stop);
    *known = Some(NextPaste { notes: document.notes.clone(), read_at: generation, paste });
}
