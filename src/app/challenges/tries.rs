//! The earlier tries at the challenge on show. Choosing one puts it back on the board.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::Cells,
    model::{BoardId, BuiltIn, Challenge, Document, Edit},
};

use super::{Attempt, marks::GIVEN, thumbnail::Thumbnail, tile};
use crate::{
    app::{
        phase::Phase,
        progress::PlayerProgress,
        ui::{Panel, theme, widgets},
    },
    play::{Grid, Request},
};

/// The oldest tries are forgotten beyond this many.
const MOST_TRIES: usize = 12;
/// The side of a try's picture, in points.
const SIDE: f32 = 44.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tries>().add_systems(Update, remember.in_set(Phase::React));
}

#[derive(Resource, Default)]
pub(super) struct Tries {
    board: Option<BoardId>,
    /// The oldest comes first.
    list: Vec<Try>,
    /// The title of the built-in challenge on show, and what is drawn on it now.
    title: Option<String>,
    drawn: Cells,
    /// The drawing and the tries of each challenge that was left, by its title.
    left: HashMap<String, (Cells, Vec<Try>)>,
}

struct Try {
    drawn: Cells,
    is_won: bool,
    /// How it ended.
    words: String,
}

/// Notes each try when its result shows. The player's best solution counts as the first.
fn remember(
    grid: Res<Grid>,
    attempt: Res<Attempt>,
    progress: Res<PlayerProgress>,
    mut tries: ResMut<Tries>,
    mut requests: MessageWriter<Request>,
) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return };
    let won_with = |score| format!("Solved with {}", challenge.counted(score));

    if tries.board != Some(document.id) {
        let unfinished = tries.turn_to(document);
        let is_blank = challenge.drawn(&document.start).is_empty();
        if is_blank && !unfinished.is_empty() && !challenge.is_guided {
            let stamp =
                Edit::Stamp { erased: Cells::default(), cells: unfinished, is_borrowed: false };
            requests.write(stamp.into());
        }
        if let Some(BuiltIn::Challenge(title)) = &document.built_in
            && let Some(win) = progress.wins.get(title)
        {
            tries.add(Try { drawn: win.drawing(), is_won: true, words: won_with(win.cells) });
        }
    }
    tries.drawn = challenge.drawn(&document.start);
    if let Some(Ok(judgement)) = attempt.ending(document) {
        let words = match &judgement.failure {
            Some(failure) => failure.why.clone(),
            None => won_with(judgement.score),
        };
        tries.add(Try {
            drawn: judgement.drawn.clone(),
            is_won: judgement.failure.is_none(),
            words,
        });
    }
}

impl Tries {
    /// Puts away the work on the last challenge, and takes out the tries at the one in `document`.
    /// Gives what was drawn on that one when it was left.
    fn turn_to(&mut self, document: &Document) -> Cells {
        let drawn = std::mem::take(&mut self.drawn);
        let list = std::mem::take(&mut self.list);
        if let Some(title) = self.title.take() {
            self.left.insert(title, (drawn, list));
        }
        self.board = Some(document.id);

        let Some(BuiltIn::Challenge(title)) = &document.built_in else { return Cells::default() };
        let (unfinished, list) = self.left.remove(title).unwrap_or_default();
        self.title = Some(title.clone());
        self.list = list;
        unfinished
    }

    fn add(&mut self, new: Try) {
        if new.drawn.is_empty() || self.list.iter().any(|old| old.drawn == new.drawn) {
            return;
        }
        if self.list.len() == MOST_TRIES {
            let oldest_failure = self.list.iter().position(|old| !old.is_won);
            self.list.remove(oldest_failure.unwrap_or(0));
        }
        self.list.push(new);
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// A picture of each of the latest tries, for which there is this much `room`.
    pub fn show(&self, ui: &mut Ui, panel: &mut Panel, room: f32) {
        let document = panel.grid.document().clone();
        let Some(challenge) = &document.challenge else { return };
        let on_the_board = challenge.drawn(&document.start);
        let count = (room / (SIDE + ui.spacing().item_spacing.x)) as usize;
        let left_out = self.list.len().saturating_sub(count);

        for (index, earlier) in self.list.iter().enumerate().skip(left_out) {
            let response = picture(ui, challenge, earlier, earlier.drawn == on_the_board);
            let response = widgets::named(response, &format!("Try {}", index + 1));
            if response.on_hover_text(&earlier.words).clicked() {
                panel.send(Edit::Reset);
                let erased = on_the_board.clone();
                panel.send(Edit::Stamp {
                    erased,
                    cells: earlier.drawn.clone(),
                    is_borrowed: false,
                });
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
    thumbnail.cells(&earlier.drawn, theme::ACCENT);

    let mark = if earlier.is_won { icon::CHECK } else { icon::X };
    let ink = if earlier.is_won { theme::WARNING } else { theme::ERROR };
    let corner = place.right_bottom() - vec2(3.0, 2.0);
    ui.painter().text(corner, Align2::RIGHT_BOTTOM, mark, FontId::proportional(11.0), ink);
    response
}
