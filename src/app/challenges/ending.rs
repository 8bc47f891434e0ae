//! The card that says whether an attempt has won, and offers what to do next.

use std::cmp::Ordering;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::model::{
    Challenge, Document,
    campaign::{self, levels},
    challenge::Judgement,
    draft::Draft,
};

use super::{Attempt, is_track};
use crate::app::{
    actions::Action,
    input::EnterMeans,
    share::Dare,
    ui::{Panel, arrangement::Arrangement, result::Ending, theme},
};

/// A moral comes from a file, and a longer one would fill the screen.
const MAX_MORAL_CHARACTERS: usize = 600;
/// The lesson's place among the chapters.
const LESSON: usize = 0;

#[derive(Clone, Copy)]
struct Choice {
    label: &'static str,
    tip: &'static str,
    action: Action,
}

const TRY_AGAIN: Choice =
    Choice { label: "Try again", tip: "Back to your drawing (R)", action: Action::Reset };
const FREE_PLAY: Choice =
    Choice { label: "Free play", tip: "Back to the sandbox", action: Action::LeaveChallenge };
const NEXT: Choice =
    Choice { label: "Next", tip: "On to the next (Enter)", action: Action::NextChallenge };

struct Card {
    title: &'static str,
    words: String,
    is_won: bool,
    stars: Option<u8>,
    /// Enter takes the first.
    choices: Vec<Choice>,
    /// The score that the last button challenges a friend with, if there is such a button.
    dare: Option<u64>,
}

/// Celebrates a win over the board. On a phone the card is there too.
pub(super) fn show_over_board(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    attempt: Res<Attempt>,
    mut enter: ResMut<EnterMeans>,
) {
    let card = Card::of(&attempt, panel.grid.document());
    enter.0 = card.as_ref().map(|card| card.choices[0].action);
    let Some(card) = card else { return };

    let run = panel.grid.session().run();
    let is_narrow = Arrangement::of(root.ctx()) == Arrangement::PuzzleSheet;
    card.show(root, &mut panel, |root, ending| {
        if is_narrow {
            return ending.show(root, run);
        }
        ending.celebrate(root, run);
        None
    });
}

/// Beside the board the card is in the panel, where it hides none of the cells that it speaks of.
pub(super) fn show_in_panel(InMut(ui): InMut<Ui>, mut panel: Panel, attempt: Res<Attempt>) {
    let Some(card) = Card::of(&attempt, panel.grid.document()) else { return };
    let run = panel.grid.session().run();
    let edge = if card.is_won { theme::ACCENT } else { theme::HOVERED };
    card.show(ui, &mut panel, |ui, ending| {
        theme::well().stroke((1.0, edge)).show(ui, |ui| ending.contents(ui, run)).inner
    });
}

impl Card {
    fn of(attempt: &Attempt, document: &Document) -> Option<Self> {
        let challenge = document.challenge.as_ref()?;
        Some(match attempt.ending(document)? {
            Err(why) => lost("Not judged", format!("This attempt could not be followed: {why}.")),
            Ok(Judgement { failure: Some(failure), .. }) => {
                lost("Not yet", format!("{}.", failure.why))
            }
            Ok(win) => won(challenge, win.score, document),
        })
    }

    /// Has `draw` show the card, and obeys the button whose index that gives.
    fn show(
        &self,
        ui: &mut Ui,
        panel: &mut Panel,
        draw: impl FnOnce(&mut Ui, Ending) -> Option<usize>,
    ) {
        let mut buttons: Vec<_> = self.choices.iter().map(|it| (it.label, it.tip)).collect();
        if self.dare.is_some() {
            buttons.push(("Dare a friend", "Copy a link that has your score, but not your answer"));
        }
        let words = &theme::for_this_screen(ui, &self.words);
        let Self { stars, is_won, title, .. } = *self;
        let Some(clicked) = draw(ui, Ending { stars, is_won, title, words, buttons: &buttons })
        else {
            return;
        };

        if let Some(choice) = self.choices.get(clicked) {
            panel.commands.trigger(choice.action);
        } else if let Some(score) = self.dare {
            panel.commands.trigger(Dare(score));
        }
    }
}

fn lost(title: &'static str, words: String) -> Card {
    Card { title, words, is_won: false, stars: None, choices: vec![TRY_AGAIN], dare: None }
}

fn won(challenge: &Challenge, score: u64, document: &Document) -> Card {
    if Draft::is_on(document) {
        let words = format!(
            "Your {} can set the par, or you can look for fewer.",
            challenge.counted(score)
        );
        return Card { is_won: true, ..lost("It works", words) };
    }
    let title = if ends_the_lesson(document) {
        "You know Life!"
    } else if challenge.is_guided {
        "That's it!"
    } else if challenge.stars(score) == 3 {
        "Perfect!"
    } else {
        "Solved!"
    };
    let mut words = comment_on(challenge, score);
    if let Some(rival) = document.notes.rival() {
        words = format!("{} {words}", against(rival, score));
    }

    let mut choices = vec![Choice { label: name_of_what_follows(document), ..NEXT }];
    if score > challenge.par {
        choices.push(Choice { label: "Improve", ..TRY_AGAIN });
    }
    if ends_the_lesson(document) {
        choices.push(FREE_PLAY);
    }

    let is_scored = !challenge.is_guided;
    let stars = is_scored.then(|| challenge.stars(score));
    Card { title, words, is_won: true, stars, choices, dare: is_scored.then_some(score) }
}

/// The chapter of the challenge on this board, and that of the challenge after it.
fn this_and_next_chapter(document: &Document) -> Option<(usize, usize)> {
    let index = campaign::index_of(document)?;
    Some((levels()[index].chapter?, levels().get(index + 1)?.chapter?))
}

fn ends_the_lesson(document: &Document) -> bool {
    this_and_next_chapter(document) == Some((LESSON, LESSON + 1))
}

/// The label of the button that leads on.
fn name_of_what_follows(document: &Document) -> &'static str {
    match this_and_next_chapter(document) {
        Some((this, next)) if this == next => "Next",
        Some((LESSON, _)) => "On to the challenges",
        Some(_) => "Next chapter",
        None if is_track(document) => "To the guide",
        None if document.assigned().is_some() => "Next",
        None => "More puzzles",
    }
}

fn comment_on(challenge: &Challenge, score: u64) -> String {
    let used = challenge.counted(score);
    let moral = challenge.moral.as_deref().unwrap_or_default();
    let moral = format!("{moral:.MAX_MORAL_CHARACTERS$}");
    match score.cmp(&challenge.par) {
        Ordering::Less => format!("{used} beats the best that was known. {moral}"),
        Ordering::Equal => moral,
        // The moral would give the best solution away.
        Ordering::Greater => format!("You used {used}. It can be done with {}.", challenge.par),
    }
}

fn against(rival: u64, score: u64) -> &'static str {
    match score.cmp(&rival) {
        Ordering::Less => "You beat your friend!",
        Ordering::Equal => "You are level with your friend.",
        Ordering::Greater => "Your friend is still ahead.",
    }
}
