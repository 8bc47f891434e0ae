//! The card that says whether an attempt has won, and offers what to do next.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    life::number::counted,
    model::{
        Challenge,
        campaign::{self, levels},
        challenge::Judgement,
    },
};

use super::Attempt;
use crate::app::{
    actions::Action,
    input::EnterMeans,
    ui::{Panel, result::Ending, theme},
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
}

pub(super) fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    attempt: Res<Attempt>,
    mut enter: ResMut<EnterMeans>,
) {
    enter.0 = None;
    let document = panel.grid.document();
    let Some(challenge) = &document.challenge else { return };
    let card = match attempt.ending(document) {
        None => return,
        Some(Err(why)) => lost("Not judged", format!("This attempt could not be followed: {why}.")),
        Some(Ok(Judgement { failure: Some(failure), .. })) => {
            lost("Not yet", format!("{}.", failure.why))
        }
        Some(Ok(win)) => won(challenge, win.drawn.population(), campaign::index_of(document)),
    };
    enter.0 = Some(card.choices[0].action);

    let buttons: Vec<_> = card.choices.iter().map(|choice| (choice.label, choice.tip)).collect();
    let ending = Ending {
        stars: card.stars,
        is_won: card.is_won,
        title: card.title,
        words: &theme::for_this_screen(root, &card.words),
        buttons: &buttons,
    };
    if let Some(clicked) = ending.show(root, panel.grid.session().run()) {
        panel.commands.trigger(card.choices[clicked].action);
    }
}

fn lost(title: &'static str, words: String) -> Card {
    Card { title, words, is_won: false, stars: None, choices: vec![TRY_AGAIN] }
}

/// `level` is the challenge's place among the built-in ones, if it is one of them.
fn won(challenge: &Challenge, cells: u64, level: Option<usize>) -> Card {
    let chapter = level.map(|index| levels()[index].chapter);
    let next_chapter = level.and_then(|index| levels().get(index + 1)).map(|next| next.chapter);

    let mut title = if challenge.is_guided { "That's it!" } else { "Solved!" };
    let mut choices = if next_chapter.is_none() {
        vec![Choice { label: "All challenges", ..NEXT }, FREE_PLAY]
    } else if next_chapter == chapter {
        vec![NEXT]
    } else if chapter == Some(LESSON) {
        title = "You know Life!";
        vec![Choice { label: "On to the challenges", ..NEXT }, FREE_PLAY]
    } else {
        vec![Choice { label: "Next chapter", ..NEXT }, FREE_PLAY]
    };

    let used = counted(cells, "cell");
    let moral = challenge.moral.as_deref().unwrap_or_default();
    let words = if cells > challenge.par {
        // The moral would give the best solution away.
        choices.insert(1, Choice { label: "Try for fewer", ..TRY_AGAIN });
        format!("You used {used}. It can be done with {}.", challenge.par)
    } else if cells < challenge.par {
        format!("{used} beats the best that was known. {moral:.MAX_MORAL_CHARACTERS$}")
    } else {
        format!("{moral:.MAX_MORAL_CHARACTERS$}")
    };
    let stars = if challenge.is_guided { None } else { Some(challenge.stars(cells)) };
    Card { title, words, is_won: true, stars, choices }
}
