//! Winning, and failing.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    life::number::counted,
    model::{campaign, campaign::levels, challenge::Judgement},
};

use super::Attempt;
use crate::app::{
    actions::Action,
    input::EnterMeans,
    ui::{Panel, result::Ending, theme},
};

pub(super) fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    attempt: Res<Attempt>,
    mut enter: ResMut<EnterMeans>,
) {
    let document = panel.grid.document();
    let ending = document.challenge.as_ref().zip(attempt.ending(document));
    let Some((challenge, judgement)) = ending else { return enter.0 = None };
    let retry = ("Try again", "Back to your drawing (R)", Action::Reset);

    let (title, words, stars, choices) = match judgement {
        Err(why) => {
            ("Not judged", format!("This attempt could not be followed: {why}."), None, vec![retry])
        }
        Ok(Judgement { failure: Some(failure), .. }) => {
            ("Not yet", format!("{}.", failure.why), None, vec![retry])
        }
        Ok(Judgement { cells, .. }) => {
            let index = campaign::index_of(document);
            let chapters =
                index.map(|at| [at, at + 1].map(|at| levels().get(at).map(|it| it.chapter)));
            let next = |label| (label, "On to the next (Enter)", Action::NextChallenge);
            let sandbox = ("Free play", "Back to the sandbox", Action::LeaveChallenge);
            let usual = if challenge.is_guided { "That's it!" } else { "Solved!" };
            let (title, mut choices) = match chapters {
                Some([this, after]) if this == after => (usual, vec![next("Next")]),
                Some([Some(0), _]) => {
                    ("You know Life!", vec![next("On to the challenges"), sandbox])
                }
                Some([Some(_), Some(_)]) => (usual, vec![next("Next chapter"), sandbox]),
                _ => (usual, vec![next("All challenges"), sandbox]),
            };
            let mut words = format!("{:.600}", challenge.moral.as_deref().unwrap_or_default());
            if *cells > challenge.par {
                // The moral would give the best solution away.
                words = format!(
                    "You used {}. It can be done with {}.",
                    counted(*cells, "cell"),
                    challenge.par
                );
                choices.insert(1, ("Try for fewer", retry.1, retry.2));
            } else if *cells < challenge.par {
                words =
                    format!("{} beats the best that was known. {words}", counted(*cells, "cell"));
            }
            let stars = (!challenge.is_guided).then(|| challenge.stars(*cells));
            (title, words, stars, choices)
        }
    };
    enter.0 = Some(choices[0].2);
    let buttons: Vec<_> = choices.iter().map(|&(label, tip, _)| (label, tip)).collect();
    let (is_won, words) = (choices[0].2 != Action::Reset, theme::for_this_screen(root, &words));
    let ending = Ending { stars, is_won, title, words: &words, buttons: &buttons };
    if let Some(index) = ending.show(root, panel.grid.session().run()) {
        panel.commands.trigger(choices[index].2);
    }
}
