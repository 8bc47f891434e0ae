//! What the player is shown while they set an attempt up: the next generation, and where gliders and
//! wanderers will go. With these a puzzle is reasoned out, and not guessed.

mod lanes;
mod squares;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    life::{Point, Rule},
    model::{
        BoardId, Challenge, Document,
        challenge::{Goal, Outlook},
    },
};

use super::{Attempt, drawing::Drawing, is_being_drawn};
use crate::{
    app::{camera::View, input::Pointing, phase::Phase, screen::Screen, ui::pen::Pen},
    play::{Editor, Grid, Latest, Rest, RunId, Task},
};

/// A wanderer's way is shown for this many steps at the most.
const MOST_STEPS: u64 = 20;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Aim>().add_systems(Update, look_ahead.in_set(Phase::Survey));
}

/// The outlook of the start that was drawn last, with the id of its board.
#[derive(Resource, Default)]
pub(super) struct Aim(Latest<RunId, (BoardId, Outlook)>);

fn look_ahead(mut aim: ResMut<Aim>, grid: Res<Grid>) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return };
    // The old outlook stays until the new one is ready, so that the marks do not flicker.
    aim.0.keep_up(Some(grid.session().run()), Rest::NONE, || {
        let challenge = challenge.clone();
        let start = document.start.clone();
        let board = document.id;
        Task::spawn(async move |progress| {
            (board, challenge.outlook(&start, progress).await.unwrap_or_default())
        })
    });
}

/// Which marks suit a challenge.
#[derive(Clone, Copy)]
enum Aid<'a> {
    /// The lesson is about finding out what happens.
    None,
    /// The neighbours of each square that would change.
    Changes,
    /// The neighbours of each square of this picture, and of each that would spoil it.
    Picture(&'a [Point]),
    /// The neighbours of each of these cells that would survive.
    Survivors(&'a [Point]),
    /// A dot for each cell of the next generation.
    Next,
    /// A dot for each cell that will be born.
    Births,
    /// The lanes of the parts.
    Lanes,
    /// The squares that each wanderer will step on.
    Steps,
}

impl<'a> Aid<'a> {
    fn of(challenge: &'a Challenge, document: &Document) -> Self {
        if challenge.is_guided {
            Self::None
        } else if document.start.swarm().is_some() {
            Self::Steps
        } else if document.start.rule() != Some(Rule::LIFE) {
            Self::None
        } else if challenge.has_parts() {
            Self::Lanes
        } else if challenge.goals.contains(&Goal::Still) {
            Self::Changes
        } else if let Some((1, picture)) = challenge.picture() {
            Self::Picture(picture)
        } else if let Some((2, _)) = challenge.picture() {
            Self::Next
        } else if let [Goal::Empties(1, cells)] = &challenge.goals[..] {
            Self::Survivors(cells)
        } else {
            Self::Births
        }
    }
}

/// What the marks on this challenge's board mean.
pub(super) fn legend(challenge: &Challenge, document: &Document) -> &'static str {
    match Aid::of(challenge, document) {
        Aid::None => "Draw inside the frame, and then press Start.",
        Aid::Changes => "A red number counts the neighbours of a square that would change.",
        Aid::Picture(_) => {
            "Numbers count neighbours. A ticked square will be alive. So will a red number, which must not be."
        }
        Aid::Survivors(_) => "A red number counts the neighbours of a cell that would survive.",
        Aid::Next => "The dots are the cells of the next generation.",
        Aid::Births => "A dot marks each square that will be born next.",
        Aid::Lanes => "Dotted lines show where the gliders will fly.",
        Aid::Steps => "The numbers count each wanderer's steps, if nothing is in its way.",
    }
}

pub(super) fn draw(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    aim: Res<Aim>,
    attempt: Res<Attempt>,
    drawing: Res<Drawing>,
    editor: Res<Editor>,
    pointing: Pointing,
    view: Res<View>,
    screen: Res<Screen>,
) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return };
    let Some((_, outlook)) = aim.0.answer().filter(|(board, _)| *board == document.id) else {
        return;
    };
    let pen = Pen::new(root, &view, screen.palette);
    let aid = Aid::of(challenge, document);

    let has_failed = attempt.ending(document).is_some() && attempt.win(document).is_none();
    if !matches!(aid, Aid::None) && (is_being_drawn(document) || has_failed) {
        lanes::paths(&pen, outlook, challenge);
    }
    if !is_being_drawn(document) {
        return;
    }
    match aid {
        Aid::None => {}
        Aid::Changes => {
            let dying = outlook.now.outside(&outlook.next);
            let born = outlook.next.outside(&outlook.now);
            squares::wrong(&pen, outlook, &dying.over(&born));
        }
        Aid::Picture(picture) => squares::against_picture(&pen, outlook, picture),
        Aid::Survivors(cells) => {
            let survives = |&cell: &Point| outlook.next.state(cell) != 0;
            squares::wrong(&pen, outlook, &cells.iter().copied().filter(survives).collect());
        }
        Aid::Next => squares::dots(&pen, outlook, &outlook.next),
        Aid::Births => squares::dots(&pen, outlook, &outlook.next.outside(&outlook.now)),
        Aid::Lanes => match editor.floating() {
            Some(floating) => {
                let in_hand = floating.cells.translated(pointing.corner());
                lanes::of_pieces(&pen, outlook, &challenge.pieces(&in_hand));
            }
            None => lanes::of_pieces(&pen, outlook, &drawing.pieces),
        },
        Aid::Steps => {
            let deadline = challenge.goals.iter().filter_map(Goal::deadline).max();
            if let Some(swarm) = document.start.swarm() {
                squares::steps(&pen, swarm, deadline.unwrap_or(0).min(MOST_STEPS));
            }
        }
    }
}
