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
        challenge::Judgement,
    },
};

use super::{Attempt, drawing::Drawing, marks::GIVEN, thumbnail::Thumbnail, tile};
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

/// The tries at the last challenge that was on show. The lesson keeps none.
#[derive(Resource, Default)]
pub(super) struct Tries {
    board: Option<BoardId>,
    /// What was last seen drawn on that board, and whether its result has been noted.
    drawn: Cells,
    has_ended: bool,
    attempts: Attempts,
}

/// Notes each change to the drawing, and each try when its result shows.
fn remember(
    grid: Res<Grid>,
    drawing: Res<Drawing>,
    attempt: Res<Attempt>,
    mut progress: ResMut<PlayerProgress>,
    mut tries: ResMut<Tries>,
) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return };
    if challenge.is_guided {
        *tries = Tries::default();
        return;
    }
    let ending = attempt.ending(document);

    if tries.board != Some(document.id) {
        tries.board = Some(document.id);
        tries.attempts = Attempts::default();
        tries.drawn = drawing.cells.clone();
        tries.take_in_kept_work(document, challenge, &progress);
    } else if drawing.cells != tries.drawn {
        tries.take_in_kept_work(document, challenge, &progress);
        tries.drawn = drawing.cells.clone();
        tries.attempts.set_unfinished(&drawing.cells);
    } else if ending.is_some() == tries.has_ended {
        return;
    }
    tries.has_ended = ending.is_some();

    if let Some(Ok(judgement)) = ending {
        note_result(&mut tries.attempts, challenge, judgement);
    }
    // Any other challenge is a board like all others, and Recent keeps its drawing.
    if let Some(BuiltIn::Challenge(title)) = &document.built_in
        && tries.attempts != Attempts::default()
    {
        progress.attempts.entry(title.clone()).or_default().merge(tries.attempts.clone());
    }
}

fn note_result(attempts: &mut Attempts, challenge: &Challenge, judgement: &Judgement) {
    if let Some(failure) = &judgement.failure {
        attempts.add_try(&judgement.drawn, false, failure.why.clone());
    } else {
        attempts.add_try(&judgement.drawn, true, solved_with(challenge, judgement.score));
        attempts.set_unfinished(&Cells::default());
    }
}

fn solved_with(challenge: &Challenge, score: u64) -> String {
    format!("Solved with {}", challenge.counted(score))
}

impl Tries {
    /// Takes in what earlier visits and other windows have done with a built-in challenge.
    fn take_in_kept_work(
        &mut self,
        document: &Document,
        challenge: &Challenge,
        achieved: &Achievements,
    ) {
        let Some(BuiltIn::Challenge(title)) = &document.built_in else { return };
        let attempts = &mut self.attempts;
        if let Some(kept) = achieved.attempts.get(title) {
            attempts.merge(kept.clone());
        }
        if let Some(win) = achieved.wins.get(title) {
            attempts.add_try(&win.drawing(), true, solved_with(challenge, win.cells));
        }
        // After a link, or work in another window, the kept drawing is not the one on this board.
        // The next edit would take its place.
        let unfinished = attempts.unfinished();
        if unfinished != self.drawn && !attempts.has_tried(&unfinished) {
            attempts.add_try(&unfinished, false, "Not finished".into());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.attempts.tries().is_empty()
    }

    /// A picture of each of the latest tries, for which there is this much `room`.
    pub fn show(&self, ui: &mut Ui, panel: &mut Panel, drawing: &Drawing, room: f32) {
        let Some(challenge) = panel.grid.document().challenge.clone() else { return };
        let count = (room / (SIDE + ui.spacing().item_spacing.x)) as usize;
        let all = self.attempts.tries();
        let left_out = all.len().saturating_sub(count);

        for (index, earlier) in all.iter().enumerate().skip(left_out) {
            let response = picture(ui, &challenge, earlier, earlier.drawn() == drawing.cells);
            let response = widgets::named(response, &format!("Try {}", index + 1));
            if response.on_hover_text(&earlier.words).clicked() {
                panel.send(Edit::Reset);
                let erased = drawing.cells.clone();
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
