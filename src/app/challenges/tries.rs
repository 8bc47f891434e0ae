//! The earlier tries at the challenge on show. Choosing one puts it back on the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::Cells,
    model::{
        BoardId, BuiltIn, Challenge, Document, Edit,
        achievements::Achievements,
        attempts::{Attempts, Try},
    },
};

use super::{Attempt, marks::GIVEN, thumbnail::Thumbnail, tile};
use crate::{
    app::{
        phase::Phase,
        progress::PlayerProgress,
        ui::{Panel, theme, widgets},
    },
    play::Grid,
};

/// The side of a try's picture, in points.
const SIDE: f32 = 44.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tries>().add_systems(Update, remember.in_set(Phase::React));
}

#[derive(Resource, Default)]
pub(super) struct Tries {
    board: Option<BoardId>,
    /// What was drawn on that board in the last frame.
    drawn: Cells,
    attempts: Attempts,
}

/// Notes each change to the drawing, and each try when its result shows.
fn remember(
    grid: Res<Grid>,
    attempt: Res<Attempt>,
    mut progress: ResMut<PlayerProgress>,
    mut tries: ResMut<Tries>,
) {
    let document = grid.document();
    let Some(challenge) = document.challenge.as_ref().filter(|it| !it.is_guided) else { return };
    let drawn = challenge.drawn(&document.start);

    if tries.board != Some(document.id) {
        tries.board = Some(document.id);
        tries.attempts = earlier_attempts(document, challenge, &progress);
    } else if drawn != tries.drawn {
        tries.attempts.set_unfinished(&drawn);
    }
    tries.drawn = drawn;

    if let Some(Ok(judgement)) = attempt.ending(document) {
        let attempts = &mut tries.attempts;
        match &judgement.failure {
            Some(failure) => attempts.add_try(&judgement.drawn, false, failure.why.clone()),
            None => {
                attempts.add_try(&judgement.drawn, true, solved_with(challenge, judgement.score));
                attempts.set_unfinished(&Cells::default());
            }
        }
    }
    // Any other challenge is a board like all others, and Recent keeps its drawing.
    if let Some(BuiltIn::Challenge(title)) = &document.built_in
        && tries.attempts != Attempts::default()
    {
        progress.attempts.entry(title.clone()).or_default().merge(tries.attempts.clone());
    }
}

/// The work that has been kept for a challenge that has just come on show.
fn earlier_attempts(
    document: &Document,
    challenge: &Challenge,
    achieved: &Achievements,
) -> Attempts {
    let Some(BuiltIn::Challenge(title)) = &document.built_in else { return Attempts::default() };
    let mut attempts = achieved.attempts.get(title).cloned().unwrap_or_default();
    if let Some(win) = achieved.wins.get(title) {
        attempts.add_try(&win.drawing(), true, solved_with(challenge, win.cells));
    }
    // A link brings a drawing of its own, and the next edit would take the place of the player's.
    let unfinished = attempts.unfinished();
    if unfinished != challenge.drawn(&document.start) && !attempts.has_tried(&unfinished) {
        attempts.add_try(&unfinished, false, "Not finished".into());
    }
    attempts
}

fn solved_with(challenge: &Challenge, score: u64) -> String {
    format!("Solved with {}", challenge.counted(score))
}

impl Tries {
    pub fn is_empty(&self) -> bool {
        self.attempts.tries().is_empty()
    }

    /// A picture of each of the latest tries, for which there is this much `room`.
    pub fn show(&self, ui: &mut Ui, panel: &mut Panel, room: f32) {
        let document = panel.grid.document().clone();
        let Some(challenge) = &document.challenge else { return };
        let on_the_board = challenge.drawn(&document.start);
        let count = (room / (SIDE + ui.spacing().item_spacing.x)) as usize;
        let all = self.attempts.tries();
        let left_out = all.len().saturating_sub(count);

        for (index, earlier) in all.iter().enumerate().skip(left_out) {
            let response = picture(ui, challenge, earlier, earlier.drawn() == on_the_board);
            let response = widgets::named(response, &format!("Try {}", index + 1));
            if response.on_hover_text(&earlier.words).clicked() {
                panel.send(Edit::Reset);
                let erased = on_the_board.clone();
                panel.send(Edit::Stamp { erased, cells: earlier.drawn(), is_borrowed: false });
            }
        }
    }
}

fn picture(
    ui: &mut Ui,
    challenge: &Challenge,
    earlier: &Try,
    is_on_the_board: bool,
) -> egui::Response {
    let (place, response) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::click());
    tile::ground(ui, &response, is_on_the_board);
    let thumbnail = Thumbnail::new(ui.painter(), place.shrink(6.0), challenge.area);
    thumbnail.cells(&challenge.fixed, GIVEN.gamma_multiply(0.6));
    thumbnail.cells(&earlier.drawn(), theme::ACCENT);

    let mark = if earlier.is_won { icon::CHECK } else { icon::X };
    let ink = if earlier.is_won { theme::WARNING } else { theme::ERROR };
    let corner = place.right_bottom() - vec2(3.0, 2.0);
    ui.painter().text(corner, Align2::RIGHT_BOTTOM, mark, FontId::proportional(11.0), ink);
    response
}
