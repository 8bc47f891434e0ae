//! The field guide: the objects that the player's soups and drawings have made, and those still missing.

mod card;
mod dialog;
mod news;
mod revisit;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, Ui, vec2};
use lifelab_core::life::{Rule, name_of};

use self::news::News;
use super::{
    actions::Action,
    phase::Phase,
    progress::PlayerProgress,
    ui::{Panel, theme},
};
use crate::play::{Files, Finder, Grid, Playback};

/// An object with no name is called by this much of its apgcode.
const MAX_CODE_CHARACTERS: usize = 24;
/// The badge has room for two digits.
const MOST_ON_BADGE: usize = 99;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Finder>()
        .add_plugins((dialog::plugin, news::plugin, revisit::plugin))
        .add_systems(Update, collect.in_set(Phase::Survey));
}

/// What the guide calls the object with this apgcode.
fn title(code: &str) -> String {
    match name_of(code, &Rule::LIFE) {
        Some(name) => name.into(),
        None => format!("{code:.MAX_CODE_CHARACTERS$}"),
    }
}

fn collect(
    mut finder: ResMut<Finder>,
    mut news: ResMut<News>,
    mut progress: ResMut<PlayerProgress>,
    grid: Res<Grid>,
    files: Res<Files>,
    playback: Res<Playback>,
) {
    let new = finder.update(grid.session(), &progress.finds, files.finds(), playback.is_running());
    // Until the offer of the lesson is answered, the first screen has enough to say.
    if let Some((rarest, _)) = new.last()
        && progress.is_welcomed
    {
        news.announce(&title(rarest), new.len() - 1);
    }
    for (code, find) in new {
        progress.finds.entry(code).or_insert(find);
    }
}

/// The buttons of the Play page that lead to the challenges and to the guide. The guide's has a
/// badge that counts the finds which the player has not looked at.
pub fn buttons(InMut(ui): InMut<Ui>, mut panel: Panel, progress: Res<PlayerProgress>) {
    ui.add_space(4.0);
    let row = ui.scope(|ui| panel.buttons(ui, &[Action::Challenges, Action::FieldGuide]));

    let unseen = progress.finds.values().filter(|find| !find.is_seen).count();
    if unseen > 0 {
        let centre = row.response.rect.right_top() + vec2(-8.0, 1.0);
        let font = FontId::proportional(11.0);
        ui.painter().circle_filled(centre, 8.0, theme::SELECTED);
        let number = unseen.min(MOST_ON_BADGE);
        ui.painter().text(centre, Align2::CENTER_CENTER, number, font, theme::TEXT);
    }
}
